//! The libraries of this process that have a part of a GPU runtime.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

use memmap2::Mmap;
use object::{Object, ObjectSymbol};
use serde::{Deserialize, Serialize};

use super::sha256_hex;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beneath {
    pub library: String,
    pub sha256: String,
}

impl std::fmt::Display for Beneath {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}, SHA-256 {}", self.library.rsplit('/').next().unwrap_or_default(), self.sha256)
    }
}

/// Those that export a function of HIP, HSA or CUDA. That leaves out the compilers, which are loaded only when the
/// kernels are not in the cache.
pub fn loaded() -> Vec<Beneath> {
    let maps = std::fs::read("/proc/self/maps").unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let code = maps.lines().filter(|line| line.split(' ').nth(1).is_some_and(|rights| rights.contains('x')));
    let files: BTreeSet<PathBuf> = code.filter_map(|line| Some(line[line.find('/')?..].into())).collect();
    let describe = |path: PathBuf| {
        // SAFETY: a library does not change while it is in use.
        let bytes = unsafe { Mmap::map(&File::open(&path).ok()?) }.ok()?;
        let object = object::File::parse(&bytes[..]).ok()?;
        let mut exports = object.dynamic_symbols().filter(|symbol| symbol.is_definition());
        (exports.any(|symbol| symbol.name().is_ok_and(is_of_a_runtime)))
            .then(|| Beneath { library: path.to_string_lossy().into(), sha256: sha256_hex(&bytes) })
    };
    files.into_iter().filter_map(describe).collect()
}

fn is_of_a_runtime(name: &str) -> bool {
    let starts_a_word = |rest: &str| rest.starts_with(|letter: char| letter.is_ascii_uppercase());
    name.starts_with("hsa_")
        || ["hip", "hsaKmt", "cu", "cuda"].iter().any(|prefix| name.strip_prefix(prefix).is_some_and(starts_a_word))
}
