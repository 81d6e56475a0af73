//! Each leaf as a test for `cargo test` and `cargo nextest run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use clap::Parser;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::args::Cli;
use crate::case::{Leaf, leaves};
use crate::report::{Outcome, details};
use crate::results::Record;
use crate::run::Session;

/// Holds options for the run, as on the command line.
const OPTIONS_VARIABLE: &str = "HIP_GRAPH_CTS_ARGS";

/// The `main` of a test target without the default harness. `program` is the `hip-graph-cts` binary.
pub fn libtest_main(program: PathBuf) -> ExitCode {
    // Started by the first test that runs, so that listing needs no runtime.
    let shared: Arc<OnceLock<Result<(Session, u64)>>> = Arc::default();
    let trial = |leaf: &'static Leaf| {
        let (shared, program) = (shared.clone(), program.clone());
        let run = move || match shared.get_or_init(|| start(program)) {
            Ok((session, seed)) => completion(&session.run(leaf, *seed)),
            Err(error) => Err(format!("{error:#}").into()),
        };
        Trial::ignorable_test(&leaf.id, run).with_ignored_flag(leaf.declared_tags.iter().any(|tag| tag.is_hidden()))
    };
    let conclusion = libtest_mimic::run(&Arguments::from_args(), leaves().iter().map(trial).collect());

    let incidents = shared.get().into_iter().flatten().flat_map(|(session, _)| session.finish());
    let incident_count =
        incidents.inspect(|incident| eprintln!("error: {}", crate::report::printable(&incident.message))).count();
    if incident_count > 0 { ExitCode::FAILURE } else { conclusion.exit_code() }
}

fn start(program: PathBuf) -> Result<(Session, u64)> {
    let options = std::env::var(OPTIONS_VARIABLE).unwrap_or_else(|_| "--runtime reference".into());
    let words = shlex::split(&options).with_context(|| format!("{OPTIONS_VARIABLE} has a quote that is not closed"))?;
    let Cli { command: None, run: args } = Cli::try_parse_from(std::iter::once("hip-graph-cts".into()).chain(words))?
    else {
        bail!("{OPTIONS_VARIABLE} takes options, not a command");
    };
    if args.in_process || !args.specs.is_empty() {
        bail!("{OPTIONS_VARIABLE} takes neither specs nor --in-process; give the test runner a filter");
    }
    if args.selection.plan.is_some() || args.selection.shard_count.is_some() || args.every_device || args.resume {
        bail!("{OPTIONS_VARIABLE} takes no plan, shard, --every-device or --resume; the test runner decides what runs");
    }
    Ok((args.runtime.connect(&args.settings(program)?, args.known.load()?)?, args.rng_seed.value))
}

fn completion(record: &Record) -> Result<Completion, Failed> {
    let defect = record.defect.as_ref().map_or("", |defect| &defect.name);
    match Outcome::of(record) {
        Outcome::Passed => Ok(Completion::Completed),
        Outcome::Skipped | Outcome::Advisory => Ok(Completion::ignored_with(&record.message)),
        Outcome::Known => Ok(Completion::ignored_with(format!("known failure: {defect}"))),
        Outcome::Differs => Ok(Completion::ignored_with(format!("a difference that the vendor intends: {defect}"))),
        Outcome::Fixed => Err(format!("passes, but is expected to fail of {defect}").into()),
        Outcome::Failed | Outcome::NotRun => Err(details(record).into()),
    }
}
