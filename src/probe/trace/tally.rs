//! Counts calls and what they return, and follows their order.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Watch;
use super::message::Event;
use crate::probe::names;

/// Far more than any API has, so it matters only to a trace full of noise.
const MOST_NAMES: usize = 10_000;

pub struct Tally {
    /// Those that are counted, those that must succeed, and then those of the order.
    patterns: Vec<String>,
    /// By the names that they have in the trace.
    functions: HashMap<Box<[u8]>, Traced>,
    pub total: u64,
    pub counts: Vec<u64>,
    pub returns: Vec<Returns>,
    /// The most steps of the order that one process has taken.
    pub steps: usize,
}

struct Traced {
    /// Whether it matches each pattern.
    matches: Vec<bool>,
    /// Calls whose return has not been seen. AMD's inner functions log returns too, and those answer no call.
    unanswered: u64,
}

/// What became of the calls that match one pattern.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Returns {
    pub calls: u64,
    pub successes: u64,
    pub failures: u64,
    pub first_error: Option<String>,
}

impl Tally {
    pub fn new(watch: &Watch) -> Self {
        Self {
            patterns: [&watch.counted[..], &watch.succeeding, &watch.order].concat(),
            functions: HashMap::new(),
            total: 0,
            counts: vec![0; watch.counted.len()],
            returns: vec![Returns::default(); watch.succeeding.len()],
            steps: 0,
        }
    }

    /// `steps` is how many the calling process has taken.
    pub(super) fn note(&mut self, name: &[u8], event: Event, steps: &mut usize) {
        let Some(Traced { matches, unanswered }) = self.functions.get_mut(name) else {
            self.learn(name);
            return self.note(name, event, steps);
        };
        let (counted, rest) = matches.split_at(self.counts.len());
        let (succeeding, order) = rest.split_at(self.returns.len());
        let returns = self.returns.iter_mut().zip(succeeding).filter_map(|(it, matches)| matches.then_some(it));
        match event {
            Event::Entered => {
                self.total += 1;
                *unanswered += 1;
                self.counts.iter_mut().zip(counted).for_each(|(count, &matches)| *count += u64::from(matches));
                returns.for_each(|returns| returns.calls += 1);
                *steps += usize::from(order.get(*steps) == Some(&true));
                self.steps = self.steps.max(*steps);
            }
            Event::Returned { code } if *unanswered > 0 => {
                *unanswered -= 1;
                returns.for_each(|returns| returns.add(code));
            }
            Event::Returned { .. } => {}
        }
    }

    fn learn(&mut self, traced: &[u8]) {
        if self.functions.len() == MOST_NAMES {
            self.functions.clear();
        }
        let name = names::counted_as(&String::from_utf8_lossy(traced));
        let matches = self.patterns.iter().map(|pattern| names::matches(pattern, &name)).collect();
        self.functions.insert(traced.into(), Traced { matches, unanswered: 0 });
    }
}

impl Returns {
    fn add(&mut self, code: &[u8]) {
        if code == b"hipSuccess" {
            self.successes += 1;
        } else {
            self.failures += 1;
            self.first_error.get_or_insert_with(|| String::from_utf8_lossy(code).into());
        }
    }
}
