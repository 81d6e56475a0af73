use crate::prelude::*;

/// A call on a capturing stream and an event recorded in it, and the code that it gives.
type Offence = (fn(Stream, Event) -> Result, Error);

const OFFENCES: [Row<Offence>; 7] = [
    row("stream_synchronize", (|stream, _| stream.synchronize(), Error::StreamCaptureUnsupported)),
    row("stream_query", (|stream, _| call!(hipStreamQuery(stream)), Error::StreamCaptureUnsupported)),
    row("device_synchronize", (|_, _| synchronize_device(), Error::StreamCaptureUnsupported)),
    row("event_synchronize", (|_, event| event.synchronize(), Error::CapturedEvent)),
    row::<Offence>("event_query", (|_, event| call!(hipEventQuery(event)), Error::CapturedEvent)).since(7, 0),
    row(
        "stream_synchronize_spt",
        (|stream, _| call!(hipStreamSynchronize_spt(stream)), Error::StreamCaptureUnsupported),
    ),
    row("stream_query_spt", (|stream, _| call!(hipStreamQuery_spt(stream)), Error::StreamCaptureUnsupported)),
];

case!(
    /// Waiting for captured work, or asking about it, is refused in every mode, and spoils the capture.
    #[tags(core)]
    fn waiting_for_captured_work(t: &Test) -> Outcome {
        generate!(t, offence = OFFENCES, mode = MODES);
        let (stream, event) = (Stream::new()?, Event::new()?);
        stream.begin_capture(mode)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        event.record(stream)?;
        refused!(t, offence.0(stream, event), code = offence.1);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// Work for the null stream cannot wait for a blocking stream that is capturing, be that the origin or a fork.
    #[tags(core)]
    fn null_stream_beside_a_blocking_stream(t: &Test) -> Outcome {
        generate!(t, call = NULL_STREAM_CALLS, mode = MODES);
        let (memory, blocking, mut origin) =
            (Memory::new(Place::Device, 64)?, Stream::with_flags(StreamFlags::Blocking)?, Stream::new()?);
        section!(t, origin, {
            origin = blocking;
            origin.begin_capture(mode)?;
        });
        section!(t, fork, {
            origin.begin_capture(mode)?;
            blocking.follow(origin)?;
        });
        refused!(t, call(memory), StreamCaptureImplicit);
        refused!(t, origin.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// The null stream cannot be asked for its priority while a blocking stream is capturing.
    #[tags(parity, nvidia)]
    fn null_stream_is_queried(t: &Test) -> Outcome {
        Stream::with_flags(StreamFlags::Blocking)?.begin_capture(CaptureMode::ThreadLocal)?;
        refused!(t, hipStreamGetPriority(Stream::NULL, &mut 0), StreamCaptureImplicit);
        Ok(())
    }
);

case!(
    /// An invalidated stream can neither begin a capture nor be waited for, and its forks are invalidated with it.
    #[tags(core)]
    fn after_an_offence(t: &Test) -> Outcome {
        let (origin, fork, outsider, event) = (Stream::new()?, Stream::new()?, Stream::new()?, Event::new()?);
        origin.begin_capture(CaptureMode::Relaxed)?;
        fork.follow(origin)?;
        event.record(origin)?;
        refused!(t, origin.synchronize(), StreamCaptureUnsupported);
        section!(t, begin, tags(parity), {
            refused!(t, origin.begin_capture(CaptureMode::Relaxed), IllegalState);
        });
        section!(t, more_work, tags(parity), {
            refused!(t, Kernel::Nothing.with(&[]).enqueue(origin), StreamCaptureInvalidated);
        });
        section!(t, wait, tags(parity), {
            // hip-tests names no code.
            t.judge_any_refusal(|| outsider.wait_for(event))?;
        });
        section!(t, fork_status, {
            check!(t, fork.capture_status()? == CaptureStatus::Invalidated);
        });
        Ok(())
    }
);

case!(
    /// A wait cannot cross the edge of a capture.
    #[tags(core)]
    fn crossing_waits(t: &Test) -> Outcome {
        let (origin, other, event, outside) = (Stream::new()?, Stream::new()?, Event::new()?, Event::completed()?);
        origin.begin_capture(CaptureMode::Relaxed)?;
        Kernel::Nothing.with(&[]).enqueue(origin)?;
        event.record(origin)?;
        section!(t, for_an_event_from_outside, tags(parity), {
            refused!(t, origin.wait_for(outside), StreamCaptureIsolation);
        });
        section!(t, by_another_capture, {
            other.begin_capture(CaptureMode::Relaxed)?;
            refused!(t, other.wait_for(event), StreamCaptureMerge);
        });
        section!(t, by_the_null_stream, tags(parity), {
            // hip-tests names no code.
            t.judge_any_refusal(|| Stream::NULL.wait_for(event))?;
        });
        Ok(())
    }
);

/// The capturing stream, memory of 64 bytes, and a pool that the leaf made.
type Announced = fn(&Test, Stream, Memory, Pool) -> Result;

const REFUSED_FROM_7: [Row<Announced>; 7] = [
    row("set_mem_pool", |t, _, _, pool| call!(hipDeviceSetMemPool(t.device(), pool))),
    row("mem_pool_create", |t, _, _, _| call!(hipMemPoolCreate(&mut Pool::default(), &PoolProps::on(t.device())))),
    row("mem_pool_destroy", |_, _, _, pool| call!(hipMemPoolDestroy(pool))),
    row("set_shared_mem_config", |_, _, _, _| call!(hipDeviceSetSharedMemConfig(BankSize::Default))),
    row("set_cache_config", |_, _, _, _| call!(hipDeviceSetCacheConfig(CacheConfig::None))),
    row("memcpy_with_stream", |_, stream, it, _| {
        call!(hipMemcpyWithStream(it.start(), it.start() + 32, 32, MemcpyKind::DeviceToDevice, stream))
    }),
    row("add_callback", |_, stream, _, _| {
        call!(hipStreamAddCallback(stream, StreamCallback::calling_its_data(), NULL, 0))
    }),
];

/// Gives the capturing stream.
fn refuse_in_a_capture(t: &Test, call: Announced) -> Outcome<Stream> {
    let (stream, memory) = (Stream::new()?, Memory::new(Place::Device, 64)?);
    let pool = output(|pool| call!(hipMemPoolCreate(pool, &PoolProps::on(t.device()))))?;
    stream.begin_capture(CaptureMode::Global)?;
    refused!(t, call(t, stream, memory, pool), StreamCaptureUnsupported);
    Ok(stream)
}

case!(
    /// From 7.0, as AMD's changelog announces, these calls are refused during a capture.
    #[tags(core)]
    #[since(7, 0)]
    fn announced_in_7(t: &Test) -> Outcome {
        generate!(t, call = REFUSED_FROM_7);
        refuse_in_a_capture(t, call).map(drop)
    }
);

case!(
    /// Each of those refusals invalidates the capture.
    #[tags(parity)]
    #[since(7, 0)]
    fn announced_refusals_spoil_it(t: &Test) -> Outcome {
        generate!(t, call = REFUSED_FROM_7);
        let stream = refuse_in_a_capture(t, call)?;
        check!(t, stream.capture_status()? == CaptureStatus::Invalidated);
        Ok(())
    }
);

case!(
    /// From 7.0, managed memory can be allocated and advised during a capture only in relaxed mode.
    #[tags(core, hazard)]
    #[since(7, 0)]
    fn managed_memory(t: &Test) -> Outcome {
        const READ_MOSTLY: u32 = 1;
        let (stream, managed) = (Stream::new()?, Memory::new(Place::Managed, 4096)?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        accepted!(t, Memory::new(Place::Managed, 4096));
        stream.end_capture()?;
        stream.begin_capture(CaptureMode::Global)?;
        section!(t, allocate, {
            refused!(t, Memory::new(Place::Managed, 4096), StreamCaptureUnsupported);
        });
        section!(t, advise, {
            refused!(t, hipMemAdvise(managed.start(), 4096, READ_MOSTLY, t.device()), StreamCaptureUnsupported);
        });
        Ok(())
    }
);

type Launch = fn(Exec) -> Result;

const NULL_STREAM_WORK: [Row<Launch>; 3] = [
    row("kernel", |_| Kernel::Nothing.with(&[]).enqueue(Stream::NULL)),
    row("host_function", |_| call!(hipLaunchHostFunc(Stream::NULL, HostFn(HostFunction::Count.address()), NULL))),
    row("graph", |exec| call!(hipGraphLaunch(exec, Stream::NULL))),
];

case!(
    /// No launch in the null stream can wait for a blocking stream that is capturing.
    #[tags(parity)]
    fn launch_beside_a_blocking_stream(t: &Test) -> Outcome {
        generate!(t, of = NULL_STREAM_WORK);
        let (exec, blocking) = (Graph::chain([&Empty])?.0.instantiate()?, Stream::with_flags(StreamFlags::Blocking)?);
        blocking.begin_capture(CaptureMode::Relaxed)?;
        refused!(t, of(exec), StreamCaptureImplicit);
        refused!(t, blocking.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// A strict capture forbids its thread to wait for the null stream, as for any other.
    #[tags(parity)]
    fn waiting_for_the_null_stream(t: &Test) -> Outcome {
        let origin = Stream::new()?;
        origin.begin_capture(CaptureMode::Global)?;
        refused!(t, hipStreamSynchronize(Stream::NULL), StreamCaptureUnsupported);
        refused!(t, origin.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// An offence on one fork, or an unsafe call, invalidates the origin and every fork.
    #[tags(parity)]
    fn reaches_every_fork(t: &Test) -> Outcome {
        let [origin, first, second] = [Stream::new()?, Stream::new()?, Stream::new()?];
        origin.begin_capture(CaptureMode::Global)?;
        first.follow(origin)?;
        second.follow(origin)?;
        section!(t, on_a_fork, {
            refused!(t, hipStreamSynchronize(first), StreamCaptureUnsupported);
        });
        section!(t, unsafe_call, {
            refused!(t, hipMalloc(&mut Ptr::default(), 64), StreamCaptureUnsupported);
        });
        check!(t, origin.capture_status()? == CaptureStatus::Invalidated);
        check!(t, second.capture_status()? == CaptureStatus::Invalidated);
        Ok(())
    }
);
