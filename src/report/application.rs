//! What `record` and `check` print.

use std::collections::BTreeMap;
use std::path::Path;

use console::style;
use itertools::Itertools;

use super::defects::versions;
use super::text::counted;
use super::{Exit, describe_finding, emit, printable};
use crate::application::{Checked, Hit, Recording, Remarks};
use crate::manifest::{Defect, Expectations};
use crate::results::Severity;
use crate::run::Recorded;
use crate::runtime::RuntimeInfo;

const WIDTH: usize = 120;

/// The most frequent first.
fn calls_counted(counts: &BTreeMap<String, u64>) -> Option<String> {
    let names = counts.iter().sorted_by_key(|(_, count)| std::cmp::Reverse(**count));
    let names = names.map(|(name, count)| format!("{name} ({count})")).join(", ");
    let total =
        counted(counts.values().fold(0, |total: u64, &count| total.saturating_add(count)) as usize, "call", "calls");
    (!counts.is_empty()).then(|| format!("{total} that the suite does not model: {names}"))
}

pub fn describe_recording(recorded: &Recorded) -> Vec<String> {
    let files = recorded.files.iter();
    let mut lines = files
        .map(|(file, steps)| format!("{} has {}", file.display(), counted(*steps as usize, "call", "calls")))
        .collect_vec();
    if lines.is_empty() {
        lines.push(
            "nothing was recorded: the program made no graph, capture, stream, event or memory call on this runtime"
                .into(),
        );
    }
    lines.extend(calls_counted(&recorded.not_modelled).map(|calls| format!("counted {calls}")));
    lines.extend(recorded.lost.iter().unique().map(|cause| format!("calls were lost, since {cause}")));
    lines
}

fn paragraph(indent: usize, text: &str) {
    let (first, rest) = (" ".repeat(indent), " ".repeat(indent + 2 * usize::from(indent > 0)));
    let options = textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&rest).break_words(false);
    emit(textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)));
}

fn heading(title: &str) {
    emit(format!("\n{}", style(title).bold().underlined()));
}

pub fn begin_check(file: &Path, recording: &Recording, runtime: &RuntimeInfo) {
    let (header, calls) = (&recording.header, counted(recording.steps.len() + recording.thinned, "call", "calls"));
    emit(printable(&format!("Checking {}: {calls} of {}", file.display(), header.program)));
    emit(printable(&format!("Recorded on {}\nReplayed on {}", header.runtime, runtime.headline())));
}

/// `save` keeps an unknown problem, and says where.
pub fn end_check(
    recording: &Recording,
    checked: &Checked,
    (expectations, runtime): (&Expectations, &RuntimeInfo),
    save: impl Fn(&Hit) -> String,
) -> Exit {
    let defect_of = |hit: &Hit| {
        let name = &hit.finding.known.as_ref()?.name;
        expectations.defects().iter().find(|defect| defect.name == *name)
    };
    let known = checked.hits.iter().filter_map(|hit| Some((defect_of(hit)?, hit)));
    let (differences, defects): (Vec<_>, Vec<_>) = known
        .sorted_by_key(|(defect, _)| defect.severity)
        .partition(|(it, _)| it.severity == Some(Severity::Difference));
    for (title, hits) in
        [("Known defects that it runs into", defects), ("Differences that the vendor intends", differences)]
    {
        hits.first().inspect(|_| heading(title));
        hits.iter().for_each(|(defect, hit)| show_defect(defect, hit, recording));
    }
    for (index, hit) in checked.hits.iter().filter(|hit| hit.finding.known.is_none()).enumerate() {
        (index == 0).then(|| heading("Problems that are not known"));
        paragraph(2, &hit.finding.name);
        show_call(hit, recording);
        let in_the_same_call = expectations.with_the_same_call(&hit.finding.attempt.problems, runtime);
        let alike =
            hit.finding.seen_elsewhere.iter().map(|it| &it.name).chain(in_the_same_call.iter().map(|it| &it.name));
        if let alike @ [_, ..] = &alike.unique().collect_vec()[..] {
            paragraph(
                4,
                &format!("It has the symptom of {}, but not what is known of the cause.", alike.iter().join(" and ")),
            );
        }
        paragraph(4, &describe_finding(&hit.finding));
        save(hit).lines().for_each(|line| emit(format!("    {}", printable(line))));
    }
    show_remarks("The program's own mistakes", &checked.mistakes, None);
    show_remarks("Not judged", &checked.gaps, recording.end.as_ref().and_then(|end| calls_counted(&end.not_modelled)));
    match checked {
        _ if !checked.hits.is_empty() || !checked.mistakes.0.is_empty() => Exit::NewFailure,
        Checked { has_judged_a_call: false, .. } => Exit::Unusable,
        _ => Exit::Expected,
    }
}

fn show_defect(defect: &Defect, hit: &Hit, recording: &Recording) {
    let severity = defect.severity.filter(|&it| it != Severity::Difference).map(|it| format!(" ({})", it.name()));
    paragraph(2, &format!("{}{}", defect.name, severity.unwrap_or_default()));
    paragraph(4, defect.reason.trim());
    show_call(hit, recording);
    paragraph(
        4,
        &format!("Workaround: {}", defect.workaround.as_ref().map_or("none is known.", |it| it.advice.trim())),
    );
    match &defect.fixed_in {
        Some(version) => paragraph(4, &format!("Fixed in {}.", versions(defect, [version]))),
        None if defect.severity == Some(Severity::Difference) => {}
        None => paragraph(4, "No release is known to fix it."),
    }
}

fn show_call(hit: &Hit, recording: &Recording) {
    if let Some((line, call)) = hit.line.and_then(|line| Some((line, recording.call_at(line)?))) {
        let more = (hit.finding.count > 1).then(|| format!(" and {} more", hit.finding.count - 1));
        paragraph(4, &format!("At line {line}{}: {call}", more.unwrap_or_default()));
    }
    paragraph(4, &format!("In the replay: {}.", hit.finding.headline()));
}

fn show_remarks(title: &str, remarks: &Remarks, last: Option<String>) {
    let remark = |(text, &(line, count)): (&String, &(Option<usize>, usize))| match line {
        Some(line) if count > 1 => format!("line {line} and {} more: {text}", count - 1),
        Some(line) => format!("line {line}: {text}"),
        None => text.clone(),
    };
    let lines = remarks.0.iter().map(remark).chain(last).collect_vec();
    lines.first().inspect(|_| heading(title));
    lines.iter().for_each(|line| paragraph(2, line));
}

pub fn check_exit(exit: Exit) -> Exit {
    let meaning = match exit {
        Exit::Expected => "no known defect, no unknown problem and no mistake in what was judged",
        Exit::NewFailure => "the program runs into a problem, or makes a mistake",
        _ => "nothing could be recorded or judged",
    };
    emit(format!("\nExit {}: {meaning}.", exit as u8));
    exit
}
