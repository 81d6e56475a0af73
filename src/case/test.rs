//! What a running case is handed: its place in the case, its devices, and the record of its checks.

use std::panic::Location;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::site::Site;
use super::subcase::Nesting;
use super::{Complaint, Environment, IntoRow, Leaf, Scope};
use crate::hip::{self, CallError, Error, Function, trace};
use crate::runtime::{Device, Kind, load_user_kernels, recorder};
use crate::script::{Code, Devices, Problem, Sighting, Sign};

pub type Outcome<T = ()> = Result<T, Stop>;

/// Why a leaf or a subcase ends early.
#[derive(Debug)]
pub enum Stop {
    Call(CallError, &'static Location<'static>),
    NoPeerAccess,
    /// Something else that the leaf needs is lacking.
    Skip(&'static str),
    /// A failed `require!`, which has recorded itself.
    Recorded,
}

impl Stop {
    /// For a reason that is known only as the leaf runs.
    pub fn skip(reason: String) -> Self {
        Self::Skip(reason.split_whitespace().collect::<Vec<_>>().join(" ").leak())
    }
}

impl From<CallError> for Stop {
    /// The caller is the `?`.
    #[track_caller]
    fn from(error: CallError) -> Self {
        Self::Call(error, Location::caller())
    }
}

pub struct Test<'a> {
    leaf: &'a Leaf,
    environment: &'a Environment,
    progress: Mutex<Progress>,
}

pub(super) struct Progress {
    pub problems: Vec<String>,
    /// Those that the supervisor has been told of, with their subcases.
    pub signs: Vec<(Sign, Option<String>)>,
    pub notes: Vec<String>,
    pub timed_out: bool,
    pub leaves_its_objects: bool,
    pub entered: Vec<String>,
    pub nesting: Nesting,
    random: fastrand::Rng,
    numbers_given: usize,
}

/// Beyond these, only the first problem of each subcase is kept.
const MOST_PROBLEMS: usize = 20;
const LONGEST_PROBLEM: usize = 2000;

impl<'a> Test<'a> {
    pub(super) fn new(leaf: &'a Leaf, environment: &'a Environment, seed: u64) -> Self {
        let progress = Progress {
            problems: Vec::new(),
            signs: Vec::new(),
            notes: Vec::new(),
            timed_out: false,
            leaves_its_objects: false,
            entered: Vec::new(),
            numbers_given: 0,
            nesting: Nesting::new(),
            random: fastrand::Rng::with_seed(seed),
        };
        Self { leaf, environment, progress: Mutex::new(progress) }
    }

    pub(super) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn environment(&self) -> &Environment {
        self.environment
    }

    /// The device that is current when the leaf starts.
    pub fn device(&self) -> i32 {
        self.environment.device as i32
    }

    /// The second device of a `[multigpu]` leaf.
    pub fn peer(&self) -> i32 {
        self.environment.peer.expect("the leaf is tagged multigpu") as i32
    }

    /// The first number that is no device's.
    pub fn device_count(&self) -> i32 {
        self.environment.runtime.devices.len() as i32
    }

    pub fn limits(&self) -> &Device {
        &self.environment.runtime.devices[self.environment.device]
    }

    /// Whether the library exports `function`. Only a loaded library can fail to; other runtimes skip the leaf.
    pub fn exports(&self, function: Function) -> hip::Result<bool> {
        let runtime = &self.environment.runtime;
        let present = !runtime.missing.iter().any(|name| name == function.name());
        if present || runtime.kind == Kind::Amd { Ok(present) } else { Err(CallError::Missing(function)) }
    }

    /// The names of the functions that the library exports, if the runtime is one.
    pub fn exported_names(&self) -> Vec<String> {
        self.environment.runtime.exported_names()
    }

    pub fn random_bytes(&self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.progress().random.fill(&mut bytes);
        bytes
    }

    pub fn devices(&self) -> Devices {
        let Environment { device, peer, runtime, .. } = self.environment;
        Devices { own: *device, peer: *peer, count: runtime.devices.len() }
    }

    /// The test kernels, compiled for the leaf's device.
    pub fn image(&self) -> hip::Ptr {
        let code = self.environment.code.iter().find(|code| code.architecture == self.limits().architecture);
        hip::Ptr::of(code.expect("the kernels are compiled for each device").bytes.as_ptr())
    }

    /// The test kernels, as a module for the leaf's device.
    pub fn module(&self) -> hip::Result<hip::Module> {
        let image = self.image();
        // SAFETY: `image` is a whole code object, which the environment keeps, and `module` is ours to write.
        hip::output(|module| unsafe { hip::calls::hipModuleLoadData(module, image) })
    }

