use crate::prelude::*;

const WIDTH: usize = 1100;

/// `WIDTH` roots, a node after them all, and `WIDTH` nodes after that.
fn hourglass() -> Vec<(usize, usize)> {
    (0..WIDTH).flat_map(|index| [(index, WIDTH), (WIDTH, WIDTH + 1 + index)]).collect()
}

/// Checks each query, and keeps a failure's message short.
fn check_queries(t: &Test, thread: Caller, built: &Built, edges: &[(usize, usize)]) -> Outcome {
    let (wanted, waist) = (built.with_edges(edges), built.nodes[WIDTH]);
    for (query, is_right) in [
        ("nodes and edges", thread.call(t, || built.graph.topology())? == wanted),
        ("roots", thread.call(t, || built.graph.roots())? == wanted.roots()),
        ("dependencies", thread.call(t, || waist.dependencies())? == wanted.dependencies(waist)),
        ("dependents", thread.call(t, || waist.dependents())? == wanted.dependents(waist)),
    ] {
        t.judge(is_right, || format!("the {query} are not those of the graph"));
    }
    Ok(())
}

case!(
    /// Edges come and go in their thousands, from any thread, in a clone too, and after an instantiation.
    #[tags(core)]
    #[needs(Patience)]
    fn many_edges(t: &Test) -> Outcome {
        generate!(t, thread = THREADS);
        let (edges, mut built) = (hourglass(), Shape { nodes: 2 * WIDTH + 1, edges: &[] }.of_empty_nodes()?);
        section!(t, new, {});
        section!(t, cloned, {
            built = thread.call(t, || built.duplicate())?;
        });
        section!(t, instantiated, {
            built.graph.instantiate()?;
        });
        for kept in [0, 2, 20, 1000] {
            thread.call(t, || built.graph.add_edges(&built.edges(&edges[kept..])))?;
            check_queries(t, thread, &built, &edges[kept..])?;
            thread.call(t, || built.graph.remove_edges(&built.edges(&edges[kept..])))?;
            check_queries(t, thread, &built, &[])?;
        }
        Ok(())
    }
);

case!(
    /// A clone of a large graph has a node for each of the original's, and the same edges between them.
    #[tags(core)]
    #[needs(Patience)]
    fn large_clone(t: &Test) -> Outcome {
        generate!(t, thread = THREADS);
        let original = Shape { nodes: 2 * WIDTH + 1, edges: &hourglass() }.of_empty_nodes()?;
        check_queries(t, thread, &thread.call(t, || original.duplicate())?, &hourglass())
    }
);

case!(
    /// A node of any kind takes all its edges with it when it is destroyed, from any thread.
    #[tags(core)]
    fn busy_node_is_destroyed(t: &Test) -> Outcome {
        generate!(t, kind = CLONABLE_KINDS, thread = THREADS);
        let built = Shape { nodes: 40, edges: &[] }.of_empty_nodes()?;
        let node = built.graph.add(&*kind.example(t)?, &built.nodes[..20])?;
        built.graph.add_edges(&built.nodes[20..].iter().map(|&to| (node, to)).collect::<Vec<_>>())?;
        thread.call(t, || node.destroy())?;
        check!(t, built.graph.topology()? == built.with_edges(&[]));
        Ok(())
    }
);

case!(
    /// After each of many edits of single edges, the queries give the edges that are left, and a launch keeps them.
    #[tags(core)]
    fn one_edge_at_a_time(t: &Test) -> Outcome {
        generate!(t, fan = [row("out", Dag::fan_out as fn(usize) -> Dag), row("in", Dag::fan_in)]);
        let (dag, timeline) = (fan(24), Timeline::new(25)?);
        let (built, mut edges) = (dag.shape().on(&timeline)?, dag.edges.clone());
        // The stride takes each edge out of the middle of its node's list. Three then come back.
        for edge in (0..27).map(|turn| dag.edges[turn * 7 % 24]) {
            if edges.contains(&edge) {
                built.graph.remove_edges(&built.edges(&[edge]))?;
                edges.retain(|&other| other != edge);
            } else {
                built.graph.add_edges(&built.edges(&[edge]))?;
                edges.push(edge);
            }
            require!(t, built.graph.topology()? == built.with_edges(&edges));
        }
        timeline.check_launches(t, built.graph.instantiate()?, &edges)
    }
);
