use crate::prelude::*;

type CaptureCall = (fn(Stream) -> Result, Error);

const CAPTURE_CALLS: [Row<CaptureCall>; 4] = [
    row("begin", (|it| call!(hipStreamBeginCapture(it, CaptureMode::Relaxed)), Error::StreamCaptureUnsupported)),
    row(
        "begin_to_graph",
        (
            |it| call!(hipStreamBeginCaptureToGraph(it, Graph::new()?, NULL, NULL, 0, CaptureMode::Relaxed)),
            Error::StreamCaptureUnsupported,
        ),
    ),
    row("end", (|it| call!(hipStreamEndCapture(it, &mut Graph::default())), Error::IllegalState)),
    row(
        "update_dependencies",
        (|it| call!(hipStreamUpdateCaptureDependencies(it, NULL, 0, DependencyUpdate::Set)), Error::IllegalState),
    ),
];

case!(
    /// The default stream has no capture to begin, end or change, and cannot stand for a blocking stream that has.
    #[tags(parity)]
    #[since(6, 2)]
    fn capture_calls(t: &Test) -> Outcome {
        generate!(t, call = CAPTURE_CALLS, stream = DEFAULT_STREAMS);
        section!(t, alone, {
            refused!(t, call.0(stream), code = call.1);
            check!(t, Stream::NULL.capture_status()? == CaptureStatus::None);
        });
        section!(t, beside_a_blocking_capture, {
            let blocking = Stream::with_flags(StreamFlags::Blocking)?;
            blocking.begin_capture(CaptureMode::Relaxed)?;
            // Two rules forbid it, and no source says whose code comes first.
            t.judge_any_refusal(|| call.0(stream))?;
            check!(t, blocking.capture_status()? != CaptureStatus::None);
        });
        Ok(())
    }
);

case!(
    /// No query has an answer for the default stream while a blocking stream captures, and asking spoils nothing.
    #[tags(parity)]
    fn queries(t: &Test) -> Outcome {
        generate!(t, query = rows!(CAPTURE_QUERIES, is_capturing, info, info_v2), stream = DEFAULT_STREAMS);
        let blocking = Stream::with_flags(StreamFlags::Blocking)?;
        blocking.begin_capture(CaptureMode::Global)?;
        refused!(t, query(stream), StreamCaptureImplicit);
        accepted!(t, blocking.end_capture());
        Ok(())
    }
);

case!(
    /// No launch in the default stream can wait for a blocking stream that is capturing, and trying spoils the capture.
    #[tags(parity)]
    fn launch(t: &Test) -> Outcome {
        generate!(t, call = default_stream_launches(), stream = DEFAULT_STREAMS);
        let (job, blocking) = (call.job(t, Scene::AWKWARD)?, Stream::with_flags(StreamFlags::Blocking)?);
        blocking.begin_capture(CaptureMode::Relaxed)?;
        refused!(t, job.enqueue(stream), StreamCaptureImplicit);
        refused!(t, blocking.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);
