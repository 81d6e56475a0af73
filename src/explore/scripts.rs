//! Takes a failing script of calls to a finding, with the shrinker that `repro` uses.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::symptom::{is_fault, label_of, problem_of};
use super::{CONFIRMATIONS, Finding, OVERTIME, Repeats, Search, Subject, Tester, Triage};
use crate::hip::Function;
use crate::history::{features_of, is_a_query};
use crate::manifest::Features;
use crate::results::{Attempt, DefectNote};
use crate::script::{Failure, Problem, Script, Step};
use crate::search::{OnFailure, Stage, Trial, ending_at};

const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// A failing script, as small as it could be made, and what further tries have shown of it.
struct Settled {
    script: Script,
    attempt: Attempt,
    repeats: Repeats,
    obstacle: Option<String>,
    features: Features,
}

struct Stages<'a> {
    triage: &'a Triage<'a>,
    tester: &'a mut dyn Tester,
    /// Each try gets a new process, which is slow.
    is_afresh: bool,
}

impl Stage for Stages<'_> {
    fn on_model(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Result<Vec<Failure>> {
        // A judge finds a race in whatever order the work runs, so one seed is as good as all.
        let on_failure = if on_failure == OnFailure::Stop { self.triage.judging } else { on_failure };
        Ok(if seed == 0 { self.tester.on_model(script, seed, on_failure).failures } else { Vec::new() })
    }

    fn on_runtime(&mut self, script: &Script) -> Result<Option<Failure>> {
        ensure!(!self.triage.is_over(OVERTIME), "time has run out");
        if self.is_afresh {
            self.tester.start_afresh();
        }
        Ok(self.triage.attempt(self.tester, &Subject::Calls(script.clone()), 0).failures.into_iter().next())
    }
}

/// The last call to have changed something, if a query has failed. Many defects show in the same few queries.
fn call_looked_at(script: &Script, failure: &Failure) -> Option<Function> {
    let mut calls = script.steps.iter().take(failure.steps.end).filter_map(Step::call).map(|call| call.function).rev();
    calls.next().filter(|&last| is_a_query(last)).and(calls.find(|&function| !is_a_query(function)))
}

/// What has gone wrong, and whether that names a call.
fn label(whole: &Script, failure: &Attempt) -> (String, bool) {
    let (problem, looked_at) = (problem_of(failure), failure.failures.first().and_then(|it| call_looked_at(whole, it)));
    let after = looked_at.map(|function| format!(" after {function}")).unwrap_or_default();
    (label_of(problem) + &after, matches!(problem, Problem::WrongCode { .. } | Problem::WrongOutput { .. }))
}

impl Search<'_> {
    /// Returns the index of the finding, if it is the first of its kind.
    pub(super) fn triage_script(
        &self,
        tester: &mut dyn Tester,
        whole: Script,
        first: u64,
        failure: Attempt,
    ) -> Option<usize> {
        let (label, names_its_call) = label(&whole, &failure);
        let signature = (label, Features::new());
        if names_its_call && self.findings().absorb(&signature) {
            return None;
        }
        // A code that is known to be wrong says enough here, and most failures are such.
        let by_its_code =
            self.triage.expectations.explain_code(&failure.problems, self.triage.runtime, tester.device());
        let finding = Finding { first, ..self.triage.examine(tester, whole, failure, by_its_code) };
        self.findings().add(signature, finding)
    }
}

impl Triage<'_> {
    /// It is shrunk, unless a defect is given for it.
    pub fn examine(
        &self,
        tester: &mut dyn Tester,
        whole: Script,
        failure: Attempt,
        by_its_code: Option<DefectNote>,
    ) -> Finding {
        let ((label, names_its_call), device) = (label(&whole, &failure), tester.device());
        let Settled { script, attempt, repeats, obstacle, features } = match by_its_code {
            Some(_) => Settled {
                script: whole,
                attempt: failure,
                repeats: Repeats::Always,
                obstacle: None,
                features: Features::new(),
            },
            None => self.settled(tester, whole, failure),
        };
        let prediction = self.expectations.predict_script(&script, &features, self.runtime, device);
        let (known, seen_elsewhere) =
            (by_its_code.or(prediction.known(attempt.seen())), prediction.seen_elsewhere(attempt.seen()));
        let identity = if names_its_call { label } else { format!("{label} {features:?}") };
        let name = Finding::name(&attempt, &identity, known.as_ref());
        let faults = attempt.has_a_device_fault() || repeats == Repeats::Spared;
        let subject = Subject::Calls(Script { faults, ..script });
        Finding { name, subject, obstacle, attempt, repeats, known, seen_elsewhere, first: 1, count: 1 }
    }

    fn settled(&self, tester: &mut dyn Tester, whole: Script, failure: Attempt) -> Settled {
        let small = self.shrunk(tester, &whole, &failure);
        let mut confirmed = |script: Script| {
            let tries = (0..CONFIRMATIONS).filter(|_| !self.is_over(OVERTIME)).map(|_| {
                tester.start_afresh();
                self.attempt(tester, &Subject::Calls(script.clone()), 0)
            });
            let again = tries.filter(|it| it.status.is_failure() && problem_of(it).is_like(problem_of(&failure)));
            (again.collect::<Vec<Attempt>>(), script)
        };
        let ((mut again, script), obstacle) = match small.map(&mut confirmed) {
            Ok(small) if !small.0.is_empty() => (small, None),
            Ok(_) => (confirmed(whole), Some("what was shrunk does not fail in a new process".into())),
            Err(error) => (confirmed(whole), Some(format!("{error:#}"))),
        };
        let repeats = self.repeats(again.len(), is_fault(&failure));
        Settled { features: features_of(&script), script, attempt: again.pop().unwrap_or(failure), repeats, obstacle }
    }

    fn shrunk(&self, tester: &mut dyn Tester, whole: &Script, attempt: &Attempt) -> Result<Script> {
        let failure = attempt.failures.first().context("no step has failed")?;
        let mut shrink = |is_afresh: bool| {
            let mut stages = Stages { triage: self, tester, is_afresh };
            let mut script = ending_at(whole, failure, &mut stages)?;
            Trial::begin(&mut stages, &mut script, &failure.problem)?.shrink(script, Instant::now() + SHRINKING_TIME)
        };
        // Some problems show only once in a process.
        shrink(false).or_else(|_| shrink(true))
    }
}
