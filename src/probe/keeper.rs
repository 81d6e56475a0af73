//! The process that runs a probe's program. It outlives a worker that is killed, long enough to clear up.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::family::Family;
use super::launch::{self, Places, Platform};
use super::trace::{Output, Returns, Tally, TraceFiles, Watch};
use crate::run::poison;
use crate::runtime::PassedOver;

/// The first argument of a keeper process.
pub const ARGUMENT: &str = "--keeper";

const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub limit: Duration,
    pub platform: Platform,
    pub device: usize,
    pub watch: Watch,
}

/// What was seen. The lists are in the order of the job's [`Watch`].
#[derive(Serialize, Deserialize)]
pub struct Observation {
    wait_status: Option<i32>,
    pub total_calls: u64,
    pub counts: Vec<u64>,
    pub returns: Vec<Returns>,
    pub steps: usize,
    pub printed: Vec<bool>,
    /// The ends of standard output and error.
    pub tails: [String; 2],
    pub processes_left: usize,
    /// The kernels that the emulated device could not run.
    pub passed_over: Vec<String>,
}

impl Observation {
    /// None if the program ran out of time.
    pub fn status(&self) -> Option<ExitStatus> {
        self.wait_status.map(ExitStatus::from_raw)
    }
}

/// Has a keeper do `job`. `this_program` is the suite's own binary.
pub fn observe(this_program: &Path, job: &Job) -> Result<Observation> {
    let mut command = Command::new(this_program);
    command.env(poison::VARIABLE, poison::the_users_alone());
    // In a group of its own, since the worker's is killed as a whole.
    command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
    let mut keeper = command.spawn().with_context(|| format!("cannot start {}", this_program.display()))?;
    // It stays open, so that the keeper learns when this process is gone.
    let mut lifeline = keeper.stdin.take().expect("it is piped");
    writeln!(lifeline, "{}", serde_json::to_string(job)?)?;
    let ended = keeper.wait_with_output()?;
    let reply: Result<Observation, String> = serde_json::from_slice(&ended.stdout)
        .ok()
        .with_context(|| format!("the process that watches the program ended with {}", ended.status))?;
    reply.map_err(anyhow::Error::msg)
}

pub fn main() -> Result<()> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    let job = serde_json::from_str(&line).context("only a worker can start a keeper")?;
    Ok(serde_json::to_writer(std::io::stdout(), &keep(&job).map_err(|error| format!("{error:#}")))?)
}

fn keep(job: &Job) -> Result<Observation> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, signalled.clone())?;
    }
    let places = Places::create().context("cannot make a temporary folder")?;
    let mut command = launch::command(job, &places)?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut family = Family::start(&mut command).with_context(|| format!("cannot start {}", job.program.display()))?;
    let mut reader = Reader::new(&mut family, &places, &job.watch)?;

    let (began, mut is_behind) = (Instant::now(), false);
    while family.status().is_none() && began.elapsed() < job.limit {
        let worker_is_gone = reader.wait(if is_behind { Timespec::default() } else { TICK });
        ensure!(!worker_is_gone && !signalled.load(Relaxed), "the probe was interrupted");
        is_behind = reader.read()?;
    }
    let (wait_status, processes_left) = (family.status().map(ExitStatus::into_raw), family.end());
    while reader.read()? {}

    let Reader { tally, pipes, .. } = reader;
    let [(in_output, output), (in_errors, errors)] = pipes.map(|pipe| pipe.output.finish());
    Ok(Observation {
        wait_status,
        total_calls: tally.total,
        counts: tally.counts,
        returns: tally.returns,
        steps: tally.steps,
        printed: in_output.iter().zip(in_errors).map(|(&in_output, in_errors)| in_output || in_errors).collect(),
        tails: [output, errors],
        processes_left,
        passed_over: PassedOver::listed_in(&places.passed_over()),
    })
}

struct Pipe {
    /// None once it is closed.
    file: Option<File>,
    output: Output,
}

/// All that the program writes.
struct Reader {
    pipes: [Pipe; 2],
    files: TraceFiles,
    tally: Tally,
    piece: Vec<u8>,
}

impl Reader {
    fn new(family: &mut Family, places: &Places, watch: &Watch) -> Result<Self> {
        let ends = [family.program.stdout.take().map(OwnedFd::from), family.program.stderr.take().map(OwnedFd::from)];
        ends.iter().flatten().try_for_each(|end| rustix::io::ioctl_fionbio(end, true))?;
        let pipes = ends.map(|end| Pipe { file: end.map(File::from), output: Output::new(watch) });
        Ok(Self { pipes, files: TraceFiles::new(&places.trace()), tally: Tally::new(watch), piece: vec![0; 64 << 10] })
    }

    /// Waits for output, and returns whether the worker is gone.
    fn wait(&self, limit: Timespec) -> bool {
        let lifeline = std::io::stdin();
        let mut watched = vec![PollFd::new(&lifeline, PollFlags::IN)];
        watched.extend(self.pipes.iter().flat_map(|pipe| &pipe.file).map(|file| PollFd::new(file, PollFlags::IN)));
        // A signal may end the wait early, with nothing ready.
        _ = poll(&mut watched, Some(&limit));
        !watched[0].revents().is_empty()
    }

    /// Reads some of what is waiting, and says whether there may be more.
    fn read(&mut self) -> Result<bool> {
        let mut is_behind = self.files.read(&mut self.tally).context("cannot read the trace")?;
        for Pipe { file, output } in &mut self.pipes {
            match file.as_mut().map(|file| file.read(&mut self.piece)) {
                None | Some(Ok(0)) => *file = None,
                Some(Ok(count)) => {
                    output.feed(&self.piece[..count], &mut self.tally);
                    is_behind = true;
                }
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
                Some(Err(error)) => return Err(error).context("cannot read the program's output"),
            }
        }
        Ok(is_behind)
    }
}
