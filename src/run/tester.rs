//! Makes one try after another in a worker, with no verdicts, and replaces the worker when it is lost.

use super::pool::{Pool, Purpose, Seat, Wanted};
use super::supervise::Worker;
use crate::case::Leaf;
use crate::explore::{self, Subject};
use crate::history::Mixture;
use crate::results::{Attempt, Status};
use crate::script::Script;
use crate::search::OnFailure;

/// A runtime that leaks would otherwise grow for as long as the search goes on.
const TRIES_PER_WORKER: usize = 5000;

pub struct Tester<'a> {
    pool: &'a Pool,
    seat: Seat,
    tries_in_worker: usize,
}

impl<'a> Tester<'a> {
    pub(super) fn new(pool: &'a Pool, purpose: Purpose) -> Self {
        Self { pool, seat: pool.take_seat(None, purpose), tries_in_worker: 0 }
    }

    pub fn run_with_fault(&mut self, leaf: &Leaf, seed: u64, fault: &str) -> Attempt {
        self.attempt(|worker| worker.run_with_fault(leaf, seed, fault))
    }

    pub fn replay(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Attempt {
        self.attempt(|worker| worker.replay(script, seed, on_failure))
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Worker) -> Attempt) -> Attempt {
        let (attempt, usable) = match self.pool.worker_at(&mut self.seat, Wanted::NewProcess) {
            Ok(worker) => (work(worker), worker.usable),
            Err(cause) => return Attempt::without_running(Status::NotRun, cause),
        };
        self.tries_in_worker += 1;
        if !usable || self.tries_in_worker == TRIES_PER_WORKER {
            self.start_afresh();
        }
        attempt
    }

    fn start_afresh(&mut self) {
        drop(self.seat.vacate());
        self.tries_in_worker = 0;
    }
}

/// A worker of the runtime under test, and one of the model for what is being shrunk.
pub struct Explorer<'a> {
    pub runtime: Tester<'a>,
    /// Only scripts need it.
    pub model: Option<Tester<'a>>,
}

impl explore::Tester for Explorer<'_> {
    fn device(&self) -> usize {
        self.runtime.seat.device
    }

    fn run(&mut self, subject: &Subject, seed: u64) -> Attempt {
        self.runtime.attempt(|worker| worker.try_out(subject, seed))
    }

    fn draw(&mut self, mixture: &Mixture, seed: u64) -> Attempt {
        self.runtime.attempt(|worker| worker.draw(mixture, seed))
    }

    fn replay(&mut self, script: &Script) -> Attempt {
        self.runtime.replay(script, 0, OnFailure::Stop)
    }

    fn on_model(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Attempt {
        self.model.as_mut().expect("a search for scripts has a model").replay(script, seed, on_failure)
    }

    fn start_afresh(&mut self) {
        self.runtime.start_afresh();
    }
}
