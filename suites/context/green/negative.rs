use crate::prelude::*;

type Use = fn(Stream, Exec) -> Result;

const USES: [Row<Use>; 6] = [
    row("graph_launch", |stream, exec| call!(hipGraphLaunch(exec, stream))),
    row("kernel_launch", |stream, _| Kernel::Nothing.with(&[]).enqueue(stream)),
    row("begin_capture", |stream, _| call!(hipStreamBeginCapture(stream, CaptureMode::Relaxed))),
    row("begin_capture_to_graph", |stream, _| stream.begin_capture_into(Graph::new()?, &[], CaptureMode::Relaxed)),
    row("end_capture", |stream, _| stream.end_capture().map(drop)),
    row("synchronize", |stream, _| call!(hipStreamSynchronize(stream))),
];

case!(
    /// A stream whose green context is gone takes no work and no capture, but can be destroyed. Others are unharmed.
    #[tags(parity)]
    #[since(7, 14)]
    fn detached_stream(t: &Test) -> Outcome {
        generate!(t, call = USES);
        let (data, context) = (Words::new(t)?, ExecutionContext::green(t.device())?);
        let (stream, other) = (context.stream()?, ExecutionContext::green(t.device())?.stream()?);
        let exec = Graph::chain([&data.step(1)])?.0.instantiate()?;
        hipExecutionCtxDestroy(context)?;
        refused!(t, call(stream, exec), StreamDetached);
        stream.destroy()?;
        exec.run_in(other)?;
        data.check_steps(t, &[1])
    }
);

type Offence = fn(ExecutionContext, Event) -> Result;

const OFFENCES: [Row<Offence>; 3] = [
    row("synchronize", |context, _| call!(hipExecutionCtxSynchronize(context))),
    row("record", |context, event| call!(hipExecutionCtxRecordEvent(context, event))),
    row("wait", |context, event| call!(hipExecutionCtxWaitEvent(context, event))),
];

case!(
    /// A context cannot be awaited or held back while a stream of it captures. That is refused, and spoils the capture.
    #[tags(parity)]
    #[since(7, 14)]
    fn during_a_capture(t: &Test) -> Outcome {
        generate!(t, offence = OFFENCES);
        let (context, event) = (ExecutionContext::green(t.device())?, Event::completed()?);
        let stream = context.stream()?;
        offence(context, event)?;
        stream.begin_capture(CaptureMode::Relaxed)?;
        refused!(t, offence(context, event), StreamCaptureUnsupported);
        refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        Ok(())
    }
);

case!(
    /// The end of a green context spoils a capture that one of its streams is in. Once that has been ended, it is over.
    #[tags(parity)]
    #[since(7, 14)]
    fn ends_in_a_capture(t: &Test) -> Outcome {
        let (context, origin) = (ExecutionContext::green(t.device())?, Stream::new()?);
        let fork = context.stream()?;
        origin.begin_capture(CaptureMode::Relaxed)?;
        fork.follow(origin)?;
        hipExecutionCtxDestroy(context)?;
        refused!(t, origin.end_capture(), StreamCaptureInvalidated);
        fork.destroy()?;
        accepted!(t, hipDeviceSynchronize());
        Ok(())
    }
);

case!(
    /// Resources are of a type and of a device that exist, and a part is no more than the whole.
    #[tags(parity)]
    #[since(7, 14)]
    fn invalid_resource(t: &Test) -> Outcome {
        let (mut whole, room) = (DevResource::of_device(t.device())?, &mut DevResource::default());
        section!(t, unknown_type, {
            refused!(t, hipDeviceGetDevResource(t.device(), &mut *room, ResourceType(77)), InvalidResourceType);
        });
        section!(t, unknown_device, {
            refused!(t, hipDeviceGetDevResource(t.device_count(), &mut *room, ResourceType::Sm), InvalidDevice);
        });
        section!(t, too_large_a_part, {
            let least = 2 * whole.sm.smCount;
            t.judge_any_refusal(|| hipDevSmResourceSplitByCount(&mut *room, &mut 1, &mut whole, NULL, 0, least))?;
        });
        Ok(())
    }
);
