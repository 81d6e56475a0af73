//! Puts a judgement into words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::citations::Citations;
use super::{Failures, Judgement, Scope, Standing};
use crate::case::Tag;
use crate::manifest::Waiver;
use crate::report::Exit;
use crate::report::digest::DIFFERENCES;
use crate::report::document::{Block, Document};
use crate::report::harm::{self, Entry};
use crate::report::text::{counted, facts, first_line};
use crate::results::{Header, Record, SUITE_DIGEST, Status};

pub(super) const SPARED: &str = "What the verdict lacks";
pub(super) const SKIPPED: &str = "Skipped, by cause";
pub(super) const BARREN: &str = "What no waiver excuses";
const SCORE_TITLES: [&str; 8] = ["Basis", "leaves", "passed", "skipped", "differ", "waived", "failed", "missing"];

impl Judgement<'_> {
    pub fn title(&self) -> String {
        let is_modelled = self.parts.iter().flat_map(|part| &part.header.runtime).any(|runtime| !runtime.on_hardware());
        let caveat = if is_modelled { " (not hardware)" } else { "" };
        let waivers = match self.waived.iter().filter(|excused| !excused.is_empty()).count() {
            0 => String::new(),
            count => format!(" with {} for {}", counted(count, "waiver", "waivers"), self.size_of_the_waived()),
        };
        let lack = self.lack().map(|leaves| format!(", but the evidence is lacking {leaves}")).unwrap_or_default();
        let Some(Scope { spec, .. }) = &self.terms.scope else {
            return match self.exit() {
                Exit::Expected => format!("Conforms{waivers}{caveat}{lack}"),
                Exit::NewFailure => format!("Does not conform{caveat}"),
                _ => "No verdict: the evidence will not do".into(),
            };
        };
        let finding = match self.exit() {
            Exit::Expected => format!("{}{waivers}{caveat}{lack}", self.partial_success()),
            Exit::NewFailure => format!("does not conform{caveat}"),
            _ => "none, since the evidence will not do".into(),
        };
        format!("Partial verdict, on {spec} only: {finding}")
    }

    fn size_of_the_waived(&self) -> String {
        let leaves = self.waived.iter().flat_map(|excused| excused.results.keys()).unique().count();
        let crashes: usize = self.waived.iter().map(|excused| excused.crashes_at_exit.len()).sum();
        let sizes = [(leaves, "leaf", "leaves"), (crashes, "crash at exit", "crashes at exit")].into_iter();
        sizes.filter(|&(count, ..)| count > 0).map(|(count, one, many)| counted(count, one, many)).join(" and ")
    }

    pub(super) fn barren(&self) -> Vec<String> {
        let line =
            || format!("no core leaf passes in {}", self.barren_areas.iter().map(|it| format!("[{it}]")).join(", "));
        Vec::from_iter((!self.barren_areas.is_empty()).then(line))
    }

    /// The cause of the most core leaves comes first.
    pub(super) fn skips_by_cause(&self) -> Vec<String> {
        let sizes =
            self.skipped.iter().map(|(cause, ids)| (ids.values().filter(|&&core| core).count(), ids.len(), cause));
        let line = |(core, all, cause)| format!("{}, {core} core: {cause}", counted(all, "leaf", "leaves"));
        sizes.sorted().rev().map(line).collect()
    }

    fn lack(&self) -> Option<String> {
        let leaves = counted(self.spared.len(), "leaf", "leaves");
        (!self.spared.is_empty()).then(|| format!("{leaves} that can make the GPU fault"))
    }

    pub(super) fn spared_leaves(&self) -> Vec<String> {
        self.spared.iter().map(|id| id.to_string()).collect()
    }

    fn account_of_the_spared(&self) -> Option<String> {
        self.lack()
            .map(|leaves| format!("{leaves} did not run; `--resume --allow-faults` adds them to the same results"))
    }

    /// A scope may hold few core leaves or none, so this says how much has been shown, and never "conforms".
    fn partial_success(&self) -> String {
        match (self.score(Tag::core, Standing::Passed), self.tolerated.results.len()) {
            (0, 0) => "no core leaf ran and passed, so conformance is not shown".into(),
            (0, failed) => format!("{}, and no core leaf ran and passed", counted(failed, "leaf fails", "leaves fail")),
            (core, 0) => counted(core, "core leaf passes", "core leaves pass"),
            (core, failed) => format!(
                "{}, but {}",
                counted(core, "core leaf passes", "core leaves pass"),
                counted(failed, "other leaf fails", "other leaves fail")
            ),
        }
    }

    /// The grounds for the title, a line for each.
    pub fn grounds(&self) -> Vec<String> {
        let mut lines = self.objections.clone();
        lines.extend((!self.breaches.results.is_empty()).then(|| self.breaches.account("that must pass did not")));
        lines.extend(self.breaches.crashes_at_exit.iter().map(|message| first_line(message).to_owned()));
        lines.extend(self.barren());
        lines.extend(self.account_of_the_spared());
        lines.extend(self.waivers_used().iter().map(|line| format!("waived, {line}")));
        lines
    }

    fn waivers(&self) -> impl Iterator<Item = (&Waiver, &Failures<'_>)> {
        self.terms.waivers.iter().zip(&self.waived)
    }

    pub(super) fn waivers_used(&self) -> Vec<String> {
        let used = self.waivers().filter(|(_, excused)| !excused.is_empty());
        used.map(|(waiver, excused)| format!("{} ({}): {}", waiver.subject(), excused.size(), waiver.reason.trim()))
            .collect()
    }

    /// One that excuses nothing in a scope may still be needed outside it.
    pub(super) fn waivers_unused(&self) -> Vec<String> {
        let unused = self.waivers().filter(|(_, excused)| excused.is_empty() && self.terms.scope.is_none());
        unused.map(|(waiver, _)| waiver.subject()).collect()
    }

    fn score(&self, basis: Tag, standing: Standing) -> usize {
        self.scores.get(&basis).and_then(|score| score.get(&standing)).copied().unwrap_or_default()
    }

    /// The titles of the columns, and a row for each basis.
    pub fn score_table(&self) -> (&'static [&'static str], Vec<Vec<String>>) {
        let row = |(basis, name): (Tag, &str)| {
            use Standing::*;
            let counts = [Passed, Skipped, Differs, Waived, Failed, Missing].map(|it| self.score(basis, it));
            let numbers = [counts.iter().sum()].into_iter().chain(counts).map(|count: usize| count.to_string());
            [name.to_owned()].into_iter().chain(numbers).collect()
        };
        (
            &SCORE_TITLES,
            [(Tag::core, "Core"), (Tag::parity, "CUDA parity"), (Tag::hardening, "Hardening")].map(row).into(),
        )
    }

    pub fn list_name(&self) -> String {
        format!("version {}, {} leaves", self.terms.mustpass.version, self.terms.mustpass.ids.len())
    }

    pub(super) fn opening(&self) -> Document {
        let (mut facts, (titles, rows)) = (facts(self.parts), self.score_table());
        facts.push(("Mustpass", self.list_name()));
        facts.extend(self.terms.scope.as_ref().map(|Scope { spec, ids }| {
            let has_several_devices = |header: &Header| header.runtime.as_ref().is_some_and(|it| it.devices.len() > 1);
            let is_spread = self.parts.iter().any(|it| has_several_devices(it.header) && !it.header.on_every_device());
            let devices = if is_spread { ", not run on every device" } else { "" };
            ("Scope", format!("{spec}: {} of the list{devices}", counted(ids.len(), "leaf", "leaves")))
        }));
        Document(vec![Block::Title(self.title()), Block::Facts(facts), Block::Table(titles, rows)])
    }

    pub(super) fn ending(&self) -> Block {
        Block::Section(format!("Exit {}. {}", self.exit() as u8, self.title()))
    }

    /// The whole judgement, with every leaf that failed.
    pub fn document(&self) -> Document {
        let (mut document, mut citations) = (self.opening(), Citations::default());
        document.add_list("Why the evidence will not do", self.objections.clone());
        let breaches = self.breaches.entries_with(|id| citations.cite(id));
        document.add_by_defect("Leaves that must pass, and did not", breaches);
        document.add_list("Crashes at exit", self.breaches.crashes_at_exit.iter().map(|&text| text.into()).collect());
        document.add_list(BARREN, self.barren());
        document.add_list(SPARED, self.spared_leaves());
        document.add_list(SKIPPED, self.skips_by_cause());

        let used = self.waivers().filter(|(_, excused)| !excused.is_empty()).collect_vec();
        document.0.extend((!used.is_empty()).then(|| Block::Section("Waived".into())));
        for (waiver, excused) in used {
            let crashes = excused.crashes_at_exit.iter().map(|&text| text.into());
            let leaves = excused.entries_with(|id| citations.cite(id)).into_iter().map(|(_, line)| line);
            document.0.extend([
                Block::Topic(format!("{} ({})", waiver.subject(), excused.size())),
                Block::Text(format!("Reason: {}", waiver.reason)),
                Block::List(leaves.chain(crashes).collect()),
            ]);
        }
        document.add_list("Waivers that excuse nothing", self.waivers_unused());
        document.add_by_defect("Failures that do not change the verdict", self.tolerated.entries());
        document.add_by_defect(DIFFERENCES, self.differences.entries());
        document.0.extend(citations.blocks());
        document.add_list("Notes", self.notes());
        document.0.push(self.ending());
        document
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.account_of_the_spared());
        if !self.unlisted.is_empty() {
            let (all, failed) = (self.unlisted.len(), self.unlisted.values().filter(|&&failed| failed).count());
            let place = if self.terms.scope.is_some() { "outside the scope" } else { "not on the list" };
            notes
                .push(format!("{place}, and not judged: {}, of which {failed} failed", counted(all, "leaf", "leaves")));
        }
        if self.parts.iter().any(|part| part.header.suite_digest.as_deref() != Some(SUITE_DIGEST)) {
            notes.push("the results are from another build of the suite; --mustpass chooses an earlier list".into());
        }
        notes
    }
}

