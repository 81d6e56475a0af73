use crate::prelude::*;

case!(
    /// An adder joins the new node to the first `count` nodes of its list, and to no others.
    #[tags(core)]
    fn uses_count_dependencies(t: &Test) -> Outcome {
        generate!(t, kind = KINDS, count = [row("0", 0).tags(&[Tag::parity]), row("2", 2)]);
        let (work, mut built) = (kind.example(t)?, Shape { nodes: 3, edges: &[] }.of_empty_nodes()?);
        let node = output(|node| work.add_node(node, built.graph, built.nodes.as_ptr(), count))?;
        built.nodes.push(node);
        check!(t, built.graph.topology()? == built.with_edges(&[(0, 3), (1, 3)][..count]));
        Ok(())
    }
);

case!(
    /// An adder takes hundreds of dependencies, on any thread.
    #[tags(core)]
    fn many_dependencies(t: &Test) -> Outcome {
        generate!(t, kind = KINDS, thread = THREADS);
        let mut built = Shape { nodes: 300, edges: &[] }.of_empty_nodes()?;
        let work = kind.example(t)?;
        built.nodes.push(thread.call(t, || built.graph.add(&*work, &built.nodes))?);
        let edges: Vec<(usize, usize)> = (0..300).map(|from| (from, 300)).collect();
        t.judge(built.graph.topology()? == built.with_edges(&edges), || {
            "the graph has other edges than were given".into()
        });
        Ok(())
    }
);

case!(
    /// An adder takes each number of dependencies up to 40.
    #[tags(core)]
    fn each_count(t: &Test) -> Outcome {
        generate!(t, kind = CLONABLE_KINDS);
        let (work, built) = (kind.example(t)?, Shape { nodes: 40, edges: &[] }.of_empty_nodes()?);
        for count in 0..=40 {
            subcase!(t, "{count} dependencies", {
                let given = &built.nodes[..count];
                check!(t, built.graph.add(&*work, given)?.dependencies()? == Topology::new(given, &[]).nodes);
            });
        }
        Ok(())
    }
);
