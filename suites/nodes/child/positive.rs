use crate::prelude::*;

fn nest(mut graph: Graph, depth: usize) -> Result<Graph> {
    for _ in 0..depth {
        graph = Graph::chain([&Child(graph)])?.0;
    }
    Ok(graph)
}

case!(
    /// Children run in the order of their edges, however deep, and an empty one does nothing.
    #[tags(core)]
    fn run_in_order(t: &Test) -> Outcome {
        generate!(t, depth = [0usize, 1, 5]);
        let data = Words::new(t)?;
        let child = |first: u32| {
            Graph::chain([&data.step(first), &data.step(first + 1)])
                .and_then(|(graph, _)| nest(graph, depth))
                .map(Child)
        };
        Graph::chain([&data.step(1), &child(2)?, &Child(nest(Graph::new()?, depth)?), &child(4)?, &data.step(6)])?
            .0
            .run()?;
        data.check_steps(t, &[1, 2, 3, 4, 5, 6])
    }
);

case!(
    /// All of a child runs after the node before it, keeps its own edges, and ends before the node after it.
    #[tags(core)]
    fn keeps_every_edge(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let (before, after) = (shape.nodes, shape.nodes + 1);
        let timeline = Timeline::new(shape.nodes + 2)?;
        let child = Child(shape.build(|index| timeline.slow_stamp(index))?.graph);
        Graph::chain([&timeline.slow_stamp(before), &child, &timeline.stamp(after)])?.0.run()?;
        let boundary = (0..shape.nodes).flat_map(|node| [(before, node), (node, after)]);
        timeline.check(t, &shape.edges.iter().copied().chain(boundary).collect::<Vec<_>>(), 1)
    }
);

case!(
    /// An edit inside a nested child shows in the outermost graph, and in a clone of that.
    #[tags(core)]
    fn edits_take_effect(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let outer = nest(Graph::chain([&data.step(1), &data.step(2)])?.0, 2)?;
        let inner = outer.nodes()?[0].child()?.nodes()?[0].child()?;
        let (first, second) = inner.edges()?[0];
        let mut steps = vec![1, 2];
        section!(t, kernel_replaced, {
            KernelParams { gridDim: Dim3::new(5, 1, 1), blockDim: Dim3::linear(32), ..data.step(9) }.set(first)?;
            steps[0] = 9;
        });
        section!(t, node_added, {
            inner.add(&data.step(3), &[second])?;
            steps.push(3);
        });
        section!(t, node_destroyed, {
            second.destroy()?;
            steps.pop();
        });
        section!(t, child_added, {
            inner.add(&Child(Graph::chain([&data.step(3)])?.0), &[second])?;
            steps.push(3);
        });
        outer.run()?;
        outer.duplicate()?.run()?;
        data.check_steps(t, &steps.repeat(2))
    }
);

case!(
    /// An executable's setter reaches into the children of a child.
    #[tags(core)]
    fn exec_set_nested(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let child = |n: u32| Graph::chain([&data.step(n)]).and_then(|(graph, _)| nest(graph, 2)).map(Child);
        let (graph, [node]) = Graph::chain([&child(1)?])?;
        let exec = graph.instantiate()?;
        child(2)?.set_in(exec, node)?;
        exec.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// Embedding takes a copy, which later changes do not reach. So a graph can even be embedded in itself.
    #[tags(core)]
    fn is_a_copy(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&data.step(1)])?;
        let (mut parent, [mut first]) = Graph::chain([&data.step(2)])?;
        section!(t, in_another_graph, {});
        section!(t, in_itself, {
            (parent, first) = (graph, node);
        });
        parent.add(&Child(graph), &[first])?;
        data.step(2).set(node)?;
        parent.run()?;
        data.check_steps(t, &[2, 1])
    }
);

case!(
    /// The embedded graph can be fetched and inspected, and a clone of it runs. On AMD it also runs itself.
    #[tags(core)]
    fn can_be_fetched(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let embedded = Graph::new()?.add(&Child(LINE.of_steps(&data)?.graph), &[])?.child()?;
        check!(t, embedded.topology()?.degrees() == [(0, 1), (1, 0), (1, 1), (1, 1)]);
        section!(t, and_cloned, tags(smoke), {
            embedded.duplicate()?.run()?;
        });
        section!(t, and_run, tags(amd), {
            embedded.run()?;
        });
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// A child is a child whatever it holds: nothing, one node or many.
    #[tags(core)]
    fn keeps_its_type(t: &Test) -> Outcome {
        generate!(t, nodes = [0usize, 1, 300]);
        let inner = Shape { nodes, edges: &chain_of(nodes) }.of_empty_nodes()?.graph;
        let (_, [node]) = Graph::chain([&Child(inner)])?;
        require!(t, node.kind()? == NodeType::Graph);
        check!(t, node.child()?.nodes()?.len() == nodes);
        Ok(())
    }
);

case!(
    /// An executable's setters take a node of an embedded graph, however deep.
    #[tags(parity)]
    fn exec_set_of_an_embedded_node(t: &Test) -> Outcome {
        generate!(t, depth = [1usize, 2]);
        let data = Words::new(t)?;
        let outer = nest(Graph::chain([&data.step(1), &data.step(2)])?.0, depth)?;
        let exec = outer.instantiate()?;
        let inner = (0..depth).try_fold(outer, |graph, _| graph.nodes()?[0].child())?;
        accepted!(t, hipGraphExecKernelNodeSetParams(exec, inner.roots()?[0], &data.step(3)));
        exec.run()?;
        data.check_steps(t, &[3, 2])
    }
);

case!(
    /// A child within a child, on one branch of a fork, comes after the fork and before the join in each launch.
    #[tags(core)]
    fn nested_on_a_branch(t: &Test) -> Outcome {
        generate!(t, branch = [row("first", 1), row("second", 2)]);
        let (timeline, inner) = (Timeline::new(5)?, 4);
        let stamps = [0, 1, 2, 3].map(|index| timeline.stamp(index));
        let child = Child(Graph::chain([&stamps[branch], &timeline.stamp(inner)])?.0.nested(1)?);
        let built = DIAMOND.build(|index| if index == branch { &child } else { &stamps[index] as &dyn Work })?;
        let edges = [DIAMOND.edges, &[(branch, inner), (inner, 3)]].concat();
        timeline.check_launches(t, built.graph.instantiate()?, &edges)
    }
);

case!(
    /// A child and another root beside it both run in each launch, and launches in one stream do not overlap.
    #[tags(core)]
    fn beside_another_root(t: &Test) -> Outcome {
        generate!(t, child = [row("first", 0), row("second", 1)]);
        let (inner, outer, stream) = (Words::new(t)?, Words::new(t)?, Stream::new()?);
        let (embedded, root) = (Child(LINE.of_steps(&inner)?.graph), outer.step(7));
        let roots = Shape { nodes: 2, edges: &[] }
            .build(|index| if index == child { &embedded } else { &root as &dyn Work })?;
        let exec = roots.graph.instantiate()?;
        section!(t, awaiting_each, {
            (0..3).try_for_each(|_| exec.run_in(stream))?;
        });
        section!(t, back_to_back, {
            (0..3).try_for_each(|_| hipGraphLaunch(exec, stream))?;
            stream.synchronize()?;
        });
        inner.check_steps(t, &[0, 1, 2, 3].repeat(3))?;
        outer.check_steps(t, &[7; 3])
    }
);
