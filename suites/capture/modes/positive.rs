use crate::case::prelude::*;

case!(
    /// Exchanging a thread's mode returns the one that it had, which starts as global.
    #[tags(core, smoke)]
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
