//! The supervisor's side of one worker.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use itertools::Itertools;
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use super::Supplies;
use super::poison::Heap;
use super::process::{self, Process};
use super::protocol::{Reply, Request, send};
use super::template::Template;
use super::{Settings, in_process, worker};
use crate::case::{Finish, Leaf};
use crate::explore::Subject;
use crate::hip::trace::{Activity, SharedTrace};
use crate::history::Mixture;
use crate::program::golden;
use crate::results::{Attempt, Skip, Status, Variables, describe_exit};
use crate::runtime::recorder::{self, Watch};
use crate::runtime::{Code, Emulation, RuntimeInfo, Target, stack};
use crate::script::{Failure, Problem, Script, Sighting, Sign};
use crate::search::OnFailure;

/// How often a silent worker is looked at, in case a child of its holds the socket open, or the user interrupts.
const TICK: Duration = Duration::from_millis(50);
/// How long the signal that ended a worker may take to reach the supervisor too.
const SIGNAL_DELAY: Duration = Duration::from_secs(1);
/// Starting another worker is quicker than a longer wait.
const RECOVERY_LIMIT: Duration = Duration::from_millis(500);
const LONGEST_REPLY: usize = 16 << 20;
/// How a fault is reported before the process aborts: by the emulated device, by ROCr, and by HIP for a bad packet.
const FAULT_REPORTS: [&str; 4] =
    ["emulated device: ", "Memory access fault by GPU", "HW Exception by GPU", " aborting with error : HSA_"];

