use crate::prelude::*;

case!(
    /// A capture can be ended without taking its graph.
    #[tags(parity)]
    fn end_without_a_result(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        data.step(1).enqueue(stream)?;
        hipStreamEndCapture(stream, NULL)?;
        data.step(2).enqueue(stream)?;
        stream.synchronize()?;
        data.check_steps(t, &[2])
    }
);
