//! Replays a script of calls for a search.

use crate::case::{Outcome, Test};
use crate::script::{Failure, Script};
use crate::search::{OnFailure, replay};

/// It ends at the first step that goes wrong, so that work which should have been refused is never launched.
pub fn play(t: &Test, script: &Script) -> Outcome<Vec<Failure>> {
    let failures = replay(t, script, OnFailure::Stop)?.failures;
    t.judge_as(failures.is_empty(), || failures[0].problem.clone());
    Ok(failures)
}
