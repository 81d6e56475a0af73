//! Drives the real binary, as a user would.

mod broken_runtimes;
mod commands;
mod coverage;
mod cuda_stand_in;
mod expectations;
mod fetching;
mod interruption;
mod support;
mod vendors;
