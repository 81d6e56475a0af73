//! Known defects, and the failures that they are expected to cause.

use std::cell::LazyCell;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::defect::{Defect, DeviceKind};
use super::failure::Failure;
use super::names::check_name;
use super::prediction::{Entry, Prediction};
use super::versions::Versions;
use super::{ExpectAs, Features, name_matches, yaml};
use crate::hip::{Function, Version};
use crate::results::{DefectNote, Record, Variables, steering_variables};
use crate::runtime::{RuntimeInfo, sha256_hex};
use crate::script::{Script, Sighting, Sign};

pub(super) const FORMAT: u32 = 2;
const NARROWING: [&str; 6] = ["device", "architecture", "versions", "subcases", "calling", "environments"];
const BUILT_IN: &str = include_str!("../../manifests/expectations.yaml");

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub format: u32,
    pub defects: Vec<Defect>,
}

#[derive(Default)]
pub struct Expectations {
    /// Those of the user's files come first.
    defects: Vec<Defect>,
    from_files: usize,
    expect_as: Option<ExpectAs>,
    /// Those that the runtime has.
    variables: Variables,
    /// Those of them that a plan has set, any of which may avoid a defect.
    added: Variables,
    /// Where each came from, with a hash of its text.
    origins: Vec<String>,
}

impl Expectations {
    pub fn built_in() -> Result<Self> {
        Self::load(&[], true, &[])
    }

    /// The files may name only the leaves in `ids`.
    pub fn load(files: &[PathBuf], built_in: bool, ids: &[&str]) -> Result<Self> {
        let (mut defects, mut origins) = (Vec::new(), Vec::new());
        let mut add = |what: &str, text: &str| {
            origins.push(format!("{what} with SHA-256 {}", &sha256_hex(text.as_bytes())[..12]));
            parse(text)
        };
        for path in files {
            let text = yaml::read_without_blanks(path, &NARROWING);
            let parsed = text.and_then(|text| add("a file", &text)).and_then(|defects| check_names(defects, ids));
            defects.extend(parsed.with_context(|| format!("{} is not a usable expectations file", path.display()))?);
        }
        let from_files = defects.len();
        if built_in {
            defects.extend(add("the built-in ones", BUILT_IN).context("the built-in expectations are broken")?);
        }
        Ok(Self { defects, from_files, origins, ..Self::default() })
    }

    /// Words that tell these expectations from any others.
    pub fn identity(&self) -> String {
        if self.origins.is_empty() { "none".into() } else { self.origins.join(" and ") }
    }

    pub fn expecting_as(self, expect_as: Option<ExpectAs>) -> Self {
        Self { expect_as, ..self }
    }

    /// For workers that have this process's variables, and those that a plan has `added`.
    pub fn under(self, added: &Variables) -> Self {
        let variables = steering_variables().into_iter().chain(added.clone()).collect();
        Self { variables, added: added.clone(), ..self }
    }

    /// The other versions whose expectations apply to this runtime, nearest first.
    pub fn lenders(&self, runtime: &RuntimeInfo) -> Result<Vec<Version>> {
        let Some(expect_as) = &self.expect_as else { return Ok(Vec::new()) };
        let on_platform = self.defects.iter().enumerate().filter(|(_, defect)| defect.platform == runtime.kind);
        // What a user has noted of this very build adds to what it borrows.
        let lends = |index: usize, range: &Versions| index >= self.from_files || !range.contains(runtime.version);
        let known = on_platform.flat_map(|(index, it)| it.versions.iter().filter(move |range| lends(index, range)));
        let mut chosen = expect_as.choose(runtime.version, &Vec::from_iter(known))?;
        chosen.retain(|&version| version != runtime.version);
        Ok(chosen)
    }

    pub fn defects(&self) -> &[Defect] {
        &self.defects
    }