    /// The test kernels, as a library.
    pub fn library(&self) -> hip::Result<hip::KernelLibrary> {
        use hip::NULL;
        let image = self.image();
        // SAFETY: as for a module, and there are no options.
        hip::output(|library| unsafe { hip::calls::hipLibraryLoadData(library, image, NULL, NULL, 0, NULL, NULL, 0) })
    }

    /// Compiles a user's source for the leaf's device, and gives the address that launches each kernel in `names`.
    pub fn load_kernels(&self, source: &str, names: &[&str]) -> anyhow::Result<Vec<hip::Ptr>> {
        let toolchain = self.environment.toolchain.as_ref().ok_or(anyhow::anyhow!("this runtime has no compiler"))?;
        load_user_kernels(toolchain.as_ref(), source, names, &self.limits().architecture)
    }

    /// A context from `hipCtxCreate`, made current. CUDA takes 0.2 s to create one, so there a worker's leaves share it.
    pub fn created_context(&self) -> hip::Result<hip::Context> {
        static SHARED: OnceLock<hip::Context> = OnceLock::new();
        if let Some(&context) = SHARED.get() {
            return context.push().map(|()| context);
        }
        let context = hip::Context::new(self.device())?;
        if self.environment.runtime.kind == Kind::Nvidia {
            hip::ledger::disown_context(*SHARED.get_or_init(|| context));
        }
        Ok(context)
    }

    /// Runs `work` with the second device current.
    pub fn on_peer<T>(&self, work: impl FnOnce() -> hip::Result<T>) -> hip::Result<T> {
        hip::set_device(self.peer())?;
        let result = work()?;
        hip::set_device(self.device()).map(|()| result)
    }

    /// Skips the leaf unless its two devices can reach each other's memory.
    pub fn need_peer_access(&self) -> Outcome {
        let (device, peer) = (self.device(), self.peer());
        // SAFETY: the only pointer is to a local.
        let can: i32 = hip::output(|can| unsafe { hip::calls::hipDeviceCanAccessPeer(can, device, peer) })?;
        if can == 0 { Err(Stop::NoPeerAccess) } else { Ok(()) }
    }

    /// Runs `work` on several threads that start together, each with its number.
    pub fn in_parallel<T: Send>(&self, threads: usize, work: impl Fn(usize) -> Outcome<T> + Sync) -> Outcome<Vec<T>> {
        let start = std::sync::Barrier::new(threads);
        let run = |number: usize| {
            let on_device = hip::set_device(self.device());
            start.wait();
            on_device?;
            work(number)
        };
        std::thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|number| scope.spawn(move || run(number))).collect();
            running
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    /// 0, then 1, and so on, for fixtures that must not overlap.
    pub fn next_number(&self) -> usize {
        let mut progress = self.progress();
        progress.numbers_given += 1;
        progress.numbers_given - 1
    }

    /// Runs `work` on a new thread, with the leaf's device current, and waits for it.
    pub fn on_another_thread<T: Send>(&self, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
        self.on_bare_thread(|| {
            hip::set_device(self.device())?;
            work()
        })
    }

