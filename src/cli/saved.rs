//! The commands that work from saved results alone: `report`, `verify` and `compare`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;

use super::Fatal;
use crate::case::leaves;
use crate::manifest::{Mustpass, Waiver};
use crate::report::{self, Comparison, Exit, Format, Judgement, Scope, Tally, Terms, emit, printable};
use crate::results::{Header, Incident, IncidentKind, Journal, Merge, SavedRun};
use crate::select;

#[derive(Args)]
pub struct ReportArgs {
    /// The folders that the runs wrote. Shards are merged; other runs are shown side by side
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// The folder for the merged results and their reports
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    terms: TermsArgs,
}

#[derive(Args)]
#[command(
    after_help = "Exit codes:\n  0 it conforms    42 it does not    6 the evidence will not do    1 bad option or waiver\n  \
    2, 3, 5 the scope selects nothing, has an unknown name or tag, or is invalid"
)]
pub struct VerifyArgs {
    /// The folders of a run's shards, or the one that `report` merged them into
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Judge only the leaves of the list that this spec selects, such as '[pytorch]'. The verdict is then partial
    #[arg(long, value_name = "SPEC")]
    scope: Option<String>,
    /// List every defect and leaf, as Markdown always does, instead of a screenful of the worst
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    terms: TermsArgs,
}

#[derive(Args)]
#[command(
    after_help = "Exit codes:\n  0 no regression    42 a leaf passed in OLD and fails in NEW    6 a run is incomplete"
)]
pub struct CompareArgs {
    /// The folder of a run, or of merged shards
    old: PathBuf,
    /// The same, for the run to judge
    new: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Args)]
#[command(next_help_heading = "Verdict")]
struct TermsArgs {
    /// Accept results from an emulated device or the reference
    #[arg(long)]
    allow_emulated: bool,
    /// A file of failures to excuse, each with its reason
    #[arg(long, value_name = "FILE")]
    waivers: Vec<PathBuf>,
    /// Judge by an earlier version of the mustpass list [default: the latest]
    #[arg(long, value_name = "VERSION")]
    mustpass: Option<u32>,
}

impl TermsArgs {
    fn load(&self) -> Result<Terms> {
        let (mustpass, waivers) =
            (Mustpass::load(self.mustpass)?, Waiver::load(&self.waivers, &select::ids(leaves()))?);
        Ok(Terms { mustpass, waivers, allow_emulated: self.allow_emulated, scope: None })
    }
}

pub fn report(args: &ReportArgs) -> Result<Exit, Fatal> {
    let (terms, out) = (args.terms.load()?, &args.out);
    let unwritable = |error: anyhow::Error| Fatal(Exit::Unusable, error);
    let is_out =
        |folder: &PathBuf| folder.canonicalize().is_ok_and(|path| out.canonicalize().is_ok_and(|out| out == path));
    let (run, _claim) = if matches!(&args.dirs[..], [only] if is_out(only)) {
        let claim = Journal::claim(out)?;
        (read_as_it_stands(out)?, claim)
    } else {
        if args.dirs.iter().any(is_out) || Header::read(out).is_ok_and(|header| header.merged.is_empty()) {
            return Err(anyhow!("merging would replace the results in {}; choose another --out", out.display()).into());
        }
        let merge = Merge::read(&args.dirs)?;
        let claim = Journal::claim(out)?;
        merge.save(&claim).map_err(unwritable)?;
        (merge.run, claim)
    };
    report::write_on_terms(&run, out, Some(&terms)).map_err(unwritable)?;

    for side in run.sides() {
        let tally = Tally::of(side.iter().flat_map(|part| part.records));
        emit(printable(&format!("{}: {}", report::target_of(&side), tally.sentence())));
    }
    run.header.incidents.iter().for_each(|incident| emit(format!("warning: {}", printable(&incident.message))));
    emit(format!("Reports are in {}", out.display()));
    Ok(Exit::Expected)
}

/// A run that was killed could not record that itself.
fn read_as_it_stands(folder: &Path) -> Result<SavedRun> {
    let mut run = SavedRun::read(folder)?;
    let shortfall = run.parts().first().filter(|_| run.header.merged.is_empty()).and_then(|part| part.shortfall());
    run.header.incidents.extend(shortfall.map(|message| Incident { kind: IncidentKind::CutShort, message }));
    Ok(run)
}

pub fn verify(args: &VerifyArgs) -> Result<Exit, Fatal> {
    let mut terms = args.terms.load()?;
    terms.scope = args.scope.as_deref().map(|spec| Scope::new(spec, &terms.mustpass)).transpose()?;
    let run = Merge::read(&args.dirs).map_err(|error| Fatal(Exit::Unusable, error))?.run;
    let parts = run.parts();
    let judgement = Judgement::of(&parts, &terms);
    let is_whole = args.verbose || matches!(args.format, Format::Markdown);
    emit(if is_whole { judgement.document() } else { judgement.brief() }.render(args.format));
    Ok(judgement.exit())
}

pub fn compare(args: &CompareArgs) -> Result<Exit, Fatal> {
    let (old, new) = (read_as_it_stands(&args.old)?, read_as_it_stands(&args.new)?);
    for (run, folder) in [(&old, &args.old), (&new, &args.new)] {
        if run.sides().len() > 1 {
            return Err(anyhow!("{} holds several runs side by side; name one run", folder.display()).into());
        }
    }
    let comparison = Comparison::of(&old, &new);
    emit(comparison.document().render(args.format));
    Ok(comparison.exit())
}
