//! hipDNN's engine plugins. The contract is that of the headers in hipDNN's plugin SDK.

mod api;
mod bundle;
mod engine;
mod execution;
mod ids;
mod manifest;
mod nulls;
pub mod op_graph;
mod plugin;

/// What the cases use.
pub mod prelude {
    pub use super::api::{Data, PluginStatus, PluginType, REQUIRED_EXPORTS, SERIALIZING_EXPORTS, engine_id_of};
    pub use super::engine::Engine;
    pub use super::execution::Execution;
    pub use super::nulls::{check_null_is_refused, plugin_pointers};
    pub use super::op_graph::{all_op_graphs, op_graphs};
    pub use super::plugin::Plugin;
}
