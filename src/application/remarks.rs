//! What is said of a recording's calls: each thing once, with where it first came up and how often.

use indexmap::IndexMap;

/// By their text: the first line, and the count.
#[derive(Default)]
pub struct Remarks(pub IndexMap<String, (Option<usize>, usize)>);

impl Remarks {
    pub fn add(&mut self, text: impl Into<String>, line: Option<usize>) {
        self.0.entry(text.into()).or_insert((line, 0)).1 += 1;
    }
}
