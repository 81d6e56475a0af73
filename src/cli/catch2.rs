//! Catch2's options for listing and reporting, and what to use in place of those that are left out.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgAction, Args, ValueEnum};
use itertools::Itertools;

use super::Fatal;
use super::args::RunArgs;
use crate::report::{Colour, Exit, Reporter, Reporters, Request, Verbosity, emit};

#[derive(Args)]
#[command(next_help_heading = "As in Catch2")]
pub struct Catch2Args {
    /// List the selected leaves with their tags
    #[arg(long)]
    list_tests: bool,
    /// List the tags of the selected leaves
    #[arg(long)]
    list_tags: bool,
    /// List the reporters
    #[arg(long)]
    list_reporters: bool,
    /// console, compact, junit or tap. All but one need a file
    #[arg(long, short, value_name = "NAME[::out=FILE]")]
    reporter: Vec<Request>,
    /// The file for the reporter that names none
    #[arg(short = 'o', value_name = "FILE")]
    output_file: Option<PathBuf>,
    /// Show each leaf that passes, with its count of checks
    #[arg(long, short)]
    success: bool,
    /// Show how long each leaf took
    #[arg(long, short, value_name = "yes|no", action = ArgAction::Set, hide_possible_values = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    durations: Option<bool>,
    /// Show how long each leaf took, if that is at least this long
    #[arg(long, short = 'D', value_name = "SECONDS")]
    min_duration: Option<f64>,
    /// Whether to use colour
    #[arg(long, value_enum, value_name = "MODE", default_value_t, ignore_case = true)]
    colour_mode: Colour,
    /// Exit 0 when nothing is selected or everything is skipped
    #[arg(long)]
    allow_running_no_tests: bool,
}

const NO_BENCHMARKS: &str = "there are no benchmarks; -d yes shows how long each leaf took";

/// An option that ends in a dash stands for all that start so.
const LEFT_OUT: [(&[&str], &str); 15] = [
    (&["-e", "--nothrow"], "no leaf throws; '~[negative]' leaves out those that expect errors"),
    (&["-i", "--invisibles"], "control characters are always shown"),
    (&["-n", "--name"], "a run goes by its folder, which --out names"),
    (&["-w", "--warn"], "a name that matches nothing always exits 3, and a leaf that checks nothing always fails"),
    (&["-#", "--filenames-as-tags"], "an id starts with its file's path, so give that: graph/clone/positive"),
    (&["-g", "--generator-index", "-p", "--path-filter"], "each value has a name in the id: 'CASE/kind=host'"),
    (&["-v", "--verbosity", "--list-test-names-only"], "`hip-graph-cts list` prints only ids, and --trace every call"),
    (&["-l"], "use --list-tests"),
    (&["-t"], "use --list-tags"),
    (&["-?"], "use --help"),
    (&["--use-colour"], "use --colour-mode"),
    (&["--list-listeners", "--libidentify"], "use --list-reporters, --version or `hip-graph-cts info`"),
    (&["--wait-for-keypress"], "to use a debugger, give --in-process or --break"),
    (&["--skip-benchmarks", "--benchmark-"], NO_BENCHMARKS),
    (&["--premature-exit-guard-file"], "a run that ends early exits 6, and its run.json says why"),
];

/// Says what to use, if the error is about an option of Catch2's that is left out.
pub fn advice(error: &clap::Error) -> Option<String> {
    let option = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    let is_meant = |name: &&str| *name == option || name.ends_with('-') && option.starts_with(name);
    let (_, advice) = LEFT_OUT.iter().find(|(names, _)| names.iter().any(is_meant))?;
    Some(format!("Catch2's {option} is left out here: {advice}"))
}

impl Catch2Args {
    /// `folder` is that of `--out`, which in Catch2 is the long form of `-o`.
    pub fn open_reporters(&self, folder: &Path) -> Result<Reporters> {
        let is_a_report = folder.extension().is_some_and(|it| ["xml", "tap", "txt"].iter().any(|known| it == *known));
        ensure!(
            self.reporter.is_empty() || !is_a_report || folder.is_dir(),
            "--out names the folder for results; for a reporter's file give -o {}",
            folder.display()
        );
        let least_duration = match self.durations {
            Some(shows) => shows.then_some(0.0),
            None => self.min_duration.filter(|&seconds| seconds >= 0.0),
        };
        let verbosity = Verbosity { passes: self.success, least_duration };
        Reporters::open(&self.reporter, self.output_file.as_deref(), self.colour_mode, verbosity)
    }

    pub fn lists(&self) -> bool {
        self.list_tests || self.list_tags || self.list_reporters
    }

    pub fn forgives(&self, exit: Exit) -> bool {
        self.allow_running_no_tests && matches!(exit, Exit::NothingSelected | Exit::AllSkipped)
    }
}

/// In the words of Catch2's console, which scripts read.
pub fn list(args: &RunArgs) -> Result<Exit, Fatal> {
    let options = &args.catch2;
    if options.reporter.iter().any(|request| request.reporter == Reporter::Junit) {
        return Err(
            anyhow::anyhow!("a listing is plain text; `hip-graph-cts list --format json` is for programs").into()
        );
    }
    Reporters::open(&[], options.output_file.as_deref(), options.colour_mode, Verbosity::default())?;
    let leaves = match args.selection.choose(&args.specs, &args.known.expect) {
        Err(Fatal(Exit::NothingSelected, _)) => Vec::new(),
        chosen => chosen?.leaves,
    };
    let (is_narrowed, plural) = (!args.specs.is_empty(), |count| if count == 1 { "" } else { "s" });
    if options.list_tests {
        emit(if is_narrowed { "Matching test cases:" } else { "All available test cases:" });
        leaves.iter().for_each(|leaf| emit(format!("  {}\n      [{}]", leaf.id, leaf.tags().join("]["))));
        let matching = if is_narrowed { "matching " } else { "" };
        emit(format!("{} {matching}test case{}\n", leaves.len(), plural(leaves.len())));
    }
    if options.list_tags {
        emit(if is_narrowed { "Tags for matching test cases:" } else { "All available tags:" });
        let counts = leaves.iter().flat_map(|leaf| leaf.tags().unique()).counts();
        counts.iter().sorted().for_each(|(tag, count)| emit(format!("{count:>4}  [{tag}]")));
        emit(format!("{} tag{}\n", counts.len(), plural(counts.len())));
    }
    if options.list_reporters {
        emit("Available reporters:");
        for value in Reporter::value_variants().iter().filter_map(ValueEnum::to_possible_value) {
            emit(format!("  {:10}{}", format!("{}:", value.get_name()), value.get_help().cloned().unwrap_or_default()));
        }
    }
    Ok(Exit::Expected)
}
