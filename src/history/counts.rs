//! The steps that look at how often kernels and host functions have run, and in what order. No work may be pending.

use super::judge::Judge;
use super::memory::STAMP_BYTES;
use crate::case::fixtures::to_words;
use crate::script::{Action, Address, Data, Side, Stamp};

impl Judge {
    /// `clock` is followed by that many `stamps`, which are wiped so that the next work shows too. It takes the `most`
    /// edges, and a quarter as many of the kernels that should not have run.
    ///
    /// A stamp keeps only its last run. So an edge counts if both of its kernels have run once or, where launches are
    /// known to be `serial`, if it has followed each run of its first.
    pub fn check_stamps(
        &mut self,
        clock: &Address,
        stamps: usize,
        most: usize,
        serial: bool,
        node: impl Fn(usize) -> String,
    ) {
        let (edges, size) = (self.model.kept_edges(), STAMP_BYTES * (stamps + 1));
        let (words, start) = (to_words(&self.read(clock, size, Side::Device)), self.raw(clock).unwrap_or(0));
        let runs = |number: usize| words[(STAMP_BYTES * number + Stamp::RUNS) / 4];
        let stamp = |number: usize| Stamp { at: clock.plus(STAMP_BYTES * number), node: node(number) };
        let (ran, idle): (Vec<usize>, Vec<usize>) = (1..=stamps).partition(|&number| runs(number) > 0);
        let counted = ran.iter().chain(idle.iter().rev().take(most / 4));
        let counts = counted.map(|&number| Action::ExpectRuns { stamp: stamp(number), times: runs(number) });

        let edges = edges.into_iter().map(|(edge, times)| (edge.map(|at| (at.0 - start) / STAMP_BYTES), times));
        let is_telling = |&(edge @ [first, then], times): &([usize; 2], u32)| {
            edge.map(runs) == [1, 1] || serial && first != then && times == runs(first)
        };
        let edges: Vec<[usize; 2]> = edges.filter(is_telling).map(|(edge, _)| edge).collect();
        let orders = edges.iter().step_by(edges.len().div_ceil(most).max(1));
        let orders = orders.map(|&[first, then]| Action::ExpectOrder { first: stamp(first), then: stamp(then) });

        let wipe = Action::Write { to: clock.clone(), side: Side::Device, data: Data::Fill { fill: 0, size } };
        counts.chain(orders).chain((!ran.is_empty()).then_some(wipe)).for_each(|check| _ = self.take(check.into()));
    }

    pub fn check_counters(&mut self) {
        let counts =
            self.counters.iter().map(|(name, it)| Action::ExpectCalls { counter: name.clone(), times: it.calls() });
        counts.collect::<Vec<Action>>().into_iter().for_each(|check| _ = self.take(check.into()));
    }
}
