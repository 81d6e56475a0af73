use crate::prelude::*;

case!(
    /// An edge can be added only between two different nodes of the graph that it does not join yet.
    #[tags(core)]
    fn add(t: &Test) -> Outcome {
        let built = LINE.without_edges().of_empty_nodes()?;
        let (graph, nodes) = (built.graph, &built.nodes);
        graph.add_edges(&[(nodes[0], nodes[1])])?;
        section!(t, null_from_node, {
            refused!(t, graph.add_edges(&[(Node::NULL, nodes[3])]), InvalidValue);
        });
        section!(t, null_to_node, {
            refused!(t, graph.add_edges(&[(nodes[2], Node::NULL)]), InvalidValue);
        });
        section!(t, foreign_node, {
            let foreign = EMPTY.node(t)?;
            refused!(t, graph.add_edges(&[(foreign, nodes[3])]), InvalidValue);
            refused!(t, graph.add_edges(&[(nodes[2], foreign)]), InvalidValue);
        });
        section!(t, existing_edge, tags(smoke), {
            refused!(t, graph.add_edges(&[(nodes[0], nodes[1])]), InvalidValue);
        });
        section!(t, self_edge, {
            refused!(t, graph.add_edges(&[(nodes[2], nodes[2])]), InvalidValue);
        });
        check!(t, graph.topology()? == built.with_edges(&[(0, 1)]));
        Ok(())
    }
);

case!(
    /// Only an edge that the graph has can be removed.
    #[tags(core)]
    fn remove(t: &Test) -> Outcome {
        let built = LINE.of_empty_nodes()?;
        let (graph, nodes) = (built.graph, &built.nodes);
        graph.remove_edges(&[(nodes[0], nodes[1])])?;
        section!(t, null_node, tags(parity), {
            refused!(t, graph.remove_edges(&[(nodes[1], Node::NULL)]), InvalidValue);
            refused!(t, graph.remove_edges(&[(Node::NULL, nodes[2])]), InvalidValue);
        });
        section!(t, reversed_edge, {
            refused!(t, graph.remove_edges(&[(nodes[2], nodes[1])]), InvalidValue);
        });
        section!(t, already_removed, {
            refused!(t, graph.remove_edges(&[(nodes[0], nodes[1])]), InvalidValue);
        });
        section!(t, edge_of_another_graph, tags(parity), {
            let other = Graph::new()?;
            refused!(t, other.remove_edges(&[(nodes[1], nodes[2])]), InvalidValue);
        });
        check!(t, graph.topology()? == built.with_edges(&LINE.edges[1..]));
        Ok(())
    }
);
