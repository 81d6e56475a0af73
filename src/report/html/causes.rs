//! Sorts failures by their cause: a defect, or else the problem that they have in common.

use std::collections::HashMap;

use itertools::Itertools;

use crate::manifest::Defect;
use crate::report::{Outcome, harm};
use crate::results::{DefectNote, Header, Part, Record};

/// More would be a list of everything.
const MOST_RESEMBLED: usize = 4;

pub struct Cause<'a> {
    /// The defect's, or the words of the problem.
    pub name: &'a str,
    pub defect: Option<&'a DefectNote>,
    pub results: Vec<(&'a Header, &'a Record)>,
}

pub struct Causes<'a> {
    /// What is new comes first, and of that what nobody has explained; then the worst harm, and then the most leaves.
    pub ranked: Vec<Cause<'a>>,
    places: HashMap<Key<'a>, usize>,
}

/// Whether it is a defect, and its name.
type Key<'a> = (bool, &'a str);

fn key(record: &Record) -> Option<Key<'_>> {
    match &record.defect {
        Some(note) => Some((true, &note.name)),
        None => record.status.is_failure().then(|| (false, record.problem())),
    }
}

impl<'a> Causes<'a> {
    pub fn of(sides: &[Vec<Part<'a>>]) -> Self {
        let results = sides.iter().flatten().flat_map(|part| part.records.iter().map(|record| (part.header, record)));
        let groups = results.filter_map(|result| Some((key(result.1)?, result))).into_group_map();
        let causes = groups.into_iter().map(|((_, name), results)| Cause {
            name,
            defect: results[0].1.defect.as_ref(),
            results,
        });
        let rank = |it: &Cause<'a>| {
            let is_only_hardening = it.defect.is_none() && !it.is_new();
            (!it.is_new(), is_only_hardening, harm::sort_key(it.defect, it.leaves().count()), it.name)
        };
        let ranked = causes.sorted_by_cached_key(rank).collect_vec();
        Self { places: ranked.iter().map(|it| (it.defect.is_some(), it.name)).zip(0..).collect(), ranked }
    }

    pub fn place_of(&self, record: &'a Record) -> Option<usize> {
        self.places.get(&key(record)?).copied()
    }
}

impl<'a> Cause<'a> {
    pub fn first_new(&self) -> Option<(&'a Header, &'a Record)> {
        self.results.iter().copied().find(|(_, record)| Outcome::of(record) == Outcome::Failed)
    }

    fn is_new(&self) -> bool {
        self.first_new().is_some()
    }

    pub fn leaves(&self) -> impl Iterator<Item = &'a str> {
        self.results.iter().map(|(_, record)| record.id.as_str()).unique()
    }

    /// For a problem that no expectation of the run explains: the built-in defects that fail in the same way.
    pub fn resembled(&self) -> Vec<&'static Defect> {
        let Some(built_in) = harm::built_in_expectations().filter(|_| self.defect.is_none()) else { return Vec::new() };
        let results = self.results.iter().unique_by(|(_, record)| &record.id).take(50);
        let found = results.filter_map(|(header, record)| Some(built_in.resembling(record, header.runtime.as_ref()?)));
        found.flatten().unique_by(|defect| &defect.name).take(MOST_RESEMBLED).collect()
    }
}
