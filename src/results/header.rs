//! What a run says of itself: `run.json`.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Shard, Variables, steering_variables};
use crate::runtime::RuntimeInfo;

const FORMAT: u32 = 1;
/// A hash of the code and the files from which the leaves are made. `build.rs` lists them.
pub const SUITE_DIGEST: &str = env!("SUITE_DIGEST");
pub(super) const HEADER: &str = "run.json";

#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub suite_version: String,
    /// Tells apart builds of one version whose leaves differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite_digest: Option<String>,
    pub command: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    pub seed: u64,
    /// Seconds since 1970.
    pub started: u64,
    /// None until the run has ended.
    pub seconds: Option<f64>,
    /// None if it could not be used.
    pub runtime: Option<RuntimeInfo>,
    pub environment: Variables,
    /// Which it took, in words that differ if they do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expectations: Option<String>,
    /// The other versions whose expectations it took, nearest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expected_as: Vec<String>,
    pub incidents: Vec<Incident>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resumptions: Vec<Resumption>,
    /// In a folder that `report` wrote, the runs whose results it holds, in the order of their lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged: Vec<Merged>,
}

/// What the run set out to do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Selection {
    pub plan: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub specs: Vec<String>,
    /// Of the selected ids, before they are split into shards.
    pub digest: String,
    pub shard: Option<Shard>,
    pub repeat: u64,
    pub every_device: bool,
    pub devices: Vec<usize>,
    /// How many results the finished run has.
    pub results: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Resumption {
    pub command: Vec<String>,
    pub host: Option<String>,
    pub started: u64,
    /// How long the run had taken until then.
    pub seconds_before: f64,
    pub environment: Variables,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Merged {
    pub results: usize,
    pub run: Header,
}

/// Something that went wrong outside any leaf.
#[derive(Clone, Serialize, Deserialize)]
pub struct Incident {
    pub kind: IncidentKind,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IncidentKind {
    Unusable,
    CutShort,
    CrashAtExit,
}

impl Header {
    pub fn new(seed: u64) -> Self {
        Self {
            format: FORMAT,
            suite_version: env!("CARGO_PKG_VERSION").into(),
            suite_digest: Some(SUITE_DIGEST.into()),
            command: std::env::args_os().map(|word| word.to_string_lossy().into()).collect(),
            host: Some(rustix::system::uname().nodename().to_string_lossy().into()),
            seed,
            started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
            seconds: None,
            runtime: None,
            environment: steering_variables(),
            expectations: None,
            expected_as: Vec::new(),
            incidents: Vec::new(),
            selection: None,
            resumptions: Vec::new(),
            merged: Vec::new(),
        }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(HEADER);
        let bytes = std::fs::read(&path)
            .with_context(|| format!("cannot read {}; name the folder that a run wrote with --out", path.display()))?;
        let parse = || {
            // A byte-order mark chooses the encoding, and is dropped.
            let value: serde_json::Value = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
            let format = &value["format"];
            ensure!(*format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
            Ok(serde_json::from_value(value)?)
        };
        parse().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn exists_in(folder: &Path) -> bool {
        folder.join(HEADER).exists()
    }

    pub fn shard(&self) -> Option<Shard> {
        self.selection.as_ref()?.shard
    }

    pub fn on_every_device(&self) -> bool {
        self.selection.as_ref().is_some_and(|selection| selection.every_device)
    }

    /// A fix outdates those, but not the ones of another version.
    pub fn has_its_own_expectations(&self) -> bool {
        self.expected_as.is_empty()
    }

    /// What to call it among other runs.
    pub fn name(&self) -> String {
        let what = self.shard().map_or_else(|| "the run".into(), |shard| shard.to_string());
        self.host.as_ref().map_or_else(|| what.clone(), |host| format!("{what} on {host}"))
    }

    pub fn suite(&self) -> String {
        match &self.suite_digest {
            Some(digest) => format!("{} ({})", self.suite_version, &digest[..digest.floor_char_boundary(12)]),
            None => self.suite_version.clone(),
        }
    }
}
