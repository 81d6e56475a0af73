//! What a case's author uses, and the registry and execution of the leaves that cases make.

#[macro_use]
mod macros;

mod complaint;
mod execute;
pub mod fixtures;
mod registry;
mod row;
mod scope;
mod site;
mod subcase;
mod test;
mod traits;

#[cfg(test)]
mod tests;

pub use complaint::Complaint;
pub use execute::{Environment, Finish};
pub use registry::{Leaf, leaves};
pub use row::{IntoRow, Row, describe_rows, named, row, row_named, rows_where, with_tags};
pub use scope::{Case, Generator, Scope};
pub use site::TrackedTest;
pub use test::{Outcome, Stop, Test};
pub use traits::{Need, Tag, Traits};
