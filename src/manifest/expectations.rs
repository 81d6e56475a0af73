//! Known defects, and the failures that they are expected to cause.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::defect::{Defect, DeviceKind};
use super::failure::Failure;
use super::names::check_name;
use super::versions::Versions;
use super::{Features, name_matches, yaml};
use crate::results::{DefectNote, Status};
use crate::runtime::{Device, RuntimeInfo};

pub(super) const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("../../manifests/expectations.yaml");

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub format: u32,
    pub defects: Vec<Defect>,
}

#[derive(Default)]
pub struct Expectations(Vec<Defect>);

impl Expectations {
    pub fn built_in() -> Result<Self> {
        Self::load(&[], true, &[])
    }

    /// The files may name only the leaves in `ids`.
    pub fn load(files: &[PathBuf], built_in: bool, ids: &[&str]) -> Result<Self> {
        let mut defects = Vec::new();
        for path in files {
            let parsed = yaml::read(path).and_then(|text| parse(&text)).and_then(|defects| check_names(defects, ids));
            defects.extend(parsed.with_context(|| format!("{} is not a usable expectations file", path.display()))?);
        }
        if built_in {
            defects.extend(parse(BUILT_IN).context("the built-in expectations are broken")?);
        }
        Ok(Self(defects))
    }

    pub fn defects(&self) -> &[Defect] {
        &self.0
    }

    pub fn has_defect(&self, name: &str) -> bool {
        self.0.iter().any(|defect| defect.name == name)
    }

    /// The features that are not safe together on this runtime, whatever its version.
    pub fn hazards(&self, runtime: &RuntimeInfo) -> Vec<Features> {
        let here = self.0.iter().filter(|defect| defect.platform == runtime.kind && runtime.on_hardware());
        here.filter_map(|defect| defect.faults_with.clone()).collect()
    }

    pub fn predict<'a>(&'a self, id: &str, runtime: &'a RuntimeInfo, device: usize) -> Prediction<'a> {
        self.predict_where(runtime, device, |failure| failure.leaves.iter().any(|name| name_matches(name, id)))
    }

    pub fn predict_program<'a>(
        &'a self,
        features: &Features,
        runtime: &'a RuntimeInfo,
        device: usize,
    ) -> Prediction<'a> {
        self.predict_where(runtime, device, |failure| {
            failure.programs.as_ref().is_some_and(|needed| needed.is_subset(features))
        })
    }

    fn predict_where<'a>(
        &'a self,
        runtime: &'a RuntimeInfo,
        device: usize,
        covers: impl Fn(&Failure) -> bool,
    ) -> Prediction<'a> {
        let on_platform = self.0.iter().filter(|defect| defect.platform == runtime.kind);
        let failures =
            on_platform.flat_map(|defect| defect.failures.iter().map(move |failure| Entry { defect, failure }));
        let (here, elsewhere) = failures
            .filter(|entry| covers(entry.failure))
            .partition(|entry| entry.applies_to(runtime, &runtime.devices[device]));
        Prediction { here, elsewhere, on_hardware: runtime.on_hardware() }
    }
}

fn parse(text: &str) -> Result<Vec<Defect>> {
    let File { defects, .. } = yaml::parse(text, FORMAT)?;
    for Defect { name, reason, versions, failures, .. } in &defects {
        ensure!(!name.trim().is_empty() && !reason.trim().is_empty(), "defect `{name}` needs a name and a reason");
        ensure!(!versions.is_empty() && !failures.is_empty(), "defect `{name}` needs a version and a failure");
        for failure in failures {
            ensure!(failure.status.is_failure(), "defect `{name}`: a status is fail, crash or timeout");
            ensure!(
                !failure.leaves.is_empty() || failure.programs.is_some(),
                "defect `{name}`: a failure needs at least one leaf, or `programs`"
            );
            ensure!(!failure.message.trim().is_empty(), "defect `{name}`: an empty message would excuse any failure");
        }
    }
    Ok(defects)
}

fn check_names(defects: Vec<Defect>, ids: &[&str]) -> Result<Vec<Defect>> {
    for defect in &defects {
        let mut names = defect.failures.iter().flat_map(|failure| &failure.leaves);
        names.try_for_each(|name| check_name(name, ids)).with_context(|| format!("defect `{}`", defect.name))?;
    }
    Ok(defects)
}

struct Entry<'a> {
    defect: &'a Defect,
    failure: &'a Failure,
}

impl Entry<'_> {
    fn versions(&self) -> &[Versions] {
        self.failure.versions.as_ref().unwrap_or(&self.defect.versions)
    }

    fn applies_to(&self, runtime: &RuntimeInfo, device: &Device) -> bool {
        self.versions().iter().any(|range| range.contains(runtime.version))
            && self.defect.device.is_none_or(|kind| (kind == DeviceKind::Hardware) == runtime.on_hardware())
            && self.defect.architecture.as_ref().is_none_or(|name| device.has_architecture(name))
    }

    /// Only the first problem counts, so that a known one cannot hide a new one before it.
    fn describes(&self, status: Status, message: &str) -> bool {
        self.failure.status == status
            && message.lines().next().unwrap_or_default().contains(self.failure.message.trim())
    }

    fn note(&self) -> DefectNote {
        DefectNote {
            name: self.defect.name.clone(),
            reason: self.defect.reason.trim().into(),
            severity: self.defect.severity,
            seen_in: self.versions().iter().map(|range| range.familiar_name().into()).collect(),
        }
    }
}

