use crate::prelude::*;

/// It is also given a live graph of the same shape, and an executable of that.
type GraphCall = fn(Graph, Graph, Exec) -> Result;

/// Where this is not checked, each call costs a worker.
const SELDOM: &[Tag] = &[Tag::stress];

const GRAPH_CALLS: [Row<GraphCall>; 9] = [
    row("get_nodes", |it, _, _| call!(hipGraphGetNodes(it, NULL, &mut 0))),
    row::<GraphCall>("get_root_nodes", |it, _, _| call!(hipGraphGetRootNodes(it, NULL, &mut 0))).tags(SELDOM),
    row::<GraphCall>("get_edges", |it, _, _| call!(hipGraphGetEdges(it, NULL, NULL, &mut 0))).tags(SELDOM),
    row("clone", |it, _, _| call!(hipGraphClone(&mut Graph::default(), it))),
    row::<GraphCall>("embed", |it, live, _| call!(hipGraphAddChildGraphNode(&mut Node::default(), live, NULL, 0, it)))
        .tags(SELDOM),
    row("instantiate", |it, _, _| call!(hipGraphInstantiate(&mut Exec::default(), it, NULL, NULL, 0))),
    row::<GraphCall>("update", |it, _, exec| exec.update(it).map(drop)).tags(SELDOM),
    row::<GraphCall>("print", |it, _, _| call!(hipGraphDebugDotPrint(it, c"/dev/null", 0))).tags(SELDOM),
    row("destroy", |it, _, _| call!(hipGraphDestroy(it))),
];

case!(
    /// A destroyed graph is refused. No source names a code.
    #[tags(hardening, amd)]
    fn graph(t: &Test) -> Outcome {
        generate!(t, call = GRAPH_CALLS);
        let (graph, live) = (LINE.of_empty_nodes()?.graph, LINE.of_empty_nodes()?.graph);
        let exec = live.instantiate()?;
        graph.destroy()?;
        Ok(t.judge_any_refusal(|| call(graph, live, exec))?)
    }
);

type NodeCall = fn(Node) -> Result;

const NODE_CALLS: [Row<NodeCall>; 4] = [
    row("get_type", |it| call!(hipGraphNodeGetType(it, &mut NodeType::default()))),
    row("get_dependencies", |it| call!(hipGraphNodeGetDependencies(it, NULL, &mut 0))),
    row("get_dependents", |it| call!(hipGraphNodeGetDependentNodes(it, NULL, &mut 0))),
    row("destroy", |it| call!(hipGraphDestroyNode(it))),
];

case!(
    /// A node is refused once it has been destroyed, by itself or with its graph.
    #[tags(hardening, amd)]
    fn node(t: &Test) -> Outcome {
        generate!(t, call = NODE_CALLS);
        let built = LINE.of_empty_nodes()?;
        section!(t, by_itself, {
            built.nodes[1].destroy()?;
        });
        section!(t, with_its_graph, {
            built.graph.destroy()?;
        });
        refused!(t, call(built.nodes[1]), InvalidValue);
        Ok(())
    }
);

case!(
    /// So it is by the getter of its kind.
    #[tags(hardening, amd)]
    fn getter(t: &Test) -> Outcome {
        generate!(t, kind = GETTERS);
        let (graph, [node]) = Graph::chain([&*kind.example(t)?])?;
        (kind.get)(node)?;
        graph.destroy()?;
        refused!(t, (kind.get)(node), InvalidValue);
        Ok(())
    }
);
