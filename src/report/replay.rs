//! What `replay` prints.

use super::console::emit_exit;
use super::{Exit, emit, printable};
use crate::results::{Attempt, Status};
use crate::script::Script;

pub fn replayed(script: &Script, attempt: &Attempt) -> Exit {
    let at = attempt.failures.first().and_then(|it| Some((it.steps.end, script.steps.get(it.steps.start)?)));
    let mut lines = vec![format!("{:<8} {}", attempt.status.name(), attempt.message).trim_end().to_owned()];
    lines.extend(at.map(|(number, step)| format!("At step {number}, which says: {step}")));
    let printed = attempt.output.lines().filter(|_| attempt.status.is_failure());
    lines.extend(attempt.activity.stack.iter().map(String::as_str).chain(printed).map(|line| format!("  {line}")));
    emit(printable(&lines.join("\n")));
    let exit = match attempt.status {
        Status::Pass => Exit::Expected,
        Status::Skip => Exit::AllSkipped,
        Status::NotRun => Exit::Unusable,
        Status::Fail | Status::Crash | Status::Timeout => Exit::NewFailure,
    };
    emit_exit(exit);
    exit
}
