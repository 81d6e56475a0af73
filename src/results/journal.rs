//! Writes the files from which every report is made: `run.json`, `results.jsonl`, and beside them the two that
//! resuming needs.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::header::HEADER;
use super::{Header, Record, stream_atomically};

pub(super) const RESULTS: &str = "results.jsonl";
pub(super) const STARTED: &str = "started.jsonl";
pub(super) const EXITED: &str = "exited.jsonl";
const REPORTS: [&str; 3] = ["junit.xml", "summary.md", "report.html"];
/// A run that has just been killed holds its lock for a moment longer.
const LOCK_PATIENCE: Duration = Duration::from_millis(500);

/// A line of `started.jsonl`, which tells one run of a leaf from all others.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Start {
    pub id: String,
    pub seed: u64,
    /// None where any device will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<usize>,
}

pub struct Journal {
    pub(super) folder: PathBuf,
    /// Locked, so that two runs cannot share the folder.
    started: File,
    results: Option<File>,
    /// A line for each worker whose exit was checked, with its passes.
    exited: Option<File>,
    /// Each line is to reach the disk before the run goes on.
    pub durable: bool,
    /// Why a line could not be written. None is written after it, so that only the last can be torn.
    failure: Mutex<Option<String>>,
}

impl Journal {
    /// Claims the folder, and leaves an earlier run in it alone for now.
    pub fn claim(folder: &Path) -> Result<Self> {
        let started = fs::create_dir_all(folder)
            .and_then(|()| open_to_append(&folder.join(STARTED)))
            .with_context(|| format!("cannot write to {}; choose another folder with --out", folder.display()))?;
        // Some network file systems have no locks, which is no reason to refuse.
        let began = Instant::now();
        while let Err(TryLockError::WouldBlock) = started.try_lock() {
            let folder = folder.display();
            ensure!(
                began.elapsed() < LOCK_PATIENCE,
                "another run is writing to {folder}; choose another folder with --out"
            );
            std::thread::sleep(LOCK_PATIENCE / 20);
        }
        Ok(Self {
            folder: folder.into(),
            started,
            results: None,
            exited: None,
            durable: false,
            failure: Mutex::default(),
        })
    }

    /// Replaces the earlier run. A run without a runtime must not leave a green report behind, but has nothing better
    /// to put in its place, so it keeps the earlier files as `*.previous`.
    pub fn begin(&mut self, header: &Header) -> Result<()> {
        let keep =
            header.runtime.is_none() && Header::read(&self.folder).is_ok_and(|earlier| earlier.runtime.is_some());
        for name in [HEADER, RESULTS].iter().chain(&REPORTS) {
            let (path, kept) = (self.folder.join(name), self.folder.join(format!("{name}.previous")));
            _ = if keep { fs::rename(path, kept) } else { fs::remove_file(path) };
        }
        self.forget_starts()?;
        self.reopen_exits(&[])?;
        self.open_results()?;
        self.write_header(header)
    }

    /// Goes on from `records`, with `unfinished` as the only starts. A kill at any point leaves it resumable.
    pub(super) fn carry_on(
        &mut self,
        header: &Header,
        records: &[Record],
        unfinished: &[Start],
        checked: &[Start],
    ) -> Result<()> {
        self.write_header(header)?;
        self.remove_reports();
        self.forget_starts()?;
        unfinished.iter().try_for_each(|start| self.note_start(start))?;
        self.reopen_exits(checked)?;
        stream_atomically(&self.folder.join(RESULTS), |file| {
            records.iter().try_for_each(|record| file.write_all(&line(record)?))?;
            Ok(sync(file)?)
        })?;
        self.open_results()
    }

    /// Leaves nothing that could pass for a run, or be resumed.
    pub fn withdraw(&self) {
        _ = fs::remove_file(self.folder.join(HEADER));
        self.remove_reports();
    }

    fn remove_reports(&self) {
        REPORTS.iter().for_each(|name| _ = fs::remove_file(self.folder.join(name)));
    }

    fn open_results(&mut self) -> Result<()> {
        let path = self.folder.join(RESULTS);
        self.results = Some(open_to_append(&path).with_context(|| format!("cannot write {}", path.display()))?);
        Ok(())
    }

    fn reopen_exits(&mut self, checked: &[Start]) -> Result<()> {
        let path = self.folder.join(EXITED);
        stream_atomically(&path, |file| Ok(file.write_all(&line(&checked)?)?))?;
        self.exited = Some(open_to_append(&path).with_context(|| format!("cannot write {}", path.display()))?);
        Ok(())
    }

    /// Clears every leaf of the suspicion that it stopped the run. This needs no free space.
    pub fn forget_starts(&self) -> Result<()> {
        self.started.set_len(0).with_context(|| format!("cannot write {}", self.folder.join(STARTED).display()))
    }

    pub fn write_header(&self, header: &Header) -> Result<()> {
        stream_atomically(&self.folder.join(HEADER), |file| {
            writeln!(file, "{}", serde_json::to_string_pretty(header)?)?;
            if self.durable { Ok(sync(file)?) } else { Ok(()) }
        })?;
        if self.durable {
            // Not every file system can sync a folder.
            _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    pub fn note_start(&self, start: &Start) -> Result<()> {
        self.append(&self.started, start)
    }

    pub fn note_result(&self, record: &Record) -> Result<()> {
        self.append(self.results.as_ref().context("the run has not begun")?, record)
    }

    pub fn note_exit(&self, passes: &[Start]) -> Result<()> {
        self.append(self.exited.as_ref().context("the run has not begun")?, &passes)
    }

    fn append(&self, mut file: &File, value: &impl Serialize) -> Result<()> {
        let line = line(value)?;
        let mut failure = self.failure.lock().expect("nothing panics while it holds the journal");
        if failure.is_none() {
            let written = file.write_all(&line).and_then(|()| if self.durable { file.sync_data() } else { Ok(()) });
            *failure = written.err().map(|error| error.to_string());
        }
        match &*failure {
            Some(cause) => bail!(
                "cannot write results to {}: {cause}; put that right, and finish the run with --resume",
                self.folder.display()
            ),
            None => Ok(()),
        }
    }
}

fn open_to_append(path: &Path) -> std::io::Result<File> {
    File::options().create(true).append(true).open(path)
}

fn line(value: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

fn sync(file: &mut BufWriter<File>) -> std::io::Result<()> {
    file.flush().and_then(|()| file.get_ref().sync_data())
}
