//! The leaves that a qualification must account for. The list only grows: each version adds ids to those before it,
//! and says which leaves have a new basis.

#[cfg(test)]
mod updating;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{name_matches, yaml};
use crate::runtime::sha256_hex;

const FORMAT: u32 = 1;
const BUILT_IN: &str = include_str!("../../manifests/mustpass.yaml");
/// The versions up to this one record no bases, so a file beside the list has theirs.
const LAST_WITHOUT_BASES: u32 = 2;
const FIRST_BASES: &str = include_str!("../../manifests/mustpass-first-bases.yaml");

/// For each basis, the names of the leaves that now have it. A leaf that no version has named is `core`.
type Bases = BTreeMap<String, Vec<String>>;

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
    /// Of the rest, so that no id can be taken out unnoticed, even together with its case.
    sha256: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    added: Vec<String>,
    #[serde(default, skip_serializing_if = "Bases::is_empty")]
    bases: Bases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstBases {
    #[serde(rename = "format")]
    _format: u32,
    sha256: String,
    bases: Bases,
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

    /// The basis that each id had in this version. The latest gives none, since the leaves have its bases now.
    pub fn former_bases(&self) -> BTreeMap<String, String> {
        let versions = parse(BUILT_IN).expect("the list has been loaded").versions;
        let earlier = versions.get(..self.version as usize).filter(|earlier| earlier.len() < versions.len());
        earlier.map(|earlier| bases_after(earlier, &first_bases())).unwrap_or_default()
    }
}

/// A hash of the ids, whatever their order.
pub fn digest_of<'a>(ids: impl IntoIterator<Item = &'a String>) -> String {
    let mut ids: Vec<&str> = ids.into_iter().map(String::as_str).collect();
    ids.sort_unstable();
    sha256_hex(ids.join("\n").as_bytes())
}

fn digest_with_bases(added: &[String], bases: &Bases) -> String {
    let lines: Vec<String> = pairs(bases).map(|(basis, name)| format!("{basis} {name}")).collect();
    digest_of(added.iter().chain(&lines))
}

fn pairs(bases: &Bases) -> impl Iterator<Item = (&String, &String)> {
    bases.iter().flat_map(|(basis, names)| names.iter().map(move |name| (basis, name)))
}

fn first_bases() -> Bases {
    let FirstBases { sha256, bases, .. } = yaml::parse(FIRST_BASES, FORMAT).expect("the first bases can be read");
    assert_eq!(sha256, digest_with_bases(&[], &bases), "the bases of the first versions have been edited");
    bases
}

/// By id. A name stands only for the ids that were on the list when it was written.
fn bases_after(versions: &[Version], first_bases: &Bases) -> BTreeMap<String, String> {
    let mut by_id = BTreeMap::new();
    for Version { version, added, bases, .. } in versions {
        by_id.extend(added.iter().map(|id| (id.clone(), "core".to_owned())));
        let first = pairs(first_bases).filter(|_| *version <= LAST_WITHOUT_BASES);
        for (basis, name) in first.chain(pairs(bases)) {
            let start = name.split('*').next().unwrap_or_default();
            let near = by_id.range_mut(start.to_owned()..).take_while(|(id, _)| id.starts_with(start));
            near.filter(|(id, _)| name_matches(name, id)).for_each(|(_, old)| old.clone_from(basis));
        }
    }
    by_id
}

fn parse(text: &str) -> Result<File> {
    let file: File = yaml::parse(text, FORMAT)?;
    for (Version { version, sha256, added, bases }, wanted) in file.versions.iter().zip(1..) {
        ensure!(*version == wanted, "version {wanted} is missing");
        ensure!(
            *sha256 == digest_with_bases(added, bases),
            "version {version} has been edited; a released id stays on the list, with the basis that it had"
        );
    }
    Ok(file)
}
