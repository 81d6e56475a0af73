//! Runs one leaf in this process.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Case, Complaint, Leaf, Outcome, Scope, Stop, Test, Traits};
use crate::hip::{self, CallError, ledger, trace};
use crate::results::Skip;
use crate::runtime::{Code, RuntimeInfo, Target, Toolchain, checker, recorder};
use crate::script::Problem;

/// What a main thread has on most systems. It is fixed, so that a runtime's recursion fails alike everywhere.
const STACK_BYTES: usize = 8 << 20;

pub struct Environment {
    /// The suite's own binary.
    pub program: PathBuf,
    pub target: Target,
    pub runtime: RuntimeInfo,
    pub code: Vec<Code>,
    pub toolchain: Option<Box<dyn Toolchain>>,
    pub device: usize,
    pub peer: Option<usize>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Finish {
    Passed,
    PassedWithNote(String),
    /// With a line for each problem.
    Failed(String),
    TimedOut(String),
    Skipped(Skip, String),
}

type Body<'a> = &'a (dyn Fn(&Test) -> Outcome + Sync);

impl Leaf {
    pub fn execute(&self, environment: &Environment, seed: u64) -> Finish {
        self.execute_body(&self.case.body, environment, seed)
    }

    /// Runs what is no case, such as a generated program, as a leaf would run.
    pub fn execute_unlisted(body: Body, environment: &Environment, seed: u64) -> Finish {
        const SCOPE: Scope = Scope { parent: None, module: "", name: "", line: 0, traits: Traits::NONE };
        Self::outside(&Case { scope: SCOPE, file: None, rule: "", body: |_| Ok(()) }).execute_body(
            body,
            environment,
            seed,
        )
    }

    /// Runs on a thread of its own, so that no context stack, capture mode or last error passes from leaf to leaf.
    fn execute_body(&self, body: Body, environment: &Environment, seed: u64) -> Finish {
        let test = Test::new(self, environment, seed);
        environment.runtime.kind.begin_leaf(seed);
        let joined = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().name("leaf".into()).stack_size(STACK_BYTES);
            thread
                .spawn_scoped(scope, || self.run_and_clean_up(body, &test, environment))
                .expect("a thread starts")
                .join()
        });
        let skip = joined.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            test.record(Complaint::unmet(format!("the case panicked; {}", text.unwrap_or_default())), None);
            None
        });
        let progress = test.progress();
        if progress.problems.is_empty() {
            let notes = progress.notes.join("; ");
            let passed = if notes.is_empty() { Finish::Passed } else { Finish::PassedWithNote(notes) };
            return skip.unwrap_or(passed);
        }
        let message = [&progress.problems[..], &progress.notes].concat().join("\n");
        if progress.timed_out { Finish::TimedOut(message) } else { Finish::Failed(message) }
    }

    /// Returns the skip, if the body met a reason for one.
    fn run_and_clean_up(&self, body: Body, test: &Test, environment: &Environment) -> Option<Finish> {
        let outcome = hip::set_device(test.device()).map_err(Stop::from).and_then(|()| {
            trace::current().clear();
            recorder::begin(test.devices());
            body(test)
        });
        let missing = |function: hip::Function| {
            Finish::Skipped(Skip::MissingFunction(function.to_string()), environment.runtime.why_missing(function))
        };
        let mut skip = None;
        match outcome {
            Ok(()) => self.check_that_it_did_something(test),
            Err(Stop::Call(CallError::Missing(function), _)) => skip = Some(missing(function)),
            Err(Stop::Call(error, place)) => test.record(Problem::from(error).into(), Some(place)),
            Err(Stop::NoPeerAccess) => {
                skip = Some(Finish::Skipped(Skip::NoPeerAccess, "needs devices with peer access".into()))
            }
            Err(Stop::Skip(reason)) => skip = Some(Finish::Skipped(Skip::Other, reason.into())),
            Err(Stop::Recorded) => {}
        }
        record_findings(test);
        // After a failure the worker is replaced, and a crash in the clean-up would only hide the cause.
        let clean_up =
            test.progress().problems.is_empty() && !self.ends_its_process() && !test.progress().leaves_its_objects;
        let released = clean_up.then(ledger::release_all);
        match released {
            Some(Err(CallError::Missing(function))) => skip = Some(missing(function)),
            Some(Err(error)) => test
                .record(Complaint::new(error.into(), format!("while releasing what the leaf created, {error}")), None),
            Some(Ok(())) | None => {}
        }
        if clean_up {
            // Work that the body has not waited for runs only now.
            record_findings(test);
        }
        for complaint in environment.runtime.kind.complaints(released == Some(Ok(()))) {
            test.record(Problem::Misuse(complaint).into(), None);
        }
        skip
    }

    fn check_that_it_did_something(&self, test: &Test) {
        let entered = test.progress().entered.clone();
        if let Some(section) = self.sections.iter().find(|section| !entered.contains(section)) {
            test.record(Complaint::unmet(format!("the section {section} was never entered")), None);
        } else if trace::current().checks() == 0 {
            test.record(Complaint::unmet("the leaf checked nothing".into()), None);
        }
    }
}

/// One of each kind, unless the leaf has seen that for itself.
fn record_findings(test: &Test) {
    for complaint in checker::findings(recorder::known_address).into_iter().map(Complaint::from) {
        if test.progress().signs.iter().all(|(sign, _)| *sign != complaint.sign) {
            test.record(complaint, None);
        }
    }
}
