//! The `list` command.

use super::Fatal;
use super::args::ListFormat;
use super::selection::SelectionArgs;
use crate::case::Leaf;
use crate::manifest::Source;
use crate::report::{Exit, emit};
use crate::select::sources_of;

pub fn list(specs: &[String], selection: &SelectionArgs, format: ListFormat) -> Result<Exit, Fatal> {
    let line = |leaf: &Leaf| match format {
        ListFormat::Text => leaf.id.clone(),
        ListFormat::Json => serde_json::json!({
            "id": leaf.id,
            "tags": leaf.tags().collect::<Vec<_>>(),
            "rule": leaf.rule(),
            "sources": sources_of(&leaf.id).into_iter().map(with_its_title).collect::<Vec<_>>(),
            "since": leaf.since,
            "until": leaf.until,
            "file": format!("suites/{}.rs", leaf.case.scope.suite_path()),
            "line": leaf.case.scope.line,
        })
        .to_string(),
    };
    let lines: Vec<String> = selection.choose(specs, &[])?.leaves.into_iter().map(line).collect();
    if !lines.is_empty() {
        emit(lines.join("\n"));
    }
    Ok(Exit::Expected)
}

fn with_its_title(source: &Source) -> serde_json::Value {
    let mut value = serde_json::json!(source);
    value["title"] = source.title().into();
    value
}
