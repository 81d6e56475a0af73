//! The `run` command: select, run, journal, report.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use anyhow::{Result, anyhow};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::args::RunArgs;
use super::connect::this_program;
use super::driver::{Driver, Stop};
use super::selection::Chosen;
use super::settings::run_under_each;
use super::{Fatal, catch2, debugger};
use crate::manifest::{ExpectAs, Expectations, familiar_name};
use crate::report::{self, Console, Exit, Reporters, emit, printable};
use crate::results::{Agenda, Earlier, Header, Incident, IncidentKind, Journal, Record, SavedRun, Selection};
use crate::run::{Session, Settings, Step};
use crate::runtime::Kind;
use crate::select;

pub fn run(mut args: RunArgs) -> Result<Exit, Fatal> {
    if args.catch2.lists() {
        return catch2::list(&args);
    }
    let reporters = args.catch2.open_reporters(&args.out)?;
    match run_and_report(&mut args, &reporters) {
        Ok(exit) | Err(Fatal(exit, _)) if args.catch2.forgives(exit) => Ok(Exit::Expected),
        outcome => outcome,
    }
}

fn run_and_report(args: &mut RunArgs, reporters: &Reporters) -> Result<Exit, Fatal> {
    let chosen = args.selection.choose(&args.specs, &args.known.expect)?;
    chosen.plan.iter().for_each(|plan| args.follow(plan));
    let mut settings = args.settings(this_program()?)?;
    if args.breaks {
        settings.watch = debugger::find_the_call(args, &chosen, &settings)?;
        (settings.in_process, args.in_process) = (true, true);
    }
    let ran = match chosen.plan.as_ref().map_or(&[][..], |plan| &plan.settings) {
        [] => run_once(args, &chosen, &settings, &args.out, reporters)?,
        several => run_under_each(several, args, &chosen, &settings, reporters)?,
    };
    let Ran { run, driver, written } = ran;
    driver.console.end(&run, &args.out, args.catch2.forgives(Exit::of(&run)));
    if run.header.merged.is_empty() {
        borrowing_summary(&run, args, &driver.session).inspect(|text| emit(printable(text)));
    }
    written.and(reporters.write(&run)).map(|()| Exit::of(&run)).map_err(|error| Fatal(Exit::Unusable, error))
}

/// A run that has ended, and whether its folder could be written.
pub struct Ran {
    pub run: SavedRun,
    pub driver: Arc<Driver>,
    pub written: Result<()>,
}

/// Runs the selection under one setting.
pub fn run_once(
    args: &RunArgs,
    chosen: &Chosen,
    settings: &Settings,
    folder: &Path,
    reporters: &Reporters,
) -> Result<Ran, Fatal> {
    let began = Instant::now();
    let expectations = args.known.load()?;
    let mut journal = Journal::claim(folder)?;
    let unusable = |error: anyhow::Error| Fatal(Exit::Unusable, error);
    let refusal = |error: anyhow::Error| {
        anyhow!("cannot resume the run in {}: {error:#}\nIt is untouched. Choose another --out.", folder.display())
    };
    let mut earlier = if args.resume { Earlier::find(&journal).map_err(refusal)? } else { None };
    earlier.iter_mut().filter(|_| args.allow_faults).for_each(Earlier::allow_faults);
    catch_signals(&settings.interrupted).map_err(unusable)?;

    let seed = earlier.as_ref().filter(|_| !args.rng_seed.is_given).map_or(args.rng_seed.value, Earlier::seed);
    let mut header = Header::new(seed);
    header.environment.extend(settings.environment.clone());
    let session = match connect(args, chosen, settings, expectations) {
        Ok(session) => session,
        // A GPU that is not back yet after a reboot must not cost the results so far.
        Err(error) if earlier.is_some() => return Err(unusable(error)),
        Err(error) => {
            let steps = schedule(args, chosen, &[], &mut header);
            // The cause matters more than any trouble in reporting it.
            _ = report_unusable(&mut journal, header, &steps, &error, settings)
                .and_then(|run| report::write(&run, folder).and(reporters.write(&run)));
            return Err(unusable(error));
        }
    };
    header.runtime = Some(session.runtime().clone());
    header.environment = session.variables().clone().into_iter().chain(settings.environment.clone()).collect();
    header.expectations = Some(session.expectations().identity() + if args.strict { ", under --strict" } else { "" });
    header.expected_as = session.expectations().lenders(session.runtime())?.into_iter().map(familiar_name).collect();
    let steps = schedule(args, chosen, session.devices(), &mut header);
    earlier.iter().try_for_each(|earlier| earlier.check(&header)).map_err(refusal)?;
    // Waiting for the disk takes longer than most leaves, so it is left to runs that may have to outlive their machine.
    journal.durable = args.resume || args.every_device && session.runtime().on_hardware();
    let agenda = match earlier {
        Some(earlier) => earlier.carry_on(&mut header, steps, Step::start, &mut journal),
        None => journal.begin(&header).map(|()| Agenda::new(steps)),
    };
    let agenda = agenda.map_err(unusable)?;

    let jobs = if args.in_process { 1 } else { args.jobs.map_or_else(|| session.default_jobs(), usize::from) };
    let driver = Arc::new(Driver {
        console: Console::begin(
            &header,
            &settings.environment,
            agenda.steps_left(),
            agenda.done.len(),
            args.trace,
            reporters.verbosity,
        ),
        has_side_lanes: args.jobs.is_none() && !args.in_process && session.runtime().kind == Kind::Nvidia,
        session,
        journal,
        header: Mutex::new(header),
        failures_left: args.abortx.map_or(if args.abort { 1 } else { usize::MAX }, usize::from).into(),
        interrupted: settings.interrupted.clone(),
        stopped: OnceLock::new(),
        records: Mutex::default(),
    });
    let planned = agenda.done.len() + agenda.steps_left();
    let records = driver.drive(agenda, jobs);

    let mut header = driver.header.lock().expect("no trial panics while it holds the header").clone();
    if let Some(Stop::Unwritable(_)) = driver.stopped.get() {
        _ = driver.journal.forget_starts();
    }
    let cut_short = match driver.stopped.get() {
        Some(Stop::Aborted) | None => (records.len() < planned).then(|| "the supervisor lost a result".into()),
        Some(stop) => Some(stop.to_string()),
    };
    header.incidents.extend(cut_short.map(|message| Incident { kind: IncidentKind::CutShort, message }));
    let seconds_before = header.resumptions.last().map_or(0.0, |last| last.seconds_before);
    header.seconds = Some(seconds_before + began.elapsed().as_secs_f64());
    let run = SavedRun { header, records };
    let written = driver.journal.write_header(&run.header).and_then(|()| report::write(&run, folder));
    Ok(Ran { run, driver, written })
}

