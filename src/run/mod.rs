//! Runs leaves in worker processes, and records what happens.

mod header;
mod health;
mod journal;
mod merge;
mod pool;
mod process;
mod protocol;
mod record;
mod resume;
mod saved;
mod session;
mod shared;
mod step;
mod supervise;
mod tester;
pub mod worker;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use header::{Header, Incident, IncidentKind, Selection};
pub use journal::{Journal, Start, stream_atomically, write_atomically};
pub use merge::{Merge, gaps};
pub use process::describe as describe_exit;
pub use record::{Attempt, DefectNote, Record, Status, Verdict};
pub use resume::{Agenda, Earlier};
pub use saved::{Part, SavedRun};
pub use session::Session;
pub use step::Step;
pub use tester::Tester;

/// How leaves are run.
#[derive(Clone)]
pub struct Settings {
    /// This program, which is also the worker.
    pub program: PathBuf,
    pub wrapper: Vec<OsString>,
    /// None means all.
    pub devices: Vec<usize>,
    pub timeout: Duration,
    pub isolate: bool,
    pub in_process: bool,
    pub any_version: bool,
    /// The start of a command that runs with the same runtime and settings.
    pub rerun: Vec<String>,
    /// Set when the user wants the run to end.
    pub interrupted: Arc<AtomicBool>,
}

impl Settings {
    /// A line for a shell that runs with the same runtime and settings.
    pub fn command_with(&self, more: &[String]) -> String {
        let quote = |word: &String| {
            let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_./=-".contains(c));
            if is_plain { word.clone() } else { shlex::try_quote(word).unwrap_or_default().into() }
        };
        self.rerun.iter().chain(more).map(quote).collect::<Vec<String>>().join(" ")
    }

    /// Starting includes compiling the kernels. A user who raises the timeout for a slow tool needs this raised too.
    fn start_limit(&self) -> Duration {
        (self.timeout * 4).max(Duration::from_secs(20))
    }

    fn exit_limit(&self) -> Duration {
        (self.timeout / 3).max(Duration::from_secs(3))
    }
}
