//! Puts the emulated device in the place of AMD's HSA library.

use std::collections::BTreeSet;
use std::ffi::{CString, OsString, c_char};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use memmap2::Mmap;
use object::{Object, ObjectSymbol};
use serde::{Deserialize, Serialize};

use super::stubs::{Register, library_of_stubs};
use super::{Installation, Library, checker, file_in_memory};

const STAND_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/emulator.so"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emulation {
    pub gpus: u32,
    pub architecture: String,
}

impl Emulation {
    pub const ARCHITECTURES: [&str; 6] = ["gfx900", "gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1250"];
    pub const DEFAULT_ARCHITECTURE: &str = "gfx90a";
    pub const SONAME: &str = "libhsa-runtime64.so.1";

    pub fn stand_in() -> std::io::Result<PathBuf> {
        file_in_memory(Self::SONAME, STAND_IN)
    }

    /// A library to load after the stand-in, with a stub for each import that the stand-in lacks. HIP binds them all
    /// when it loads, even those that it never calls.
    pub fn stubs_for(installation: &Installation) -> std::io::Result<Option<PathBuf>> {
        let beside = installation.folder.read_dir().into_iter().flatten().flatten();
        let real = beside.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"libamdhip64.so"));
        let files: BTreeSet<PathBuf> =
            real.filter_map(|entry| entry.path().canonicalize().ok()).chain([installation.library.clone()]).collect();
        // SAFETY: a library does not change while it is in use.
        let mapped = files.iter().filter_map(|file| unsafe { Mmap::map(&std::fs::File::open(file).ok()?) }.ok());
        let imports: BTreeSet<String> = mapped.flat_map(|library| hsa_symbols(&library, true)).collect();
        let unknown: Vec<String> = imports.difference(&hsa_symbols(STAND_IN, false)).cloned().collect();
        let stubs =
            || file_in_memory("stubs", &library_of_stubs(&unknown, "hip_graph_cts_unknown_import", Register::Rdi));
        (!unknown.is_empty()).then(stubs).transpose()
    }

    /// The line in which the stand-in has said that the library needed something that it lacks.
    pub fn gap_in(output: &str) -> Option<&str> {
        output.lines().find_map(|line| line.find("the emulated device lacks ").map(|start| &line[start..]))
    }

    /// What configures a stand-in that another program preloads. It lists foreign kernels in `passed_over`.
    pub fn variables(&self, passed_over: &Path) -> [(&'static str, OsString); 2] {
        let machine = format!("{},{}", self.gpus, self.architecture);
        [("HIP_GRAPH_CTS_EMULATE", machine.into()), ("HIP_GRAPH_CTS_PASSED_OVER", passed_over.into())]
    }

    /// Ends the threads of the device in this process, once they are idle.
    pub fn suspend() -> Result<()> {
        tell_the_stand_in("hip_graph_cts_suspend")
    }

    pub fn resume() -> Result<()> {
        tell_the_stand_in("hip_graph_cts_resume")
    }

    /// Loads the stand-in. It has the real library's soname, so the HIP library that loads next binds to it.
    pub(super) fn install(&self, installation: &Installation) -> Result<()> {
        // Host and device take turns. A woken thread that preempts its waker only blocks on the waker's lock.
        // SAFETY: it reads one struct. Threads that start later inherit the policy.
        unsafe { libc::sched_setscheduler(0, libc::SCHED_BATCH, &libc::sched_param { sched_priority: 0 }) };
        let library = Library::open_global(&Self::stand_in()?)?;
        Self::stubs_for(installation)?.as_deref().map(Library::open_global).transpose()?;
        let architecture = CString::new(self.architecture.as_str())?;
        // SAFETY: this is the signature in `emulator/system.rs`.
        let accepted = unsafe {
            let configure: unsafe extern "C" fn(u32, *const c_char) -> bool =
                library.function("hip_graph_cts_emulate")?;
            configure(self.gpus, architecture.as_ptr())
        };
        ensure!(accepted, "cannot emulate {} GPUs of architecture {}", self.gpus, self.architecture);
        checker::connect(&library)
    }
}

fn tell_the_stand_in(function: &str) -> Result<()> {
    // SAFETY: this is the signature of both functions in `emulator/suspension.rs`.
    unsafe { Library::open(Emulation::SONAME.as_ref())?.function::<extern "C" fn()>(function) }.map(|call| call())
}

/// Those that a library must import, or else those that it exports. It can do without a weak import.
fn hsa_symbols(library: &[u8], imported: bool) -> BTreeSet<String> {
    let Ok(object) = object::File::parse(library) else { return BTreeSet::new() };
    let symbols = object.dynamic_symbols().filter(|symbol| symbol.is_undefined() == imported && !symbol.is_weak());
    symbols.filter_map(|symbol| symbol.name().ok()).filter(|name| name.starts_with("hsa_")).map(String::from).collect()
}
