//! What a run saves, and reading, resuming and merging it.

mod atomic;
mod header;
mod identity;
mod journal;
mod merge;
mod migrate;
mod record;
mod resume;
mod saved;
mod severity;
mod shard;
mod shared;

pub use atomic::{stream_atomically, write_atomically};
pub use header::{Header, Incident, IncidentKind, SUITE_DIGEST, Selection};
pub use identity::{Likeness, Variables, assignments, steering_variables};
pub use journal::{Journal, Start};
pub use merge::{Merge, gaps};
pub use record::{Attempt, DefectNote, Record, Seen, Skip, Status, Verdict, describe_exit};
pub use resume::{Agenda, Earlier};
pub use saved::{Part, SavedRun};
pub use severity::Severity;
pub use shard::Shard;
