//! What the top of the page says of a run.

use serde::Serialize;

use crate::report::harm;
use crate::report::text::{facts, first_line, printable, target_of};
use crate::report::{Exit, Judgement, Outcome, Tally, Terms};
use crate::results::{Incident, IncidentKind, Part, gaps};
use crate::runtime::Kind;

#[derive(Serialize)]
pub struct Banner {
    name: String,
    title: String,
    tone: &'static str,
    target: String,
    grounds: Vec<String>,
    facts: Vec<(&'static str, String)>,
    scores: Vec<Vec<String>>,
}

impl Banner {
    pub fn of(parts: &[Part], terms: Option<&Terms>) -> Self {
        let (mut facts, mut scores) = (facts(parts), Vec::new());
        let is_qualification = parts.iter().any(|part| part.header.on_every_device());
        let (title, tone, mut grounds) = match terms.filter(|_| is_qualification) {
            Some(terms) => {
                let judgement = Judgement::of(parts, terms);
                let (titles, rows) = judgement.score_table();
                scores = [titles.iter().map(|&title| title.into()).collect()].into_iter().chain(rows).collect();
                facts.push(("Mustpass", judgement.list_name()));
                (judgement.title(), tone(judgement.exit()), judgement.grounds())
            }
            None => outcome(parts, terms.is_some()),
        };
        grounds.extend(worst_defect(parts));
        let name = match parts.iter().find_map(|part| part.header.runtime.as_ref()) {
            Some(runtime) if runtime.kind == Kind::Amd => format!("HIP {}", runtime.version),
            Some(runtime) if runtime.kind == Kind::Nvidia => format!("CUDA {}", runtime.version),
            Some(_) => "Reference".into(),
            None => "No runtime".into(),
        };
        facts.retain(|(name, _)| *name != "Target");
        Self {
            name,
            title,
            tone,
            target: printable(&target_of(parts)),
            grounds: grounds.iter().map(|line| printable(line)).collect(),
            facts: facts.into_iter().map(|(name, value)| (name, printable(&value))).collect(),
            scores,
        }
    }
}

fn worst_defect(parts: &[Part]) -> Option<String> {
    let failures = parts.iter().flat_map(|part| part.records).filter(|record| record.status.is_failure());
    let groups = harm::by_defect(harm::entries_of(failures));
    let worst = groups.iter().find_map(|&(note, _)| note.filter(|note| !harm::is_difference(note)))?;
    Some(format!("the worst defect that it met is {} ({})", worst.name, harm::severity_name(worst)))
}

fn tone(exit: Exit) -> &'static str {
    match exit {
        Exit::Expected => "good",
        Exit::NewFailure => "bad",
        _ => "unsure",
    }
}

/// What stands in for the verdict where there is none. Gaps matter only if the parts are `meant_whole`.
fn outcome(parts: &[Part], meant_whole: bool) -> (String, &'static str, Vec<String>) {
    let gaps = if meant_whole { gaps(parts) } else { Vec::new() };
    let gaps = gaps.into_iter().map(|message| Incident { kind: IncidentKind::CutShort, message });
    let incidents: Vec<Incident> = parts.iter().flat_map(|part| part.header.incidents.clone()).chain(gaps).collect();
    let tally = Tally::of(parts.iter().flat_map(|part| part.records));
    let exit = Exit::given(&tally, &incidents, parts.iter().any(|part| part.header.has_its_own_expectations()));
    let (title, tone) = match exit {
        Exit::Expected if tally[Outcome::Known] > 0 => ("Known failures, and no new ones", "unsure"),
        Exit::Expected if tally[Outcome::Advisory] > 0 => ("Hardening failures, and no others", "unsure"),
        Exit::Expected => ("Nothing unexpected", tone(exit)),
        Exit::NewFailure => ("New failures", tone(exit)),
        Exit::Fixed => ("Known failures now pass", tone(exit)),
        Exit::AllSkipped => ("Everything was skipped", tone(exit)),
        Exit::NothingSelected => ("Nothing was selected", tone(exit)),
        _ => ("The run is incomplete", tone(exit)),
    };
    let mut grounds: Vec<String> = incidents.iter().map(|incident| first_line(&incident.message).into()).collect();
    grounds.push(match parts {
        [only] if only.header.shard().is_some() => {
            "this is one shard: the report command merges it with the others".into()
        }
        _ => "this is no verdict on conformance, which needs a run with --plan qualification".into(),
    });
    (title.into(), tone, grounds)
}
