//! What `detect` prints and writes.

use std::collections::BTreeMap;

use super::markdown::{inline, table};
use crate::faults::Fault;
use crate::manifest::Survivors;
use crate::run::{Fate, Fates};
use crate::runtime::RuntimeInfo;

pub struct Detection<'a> {
    pub runtime: &'a RuntimeInfo,
    pub survivors: &'a Survivors,
    pub passing_leaves: usize,
    pub known_leaves: usize,
    pub fates: Vec<(&'a Fault, Fates)>,
}

const UNEXPLAINED: &str = "Not explained.";

impl Detection<'_> {
    pub fn line(&self, fault: &Fault, fate: &Fate) -> String {
        match fate {
            Fate::Caught(leaf) => format!("caught     {} by {}", fault.name, leaf.id),
            Fate::Unnoticed => format!("unnoticed  {}: {}", fault.name, self.reason(fault)),
            Fate::Unprovoked => format!("unprovoked {}: {}", fault.name, self.reason(fault)),
            Fate::NotRun => format!("not run    {}", fault.name),
        }
    }

    fn reason(&self, fault: &Fault) -> &str {
        self.survivors.group_of(&fault.name, self.runtime.kind).map_or(UNEXPLAINED, |group| group.reason.trim())
    }

    fn by_reason(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (fault, _) in
            self.fates.iter().filter(|(_, it)| matches!(it.in_any_leaf, Fate::Unnoticed | Fate::Unprovoked))
        {
            groups.entry(self.reason(fault)).or_default().push(&fault.name);
        }
        groups
    }

    pub fn unexplained(&self) -> usize {
        self.by_reason().get(UNEXPLAINED).map_or(0, Vec::len)
    }

    fn score(&self, chosen: impl Fn(&Fault, &Fate) -> bool) -> [String; 3] {
        let fates = self.fates.iter().map(|(fault, fates)| (fault, fates.in_any_leaf));
        score_of(fates.filter(|(fault, fate)| chosen(fault, fate)).map(|(_, fate)| fate).collect())
    }

    fn score_in_known_failures(&self) -> [String; 3] {
        let fates = self.fates.iter().map(|(_, fates)| fates.in_known_failures);
        score_of(fates.filter(|fate| matches!(fate, Fate::Caught(_) | Fate::Unnoticed)).collect())
    }

    pub fn sentence(&self) -> String {
        let [all, caught, share] = self.score_in_known_failures();
        let of_known =
            format!("In leaves known to fail, {all} faults took effect and {caught} gave a new failure ({share})\n");
        let [all, caught, share] = self.score(|_, _| true);
        format!(
            "{}{caught} of {all} faults caught ({share}); survivors with no known reason: {}",
            if self.known_leaves > 0 { &of_known } else { "" },
            self.unexplained()
        )
    }

    pub fn markdown(&self) -> String {
        let is_within_reach = |fault: &Fault, fate: &Fate| {
            matches!(fate, Fate::Caught(_))
                || !self.survivors.group_of(&fault.name, self.runtime.kind).is_some_and(|group| group.beyond_reach)
        };
        let scores = [
            ("Plain", self.score(|fault, _| !fault.is_written)),
            ("Written", self.score(|fault, _| fault.is_written)),
            ("All", self.score(|_, _| true)),
            ("All but those beyond the reach of a test", self.score(is_within_reach)),
        ];
        let of_known = (self.known_leaves > 0)
            .then(|| ("In leaves known to fail, by those alone", self.score_in_known_failures()));
        let rows = scores
            .into_iter()
            .chain(of_known)
            .map(|(title, score)| [title.to_owned()].into_iter().chain(score).collect());
        let mut blocks = vec![
            "# Injected faults".to_owned(),
            format!(
                "On {}, with the {} leaves that pass there and the {} that are known to fail.",
                inline(&self.runtime.headline()),
                self.passing_leaves,
                self.known_leaves
            ),
            table(&["Faults", "Injected", "Caught", "Share"], rows),
            "## Survivors".into(),
        ];
        for (reason, names) in self.by_reason() {
            blocks.extend([
                inline(reason),
                names.iter().map(|name| format!("- `{name}`")).collect::<Vec<_>>().join("\n"),
            ]);
        }
        blocks.join("\n\n") + "\n"
    }
}

/// The number of faults, how many were caught, and their share.
fn score_of(fates: Vec<Fate>) -> [String; 3] {
    let caught = fates.iter().filter(|fate| matches!(fate, Fate::Caught(_))).count();
    // Rounded down, so that 97.96 does not pass for 98.
    let share = (1000 * caught).checked_div(fates.len()).map_or("-".into(), |it| format!("{}.{}%", it / 10, it % 10));
    [fates.len().to_string(), caught.to_string(), share]
}
