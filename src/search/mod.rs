//! Replays scripts, and makes one that shows a problem as small as it can be.

mod bindings;
mod edits;
mod focus;
mod fold;
mod replay;
mod shrink;
mod trial;

pub use bindings::Bindings;
pub use edits::make_empty;
pub use focus::{culprit, ending_at, focus};
pub use replay::{OnFailure, Replayed, replay, replay_alone};
pub use shrink::{Shrinkable, shrink};
pub use trial::{Stage, Trial};
