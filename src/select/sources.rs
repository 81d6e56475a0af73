//! What a leaf rests on.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::case::{Tag, leaves};
use crate::manifest::{Source, Sources};

/// The sources of the leaf with this id. Only a `[core]` leaf has any.
pub fn sources_of(id: &str) -> Vec<&'static Source> {
    static CORE: LazyLock<HashSet<&str>> =
        LazyLock::new(|| leaves().iter().filter(|leaf| leaf.has(Tag::core)).map(|leaf| leaf.id.as_str()).collect());
    if CORE.contains(id) { Sources::built_in().naming(id).collect() } else { Vec::new() }
}
