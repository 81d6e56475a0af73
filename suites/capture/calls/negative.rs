use crate::prelude::*;

fn recorded_calls() -> Vec<StreamCall> {
    plain_forms(&stream_calls()).into_iter().filter(|call| call.in_capture == InCapture::Recorded).collect()
}

case!(
    /// A capture that has been invalidated takes no more work, and does not run it either.
    #[tags(parity)]
    fn after_invalidation(t: &Test) -> Outcome {
        generate!(t, call = recorded_calls());
        let (job, stream) = (call.job(t, Scene::AWKWARD)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        refused!(t, stream.synchronize(), StreamCaptureUnsupported);
        refused!(t, job.enqueue(stream), StreamCaptureInvalidated);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        stream.destroy()?;
        synchronize_device()?;
        job.check(t, false)
    }
);

type Mistake = (fn(&Buffer, Stream) -> Result, Error);

const MISTAKES: [Row<Mistake>; 4] = [
    row(
        "copy_from_null",
        (|it, stream| Copy1D { src: Ptr::NULL, ..it.copy_from(it) }.enqueue(stream), Error::InvalidValue),
    ),
    row(
        "pitch_below_width",
        (
            |it, stream| {
                call!(hipMemcpy2DAsync(it.ptr(), 8, it.ptr() + 32, 16, 16, 2, MemcpyKind::DeviceToDevice, stream))
            },
            Error::InvalidPitchValue,
        ),
    ),
    row(
        "to_symbol_outward",
        (
            |it, stream| {
                call!(hipMemcpyToSymbolAsync(
                    Symbol::Global.address(),
                    it.ptr(),
                    8,
                    0,
                    MemcpyKind::DeviceToHost,
                    stream
                ))
            },
            Error::InvalidMemcpyDirection,
        ),
    ),
    row(
        "from_symbol_inward",
        (
            |it, stream| {
                call!(hipMemcpyFromSymbolAsync(
                    it.ptr(),
                    Symbol::Global.address(),
                    8,
                    0,
                    MemcpyKind::HostToDevice,
                    stream
                ))
            },
            Error::InvalidMemcpyDirection,
        ),
    ),
];

case!(
    /// A call that is refused outside a capture is refused in the same way in one.
    #[tags(parity)]
    fn invalid_work(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let (buffer, stream) = (Buffer::device(t, 64)?, Stream::new()?);
        refused!(t, mistake.0(&buffer, stream), code = mistake.1);
        stream.begin_capture(CaptureMode::Global)?;
        info!(t, "the stream capturing");
        refused!(t, mistake.0(&buffer, stream), code = mistake.1);
        Ok(())
    }
);

case!(
    /// A capture cannot free memory that no graph allocated.
    #[tags(parity)]
    fn free_of_plain_memory(t: &Test) -> Outcome {
        let (memory, stream) = (Memory::pooled(64)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        refused!(t, hipFreeAsync(memory.start(), stream), InvalidValue);
        Ok(())
    }
);
