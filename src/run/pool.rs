//! Warm workers, spread over the devices.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use anyhow::{Result, bail, ensure};

use super::poison::Heap;
use super::supervise::{Loaded, Run, StartError, Worker};
use super::template::Template;
use super::{News, Settings, surroundings};
use crate::results::{Incident, IncidentKind, Variables};
use crate::runtime::{Absent, Code, RuntimeInfo, Target};

/// A run that is killed has to run the passes of its workers again, to check an exit. This bounds that work.
const MOST_PASSES_IN_A_WORKER: usize = 2000;
const STARTS_BEFORE_RETIRING: usize = 3;
/// A short run would gain nothing from a template.
const STARTS_BEFORE_COPYING: usize = 2;

/// What a worker must be, if one has to be started.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    NewProcess,
    /// A copy of a template will do.
    Any,
}

/// A failure can spoil a process in ways that no query shows. So the leaves that are expected to fail have workers of
/// their own, and the rest never follow a failure.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Ordinary,
    KnownFailures,
    /// For [`SideLane::Contexts`](super::lanes::SideLane), so that what they keep is made in few workers.
    Contexts,
    /// For known faults of the device, where a poisoned packet would often hang it until the time limit. And for very
    /// long scripts, which leave a large free block that the C library would poison again at each `realloc`.
    Unpoisoned,
}

impl Purpose {
    /// Poison would only slow the model down.
    fn heap(self, target: &Target) -> Heap {
        if self == Self::Unpoisoned || matches!(target, Target::Reference) { Heap::Plain } else { Heap::Poisoned }
    }
}

/// A place for one worker. For each purpose there are as many as there have been leaves running at once.
pub struct Seat {
    pub device: usize,
    /// Its leaves must run on this device.
    pinned: bool,
    purpose: Purpose,
    worker: Option<Worker>,
}

pub struct Pool {
    pub runtime: RuntimeInfo,
    pub devices: Vec<usize>,
    pub variables: Variables,
    pub(super) settings: Arc<Settings>,
    pub target: Target,
    code: Vec<Code>,
    /// For each kind of heap. None if the runtime cannot be copied.
    templates: [OnceLock<Option<Arc<Template>>>; 2],
    state: Mutex<State>,
    news: Mutex<News>,
}

#[derive(Default)]
struct State {
    /// The worker that first loaded the runtime, until it is given a device.
    first: Option<Worker>,
    idle: Vec<Seat>,
    /// How many there are for each purpose.
    seats: [usize; 4],
    starts: usize,
    retired: BTreeSet<usize>,
}

/// Tries a start again when its worker was lost.
fn persist<T>(mut start: impl FnMut() -> Result<T, StartError>) -> Result<T, StartError> {
    for _ in 1..STARTS_BEFORE_RETIRING {
        match start() {
            Err(StartError::Lost(_)) => {}
            outcome => return outcome,
        }
    }
    start()
}

