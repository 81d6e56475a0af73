//! A judgement on one screen, worst first.

use itertools::Itertools;

use super::Judgement;
use super::wording::{BARREN, SKIPPED, SPARED};
use crate::report::document::{Block, Document};
use crate::report::harm::{by_defect, ranking};
use crate::report::text::{counted, first_line};

const SCREEN_ROWS: usize = 40;
/// The lines of a list that are shown even if the screen is then too short.
const LEAST_ROOM: usize = 3;

impl Judgement<'_> {
    pub fn brief(&self) -> Document {
        let fitting = (LEAST_ROOM..SCREEN_ROWS).rev().map(|room| self.brief_with(room));
        fitting.find_or_last(|document| document.rows() <= SCREEN_ROWS).expect("the range is not empty")
    }

    /// `room` is for the chief list.
    fn brief_with(&self, room: usize) -> Document {
        let (mut document, lesser_room) = (self.opening(), LEAST_ROOM.max(room / 3));
        document.add_list("Why the evidence will not do", shortened(self.objections.clone(), room));
        let tolerated_room = if self.breaches.results.is_empty() { room } else { lesser_room };
        for (failures, title, room) in [
            (&self.breaches, self.breaches.account("that must pass did not"), room),
            (&self.tolerated, self.tolerated.account("failed without changing the verdict"), tolerated_room),
        ] {
            if !failures.results.is_empty() {
                document.0.extend([Block::Section(title), Block::Ranking(ranking(failures.entries(), room))]);
            }
        }
        let crashes = self.breaches.crashes_at_exit.iter().map(|message| first_line(message).into());
        document.add_list("Crashes at exit", shortened(crashes.collect(), lesser_room));
        document.add_list(BARREN, self.barren());
        document.add_list(SPARED, shortened(self.spared_leaves(), LEAST_ROOM));
        document.add_list(SKIPPED, shortened(self.skips_by_cause(), lesser_room));
        document.add_list("Waived", shortened(self.waivers_used(), lesser_room));
        document.add_list("Waivers that excuse nothing", shortened(self.waivers_unused(), lesser_room));

        let mut notes = self.notes();
        let differences = by_defect(self.differences.entries()).len();
        notes.extend((differences > 0).then(|| {
            let leaves = counted(self.differences.results.len(), "leaf shows", "leaves show");
            format!("{leaves} {} that the vendor intends", counted(differences, "difference", "differences"))
        }));
        let mut all = [&self.breaches, &self.tolerated, &self.differences].into_iter().chain(&self.waived);
        if all.any(|failures| !failures.is_empty()) {
            notes.push("--verbose lists every defect and leaf, as --format markdown does".into());
        }
        document.add_list("Notes", notes);
        document.0.push(self.ending());
        document
    }
}

fn shortened(mut lines: Vec<String>, room: usize) -> Vec<String> {
    if lines.len() > room + 1 {
        let rest = lines.split_off(room).len();
        lines.push(format!("and {rest} more"));
    }
    lines
}
