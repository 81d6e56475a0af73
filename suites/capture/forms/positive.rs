use crate::prelude::*;

/// `count` empty nodes in the graph of a capture, sorted.
fn nodes_beside(stream: Stream, count: usize) -> Result<Vec<Node>> {
    let graph = stream.capture_frontier()?.0;
    let mut nodes = (0..count).map(|_| graph.add(&Empty, &[])).collect::<Result<Vec<Node>>>()?;
    nodes.sort();
    Ok(nodes)
}

case!(
    /// Each form captures long sequences whole, again and again on one stream.
    #[tags(core)]
    fn often_and_long(t: &Test) -> Outcome {
        generate!(t, form = CAPTURE_FORMS);
        let (data, stream, mut steps) = (Words::new(t)?, Stream::new()?, Vec::new());
        for length in [1100].into_iter().chain(1..25) {
            (form.begin)(stream, CaptureMode::Global)?;
            (0..length).try_for_each(|n| data.step(n).enqueue(stream))?;
            let graph = (form.end)(stream)?;
            check!(t, graph.edges()?.len() == length as usize - 1);
            graph.instantiate()?.run_in(stream)?;
            steps.extend(0..length);
        }
        data.check_steps(t, &steps)
    }
);

case!(
    /// Each query tells any thread about each stream of an active capture: its status, id, graph and dependencies.
    #[tags(core)]
    fn queries(t: &Test) -> Outcome {
        generate!(t, query = CAPTURE_QUERIES, thread = THREADS);
        let (origin, fork, mut ids) = (Stream::new()?, Stream::new()?, Vec::new());
        for _ in 0..2 {
            origin.begin_capture(CaptureMode::Relaxed)?;
            let nodes = nodes_beside(origin, 20)?;
            origin.update_dependencies(&nodes, DependencyUpdate::Set)?;
            fork.follow(origin)?;
            let (answer, id) = (thread.call(t, || query(fork))?, origin.capture_info()?.1);
            check!(t, thread.call(t, || query(origin))? == answer);
            origin.follow(fork)?;
            let graph = origin.end_capture()?;
            check!(t, answer.status == CaptureStatus::Active);
            check!(t, answer.id.unwrap_or(id) == id);
            check!(t, answer.frontier.is_none_or(|frontier| frontier == (graph, nodes)));
            ids.push(id);
        }
        check!(t, ids[0] != ids[1]);
        Ok(())
    }
);

case!(
    /// Each query says so when a capture has been invalidated.
    #[tags(core)]
    fn queries_when_invalidated(t: &Test) -> Outcome {
        generate!(t, query = CAPTURE_QUERIES);
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, stream.synchronize(), StreamCaptureUnsupported);
        check!(t, query(stream)?.status == CaptureStatus::Invalidated);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// Each query says so about a fork too, when the offence was on that fork.
    #[tags(core)]
    fn queries_of_an_invalidated_fork(t: &Test) -> Outcome {
        generate!(t, query = CAPTURE_QUERIES);
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        refused!(t, fork.synchronize(), StreamCaptureUnsupported);
        check!(t, query(fork)?.status == CaptureStatus::Invalidated);
        Ok(())
    }
);

case!(
    /// A fork's dependencies can be replaced by many, added to, and cleared.
    #[tags(core)]
    fn dependencies_of_a_fork(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        let nodes = nodes_beside(origin, 40)?;
        for (given, how, wanted) in [
            (0..20, DependencyUpdate::Set, 0..20),
            (20..40, DependencyUpdate::Add, 0..40),
            (0..0, DependencyUpdate::Set, 0..0),
        ] {
            fork.update_dependencies(&nodes[given], how)?;
            check!(t, fork.capture_frontier()?.1 == nodes[wanted]);
        }
        origin.update_dependencies(&nodes, DependencyUpdate::Set)?;
        origin.follow(fork)?;
        origin.end_capture()?;
        Ok(())
    }
);

case!(
    /// A capture into a graph starts after all of many dependencies.
    #[tags(core)]
    #[since(6, 2)]
    fn many_first_dependencies(t: &Test) -> Outcome {
        let (built, stream) = (Shape { nodes: 40, edges: &[] }.of_empty_nodes()?, Stream::new()?);
        stream.begin_capture_into(built.graph, &built.nodes, CaptureMode::Global)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        check!(t, stream.end_capture()? == built.graph);
        check!(t, built.graph.edges()?.len() == 40);
        Ok(())
    }
);

case!(
    /// Any thread can add large work to a fork of a relaxed capture, in each of a stream's captures.
    #[tags(core)]
    fn work_from_any_thread(t: &Test) -> Outcome {
        generate!(t, thread = THREADS, on = [row("origin", 0), row("fork", 1)]);
        let (streams, log) = ([Stream::new()?, Stream::new()?], HostLog::default());
        let (first, second) = (Buffer::device(t, (1 << 20) + 3)?, Buffer::device(t, (1 << 20) + 3)?);
        for value in 1..=3 {
            streams[0].begin_capture(CaptureMode::Relaxed)?;
            let work: [&dyn Enqueue; 3] =
                [&first.fill_with(value), &second.copy_from(&first), &log.entry(value.into())];
            thread.call(t, || {
                streams[1].follow(streams[0])?;
                work.iter().try_for_each(|work| work.enqueue(streams[on]))?;
                streams[0].follow(streams[1])
            })?;
            streams[0].end_capture()?.run()?;
            second.check(t, &vec![value; second.size()])?;
        }
        check!(t, log.entries() == [1, 2, 3]);
        Ok(())
    }
);

case!(
    /// A capture joins any number of forks.
    #[tags(core)]
    fn many_forks(t: &Test) -> Outcome {
        let (origin, launch) = (Stream::new()?, Kernel::Nothing.with(&[]));
        let forks = (0..34).map(|_| Stream::new()).collect::<Result<Vec<Stream>>>()?;
        let graph = origin.capture(|origin| {
            forks.iter().try_for_each(|&fork| fork.follow(origin).and_then(|()| launch.enqueue(fork)))?;
            forks.iter().try_for_each(|&fork| origin.follow(fork))?;
            launch.enqueue(origin)
        })?;
        check!(t, graph.topology()?.degrees() == [vec![(0, 1); 34], vec![(34, 0)]].concat());
        Ok(())
    }
);
