use crate::prelude::*;

case!(
    /// A null host function is refused, and captures nothing.
    #[tags(core)]
    fn null_host_function(t: &Test) -> Outcome {
        let (log, stream) = (HostLog::default(), Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        log.entry(1).enqueue(stream)?;
        refused!(t, HostParams { r#fn: HostFn::NULL, ..log.entry(2) }.enqueue(stream), InvalidValue);
        check!(t, stream.capture_frontier()?.0.nodes()?.len() == 1);
        Ok(())
    }
);

case!(
    /// The per-thread forms can neither begin nor end a capture twice.
    #[tags(core)]
    fn per_thread_forms(t: &Test) -> Outcome {
        hipStreamBeginCapture_spt(NULL, CaptureMode::Relaxed)?;
        refused!(t, hipStreamBeginCapture_spt(NULL, CaptureMode::Relaxed), IllegalState);
        accepted!(t, hipStreamEndCapture_spt(NULL, &mut Graph::default()));
        refused!(t, hipStreamEndCapture_spt(NULL, &mut Graph::default()), IllegalState);
        Ok(())
    }
);
