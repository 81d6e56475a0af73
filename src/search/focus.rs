//! Turns a recording into a script that ends at the leaf's problem, and asks for nothing else.
//!
//! A recording has what the runtime under test did. Where the leaf has not said what it wanted, the model does.

use anyhow::{Context, Result, bail};

use super::fold::{LONG, fold};
use super::{OnFailure, Stage};
use crate::hip::layout::Meaning;
use crate::hip::{Error, Function};
use crate::script::{Action, Call, Code, Data, Failure, Fields, Mention, Problem, Script, Step, Value};

/// What the model fills new memory with. A leaf that has read it has not relied on it.
const GARBAGE: [u8; 4] = [0xCD; 4];

/// The index of the call, the read or the write at which the problem showed.
pub fn culprit(steps: &[Step], failure: &Failure) -> Option<usize> {
    let steps = &steps[..failure.steps.end.min(steps.len())];
    let last_call = |fits: &dyn Fn(&Call) -> bool| steps.iter().rposition(|step| step.call().is_some_and(fits));
    let touches = |step: &Step| matches!(step.action, Action::Call(_) | Action::Read { .. } | Action::Write { .. });
    let exact = match failure.problem {
        Problem::WrongCode { function, found, .. } => {
            last_call(&|call| (call.function, call.code) == (function, found))
        }
        Problem::Crash { .. } | Problem::Hang { .. } => last_call(&|call| call.code == Code::NoReturn),
        _ => None,
    };
    exact.or(steps.iter().rposition(touches))
}

pub fn focus(mut steps: Vec<Step>, failure: &Failure, stage: &mut dyn Stage) -> Result<Script> {
    let at = culprit(&steps, failure).context("it fails before it makes any call")?;
    steps.truncate(failure.steps.end);
    steps.iter_mut().for_each(forget_what_is_unspecified);
    let (end, last) = match failure.problem.clone() {
        Problem::WrongCode { wanted, .. } => (at, with_code(&steps[at], wanted)),
        Problem::Crash { .. } | Problem::Hang { .. } => (at, with_code(&steps[at], Code::Any)),
        Problem::WrongBytes { offset } => (at, narrowed(&steps[at], offset)?),
        Problem::WrongRuns { stamp, wanted, .. } => (at, Action::ExpectRuns { stamp, times: wanted }.into()),
        Problem::MissingOrder { first, then } | Problem::Unawaited { first, then } => {
            (at, Action::ExpectOrder { first, then }.into())
        }
        Problem::Race(_) | Problem::Unreleased(_) => (at + 1, Call::new(Function::hipDeviceSynchronize, []).into()),
        Problem::Leak { resource, round, .. } => {
            let body = steps[round.clone()].iter().cloned().filter_map(relaxed).collect();
            (round.start, Action::ExpectNoLeak { of: resource, steps: body }.into())
        }
        Problem::Misuse(complaint) => bail!("the problem is the leaf's own: {complaint}"),
        Problem::Unmet | Problem::WrongCalls { .. } | Problem::WrongOutput { .. } => {
            difference(&steps, failure, stage)?
        }
    };
    steps.truncate(end);
    let steps: Vec<Step> = steps.into_iter().filter_map(relaxed).chain([last]).collect();
    settled(Script::new(if steps.len() > LONG { fold(steps) } else { steps }), &failure.problem, stage)
}

/// The same for a script that is right by the model, and whose replay has gone wrong.
pub fn ending_at(script: &Script, failure: &Failure, stage: &mut dyn Stage) -> Result<Script> {
    let at = failure.steps.start.min(script.steps.len() - 1);
    let (end, last) = match failure.problem.clone() {
        Problem::WrongBytes { offset } => (at, narrowed(&script.steps[at], offset)?),
        Problem::Unawaited { first, then } => {
            let asks = |step: &Step| matches!(&step.action, Action::ExpectOrder { first: a, then: b } if (&a.node, &b.node) == (&first.node, &then.node));
            // The edge may have been checked in several launches, and a later one has lost it.
            let at = script.steps.iter().rposition(asks).context("no step checks that edge")?;
            (at, script.steps[at].clone())
        }
        Problem::Race(_) | Problem::Unreleased(_) => (at + 1, Call::new(Function::hipDeviceSynchronize, []).into()),
        _ => (at, script.steps[at].clone()),
    };
    let is_a_check = |step: &&Step| matches!(step.action, Action::ExpectRuns { .. } | Action::ExpectOrder { .. });
    let means = script.steps[..end].iter().filter(|step| !is_a_check(step)).cloned().filter_map(relaxed);
    let script = Script::new(means.chain([last]).collect());
    if let Problem::WrongBytes { .. } = failure.problem { settled(script, &failure.problem, stage) } else { Ok(script) }
}

fn with_code(step: &Step, code: Code) -> Step {
    let Some(call) = step.call() else { return relaxed(step.clone()).unwrap_or_else(|| step.clone()) };
    Step { action: Action::Call(Call { code, outputs: Default::default(), ..call.clone() }), ..step.clone() }
}

