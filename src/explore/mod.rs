//! Runs generated graph programs and scripts of calls until a count or a time is reached, and sorts out those that fail.

mod findings;
mod scripts;
mod symptom;
mod triage;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub use findings::{Finding, Findings, Repeats};

use crate::history::{Mixture, first_seed, history};
use crate::manifest::Expectations;
use crate::program::{Program, Recipe, generate};
use crate::results::{Attempt, Status};
use crate::runtime::RuntimeInfo;
use crate::script::Script;
use crate::search::OnFailure;
use symptom::is_fault;

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(60);

/// How often what has been shrunk is tried in a new process.
const CONFIRMATIONS: usize = 3;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// Valid graphs of many shapes
    Graphs,
    /// Long scripts of calls on live objects
    Calls,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub enum Subject {
    Graph(Box<Program>),
    Calls(Script),
}

/// Runs one program after another, somewhere that a crash does no harm.
pub trait Tester {
    fn run(&mut self, subject: &Subject, seed: u64) -> Attempt;
    /// Has the worker make the script of that seed, which costs less than to send it.
    fn draw(&mut self, mixture: &Mixture, seed: u64) -> Attempt;
    fn replay(&mut self, script: &Script) -> Attempt;
    fn on_model(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Attempt;
    /// The next try gets a new process.
    fn start_afresh(&mut self);
    fn device(&self) -> usize;
}

/// What it takes to shrink a failure, and to name it.
pub struct Triage<'a> {
    pub runtime: &'a RuntimeInfo,
    pub expectations: &'a Expectations,
    /// What the model holds against a script that is being shrunk.
    pub judging: OnFailure,
    pub deadline: Option<Instant>,
    pub interrupted: &'a AtomicBool,
    /// The first fault of the device is the end.
    pub spares_the_device: bool,
    pub has_faulted: AtomicBool,
}

pub struct Search<'a> {
    pub triage: Triage<'a>,
    pub kind: Kind,
    pub recipe: Recipe,
    pub mixture: Mixture,
    pub seed: u64,
    pub programs: u64,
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
        while !self.triage.has_ended() {
            let number = taken.fetch_add(1, Relaxed);
            if number >= self.programs {
                return;
            }
            let seed = first_seed(self.seed).wrapping_add(number);
            let program = (self.kind == Kind::Graphs).then(|| generate(seed, &self.recipe));
            let attempt = match &program {
                Some(program) => self.triage.attempt(tester, &Subject::Graph(Box::new(program.clone())), seed),
                None => self.triage.watched(tester.draw(&self.mixture, seed)),
            };
            let (status, calls) = (attempt.status, if program.is_some() { 0 } else { attempt.activity.checks as u64 });
            let added = match program {
                _ if !status.is_failure() => None,
                Some(program) => self.triage_program(tester, program, seed, number + 1, attempt),
                None => self.triage_script(tester, history(seed, &self.mixture), number + 1, attempt),
            };
            if status == Status::NotRun {
                return;
            }
            let mut findings = self.findings();
            findings.programs += 1;
            findings.calls += calls;
            findings.skipped += u64::from(status == Status::Skip);
            progress(&findings, added.map(|index| &findings.all[index]));
        }
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().expect("nothing panics while it holds them")
    }
}

impl Triage<'_> {
    /// In a new process, which it leaves as a program does.
    pub fn replay_afresh(&self, tester: &mut dyn Tester, script: &Script) -> Attempt {
        tester.start_afresh();
        self.watched(tester.replay(script))
    }

    pub fn has_ended(&self) -> bool {
        self.is_over(Duration::ZERO)
    }

    fn attempt(&self, tester: &mut dyn Tester, subject: &Subject, seed: u64) -> Attempt {
        self.watched(tester.run(subject, seed))
    }

    fn watched(&self, attempt: Attempt) -> Attempt {
        self.has_faulted.fetch_or(self.spares_the_device && is_fault(&attempt), Relaxed);
        attempt
    }

    /// By how many of the tries in a new process have failed.
    fn repeats(&self, failures: usize, was_a_fault: bool) -> Repeats {
        match failures {
            CONFIRMATIONS => Repeats::Always,
            0 if self.spares_the_device && was_a_fault => Repeats::Spared,
            0 if self.is_over(OVERTIME) => Repeats::Untried,
            0 => Repeats::Never,
            _ => Repeats::Sometimes,
        }
    }

    fn is_over(&self, overtime: Duration) -> bool {
        self.has_faulted.load(Relaxed)
            || self.interrupted.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() > deadline + overtime)
    }
}
