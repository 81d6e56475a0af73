//! The `detect` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use wildmatch::WildMatch;

use super::Fatal;
use super::args::{RuntimeArgs, Seed};
use super::connect::this_program;
use super::run::catch_signals;
use crate::case::leaves;
use crate::faults::{self, Fault};
use crate::manifest::{Expectations, Survivors};
use crate::report::{Detection, Exit, emit, printable};
use crate::results::write_atomically;
use crate::run::{Fate, Hunt};
use crate::select;

/// Many faults make a leaf hang, and each would cost a run's whole limit.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct DetectArgs {
    /// The leaves that may catch the faults [default: every leaf that is not hidden]
    #[arg(value_name = "SPEC")]
    specs: Vec<String>,
    /// Only the faults with this name, in which * stands for any text
    #[arg(long, value_name = "NAME")]
    fault: Vec<String>,
    /// Only this many of the faults, chosen by the seed
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// A number, time or random-device
    #[arg(long, value_name = "N", default_value = "1", value_parser = Seed::parse)]
    rng_seed: Seed,
    /// Write the report there too, in Markdown
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// How many faults are tried at once [default: one for each AMD GPU, four for each NVIDIA GPU, or by the cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Use a real GPU, which some faults give bad addresses
    #[arg(long)]
    allow_faults: bool,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

pub fn detect(mut args: DetectArgs) -> Result<Exit, Fatal> {
    let (leaves, faults, survivors) = (select::select(leaves(), &args.specs)?, choose(&args)?, Survivors::built_in()?);
    args.runtime.timeout.get_or_insert(DEFAULT_TIMEOUT);
    let (settings, expectations) = (args.runtime.settings(this_program()?)?, Expectations::built_in()?);
    let settings = settings.allowing_faults(args.allow_faults);
    let session = catch_signals(&settings.interrupted).and_then(|()| args.runtime.connect(&settings, expectations));
    let session = session.map_err(|error| Fatal(Exit::Unusable, error))?;
    let runtime = session.runtime();
    if runtime.on_hardware() && !args.allow_faults {
        return Err(
            anyhow!("injected faults can make a real GPU fault; give --allow-faults if nobody else uses it").into()
        );
    }

    emit(format!("Injecting {} faults into {}", faults.len(), printable(&runtime.headline())));
    let hunt = Hunt::prepare(
        &session,
        &leaves,
        args.rng_seed.value,
        args.jobs.map_or_else(|| session.default_jobs(), usize::from),
    );
    let mut detection = Detection {
        runtime,
        survivors: &survivors,
        passing_leaves: hunt.passing_leaves(),
        known_leaves: hunt.known_leaves(),
        fates: Vec::new(),
    };
    let fates = hunt.run(&faults, |fault, fate| emit(detection.line(fault, fate)));
    let is_whole = !fates.iter().any(|fate| matches!(fate.in_any_leaf, Fate::NotRun))
        && !settings.interrupted.load(std::sync::atomic::Ordering::Relaxed);
    detection.fates = faults.into_iter().zip(fates).collect();
    emit(format!("\n{}", detection.sentence()));
    if !is_whole {
        return Err(Fatal(Exit::Unusable, anyhow!("the run was cut short, so some faults were not tried")));
    }
    if let Some(path) = &args.report {
        write_atomically(path, &detection.markdown()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(if detection.unexplained() > 0 { Exit::NewFailure } else { Exit::Expected })
}

fn choose(args: &DetectArgs) -> Result<Vec<&'static Fault>, Fatal> {
    let patterns: Vec<WildMatch> = args.fault.iter().map(|name| WildMatch::new_case_insensitive(name)).collect();
    if let Some(idle) = patterns.iter().find(|pattern| !faults::all().iter().any(|fault| pattern.matches(&fault.name)))
    {
        return Err(Fatal(
            Exit::Unmatched,
            anyhow!("{idle} matches no fault; one is named hipGraphLaunch/does_nothing"),
        ));
    }
    let named = faults::all()
        .iter()
        .filter(|fault| patterns.is_empty() || patterns.iter().any(|pattern| pattern.matches(&fault.name)));
    Ok(match args.sample {
        Some(count) => {
            fastrand::Rng::with_seed(args.rng_seed.value).choose_multiple(named, count.get().min(faults::all().len()))
        }
        None => named.collect(),
    })
}
