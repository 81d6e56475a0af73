use crate::prelude::*;

case!(
    /// A capture needs a mode that exists, and a stream that is neither the null stream nor capturing.
    #[tags(core)]
    fn begin(t: &Test) -> Outcome {
        let (origin, other) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Relaxed)?;
        Kernel::Nothing.with(&[]).enqueue(origin)?;
        let before = (origin.capture_info()?, origin.capture_frontier()?);
        section!(t, null_stream, {
            refused!(t, Stream::NULL.begin_capture(CaptureMode::Relaxed), StreamCaptureUnsupported);
        });
        section!(t, unknown_mode, {
            refused!(t, other.begin_capture(CaptureMode(3)), InvalidValue);
            check!(t, other.capture_status()? == CaptureStatus::None);
        });
        section!(t, on_the_origin, tags(smoke), {
            refused!(t, origin.begin_capture(CaptureMode::Relaxed), IllegalState);
        });
        section!(t, on_a_fork, {
            other.follow(origin)?;
            refused!(t, other.begin_capture(CaptureMode::Relaxed), IllegalState);
        });
        check!(t, (origin.capture_info()?, origin.capture_frontier()?) == before);
        accepted!(t, origin.end_capture());
        Ok(())
    }
);

case!(
    /// Only a stream that began a capture can end it.
    #[tags(core)]
    fn end(t: &Test) -> Outcome {
        let (origin, other) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Relaxed)?;
        section!(t, not_capturing, {
            refused!(t, other.end_capture(), IllegalState);
        });
        section!(t, null_stream, {
            refused!(t, Stream::NULL.end_capture(), IllegalState);
        });
        section!(t, twice, {
            origin.end_capture()?;
            refused!(t, origin.end_capture(), IllegalState);
        });
        section!(t, on_a_fork, {
            other.follow(origin)?;
            refused!(t, other.end_capture(), StreamCaptureUnmatched);
        });
        Ok(())
    }
);
