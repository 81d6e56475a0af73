//! A conformance suite for the HIP graph API. The command line is its interface; see the README.

#[macro_use]
mod hip;
#[macro_use]
mod case;

mod cli;
#[cfg(test)]
#[path = "../tests/support/damage.rs"]
mod damage;
mod explore;
mod faults;
mod history;
mod kernels;
mod libraries;
mod manifest;
mod model;
mod prelude;
mod probe;
mod program;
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
