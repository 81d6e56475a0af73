//! Writes expectations for the failures of a saved run.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result, ensure};

use super::defect::{Defect, DeviceKind};
use super::expectations::{FORMAT, File};
use super::failure::Failure;
use crate::results::{Record, SavedRun, Status, Verdict};

pub fn baseline(run: &SavedRun) -> Result<String> {
    ensure!(run.sides().len() == 1, "that folder holds several runs side by side; name one run");
    let runtime =
        run.header.runtime.as_ref().context("that run could not use its runtime, so it has no failures to record")?;
    let passed: HashSet<&str> =
        run.records.iter().filter(|record| record.status == Status::Pass).map(|record| &record.id[..]).collect();

    // Leaves by defect, then by how they fail.
    type Ways<'a> = BTreeMap<(Status, &'a str, bool), BTreeSet<&'a str>>;
    let mut groups: BTreeMap<(&str, &str), Ways> = BTreeMap::new();
    for record in run.records.iter().filter(|record| record.status.is_failure()) {
        let message = stable_part(record);
        let defect = record.defect.as_ref().map_or((message, "Not yet explained."), |note| (&note.name, &note.reason));
        let intermittent =
            matches!(record.verdict, Verdict::Flaky | Verdict::Polluted) || passed.contains(&record.id[..]);
        groups.entry(defect).or_default().entry((record.status, message, intermittent)).or_default().insert(&record.id);
    }

    let failure = |((status, message, intermittent), leaves): ((Status, &str, bool), BTreeSet<&str>)| Failure {
        leaves: leaves.into_iter().map(String::from).collect(),
        status,
        message: message.into(),
        versions: None,
        programs: None,
        intermittent,
    };
    let defect = |((name, reason), ways): ((&str, &str), Ways)| Defect {
        name: name.into(),
        reason: reason.into(),
        severity: None,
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
        failures: ways.into_iter().map(failure).collect(),
    };
    Ok(serde_yaml::to_string(&File { format: FORMAT, defects: groups.into_iter().map(defect).collect() })?)
}

/// The first problem, without the values, addresses and line numbers that change from run to run.
fn stable_part(record: &Record) -> &str {
    let line = record.message.lines().next().unwrap_or_default();
    &line[..["; ", " (suites/", " (src/"].iter().filter_map(|marker| line.find(marker)).min().unwrap_or(line.len())]
}
