use crate::prelude::*;

/// HIP 7 takes a launch for several devices only if its list starts with the first device.
fn on_any_device() -> Vec<StreamCall> {
    stream_calls().into_iter().filter(|call| call.function != Function::hipExtLaunchMultiKernelMultiDevice).collect()
}

case!(
    /// Outside a capture, each call that takes a stream does its work once.
    #[tags(core)]
    fn plain(t: &Test) -> Outcome {
        generate!(t, call = on_any_device());
        let (job, (stream, handle)) = (call.job(t, Scene::AWKWARD)?, call.stream()?);
        job.enqueue(handle)?;
        stream.synchronize()?;
        job.check(t, true)
    }
);

case!(
    /// In a capture a call does nothing yet, and its work is done in each launch; or it gives a capture error.
    #[tags(core)]
    fn captured(t: &Test) -> Outcome {
        generate!(t, call = stream_calls());
        let (job, (stream, handle)) = (call.job(t, Scene::AWKWARD)?, call.stream()?);
        stream.begin_capture(CaptureMode::Global)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        match job.enqueue(handle) {
            Err(error) if error.concerns_capture() && call.in_capture != InCapture::Recorded => {
                _ = stream.end_capture();
                return job.check(t, false);
            }
            outcome => outcome?,
        }
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        let graph = stream.end_capture()?;
        let topology = graph.topology()?;
        let was_recorded = topology.nodes.len() > 2;
        t.judge(was_recorded || call.in_capture == InCapture::Harmless, || {
            format!("the call succeeded, but the capture has no node for it; it is {}", call.function)
        });
        check!(t, topology.edges.len() >= topology.nodes.len() - 1);
        stream.synchronize()?;
        job.check(t, false)?;
        let exec = graph.instantiate()?;
        (0..2).try_for_each(|_| exec.run().map_err(Into::into).and_then(|()| job.check(t, true)))
    }
);

case!(
    /// The table above has a row for each export that seems to take a stream. One without is untested, not wrong.
    #[tags(hardening, amd)]
    fn every_export_has_a_row(t: &Test) -> Outcome {
        let untested = untested_stream_calls(t.exported_names());
        t.judge(untested.is_empty(), || format!("no leaf tries these in a capture: {}", untested.join(", ")));
        Ok(())
    }
);

case!(
    /// Work of size zero is accepted in a capture, as it is outside one, and does nothing.
    #[tags(parity)]
    fn empty(t: &Test) -> Outcome {
        generate!(t, call = plain_forms(SIZED_CALLS));
        let (job, stream) = (call.job(t, Scene::new(0, 3, 2, 4))?, Stream::new()?);
        job.enqueue(stream)?;
        stream.capture(|stream| t.succeeds(job.enqueue(stream)).map(drop))?.run()?;
        job.check(t, false)
    }
);

const FLAT_WORK: [Row<(Function, Scene)>; 6] = [
    row("memset_2d_of_no_rows", (Function::hipMemset2DAsync, Scene::new(5, 0, 2, 4))),
    row("memset_3d_of_no_rows", (Function::hipMemset3DAsync, Scene::new(5, 0, 2, 4))),
    row("memset_3d_of_no_depth", (Function::hipMemset3DAsync, Scene::new(5, 3, 0, 4))),
    row("copy_2d_of_no_rows", (Function::hipMemcpy2DAsync, Scene::new(5, 0, 2, 4))),
    row("copy_3d_of_no_rows", (Function::hipMemcpy3DAsync, Scene::new(5, 0, 2, 4))),
    row("copy_3d_of_no_depth", (Function::hipMemcpy3DAsync, Scene::new(5, 3, 0, 4))),
];

case!(
    /// So is work that has a width, but no rows or no depth.
    #[tags(parity)]
    fn empty_but_wide(t: &Test) -> Outcome {
        generate!(t, work = FLAT_WORK);
        let (job, stream) = (StreamCall::of(work.0).job(t, work.1)?, Stream::new()?);
        job.enqueue(stream)?;
        stream.capture(|stream| t.succeeds(job.enqueue(stream)).map(drop))?.run()?;
        job.check(t, false)
    }
);

type Allocate = fn(usize) -> Result<Memory>;

