//! The `run` command: select, run, journal, report.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use anyhow::{Result, anyhow};
use libtest_mimic::{Arguments, Trial};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Fatal;
use super::args::RunArgs;
use super::connect::this_program;
use crate::case::{Leaf, leaves};
use crate::report::{self, Console, Exit};
use crate::run::{Header, Incident, IncidentKind, Journal, Record, SavedRun, Session};
use crate::select;

type Schedule = Vec<(&'static Leaf, u64)>;

pub fn run(args: &RunArgs) -> Result<Exit, Fatal> {
    let began = Instant::now();
    let settings = args.settings(this_program()?)?;
    let schedule = schedule(args)?;
    let expectations = args.expectations()?;
    let mut journal = Journal::claim(&args.out)?;
    let unusable = |error: anyhow::Error| Fatal(Exit::Unusable, error);
    catch_signals(&settings.interrupted).map_err(unusable)?;

    let mut header = Header::new(args.rng_seed);
    let session = match args.runtime.connect(&settings, expectations) {
        Ok(session) => session,
        Err(error) => {
            // The cause matters more than any trouble in reporting it.
            _ = report_unusable(&mut journal, header, &schedule, &error, args);
            return Err(unusable(error));
        }
    };
    header.runtime = Some(session.runtime().clone());
    journal.begin(&header).map_err(unusable)?;

    let jobs = if args.in_process { 1 } else { args.jobs.map_or_else(|| session.default_jobs(), usize::from) };
    let driver = Arc::new(Driver {
        console: Console::begin(&header, schedule.len()),
        session,
        journal,
        abort: args.abort,
        interrupted: settings.interrupted,
        stopped: OnceLock::new(),
        records: Mutex::default(),
    });
    driver.drive(&schedule, jobs);

    let records = std::mem::take(&mut *driver.records.lock().expect("no trial panics while it holds the records"));
    header.incidents = driver.session.finish();
    let cut_short = match driver.stopped.get() {
        Some(Stop::Aborted) | None => (records.len() < schedule.len()).then(|| "the supervisor lost a result".into()),
        Some(stop) => Some(stop.to_string()),
    };
    header.incidents.extend(cut_short.map(|message| Incident { kind: IncidentKind::CutShort, message }));
    header.seconds = Some(began.elapsed().as_secs_f64());
    let run = SavedRun { header, records };
    let written = driver.journal.write_header(&run.header).and_then(|()| report::write(&run, &args.out));
    driver.console.end(&run, &args.out);
    written.map(|()| Exit::of(&run)).map_err(unusable)
}

fn schedule(args: &RunArgs) -> Result<Schedule, Fatal> {
    let mut selected = select::select(leaves(), &args.specs)?;
    let mut schedule = Vec::new();
    for round in 0..args.repeat {
        let seed = args.rng_seed.wrapping_add(round);
        select::sort(&mut selected, args.order, seed);
        schedule.extend(selected.iter().map(|&leaf| (leaf, seed)));
    }
    Ok(schedule)
}

fn catch_signals(interrupted: &Arc<AtomicBool>) -> Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // Under nohup a hang-up must stay ignored.
        if signal != SIGHUP || std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            signal_hook::flag::register(signal, interrupted.clone())?;
        }
    }
    Ok(())
}

fn report_unusable(
    journal: &mut Journal,
    mut header: Header,
    schedule: &Schedule,
    error: &anyhow::Error,
    args: &RunArgs,
) -> Result<()> {
    header.incidents.push(Incident { kind: IncidentKind::Unusable, message: format!("{error:#}") });
    header.seconds = Some(0.0);
    journal.begin(&header)?;
    let records: Vec<Record> =
        schedule.iter().map(|&(leaf, seed)| Record::not_run(leaf, seed, "the runtime could not be used")).collect();
    records.iter().try_for_each(|record| journal.note_result(record))?;
    report::write(&SavedRun { header, records }, &args.out)
}

/// Why the remaining leaves are not run.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("--abort stopped the run at its first failure")]
    Aborted,
    #[error("the run was interrupted")]
    Interrupted,
    #[error("{0:#}")]
    Unwritable(anyhow::Error),
}

struct Driver {
    session: Session,
    journal: Journal,
    console: Console,
    abort: bool,
    interrupted: Arc<AtomicBool>,
    stopped: OnceLock<Stop>,
    records: Mutex<Vec<Record>>,
}

impl Driver {
    /// libtest-mimic hands the leaves to its threads. Its own report and exit code are not used.
    fn drive(self: &Arc<Self>, schedule: &Schedule, jobs: usize) {
        let trial = |&(leaf, seed): &(&'static Leaf, u64)| {
            let driver = self.clone();
            Trial::test(&leaf.id, move || {
                driver.step(leaf, seed);
                Ok(())
            })
        };
        let threads = Some(jobs.min(schedule.len()));
        let arguments =
            Arguments { test_threads: threads, quiet: true, logfile: Some("/dev/null".into()), ..Arguments::default() };
        _ = libtest_mimic::run(&arguments, schedule.iter().map(trial).collect());
    }

    fn step(&self, leaf: &'static Leaf, seed: u64) {
        if self.stopped.get().is_none() {
            self.console.started(&leaf.id);
            self.stop_if_unwritten(self.journal.note_start(&leaf.id, seed));
        }
        let record = match self.stopped.get() {
            Some(stop) => Record::not_run(leaf, seed, &stop.to_string()),
            None => self.session.run(leaf, seed),
        };
        if self.interrupted.load(Relaxed) {
            _ = self.stopped.set(Stop::Interrupted);
        } else if self.abort && record.verdict.is_new_failure() {
            _ = self.stopped.set(Stop::Aborted);
        }
        let mut records = self.records.lock().expect("no trial panics while it holds the records");
        self.stop_if_unwritten(self.journal.note_result(&record));
        self.console.finished(&record);
        records.push(record);
    }

    fn stop_if_unwritten(&self, written: Result<()>) {
        if let Err(error) = written {
            _ = self.stopped.set(Stop::Unwritable(anyhow!(error)));
        }
    }
}
