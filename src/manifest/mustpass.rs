//! The leaves that a qualification must account for. The list only grows: each version adds ids to those before it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::yaml;
use crate::runtime::sha256_hex;

const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("../../manifests/mustpass.yaml");

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    versions: Vec<Version>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version {
    version: u32,
    /// Of `added`, so that no id can be taken out unnoticed, even together with its case.
    sha256: String,
    added: Vec<String>,
}

pub struct Mustpass {
    pub version: u32,
    pub ids: Vec<String>,
}

impl Mustpass {
    /// That version of the list, or the latest.
    pub fn load(version: Option<u32>) -> Result<Self> {
        let versions = parse(BUILT_IN).context("the built-in mustpass list is broken")?.versions;
        let latest = versions.len() as u32;
        let version = version.unwrap_or(latest);
        ensure!((1..=latest).contains(&version), "this release has versions 1 to {latest} of the mustpass list");
        Ok(Self { version, ids: versions.into_iter().take(version as usize).flat_map(|each| each.added).collect() })
    }
}

/// A hash of the ids, whatever their order.
pub fn digest_of<'a>(ids: impl IntoIterator<Item = &'a String>) -> String {
    let mut ids: Vec<&str> = ids.into_iter().map(String::as_str).collect();
    ids.sort_unstable();
    sha256_hex(ids.join("\n").as_bytes())
}

fn parse(text: &str) -> Result<File> {
    let file: File = yaml::parse(text, FORMAT)?;
    for (Version { version, sha256, added }, wanted) in file.versions.iter().zip(1..) {
        ensure!(*version == wanted, "version {wanted} is missing");
        ensure!(*sha256 == digest_of(added), "version {version} has been edited; a released id stays on the list");
    }
    Ok(file)
}

#[cfg(test)]
mod updating {
    use std::collections::BTreeSet;

    use super::*;

    const PREAMBLE: &str = "# Written by scripts/update-mustpass. Each version adds ids to those before it.\n";

    impl Mustpass {
        /// The list with a new version for the ids that it lacks, if there are any.
        pub fn brought_up_to_date(text: &str, wanted: &BTreeSet<&String>) -> Result<String> {
            let mut file = parse(text)?;
            let listed: BTreeSet<&String> = file.versions.iter().flat_map(|version| &version.added).collect();
            let lost: Vec<_> = listed.difference(wanted).collect();
            ensure!(lost.is_empty(), "these released leaves are gone, or no longer qualify: {lost:#?}");
            let added: Vec<String> = wanted.difference(&listed).map(|id| id.to_string()).collect();
            if !added.is_empty() {
                file.versions.push(Version {
                    version: file.versions.len() as u32 + 1,
                    sha256: digest_of(&added),
                    added,
                });
            }
            Ok(format!("{PREAMBLE}{}", serde_yaml::to_string(&file)?))
        }
    }
}
