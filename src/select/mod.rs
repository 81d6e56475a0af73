//! Chooses leaves by test spec, and puts them in order.

mod shard;
mod spec;

use std::collections::BTreeSet;

pub use shard::Shard;
use spec::{Pattern, Spec, Term};

use crate::case::{Leaf, Tag};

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
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As in the source
    #[default]
    Decl,
    /// By id
    Lex,
    /// By a seeded hash of the id, so that a subset keeps its order
    Rand,
}

pub fn select<'a>(leaves: &'a [Leaf], arguments: &[String]) -> Result<Vec<&'a Leaf>, Error> {
    let spec = checked_spec(leaves, arguments)?;
    let selected: Vec<&Leaf> = leaves.iter().filter(|leaf| spec.iter().any(|terms| selects(terms, leaf))).collect();
    if selected.is_empty() { Err(Error::Nothing) } else { Ok(selected) }
}

/// Keeps those of `chosen` that match. They have been asked for already, so none of them is hidden.
pub fn narrow<'a>(leaves: &[Leaf], mut chosen: Vec<&'a Leaf>, arguments: &[String]) -> Result<Vec<&'a Leaf>, Error> {
    let spec = checked_spec(leaves, arguments)?;
    chosen.retain(|leaf| spec.iter().any(|terms| meets(terms, leaf)));
    if chosen.is_empty() { Err(Error::Nothing) } else { Ok(chosen) }
}

fn checked_spec(leaves: &[Leaf], arguments: &[String]) -> Result<Spec, Error> {
    let mut spec = spec::parse(arguments).map_err(Error::Invalid)?;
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

/// Whether `name`, in which `*` stands for any text, is `id` or a part of it that ends at a slash.
pub fn name_matches(name: &str, id: &str) -> bool {
    let name = name.trim_end_matches('/');
    if !name.contains('*') {
        return id.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    }
    // Most names are ruled out by what comes before their first star.
    if name.split('*').next().is_some_and(|start| !id.starts_with(start)) {
        return false;
    }
    let pattern = wildmatch::WildMatchPattern::<'*', '\0'>::new(name);
    ancestors(id).any(|ancestor| pattern.matches(ancestor))
}

pub fn nearest_name(name: &str, leaves: &[Leaf]) -> String {
    let names: BTreeSet<&str> = leaves.iter().flat_map(|leaf| ancestors(&leaf.id)).collect();
    // People often give only the end of an id.
    let ending = format!("/{name}");
    names
        .iter()
        .find(|known| known.ends_with(&ending))
        .map_or_else(|| closest(name, names.iter().copied()), |known| known.to_string())
}

fn ancestors(id: &str) -> impl Iterator<Item = &str> {
    id.match_indices('/').map(|(end, _)| &id[..end]).chain([id])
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
        Pattern::Name(name) if !tags.contains(name.as_str()) => nearest_name(name, leaves),
        Pattern::Name(text) | Pattern::Tag(text) => format!("[{}]", closest(text, tags)),
    }
}

pub fn closest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let text = &text[..text.floor_char_boundary(200)];
    candidates.into_iter().min_by_key(|candidate| strsim::osa_distance(text, candidate)).unwrap_or_default().into()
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
