//! The reports that have a line for each result: Catch2's compact one, and TAP.

use std::collections::HashMap;

use itertools::Itertools;

use super::digest::{Exit, Outcome, Tally};
use super::reporters::Verbosity;
use super::text::{counted, details, first_line, name, on_one_line, printable, target};
use crate::case::leaves;
use crate::results::{Record, SavedRun};

/// The message, after the name of the defect that explains it.
fn gist(record: &Record) -> String {
    let defect = record.defect.iter().map(|defect| defect.name.as_str());
    on_one_line(&defect.chain([first_line(&record.message)]).filter(|it| !it.is_empty()).join(": "))
}

pub fn compact(run: &SavedRun, verbosity: Verbosity) -> String {
    let scopes: HashMap<&str, _> = leaves().iter().map(|leaf| (leaf.id.as_str(), &leaf.case.scope)).collect();
    let mut lines =
        vec![format!("Testing {}", on_one_line(&target(&run.header))), format!("RNG seed: {}", run.header.seed)];
    for record in &run.records {
        let outcome = Outcome::of(record);
        if outcome != Outcome::Passed || verbosity.passes {
            let place = scopes.get(&record.id[..]).map(|it| format!("suites/{}.rs:{}", it.suite_path(), it.line));
            let gist =
                if outcome == Outcome::Passed { counted(record.checks, "check", "checks") } else { gist(record) };
            let name = name(record, run.header.on_every_device());
            lines.push(format!("{}: {}: {name}: {gist}", place.unwrap_or("suites".into()), outcome.name()));
        }
        lines.extend(verbosity.duration_of(record));
    }
    lines.extend(run.header.incidents.iter().map(|incident| format!("error: {}", on_one_line(&incident.message))));
    let tally = Tally::of(&run.records);
    let counts = tally.shown().into_iter().map(|outcome| format!("{} {}", tally[outcome], outcome.name())).join(" | ");
    lines.push(format!("test cases: {} | {counts}", run.records.len()));
    lines.join("\n")
}

/// It is red exactly where the exit code is.
pub fn tap(run: &SavedRun) -> String {
    let comment = |text: &str| printable(text).lines().map(|line| format!("# {line}")).join("\n");
    let mut lines = vec![comment(&format!("Testing {}\nrng-seed: {}", target(&run.header), run.header.seed))];
    for (record, number) in run.records.iter().zip(1..) {
        let (outcome, name) = (Outcome::of(record), name(record, run.header.on_every_device()));
        lines.push(match outcome {
            Outcome::Fixed if Exit::of(run) == Exit::Expected => format!("ok {number} - {name}"),
            Outcome::Passed => format!("ok {number} - {name}"),
            Outcome::Skipped => format!("ok {number} - {name} # SKIP {}", gist(record)),
            Outcome::Known | Outcome::Differs | Outcome::Advisory => {
                format!("not ok {number} - {name} # TODO {}, {}", outcome.name(), gist(record))
            }
            Outcome::Failed | Outcome::Fixed | Outcome::NotRun => {
                format!("not ok {number} - {name}\n{}", comment(&format!("{}\n{}", outcome.name(), details(record))))
            }
        });
    }
    for (incident, number) in run.header.incidents.iter().zip(run.records.len() + 1..) {
        lines.push(format!("not ok {number} - the run\n{}", comment(&incident.message)));
    }
    lines.push(format!("1..{}", run.records.len() + run.header.incidents.len()));
    lines.join("\n")
}
