use crate::case::prelude::*;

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
