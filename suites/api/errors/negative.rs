use crate::prelude::*;

case!(
    /// From 7.0 the last error stays until it is read; before, a later success cleared it.
    #[tags(core)]
    fn last_error(t: &Test) -> Outcome {
        refused!(t, hipGraphCreate(&mut Graph::default(), 1), InvalidValue);
        Graph::new()?;
        section!(t, stays, since(7, 0), {
            refused!(t, hipGetLastError(), InvalidValue);
        });
        section!(t, is_cleared, tags(hardening, amd), until(7, 0), {});
        accepted!(t, hipGetLastError());
        Ok(())
    }
);

type StreamCall = fn(Stream, Exec) -> Result;

const STREAM_CALLS: [Row<StreamCall>; 10] = [
    row("launch", |stream, exec| exec.launch(stream)),
    row("upload", |stream, exec| call!(hipGraphUpload(exec, stream))),
    row("begin_capture", |stream, _| stream.begin_capture(CaptureMode::Relaxed)),
    row::<StreamCall>("begin_capture_to_graph", |stream, _| {
        stream.begin_capture_into(Graph::new()?, &[], CaptureMode::Relaxed)
    })
    .since(6, 2),
    row("end_capture", |stream, _| stream.end_capture().map(drop)),
    row("is_capturing", |stream, _| stream.capture_status().map(drop)),
    row("get_capture_info", |stream, _| stream.capture_info().map(drop)),
    row::<StreamCall>("update_dependencies", |stream, _| stream.update_dependencies(&[], DependencyUpdate::Set))
        .tags(&[Tag::hardening]),
    row("host_function", |stream, _| HostLog::default().entry(1).enqueue(stream)),
    row("event_record", |stream, _| Event::new()?.record(stream)),
];

case!(
    /// Before 7.0 a destroyed stream is refused. From then on it is undefined, and crashes.
    #[tags(core, amd)]
    #[until(7, 0)]
    fn destroyed_stream(t: &Test) -> Outcome {
        generate!(t, call = STREAM_CALLS);
        // Instantiating makes streams, so it comes first: one of them could take the address of ours.
        let (exec, stream) = (Graph::chain([&Kernel::Nothing.with(&[])])?.0.instantiate()?, Stream::new()?);
        stream.destroy()?;
        refused!(t, call(stream, exec), ContextIsDestroyed);
        Ok(())
    }
);
