//! Sorts and counts a run's results, and derives its exit code.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::harm;
use super::text::counted;
use crate::results::{DefectNote, Incident, IncidentKind, Record, SavedRun, Status, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Expected = 0,
    BadInput = 1,
    NothingSelected = 2,
    Unmatched = 3,
    AllSkipped = 4,
    InvalidSpec = 5,
    Unusable = 6,
    NewFailure = 42,
    Fixed = 43,
}

impl Exit {
    pub fn of(run: &SavedRun) -> Self {
        Self::given(&Tally::of(&run.records), &run.header.incidents, run.header.has_its_own_expectations())
    }

    pub fn given(tally: &Tally, incidents: &[Incident], fixes_count: bool) -> Self {
        if incidents.iter().any(|incident| incident.kind != IncidentKind::CrashAtExit) {
            Self::Unusable
        } else if tally[Outcome::Failed] > 0 || !incidents.is_empty() {
            // Leaves that --abort left out do not hide the failure that stopped the run.
            Self::NewFailure
        } else if tally[Outcome::NotRun] > 0 {
            Self::Unusable
        } else if tally[Outcome::Fixed] > 0 && fixes_count {
            Self::Fixed
        } else if tally.0.iter().all(|&count| count == 0) {
            Self::NothingSelected
        } else if tally[Outcome::Skipped] == tally.0.iter().sum::<usize>() {
            Self::AllSkipped
        } else {
            Self::Expected
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Expected => "nothing unexpected",
            Self::BadInput => "a bad option or manifest",
            Self::NothingSelected => "nothing was selected",
            Self::Unmatched => "a name or tag matches no leaf",
            Self::AllSkipped => "everything was skipped",
            Self::InvalidSpec => "an invalid spec",
            Self::Unusable => "the runtime or a device could not be used, or the run was cut short",
            Self::NewFailure => "a new failure, crash, timeout or flake",
            Self::Fixed => "known failures now pass; update their expectations",
        }
    }
}

/// What exit 0 leaves unsaid, if any leaf has failed.
pub fn reservation(run: &SavedRun) -> Option<String> {
    let leaves = |outcome| with_outcome(run, outcome).unique_by(|&record| &record.id).count();
    let defects = with_outcome(run, Outcome::Known).flat_map(|record| &record.defect).unique_by(|&note| &note.name);
    let defects = counted(defects.count(), "known defect fails", "known defects fail");
    let (known, advisory) = (leaves(Outcome::Known), leaves(Outcome::Advisory));
    let failures = [
        (known > 0).then(|| format!("{defects} {}", counted(known, "leaf", "leaves"))),
        (advisory > 0).then(|| counted(advisory, "hardening leaf fails", "hardening leaves fail")),
    ];
    let opening = if advisory > 0 { "no new failure that counts" } else { "no new failure" };
    (Exit::of(run) == Exit::Expected && known + advisory > 0)
        .then(|| format!("{opening}, but {}", failures.iter().flatten().join(", and ")))
}

/// A result as people count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    Fixed,
    Known,
    /// A known failure that is a difference which the vendor intends.
    Differs,
    Advisory,
    Skipped,
    NotRun,
}

impl Outcome {
    pub const ALL: [Self; 8] = [
        Self::Passed,
        Self::Failed,
        Self::Fixed,
        Self::Known,
        Self::Differs,
        Self::Advisory,
        Self::Skipped,
        Self::NotRun,
    ];

    pub fn of(record: &Record) -> Self {
        match (record.status, record.verdict) {
            (Status::NotRun, _) => Self::NotRun,
            (Status::Skip, _) => Self::Skipped,
            (_, Verdict::Ok) => Self::Passed,
            (_, Verdict::Known) if harm::differs(record) => Self::Differs,
            (_, Verdict::Known) => Self::Known,
            (_, Verdict::Advisory) => Self::Advisory,
            (_, Verdict::Fixed) => Self::Fixed,
            (_, Verdict::Regression | Verdict::Flaky | Verdict::Polluted) => Self::Failed,
        }
    }

