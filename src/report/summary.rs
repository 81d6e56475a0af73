//! `summary.md`.

use std::collections::{HashMap, HashSet};

use super::digest::{self, Exit, Finding, Outcome, SECTIONS, Tally};
use super::document::Block;
use super::harm;
use super::markdown::{fenced, inline, table};
use super::text::{self, details, first_line, label, name, target};
use super::{Judgement, Terms};
use crate::hip::Function;
use crate::results::{Record, SavedRun, Status};

/// CI services limit the size of a summary, so further failures get only their first line.
const DETAILED_FAILURES: usize = 50;

/// How many defects open the summary.
const WORST_DEFECTS: usize = 8;

const FUNCTIONS_LEGEND: &str =
    "How many positive leaves called each function, and how many negative leaves wanted it to refuse a call.";

pub fn render(run: &SavedRun, terms: Option<&Terms>) -> String {
    let (header, tally, exit) = (&run.header, Tally::of(&run.records), Exit::of(run));
    let meaning = digest::reservation(run).unwrap_or_else(|| exit.meaning().into());
    let mut facts = vec![
        format!("- **Target:** {}", inline(&target(header))),
        format!("- **Result:** {}; exit {}, {meaning}", tally.sentence(), exit as u8),
        format!("- **Time:** {:.2} s", header.seconds.unwrap_or_default()),
        format!("- **Suite:** {}, seed {}", inline(&header.suite_version), header.seed),
    ];
    let is_pieced = header.shard().is_some() || !header.merged.is_empty() || !header.resumptions.is_empty();
    for (title, value) in text::facts(&run.parts()) {
        if matches!(title, "Library" | "Beneath" | "Plan") || title == "Evidence" && is_pieced {
            facts.push(format!("- **{title}:** {}", inline(&value)));
        }
    }
    // "Nothing unexpected" must not be taken for conformance.
    if let (Some(terms), [parts]) = (terms.filter(|_| header.on_every_device()), &run.sides()[..]) {
        facts.insert(1, format!("- **Verdict:** {}", Judgement::of(parts, terms).title()));
    }

    let mut blocks = vec!["# hip-graph-cts".into(), facts.join("\n")];
    blocks.extend(header.incidents.iter().map(|incident| fenced(&incident.message)));
    blocks.extend(worst_defects(run));
    blocks.push(suite_table(run, &tally));
    let mut details_left = DETAILED_FAILURES;
    for (outcome, title) in SECTIONS {
        let findings = digest::findings(run, outcome);
        blocks.extend((!findings.is_empty()).then(|| format!("## {title}")));
        for finding in &findings {
            blocks.extend(finding_blocks(finding, outcome, header.on_every_device(), &mut details_left));
        }
    }
    blocks.extend(failure_rates(run));
    let notes = digest::group(digest::passes_with_a_note(run), |record| (&record.id, &record.message));
    if !notes.is_empty() {
        let lines: Vec<String> = notes.keys().map(|(id, note)| format!("- {}: {}", inline(id), inline(note))).collect();
        blocks.extend(["## Passed with a note".into(), lines.join("\n")]);
    }
    for (outcome, title) in [(Outcome::Skipped, "Skipped"), (Outcome::NotRun, "Not run")] {
        let reasons = digest::group(digest::with_outcome(run, outcome), |record| first_line(&record.message));
        if !reasons.is_empty() {
            let rows = reasons.iter().map(|(reason, records)| vec![inline(reason), records.len().to_string()]);
            blocks.extend([format!("## {title}"), table(&["Reason", "Leaves"], rows)]);
        }
    }
    blocks.extend(["## Functions".into(), FUNCTIONS_LEGEND.into(), function_table(run)]);
    blocks.join("\n\n") + "\n"
}

