//! Watches a leaf's calls, and turns them into a script's steps.
//!
//! The last few always go to the shared trace, as text. When asked, every step goes there too, before it is taken and
//! again with what it gave, so that a recording outlives a crash.

mod names;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::stack;
use crate::hip::interception::{self, RawCall, Watcher};
use crate::hip::trace::{self, SharedTrace};
use crate::hip::{Error, Memory, Mixer, Place, Ptr, Result};
use crate::script::decode::Decoder;
use crate::script::peek::{own_stack, peek};
use crate::script::{
    Action, Address, Call, Code, Data, Devices, Failure, Fields, Name, Problem, Side, Sighting, Sign, Step, Value,
};
pub use names::Names;

/// How many objects have names when only the last calls are kept.
const FEW_NAMES: usize = 256;
/// Of larger memory, a recording has a pattern for what was written, and nothing of what was read.
const LARGEST_DATA: usize = 1 << 20;

/// What is wanted of the next leaf, beyond its last calls.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Watch {
    pub record: bool,
    /// Stops a debugger before the step of this number.
    pub break_before: Option<usize>,
}

struct Recording {
    watch: Watch,
    names: Names,
    steps: usize,
    /// How many checks the leaf had made at the latest step, and the first step since it made the last of them.
    checks: (usize, usize),
    counters: Vec<(Name, Ptr)>,
    failure: Option<Failure>,
}

static WANTED: Mutex<Watch> = Mutex::new(Watch { record: false, break_before: None });
static RECORDING: Mutex<Option<Recording>> = Mutex::new(None);

/// No name stands for the leaf's own thread. Dropping it notes the thread's end.
struct Thread(Option<Name>);

thread_local! {
    static THREAD: RefCell<Option<Thread>> = const { RefCell::new(None) };
}

fn recording() -> MutexGuard<'static, Option<Recording>> {
    RECORDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with<T>(work: impl FnOnce(&mut Recording) -> T) -> Option<T> {
    recording().as_mut().map(work)
}

/// Runs `leaf`, and gives its first failure.
pub fn watching<T>(watch: Watch, leaf: impl FnOnce() -> T) -> (T, Option<Failure>) {
    interception::watch(&Recorder);
    *WANTED.lock().unwrap_or_else(PoisonError::into_inner) = watch;
    let result = leaf();
    (result, recording().take().and_then(|recording| recording.failure))
}

/// The calling thread is the leaf's own.
pub fn begin(devices: Devices) {
    let watch = *WANTED.lock().unwrap_or_else(PoisonError::into_inner);
    let names = Names::new(devices, if watch.record { usize::MAX } else { FEW_NAMES });
    *recording() = Some(Recording { watch, names, steps: 0, checks: (0, 0), counters: Vec::new(), failure: None });
    THREAD.set(Some(Thread(None)));
    stack::make_room();
}

/// Notes that `problem` has shown at the latest step, unless the leaf has failed before.
pub fn fail(problem: Problem) {
    with(|it| {
        if it.failure.is_some() {
            return;
        }
        let since = it.checks.1;
        // A case's own check may be about how often a host function has run.
        if matches!(problem, Problem::Unmet | Problem::WrongCalls { .. }) && it.watch.record {
            for (counter, data) in it.counters.clone() {
                let times = peek(data.0, 4).and_then(|bytes| bytes.try_into().ok()).map_or(0, u32::from_le_bytes);
                it.add(Action::ExpectCalls { counter, times });
            }
        }
        it.failure = Some(Failure { problem, steps: since..it.steps, observed: None });
    });
}

/// A failure in a subcase that has ended.
#[derive(Serialize, Deserialize)]
pub struct Earlier {
    pub failure: Failure,
    /// A subcase has been cut short, as the whole leaf would have been without subcases.
    pub has_stopped: bool,
}

