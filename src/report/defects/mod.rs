//! What `defects` prints: each defect of the expectations, with what follows from its leaves.

mod page;

use std::collections::BTreeSet;

use itertools::Itertools;
pub use page::{page, reports, versions};
use serde::Serialize;
use serde_json::json;

use crate::case::{Leaf, Tag, leaves};
use crate::manifest::{Defect, Failure, Versions, name_matches};
use crate::results::Severity;
use crate::results::Variables;
use crate::runtime::Kind;

pub struct Entry<'a> {
    defect: &'a Defect,
    frameworks: BTreeSet<&'static str>,
    examples: Vec<Example<'a>>,
}

/// A leaf that shows the defect in one of its versions.
#[derive(Serialize)]
struct Example<'a> {
    version: &'a Versions,
    leaf: &'static str,
    two_devices: bool,
    intermittent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<&'a Variables>,
}

impl<'a> Entry<'a> {
    /// Those without a severity follow the rated defects, and the differences come last.
    pub fn worst_first(defects: impl Iterator<Item = &'a Defect>) -> Vec<Self> {
        let rank = |entry: &Self| (entry.is_difference(), entry.defect.severity.is_none(), entry.defect.severity);
        defects.map(Self::new).sorted_by_key(rank).collect()
    }

    fn new(defect: &'a Defect) -> Self {
        Self {
            defect,
            frameworks: defect.failures.iter().flat_map(leaves_of).filter_map(|leaf| framework(&leaf.id)).collect(),
            examples: defect.versions.iter().filter_map(|version| example(defect, version)).collect(),
        }
    }

    fn is_difference(&self) -> bool {
        self.defect.severity == Some(Severity::Difference)
    }

    /// Every key is there, whether or not it has a value.
    pub fn json(&self) -> String {
        let Self { defect, frameworks, examples } = self;
        let object = json!({
            "name": defect.name,
            "severity": defect.severity,
            "platform": defect.platform,
            "versions": defect.versions,
            "device": defect.device,
            "architecture": defect.architecture,
            "unconfirmed_on_hardware": defect.unconfirmed_on_hardware,
            "reason": defect.reason,
            "calls": defect.calls,
            "expected": defect.expected,
            "authority": defect.authority,
            "evidence": defect.evidence,
            "cuda": defect.cuda,
            "frameworks": frameworks,
            "workaround": defect.workaround,
            "upstream": defect.upstream,
            "fixed_in": defect.fixed_in,
            "examples": examples,
        });
        object.to_string()
    }
}

/// In the order of the failure's names.
fn leaves_of(failure: &Failure) -> impl Iterator<Item = &'static Leaf> {
    failure.leaves.iter().flat_map(|name| leaves().iter().filter(|leaf| name_matches(name, &leaf.id)))
}

/// The framework or library whose calls a leaf makes.
fn framework(id: &str) -> Option<&str> {
    match id.split('/').next_tuple()? {
        ("libraries", "probe") => None,
        ("workloads" | "libraries", name) => Some(name),
        _ => None,
    }
}

/// The first leaf that always fails in that version, or else the first that sometimes does. One that needs no variables
/// comes before both.
fn example<'a>(defect: &'a Defect, version: &'a Versions) -> Option<Example<'a>> {
    let applies =
        |failure: &&Failure| failure.versions.as_ref().is_none_or(|only| only.iter().any(|it| it.overlaps(version)));
    // A leaf's bounds are versions of AMD's runtime.
    let runs = |leaf: &&Leaf| defect.platform == Kind::Nvidia || version.reaches(leaf.since, leaf.until);
    let candidates = defect.failures.iter().filter(applies).filter_map(|failure| {
        let leaf = leaves_of(failure).find(runs)?;
        Some(Example {
            version,
            leaf: &leaf.id,
            two_devices: leaf.has(Tag::multigpu),
            intermittent: failure.intermittent,
            environment: failure.environments.first(),
        })
    });
    candidates.min_by_key(|example| (example.environment.is_some(), example.intermittent))
}
