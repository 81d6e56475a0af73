//! Takes a script's steps on the runtime of this process, and compares what happens with what the script says.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};

use anyhow::anyhow;

use super::bindings::Bindings;
use crate::case::fixtures::{await_calls, find_leak};
use crate::case::{Outcome, Stop, Test};
use crate::hip::interception::RawCall;
use crate::hip::{CallError, Destructor, Error, Function, Memory, Mixer, Place, Ptr, ledger, trace};
use crate::model::Model;
use crate::runtime::{Kind, checker};
use crate::script::decode::Decoder;
use crate::script::encode::{Copies, Encoder};
use crate::script::{
    Action, Address, Call, Code, Data, Failure, Fields, Given, Name, Problem, Script, Side, Stamp, Step,
};

/// What a replay does after a step has gone wrong.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum OnFailure {
    Stop,
    /// Only for the model, since what follows may be work that should have been refused.
    GoOn,
    /// The same, for a recording: it is also wrong to give a new name to what has one.
    Compare,
    /// Stops, and has the model also complain of whatever right runtimes may differ on.
    Judge,
    /// The same, but for calls on which they may differ, since a program has been seen to rely on those.
    Trust,
}

impl OnFailure {
    fn judges(self) -> bool {
        matches!(self, Self::Judge | Self::Trust)
    }
}

pub struct Replayed {
    /// In the script's names.
    pub failures: Vec<Failure>,
    pub bindings: Bindings,
}

/// Stamps further into their memory are read one at a time.
const MOST_STAMP_BYTES: usize = 4 << 20;

/// Why a step has not gone as the script says.
enum Upset {
    Wrong(Box<Problem>, Option<Box<Action>>),
    Lacking(CallError),
}

type Taken = Result<(), Upset>;

struct Player {
    bindings: Mutex<Bindings>,
    counters: Mutex<HashMap<Name, Destructor>>,
    /// The start of some memory, as it was at the first of the latest checks of its stamps.
    stamps: Mutex<Option<(Name, Vec<u8>)>>,
    /// Each call's. They last until the leaf ends, since a runtime may keep a pointer that it should not.
    copies: Arc<Mutex<Vec<Copies>>>,
    /// The model runs no host function late, so there is nothing to wait for.
    is_model: bool,
    /// Since the last call, for host functions that should not run.
    has_paused: AtomicBool,
    /// The last call has waited for all work. Only a user object's destructor may run later than that.
    is_idle: AtomicBool,
    has_objects: bool,
    on_failure: OnFailure,
}

struct Thread<'scope> {
    work: Sender<&'scope Action>,
    done: Receiver<Taken>,
    handle: ScopedJoinHandle<'scope, ()>,
}

/// The player, with the threads that the script has started.
struct Cast<'scope, 'env> {
    player: &'env Player,
    scope: &'scope Scope<'scope, 'env>,
    threads: RefCell<HashMap<&'scope Name, Thread<'scope>>>,
}

/// Gives the steps that went wrong, and records none of them in `t`.
pub fn replay(t: &Test, script: &Script, on_failure: OnFailure) -> Outcome<Replayed> {
    if t.devices().peer.is_none() && script.uses(Given::Peer) {
        return Err(Stop::Skip("needs two devices"));
    }
    let is_model = t.environment().runtime.kind == Kind::Reference;
    let player = Player {
        bindings: Mutex::new(given(t, script)?),
        counters: Mutex::default(),
        stamps: Mutex::default(),
        copies: ledger::keep(Mutex::default()),
        is_model,
        has_paused: false.into(),
        is_idle: false.into(),
        has_objects: script.steps.iter().filter_map(Step::call).any(|it| it.function == Function::hipUserObjectCreate),
        on_failure,
    };
    let mut failures = std::thread::scope(|scope| {
        let (cast, mut failures) = (Cast { player: &player, scope, threads: RefCell::default() }, Vec::new());
        for (index, step) in script.steps.iter().enumerate() {
            trace::current().note_replayed(index);
            match player.read_stamps(&script.steps[index..]).and_then(|()| cast.take(step)) {
                Ok(()) => continue,
                Err(Upset::Lacking(error)) => return Err(Stop::from(error)),
                Err(Upset::Wrong(problem, observed)) => {
                    failures.push(Failure {
                        problem: *problem,
                        steps: index..index + 1,
                        observed: observed.map(|it| *it),
                    });
                }
            }
            if on_failure == OnFailure::Stop || on_failure.judges() {
                break;
            }
        }
        Ok(failures)
    })?;
    let bindings = std::mem::take(&mut *player.bindings());
    // They are taken even after a failure, or the leaf's next script would be blamed for them.
    let finding = checker::findings(|place| bindings.address_of(place.0)).into_iter().next();
    let steps = script.steps.len().saturating_sub(1)..script.steps.len();
    failures.extend(finding.filter(|_| failures.is_empty()).map(|problem| Failure { problem, steps, observed: None }));
    Ok(Replayed { failures, bindings })
}

