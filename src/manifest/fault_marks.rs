//! What may make a real GPU fault, by the failures that are expected to be a `device_fault`.

use anyhow::Result;
use itertools::Itertools;

use super::{Defect, Expectations, Failure, Feature, Features, Versions, name_matches};
use crate::runtime::{Kind, RuntimeInfo};
use crate::script::Sign;

/// Those of one runtime. There are none unless it is on hardware.
#[derive(Default)]
pub struct FaultMarks {
    /// Names, as in a spec, each with the reason for leaving its leaves out.
    leaves: Vec<(String, String)>,
    programs: Vec<Features>,
}

impl FaultMarks {
    /// The built-in expectations count even if `given` lacks them: leaving those out is no wish to take a risk.
    pub fn of(runtime: &RuntimeInfo, given: &Expectations) -> Result<Self> {
        let mut marks = Self::default();
        if !runtime.on_hardware() {
            return Ok(marks);
        }
        let built_in = Expectations::built_in()?;
        let is_here = |defect: &&Defect| defect.platform == runtime.kind;
        let has_this_version = |ranges: &[Versions]| ranges.iter().any(|range| range.contains(runtime.version));
        // A user's file does not make a version known, since it may come from a run that left these leaves out.
        let is_known = built_in.defects().iter().filter(is_here).any(|defect| has_this_version(&defect.versions));
        for defect in given.defects().iter().chain(built_in.defects()).filter(is_here) {
            defect.faults_with.iter().for_each(|features| marks.add_programs(features));
            let faults =
                |failure: &&Failure| runtime.kind == Kind::Amd && failure.problems.contains(&Sign::DeviceFault {});
            for failure in defect.failures.iter().filter(faults) {
                let versions = defect.versions_of(failure);
                let place = match has_this_version(versions) {
                    true => "this version".into(),
                    false if is_known => continue,
                    false => format!(
                        "{}, and this version is unknown",
                        versions.iter().map(Versions::familiar_name).join(", ")
                    ),
                };
                let reason = format!("can make the GPU fault, by {} of {place}", defect.name);
                marks.leaves.extend(failure.leaves.iter().map(|name| (name.clone(), reason.clone())));
                failure.programs.iter().for_each(|features| marks.add_programs(features));
            }
        }
        Ok(marks)
    }

    /// A shape cannot be kept out of a program, so the other features must do.
    fn add_programs(&mut self, features: &Features) {
        let shapes = [Feature::NestedChild, Feature::WideFork, Feature::Large];
        let optional = features.iter().copied().filter(|feature| !shapes.contains(feature)).collect();
        if !self.programs.contains(&optional) {
            self.programs.push(optional);
        }
    }

    /// Why that leaf is not safe, if it is not.
    pub fn reason(&self, id: &str) -> Option<&str> {
        self.leaves.iter().find(|(name, _)| name_matches(name, id)).map(|(_, reason)| reason.as_str())
    }

    /// The features that are not safe together.
    pub fn programs(&self) -> &[Features] {
        &self.programs
    }
}
