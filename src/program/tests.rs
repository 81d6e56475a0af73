//! Seeded property tests of the format, the generator and the shrinker.

use std::collections::BTreeSet;

use super::flat::Flat;
use super::format::{Step, Work};
use super::lower::lower;
use super::*;
use crate::script::{Problem, Script, cpp};
use crate::search::Shrinkable;

fn programs(count: u64, nodes: Option<usize>) -> impl Iterator<Item = Program> {
    (0..count).map(move |seed| {
        generate(
            seed,
            &Recipe { features: Feature::OPTIONAL.into(), uses_all: seed % 8 == 0, nodes, avoided: Vec::new() },
        )
    })
}

fn read(text: &str) -> anyhow::Result<Program> {
    bundle::load(|_| Ok(text.into()))
}

#[test]
fn a_program_reads_back_as_it_was_written() {
    let built_in = golden::bundles().into_iter().map(|row| crate::case::IntoRow::value(&row).clone());
    for mut program in programs(200, None).chain(built_in.filter(|program| program.kernel_source.is_none())) {
        program.description = "a: \"b\"\n#\u{1b}\u{85}\u{7f}\u{feff} [ü]".into();
        assert_eq!(read(&text::write(&program)).unwrap(), program);
    }
}

#[test]
fn a_seed_always_gives_the_same_valid_program() {
    for (program, again) in programs(600, None).zip(programs(600, None)) {
        lower(&program).unwrap_or_else(|error| panic!("{error:#}\n{}", text::write(&program)));
        assert_eq!(program, again);
    }
}

#[test]
fn a_programs_script_is_valid_and_reads_back_as_it_was_written() {
    let built_in = golden::bundles().into_iter().map(|row| crate::case::IntoRow::value(&row).clone());
    for program in programs(40, Some(12)).chain(built_in) {
        let script = reproducer::reproducer(&program, &Problem::Unmet).unwrap();
        let read: Script = serde_yaml::from_str(&serde_yaml::to_string(&script).unwrap()).unwrap();
        read.validate().unwrap();
        assert_eq!(cpp::print(&read), cpp::print(&script));
    }
}

/// The validator looks only at each buffer's latest users. This looks at every pair.
#[test]
fn no_two_unordered_nodes_of_a_generated_program_share_what_either_writes() {
    for program in programs(300, Some(20)) {
        let flat = Flat::of(&program).unwrap();
        for (a, first) in flat.vertices.iter().enumerate() {
            let Some(written) = first.node.work.accesses().0 else { continue };
            for (b, _) in
                flat.vertices.iter().enumerate().filter(|(_, second)| second.node.work.buffers().contains(&written))
            {
                assert!(a == b || flat.precedes(a, b) || flat.precedes(b, a), "{}", text::write(&program));
            }
        }
    }
}

#[test]
fn generated_programs_have_every_feature_and_from_two_to_hundreds_of_nodes() {
    let sizes: BTreeSet<usize> = programs(600, None).map(|program| program.nodes.len()).collect();
    assert!(sizes.contains(&2) && sizes.last().unwrap() > &300, "{sizes:?}");
    let features: Features = programs(600, None).flat_map(|program| program.features()).collect();
    assert_eq!(features.len(), Feature::OPTIONAL.len() + 3);
}

#[test]
fn a_feature_that_is_left_out_is_never_used() {
    for (seed, unwanted) in (0..170).zip(Feature::OPTIONAL.iter().cycle()) {
        let features = Feature::OPTIONAL.into_iter().filter(|feature| feature != unwanted).collect();
        let used =
            generate(seed, &Recipe { features, uses_all: true, nodes: Some(12), avoided: Vec::new() }).features();
        // An allocation brings a memset and a kernel to use it.
        let is_for_memory = used.contains(&Feature::Memory) && matches!(unwanted, Feature::Memset | Feature::Data);
        assert!(!used.contains(unwanted) || is_for_memory, "{unwanted:?} with seed {seed}");
    }
}

#[test]
fn no_program_disables_a_memset_when_the_two_are_kept_apart() {
    let disables_a_memset = |program: Program| {
        let is_memset =
            |name: &str| program.all_nodes().iter().any(|node| node.name == name && node.work.kind() == "memset");
        program.steps.iter().any(|step| matches!(step, Step::Disable { node } if is_memset(node)))
    };
    let any_does = |avoided: Vec<Features>| {
        let recipe = Recipe { features: Feature::OPTIONAL.into(), uses_all: true, nodes: Some(8), avoided };
        (0..500).any(|seed| disables_a_memset(generate(seed, &recipe)))
    };
    assert!(any_does(Vec::new()) && !any_does(vec![[Feature::Memset, Feature::Disable].into()]));
}

/// A made-up defect: a memset that comes after a held kernel.
fn has_held_kernel_before_memset(program: &Program) -> bool {
    let flat = Flat::of(program).unwrap();
    let mut held =
        program.steps.iter().flat_map(|step| if let Step::Launch { hold, .. } = step { &hold[..] } else { &[] });
    let is_memset = |vertex: &usize| matches!(flat.vertices[*vertex].node.work, Work::Memset { .. });
    held.any(|name| {
        (0..flat.vertices.len()).filter(is_memset).any(|memset| flat.precedes(flat.find(name).unwrap(), memset))
    })
}

#[test]
fn shrinking_keeps_the_failure_and_leaves_nothing_that_can_be_taken() {
    let failing: Vec<Program> = programs(200, Some(14)).filter(has_held_kernel_before_memset).collect();
    assert!(failing.len() >= 20, "{}", failing.len());
    let mut outlines = BTreeSet::new();
    for program in failing {
        let small = shrink(&program, has_held_kernel_before_memset);
        assert!(lower(&small).is_ok() && has_held_kernel_before_memset(&small));
        assert!(
            small
                .edits()
                .iter()
                .filter_map(|edit| small.edited(edit))
                .all(|smaller| !has_held_kernel_before_memset(&smaller))
        );
        outlines.extend(
            (small.features() == [Feature::Memset].into())
                .then(|| (small.outline(), small.nodes.len(), small.steps.len())),
        );
    }
    assert!(matches!(Vec::from_iter(&outlines)[..], [(_, 2, 2)]), "{outlines:?}");
}

#[test]
fn stripping_keeps_only_the_features_that_the_failure_needs() {
    for program in programs(200, Some(14)).filter(|program| program.features().contains(&Feature::Host)) {
        let stripped = strip(&program, |it| it.features().contains(&Feature::Host));
        // The host node may lie in a child.
        let left = &(&stripped.features() & &Feature::OPTIONAL.into()) - &[Feature::Child].into();
        assert_eq!(left, [Feature::Host].into());
    }
}
