use super::*;

fn everything() -> Mixture {
    Mixture { features: Feature::OF_CALLS.into(), ..Mixture::default() }
}

#[test]
fn a_seed_gives_one_script_and_that_is_valid() {
    for seed in 0..50 {
        let script = history(seed, &everything());
        script.validate().unwrap();
        assert!(script == history(seed, &everything()), "seed {seed}");
    }
}

#[test]
fn each_function_of_the_catalog_succeeds_in_some_script() {
    let mut unused: BTreeSet<Function> = catalog::all().iter().map(|it| it.function).collect();
    for it in catalog::all() {
        let in_a_stream = (it.group == Group::Enqueue).then_some(Feature::Stream);
        let in_a_capture = (it.group == Group::InCapture).then_some(Feature::Capture);
        let features = it.needs.iter().copied().chain(in_a_stream).chain(in_a_capture).collect();
        let mixture = Mixture { features, uses_all: true, ..Mixture::default() };
        for seed in 0..100 {
            if !unused.contains(&it.function) {
                break;
            }
            let script = history(seed, &mixture);
            let successes = script.steps.iter().filter_map(|it| it.call()).filter(|it| it.code.is_success());
            successes.for_each(|it| _ = unused.remove(&it.function));
        }
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn what_is_kept_apart_or_missing_is_never_drawn() {
    let together: Features = [Feature::Memset, Feature::Disable].into();
    let missing = [Function::hipGraphInstantiate].into();
    let mixture = Mixture { features: together.clone(), uses_all: true, avoided: vec![together.clone()], missing };
    for script in (0..20).map(|seed| history(seed, &mixture)) {
        assert!(!together.is_subset(&features_of(&script)));
        assert!(script.steps.iter().filter_map(|it| it.call()).all(|it| !mixture.missing.contains(&it.function)));
    }
}
