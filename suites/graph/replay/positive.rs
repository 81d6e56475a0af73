use crate::prelude::*;

/// Puts new contents into the first buffer, perhaps from the second, and returns them.
type Writer = fn(&Buffer, &Buffer, u8, Stream) -> Result<Vec<u8>>;

const WRITERS: [Row<Writer>; 4] = [
    row("copy", |data, input, _, stream| data.copy_from(input).enqueue(stream).map(|()| input.initial().into())),
    row("memset", |data, _, round, stream| data.fill_with(round).enqueue(stream).map(|()| vec![round; Words::BYTES])),
    row("kernel", |data, _, round, stream| {
        data.fill_with(0).enqueue(stream)?;
        step_at(data.ptr(), round.into()).enqueue(stream).map(|()| after_steps(&[0; Words::BYTES], &[round.into()]))
    }),
    row("host", |data, input, _, _| data.contents().write(input.initial()).map(|()| input.initial().into())),
];

case!(
    /// Each launch reads what was last written, whatever wrote it and whatever reads it.
    #[tags(core)]
    fn reads_fresh_data(t: &Test) -> Outcome {
        generate!(t, writer = WRITERS, nodes = [1usize, 200, 2000], memory = [Place::Device, Place::Pinned]);
        let (data, mut input) = (Buffer::new(t, memory, Words::BYTES)?, Buffer::new(t, Place::Pinned, Words::BYTES)?);
        let (folded, copied, stream) = (Words::new(t)?, Buffer::new(t, Place::Pinned, Words::BYTES)?, Stream::new()?);
        let snapshot = HostSnapshot::of(copied.contents());
        let built = Dag::chain(nodes).shape().build(|_| folded.fold(data.ptr()))?;
        built.graph.add(&snapshot.params, &[built.graph.add(&copied.copy_from(&data), &built.nodes[nodes - 1..])?])?;
        let (exec, mut history) = (built.graph.instantiate()?, Vec::new());
        for round in 1..=3 {
            input.refill(t)?;
            let written = writer(&data, &input, round, stream)?;
            exec.run_in(stream)?;
            copied.check(t, &written)?;
            check!(t, snapshot.seen() == written);
            history.extend(std::iter::repeat_n(written, nodes));
        }
        folded.check_folds(t, &history)
    }
);

case!(
    /// A copy node reads pinned memory when it runs, not when it was added or launched.
    #[tags(core)]
    fn copies_what_a_host_node_wrote(t: &Test) -> Outcome {
        generate!(t, to = [Place::Device, Place::Pinned]);
        let (source, out) = (Buffer::new(t, Place::Pinned, 64)?, Buffer::new(t, to, 64)?);
        let (memory, launches) = (source.contents(), std::sync::atomic::AtomicU8::new(1));
        let write = HostParams::calling(move |_| {
            _ = memory.write(&[launches.fetch_add(1, std::sync::atomic::Ordering::SeqCst); 64]);
        });
        let exec = Graph::chain([&delay()?, &write, &out.copy_from(&source)])?.0.instantiate()?;
        (1..=3).try_for_each(|launch| exec.run().map_err(Into::into).and_then(|()| out.check(t, &[launch; 64])))
    }
);

case!(
    /// A copy on the host waits for a producer on another branch, and is waited for by a consumer on a third.
    #[tags(core)]
    fn host_copy_between_branches(t: &Test) -> Outcome {
        let (data, first, second) = (
            Words::new(t)?,
            Buffer::new(t, Place::Pageable, Words::BYTES)?,
            Buffer::new(t, Place::Pageable, Words::BYTES)?,
        );
        let (graph, [_, download]) = Graph::chain([&delay()?, &first.copy_from(&data.buffer)])?;
        graph.add(&Kernel::Nothing.with(&[]), &[download])?;
        graph.add(&second.copy_from(&first), &[download])?;
        graph.run()?;
        synchronize_device()?;
        second.check(t, data.buffer.initial())
    }
);

case!(
    /// Nothing runs until it is launched: not when it is instantiated, uploaded, updated or destroyed.
    #[tags(core)]
    fn runs_only_when_launched(t: &Test) -> Outcome {
        generate!(t, kind = EFFECTIVE_KINDS);
        let (work, stream) = (kind.example(t)?, Stream::new()?);
        let (graph, [node]) = Graph::chain([&*work])?;
        let exec = graph.instantiate()?;
        hipGraphUpload(exec, stream)?;
        work.set_in(exec, node)?;
        exec.destroy()?;
        synchronize_device()?;
        work.check(t, false)
    }
);

case!(
    /// After N launches with no wait between them, each kernel and host function has run N times.
    #[tags(core)]
    fn counts_its_launches(t: &Test) -> Outcome {
        generate!(t, shape = rows!(SHAPES, line, diamond, crossed_lines), depth = [0usize, 2]);
        let (timeline, log, stream) = (Timeline::new(shape.nodes)?, HostLog::default(), Stream::new()?);
        let Built { mut graph, nodes } = shape.on(&timeline)?;
        graph.add(&log.entry(1), &nodes[1..2])?;
        for _ in 0..depth {
            graph = Graph::chain([&Child(graph)])?.0;
        }
        let (exec, mut total) = (graph.instantiate()?, 0);
        for launches in [0, 1, 1, 70] {
            (0..launches).try_for_each(|_| exec.launch(stream))?;
            synchronize_device()?;
            total += launches;
            timeline.check(t, &[], total)?;
            check!(t, log.entries().len() == total as usize);
        }
        Ok(())
    }
);

case!(
    /// Thousands of launches can be queued, more than a queue holds, and each runs once.
    #[tags(core, stress)]
    fn thousands_queued(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let exec = LINE.of_steps(&data)?.graph.instantiate()?;
        (0..20_000).try_for_each(|_| exec.launch(stream))?;
        stream.synchronize()?;
        data.check_steps(t, &[0, 1, 2, 3].repeat(20_000))
    }
);

case!(
    /// A copy of any size, however small, reads its source at each launch.
    #[tags(core)]
    fn copies_of_any_size_read_afresh(t: &Test) -> Outcome {
        generate!(
            t,
            from = [row("pinned", Place::Pinned), row("device", Place::Device)],
            made = [row("added", false), row("captured", true)]
        );
        let stream = Stream::new()?;
        for bytes in sizes_up_to(1 << 12) {
            subcase!(t, "{bytes} bytes", {
                let (mut src, dst) = (Buffer::new(t, from, bytes)?, Buffer::device(t, bytes)?);
                let copy = dst.copy_from(&src);
                let graph = if made {
                    stream.capture_or_abandon(|stream| copy.enqueue(stream))?
                } else {
                    Graph::chain([&copy])?.0
                };
                let exec = graph.instantiate()?;
                for _launch in 0..2 {
                    src.refill(t)?;
                    exec.run_in(stream)?;
                    dst.check(t, src.initial())?;
                }
            });
        }
        Ok(())
    }
);

case!(
    /// Nodes that are alike in everything, their dependencies included, each run.
    #[tags(core)]
    fn twins_each_run(t: &Test) -> Outcome {
        let ((graph, [root]), log) = (Graph::chain([&Kernel::Nothing.with(&[])])?, HostLog::default());
        let entry = log.entry(1);
        for dependencies in [&[][..], &[root]].repeat(3) {
            graph.add(&entry, dependencies)?;
        }
        graph.run()?;
        check!(t, log.entries() == [1; 6]);
        Ok(())
    }
);
