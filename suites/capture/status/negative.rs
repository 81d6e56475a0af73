use crate::prelude::*;

case!(
    /// The null stream has no status of its own while a blocking stream captures, and asking spoils nothing.
    #[tags(core)]
    fn null_stream_beside_a_blocking_capture(t: &Test) -> Outcome {
        let stream = Stream::with_flags(StreamFlags::Blocking)?;
        check!(t, Stream::NULL.capture_status()? == CaptureStatus::None);
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, Stream::NULL.capture_status(), StreamCaptureImplicit);
        accepted!(t, stream.end_capture());
        Ok(())
    }
);

case!(
    /// Once an invalidated capture is ended, its origin is no longer capturing.
    #[tags(core)]
    fn origin_after_invalidation(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, stream.synchronize(), StreamCaptureUnsupported);
        check!(t, stream.capture_status()? == CaptureStatus::Invalidated);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        check!(t, stream.capture_status()? == CaptureStatus::None);
        Ok(())
    }
);

case!(
    /// Once an invalidated capture is ended, its forks are no longer capturing.
    #[tags(parity)]
    fn fork_after_invalidation(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        refused!(t, origin.synchronize(), StreamCaptureUnsupported);
        refused!(t, origin.end_capture(), StreamCaptureInvalidated);
        check!(t, fork.capture_status()? == CaptureStatus::None);
        Ok(())
    }
);

case!(
    /// Ending a capture with an unjoined fork fails, and still ends it.
    #[tags(parity)]
    fn after_unjoined_end(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        Kernel::Nothing.with(&[]).enqueue(fork)?;
        refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        check!(t, origin.capture_status()? == CaptureStatus::None);
        check!(t, fork.capture_status()? == CaptureStatus::None);
        Ok(())
    }
);

case!(
    /// A capture that fails gives no graph, and the stream's next capture has a new id.
    #[tags(parity)]
    fn invalidated(t: &Test) -> Outcome {
        let (stream, mut graph) = (Stream::new()?, Graph::poisoned());
        stream.begin_capture(CaptureMode::Global)?;
        let (_, id) = stream.capture_info()?;
        refused!(t, stream.synchronize(), StreamCaptureUnsupported);
        refused!(t, hipStreamEndCapture(stream, &mut graph), StreamCaptureInvalidated);
        section!(t, gives_no_graph, {
            check!(t, graph.is_null());
        });
        section!(t, has_its_id_to_itself, {
            stream.begin_capture(CaptureMode::Global)?;
            check!(t, stream.capture_info()?.1 != id);
        });
        Ok(())
    }
);

case!(
    /// The queries take hipStreamLegacy as they take the null stream.
    #[tags(parity)]
    #[since(6, 3)]
    fn legacy_stream_beside_a_blocking_capture(t: &Test) -> Outcome {
        generate!(t, query = rows!(CAPTURE_QUERIES, is_capturing, info, info_v2));
        let stream = Stream::with_flags(StreamFlags::Blocking)?;
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, query(Stream::LEGACY), StreamCaptureImplicit);
        stream.end_capture()?;
        check!(t, query(Stream::LEGACY)?.status == CaptureStatus::None);
        Ok(())
    }
);