    pub fn has_defect(&self, name: &str) -> bool {
        self.defects.iter().any(|defect| defect.name == name)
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
            failure.calling.is_empty() && failure.programs.as_ref().is_some_and(|needed| needed.is_subset(features))
        })
    }

    pub fn predict_script<'a>(
        &'a self,
        script: &Script,
        features: &Features,
        runtime: &'a RuntimeInfo,
        device: usize,
    ) -> Prediction<'a> {
        let called: Vec<Function> = script.unrolled(1).into_iter().filter_map(|it| Some(it.call()?.function)).collect();
        let mut prediction = self.predict_where(runtime, device, |failure| {
            failure.programs.as_ref().is_some_and(|needed| needed.is_subset(features))
                && (failure.calling.is_empty() || failure.calling.iter().any(|function| called.contains(function)))
        });
        // Of two that fit, the one that asks more of a script is the likelier cause.
        let demands = |it: &Failure| it.programs.iter().flatten().count() + usize::from(!it.calling.is_empty());
        prediction.entries.sort_by_key(|entry| std::cmp::Reverse(demands(entry.failure)));
        prediction
    }

    /// The one defect by which leaves get the same wrong code from the same function, if that is the only problem.
    pub fn explain_code(&self, problems: &[Sighting], runtime: &RuntimeInfo, device: usize) -> Option<DefectNote> {
        let [Sighting { sign: sign @ Sign::WrongCode { .. }, .. }] = problems else { return None };
        // Many mistakes can be accepted for as many reasons.
        let is_telling = !matches!(sign, Sign::WrongCode { gave, .. } if gave.is_success());
        self.predict_where(runtime, device, |it| is_telling && it.problems.contains(sign)).only_defect()
    }

    /// The defects, of any version, that give this leaf one of its problems. Failing that, those that make the same
    /// call go wrong in the same way in another leaf.
    pub fn resembling(&self, record: &Record, runtime: &RuntimeInfo) -> Vec<&Defect> {
        let in_this_leaf = self.having(runtime, |failure| {
            record.problems.iter().any(|problem| failure.names(problem))
                && failure.leaves.iter().any(|name| name_matches(name, &record.id))
        });
        if in_this_leaf.is_empty() { self.with_the_same_call(&record.problems, runtime) } else { in_this_leaf }
    }

    /// The defects, of any version, that make a call go wrong as in one of these.
    pub fn with_the_same_call(&self, problems: &[Sighting], runtime: &RuntimeInfo) -> Vec<&Defect> {
        let in_a_call = || problems.iter().map(|problem| &problem.sign).filter(|sign| sign.call().is_some());
        self.having(runtime, |failure| in_a_call().any(|sign| failure.problems.contains(sign)))
    }

    fn having(&self, runtime: &RuntimeInfo, fits: impl Fn(&Failure) -> bool) -> Vec<&Defect> {
        self.defects.iter().filter(|it| it.platform == runtime.kind && it.failures.iter().any(&fits)).collect()
    }

    fn predict_where<'a>(
        &'a self,
        runtime: &'a RuntimeInfo,
        device: usize,
        covers: impl Fn(&Failure) -> bool,
    ) -> Prediction<'a> {
        let mut entries = Vec::new();
        let lenders = LazyCell::new(|| self.lenders(runtime).unwrap_or_default());
        for (index, defect) in self.defects.iter().enumerate().filter(|(_, it)| it.platform == runtime.kind) {
            let fits_the_device =
                defect.device.is_none_or(|kind| (kind == DeviceKind::Hardware) == runtime.on_hardware())
                    && defect.architecture.as_ref().is_none_or(|name| runtime.devices[device].has_architecture(name));
            for failure in defect.failures.iter().filter(|failure| covers(failure)) {
                let has = |&version: &Version| defect.versions_of(failure).iter().any(|range| range.contains(version));
                let is_own = has(&runtime.version) && (lenders.is_empty() || index < self.from_files);
                let applies =
                    fits_the_device && failure.happens_with(&self.variables) && (is_own || lenders.iter().any(has));
                let may_be_avoided = !self.added.is_empty() && !failure.environments.contains(&self.added);
                let is_due = applies && !may_be_avoided && (is_own || lenders.first().is_some_and(has));
                entries.push(Entry { defect, failure, applies, is_due });
            }
        }
        Prediction { entries, version: runtime.version, on_hardware: runtime.on_hardware() }
    }
}

