//! Reads a run's folder.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::journal::RESULTS;
use super::migrate::migrate;
use super::{Header, Likeness, Record};

pub struct SavedRun {
    pub header: Header,
    pub records: Vec<Record>,
}

/// What one command ran: a whole run, or a shard.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub header: &'a Header,
    pub records: &'a [Record],
}

impl SavedRun {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut records = Vec::new();
        let (header, _) = read_into(folder, &mut records)?;
        Ok(Self { header, records })
    }

    pub fn parts(&self) -> Vec<Part<'_>> {
        if self.header.merged.is_empty() {
            return vec![Part { header: &self.header, records: &self.records }];
        }
        let mut rest = &self.records[..];
        (self.header.merged.iter())
            .map(|merged| {
                let records = rest.split_off(..merged.results).expect("the counts were checked on reading");
                Part { header: &merged.run, records }
            })
            .collect()
    }

    /// The parts, with the shards of one run together. Several sides are runs to be shown side by side.
    pub fn sides(&self) -> Vec<Vec<Part<'_>>> {
        let mut sides: Vec<Vec<Part>> = Vec::new();
        for part in self.parts() {
            match sides.iter_mut().find(|side| side.iter().all(|other| complement(part.header, other.header))) {
                Some(side) => side.push(part),
                None => sides.push(vec![part]),
            }
        }
        sides
    }
}

/// Whether the two ran different leaves on the same thing.
fn complement(a: &Header, b: &Header) -> bool {
    let Some((mine, theirs)) = a.selection.as_ref().zip(b.selection.as_ref()) else { return false };
    match (mine.shard, theirs.shard) {
        (Some(mine), Some(theirs)) => {
            mine.count == theirs.count && mine.index != theirs.index && a.difference(b, Likeness::Selection).is_none()
        }
        (None, None) => mine.digest != theirs.digest && a.difference(b, Likeness::Setting).is_none(),
        _ => false,
    }
}

/// Adds the folder's results to `records`. Returns its header, and how many bytes of its file they take.
pub(super) fn read_into(folder: &Path, records: &mut Vec<Record>) -> Result<(Header, u64)> {
    let (header, before, path) = (Header::read(folder)?, records.len(), folder.join(RESULTS));
    let length = read_lines(&path, "a result", records)?;
    let found = records.len() - before;
    let merged = header.merged.iter().fold(0, |sum: usize, merged| sum.saturating_add(merged.results));
    ensure!(
        header.merged.is_empty() || found == merged,
        "{} has {found} results, but {merged} were merged into it; merge the runs again",
        path.display()
    );
    migrate(&header, &mut records[before..]);
    Ok((header, length))
}

/// Reads a value from each line, but for a last one that was cut off. Returns the bytes that they take.
pub(super) fn read_lines<T: DeserializeOwned>(path: &Path, what: &str, values: &mut Vec<T>) -> Result<u64> {
    let unreadable = || format!("cannot read {}", path.display());
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).with_context(unreadable)?);
    let (mut line, mut length) = (Vec::new(), 0);
    for number in 1_u64.. {
        line.clear();
        file.read_until(b'\n', &mut line).with_context(unreadable)?;
        // Checking the whole line as text at once is quicker than checking each string in it.
        let parse = || anyhow::Ok(serde_json::from_str(std::str::from_utf8(&line)?.trim_start_matches('\u{feff}'))?);
        match parse() {
            Ok(value) => values.push(value),
            Err(_) if !line.ends_with(b"\n") => break,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) => return Err(error.context(format!("line {number} of {} is not {what}", path.display()))),
        }
        length += line.len() as u64;
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/first_release");

    /// The ids that are read when the journal holds `bytes`.
    fn ids_in(folder: &Path, bytes: &[u8]) -> Result<Vec<String>> {
        std::fs::write(folder.join(RESULTS), bytes)?;
        Ok(SavedRun::read(folder)?.records.into_iter().map(|record| record.id).collect())
    }

    #[test]
    fn a_cut_journal_keeps_its_whole_lines_and_a_damaged_one_is_refused_by_name() {
        let (folder, sample) = (tempfile::tempdir().unwrap(), std::fs::read(Path::new(SAMPLE).join(RESULTS)).unwrap());
        std::fs::copy(Path::new(SAMPLE).join("run.json"), folder.path().join("run.json")).unwrap();
        let all = ids_in(folder.path(), &sample).unwrap();
        for length in (0..sample.len()).step_by(7).filter(|&length| sample[length] != b'\n') {
            let lines = sample[..length].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(ids_in(folder.path(), &sample[..length]).unwrap(), all[..lines]);
        }
        proptest::proptest!(|(bytes in crate::damage::damaged(&sample))| {
            if let Err(error) = ids_in(folder.path(), &bytes) {
                assert!(format!("{error:#}").contains(RESULTS), "{error:#}");
            }
        });
    }
}
