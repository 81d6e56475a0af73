use crate::prelude::*;

case!(
    /// The longer query gives the graph under construction, and the nodes that the next work would follow.
    #[tags(core, smoke)]
    fn frontier(t: &Test) -> Outcome {
        let (data, origin, fork) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        check!(t, origin.capture_frontier()?.1.is_empty());
        fork.follow(origin)?;
        data.step(1).enqueue(origin)?;
        data.step(2).enqueue(fork)?;
        check!(t, fork.capture_frontier()?.1.len() == 1);
        origin.follow(fork)?;
        let (graph, frontier) = origin.capture_frontier()?;
        check!(t, origin.end_capture()? == graph);
        check!(t, frontier == graph.nodes()?);
        Ok(())
    }
);

case!(
    /// The next captured work follows the nodes that were set, or those and the ones before.
    #[tags(core)]
    fn are_updated(t: &Test) -> Outcome {
        generate!(t, update = [row("set", DependencyUpdate::Set), row("add", DependencyUpdate::Add)]);
        let (timeline, stream) = (Timeline::new(3)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        timeline.slow_stamp(0).enqueue(stream)?;
        let (graph, mut wanted) = stream.capture_frontier()?;
        let by_hand = graph.add(&timeline.slow_stamp(1), &[])?;
        stream.update_dependencies(&[by_hand], update)?;
        timeline.stamp(2).enqueue(stream)?;
        let last = stream.capture_frontier()?.1[0];
        wanted.retain(|_| update == DependencyUpdate::Add);
        wanted.push(by_hand);
        check!(t, last.dependencies()? == Topology::new(&wanted, &[]).nodes);
        stream.end_capture()?.run()?;
        timeline.check(t, &[(1, 2), (0, 2)][..wanted.len()], 1)
    }
);

case!(
    /// A node of any kind can be added by hand to a captured graph, during the capture or after it.
    #[tags(core)]
    fn nodes_added_by_hand(t: &Test) -> Outcome {
        generate!(t, kind = with_tags(EFFECTIVE_KINDS, "batch", &[Tag::parity]));
        let (data, stream, during, after) = (Words::new(t)?, Stream::new()?, kind.example(t)?, kind.example(t)?);
        stream.begin_capture(CaptureMode::Global)?;
        data.step(1).enqueue(stream)?;
        let (graph, frontier) = stream.capture_frontier()?;
        let added = graph.add(&*during, &frontier)?;
        stream.end_capture()?.add(&*after, &[added])?;
        graph.run()?;
        during.check(t, true)?;
        after.check(t, true)?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// Work that a fork has dropped from its dependencies need not be joined.
    #[tags(parity)]
    fn dropped_by_a_fork(t: &Test) -> Outcome {
        let (data, origin, fork) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        data.step(1).enqueue(fork)?;
        hipStreamUpdateCaptureDependencies(fork, NULL, 0, DependencyUpdate::Set)?;
        origin.follow(fork)?;
        origin.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The count of dependencies can be asked for without the list.
    #[tags(parity)]
    fn count_alone(t: &Test) -> Outcome {
        let (stream, mut count) = (Stream::new()?, usize::poisoned());
        stream.begin_capture(CaptureMode::Global)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        hipStreamGetCaptureInfo_v2(stream, &mut CaptureStatus::default(), NULL, NULL, NULL, &mut count)?;
        check!(t, count == 1);
        Ok(())
    }
);

case!(
    /// Adding a dependency that the stream has already does not cost it those that are listed after that one.
    #[tags(parity)]
    fn added_again(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        let (graph, mut wanted) = stream.capture_frontier()?;
        wanted.push(graph.add(&Empty, &[])?);
        stream.update_dependencies(&wanted, DependencyUpdate::Add)?;
        check!(t, stream.capture_frontier()?.1 == Topology::new(&wanted, &[]).nodes);
        Ok(())
    }
);
