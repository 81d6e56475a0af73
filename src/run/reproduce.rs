//! Takes a failing leaf to a small script and a C++ program, and makes sure that they show its problem.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::poison::{self, Heap};
use super::{Session, Tester, compiled};
use crate::case::Leaf;
use crate::hip::Function;
use crate::results::{Attempt, Status};
use crate::script::{Action, Failure, Problem, Script, cpp};
use crate::search::{OnFailure, Stage, Trial, focus};

pub struct Reproducer<'a> {
    pub session: &'a Session,
    pub model: &'a Session,
    pub shrinking_time: Duration,
}

pub struct Reproduction {
    pub script: Script,
    pub program: String,
    pub recorded_steps: usize,
    /// How often the script showed the problem, and in how many tries.
    pub shown: (usize, usize),
    /// Why the program itself has not been tried, if it has not.
    pub untried: Option<String>,
}

/// After it, nothing more may run on the device.
#[derive(Debug, thiserror::Error)]
#[error("{0}\nThat may be a fault of the GPU, which is repeated only with --allow-faults")]
pub struct Faulted(pub String);

struct Stages<'a> {
    reproducer: &'a Reproducer<'a>,
    model: Tester<'a>,
    runtime: Tester<'a>,
}

impl Reproducer<'_> {
    fn check_for_a_fault(&self, attempt: &Attempt) -> Result<()> {
        let has_faulted = attempt.failures.iter().any(|failure| failure.problem.may_be_a_gpu_fault());
        ensure!(!(has_faulted && self.session.spares_the_device()), Faulted(attempt.message.clone()));
        Ok(())
    }

    /// Runs the leaf once, in a new process.
    pub fn record(&self, leaf: &'static Leaf, seed: u64) -> Result<Attempt> {
        let attempt = self.session.record_steps(leaf, seed);
        self.check_for_a_fault(&attempt).map(|()| attempt)
    }

    /// `about` begins the account that both files carry.
    pub fn reproduce(&self, recording: Attempt, mut about: Vec<String>) -> Result<Reproduction> {
        let failure = recording.failures.first().context("it fails only as its process exits")?;
        let mut stages = Stages { reproducer: self, model: self.model.tester(), runtime: self.session.tester() };
        let recorded_steps = recording.steps.len();
        let mut whole = focus(recording.steps, failure, &mut stages)?;
        let mut trial = Trial::begin(&mut stages, &mut whole, &failure.problem)?;
        let script = trial.shrink(whole, Instant::now() + self.shrinking_time)?;
        let shown @ (times, tries) = trial.count(&script)?;
        ensure!(times > 0, "its shrunk script showed the problem in none of {tries} tries");

        let often = if times < tries { format!(" in {times} of {tries} tries") } else { String::new() };
        about.push(format!("Seen{often}: {}. That was on {}.", seen(&trial), self.session.runtime().headline()));
        let mut script = Script { about, faults: trial.problem.may_be_a_gpu_fault(), ..script };
        script.validate().context("its script would not load")?;
        let untried = compiled::confirm(self.session, &script, &trial.problem, Heap::Plain).or_else(|plainly| {
            script.about.push(format!("The C++ program shows it with {}={}.", poison::VARIABLE, poison::TUNABLES));
            compiled::confirm(self.session, &script, &trial.problem, Heap::Poisoned).map_err(|_| plainly)
        })?;
        Ok(Reproduction { program: cpp::print(&script), script, recorded_steps, shown, untried })
    }
}

/// The problem, for a reader who has a program before them and no worker.
fn seen(Trial { problem, observed, .. }: &Trial) -> String {
    let within = |function: &Option<_>| function.map(|it: Function| format!(" in {it}")).unwrap_or_default();
    match problem {
        Problem::Crash { fault: Some(fault), .. } => fault.clone(),
        Problem::Crash { function, .. } => format!("it crashes{}", within(function)),
        Problem::Hang { function } => format!("it hangs{}", within(function)),
        Problem::WrongOutput { function, path, found, wanted } if found.new_name().is_some() => {
            format!("{function} gave another `{}` than {wanted}", path.join("."))
        }
        Problem::WrongBytes { .. } if let Some(Action::Read { holds: Some(data), .. }) = observed => {
            format!("the last check finds {data}")
        }
        Problem::MissingOrder { .. } => "a kernel starts before one that it must wait for has ended".into(),
        Problem::WrongRuns { found, wanted, .. } => format!("a kernel has run {found} times, wanted {wanted}"),
        _ => problem.to_string(),
    }
}

fn failures(attempt: Attempt) -> Result<Vec<Failure>> {
    match attempt.status {
        Status::Skip | Status::NotRun => bail!("its calls cannot be replayed: {}", attempt.message),
        _ => Ok(attempt.failures),
    }
}

impl Stage for Stages<'_> {
    fn on_model(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Result<Vec<Failure>> {
        failures(self.model.replay(script, seed, on_failure))
    }

    fn on_runtime(&mut self, script: &Script) -> Result<Option<Failure>> {
        let attempt = self.runtime.replay(script, 0, OnFailure::Stop);
        self.reproducer.check_for_a_fault(&attempt)?;
        Ok(failures(attempt)?.into_iter().next())
    }
}
