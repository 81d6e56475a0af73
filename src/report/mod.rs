//! Results out. Every report is made from a [`SavedRun`] and nothing else.

mod application;
mod borrowing;
mod compare;
mod console;
pub mod defects;
mod detection;
mod digest;
mod document;
mod exploration;
mod harm;
mod html;
mod junit;
mod lines;
mod markdown;
mod output;
mod replay;
mod reporters;
mod summary;
mod text;
mod verify;

use std::path::Path;

use anyhow::Result;

pub use application::{begin_check, check_exit, describe_recording, end_check};
pub use borrowing::{command as borrowing_command, summary as borrowing_summary};
pub use compare::Comparison;
pub use console::Console;
pub use detection::Detection;
pub use digest::{Exit, Outcome, Tally};
pub use document::Format;
pub use exploration::{ExplorationConsole, describe as describe_finding};
pub use output::{emit, note_write, output_failure};
pub use replay::replayed;
pub use reporters::{Colour, Reporter, Reporters, Request, Verbosity};
pub use text::{details, printable, target_of};
pub use verify::{Judgement, Scope, Terms};

use crate::manifest::Mustpass;
use crate::results::{SavedRun, stream_atomically, write_atomically};

/// The reports of a run that has just ended. A whole qualification gets its verdict, on the strictest terms.
pub fn write(run: &SavedRun, folder: &Path) -> Result<()> {
    let is_whole = run.header.on_every_device() && run.header.shard().is_none();
    let mustpass = is_whole.then(|| Mustpass::load(None)).transpose()?;
    let terms = mustpass.map(|mustpass| Terms { mustpass, waivers: Vec::new(), allow_emulated: false, scope: None });
    write_on_terms(run, folder, terms.as_ref())
}

pub fn write_on_terms(run: &SavedRun, folder: &Path, terms: Option<&Terms>) -> Result<()> {
    stream_atomically(&folder.join("junit.xml"), |file| junit::write(run, file))?;
    write_atomically(&folder.join("summary.md"), &summary::render(run, terms))?;
    stream_atomically(&folder.join("report.html"), |file| html::write(run, terms, folder, file))
}
