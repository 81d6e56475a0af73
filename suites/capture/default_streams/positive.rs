use crate::prelude::*;

case!(
    /// Each launch works in the default stream, alone and beside a non-blocking stream's capture, which it leaves empty.
    #[tags(parity)]
    fn launch(t: &Test) -> Outcome {
        generate!(t, call = default_stream_launches(), stream = DEFAULT_STREAMS);
        let (job, beside) = (call.job(t, Scene::AWKWARD)?, Stream::new()?);
        job.enqueue(stream)?;
        synchronize_device()?;
        job.check(t, true)?;
        info!(t, "another stream capturing");
        beside.begin_capture(CaptureMode::Relaxed)?;
        job.enqueue(stream)?;
        check!(t, beside.end_capture()?.nodes()?.is_empty());
        synchronize_device()?;
        job.check(t, true)
    }
);

case!(
    /// A graph can be uploaded in the default stream, where its launch waits for blocking streams and they for it.
    #[tags(parity)]
    fn upload_and_launch(t: &Test) -> Outcome {
        generate!(t, stream = DEFAULT_STREAMS);
        let (timeline, blocking) = (Timeline::new(3)?, Stream::with_flags(StreamFlags::Blocking)?);
        let exec = Graph::chain([&timeline.slow_stamp(1)])?.0.instantiate()?;
        hipGraphUpload(exec, stream)?;
        timeline.slow_stamp(0).enqueue(blocking)?;
        hipGraphLaunch(exec, stream)?;
        timeline.stamp(2).enqueue(blocking)?;
        synchronize_device()?;
        timeline.check(t, &[(0, 1), (1, 2)], 1)
    }
);

case!(
    /// Each query says that the default stream is not capturing, alone and beside a capture on a non-blocking stream.
    #[tags(parity)]
    fn queries(t: &Test) -> Outcome {
        generate!(t, query = rows!(CAPTURE_QUERIES, is_capturing, info, info_v2), stream = DEFAULT_STREAMS);
        let beside = Stream::new()?;
        check!(t, query(stream)?.status == CaptureStatus::None);
        info!(t, "another stream capturing");
        beside.begin_capture(CaptureMode::Global)?;
        check!(t, query(stream)?.status == CaptureStatus::None);
        accepted!(t, beside.end_capture());
        Ok(())
    }
);
