//! For each range of bytes, the latest accesses that a new one could conflict with.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Work;
use crate::twins::Mode;

#[derive(Clone)]
pub struct Mark {
    pub work: Arc<Work>,
    pub mode: Mode,
    /// It may stay in a GPU's cache until a release at system scope.
    pub is_cached: bool,
}

impl Mark {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        match (self.mode, other.mode) {
            (Mode::Flag, _) | (_, Mode::Flag) | (Mode::Read, Mode::Read) | (Mode::Atomic, Mode::Atomic) => false,
            _ => !Arc::ptr_eq(&self.work, &other.work),
        }
    }

    /// Whatever conflicts with `earlier` from now on has it in its past, or conflicts with this too.
    fn replaces(&self, earlier: &Self) -> bool {
        self.mode == earlier.mode && self.work.clock.is_after(earlier.work.moment)
    }
}

struct Span {
    end: usize,
    marks: Vec<Mark>,
}

/// Spans that do not overlap, by their start.
pub struct Shadow(BTreeMap<usize, Span>);

impl Shadow {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The marks on any of `bytes`, each with the part of those that it is on.
    pub fn marks(&self, bytes: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Mark)> {
        let spans = self.0.range(..bytes.end).rev().take_while(move |(_, span)| span.end > bytes.start);
        spans.flat_map(move |(&start, span)| {
            span.marks.iter().map(move |mark| (start.max(bytes.start)..span.end.min(bytes.end), mark))
        })
    }

    /// A write replaces all before it: each is in its past, or has been reported.
    pub fn add(&mut self, bytes: Range<usize>, mark: &Mark) {
        let (mut next, spans) = (bytes.start, self.take(bytes.clone()));
        if mark.mode != Mode::Write {
            for (start, mut span) in spans {
                self.fill(next..start, mark);
                span.marks.retain(|earlier| !mark.replaces(earlier));
                span.marks.push(mark.clone());
                next = span.end;
                self.0.insert(start, span);
            }
        }
        self.fill(next..bytes.end, mark);
    }

    pub fn forget(&mut self, bytes: Range<usize>) {
        self.take(bytes);
    }

    pub fn retain(&mut self, keep: impl Fn(&Mark) -> bool) {
        self.0.retain(|_, span| {
            span.marks.retain(&keep);
            !span.marks.is_empty()
        });
    }

    fn fill(&mut self, bytes: Range<usize>, mark: &Mark) {
        if !bytes.is_empty() {
            self.0.insert(bytes.start, Span { end: bytes.end, marks: vec![mark.clone()] });
        }
    }

    fn take(&mut self, bytes: Range<usize>) -> Vec<(usize, Span)> {
        for cut in [bytes.start, bytes.end] {
            if let Some((_, span)) = self.0.range_mut(..cut).next_back().filter(|(_, span)| span.end > cut) {
                let rest = Span { end: std::mem::replace(&mut span.end, cut), marks: span.marks.clone() };
                self.0.insert(cut, rest);
            }
        }
        self.0.extract_if(bytes, |_, _| true).collect()
    }
}
