//! A graph as a dot file.

use super::c_args::read_text;
use super::node::Operation;
use super::*;

const VERBOSE: u32 = 1;

pub fn define(table: &mut Table) {
    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphDebugDotPrint(|graph, path, flags| {
            with(|model| {
                let describe = |node: &Node| match &model.nodes[node].operation {
                    Operation::Kernel(call) if flags & VERBOSE != 0 => {
                        format!("  n{} [label={:?}, tooltip=\"{node:?}\"];\n", node.0, call.kernel.name())
                    }
                    Operation::Kernel(call) => format!("  n{} [label={:?}];\n", node.0, call.kernel.name()),
                    other => format!("  n{} [label=\"{:?}\"];\n", node.0, other.node_type()),
                };
                let nodes: String = model.graph(graph)?.nodes.iter().map(describe).collect();
                let edges: String =
                    model.edges(graph)?.iter().map(|(from, to)| format!("  n{} -> n{};\n", from.0, to.0)).collect();
                let path = read_text(path)?;
                let path: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(path.as_bytes());
                std::fs::write(path, format!("digraph {{\n{nodes}{edges}}}\n")).map_err(|_| Error::OperatingSystem)
            })
        });
    }
}
