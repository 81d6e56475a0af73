//! Finds, for each fault, a leaf that passes without it and fails with it, and one whose known failure it turns new.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::{Session, Tester};
use crate::case::{Leaf, Tag};
use crate::faults::{CONTROL, Fault};
use crate::results::{Attempt, Record, Status, Verdict};
use crate::script::Sign;

/// Each try at a leaf that fails costs a process.
const MOST_KNOWN_LEAVES: usize = 8;

#[derive(Clone, Copy)]
pub enum Fate {
    Caught(&'static Leaf),
    /// It changed what a call did, and no leaf failed.
    Unnoticed,
    /// No leaf meets its conditions.
    Unprovoked,
    NotRun,
}

pub struct Fates {
    pub in_any_leaf: Fate,
    pub in_known_failures: Fate,
}

pub struct Hunt<'a> {
    session: &'a Session,
    seed: u64,
    jobs: usize,
    /// The leaves that pass without a fault, quickest first.
    passing: Vec<(&'static Leaf, Record)>,
    /// Those that fail as is known, in the order of the source.
    known: Vec<(&'static Leaf, Record)>,
}

/// Maps `items` on several threads, each of which has its own state from `start`.
pub fn in_parallel<T: Sync, S, R: Send>(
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
        let leaves: Vec<&Leaf> = leaves.iter().copied().filter(|leaf| !leaf.has(Tag::hardening)).collect();
        let results = in_parallel(&leaves, jobs, || (), |(), leaf| (*leaf, session.run(leaf, seed)));
        let (known, mut passing): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|(_, it)| it.verdict == Verdict::Known);
        passing.retain(|(leaf, record)| record.status == Status::Pass && session.prediction(leaf).is_empty());
        passing.sort_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        Self { session, seed, jobs, passing, known }
    }

    pub fn passing_leaves(&self) -> usize {
        self.passing.len()
    }

    pub fn known_leaves(&self) -> usize {
        self.known.len()
    }

    pub fn run(&self, faults: &[&Fault], report: impl Fn(&Fault, &Fate) + Sync) -> Vec<Fates> {
        in_parallel(
            faults,
            self.jobs,
            || self.session.tester(),
            |tester, fault| {
                let fates = self.fates(tester, fault);
                report(fault, &fates.in_any_leaf);
                fates
            },
        )
    }

    fn fates(&self, tester: &mut Tester, fault: &Fault) -> Fates {
        let in_passing = self.fate(tester, fault, calling(&self.passing, fault).map(|&(leaf, _)| leaf));
        let in_known_failures = self.fate(tester, fault, self.known_leaves_for(fault));
        let in_any_leaf = match (in_passing, in_known_failures) {
            (_, Fate::NotRun) | (Fate::Unprovoked, _) | (Fate::Unnoticed, Fate::Caught(_)) => in_known_failures,
            _ => in_passing,
        };
        Fates { in_any_leaf, in_known_failures }
    }

    /// One of each defect before a second of any, and first those in which that very call is known to go wrong.
    fn known_leaves_for(&self, fault: &Fault) -> impl Iterator<Item = &'static Leaf> {
        let is_at_the_call = |sign: &Sign| sign.call() == Some(fault.function);
        let mut turns = BTreeMap::new();
        let ranked = calling(&self.known, fault).map(|(leaf, record)| {
            let is_elsewhere = !record.problems.iter().any(|problem| is_at_the_call(&problem.sign));
            let turn: &mut usize = turns.entry((&record.defect, is_elsewhere)).or_default();
            *turn += 1;
            ((*turn, is_elsewhere), *leaf)
        });
        ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, leaf)| leaf).take(MOST_KNOWN_LEAVES)
    }

    fn fate(&self, tester: &mut Tester, fault: &Fault, leaves: impl Iterator<Item = &'static Leaf>) -> Fate {
        let mut fate = Fate::Unprovoked;
        for leaf in leaves {
            let is_new =
                |it: &Attempt| it.status.is_failure() && self.session.prediction(leaf).known(it.seen()).is_none();
            let is_as_before = |it: Attempt| it.status == Status::Pass || it.status.is_failure() && !is_new(&it);
            let mut run_with = |fault: &Fault| tester.run_with_fault(leaf, self.seed, &fault.name);
            let attempt = run_with(fault);
            if attempt.status == Status::NotRun {
                return Fate::NotRun;
            }
            // Neither an earlier fault in that process, nor chance, nor the injector itself may take the credit.
            if is_new(&attempt) && is_new(&run_with(fault)) && is_as_before(run_with(&CONTROL)) {
                return Fate::Caught(leaf);
            }
            if attempt.activity.faults > 0 {
                fate = Fate::Unnoticed;
            }
        }
        fate
    }
}

fn calling<'r>(
    results: &'r [(&'static Leaf, Record)],
    fault: &Fault,
) -> impl Iterator<Item = &'r (&'static Leaf, Record)> {
    results.iter().filter(|(_, record)| record.apis.iter().any(|name| name == fault.function.name()))
}
