//! The `exec` command: any program, on the chosen runtime.

use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};

use anyhow::{Context, anyhow};
use clap::Args;
use rustix::process::{Signal, set_parent_process_death_signal};

use super::Fatal;
use super::args::RuntimeArgs;
use super::connect::this_program;
use crate::manifest::Expectations;
use crate::probe::{find_program, on_runtime};
use crate::report::{Exit, printable};
use crate::results::describe_exit;
use crate::runtime::{PassedOver, Target};

#[derive(Args)]
pub struct ExecArgs {
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required = true, last = true)]
    words: Vec<OsString>,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

/// Gives the program's exit code, or 128 more than the signal that ended it.
pub fn exec(args: &ExecArgs) -> Result<u8, Fatal> {
    let unusable = |error: anyhow::Error| Fatal(Exit::Unusable, error);
    if args.runtime.wrap.is_some() || args.runtime.timeout.is_some() {
        return Err(anyhow!("--wrap and --timeout are for leaves; put such a tool before `hip-graph-cts exec`").into());
    }
    let session =
        args.runtime.connect(&args.runtime.settings(this_program()?)?, Expectations::default()).map_err(unusable)?;
    session.finish();
    let installation = if let Target::Amd { installation, .. } = session.target() { Some(installation) } else { None };
    let name = args.words[0].to_string_lossy();
    let path = if name.contains('/') { std::path::absolute(&*name).unwrap_or_default() } else { (&*name).into() };
    let program = find_program(&path.to_string_lossy(), installation, None)
        .with_context(|| format!("there is no program `{name}` to run"))?;

    let passed_over = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
    let mut command = on_runtime(session.target(), &program, passed_over.path())?;
    // SAFETY: it makes one system call, which is safe after a fork.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::TERM))?)) };
    let status =
        command.args(&args.words[1..]).status().with_context(|| format!("cannot start {}", program.display()))?;
    let crash = status.signal().map(|_| format!("{name} {}", describe_exit(status)));
    for note in PassedOver::describe(&PassedOver::listed_in(passed_over.path())).into_iter().chain(crash) {
        eprintln!("hip-graph-cts: {}", printable(&note));
    }
    Ok(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(0) as u8)
}
