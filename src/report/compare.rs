//! What changed between two runs. It goes by status alone, so that expectations and vendors make no difference.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Exit;
use super::digest::group;
use super::document::{Block, Document};
use super::harm::{Entry, is_difference};
use super::text::{counted, first_line, target};
use crate::results::{IncidentKind, Part, Record, SavedRun, Status};

/// A large slowdown is both of these. Most leaves take a millisecond, and vary by more than their own time.
const SLOWDOWN_FACTOR: f64 = 3.0;
const SLOWDOWN_SECONDS: f64 = 0.5;

/// The titles of the lists, most urgent first, in the order of [`Change`].
const TITLES: [&str; 7] = [
    "Regressions",
    "Fixes",
    "New skips",
    "Large slowdowns",
    "Failures of leaves that did not run before",
    "Leaves that fail in another way",
    "Leaves that were not run this time",
];

/// `model.js` has them in the same order.
#[derive(Clone, Copy)]
pub enum Change {
    Regression,
    Fix,
    NewSkip,
    Slowdown,
    NewlyRunFailure,
    OtherFailure,
    Dropped,
}

pub struct Comparison<'a> {
    old: &'a SavedRun,
    new: &'a SavedRun,
    changes: [Vec<Entry<'a>>; TITLES.len()],
    /// How many leaves both ran.
    common: usize,
}

/// One leaf's results in one run, over its devices and repeats.
#[derive(Clone, Copy)]
struct Results<'r, 'a>(&'r [&'a Record]);

impl<'a> Comparison<'a> {
    pub fn of(old: &'a SavedRun, new: &'a SavedRun) -> Self {
        let [before, after] = [old, new].map(|run| by_leaf(run.records.iter()));
        let by_device = old.header.on_every_device() && new.header.on_every_device();
        let mut comparison = Self { old, new, changes: Default::default(), common: 0 };
        for id in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let [then, now] = [&before, &after].map(|run| Results(run.get(id).map_or(&[], Vec::as_slice)));
            comparison.common += usize::from(!then.0.is_empty() && !now.0.is_empty());
            if let Some((change, cause, text)) = change(then, now, by_device) {
                comparison.changes[change as usize].push((cause.defect.as_ref(), format!("{id}: {text}")));
            }
        }
        comparison
    }

    pub fn exit(&self) -> Exit {
        match (self.changes[Change::Regression as usize].is_empty(), self.doubts().is_empty()) {
            (false, _) => Exit::NewFailure,
            (true, false) => Exit::Unusable,
            (true, true) => Exit::Expected,
        }
    }

    /// Why finding no regression would prove nothing.
    fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::from_iter((self.common == 0).then(|| "no leaf ran in both".to_owned()));
        for (name, run) in [("OLD", self.old), ("NEW", self.new)] {
            let mishaps = run.header.incidents.iter().filter(|incident| incident.kind != IncidentKind::CrashAtExit);
            doubts.extend(mishaps.map(|incident| format!("{name}: {}", first_line(&incident.message))));
            let not_run = run.records.iter().filter(|record| record.status == Status::NotRun).count();
            doubts.extend(
                (not_run > 0).then(|| format!("{name}: {} not run", counted(not_run, "leaf was", "leaves were"))),
            );
        }
        doubts
    }

    pub fn document(&self) -> Document {
        let count = |change: Change, one: &str, many: &str| counted(self.changes[change as usize].len(), one, many);
        let regressions = self.changes[Change::Regression as usize].iter();
        let intended = match regressions.filter(|(defect, _)| defect.is_some_and(is_difference)).count() {
            0 => String::new(),
            leaves => format!(" ({leaves} intended by the vendor)"),
        };
        let title = [
            count(Change::Regression, "regression", "regressions") + &intended,
            count(Change::Fix, "fix", "fixes"),
            count(Change::NewSkip, "new skip", "new skips"),
            count(Change::Slowdown, "large slowdown", "large slowdowns"),
        ]
        .join(", ");
        let facts = vec![
            ("Old", target(&self.old.header)),
            ("New", target(&self.new.header)),
            ("In both", counted(self.common, "leaf", "leaves")),
        ];
        let mut document = Document(vec![Block::Title(title.clone()), Block::Facts(facts)]);
        document.add_list("Why the comparison is incomplete", self.doubts());
        TITLES.iter().zip(&self.changes).for_each(|(title, entries)| document.add_by_defect(title, entries.clone()));
        let crashes = self.new.header.incidents.iter().filter(|incident| incident.kind == IncidentKind::CrashAtExit);
        document.add_list("Crashes at exit in the new run", crashes.map(|crash| crash.message.clone()).collect());
        document.0.push(Block::Section(format!("Exit {}. {title}", self.exit() as u8)));
        document
    }
}

