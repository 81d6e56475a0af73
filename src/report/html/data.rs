//! The page's data. Each text stands once, and results are rows of numbers; `model.js` reads them.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::Write;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::banner::{Banner, OUTCOMES};
use super::causes::Causes;
use crate::hip::Function;
use crate::report::{Outcome, compare, printable};
use crate::results::{Part, Record};
use crate::select::sources_of;

#[derive(Serialize)]
struct Data<'a> {
    runs: Vec<&'a str>,
    outcomes: [[&'static str; 3]; OUTCOMES.len()],
    functions: Vec<&'static str>,
    leaves: Vec<Leaf>,
    /// Each is a list of sources.
    citations: Vec<Vec<usize>>,
    /// A title, a URL, and what it says.
    sources: Vec<(String, &'static str, &'static str)>,
    /// A message, two commands, what was printed, and lists of calls, frames and predecessors.
    details: Vec<[usize; 7]>,
    results: Vec<Row>,
    lists: Vec<Vec<Text<'a>>>,
    texts: Vec<Text<'a>>,
}

/// An id, a rule, a list of tags, its citations, and how it changed from the first run to the last.
#[derive(Serialize)]
struct Leaf(usize, usize, usize, usize, Option<u8>);

/// Run, leaf, device, status, verdict, outcome, microseconds, the list of functions, details and cause.
#[derive(Serialize)]
struct Row(u32, u32, u32, u8, u8, u8, u64, u32, u32, Option<u32>);

#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&printable(self.0))
    }
}

/// Numbers distinct values in the order in which they come.
struct Table<K, V> {
    numbers: HashMap<K, usize>,
    values: Vec<V>,
}

impl<K: Hash + Eq, V> Table<K, V> {
    fn new() -> Self {
        Self { numbers: HashMap::new(), values: Vec::new() }
    }

    fn number(&mut self, key: K, value: impl FnOnce() -> V) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.values.push(value());
            self.values.len() - 1
        })
    }
}

pub fn write<'a>(
    sides: &[Vec<Part<'a>>],
    banners: &'a [Banner],
    causes: &Causes<'a>,
    file: &mut impl Write,
) -> Result<()> {
    let changes = match sides {
        [first, .., last] => compare::changes_by_leaf(first, last),
        _ => HashMap::new(),
    };
    let (mut texts, mut lists) = (Table::new(), Table::new());
    let (mut leaves, mut details) = (Table::new(), Table::new());
    let mut text = |text| texts.number(text, || Text(text));
    let mut list = |items| lists.number(items, || <[String]>::iter(items).map(|item| Text(item)).collect());
    let (mut sources, mut citations) = (Table::new(), Table::new());
    let mut cite = |id: &str| {
        let cited = sources_of(id).into_iter();
        let numbers: Vec<usize> =
            cited.map(|it| sources.number(&it.id, || (it.title(), &it.url[..], &it.says[..]))).collect();
        citations.number(numbers.clone(), || numbers)
    };
    let mut results = Vec::new();
    for (side, parts) in sides.iter().enumerate() {
        for record in parts.iter().flat_map(|part| part.records) {
            let leaf = leaves.number(&record.id, || {
                let change = changes.get(&record.id[..]).map(|&change| change as u8);
                Leaf(text(&record.id[..]), text(&record.rule), list(&record.tags[..]), cite(&record.id), change)
            });
            // Repeats that fail alike share the calls and the command of the first.
            let occasion = (!record.command.is_empty()).then_some((side, leaf, record.device));
            let detail = details.number((occasion, &record.message), || {
                let Record { message, command, repro, output, calls, stack, predecessors, .. } = record;
                [text(message), text(command), text(repro), text(output), list(calls), list(stack), list(predecessors)]
            });
            let (outcome, cause) = (Outcome::of(record) as u8, causes.place_of(record).map(|place| place as u32));
            let (status, verdict, micros) = (record.status as u8, record.verdict as u8, (record.seconds * 1e6) as u64);
            let [side, leaf, device, apis, detail] =
                [side, leaf, record.device, list(&record.apis), detail].map(|number| number as u32);
            results.push(Row(side, leaf, device, status, verdict, outcome, micros, apis, detail, cause));
        }
    }
    let data = Data {
        runs: banners.iter().map(|banner| banner.name.as_str()).collect(),
        outcomes: OUTCOMES,
        functions: Function::UNDER_TEST.iter().map(|function| function.name()).collect(),
        leaves: leaves.values,
        citations: citations.values,
        sources: sources.values,
        details: details.values,
        results,
        lists: lists.values,
        texts: texts.values,
    };
    Ok(serde_json::to_writer(file, &data)?)
}
