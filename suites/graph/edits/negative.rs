use crate::prelude::*;

case!(
    /// A list of edges to remove is refused if any of them is not there.
    #[tags(parity)]
    fn one_absent_edge_among_those_removed(t: &Test) -> Outcome {
        let built = LINE.of_empty_nodes()?;
        refused!(t, built.graph.remove_edges(&built.edges(&[(0, 1), (0, 3), (2, 3)])), InvalidValue);
        Ok(())
    }
);

case!(
    /// An update with another shape is refused however large the graph is.
    #[tags(core)]
    fn large_update_with_an_edge_fewer(t: &Test) -> Outcome {
        generate!(t, nodes = [12usize, 600]);
        let (edges, launch) = (chain_of(nodes), Kernel::Nothing.with(&[]));
        let build = |edges: &[(usize, usize)]| Shape { nodes, edges }.build(|_| launch).map(|built| built.graph);
        let exec = build(&edges)?.instantiate()?;
        exec.update(build(&edges)?)?;
        let shorter = build(&edges[..nodes - 2])?;
        refused!(t, exec.update(shorter), GraphExecUpdateFailure);
        Ok(())
    }
);

/// Makes a bad edge from a line's nodes and a node of another graph.
type BadEdge = fn(&[Node], Node) -> (Node, Node);

const BAD_EDGES: [Row<BadEdge>; 4] = [
    row("to_itself", |line, _| (line[1], line[1])),
    row("existing", |line, _| (line[0], line[1])),
    row("to_null", |line, _| (line[1], Node::NULL)),
    row("from_a_stranger", |line, stranger| (stranger, line[1])),
];

case!(
    /// A bad edge is refused wherever it stands in a list.
    #[tags(parity)]
    fn bad_edge_among_those_added(t: &Test) -> Outcome {
        generate!(t, edge = BAD_EDGES);
        for place in [0, 1, 20, 40] {
            subcase!(t, "at {place}", {
                let built = Shape { nodes: 44, edges: LINE.edges }.of_empty_nodes()?;
                let mut edges = built.edges(&Vec::from_iter((4..44).map(|to| (0, to))));
                edges.insert(place, edge(&built.nodes, EMPTY.node(t)?));
                refused!(t, built.graph.add_edges(&edges), InvalidValue);
            });
        }
        Ok(())
    }
);

case!(
    /// An update is refused when any one edge leads elsewhere, although the counts are the same.
    #[tags(core)]
    fn update_with_an_edge_moved(t: &Test) -> Outcome {
        generate!(t, nodes = [8usize, 70]);
        let build = |edges: &[(usize, usize)]| Shape { nodes, edges }.build(|_| Kernel::Nothing.with(&[]));
        let exec = build(&chain_of(nodes))?.graph.instantiate()?;
        for moved in [0, nodes / 2, nodes - 3] {
            subcase!(t, "edge {moved}", {
                let mut edges = chain_of(nodes);
                edges[moved].1 += 1;
                let other = build(&edges)?.graph;
                refused!(t, exec.update(other), GraphExecUpdateFailure);
            });
        }
        Ok(())
    }
);
