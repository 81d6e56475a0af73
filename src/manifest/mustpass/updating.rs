//! Writes the next version of the list, for `scripts/update-mustpass`.

use std::collections::BTreeSet;

use super::*;

const PREAMBLE: &str = "# Written by scripts/update-mustpass. Each version adds ids to those before it.\n";

impl Mustpass {
    /// The list with a new version, if it lacks any of these ids or gives one another basis.
    pub fn brought_up_to_date(text: &str, wanted: &BTreeMap<&str, &str>) -> Result<String> {
        let mut file = parse(text)?;
        let listed = bases_after(&file.versions, &first_bases());
        let lost: Vec<_> = listed.keys().filter(|id| !wanted.contains_key(id.as_str())).collect();
        ensure!(lost.is_empty(), "these released leaves are gone, or no longer qualify: {lost:#?}");
        let added: Vec<String> = wanted.keys().filter(|&&id| !listed.contains_key(id)).map(|&id| id.into()).collect();
        let mut changed: BTreeSet<&str> = wanted.keys().copied().collect();
        changed.retain(|&id| listed.get(id).map_or("core", String::as_str) != wanted[id]);
        if !added.is_empty() || !changed.is_empty() {
            let (version, bases) = (file.versions.len() as u32 + 1, in_few_names(changed, wanted));
            file.versions.push(Version { version, sha256: digest_with_bases(&added, &bases), added, bases });
        }
        Ok(format!("{PREAMBLE}{}", serde_yaml::to_string(&file)?))
    }

    /// The list as it was before that version.
    pub fn before(text: &str, version: usize) -> Result<String> {
        let mut file = parse(text)?;
        file.versions.truncate(version - 1);
        Ok(serde_yaml::to_string(&file)?)
    }
}

/// Names that cover the changed ids, and no id that has another basis than theirs.
fn in_few_names(mut changed: BTreeSet<&str>, wanted: &BTreeMap<&str, &str>) -> Bases {
    let mut bases = Bases::new();
    while let Some(&id) = changed.first() {
        let (parts, basis): (Vec<&str>, _) = (id.split('/').collect(), wanted[id]);
        // An id starts with its area, its topic, its polarity and its case.
        let in_case = parts.len().min(4);
        let case = parts[..in_case].join("/");
        let starts = (in_case..=parts.len()).map(|length| parts[..length].join("/"));
        let names = starts.chain(parts[in_case..].iter().map(|part| format!("{case}/*/{part}")));
        let near = || wanted.range(case.as_str()..).take_while(|(id, _)| id.starts_with(&case));
        let is_exact = |name: &String| near().all(|(id, &other)| other == basis || !name_matches(name, id));
        let reach = |name: &String| near().filter(|(id, _)| changed.contains(*id) && name_matches(name, id)).count();
        let names = names.filter(|name| name_matches(name, id) && is_exact(name));
        let name = names.min_by_key(|name| std::cmp::Reverse(reach(name))).expect("an id names only itself");
        changed.retain(|id| !name_matches(&name, id));
        bases.entry(basis.into()).or_default().push(name);
    }
    bases
}

#[test]
fn each_version_keeps_the_bases_that_it_had() {
    let ids =
        ["a/b/c/d/x=1/one", "a/b/c/d/x=1/two", "a/b/c/d/x=2/one", "a/b/c/d/x=2/two", "a/b/c/e", "a/b/c/d/x=3/two"];
    let history = [
        &["core", "core", "core", "core", "parity"][..],
        &["core", "parity", "core", "parity", "parity"],
        &["core", "parity", "core", "parity", "core", "core"],
    ];
    let mut text = "{format: 1, versions: []}".to_owned();
    for bases in history {
        text = Mustpass::brought_up_to_date(&text, &ids.into_iter().zip(bases.iter().copied()).collect()).unwrap();
    }
    let versions = parse(&text).unwrap().versions;
    assert_eq!(versions[1].bases["parity"], ["a/b/c/d/*/two"]);
    for (index, bases) in history.into_iter().enumerate() {
        let found = bases_after(&versions[..=index], &Bases::new());
        assert_eq!(ids[..found.len()].iter().map(|&id| &found[id]).collect::<Vec<_>>(), bases);
    }
    let edited = parse(&text.replace("d/*/two", "d/*/one")).err().unwrap();
    assert!(edited.to_string().contains("version 2 has been edited"));
}
