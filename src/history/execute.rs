//! Replays a script of calls, for a search or in a leaf.

use itertools::Itertools;

use super::{Mixture, first_seed, history};
use crate::case::{Outcome, Test};
use crate::manifest::{Feature, Features};
use crate::script::{Failure, Script, Step};
use crate::search::{OnFailure, replay};

/// It ends at the first step that goes wrong, so that work which should have been refused is never launched.
///
/// Each call that has gone right counts as a check.
pub fn play(t: &Test, script: &Script) -> Outcome<Vec<Failure>> {
    let failures = replay(t, script, OnFailure::Stop)?.failures;
    let right = failures.first().map_or(script.steps.len(), |failure| failure.steps.start);
    script.steps[..right].iter().filter_map(Step::call).for_each(|_| t.count_check());
    failures.first().inspect(|failure| _ = t.judge_as(false, || failure.problem.clone()));
    Ok(failures)
}

/// One script with just `feature` and `company`, which is the same in every run.
pub fn play_fixed(t: &Test, feature: Feature, company: &[Feature]) -> Outcome {
    let features: Features = company.iter().copied().chain([feature]).collect();
    let (names, seed) = (features.iter().map(|it| it.name()).join(","), feature.name().bytes().map(u64::from).sum());
    t.info(format!("the script of explore --kind calls --features {names} --programs 1 --rng-seed {seed}"));
    let mixture = Mixture { uses_all: true, ..Mixture::of(features, &t.environment().runtime) };
    play(t, &history(first_seed(seed), &mixture))?;
    t.stop_if_failed()
}
