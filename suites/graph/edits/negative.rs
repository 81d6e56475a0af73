use crate::case::prelude::*;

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
