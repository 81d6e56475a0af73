use crate::prelude::*;

case!(
    /// Work on a fork after its join leaves the fork unjoined.
    #[tags(core, smoke)]
    fn work_after_the_join(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        Kernel::Nothing.with(&[]).enqueue(fork)?;
        origin.follow(fork)?;
        Kernel::Nothing.with(&[]).enqueue(fork)?;
        refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        Ok(())
    }
);

case!(
    /// A fork is unjoined even if the origin has had its dependencies replaced.
    #[tags(parity)]
    fn unjoined_beside_replaced_dependencies(t: &Test) -> Outcome {
        let (origin, fork) = (Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        Kernel::Nothing.with(&[]).enqueue(fork)?;
        Kernel::Nothing.with(&[]).enqueue(origin)?;
        origin.update_dependencies(&[], DependencyUpdate::Set)?;
        refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        Ok(())
    }
);

case!(
    /// Any one of many forks that is not joined fails the capture.
    #[tags(core)]
    fn one_of_many_is_unjoined(t: &Test) -> Outcome {
        generate!(t, which = [0usize, 4, 8]);
        let (origin, forks) = (Stream::new()?, (0..9).map(|_| Stream::new()).collect::<Result<Vec<Stream>>>()?);
        origin.begin_capture(CaptureMode::Global)?;
        forks
            .iter()
            .try_for_each(|&fork| fork.follow(origin).and_then(|()| Kernel::Nothing.with(&[]).enqueue(fork)))?;
        forks.iter().filter(|&&fork| fork != forks[which]).try_for_each(|&fork| origin.follow(fork))?;
        refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        Ok(())
    }
);
