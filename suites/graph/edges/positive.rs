use crate::prelude::*;

case!(
    /// Edges added after their nodes show in the queries and order the launch.
    #[tags(core)]
    fn added_later(t: &Test) -> Outcome {
        generate!(t, shape = rows_where(&SHAPES, |shape| !shape.edges.is_empty()));
        let (built, timeline) = shape.without_edges().of_stamps()?;
        let edges = built.edges(shape.edges);
        section!(t, together, {
            built.graph.add_edges(&edges)?;
        });
        section!(t, singly_backwards, {
            edges.iter().rev().try_for_each(|&edge| built.graph.add_edges(&[edge]))?;
        });
        check!(t, built.graph.topology()? == built.with_edges(shape.edges));
        built.graph.run()?;
        timeline.check(t, shape.edges, 1)
    }
);

case!(
    /// Removing edges takes away those edges and no others.
    #[tags(core)]
    fn removed(t: &Test) -> Outcome {
        generate!(t, count = [1usize, 3, 4]);
        let built = DIAMOND.of_empty_nodes()?;
        let (kept, removed) = DIAMOND.edges.split_at(DIAMOND.edges.len() - count);
        built.graph.remove_edges(&built.edges(removed))?;
        check!(t, built.graph.topology()? == built.with_edges(kept));
        check!(t, built.graph.roots()? == built.with_edges(kept).roots());
        Ok(())
    }
);

case!(
    /// Turning an edge around changes the order in which its nodes run.
    #[tags(core, smoke)]
    fn rewired(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [first, second]) = Graph::chain([&data.step(1), &data.step(2)])?;
        graph.remove_edges(&[(first, second)])?;
        graph.add_edges(&[(second, first)])?;
        graph.run()?;
        data.check_steps(t, &[2, 1])
    }
);

case!(
    /// A count of zero adds or removes nothing, whatever the arrays hold.
    #[tags(core)]
    fn count_of_zero(t: &Test) -> Outcome {
        let built = LINE.of_empty_nodes()?;
        let (graph, nodes) = (built.graph, &built.nodes);
        section!(t, add_null_arrays, {
            hipGraphAddDependencies(graph, NULL, NULL, 0)?;
        });
        section!(t, add_real_arrays, {
            hipGraphAddDependencies(graph, &nodes[0], &nodes[3], 0)?;
        });
        section!(t, remove_null_arrays, tags(parity), {
            hipGraphRemoveDependencies(graph, NULL, NULL, 0)?;
        });
        section!(t, remove_real_arrays, {
            hipGraphRemoveDependencies(graph, &nodes[0], &nodes[1], 0)?;
        });
        check!(t, graph.topology()? == built.with_edges(LINE.edges));
        Ok(())
    }
);

case!(
    /// The edges of a captured graph can be removed like any others.
    #[tags(core)]
    fn removed_after_capture(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        (1..=3).try_for_each(|n| data.step(n).enqueue(stream))?;
        let graph = stream.end_capture()?;
        check!(t, graph.roots()?.len() == 1);
        graph.remove_edges(&graph.edges()?)?;
        check!(t, graph.edges()?.is_empty());
        check!(t, graph.roots()? == graph.nodes()?);
        Ok(())
    }
);
