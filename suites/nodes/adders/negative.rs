use crate::case::prelude::*;

case!(
    /// Each dependency must be a different node of the same graph.
    #[tags(parity)]
    fn dependencies(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        let (work, (graph, [root, _])) = (kind.example(t)?, Graph::chain([&Empty, &*kind.example(t)?])?);
        section!(t, null_entry, tags(core), {
            refused!(t, graph.add(&*work, &[root, Node::NULL]), InvalidValue);
        });
        section!(t, foreign, {
            let foreign = EMPTY.node(t)?;
            refused!(t, graph.add(&*work, &[root, foreign]), InvalidValue);
        });
        section!(t, repeated, {
            refused!(t, graph.add(&*work, &[root, root]), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A node that is refused for its dependencies is not added.
    #[tags(parity)]
    fn refused_node_is_not_added(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        let (work, (graph, [root])) = (kind.example(t)?, Graph::chain([&Empty])?);
        refused!(t, graph.add(&*work, &[root, root]), InvalidValue);
        check!(t, graph.topology()? == Topology::new(&[root], &[]));
        Ok(())
    }
);
