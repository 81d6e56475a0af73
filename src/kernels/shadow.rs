//! For each range of bytes, the latest accesses that a new one could conflict with. The emulator and the reference
//! runtime both use this file.

use std::collections::BTreeMap;
use std::ops::Range;

struct Span<Mark> {
    end: usize,
    marks: Vec<Mark>,
}

/// Spans that do not overlap, by their start.
pub struct Shadow<Mark>(BTreeMap<usize, Span<Mark>>);

impl<Mark: Clone> Shadow<Mark> {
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

    /// For a write: each mark before it is in its past, or has been reported.
    pub fn replace(&mut self, bytes: Range<usize>, mark: &Mark) {
        self.take(bytes.clone());
        self.fill(bytes, mark);
    }

    /// `prune` may take out the marks that this one makes needless.
    pub fn add(&mut self, bytes: Range<usize>, mark: &Mark, prune: impl Fn(&mut Vec<Mark>)) {
        let mut next = bytes.start;
        for (start, mut span) in self.take(bytes.clone()) {
            self.fill(next..start, mark);
            prune(&mut span.marks);
            span.marks.push(mark.clone());
            next = span.end;
            self.0.insert(start, span);
        }
        self.fill(next..bytes.end, mark);
    }

    #[allow(dead_code, reason = "only the emulator needs it")]
    pub fn forget(&mut self, bytes: Range<usize>) {
        self.take(bytes);
    }

    #[allow(dead_code, reason = "only the emulator needs it")]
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

    /// Leaves `bytes` without a mark.
    fn take(&mut self, bytes: Range<usize>) -> Vec<(usize, Span<Mark>)> {
        for cut in [bytes.start, bytes.end] {
            if let Some((_, span)) = self.0.range_mut(..cut).next_back().filter(|(_, span)| span.end > cut) {
                let rest = Span { end: std::mem::replace(&mut span.end, cut), marks: span.marks.clone() };
                self.0.insert(cut, rest);
            }
        }
        self.0.extract_if(bytes, |_, _| true).collect()
    }
}
