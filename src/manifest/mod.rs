//! The files that people write and the suite reads.

mod baseline;
mod defect;
mod environments;
mod expect_as;
mod expectations;
mod failure;
mod fault_marks;
mod features;
mod folders;
mod hip_tests;
mod mustpass;
mod names;
mod plan;
mod prediction;
mod sources;
mod survivors;
pub mod tensor;
mod versions;
mod waivers;
pub mod yaml;

pub use baseline::baseline;
pub use defect::{Defect, DeviceKind, OnCuda, Upstream, Workaround};
pub use expect_as::ExpectAs;
pub use expectations::Expectations;
pub use failure::Failure;
pub use fault_marks::FaultMarks;
pub use features::{Feature, Features};
pub use folders::{check_distinct, folders_with, name_in_ids, named_folders, read_file, spelt_for_ids};
pub use hip_tests::HipTests;
pub use mustpass::{Mustpass, digest_of};
pub use names::{check_identifier, closest, name_matches, nearest_name};
pub use plan::{Order, Plan, Setting};
pub use prediction::Prediction;
#[cfg(test)]
pub use sources::SourceKind;
pub use sources::{Source, Sources};
pub use survivors::Survivors;
pub use versions::{Versions, familiar_name};
pub use waivers::Waiver;
