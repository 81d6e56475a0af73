//! The `record` command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Fatal;
use super::args::RuntimeArgs;
use super::exec::{Program, connect_for_a_program, exit_code, tell};
use crate::recording::Header;
use crate::report::{Exit, describe_recording};
use crate::run::{Recorded, Session, Tap};

#[derive(Args)]
pub struct RecordArgs {
    /// The file for the recording
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required = true, last = true)]
    words: Vec<OsString>,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

/// Gives the program's exit code, unless that is 0 and nothing was recorded.
pub fn record(args: &RecordArgs) -> Result<u8, Fatal> {
    let recorded = record_on(&connect_for_a_program(&args.runtime)?, &args.words, &args.out)?;
    let is_in_vain = recorded.files.is_empty() && recorded.status.success();
    Ok(if is_in_vain { Exit::Unusable as u8 } else { exit_code(recorded.status) })
}

pub fn record_on(session: &Session, words: &[OsString], out: &Path) -> Result<Recorded, Fatal> {
    let (unusable, runtime) = (|error: anyhow::Error| Fatal(Exit::Unusable, error), session.runtime());
    let program = Program::find(session.target(), words)?;
    let tap = Tap::prepare(session.target(), runtime, out).map_err(unusable)?;
    let name = Path::new(&words[0]).file_name().unwrap_or_default().to_string_lossy().into();
    let header = Header { format: Header::FORMAT, program: name, platform: runtime.kind, runtime: runtime.headline() };
    let recorded = tap.record(program.command(session.target(), &tap.preloaded)?, &header).map_err(unusable)?;
    program.tell_how_it_went(recorded.status);
    describe_recording(&recorded).iter().for_each(|line| tell(line));
    Ok(recorded)
}
