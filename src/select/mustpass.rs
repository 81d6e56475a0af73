//! Which leaves belong on the mustpass list.

use crate::case::{Leaf, Tag};
use crate::manifest::name_matches;

/// The areas, topics or cases whose leaves need a library, a program or files that the user must supply.
const NEED_SOMETHING_ELSE: [&str; 2] = ["libraries", "golden/bundles/positive/replays/bundle=added"];

pub fn needs_something_else(leaf: &Leaf) -> bool {
    NEED_SOMETHING_ELSE.iter().any(|name| name_matches(name, &leaf.id))
}

/// Whether the leaf belongs on the list, and so in the qualification plan.
pub fn admits(leaf: &Leaf) -> bool {
    !leaf.has(Tag::hazard) && !needs_something_else(leaf)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::leaves;
    use crate::manifest::Mustpass;

    const BUILT_IN: &str = include_str!("../../manifests/mustpass.yaml");

    fn brought_up_to_date(text: &str, leaves: &[Leaf]) -> anyhow::Result<String> {
        Mustpass::brought_up_to_date(text, &leaves.iter().filter(|leaf| admits(leaf)).map(|leaf| &leaf.id).collect())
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
