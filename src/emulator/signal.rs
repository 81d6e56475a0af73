//! Signals, each with its own waiters, and the thread that runs their asynchronous handlers.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};
use std::sync::{Condvar, LazyLock, Mutex};
use std::time::{Duration, Instant};

use crate::order::Clock;
use crate::suspension::Post;
use crate::turns::{Sleepers, Turn};
use crate::twins::Mode;
use crate::*;

/// Starts like `amd_signal_t`, which the runtime reads directly.
#[repr(C, align(64))]
#[derive(Default)]
pub struct Signal {
    kind: i64,
    value: AtomicI64,
    mailbox: [u64; 2],
    start: AtomicU64,
    end: AtomicU64,
    reserved: [u64; 2],

    /// One for its creator, and one for each handler.
    references: AtomicUsize,
    handlers: AtomicUsize,
    /// Its value's address has been given out, so it may change with no word to us.
    exposed: AtomicBool,
    /// One more than the place of the queue whose doorbell it is.
    pub doorbell_of: AtomicUsize,
    /// All that came before its changes.
    clock: Mutex<Clock>,
    /// Those who sleep on it, and how often it has woken any.
    sleepers: Mutex<(Sleepers, u64)>,
    changed: Condvar,
}

/// A wait that is any shorter is the library's way to poll, and returns at once, as HSA allows.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// Woken whenever work ends, for those who wait for a word of memory.
pub static PROGRESS: LazyLock<Signal> = LazyLock::new(|| Signal { exposed: true.into(), ..Signal::default() });

/// Destroyed signals, oldest first. As in the real library their memory is reused and never unmapped, since a packet
/// may still name one that has completed. It starts full, or its filling would look like a leak in the runtime.
static RETIRED: LazyLock<Mutex<VecDeque<&'static Signal>>> =
    LazyLock::new(|| Mutex::new((0..RETIRED_BEFORE_REUSE).map(|_| Signal::allocate()).collect()));
const RETIRED_BEFORE_REUSE: usize = 1024;

pub fn satisfies(value: i64, condition: u32, target: i64) -> bool {
    match condition {
        0 => value == target,
        1 => value != target,
        2 => value < target,
        _ => value >= target,
    }
}

impl Signal {
    fn allocate() -> &'static Self {
        Box::leak(Box::new(Self { kind: 1, ..Self::default() }))
    }

    pub fn create(value: i64) -> &'static Self {
        let mut retired = RETIRED.lock().unwrap();
        let reused = if retired.len() > RETIRED_BEFORE_REUSE { retired.pop_front() } else { None };
        let signal = reused.unwrap_or_else(Self::allocate);
        signal.references.store(1, SeqCst);
        signal.doorbell_of.store(0, SeqCst);
        signal.start.store(0, SeqCst);
        signal.end.store(0, SeqCst);
        *signal.clock.lock().unwrap() = Clock::new();
        signal.value.store(value, SeqCst);
        signal
    }

    pub fn release(&'static self) {
        if self.references.fetch_sub(1, SeqCst) == 1 {
            RETIRED.lock().unwrap().push_back(self);
        }
    }

    pub fn add(&self, amount: i64) {
        self.value.fetch_add(amount, SeqCst);
        self.announce();
    }

    /// What a waiter that has been satisfied comes after.
    pub fn clock(&self) -> Clock {
        let mut clock = self.clock.lock().unwrap().clone();
        if self.exposed.load(SeqCst) {
            // The host or a kernel may have written the value as memory.
            clock.join(&order::writers_of(&order::Touch::of_the_host(self.value.as_ptr() as usize, 8, Mode::Flag)));
        }
        clock
    }

    /// The host has read `value`, and may conclude from it that all has ended that has changed the signal.
    fn seen(&self, value: i64) -> i64 {
        order::host_sees(&self.clock.lock().unwrap());
        value
    }

    /// The host is about to change it.
    fn after_the_host(&self) -> &Self {
        let host = order::host();
        self.clock.lock().unwrap().join(&host);
        self
    }

    pub fn wake(&self) {
        let (sleepers, wakings) = &mut *self.sleepers.lock().unwrap();
        *wakings += 1;
        if *sleepers != Sleepers::default() {
            std::mem::take(sleepers).wake();
            self.changed.notify_all();
        }
    }

    fn announce(&self) {
        self.wake();
        if self.handlers.load(SeqCst) > 0 {
            HANDLER_BELL.wake();
        }
    }

    /// Waits until `done` accepts the value, and returns that value. `done` may be asked again after it has.
    pub fn wait(&self, done: impl FnMut(i64) -> bool) -> i64 {
        self.wait_at_most(Duration::MAX, done)
    }

    fn wait_at_most(&self, limit: Duration, mut done: impl FnMut(i64) -> bool) -> i64 {
        let began = Instant::now();
        let (mut guard, sleeper) = (self.sleepers.lock().unwrap(), Sleepers::this_thread());
        loop {
            let value = self.value.load(SeqCst);
            let left = limit.saturating_sub(began.elapsed());
            if done(value) || left.is_zero() {
                return value;
            }
            // A silent store wakes nobody, so even other signals are looked at now and then.
            let nap = Duration::from_micros(if self.exposed.load(SeqCst) { 200 } else { 100_000 });
            let wakings = guard.1;
            guard.0 = guard.0.and(sleeper);
            sleeper.sleep();
            while guard.1 == wakings {
                guard = self.changed.wait_timeout(guard, left.min(nap)).unwrap().0;
                if guard.1 == wakings && (began.elapsed() >= limit || done(self.value.load(SeqCst))) {
                    guard.1 += 1;
                    std::mem::take(&mut guard.0).wake();
                    self.changed.notify_all();
                }
            }
        }
    }
}

