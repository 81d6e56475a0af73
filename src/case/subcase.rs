//! Subcases: named variants within one leaf, each of which runs whether or not another has failed.

use itertools::Itertools;

use super::{Outcome, Stop, Test};
use crate::hip::CallError;
use crate::runtime::recorder;
use crate::script::Problem;

/// The leaf, and then each subcase that is running.
pub(super) struct Nesting(Vec<Level>);

#[derive(Default)]
struct Level {
    name: String,
    info: String,
    /// What checks of its own have found.
    own: Harm,
    in_subcases: Harm,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    #[default]
    None,
    /// The leaf's objects should still be as it takes them to be.
    Failed,
    Spoilt,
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

    /// The names of the running subcases alone.
    pub fn subcase(&self) -> Option<String> {
        (self.0.len() > 1).then(|| self.0[1..].iter().map(|level| &level.name).join(", "))
    }

    /// Returns whether it is the first failure of the innermost level.
    pub fn note_failure(&mut self, spoils: bool) -> bool {
        let before = self.innermost().own;
        self.innermost().own = before.max(if spoils { Harm::Spoilt } else { Harm::Failed });
        before == Harm::None
    }

    pub fn has_failed(&mut self) -> bool {
        self.harm() > Harm::None
    }

    pub fn is_spoilt(&mut self) -> bool {
        self.harm() == Harm::Spoilt
    }

    /// The worst so far, other than in a subcase beside those that are running.
    fn harm(&mut self) -> Harm {
        let in_subcases = self.innermost().in_subcases;
        self.0.iter().map(|level| level.own).fold(in_subcases, Harm::max)
    }

    fn enter(&mut self, name: String) {
        self.0.push(Level { name, ..Level::default() });
    }

    fn leave(&mut self) {
        let left = self.0.pop().expect("it was entered");
        let outer = self.innermost();
        outer.in_subcases = outer.in_subcases.max(left.own).max(left.in_subcases);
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
                self.record(Problem::from(error).into(), Some(place));
                Ok(())
            }
            Err(Stop::Recorded) if self.progress().timed_out => Err(Stop::Recorded),
            Err(Stop::Recorded) | Ok(()) => Ok(()),
        };
        self.progress().nesting.leave();
        recorder::keep_failure(has_stopped);
        outcome
    }
}
