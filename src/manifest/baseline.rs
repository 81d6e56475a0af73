//! Writes expectations for the failures of a saved run.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result, ensure};

use super::defect::{Defect, DeviceKind};
use super::expectations::{FORMAT, File};
use super::failure::Failure;
use crate::results::{Record, SavedRun, Status, Verdict};
use crate::script::Sign;

pub fn baseline(run: &SavedRun) -> Result<String> {
    ensure!(run.sides().len() == 1, "that folder holds several runs side by side; name one run");
    let runtime =
        run.header.runtime.as_ref().context("that run could not use its runtime, so it has no failures to record")?;
    let passed: HashSet<&str> =
        run.records.iter().filter(|it| it.status == Status::Pass).map(|it| &it.id[..]).collect();

    let mut by_defect: BTreeMap<(&str, &str), BTreeMap<&str, Vec<&Record>>> = BTreeMap::new();
    for record in run.records.iter().filter(|record| record.status.is_failure()) {
        let unexplained = (record.problem(), "Not yet explained.");
        let defect = record.defect.as_ref().map_or(unexplained, |note| (&note.name, &note.reason));
        by_defect.entry(defect).or_default().entry(&record.id).or_default().push(record);
    }

    let defect = |((name, reason), leaves): ((&str, &str), BTreeMap<&str, Vec<&Record>>)| Defect {
        name: name.into(),
        reason: reason.into(),
        severity: leaves.values().flatten().find_map(|record| record.defect.as_ref()?.severity),
        evidence: None,
        calls: Vec::new(),
        expected: None,
        authority: None,
        workaround: None,
        upstream: Vec::new(),
        fixed_in: None,
        cuda: None,
        platform: runtime.kind,
        versions: vec![runtime.version.into()],
        device: runtime.emulated.then_some(DeviceKind::Emulated),
        architecture: None,
        unconfirmed_on_hardware: false,
        faults_with: None,
        failures: joined(leaves.iter().flat_map(|(id, results)| failures_of(results, passed.contains(id)))),
    };
    Ok(serde_yaml::to_string(&File { format: FORMAT, defects: by_defect.into_iter().map(defect).collect() })?)
}

/// For the failed results of one leaf: an entry for each set of subcases in which it has had a problem.
fn failures_of(results: &[&Record], has_passed: bool) -> Vec<Failure> {
    let intermittent = has_passed || results.iter().any(|it| matches!(it.verdict, Verdict::Flaky | Verdict::Polluted));
    let environments = || Vec::from_iter(Some(results[0].environment.clone()).filter(|it| !it.is_empty()));
    let leaves = || vec![results[0].id.clone()];
    let entry = || Failure { leaves: leaves(), environments: environments(), intermittent, ..Failure::default() };
    let sightings = || results.iter().flat_map(|record| &record.problems);
    let mut by_subcases: BTreeMap<BTreeSet<String>, Vec<Sign>> = BTreeMap::new();
    for sign in sightings().map(|sighting| &sighting.sign) {
        let subcases = sightings().filter(|it| it.sign == *sign).map(|it| it.subcase.clone()).collect::<Option<_>>();
        // Which subcase loses a race is a matter of chance.
        let subcases = subcases
            .filter(|_| !intermittent && !matches!(sign, Sign::MissingOrder {} | Sign::Race {}))
            .unwrap_or_default();
        let signs = by_subcases.entry(subcases).or_default();
        signs.extend((!signs.contains(sign)).then(|| sign.clone()));
    }
    let typed = by_subcases.into_iter().map(|(subcases, problems)| Failure {
        problems,
        subcases: Vec::from_iter(subcases),
        ..entry()
    });
    // Older results have only their words.
    let worded = results.iter().filter(|record| record.problems.is_empty());
    typed
        .chain(worded.map(|it| Failure { status: Some(it.status), message: Some(it.problem().into()), ..entry() }))
        .collect()
}

/// Entries that differ only in their leaves become one.
fn joined(entries: impl Iterator<Item = Failure>) -> Vec<Failure> {
    let mut joined: Vec<Failure> = Vec::new();
    for entry in entries {
        let is_alike = |other: &&mut Failure| {
            (&other.problems, &other.subcases, other.status, &other.message, other.intermittent)
                == (&entry.problems, &entry.subcases, entry.status, &entry.message, entry.intermittent)
        };
        match joined.iter_mut().find(is_alike) {
            Some(other) if other.leaves.ends_with(&entry.leaves) => {}
            Some(other) => other.leaves.extend(entry.leaves),
            None => joined.push(entry),
        }
    }
    joined
}
