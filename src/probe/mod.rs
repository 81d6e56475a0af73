//! Probes: other programs, run unmodified on the runtime under test and judged by the HIP calls that they make.
//!
//! The leaf hands a job to a keeper, a process of its own that starts the program, reads its trace and its output, and
//! ends whatever it leaves behind.

pub mod catalog;
mod family;
mod judge;
pub mod keeper;
mod launch;
mod manifest;
mod names;
mod trace;

pub use judge::run_probe;
pub use launch::{find_program, on_runtime};
