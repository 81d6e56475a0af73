//! Which leaves belong on the mustpass list, and what they were in its earlier versions.

use std::borrow::Cow;

use crate::case::{Leaf, Tag, leaves};
use crate::manifest::{Mustpass, name_matches};

/// The areas, topics or cases whose leaves need a library, a program or files that the user must supply.
const NEED_SOMETHING_ELSE: [&str; 5] = [
    "libraries",
    "nodes/semaphores/positive",
    "nodes/semaphores/negative/unlike_its_node",
    "graph/leaks/positive/of_every_call/call=*semaphore*",
    "golden/bundles/positive/replays/bundle=added",
];

pub fn needs_something_else(leaf: &Leaf) -> bool {
    NEED_SOMETHING_ELSE.iter().any(|name| name_matches(name, &leaf.id))
}

/// Whether the leaf belongs on the list, and so in the qualification plan.
pub fn admits(leaf: &Leaf) -> bool {
    !leaf.has(Tag::hazard) && !needs_something_else(leaf)
}

/// Every leaf, with the basis that it had in this version of the list.
pub fn leaves_as_of(mustpass: &Mustpass) -> Cow<'static, [Leaf]> {
    let bases = mustpass.former_bases();
    let as_it_was = |mut leaf: Leaf| {
        let former = bases.get(&leaf.id).and_then(|name| Tag::ALL.iter().find(|tag| tag.name() == name));
        leaf.declared_tags.iter_mut().filter(|tag| tag.is_basis()).for_each(|tag| *tag = *former.unwrap_or(tag));
        leaf
    };
    if bases.is_empty() { leaves().into() } else { leaves().iter().cloned().map(as_it_was).collect() }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const BUILT_IN: &str = include_str!("../../manifests/mustpass.yaml");

    fn basis(leaf: &Leaf) -> Tag {
        *leaf.declared_tags.iter().find(|tag| tag.is_basis()).unwrap()
    }

    fn brought_up_to_date(text: &str, leaves: &[Leaf]) -> anyhow::Result<String> {
        let wanted = leaves.iter().filter(|leaf| admits(leaf)).map(|leaf| (leaf.id.as_str(), basis(leaf).name()));
        Mustpass::brought_up_to_date(text, &wanted.collect())
    }

    #[test]
    fn the_list_is_in_step_with_the_registry() {
        let redone = std::env::var("REDO_MUSTPASS").ok().map(|version| version.parse().expect("it is a version"));
        let kept = redone.map_or(BUILT_IN.into(), |version| Mustpass::before(BUILT_IN, version).unwrap());
        let current = brought_up_to_date(&kept, leaves()).unwrap();
        match std::env::var_os("UPDATE_MUSTPASS") {
            Some(path) => std::fs::write(path, current).unwrap(),
            None => assert!(current == BUILT_IN, "there are new leaves or bases: run scripts/update-mustpass"),
        }
    }

    #[test]
    fn the_first_versions_have_the_bases_that_were_released() {
        for (version, wanted) in [(1, [3532, 775, 19]), (2, [3532, 777, 19])] {
            let mustpass = Mustpass::load(Some(version)).unwrap();
            let (ids, leaves) = (HashSet::<&String>::from_iter(&mustpass.ids), leaves_as_of(&mustpass));
            let count = |tag| leaves.iter().filter(|leaf| ids.contains(&leaf.id) && basis(leaf) == tag).count();
            assert_eq!([Tag::core, Tag::parity, Tag::hardening].map(count), wanted, "version {version}");
        }
    }

    #[test]
    fn a_released_id_cannot_be_lost() {
        let plain: Vec<Leaf> =
            leaves().iter().filter(|leaf| admits(leaf) && leaf.has(Tag::core)).take(3).cloned().collect();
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