/// Leaves the first failure in the shared trace, where a crash cannot take it.
pub fn keep_failure(has_stopped: bool) {
    let Some(failure) = with(|it| it.failure.clone()).flatten() else { return };
    let has_stopped = has_stopped || failure_kept_in(trace::current()).is_some_and(|it| it.has_stopped);
    let text = serde_json::to_string(&Earlier { failure, has_stopped });
    trace::current().note_earlier(&text.unwrap_or_default());
}

pub fn failure_kept_in(trace: &SharedTrace) -> Option<Earlier> {
    serde_json::from_str(&trace.earlier()).ok()
}

/// Leaves a problem in the shared trace, where a crash cannot take it. One thread at a time may.
pub fn keep_sighting(sighting: &Sighting) {
    trace::current().add_sighting(&serde_json::to_string(sighting).expect("it is plain data"));
}

pub fn sightings_in(trace: &SharedTrace) -> Vec<Sighting> {
    let (text, lost) = (trace.sightings(), || Sign::check("there are more problems than can be kept", None).into());
    serde_json::Deserializer::from_str(&text).into_iter().map(|sighting| sighting.unwrap_or_else(|_| lost())).collect()
}

/// The name of a place in memory, or else its number.
pub fn address(place: Ptr) -> Address {
    with(|it| it.address(place)).unwrap_or_else(|| Name::new("memory").at(place.0))
}

/// The same, if it lies in memory that has a name.
pub fn known_address(place: Ptr) -> Option<Address> {
    with(|it| it.names.address(place.0)).flatten()
}

/// How many steps there have been.
pub fn position() -> usize {
    with(|it| it.steps).unwrap_or(0)
}

/// Runs one of many rounds, and forgets its names, which would look like a leak.
pub fn round<T>(work: impl FnOnce() -> T) -> T {
    let before = with(|it| it.watch.record.then(|| (it.names.clone(), it.counters.clone()))).flatten();
    let result = work();
    before.and_then(|before| with(|it| (it.names, it.counters) = before));
    result
}

/// The same for a round that is like the first. Unless all steps are wanted, it is not watched, which is far quicker.
pub fn further_round<T>(work: impl FnOnce() -> T) -> T {
    if with(|it| it.watch.record) == Some(true) { round(work) } else { interception::unwatched(work) }
}

/// The steps that a worker has recorded in `trace`.
pub fn steps_in(trace: &SharedTrace) -> Vec<Step> {
    let text = trace.appended();
    let entries =
        serde_json::Deserializer::from_slice(&text).into_iter::<(usize, Step)>().map_while(std::result::Result::ok);
    entries.collect::<BTreeMap<usize, Step>>().into_values().collect()
}

impl Recording {
    fn address(&self, place: Ptr) -> Address {
        self.names.address(place.0).unwrap_or_else(|| Name::new("memory").at(place.0))
    }

    /// Returns the step with its number.
    fn add(&mut self, action: Action) -> (usize, Step) {
        let step = Step { thread: self.thread(), ..action.into() };
        (self.add_step(&step), step)
    }

    fn add_step(&mut self, step: &Step) -> usize {
        let checks = trace::current().checks();
        if checks != self.checks.0 {
            self.checks = (checks, self.steps);
        }
        self.save(self.steps, step);
        self.steps += 1;
        self.steps - 1
    }

    fn save(&self, number: usize, step: &Step) {
        trace::current().show(number, step);
        if self.watch.record {
            trace::current().append(&serde_json::to_vec(&(number, step)).expect("every address has a name"));
        }
    }

    fn thread(&mut self) -> Option<Name> {
        let start = |it: &mut Self| {
            stack::make_room();
            let name = it.names.next("thread");
            it.add_step(&Action::StartThread { name: name.clone(), stack: own_stack().len() }.into());
            Thread(Some(name))
        };
        THREAD.with_borrow_mut(|thread| thread.get_or_insert_with(|| start(self)).0.clone())
    }

    fn data(&self, bytes: &[u8]) -> Option<Data> {
        (bytes.len() <= if self.watch.record { LARGEST_DATA } else { 4096 }).then(|| Data::of(bytes))
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.0.take().and_then(|name| with(|it| it.add_step(&Action::JoinThread { name }.into())));
    }
}

