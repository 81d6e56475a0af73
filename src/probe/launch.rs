//! Makes the command that starts a program on the runtime under test, with its calls traced.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use rustix::fs::{Access, access};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::keeper::Job;
use crate::runtime::{Emulation, Installation, Loader, Target, file_in_memory, folders_in};

const INJECTION: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/injection.so"));

/// Where programs lie, from the folder of an installation's libraries. Debian keeps MIOpenDriver with its tests.
const PROGRAM_FOLDERS: [&str; 3] = ["../bin", "../../bin", "../../libexec/rocm/libmiopen1-tests"];
/// These are searched anyway. Coming first, they would override a program's run path or the user's `PATH`.
const SYSTEM_FOLDERS: [&str; 5] = ["/bin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"];

#[derive(Clone, Serialize, Deserialize)]
pub enum Platform {
    Amd { installation: Installation, emulation: Option<Emulation> },
    Nvidia { cupti: PathBuf },
}

/// A probe's temporary folder.
pub struct Places(TempDir);

impl Places {
    pub fn create() -> io::Result<Self> {
        let places = Self(tempfile::Builder::new().prefix("hip-graph-cts-probe-").tempdir()?);
        [places.work(), places.trace()].iter().try_for_each(std::fs::create_dir)?;
        Ok(places)
    }

    fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    pub fn trace(&self) -> PathBuf {
        self.0.path().join("trace")
    }

    pub fn passed_over(&self) -> PathBuf {
        self.0.path().join("passed_over")
    }
}

/// Whether a probe that set this variable would lose its trace.
pub fn is_reserved(variable: &str) -> bool {
    ["AMD_LOG_", "CUDA_INJECTION64_PATH", "HIP_GRAPH_CTS_"].iter().any(|start| variable.starts_with(start))
}

/// Looks for a bare name beside the runtime, and then in the probe's `PATH` or ours.
pub fn find_program(name: &str, installation: Option<&Installation>, path: Option<&String>) -> Option<PathBuf> {
    let beside = installation.into_iter().flat_map(|it| PROGRAM_FOLDERS.map(|folder| it.folder.join(folder)));
    let beside = beside.flat_map(|folder| folder.canonicalize()).filter(|folder| !is_the_systems(folder));
    let on_the_path = path.map_or_else(|| folders_in("PATH"), |list| std::env::split_paths(list).collect());
    let folders = if name.starts_with('/') { vec![PathBuf::new()] } else { beside.chain(on_the_path).collect() };
    let mut candidates = folders.iter().map(|folder| folder.join(name));
    std::path::absolute(candidates.find(|file| file.is_file() && access(file, Access::EXEC_OK).is_ok())?).ok()
}

fn is_the_systems(folder: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|system| folder == Path::new(system))
}

pub fn command(job: &Job, places: &Places) -> Result<Command> {
    let calls = places.trace().join("calls");
    let (mut command, choosers) = match &job.platform {
        Platform::Amd { installation, emulation } => {
            let mut command = on_amd(&job.program, &job.env, installation, emulation.is_some(), &[])?;
            // Only the API's calls, each written before it is made, to a file that is never emptied.
            command.envs([("AMD_LOG_LEVEL", "3"), ("AMD_LOG_MASK", "1"), ("AMD_LOG_ASYNC", "0")]);
            command.env("AMD_LOG_LEVEL_SIZE", "1000000000").env("AMD_LOG_LEVEL_FILE", calls);
            command.envs(emulation.iter().flat_map(|emulation| emulation.variables(&places.passed_over())));
            (command, &["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"][..])
        }
        Platform::Nvidia { cupti } => {
            let mut command = Command::new(&job.program);
            command.envs(&job.env).env("CUDA_INJECTION64_PATH", file_in_memory("injection.so", INJECTION)?);
            command.env("HIP_GRAPH_CTS_CUPTI", cupti).env("HIP_GRAPH_CTS_CALLS", calls);
            (command, &["CUDA_VISIBLE_DEVICES"][..])
        }
    };
    if !choosers.iter().any(|&chooser| job.env.contains_key(chooser)) {
        command.env(choosers[0], visible_device(choosers, job.device));
    }
    command.args(&job.arguments).current_dir(places.work()).env("PWD", places.work());
    Ok(command)
}

