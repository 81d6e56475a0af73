//! Writes a program as YAML with a line for each buffer, node, edge and step.

use serde_yaml::Value;

use super::format::Program;

pub fn write(program: &Program) -> String {
    mapping(&serde_yaml::to_value(program).expect("a program is plain data"), "").join("\n") + "\n"
}

fn mapping(value: &Value, indent: &str) -> Vec<String> {
    let entry = |(key, value): (&Value, &Value)| match value {
        Value::Sequence(items) if items.iter().any(|item| item.is_mapping() || item.is_sequence()) => {
            let lines = items.iter().flat_map(|value| item(value, &format!("{indent}  ")));
            std::iter::once(format!("{indent}{}:", flow(key))).chain(lines).collect()
        }
        _ => vec![format!("{indent}{}: {}", flow(key), flow(value))],
    };
    value.as_mapping().into_iter().flatten().flat_map(entry).collect()
}

/// Only a child takes more than a line.
fn item(value: &Value, indent: &str) -> Vec<String> {
    if value.get("nodes").is_none() {
        return vec![format!("{indent}- {}", flow(value))];
    }
    let mut lines = mapping(value, &format!("{indent}  "));
    lines[0].replace_range(indent.len()..=indent.len(), "-");
    lines
}

fn flow(value: &Value) -> String {
    let list = |items: Vec<String>| items.join(", ");
    match value {
        Value::Sequence(items) => format!("[{}]", list(items.iter().map(flow).collect())),
        Value::Mapping(entries) => format!(
            "{{{}}}",
            list(entries.iter().map(|(key, value)| format!("{}: {}", flow(key), flow(value))).collect())
        ),
        Value::String(text) if is_plain(text) => text.clone(),
        Value::String(text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Null | Value::Tagged(_) => "null".into(),
    }
}

fn is_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
        && !["true", "false", "null"].contains(&text)
}

fn escaped(letter: char) -> String {
    match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.into(),
    }
}
