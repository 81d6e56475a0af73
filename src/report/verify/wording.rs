//! Puts a judgement into words.

use std::collections::BTreeSet;

use super::{Breaches, Judgement, Standing};
use crate::case::Tag;
use crate::report::Exit;
use crate::report::document::{Block, Document, Entry};
use crate::report::text::{counted, facts, first_line};
use crate::results::{Header, Record, SUITE_DIGEST, Status};

const SCORE_TITLES: [&str; 7] = ["Basis", "leaves", "passed", "skipped", "waived", "failed", "missing"];

impl Judgement<'_> {
    pub fn title(&self) -> String {
        let is_modelled = self.parts.iter().flat_map(|part| &part.header.runtime).any(|runtime| !runtime.on_hardware());
        let caveat = if is_modelled { " (not hardware)" } else { "" };
        match (self.exit(), self.waived.iter().filter(|excused| !excused.is_empty()).count()) {
            (Exit::Expected, 0) => format!("Conforms{caveat}"),
            (Exit::Expected, waivers) => format!("Conforms with {}{caveat}", counted(waivers, "waiver", "waivers")),
            (Exit::NewFailure, _) => format!("Does not conform{caveat}"),
            _ => "No verdict: the evidence will not do".into(),
        }
    }

    /// The grounds for the title, a line for each.
    pub fn grounds(&self) -> Vec<String> {
        let Breaches { results, crashes_at_exit } = &self.breaches;
        let defects: BTreeSet<&str> =
            results.values().flatten().flat_map(|(_, record)| &record.defect).map(|note| &note.name[..]).collect();
        let mut lines = self.objections.clone();
        if !results.is_empty() {
            let unexplained =
                results.values().filter(|results| results.iter().any(|(_, record)| record.defect.is_none()));
            let (leaves, unexplained) = (counted(results.len(), "leaf", "leaves"), unexplained.count());
            let defects = counted(defects.len(), "known defect explains", "known defects explain");
            lines.push(match results.len() - unexplained {
                0 => format!("{leaves} that must pass did not"),
                _ if unexplained == 0 => format!("{leaves} that must pass did not; {defects} them"),
                explained => format!("{leaves} that must pass did not; {defects} {explained} of them"),
            });
        }
        lines.extend(crashes_at_exit.iter().map(|message| first_line(message).to_owned()));
        for (waiver, excused) in self.terms.waivers.iter().zip(&self.waived).filter(|(_, excused)| !excused.is_empty())
        {
            lines.push(format!("waived, {} ({}): {}", waiver.subject(), excused.size(), waiver.reason.trim()));
        }
        lines
    }

    /// The titles of the columns, and a row for each basis.
    pub fn score_table(&self) -> (&'static [&'static str], Vec<Vec<String>>) {
        let row = |(basis, name): (Tag, &str)| {
            let score = self.scores.get(&basis).cloned().unwrap_or_default();
            let counts = [Standing::Passed, Standing::Skipped, Standing::Waived, Standing::Failed, Standing::Missing]
                .map(|standing| score.get(&standing).copied().unwrap_or_default());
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

    pub fn document(&self) -> Document {
        let (mut facts, (titles, rows)) = (facts(self.parts), self.score_table());
        facts.push(("Mustpass", self.list_name()));
        let mut document = Document(vec![Block::Title(self.title()), Block::Facts(facts), Block::Table(titles, rows)]);
        document.add_list("Why the evidence will not do", self.objections.clone());
        document.add_by_defect("Leaves that must pass, and did not", self.breaches.entries());
        document.add_list("Crashes at exit", self.breaches.crashes_at_exit.iter().map(|&text| text.into()).collect());

        let (used, unused): (Vec<_>, Vec<_>) =
            self.terms.waivers.iter().zip(&self.waived).partition(|(_, excused)| !excused.is_empty());
        document.0.extend((!used.is_empty()).then(|| Block::Section("Waived".into())));
        for (waiver, excused) in used {
            let crashes = excused.crashes_at_exit.iter().map(|&text| text.into());
            document.0.extend([
                Block::Topic(format!("{} ({})", waiver.subject(), excused.size())),
                Block::Text(format!("Reason: {}", waiver.reason)),
                Block::List(excused.entries().into_iter().map(|(_, line)| line).chain(crashes).collect()),
            ]);
        }
        document.add_list("Waivers that excuse nothing", unused.iter().map(|(waiver, _)| waiver.subject()).collect());
        document.add_list("Notes", self.notes());
        document.0.push(Block::Section(format!("Exit {}. {}", self.exit() as u8, self.title())));
        document
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.unlisted.is_empty() {
            let (all, failed) = (self.unlisted.len(), self.unlisted.values().filter(|&&failed| failed).count());
            notes.push(format!(
                "not on the list, and not judged: {}, of which {failed} failed",
                counted(all, "leaf", "leaves")
            ));
        }
        if self.parts.iter().any(|part| part.header.suite_digest.as_deref() != Some(SUITE_DIGEST)) {
            notes.push("the results are from another build of the suite; --mustpass chooses an earlier list".into());
        }
        notes
    }
}

impl Breaches<'_> {
    fn size(&self) -> String {
        match self.crashes_at_exit.len() {
            0 => counted(self.results.len(), "leaf", "leaves"),
            crashes => counted(crashes, "crash", "crashes"),
        }
    }

    /// One for each leaf and cause.
    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for results in self.results.values() {
            let cause = |record: &Record| record.defect.as_ref().map(|note| note.name.clone());
            let mut results = results.clone();
            results.sort_by_cached_key(|(_, record)| cause(record));
            let same_cause = results.chunk_by(|(_, a), (_, b)| cause(a) == cause(b));
            entries.extend(same_cause.map(|results| (results[0].1.defect.as_ref(), describe(results))));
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
