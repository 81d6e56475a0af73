//! Numbers the sources of a verdict, so that each stands once however many leaves rest on it.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::manifest::Source;
use crate::report::document::Block;
use crate::select::sources_of;

#[derive(Default)]
pub struct Citations(IndexMap<&'static str, &'static Source>);

impl Citations {
    /// What to put after a leaf's line, such as " [3, 7]".
    pub fn cite(&mut self, id: &str) -> String {
        let number = |source: &'static Source| self.0.insert_full(&source.id, source).0 + 1;
        let numbers = sources_of(id).into_iter().map(number).sorted().join(", ");
        if numbers.is_empty() { numbers } else { format!(" [{numbers}]") }
    }

    pub fn blocks(self) -> Vec<Block> {
        if self.0.is_empty() {
            return Vec::new();
        }
        vec![Block::Section("Sources of the rules".into()), Block::Sources(self.0.into_values().collect())]
    }
}
