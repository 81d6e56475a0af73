use crate::prelude::*;

case!(
    /// A stream is capturing from when it begins or joins a capture until that capture ends.
    #[tags(core)]
    fn follows_the_capture(t: &Test) -> Outcome {
        generate!(t, mode = MODES);
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        let statuses = || Ok::<_, CallError>([origin.capture_status()?, fork.capture_status()?]);
        check!(t, statuses()? == [CaptureStatus::None; 2]);
        origin.begin_capture(mode)?;
        check!(t, statuses()? == [CaptureStatus::Active, CaptureStatus::None]);
        fork.follow(origin)?;
        origin.follow(fork)?;
        check!(t, statuses()? == [CaptureStatus::Active; 2]);
        check!(t, t.on_bare_thread(statuses)? == [CaptureStatus::Active; 2]);
        origin.end_capture()?;
        check!(t, statuses()? == [CaptureStatus::None; 2]);
        Ok(())
    }
);

case!(
    /// Each capture has an id of its own, which its forks share.
    #[tags(core, smoke)]
    fn id(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        let mut ids = vec![0];
        for _capture in 0..2 {
            origin.begin_capture(CaptureMode::Global)?;
            fork.follow(origin)?;
            let (status, id) = origin.capture_info()?;
            check!(t, status == CaptureStatus::Active);
            check!(t, fork.capture_info()? == (status, id));
            check!(t, !ids.contains(&id));
            ids.push(id);
            origin.follow(fork)?;
            origin.end_capture()?;
        }
        Ok(())
    }
);

case!(
    /// The caller need not ask for the id.
    #[tags(core)]
    fn id_is_optional(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        let mut status = CaptureStatus::poisoned();
        hipStreamGetCaptureInfo(stream, &mut status, NULL)?;
        check!(t, status == CaptureStatus::Active);
        Ok(())
    }
);

case!(
    /// Captures that are open at the same time have different ids, on whichever devices they are.
    #[tags(core)]
    fn ids_of_open_captures(t: &Test) -> Outcome {
        let mut streams = (0..9).map(|_| Stream::new()).collect::<Result<Vec<Stream>>>()?;
        section!(t, on_one_device, {});
        section!(t, on_two_devices, tags(multigpu), {
            streams.push(t.on_peer(Stream::new)?);
        });
        streams.iter().try_for_each(|stream| stream.begin_capture(CaptureMode::Relaxed))?;
        let ids = streams
            .iter()
            .map(|stream| Ok(stream.capture_info()?.1))
            .collect::<Result<std::collections::BTreeSet<u64>>>()?;
        check!(t, ids.len() == streams.len());
        Ok(())
    }
);
