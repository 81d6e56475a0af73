//! The synchronization checker: it keeps happens-before among packets, engine copies and the host, and reports accesses
//! to the same bytes that nothing orders. docs/runtimes.md lists its rules and their sources.
//!
//! Where it errs, it errs towards more order. All of the host's threads count as one.

mod clock;
mod findings;
mod mark;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub use clock::Clock;
use clock::{HOST_LANE, Lanes, Moment};
use findings::Finding;
use mark::Mark;

use crate::shadow::Shadow;
use crate::turns;
use crate::twins::Mode;

/// A kernel, an engine copy or an access of the host's, once it has ended.
pub struct Work {
    name: String,
    /// The first address that it wrote, and the first that it read.
    addresses: [Option<usize>; 2],
    /// What the suite calls it.
    node: OnceLock<String>,
    moment: Moment,
    clock: Clock,
}

/// Bytes that work touches.
#[derive(Clone)]
pub struct Touch {
    pub address: usize,
    /// Where they really lie, since two addresses can be mapped to the same memory.
    pub bytes: Range<usize>,
    pub mode: Mode,
    pub is_on_the_host: bool,
    /// A GPU caches its writes to such memory.
    pub is_coarse: bool,
}

impl Touch {
    pub fn of_the_host(address: usize, bytes: usize, mode: Mode) -> Self {
        Self { address, bytes: address..address + bytes, mode, is_on_the_host: true, is_coarse: false }
    }
}

/// What the work that a device thread is running has done so far.
#[derive(Default)]
struct Running {
    clock: Clock,
    kernel: Option<String>,
    touches: Vec<Touch>,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

struct Checker {
    host: Clock,
    lanes: Lanes,
    host_memory: Shadow<Mark>,
    device_memory: Shadow<Mark>,
    findings: Vec<Finding>,
}

fn checker() -> MutexGuard<'static, Checker> {
    static CHECKER: Mutex<Checker> = Mutex::new(Checker {
        host: Clock::new(),
        lanes: Lanes::new(),
        host_memory: Shadow::new(),
        device_memory: Shadow::new(),
        findings: Vec::new(),
    });
    CHECKER.lock().unwrap()
}

impl Checker {
    fn shadow(&mut self, is_on_the_host: bool) -> &mut Shadow<Mark> {
        if is_on_the_host { &mut self.host_memory } else { &mut self.device_memory }
    }

    /// Only a kernel goes through a GPU's caches.
    fn judge(&mut self, work: Work, touches: &[Touch], is_a_kernel: bool) {
        let work = Arc::new(work);
        for touch in touches {
            let is_cached = is_a_kernel && touch.is_coarse && matches!(touch.mode, Mode::Write | Mode::Atomic);
            let mark = Mark { work: work.clone(), mode: touch.mode, is_cached };
            let shadow = self.shadow(touch.is_on_the_host);
            let mut conflicts = shadow.marks(touch.bytes.clone()).filter(|(_, earlier)| mark.conflicts_with(earlier));
            let finding = conflicts.find_map(|(bytes, earlier)| {
                let start = touch.address + (bytes.start - touch.bytes.start);
                let (marks, addresses) = (|| [earlier.clone(), mark.clone()], start..start + bytes.len());
                let needs_a_release = earlier.is_cached && !is_a_kernel && mark.mode == Mode::Read;
                if !work.clock.is_after(earlier.work.moment) {
                    return Some(Finding::Race(marks(), addresses));
                }
                (needs_a_release && !work.clock.is_after_the_release_of(earlier.work.moment))
                    .then(|| Finding::Unreleased(marks(), addresses))
            });
            drop(conflicts);
            match touch.mode {
                Mode::Write => shadow.replace(touch.bytes.clone(), &mark),
                _ => shadow.add(touch.bytes.clone(), &mark, |marks| marks.retain(|earlier| !mark.replaces(earlier))),
            }
            finding.into_iter().for_each(|finding| self.report(finding));
        }
    }

