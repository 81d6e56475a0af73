//! Finds, for each fault, a leaf that passes without it and fails with it.

use std::sync::Mutex;

use super::{Session, Tester};
use crate::case::{Leaf, Tag};
use crate::faults::{CONTROL, Fault};
use crate::results::{Record, Status};

pub enum Fate {
    Caught(&'static Leaf),
    /// It changed what a call did, and no leaf failed.
    Unnoticed,
    /// No leaf that passes meets its conditions.
    Unprovoked,
    NotRun,
}

pub struct Hunt<'a> {
    session: &'a Session,
    seed: u64,
    jobs: usize,
    /// The leaves that pass without a fault, quickest first.
    passing: Vec<(&'static Leaf, Record)>,
}

/// Maps `items` on several threads, each of which has its own state from `start`.
fn in_parallel<T: Sync, S, R: Send>(
    items: &[T],
    jobs: usize,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let (rest, done) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || rest.lock().expect("nothing panics with it").next();
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                let mut state = start();
                while let Some((index, item)) = next() {
                    let result = work(&mut state, item);
                    done.lock().expect("nothing panics with it").push((index, result));
                }
            });
        }
    });
    let mut done = done.into_inner().expect("its threads have ended");
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

impl<'a> Hunt<'a> {
    /// Runs the leaves without a fault. Those whose failure would not turn a run red are of no use.
    pub fn prepare(session: &'a Session, leaves: &[&'static Leaf], seed: u64, jobs: usize) -> Self {
        let counts = |leaf: &Leaf| {
            !leaf.has(Tag::hardening)
                && session.expectations().predict(&leaf.id, session.runtime(), session.devices()[0]).is_empty()
        };
        let leaves: Vec<&Leaf> = leaves.iter().copied().filter(|leaf| counts(leaf)).collect();
        let mut passing = in_parallel(&leaves, jobs, || (), |(), leaf| (*leaf, session.run(leaf, seed)));
        passing.retain(|(_, record)| record.status == Status::Pass);
        passing.sort_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        Self { session, seed, jobs, passing }
    }

    pub fn passing_leaves(&self) -> usize {
        self.passing.len()
    }

    pub fn run(&self, faults: &[&Fault], report: impl Fn(&Fault, &Fate) + Sync) -> Vec<Fate> {
        in_parallel(
            faults,
            self.jobs,
            || self.session.tester(),
            |tester, fault| {
                let fate = self.fate(tester, fault);
                report(fault, &fate);
                fate
            },
        )
    }

    fn fate(&self, tester: &mut Tester, fault: &Fault) -> Fate {
        let (mut fate, function) = (Fate::Unprovoked, fault.function.name());
        for (leaf, _) in self.passing.iter().filter(|(_, record)| record.apis.iter().any(|name| name == function)) {
            let mut run_with = |fault: &Fault| tester.run_with_fault(leaf, self.seed, &fault.name);
            let attempt = run_with(fault);
            if attempt.status == Status::NotRun {
                return Fate::NotRun;
            }
            // Neither an earlier fault in that process, nor chance, nor the injector itself may take the credit.
            if attempt.status.is_failure()
                && run_with(fault).status.is_failure()
                && run_with(&CONTROL).status == Status::Pass
            {
                return Fate::Caught(leaf);
            }
            if attempt.activity.faults > 0 {
                fate = Fate::Unnoticed;
            }
        }
        fate
    }
}
