use crate::prelude::*;

case!(
    /// Exchanging a thread's mode returns the one that it had, which starts as global.
    #[tags(parity, smoke)]
    fn exchange(t: &Test) -> Outcome {
        let mut previous = CaptureMode::Global;
        for mode in [CaptureMode::Relaxed, CaptureMode::ThreadLocal, CaptureMode::Global] {
            check!(t, exchange_capture_mode(mode)? == previous);
            check!(t, t.on_another_thread(|| Ok(exchange_capture_mode(mode)?))? == CaptureMode::Global);
            previous = mode;
        }
        Ok(())
    }
);

case!(
    /// A relaxed capture can be ended by another thread.
    #[tags(core, smoke)]
    fn relaxed_ends_anywhere(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        data.step(1).enqueue(stream)?;
        t.on_another_thread(|| Ok(stream.end_capture()?))?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// An unsafe call is allowed, and the capture goes on, when the modes permit it.
    #[tags(core)]
    fn allowed(t: &Test) -> Outcome {
        generate!(t, call = UNSAFE_CALLS, modes = PERMITTING);
        let (data, stream, bystanders) = (Words::new(t)?, Stream::new()?, Bystanders::new()?);
        stream.begin_capture(modes.capture)?;
        data.step(1).enqueue(stream)?;
        accepted!(t, modes.as_caller(t, || call(bystanders))?);
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

type SafeCall = fn(Bystanders, Exec) -> Result;

const SAFE_CALLS: [Row<SafeCall>; 8] = [
    row("create_and_destroy", |_, _| Stream::new()?.destroy().and_then(|()| call!(hipEventDestroy(Event::new()?)))),
    row("kernel", |it, _| Kernel::Nothing.with(&[]).enqueue(it.stream)),
    row("memset", |it, _| call!(hipMemsetAsync(it.memory.start(), 0, 64, it.stream))),
    row("host_function", |it, _| HostLog::default().entry(1).enqueue(it.stream)),
    row("record_and_wait", |it, _| Stream::new()?.follow(it.stream)),
    row("graph_launch", |it, exec| exec.launch(it.stream)),
    row("another_graph", |_, _| Graph::chain([&HostLog::default().entry(1)])?.0.destroy()),
    row("elapsed_time", |it, _| it.event.milliseconds_since(it.event).map(drop)),
];

case!(
    /// Work in a stream that has no part in a capture is allowed in every mode, and the capture goes on.
    #[tags(parity)]
    fn always_allowed(t: &Test) -> Outcome {
        generate!(t, call = SAFE_CALLS, modes = rows_where(&FORBIDDING, |modes| modes.caller == CaptureMode::Global));
        let (data, stream, bystanders) = (Words::new(t)?, Stream::new()?, Bystanders::new()?);
        let exec = DIAMOND.build(|_| Kernel::Nothing.with(&[]))?.graph.instantiate()?;
        stream.begin_capture(modes.capture)?;
        data.step(1).enqueue(stream)?;
        accepted!(t, modes.as_caller(t, || call(bystanders, exec))?);
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// An event that was recorded before its stream began to capture is an ordinary event.
    #[tags(parity)]
    fn event_from_before_the_capture(t: &Test) -> Outcome {
        let (data, stream, other, event) = (Words::new(t)?, Stream::new()?, Stream::new()?, Event::new()?);
        event.record(stream)?;
        event.synchronize()?;
        stream.begin_capture(CaptureMode::Relaxed)?;
        data.step(1).enqueue(stream)?;
        section!(t, query, {
            accepted!(t, hipEventQuery(event));
        });
        section!(t, synchronize, {
            accepted!(t, event.synchronize());
        });
        section!(t, awaited_by_another_stream, {
            accepted!(t, other.wait_for(event));
        });
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// A capture that has ended, on this thread or another, forbids nothing.
    #[tags(core)]
    fn ended_captures_forbid_nothing(t: &Test) -> Outcome {
        generate!(t, mode = MODES);
        let (stream, bystanders) = (Stream::new()?, Bystanders::new()?);
        stream.begin_capture(mode)?;
        section!(t, ended, {
            stream.end_capture()?;
        });
        section!(t, destroyed, tags(parity), {
            stream.destroy()?;
        });
        accepted!(t, bystanders.memory.read());
        accepted!(t, bystanders.stream.synchronize());
        accepted!(t, t.on_another_thread(|| Ok(Memory::new(Place::Device, 64)?)));
        Ok(())
    }
);

case!(
    /// A capture, whatever its mode, leaves the thread's own mode as it was.
    #[tags(parity)]
    fn outlast_a_capture(t: &Test) -> Outcome {
        generate!(t, own = MODES, mode = MODES);
        let stream = Stream::new()?;
        exchange_capture_mode(own)?;
        stream.begin_capture(mode)?;
        check!(t, exchange_capture_mode(own)? == own);
        stream.end_capture()?;
        check!(t, exchange_capture_mode(CaptureMode::Global)? == own);
        Ok(())
    }
);
