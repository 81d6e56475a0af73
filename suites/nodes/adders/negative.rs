use crate::case::prelude::*;

use std::ptr::{null, null_mut};

case!(
    /// An adder needs a graph, a place for the result, and a list if it has a count.
    #[tags(core)]
    fn nulls(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        let (work, graph) = (kind.example(t)?, Graph::new()?);
        let node = graph.add(&*work, &[])?;
        section!(t, graph, {
            refused!(t, Graph::NULL.add(&*work, &[]), InvalidValue);
        });
        section!(t, result, {
            refused!(t, work.add_node(null_mut(), graph, null(), 0), InvalidValue);
        });
        section!(t, list, {
            refused!(t, output(|added| work.add_node(added, graph, null(), 1)), InvalidValue);
        });
        check!(t, graph.nodes()? == [node]);
        Ok(())
    }
);

case!(
    /// Each dependency must be a different node of the same graph.
    #[tags(parity)]
    fn dependencies(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        let (work, (graph, [root])) = (kind.example(t)?, Graph::chain([&Empty])?);
        graph.add(&*work, &[root])?;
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
