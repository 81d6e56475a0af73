use crate::prelude::*;

/// A capture on `origin` that has reached `fork`, with an event recorded in each.
struct Members {
    origin: Stream,
    fork: Stream,
    events: [Event; 2],
}

/// What goes wrong on one of the streams, and what the end of the capture then gives.
type Failure = (fn(&Members, Stream, &Bystanders) -> Result, Error);

const INVALIDATED: Error = Error::StreamCaptureInvalidated;

const FAILURES: [Row<Failure>; 5] = [
    row("synchronize", (|_, stream, _| stream.synchronize(), INVALIDATED)),
    row("query", (|_, stream, _| call!(hipStreamQuery(stream)), INVALIDATED)),
    row("event_synchronize", (|it, stream, _| it.events[usize::from(stream == it.fork)].synchronize(), INVALIDATED)),
    row("wait_for_the_outside", (|_, stream, bystanders| stream.wait_for(bystanders.event), INVALIDATED)),
    row("device_synchronize", (|_, _, _| synchronize_device(), INVALIDATED)),
];

impl Members {
    fn capturing(mode: CaptureMode) -> Result<Self> {
        let it = Self { origin: Stream::new()?, fork: Stream::new()?, events: [Event::new()?, Event::new()?] };
        it.origin.begin_capture(mode)?;
        it.relay([it.origin, it.fork], &Kernel::Nothing.with(&[]), &Kernel::Nothing.with(&[])).map(|()| it)
    }

    /// Work on the first stream, then on the second, which the first then waits for.
    fn relay(&self, [first, second]: [Stream; 2], before: &dyn Enqueue, after: &dyn Enqueue) -> Result {
        before.enqueue(first)?;
        self.events[0].record(first)?;
        second.wait_for(self.events[0])?;
        after.enqueue(second)?;
        self.events[1].record(second)?;
        first.wait_for(self.events[1])
    }
}

type Sequel = fn(&Test, &Members) -> Outcome;

const SEQUELS: [Row<Sequel>; 4] = [
    row("status", |t, it| {
        check!(t, [it.origin.capture_status()?, it.fork.capture_status()?] == [CaptureStatus::None; 2]);
        Ok(())
    }),
    row("plain_work", |t, it| {
        let data = Words::new(t)?;
        it.relay([it.origin, it.fork], &data.step(1), &data.step(2))?;
        it.origin.synchronize()?;
        check!(t, it.events[1].is_complete()?);
        data.check_steps(t, &[1, 2])
    }),
    row("same_capture", |t, it| capture_again(t, it, [it.origin, it.fork])),
    row("roles_swapped", |t, it| capture_again(t, it, [it.fork, it.origin])),
];

fn capture_again(t: &Test, it: &Members, streams: [Stream; 2]) -> Outcome {
    let data = Words::new(t)?;
    let graph = streams[0].capture_or_abandon(|_| it.relay(streams, &data.step(1), &data.step(2)))?;
    require!(t, graph.topology()?.degrees() == [(0, 1), (1, 0)]);
    graph.run()?;
    data.check_steps(t, &[1, 2])
}

#[track_caller]
fn ends_with(t: &Test, stream: Stream, code: Error) -> Outcome {
    let mut graph = Graph::poisoned();
    refused!(t, hipStreamEndCapture(stream, &mut graph), code = code);
    check!(t, graph.is_null());
    Ok(())
}

case!(
    /// A capture that an offence has spoilt ends with no graph, and leaves its streams and events as good as new.
    #[tags(parity)]
    fn offence(t: &Test) -> Outcome {
        generate!(t, failure = FAILURES, on = [row("origin", false), row("fork", true)], then = SEQUELS);
        for mode in MODES {
            subcase!(t, "{mode:?} mode", {
                let (bystanders, it) = (Bystanders::new()?, Members::capturing(mode)?);
                t.judge_any_refusal(|| failure.0(&it, if on { it.fork } else { it.origin }, &bystanders))?;
                ends_with(t, it.origin, failure.1)?;
                t.stop_if_failed()?;
                then(t, &it)?;
            });
        }
        Ok(())
    }
);

case!(
    /// However else a capture ends, its streams and events are then as good as new.
    #[tags(parity)]
    fn other_ending(t: &Test) -> Outcome {
        generate!(t, then = SEQUELS);
        let (other, mut it) = (Stream::new()?, Members::capturing(CaptureMode::Global)?);
        section!(t, well, tags(core), {
            it.origin.end_capture()?.destroy()?;
        });
        section!(t, unjoined, {
            Kernel::Nothing.with(&[]).enqueue(it.fork)?;
            ends_with(t, it.origin, Error::StreamCaptureUnjoined)?;
        });
        section!(t, unsafe_call, {
            refused!(t, Memory::new(Place::Device, 64), StreamCaptureUnsupported);
            ends_with(t, it.origin, INVALIDATED)?;
        });
        section!(t, ended_on_the_fork, {
            refused!(t, it.fork.end_capture(), StreamCaptureUnmatched);
            ends_with(t, it.origin, INVALIDATED)?;
        });
        section!(t, merged, {
            other.begin_capture(CaptureMode::Global)?;
            refused!(t, other.wait_for(it.events[1]), StreamCaptureMerge);
            t.stop_if_failed()?;
            ends_with(t, other, INVALIDATED)?;
            ends_with(t, it.origin, INVALIDATED)?;
        });
        section!(t, origin_destroyed, {
            std::mem::replace(&mut it.origin, other).destroy()?;
        });
        t.stop_if_failed()?;
        then(t, &it)
    }
);

case!(
    /// An event whose last record was in a capture that has ended stands for no work, and cannot be waited for.
    #[tags(parity)]
    fn stale_event(t: &Test) -> Outcome {
        let it = Members::capturing(CaptureMode::Global)?;
        it.origin.end_capture()?;
        section!(t, query, {
            refused!(t, hipEventQuery(it.events[1]), InvalidValue);
        });
        section!(t, wait, {
            refused!(t, it.origin.wait_for(it.events[1]), InvalidValue);
        });
        section!(t, wait_in_the_next_capture, {
            it.origin.begin_capture(CaptureMode::Global)?;
            refused!(t, it.origin.wait_for(it.events[1]), InvalidValue);
        });
        Ok(())
    }
);
