use crate::case::prelude::*;

case!(
    /// A list query needs its graph or node, and a place for the count.
    #[tags(core)]
    fn list(t: &Test) -> Outcome {
        generate!(t, query = LIST_QUERIES);
        let (handle, _) = (query.with_three_answers)()?;
        let (mut found, mut count) = ([Node::NULL; 3], 3);
        (query.call)(handle, found.as_mut_ptr(), &raw mut count)?;
        section!(t, null_handle, {
            refused!(t, (query.call)(0, found.as_mut_ptr(), &raw mut count), InvalidValue);
        });
        section!(t, null_count, {
            refused!(t, (query.call)(handle, found.as_mut_ptr(), std::ptr::null_mut()), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// The edge query needs a graph, a place for the count, and both arrays or neither.
    #[tags(core)]
    fn edges(t: &Test) -> Outcome {
        let graph = LINE.of_empty_nodes()?.graph;
        let (mut from, mut to, mut count) = ([Node::NULL; 3], [Node::NULL; 3], 3);
        hipGraphGetEdges(graph, &mut from, &mut to, &mut count)?;
        section!(t, null_graph, {
            refused!(t, hipGraphGetEdges(NULL, &mut from, &mut to, &mut count), InvalidValue);
        });
        section!(t, null_count, {
            refused!(t, hipGraphGetEdges(graph, &mut from, &mut to, NULL), InvalidValue);
        });
        section!(t, only_from, {
            refused!(t, hipGraphGetEdges(graph, &mut from, NULL, &mut count), InvalidValue);
        });
        section!(t, only_to, {
            refused!(t, hipGraphGetEdges(graph, NULL, &mut to, &mut count), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// The type query needs a node, and a place for the result.
    #[tags(core)]
    fn node_type(t: &Test) -> Outcome {
        let node = EMPTY.node(t)?;
        node.kind()?;
        section!(t, null_node, {
            refused!(t, Node::NULL.kind(), InvalidValue);
        });
        section!(t, null_result, {
            refused!(t, hipGraphNodeGetType(node, NULL), InvalidValue);
        });
        Ok(())
    }
);
