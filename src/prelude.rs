//! Everything that a file in `suites/` needs.

pub use crate::application::{play_recording, recordings};
pub use crate::case::fixtures::*;
pub use crate::case::{Need, Outcome, Row, Tag, TrackedTest as Test, named, row, rows_where, with_tags};
pub use crate::hip::calls::*;
pub use crate::hip::*;
pub use crate::history::play_fixed;
pub use crate::kernels::twins::BULK_WORDS;
pub use crate::kernels::{Kernel, Symbol};
pub use crate::libraries::hipdnn::prelude::*;
pub use crate::libraries::miopen::{Miopen, MiopenStatus, POLICIES, Policy};
pub use crate::probe::catalog::probes;
pub use crate::probe::run_probe;
pub use crate::program::golden::bundles;
pub use crate::program::{Feature, Recipe, execute, generate};
