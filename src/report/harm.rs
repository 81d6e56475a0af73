//! Puts defects in the order of the harm that they do, and tells them from differences.

use std::cmp::Reverse;
use std::sync::LazyLock;

use itertools::Itertools;

use super::text::counted;
use crate::manifest::{Defect, Expectations};
use crate::results::{DefectNote, Record, Severity};

/// A line about a leaf, and the defect behind it if that is known.
pub type Entry<'a> = (Option<&'a DefectNote>, String);

/// A line of a ranking: the harm, who does it, and how. One that counts the rest has only a subject.
#[derive(Default)]
pub struct Rank {
    pub harm: &'static str,
    pub subject: String,
    pub reason: String,
}

/// Room for the longest name of a harm, and a gap.
pub const HARM_WIDTH: usize = 17;

pub fn built_in_expectations() -> Option<&'static Expectations> {
    static BUILT_IN: LazyLock<Option<Expectations>> = LazyLock::new(|| Expectations::built_in().ok());
    BUILT_IN.as_ref()
}

pub fn built_in(name: &str) -> Option<&'static Defect> {
    built_in_expectations()?.defects().iter().find(|defect| defect.name == name)
}

/// Where the suite's documentation describes a defect. A user's own defects are not there.
pub fn defect_page(name: &str) -> Option<String> {
    built_in(name).map(|_| format!("reports/defects.md#{name}"))
}

/// The first release saved none.
pub fn severity(note: &DefectNote) -> Option<Severity> {
    note.severity.or_else(|| built_in(&note.name)?.severity)
}

pub fn severity_name(note: &DefectNote) -> &'static str {
    severity(note).map_or("unrated", Severity::name)
}

/// The severity, where there is room to say what a difference is.
pub fn severity_phrase(note: &DefectNote) -> &'static str {
    if is_difference(note) { "a difference that the vendor intends" } else { severity_name(note) }
}

pub fn is_difference(note: &DefectNote) -> bool {
    severity(note) == Some(Severity::Difference)
}

/// Whether a difference explains this result.
pub fn differs(record: &Record) -> bool {
    record.status.is_failure() && record.defect.as_ref().is_some_and(is_difference)
}

/// The worst is the lowest. An unrated defect comes after the other defects, and a difference last.
fn place(note: &DefectNote) -> u8 {
    match severity(note) {
        Some(Severity::Difference) => u8::MAX,
        Some(severity) => severity as u8,
        None => u8::MAX - 1,
    }
}

/// What no defect explains comes first, since nobody has looked into it yet. Of equal harms, the wider leads.
pub fn sort_key(note: Option<&DefectNote>, leaves: usize) -> impl Ord + use<> {
    (note.map(place), Reverse(leaves), note.map(|note| note.name.clone()))
}

/// The lines of each defect, worst first.
pub fn by_defect(entries: Vec<Entry<'_>>) -> Vec<(Option<&DefectNote>, Vec<String>)> {
    let groups = entries.into_iter().into_group_map_by(|&(note, _)| note.map(|note| &note.name));
    let groups = groups.into_values().map(|group| (group[0].0, group.into_iter().map(|(_, line)| line).collect_vec()));
    groups.sorted_by_cached_key(|(note, lines)| sort_key(*note, lines.len())).collect()
}

/// An entry for each leaf and cause among these results.
pub fn entries_of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<Entry<'a>> {
    let distinct = records.into_iter().unique_by(|&record| (&record.id, record.defect.as_ref().map(|note| &note.name)));
    distinct.map(|record| (record.defect.as_ref(), record.id.clone())).collect()
}

/// About `room` lines for the worst, and a count of the rest.
pub fn ranking(entries: Vec<Entry>, room: usize) -> Vec<Rank> {
    let (mut unexplained, mut known) = (Vec::new(), Vec::new());
    for (note, lines) in by_defect(entries) {
        match note {
            Some(note) => known.push((note, lines.len())),
            None => unexplained = lines,
        }
    }
    let more = |subject: String| Rank { subject, ..Rank::default() };
    let leaves_shown = unexplained.len().min(room - known.len().min(room / 2));
    let leaf = |line: &String| Rank { harm: "unexplained", subject: line.clone(), ..Rank::default() };
    let mut ranks = unexplained[..leaves_shown].iter().map(leaf).collect_vec();
    ranks.extend(match unexplained.len() - leaves_shown {
        0 => None,
        rest => Some(more(format!("and {} that no known defect explains", counted(rest, "more leaf", "more leaves")))),
    });

    let (shown, rest) = known.split_at(known.len().min(room - leaves_shown));
    ranks.extend(shown.iter().map(|&(note, leaves)| Rank {
        harm: severity_name(note),
        subject: format!("{} ({})", note.name, counted(leaves, "leaf", "leaves")),
        reason: note.reason.clone(),
    }));
    let harms = rest.iter().map(|(note, _)| severity_name(note)).dedup_with_count();
    let harms = harms.map(|(count, harm)| format!("{count} {harm}")).join(", ");
    ranks.extend((!rest.is_empty()).then(|| more(format!("and {} more: {harms}", rest.len()))));
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(name: &str, severity: Option<Severity>) -> DefectNote {
        DefectNote { name: name.into(), reason: "Why.".into(), severity, seen_in: Vec::new() }
    }

    #[test]
    fn the_worst_harm_leads_however_few_its_leaves() {
        let notes = [
            (note("meant", Some(Severity::Difference)), 9),
            (note("ours", None), 8),
            (note("code", Some(Severity::WrongCode)), 7),
            (note("forks-that-wait-in-a-circle-crash", None), 2),
            (note("result", Some(Severity::WrongResult)), 1),
        ];
        let known = notes.iter().flat_map(|(note, leaves)| vec![(Some(note), "id".to_owned()); *leaves]);
        let entries = known.chain(vec![(None, "new".to_owned()); 3]).collect_vec();
        let lines =
            |room| ranking(entries.clone(), room).iter().map(|it| format!("{}|{}", it.harm, it.subject)).join("\n");
        let wanted = "unexplained|new\nunexplained|new\n|and 1 more leaf that no known defect explains\n\
            wrong result|result (1 leaf)\ncrash|forks-that-wait-in-a-circle-crash (2 leaves)\n\
            |and 3 more: 1 wrong code, 1 unrated, 1 difference";
        assert_eq!(lines(4), wanted);
        assert!(lines(8).ends_with("unrated|ours (8 leaves)\ndifference|meant (9 leaves)"));
    }
}
