//! Chooses leaves by test spec, and puts them in order.

mod hip_tests;
mod mustpass;
mod plan;
mod sources;
mod spec;

use std::collections::BTreeSet;

pub use mustpass::{leaves_as_of, needs_something_else};
pub use plan::planned;
pub use sources::sources_of;
use spec::{Pattern, Spec, Term};

use crate::case::{Leaf, Tag};
use crate::manifest::{Order, closest, name_matches, nearest_name};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error(
        "{pattern} matches no leaf; the nearest is {nearest}\n`hip-graph-cts list --format json` shows every id and tag"
    )]
    Unmatched { pattern: String, nearest: String },
    #[error(
        "every name and tag exists, but together they select nothing\n\
         Separate arguments must all match: join them with commas for either. A hidden leaf needs its tag or exact id."
    )]
    Nothing,
    #[error("no leaf covers {case} of hip-tests. {reason}")]
    Uncovered { case: String, reason: String },
}

pub fn ids(leaves: &[Leaf]) -> Vec<&str> {
    leaves.iter().map(|leaf| leaf.id.as_str()).collect()
}

pub fn select<'a>(leaves: &'a [Leaf], arguments: &[String]) -> Result<Vec<&'a Leaf>, Error> {
    let spec = checked_spec(leaves, arguments)?;
    let selected: Vec<&Leaf> = leaves.iter().filter(|leaf| spec.iter().any(|terms| selects(terms, leaf))).collect();
    if selected.is_empty() { Err(Error::Nothing) } else { Ok(selected) }
}

/// The leaf that a spec selects, if it is only one.
pub fn one<'a>(leaves: &'a [Leaf], spec: &str) -> Result<&'a Leaf, Error> {
    match select(leaves, &[spec.into()])?[..] {
        [only] => Ok(only),
        ref several => Err(Error::Invalid(format!(
            "{spec} selects {} leaves; name one, such as {}",
            several.len(),
            several.first().map_or("", |leaf| &leaf.id)
        ))),
    }
}

/// Keeps those of `chosen` that match. They have been asked for already, so none of them is hidden.
pub fn narrow<'a>(leaves: &[Leaf], mut chosen: Vec<&'a Leaf>, arguments: &[String]) -> Result<Vec<&'a Leaf>, Error> {
    let spec = checked_spec(leaves, arguments)?;
    chosen.retain(|leaf| spec.iter().any(|terms| meets(terms, leaf)));
    if chosen.is_empty() { Err(Error::Nothing) } else { Ok(chosen) }
}

/// As in Catch2, each name is that of one level of sections, and a leaf that lies outside any at a level stays.
pub fn in_sections<'a>(mut chosen: Vec<&'a Leaf>, path: &[String]) -> Result<Vec<&'a Leaf>, Error> {
    for (level, wanted) in path.iter().enumerate() {
        let names: BTreeSet<&str> = chosen.iter().filter_map(|leaf| leaf.sections().nth(level)).collect();
        let wanted = wanted.to_lowercase();
        if !names.contains(&wanted[..]) {
            let nearest = Some(closest(&wanted, names)).filter(|name| !name.is_empty());
            let nearest = nearest.unwrap_or("none, since the selected cases have no sections there".into());
            return Err(Error::Unmatched { pattern: format!("the section {wanted}"), nearest });
        }
        chosen.retain(|leaf| leaf.sections().nth(level).is_none_or(|name| name == wanted));
    }
    Ok(chosen)
}

fn checked_spec(leaves: &[Leaf], arguments: &[String]) -> Result<Spec, Error> {
    let mut spec = spec::parse(arguments).map_err(Error::Invalid)?;
    for term in spec.iter_mut().flatten().filter(|term| !is_known(term, leaves)) {
        hip_tests::translate(&mut term.pattern)?;
    }
    if let Some(term) = spec.iter().flatten().find(|term| !is_known(term, leaves)) {
        return Err(Error::Unmatched { pattern: term.pattern.to_string(), nearest: nearest(&term.pattern, leaves) });
    }
    if spec.is_empty() {
        spec.push(Vec::new());
    }
    Ok(spec)
}

pub fn sort(leaves: &mut [&Leaf], order: Order, seed: u64) {
    match order {
        Order::Decl => {}
        Order::Lex => leaves.sort_by(|a, b| a.id.cmp(&b.id)),
        Order::Rand => {
            leaves.sort_by_cached_key(|leaf| crate::runtime::sha256_hex(format!("{seed} {}", leaf.id).as_bytes()))
        }
    }
}

/// The declared tag that this spells. A hidden one may have its dot or not.
fn declared_tag(text: &str) -> Option<Tag> {
    Tag::ALL
        .iter()
        .copied()
        .find(|tag| tag.name() == text || tag.is_hidden() && Some(tag.name()) == text.strip_prefix('.'))
}

fn matches(pattern: &Pattern, leaf: &Leaf) -> bool {
    match pattern {
        Pattern::Name(name) => name_matches(name, &leaf.id),
        Pattern::AnyOf(names) => names.iter().any(|name| name_matches(name, &leaf.id)),
        Pattern::Tag(text) if text == "." => leaf.declared_tags.iter().any(|tag| tag.is_hidden()),
        Pattern::Tag(text) => {
            declared_tag(text).map_or_else(|| leaf.tags().any(|tag| tag == text), |tag| leaf.has(tag))
        }
    }
}

