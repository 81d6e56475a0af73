//! Replays a recording on a runtime, and after each problem again without the calls behind it.

use std::collections::HashMap;

use super::detours::Detours;
use super::load::MOST_STEPS;
use super::stage::{is_in, stage};
use super::{Recording, Remarks};
use crate::explore::{Finding, Subject, Tester, Triage};
use crate::hip::Function;
use crate::hip::purpose::Role;
use crate::history::{Group, features_of};
use crate::manifest::{Feature, Features};
use crate::results::Status;
use crate::script::{Call, Script, Step};
use crate::search::OnFailure;

/// When one function has been behind this many problems, its other calls are left out too.
const MOST_OF_A_FUNCTION: usize = 4;

/// A problem of the runtime's that the program runs into.
pub struct Hit {
    pub finding: Finding,
    /// Of the call at which it first shows.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Checked {
    pub hits: Vec<Hit>,
    pub mistakes: Remarks,
    /// What could not be judged.
    pub gaps: Remarks,
    pub has_judged_a_call: bool,
}

/// `unsafe_features` are those which could make a real GPU fault together.
pub fn check(
    recording: &Recording,
    triage: &Triage,
    tester: &mut dyn Tester,
    has_a_peer: bool,
    unsafe_features: &[Features],
) -> Checked {
    let (mut detours, mut blamed) = (Detours::default(), HashMap::<Function, usize>::new());
    let staged = stage(recording, triage.runtime, has_a_peer, &detours);
    let (mut script, mut checked) =
        (staged.script, Checked { mistakes: staged.mistakes, gaps: staged.gaps, ..Checked::default() });
    note_what_is_missing(recording, &mut checked.gaps);
    let features = features_of(&script);
    if let Some(together) = unsafe_features.iter().find(|it| it.is_subset(&features)) {
        let names = together.iter().copied().map(Feature::name).collect::<Vec<String>>().join(" and ");
        checked
            .gaps
            .add(format!("any call, since programs with {names} can make this GPU fault; give --allow-faults"), None);
        return checked;
    }
    checked.has_judged_a_call = script.steps.iter().any(|step| step.origin.is_some());
    let refused = script.steps.iter().filter(|step| step.call().is_some_and(|call| !call.code.is_success()));
    detours.refusals = Some(refused.filter_map(|step| step.origin).collect());
    while !script.steps.is_empty() {
        let attempt = triage.replay_afresh(tester, &script);
        let Some(end) = attempt.failures.first().map(|failure| failure.steps.end) else {
            if attempt.status != Status::Pass {
                checked.gaps.add(format!("any call, since the replay was given up: {}", attempt.message), None);
                checked.has_judged_a_call = false;
            }
            break;
        };
        let mut finding = triage.examine(tester, script, attempt, None);
        // A whole program has the features of many defects.
        if finding.obstacle.is_some() {
            finding.seen_elsewhere = finding.known.take().or(finding.seen_elsewhere);
        }
        let Subject::Calls(small) = &finding.subject else { unreachable!("a script shrinks to a script") };
        let shown = finding.attempt.failures.first().map_or(end, |failure| failure.steps.end).min(small.steps.len());
        let (line, causes) = causes(&small.steps[..shown]);
        match doubt_of(&finding, small, shown, tester) {
            Some(doubt) => checked.gaps.add(doubt, line),
            None => checked.add(Hit { finding, line }),
        }
        let culprit = line.and_then(|line| recording.call_at(line)).filter(|_| !triage.has_ended());
        let Some(culprit) = culprit else {
            checked.gaps.add("what follows the last problem, for lack of time or since the GPU may have faulted", line);
            break;
        };
        if !detours.take_flags_from(culprit) {
            let count = blamed.entry(culprit.function).and_modify(|count| *count += 1).or_insert(1);
            let is_like_it = |call: &Call| {
                let is_its_launch =
                    is_in(call.function, Group::Launch) && call.arguments.get("exec") == culprit.arguments.get("exec");
                call.function == culprit.function && (*count >= MOST_OF_A_FUNCTION || is_its_launch)
            };
            let alike = recording.steps.iter().filter(|step| step.call().is_some_and(is_like_it));
            detours.left_out.extend(alike.filter_map(|step| step.origin).chain(causes));
            if *count == MOST_OF_A_FUNCTION {
                checked.gaps.add(format!("the calls of {} after its first {count} problems", culprit.function), line);
            }
        }
        script = stage(recording, triage.runtime, has_a_peer, &detours).script;
    }
    checked
}

impl Checked {
    fn add(&mut self, hit: Hit) {
        // A known defect settles whether a call that the runtime took is valid.
        if hit.finding.known.is_some() && hit.line.is_some() {
            self.gaps.0.retain(|_, &mut first_and_count| first_and_count != (hit.line, 1));
        }
        let name = |it: &Finding| it.known.as_ref().map_or(&it.name, |defect| &defect.name).clone();
        match self.hits.iter_mut().find(|earlier| name(&earlier.finding) == name(&hit.finding)) {
            Some(earlier) => earlier.finding.count += 1,
            None => self.hits.push(hit),
        }
    }
}

/// The line of the call at which a problem shows, and the lines without which the program is rid of it.
fn causes(steps: &[Step]) -> (Option<usize>, Vec<usize>) {
    let calls = || steps.iter().rev().filter_map(|step| Some((step.origin?, step.call()?)));
    let last_of = |group: Group| calls().find(|(_, call)| is_in(call.function, group));
    // Work goes wrong in the call that starts it, and shows in a later wait or check.
    let shows_in_a_call = steps.last().is_some_and(|last| last.origin.is_some() && last.call().is_some());
    let work = last_of(Group::Launch).or_else(|| last_of(Group::Enqueue));
    let Some((line, call)) = work.filter(|_| !shows_in_a_call).or_else(|| calls().next()) else {
        return (None, Vec::new());
    };
    // Without its start, a capture's work runs at once, and nothing is made of its graph.
    let is_of_a_capture = !call.function.has_parameter("exec") && !call.function.has_parameter("node");
    let start = calls().find(|(_, it)| it.function.is(Role::CaptureStart)).filter(|_| is_of_a_capture);
    (Some(line), [line].into_iter().chain(start.map(|(line, _)| line)).collect())
}

/// Why an unknown problem is not to be held against the runtime, if it is not.
fn doubt_of(finding: &Finding, script: &Script, shown: usize, tester: &mut dyn Tester) -> Option<String> {
    let last = script.steps[..shown].last().and_then(Step::call);
    if finding.known.is_some() {
        return None;
    }
    if last.is_some_and(|call| !call.code.is_success()) {
        return Some(format!("what this runtime makes of a call that must be refused: {}", finding.headline()));
    }
    let objection = tester.on_model(&script.with(script.steps[..shown].into()), 0, OnFailure::Judge).failures.pop()?;
    Some(format!("whether this runtime is wrong where {}, since {}", finding.headline(), objection.problem))
}

fn note_what_is_missing(recording: &Recording, gaps: &mut Remarks) {
    if recording.thinned > 0 {
        gaps.add(format!("{} calls that repeat earlier ones", recording.thinned), None);
    }
    match (&recording.end, recording.unread_from) {
        (_, line @ Some(_)) => {
            gaps.add(format!("the rest of the recording, which is beyond the limit of {MOST_STEPS} calls"), line)
        }
        (None, _) => gaps.add("what followed the last line, since the file is cut short", None),
        (Some(end), _) => {
            end.lost.iter().for_each(|cause| gaps.add(format!("later calls, which were lost since {cause}"), None))
        }
    }
}
