//! The YAML files that the suite reads.

mod baseline;
mod expectations;
mod mustpass;
mod plan;
mod versions;
mod waivers;
mod yaml;

pub use baseline::baseline;
pub use expectations::{Expectations, Prediction};
pub use mustpass::{Mustpass, digest_of, needs_something_else, suite_digest};
pub use plan::Plan;
pub use waivers::Waiver;

/// A manifest may name an architecture with its feature flags or without.
fn has_architecture(device: &crate::runtime::Device, name: &str) -> bool {
    name == device.processor() || name == device.architecture
}
