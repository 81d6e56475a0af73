use crate::case::prelude::*;

case!(
    /// Captured work does not run; it becomes a chain of nodes that does the same in each launch.
    #[tags(core)]
    fn line(t: &Test) -> Outcome {
        generate!(t, mode = MODES, stream = CAPTURE_STREAMS);
        let (data, stream) = (Words::new(t)?, stream()?);
        stream.begin_capture(mode)?;
        (1..=3).try_for_each(|n| data.step(n).enqueue(stream))?;
        let graph = stream.end_capture()?;
        stream.synchronize()?;
        data.check_steps(t, &[])?;
        check!(t, graph.topology()?.degrees() == [(0, 1), (1, 0), (1, 1)]);
        graph.run()?;
        graph.run()?;
        data.check_steps(t, &[1, 2, 3, 1, 2, 3])
    }
);

case!(
    /// An event carries a capture to another stream and back, and becomes edges.
    #[tags(core)]
    fn fork_and_join(t: &Test) -> Outcome {
        generate!(t, mode = MODES);
        let (timeline, origin, fork) = (Timeline::new(4)?, Stream::new()?, Stream::new()?);
        origin.begin_capture(mode)?;
        timeline.slow_stamp(0).enqueue(origin)?;
        fork.follow(origin)?;
        timeline.slow_stamp(1).enqueue(origin)?;
        timeline.slow_stamp(2).enqueue(fork)?;
        origin.follow(fork)?;
        timeline.stamp(3).enqueue(origin)?;
        let graph = origin.end_capture()?;
        check!(t, graph.topology()?.degrees() == [(0, 2), (1, 1), (1, 1), (2, 0)]);
        graph.run()?;
        timeline.check(t, DIAMOND.edges, 1)
    }
);

case!(
    /// Memsets, kernels, copies and host functions each become a node of their kind.
    #[tags(core, smoke)]
    fn mixed_work(t: &Test) -> Outcome {
        let (data, log, stream) = (Words::new(t)?, HostLog::default(), Stream::new()?);
        let out = Buffer::new(t, Place::Pinned, Words::BYTES)?;
        stream.begin_capture(CaptureMode::Global)?;
        hipMemsetAsync(data.buffer.ptr(), 7, Words::BYTES, stream)?;
        data.step(1).enqueue(stream)?;
        out.copy_from(&data.buffer).enqueue(stream)?;
        log.entry(1).enqueue(stream)?;
        let graph = stream.end_capture()?;
        check!(t, graph.node_types()? == [NodeType::Kernel, NodeType::Memcpy, NodeType::Memset, NodeType::Host]);
        graph.run()?;
        check!(t, log.entries() == [1]);
        out.check(t, &after_steps(&[7; Words::BYTES], &[1]))
    }
);

case!(
    /// A capture of nothing is a graph without nodes.
    #[tags(core)]
    fn nothing(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        check!(t, stream.end_capture()?.nodes()?.is_empty());
        Ok(())
    }
);

case!(
    /// A stream can be captured again, and runs its work as usual between captures.
    #[tags(core)]
    fn again(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        for round in [10, 20] {
            stream.begin_capture(CaptureMode::Global)?;
            data.step(round + 1).enqueue(stream)?;
            let exec = stream.end_capture()?.instantiate()?;
            data.step(round).enqueue(stream)?;
            exec.launch(stream)?;
        }
        stream.synchronize()?;
        data.check_steps(t, &[10, 11, 20, 21])
    }
);
