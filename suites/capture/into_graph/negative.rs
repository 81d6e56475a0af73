use crate::prelude::*;

case!(
    /// A capture into a graph keeps the rules of any other.
    #[tags(core)]
    #[since(6, 2)]
    fn rules(t: &Test) -> Outcome {
        let (origin, other, graph, second) = (Stream::new()?, Stream::new()?, Graph::new()?, Graph::new()?);
        origin.begin_capture_into(graph, &[], CaptureMode::Relaxed)?;
        section!(t, unknown_mode, {
            refused!(t, other.begin_capture_into(second, &[], CaptureMode(3)), InvalidValue);
        });
        section!(t, already_capturing, {
            refused!(t, origin.begin_capture_into(second, &[], CaptureMode::Relaxed), IllegalState);
        });
        section!(t, unjoined_fork, {
            other.follow(origin)?;
            Kernel::Nothing.with(&[]).enqueue(other)?;
            refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        });
        Ok(())
    }
);
