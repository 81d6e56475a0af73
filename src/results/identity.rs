//! What makes two runs the same. Resuming, merging and verifying all ask here.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Header, Selection};
use crate::runtime::RuntimeInfo;

pub type Variables = BTreeMap<String, String>;

/// Each as `NAME=value`.
pub fn assignments(variables: &Variables) -> impl Iterator<Item = String> {
    variables.iter().map(|(name, value)| format!("{name}={value}"))
}

/// Each shard of a rack may have GPUs of its own.
const DEVICE_PICKERS: [&str; 5] =
    ["HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"];

/// How much two runs have in common. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    /// They test the same thing in the same way, so their results can stand together.
    Setting,
    /// They are shards of one selection.
    Selection,
    /// One can finish the other.
    Run,
}

/// What it is called, and its value in words.
type Trait = (&'static str, String);

impl Header {
    /// Why the two are not that much alike, if they are not. What either has not recorded is not compared.
    pub fn difference(&self, other: &Self, wanted: Likeness) -> Option<String> {
        let (mine, theirs) = (self.traits(other, wanted), other.traits(self, wanted));
        let mut pairs = mine.into_iter().zip(theirs);
        pairs.find(|((_, a), (_, b))| a != b).map(|((what, a), (_, b))| format!("different {what}: {a}, and {b}"))
    }

    fn traits(&self, other: &Self, wanted: Likeness) -> Vec<Trait> {
        let mut traits = vec![("suite versions", self.suite())];
        if let Some((runtime, theirs)) = self.runtime.as_ref().zip(other.runtime.as_ref()) {
            traits.extend([
                ("libraries", library(runtime)),
                ("libraries beneath it", libraries_beneath(runtime, theirs)),
                ("drivers", runtime.driver.clone().unwrap_or("none".into())),
                ("devices", device_kinds(runtime)),
                ("variables", self.variables_unlike(other)),
                ("expectations", self.expectations.clone().unwrap_or_default()),
                ("--expect-as", or_none(self.expected_as.join(" and "))),
            ]);
        }
        if let Some((selection, _)) = self.selection.as_ref().zip(other.selection.as_ref()) {
            let Selection { digest, shard, repeat, every_device, devices, .. } = selection;
            if wanted >= Likeness::Selection {
                traits.extend([
                    ("selections", format!("the leaves with digest {}", &digest[..digest.floor_char_boundary(12)])),
                    ("selections", format!("--repeat {repeat}")),
                    ("selections", format!("each leaf on {} device", if *every_device { "every" } else { "one" })),
                ]);
            }
            if wanted >= Likeness::Run {
                traits.extend([
                    ("selections", shard.map_or_else(|| "no shards".into(), |shard| shard.to_string())),
                    ("selections", format!("devices {devices:?}")),
                    ("selections", format!("seed {}", self.seed)),
                ]);
            }
        }
        traits
    }

    fn variables_unlike(&self, other: &Self) -> String {
        let counts = |name: &str| !DEVICE_PICKERS.contains(&name) && !is_ours(name);
        let unlike =
            self.environment.iter().filter(|&(name, it)| counts(name) && other.environment.get(name) != Some(it));
        or_none(unlike.map(|(name, value)| format!("{name}={value}")).join(" "))
    }
}

fn or_none(words: String) -> String {
    if words.is_empty() { "none".into() } else { words }
}

fn library(runtime: &RuntimeInfo) -> String {
    let hash = runtime.sha256.as_ref().map(|hash| format!(" with SHA-256 {hash}")).unwrap_or_default();
    format!("{} {}{hash}", format!("{:?}", runtime.kind).to_lowercase(), runtime.version)
}

/// Those that the other lacks. Where a file lies makes no difference.
fn libraries_beneath(runtime: &RuntimeInfo, other: &RuntimeInfo) -> String {
    let unlike = runtime.beneath.iter().filter(|it| other.beneath.iter().all(|theirs| theirs.sha256 != it.sha256));
    or_none(unlike.map(ToString::to_string).join(" and "))
}

/// Machines with more or fewer of the same devices test the same thing.
fn device_kinds(runtime: &RuntimeInfo) -> String {
    let kinds: BTreeSet<&str> = runtime.devices.iter().map(|device| device.architecture.as_str()).collect();
    format!("{}{}", if runtime.emulated { "emulated " } else { "" }, kinds.iter().join(" and "))
}

/// The suite's own, and the one that it gives to each worker.
fn is_ours(name: &str) -> bool {
    name.starts_with("HIP_GRAPH_CTS") || name == "HSA_DISABLE_COREDUMP_ON_EXCEPTION"
}

/// Those of this process that can steer a runtime.
pub fn steering_variables() -> Variables {
    const PREFIXES: [&str; 11] =
        ["HIP", "HSA_", "ROCM_", "ROCR_", "ROC_", "AMD_", "GPU_", "DEBUG_HIP_", "DEBUG_CLR_", "CUDA_", "LD_"];
    // Reports get published, and a runner's secrets may share a prefix.
    const SECRETS: [&str; 4] = ["TOKEN", "SECRET", "PASSWORD", "KEY"];
    std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()))
        .filter(|(name, _)| PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !is_ours(name))
        .filter(|(name, _)| !SECRETS.iter().any(|word| name.contains(word)))
        .collect()
}
