//! The leaves of a plan.

use std::collections::HashSet;

use super::{Error, mustpass, select};
use crate::case::Leaf;
use crate::manifest::Plan;

/// In the order of `leaves`.
pub fn planned<'a>(plan: &Plan, leaves: &'a [Leaf]) -> Result<Vec<&'a Leaf>, Error> {
    if plan.specs.is_empty() && !plan.mustpass {
        return select(leaves, &[]);
    }
    let mut named: HashSet<&str> = HashSet::new();
    for spec in &plan.specs {
        named.extend(select(leaves, std::slice::from_ref(spec))?.iter().map(|leaf| leaf.id.as_str()));
    }
    let is_wanted = |leaf: &&Leaf| named.contains(leaf.id.as_str()) || plan.mustpass && mustpass::admits(leaf);
    Ok(leaves.iter().filter(is_wanted).collect())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::case::Tag;

    fn load(text: &str) -> anyhow::Result<Plan> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        Plan::load(file.path())
    }

    fn selected(plan: &Plan) -> Vec<String> {
        let leaf = |id: &str, tags: &[Tag]| {
            let mut leaf = crate::case::leaves()[0].clone();
            (leaf.id, leaf.declared_tags) = (id.into(), tags.to_vec());
            leaf
        };
        let leaves = [
            leaf("a/quick", &[Tag::core, Tag::smoke]),
            leaf("a/plain", &[Tag::parity]),
            leaf("a/slow", &[Tag::core, Tag::stress]),
            leaf("a/risky", &[Tag::core, Tag::hazard]),
            leaf("a/slow_and_risky", &[Tag::core, Tag::stress, Tag::hazard]),
            leaf("libraries/other", &[Tag::core]),
        ];
        planned(plan, &leaves).unwrap().iter().map(|leaf| leaf.id.clone()).collect()
    }

    #[test]
    fn the_built_in_plans_select_what_they_promise() {
        let built_in = |name: &str| selected(&Plan::load(Path::new(name)).unwrap());
        assert_eq!(built_in("smoke"), ["a/quick"]);
        assert_eq!(built_in("ci"), ["a/quick", "a/plain", "libraries/other"]);
        assert_eq!(built_in("qualification"), ["a/quick", "a/plain", "a/slow"]);
    }

    #[test]
    fn specs_add_to_each_other_and_to_the_list() {
        assert_eq!(selected(&load("{format: 1, specs: ['[.stress]', '[smoke]']}").unwrap()), ["a/quick", "a/slow"]);
        assert_eq!(selected(&load("{format: 1, mustpass: true, specs: [a/risky]}").unwrap()).len(), 4);
    }
}
