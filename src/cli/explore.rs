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
use super::repro::save_script;
use super::run::catch_signals;
use crate::explore::{Finding, Kind, Repeats, Search, Subject, Triage};
use crate::history::Mixture;
use crate::manifest::Features;
use crate::program::{self, Feature, Program, Recipe};
use crate::report::{Exit, ExplorationConsole, describe_finding};
use crate::run::{Explorer, Session, Settings};
use crate::runtime::RuntimeInfo;
use crate::script::{Script, cpp};
use crate::search::OnFailure;

const DEFAULT_PROGRAMS: u64 = 1000;
/// For a finding that does not show every time.
const MOST_REPLAYS: usize = 1000;

#[derive(Args)]
pub struct ExploreArgs {
    /// What to generate
    #[arg(long, value_name = "KIND", default_value = "graphs")]
    kind: Kind,
    /// The features that every program uses [default: a few of all, drawn for each]
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', value_parser = parse_feature)]
    features: Vec<Feature>,
    /// How many programs to run [default: 1000, or with --seconds no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    programs: Option<u64>,
    /// Start no program after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// For graphs: the number of nodes in each outermost one [default: from 2 to 400]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=2000))]
    nodes: Option<u16>,
    /// A number, time or random-device
    #[arg(long, value_name = "N", default_value = "random-device", value_parser = Seed::parse)]
    rng_seed: Seed,
    /// The folder that gets a bundle, a picture, a script and a C++ program for each new finding
    #[arg(long, value_name = "DIR", default_value = "reports/explore")]
    out: PathBuf,
    /// How many programs run at once [default: one for each AMD GPU, four for each NVIDIA GPU, or by the cores]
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

fn parse_feature(name: &str) -> Result<Feature, String> {
    let found = Feature::OF_CALLS.into_iter().find(|feature| feature.name() == name);
    found.ok_or_else(|| format!("the features are {}", Feature::OF_CALLS.map(Feature::name).join(", ")))
}

pub fn explore(args: &ExploreArgs) -> Result<Exit, Fatal> {
    let settings = Settings { devices: args.device.clone(), ..args.runtime.settings(this_program()?)? };
    let settings = settings.allowing_faults(args.allow_faults);
    let expectations = args.known.load()?;
    let writable = std::fs::create_dir_all(&args.out).and_then(|()| tempfile::tempfile_in(&args.out));
    writable.with_context(|| format!("cannot write to {}", args.out.display()))?;
    let session = catch_signals(&settings.interrupted).and_then(|()| args.runtime.connect(&settings, expectations));
    let session = session.map_err(|error| Fatal(Exit::Unusable, error))?;

    let model = (args.kind == Kind::Calls).then(|| Session::of_the_model(&settings)).transpose();
    let model = model.map_err(|error| Fatal(Exit::Unusable, error))?;

    let runtime = session.runtime();
    session.expectations().lenders(runtime)?;
    let is_wanted = |feature: &Feature| args.features.is_empty() || args.features.contains(feature);
    let is_there =
        |feature: &Feature| feature.functions().iter().all(|function| !runtime.missing.contains(&function.to_string()));
    let (features, left_out): (Vec<Feature>, Vec<Feature>) =
        Feature::OPTIONAL.into_iter().filter(is_wanted).partition(is_there);
    let programs = args.programs.or(args.seconds.is_none().then_some(DEFAULT_PROGRAMS));
    let avoided = session.marks().programs().to_vec();
    if avoided.iter().any(Features::is_empty) {
        return Err(anyhow!("an expectation says that any program can make this GPU fault; give --allow-faults").into());
    }
    if args.kind == Kind::Calls && session.spares_the_device() {
        return Err(anyhow!(
            "valid scripts of calls have made a GPU fault, for a cause that is not known; give --allow-faults"
        )
        .into());
    }
    let uses_all = !args.features.is_empty();
    let search = Search {
        triage: Triage {
            runtime,
            expectations: session.expectations(),
            judging: OnFailure::Judge,
            deadline: args.seconds.map(|seconds| Instant::now() + seconds),
            interrupted: &settings.interrupted,
            spares_the_device: session.spares_the_device(),
            has_faulted: AtomicBool::new(false),
        },
        kind: args.kind,
        mixture: Mixture {
            avoided: avoided.clone(),
            uses_all,
            ..Mixture::of(Feature::OF_CALLS.into_iter().filter(is_wanted).collect(), runtime)
        },
        recipe: Recipe {
            features: features.into_iter().collect(),
            uses_all,
            nodes: args.nodes.map(usize::from),
            avoided,
        },
        seed: args.rng_seed.value,
        programs: programs.unwrap_or(u64::MAX),
        findings: Mutex::default(),
    };
    let (console, problems) = (
        ExplorationConsole::begin(runtime, search.seed, programs, &left_out, &search.recipe.avoided),
        Mutex::new(Vec::new()),
    );
    search.run(
        args.jobs.map_or_else(|| session.default_jobs(), usize::from),
        || Explorer { runtime: session.tester(), model: model.as_ref().map(Session::tester) },
        |findings, added| {
            if let Some(finding) = added.filter(|finding| finding.known.is_none()) {
                let saved = save(finding, &args.out, runtime, &settings).unwrap_or_else(|error| {
                    problems.lock().expect("nothing panics with it").push(format!("{error:#}"));
                    format!("It could not be saved, so here it is:\n{}", as_yaml(&finding.subject))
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
        (search.triage.has_faulted.into_inner() && !is_reported)
            .then(|| "the GPU faulted, so the search was ended".into()),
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

fn as_yaml(subject: &Subject) -> String {
    match subject {
        Subject::Graph(program) => program::to_yaml(program),
        Subject::Calls(script) => serde_yaml::to_string(script).expect("every address has a name"),
    }
}

/// Returns the lines that say where it is and how to replay it.
pub(super) fn save(finding: &Finding, out: &Path, runtime: &RuntimeInfo, settings: &Settings) -> Result<String> {
    let (folder, mut settings) = (out.join(&finding.name), settings.clone());
    let description = format!("On {}:\n{}.\n{}", runtime.headline(), finding.headline(), describe_finding(finding));
    let is_shy = matches!(finding.repeats, Repeats::Sometimes | Repeats::Never);
    let mut replay = Vec::from_iter(is_shy.then(|| format!("--repeat={MOST_REPLAYS}")));
    let files = match &finding.subject {
        Subject::Graph(program) => {
            program::save(&Program { description, ..*program.clone() }, finding.problem(), &folder)?;
            replay.extend(is_shy.then(|| "--abort".into()));
            replay.extend([format!("--golden={}", folder.display()), program::golden::leaf_id(&finding.name)]);
            "program.yaml, graph.svg, script.yaml"
        }
        Subject::Calls(script) => {
            let script = Script { about: description.lines().map(String::from).collect(), ..script.clone() };
            save_script(&script, &cpp::print(&script), &folder)?;
            settings.rerun.insert(1, "replay".into());
            replay.push(folder.join("script.yaml").display().to_string());
            "script.yaml"
        }
    };
    Ok(format!("{files} and repro.cpp are in {}\nReplay it: {}", folder.display(), settings.command_with(&replay)))
}
