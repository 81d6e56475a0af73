//! Standard output, which remembers that it has failed.

use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

static FAILURE: OnceLock<io::Error> = OnceLock::new();
static DIVERSION: OnceLock<Mutex<Box<dyn Write + Send>>> = OnceLock::new();

/// Sends all later lines there instead.
pub(super) fn divert(place: impl Write + Send + 'static) {
    _ = DIVERSION.set(Mutex::new(Box::new(place)));
}

pub(super) fn is_diverted() -> bool {
    DIVERSION.get().is_some()
}

/// Prints a line. A run goes on if it cannot, since its results are saved elsewhere.
pub fn emit(line: impl std::fmt::Display) {
    note_write(match DIVERSION.get() {
        Some(place) => writeln!(place.lock().unwrap_or_else(PoisonError::into_inner), "{line}"),
        None => writeln!(io::stdout(), "{line}"),
    });
}

/// A reader that has gone, as `head` does, has had all that it wants.
pub fn note_write(outcome: io::Result<()>) {
    if let Err(error) = outcome
        && error.kind() != ErrorKind::BrokenPipe
    {
        _ = FAILURE.set(error);
    }
}

/// Why something that was printed is lost.
pub fn output_failure() -> Option<&'static io::Error> {
    note_write(io::stdout().flush());
    FAILURE.get()
}