    pub fn name(self) -> &'static str {
        ["passed", "failed", "fixed", "known", "differ", "advisory", "skipped", "not run"][self as usize]
    }
}

#[derive(Default)]
pub struct Tally([usize; Outcome::ALL.len()]);

impl Tally {
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut tally = Self::default();
        records.into_iter().for_each(|record| tally.0[Outcome::of(record) as usize] += 1);
        tally
    }

    /// The outcomes worth a column: passes, failures, and whatever else occurred.
    pub fn shown(&self) -> Vec<Outcome> {
        Outcome::ALL
            .into_iter()
            .filter(|&outcome| self[outcome] > 0 || matches!(outcome, Outcome::Passed | Outcome::Failed))
            .collect()
    }

    pub fn sentence(&self) -> String {
        self.shown()
            .iter()
            .map(|&outcome| format!("{} {}", self[outcome], outcome.name()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl std::ops::Index<Outcome> for Tally {
    type Output = usize;

    fn index(&self, outcome: Outcome) -> &usize {
        &self.0[outcome as usize]
    }
}

/// Groups records by a key, each group in the order of its ids.
pub fn group<'a, K: Ord>(
    records: impl IntoIterator<Item = &'a Record>,
    key: impl Fn(&'a Record) -> K,
) -> BTreeMap<K, Vec<&'a Record>> {
    let mut groups: BTreeMap<K, Vec<&Record>> = BTreeMap::new();
    records.into_iter().for_each(|record| groups.entry(key(record)).or_default().push(record));
    groups.values_mut().for_each(|group| group.sort_by_key(|record| (&record.id, record.seed, record.device)));
    groups
}

pub fn passes_with_a_note(run: &SavedRun) -> impl Iterator<Item = &Record> {
    with_outcome(run, Outcome::Passed).filter(|record| !record.message.is_empty())
}

pub fn with_outcome(run: &SavedRun, outcome: Outcome) -> impl Iterator<Item = &Record> {
    run.records.iter().filter(move |record| Outcome::of(record) == outcome)
}

/// Results of one outcome that one defect explains, or that none does.
pub struct Finding<'a> {
    pub defect: Option<&'a DefectNote>,
    pub records: Vec<&'a Record>,
}

impl Finding<'_> {
    pub fn leaf_count(&self) -> usize {
        self.records.chunk_by(|a, b| a.id == b.id).count()
    }

    /// The versions in which the defect is recorded, nearest first, as "also seen in 7.2.4".
    pub fn also_seen(&self) -> String {
        let notes = self.records.iter().flat_map(|record| &record.defect);
        format!("also seen in {}", notes.flat_map(|note| &note.seen_in).unique().join(", "))
    }
}

/// Worst first.
pub fn findings(run: &SavedRun, outcome: Outcome) -> Vec<Finding<'_>> {
    // A plain pass is no finding; one that was expected to fail is.
    let records = with_outcome(run, outcome).filter(|record| outcome != Outcome::Passed || record.defect.is_some());
    let groups = group(records, |record| record.defect.as_ref().map(|defect| &defect.name));
    let findings = groups.into_values().map(|records| Finding { defect: records[0].defect.as_ref(), records });
    findings.sorted_by_cached_key(|finding| harm::sort_key(finding.defect, finding.leaf_count())).collect()
}

pub const DIFFERENCES: &str = "Differences that the vendor intends, which are no defects";

/// The sections of a report that list findings, most urgent first.
pub const SECTIONS: [(Outcome, &str); 6] = [
    (Outcome::Failed, "New failures"),
    (Outcome::Fixed, "Known failures that now pass"),
    (Outcome::Advisory, "Hardening failures, which do not change the exit code"),
    (Outcome::Passed, "Passes of leaves that are expected to fail, unconfirmed on hardware or hardening"),
    (Outcome::Known, "Known failures"),
    (Outcome::Differs, DIFFERENCES),
];