/// Replays a script as the whole of a leaf, which ends as a program does: with its objects alive.
pub fn replay_alone(t: &Test, script: &Script, on_failure: OnFailure) -> Outcome<Vec<Failure>> {
    t.leave_objects();
    if on_failure.judges() {
        Model::by_default().act_as_a_judge();
    }
    let failures = replay(t, script, on_failure)?.failures;
    t.judge_as(failures.is_empty(), || failures[0].problem.clone());
    // The model looks at work only when it runs it.
    if t.environment().runtime.kind == Kind::Reference {
        let doubt = Model::by_default().take_doubt();
        _ = ledger::release_all();
        // Clearing up is no part of the script.
        Model::by_default().set_doubt(doubt.filter(|_| on_failure != OnFailure::Trust));
    }
    Ok(failures)
}

fn given(t: &Test, script: &Script) -> Outcome<Bindings> {
    let mut bindings = Bindings::given(t.devices());
    bindings.bind(&Given::Image.name(), t.image().0);
    if let Some(own) = &script.own_kernels {
        let addresses = t.load_kernels(&own.source, &own.names.iter().map(Name::as_str).collect::<Vec<&str>>());
        let addresses = addresses.map_err(|error| t.fail(&format!("the kernel source cannot be used; {error:#}")))?;
        own.names.iter().zip(addresses).for_each(|(name, address)| bindings.bind(name, address.0));
    }
    Ok(bindings)
}

impl From<Problem> for Upset {
    fn from(problem: Problem) -> Self {
        Self::Wrong(Box::new(problem), None)
    }
}

impl From<CallError> for Upset {
    fn from(error: CallError) -> Self {
        if let CallError::Missing(_) = error { Self::Lacking(error) } else { Problem::from(error).into() }
    }
}

impl From<anyhow::Error> for Upset {
    fn from(error: anyhow::Error) -> Self {
        Problem::Misuse(format!("a step cannot be taken; {error:#}")).into()
    }
}

fn wrong(problem: Problem, observed: Action) -> Taken {
    Err(Upset::Wrong(Box::new(problem), Some(Box::new(observed))))
}

fn stamps_checked(step: &Step) -> Option<[&Stamp; 2]> {
    match (&step.action, &step.thread) {
        (Action::ExpectRuns { stamp, .. }, None) => Some([stamp, stamp]),
        (Action::ExpectOrder { first, then }, None) => Some([first, then]),
        _ => None,
    }
}

