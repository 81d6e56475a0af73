//! Checks an application by its recording: stages that as a script with stand-ins, which the model judges as it is made,
//! and replays the script. docs/applications.md describes it.

mod built_in;
mod check;
mod checks;
mod detours;
mod load;
mod memory;
mod remarks;
mod stage;
mod stand_ins;
mod thinning;

#[cfg(test)]
mod tests;

pub use built_in::{play_recording, recordings};
pub use check::{Checked, Hit, check};
pub use load::Recording;
pub use remarks::Remarks;
