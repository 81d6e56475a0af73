//! The commands and their options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use super::catch2::Catch2Args;
use super::check::CheckArgs;
use super::defects::DefectsArgs;
use super::detect::DetectArgs;
use super::exec::ExecArgs;
use super::expect::ExpectArgs;
use super::explore::ExploreArgs;
use super::record::RecordArgs;
use super::repro::{ReplayArgs, ReproArgs};
use super::saved::{CompareArgs, ReportArgs, VerifyArgs};
use super::selection::SelectionArgs;
use crate::manifest::Order;
use crate::runtime::Emulation;

pub const DEFAULT_OUT: &str = "reports/latest";

const AFTER_HELP: &str = "\
Examples:
  hip-graph-cts                                        every leaf, on this machine's GPU
  hip-graph-cts '[memcpy][negative]'                   leaves that have both tags
  hip-graph-cts 'capture/*,[smoke]'                    leaves that match either
  hip-graph-cts --runtime reference                    no GPU: the built-in model
  hip-graph-cts --runtime target/rocm/7.2 --emulate=2  no GPU: AMD's library on two emulated devices
  hip-graph-cts --plan qualification --out q           the evidence for `hip-graph-cts verify q`
  hip-graph-cts check -- python3 train.py              does this program run into a defect?
  hip-graph-cts explore --seconds 60                   random graphs, with each failure shrunk
  hip-graph-cts repro LEAF --out bug                   a small C++ program that shows its failure

Exit codes:
  0 nothing unexpected    1 bad option or manifest    2 nothing selected    3 unknown name or tag
  4 everything skipped    5 invalid spec              6 runtime unusable, or run cut short
  42 a new failure        43 known failures now pass";

fn examples(commands: &[&str]) -> String {
    commands.iter().fold("Examples:".into(), |text, command| format!("{text}\n  hip-graph-cts {command}"))
}

