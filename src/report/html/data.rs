//! The page's data. Each text stands once, and results are rows of numbers; `model.js` reads them.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::io::Write;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::banner::Banner;
use crate::hip::Function;
use crate::report::harm::{self, defect_page};
use crate::report::{Terms, printable};
use crate::results::{Record, SavedRun};
use crate::select::sources_of;

#[derive(Serialize)]
struct Data<'a> {
    runs: Vec<Banner>,
    functions: Vec<&'static str>,
    /// An id, a rule, a list of tags, and its citations.
    leaves: Vec<[usize; 4]>,
    /// Each is a list of sources.
    citations: Vec<Vec<usize>>,
    /// A title, a URL, and what it says.
    sources: Vec<(String, &'static str, &'static str)>,
    /// A name, a reason, where it is described, the versions in which it was seen, its severity, and the place of that.
    defects: Vec<[usize; 6]>,
    /// A message, two commands, what was printed, and lists of calls, frames and predecessors.
    details: Vec<[usize; 7]>,
    results: Vec<Row>,
    lists: Vec<Vec<Text<'a>>>,
    texts: Vec<Text<'a>>,
}

/// Run, leaf, device, status, verdict, microseconds, the list of functions, details and defect.
#[derive(Serialize)]
struct Row(u32, u32, u32, u8, u8, u64, u32, u32, Option<u32>);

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

pub fn write(run: &SavedRun, terms: Option<&Terms>, file: &mut impl Write) -> Result<()> {
    let sides = run.sides();
    let names: HashSet<&str> =
        run.records.iter().flat_map(|record| &record.defect).map(|note| &note.name[..]).collect();
    let pages: HashMap<&str, String> =
        names.into_iter().map(|name| (name, defect_page(name).unwrap_or_default())).collect();
    let versions: HashMap<&[String], String> = run
        .records
        .iter()
        .flat_map(|record| &record.defect)
        .map(|note| (&note.seen_in[..], note.seen_in.join(", ")))
        .collect();

    let (mut texts, mut lists) = (Table::new(), Table::new());
    let (mut leaves, mut defects, mut details) = (Table::new(), Table::new(), Table::new());
    let mut text = |text| texts.number(text, || Text(text));
    let mut list = |items| lists.number(items, || <[String]>::iter(items).map(|item| Text(item)).collect());
    let (mut sources, mut citations) = (Table::new(), Table::new());
    let mut cite = |id: &str| {
        let cited = sources_of(id).into_iter();
        let numbers: Vec<usize> =
            cited.map(|it| sources.number(&it.id, || (it.title(), &it.url[..], &it.says[..]))).collect();
        citations.number(numbers.clone(), || numbers)
    };
    let mut results = Vec::with_capacity(run.records.len());
    for (side, parts) in sides.iter().enumerate() {
        for record in parts.iter().flat_map(|part| part.records) {
            let leaf = leaves.number(&record.id, || {
                [text(&record.id[..]), text(&record.rule), list(&record.tags[..]), cite(&record.id)]
            });
            // Repeats that fail alike share the calls and the command of the first.
            let occasion = (!record.command.is_empty()).then_some((side, leaf, record.device));
            let detail = details.number((occasion, &record.message), || {
                let Record { message, command, repro, output, calls, stack, predecessors, .. } = record;
                [text(message), text(command), text(repro), text(output), list(calls), list(stack), list(predecessors)]
            });
            let defect = record.defect.as_ref().map(|note| {
                let (page, seen_in) = (&pages[&note.name[..]], &versions[&note.seen_in[..]]);
                defects.number(&note.name, || {
                    let (severity, place) = (text(harm::severity_name(note)), harm::place(note).into());
                    [text(&note.name), text(&note.reason), text(page), text(seen_in), severity, place]
                }) as u32
            });
            let (status, verdict, micros) = (record.status as u8, record.verdict as u8, (record.seconds * 1e6) as u64);
            let [side, leaf, device, apis, detail] =
                [side, leaf, record.device, list(&record.apis), detail].map(|number| number as u32);
            results.push(Row(side, leaf, device, status, verdict, micros, apis, detail, defect));
        }
    }
    let data = Data {
        runs: sides.iter().map(|parts| Banner::of(parts, terms)).collect(),
        functions: Function::UNDER_TEST.iter().map(|function| function.name()).collect(),
        leaves: leaves.values,
        citations: citations.values,
        sources: sources.values,
        defects: defects.values,
        details: details.values,
        results,
        lists: lists.values,
        texts: texts.values,
    };
    Ok(serde_json::to_writer(file, &data)?)
}
