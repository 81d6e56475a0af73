//! Words that the reports share.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::harm;
use crate::hip::trace::STEPS_KEPT;
use crate::results::{Header, Part, Record, Variables, Verdict, assignments};
use crate::select::sources_of;

/// Makes control characters visible, so that what a runtime prints cannot steer a terminal or break XML. A line that
/// starts with `::` would steer the log of a CI service.
pub fn printable(text: &str) -> String {
    let shown = without_controls(text);
    if !shown.contains("::") {
        return shown;
    }
    let disarm = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen(':', "\\u{3a}", 1),
        false => line.into(),
    };
    shown.split_inclusive('\n').map(disarm).collect()
}

fn without_controls(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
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

/// The width of the screen that short reports are made for.
pub const SCREEN_COLUMNS: usize = 120;

/// On one line, so that what a runtime printed cannot pass for a line of ours.
pub fn on_one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn target(header: &Header) -> String {
    match &header.merged[..] {
        [] => targets([header]),
        merged => targets(merged.iter().map(|merged| &merged.run)),
    }
}

pub fn target_of(parts: &[Part]) -> String {
    targets(parts.iter().map(|part| part.header))
}

fn targets<'a>(headers: impl IntoIterator<Item = &'a Header>) -> String {
    let runtimes = headers.into_iter().filter_map(|header| header.runtime.as_ref());
    distinct(runtimes.map(|runtime| runtime.headline()), "; and ").unwrap_or_else(|| "no usable runtime".into())
}

/// Nothing if there are no items.
fn distinct(items: impl Iterator<Item = String>, separator: &str) -> Option<String> {
    let items = Vec::from_iter(items.collect::<BTreeSet<String>>());
    (!items.is_empty()).then(|| items.join(separator))
}

/// What was tested, with what, and where.
pub fn facts(parts: &[Part]) -> Vec<(&'static str, String)> {
    let headers = || parts.iter().map(|part| part.header);
    let library = |header: &Header| {
        let runtime = header.runtime.as_ref()?;
        Some(format!("{}, SHA-256 {}", runtime.library.as_ref()?.file_name()?.display(), runtime.sha256.as_ref()?))
    };
    let runtimes = || headers().flat_map(|header| &header.runtime);
    let resumptions = || headers().flat_map(|header| &header.resumptions);
    let environments = headers().map(|header| &header.environment).chain(resumptions().map(|again| &again.environment));
    let variable = |(name, value): (&String, &String)| match environments.clone().all(|it| it.get(name) == Some(value))
    {
        true => format!("{name}={value}"),
        false => format!("{name}={value} (not in every run)"),
    };
    let results = counted(parts.iter().map(|part| part.records.len()).sum(), "result", "results");
    let sources = match parts {
        [only] => only.header.name(),
        _ if headers().all(|header| header.shard().is_some()) => format!("{} shards", parts.len()),
        _ => format!("{} runs", parts.len()),
    };
    let resumed = match resumptions().count() {
        0 => String::new(),
        times => format!(", resumed {}", counted(times, "time", "times")),
    };
    let facts = [
        ("Target", Some(target_of(parts))),
        ("Library", distinct(headers().filter_map(library), "; and ")),
        ("Beneath", distinct(runtimes().flat_map(|it| &it.beneath).map(ToString::to_string), "; and ")),
        ("Suite", distinct(headers().map(Header::suite), ", ")),
        ("Plan", distinct(headers().filter_map(|header| header.selection.as_ref()?.plan.clone()), ", ")),
        ("Evidence", Some(format!("{results} from {sources}{resumed}"))),
        ("Variables", distinct(environments.clone().flatten().map(variable), " ")),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The id, with the device where the leaf ran on each, and the variables that its plan set.
pub fn name(record: &Record, on_every_device: bool) -> String {
    let device = if on_every_device { format!(" on device {}", record.device) } else { String::new() };
    format!("{}{device}{}", record.id, with_variables(&record.environment))
}

/// Words to follow a name, or none.
pub fn with_variables(variables: &Variables) -> String {
    if variables.is_empty() {
        String::new()
    } else {
        format!(" with {}", on_one_line(&assignments(variables).join(" ")))
    }
}

/// One word for a result.
pub fn label(record: &Record) -> &'static str {
    match record.verdict {
        Verdict::Known if harm::differs(record) => "differs",
        Verdict::Known => "known",
        Verdict::Fixed => "fixed",
        Verdict::Flaky => "flaky",
        Verdict::Polluted => "polluted",
        Verdict::Advisory => "advisory",
        Verdict::Ok | Verdict::Regression => record.status.name(),
    }
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Everything needed to chase a failure.
pub fn details(record: &Record) -> String {
    let mut lines = vec![format!("Rule: {}", *record.rule)];
    let sources =
        sources_of(&record.id).into_iter().map(|source| format!("Source: {}: {}", source.title(), source.url));
    lines.extend(sources.unique());
    lines.extend(record.message.lines().map(String::from));
    let mut list = |title: &str, items: Vec<&str>| {
        lines.extend((!items.is_empty()).then(|| title.into()));
        lines.extend(items.iter().map(|item| format!("  {item}")));
    };
    list("It passes alone, and fails after:", record.predecessors.iter().map(String::as_str).collect());
    list(
        "Last calls:",
        record.calls[record.calls.len().saturating_sub(STEPS_KEPT)..].iter().map(String::as_str).collect(),
    );
    list("Stack:", record.stack.iter().map(String::as_str).collect());
    list("The worker printed:", record.output.lines().collect());
    if record.verdict == Verdict::Flaky {
        lines.push("It passed when it was run again, alone and after the same leaves.".into());
    }
    lines.extend((!record.command.is_empty()).then(|| format!("Run it alone: {}", record.command)));
    lines.extend((!record.repro.is_empty()).then(|| format!("Get a reproducer: {}", record.repro)));
    printable(&lines.join("\n"))
}
