use crate::prelude::*;

type MakeStream = fn(&Test) -> Result<Stream>;

const STREAMS: [Row<MakeStream>; 3] = [
    row("plain", |_| Stream::new()),
    row("green", |t| ExecutionContext::green(t.device())?.stream()),
    row("of_the_device", |t| ExecutionContext::of_device(t.device())?.stream()),
];

case!(
    /// A green context and its streams have the part of the device that it was made of, and it has an id of its own.
    #[tags(parity)]
    #[since(7, 14)]
    fn has_its_part(t: &Test) -> Outcome {
        let (mut whole, mut part, mut rest) =
            (DevResource::of_device(t.device())?, DevResource::default(), DevResource::default());
        let (size, sm) = (whole.sm.smCoscheduledAlignment.max(whole.sm.minSmPartitionSize), ResourceType::Sm);
        section!(t, by_count, {
            hipDevSmResourceSplitByCount(&mut part, &mut 1, &mut whole, &mut rest, 0, size)?;
        });
        section!(t, by_groups, {
            hipDevSmResourceSplit(
                &mut part,
                1,
                &mut whole,
                &mut rest,
                0,
                &mut SmGroup { smCount: size, ..SmGroup::default() },
            )?;
        });
        check!(t, (part.sm.smCount, rest.sm.smCount) == (size, whole.sm.smCount - size));
        let descriptor = part.describe()?;
        let context: ExecutionContext = output(|context| hipGreenCtxCreate(context, descriptor, t.device(), 0))?;
        let (stream, of_the_device) = (context.stream()?, ExecutionContext::of_device(t.device())?);
        check!(t, output(|it: &mut DevResource| hipExecutionCtxGetDevResource(context, it, sm))?.sm.smCount == size);
        check!(t, output(|it: &mut DevResource| hipStreamGetDevResource(stream, it, sm))?.sm.smCount == size);
        check!(t, output::<i32>(|device| hipExecutionCtxGetDevice(device, context))? == t.device());
        let id = |context: ExecutionContext| output::<u64>(|id| hipExecutionCtxGetId(context, id));
        let own = id(context)?;
        check!(t, own != id(of_the_device)?);
        check!(t, own == id(context)?);
        Ok(())
    }
);

case!(
    /// A capture may begin in one context and fork into another, and its graph runs in a third.
    #[tags(parity)]
    #[since(7, 14)]
    fn graphs_cross_contexts(t: &Test) -> Outcome {
        generate!(t, origin = STREAMS, launcher = rows!(STREAMS, plain, green));
        let (data, fork) = (Words::new(t)?, ExecutionContext::green(t.device())?.stream()?);
        let graph = origin(t)?.capture(|origin| {
            data.step(1).enqueue(origin)?;
            fork.follow(origin)?;
            data.step(2).enqueue(fork)?;
            origin.follow(fork)?;
            data.step(3).enqueue(origin)
        })?;
        data.check_steps(t, &[])?;
        graph.instantiate()?.run_in(launcher(t)?)?;
        data.check_steps(t, &[1, 2, 3])
    }
);

case!(
    /// A wait for a context covers a graph in a green stream of it, be that by the host, by an event or by a context.
    #[tags(parity)]
    #[since(7, 14)]
    fn is_awaited(t: &Test) -> Outcome {
        generate!(t, is_green = [row("green", true), row("of_the_device", false)]);
        let (data, green, event) =
            (Words::in_place(t, Place::Pinned)?, ExecutionContext::green(t.device())?, Event::new()?);
        let (other, context) = (
            ExecutionContext::green(t.device())?,
            if is_green { green } else { ExecutionContext::of_device(t.device())? },
        );
        let (stream, later) = (green.stream()?, other.stream()?);
        let first = Graph::chain([&delay()?, &data.step(1)])?.0.instantiate()?;
        let second = Graph::chain([&data.step(2)])?.0.instantiate()?;
        first.launch(stream)?;
        section!(t, by_the_host, {
            hipExecutionCtxSynchronize(context)?;
        });
        section!(t, by_an_event, {
            hipExecutionCtxRecordEvent(context, event)?;
            later.wait_for(event)?;
        });
        section!(t, by_a_context, {
            hipExecutionCtxRecordEvent(context, event)?;
            hipExecutionCtxWaitEvent(other, event)?;
        });
        second.run_in(later)?;
        data.check_steps(t, &[1, 2])
    }
);
