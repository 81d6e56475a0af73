//! The `check` command.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::Fatal;
use super::args::{RuntimeArgs, parse_seconds};
use super::connect::this_program;
use super::expect::ExpectArgs;
use super::explore::save;
use super::record::record_on;
use super::run::catch_signals;
use crate::application::{self, Hit, Recording};
use crate::explore::Triage;
use crate::report::{self, Exit};
use crate::run::{Explorer, Session};
use crate::search::OnFailure;

#[derive(Args)]
#[command(after_help = "\
Examples:
  hip-graph-cts check -- python3 train.py
  hip-graph-cts check train.jsonl --runtime target/rocm/7.2 --emulate

Exit codes:
  0 nothing found    42 a defect, an unknown problem or a mistake    6 nothing could be recorded or judged
  1 bad option or file")]
pub struct CheckArgs {
    /// Recordings, as `record` writes them
    #[arg(value_name = "FILE", required_unless_present = "words", conflicts_with = "words")]
    files: Vec<PathBuf>,
    /// A program and its arguments, to record first
    #[arg(value_name = "PROGRAM", last = true)]
    words: Vec<OsString>,
    /// The folder for that recording, and for a script and a C++ program of each unknown problem
    #[arg(long, value_name = "DIR", default_value = "reports/check")]
    out: PathBuf,
    /// Look for no further problem in a recording after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = parse_seconds)]
    seconds: Duration,
    /// On a real GPU, replay what is known to make it fault, and shrink what does
    #[arg(long)]
    allow_faults: bool,
    #[command(flatten)]
    known: ExpectArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

fn read(file: &Path) -> Result<Recording> {
    let recording = File::open(file).context("cannot read it").and_then(|file| Recording::read(BufReader::new(file)));
    recording.with_context(|| format!("{} is not a usable recording", file.display()))
}

pub fn check(args: &CheckArgs) -> Result<Exit, Fatal> {
    let unusable = |error: anyhow::Error| Fatal(Exit::Unusable, error);
    let mut recordings = args.files.iter().map(|file| Ok((file.clone(), read(file)?))).collect::<Result<Vec<_>>>()?;
    let settings = args.runtime.settings(this_program()?)?.allowing_faults(args.allow_faults);
    let session = args.runtime.connect(&settings, args.known.load()?).map_err(unusable)?;
    session.expectations().lenders(session.runtime())?;
    if !args.words.is_empty() {
        session.dismiss_workers();
        std::fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;
        for (file, _) in record_on(&session, &args.words, &args.out.join("recording.jsonl"))?.files {
            recordings.push((file.clone(), read(&file).map_err(unusable)?));
        }
    }
    // Only now, so that an interrupt can end a program that would run for ever, and still leave it checked.
    let model =
        catch_signals(&settings.interrupted).and_then(|()| Session::of_the_model(&settings)).map_err(unusable)?;

    let mut exits = Vec::new();
    for (file, recording) in &recordings {
        let triage = Triage {
            runtime: session.runtime(),
            expectations: session.expectations(),
            judging: OnFailure::Trust,
            deadline: Some(Instant::now() + args.seconds),
            interrupted: &settings.interrupted,
            spares_the_device: session.spares_the_device(),
            has_faulted: AtomicBool::new(false),
        };
        report::begin_check(file, recording, session.runtime());
        let mut tester = Explorer { runtime: session.tester_for(recording.steps.len()), model: Some(model.tester()) };
        let checked = application::check(
            recording,
            &triage,
            &mut tester,
            session.devices().len() > 1,
            session.marks().programs(),
        );
        let saved = |hit: &Hit| {
            let saved = save(&hit.finding, &args.out, session.runtime(), &settings);
            saved.unwrap_or_else(|error| format!("It could not be saved: {error:#}"))
        };
        exits.push(report::end_check(recording, &checked, (session.expectations(), session.runtime()), saved));
        if triage.has_faulted.into_inner() {
            break;
        }
    }
    let exit = [Exit::NewFailure, Exit::Expected].into_iter().find(|exit| exits.contains(exit));
    if exit != Some(Exit::NewFailure) && settings.interrupted.load(std::sync::atomic::Ordering::Relaxed) {
        return Err(unusable(anyhow!("the check was interrupted")));
    }
    Ok(report::check_exit(exit.unwrap_or(Exit::Unusable)))
}
