//! What the expectations say of one leaf on one device.

use itertools::Itertools;

use super::defect::Defect;
use super::failure::Failure;
use super::versions::Versions;
use crate::hip::Version;
use crate::results::{DefectNote, Seen};
use crate::script::{Sighting, Sign};

pub(super) struct Entry<'a> {
    pub defect: &'a Defect,
    pub failure: &'a Failure,
    /// It is for this version and device, and not only for this platform.
    pub applies: bool,
    /// It applies, and a pass would be news.
    pub is_due: bool,
}

pub struct Prediction<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) version: Version,
    pub(super) on_hardware: bool,
}

impl Defect {
    pub(super) fn versions_of<'a>(&'a self, failure: &'a Failure) -> &'a [Versions] {
        failure.versions.as_ref().unwrap_or(&self.versions)
    }
}

impl<'a> Prediction<'a> {
    fn here(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| entry.applies)
    }

    pub fn is_empty(&self) -> bool {
        self.here().next().is_none()
    }

    /// Which of that defect's failures this is, if it is one.
    pub fn place_in(&self, defect: &str) -> Option<usize> {
        let entry = self.here().find(|entry| entry.defect.name == defect)?;
        entry.defect.failures.iter().position(|failure| std::ptr::eq(failure, entry.failure))
    }

    pub fn is_intermittent(&self) -> bool {
        self.here().any(|entry| entry.failure.intermittent)
    }

    pub fn has_a_device_fault(&self) -> bool {
        self.here().any(|entry| entry.failure.problems.contains(&Sign::DeviceFault {}))
    }

    pub fn loses_its_worker(&self) -> bool {
        self.here().any(|entry| entry.failure.loses_its_worker())
    }

    /// The worst of the defects that explain a failure, if between them they explain all of it.
    pub fn known(&self, seen: Seen) -> Option<DefectNote> {
        explain(self.here(), seen).map(|defect| self.note(defect, self.here()))
    }

    /// The same, by what has been seen on any version or device of the platform.
    pub fn seen_elsewhere(&self, seen: Seen) -> Option<DefectNote> {
        let fits = |entry: &&Entry| {
            entry.failure.matches_the_words(seen.status, seen.message)
                || seen.problems.iter().any(|problem| entry.failure.names(problem))
        };
        explain(self.entries.iter(), seen).map(|defect| self.note(defect, self.entries.iter().filter(fits)))
    }

    /// Nothing if several are expected here.
    pub(super) fn only_defect(&self) -> Option<DefectNote> {
        let entry = self.here().unique_by(|entry| &entry.defect.name).exactly_one().ok()?;
        Some(self.note(entry.defect, self.here()))
    }

    /// The defect behind one problem of several.
    pub fn cause_of(&self, problem: &Sighting) -> Option<&'a Defect> {
        self.here().find(|entry| entry.failure.names(problem)).map(|entry| entry.defect)
    }

    /// The defect that a pass shows to be gone.
    pub fn fixed_by_a_pass(&self) -> Option<DefectNote> {
        let is_certain = |entry: &&Entry| entry.is_due && !entry.failure.intermittent && !self.is_unconfirmed(entry);
        self.here().find(is_certain).map(|entry| self.note(entry.defect, self.here()))
    }

    /// The defect that a pass shows not to happen on this hardware.
    pub fn refuted_by_a_pass(&self) -> Option<DefectNote> {
        let entry = self.here().find(|entry| entry.is_due && self.is_unconfirmed(entry))?;
        Some(self.note(entry.defect, self.here()))
    }

    fn is_unconfirmed(&self, entry: &Entry) -> bool {
        self.on_hardware && entry.defect.unconfirmed_on_hardware
    }

    fn note<'e>(&self, defect: &Defect, entries: impl Iterator<Item = &'e Entry<'e>>) -> DefectNote {
        let its_own = entries.filter(|entry| entry.defect.name == defect.name);
        let ranges = its_own.flat_map(|entry| entry.defect.versions_of(entry.failure));
        let nearest_first = ranges.sorted_by_key(|range| range.nearest_to(self.version).distance(self.version));
        DefectNote {
            name: defect.name.clone(),
            reason: defect.reason.trim().into(),
            severity: defect.severity,
            seen_in: nearest_first.map(|range| range.familiar_name().into()).unique().collect(),
        }
    }
}

fn explain<'e, 'a: 'e>(entries: impl Iterator<Item = &'e Entry<'a>> + Clone, seen: Seen) -> Option<&'a Defect> {
    if let Some(entry) = entries.clone().find(|entry| entry.failure.matches_the_words(seen.status, seen.message)) {
        return Some(entry.defect);
    }
    let cause = |problem: &Sighting| entries.clone().find(|entry| entry.failure.names(problem)).map(|it| it.defect);
    let causes: Vec<&Defect> = seen.problems.iter().map(cause).collect::<Option<_>>()?;
    causes.into_iter().min_by_key(|defect| defect.severity)
}
