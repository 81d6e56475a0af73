//! What is known of one defect, or of one difference that a vendor intends.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Features;
use super::failure::Failure;
use super::versions::Versions;
use crate::results::Severity;
use crate::runtime::Kind;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defect {
    pub name: String,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// The calls that show it, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// What should happen, and on whose word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authority: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workaround: Option<Workaround>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upstream: Vec<Upstream>,
    /// The earliest version that is known to have the fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_in: Option<Versions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cuda: Option<OnCuda>,
    pub platform: Kind,
    pub versions: Vec<Versions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<DeviceKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub architecture: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed_on_hardware: bool,
    /// A program with all of these features can make the GPU fault, so `explore` makes none for real ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults_with: Option<Features>,
    pub failures: Vec<Failure>,
}

/// Another way to the same end.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workaround {
    pub advice: String,
    /// The path of a script that follows the advice, and so passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The variables that the script needs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub environment: BTreeMap<String, String>,
}

/// An issue or a pull request of the vendor's.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upstream {
    pub url: String,
    /// It is about something close, and not about this defect itself.
    #[serde(default)]
    pub related: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    Emulated,
    Hardware,
}

/// What CUDA does with the first leaf of a defect.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnCuda {
    Passes,
    Fails,
    NoSuchCall,
    NotRun,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::manifest::Expectations;

    #[test]
    fn the_built_in_expectations_give_evidence() {
        for defect in Expectations::built_in().unwrap().defects() {
            let is_whole = [&defect.evidence, &defect.expected, &defect.authority].iter().all(|text| text.is_some());
            assert!(is_whole && !defect.calls.is_empty() && defect.cuda.is_some(), "{}", defect.name);
            assert!(defect.severity.is_some(), "{} needs a severity", defect.name);
            assert_ne!(defect.platform, Kind::Reference);
        }
    }
}