fn forget_what_is_unspecified(step: &mut Step) {
    let Action::Call(Call { function, outputs, code, .. }) = &mut step.action else { return };
    for field in function.parameters().iter().filter(|field| matches!(field.meaning, Meaning::Unspecified)) {
        outputs.shift_remove(field.name);
    }
    // Whether work has finished yet is a matter of time.
    if matches!(*code, Code::NoReturn | Code::Is(Error::NotReady)) {
        *code = Code::Any;
    }
}

/// The step as a means to an end: it keeps its code, and the outputs that give names.
fn relaxed(mut step: Step) -> Option<Step> {
    let gives_a_name = |value: &Value| {
        let mut gives = false;
        value.clone().each_name(&mut |_, mention| gives |= mention == Mention::Gives);
        gives
    };
    match &mut step.action {
        Action::Call(call) => call.outputs.retain(|_, value| value.retain(&gives_a_name)),
        Action::Read { holds, .. } => *holds = None,
        Action::ExpectCalls { .. } => return None,
        _ => {}
    }
    Some(step)
}

/// A read of only the word that holds the byte at `offset`. What it should hold is for the model to say.
fn narrowed(step: &Step, offset: usize) -> Result<Step> {
    let Action::Read { ref from, side, size, .. } = step.action else { bail!("the wrong bytes were not read last") };
    let (start, size) = if offset / 4 < size / 4 { (offset / 4 * 4, 4) } else { (offset, 1) };
    let holds = Some(Data::of(&GARBAGE[..size]));
    Ok(Step { action: Action::Read { from: from.plus(start), side, size, holds, within: None }, ..step.clone() })
}

/// The step whose result a case's own check has failed on, and its index: the first since the check before in which the
/// model differs from the recording, or else the last before those.
fn difference(steps: &[Step], failure: &Failure, stage: &mut dyn Stage) -> Result<(usize, Step)> {
    let differences = stage.on_model(&Script::new(steps.into()), 0, OnFailure::Compare)?;
    let judged = |difference: &Failure| {
        let index = difference.steps.start;
        let step = match (&difference.problem, &difference.observed) {
            (&Problem::WrongCode { found, .. }, _) => with_code(&steps[index], lenient(found, &steps[index])),
            (Problem::WrongOutput { path, found, .. }, Some(Action::Call(call))) if *found != Value::UNWRITTEN => {
                let outputs = path[1..].iter().rfold(found.clone(), |value, name| {
                    Value::Fields(Fields::from_iter([(name.clone().into(), value)]))
                });
                let call = Call { outputs: Fields::from_iter([(path[0].clone().into(), outputs)]), ..call.clone() };
                Step { action: Action::Call(call), ..steps[index].clone() }
            }
            (&Problem::WrongBytes { offset }, Some(Action::Read { holds: Some(data), .. })) => {
                narrowed(&steps[index], offset)
                    .ok()
                    .filter(|_| !data.bytes()[offset / 4 * 4..].starts_with(&GARBAGE))?
            }
            (Problem::WrongCalls { .. }, Some(observed)) => observed.clone().into(),
            _ => return None,
        };
        Some((index, step))
    };
    // What the model finds is what the leaf wanted.
    let is_relevant = |difference: &&Failure| match failure.problem {
        Problem::WrongCalls { found, wanted } => {
            difference.problem == Problem::WrongCalls { found: wanted, wanted: found }
        }
        _ => true,
    };
    let (recent, earlier): (Vec<_>, Vec<_>) =
        differences.iter().filter(is_relevant).filter_map(judged).partition(|(index, _)| failure.steps.contains(index));
    let found = recent.into_iter().chain(earlier.into_iter().rev()).next();
    found.context(
        "its check is not about a code, an output, memory or a count of calls, which is all that a script sees",
    )
}

/// Where the runtime gave no code of its own, the leaf may have been content with any refusal.
fn lenient(models: Code, recorded: &Step) -> Code {
    let gave_an_error =
        recorded.call().is_some_and(|call| matches!(call.code, Code::Is(code) if code != Error::Success));
    if models.is_success() || gave_an_error { models } else { Code::AnyError }
}

/// Fills in the model's answer to the last step, and stops asking for what the leaf has not looked at.
fn settled(mut script: Script, problem: &Problem, stage: &mut dyn Stage) -> Result<Script> {
    let last = script.steps.len() - 1;
    let is_lost = matches!(problem, Problem::Crash { .. } | Problem::Hang { .. });
    if is_lost {
        script.steps[last] = with_code(&script.steps[last], Code::default());
    }
    for Failure { problem, steps, observed } in stage.on_model(&script, 0, OnFailure::GoOn)? {
        let step = &mut script.steps[steps.start.min(last)];
        match (problem, observed, &mut step.action) {
            (Problem::WrongBytes { .. }, Some(observed), action) => *action = observed,
            (Problem::WrongCode { .. }, _, Action::Call(call)) if steps.start < last => call.code = Code::Any,
            (Problem::WrongCode { .. }, _, Action::Call(call)) if is_lost => call.code = Code::AnyError,
            (Problem::WrongOutput { .. }, _, Action::Call(call)) if steps.start < last => call.outputs.clear(),
            (problem, ..) => bail!("its calls do not pass on the model: {problem}"),
        }
    }
    Ok(script)
}
