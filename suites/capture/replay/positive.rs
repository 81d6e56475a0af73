use crate::prelude::*;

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

case!(
    /// Captures that are open at the same time each get their own work.
    #[tags(core)]
    fn side_by_side(t: &Test) -> Outcome {
        let capture = |stream: Stream, data: &Words, n: u32| -> Result<Graph> {
            stream.begin_capture(CaptureMode::ThreadLocal)?;
            (0..20).try_for_each(|_| data.step(n).enqueue(stream))?;
            stream.end_capture()
        };
        let (outer, stream, mut inner) = (Words::new(t)?, Stream::new()?, vec![(Words::new(t)?, Stream::new()?)]);
        let mut graphs = Vec::new();
        section!(t, streams, {
            stream.begin_capture(CaptureMode::ThreadLocal)?;
            graphs.push(capture(inner[0].1, &inner[0].0, 0)?);
        });
        section!(t, threads, {
            (1..4).try_for_each(|_| {
                Words::new(t).and_then(|data| Stream::new().map(|stream| inner.push((data, stream))))
            })?;
            stream.begin_capture(CaptureMode::ThreadLocal)?;
            graphs = t.in_parallel(4, |n| Ok(capture(inner[n].1, &inner[n].0, n as u32)?))?;
        });
        section!(t, devices, tags(multigpu), {
            inner[0] = t.on_peer(|| Ok((Words::new(t)?, Stream::new()?)))?;
            stream.begin_capture(CaptureMode::ThreadLocal)?;
            graphs.push(t.on_peer(|| capture(inner[0].1, &inner[0].0, 0))?);
        });
        outer.step(9).enqueue(stream)?;
        stream.end_capture()?.run()?;
        for (n, (graph, (data, stream))) in graphs.iter().zip(&inner).enumerate() {
            graph.instantiate()?.launch(*stream)?;
            stream.synchronize()?;
            data.check_steps(t, &[n as u32; 20])?;
        }
        outer.check_steps(t, &[9])
    }
);

case!(
    /// A captured launch that is sized in threads keeps its last, partial block.
    #[tags(core, amd)]
    fn extended_launch(t: &Test) -> Outcome {
        generate!(t, threads = [row("whole_blocks", 192), row("partial_block", Words::COUNT)]);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let step = data.step(1).in_module(t.module()?)?;
        stream.begin_capture(CaptureMode::Global)?;
        hipExtModuleLaunchKernel(
            ModuleKernel(step.func.0),
            threads,
            1,
            1,
            64,
            1,
            1,
            0,
            stream,
            step.kernelParams,
            NULL,
            NULL,
            NULL,
            0,
        )?;
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// From HIP 7.15, which is ROCm 10.0, a stream's memory operations are captured as nodes.
    #[tags(core)]
    #[since(7, 15)]
    fn memory_operations(t: &Test) -> Outcome {
        let (buffer, stream) = (Buffer::device(t, 4)?, Stream::new()?);
        let batch = BatchParams::new(&[BatchOp::new(BatchOperation::WriteValue32, buffer.ptr(), 9)])?;
        let mut nodes = 1;
        stream.begin_capture(CaptureMode::Global)?;
        section!(t, write_then_wait, {
            const EQUAL: u32 = 1;
            hipStreamWriteValue32(stream, buffer.ptr(), 9, 0)?;
            hipStreamWaitValue32(stream, buffer.ptr(), 9, EQUAL, u32::MAX)?;
            nodes = 2;
        });
        section!(t, batch, {
            hipStreamBatchMemOp(stream, 1, batch.paramArray, 0)?;
        });
        let graph = stream.end_capture()?;
        check!(t, graph.nodes()?.len() == nodes);
        buffer.check_untouched(t)?;
        graph.run()?;
        buffer.check(t, &to_bytes(&[9]))
    }
);

case!(
    /// The per-thread forms take a null stream to be the calling thread's own.
    #[tags(core)]
    fn per_thread_forms(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        hipStreamBeginCapture_spt(NULL, CaptureMode::Global)?;
        data.step(1).enqueue(Stream::PER_THREAD)?;
        let (mut statuses, mut ids, mut count) = ([CaptureStatus::poisoned(); 3], [0; 2], 0);
        hipStreamIsCapturing_spt(NULL, &mut statuses[0])?;
        hipStreamGetCaptureInfo_spt(NULL, &mut statuses[1], &mut ids[0])?;
        hipStreamGetCaptureInfo_v2_spt(
            NULL,
            &mut statuses[2],
            &mut ids[1],
            &mut Graph::default(),
            &mut std::ptr::null(),
            &mut count,
        )?;
        check!(t, (statuses, ids, count) == ([CaptureStatus::Active; 3], [Stream::PER_THREAD.capture_info()?.1; 2], 1));
        output::<Graph>(|graph| hipStreamEndCapture_spt(NULL, graph))?.run()?;
        data.check_steps(t, &[1])
    }
);
