//! The user's reasons for letting failures stand in a verdict.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::names::check_name;
use super::versions::Versions;
use super::{name_matches, yaml};
use crate::results::Record;
use crate::runtime::{Kind, RuntimeInfo};

const FORMAT: u32 = 1;
const NARROWING: [&str; 5] = ["leaves", "defect", "platform", "versions", "architecture"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    waivers: Vec<Waiver>,
}

/// Every key that is given must match.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub reason: String,
    #[serde(default)]
    leaves: Vec<String>,
    /// Only the failures that an expectation puts down to this defect.
    defect: Option<String>,
    #[serde(default)]
    crash_at_exit: bool,
    platform: Option<Kind>,
    versions: Option<Vec<Versions>>,
    architecture: Option<String>,
}

impl Waiver {
    /// The files may name only the leaves in `ids`.
    pub fn load(files: &[PathBuf], ids: &[&str]) -> Result<Vec<Self>> {
        let mut waivers = Vec::new();
        for path in files {
            let parsed = yaml::read_without_blanks(path, &NARROWING).and_then(|text| parse(&text, ids));
            waivers.extend(parsed.with_context(|| format!("{} is not a usable waivers file", path.display()))?);
        }
        Ok(waivers)
    }

    pub fn excuses(&self, record: &Record, runtime: &RuntimeInfo) -> bool {
        !self.crash_at_exit
            && self.defect.as_ref().is_none_or(|name| record.defect.as_ref().is_some_and(|note| note.name == *name))
            && (self.leaves.is_empty() || self.leaves.iter().any(|name| name_matches(name, &record.id)))
            && self.applies_to(runtime, record.device)
    }

    pub fn excuses_a_crash_at_exit(&self, runtime: &RuntimeInfo) -> bool {
        self.crash_at_exit && (0..runtime.devices.len()).all(|device| self.applies_to(runtime, device))
    }

    fn applies_to(&self, runtime: &RuntimeInfo, device: usize) -> bool {
        self.platform.is_none_or(|platform| platform == runtime.kind)
            && self.versions.as_ref().is_none_or(|ranges| ranges.iter().any(|range| range.contains(runtime.version)))
            && self.architecture.as_ref().is_none_or(|name| runtime.devices[device].has_architecture(name))
    }

    /// What it names.
    pub fn subject(&self) -> String {
        let leaves = (!self.leaves.is_empty()).then(|| self.leaves.join(", "));
        let subjects: Vec<String> = self.defect.iter().cloned().chain(leaves).collect();
        if self.crash_at_exit { "a crash at exit".into() } else { subjects.join(" in ") }
    }
}

fn parse(text: &str, ids: &[&str]) -> Result<Vec<Waiver>> {
    let File { waivers, .. } = yaml::parse(text, FORMAT)?;
    for (waiver, number) in waivers.iter().zip(1..) {
        // YAML reads an empty value as one of these.
        let has_reason = !matches!(waiver.reason.trim(), "" | "~" | "null");
        ensure!(has_reason, "waiver {number} needs a reason");
        let names_failures = !waiver.leaves.is_empty() || waiver.defect.is_some();
        ensure!(
            names_failures != waiver.crash_at_exit,
            "waiver {number} needs `leaves` or `defect`, or else `crash_at_exit: true`"
        );
        waiver.leaves.iter().try_for_each(|name| check_name(name, ids)).with_context(|| format!("waiver {number}"))?;
    }
    Ok(waivers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::DefectNote;

    fn waivers(keys: &str) -> Result<Vec<Waiver>> {
        parse(&format!("{{format: 1, waivers: [{{{keys}}}]}}"), &["graph/clone/a", "graph/edges/b"])
    }

    #[test]
    fn every_key_must_match() {
        let runtime = crate::runtime::Target::Reference.load(Vec::new(), false).unwrap().info;
        let defect = Some(DefectNote { name: "d".into(), reason: "r".into(), severity: None, seen_in: Vec::new() });
        let record = Record { defect, ..Record::not_run("graph/clone/a", 0, "") };
        for (keys, excused) in [
            ("leaves: [graph/clone]", true),
            ("leaves: [graph/edges]", false),
            ("defect: d", true),
            ("defect: e, leaves: [graph]", false),
            ("defect: d, platform: reference, versions: [7..], architecture: reference", true),
            ("defect: d, platform: amd", false),
            ("defect: d, versions: [6.3]", false),
            ("defect: d, architecture: gfx942", false),
            ("crash_at_exit: true", false),
        ] {
            assert_eq!(
                waivers(&format!("reason: r, {keys}")).unwrap()[0].excuses(&record, &runtime),
                excused,
                "{keys}"
            );
        }
    }

    #[test]
    fn a_waiver_needs_a_reason_and_a_subject() {
        for (keys, cause) in [
            ("defect: d", "missing field `reason`"),
            ("defect: d, reason: ' '", "needs a reason"),
            ("defect: d, reason: ~", "needs a reason"),
            ("reason: r", "needs `leaves` or `defect`"),
            ("reason: r, leaves: [graph/clones]", "the nearest is graph/clone"),
        ] {
            let error = format!("{:#}", waivers(keys).err().unwrap());
            assert!(error.contains(cause), "{keys}: {error}");
        }
    }
}
