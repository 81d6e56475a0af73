//! Runs a program with the tap in it, and writes each of its processes' calls to a recording while it runs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use crate::recording::{Forms, Header, Spool, Transcript, wire};
use crate::results::describe_exit;
use crate::runtime::{Register, RuntimeInfo, Target, cupti, exports_of, file_in_memory, library_of_stubs};

const TAP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tap.so"));
const NAP: Duration = Duration::from_millis(10);

/// What a program needs in order to be recorded.
pub struct Tap {
    /// For AMD's library.
    pub preloaded: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    forms: Forms,
    folder: TempDir,
    out: PathBuf,
}

pub struct Recorded {
    pub status: ExitStatus,
    /// One for each process that has made a step, with how many it has.
    pub files: Vec<(PathBuf, u64)>,
    pub not_modelled: BTreeMap<String, u64>,
    /// Why calls are missing.
    pub lost: Vec<String>,
}

struct Process<'a> {
    spool: Spool,
    transcript: Transcript<'a, BufWriter<File>>,
    file: Option<PathBuf>,
}

/// The functions of HIP's, and the C++ names that some have too.
fn hip_exports(runtime: &RuntimeInfo) -> Vec<String> {
    let files =
        runtime.library.iter().map(PathBuf::as_path).chain(runtime.beneath.iter().map(|it| it.library.as_ref()));
    let is_hips = |name: &String| {
        let plain = name.trim_start_matches("_Z").trim_start_matches(|it: char| it.is_ascii_digit());
        plain.strip_prefix("hip").is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_uppercase()))
    };
    files.flat_map(exports_of).filter(is_hips).unique().collect()
}

impl Tap {
    /// The spools lie beside `out`, since the temporary folder may be memory.
    pub fn prepare(target: &Target, runtime: &RuntimeInfo, out: &Path) -> Result<Self> {
        let out = std::path::absolute(out)?;
        let beside = tempfile::Builder::new().prefix(".spool-").tempdir_in(out.parent().unwrap_or(&out));
        let folder = beside.with_context(|| format!("cannot write to the folder of {}", out.display()))?;
        anyhow::ensure!(!out.is_dir(), "{} is a folder; name a file for the recording", out.display());
        let tap = file_in_memory("tap.so", TAP)?;
        let (forms, preloaded, mut variables) = match target {
            Target::Amd { .. } => {
                let exports = hip_exports(runtime);
                let names = [&exports[..], &["dlsym".into()]].concat();
                let stubs = file_in_memory("stubs.so", &library_of_stubs(&names, "hip_graph_cts_tap", Register::R11))?;
                (Forms::of_amd(runtime.version, &exports), vec![stubs.clone(), tap], vec![(wire::STUBS, stubs.into())])
            }
            Target::Nvidia => {
                let cupti = cupti(runtime.version).context("recording on NVIDIA needs CUPTI")?;
                let variables = vec![("CUDA_INJECTION64_PATH", tap.into()), ("HIP_GRAPH_CTS_CUPTI", cupti.into())];
                (Forms::of_cuda(), Vec::new(), variables)
            }
            Target::Reference => bail!("another program cannot run on the reference runtime"),
        };
        std::fs::write(folder.path().join(wire::PLAN), forms.plan())?;
        variables.push((wire::FOLDER, folder.path().into()));
        Ok(Self { preloaded, variables, forms, folder, out })
    }

    pub fn record(&self, mut command: Command, header: &Header) -> Result<Recorded> {
        // A terminal sends its interrupt to the program too. This process must outlive that, to finish the file.
        let [interrupted, terminated] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        signal_hook::flag::register(SIGINT, interrupted)
            .and(signal_hook::flag::register(SIGTERM, terminated.clone()))?;
        let mut child =
            command.envs(self.variables.clone()).spawn().with_context(|| format!("cannot start {}", header.program))?;
        let (mut processes, mut files) = (BTreeMap::new(), 0);
        let mut written = Ok(());
        let status = loop {
            let status = child.try_wait()?;
            if status.is_none() && terminated.swap(false, Relaxed) {
                _ = kill_process(Pid::from_child(&child), Signal::TERM);
            }
            // The program goes on even if its recording cannot.
            let has_read = written.is_ok()
                && self.read_some(&mut processes, header, &mut files).unwrap_or_else(|error| {
                    written = Err(error);
                    false
                });
            match status {
                _ if has_read => {}
                Some(status) => break status,
                None => std::thread::sleep(NAP),
            }
        };
        let end = format!("the program {}", describe_exit(status));
        let mut recorded = Recorded { status, files: Vec::new(), not_modelled: BTreeMap::new(), lost: Vec::new() };
        for Process { mut transcript, mut file, .. } in processes.into_values() {
            written = written.and_then(|()| transcript.finish(&end, &mut || self.create(&mut files, &mut file)));
            recorded.files.extend(file.map(|file| (file, transcript.steps)));
            recorded.lost.extend(transcript.lost);
            transcript
                .not_modelled
                .into_iter()
                .for_each(|(name, count)| *recorded.not_modelled.entry(name).or_default() += count);
        }
        recorded.files.sort();
        written.map(|()| recorded).with_context(|| format!("cannot write {}", self.out.display()))
    }

    /// Returns whether there was anything new.
    fn read_some<'a>(
        &'a self,
        processes: &mut BTreeMap<OsString, Process<'a>>,
        header: &'a Header,
        files: &mut usize,
    ) -> io::Result<bool> {
        for entry in self.folder.path().read_dir()? {
            let (entry, transcript) = (entry?, || Transcript::new(&self.forms, header));
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(wire::SPOOL_PREFIX.as_bytes()) && !processes.contains_key(&name) {
                processes
                    .insert(name, Process { spool: Spool::open(&entry.path())?, transcript: transcript(), file: None });
            }
        }
        let mut has_read = false;
        for Process { spool, transcript, file } in processes.values_mut() {
            has_read |= spool.read_some(|entry| transcript.take(&entry, &mut || self.create(files, file)))?;
            transcript.flush()?;
        }
        Ok(has_read)
    }

    /// The first process to make a step has `out`, and each later one that name with its number before the extension.
    fn create(&self, files: &mut usize, made: &mut Option<PathBuf>) -> io::Result<BufWriter<File>> {
        *files += 1;
        let mut extension = OsString::from(files.to_string());
        extension.extend(self.out.extension().into_iter().flat_map(|own| [".".as_ref(), own]));
        let path = if *files == 1 { self.out.clone() } else { self.out.with_extension(extension) };
        File::create(made.insert(path)).map(BufWriter::new)
    }
}
