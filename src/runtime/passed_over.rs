//! The kernels of other programs and libraries, which the emulated device cannot run.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{Emulation, Library};

const NAMES_SHOWN: usize = 3;

/// While it lives, this process's emulated device lists such kernels instead of faulting.
pub struct PassedOver {
    list: NamedTempFile,
    list_in: unsafe extern "C" fn(*const c_char),
}

impl PassedOver {
    pub fn begin() -> Result<Self> {
        let (list, stand_in) = (NamedTempFile::new()?, Library::open(Emulation::SONAME.as_ref())?);
        let path = CString::new(list.path().as_os_str().as_bytes())?;
        // SAFETY: this is the signature in `emulator/foreign.rs`, which copies the path.
        unsafe {
            let list_in: unsafe extern "C" fn(*const c_char) = stand_in.function("hip_graph_cts_pass_over")?;
            list_in(path.as_ptr());
            Ok(Self { list, list_in })
        }
    }

    pub fn so_far(&self) -> Vec<String> {
        Self::listed_in(self.list.path())
    }

    pub fn listed_in(file: &Path) -> Vec<String> {
        let bytes = std::fs::read(file).unwrap_or_default();
        String::from_utf8_lossy(&bytes).lines().map(String::from).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn describe(names: &[String]) -> Option<String> {
        let (shown, rest) = names.split_at(names.len().min(NAMES_SHOWN));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        let names = shown.join(", ");
        (!shown.is_empty())
            .then(|| format!("the emulated device passed over kernels that it cannot run ({names}{more})"))
    }
}

impl Drop for PassedOver {
    fn drop(&mut self) {
        // SAFETY: it takes null.
        unsafe { (self.list_in)(std::ptr::null()) }
    }
}
