//! Reads a recording, up to as many steps as can be replayed.

use std::io::BufRead;

use anyhow::Result;

use super::thinning::Thinning;
use crate::recording::{End, Header, Line, Reader};
use crate::script::{Call, Step};

pub const MOST_STEPS: usize = 100_000;
/// A recording is whole up to here, since some defects take many launches to show.
const THINNED_FROM: usize = 20_000;

pub struct Recording {
    pub header: Header,
    /// In the order of their lines.
    pub steps: Vec<Step>,
    /// How many calls have been left out, since they repeat others.
    pub thinned: usize,
    /// The first line that is beyond the limit.
    pub unread_from: Option<usize>,
    /// Nothing if the file is cut short, or has not been read that far.
    pub end: Option<End>,
}

impl Recording {
    pub fn read(source: impl BufRead) -> Result<Self> {
        let ((mut reader, header), mut thinning) = (Reader::open(source)?, Thinning::default());
        let mut recording = Self { header, steps: Vec::new(), thinned: 0, unread_from: None, end: None };
        while let Some(line) = reader.read()? {
            match line {
                Line::End(end) => recording.end = Some(end),
                Line::Step(step) if thinning.is_a_repeat(&step) && recording.steps.len() >= THINNED_FROM => {
                    recording.thinned += 1;
                }
                Line::Step(step) if recording.steps.len() == MOST_STEPS => {
                    return Ok(Self { unread_from: step.origin, ..recording });
                }
                Line::Step(step) => recording.steps.push(*step),
            }
        }
        Ok(recording)
    }

    pub fn call_at(&self, line: usize) -> Option<&Call> {
        self.steps[self.steps.binary_search_by_key(&Some(line), |step| step.origin).ok()?].call()
    }
}