/// For the leaves that both ran.
pub fn changes_by_leaf<'a>(old: &[Part<'a>], new: &[Part<'a>]) -> HashMap<&'a str, Change> {
    let [before, after] = [old, new].map(|parts| by_leaf(parts.iter().flat_map(|part| part.records)));
    let by_device = old.iter().chain(new).all(|part| part.header.on_every_device());
    let changed =
        |(id, then): (&'a str, Vec<&Record>)| Some((id, change(Results(&then), Results(after.get(id)?), by_device)?.0));
    before.into_iter().filter_map(changed).collect()
}

fn by_leaf<'a>(records: impl Iterator<Item = &'a Record>) -> BTreeMap<&'a str, Vec<&'a Record>> {
    group(records.filter(|record| record.status != Status::NotRun), |record| record.id.as_str())
}

/// The change, the result whose defect explains it, and words for it.
fn change<'a>(then: Results<'_, 'a>, now: Results<'_, 'a>, by_device: bool) -> Option<(Change, &'a Record, String)> {
    // A leaf that already failed on one GPU, or under one setting, can still regress elsewhere.
    let passed_before = |failure: &&Record| {
        then.passed(|old| (!by_device || old.device == failure.device) && old.environment == failure.environment)
    };
    let regression = now.failures().find(|failure| then.passed(|_| true) || passed_before(failure));
    if let Some(failure) = regression {
        let is_local = by_device && now.0.iter().any(|new| new.status == Status::Pass && new.device != failure.device);
        let place = if is_local { format!(" on device {}", failure.device) } else { String::new() };
        return Some((Change::Regression, failure, format!("{}{place}", problem(failure))));
    }
    let Some(&first) = now.0.first() else {
        return then.0.first().map(|&old| (Change::Dropped, old, format!("was {}", old.status.name())));
    };
    match (then.failures().next(), now.failures().next()) {
        (Some(old), Some(new)) if !then.failures().any(|old| fail_alike(old, new)) => {
            Some((Change::OtherFailure, new, format!("was {}, now {}", old.status.name(), problem(new))))
        }
        (Some(_), Some(_)) => None,
        (None, Some(new)) => Some((Change::NewlyRunFailure, new, problem(new))),
        (Some(old), None) if now.passed(|_| true) => Some((Change::Fix, old, format!("was {}", problem(old)))),
        (old, None) if !now.passed(|_| true) => {
            let old = old.or(then.0.iter().copied().find(|old| old.status == Status::Pass))?;
            Some((Change::NewSkip, old, format!("was {}; {}", old.status.name(), first_line(&first.message))))
        }
        _ => {
            let (before, after) = (then.median_seconds()?, now.median_seconds()?);
            let is_large = after >= before * SLOWDOWN_FACTOR && after - before >= SLOWDOWN_SECONDS;
            is_large.then(|| (Change::Slowdown, first, format!("{before:.3} s, now {after:.3} s")))
        }
    }
}

/// One defect may cause a failure in one run and a crash in the next.
fn fail_alike(a: &Record, b: &Record) -> bool {
    a.status == b.status || a.defect.as_ref().zip(b.defect.as_ref()).is_some_and(|(a, b)| a.name == b.name)
}

fn problem(record: &Record) -> String {
    match record.defect {
        Some(_) => record.status.name().into(),
        None => format!("{} ({})", record.status.name(), first_line(&record.message)),
    }
}

impl<'a> Results<'_, 'a> {
    fn failures(self) -> impl Iterator<Item = &'a Record> {
        self.0.iter().copied().filter(|record| record.status.is_failure())
    }

    /// Whether those results that count have a pass among them, and no failure.
    fn passed(self, counts: impl Fn(&Record) -> bool) -> bool {
        self.0.iter().any(|record| counts(record) && record.status == Status::Pass) && !self.failures().any(&counts)
    }

    fn median_seconds(self) -> Option<f64> {
        let passes = self.0.iter().filter(|record| record.status == Status::Pass);
        let mut times: Vec<f64> = passes.map(|record| record.seconds).collect();
        times.sort_by(f64::total_cmp);
        times.get(times.len().saturating_sub(1) / 2).copied()
    }
}

#[cfg(test)]
mod tests {
    use Status::*;

    use super::*;

    /// Each status is that of the next device.
    fn title(old: &[Status], new: &[Status], seconds: [f64; 2], by_device: bool) -> Option<&'static str> {
        let records = |statuses: &[Status], seconds: f64| -> Vec<Record> {
            let blank = Record::not_run("", 0, "");
            statuses
                .iter()
                .zip(0..)
                .map(|(&status, device)| Record { status, device, seconds, ..blank.clone() })
                .collect()
        };
        let (old, new) = (records(old, seconds[0]), records(new, seconds[1]));
        let (old, new) = (Vec::from_iter(&old), Vec::from_iter(&new));
        change(Results(&old), Results(&new), by_device).map(|(change, ..)| TITLES[change as usize])
    }

    #[test]
    fn each_change_has_its_list() {
        for (old, new, wanted) in [
            (&[Pass][..], &[Fail][..], Some("Regressions")),
            (&[Pass], &[Crash], Some("Regressions")),
            (&[Pass], &[Pass, Timeout], Some("Regressions")),
            (&[Pass, Fail], &[Fail, Fail], None),
            (&[Fail], &[Pass], Some("Fixes")),
            (&[Fail], &[Pass, Fail], None),
            (&[Pass], &[Skip], Some("New skips")),
            (&[Crash], &[Skip], Some("New skips")),
            (&[Skip], &[Skip], None),
            (&[Skip], &[Pass], None),
            (&[], &[Pass], None),
            (&[Skip], &[Fail], Some("Failures of leaves that did not run before")),
            (&[Fail], &[Crash], Some("Leaves that fail in another way")),
            (&[Pass], &[], Some("Leaves that were not run this time")),
        ] {
            assert_eq!(title(old, new, [0.0; 2], false), wanted, "{old:?} {new:?}");
        }
        assert_eq!(title(&[Pass, Fail], &[Fail, Fail], [0.0; 2], true), Some("Regressions"));
        assert_eq!(title(&[Pass, Fail], &[Pass, Fail], [0.0; 2], true), None);
    }

    #[test]
    fn a_slowdown_is_large_both_in_ratio_and_in_seconds() {
        for (seconds, is_large) in [([0.2, 0.8], true), ([0.001, 0.3], false), ([2.0, 4.0], false)] {
            assert_eq!(title(&[Pass], &[Pass], seconds, false), is_large.then_some("Large slowdowns"));
        }
    }
}