fn meets(terms: &[Term], leaf: &Leaf) -> bool {
    terms.iter().all(|term| matches(&term.pattern, leaf) != term.negated)
}

fn selects(terms: &[Term], leaf: &Leaf) -> bool {
    let is_named = |hidden: Tag| {
        terms.iter().filter(|term| !term.negated).any(|term| match &term.pattern {
            Pattern::Tag(text) => declared_tag(text) == Some(hidden),
            Pattern::Name(name) => *name == leaf.id,
            Pattern::AnyOf(_) => hidden == Tag::stress,
        })
    };
    meets(terms, leaf) && leaf.declared_tags.iter().all(|&tag| !tag.is_hidden() || is_named(tag))
}

fn is_known(term: &Term, leaves: &[Leaf]) -> bool {
    // Leaving out a real tag that no leaf has is no mistake.
    matches!(&term.pattern, Pattern::Tag(text) if term.negated && (text == "." || declared_tag(text).is_some()))
        || leaves.iter().any(|leaf| matches(&term.pattern, leaf))
}

fn nearest(pattern: &Pattern, leaves: &[Leaf]) -> String {
    let tags: BTreeSet<&str> = leaves.iter().flat_map(Leaf::tags).collect();
    match pattern {
        Pattern::AnyOf(names) => names.join(","),
        Pattern::Name(name) if name.starts_with("unit_") => hip_tests::nearest_case(name),
        Pattern::Name(name) if !tags.contains(name.as_str()) => nearest_name(name, &ids(leaves)),
        Pattern::Name(text) | Pattern::Tag(text) => format!("[{}]", closest(text, tags)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaves() -> Vec<Leaf> {
        let leaf = |id: &str, tags: &[Tag]| {
            let mut leaf = crate::case::leaves()[0].clone();
            (leaf.id, leaf.declared_tags) = (id.into(), tags.to_vec());
            leaf
        };
        vec![
            leaf("a/one/x=1", &[Tag::core, Tag::smoke]),
            leaf("a/one/x=10", &[Tag::core]),
            leaf("a/two", &[Tag::parity]),
            leaf("b/slow", &[Tag::core, Tag::stress]),
            leaf("b/risky", &[Tag::core, Tag::stress, Tag::hazard]),
        ]
    }

    fn ids(spec: &str) -> Result<String, Error> {
        Ok(select(&leaves(), &[spec.into()])?.iter().map(|leaf| leaf.id.as_str()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn names_and_tags_select() {
        for (spec, selected) in [
            ("", "a/one/x=1 a/one/x=10 a/two"),
            ("A/One", "a/one/x=1 a/one/x=10"),
            ("a/one/x=1", "a/one/x=1"),
            ("a/*e", "a/one/x=1 a/one/x=10"),
            ("[core]~[smoke],a/two", "a/one/x=10 a/two"),
            ("~[.]~[linux]~a/one", "a/two"),
        ] {
            assert_eq!(ids(spec).as_deref(), Ok(selected), "{spec}");
        }
    }

    #[test]
    fn a_hidden_leaf_needs_each_hidden_tag_or_its_exact_id() {
        assert_eq!(ids("[.stress]").unwrap(), "b/slow");
        assert_eq!(ids("[stress][.hazard]").unwrap(), "b/risky");
        assert_eq!(ids("b/risky").unwrap(), "b/risky");
        for spec in ["b", "b/*", "[.]", "[core]~a"] {
            assert_eq!(ids(spec), Err(Error::Nothing), "{spec}");
        }
    }

    #[test]
    fn narrowing_keeps_a_hidden_leaf_that_was_chosen() {
        let leaves = leaves();
        let narrowed = narrow(&leaves, leaves[..4].iter().collect(), &["b".into()]).unwrap();
        assert_eq!(narrowed.iter().map(|leaf| &leaf.id).collect::<Vec<_>>(), ["b/slow"]);
    }

    #[test]
    fn a_mistyped_part_is_named_even_beside_a_good_one() {
        let unmatched =
            |pattern: &str, nearest: &str| Err(Error::Unmatched { pattern: pattern.into(), nearest: nearest.into() });
        assert_eq!(ids("[core],[smoek]"), unmatched("[smoek]", "[smoke]"));
        assert_eq!(ids("~a/tw"), unmatched("a/tw", "a/two"));
        assert_eq!(ids("two"), unmatched("two", "a/two"));
        assert_eq!(ids("smoke"), unmatched("smoke", "[smoke]"));
    }

    #[test]
    fn the_built_in_expectations_name_real_leaves() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/manifests/expectations.yaml");
        crate::manifest::Expectations::load(&[file.into()], false, &super::ids(crate::case::leaves())).unwrap();
    }

    #[test]
    fn a_subset_keeps_its_random_order() {
        let order = |step: usize, seed: u64| {
            let mut leaves: Vec<&Leaf> = crate::case::leaves().iter().step_by(step).collect();
            sort(&mut leaves, Order::Rand, seed);
            leaves.into_iter().map(|leaf| leaf.id.as_str()).collect::<Vec<_>>()
        };
        let subset = order(3, 7);
        assert_eq!(order(1, 7).into_iter().filter(|id| subset.contains(id)).collect::<Vec<_>>(), subset);
        assert_ne!(order(3, 8), subset);
    }
}
