//! One run of one leaf, before it happens.

use crate::case::Leaf;
use crate::results::{Record, Start};

#[derive(Clone, Copy)]
pub struct Step {
    pub leaf: &'static Leaf,
    pub seed: u64,
    /// None where any device will do.
    pub device: Option<usize>,
}

impl Step {
    pub fn start(&self) -> Start {
        Start { id: self.leaf.id.clone(), seed: self.seed, device: self.device }
    }

    pub fn not_run(&self, cause: &str) -> Record {
        Record {
            device: self.device.unwrap_or_default(),
            tags: Vec::from_iter(self.leaf.tags().map(String::from)).into(),
            rule: self.leaf.rule().to_owned().into(),
            ..Record::not_run(&self.leaf.id, self.seed, cause)
        }
    }
}