fn borrowing_summary(run: &SavedRun, args: &RunArgs, session: &Session) -> Option<String> {
    if args.known.expect_as.is_some() {
        return report::borrowing_summary(run, session.expectations(), None);
    }
    let nearest = args.known.load().ok()?.expecting_as(Some(ExpectAs::Nearest));
    report::borrowing_summary(run, &nearest, report::borrowing_command(&run.header))
}

fn connect(args: &RunArgs, chosen: &Chosen, settings: &Settings, expectations: Expectations) -> Result<Session> {
    let session = args.runtime.connect(settings, expectations)?;
    chosen.plan.iter().try_for_each(|plan| plan.requires.check(session.runtime(), session.devices()))?;
    Ok(session)
}

/// Lists the steps, and notes in `header` what they add up to. Without a runtime there are no `devices`.
fn schedule(args: &RunArgs, chosen: &Chosen, devices: &[usize], header: &mut Header) -> Vec<Step> {
    let is_pinned = args.every_device && !devices.is_empty();
    let places: Vec<Option<usize>> = if is_pinned { devices.iter().copied().map(Some).collect() } else { vec![None] };
    let (mut leaves, mut steps, repeat) = (chosen.leaves.clone(), Vec::new(), args.repeat.unwrap_or(1));
    for round in 0..repeat {
        let seed = header.seed.wrapping_add(round);
        select::sort(&mut leaves, args.order.unwrap_or_default(), seed);
        steps.extend(leaves.iter().flat_map(|&leaf| places.iter().map(move |&device| Step { leaf, seed, device })));
    }
    header.selection = Some(Selection {
        plan: chosen.plan.as_ref().map(|plan| plan.name.clone()),
        specs: args.specs.clone(),
        digest: chosen.digest.clone(),
        shard: chosen.shard,
        repeat,
        every_device: args.every_device,
        devices: devices.to_vec(),
        results: steps.len(),
    });
    steps
}

pub fn catch_signals(interrupted: &Arc<AtomicBool>) -> Result<()> {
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
    steps: &[Step],
    error: &anyhow::Error,
    settings: &Settings,
) -> Result<SavedRun> {
    header.incidents.push(Incident { kind: IncidentKind::Unusable, message: format!("{error:#}") });
    header.seconds = Some(0.0);
    journal.begin(&header)?;
    let not_run = |step: &Step| Record {
        environment: settings.environment.clone(),
        ..step.not_run("the runtime could not be used")
    };
    let records: Vec<Record> = steps.iter().map(not_run).collect();
    records.iter().try_for_each(|record| journal.note_result(record))?;
    Ok(SavedRun { header, records })
}
