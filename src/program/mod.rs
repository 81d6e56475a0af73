//! Graph programs: a format that people can read and write, and all that runs, makes and shrinks them.
//!
//! A [`Program`] is lowered to a script, with the results that a host model expects. A run replays the script, and a
//! reproducer is the script printed.

pub mod bundle;
mod execute;
mod features;
mod flat;
mod format;
mod generate;
pub mod golden;
mod lower;
mod model;
mod picture;
mod reproducer;
mod shrink;
mod text;
mod validate;

#[cfg(test)]
mod tests;

pub use bundle::save;
pub use execute::{execute, execute_unwatched, is_in_a_guard};
pub use format::Program;
pub use generate::{Recipe, generate};
pub use shrink::{shrink, strip};
pub use text::write as to_yaml;

pub use crate::manifest::{Feature, Features};
