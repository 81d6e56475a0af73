//! What a run says of itself: `run.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Shard;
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
    pub environment: BTreeMap<String, String>,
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
    pub environment: BTreeMap<String, String>,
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
            expected_as: Vec::new(),
            incidents: Vec::new(),
            selection: None,
            resumptions: Vec::new(),
            merged: Vec::new(),
        }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(HEADER);
        let read = || {
            let value: serde_json::Value = serde_json::from_slice(&std::fs::read(&path)?)?;
            let format = &value["format"];
            ensure!(*format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
            Ok(serde_json::from_value(value)?)
        };
        read().with_context(|| format!("cannot read {}; name the folder that a run wrote with --out", path.display()))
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

    /// Why the two did not test the same thing in the same way, if they did not.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let differ = |what: &str, [a, b]: [String; 2]| (a != b).then(|| format!("different {what}: {a}, and {b}"));
        differ("suite versions", [self.suite(), other.suite()]).or_else(|| {
            let both = [self.runtime.as_ref()?, other.runtime.as_ref()?];
            differ("libraries", both.map(library))
                .or_else(|| differ("drivers", both.map(|runtime| runtime.driver.clone().unwrap_or("none".into()))))
                .or_else(|| differ("devices", both.map(device_kinds)))
        })
    }
}

fn library(runtime: &RuntimeInfo) -> String {
    let hash = runtime.sha256.as_ref().map(|hash| format!(" with SHA-256 {hash}")).unwrap_or_default();
    format!("{} {}{hash}", format!("{:?}", runtime.kind).to_lowercase(), runtime.version)
}

/// Machines with more or fewer of the same devices test the same thing.
fn device_kinds(runtime: &RuntimeInfo) -> String {
    let kinds: BTreeSet<&str> = runtime.devices.iter().map(|device| device.architecture.as_str()).collect();
    format!("{}{}", if runtime.emulated { "emulated " } else { "" }, Vec::from_iter(kinds).join(" and "))
}

fn steering_variables() -> BTreeMap<String, String> {
    const PREFIXES: [&str; 11] =
        ["HIP", "HSA_", "ROCM_", "ROCR_", "ROC_", "AMD_", "GPU_", "DEBUG_HIP_", "DEBUG_CLR_", "CUDA_", "LD_"];
    // Reports get published, and a runner's secrets may share a prefix.
    const SECRETS: [&str; 4] = ["TOKEN", "SECRET", "PASSWORD", "KEY"];
    std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()))
        .filter(|(name, _)| {
            PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !SECRETS.iter().any(|word| name.contains(word))
        })
        .collect()
}
