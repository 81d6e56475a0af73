//! Standard output, which remembers that it has failed.

use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line. A run goes on if it cannot, since its results are saved elsewhere.
pub fn emit(line: impl std::fmt::Display) {
    note_write(writeln!(io::stdout(), "{line}"));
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
