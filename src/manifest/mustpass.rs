//! The leaves that a qualification must account for. The list only grows: each version adds ids to those before it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::yaml;
use crate::case::{Leaf, Tag, leaves};
use crate::runtime::sha256_hex;

const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("../../manifests/mustpass.yaml");

/// The areas, topics or cases whose leaves need a library, a program or files that the user must supply.
const NEED_SOMETHING_ELSE: [&str; 2] = ["libraries", "golden/bundles/positive/replays/bundle=added"];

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

pub fn needs_something_else(leaf: &Leaf) -> bool {
    NEED_SOMETHING_ELSE.iter().any(|name| crate::select::name_matches(name, &leaf.id))
}

/// Whether the leaf belongs on the list, and so in the qualification plan.
pub fn admits(leaf: &Leaf) -> bool {
    !leaf.has(Tag::hazard) && !needs_something_else(leaf)
}

/// A hash of what this build's own leaves declare.
pub fn suite_digest() -> String {
    let mut text = String::new();
    for leaf in leaves().iter().filter(|leaf| !needs_something_else(leaf)) {
        text.extend([leaf.id.as_str(), leaf.rule()].into_iter().chain(leaf.declared_tags.iter().map(|tag| tag.name())));
    }
    sha256_hex(text.as_bytes())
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
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const PREAMBLE: &str = "# Written by scripts/update-mustpass. Each version adds ids to those before it.\n";

    /// The list with a new version for the leaves that it lacks, if there are any.
    fn brought_up_to_date(text: &str, leaves: &[Leaf]) -> Result<String> {
        let mut file = parse(text)?;
        let listed: BTreeSet<&String> = file.versions.iter().flat_map(|version| &version.added).collect();
        let wanted: BTreeSet<&String> = leaves.iter().filter(|leaf| admits(leaf)).map(|leaf| &leaf.id).collect();
        let lost: Vec<_> = listed.difference(&wanted).collect();
        ensure!(lost.is_empty(), "these released leaves are gone, or no longer qualify: {lost:#?}");
        let added: Vec<String> = wanted.difference(&listed).map(|id| id.to_string()).collect();
        if !added.is_empty() {
            file.versions.push(Version { version: file.versions.len() as u32 + 1, sha256: digest_of(&added), added });
        }
        Ok(format!("{PREAMBLE}{}", serde_yaml::to_string(&file)?))
    }

    #[test]
    fn the_list_is_in_step_with_the_registry() {
        let current = brought_up_to_date(BUILT_IN, leaves()).unwrap();
        match std::env::var_os("UPDATE_MUSTPASS") {
            Some(path) => std::fs::write(path, current).unwrap(),
            None => assert!(current == BUILT_IN, "there are new leaves: run scripts/update-mustpass"),
        }
    }

    #[test]
    fn a_released_id_cannot_be_lost() {
        let plain: Vec<Leaf> = leaves().iter().filter(|leaf| admits(leaf)).take(3).cloned().collect();
        let first = brought_up_to_date("{format: 1, versions: []}", &plain[..2]).unwrap();
        let second = brought_up_to_date(&first, &plain).unwrap();
        assert!(second.starts_with(&first) && second.ends_with(&format!("  added:\n  - {}\n", plain[2].id)));

        let refusal = |text: &str, leaves: &[Leaf]| brought_up_to_date(text, leaves).unwrap_err().to_string();
        assert!(refusal(&second, &plain[1..]).contains(&plain[0].id));
        let without_its_line = second.replace(&format!("  - {}\n", plain[0].id), "");
        assert!(refusal(&without_its_line, &plain[1..]).contains("has been edited"));
        let mut hidden = plain.clone();
        hidden[0].declared_tags.push(Tag::hazard);
        assert!(refusal(&second, &hidden).contains(&plain[0].id));
    }
}
