use crate::prelude::*;

case!(
    /// A capture that is not relaxed must be ended by the thread that began it.
    #[tags(core)]
    fn ended_by_another_thread(t: &Test) -> Outcome {
        generate!(t, mode = [CaptureMode::Global, CaptureMode::ThreadLocal]);
        let stream = Stream::new()?;
        stream.begin_capture(mode)?;
        t.on_another_thread(|| {
            refused!(t, stream.end_capture(), StreamCaptureWrongThread);
            Ok(())
        })
    }
);

case!(
    /// An unsafe call is refused, and spoils the capture, when the modes forbid it.
    #[tags(core)]
    fn refused(t: &Test) -> Outcome {
        generate!(t, call = UNSAFE_CALLS, modes = FORBIDDING);
        let (stream, bystanders) = (Stream::new()?, Bystanders::new()?);
        call(Bystanders::new()?)?;
        stream.begin_capture(modes.capture)?;
        modes.as_caller(t, || -> Outcome {
            refused!(t, call(bystanders), StreamCaptureUnsupported);
            Ok(())
        })??;
        check!(t, stream.capture_status()? == CaptureStatus::Invalidated);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// A thread's mode can be exchanged only for a mode that exists.
    #[tags(core, amd)]
    fn exchange_unknown_mode(t: &Test) -> Outcome {
        exchange_capture_mode(CaptureMode::Relaxed)?;
        refused!(t, exchange_capture_mode(CaptureMode(3)), InvalidValue);
        check!(t, exchange_capture_mode(CaptureMode::Global)? == CaptureMode::Relaxed);
        Ok(())
    }
);

case!(
    /// An unsafe call spoils only the captures that forbid it.
    #[tags(parity)]
    fn spoils_only_what_forbids_it(t: &Test) -> Outcome {
        generate!(t, spared = [CaptureMode::ThreadLocal, CaptureMode::Relaxed]);
        let (data, stream, strict) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        stream.begin_capture(spared)?;
        data.step(1).enqueue(stream)?;
        t.on_another_thread(|| {
            strict.begin_capture(CaptureMode::Global)?;
            refused!(t, Memory::new(Place::Device, 64), StreamCaptureUnsupported);
            refused!(t, strict.end_capture(), StreamCaptureInvalidated);
            Ok(strict.destroy()?)
        })?;
        stream.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// Of two captures, the one that is left still forbids an unsafe call.
    #[tags(parity)]
    fn after_one_of_two_has_ended(t: &Test) -> Outcome {
        generate!(t, ended = [row("first", 0usize), row("second", 1)]);
        let streams = [Stream::new()?, Stream::new()?];
        streams.iter().try_for_each(|stream| stream.begin_capture(CaptureMode::Global))?;
        streams[ended].end_capture()?;
        refused!(t, hipMalloc(&mut Ptr::default(), 64), StreamCaptureUnsupported);
        Ok(())
    }
);
