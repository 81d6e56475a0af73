use crate::prelude::*;

case!(
    /// The pool that is made current for a device can be asked for in a capture, and allocations are captured with it.
    #[tags(parity)]
    #[since(7, 15)]
    fn current_pool(t: &Test) -> Outcome {
        let properties @ PoolProps { location, allocType, .. } = PoolProps::on(t.device());
        let current = || output::<Pool>(|pool| hipMemGetMemPool(pool, &location, allocType));
        let (before, pool) = (current()?, output::<Pool>(|pool| hipMemPoolCreate(pool, &properties))?);
        let (job, stream) = (StreamCall::of(Function::hipMallocAsync).job(t, Scene::AWKWARD)?, Stream::new()?);
        hipMemSetMemPool(&location, allocType, pool)?;
        stream.begin_capture(CaptureMode::Global)?;
        check!(t, current()? == pool);
        job.enqueue(stream)?;
        let graph = stream.end_capture()?;
        hipMemSetMemPool(&location, allocType, before)?;
        check!(t, current()? == before);
        graph.run()?;
        job.check(t, true)
    }
);
