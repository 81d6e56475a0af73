//! Ends the device's threads and starts them again, so that the process can be forked in between.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::JoinHandle;

use crate::turns::Sleepers;
use crate::*;

static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);

/// A lasting thread returns when this holds and it has nothing to do.
pub fn is_wanted() -> bool {
    IS_SUSPENDED.load(SeqCst)
}

/// The place of a lasting thread.
pub struct Post(Mutex<Option<JoinHandle<()>>>);

impl Post {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn fill(&self, start: impl FnOnce() -> JoinHandle<()>) {
        self.0.lock().unwrap().get_or_insert_with(start);
    }

    /// Waits for the thread, which has been told to end, while the device works. Returns whether it ended well.
    pub fn vacate(&self) -> bool {
        let thread = self.0.lock().unwrap().take();
        Sleepers::this_thread().sleep();
        let has_ended_well = thread.is_none_or(|thread| thread.join().is_ok());
        Sleepers::this_thread().wake();
        has_ended_well
    }
}

#[unsafe(no_mangle)]
extern "C" fn hip_graph_cts_suspend() {
    IS_SUSPENDED.store(true, SeqCst);
    queue::suspend();
    signal::suspend();
    turns::suspend();
}

#[unsafe(no_mangle)]
extern "C" fn hip_graph_cts_resume() {
    IS_SUSPENDED.store(false, SeqCst);
    turns::start_watching();
    signal::start_handling();
    queue::resume();
}
