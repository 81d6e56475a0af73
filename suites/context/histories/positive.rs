use crate::prelude::*;

/// Each context comes with its device.
type Held = (Context, i32);

#[derive(Clone, Copy, Debug)]
enum Move {
    Push(Held),
    Pop,
    SetCurrent(Held),
    SetNull,
    /// With the device's primary context.
    SetDevice(Held),
    SetMissingDevice(i32),
    RetainAndRelease(i32),
    Init,
}

impl Move {
    /// Makes the call, and does to `stack` what CUDA's header says of it. Gives its name.
    fn make(self, t: &Test, stack: &mut Vec<Held>) -> Outcome<&'static str> {
        let (taken, put, name, outcome) = match self {
            Self::Push(it) => (0, Some(it), "hipCtxPushCurrent", call!(hipCtxPushCurrent(it.0))),
            Self::Pop => (1, None, "hipCtxPopCurrent", call!(hipCtxPopCurrent(NULL))),
            Self::SetCurrent(it) => (1, Some(it), "hipCtxSetCurrent", call!(hipCtxSetCurrent(it.0))),
            Self::SetNull => (1, None, "hipCtxSetCurrent(NULL)", call!(hipCtxSetCurrent(Context::NULL))),
            Self::SetDevice(it) => (1, Some(it), "hipSetDevice", call!(hipSetDevice(it.1))),
            Self::SetMissingDevice(device) => {
                refused!(t, hipSetDevice(device), InvalidDevice);
                (0, None, "a refused hipSetDevice", Ok(()))
            }
            Self::RetainAndRelease(device) => {
                Context::retain_primary(device)?;
                (0, None, "hipDevicePrimaryCtxRelease", call!(hipDevicePrimaryCtxRelease(device)))
            }
            Self::Init => (0, None, "hipInit", call!(hipInit(0))),
        };
        outcome?;
        stack.truncate(stack.len() - taken);
        stack.extend(put);
        Ok(name)
    }
}

/// Empties the thread's stack, and gives what it held, from the bottom.
fn pop_all() -> Vec<Context> {
    let mut popped: Vec<Context> = (0..100).map_while(|_| Context::pop().ok()).collect();
    popped.reverse();
    popped
}

/// Plays `history` on a stack that starts as `start`, and says whether all is then as the model has it.
fn check_history(t: &Test, start: &[Held], history: &[Move]) -> Outcome<bool> {
    let (mut stack, mut last) = (start.to_vec(), "");
    start.iter().try_for_each(|(context, _)| context.push())?;
    for next in history {
        last = next.make(t, &mut stack)?;
    }
    let (current, top) = ((Context::current()?, Context::current_device()?, current_device()?), stack[stack.len() - 1]);
    let (found, wanted): (_, Vec<Context>) = (pop_all(), stack.iter().map(|entry| entry.0).collect());
    let judge = |holds: bool, problem: &str| t.judge(holds, || format!("after {last}, {problem}; in {history:?}"));
    Ok(judge(found.len() == wanted.len(), "the stack has another depth")
        && judge(found == wanted, "the stack holds another context")
        && judge(current == (top.0, top.1, top.1), "the top of the stack is not current"))
}

/// Two contexts, and the primary ones of their devices.
fn contexts(t: &Test, second_device: i32) -> Result<[[Held; 2]; 2]> {
    let primary = |device: i32| Context::retain_primary(device).map(|context| (context, device));
    let primaries = [primary(t.device())?, primary(second_device)?];
    let second = if second_device == t.device() { (t.created_context()?, t.device()) } else { primaries[1] };
    pop_all();
    Ok([[primaries[0], second], primaries])
}

fn restore(t: &Test, primaries: [Held; 2]) -> Outcome {
    set_device(t.device())?;
    Ok(primaries.into_iter().try_for_each(|(_, device)| call!(hipDevicePrimaryCtxRelease(device)))?)
}

case!(
    /// After any three calls about contexts and devices, the stack holds what it should, and its top is current.
    #[tags(parity)]
    fn match_a_stack(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        let ([a, b], primaries @ [first, second]) = contexts(t, device(t))?.into();
        let moves = [
            [Move::Push(a), Move::SetCurrent(a), Move::SetDevice(first), Move::Pop, Move::SetNull].as_slice(),
            &[Move::Push(b), Move::SetCurrent(b), Move::SetDevice(second)],
            &[Move::SetMissingDevice(t.device_count()), Move::RetainAndRelease(device(t)), Move::Init],
        ]
        .concat();
        // Only a history that has gone well is made longer, so that a failure names the call that caused it.
        let mut sound = vec![Vec::new()];
        for _call in 0..3 {
            for history in std::mem::take(&mut sound) {
                for longer in moves.iter().map(|next| [&history[..], &[*next]].concat()) {
                    sound.extend(check_history(t, &[a, b, b, a], &longer)?.then_some(longer));
                }
            }
        }
        restore(t, primaries)
    }
);

case!(
    /// Setting another device puts its primary context in the place of the top one.
    #[tags(parity, multigpu)]
    fn set_device_replaces_the_top(t: &Test) -> Outcome {
        let [[(own, _), (other, _)], primaries] = contexts(t, t.peer())?;
        hipCtxPushCurrent(own)?;
        hipSetDevice(t.peer())?;
        check!(t, pop_all() == [other]);
        restore(t, primaries)
    }
);

case!(
    /// No work changes the stack, be it done in a context's own device or in another's stream.
    #[tags(parity)]
    fn work_leaves_the_stack_alone(t: &Test) -> Outcome {
        generate!(t, device = SECOND_DEVICES);
        set_device(device(t))?;
        let stream = Stream::new()?;
        set_device(t.device())?;
        let ([a, b], primaries) = contexts(t, device(t))?.into();
        let stack = [b.0, a.0, b.0, a.0];
        for (name, errand) in named(&ERRANDS).chain(named(&CHORES)) {
            subcase!(t, "{name}", {
                stack.into_iter().try_for_each(Context::push)?;
                let outcome = errand(device(t), stream);
                check!(t, Context::current()? == a.0);
                check!(t, pop_all() == stack);
                outcome?;
            });
        }
        restore(t, primaries)
    }
);

const CHORES: [Row<Errand>; 6] = [
    row("get_device", |_, _| current_device().map(drop)),
    row("synchronize", |_, stream| stream.synchronize().and_then(|()| synchronize_device())),
    row("malloc_and_free", |_, _| call!(hipFree(Memory::new(Place::Device, 64)?.start()))),
    row("stream", |_, _| Stream::new()?.destroy()),
    row("event", |_, _| Event::completed().map(drop)),
    row("launch", |_, _| DIAMOND.build(|_| Kernel::Nothing.with(&[]))?.graph.run()),
];

case!(
    /// Setting no context on a thread that has none does nothing.
    #[tags(parity)]
    fn set_null_on_an_empty_stack(t: &Test) -> Outcome {
        let context = Context::current()?;
        t.on_bare_thread(|| {
            accepted!(t, hipCtxSetCurrent(Context::NULL));
            context.push()?;
            check!(t, pop_all() == [context]);
            Ok(())
        })
    }
);