impl<'scope> Cast<'scope, '_> {
    fn take(&self, step: &'scope Step) -> Taken {
        let all = |steps: &'scope [Step]| steps.iter().try_for_each(|step| self.take(step));
        let not_running = |name: &Name| anyhow!("the thread {name} is not running");
        match (&step.action, &step.thread) {
            (Action::Repeat { times, steps }, _) => (0..*times).try_for_each(|_| all(steps)),
            (Action::ExpectNoLeak { of, steps }, _) => {
                // The copies of a round would be a leak of our own.
                let before = self.player.copies().len();
                let round = || all(steps).map(|()| self.player.copies().truncate(before));
                find_leak(&[*of], round)?.map_or(Ok(()), |it| Err(it.into()))
            }
            (Action::StartThread { name, stack }, _) => self.start(name, *stack),
            (Action::JoinThread { name }, _) => {
                let Thread { work, handle, .. } =
                    self.threads.borrow_mut().remove(name).ok_or_else(|| not_running(name))?;
                drop(work);
                handle.join().map_err(|panic| std::panic::resume_unwind(panic))
            }
            (action, Some(name)) => {
                let threads = self.threads.borrow();
                let done =
                    threads.get(name).and_then(|it| it.work.send(action).ok().and_then(|()| it.done.recv().ok()));
                done.ok_or_else(|| not_running(name))?
            }
            (action, None) => self.player.act(action),
        }
    }

    fn start(&self, name: &'scope Name, stack: usize) -> Taken {
        let ((work, actions), (results, done), player) = (channel::<&Action>(), channel(), self.player);
        let serve = move || _ = actions.iter().try_for_each(|action| results.send(player.act(action)));
        let handle = std::thread::Builder::new().stack_size(stack).spawn_scoped(self.scope, serve);
        self.threads.borrow_mut().insert(name, Thread { work, done, handle: handle.map_err(anyhow::Error::from)? });
        Ok(())
    }
}

impl Player {
    fn bindings(&self) -> MutexGuard<'_, Bindings> {
        self.bindings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn copies(&self) -> MutexGuard<'_, Vec<Copies>> {
        self.copies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn act(&self, action: &Action) -> Taken {
        let counters = || self.counters.lock().unwrap_or_else(PoisonError::into_inner);
        match *action {
            Action::Call(ref call) => self.call(call)?,
            Action::HostMemory { ref name, size } => {
                self.bindings().bind(name, Memory::new(Place::Pageable, size)?.start().0)
            }
            Action::Counter { ref name } => {
                let counter = Destructor::new();
                self.bindings().bind(name, counter.params().userData.0);
                counters().insert(name.clone(), counter);
            }
            Action::Mixer { ref name, ref words, count, add } => {
                let mixer = Mixer { words: self.memory(words, Side::Host, 4 * count)?, add }.keep();
                self.bindings().bind(name, mixer.0);
            }
            Action::Write { ref to, side, ref data } => self.memory(to, side, data.size())?.write(&data.bytes())?,
            Action::Read { ref from, side, size, ref holds, within } => {
                let found = self.memory(from, side, size)?.read()?;
                if let Some(offset) = holds.as_ref().and_then(|wanted| wanted.first_difference(&found, within)) {
                    let observed =
                        Action::Read { from: from.clone(), side, size, holds: Some(Data::of(&found)), within };
                    return wrong(Problem::WrongBytes { offset }, observed);
                }
            }
            Action::ExpectCalls { ref counter, times: wanted } => {
                let calls = *counters().get(counter).ok_or_else(|| anyhow!("{counter} is no counter"))?;
                let has_settled = wanted == 0 && self.has_paused.swap(true, Relaxed);
                let need_not_wait = self.is_model || has_settled || self.is_idle.load(Relaxed) && !self.has_objects;
                let found = if need_not_wait { calls.calls() } else { await_calls(|| calls.calls(), wanted) };
                if found != wanted {
                    let observed = Action::ExpectCalls { counter: counter.clone(), times: found };
                    return wrong(Problem::WrongCalls { found, wanted }, observed);
                }
            }
            Action::ExpectRuns { ref stamp, times: wanted } => {
                let found = self.word(stamp, Stamp::RUNS)?;
                if found != wanted {
                    return Err(Problem::WrongRuns { stamp: stamp.clone(), found, wanted }.into());
                }
            }
            Action::ExpectOrder { ref first, ref then } => {
                let [first_at, then_at] = [first, then].map(|stamp| self.bindings().resolve(&stamp.at).map(Ptr));
                let edge = [first_at?, then_at?];
                // A kernel that has not ended has left its word at zero.
                let is_in_order = (1..self.word(then, Stamp::STARTED)?).contains(&self.word(first, Stamp::ENDED)?);
                // In one order of its work, the model may have kept by luck an edge that shrinking has taken out.
                if !is_in_order || self.on_failure.judges() && !Model::by_default().has_kept(edge) {
                    return Err(Problem::MissingOrder { first: first.clone(), then: then.clone() }.into());
                }
                checker::require_order([(edge[0], &first.node), (edge[1], &then.node)]);
            }
            Action::Note { .. } => {}
            Action::Repeat { .. }
            | Action::ExpectNoLeak { .. }
            | Action::StartThread { .. }
            | Action::JoinThread { .. } => {
                unreachable!("the first thread takes these itself")
            }
        }
        Ok(())
    }

