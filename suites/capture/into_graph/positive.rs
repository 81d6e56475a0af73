use crate::prelude::*;

case!(
    /// Captured work joins an existing graph after the nodes named, and the capture returns that graph.
    #[tags(core)]
    #[since(6, 2)]
    fn extends_a_graph(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let (mut graph, [mut first]) = Graph::chain([&data.step(1)])?;
        let mut outer = graph;
        section!(t, built, tags(smoke), {});
        section!(t, cloned, {
            graph = graph.duplicate()?;
            (outer, first) = (graph, graph.find_clone_of(first)?);
        });
        section!(t, embedded, {
            let (parent, [child]) = Graph::chain([&Child(graph)])?;
            (outer, graph) = (parent, child.child()?);
            first = graph.nodes()?[0];
        });
        stream.begin_capture_into(graph, &[first], CaptureMode::Global)?;
        data.step(2).enqueue(stream)?;
        check!(t, stream.end_capture()? == graph);
        outer.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// Captures without dependencies add roots, one capture after another, from any thread.
    #[tags(core)]
    #[since(6, 2)]
    fn adds_roots(t: &Test) -> Outcome {
        let (graph, stream, data) = (Graph::new()?, Stream::new()?, [Words::new(t)?, Words::new(t)?]);
        for words in &data {
            t.on_another_thread(|| {
                stream.begin_capture_into(graph, &[], CaptureMode::ThreadLocal)?;
                words.step(1).enqueue(stream)?;
                Ok(stream.end_capture()?)
            })?;
        }
        check!(t, graph.roots()?.len() == 2);
        graph.run()?;
        data.iter().try_for_each(|words| words.check_steps(t, &[1]))
    }
);

case!(
    /// Each query shows a capture into a graph as it shows any other, on the origin and on a fork.
    #[tags(parity)]
    #[since(6, 2)]
    fn shows_in_each_query(t: &Test) -> Outcome {
        generate!(t, query = rows!(CAPTURE_QUERIES, is_capturing, info, info_v2));
        let ((graph, [first]), origin, fork) = (Graph::chain([&Empty])?, Stream::new()?, Stream::new()?);
        hipStreamBeginCaptureToGraph(origin, graph, &first, NULL, 1, CaptureMode::Global)?;
        fork.follow(origin)?;
        let answer = query(origin)?;
        check!(t, answer.status == CaptureStatus::Active);
        check!(t, answer.frontier.iter().all(|frontier| *frontier == (graph, vec![first])));
        check!(t, query(fork)? == answer);
        origin.follow(fork)?;
        origin.end_capture()?;
        check!(t, query(origin)?.status == CaptureStatus::None);
        check!(t, query(fork)?.status == CaptureStatus::None);
        Ok(())
    }
);

case!(
    /// An edge's data may be all zeros, or name the port at which a kernel's blocks have all begun.
    #[tags(parity, nvidia)]
    fn edge_data(t: &Test) -> Outcome {
        generate!(t, from_port = [row("default", 0u8), row("launch_completion", 2)]);
        let (first, second, stream) = (Words::new(t)?, Words::new(t)?, Stream::new()?);
        let ((graph, [node]), edge) = (Graph::chain([&first.step(1)])?, EdgeData { from_port, ..EdgeData::default() });
        hipStreamBeginCaptureToGraph(stream, graph, &node, &edge, 1, CaptureMode::Global)?;
        second.step(2).enqueue(stream)?;
        stream.end_capture()?;
        check!(t, (graph.nodes()?.len(), graph.roots()?) == (2, vec![node]));
        graph.run()?;
        first.check_steps(t, &[1])?;
        second.check_steps(t, &[2])
    }
);