/// What the expectations say of one leaf on one device.
pub struct Prediction<'a> {
    here: Vec<Entry<'a>>,
    /// Those for other versions or devices of the same platform.
    elsewhere: Vec<Entry<'a>>,
    on_hardware: bool,
}

impl Prediction<'_> {
    pub fn is_empty(&self) -> bool {
        self.here.is_empty()
    }

    /// Which of that defect's failures this is, if it is one.
    pub fn place_in(&self, defect: &str) -> Option<usize> {
        let entry = self.here.iter().find(|entry| entry.defect.name == defect)?;
        entry.defect.failures.iter().position(|failure| std::ptr::eq(failure, entry.failure))
    }

    pub fn loses_its_worker(&self) -> bool {
        self.here.iter().any(|entry| entry.failure.status != Status::Fail)
    }

    pub fn known(&self, status: Status, message: &str) -> Option<DefectNote> {
        self.here.iter().find(|entry| entry.describes(status, message)).map(Entry::note)
    }

    pub fn seen_elsewhere(&self, status: Status, message: &str) -> Option<DefectNote> {
        self.elsewhere.iter().find(|entry| entry.describes(status, message)).map(Entry::note)
    }

    /// The defect that a pass shows to be gone.
    pub fn fixed_by_a_pass(&self) -> Option<DefectNote> {
        self.here.iter().find(|entry| !entry.failure.intermittent && !self.is_unconfirmed(entry)).map(Entry::note)
    }

    /// The defect that a pass shows not to happen on this hardware.
    pub fn refuted_by_a_pass(&self) -> Option<DefectNote> {
        self.here.iter().find(|entry| self.is_unconfirmed(entry)).map(Entry::note)
    }

    fn is_unconfirmed(&self, entry: &Entry) -> bool {
        self.on_hardware && entry.defect.unconfirmed_on_hardware
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hip::Version;
    use crate::runtime::Kind;

    fn expectations(more: &str, failure: &str) -> Expectations {
        let failures = format!("failures: [{{leaves: [a/b], status: fail, message: gave 1, {failure}}}]");
        let text = format!(
            "format: 1\ndefects: [{{name: n, reason: r, platform: amd, versions: [7.2.53211], {failures}, {more}}}]"
        );
        Expectations(parse(&text).unwrap())
    }

    fn runtime(version: u32, emulated: bool) -> RuntimeInfo {
        let mut runtime = crate::runtime::Target::Reference.load(Vec::new(), false).unwrap().info;
        runtime.devices[0].architecture = "gfx942:xnack-".into();
        RuntimeInfo { kind: Kind::Amd, version: Version::from_hip(version), emulated, ..runtime }
    }

    #[test]
    fn only_the_expected_way_of_failing_is_known() {
        let (expectations, runtime) = (expectations("", ""), runtime(70253211, true));
        let prediction = expectations.predict("a/b/c", &runtime, 0);
        assert!(prediction.known(Status::Fail, "it gave 1").is_some());
        assert!(prediction.known(Status::Crash, "it gave 1").is_none());
        assert!(prediction.known(Status::Fail, "it gave 2\nit gave 1").is_none());
        assert!(prediction.fixed_by_a_pass().is_some());
        assert!(expectations.predict("a/bc", &runtime, 0).known(Status::Fail, "it gave 1").is_none());
    }

    #[test]
    fn another_version_is_only_told_where_it_was_seen() {
        let (expectations, runtime) = (expectations("", ""), runtime(70100000, false));
        let prediction = expectations.predict("a/b", &runtime, 0);
        assert!(prediction.known(Status::Fail, "gave 1").is_none() && prediction.fixed_by_a_pass().is_none());
        assert_eq!(prediction.seen_elsewhere(Status::Fail, "gave 1").unwrap().seen_in, ["7.2.4"]);
    }

    #[test]
    fn narrowing_and_doubt_decide_whether_a_pass_is_a_fix() {
        for (more, failure, emulated, fixed) in [
            ("device: emulated", "", false, false),
            ("device: hardware", "", false, true),
            ("architecture: gfx942", "", true, true),
            ("architecture: gfx90a", "", true, false),
            ("unconfirmed_on_hardware: true", "", true, true),
            ("unconfirmed_on_hardware: true", "", false, false),
            ("", "intermittent: true", true, false),
            ("", "versions: [6.3]", true, false),
        ] {
            let (expectations, runtime) = (expectations(more, failure), runtime(70253211, emulated));
            assert_eq!(expectations.predict("a/b", &runtime, 0).fixed_by_a_pass().is_some(), fixed, "{more} {failure}");
        }
    }
}
