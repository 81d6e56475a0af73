use crate::prelude::*;

case!(
    /// To change a device's pool is unsafe during a capture: it is refused, and spoils the capture.
    #[tags(parity)]
    #[since(7, 15)]
    fn set_in_a_capture(t: &Test) -> Outcome {
        let (properties @ PoolProps { location, allocType, .. }, stream) = (PoolProps::on(t.device()), Stream::new()?);
        let pool = output::<Pool>(|pool| hipMemPoolCreate(pool, &properties))?;
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, hipMemSetMemPool(&location, allocType, pool), StreamCaptureUnsupported);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        check!(t, output::<Pool>(|pool| hipMemGetMemPool(pool, &location, allocType))? != pool);
        Ok(())
    }
);
