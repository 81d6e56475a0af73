//! The `exec` command: any program, on the chosen runtime.

use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rustix::process::{Signal, set_parent_process_death_signal};
use tempfile::NamedTempFile;

use super::Fatal;
use super::args::RuntimeArgs;
use super::connect::this_program;
use crate::manifest::Expectations;
use crate::probe::{find_program, on_runtime};
use crate::report::{Exit, printable};
use crate::results::describe_exit;
use crate::run::Session;
use crate::runtime::{PassedOver, Target};

#[derive(Args)]
pub struct ExecArgs {
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required = true, last = true)]
    words: Vec<OsString>,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

/// Another program, with its arguments.
pub struct Program<'a> {
    path: PathBuf,
    words: &'a [OsString],
    passed_over: NamedTempFile,
}

pub fn exec(args: &ExecArgs) -> Result<u8, Fatal> {
    let session = connect_for_a_program(&args.runtime)?;
    let program = Program::find(session.target(), &args.words)?;
    let status = program.command(session.target(), &[])?.status();
    let status = status.with_context(|| format!("cannot start {}", program.path.display()))?;
    program.tell_how_it_went(status);
    Ok(exit_code(status))
}

/// A session with no workers, which has found the runtime.
pub fn connect_for_a_program(runtime: &RuntimeArgs) -> Result<Session, Fatal> {
    if runtime.wrap.is_some() || runtime.timeout.is_some() {
        return Err(anyhow!("--wrap and --timeout are for leaves; put such a tool before `hip-graph-cts`").into());
    }
    let session = runtime.connect(&runtime.settings(this_program()?)?, Expectations::default());
    session.inspect(Session::dismiss_workers).map_err(|error| Fatal(Exit::Unusable, error))
}

/// The program's own, or 128 more than the signal that ended it.
pub fn exit_code(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(0) as u8
}

/// On standard error, since standard output is the program's.
pub fn tell(note: &str) {
    _ = console::Term::stderr().write_line(&format!("hip-graph-cts: {}", printable(note)));
}

impl<'a> Program<'a> {
    pub fn find(target: &Target, words: &'a [OsString]) -> Result<Self> {
        let name = words[0].to_string_lossy();
        let path = if name.contains('/') { std::path::absolute(&*name).unwrap_or_default() } else { (&*name).into() };
        let path = find_program(&path.to_string_lossy(), target.installation(), None)
            .with_context(|| format!("there is no program `{name}` to run"))?;
        Ok(Self { path, words, passed_over: NamedTempFile::new().context("cannot create a temporary file")? })
    }

    /// The libraries `in_front` are loaded before AMD's.
    pub fn command(&self, target: &Target, in_front: &[PathBuf]) -> Result<Command> {
        let mut command = on_runtime(target, &self.path, self.passed_over.path(), in_front)?;
        // SAFETY: it makes one system call, which is safe after a fork.
        unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::TERM))?)) };
        command.args(&self.words[1..]);
        Ok(command)
    }

    pub fn tell_how_it_went(&self, status: ExitStatus) {
        let crash = status.signal().map(|_| format!("{} {}", self.words[0].display(), describe_exit(status)));
        let passed_over = PassedOver::describe(&PassedOver::listed_in(self.passed_over.path()));
        passed_over.iter().chain(&crash).for_each(|note| tell(note));
    }
}
