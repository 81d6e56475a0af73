use crate::prelude::*;

const NOT_OF_LAUNCHES: [Row<AttributeId>; 2] =
    [row("unknown", AttributeId(5000)), row("of_streams", AttributeId::SynchronizationPolicy)];

case!(
    /// A launch with an attribute that launches do not have is refused, and is not captured.
    #[tags(parity)]
    #[since(7, 0)]
    fn not_of_a_launch(t: &Test) -> Outcome {
        generate!(t, call = ATTRIBUTED_LAUNCHES, id = NOT_OF_LAUNCHES);
        let (launch, stream) = (Launch::new(t, Kernel::Nothing.with(&[]))?, Stream::new()?);
        let attribute = LaunchAttribute::new(id, SyncPolicy::Yield);
        let graph = stream.capture(|stream| t.judge_any_refusal(|| call(launch, &attribute, stream)))?;
        check!(t, graph.nodes()?.is_empty());
        Ok(())
    }
);

case!(
    /// Clusters must divide the grid, in a capture too.
    #[tags(parity)]
    #[since(7, 15)]
    #[needs(Clusters)]
    fn cluster_does_not_divide(t: &Test) -> Outcome {
        generate!(t, call = ATTRIBUTED_LAUNCHES);
        let (launch, stream) = (Launch::new(t, Words::new(t)?.step(1))?, Stream::new()?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        call(launch, &clusters_of(3), stream)?;
        refused!(t, call(launch, &clusters_of(2), stream), InvalidClusterSize);
        Ok(())
    }
);

case!(
    /// AMD refuses to set the attribute of a capturing stream, which keeps the one that it had.
    #[tags(hardening, amd)]
    #[since(7, 1)]
    fn set_in_a_capture(t: &Test) -> Outcome {
        let (stream, id) = (Stream::new()?, AttributeId::SynchronizationPolicy);
        hipStreamSetAttribute(stream, id, &AttributeValue::new(SyncPolicy::Spin))?;
        stream.begin_capture(CaptureMode::Global)?;
        refused!(
            t,
            hipStreamSetAttribute(stream, id, &AttributeValue::new(SyncPolicy::Yield)),
            StreamCaptureUnsupported
        );
        _ = stream.end_capture();
        check!(
            t,
            output::<AttributeValue>(|it| hipStreamGetAttribute(stream, id, it))?.member::<SyncPolicy>()
                == SyncPolicy::Spin
        );
        Ok(())
    }
);

case!(
    /// A stream has no attribute that is only a kernel's, nor one that does not exist.
    #[tags(parity)]
    #[since(7, 1)]
    fn not_of_a_stream(t: &Test) -> Outcome {
        generate!(t, id = [row("unknown", AttributeId(5000)), row("of_kernels", AttributeId::Cooperative)]);
        let (stream, value) = (Stream::new()?, &mut AttributeValue::new(SyncPolicy::Auto));
        hipStreamSetAttribute(stream, AttributeId::SynchronizationPolicy, &*value)?;
        refused!(t, hipStreamSetAttribute(stream, id, &*value), InvalidValue);
        refused!(t, hipStreamGetAttribute(stream, id, &mut *value), InvalidValue);
        Ok(())
    }
);
