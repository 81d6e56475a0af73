//! What fills the function table: AMD's library, CUDA, or the reference.

mod access;
mod amd;
mod amd_6;
mod beneath;
pub mod checker;
mod cuda;
mod emulation;
mod info;
mod installation;
mod library;
mod locate;
mod passed_over;
pub mod recorder;
mod reference;
pub mod stack;
mod stubs;
mod symbols;
mod toolchain;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use amd_6::in_hip_6;
pub use cuda::{cuda_name, cupti, hip_error, in_cuda};
pub use emulation::Emulation;
pub use info::{Device, Kind, RuntimeInfo};
pub use installation::{Installation, Loader};
pub use library::{Library, exports_of, file_in_memory, sha256_hex};
pub use locate::candidates;
pub use passed_over::PassedOver;
pub use stubs::{Register, library_of_stubs};
use toolchain::load_test_kernels;
pub use toolchain::{Code, Toolchain, load_user_kernels};

use crate::hip::Table;
use crate::model::Model;

/// A runtime that has been found but not loaded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Target {
    Amd { installation: Installation, emulation: Option<Emulation> },
    Nvidia,
    Reference,
}

/// There is no such runtime or no GPU for it, as opposed to one that is broken.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Absent(pub String);

pub struct Runtime {
    pub table: Table,
    pub info: RuntimeInfo,
    pub code: Vec<Code>,
    /// The reference has none.
    pub toolchain: Option<Box<dyn Toolchain>>,
}

impl Target {
    /// Loads the runtime into this process, and compiles the kernels unless `code` holds them.
    pub fn load(&self, code: Vec<Code>, any_version: bool) -> Result<Runtime> {
        match self {
            Self::Amd { installation, emulation } => amd::load(installation, emulation.as_ref(), code, any_version),
            Self::Nvidia => cuda::load(code),
            Self::Reference => Ok(reference::load()),
        }
    }

    pub fn installation(&self) -> Option<&Installation> {
        match self {
            Self::Amd { installation, .. } => Some(installation),
            Self::Nvidia | Self::Reference => None,
        }
    }

    /// The dynamic loader through which a process must start in order to load this runtime.
    pub fn loader(&self) -> Option<&Loader> {
        self.installation()?.loader.as_ref()
    }
}

impl Kind {
    /// Readies the current device for a run of many leaves.
    pub fn warm_up(self) -> Result<()> {
        if self == Self::Nvidia { cuda::warm_up() } else { Ok(()) }
    }

    pub fn begin_leaf(self, seed: u64) {
        if self == Self::Reference {
            Model::by_default().restart(seed);
        }
    }

    /// What the runtime holds against the leaf that has just ended. Only the reference judges a case.
    pub fn complaints(self, cleaned_up: bool) -> Vec<String> {
        if self == Self::Reference { Model::by_default().complaints(cleaned_up) } else { Vec::new() }
    }
}

pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// Where the `python3` on the path, which is that of an active virtual environment, looks for packages.
fn python_paths() -> Vec<PathBuf> {
    let asked =
        Command::new("python3").args(["-c", "import sys; print(*sys.path, sep='\\n')"]).stderr(Stdio::null()).output();
    let listed = asked.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    listed.lines().map(PathBuf::from).filter(|path| path.is_absolute() && path.is_dir()).collect()
}
