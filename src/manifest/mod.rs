//! The YAML files that the suite reads.

mod baseline;
mod expectations;
mod mustpass;
mod plan;
mod survivors;
mod versions;
mod waivers;
pub mod yaml;

pub use baseline::baseline;
pub use expectations::{Defect, DeviceKind, Expectations, OnCuda, Prediction};
pub use mustpass::{Mustpass, digest_of, needs_something_else, suite_digest};
pub use plan::Plan;
pub use survivors::Survivors;
pub use waivers::Waiver;
