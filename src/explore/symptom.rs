//! What went wrong with a program, without the names and values that shrinking changes.

use crate::program::{Program, is_in_a_guard};
use crate::results::{Attempt, Status};
use crate::script::Problem;

pub struct Symptom {
    status: Status,
    problem: Problem,
    is_in_a_guard: bool,
}

pub fn problem_of(attempt: &Attempt) -> &Problem {
    attempt.failures.first().map_or(&Problem::Unmet, |failure| &failure.problem)
}

/// Whether a fault on the device was reported, or a call gave one of the codes that follow one.
pub fn is_fault(attempt: &Attempt) -> bool {
    let mut problems = attempt.failures.iter().map(|failure| &failure.problem);
    attempt.has_a_device_fault()
        || problems.any(|problem| matches!(problem, Problem::WrongCode { .. }) && problem.may_be_a_gpu_fault())
}

impl Symptom {
    pub fn of(program: &Program, attempt: &Attempt) -> Self {
        let problem = problem_of(attempt).clone();
        Self { status: attempt.status, is_in_a_guard: is_in_a_guard(program, &problem), problem }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.status, self.is_in_a_guard) == (other.status, other.is_in_a_guard) && self.problem.is_like(&other.problem)
    }

    pub fn label(&self) -> String {
        if self.is_in_a_guard { "bytes changed that should not have".into() } else { label_of(&self.problem) }
    }
}

/// A finding's name is made from it, so other words would rename every finding.
pub fn label_of(problem: &Problem) -> String {
    match problem {
        Problem::WrongBytes { .. } => "values are wrong".into(),
        Problem::WrongRuns { .. } => "a node ran the wrong number of times".into(),
        Problem::WrongCalls { .. } => "a host function ran the wrong number of times".into(),
        Problem::MissingOrder { .. } => "a node started before its dependency ended".into(),
        Problem::Unawaited { .. } => "nothing makes a node wait for its dependency".into(),
        Problem::Race(_) => "two accesses have no order between them".into(),
        Problem::Unreleased(_) => "a result is read before any release at system scope".into(),
        Problem::WrongOutput { function, path, .. } => format!("{function} gave the wrong {path:?}"),
        Problem::Crash { how, fault: Some(_), .. } => format!("the worker {how}"),
        other => other.to_string(),
    }
}
