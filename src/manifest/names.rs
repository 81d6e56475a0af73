//! How a manifest or a spec names leaves, and what a mistyped name may have meant.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

/// Whether `name`, in which `*` stands for any text, is `id` or a part of it that ends at a slash.
pub fn name_matches(name: &str, id: &str) -> bool {
    let name = name.trim_end_matches('/');
    let Some((start, rest)) = name.split_once('*') else {
        return id.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    };
    // Most names are ruled out by a part between their stars.
    if !id.starts_with(start) || !rest.split('*').all(|part| id.contains(part)) {
        return false;
    }
    let pattern = wildmatch::WildMatchPattern::<'*', '\0'>::new(name);
    ancestors(id).any(|ancestor| pattern.matches(ancestor))
}

/// Refuses a name that stands for none of `ids`.
pub(super) fn check_name(name: &str, ids: &[&str]) -> Result<()> {
    let exists = ids.iter().any(|id| name_matches(name, id));
    ensure!(exists, "{name} matches no leaf; the nearest is {}", nearest_name(name, ids));
    Ok(())
}

pub fn nearest_name(name: &str, ids: &[&str]) -> String {
    let names: BTreeSet<&str> = ids.iter().flat_map(|id| ancestors(id)).collect();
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

pub fn closest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let text = &text[..text.floor_char_boundary(200)];
    candidates.into_iter().min_by_key(|candidate| strsim::osa_distance(text, candidate)).unwrap_or_default().into()
}

/// Names become identifiers in C++, and text in a picture.
pub fn check_identifier(name: &str) -> Result<()> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    ensure!(is_plain && !name.is_empty(), "a name has only letters, digits and underscores");
    Ok(())
}
