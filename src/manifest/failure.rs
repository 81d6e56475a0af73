//! One way in which a defect makes leaves fail.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Features;
use super::versions::Versions;
use crate::hip::Function;
use crate::results::Status;
use crate::script::{Sighting, Sign};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Failure {
    #[serde(default)]
    pub leaves: Vec<String>,
    /// It covers each program that `explore` has shrunk, if that has all of these features.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub programs: Option<Features>,
    /// With these, it covers only scripts of calls, and only those that call one of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calling: Vec<Function>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Sign>,
    /// With `programs`: a wrong code among the problems is expected of every function.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_any_call: bool,
    /// The problems are expected only in these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subcases: Vec<String>,
    /// A crash in any call is expected too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrupts_memory: bool,
    /// With `message`, the looser form of format 1, in place of `problems`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// A part of the first line of the leaf's message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Narrows the defect's versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versions: Option<Vec<Versions>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub intermittent: bool,
}

impl Failure {
    pub(super) fn validate(&self) -> Result<()> {
        ensure!(!self.leaves.is_empty() || self.programs.is_some(), "a failure needs at least one leaf, or `programs`");
        ensure!(self.calling.is_empty() || self.programs.is_some(), "`calling` goes with `programs`");
        ensure!(!self.in_any_call || self.leaves.is_empty(), "`in_any_call` goes with `programs`, not with `leaves`");
        match (self.problems.is_empty() && !self.corrupts_memory, self.status, &self.message) {
            (false, None, None) => {}
            (true, Some(status), Some(message)) => {
                ensure!(status.is_failure(), "a status is fail, crash or timeout");
                ensure!(!message.trim().is_empty(), "an empty message would excuse any failure");
                ensure!(self.subcases.is_empty(), "`subcases` goes with `problems`, not with `message`");
            }
            _ => bail!("a failure needs either `problems`, or both `status` and `message`"),
        }
        Ok(())
    }

    pub(super) fn names(&self, sighting: &Sighting) -> bool {
        let is_in_place =
            self.subcases.is_empty() || sighting.subcase.as_ref().is_some_and(|it| self.subcases.contains(it));
        let covers = |problem: &Sign| match (problem, &sighting.sign) {
            (Sign::WrongCode { gave, wanted, .. }, Sign::WrongCode { gave: it_gave, wanted: it_wanted, .. })
                if self.in_any_call =>
            {
                (gave, wanted) == (it_gave, it_wanted)
            }
            _ => problem.covers(&sighting.sign),
        };
        self.problems.iter().any(covers) && is_in_place
            || self.corrupts_memory && matches!(sighting.sign, Sign::Crash { .. })
    }

    pub(super) fn matches_the_words(&self, status: Status, message: &str) -> bool {
        let first_line = message.lines().next().unwrap_or_default();
        self.status == Some(status) && self.message.as_ref().is_some_and(|part| first_line.contains(part.trim()))
    }

    pub(super) fn loses_its_worker(&self) -> bool {
        self.status.is_some_and(|status| status != Status::Fail)
            || self.corrupts_memory
            || self.problems.iter().any(Sign::ends_the_process)
    }
}
