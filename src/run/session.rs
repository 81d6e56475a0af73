//! Takes a leaf to its verdict: skips it, or runs it and looks into a failure.

use std::sync::{Arc, RwLock};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::lanes::SideLane;
use super::pool::{Pool, Purpose, Seat, Wanted};
use super::supervise::{Ending, Run, StartError, Worker};
use super::verdict::{self, Repeatability};
use super::{News, Settings, Step, Tester};
use crate::case::{Leaf, Tag};
use crate::manifest::{Expectations, FaultMarks, Prediction};
use crate::results::{Attempt, Incident, Record, Skip, Status, Variables, Verdict};
use crate::runtime::recorder::Watch;
use crate::runtime::{Kind, RuntimeInfo, Target};
use crate::script::{Sighting, Sign};

const FLAKY_REPEATS: &str = "--repeat=20";

pub struct Session {
    settings: Arc<Settings>,
    pool: Pool,
    expectations: Arc<Expectations>,
    /// What is left out for the sake of the GPU.
    marks: FaultMarks,
    /// Leaves share it, but for those that must run alone.
    floor: RwLock<()>,
}

struct Finding {
    attempt: Attempt,
    repeatability: Repeatability,
    predecessors: Vec<Run>,
}

impl From<Attempt> for Finding {
    fn from(attempt: Attempt) -> Self {
        Self { attempt, repeatability: Repeatability::Alone, predecessors: Vec::new() }
    }
}

impl Session {
    pub fn start(settings: Settings, target: Target, expectations: Arc<Expectations>) -> Result<Self> {
        let settings = Arc::new(settings);
        let pool = Pool::start(settings.clone(), target)?;
        let marks =
            if settings.allow_faults { FaultMarks::default() } else { FaultMarks::of(&pool.runtime, &expectations)? };
        Ok(Self { pool, settings, expectations, marks, floor: RwLock::new(()) })
    }

    /// Workers of the model, to go beside those that `settings` are for.
    pub fn of_the_model(settings: &Settings) -> Result<Self> {
        let settings = Settings { devices: Vec::new(), wrapper: Vec::new(), ..settings.clone() };
        Self::start(settings, Target::Reference, Expectations::default().into())
    }

    /// Whether what has made the GPU fault must not be repeated.
    pub fn spares_the_device(&self) -> bool {
        self.runtime().on_hardware() && !self.settings.allow_faults
    }

    pub fn marks(&self) -> &FaultMarks {
        &self.marks
    }

    pub fn runtime(&self) -> &RuntimeInfo {
        &self.pool.runtime
    }

    /// Those that steer the runtime, as a worker has them.
    pub fn variables(&self) -> &Variables {
        &self.pool.variables
    }

    pub fn target(&self) -> &Target {
        &self.pool.target
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the expectations say of the leaf on the first device.
    pub fn prediction(&self, leaf: &Leaf) -> Prediction<'_> {
        self.prediction_on(leaf, None)
    }

