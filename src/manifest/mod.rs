//! The YAML files that the suite reads.

mod baseline;
mod expectations;
mod versions;
pub mod yaml;

pub use baseline::baseline;
pub use expectations::{Defect, DeviceKind, Expectations, OnCuda, Prediction};