/// The command that starts a program on a runtime, with nothing traced. An emulated device lists the kernels that it
/// cannot run in `passed_over`. The libraries `in_front` are loaded before AMD's.
pub fn on_runtime(target: &Target, program: &Path, passed_over: &Path, in_front: &[PathBuf]) -> Result<Command> {
    match target {
        Target::Amd { installation, emulation } => {
            let mut command = on_amd(program, &BTreeMap::new(), installation, emulation.is_some(), in_front)?;
            command.envs(emulation.iter().flat_map(|emulation| emulation.variables(passed_over)));
            Ok(command)
        }
        Target::Nvidia => Ok(Command::new(program)),
        Target::Reference => bail!("another program cannot run on the reference runtime"),
    }
}

/// The leaf's device, in the numbers of whichever variable has already narrowed the choice.
fn visible_device(choosers: &[&str], device: usize) -> String {
    let list = choosers.iter().find_map(|chooser| std::env::var(chooser).ok().filter(|list| !list.is_empty()));
    list.and_then(|list| Some(list.split(',').nth(device)?.into())).unwrap_or_else(|| device.to_string())
}

/// Preloading wins over a run path that leads to another HIP library.
fn on_amd(
    program: &Path,
    env: &BTreeMap<String, String>,
    installation: &Installation,
    emulated: bool,
    in_front: &[PathBuf],
) -> Result<Command> {
    let inherited = |name: &str| env.get(name).map(OsString::from).or_else(|| std::env::var_os(name));
    let (mut folders, mut preloaded) = (Vec::new(), in_front.to_vec());
    if emulated {
        preloaded.push(Emulation::stand_in()?);
        preloaded.extend(Emulation::stubs_for(installation)?);
    }
    let library = &installation.library;
    // A space ends a name in the list of libraries, but not in that of folders.
    if library.as_os_str().as_bytes().contains(&b' ') {
        folders.extend(library.parent().map(PathBuf::from));
        preloaded.extend(library.file_name().map(PathBuf::from));
    } else {
        preloaded.push(library.clone());
    }
    folders.extend(Some(installation.folder.clone()).filter(|folder| !is_the_systems(folder)));
    // The program starts elsewhere, so our own relative folders would lead nowhere.
    let listed = inherited("LD_LIBRARY_PATH").unwrap_or_default();
    folders.extend(std::env::split_paths(&listed).flat_map(std::path::absolute));
    let join = |paths| std::env::join_paths(paths).context("the runtime's path has a colon, so it cannot be preloaded");
    let (folders, mut preloaded) = (join(folders)?, join(preloaded)?);

    let mut command = Command::new(installation.loader.as_ref().map_or(program, Loader::path));
    command.envs(env);
    if installation.loader.is_some() {
        // These stay out of the environment: a child starts with the system's loader, which that C library would crash.
        command.arg("--library-path").arg(folders).arg("--preload").arg(preloaded);
        command.args(interpreter_of(program, env, installation)).arg(program);
    } else {
        preloaded.extend(inherited("LD_PRELOAD").into_iter().flat_map(|theirs| [":".into(), theirs]));
        command.env("LD_PRELOAD", preloaded).envs((!folders.is_empty()).then_some(("LD_LIBRARY_PATH", folders)));
    }
    Ok(command)
}

/// The words that a script's first line puts before it, since a loader runs only machine code.
fn interpreter_of(program: &Path, env: &BTreeMap<String, String>, installation: &Installation) -> Vec<OsString> {
    let mut start = Vec::new();
    _ = File::open(program).and_then(|file| file.take(256).read_to_end(&mut start));
    let Some(line) = start.strip_prefix(b"#!").and_then(|rest| rest.split(|&byte| byte == b'\n').next()) else {
        return Vec::new();
    };
    let words: Vec<&OsStr> =
        line.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).map(OsStr::from_bytes).collect();
    let through_env = match words[..] {
        [first, name] if Path::new(first).ends_with("env") => {
            find_program(&name.to_string_lossy(), Some(installation), env.get("PATH"))
        }
        _ => None,
    };
    through_env.map_or_else(|| words.into_iter().map(Into::into).collect(), |found| vec![found.into()])
}
