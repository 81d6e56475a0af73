//! The line of a case that a failure points at.
//!
//! A fixture finds most failures, often inside a closure, where `#[track_caller]` cannot reach. But a fixture cannot
//! judge without `t`, so the case's `t` notes each line that uses it, and a fixture need do nothing.
//! `#[track_caller]` only makes the line more exact, where a fixture calls back into the case or has kept `t`.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::panic::Location;

use super::{Case, Test};

thread_local! {
    static LAST_USE: Cell<Option<&'static Location<'static>>> = const { Cell::new(None) };
}

/// The `t` of a case. It turns into a [`Test`] wherever it is used as one, and notes that line.
pub struct TrackedTest<'a>(pub &'a Test<'a>);

impl<'a> Deref for TrackedTest<'a> {
    type Target = Test<'a>;

    #[track_caller]
    fn deref(&self) -> &Test<'a> {
        LAST_USE.set(Some(Location::caller()));
        self.0
    }
}

/// A line in the file of a case. There is no way to make one elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    file: &'static str,
    line: u32,
}

impl Site {
    /// `found` if it is in the case's file, else where this thread last used `t`, else the start of the case. What runs
    /// without a case has none.
    pub(super) fn of(case: &Case, found: &Location) -> Option<Self> {
        let file = case.file?;
        let in_case = [Some(found), LAST_USE.get()].into_iter().flatten().find(|place| place.file() == file);
        Some(Self { file, line: in_case.map_or(case.scope.line, Location::line) })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file.trim_start_matches("src/../"), self.line)
    }
}
