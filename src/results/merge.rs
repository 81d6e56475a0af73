//! Joins saved runs into one, which keeps each one's own account of itself.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::header::Merged;
use super::journal::RESULTS;
use super::saved::read_into;
use super::{Header, Incident, IncidentKind, Journal, Part, SavedRun, Selection, stream_atomically};

pub struct Merge {
    pub run: SavedRun,
    /// Each file of results, and the length of its whole lines.
    sources: Vec<(PathBuf, u64)>,
}

impl Merge {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let Self { mut run, sources } = Self::without_judging_gaps(folders)?;
        let gaps: Vec<String> = run.sides().iter().flat_map(|side| gaps(side)).collect();
        run.header.incidents.extend(gaps.into_iter().map(|message| Incident { kind: IncidentKind::CutShort, message }));
        Ok(Self { run, sources })
    }

    /// For the runs of one command, which may be one shard of many.
    pub fn without_judging_gaps(folders: &[PathBuf]) -> Result<Self> {
        let (mut records, mut merged, mut sources) = (Vec::new(), Vec::new(), Vec::new());
        for folder in folders {
            let before = records.len();
            let (run, length) = read_into(folder, &mut records)?;
            sources.push((folder.join(RESULTS), length));
            match run.merged.is_empty() {
                true => merged.push(Merged { results: records.len() - before, run }),
                false => merged.extend(run.merged),
            }
        }
        Ok(Self { run: SavedRun { header: joint_header(merged)?, records }, sources })
    }

    /// The lines are copied as they are, so that the merged folder is the same evidence as its sources.
    pub fn save(&self, journal: &Journal) -> Result<()> {
        journal.withdraw();
        stream_atomically(&journal.folder.join(RESULTS), |merged| {
            for (path, length) in self.sources.iter().filter(|(_, length)| *length > 0) {
                let (source, mut last) = (File::open(path)?, [0]);
                source.read_exact_at(&mut last, length - 1)?;
                std::io::copy(&mut source.take(*length), merged)?;
                merged.write_all(if last == *b"\n" { b"" } else { b"\n" })?;
            }
            Ok(())
        })?;
        journal.write_header(&self.run.header)
    }
}

fn joint_header(merged: Vec<Merged>) -> Result<Header> {
    let runs = || merged.iter().map(|merged| &merged.run);
    let model = runs().find(|run| run.runtime.is_some()).or(runs().next()).context("there is no run to read")?;
    let results = merged.iter().map(|merged| merged.results).sum();
    let header = Header {
        host: None,
        started: runs().map(|run| run.started).min().unwrap_or_default(),
        seconds: Some(runs().filter_map(|run| run.seconds).sum()),
        incidents: runs().flat_map(|run| run.incidents.clone()).collect(),
        selection: model.selection.clone().map(|selection| Selection { shard: None, results, ..selection }),
        resumptions: Vec::new(),
        ..model.clone()
    };
    Ok(Header { merged, ..header })
}

/// What the parts of one run lack, by their own account.
pub fn gaps(parts: &[Part]) -> Vec<String> {
    let mut gaps: Vec<String> = parts.iter().filter_map(Part::shortfall).collect();
    let shards: Vec<_> = parts.iter().filter_map(|part| part.header.shard()).collect();
    if let Some(count) = shards.first().map(|shard| shard.count) {
        let is_absent = |index: &u32| !shards.iter().any(|shard| shard.index == *index);
        let absent: Vec<String> = (0..count).filter(is_absent).take(100).map(|index| index.to_string()).collect();
        gaps.extend(match &absent[..] {
            [] => None,
            [only] => Some(format!("shard {only} of {count} is missing")),
            several => Some(format!("shards {} of {count} are missing", several.join(", "))),
        });
    }
    gaps
}

impl Part<'_> {
    /// How it falls short of what it set out to do, where no incident says so.
    pub fn shortfall(&self) -> Option<String> {
        let (name, found) = (self.header.name(), self.records.len());
        if self.header.seconds.is_none() {
            return Some(format!("{name} has not ended; finish it with --resume"));
        }
        let planned = self.header.selection.as_ref()?.results;
        (found != planned).then(|| format!("{name} has {found} results, and should have {planned}"))
    }
}
