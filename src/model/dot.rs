//! A graph as a dot file.

use super::c_args::read_text;
use super::node::Operation;
use super::*;

const VERBOSE: u32 = 1;

impl State {
    /// The nodes and edges of a graph, and of its children.
    fn statements(&self, graph: Graph, is_verbose: bool) -> Answer<String> {
        let mut text = String::new();
        for node in &self.graph(graph)?.nodes {
            let operation = &self.nodes[node].operation;
            let kind = format!("{:?}", operation.node_type());
            let (label, details) = match operation {
                Operation::Kernel(call) => (call.kernel.name().to_string_lossy().into(), format!("{node:?}")),
                Operation::Copy(copy) => (kind, format!("{:?}", copy.extent)),
                Operation::Memset(params) => (kind, format!("{params:?}")),
                _ => (kind, String::new()),
            };
            let tooltip = if is_verbose { format!(", tooltip={details:?}") } else { String::new() };
            text += &format!("  n{} [label={label:?}{tooltip}];\n", node.0);
            if let &Operation::Child(child) = operation {
                text += &self.statements(child, is_verbose)?;
            }
        }
        text.extend(self.edges(graph)?.iter().map(|(from, to)| format!("  n{} -> n{};\n", from.0, to.0)));
        Ok(text)
    }
}

pub fn define(table: &mut Table) {
    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphDebugDotPrint(|graph, path, flags| {
            with(|model| {
                let statements = model.statements(graph, flags & VERBOSE != 0)?;
                let path = read_text(path)?;
                let path: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(path.as_bytes());
                std::fs::write(path, format!("digraph {{\n{statements}}}\n")).map_err(|_| Error::OperatingSystem)
            })
        });
    }
}
