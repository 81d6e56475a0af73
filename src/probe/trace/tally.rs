//! Counts calls, and follows their order.

use std::collections::HashMap;

use super::Watch;
use crate::probe::names;

/// Far more than any API has, so it matters only to a trace full of noise.
const MOST_NAMES: usize = 10_000;

pub struct Tally {
    /// Those that are counted, and then those of the order.
    patterns: Vec<String>,
    /// For each name as it is traced, whether it matches each pattern.
    matches: HashMap<Box<[u8]>, Vec<bool>>,
    pub total: u64,
    pub counts: Vec<u64>,
    /// The most steps of the order that one process has taken.
    pub steps: usize,
}

impl Tally {
    pub fn new(watch: &Watch) -> Self {
        let (patterns, counts) = ([&watch.counted[..], &watch.order].concat(), vec![0; watch.counted.len()]);
        Self { patterns, matches: HashMap::new(), total: 0, counts, steps: 0 }
    }

    /// `steps` is how many the calling process has taken.
    pub(super) fn count(&mut self, traced: &[u8], steps: &mut usize) {
        let Some(matches) = self.matches.get(traced) else {
            self.learn(traced);
            return self.count(traced, steps);
        };
        let (counted, order) = matches.split_at(self.counts.len());
        self.total += 1;
        self.counts.iter_mut().zip(counted).for_each(|(count, &matches)| *count += u64::from(matches));
        *steps += usize::from(order.get(*steps) == Some(&true));
        self.steps = self.steps.max(*steps);
    }

    fn learn(&mut self, traced: &[u8]) {
        if self.matches.len() == MOST_NAMES {
            self.matches.clear();
        }
        let name = names::counted_as(&String::from_utf8_lossy(traced));
        self.matches
            .insert(traced.into(), self.patterns.iter().map(|pattern| names::matches(pattern, &name)).collect());
    }
}
