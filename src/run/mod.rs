//! Runs leaves in worker processes, and judges what happens.

mod compiled;
mod exits;
mod health;
mod hunt;
mod in_process;
pub mod lanes;
pub mod poison;
mod pool;
mod process;
mod protocol;
mod record;
mod reproduce;
mod session;
mod step;
mod supervise;
mod supplies;
mod surroundings;
mod template;
mod tester;
mod verdict;
pub mod worker;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use exits::News;
pub use hunt::{Fate, Fates, Hunt, in_parallel};
pub use in_process::end_if_exit_was_held;
pub use record::{Recorded, Tap};
pub use reproduce::{Faulted, Reproducer, Reproduction};
pub use session::Session;
pub use step::Step;
pub use supplies::Supplies;
pub use tester::{Explorer, Tester};

use crate::results::{Variables, assignments};

/// How leaves are run.
#[derive(Clone)]
pub struct Settings {
    /// This program, which is also the worker.
    pub program: PathBuf,
    pub wrapper: Vec<OsString>,
    /// What a plan adds to the environment of each worker.
    pub environment: Variables,
    /// None means all.
    pub devices: Vec<usize>,
    pub timeout: Duration,
    pub isolate: bool,
    pub in_process: bool,
    pub any_version: bool,
    /// What can make a real GPU fault is run all the same.
    pub allow_faults: bool,
    /// Every failure is red, and every pass green.
    pub strict: bool,
    /// The options that keep some leaves of the run in its order, in one worker.
    pub in_order: Vec<String>,
    pub watch: crate::runtime::recorder::Watch,
    /// The start of a command that runs with the same runtime and settings.
    pub rerun: Vec<String>,
    /// Set when the user wants the run to end.
    pub interrupted: Arc<AtomicBool>,
}

impl Settings {
    pub fn allowing_faults(mut self, allow_faults: bool) -> Self {
        self.rerun.extend(allow_faults.then(|| "--allow-faults".into()));
        Self { allow_faults, ..self }
    }

    /// A line for a shell that runs with the same runtime and settings.
    pub fn command_with(&self, more: &[String]) -> String {
        let quote = |word: &String| {
            let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_./=-".contains(c));
            if is_plain { word.clone() } else { shlex::try_quote(word).unwrap_or_default().into() }
        };
        let env = (!self.environment.is_empty()).then(|| "env".into());
        let prefix: Vec<String> = env.into_iter().chain(assignments(&self.environment)).collect();
        prefix.iter().chain(&self.rerun).chain(more).map(quote).collect::<Vec<String>>().join(" ")
    }

    /// Starting includes compiling the kernels. A user who raises the timeout for a slow tool needs this raised too.
    fn start_limit(&self) -> Duration {
        (self.timeout * 4).max(Duration::from_secs(20))
    }

    fn exit_limit(&self) -> Duration {
        (self.timeout / 3).max(Duration::from_secs(3))
    }
}