const MEMORIES: [Row<Allocate>; 3] = [
    row("pool", Memory::pooled),
    row("pinned", |bytes| Memory::new(Place::Pinned, bytes)),
    row::<Allocate>("managed", |bytes| Memory::new(Place::Managed, bytes)).tags(&[Tag::hazard]),
];

fn for_any_memory() -> Vec<StreamCall> {
    use Function::*;
    let wanted = [
        hipMemcpy2DAsync,
        hipMemcpyParam2DAsync,
        hipMemsetAsync,
        hipMemsetD32Async,
        hipMemset2DAsync,
        hipMemset3DAsync,
    ];
    let is_wanted = |call: &&StreamCall| wanted.contains(&call.function);
    std::iter::once(StreamCall::of(hipMemcpyAsync)).chain(SIZED_CALLS.iter().filter(is_wanted).copied()).collect()
}

case!(
    /// Work that succeeds on some kind of memory outside a capture succeeds in one.
    #[tags(core)]
    fn on_any_memory(t: &Test) -> Outcome {
        generate!(t, call = for_any_memory(), memory = MEMORIES);
        let (job, stream) = (call.job(t, Scene { allocate: memory, ..Scene::AWKWARD })?, Stream::new()?);
        job.enqueue(stream)?;
        stream.synchronize()?;
        job.check(t, true)?;
        stream.capture(|stream| job.enqueue(stream))?.run()?;
        job.check(t, true)
    }
);

case!(
    /// Captured work on pitched allocations keeps to their rows.
    #[tags(core)]
    fn on_pitched_memory(t: &Test) -> Outcome {
        let (copy, stream) = (BoxCopy::pitched(t, Extent::new(37, 7, 1))?, Stream::new()?);
        section!(t, copy, {
            stream.capture(|stream| copy.runtime().enqueue(stream))?.run()?;
            copy.check_done(t)?;
        });
        section!(t, memset, {
            let fill = MemsetParams { width: 37, height: 7, pitch: copy.layout.dst.pitch, ..copy.dst.fill_with(7) };
            stream.capture(|stream| fill.enqueue(stream))?.run()?;
            copy.dst.check_filled(t, &fill)?;
        });
        Ok(())
    }
);

case!(
    /// The events that a captured launch is given are recorded around its kernel, in each launch of the graph.
    #[tags(core, amd)]
    fn timed_launch(t: &Test) -> Outcome {
        let (timeline, stream, start, stop) = (Timeline::new(3)?, Stream::new()?, Event::new()?, Event::new()?);
        let it = timeline.slow_stamp(2);
        let launch =
            |stream| hipExtLaunchKernel(it.func, it.gridDim, it.blockDim, it.kernelParams, 0, stream, start, stop, 0);
        stream.capture(launch)?.instantiate()?.run_in(stream)?;
        // The kernel holds for 3 ms.
        check!(t, stop.milliseconds_since(start)? >= 1.0);
        Ok(())
    }
);

case!(
    /// A captured copy in the driver's form goes by each end's memory type, and ignores the pointer of the other type.
    #[tags(parity)]
    fn ignores_the_other_pointer(t: &Test) -> Outcome {
        let (copy, decoy) =
            (BoxCopy::new(t, Place::Device, Place::Device, ONE_ROW)?, Buffer::new(t, Place::Pinned, 256)?);
        let params = DrvCopy2D { srcHost: decoy.ptr(), ..copy.drv().into() };
        Stream::new()?.capture(|stream| hipMemcpyParam2DAsync(&params, stream))?.run()?;
        copy.dst.check(t, copy.src.initial())
    }
);

case!(
    /// A module's kernel that is captured several times in a row keeps the arguments of each launch.
    #[tags(parity)]
    fn same_function_again(t: &Test) -> Outcome {
        let (data, stream, module) = (Words::new(t)?, Stream::new()?, t.module()?);
        let steps = [1, 2, 3].map(|n| data.step(n));
        let function = ModuleKernel(steps[0].in_module(module)?.func.0);
        stream.begin_capture(CaptureMode::Global)?;
        for it in steps {
            let ([x, y, z], [bx, by, bz]) = (it.gridDim.to_array(), it.blockDim.to_array());
            hipModuleLaunchKernel(function, x, y, z, bx, by, bz, 0, stream, it.kernelParams, NULL)?;
        }
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1, 2, 3])
    }
);
