//! Words that the reports share.

use crate::run::{Header, Record, Status, Verdict};

/// Makes control characters visible, so that what a runtime prints cannot steer a terminal or break XML.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => {
                shown.extend(character.escape_unicode())
            }
            _ => shown.push(character),
        }
    }
    shown
}

pub fn target(header: &Header) -> String {
    header.runtime.as_ref().map_or_else(|| "no usable runtime".into(), |runtime| runtime.headline())
}

/// One word for a result.
pub fn label(record: &Record) -> &'static str {
    match (record.verdict, record.status) {
        (Verdict::Known, _) => "known",
        (Verdict::Fixed, _) => "fixed",
        (Verdict::Flaky, _) => "flaky",
        (Verdict::Polluted, _) => "polluted",
        (Verdict::Advisory, _) => "advisory",
        (_, Status::Pass) => "pass",
        (_, Status::Fail) => "fail",
        (_, Status::Crash) => "crash",
        (_, Status::Timeout) => "timeout",
        (_, Status::Skip) => "skip",
        (_, Status::NotRun) => "not_run",
    }
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Everything needed to chase a failure.
pub fn details(record: &Record) -> String {
    let mut lines = vec![format!("Rule: {}", record.rule)];
    lines.extend(record.message.lines().map(String::from));
    let mut list = |title: &str, items: Vec<&str>| {
        lines.extend((!items.is_empty()).then(|| title.into()));
        lines.extend(items.iter().map(|item| format!("  {item}")));
    };
    list("It passes alone, and fails after:", record.predecessors.iter().map(String::as_str).collect());
    list("Last calls:", record.calls.iter().map(String::as_str).collect());
    list("The worker printed:", record.output.lines().collect());
    if record.verdict == Verdict::Flaky {
        lines.push("It passed when it was run again, alone and after the same leaves.".into());
    }
    lines.extend((!record.command.is_empty()).then(|| format!("Run it alone: {}", record.command)));
    printable(&lines.join("\n"))
}
