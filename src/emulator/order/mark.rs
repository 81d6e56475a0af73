//! One access to some bytes.

use std::sync::Arc;

use super::Work;
use crate::twins::Mode;

#[derive(Clone)]
pub struct Mark {
    pub work: Arc<Work>,
    pub mode: Mode,
    /// It may stay in a GPU's cache until a release at system scope.
    pub is_cached: bool,
}

impl Mark {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        match (self.mode, other.mode) {
            (Mode::Flag, _) | (_, Mode::Flag) | (Mode::Read, Mode::Read) | (Mode::Atomic, Mode::Atomic) => false,
            _ => !Arc::ptr_eq(&self.work, &other.work),
        }
    }

    /// Whatever conflicts with `earlier` from now on has it in its past, or conflicts with this too.
    pub fn replaces(&self, earlier: &Self) -> bool {
        self.mode == earlier.mode && self.work.clock.is_after(earlier.work.moment)
    }
}
