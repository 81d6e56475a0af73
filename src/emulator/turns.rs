//! Decides when the device works: one packet or copy at a time, and only while the host waits for it.
//!
//! What the library has seen end decides which waits it sends. On a device that ran freely, that would depend on timing.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard};
use std::thread::{JoinHandle, Thread};
use std::time::{Duration, Instant};

use crate::rest::{BETWEEN_LOOKS, Watch};
use crate::suspension::Post;

/// With this much work pending the device runs freely, or the host would find its queues full.
const MOST_BACKLOG: usize = 1024;

/// Work that is not held goes first, and then the earliest that was submitted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    hold: Duration,
    number: u64,
}

/// Some threads, by their kind.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sleepers {
    device: usize,
    host: usize,
    /// Of the host's, those that are in a signal's handler.
    handler: usize,
}

const HOST: Sleepers = Sleepers { device: 0, host: 1, handler: 0 };
const DEVICE: Sleepers = Sleepers { device: 1, host: 0, handler: 0 };
const HANDLER: Sleepers = Sleepers { handler: 1, ..HOST };

#[derive(Default)]
struct Turns {
    submitted: u64,
    backlog: usize,
    ready: BTreeMap<Turn, Thread>,
    /// The device's threads that run, or have been woken.
    awake: usize,
    waiting_hosts: usize,
    /// A signal's handler is running, and has not come to rest.
    is_in_a_handler: bool,
    /// The host has come to rest outside our waits, and has submitted nothing since.
    host_rests: bool,
    /// Counts all that makes an earlier look at the host's threads worthless.
    changes: u64,
    is_watched: bool,
    /// The watcher is to end. It is needed until the other threads have.
    is_dismissed: bool,
}

static TURNS: LazyLock<Mutex<Turns>> = LazyLock::new(|| {
    start_watching();
    Mutex::default()
});
static STALLED: Condvar = Condvar::new();
static WATCHER: Post = Post::new();

thread_local! {
    static KIND: Cell<Sleepers> = const { Cell::new(HOST) };
    static TURN: Cell<Turn> = Cell::default();
}

fn turns() -> MutexGuard<'static, Turns> {
    TURNS.lock().unwrap()
}

/// Makes a change, and then lets the next work run if it may.
fn change(change: impl FnOnce(&mut Turns)) {
    let mut turns = turns();
    change(&mut turns);
    turns.changes += 1;
    let Some(next) = turns.ready.keys().next().filter(|_| turns.awake == 0) else { return };
    // The host may have been woken since it was seen at rest, so a held kernel waits for another look.
    let is_wanted =
        turns.waiting_hosts > 0 || next.hold.is_zero() && (turns.host_rests || turns.backlog > MOST_BACKLOG);
    if is_wanted && !turns.is_in_a_handler {
        turns.grant();
    } else if !std::mem::replace(&mut turns.is_watched, true) {
        STALLED.notify_one();
    }
}

impl Turns {
    fn grant(&mut self) {
        if let Some((_, thread)) = self.ready.pop_first() {
            self.awake += 1;
            thread.unpark();
        }
    }
}

pub fn start_watching() {
    WATCHER.fill(|| std::thread::spawn(watch));
}

pub fn suspend() {
    change(|turns| turns.is_dismissed = true);
    STALLED.notify_one();
    WATCHER.vacate();
}

/// For a host that waits in some way that we do not see: in a sleep, on a lock, or by polling.
fn watch() {
    let (mut seen, mut watch) = (0, Watch::new());
    loop {
        let changes = STALLED.wait_while(turns(), |turns| !turns.is_watched && !turns.is_dismissed).unwrap().changes;
        if std::mem::take(&mut turns().is_dismissed) {
            return;
        }
        if changes != seen {
            (seen, watch) = (changes, Watch::new());
        }
        std::thread::sleep(BETWEEN_LOOKS);
        let is_stalled = |turns: &mut Turns| {
            turns.is_watched = turns.awake == 0 && !turns.ready.is_empty();
            turns.is_watched && turns.changes == seen
        };
        if !is_stalled(&mut turns()) || !watch.is_at_rest() {
            continue;
        }
        let mut turns = turns();
        if is_stalled(&mut turns) {
            (turns.host_rests, turns.is_in_a_handler) = (true, false);
            turns.grant();
        }
    }
}

pub fn spawn_device_thread(work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    change(|turns| turns.awake += 1);
    std::thread::spawn(|| {
        KIND.set(DEVICE);
        work();
        change(|turns| turns.awake -= 1);
    })
}

/// Runs the library's code on the device's thread for handlers.
pub fn as_the_host<T>(handler: impl FnOnce() -> T) -> T {
    KIND.set(HANDLER);
    change(|turns| (turns.awake, turns.is_in_a_handler) = (turns.awake - 1, true));
    let result = handler();
    change(|turns| (turns.awake, turns.is_in_a_handler) = (turns.awake + 1, false));
    KIND.set(DEVICE);
    result
}

impl Sleepers {
    pub fn this_thread() -> Self {
        KIND.get()
    }

    pub fn and(self, other: Self) -> Self {
        Self { device: self.device + other.device, host: self.host + other.host, handler: self.handler + other.handler }
    }

    pub fn sleep(self) {
        change(|turns| {
            turns.awake -= self.device;
            turns.waiting_hosts += self.host;
            turns.is_in_a_handler &= self.handler == 0;
        });
    }

    /// Whoever wakes them calls this, so that no work starts before they have run.
    pub fn wake(self) {
        let mut turns = turns();
        turns.awake += self.device;
        turns.waiting_hosts -= self.host;
        turns.host_rests &= self.host == self.handler;
        turns.is_in_a_handler |= self.handler > 0;
    }
}

pub fn backlog() -> usize {
    turns().backlog
}

impl Turn {
    pub fn submit() -> Self {
        let mut turn = Self::default();
        change(|turns| {
            turns.submitted += 1;
            turns.backlog += 1;
            (turns.host_rests, turn.number) = (false, turns.submitted);
        });
        turn
    }

    /// Returns when this thread, which is one of the device's, may work. That lasts until it next waits.
    pub fn take(self) {
        TURN.set(self);
        change(|turns| {
            turns.ready.insert(self, std::thread::current());
            turns.awake -= 1;
        });
        while turns().ready.contains_key(&self) {
            std::thread::park();
        }
    }

    pub fn finish(self) {
        turns().backlog -= 1;
    }
}

/// After a wait in the middle of this thread's work.
pub fn resume() {
    TURN.get().take();
}

/// Holds this thread's kernel back for at least `time`, and until everything that could overtake it has done so.
pub fn hold(time: Duration) {
    if !time.is_zero() {
        let began = Instant::now();
        Turn { hold: time, ..TURN.get() }.take();
        std::thread::sleep(time.saturating_sub(began.elapsed()));
    }
}