/// Of new failures and known ones alike.
fn worst_defects(run: &SavedRun) -> Vec<String> {
    let is_harmed = |record: &&Record| record.status.is_failure() && record.defect.is_some() && !harm::differs(record);
    let ranks = harm::ranking(harm::entries_of(run.records.iter().filter(is_harmed)), WORST_DEFECTS);
    if ranks.is_empty() {
        return Vec::new();
    }
    vec!["The defects that it met, worst first:".into(), Block::Ranking(ranks).markdown()]
}

/// For a run that has repeated its leaves, those that failed only some of the time.
fn failure_rates(run: &SavedRun) -> Vec<String> {
    let row = |(id, runs): (String, Vec<&Record>)| {
        let failed = runs.iter().filter(|record| record.status.is_failure()).count();
        (0 < failed && failed < runs.len()).then(|| vec![inline(&id), failed.to_string(), runs.len().to_string()])
    };
    let ran = run.records.iter().filter(|record| !matches!(record.status, Status::Skip | Status::NotRun));
    let rows: Vec<Vec<String>> = digest::group(ran, |record| name(record, false)).into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    vec!["## Leaves that fail some of the time".into(), table(&["Leaf", "Failures", "Runs"], rows.into_iter())]
}

fn function_table(run: &SavedRun) -> String {
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for record in run.records.iter().filter(|record| record.status != Status::Skip) {
        let is_positive = record.tags.iter().any(|tag| tag == "positive");
        let (names, column) = if is_positive { (&record.apis, 0) } else { (&record.refusals, 1) };
        names.iter().for_each(|name| counts.entry(name).or_default()[column] += 1);
    }
    let rows = Function::UNDER_TEST.iter().map(|function| {
        let [called, refused] = counts.get(function.name()).copied().unwrap_or_default();
        vec![inline(function.name()), called.to_string(), refused.to_string()]
    });
    table(&["Function", "Positive", "Negative"], rows)
}

fn suite_table(run: &SavedRun, total: &Tally) -> String {
    let columns = total.shown();
    let titles: Vec<&str> = std::iter::once("Suite").chain(columns.iter().map(|outcome| outcome.name())).collect();
    let rows = digest::group(&run.records, Record::suite).into_iter().map(|(suite, records)| {
        let tally = Tally::of(records);
        std::iter::once(inline(suite)).chain(columns.iter().map(|&outcome| tally[outcome].to_string())).collect()
    });
    table(&titles, rows)
}

fn finding_blocks(finding: &Finding, outcome: Outcome, on_every_device: bool, details_left: &mut usize) -> Vec<String> {
    let is_new = matches!(outcome, Outcome::Failed | Outcome::Advisory);
    let mut blocks = Vec::new();
    if let Some(defect) = finding.defect {
        let seen = if is_new { format!(" ({})", inline(&finding.also_seen())) } else { String::new() };
        let title = format!("### {}{seen}: {}", inline(&defect.name), harm::severity_phrase(defect));
        blocks.extend([title, inline(&defect.reason)]);
    }
    let detailed = if is_new { finding.records.len().min(*details_left) } else { 0 };
    *details_left -= detailed;
    for record in &finding.records[..detailed] {
        blocks.extend([
            format!("**{}** {}", label(record), inline(&name(record, on_every_device))),
            fenced(&details(record)),
        ]);
    }
    let brief = |record: &&Record| match is_new {
        true => format!("- {}: {}", inline(&name(record, on_every_device)), inline(first_line(&record.message))),
        false => format!("- {}", inline(&record.id)),
    };
    // One line is enough for all the repeats of a leaf.
    let mut rest = finding.records[detailed..].to_vec();
    let key = |record: &Record| if is_new { name(record, on_every_device) } else { record.id.clone() };
    let mut seen = HashSet::new();
    rest.retain(|record| seen.insert((key(record), is_new.then(|| first_line(&record.message)))));
    let rest: Vec<String> = rest.iter().map(brief).collect();
    blocks.extend((!rest.is_empty()).then(|| rest.join("\n")));
    blocks
}
