//! What a loaded runtime says of itself.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::beneath::{self, Beneath};
use super::{cuda_name, library};
use crate::hip::purpose::is_in_scope;
use crate::hip::{Function, Table, Version, entry_point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Amd,
    Nvidia,
    Reference,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuntimeInfo {
    pub kind: Kind,
    /// HIP's version; on NVIDIA, that of CUDA's runtime.
    pub version: Version,
    pub library: Option<PathBuf>,
    pub sha256: Option<String>,
    /// The other files that have a part of the runtime, such as the real library beneath a shim, and HSA's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beneath: Vec<Beneath>,
    pub driver: Option<String>,
    pub emulated: bool,
    pub devices: Vec<Device>,
    /// The functions of the table that this runtime lacks.
    pub missing: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Device {
    pub name: String,
    pub architecture: String,
    pub memory_bytes: usize,
    pub max_pitch: usize,
    pub max_block_threads: u32,
    pub max_shared_bytes: usize,
    pub max_access_window: usize,
    pub arrays: bool,
    #[serde(default)]
    pub cooperative_launch: bool,
    #[serde(default)]
    pub clusters: bool,
}

impl Device {
    /// A manifest may name an architecture with its feature flags or without.
    pub fn has_architecture(&self, name: &str) -> bool {
        name == self.processor() || name == self.architecture
    }

    /// The architecture without its feature flags.
    pub fn processor(&self) -> &str {
        self.architecture.split(':').next().unwrap_or_default()
    }
}

impl RuntimeInfo {
    pub(super) fn new(kind: Kind, version: Version, devices: Vec<Device>, table: &Table) -> Self {
        let missing = Function::ALL
            .iter()
            .filter(|&&function| table.address(function).is_none())
            .map(Function::to_string)
            .collect();
        Self {
            kind,
            version,
            library: None,
            sha256: None,
            beneath: Vec::new(),
            driver: None,
            emulated: false,
            devices,
            missing,
        }
    }

    /// In the process that has loaded it.
    pub fn hash_its_libraries(&mut self) {
        let Some(library) = &self.library else { return };
        self.sha256 = std::fs::read(library).ok().map(|bytes| library::sha256_hex(&bytes));
        self.beneath = beneath::loaded().into_iter().filter(|it| Some(&it.sha256) != self.sha256.as_ref()).collect();
    }

    pub fn on_hardware(&self) -> bool {
        !self.emulated && self.kind != Kind::Reference
    }

    /// What AMD's library exports. Where one library overrides parts of another, that is both.
    pub fn exported_names(&self) -> Vec<String> {
        let beneath = entry_point(Function::hipStreamGetPriority).and_then(library::file_at);
        let files = self.library.iter().chain(&beneath).filter(|_| self.kind == Kind::Amd);
        files.flat_map(|file| library::exports_of(file)).collect::<BTreeSet<String>>().into_iter().collect()
    }

    /// The graph, capture and context functions that its libraries export, and that the table has no row for.
    pub fn untested_exports(&self) -> BTreeSet<String> {
        let (prefix, major) = (if self.kind == Kind::Nvidia { "cuda" } else { "hip" }, self.version.major);
        let name = |&it: &Function| if self.kind == Kind::Nvidia { cuda_name(it, major) } else { Some(it.to_string()) };
        let tested: BTreeSet<String> = Function::ALL.iter().filter_map(name).collect();
        let files = self.library.iter().cloned().chain(self.beneath.iter().map(|it| PathBuf::from(&it.library)));
        let exports = files.flat_map(|file| library::exports_of(&file));
        // CUDA's per-thread forms are no part of HIP.
        let is_hips = |name: &String| name.starts_with(prefix) && !name.ends_with("_ptsz");
        exports.filter(|name| is_hips(name) && is_in_scope(name) && !tested.contains(name)).collect()
    }

    /// Why a leaf that calls `function`, which this runtime lacks, is skipped.
    pub fn why_missing(&self, function: Function) -> String {
        match self.kind {
            Kind::Amd if self.version < function.since() => format!("{function} needs HIP {}", function.since()),
            Kind::Amd => format!("the library does not export {function}"),
            Kind::Nvidia => format!("HIP's NVIDIA platform lacks {function} with CUDA {}", self.version),
            Kind::Reference => format!("the reference runtime does not model {function}"),
        }
    }

    /// One line that names the target, and says so when it is not hardware.
    pub fn headline(&self) -> String {
        let devices: Vec<String> = (self.devices.chunk_by(|a, b| (&a.name, a.processor()) == (&b.name, b.processor())))
            .map(|same| format!("{} x {} ({})", same.len(), same[0].name, same[0].processor()))
            .collect();
        let (version, devices) = (self.version, devices.join(", "));
        let driver = self.driver.as_ref().map(|driver| format!(", driver {driver}")).unwrap_or_default();
        let line = match self.kind {
            Kind::Amd if self.emulated => format!("AMD HIP {version} on {devices}: emulated, not hardware"),
            Kind::Amd => format!("AMD HIP {version} on {devices}{driver}"),
            Kind::Nvidia => {
                format!("CUDA {version} on {devices}{driver}, through this suite's own mapping of HIP to CUDA")
            }
            Kind::Reference => "the built-in reference runtime, which says nothing about any vendor".into(),
        };
        line.replace('\n', "\\n")
    }
}
