//! What a case's author uses, and the registry and execution of the leaves that cases make.

#[macro_use]
mod macros;

mod execute;
pub mod fixtures;
mod registry;
mod row;
mod scope;
mod test;
mod traits;

#[cfg(test)]
mod tests;

pub use execute::{Environment, Finish};
pub use registry::{Leaf, leaves};
pub use row::{IntoRow, Row, describe_rows, row};
pub use scope::{Case, Generator, Scope};
pub use test::{Outcome, Stop, Test};
pub use traits::{Need, Tag, Traits};

/// Everything that a file in `suites/` needs.
pub mod prelude {
    pub use super::fixtures::*;
    pub use super::{Outcome, Row, Tag, Test, row};
    pub use crate::hip::calls::*;
    pub use crate::hip::*;
    pub use crate::kernels::twins::BULK_WORDS;
    pub use crate::kernels::{Kernel, Symbol};
    pub use crate::libraries::hipdnn::prelude::*;
    pub use crate::libraries::miopen::{Miopen, MiopenStatus, POLICIES, Policy};
    pub use crate::probe::catalog::probes;
    pub use crate::probe::run_probe;
    pub use crate::program::golden::bundles;
    pub use crate::program::{Feature, Recipe, execute, generate};
}
