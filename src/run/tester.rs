//! Runs one graph program after another in a worker, and replaces the worker when it is lost.

use super::pool::{Pool, Seat};
use super::{Attempt, Status};
use crate::program::Program;

/// A runtime that leaks would otherwise grow for as long as the search goes on.
const PROGRAMS_PER_WORKER: usize = 5000;

pub struct Tester<'a> {
    pool: &'a Pool,
    seat: Seat,
    programs_in_worker: usize,
}

impl<'a> Tester<'a> {
    pub(super) fn new(pool: &'a Pool) -> Self {
        Self { pool, seat: pool.take_seat(None), programs_in_worker: 0 }
    }

    pub fn device(&self) -> usize {
        self.seat.device
    }

    pub fn run(&mut self, program: &Program, seed: u64) -> Attempt {
        let (attempt, usable) = match self.pool.worker_at(&mut self.seat) {
            Ok(worker) => (worker.try_program(program, seed), worker.usable),
            Err(cause) => return Attempt::without_running(Status::NotRun, cause),
        };
        self.programs_in_worker += 1;
        if !usable || self.programs_in_worker == PROGRAMS_PER_WORKER {
            self.start_afresh();
        }
        attempt
    }

    /// The next program gets a new process.
    pub fn start_afresh(&mut self) {
        drop(self.seat.vacate());
        self.programs_in_worker = 0;
    }
}
