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
use crate::run::lanes::{mixed, with_resets_last, with_waits_spread};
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
    /// Whether it may start threads beyond the jobs, for the side lanes.
    pub has_side_lanes: bool,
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

    fn drive_lane(self: &Arc<Self>, steps: &[Step], jobs: usize) {
        if !self.has_side_lanes {
            return self.hand_out(&if jobs > 1 { with_waits_spread(steps) } else { steps.into() }, jobs);
        }
        let mut lanes = steps.iter().copied().into_group_map_by(|step| self.session.side_lane(step.leaf, step.device));
        let rest = lanes.remove(&None).unwrap_or_default();
        std::thread::scope(|scope| {
            for steps in lanes.values() {
                scope.spawn(|| {
                    with_resets_last(steps).for_each(|step| self.step(step));
                    // Now, so that the end of the run does not wait for their contexts.
                    self.session.dismiss_workers_for(steps[0]);
                });
            }
            self.hand_out(&with_waits_spread(&mixed(&rest)), jobs);
        });
    }

    /// libtest-mimic hands the leaves to its threads. Its own report and exit code are not used.
    fn hand_out(self: &Arc<Self>, steps: &[Step], jobs: usize) {
        let trial = |&step: &Step| {
            let driver = self.clone();
            Trial::test(&step.leaf.id, move || {
                driver.step(step);
                Ok(())
            })
        };
        let threads = Some(jobs.min(steps.len()).max(1));
        let arguments =
            Arguments { test_threads: threads, quiet: true, logfile: Some("/dev/null".into()), ..Arguments::default() };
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