impl Pool {
    pub fn start(settings: Arc<Settings>, target: Target) -> Result<Self> {
        surroundings::check()?;
        let load = || Worker::load(&settings, &target, &[], Purpose::Ordinary.heap(&target));
        let (first, Loaded { runtime, code, variables }) = match persist(load) {
            Err(StartError::Absent(cause)) => bail!(Absent(cause)),
            outcome => outcome?,
        };
        let count = runtime.devices.len();
        for &device in &settings.devices {
            ensure!(device < count, "there is no device {device}: this runtime has {count}, numbered from 0");
        }
        let devices = if settings.devices.is_empty() { (0..count).collect() } else { settings.devices.clone() };
        Ok(Self {
            runtime,
            devices,
            variables,
            settings,
            target,
            code,
            templates: Default::default(),
            state: Mutex::new(State { first: Some(first), ..State::default() }),
            news: Mutex::default(),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the pool")
    }

    pub fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().expect("nothing panics while it holds the news")
    }

    /// The second device for a leaf on `device`.
    pub fn peer_of(&self, device: usize) -> Option<usize> {
        self.devices.iter().copied().find(|&other| other != device)
    }

    /// A seat on that device, or on any.
    pub fn take_seat(&self, device: Option<usize>, purpose: Purpose) -> Seat {
        let (mut state, pinned) = (self.state(), device.is_some());
        if let Some(index) = state.idle.iter().rposition(|seat| seat.fits(device, purpose)) {
            return Seat { pinned, ..state.idle.remove(index) };
        }
        let device = device.unwrap_or(self.devices[state.seats[purpose as usize] % self.devices.len()]);
        state.seats[purpose as usize] += 1;
        Seat { device, pinned, purpose, worker: None }
    }

    pub fn return_seat(&self, mut seat: Seat) {
        let Settings { isolate, in_process, .. } = *self.settings;
        let is_done = |worker: &mut Worker| {
            !worker.usable || isolate || worker.passes.len() >= MOST_PASSES_IN_A_WORKER && !in_process
        };
        if let Some(worker) = seat.worker.take_if(is_done) {
            self.dismiss(seat.device, worker);
        }
        self.state().idle.push(seat);
    }

    /// The seat's worker, started if need be. Unless it is pinned, the seat moves when its device is retired.
    pub fn worker_at<'a>(&self, seat: &'a mut Seat, wanted: Wanted) -> Result<&'a mut Worker, String> {
        while seat.worker.is_none() {
            let retired = self.state().retired.clone();
            let others = if seat.pinned { &[] } else { &self.devices[..] };
            let mut candidates = std::iter::once(seat.device).chain(others.iter().copied());
            seat.device =
                candidates.find(|device| !retired.contains(device)).ok_or("no device is left to run it on")?;
            match self.worker_for(seat.purpose, seat.device, wanted) {
                Ok(worker) => seat.worker = Some(worker),
                Err(interrupted @ StartError::Interrupted) => return Err(interrupted.to_string()),
                Err(cause) => self.retire(seat.device, &cause),
            }
        }
        Ok(seat.worker.as_mut().expect("the loop has ended"))
    }

    pub fn fresh_worker(&self, device: usize, wanted: Wanted) -> Result<Worker, StartError> {
        self.worker_for(Purpose::Ordinary, device, wanted)
    }

    fn worker_for(&self, purpose: Purpose, device: usize, wanted: Wanted) -> Result<Worker, StartError> {
        let heap = purpose.heap(&self.target);
        self.state().starts += 1;
        if let Some(copy) = self.copy(heap, wanted).and_then(|copy| copy.attach(device, self.peer_of(device)).ok()) {
            return Ok(copy);
        }
        persist(|| {
            let first = self.state().first.take_if(|_| heap == Purpose::Ordinary.heap(&self.target));
            let load = || Worker::load(&self.settings, &self.target, &self.code, heap).map(|(worker, ..)| worker);
            let loaded = first.map_or_else(load, Ok);
            match loaded.and_then(|worker| worker.attach(device, self.peer_of(device))) {
                // The runtime has loaded before, so this may pass, as when a GPU is being reset.
                Err(StartError::Absent(cause) | StartError::Refused(cause)) if !self.settings.in_process => {
                    Err(StartError::Lost(cause))
                }
                outcome => outcome,
            }
        })
    }

    /// Whatever goes wrong with a copy, a new process can still do the work, or say why not.
    fn copy(&self, heap: Heap, wanted: Wanted) -> Option<Worker> {
        let Settings { isolate, in_process, wrapper, .. } = &*self.settings;
        let may_copy = wanted == Wanted::Any && self.runtime.emulated && !isolate && !in_process && wrapper.is_empty();
        if !may_copy || self.state().starts <= STARTS_BEFORE_COPYING {
            return None;
        }
        let template = self.templates[heap as usize].get_or_init(|| {
            let (worker, _) = Worker::load(&self.settings, &self.target, &self.code, heap).ok()?;
            worker.into_template(&self.devices).map(Arc::new)
        });
        Worker::copy_of(template.as_ref()?, &self.settings).ok()
    }

    pub(super) fn retire(&self, device: usize, cause: &StartError) {
        let mut state = self.state();
        let newly = state.retired.insert(device);
        if newly {
            let message = match self.settings.in_process {
                true => format!("device {device} was retired: {cause}"),
                false => format!("device {device} was retired after {STARTS_BEFORE_RETIRING} failed starts: {cause}"),
            };
            self.news().incidents.push(Incident { kind: IncidentKind::Unusable, message });
        }
        // A runtime cannot be loaded twice into one process.
        if self.settings.in_process {
            state.retired.extend(&self.devices);
        }
    }

    /// The idle ones on that device, or on any.
    pub fn dismiss_those_for(&self, device: Option<usize>, purpose: Purpose) {
        let seats = Vec::from_iter(self.state().idle.extract_if(.., |seat| seat.fits(device, purpose)));
        for Seat { device, worker, .. } in seats {
            worker.into_iter().for_each(|worker| self.dismiss(device, worker));
        }
    }

    pub fn dismiss_all(&self) {
        let (first, idle) = {
            let mut state = self.state();
            (state.first.take(), std::mem::take(&mut state.idle))
        };
        std::thread::scope(|scope| {
            let seated = idle.into_iter().filter_map(|seat| Some((seat.device, seat.worker?)));
            for (device, worker) in seated.chain(first.map(|worker| (self.devices[0], worker))) {
                scope.spawn(move || self.dismiss(device, worker));
            }
        });
    }
}

impl Seat {
    fn fits(&self, device: Option<usize>, purpose: Purpose) -> bool {
        self.purpose == purpose && device.is_none_or(|device| self.device == device)
    }

    pub fn note_pass(&mut self, pass: Run, answers_for_the_exit: bool) {
        let Some(worker) = &mut self.worker else { return };
        if answers_for_the_exit { worker.passes.push(pass) } else { worker.is_spoiled = true }
    }

    pub fn vacate(&mut self) -> Option<Worker> {
        self.worker.take()
    }
}
