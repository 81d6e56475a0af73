//! The `explore` command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};

use super::Fatal;
use super::args::{RuntimeArgs, Seed, parse_seconds};
use super::connect::this_program;
use super::expect::ExpectArgs;
use super::run::catch_signals;
use crate::explore::{Finding, Repeats, Search};
use crate::manifest::Features;
use crate::program::{self, Feature, Program, Recipe};
use crate::report::{Exit, ExplorationConsole, describe_finding};
use crate::run::Settings;
use crate::runtime::RuntimeInfo;

const DEFAULT_PROGRAMS: u64 = 1000;

#[derive(Args)]
pub struct ExploreArgs {
    /// How many programs to run [default: 1000, or with --seconds no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    programs: Option<u64>,
    /// Start no program after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// The number of nodes in each outermost graph [default: from 2 to 400]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=2000))]
    nodes: Option<u16>,
    /// A number, time or random-device
    #[arg(long, value_name = "N", default_value = "random-device", value_parser = Seed::parse)]
    rng_seed: Seed,
    /// The folder that gets a bundle, a picture, a script and a C++ program for each new finding
    #[arg(long, value_name = "DIR", default_value = "reports/explore")]
    out: PathBuf,
    /// How many programs run at once [default: one for each AMD GPU, two for each NVIDIA GPU, or else one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The devices to use [default: all]
    #[arg(long, value_name = "I,..", value_delimiter = ',')]
    device: Vec<usize>,
    #[command(flatten)]
    known: ExpectArgs,
    /// On a real GPU, make programs that are known to fault it, and shrink those that do
    #[arg(long)]
    allow_faults: bool,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

pub fn explore(args: &ExploreArgs) -> Result<Exit, Fatal> {
    let settings = Settings { devices: args.device.clone(), ..args.runtime.settings(this_program()?)? };
    let settings = settings.allowing_faults(args.allow_faults);
    let expectations = args.known.load()?;
    let writable = std::fs::create_dir_all(&args.out).and_then(|()| tempfile::tempfile_in(&args.out));
    writable.with_context(|| format!("cannot write to {}", args.out.display()))?;
    let session = catch_signals(&settings.interrupted).and_then(|()| args.runtime.connect(&settings, expectations));
    let session = session.map_err(|error| Fatal(Exit::Unusable, error))?;

    let runtime = session.runtime();
    session.expectations().lenders(runtime)?;
    let is_there =
        |feature: &Feature| feature.functions().iter().all(|function| !runtime.missing.contains(&function.to_string()));
    let (features, left_out): (Vec<Feature>, Vec<Feature>) = Feature::OPTIONAL.into_iter().partition(is_there);
    let programs = args.programs.or(args.seconds.is_none().then_some(DEFAULT_PROGRAMS));
    let avoided = session.marks().programs().to_vec();
    if avoided.iter().any(Features::is_empty) {
        return Err(anyhow!("an expectation says that any program can make this GPU fault; give --allow-faults").into());
    }
    let search = Search {
        spares_the_device: session.spares_the_device(),
        has_faulted: AtomicBool::new(false),
        runtime,
        expectations: session.expectations(),
        recipe: Recipe {
            features: features.into_iter().collect(),
            uses_all: false,
            nodes: args.nodes.map(usize::from),
            avoided,
        },
        seed: args.rng_seed.value,
        programs: programs.unwrap_or(u64::MAX),
        deadline: args.seconds.map(|seconds| Instant::now() + seconds),
        interrupted: &settings.interrupted,
        findings: Mutex::default(),
    };
    let (console, problems) = (
        ExplorationConsole::begin(runtime, search.seed, programs, &left_out, &search.recipe.avoided),
        Mutex::new(Vec::new()),
    );
    search.run(
        args.jobs.map_or_else(|| session.default_jobs(), usize::from),
        || session.tester(),
        |findings, added| {
            if let Some(finding) = added.filter(|finding| finding.known.is_none()) {
                let saved = save(finding, &args.out, runtime, &settings).unwrap_or_else(|error| {
                    problems.lock().expect("nothing panics with it").push(format!("{error:#}"));
                    format!("It could not be saved, so here it is:\n{}", program::to_yaml(&finding.program))
                });
                console.found(finding, &saved);
            }
            console.progress(findings);
        },
    );

    let findings = search.findings.into_inner().expect("its threads have ended");
    let mut problems = problems.into_inner().expect("its threads have ended");
    problems.extend(session.finish().into_iter().map(|incident| incident.message));
    problems.extend(settings.interrupted.load(Relaxed).then(|| "the search was interrupted".into()));
    let is_reported = findings.new_ones().any(|finding| finding.repeats == Repeats::Spared);
    problems.extend(
        (search.has_faulted.into_inner() && !is_reported).then(|| "the GPU faulted, so the search was ended".into()),
    );
    let exit = if !problems.is_empty() {
        Exit::Unusable
    } else if findings.new_ones().next().is_some() {
        Exit::NewFailure
    } else if findings.skipped == findings.programs {
        Exit::AllSkipped
    } else {
        Exit::Expected
    };
    console.end(&findings, &problems, exit);
    Ok(exit)
}

/// Returns the lines that say where it is and how to replay it.
fn save(finding: &Finding, out: &Path, runtime: &RuntimeInfo, settings: &Settings) -> Result<String> {
    let folder = out.join(&finding.name);
    let description = format!("On {}:\n{}.\n{}", runtime.headline(), finding.headline(), describe_finding(finding));
    program::save(&Program { description, ..finding.program.clone() }, finding.problem(), &folder)?;
    let replay = [format!("--golden={}", folder.display()), program::golden::leaf_id(&finding.name)];
    Ok(format!(
        "program.yaml, graph.svg, script.yaml and repro.cpp are in {}\nReplay it: {}",
        folder.display(),
        settings.command_with(&replay)
    ))
}
