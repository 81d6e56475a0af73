//! Puts the emulated device in the place of AMD's HSA library.

use std::ffi::{CString, c_char};
use std::fs::File;
use std::io::Write;
use std::os::fd::IntoRawFd;

use anyhow::{Result, ensure};
use rustix::fs::{MemfdFlags, memfd_create};
use serde::{Deserialize, Serialize};

use super::Library;

const STAND_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/emulator.so"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emulation {
    pub gpus: u32,
    pub architecture: String,
}

impl Emulation {
    pub const ARCHITECTURES: [&str; 4] = ["gfx900", "gfx90a", "gfx942", "gfx1100"];
    pub const DEFAULT_ARCHITECTURE: &str = "gfx90a";

    /// Loads the stand-in. It has the real library's soname, so the HIP library that loads next binds to it.
    pub(super) fn install(&self) -> Result<()> {
        let mut file = File::from(memfd_create("libhsa-runtime64.so.1", MemfdFlags::CLOEXEC)?);
        file.write_all(STAND_IN)?;
        // The file stays open, and is named by our process id, so that a debugger can read its symbols.
        let library = Library::open_global(format!("/proc/{}/fd/{}", std::process::id(), file.into_raw_fd()).as_ref())?;
        let architecture = CString::new(self.architecture.as_str())?;
        // SAFETY: this is the signature in `emulator/system.rs`.
        let accepted = unsafe {
            let configure: unsafe extern "C" fn(u32, *const c_char) -> bool =
                library.function("hip_graph_cts_emulate")?;
            configure(self.gpus, architecture.as_ptr())
        };
        ensure!(accepted, "cannot emulate {} GPUs of architecture {}", self.gpus, self.architecture);
        Ok(())
    }
}
