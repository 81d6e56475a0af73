//! The command line.

mod args;
mod catch2;
mod check;
mod connect;
mod debugger;
mod defects;
mod detect;
mod driver;
mod exec;
mod expect;
mod explore;
mod info;
mod libtest;
mod list;
mod old_results;
mod picking;
mod record;
mod repro;
mod run;
mod saved;
mod selection;
mod settings;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
pub use libtest::libtest_main;
use old_results::OldResults;

use crate::case::leaves;
use crate::manifest::{self, Expectations};
use crate::probe::keeper;
use crate::report::{Exit, emit, note_write, output_failure, printable};
use crate::results::SavedRun;
use crate::run::worker;
use crate::select;

/// An error that ends the program, with its exit code.
struct Fatal(Exit, anyhow::Error);

impl From<anyhow::Error> for Fatal {
    fn from(error: anyhow::Error) -> Self {
        Self(Exit::BadInput, error)
    }
}

impl From<select::Error> for Fatal {
    fn from(error: select::Error) -> Self {
        let exit = match error {
            select::Error::Invalid(_) => Exit::InvalidSpec,
            select::Error::Unmatched { .. } | select::Error::Uncovered { .. } => Exit::Unmatched,
            select::Error::Nothing => Exit::NothingSelected,
        };
        Self(exit, error.into())
    }
}

/// Runs the `hip-graph-cts` command.
pub fn main() -> ExitCode {
    dispatch().unwrap_or_else(|fatal| conclude(Err(fatal)))
}

fn conclude(outcome: Result<Exit, Fatal>) -> ExitCode {
    let mut exit = outcome.unwrap_or_else(|Fatal(exit, error)| {
        complain(&format!("{error:#}"));
        exit
    });
    if let Some(error) = output_failure() {
        complain(&format!("cannot write to standard output or its file, so what is there is not whole: {error}"));
        exit = Exit::Unusable;
    }
    crate::run::end_if_exit_was_held(exit as u8);
    ExitCode::from(exit as u8)
}

fn complain(message: &str) {
    let prefix = console::style("error:").for_stderr().red().bold();
    _ = console::Term::stderr().write_line(&format!("{prefix} {}", printable(message)));
}

fn dispatch() -> Result<ExitCode, Fatal> {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == worker::ARGUMENT) {
        return Ok(worker::main().map(|()| ExitCode::SUCCESS)?);
    }
    if std::env::args_os().nth(1).is_some_and(|argument| argument == keeper::ARGUMENT) {
        return Ok(keeper::main().map(|()| ExitCode::SUCCESS)?);
    }
    let old_results = OldResults::find();
    let outcome = match Cli::try_parse().map(|cli| cli.command.unwrap_or(Command::Run(cli.run.into()))) {
        Ok(Command::Exec(args)) => return exec::exec(&args).map(ExitCode::from),
        Ok(Command::Record(args)) => return record::record(&args).map(ExitCode::from),
        Ok(command) => perform(command),
        Err(error) if error.use_stderr() => {
            catch2::advice(&error).map_or_else(|| _ = error.print(), |advice| complain(&advice));
            Ok(Exit::BadInput)
        }
        Err(help) => {
            note_write(help.print());
            Ok(Exit::Expected)
        }
    };
    let has_stopped = matches!(outcome, Err(_) | Ok(Exit::BadInput));
    let code = conclude(outcome);
    old_results.iter().filter(|_| has_stopped).for_each(OldResults::warn_if_still_there);
    Ok(code)
}

fn perform(command: Command) -> Result<Exit, Fatal> {
    match command {
        Command::Exec(_) | Command::Record(_) => unreachable!("its exit code is another program's"),
        Command::Check(args) => check::check(&args),
        Command::Repro(args) => repro::repro(&args),
        Command::Replay(args) => repro::replay(&args),
        Command::Run(args) => run::run(*args),
        Command::List { specs, format, selection } => list::list(&specs, &selection, format),
        Command::Explore(args) => explore::explore(&args),
        Command::Detect(args) => detect::detect(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hip-graph-cts", &mut script);
            emit(String::from_utf8_lossy(&script).trim_end());
            Ok(Exit::Expected)
        }
        Command::Info(args) => info::info(&args),
        Command::Report(args) => saved::report(&args),
        Command::Verify(args) => saved::verify(&args),
        Command::Compare(args) => saved::compare(&args),
        Command::Baseline { dir } => {
            emit(manifest::baseline(&SavedRun::read(&dir)?)?.trim_end());
            Ok(Exit::Expected)
        }
        Command::Defects(args) => defects::defects(&args),
    }
}

fn load_expectations(files: &[std::path::PathBuf], built_in: bool) -> anyhow::Result<Expectations> {
    Expectations::load(files, built_in, &select::ids(leaves()))
}