/// Ends a packet or a copy that began at `start`.
pub fn finish(turn: Turn, completion: Option<&Signal>, start: u64, clock: &Clock) {
    turn.finish();
    if let Some(signal) = completion {
        signal.start.store(start, SeqCst);
        signal.end.store(system::timestamp(), SeqCst);
        signal.clock.lock().unwrap().join(clock);
        signal.add(-1);
    }
    PROGRESS.wake();
}

struct Handler {
    signal: &'static Signal,
    condition: u32,
    target: i64,
    /// Returns whether it wants to be called again.
    callback: extern "C" fn(i64, usize) -> bool,
    data: usize,
}

static HANDLERS: Mutex<Vec<Handler>> = Mutex::new(Vec::new());
static HANDLER_BELL: LazyLock<Signal> = LazyLock::new(|| {
    start_handling();
    Signal::default()
});
static HANDLING: Post = Post::new();

pub fn start_handling() {
    HANDLING.fill(|| turns::spawn_device_thread(run_handlers));
}

pub fn suspend() {
    HANDLER_BELL.wake();
    HANDLING.vacate();
}

fn run_handlers() {
    loop {
        let is_due =
            |handler: &Handler| satisfies(handler.signal.value.load(SeqCst), handler.condition, handler.target);
        HANDLER_BELL.wait(|_| HANDLERS.lock().unwrap().iter().any(is_due) || suspension::is_wanted());
        let Some(handler) = HANDLERS.lock().unwrap().extract_if(.., |handler| is_due(handler)).next() else {
            if suspension::is_wanted() { return } else { continue }
        };
        if turns::as_the_host(|| (handler.callback)(hsa_signal_load_relaxed(handler.signal), handler.data)) {
            HANDLERS.lock().unwrap().push(handler);
        } else {
            handler.signal.handlers.fetch_sub(1, SeqCst);
            handler.signal.release();
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_signal_async_handler(
    signal: &'static Signal,
    condition: u32,
    target: i64,
    callback: extern "C" fn(i64, usize) -> bool,
    data: usize,
) -> Status {
    signal.references.fetch_add(1, SeqCst);
    signal.handlers.fetch_add(1, SeqCst);
    HANDLERS.lock().unwrap().push(Handler { signal, condition, target, callback, data });
    HANDLER_BELL.wake();
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_create(value: i64, _consumer_count: u32, _consumers: usize, signal: Out<&Signal>) -> Status {
    give(signal, Signal::create(value))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_signal_create(
    value: i64,
    _count: u32,
    _consumers: usize,
    _attributes: u64,
    signal: Out<&Signal>,
) -> Status {
    give(signal, Signal::create(value))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_destroy(signal: Option<&'static Signal>) -> Status {
    signal.map(Signal::release).map_or(INVALID_ARGUMENT, |()| SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_signal_value_pointer(signal: &Signal, pointer: Out<usize>) -> Status {
    let address = signal.value.as_ptr() as usize;
    if !signal.exposed.swap(true, SeqCst) {
        memory::lock(address..address + 8, access::Access::EVERYONE, false);
    }
    give(pointer, address)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_load_relaxed(signal: &Signal) -> i64 {
    signal.seen(signal.value.load(SeqCst))
}

#[unsafe(no_mangle)]
pub extern "C" fn hsa_signal_load_scacquire(signal: &Signal) -> i64 {
    signal.seen(signal.value.load(SeqCst))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_silent_store_relaxed(signal: &Signal, value: i64) {
    signal.after_the_host().value.store(value, SeqCst);
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_store_relaxed(signal: &Signal, value: i64) {
    if let Some(place) = signal.doorbell_of.load(SeqCst).checked_sub(1) {
        queue::ring(place);
    }
    hsa_signal_silent_store_relaxed(signal, value);
    signal.announce();
}

#[unsafe(no_mangle)]
pub extern "C" fn hsa_signal_store_screlease(signal: &Signal, value: i64) {
    hsa_signal_store_relaxed(signal, value);
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_add_relaxed(signal: &Signal, amount: i64) {
    signal.after_the_host().add(amount);
}

#[unsafe(no_mangle)]
extern "C" fn hsa_signal_subtract_relaxed(signal: &Signal, amount: i64) {
    signal.after_the_host().add(amount.wrapping_neg());
}

#[unsafe(no_mangle)]
pub extern "C" fn hsa_signal_wait_scacquire(
    signal: &Signal,
    condition: u32,
    target: i64,
    ticks: u64,
    _hint: u32,
) -> i64 {
    let limit = Some(Duration::from_nanos(ticks)).filter(|&limit| limit >= SHORTEST_WAIT).unwrap_or_default();
    signal.seen(signal.wait_at_most(limit, |value| satisfies(value, condition, target)))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_profiling_get_async_copy_time(signal: &Signal, times: Out<[u64; 2]>) -> Status {
    give(times, [signal.start.load(SeqCst), signal.end.load(SeqCst)])
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_profiling_get_dispatch_time(_agent: u64, signal: &Signal, times: Out<[u64; 2]>) -> Status {
    hsa_amd_profiling_get_async_copy_time(signal, times)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_layout_is_that_of_amd_signal_t() {
        assert_eq!([offset_of!(Signal, value), offset_of!(Signal, start), offset_of!(Signal, references)], [8, 32, 64]);
    }

    #[test]
    fn destroyed_signals_are_reused() {
        let mut addresses = HashSet::new();
        for _ in 0..20_000 {
            let signal = Signal::create(1);
            addresses.insert(&raw const *signal);
            signal.release();
        }
        assert!(addresses.len() < 2 * RETIRED_BEFORE_REUSE);
    }

    #[test]
    fn a_handler_runs_when_its_condition_holds() {
        extern "C" fn pass_on(_value: i64, done: usize) -> bool {
            // SAFETY: the test passes a signal, and signals are never freed.
            unsafe { &*(done as *const Signal) }.add(1);
            false
        }
        let (watched, done) = (Signal::create(2), Signal::create(0));
        hsa_amd_signal_async_handler(watched, 0, 0, pass_on, &raw const *done as usize);
        watched.add(-1);
        assert_eq!(done.wait_at_most(Duration::from_millis(20), |value| value > 0), 0);
        watched.add(-1);
        assert_eq!(done.wait(|value| value > 0), 1);
    }
}
