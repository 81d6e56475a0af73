//! The result of one run of a leaf: a line of `results.jsonl`.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use super::shared::Shared;
use super::{Severity, Variables};
use crate::hip::trace::Activity;
use crate::script::{Failure, Sighting, Sign, Step};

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

/// Why a leaf was skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    /// Its tags, versions or needs rule the device out, so it was not started.
    Declared,
    MissingFunction(String),
    NoPeerAccess,
    /// It can make a real GPU fault, so it was not started.
    MayFault,
    /// It found something else lacking as it ran, such as a library or a program.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DefectNote {
    pub name: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The nearest version comes first.
    pub seen_in: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub tags: Shared<Vec<String>>,
    pub device: usize,
    pub seed: u64,
    /// The variables that its plan set for it.
    #[serde(default, skip_serializing_if = "Variables::is_empty")]
    pub environment: Variables,
    pub status: Status,
    pub verdict: Verdict,
    pub seconds: f64,
    pub checks: usize,
    pub message: String,
    /// Each that it had, once for each subcase.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Sighting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skip: Option<Skip>,
    pub apis: Shared<Vec<String>>,
    pub refusals: Shared<Vec<String>>,
    pub rule: Shared<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defect: Option<DefectNote>,
    /// The last calls of a leaf that failed, or with `--trace` every call of any leaf.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// Of a crash, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<String>,
    /// The end of what the worker printed during a leaf that failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// Runs this leaf alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub command: String,
    /// Writes a reproducer of its failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub repro: String,
    /// The leaves after which a polluted leaf fails.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub predecessors: Vec<String>,
}

/// One try at a leaf or a program.
#[derive(Clone)]
pub struct Attempt {
    pub status: Status,
    pub message: String,
    pub problems: Vec<Sighting>,
    pub skip: Option<Skip>,
    pub seconds: f64,
    pub activity: Activity,
    pub output: String,
    /// The first, or in a replay on the model, all.
    pub failures: Vec<Failure>,
    /// If it was recorded.
    pub steps: Vec<Step>,
}

/// What expectations are matched with.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub status: Status,
    pub message: &'a str,
    pub problems: &'a [Sighting],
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
    pub fn seen(&self) -> Seen<'_> {
        Seen { status: self.status, message: &self.message, problems: &self.problems }
    }

    pub fn has_a_device_fault(&self) -> bool {
        self.problems.iter().any(|problem| problem.sign == Sign::DeviceFault {})
    }

    pub fn without_running(status: Status, message: String) -> Self {
        Self {
            status,
            message,
            problems: Vec::new(),
            skip: None,
            seconds: 0.0,
            activity: Activity::default(),
            output: String::new(),
            failures: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl Record {
    pub fn seen(&self) -> Seen<'_> {
        Seen { status: self.status, message: &self.message, problems: &self.problems }
    }

    pub fn not_run(id: &str, seed: u64, cause: &str) -> Self {
        Self {
            id: id.into(),
            tags: Shared::default(),
            device: 0,
            seed,
            environment: Variables::new(),
            status: Status::NotRun,
            verdict: Verdict::Ok,
            seconds: 0.0,
            checks: 0,
            message: cause.into(),
            problems: Vec::new(),
            skip: None,
            apis: Shared::default(),
            refusals: Shared::default(),
            rule: Shared::default(),
            defect: None,
            calls: Vec::new(),
            output: String::new(),
            stack: Vec::new(),
            command: String::new(),
            repro: String::new(),
            predecessors: Vec::new(),
        }
    }

    /// The first problem, without the values, addresses and line numbers that change from run to run.
    pub fn problem(&self) -> &str {
        let line = self.message.lines().next().unwrap_or_default();
        let is_outside_code = |&end: &usize| line[..end].matches('`').count().is_multiple_of(2);
        let ends = ["; ", " (suites/", " (src/"].into_iter().flat_map(|marker| line.match_indices(marker));
        &line[..ends.map(|(end, _)| end).filter(is_outside_code).min().unwrap_or(line.len())]
    }

    /// `<area>/<topic>`.
    pub fn suite(&self) -> &str {
        self.id.match_indices('/').nth(1).map_or(&self.id, |(end, _)| &self.id[..end])
    }
}

/// How a process ended, in the words of a result.
pub fn describe_exit(status: ExitStatus) -> String {
    match status.signal() {
        Some(number) => match signal_hook::low_level::signal_name(number) {
            Some(name) => format!("crashed with {name}"),
            None => format!("crashed with signal {number}"),
        },
        None => format!("exited with code {}", status.code().unwrap_or_default()),
    }
}
