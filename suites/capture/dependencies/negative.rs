use crate::prelude::*;

case!(
    /// Dependencies can be updated only during a capture, in a way that exists, with real nodes.
    #[tags(core)]
    fn update(t: &Test) -> Outcome {
        let (stream, idle) = (Stream::new()?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        Kernel::Nothing.with(&[]).enqueue(stream)?;
        let before = stream.capture_frontier()?;
        stream.update_dependencies(&before.1, DependencyUpdate::Set)?;
        section!(t, not_capturing, {
            refused!(t, idle.update_dependencies(&before.1, DependencyUpdate::Set), IllegalState);
        });
        section!(t, unknown_flag, {
            refused!(t, stream.update_dependencies(&before.1, DependencyUpdate(2)), InvalidValue);
        });
        section!(t, null_node, tags(parity), {
            refused!(t, stream.update_dependencies(&[before.1[0], Node::NULL], DependencyUpdate::Set), InvalidValue);
        });
        check!(t, stream.capture_frontier()? == before);
        Ok(())
    }
);
