//! Graph programs: a format that people can read and write, and all that runs, makes and shrinks them.
//!
//! A [`Program`] is lowered to a list of plain calls with the results that a host model expects. The executor makes
//! those calls, and the C++ export prints them, so a reproducer does what the run did.

pub mod bundle;
mod cpp;
mod execute;
mod features;
mod flat;
mod format;
mod generate;
pub mod golden;
mod lower;
mod model;
mod picture;
mod script;
mod shrink;
mod text;
mod validate;

#[cfg(test)]
mod tests;

pub use bundle::save;
pub use execute::{broken_edge, execute};
pub use format::Program;
pub use generate::{Recipe, generate};
pub use shrink::{shrink, strip};
pub use text::write as to_yaml;

pub use crate::manifest::{Feature, Features};
