use crate::prelude::*;

case!(
    /// In each launch, every node runs once, and only after its dependencies have ended.
    #[tags(core)]
    fn keeps_every_edge(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let (built, timeline) = shape.of_stamps()?;
        let exec = built.graph.instantiate()?;
        for launches in 1..=2 {
            exec.run()?;
            timeline.check(t, shape.edges, launches)?;
        }
        Ok(())
    }
);

case!(
    /// All of a launch comes after the stream's earlier work, and before its later work.
    #[tags(core)]
    fn is_ordered_with_its_stream(t: &Test) -> Outcome {
        generate!(t, stream = LAUNCH_STREAMS);
        const BRANCHES: usize = 6;
        let (before, after) = (BRANCHES + 2, BRANCHES);
        let (timeline, stream) = (Timeline::new(BRANCHES + 3)?, stream()?);
        let exec =
            Shape { nodes: BRANCHES, edges: &[] }.build(|index| timeline.slow_stamp(index))?.graph.instantiate()?;
        timeline.stamp(BRANCHES + 1).enqueue(stream)?;
        timeline.slow_stamp(before).enqueue(stream)?;
        exec.launch(stream)?;
        timeline.stamp(after).enqueue(stream)?;
        stream.synchronize()?;
        let edges: Vec<(usize, usize)> = (0..BRANCHES).flat_map(|branch| [(before, branch), (branch, after)]).collect();
        timeline.check(t, &edges, 1)
    }
);

case!(
    /// Each launch reads its inputs afresh.
    #[tags(core, smoke)]
    fn sees_new_inputs(t: &Test) -> Outcome {
        let (mut input, data) = (Buffer::new(t, Place::Pinned, Words::BYTES)?, Words::new(t)?);
        let output = Buffer::new(t, Place::Pinned, Words::BYTES)?;
        let (graph, _) =
            Graph::chain([&data.buffer.copy_from(&input), &data.step(1), &output.copy_from(&data.buffer)])?;
        let exec = graph.instantiate()?;
        for _launch in 0..3 {
            input.refill(t)?;
            exec.run()?;
            output.check(t, &after_steps(input.initial(), &[1]))?;
        }
        Ok(())
    }
);

case!(
    /// Launches into one stream run one after another, with or without an upload first.
    #[tags(core)]
    fn back_to_back(t: &Test) -> Outcome {
        generate!(t, stream = ALL_STREAMS);
        let (data, stream) = (Words::new(t)?, stream()?);
        let exec = Graph::chain([&data.step(1), &data.step(2)])?.0.instantiate()?;
        section!(t, directly, {});
        section!(t, uploaded, {
            hipGraphUpload(exec, stream)?;
        });
        (0..10).try_for_each(|_| exec.launch(stream))?;
        stream.synchronize()?;
        data.check_steps(t, &[1, 2].repeat(10))
    }
);

case!(
    /// The per-thread form takes a null stream to be the calling thread's own.
    #[tags(core)]
    fn per_thread_form(t: &Test) -> Outcome {
        let (data, timeline) = (Words::new(t)?, Timeline::new(1)?);
        let exec = Graph::chain([&timeline.slow_stamp(0), &data.step(1)])?.0.instantiate()?;
        hipGraphLaunch_spt(exec, NULL)?;
        data.step(2).enqueue(Stream::PER_THREAD)?;
        Stream::PER_THREAD.synchronize()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// An executable runs whichever device is current, and in a stream of either device.
    #[tags(core, multigpu)]
    fn across_devices(t: &Test) -> Outcome {
        let data = Words::in_place(t, Place::Pinned)?;
        let (exec, own, foreign) =
            (LINE.of_steps(&data)?.graph.instantiate()?, Stream::new()?, t.on_peer(Stream::new)?);
        let run = |stream: Stream| {
            hipGraphUpload(exec, stream).and_then(|()| exec.launch(stream)).and_then(|()| stream.synchronize())
        };
        section!(t, other_device_current, {
            t.on_peer(|| run(own))?;
        });
        section!(t, other_devices_stream, {
            run(foreign)?;
            check!(t, current_device()? == t.device());
        });
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// A graph that is built on the second device, with a child, runs there.
    #[tags(core, multigpu)]
    fn on_the_second_device(t: &Test) -> Outcome {
        let data = t.on_peer(|| Words::new(t))?;
        t.on_peer(|| Graph::chain([&Child(LINE.of_steps(&data)?.graph), &data.step(4)])?.0.run())?;
        data.check_steps(t, &[0, 1, 2, 3, 4])
    }
);

case!(
    /// The same work gives the same result when it is run plainly, captured, or built by hand.
    #[tags(core)]
    fn same_by_each_route(t: &Test) -> Outcome {
        let (input, data, output) = (
            Buffer::new(t, Place::Pinned, Words::BYTES)?,
            Words::new(t)?,
            Buffer::new(t, Place::Pinned, Words::BYTES)?,
        );
        let (upload, step, download, stream) =
            (data.buffer.copy_from(&input), data.step(1), output.copy_from(&data.buffer), Stream::new()?);
        let enqueue = || [&upload as &dyn Enqueue, &step, &download].iter().try_for_each(|work| work.enqueue(stream));
        section!(t, plain, {
            enqueue()?;
        });
        section!(t, captured, {
            stream.begin_capture(CaptureMode::Global)?;
            enqueue()?;
            stream.end_capture()?.instantiate()?.launch(stream)?;
        });
        section!(t, built, {
            Graph::chain([&upload, &step, &download])?.0.instantiate()?.launch(stream)?;
        });
        stream.synchronize()?;
        output.check(t, &after_steps(input.initial(), &[1]))
    }
);

case!(
    /// For the per-thread form, stream 0 is the thread's own, which a capture in a blocking stream does not concern.
    #[tags(parity)]
    fn per_thread_beside_a_capture(t: &Test) -> Outcome {
        let (data, blocking) = (Words::new(t)?, Stream::with_flags(StreamFlags::Blocking)?);
        let exec = Graph::chain([&data.step(1)])?.0.instantiate()?;
        blocking.begin_capture(CaptureMode::Relaxed)?;
        hipGraphLaunch_spt(exec, Stream::NULL)?;
        blocking.end_capture()?;
        Stream::PER_THREAD.synchronize()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// A launch in another device's stream leaves the thread's own device current.
    #[tags(parity, multigpu)]
    fn keeps_the_current_device(t: &Test) -> Outcome {
        let (stream, exec) = t.on_peer(|| Ok((Stream::new()?, Graph::chain([&Empty])?.0.instantiate()?)))?;
        hipGraphLaunch(exec, stream)?;
        check!(t, current_device()? == t.device());
        Ok(stream.synchronize()?)
    }
);
