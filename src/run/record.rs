//! The result of one run of a leaf: a line of `results.jsonl`.

use serde::{Deserialize, Serialize};

use super::shared::Shared;
use crate::case::Leaf;
use crate::hip::trace::Activity;
use crate::manifest::Prediction;

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pass,
    Fail,
    Crash,
    Timeout,
    Skip,
    NotRun,
}

/// What it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    Known,
    Regression,
    Fixed,
    Flaky,
    Polluted,
    Advisory,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DefectNote {
    pub name: String,
    pub reason: String,
    pub seen_in: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub tags: Shared<Vec<String>>,
    pub device: usize,
    pub seed: u64,
    pub status: Status,
    pub verdict: Verdict,
    pub seconds: f64,
    pub checks: usize,
    pub message: String,
    pub apis: Shared<Vec<String>>,
    pub refusals: Shared<Vec<String>>,
    pub rule: Shared<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defect: Option<DefectNote>,
    /// The last calls of a leaf that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// The end of what the worker printed during a leaf that failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// Runs this leaf alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub command: String,
    /// The leaves after which a polluted leaf fails.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub predecessors: Vec<String>,
}

/// One try at a leaf or a program.
#[derive(Clone)]
pub struct Attempt {
    pub status: Status,
    pub message: String,
    pub seconds: f64,
    pub activity: Activity,
    pub output: String,
}

/// What further tries showed about a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeatability {
    /// It fails alone, or was not tried again.
    Alone,
    AfterPredecessors,
    Never,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["pass", "fail", "crash", "timeout", "skip", "not_run"][self as usize]
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Fail | Self::Crash | Self::Timeout)
    }
}

impl Verdict {
    pub fn is_new_failure(self) -> bool {
        matches!(self, Self::Regression | Self::Flaky | Self::Polluted)
    }
}

impl Attempt {
    pub fn without_running(status: Status, message: String) -> Self {
        Self { status, message, seconds: 0.0, activity: Activity::default(), output: String::new() }
    }

    /// The one function from status to verdict.
    pub(super) fn judge(
        &self,
        repeatability: Repeatability,
        hardening: bool,
        prediction: &Prediction,
    ) -> (Verdict, Option<DefectNote>) {
        match self.status {
            Status::Skip | Status::NotRun => (Verdict::Ok, None),
            Status::Pass => match prediction.fixed_by_a_pass() {
                Some(defect) if !hardening => (Verdict::Fixed, Some(defect)),
                defect => (Verdict::Ok, defect.or_else(|| prediction.refuted_by_a_pass())),
            },
            Status::Fail | Status::Crash | Status::Timeout => {
                if let Some(defect) = prediction.known(self.status, &self.message) {
                    return (Verdict::Known, Some(defect));
                }
                let verdict = match repeatability {
                    _ if hardening => Verdict::Advisory,
                    Repeatability::Alone => Verdict::Regression,
                    Repeatability::AfterPredecessors => Verdict::Polluted,
                    Repeatability::Never => Verdict::Flaky,
                };
                (verdict, prediction.seen_elsewhere(self.status, &self.message))
            }
        }
    }
}

impl Record {
    pub fn not_run(leaf: &Leaf, seed: u64, cause: &str) -> Self {
        Self {
            id: leaf.id.clone(),
            tags: Vec::from_iter(leaf.tags().map(String::from)).into(),
            device: 0,
            seed,
            status: Status::NotRun,
            verdict: Verdict::Ok,
            seconds: 0.0,
            checks: 0,
            message: cause.into(),
            apis: Shared::default(),
            refusals: Shared::default(),
            rule: leaf.rule().to_owned().into(),
            defect: None,
            calls: Vec::new(),
            output: String::new(),
            command: String::new(),
            predecessors: Vec::new(),
        }
    }

    /// `<area>/<topic>`.
    pub fn suite(&self) -> &str {
        self.id.match_indices('/').nth(1).map_or(&self.id, |(end, _)| &self.id[..end])
    }
}