fn parse(text: &str) -> Result<Vec<Defect>> {
    let File { defects, .. } = yaml::parse(text, FORMAT)?;
    for Defect { name, reason, versions, failures, .. } in &defects {
        ensure!(!name.trim().is_empty() && !reason.trim().is_empty(), "defect `{name}` needs a name and a reason");
        ensure!(!versions.is_empty() && !failures.is_empty(), "defect `{name}` needs a version and a failure");
        failures.iter().try_for_each(Failure::validate).with_context(|| format!("defect `{name}`"))?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{Seen, Status};
    use crate::runtime::Kind;

    fn expectations(more: &str, failure: &str) -> Expectations {
        let failures = format!("failures: [{{leaves: [a/b], status: fail, message: gave 1, {failure}}}]");
        let text = format!(
            "format: 1\ndefects: [{{name: n, reason: r, platform: amd, versions: [7.2.53211], {failures}, {more}}}]"
        );
        Expectations { defects: parse(&text).unwrap(), ..Expectations::default() }
    }

    fn runtime(version: u32, emulated: bool) -> RuntimeInfo {
        let mut runtime = crate::runtime::Target::Reference.load(Vec::new(), false).unwrap().info;
        runtime.devices[0].architecture = "gfx942:xnack-".into();
        RuntimeInfo { kind: Kind::Amd, version: Version::from_hip(version), emulated, ..runtime }
    }

    fn worded(status: Status, message: &str) -> Seen<'_> {
        Seen { status, message, problems: &[] }
    }

    const TYPED: &str = "
format: 2
defects:
  - {name: code, reason: r, severity: wrong_code, platform: amd, versions: [7.2], failures: [
      {leaves: [a], problems: [{kind: wrong_code, call: hipGraphLaunch, gave: hipSuccess, wanted: an error}]},
      {leaves: [a], problems: [{kind: wrong_bytes, effect: too_much}], subcases: [one]}]}
  - {name: crash, reason: r, severity: crash, platform: amd, versions: [7.2], failures: [
      {leaves: [a], problems: [{kind: crash, call: hipGraphDestroy}]}]}";

    #[test]
    fn a_leaf_is_known_only_if_every_problem_is_and_then_by_its_worst_defect() {
        let expectations = Expectations { defects: parse(TYPED).unwrap(), ..Expectations::default() };
        let runtime = runtime(70253211, true);
        let code = "{kind: wrong_code, call: hipGraphLaunch, gave: hipSuccess, wanted: an error}";
        for (more, defect) in [
            ("", Some("code")),
            ("{kind: wrong_bytes, effect: too_much, subcase: one}", Some("code")),
            ("{kind: wrong_bytes, effect: too_much, subcase: two}", None),
            ("{kind: wrong_bytes, effect: too_much}", None),
            ("{kind: wrong_bytes, effect: slight, subcase: one}", Some("code")),
            ("{kind: wrong_bytes, effect: nothing, subcase: one}", None),
            (&code.replace("Launch", "Upload"), None),
            ("{kind: crash, call: hipGraphDestroy}", Some("crash")),
            ("{kind: crash, call: hipGraphLaunch}", None),
            ("{kind: crash}", None),
        ] {
            let problems: Vec<Sighting> = serde_yaml::from_str(&format!("[{code}, {more}]")).unwrap();
            let seen = Seen { status: Status::Fail, message: "", problems: &problems };
            let known = expectations.predict("a", &runtime, 0).known(seen);
            assert_eq!(known.map(|it| it.name).as_deref(), defect, "{more}");
        }
        assert!(expectations.predict("a", &runtime, 0).known(worded(Status::Crash, "")).is_none());
    }

    #[test]
    fn only_the_expected_way_of_failing_is_known() {
        let (expectations, runtime) = (expectations("", ""), runtime(70253211, true));
        let prediction = expectations.predict("a/b/c", &runtime, 0);
        assert!(prediction.known(worded(Status::Fail, "it gave 1")).is_some());
        assert!(prediction.known(worded(Status::Crash, "it gave 1")).is_none());
        assert!(prediction.known(worded(Status::Fail, "it gave 2\nit gave 1")).is_none());
        assert!(prediction.fixed_by_a_pass().is_some());
        assert!(expectations.predict("a/bc", &runtime, 0).known(worded(Status::Fail, "it gave 1")).is_none());
    }

    #[test]
    fn another_version_is_only_told_where_it_was_seen() {
        let (expectations, runtime) = (expectations("", ""), runtime(70100000, false));
        let prediction = expectations.predict("a/b", &runtime, 0);
        assert!(prediction.known(worded(Status::Fail, "gave 1")).is_none() && prediction.fixed_by_a_pass().is_none());
        assert_eq!(prediction.seen_elsewhere(worded(Status::Fail, "gave 1")).unwrap().seen_in, ["7.2.4"]);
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
