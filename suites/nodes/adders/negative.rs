use crate::prelude::*;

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

case!(
    /// A bad dependency is refused wherever it stands in a long list.
    #[tags(parity)]
    fn one_bad_dependency_among_many(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        for (what, bad) in [("null", Some(Node::NULL)), ("foreign", Some(EMPTY.node(t)?)), ("repeated", None)] {
            for place in [0, 20, 39] {
                subcase!(t, "a {what} one at {place}", {
                    let (work, built) = (kind.example(t)?, Shape { nodes: 40, edges: &[] }.of_empty_nodes()?);
                    let mut dependencies = built.nodes.clone();
                    dependencies[place] = bad.unwrap_or(built.nodes[10]);
                    refused!(t, built.graph.add(&*work, &dependencies), InvalidValue);
                });
            }
        }
        Ok(())
    }
);