/// A leaf, and its seed.
pub type Run = (&'static Leaf, u64);

pub struct Worker {
    /// None with `--in-process`, where a thread serves the socket.
    process: Option<Process>,
    socket: UnixStream,
    received: Vec<u8>,
    trace: SharedTrace,
    settings: Arc<Settings>,
    pub history: Vec<Run>,
    /// Those whose results wait for its exit to be checked.
    pub passes: Vec<Run>,
    /// It can take another leaf.
    pub usable: bool,
    /// Something that it has run could explain an unclean exit.
    pub is_spoiled: bool,
}

/// What a worker says once it has loaded the runtime.
pub struct Loaded {
    pub runtime: RuntimeInfo,
    pub code: Vec<Code>,
    pub variables: Variables,
}

pub enum Ending {
    Clean,
    Unclean(String),
    Interrupted,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// There is no such runtime, or no GPU for it.
    #[error("{0}")]
    Absent(String),
    /// Another try would end the same way.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Lost(String),
    #[error("the run was interrupted")]
    Interrupted,
}

/// Why a reply did not come.
enum Silence {
    /// How, and by which signal.
    Ended(String, Option<i32>),
    TimedOut(Duration),
    Interrupted,
}

impl Worker {
    /// Starts a worker and has it load `target`. It compiles the kernels unless `code` holds them.
    pub fn load(
        settings: &Arc<Settings>,
        target: &Target,
        code: &[Code],
        heap: Heap,
    ) -> Result<(Self, Loaded), StartError> {
        let mut worker =
            Self::spawn(settings, target, heap).map_err(|error| StartError::Refused(format!("{error:#}")))?;
        let (any_version, trace, golden) = (settings.any_version, worker.trace.path(), golden::added_folders());
        let (supplies, program) = (Box::new(Supplies::added()), settings.program.clone());
        let mut paths =
            supplies.paths().chain(&golden).chain([&program]).chain(target.installation().map(|it| &it.library));
        if let Some(path) = paths.find(|path| path.to_str().is_none()) {
            return Err(StartError::Refused(format!("the path {path:?} is not UTF-8; rename it")));
        }
        drop(paths);
        let (target, code) = (target.clone(), code.to_vec());
        match worker.start_step(&Request::Load { target, code, any_version, trace, golden, supplies, program })? {
            Reply::Loaded { runtime, code, variables } => Ok((worker, Loaded { runtime: *runtime, code, variables })),
            _ => Err(StartError::Lost("a worker answered out of turn".into())),
        }
    }

    pub fn attach(mut self, device: usize, peer: Option<usize>) -> Result<Self, StartError> {
        self.start_step(&Request::Attach { device, peer }).map(|_| self)
    }

    /// Nothing if the runtime cannot be copied.
    pub fn into_template(mut self, devices: &[usize]) -> Option<Template> {
        let answer = self.ask(&Request::BecomeATemplate { devices: devices.into() }, self.settings.timeout);
        self.socket.set_read_timeout(Some(self.settings.start_limit())).ok()?;
        Some(Template::new(self.socket, self.process?)).filter(|_| matches!(answer, Ok(Reply::Ready)))
    }

    pub fn copy_of(template: &Arc<Template>, settings: &Arc<Settings>) -> anyhow::Result<Self> {
        let ((socket, far_end), trace) = (UnixStream::pair()?, SharedTrace::create()?);
        Self::new(Some(Process::copy_of(template, far_end, &trace)?), socket, trace, settings)
    }

    pub fn is_a_copy(&self) -> bool {
        self.process.as_ref().is_some_and(Process::is_a_copy)
    }

    fn spawn(settings: &Arc<Settings>, target: &Target, heap: Heap) -> anyhow::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let process = if settings.in_process {
            in_process::start(far_end)?;
            None
        } else {
            let mut words = settings.wrapper.clone();
            words.extend(target.loader().into_iter().flat_map(|loader| loader.command()));
            words.extend([settings.program.clone().into(), worker::ARGUMENT.into()]);
            let spawned = Process::spawn(&words, &settings.environment, heap, far_end);
            Some(anyhow::Context::with_context(spawned, || format!("cannot start {}", words[0].display()))?)
        };
        Self::new(process, socket, SharedTrace::create()?, settings)
    }

    fn new(
        process: Option<Process>,
        socket: UnixStream,
        trace: SharedTrace,
        settings: &Arc<Settings>,
    ) -> anyhow::Result<Self> {
        socket.set_write_timeout(Some(settings.start_limit()))?;
        let ((received, history, passes), settings) = (Default::default(), settings.clone());
        Ok(Self { process, socket, received, trace, settings, history, passes, usable: true, is_spoiled: false })
    }

    fn start_step(&mut self, request: &Request) -> Result<Reply, StartError> {
        let answer = self.ask(request, self.settings.start_limit());
        let mut with_output = |cause: String| format!("{cause}\n{}", self.take_output()).trim_end().to_owned();
        Err(match answer {
            Ok(Reply::Unusable { cause, absent: true }) => StartError::Absent(cause),
            Ok(Reply::Unusable { cause, .. }) => StartError::Refused(with_output(cause)),
            Ok(reply) => return Ok(reply),
            Err(Silence::Ended(how, _)) => {
                StartError::Lost(with_output(format!("a worker {how} while it was starting")))
            }
            Err(Silence::TimedOut(limit)) => {
                StartError::Lost(with_output(format!("a worker did not start within {limit:?}")))
            }
            Err(Silence::Interrupted) => StartError::Interrupted,
        })
    }

    pub fn run(&mut self, leaf: &'static Leaf, seed: u64) -> Attempt {
        self.run_watched(leaf, seed, self.settings.watch)
    }

    pub fn run_watched(&mut self, leaf: &'static Leaf, seed: u64, watch: Watch) -> Attempt {
        self.history.push((leaf, seed));
        let limit = leaf.time_limit(self.settings.timeout);
        self.attempt(&Request::Run { id: leaf.id.clone(), seed, fault: None, watch }, limit)
    }

    pub fn run_with_fault(&mut self, leaf: &Leaf, seed: u64, fault: &str) -> Attempt {
        self.attempt(
            &Request::Run { id: leaf.id.clone(), seed, fault: Some(fault.into()), watch: Watch::default() },
            leaf.time_limit(self.settings.timeout),
        )
    }

    pub fn try_out(&mut self, subject: &Subject, seed: u64) -> Attempt {
        let limit = if let Subject::Calls(script) = subject { self.limit_for(script) } else { self.settings.timeout };
        self.attempt(&Request::Try { subject: subject.clone(), seed }, limit)
    }

    pub fn draw(&mut self, mixture: &Mixture, seed: u64) -> Attempt {
        self.attempt(&Request::Draw { mixture: mixture.clone(), seed }, self.settings.timeout)
    }

    pub fn replay(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Attempt {
        self.attempt(&Request::Replay { script: script.clone(), seed, on_failure }, self.limit_for(script))
    }

    /// An application's script can be far longer than any leaf.
    fn limit_for(&self, script: &Script) -> Duration {
        self.settings.timeout * (1 + script.steps.len() as u32 / 10_000)
    }

    fn attempt(&mut self, request: &Request, limit: Duration) -> Attempt {
        self.trace.clear();
        let (earlier, began) = (self.take_output(), Instant::now());
        let answer = self.ask(request, limit);
        let output = self.take_output();
        // A library that was refused something by the emulated device is not to blame for what follows.
        let (gap, output) = (Emulation::gap_in(&output).map(String::from), earlier + &output);
        let attempt = match answer {
            Ok(Reply::Finished { finish, failures, activity, seconds }) => {
                let (status, message, skip) = match finish {
                    Finish::Passed => (Status::Pass, String::new(), None),
                    Finish::PassedWithNote(message) => (Status::Pass, message, None),
                    Finish::TimedOut(message) => (Status::Timeout, message, None),
                    Finish::Skipped(skip, message) => (Status::Skip, message, Some(skip)),
                    Finish::Failed(message) => (Status::Fail, message, None),
                };
                let (problems, steps) = (recorder::sightings_in(&self.trace), recorder::steps_in(&self.trace));
                Attempt { status, message, problems, skip, seconds, activity, output, failures, steps }
            }
            Ok(_) => self.lost(Silence::Ended("answered out of turn".into(), None), began, output),
            Err(silence) => self.lost(silence, began, output),
        };
        let wants_health = matches!(attempt.status, Status::Pass | Status::Skip)
            || matches!(
                (request, attempt.status),
                (Request::Try { .. } | Request::Draw { .. } | Request::Replay { .. }, Status::Fail)
            )
            || self.process.is_none();
        let health = wants_health.then(|| self.receive(self.settings.exit_limit()));
        self.usable = matches!(health, Some(Ok(Reply::Health { clean: true })))
            || self.process.is_none() && !in_process::runtime_has_exited();
        // Work that the leaf did not wait for can still make the device fault.
        let late = health.and_then(Result::err).map(|silence| {
            let output = attempt.output.clone() + &self.take_output();
            self.lost(silence, began, output)
        });
        let attempt = late.filter(Attempt::has_a_device_fault).unwrap_or(attempt);
        self.is_spoiled |= !matches!(attempt.status, Status::Pass | Status::Skip);
        match gap.filter(|_| matches!(attempt.status, Status::Fail | Status::Crash | Status::Timeout)) {
            Some(gap) => Attempt { skip: Some(Skip::Other), ..Attempt::without_running(Status::Skip, gap) },
            None => attempt,
        }
    }

    /// After a leaf has failed, makes the worker usable again if it can clear up.
    pub fn await_recovery(&mut self) {
        self.usable = matches!(self.receive(RECOVERY_LIMIT), Ok(Reply::Health { clean: true }));
    }

    /// What the shared trace says of a leaf whose worker did not answer.
    fn lost(&self, silence: Silence, began: Instant, output: String) -> Attempt {
        let function = self.trace.pending_call();
        let fault = output.lines().rfind(|line| FAULT_REPORTS.iter().any(|it| line.contains(it))).map(String::from);
        let (status, problem, limit) = match silence {
            Silence::Ended(how, signal) => {
                (Status::Crash, Problem::Crash { how, signal, function, fault }, String::new())
            }
            Silence::TimedOut(limit) => {
                (Status::Timeout, Problem::Hang { function }, format!("; the limit is {limit:?}"))
            }
            Silence::Interrupted => {
                return Attempt::without_running(Status::NotRun, StartError::Interrupted.to_string());
            }
        };
        let (message, steps) = (format!("{problem}{limit}"), recorder::steps_in(&self.trace));
        let end = if steps.is_empty() { self.trace.replayed() + 1 } else { steps.len() };
        let last = Sighting { subcase: None, sign: Sign::of(&problem, &message), message };
        let failure = Failure { problem, steps: end - 1..end, observed: None };
        let mut problems = recorder::sightings_in(&self.trace);
        // The result is that of whatever first stopped the leaf or a subcase.
        let (status, failures, place) = match recorder::failure_kept_in(&self.trace) {
            Some(it) if it.has_stopped => (Status::Fail, vec![it.failure, failure], problems.len()),
            Some(it) => (status, vec![failure, it.failure], 0),
            None => (status, vec![failure], 0),
        };
        problems.insert(place, last);
        let message = problems.iter().map(|problem| &problem.message).join("\n");
        let seconds = began.elapsed().as_secs_f64();
        let activity = Activity { stack: stack::frames_in(&self.trace), ..self.trace.activity(true) };
        Attempt { status, message, problems, skip: None, seconds, activity, output, failures, steps }
    }

    /// Lets the process exit as a program would.
    pub fn exit(mut self, limit: Duration) -> Ending {
        let has_ended_unasked = self.process.as_mut().is_some_and(|process| process.status().is_some());
        _ = send(&self.socket, &Request::Exit);
        let Some(process) = &mut self.process else { return Ending::Clean };
        let how = match process.wait(limit) {
            Some(status) if status.success() && !has_ended_unasked => return Ending::Clean,
            Some(status) if ends_with_the_job(status, &self.settings) => return Ending::Interrupted,
            _ if self.is_spoiled && self.settings.interrupted.load(Relaxed) => return Ending::Interrupted,
            Some(status) => describe_exit(status),
            None => format!("hung for {limit:?}"),
        };
        let after = match &self.history[..] {
            [] => String::new(),
            [(only, _)] => format!(", after {}", only.id),
            [.., (last, _)] => format!(", after {} leaves of which the last was {}", self.history.len(), last.id),
        };
        Ending::Unclean(format!("a worker {how} at exit{after}\n{}", process.take_output()).trim_end().into())
    }

    fn take_output(&mut self) -> String {
        self.process.as_mut().map(Process::take_output).unwrap_or_default()
    }

    fn ask(&mut self, request: &Request, limit: Duration) -> Result<Reply, Silence> {
        // If it cannot be delivered the worker has ended, and waiting for the reply says how.
        match send(&self.socket, request) {
            Err(error) if error.kind() == std::io::ErrorKind::InvalidData => {
                Err(Silence::Ended(format!("could not be told what to do ({error})"), None))
            }
            _ => self.receive(limit),
        }
    }

    fn receive(&mut self, limit: Duration) -> Result<Reply, Silence> {
        let began = Instant::now();
        let garbled = || Silence::Ended("sent something that is no result".into(), None);
        loop {
            if let Some(end) = self.received.iter().position(|&byte| byte == b'\n') {
                return serde_json::from_slice(self.received.drain(..=end).as_slice()).map_err(|_| garbled());
            }
            if self.received.len() > LONGEST_REPLY {
                return Err(garbled());
            }
            if self.settings.interrupted.load(Relaxed) {
                return Err(Silence::Interrupted);
            }
            // Under a debugger there is no limit.
            if began.elapsed() > limit && self.process.is_some() {
                return Err(Silence::TimedOut(limit));
            }
            if !self.read_some() {
                let status = self.process.as_mut().and_then(|process| process.wait(self.settings.exit_limit()));
                if status.is_some_and(|status| ends_with_the_job(status, &self.settings)) {
                    return Err(Silence::Interrupted);
                }
                let otherwise = if in_process::runtime_has_exited() { "called exit" } else { "closed its socket" };
                return Err(Silence::Ended(
                    status.map_or_else(|| otherwise.into(), describe_exit),
                    status.and_then(|it| it.signal()),
                ));
            }
        }
    }

    /// Waits briefly for a reply or for output. Returns whether the worker is still there.
    fn read_some(&mut self) -> bool {
        let [replied, printed] =
            process::readable(&self.socket, self.process.as_ref().and_then(Process::printed), TICK);
        if let Some(process) = self.process.as_mut().filter(|_| printed) {
            process.drain();
        }
        if !replied {
            return self.process.as_mut().is_none_or(|process| process.status().is_none());
        }
        let mut chunk = [0; 16 << 10];
        let count = self.socket.read(&mut chunk).unwrap_or(0);
        self.received.extend(&chunk[..count]);
        count > 0
    }
}

/// A scheduler or a shutdown signals every process of a job, and may reach a worker first. That is no crash.
fn ends_with_the_job(status: ExitStatus, settings: &Settings) -> bool {
    // A shell, as under `--wrap`, reports its child's signal as 128 more.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    if !matches!(signal, Some(SIGTERM | SIGKILL | SIGINT | SIGHUP)) {
        return false;
    }
    let began = Instant::now();
    while !settings.interrupted.load(Relaxed) && began.elapsed() < SIGNAL_DELAY {
        std::thread::sleep(TICK);
    }
    settings.interrupted.load(Relaxed)
}
