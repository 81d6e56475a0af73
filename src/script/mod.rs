//! A script is calls in order, with the thread that made each, the memory that they touch, and what was observed.
//!
//! A leaf is recorded as one and a graph program is lowered to one. Any script can be replayed, shrunk and printed.

pub mod build;
mod call;
pub mod cpp;
mod data;
pub mod decode;
pub mod encode;
mod given;
pub mod peek;
mod problem;
mod sign;
mod step;
mod validate;
mod value;

use serde::{Deserialize, Serialize};

pub use call::{Call, Code};
pub use data::{Data, Within};
pub use given::{Devices, Given};
pub use problem::{Failure, Problem, Resource};
pub use sign::{Effect, Sighting, Sign};
pub use step::{Action, Side, Stamp, Step};
pub use value::{Address, Fields, Mention, Name, Value, Visitor, Word, find};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub format: u32,
    /// What it shows, for a person.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<String>,
    /// It has made a GPU fault, or may have.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub faults: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_kernels: Option<OwnKernels>,
    pub steps: Vec<Step>,
}

/// Kernels beyond the test kernels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnKernels {
    pub names: Vec<Name>,
    pub source: String,
}

impl Script {
    pub const FORMAT: u32 = 1;

    pub fn new(steps: Vec<Step>) -> Self {
        Self { format: Self::FORMAT, about: Vec::new(), faults: false, own_kernels: None, steps }
    }

    /// The same script with other steps.
    pub fn with(&self, steps: Vec<Step>) -> Self {
        Self { steps, about: self.about.clone(), own_kernels: self.own_kernels.clone(), ..*self }
    }

    /// With the body of each loop as often as it runs, but no more than `most` times.
    pub fn unrolled(&self, most: usize) -> Vec<&Step> {
        fn unroll(steps: &[Step], most: usize) -> Vec<&Step> {
            let of = |step| match step {
                &Step { action: Action::Repeat { times, ref steps }, .. } => {
                    unroll(steps, most).repeat(times.min(most))
                }
                step => vec![step],
            };
            steps.iter().flat_map(of).collect()
        }
        unroll(&self.steps, most)
    }

    pub fn uses(&self, given: Given) -> bool {
        let name = given.name();
        self.steps.iter().any(|step| step.names(Mention::Uses).contains(&name))
    }
}
