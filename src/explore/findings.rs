//! What a search has found. It grows with the number of ways to fail, and not with the number of programs.

use std::collections::BTreeMap;

use super::Subject;
use super::symptom::problem_of;
use crate::program::Features;
use crate::results::{Attempt, DefectNote};
use crate::runtime::sha256_hex;
use crate::script::Problem;

/// Of the failures with one signature, this many are shrunk, and after that each whose number is a power of two.
const ALWAYS_SHRUNK: u64 = 4;

/// What went wrong, and the features that it takes. It is cheap to find.
pub type Signature = (String, Features);

#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Always,
    Sometimes,
    /// In a new process.
    Never,
    /// The search ended while the program was being shrunk.
    Untried,
    /// It made a real GPU fault, and was not run again.
    Spared,
}

/// Failures that shrink to the same program.
pub struct Finding {
    /// Fit for a folder, and the same in any search that finds it.
    pub name: String,
    /// Shrunk, unless it then did not fail in a new process.
    pub subject: Subject,
    /// Why a script that fails again has not been shrunk.
    pub obstacle: Option<String>,
    pub attempt: Attempt,
    pub repeats: Repeats,
    pub known: Option<DefectNote>,
    /// A defect of other versions that would explain it.
    pub seen_elsewhere: Option<DefectNote>,
    /// The number of the first program that showed it, from 1.
    pub first: u64,
    pub count: u64,
}

impl Finding {
    pub(super) fn name(attempt: &Attempt, identity: &str, known: Option<&DefectNote>) -> String {
        let identity = format!("{identity} {:?}", known.map(|defect| &defect.name));
        format!("{}-{}", attempt.status.name(), &sha256_hex(identity.as_bytes())[..8])
    }

    pub fn problem(&self) -> &Problem {
        problem_of(&self.attempt)
    }

    /// The problem, as a person is told it.
    pub fn headline(&self) -> &str {
        self.attempt.message.lines().next().unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Findings {
    pub programs: u64,
    /// Of scripts, up to where each failed.
    pub calls: u64,
    pub skipped: u64,
    pub all: Vec<Finding>,
    /// How often each has come up, and the finding that the last one to be shrunk belongs to.
    signatures: BTreeMap<Signature, (u64, Option<usize>)>,
}

impl Findings {
    /// Counts a failure with the last of its signature, unless it is its turn to be shrunk.
    pub(super) fn absorb(&mut self, signature: &Signature) -> bool {
        let (seen, latest) = self.signatures.entry(signature.clone()).or_default();
        *seen += 1;
        let is_due = *seen <= ALWAYS_SHRUNK || seen.is_power_of_two();
        latest.filter(|_| !is_due).map(|index| self.all[index].count += 1).is_some()
    }

    /// Returns its index if it is the first of its kind.
    pub(super) fn add(&mut self, signature: Signature, finding: Finding) -> Option<usize> {
        let (end, same) = (self.all.len(), self.all.iter().position(|other| other.name == finding.name));
        // One that does not repeat says nothing about the next.
        if finding.repeats != Repeats::Never {
            self.signatures.entry(signature).or_default().1 = Some(same.unwrap_or(end));
        }
        match same {
            Some(index) => self.all[index].count += 1,
            None => self.all.push(finding),
        }
        same.is_none().then_some(end)
    }

    pub fn new_ones(&self) -> impl Iterator<Item = &Finding> {
        self.all.iter().filter(|finding| finding.known.is_none())
    }

    pub fn failures(&self) -> u64 {
        self.all.iter().map(|finding| finding.count).sum()
    }
}
