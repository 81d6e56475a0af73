//! The sources against the registry, and against the real header and changelog of ROCm 7.2.4.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use super::*;
use crate::fetching::fetched;
use crate::manifest::{SourceKind, name_matches};

fn core_ids() -> Vec<&'static str> {
    leaves().iter().filter(|leaf| leaf.has(Tag::core)).map(|leaf| leaf.id.as_str()).collect()
}

/// Those of one kind on which some leaf rests.
fn cited(kind: SourceKind) -> Vec<&'static Source> {
    let cited = core_ids().into_iter().flat_map(sources_of).filter(|source| source.kind == kind);
    cited.map(|source| (&source.id, source)).collect::<BTreeMap<_, _>>().into_values().collect()
}

#[test]
fn every_core_leaf_has_a_source_and_no_other_leaf_has() {
    let wrong = leaves().iter().filter(|leaf| sources_of(&leaf.id).is_empty() == leaf.has(Tag::core));
    let wrong: Vec<&str> = wrong.map(|leaf| leaf.id.as_str()).collect();
    assert!(wrong.is_empty(), "cite a source in manifests/sources, or tag these parity or hardening: {wrong:#?}");
}

#[test]
fn every_name_matches_a_core_leaf() {
    let ids = core_ids();
    // A pattern is in use if it is for any function.
    let mut is_used: BTreeMap<(&str, usize), (&str, bool)> = BTreeMap::new();
    for source in &Sources::built_in().all {
        for (place, name) in source.leaves.iter().chain(&source.except).enumerate() {
            let (_, is_used) = is_used.entry((&source.written_as, place)).or_insert((name, false));
            let is_excepted = place >= source.leaves.len();
            let fits = |id: &&str| {
                name_matches(name, id) && (is_excepted || sources_of(id).iter().any(|it| it.id == source.id))
            };
            *is_used = *is_used || ids.iter().any(fits);
        }
    }
    let idle: Vec<_> =
        is_used.iter().filter(|(_, (_, is_used))| !is_used).map(|(at, (name, _))| (at.0, name)).collect();
    assert!(idle.is_empty(), "these names match no core leaf: {idle:#?}");
}

#[test]
fn an_id_stands_for_one_source_at_one_of_amds_sites() {
    let mut seen = BTreeMap::new();
    for source in &Sources::built_in().all {
        let content = (&source.written_as, &source.url);
        assert_eq!(*seen.entry(&source.id).or_insert(content), content, "{} is there twice", source.id);
        assert!(source.url.starts_with("https://github.com/ROCm/"), "{}", source.url);
        assert!(source.url.contains(&source.release), "{} does not lead to {}", source.url, source.release);
    }
}

#[test]
fn a_pattern_cites_the_function_of_the_leaf() {
    let ids = |leaf: &str| sources_of(leaf).iter().map(|source| source.id.as_str()).collect::<Vec<_>>();
    assert_eq!(ids("api/nulls/negative/refused/argument=hipgraphdestroy.graph"), ["header/hipGraphDestroy/nulls"]);
    assert_eq!(ids("api/nulls/negative/refused/argument=hipgraphlaunch_spt.exec"), ["header/hipGraphLaunch/nulls"]);
    // Its entry does not list the code.
    assert_eq!(
        ids("api/nulls/negative/refused/argument=hipgraphinstantiate.graph"),
        ["hip-tests/Unit_hipGraphInstantiate_Negative"]
    );
    assert_eq!(ids("no/such/leaf"), [""; 0]);
}

/// The body of a type, or the comment before a function. It is empty for a function that is only declared.
fn entry<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    if let Some(end) = header.find(&format!("}} {name};")) {
        return Some(&header[header[..end].rfind("typedef ")?..end]);
    }
    let before = &header[..header.find(&format!("hipError_t {name}("))?];
    Some(before.rfind("/**").map(|start| &before[start..]).filter(|it| !it.contains("hipError_t ")).unwrap_or_default())
}

fn lists(text: &str, code: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word.strip_prefix("hipError") == Some(code))
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_header_has_each_entry_and_it_lists_each_code() {
    let include = fetched("get-rocm", "7.2").join("usr/include/hip");
    let (mut headers, mut mistakes) = (BTreeMap::new(), Vec::new());
    for source in cited(SourceKind::Header) {
        assert_eq!(source.release, "7.2.4");
        let file = source.url.rsplit_once("/include/hip/").unwrap().1;
        let header = headers.entry(file).or_insert_with(|| std::fs::read_to_string(include.join(file)).unwrap());
        for name in source.also.iter().map(String::as_str).chain([source.subject()]) {
            match entry(header, name) {
                None | Some("") if !source.id.ends_with("/declared") => mistakes.push(format!("{name} has no entry")),
                None => mistakes.push(format!("{name} is not declared")),
                Some(text) => mistakes.extend(
                    source.codes.iter().filter(|code| !lists(text, code)).map(|code| format!("{name} lacks {code}")),
                ),
            }
        }
    }
    assert!(mistakes.is_empty(), "{mistakes:#?}");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_changelog_has_each_release_and_it_names_each_code() {
    let path = fetched("get-rocm", "7.2").join("usr/share/doc/libamdhip64-7/changelog.gz");
    let changelog = String::from_utf8(Command::new("gzip").arg("-dc").arg(path).output().unwrap().stdout).unwrap();
    let sources: Vec<_> = cited(SourceKind::Changelog).into_iter().filter(|source| source.release == "7.2.4").collect();
    assert!(!sources.is_empty());
    let releases: BTreeSet<&str> = changelog.split("\n## HIP ").collect();
    for source in sources {
        let text = releases.iter().find(|text| text.split(' ').next() == Some(source.subject()));
        let text = text.unwrap_or_else(|| panic!("the changelog has no release for {}", source.id));
        assert!(source.codes.iter().all(|code| lists(text, code)), "{} does not name {:?}", source.id, source.codes);
    }
}
