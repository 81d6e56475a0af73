//! Subcases: named variants within one leaf, each of which runs whether or not another has failed.

use super::{Outcome, Stop, Test};
use crate::hip::CallError;
use crate::runtime::recorder;

/// The leaf, and then each subcase that is running.
pub(super) struct Nesting(Vec<Level>);

#[derive(Default)]
struct Level {
    name: String,
    info: String,
    /// A check of its own has failed.
    failed: bool,
    subcase_failed: bool,
}

impl Nesting {
    pub fn new() -> Self {
        Self(vec![Level::default()])
    }

    fn innermost(&mut self) -> &mut Level {
        self.0.last_mut().expect("the leaf's own level stays")
    }

    pub fn set_info(&mut self, info: String) {
        self.innermost().info = info;
    }

    /// The names of the running subcases and what `info!` has said, from the outside in.
    pub fn describe(&self) -> String {
        let parts = self.0.iter().flat_map(|level| [level.name.as_str(), level.info.as_str()]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<&str>>().join(", ")
    }

    /// Returns whether it is the first failure of the innermost level.
    pub fn note_failure(&mut self) -> bool {
        !std::mem::replace(&mut self.innermost().failed, true)
    }

    /// Whether anything has failed, other than a subcase beside those that are running.
    pub fn has_failed(&mut self) -> bool {
        self.innermost().subcase_failed || self.0.iter().any(|level| level.failed)
    }

    fn enter(&mut self, name: String) {
        self.0.push(Level { name, ..Level::default() });
    }

    fn leave(&mut self) {
        let left = self.0.pop().expect("it was entered");
        self.innermost().subcase_failed |= left.failed || left.subcase_failed;
    }
}

impl Test<'_> {
    /// Runs `body`, whose failure ends only itself. A reason to skip or a time limit ends the leaf.
    pub fn subcase(&self, name: String, body: impl FnOnce() -> Outcome) -> Outcome {
        self.progress().nesting.enter(name);
        let ended = body();
        let has_stopped = ended.is_err();
        let outcome = match ended {
            skip @ Err(Stop::Skip(_) | Stop::NoPeerAccess | Stop::Call(CallError::Missing(_), _)) => skip,
            Err(Stop::Call(error, place)) => {
                self.record(error.into(), &error.to_string(), Some(place));
                Ok(())
            }
            Err(Stop::Recorded) if self.progress().timed_out => Err(Stop::Recorded),
            Err(Stop::Recorded) | Ok(()) => Ok(()),
        };
        self.progress().nesting.leave();
        self.progress().problems.first().inspect(|first| recorder::keep_failure(first, has_stopped));
        outcome
    }
}
