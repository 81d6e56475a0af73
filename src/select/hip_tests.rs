//! The names of hip-tests' cases, in a spec.

use super::Error;
use super::spec::Pattern;
use crate::manifest::{HipTests, name_matches};

/// Replaces a name that stands for cases of hip-tests with the names of the leaves that cover them.
pub fn translate(pattern: &mut Pattern) -> Result<(), Error> {
    let (Pattern::Name(name), map) = (&*pattern, HipTests::built_in()) else { return Ok(()) };
    // Names get endings, such as `_Parameters`, from one release of hip-tests to the next.
    let is_whole = map.cases().any(|case| name_matches(name, &case.to_lowercase()));
    let name = if is_whole || name.split('_').count() < 2 { name.clone() } else { format!("{name}_*") };
    let is_named = |case: &String| name_matches(&name, &case.to_lowercase());
    let covering = map.covered.iter().filter(|(case, _)| is_named(case)).flat_map(|(_, names)| names);
    let covering: Vec<&str> = covering.map(String::as_str).collect();
    if !covering.is_empty() {
        *pattern = Pattern::AnyOf(covering);
        return Ok(());
    }
    match map.uncovered.iter().find_map(|group| Some((group.cases.iter().find(|it| is_named(it))?, &group.reason))) {
        Some((case, reason)) => Err(Error::Uncovered { case: case.clone(), reason: reason.trim().into() }),
        None => Ok(()),
    }
}

/// The nearest name that selects a case: a whole one, or one without its last parts.
pub fn nearest_case(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(200)];
    let starts = |case: &'static String| case.match_indices('_').skip(1).map(|(at, _)| &case[..at]).chain([&case[..]]);
    let distance = |start: &&str| strsim::osa_distance(name, &start.to_lowercase());
    HipTests::built_in().cases().flat_map(starts).min_by_key(distance).unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::case::leaves;

    #[test]
    fn each_case_stands_once_and_each_name_is_a_leafs() {
        let map = HipTests::built_in();
        assert_eq!(map.cases().duplicates().collect_vec(), [] as [&String; 0]);
        assert!(map.covered.values().all(|names| !names.is_empty()));
        for name in map.covered.values().flatten().unique() {
            assert!(leaves().iter().any(|leaf| name_matches(name, &leaf.id)), "{name} matches no leaf");
        }
    }
}
