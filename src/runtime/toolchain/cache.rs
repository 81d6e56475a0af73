//! Keeps compiled kernels between runs, in the user's cache folder.
//!
//! The key covers the source, the options and the compiler's files. An entry carries its own checksum and appears by
//! a rename, so one that is damaged or half written is never used. Without a usable folder, runs just compile.

use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::compiler::Compiler;
use crate::runtime::sha256_hex;

pub fn compile(compiler: &Compiler, source: &str, options: &[String], compiler_files: &[PathBuf]) -> Result<Vec<u8>> {
    let identities: Vec<_> = (compiler_files.iter())
        .map(|file| {
            (file, file.metadata().ok().map(|found| (found.ino(), found.len(), found.ctime(), found.ctime_nsec())))
        })
        .collect();
    let key = sha256_hex(format!("{source}{options:?}{identities:?}").as_bytes());
    match private_folder() {
        Some(folder) => read_or_make(&folder, &key, || compiler.compile(source, options)),
        None => compiler.compile(source, options),
    }
}

/// The cache folder, if it can be made and nobody else can put code in it.
fn private_folder() -> Option<PathBuf> {
    let absolute = |name: &str| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))?.join("hip-graph-cts");
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    let found = folder.metadata().ok()?;
    (found.uid() == rustix::process::geteuid().as_raw() && found.mode() & 0o022 == 0).then_some(folder)
}

fn read_or_make(folder: &Path, key: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let path = folder.join(key);
    let checksum = |code: &[u8]| Sha256::new().chain_update(key).chain_update(code).finalize();
    if let Ok(entry) = std::fs::read(&path)
        && let Some((stored, code)) = entry.split_at_checked(32)
        && checksum(code)[..] == *stored
    {
        return Ok(code.to_vec());
    }
    let code = make()?;
    if let Ok(mut file) = tempfile::NamedTempFile::new_in(folder)
        && file.write_all(&[&checksum(&code)[..], &code].concat()).is_ok()
    {
        _ = file.persist(path);
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_entry_is_reused_and_a_damaged_one_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let get = |code: &[u8]| read_or_make(folder.path(), "key", || Ok(code.to_vec())).unwrap();
        assert_eq!(get(b"first"), b"first");
        assert_eq!(get(b"second"), b"first");
        let entry = std::fs::read(folder.path().join("key")).unwrap();
        std::fs::write(folder.path().join("key"), &entry[..entry.len() - 1]).unwrap();
        assert_eq!(get(b"third"), b"third");
    }
}
