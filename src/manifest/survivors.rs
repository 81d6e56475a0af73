//! Why some injected faults are noticed by no leaf.

use anyhow::{Context, Result};
use serde::Deserialize;
use wildmatch::WildMatch;

use super::yaml;
use crate::runtime::Kind;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survivors {
    #[serde(rename = "format")]
    _format: u32,
    survivors: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    reason: String,
    platform: Option<Kind>,
    faults: Vec<String>,
}

impl Survivors {
    pub fn built_in() -> Result<Self> {
        yaml::parse(include_str!("../../manifests/survivors.yaml"), FORMAT).context("the built-in survivors are broken")
    }

    pub fn reason(&self, fault: &str, platform: Kind) -> Option<&str> {
        let mut groups = self.survivors.iter().filter(|group| group.platform.is_none_or(|only| only == platform));
        groups
            .find(|group| group.faults.iter().any(|name| WildMatch::new(name).matches(fault)))
            .map(|group| group.reason.trim())
    }
}
