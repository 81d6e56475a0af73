//! The libraries that sit on the runtime, and the fixtures with which cases call them.
//!
//! As with HIP's handles, a library's handle is the case's choice, and a wrong one may cost the worker.

#![allow(non_snake_case, non_upper_case_globals, reason = "functions and constants keep their C spelling")]

#[macro_use]
mod foreign;

pub mod hipdnn;
pub mod miopen;
pub mod named;