/// Adds a step that is about to be taken.
fn announce(action: impl FnOnce(&mut Recording) -> Action) -> Option<(usize, Step)> {
    let (added, watch) = with(|it| {
        let action = action(it);
        (it.add(action), it.watch)
    })?;
    if watch.break_before == Some(added.0) {
        _ = signal_hook::low_level::raise(libc::SIGTRAP);
    }
    Some(added)
}

fn side(memory: Memory) -> Side {
    if memory.place() == Place::Device { Side::Device } else { Side::Host }
}

struct Recorder;

impl Watcher for Recorder {
    fn call(&self, raw: &mut RawCall, make: &mut dyn FnMut(&mut RawCall) -> Error) -> Error {
        let parameters = raw.function.parameters();
        let announced = announce(|it| {
            let decoder = Decoder { kernel_at: &|address| it.names.kernel_at(address), peek: &peek };
            let arguments = decoder.arguments(parameters, raw.arguments);
            let mut call = Call { arguments, code: Code::NoReturn, ..Call::new(raw.function, []) };
            for action in it.names.name_arguments(&mut call) {
                it.add(action);
            }
            Action::Call(call)
        });
        let is_in_out = parameters.iter().any(|field| field.is_in_out);
        let before = if is_in_out {
            Decoder::OUTPUTS.outputs(parameters, raw.arguments, &Fields::default())
        } else {
            Fields::default()
        };
        let code = make(raw);
        let Some((number, mut step)) = announced else { return code };
        let Action::Call(call) = &mut step.action else { return code };
        (call.code, call.outputs) =
            (Code::Is(code), Decoder::OUTPUTS.outputs(parameters, raw.arguments, &call.arguments));
        // Of a struct that is also an input, only what has changed is an output.
        call.outputs.retain(|name, value| {
            !matches!(value, Value::Fields(_)) || before.get(name).is_none_or(|before| value.retain_changed(before))
        });
        with(|it| {
            if let Action::Call(call) = &mut step.action {
                it.names.name_outputs(call);
            }
            it.save(number, &step);
        });
        code
    }

    fn read(&self, memory: Memory, contents: &mut [u8], read: &dyn Fn(&mut [u8]) -> Result) -> Result {
        let (side, size) = (side(memory), memory.size());
        let announced =
            announce(|it| Action::Read { from: it.address(memory.start()), side, size, holds: None, within: None });
        read(contents)?;
        let Some((number, mut step)) = announced else { return Ok(()) };
        with(|it| {
            if let Action::Read { holds, .. } = &mut step.action {
                *holds = it.data(contents);
            }
            it.save(number, &step);
        });
        Ok(())
    }

    fn write(&self, memory: Memory, contents: &[u8], write: &dyn Fn() -> Result) -> Result {
        announce(|it| {
            let data = it.data(contents).unwrap_or(Data::Ramp { ramp: it.steps as u8, size: contents.len() });
            Action::Write { to: it.address(memory.start()), side: side(memory), data }
        });
        write()
    }

    fn host_memory(&self, memory: Memory) {
        with(|it| {
            let name = it.names.add("host", memory.start().0, memory.size())?;
            Some(it.add(Action::HostMemory { name, size: memory.size() }))
        });
    }

    fn mixer(&self, data: Ptr, &Mixer { words, add }: &Mixer) {
        with(|it| {
            let name = it.names.add("mixer", data.0, 1)?;
            Some(it.add(Action::Mixer { name, words: it.address(words.start()), count: words.size() / 4, add }))
        });
    }

    fn counter(&self, data: Ptr) {
        with(|it| {
            let is_new = it.counters.iter().all(|&(_, known)| known != data);
            let name = is_new.then(|| it.names.add("calls", data.0, 1))??;
            it.counters.push((name.clone(), data));
            Some(it.add(Action::Counter { name }))
        });
    }
}
