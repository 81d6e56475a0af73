//! A shared library that stays loaded until the process ends.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io::Write;
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use libloading::os::unix::{self, RTLD_GLOBAL, RTLD_LOCAL, RTLD_NOW};
use object::{Object, ObjectSymbol};
use rustix::fs::{MemfdFlags, memfd_create};
use sha2::{Digest, Sha256};

use crate::hip::Ptr;

#[derive(Clone, Copy)]
pub struct Library(&'static unix::Library);

impl Library {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, RTLD_LOCAL)
    }

    /// Also offers the library's symbols to those loaded later.
    pub fn open_global(path: &Path) -> Result<Self> {
        Self::open_with(path, RTLD_GLOBAL)
    }

    fn open_with(path: &Path, scope: i32) -> Result<Self> {
        // SAFETY: this runs the library's constructors. It is the code under test, in a process that may be lost.
        let opened = unsafe { unix::Library::open(Some(path), RTLD_NOW | scope) };
        let library = opened.map_err(|error| anyhow!("{}", anyhow!(error).root_cause()))?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    /// Looks in the library, then in those that it links.
    pub fn address(&self, name: &str) -> Option<Ptr> {
        // SAFETY: any symbol's address is a valid raw pointer.
        unsafe { self.function::<*const ()>(name) }.ok().map(Ptr::of).filter(|address| !address.is_null())
    }

    /// # Safety
    /// `F` is the type of that function.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        unsafe { self.0.get::<F>(name) }
            .map(|symbol| *symbol)
            .ok()
            .with_context(|| format!("it does not export {name}"))
    }

    /// The file that defines `name`.
    pub fn file_of(&self, name: &str) -> Option<PathBuf> {
        self.address(name).and_then(file_at)
    }
}

/// It stays open, and is named by our process id, so that a debugger or another program can read it.
pub fn file_in_memory(name: &str, contents: &[u8]) -> std::io::Result<PathBuf> {
    let mut file = File::from(memfd_create(name, MemfdFlags::CLOEXEC)?);
    file.write_all(contents)?;
    Ok(format!("/proc/{}/fd/{}", std::process::id(), file.into_raw_fd()).into())
}

/// The file that is mapped at `address`.
pub fn file_at(address: Ptr) -> Option<PathBuf> {
    // SAFETY: zeros make a valid `Dl_info`, and on success its file name is a C string.
    let name = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(address.as_raw(), &mut found) != 0).then(|| CStr::from_ptr(found.dli_fname))?
    };
    Path::new(OsStr::from_bytes(name.to_bytes())).canonicalize().ok()
}

pub fn exports_of(file: &Path) -> Vec<String> {
    let bytes = std::fs::read(file).unwrap_or_default();
    let Ok(object) = object::File::parse(&bytes[..]) else { return Vec::new() };
    let defined = object.dynamic_symbols().filter(|symbol| symbol.is_definition());
    defined.filter_map(|symbol| symbol.name().ok().map(String::from)).collect()
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text in a C character array.
pub(super) fn text_in(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}
