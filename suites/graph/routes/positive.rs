use crate::prelude::*;

case!(
    /// Work has the effect that a host model gives, whether it is done plainly, captured or built as nodes.
    #[tags(core)]
    fn same_effect(t: &Test) -> Outcome {
        generate!(t, call = plain_forms(SIZED_CALLS));
        let stream = Stream::new()?;
        let mut perform: Box<dyn Fn(&Job) -> Result> =
            Box::new(|job| job.enqueue(stream).and_then(|()| stream.synchronize()));
        section!(t, plain, {});
        section!(t, captured, {
            perform = Box::new(|job| stream.capture_or_abandon(|stream| job.enqueue(stream))?.run());
        });
        section!(t, built, {
            perform = Box::new(|job| job.graph()?.run());
        });
        for scene @ Scene { extent, offset, .. } in SCENES {
            subcase!(t, "{extent:?} at offset {offset}", {
                let job = call.job(t, scene)?;
                perform(&job)?;
                job.check(t, true)?;
            });
        }
        Ok(())
    }
);

case!(
    /// Captured work is the same in a clone and in a child.
    #[tags(core)]
    fn captured_and_carried(t: &Test) -> Outcome {
        generate!(t, call = plain_forms(SIZED_CALLS));
        let (job, stream) = (call.job(t, Scene::AWKWARD)?, Stream::new()?);
        let capture = || stream.capture(|stream| job.enqueue(stream));
        section!(t, cloned, {
            capture()?.duplicate()?.run()?;
        });
        section!(t, embedded, {
            Graph::chain([&Child(capture()?)])?.0.run()?;
        });
        job.check(t, true)
    }
);

/// CUDA refuses to update these two.
fn updatable_calls() -> Vec<StreamCall> {
    let is_2d_copy =
        |call: &StreamCall| matches!(call.function, Function::hipMemcpy2DAsync | Function::hipMemcpyParam2DAsync);
    plain_forms(SIZED_CALLS).into_iter().filter(|call| !is_2d_copy(call)).collect()
}

case!(
    /// A second capture of the same work updates the executable of the first.
    #[tags(parity)]
    fn captured_twice(t: &Test) -> Outcome {
        generate!(t, call = updatable_calls());
        let (job, stream) = (call.job(t, Scene::AWKWARD)?, Stream::new()?);
        let exec = stream.capture(|stream| job.enqueue(stream))?.instantiate()?;
        t.succeeds(exec.update(stream.capture(|stream| job.enqueue(stream))?))?;
        exec.run()?;
        job.check(t, true)
    }
);

case!(
    /// Kernel nodes see the geometry, the shared memory and the arguments that a plain launch does.
    #[tags(core)]
    fn kernel_nodes(t: &Test) -> Outcome {
        let job = StreamCall::of(Function::hipLaunchKernel).job(t, Scene::AWKWARD)?;
        job.graph()?.run()?;
        job.check(t, true)
    }
);

fn pitched_copies() -> Vec<StreamCall> {
    let is_pitched =
        |call: &StreamCall| matches!(call.function, Function::hipMemcpy2DAsync | Function::hipMemcpy3DAsync);
    plain_forms(SIZED_CALLS).into_iter().filter(is_pitched).collect()
}

case!(
    /// A captured copy keeps pitches that are aligned to nothing.
    #[tags(core)]
    fn odd_pitches(t: &Test) -> Outcome {
        generate!(t, call = pitched_copies(), skew = [1usize, 2]);
        let job = call.job(t, Scene { skew, ..Scene::AWKWARD })?;
        Stream::new()?.capture(|stream| job.enqueue(stream))?.run()?;
        job.check(t, true)
    }
);
