//! The `repro` and `replay` commands.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use itertools::Itertools;

use super::Fatal;
use super::args::{RuntimeArgs, Seed, parse_seconds};
use super::connect::this_program;
use super::expect::ExpectArgs;
use super::run::catch_signals;
use super::selection::SuppliedArgs;
use crate::case::{Leaf, Tag, leaves};
use crate::manifest::{Expectations, yaml};
use crate::report::{self, Exit, emit, printable};
use crate::results::{Status, write_atomically};
use crate::run::{Faulted, Reproducer, Reproduction, Session, Settings};
use crate::script::Script;
use crate::search::OnFailure;
use crate::select;

/// Of a defect's leaves, no more are tried than this.
const MOST_LEAVES: usize = 8;
/// A longer program is kept only if two more of the defect's leaves give no shorter one.
const SHORT_ENOUGH: usize = 60;
/// An intermittent failure may not show at once.
const RECORDINGS: u64 = 5;

#[derive(Args)]
pub struct ReproArgs {
    /// The id of a leaf that fails
    #[arg(required_unless_present = "defect", conflicts_with = "defect")]
    leaf: Option<String>,
    /// A known defect, as `defects` names it
    #[arg(long, value_name = "NAME")]
    defect: Option<String>,
    /// The folder for script.yaml and repro.cpp
    #[arg(long, value_name = "DIR", default_value = "reports/repro")]
    out: PathBuf,
    /// Repeat a failure on hardware even if it may be a fault of the GPU
    #[arg(long)]
    allow_faults: bool,
    /// How long shrinking may take, and after which no further leaf of a defect is tried
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    seconds: Duration,
    /// A number, time or random-device
    #[arg(long, value_name = "N", default_value = "1", value_parser = Seed::parse)]
    rng_seed: Seed,
    /// The device to use, and a second for a leaf that needs two [default: the first ones]
    #[arg(long, value_name = "I,..", value_delimiter = ',')]
    device: Vec<usize>,
    #[command(flatten)]
    known: ExpectArgs,
    #[command(flatten)]
    supplied: SuppliedArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A script, such as `repro` writes
    file: PathBuf,
    /// Replay it up to this many times, each in a new process, until it fails
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    /// Replay it on hardware even if it has made a GPU fault
    #[arg(long)]
    allow_faults: bool,
    /// The device to use, and a second for a script that needs two [default: the first ones]
    #[arg(long, value_name = "I,..", value_delimiter = ',')]
    device: Vec<usize>,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

fn unusable(error: anyhow::Error) -> Fatal {
    Fatal(Exit::Unusable, error)
}

fn settings(runtime: &RuntimeArgs, devices: &[usize]) -> Result<Settings> {
    let settings = Settings { devices: devices.into(), ..runtime.settings(this_program()?)? };
    catch_signals(&settings.interrupted).map(|()| settings)
}

pub fn repro(args: &ReproArgs) -> Result<Exit, Fatal> {
    args.supplied.add()?;
    let named = args.leaf.as_ref().map(|spec| select::one(leaves(), spec)).transpose()?;
    let expectations = args.known.load()?;
    args.defect.iter().try_for_each(|name| super::defects::check_name(name, &expectations))?;
    let settings = settings(&args.runtime, &args.device)?.allowing_faults(args.allow_faults);
    let session = args.runtime.connect(&settings, expectations).map_err(unusable)?;
    session.expectations().lenders(session.runtime())?;
    let model = Session::of_the_model(&settings).map_err(unusable)?;
    let reproducer = Reproducer { session: &session, model: &model, shrinking_time: args.seconds };
    emit(format!("Reproducing on {}", printable(&session.runtime().headline())));

    let made = match (named, &args.defect) {
        (Some(leaf), _) => of_leaf(&reproducer, leaf, args).with_context(|| format!("no reproducer for {}", leaf.id)),
        (None, name) => of_defect(&reproducer, name.as_deref().unwrap_or_default(), args),
    };
    let made = made.map_err(unusable)?;
    save_script(&made.script, &made.program, &args.out).map_err(unusable)?;
    made.script.about.iter().for_each(|line| emit(printable(line)));
    let (times, tries) = made.shown;
    let (from, to) = (made.recorded_steps, made.script.steps.len());
    emit(format!(
        "Shrunk from {from} steps to {to}. It passes on the model, and fails here in {times} of {tries} tries."
    ));
    let tried =
        made.untried.map_or("It was built, and fails here too".into(), |why| format!("It was not built: {why}"));
    emit(format!("{} has {} lines. {tried}.", args.out.join("repro.cpp").display(), made.program.lines().count()));
    emit(format!("{} is the same for `hip-graph-cts replay`.", args.out.join("script.yaml").display()));
    Ok(Exit::Expected)
}

pub(super) fn save_script(script: &Script, program: &str, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    write_atomically(&folder.join("script.yaml"), &serde_yaml::to_string(script)?)?;
    write_atomically(&folder.join("repro.cpp"), program)
}

fn of_defect(reproducer: &Reproducer, name: &str, args: &ReproArgs) -> Result<Reproduction> {
    let (session, began) = (reproducer.session, Instant::now());
    let place = |leaf: &Leaf| session.prediction(leaf).place_in(name).filter(|_| session.skip_reason(leaf).is_none());
    let groups = leaves().iter().into_group_map_by(|leaf| place(leaf));
    let groups = groups.into_iter().filter_map(|(place, leaves)| Some((place?, leaves)));
    // The first leaf of each of its failures, then the second of each, and so on. The slow ones come last.
    let turns =
        groups.flat_map(|(place, leaves)| leaves.into_iter().enumerate().map(move |(turn, it)| ((turn, place), it)));
    // One that is marked is reached, and refused, only if there is no other.
    let turns = turns.min_set_by_key(|(_, leaf)| session.marks().reason(&leaf.id).is_some()).into_iter();
    let (mut made, mut reasons) = (Vec::<Reproduction>::new(), Vec::new());
    for (_, leaf) in
        turns.sorted_by_key(|&(order, leaf)| (leaf.has(Tag::stress) || leaf.has(Tag::hazard), order)).take(MOST_LEAVES)
    {
        match of_leaf(reproducer, leaf, args) {
            Ok(reproduction) => made.push(reproduction),
            Err(error) if error.is::<Faulted>() => return Err(error.context(leaf.id.clone())),
            Err(error) => reasons.push(format!("\n  {}: {error:#}", leaf.id)),
        }
        if began.elapsed() > args.seconds
            || made.len() == 3
            || made.last().is_some_and(|it| it.program.lines().count() <= SHORT_ENOUGH)
        {
            break;
        }
    }
    ensure!(!made.is_empty() || !reasons.is_empty(), "no leaf is known to show {name} on this runtime and its devices");
    let best = made.into_iter().min_by_key(|it| (it.shown.0 < it.shown.1, it.program.lines().count()));
    best.with_context(|| format!("no reproducer for {name}:{}", reasons.concat()))
}

fn of_leaf(reproducer: &Reproducer, leaf: &'static Leaf, args: &ReproArgs) -> Result<Reproduction> {
    ensure!(leaf.program_limit().is_none(), "it runs another program, whose calls are not recorded");
    if let Some(reason) = reproducer.session.marks().reason(&leaf.id) {
        bail!(Faulted(format!("it {reason}")));
    }
    let prediction = reproducer.session.prediction(leaf);
    ensure!(
        !(reproducer.session.spares_the_device() && prediction.loses_its_worker()),
        Faulted("it is known to crash or hang".into())
    );
    let mut outcome = String::new();
    for seed in (0..RECORDINGS).map(|round| args.rng_seed.value.wrapping_add(round)) {
        let recording = reproducer.record(leaf, seed)?;
        let known = prediction.known(recording.seen());
        let is_wanted = args.defect.is_none() || known.as_ref().map(|it| &it.name) == args.defect.as_ref();
        if recording.status.is_failure() && is_wanted {
            let defect = known.map(|defect| format!("Defect {}: {}", defect.name, defect.reason));
            let about = [format!("Rule: {}", leaf.rule())].into_iter().chain(defect);
            return reproducer
                .reproduce(recording, about.chain([format!("From hip-graph-cts, {}.", leaf.id)]).collect());
        }
        outcome = match recording.status {
            Status::Pass => format!("it passes here, in {RECORDINGS} tries"),
            Status::Skip | Status::NotRun => return Err(anyhow!("it does not run here: {}", recording.message)),
            _ => format!("it fails in another way: {}", recording.message),
        };
    }
    Err(anyhow!(outcome))
}

fn read(file: &Path) -> Result<Script> {
    let script: Script = yaml::parse(&yaml::read(file)?, Script::FORMAT)?;
    script.validate().map(|()| script)
}

pub fn replay(args: &ReplayArgs) -> Result<Exit, Fatal> {
    let script = read(&args.file).with_context(|| format!("{} is not a usable script", args.file.display()))?;
    let settings = settings(&args.runtime, &args.device)?;
    let session = args.runtime.connect(&settings, Expectations::default()).map_err(unusable)?;
    if script.faults && session.runtime().on_hardware() && !args.allow_faults {
        return Err(unusable(Faulted("the script says `faults: true`".into()).into()));
    }
    emit(format!("Replaying {} steps on {}", script.steps.len(), printable(&session.runtime().headline())));
    let (mut tester, mut seeds) = (session.tester(), 1..args.repeat.get() as u64);
    let mut attempt = tester.replay(&script, 0, OnFailure::Stop);
    while let Some(seed) = seeds.next().filter(|_| attempt.status == Status::Pass) {
        attempt = tester.replay(&script, seed, OnFailure::Stop);
    }
    drop(tester);
    session.finish();
    Ok(report::replayed(&script, &attempt))
}
