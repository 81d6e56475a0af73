//! Hands a run's steps to the session, and each result to the journal and the console.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use itertools::Itertools;
use libtest_mimic::{Arguments, Trial};

use crate::report::Console;
use crate::results::{Agenda, Header, Journal, Record};
use crate::run::{News, Session, Step};

/// Why the remaining leaves are not run.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("--abort stopped the run")]
    Aborted,
    #[error("the run was interrupted")]
    Interrupted,
    #[error("{0:#}")]
    Unwritable(anyhow::Error),
}

pub struct Driver {
    pub session: Session,
    pub journal: Journal,
    /// It gets each incident as that happens.
    pub header: Mutex<Header>,
    pub console: Console,
    /// How many more new failures stop the run.
    pub failures_left: AtomicUsize,
    pub interrupted: Arc<AtomicBool>,
    pub stopped: OnceLock<Stop>,
    pub records: Mutex<Vec<Record>>,
}

impl Driver {
    /// Returns every result of the run, the earlier ones first.
    pub fn drive(self: &Arc<Self>, agenda: Agenda<Step>, jobs: usize) -> Vec<Record> {
        let unchecked = agenda.unchecked.iter().map(|&(step, device)| Step { device: Some(device), ..step });
        self.session.check_exits(&Vec::from_iter(unchecked));
        self.journal_the_news();
        agenda.condemned.iter().for_each(|&step| self.finish(self.session.condemn(step)));
        // One at a time, so that a leaf that takes the machine down again does not condemn another.
        agenda.suspects.iter().for_each(|&step| self.step(step));

        // Each device has threads of its own, or they would all gather on the slowest.
        let mut lanes: BTreeMap<Option<usize>, Vec<Step>> = BTreeMap::new();
        agenda.rest.into_iter().for_each(|step| lanes.entry(step.device).or_default().push(step));
        for together in Vec::from_iter(lanes.values()).chunks(jobs) {
            std::thread::scope(|scope| {
                for (index, steps) in together.iter().enumerate() {
                    scope.spawn(move || self.drive_lane(steps, (jobs - index).div_ceil(together.len())));
                }
            });
        }
        self.session.dismiss_workers();
        self.journal_the_news();
        // An interruption after the last leaf can still have cost the check of an exit.
        if self.interrupted.load(Relaxed) {
            _ = self.stopped.set(Stop::Interrupted);
        }
        let mut records = agenda.done;
        records.append(&mut self.records.lock().expect("no trial panics while it holds the records"));
        records
    }

    /// libtest-mimic hands the leaves to its threads. Its own report and exit code are not used.
    fn drive_lane(self: &Arc<Self>, steps: &[Step], jobs: usize) {
        let trial = |&step: &Step| {
            let driver = self.clone();
            Trial::test(&step.leaf.id, move || {
                driver.step(step);
                Ok(())
            })
        };
        let threads = Some(jobs.min(steps.len()));
        let arguments =
            Arguments { test_threads: threads, quiet: true, logfile: Some("/dev/null".into()), ..Arguments::default() };
        let steps = if jobs > 1 { with_waits_spread(steps) } else { steps.into() };
        _ = libtest_mimic::run(&arguments, steps.iter().map(trial).collect());
    }

    fn step(&self, step: Step) {
        if self.stopped.get().is_none() {
            self.console.started(&step.leaf.id);
            self.stop_if_unwritten(self.journal.note_start(&step.start()));
        }
        self.finish(match self.stopped.get() {
            Some(stop) => step.not_run(&stop.to_string()),
            None => self.session.run_on(step.leaf, step.seed, step.device),
        });
    }

    fn journal_the_news(&self) {
        let mut header = self.header.lock().expect("no trial panics while it holds the header");
        let News { incidents, checked } = self.session.take_news();
        // First, or a kill in between would leave an exit that counts as checked, and no word of its crash.
        if !incidents.is_empty() {
            header.incidents.extend(incidents);
            if let Err(error) = self.journal.write_header(&header) {
                return self.stop_if_unwritten(Err(error));
            }
        }
        if !checked.is_empty() {
            self.stop_if_unwritten(self.journal.note_exit(&checked));
        }
    }

    fn finish(&self, record: Record) {
        let record = Record { environment: self.session.settings().environment.clone(), ..record };
        self.journal_the_news();
        if self.interrupted.load(Relaxed) {
            _ = self.stopped.set(Stop::Interrupted);
        } else if record.verdict.is_new_failure() && self.failures_left.fetch_sub(1, Relaxed) == 1 {
            _ = self.stopped.set(Stop::Aborted);
        }
        let mut records = self.records.lock().expect("no trial panics while it holds the records");
        self.stop_if_unwritten(self.journal.note_result(&record));
        // Thousands of lines would bury the one error that matters.
        if !matches!(self.stopped.get(), Some(Stop::Unwritable(_))) {
            self.console.finished(&record);
        }
        records.push(record);
    }

    fn stop_if_unwritten(&self, written: Result<()>) {
        if let Err(error) = written {
            _ = self.stopped.set(Stop::Unwritable(error));
        }
    }
}

/// Other programs, new contexts and large graphs take long and leave the GPU idle. So programs start first, and the
/// others are spread over the first three quarters of the rest.
fn with_waits_spread(steps: &[Step]) -> Vec<Step> {
    let is_long =
        |Step { leaf, .. }: &&Step| leaf.id.starts_with("context/") || leaf.ends_its_process() || leaf.is_slow();
    let (programs, rest): (Vec<Step>, Vec<Step>) = steps.iter().partition(|it| it.leaf.program_limit().is_some());
    let (long, rest): (Vec<Step>, Vec<Step>) = rest.iter().partition(is_long);
    let between = rest.chunks((3 * rest.len() / (4 * long.len() + 1)).max(1));
    programs.iter().chain(long.chunks(1).interleave(between).flatten()).copied().collect()
}
