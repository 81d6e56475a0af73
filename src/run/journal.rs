//! The files from which every report is made: `run.json`, `results.jsonl`, and `started.jsonl` beside them.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Record;
use crate::runtime::RuntimeInfo;

const FORMAT: u32 = 1;
const HEADER: &str = "run.json";
const RESULTS: &str = "results.jsonl";
const STARTED: &str = "started.jsonl";
const REPORTS: [&str; 2] = ["junit.xml", "summary.md"];

/// The contents of `run.json`.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub suite_version: String,
    pub command: Vec<String>,
    pub seed: u64,
    /// Seconds since 1970.
    pub started: u64,
    /// None until the run has ended.
    pub seconds: Option<f64>,
    /// None if it could not be used.
    pub runtime: Option<RuntimeInfo>,
    pub environment: BTreeMap<String, String>,
    pub incidents: Vec<Incident>,
}

/// Something that went wrong outside any leaf.
#[derive(Serialize, Deserialize)]
pub struct Incident {
    pub kind: IncidentKind,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IncidentKind {
    Unusable,
    CutShort,
    CrashAtExit,
}

impl Header {
    pub fn new(seed: u64) -> Self {
        Self {
            format: FORMAT,
            suite_version: env!("CARGO_PKG_VERSION").into(),
            command: std::env::args_os().map(|word| word.to_string_lossy().into()).collect(),
            seed,
            started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
            seconds: None,
            runtime: None,
            environment: steering_variables(),
            incidents: Vec::new(),
        }
    }
}

fn steering_variables() -> BTreeMap<String, String> {
    const PREFIXES: [&str; 11] =
        ["HIP", "HSA_", "ROCM_", "ROCR_", "ROC_", "AMD_", "GPU_", "DEBUG_HIP_", "DEBUG_CLR_", "CUDA_", "LD_"];
    // Reports get published, and a runner's secrets may share a prefix.
    const SECRETS: [&str; 4] = ["TOKEN", "SECRET", "PASSWORD", "KEY"];
    std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()))
        .filter(|(name, _)| {
            PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !SECRETS.iter().any(|word| name.contains(word))
        })
        .collect()
}

pub struct Journal {
    folder: PathBuf,
    /// Locked, so that two runs cannot share the folder.
    started: File,
    results: Option<File>,
}

impl Journal {
    /// Claims the folder, and leaves an earlier run in it alone for now.
    pub fn claim(folder: &Path) -> Result<Self> {
        let open = || {
            fs::create_dir_all(folder)?;
            File::options().create(true).append(true).open(folder.join(STARTED))
        };
        let started = open()
            .with_context(|| format!("cannot write to {}; choose another folder with --out", folder.display()))?;
        // Some network file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = started.try_lock() {
            bail!("another run is writing to {}; choose another folder with --out", folder.display());
        }
        Ok(Self { folder: folder.into(), started, results: None })
    }

    /// Replaces the earlier run. A run without a runtime must not leave a green report behind, but has nothing better
    /// to put in its place, so it keeps the earlier files as `*.previous`.
    pub fn begin(&mut self, header: &Header) -> Result<()> {
        let keep = header.runtime.is_none() && read_header(&self.folder).is_ok_and(|earlier| earlier.runtime.is_some());
        for name in [HEADER, RESULTS].iter().chain(&REPORTS) {
            let (path, kept) = (self.folder.join(name), self.folder.join(format!("{name}.previous")));
            _ = if keep { fs::rename(path, kept) } else { fs::remove_file(path) };
        }
        self.started.set_len(0)?;
        let results = self.folder.join(RESULTS);
        self.results = Some(File::create(&results).with_context(|| format!("cannot write {}", results.display()))?);
        self.write_header(header)
    }

    pub fn write_header(&self, header: &Header) -> Result<()> {
        write_atomically(&self.folder.join(HEADER), &format!("{}\n", serde_json::to_string_pretty(header)?))
    }

    pub fn note_start(&self, id: &str, seed: u64) -> Result<()> {
        self.append(&self.started, &serde_json::json!({ "id": id, "seed": seed }))
    }

    pub fn note_result(&self, record: &Record) -> Result<()> {
        self.append(self.results.as_ref().context("the run has not begun")?, record)
    }

    fn append(&self, mut file: &File, value: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        file.write_all(&line).with_context(|| format!("cannot write results to {}", self.folder.display()))
    }
}

/// A reader sees the old file or the new one, never a part.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let partial = path.with_added_extension("partial");
    fs::write(&partial, text)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub struct SavedRun {
    pub header: Header,
    pub records: Vec<Record>,
}

impl SavedRun {
    pub fn read(folder: &Path) -> Result<Self> {
        let header = read_header(folder)?;
        let path = folder.join(RESULTS);
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let parse = |(index, line): (usize, std::io::Result<String>)| {
            let record = line.map_err(anyhow::Error::from).and_then(|line| Ok(serde_json::from_str(&line)?));
            record.with_context(|| format!("line {} of {} is not a result", index + 1, path.display()))
        };
        Ok(Self { header, records: BufReader::new(file).lines().enumerate().map(parse).collect::<Result<_>>()? })
    }
}

fn read_header(folder: &Path) -> Result<Header> {
    let path = folder.join(HEADER);
    let read = || {
        let value: serde_json::Value = serde_json::from_slice(&fs::read(&path)?)?;
        ensure!(value["format"] == FORMAT, "it has format {}, and this release reads format {FORMAT}", value["format"]);
        Ok(serde_json::from_value(value)?)
    };
    read().with_context(|| format!("cannot read {}; name the folder that a run wrote with --out", path.display()))
}