    /// Drops what can no longer conflict, or a ring of staging buffers would look like a leak until it had wrapped.
    fn tidy(&mut self) {
        if turns::backlog() == 0 {
            let Self { host, host_memory, .. } = self;
            host_memory.retain(|Mark { work, is_cached, .. }| {
                !host.is_after(work.moment) || *is_cached && !host.is_after_the_release_of(work.moment)
            });
        }
    }
}

impl Work {
    fn new(name: String, touches: &[Touch], moment: Moment, clock: Clock) -> Self {
        let first = |mode| touches.iter().find(|touch| touch.mode == mode).map(|touch| touch.address);
        Self { name, addresses: [Mode::Write, Mode::Read].map(first), node: OnceLock::new(), moment, clock }
    }
}

/// All that the host has done, or has seen end.
pub fn host() -> Clock {
    checker().host.clone()
}

pub fn host_sees(clock: &Clock) {
    let mut checker = checker();
    checker.host.join(clock);
    checker.tidy();
}

/// Runs a kernel or an engine copy that starts after `clock`, and returns the clock of its end.
pub fn run(clock: Clock, work: impl FnOnce()) -> Clock {
    RUNNING.set(Some(Running { clock, ..Running::default() }));
    work();
    let Running { mut clock, kernel, touches } = RUNNING.take().unwrap_or_default();
    if touches.is_empty() {
        return clock;
    }
    let (mut checker, is_a_kernel) = (checker(), kernel.is_some());
    let moment = checker.lanes.place(&mut clock);
    let name = kernel.unwrap_or_else(|| "an engine's copy".into());
    checker.judge(Work::new(name, &touches, moment, clock.clone()), &touches, is_a_kernel);
    // The host may be polling that word, and we would not know.
    if touches.iter().any(|touch| touch.mode == Mode::Flag && touch.is_on_the_host) {
        checker.host.join(&clock);
    }
    clock
}

fn with_running(change: impl FnOnce(&mut Running)) {
    RUNNING.with_borrow_mut(|running| running.as_mut().map(change));
}

/// Says that the running work is this kernel, which has touched nothing yet.
pub fn enter_kernel(name: &str) {
    with_running(|running| (running.kernel, running.touches) = (Some(name.into()), Vec::new()));
}

/// It has no effect on a thread that runs no work.
pub fn touch(touch: Touch) {
    with_running(|Running { touches, .. }| {
        let continues = |last: &&mut Touch| {
            (last.mode, last.bytes.end, last.address + last.bytes.len())
                == (touch.mode, touch.bytes.start, touch.address)
        };
        // A copy reads and writes by turns.
        match touches.iter_mut().rev().take(2).find(continues) {
            Some(last) => last.bytes.end = touch.bytes.end,
            None => touches.push(touch),
        }
    });
}

/// What comes before a wait for a word that has been satisfied: whoever wrote it, which may have been the host.
pub fn writers_of(word: &Touch) -> Clock {
    let mut checker = checker();
    let mut clock = checker.host.clone();
    checker.shadow(word.is_on_the_host).marks(word.bytes.clone()).for_each(|(_, mark)| clock.join(&mark.work.clock));
    clock
}

/// The running work has written its flags, and is about to wait. They cannot be marked before it has ended.
pub fn publish_flags() {
    with_running(|running| {
        if running.touches.iter().any(|touch| touch.mode == Mode::Flag) {
            checker().host.join(&running.clock);
        }
    });
}

/// The running work has waited for this word.
pub fn acquire(word: &Touch) {
    with_running(|running| running.clock.join(&writers_of(word)));
}

/// The memory is gone, and its place may be given to other bytes.
pub fn forget(bytes: Range<usize>, is_on_the_host: bool) {
    checker().shadow(is_on_the_host).forget(bytes);
}

/// The suite reads or writes host memory itself.
#[unsafe(no_mangle)]
extern "C" fn hip_graph_cts_host_access(address: usize, bytes: usize, writes: bool) {
    let touch = Touch::of_the_host(address, bytes, if writes { Mode::Write } else { Mode::Read });
    let mut checker = checker();
    let moment = checker.host.advance(HOST_LANE);
    let work = Work::new("the host".into(), &[], moment, checker.host.clone());
    checker.judge(work, (bytes > 0).then_some(touch).as_slice(), false);
    checker.tidy();
}
