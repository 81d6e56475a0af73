//! Puts the emulated device in the place of AMD's HSA library.

use std::ffi::{CString, OsString, c_char};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Library, file_in_memory};

const STAND_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/emulator.so"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emulation {
    pub gpus: u32,
    pub architecture: String,
}

impl Emulation {
    pub const ARCHITECTURES: [&str; 4] = ["gfx900", "gfx90a", "gfx942", "gfx1100"];
    pub const DEFAULT_ARCHITECTURE: &str = "gfx90a";
    pub const SONAME: &str = "libhsa-runtime64.so.1";

    pub fn stand_in() -> std::io::Result<PathBuf> {
        file_in_memory(Self::SONAME, STAND_IN)
    }

    /// What configures a stand-in that another program preloads. It lists foreign kernels in `passed_over`.
    pub fn variables(&self, passed_over: &Path) -> [(&'static str, OsString); 2] {
        let machine = format!("{},{}", self.gpus, self.architecture);
        [("HIP_GRAPH_CTS_EMULATE", machine.into()), ("HIP_GRAPH_CTS_PASSED_OVER", passed_over.into())]
    }

    /// Loads the stand-in. It has the real library's soname, so the HIP library that loads next binds to it.
    pub(super) fn install(&self) -> Result<()> {
        let library = Library::open_global(&Self::stand_in()?)?;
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