impl Failures<'_> {
    fn size(&self) -> String {
        match self.crashes_at_exit.len() {
            0 => counted(self.results.len(), "leaf", "leaves"),
            crashes => counted(crashes, "crash", "crashes"),
        }
    }

    /// How many leaves did `what`, and what explains them.
    pub(super) fn account(&self, what: &str) -> String {
        let mut account = format!("{} {what}", counted(self.results.len(), "leaf", "leaves"));
        for (is_difference, one, many) in [
            (false, "known defect explains", "known defects explain"),
            (true, "intended difference explains", "intended differences explain"),
        ] {
            let fits =
                |record: &Record| record.defect.as_ref().is_some_and(|it| harm::is_difference(it) == is_difference);
            let explained = self.results.values().filter(|results| results.iter().all(|(_, record)| fits(record)));
            let notes = explained.clone().flatten().flat_map(|(_, record)| &record.defect);
            let causes = counted(notes.unique_by(|&note| &note.name).count(), one, many);
            account += &match explained.count() {
                0 => String::new(),
                1 if self.results.len() == 1 => format!("; {causes} it"),
                leaves if leaves == self.results.len() => format!("; {causes} them"),
                leaves => format!("; {causes} {leaves} of them"),
            };
        }
        account
    }

    /// One for each leaf and cause.
    pub(super) fn entries(&self) -> Vec<Entry<'_>> {
        self.entries_with(|_| String::new())
    }

    fn entries_with(&self, mut ending_for: impl FnMut(&str) -> String) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for (id, results) in &self.results {
            let cause = |record: &Record| record.defect.as_ref().map(|note| note.name.clone());
            let mut results = results.clone();
            results.sort_by_cached_key(|(_, record)| cause(record));
            let same_cause = results.chunk_by(|(_, a), (_, b)| cause(a) == cause(b));
            entries
                .extend(same_cause.map(|results| (results[0].1.defect.as_ref(), describe(results) + &ending_for(id))));
        }
        entries
    }
}

/// Names the devices unless it is all of them, so that one bad GPU shows.
fn describe(results: &[(&Header, &Record)]) -> String {
    let (header, record) = results[0];
    let devices: BTreeSet<usize> = results.iter().map(|(_, record)| record.device).collect();
    let is_everywhere = header.runtime.as_ref().is_some_and(|runtime| runtime.devices.len() == devices.len());
    let numbers: Vec<String> = devices.iter().map(usize::to_string).collect();
    let host = header.host.as_ref().map(|host| format!(" of {host}")).unwrap_or_default();
    let place = if is_everywhere { String::new() } else { format!(" on device {}{host}", numbers.join(", ")) };
    let (id, status, message) = (&record.id, record.status.name(), first_line(&record.message));
    match (record.status, &record.defect) {
        (Status::Skip, _) => format!("{id}: skipped{place} for a reason that is not borne out: {message}"),
        (_, Some(_)) => format!("{id}: {status}{place}"),
        (_, None) => format!("{id}: {status}{place}: {message}"),
    }
}