/// A conformance suite for the HIP graph API
#[derive(Parser)]
#[command(name = "hip-graph-cts", version, args_override_self = true, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run leaves and write reports (the default)
    #[command(after_help = examples(&["run '[smoke]'", "run --runtime /opt/rocm --device 0,1 --out results"]))]
    Run(Box<RunArgs>),
    /// Print the leaves that the specs select
    #[command(after_help = examples(&["list '[capture][negative]'", "list --format json graph/clone"]))]
    List {
        /// Names and [tags], as in Catch2
        #[arg(value_name = "SPEC")]
        specs: Vec<String>,
        #[arg(long, value_enum, default_value_t)]
        format: ListFormat,
        #[command(flatten)]
        selection: SelectionArgs,
    },
    /// Show what was loaded and why, its devices, and what it lacks
    #[command(after_help = examples(&["info --runtime .venv", "info"]))]
    Info(RuntimeArgs),
    /// Print expectations for the failures of a saved run
    #[command(after_help = examples(&["baseline reports/latest >ours.yaml"]))]
    Baseline {
        /// The folder that the run wrote
        dir: PathBuf,
    },
    /// Merge saved runs, and write their reports again
    #[command(after_help = examples(&["report shard-0 shard-1 --out merged"]))]
    Report(ReportArgs),
    /// Give the qualification verdict on saved results
    #[command(after_help = examples(&["verify shard-0 shard-1 --waivers waivers.yaml"]))]
    Verify(VerifyArgs),
    /// List what changed between two saved runs
    #[command(after_help = examples(&["compare old-driver new-driver"]))]
    Compare(CompareArgs),
    /// Shrink a failure to a script and a C++ program that show it
    #[command(after_help = examples(&["repro graph/edges/negative/remove/null_node --out bug", "repro --defect invalidated-capture-never-ends"]))]
    Repro(ReproArgs),
    /// Run a script that `repro` has written
    #[command(after_help = examples(&["replay bug/script.yaml --runtime /opt/rocm"]))]
    Replay(ReplayArgs),
    /// Run any program on a runtime, and give its exit code
    #[command(after_help = examples(&["exec --runtime target/rocm/7.2 --emulate -- ./a.out"]))]
    Exec(ExecArgs),
    /// Run any program, and save its graph, capture, stream, event and memory calls
    #[command(after_help = examples(&["record --out train.jsonl -- python3 train.py"]))]
    Record(RecordArgs),
    /// Say which defects of a runtime a program runs into, and what it does wrong itself
    Check(CheckArgs),
    /// Run random graphs, and shrink those that fail to small reproducers
    #[command(after_help = examples(&["explore --seconds 60", "explore --programs 5000 --rng-seed 1 --no-expect"]))]
    Explore(ExploreArgs),
    /// Inject faults into a runtime, and report which of them the suite notices
    #[command(after_help = examples(&["detect --runtime reference --sample 100", "detect --runtime reference --fault 'hipGraphLaunch/*'"]))]
    Detect(DetectArgs),
    /// Print a shell's completions
    #[command(after_help = examples(&["completions bash >~/.local/share/bash-completion/completions/hip-graph-cts"]))]
    Completions { shell: clap_complete::Shell },
    /// Print the known defects as bug reports, worst harm first
    #[command(after_help = examples(&["defects launch-overtakes-its-stream", "defects --format json", "defects --expect ours.yaml >defects.md"]))]
    Defects(DefectsArgs),
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ListFormat {
    /// One id a line
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Runtime")]
pub struct RuntimeArgs {
    /// auto, amd, nvidia, reference, a HIP library, a ROCm folder or a virtual environment
    #[arg(long, default_value = "auto")]
    pub runtime: PathBuf,
    /// Run AMD's library on emulated devices, 1 to 8 of them
    #[arg(long, value_name = "GPUS", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(value_parser = value_parser!(u32).range(1..=8))]
    pub emulate: Option<u32>,
    /// The architecture of the emulated devices [default: gfx90a]
    #[arg(long, value_name = "ARCH", requires = "emulate", value_parser = PossibleValuesParser::new(Emulation::ARCHITECTURES))]
    pub emulate_arch: Option<String>,
    /// Use a HIP major version that this release does not know
    #[arg(long)]
    pub force: bool,
    /// Start each worker through this command, such as valgrind
    #[arg(long, value_name = "COMMAND")]
    pub wrap: Option<String>,
    /// The limit for each leaf [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub struct RunArgs {
    /// Names and [tags], as in Catch2 [default: every leaf that is not hidden]
    #[arg(value_name = "SPEC")]
    pub specs: Vec<String>,
    /// The folder for results and reports
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    /// Finish the run in that folder, or start it if there is none
    #[arg(long)]
    pub resume: bool,
    #[command(flatten)]
    pub selection: SelectionArgs,
    /// How many leaves run at once [default: one for each AMD GPU, four for each NVIDIA GPU and up to four more, or by
    /// the cores]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The devices to use [default: all]
    #[arg(long, value_name = "I,..", value_delimiter = ',')]
    pub device: Vec<usize>,
    /// Run each leaf on each of those devices, not on just one
    #[arg(long)]
    pub every_device: bool,
    /// Give each leaf a new process
    #[arg(long)]
    pub isolate: bool,
    /// Do without workers and time limits, for a debugger
    #[arg(long, conflicts_with_all = ["isolate", "jobs", "wrap"])]
    pub in_process: bool,
    /// Print every call of each leaf, with its arguments and outputs
    #[arg(long)]
    pub trace: bool,
    /// Under a debugger, run one leaf and stop just before the call at which its problem shows
    #[arg(long = "break", short, conflicts_with_all = ["isolate", "jobs", "wrap", "repeat", "every_device", "resume"])]
    pub breaks: bool,
    /// On a real AMD GPU, run the leaves that can make it fault
    #[arg(long)]
    pub allow_faults: bool,
    /// Count every failure as new, known or hardening, and no pass as a fix, as a bisection needs
    #[arg(long)]
    pub strict: bool,
    /// Stop at the first new failure
    #[arg(long, short)]
    pub abort: bool,
    /// Stop after this many new failures
    #[arg(long, short = 'x', value_name = "N")]
    pub abortx: Option<NonZeroUsize>,
    /// Run the selection this many times, each with the next seed [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub repeat: Option<u64>,
    /// The order of the leaves [default: decl]
    #[arg(long, value_enum)]
    pub order: Option<Order>,
    /// A number, time or random-device
    #[arg(long, value_name = "N", default_value = "random-device", value_parser = Seed::parse)]
    pub rng_seed: Seed,
    #[command(flatten)]
    pub known: ExpectArgs,
    #[command(flatten)]
    pub runtime: RuntimeArgs,
    #[command(flatten)]
    pub catch2: Catch2Args,
}

#[derive(Clone, Copy)]
pub struct Seed {
    pub value: u64,
    /// The user asked for this very number, so a resumed run may not take another.
    pub is_given: bool,
}

impl Seed {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        Ok(Self { value: parse_seed(text)?, is_given: text.parse::<u64>().is_ok() })
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes a positive number of seconds")
}

fn parse_seed(text: &str) -> Result<u64, &'static str> {
    match text {
        // 32 bits are short to type, and exact in any JSON reader.
        "random-device" => Ok(fastrand::u32(..).into()),
        "time" => Ok(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())),
        _ => text.parse().map_err(|_| "it takes a whole number, time or random-device"),
    }
}