    /// Runs `work` on a new thread that has made no HIP call, and waits for it.
    pub fn on_bare_thread<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Runs `work` on a thread with a stack of 256 KiB, such as thread pools have, and waits for it.
    pub fn on_a_small_stack<T: Send>(&self, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
        let on_device = || hip::set_device(self.device()).map_err(Stop::from).and_then(|()| work());
        let thread = std::thread::Builder::new().stack_size(256 << 10);
        std::thread::scope(|scope| thread.spawn_scoped(scope, on_device).expect("a thread starts").join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    pub fn enters(&self, section: &Scope) -> bool {
        let path = section.path();
        let on_the_way = self.leaf.sections.contains(&path);
        if on_the_way {
            self.progress().entered.push(path);
        }
        on_the_way
    }

    pub fn pick<R: IntoRow>(&self, generator: &str, table: &[R]) -> R::Value {
        let &(_, index) =
            self.leaf.rows.iter().find(|&&(name, _)| name == generator).expect("the generator is registered");
        table[index].value()
    }

    /// Says which step of a sequence the leaf or subcase has reached. Any failure from now on repeats it.
    pub fn info(&self, text: String) {
        self.progress().nesting.set_info(text);
    }

    /// Ends the leaf or subcase if a check has failed, before it launches what should have been refused. A refusal with
    /// the wrong code is a refusal still, so that is no reason to.
    pub fn stop_if_failed(&self) -> Outcome {
        if self.progress().nesting.is_spoilt() {
            return Err(Stop::Recorded);
        }
        if self.progress().nesting.has_failed() {
            recorder::keep_failure(true);
        }
        Ok(())
    }

    /// Records `problem`, and gives what ends the leaf.
    #[track_caller]
    pub fn fail(&self, problem: &str) -> Stop {
        self.judge(false, || problem.into());
        Stop::Recorded
    }

    /// Like [`Self::fail`], for a time limit that the leaf keeps itself.
    #[track_caller]
    pub fn time_out(&self, problem: &str) -> Stop {
        self.progress().timed_out = true;
        self.fail(problem)
    }

    /// Adds to the result what its reader must know, even if the leaf passes.
    pub fn note(&self, note: &str) {
        self.progress().notes.push(note.into());
    }

    /// Ends as a program may, without destroying anything.
    pub fn leave_objects(&self) {
        self.progress().leaves_its_objects = true;
    }

    pub fn count_check(&self) {
        trace::current().count_check();
    }

    /// Counts a check, and records `problem` unless it holds. What varies between runs goes after a semicolon.
    #[track_caller]
    pub fn judge(&self, holds: bool, problem: impl FnOnce() -> String) -> bool {
        self.judge_as(holds, || Complaint::unmet(problem()))
    }

    /// The same, for a problem of a kind that a script can look for by itself.
    #[track_caller]
    pub fn judge_as<C: Into<Complaint>>(&self, holds: bool, complaint: impl FnOnce() -> C) -> bool {
        self.count_check();
        if !holds {
            self.record(complaint().into(), Some(Location::caller()));
        }
        holds
    }

    #[track_caller]
    pub fn judge_refusal(&self, source: &str, wanted: Error, call: impl FnOnce() -> hip::Result) -> hip::Result {
        let (function, code) = match trace::wanting_refusal(call) {
            (Ok(()), function) => (function.expect("`refused!` wraps a HIP call"), Error::Success),
            (Err(CallError::Refused(function, code)), _) => (function, code),
            (Err(other), _) => return Err(other),
        };
        let problem = Problem::wrong_code(function, code, Code::Is(wanted));
        self.judge_as(code == wanted, || Complaint::new(problem.clone(), format!("{problem}; in `{source}`")));
        Ok(())
    }

    /// Like `accepted!`, but a refusal ends nothing, so that the leaf can check that it has changed nothing.
    #[track_caller]
    pub fn succeeds<T>(&self, outcome: hip::Result<T>) -> hip::Result<bool> {
        let refusal = match outcome.err() {
            Some(refusal @ CallError::Refused(..)) => Some(Problem::from(refusal)),
            Some(other) => return Err(other),
            None => None,
        };
        let has_succeeded = self.judge_as(refusal.is_none(), || refusal.unwrap_or(Problem::Unmet));
        recorder::keep_failure(!has_succeeded);
        Ok(has_succeeded)
    }

    /// Like `refused!`, where the sources that the case cites name no code.
    #[track_caller]
    pub fn judge_any_refusal(&self, call: impl FnOnce() -> hip::Result) -> hip::Result {
        let (outcome, function) = trace::wanting_refusal(call);
        if let Err(missing @ CallError::Missing(_)) = outcome {
            return Err(missing);
        }
        self.judge_as(outcome.is_err(), || {
            Problem::wrong_code(function.expect("it is a HIP call"), Error::Success, Code::AnyError)
        });
        Ok(())
    }

    /// Adds one line to the leaf's message.
    pub(super) fn record(&self, Complaint { problem, sign, message }: Complaint, place: Option<&Location>) {
        let spoils = !problem.is_only_another_refusal();
        recorder::fail(problem);
        let mut line = message.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.len() > LONGEST_PROBLEM {
            line = format!("{}...", &line[..line.floor_char_boundary(LONGEST_PROBLEM)]);
        }
        let info = self.progress().nesting.describe();
        if !info.is_empty() {
            line = format!("{line}; with {info}");
        }
        if let Some(site) = place.and_then(|place| Site::of(self.leaf.case, place)) {
            line = format!("{line} ({site})");
        }
        let mut progress = self.progress();
        let subcase = progress.nesting.subcase();
        if !progress.signs.iter().any(|(known, its_subcase)| (known, its_subcase) == (&sign, &subcase)) {
            progress.signs.push((sign.clone(), subcase.clone()));
            recorder::keep_sighting(&Sighting { subcase, sign, message: line.clone() });
        }
        if progress.nesting.note_failure(spoils) || progress.problems.len() < MOST_PROBLEMS {
            progress.problems.push(line);
        }
    }
}
