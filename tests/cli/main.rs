//! Drives the real binary, as a user would.

mod broken_runtimes;
mod browser;
mod bundles;
mod clients;
mod commands;
mod comparing;
mod coverage;
mod cuda_stand_in;
mod detecting;
mod expectations;
mod exploring;
mod fetching;
mod formats;
mod interruption;
mod miopen;
mod page;
mod plans;
mod plugins;
mod probes;
mod reproducer;
mod resuming;
mod saved_runs;
mod saving;
mod support;
mod vendors;
mod verifying;