    fn call(&self, call: &Call) -> Taken {
        self.has_paused.store(false, Relaxed);
        self.is_idle.store(call.function == Function::hipDeviceSynchronize, Relaxed);
        let copies = RefCell::new(Copies::default());
        let keep = |bytes: &[u8]| copies.borrow_mut().add(bytes);
        let mut arguments =
            Encoder { resolve: &|address| self.bindings().resolve(address), keep: &keep }.arguments(call)?;
        // SAFETY: like a case, a script chooses its arguments, and its worker may be lost.
        let found = match unsafe { RawCall::make(call.function, &mut arguments) } {
            Ok(()) => Error::Success,
            Err(CallError::Refused(_, code)) => code,
            Err(error) => return Err(error.into()),
        };
        let outputs = if call.outputs.is_empty() {
            call.outputs.clone()
        } else {
            let found = Decoder::OUTPUTS.outputs(call.function.parameters(), &arguments, &call.arguments);
            let compares = self.on_failure == OnFailure::Compare;
            let known = if compares { self.bindings().known_already(call, &found) } else { Fields::default() };
            self.bindings().observe(&call.outputs, &found).into_iter().chain(known).collect()
        };
        if call.wipes {
            copies.borrow().wipe();
        }
        self.copies().push(copies.take());
        let problem = match call.code.admits(found) {
            true => call.wrong_output(&outputs),
            false => Some(Problem::wrong_code(call.function, found, call.code)),
        };
        problem.map_or(Ok(()), |it| wrong(it, Action::Call(Call { code: Code::Is(found), outputs, ..call.clone() })))
    }

    fn memory(&self, at: &Address, side: Side, size: usize) -> Result<Memory, Upset> {
        let start = Ptr(self.bindings().resolve(at)?);
        Ok(match side {
            Side::Device => Memory::on_device_at(start, size),
            // SAFETY: the script says so, and its worker may be lost.
            Side::Host => unsafe { Memory::on_host_at(start, size) },
        })
    }

    fn stamps(&self) -> MutexGuard<'_, Option<(Name, Vec<u8>)>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks of stamps that follow each other share one read, so that they all judge the same moment.
    fn read_stamps(&self, coming: &[Step]) -> Taken {
        let mut places = coming.iter().map_while(stamps_checked).flatten().map(|stamp| &stamp.at).peekable();
        let Some(&Address { name, .. }) = places.peek() else {
            *self.stamps() = None;
            return Ok(());
        };
        if self.stamps().is_none()
            && let Some(last) = places.filter(|at| at.name == *name).map(|at| at.offset).max()
            && last < MOST_STAMP_BYTES
        {
            let bytes = self.memory(&name.at(0), Side::Device, last + Stamp::RUNS + 4)?.read()?;
            *self.stamps() = Some((name.clone(), bytes));
        }
        Ok(())
    }

    fn word(&self, stamp: &Stamp, offset: usize) -> Result<u32, Upset> {
        if let Some((_, bytes)) = self.stamps().as_ref().filter(|(name, _)| *name == stamp.at.name) {
            return Ok(u32::from_le_bytes(bytes[stamp.at.offset + offset..].as_chunks().0[0]));
        }
        let bytes = self.memory(&stamp.at.plus(offset), Side::Device, 4)?.read()?;
        Ok(u32::from_le_bytes(bytes.as_chunks().0[0]))
    }
}
