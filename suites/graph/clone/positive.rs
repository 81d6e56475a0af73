use crate::prelude::*;

case!(
    /// A clone has its own nodes, joined and run in the same way.
    #[tags(core)]
    fn keeps_the_shape(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let (original, timeline) = shape.of_stamps()?;
        let clone = original.duplicate()?;
        check!(t, clone.graph.topology()? == clone.with_edges(shape.edges));
        check!(t, clone.nodes.iter().all(|node| !original.nodes.contains(node)));
        clone.graph.run()?;
        timeline.check(t, shape.edges, 1)
    }
);

case!(
    /// A node's counterpart in a clone, and in a clone of that, is another node of the same type.
    #[tags(core)]
    fn find_in_clone(t: &Test) -> Outcome {
        generate!(t, kind = CLONABLE_KINDS);
        let (mut graph, [_, mut node]) = Graph::chain([&Empty, &*kind.example(t)?])?;
        for _generation in 0..2 {
            graph = graph.duplicate()?;
            let found = graph.find_clone_of(node)?;
            check!(t, found != node);
            check!(t, found.kind()? == kind.node_type);
            check!(t, found.dependencies()? == graph.roots()?);
            node = found;
        }
        Ok(())
    }
);

case!(
    /// What happens to a graph after cloning does not reach its clone, nor the other way round.
    #[tags(core)]
    fn is_independent(t: &Test) -> Outcome {
        generate!(t, changed = [row("original", 0), row("clone", 1)]);
        let data = Words::new(t)?;
        let original = LINE.of_steps(&data)?;
        let both = [&original, &original.duplicate()?];
        let (edited, other) = (both[changed], both[1 - changed]);
        section!(t, node_added, {
            edited.graph.add(&data.step(9), &edited.nodes[3..])?;
        });
        section!(t, node_destroyed, {
            edited.nodes[1].destroy()?;
        });
        section!(t, params_set, tags(smoke), {
            data.step(9).set(edited.nodes[1])?;
        });
        section!(t, graph_destroyed, {
            edited.graph.destroy()?;
        });
        check!(t, other.graph.topology()? == other.with_edges(LINE.edges));
        other.graph.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// A clone does the work of each kind of node, after the original is gone.
    #[tags(core)]
    fn does_the_work(t: &Test) -> Outcome {
        generate!(t, kind = EFFECTIVE_KINDS);
        let work = kind.example(t)?;
        let (original, _) = Graph::chain([&*work])?;
        let clone = original.duplicate()?;
        original.destroy()?;
        clone.run()?;
        work.check(t, true)
    }
);

case!(
    /// A clone can be made and run while another device is current.
    #[tags(core, multigpu)]
    fn on_another_device(t: &Test) -> Outcome {
        let data = Words::in_place(t, Place::Pinned)?;
        let built = LINE.of_steps(&data)?;
        t.on_peer(|| built.graph.duplicate()?.run())?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// Threads can clone one graph at the same time, and point each clone at their own data again and again.
    #[tags(core, amd)]
    fn by_many_threads(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Words::new(t)?.step(0)])?;
        t.in_parallel(4, |_| {
            let clone = graph.duplicate()?;
            (1..=3).try_for_each(|n| {
                let data = Words::new(t)?;
                data.step(n).set(clone.find_clone_of(node)?)?;
                clone.run()?;
                data.check_steps(t, &[n])
            })
        })?;
        Ok(())
    }
);
