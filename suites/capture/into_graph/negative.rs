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

case!(
    /// Edge data that the edge cannot have is refused, and no capture begins. AMD supports none.
    #[tags(parity)]
    #[since(6, 2)]
    fn edge_data(t: &Test) -> Outcome {
        let (graph, [kernel, memset]) = Graph::chain([&*KERNEL.example(t)?, &*MEMSET.example(t)?])?;
        let (stream, mut from, mut edge) = (Stream::new()?, kernel, EdgeData::default());
        section!(t, unknown_port, {
            edge.from_port = 7;
        });
        section!(t, reserved_byte, {
            edge.reserved[0] = 1;
        });
        section!(t, port_of_a_memset, {
            (from, edge.from_port) = (memset, 2);
        });
        t.judge_any_refusal(|| hipStreamBeginCaptureToGraph(stream, graph, &from, &edge, 1, CaptureMode::Global))?;
        check!(t, stream.capture_status()? == CaptureStatus::None);
        Ok(())
    }
);

case!(
    /// A capture that cannot give its graph back destroys it, though the caller has made it.
    #[tags(parity)]
    #[since(6, 2)]
    fn failure_destroys_the_graph(t: &Test) -> Outcome {
        let (destructor, graph, origin, fork) = (Destructor::new(), Graph::new()?, Stream::new()?, Stream::new()?);
        hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        hipStreamBeginCaptureToGraph(origin, graph, NULL, NULL, 0, CaptureMode::Relaxed)?;
        section!(t, invalidated, {
            refused!(t, origin.synchronize(), StreamCaptureUnsupported);
            refused!(t, origin.end_capture(), StreamCaptureInvalidated);
        });
        section!(t, unjoined, {
            fork.follow(origin)?;
            Kernel::Nothing.with(&[]).enqueue(fork)?;
            refused!(t, origin.end_capture(), StreamCaptureUnjoined);
        });
        section!(t, origin_destroyed, {
            origin.destroy()?;
        });
        await_destructor(t, destructor, true);
        Ok(())
    }
);
