//! One run of one leaf, before it happens.

use super::{Record, Start};
use crate::case::Leaf;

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
        Record { device: self.device.unwrap_or_default(), ..Record::not_run(self.leaf, self.seed, cause) }
    }
}
