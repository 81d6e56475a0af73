//! Runs generated programs until a count or a time is reached, and sorts out those that fail.

mod findings;
mod symptom;
mod triage;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub use findings::{Finding, Findings, Repeats};

use crate::manifest::Expectations;
use crate::program::{Program, Recipe, generate};
use crate::results::{Attempt, Status};
use crate::runtime::RuntimeInfo;
use symptom::is_fault;

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(60);

/// Runs one program after another, somewhere that a crash does no harm.
pub trait Tester {
    fn run(&mut self, program: &Program, seed: u64) -> Attempt;
    /// The next try gets a new process.
    fn start_afresh(&mut self);
    fn device(&self) -> usize;
}

pub struct Search<'a> {
    pub runtime: &'a RuntimeInfo,
    pub expectations: &'a Expectations,
    pub recipe: Recipe,
    pub seed: u64,
    pub programs: u64,
    pub deadline: Option<Instant>,
    pub interrupted: &'a AtomicBool,
    /// The first fault of the device ends the search.
    pub spares_the_device: bool,
    pub has_faulted: AtomicBool,
    pub findings: Mutex<Findings>,
}

impl Search<'_> {
    /// `progress` is called after each program, with the finding that it added, if any.
    pub fn run<T: Tester>(
        &self,
        jobs: usize,
        new_tester: impl Fn() -> T + Sync,
        progress: impl Fn(&Findings, Option<&Finding>) + Sync,
    ) {
        let taken = AtomicU64::new(0);
        std::thread::scope(|scope| {
            for _ in 0..jobs {
                scope.spawn(|| self.work(&mut new_tester(), &taken, &progress));
            }
        });
    }

    fn work(&self, tester: &mut dyn Tester, taken: &AtomicU64, progress: &impl Fn(&Findings, Option<&Finding>)) {
        // Searches from neighbouring seeds must not share their programs.
        let first_seed = fastrand::Rng::with_seed(self.seed).u64(..);
        while !self.is_over(Duration::ZERO) {
            let number = taken.fetch_add(1, Relaxed);
            if number >= self.programs {
                return;
            }
            let seed = first_seed.wrapping_add(number);
            let program = generate(seed, &self.recipe);
            let attempt = self.try_program(tester, &program, seed);
            let status = attempt.status;
            let added = status.is_failure().then(|| self.triage(tester, program, seed, number + 1, attempt)).flatten();
            if status == Status::NotRun {
                return;
            }
            let mut findings = self.findings();
            findings.programs += 1;
            findings.skipped += u64::from(status == Status::Skip);
            progress(&findings, added.map(|index| &findings.all[index]));
        }
    }

    fn try_program(&self, tester: &mut dyn Tester, program: &Program, seed: u64) -> Attempt {
        let attempt = tester.run(program, seed);
        self.has_faulted.fetch_or(self.spares_the_device && is_fault(&attempt), Relaxed);
        attempt
    }

    fn is_over(&self, overtime: Duration) -> bool {
        self.has_faulted.load(Relaxed)
            || self.interrupted.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() > deadline + overtime)
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().expect("nothing panics while it holds them")
    }
}
