//! The one function from status to verdict.

use itertools::Itertools;

use crate::manifest::Prediction;
use crate::results::{Attempt, DefectNote, Status, Verdict};

/// What further tries showed about a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeatability {
    /// It fails alone, or was not tried again.
    Alone,
    AfterPredecessors,
    Never,
}

pub(super) fn judge(
    attempt: &Attempt,
    repeatability: Repeatability,
    hardening: bool,
    prediction: &Prediction,
) -> (Verdict, Option<DefectNote>) {
    match attempt.status {
        Status::Skip | Status::NotRun => (Verdict::Ok, None),
        Status::Pass => match prediction.fixed_by_a_pass() {
            Some(defect) if !hardening => (Verdict::Fixed, Some(defect)),
            defect => (Verdict::Ok, defect.or_else(|| prediction.refuted_by_a_pass())),
        },
        Status::Fail | Status::Crash | Status::Timeout => {
            if let Some(defect) = prediction.known(attempt.seen()) {
                return (Verdict::Known, Some(defect));
            }
            let verdict = match repeatability {
                _ if hardening => Verdict::Advisory,
                Repeatability::Alone => Verdict::Regression,
                Repeatability::AfterPredecessors => Verdict::Polluted,
                Repeatability::Never => Verdict::Flaky,
            };
            (verdict, prediction.seen_elsewhere(attempt.seen()))
        }
    }
}

/// What `--strict` makes of a verdict.
pub(super) fn strictly(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Known | Verdict::Advisory => Verdict::Regression,
        Verdict::Fixed => Verdict::Ok,
        other => other,
    }
}

/// A new problem beside known ones comes first, and those say what they are known as.
pub(super) fn message_for(verdict: Verdict, attempt: &Attempt, prediction: &Prediction) -> String {
    let causes = attempt.problems.iter().map(|problem| (prediction.cause_of(problem), &problem.message));
    let (known, new): (Vec<_>, Vec<_>) = causes.partition(|(cause, _)| cause.is_some());
    if verdict == Verdict::Known || known.is_empty() {
        return attempt.message.clone();
    }
    let known = known.into_iter().filter_map(|(cause, line)| Some(format!("Known as {}: {line}", cause?.name)));
    new.into_iter().map(|(_, line)| line.clone()).chain(known).join("\n")
}
