//! A conformance suite for the HIP graph API. The command line is its interface; see the README.

#[macro_use]
mod hip;
#[macro_use]
mod case;

mod application;
mod cli;
#[cfg(test)]
#[path = "../tests/support/damage.rs"]
mod damage;
mod explore;
mod faults;
#[cfg(test)]
#[path = "../tests/support/fetching.rs"]
mod fetching;
mod history;
mod kernels;
mod libraries;
mod manifest;
mod model;
#[cfg(not(doc))]
mod prelude;
// It is a reference for those who write cases, and no part of the crate's interface.
#[cfg(doc)]
pub mod prelude;
mod probe;
mod program;
mod recording;
mod report;
mod results;
mod run;
mod runtime;
mod script;
mod search;
mod select;
#[path = "../suites/mod.rs"]
mod suites;

pub use cli::{libtest_main, main};
