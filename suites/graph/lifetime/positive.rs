use crate::prelude::*;

case!(
    /// A new graph has no nodes and no edges, and can be destroyed.
    #[tags(core, smoke)]
    fn starts_empty(t: &Test) -> Outcome {
        let graph = Graph::new()?;
        require!(t, !graph.is_null());
        check!(t, graph.topology()? == Topology::new(&[], &[]));
        check!(t, graph.roots()?.is_empty());
        accepted!(t, graph.destroy());
        Ok(())
    }
);

case!(
    /// Building or destroying one graph does nothing to another.
    #[tags(core)]
    fn graphs_are_independent(t: &Test) -> Outcome {
        let (kept, destroyed) = (DIAMOND.of_empty_nodes()?, LINE.of_empty_nodes()?);
        check!(t, kept.graph != destroyed.graph);
        destroyed.graph.destroy()?;
        check!(t, kept.graph.topology()? == kept.with_edges(DIAMOND.edges));
        Ok(())
    }
);

case!(
    /// Destroying a node removes it and its edges, and does not join its neighbours.
    #[tags(core)]
    fn destroy_node(t: &Test) -> Outcome {
        generate!(t, node = [row("root", 0), row("middle", 1), row("leaf", 3)]);
        let built = DIAMOND.of_empty_nodes()?;
        let gone = built.nodes[node];
        let mut wanted = built.with_edges(DIAMOND.edges);
        wanted.nodes.retain(|&other| other != gone);
        wanted.edges.retain(|&(from, to)| from != gone && to != gone);
        gone.destroy()?;
        check!(t, built.graph.topology()? == wanted);
        check!(t, built.graph.roots()? == wanted.roots());
        Ok(())
    }
);

case!(
    /// A destroyed node does not run, and the rest of its graph does.
    #[tags(core)]
    fn destroyed_node_does_not_run(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [first, second, third]) = Graph::chain([&data.step(1), &data.step(2), &data.step(3)])?;
        second.destroy()?;
        graph.add_edges(&[(first, third)])?;
        graph.run()?;
        data.check_steps(t, &[1, 3])
    }
);

case!(
    /// A large graph, its clone and its embedded copy keep count as their nodes are destroyed.
    #[tags(core)]
    fn counts_in_a_large_graph(t: &Test) -> Outcome {
        const PAIRS: usize = 300;
        let mut graph = Graph::new()?;
        for _ in 0..PAIRS {
            graph.add(&Empty, &[graph.add(&Empty, &[])?])?;
        }
        section!(t, itself, {});
        section!(t, cloned, {
            graph = graph.duplicate()?;
        });
        section!(t, embedded, {
            graph = Graph::new()?.add(&Child(graph), &[])?.child()?;
        });
        let roots = graph.roots()?;
        require!(t, roots.len() == PAIRS);
        check!(t, roots == graph.topology()?.roots());
        roots[..100].iter().try_for_each(|root| root.destroy())?;
        let left = graph.topology()?;
        check!(t, (left.nodes.len(), left.edges.len()) == (2 * PAIRS - 100, PAIRS - 100));
        check!(t, graph.roots()? == left.roots());
        Ok(())
    }
);

case!(
    /// Threads that build graphs at the same time lose no node.
    #[tags(core)]
    fn built_by_many_threads(t: &Test) -> Outcome {
        let steps: Vec<u32> = (0..100).collect();
        t.in_parallel(4, |_| {
            let (data, graph, mut last) = (Words::new(t)?, Graph::new()?, Vec::new());
            for &n in &steps {
                last = vec![graph.add(&data.step(n), &last)?];
            }
            graph.run()?;
            data.check_steps(t, &steps)
        })?;
        Ok(())
    }
);