    fn prediction_on(&self, leaf: &Leaf, device: Option<usize>) -> Prediction<'_> {
        self.expectations.predict(&leaf.id, self.runtime(), device.unwrap_or(self.pool.devices[0]))
    }

    /// Runs the leaf once on the first device, in a new process, and keeps every step.
    pub fn record_steps(&self, leaf: &'static Leaf, seed: u64) -> Attempt {
        let (device, watch) = (self.pool.devices[0], Watch { record: true, break_before: None });
        self.skipped(leaf, device).unwrap_or_else(|| self.run_afresh(device, leaf, seed, watch))
    }

    /// The result of a leaf that is not to be started.
    fn skipped(&self, leaf: &Leaf, device: usize) -> Option<Attempt> {
        let (skip, reason) = match leaf.skip_reason(self.runtime(), device, self.pool.devices.len()) {
            Some(reason) => (Skip::Declared, reason),
            None => (Skip::MayFault, format!("{}; --allow-faults runs it", self.marks.reason(&leaf.id)?)),
        };
        Some(Attempt { skip: Some(skip), ..Attempt::without_running(Status::Skip, reason) })
    }

    /// On the first device.
    pub fn skip_reason(&self, leaf: &Leaf) -> Option<String> {
        leaf.skip_reason(self.runtime(), self.pool.devices[0], self.pool.devices.len())
    }

    /// Those that the run may use.
    pub fn devices(&self) -> &[usize] {
        &self.pool.devices
    }

    /// On an NVIDIA GPU further workers give it work while one computes. On the emulated device they have leaves to run
    /// while one waits.
    pub fn default_jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        match self.runtime().kind {
            _ if self.runtime().emulated => cores + 4,
            Kind::Reference => cores,
            Kind::Nvidia => 4 * self.pool.devices.len(),
            Kind::Amd => self.pool.devices.len(),
        }
    }

    /// Any number of threads may call this at once. Each gets a worker.
    pub fn run(&self, leaf: &'static Leaf, seed: u64) -> Record {
        self.run_on(leaf, seed, None)
    }

    /// Given a device, the leaf runs there or not at all.
    pub fn run_on(&self, leaf: &'static Leaf, seed: u64, device: Option<usize>) -> Record {
        let is_alone = leaf.runs_alone(self.runtime())
            && self.devices().iter().any(|&device| self.skipped(leaf, device).is_none());
        let _alone = is_alone.then(|| self.floor.write());
        let _sharing = (!is_alone).then(|| self.floor.read());
        let purpose = self.purpose(leaf, device);
        let is_ordinary = matches!(purpose, Purpose::Ordinary | Purpose::Contexts);
        let mut seat = self.pool.take_seat(device, purpose);
        let finding = match self.skipped(leaf, seat.device) {
            Some(skipped) => skipped.into(),
            None if leaf.ends_its_process() && !self.settings.in_process => {
                self.run_afresh(seat.device, leaf, seed, self.settings.watch).into()
            }
            None if is_ordinary => self.investigate(&mut seat, leaf, seed),
            None => self.run_among_failures(&mut seat, leaf, seed, Wanted::Any).into(),
        };
        let record = self.record(leaf, seed, seat.device, finding);
        self.pool.return_seat(seat);
        record
    }

    fn purpose(&self, leaf: &Leaf, device: Option<usize>) -> Purpose {
        let prediction = self.prediction_on(leaf, device);
        if self.settings.in_process || leaf.program_limit().is_some() {
            Purpose::Ordinary
        } else if !prediction.is_empty() {
            if prediction.has_a_device_fault() { Purpose::Unpoisoned } else { Purpose::KnownFailures }
        } else if self.runtime().kind == Kind::Nvidia && SideLane::of(leaf, false) == Some(SideLane::Contexts) {
            Purpose::Contexts
        } else {
            Purpose::Ordinary
        }
    }

    pub fn side_lane(&self, leaf: &Leaf, device: Option<usize>) -> Option<SideLane> {
        SideLane::of(leaf, !self.prediction_on(leaf, device).is_empty())
    }

    /// Any number of threads may each have one.
    pub fn tester(&self) -> Tester<'_> {
        Tester::new(&self.pool, Purpose::Ordinary)
    }

    pub fn tester_for(&self, calls: usize) -> Tester<'_> {
        Tester::new(&self.pool, if calls > 5000 { Purpose::Unpoisoned } else { Purpose::Ordinary })
    }

    pub fn expectations(&self) -> &Expectations {
        &self.expectations
    }

    /// The result of a step that is not to be tried again.
    pub fn condemn(&self, Step { leaf, seed, device }: Step) -> Record {
        let message = "the run was interrupted twice during this leaf, which may have taken the machine down";
        let attempt = Attempt::without_running(Status::Crash, message.into());
        self.record(leaf, seed, device.unwrap_or(self.pool.devices[0]), attempt.into())
    }

    /// Ends the workers, and returns what went wrong outside any leaf.
    pub fn finish(&self) -> Vec<Incident> {
        self.dismiss_workers();
        self.take_news().incidents
    }

    pub fn dismiss_workers(&self) {
        self.pool.dismiss_all();
    }

    /// Those that are kept for leaves like this one, unless they are the ordinary ones.
    pub fn dismiss_workers_for(&self, Step { leaf, device, .. }: Step) {
        let purpose = self.purpose(leaf, device);
        if purpose != Purpose::Ordinary {
            self.pool.dismiss_those_for(device, purpose);
        }
    }

    pub fn take_news(&self) -> News {
        std::mem::take(&mut self.pool.news())
    }

    /// For steps that passed in workers which died with an earlier run, so that their exits were not checked.
    pub fn check_exits(&self, steps: &[Step]) {
        let steps = steps.iter().map(|step| (step.device.unwrap_or(self.pool.devices[0]), (step.leaf, step.seed)));
        let steps = steps.filter(|&(device, (leaf, _))| self.answers_for_the_exit(leaf, device));
        if self.settings.in_process {
            return steps.for_each(|(_, (leaf, seed))| _ = self.run(leaf, seed));
        }
        for (device, passes) in steps.into_group_map() {
            self.pool.check_exits(device, &passes);
        }
    }

    /// Whether a pass must be followed by a clean exit. Another program's exit is judged with that program. Nobody
    /// promises one after a hardening leaf, and a defect that shows only sometimes may do its damage unseen.
    fn answers_for_the_exit(&self, leaf: &Leaf, device: usize) -> bool {
        leaf.program_limit().is_none()
            && !leaf.ends_its_process()
            && !leaf.has(Tag::hardening)
            && !self.expectations.predict(&leaf.id, self.runtime(), device).is_intermittent()
    }

    /// After other failures or in a copy, only what is expected counts. Anything else is run again in a new process.
    fn run_among_failures(&self, seat: &mut Seat, leaf: &'static Leaf, seed: u64, wanted: Wanted) -> Attempt {
        let prediction = self.expectations.predict(&leaf.id, self.runtime(), seat.device);
        let worker = match self.pool.worker_at(seat, wanted) {
            Ok(worker) => worker,
            Err(cause) => return Attempt::without_running(Status::NotRun, cause),
        };
        let (is_doubtful, attempt) = (worker.is_spoiled || worker.is_a_copy(), worker.run(leaf, seed));
        let is_expected = match attempt.status {
            Status::Pass => prediction.is_intermittent(),
            Status::Skip | Status::NotRun => true,
            _ => prediction.known(attempt.seen()).is_some(),
        };
        if is_doubtful && !is_expected && !(self.spares_the_device() && attempt.has_a_device_fault()) {
            seat.vacate().into_iter().for_each(|worker| self.pool.dismiss(seat.device, worker));
            return self.run_among_failures(seat, leaf, seed, Wanted::NewProcess);
        }
        if attempt.status == Status::Fail && is_expected && !prediction.loses_its_worker() {
            worker.await_recovery();
        } else if attempt.status == Status::Pass {
            seat.note_pass((leaf, seed), self.answers_for_the_exit(leaf, seat.device));
        }
        attempt
    }

    fn investigate(&self, seat: &mut Seat, leaf: &'static Leaf, seed: u64) -> Finding {
        let attempt = match self.pool.worker_at(seat, Wanted::Any) {
            Ok(worker) => worker.run(leaf, seed),
            Err(cause) => return Attempt::without_running(Status::NotRun, cause).into(),
        };
        if attempt.status == Status::Pass {
            seat.note_pass((leaf, seed), self.answers_for_the_exit(leaf, seat.device));
        }
        let device = seat.device;
        let is_known = || self.expectations.predict(&leaf.id, self.runtime(), device).known(attempt.seen()).is_some();
        // Another program starts afresh, whatever the worker has run before.
        if !attempt.status.is_failure() || self.settings.in_process || leaf.program_limit().is_some() || is_known() {
            return attempt.into();
        }
        if self.spares_the_device() && attempt.has_a_device_fault() {
            return attempt.into();
        }

        let (mut predecessors, mut was_a_copy) = (Vec::new(), false);
        if let Some(worker) = seat.vacate() {
            (predecessors, was_a_copy) = (worker.history.clone(), worker.is_a_copy());
            self.pool.dismiss(device, worker);
        }
        predecessors.pop();
        if predecessors.is_empty() && !was_a_copy {
            return attempt.into();
        }
        match self.replay(device, &[], leaf, seed) {
            Some(alone) if alone.status.is_failure() => return alone.into(),
            Some(_) => {}
            None => return attempt.into(),
        }
        let fails_after =
            |earlier: &[_]| self.replay(device, earlier, leaf, seed).map(|again| again.status.is_failure());
        match fails_after(&predecessors) {
            Some(true) => {
                let predecessors = narrow(&predecessors, |part| fails_after(part) == Some(true));
                Finding { attempt, repeatability: Repeatability::AfterPredecessors, predecessors }
            }
            Some(false) | None => Finding { repeatability: Repeatability::Never, ..attempt.into() },
        }
    }

    fn run_afresh(&self, device: usize, leaf: &'static Leaf, seed: u64, watch: Watch) -> Attempt {
        let mut worker = match self.pool.fresh_worker(device, Wanted::NewProcess) {
            Ok(worker) => worker,
            Err(cause) => return Attempt::without_running(Status::NotRun, cause.to_string()),
        };
        let attempt = worker.run_watched(leaf, seed, watch);
        if leaf.ends_its_process() { until_exit(worker, attempt, self.settings.exit_limit()) } else { attempt }
    }

    /// Runs `earlier` and then `leaf` in a new worker. Returns nothing if `leaf` could not be reached.
    fn replay(&self, device: usize, earlier: &[Run], leaf: &'static Leaf, seed: u64) -> Option<Attempt> {
        let mut worker = self.pool.fresh_worker(device, Wanted::NewProcess).ok()?;
        for &(predecessor, its_seed) in earlier {
            worker.run(predecessor, its_seed);
            if !worker.usable {
                return None;
            }
        }
        Some(worker.run(leaf, seed)).filter(|attempt| attempt.status != Status::NotRun)
    }

    fn record(&self, leaf: &'static Leaf, seed: u64, device: usize, finding: Finding) -> Record {
        let prediction = self.expectations.predict(&leaf.id, self.runtime(), device);
        let (verdict, defect) =
            verdict::judge(&finding.attempt, finding.repeatability, leaf.has(Tag::hardening), &prediction);
        let message = verdict::message_for(verdict, &finding.attempt, &prediction);
        let verdict = if self.settings.strict { verdict::strictly(verdict) } else { verdict };
        let Attempt { status, problems, skip, seconds, activity, output, steps, .. } = finding.attempt;
        let predecessors = finding.predecessors.iter().map(|(predecessor, _)| predecessor.id.clone()).collect_vec();
        // The command is to fail for as long as the failure is there.
        let strictly = |more: &[String], ids: &[String]| {
            let spec = ids.iter().chain([&leaf.id]).join(",");
            self.command_for(&[&["--strict".into()], more].concat(), None, leaf, seed, device) + &spec
        };
        let command = match verdict {
            Verdict::Fixed => self.command_for(&[], None, leaf, seed, device) + &leaf.id,
            _ if !status.is_failure() => String::new(),
            Verdict::Polluted => strictly(&self.settings.in_order, &predecessors),
            _ if verdict == Verdict::Flaky || prediction.is_intermittent() => strictly(&[FLAKY_REPEATS.into()], &[]),
            _ => strictly(&[], &[]),
        };
        let repro = status.is_failure().then(|| self.command_for(&[], Some("repro"), leaf, seed, device) + &leaf.id);
        Record {
            device,
            status,
            verdict,
            seconds,
            checks: activity.checks,
            message,
            problems: problems.into_iter().map(|it| Sighting { message: String::new(), ..it }).collect(),
            skip,
            apis: activity.apis.into(),
            refusals: activity.refusals.into(),
            defect,
            calls: if steps.is_empty() { activity.calls } else { steps.iter().map(ToString::to_string).collect() },
            stack: activity.stack,
            output: if status.is_failure() { output } else { String::new() },
            command,
            repro: repro.unwrap_or_default(),
            predecessors,
            ..Step { leaf, seed, device: None }.not_run("")
        }
    }

    /// All of it but the spec.
    fn command_for(
        &self,
        options: &[String],
        subcommand: Option<&str>,
        leaf: &Leaf,
        seed: u64,
        device: usize,
    ) -> String {
        let devices = match self.pool.peer_of(device).filter(|_| leaf.has(Tag::multigpu)) {
            Some(peer) => format!("{device},{peer}"),
            None => device.to_string(),
        };
        let mut settings = Settings::clone(&self.settings);
        settings.rerun.splice(1..1, subcommand.map(String::from));
        format!("{} --device {devices} --rng-seed {seed} ", settings.command_with(options))
    }
}

/// A leaf that has passed still fails if its process does not then exit cleanly.
fn until_exit(worker: Worker, attempt: Attempt, limit: Duration) -> Attempt {
    match (attempt.status == Status::Pass).then(|| worker.exit(limit)) {
        Some(Ending::Interrupted) => Attempt::without_running(Status::NotRun, StartError::Interrupted.to_string()),
        Some(Ending::Unclean(message)) => {
            Attempt { status: Status::Crash, message, problems: vec![Sign::CrashAtExit {}.into()], ..attempt }
        }
        _ => attempt,
    }
}

/// Halves `suspects` for as long as one half alone is enough to cause the failure.
fn narrow<T: Clone>(mut suspects: &[T], causes_it: impl Fn(&[T]) -> bool) -> Vec<T> {
    while suspects.len() > 1 {
        let (earlier, later) = suspects.split_at(suspects.len() / 2);
        match [later, earlier].into_iter().find(|half| causes_it(half)) {
            Some(half) => suspects = half,
            None => break,
        }
    }
    suspects.to_vec()
}
