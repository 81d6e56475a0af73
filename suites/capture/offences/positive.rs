use crate::prelude::*;

case!(
    /// Work for the null stream has nothing to do with a capture on non-blocking streams.
    #[tags(parity)]
    fn null_stream_beside_a_non_blocking_stream(t: &Test) -> Outcome {
        generate!(t, call = NULL_STREAM_CALLS, mode = MODES);
        let (data, memory, stream) = (Words::new(t)?, Memory::new(Place::Device, 64)?, Stream::new()?);
        stream.begin_capture(mode)?;
        data.step(1).enqueue(stream)?;
        t.succeeds(call(memory))?;
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);
