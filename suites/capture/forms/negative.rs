use crate::prelude::*;

case!(
    /// Each form keeps its mode, in a stream's later captures too: it says which threads may allocate.
    #[tags(parity)]
    fn modes(t: &Test) -> Outcome {
        generate!(t, form = CAPTURE_FORMS, mode = [CaptureMode::Global, CaptureMode::ThreadLocal]);
        let stream = Stream::new()?;
        (form.begin)(stream, CaptureMode::Relaxed)?;
        Memory::new(Place::Device, 64)?;
        (form.end)(stream)?;
        (form.begin)(stream, mode)?;
        if mode == CaptureMode::ThreadLocal {
            Caller::Other.call(t, || Memory::new(Place::Device, 64))?;
            refused!(t, Memory::new(Place::Device, 64), StreamCaptureUnsupported);
        } else {
            t.on_another_thread(|| Ok(refused!(t, Memory::new(Place::Device, 64), StreamCaptureUnsupported)))?;
        }
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// No form lets another thread end a capture that is not relaxed.
    #[tags(core)]
    fn ended_by_another_thread(t: &Test) -> Outcome {
        generate!(t, form = rows!(CAPTURE_FORMS, per_thread));
        let stream = Stream::new()?;
        (form.begin)(stream, CaptureMode::Global)?;
        t.on_another_thread(|| Ok(refused!(t, (form.end)(stream), StreamCaptureWrongThread)))
    }
);
