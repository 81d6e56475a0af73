//! A recording is another program's calls, as a script in a file. This folder has its format, and turns what the tap in
//! that program has copied into its steps. docs/applications.md says what it keeps.

mod file;
mod forms;
mod plan;
mod spool;
mod transcript;
pub mod walk;
pub mod wire;

#[cfg(test)]
mod tests;

pub use file::{End, Header, Line, Reader};
pub use forms::{Forms, is_recorded};
pub use spool::Spool;
pub use transcript::Transcript;
