//! Replays a script of calls, for a search or in a leaf.

use super::{Mixture, history};
use crate::case::{Outcome, Stop, Test};
use crate::manifest::Feature;
use crate::script::{Failure, Given, Script, Step};
use crate::search::{OnFailure, replay};

/// It ends at the first step that goes wrong, so that work which should have been refused is never launched.
///
/// Each call that has gone right counts as a check.
pub fn play(t: &Test, script: &Script) -> Outcome<Vec<Failure>> {
    if t.devices().peer.is_none() && script.uses(Given::Peer) {
        return Err(Stop::Skip("needs two devices"));
    }
    let failures = replay(t, script, OnFailure::Stop)?.failures;
    let right = failures.first().map_or(script.steps.len(), |failure| failure.steps.start);
    script.steps[..right].iter().filter_map(Step::call).for_each(|_| t.count_check());
    failures.first().inspect(|failure| _ = t.judge_as(false, || failure.problem.clone()));
    Ok(failures)
}

/// The script of that seed with just those features, and with the functions that the runtime has.
pub fn play_fixed(t: &Test, features: &[Feature], seed: u64) -> Outcome {
    let mixture = Mixture::of(features.iter().copied().collect(), &t.environment().runtime);
    play(t, &history(seed, &Mixture { uses_all: true, ..mixture }))?;
    t.stop_if_failed()
}
