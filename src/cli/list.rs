//! The `list` command.

use super::Fatal;
use super::args::ListFormat;
use crate::case::{Leaf, leaves};
use crate::report::{Exit, emit};
use crate::select::select;

pub fn list(specs: &[String], format: ListFormat) -> Result<Exit, Fatal> {
    let line = |leaf: &Leaf| match format {
        ListFormat::Text => leaf.id.clone(),
        ListFormat::Json => serde_json::json!({
            "id": leaf.id,
            "tags": leaf.tags().collect::<Vec<_>>(),
            "rule": leaf.rule(),
            "since": leaf.since,
            "until": leaf.until,
            "file": format!("suites/{}.rs", leaf.case.scope.suite_path()),
            "line": leaf.case.scope.line,
        })
        .to_string(),
    };
    emit(select(leaves(), specs)?.into_iter().map(line).collect::<Vec<_>>().join("\n"));
    Ok(Exit::Expected)
}
