//! A value in memory that the supervisor shares with its workers.

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use memmap2::MmapRaw;
use rustix::fs::{MemfdFlags, memfd_create};

/// # Safety
/// The type has only atomic integers, so any bytes are a valid value and another process may write them at any time.
pub unsafe trait Atomics: Sync {}

// SAFETY: it is one.
unsafe impl Atomics for AtomicU64 {}

/// It starts as zeros, at the start of a memory file.
pub struct Shared<T> {
    pub(super) file: File,
    mapping: MmapRaw,
    value: PhantomData<T>,
}

impl<T: Atomics> Shared<T> {
    pub fn create() -> io::Result<Self> {
        Self::map(memfd_create("hip-graph-cts", MemfdFlags::CLOEXEC)?.into())
    }

    /// Opens the one whose [`Self::path`] this is.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::map(File::options().read(true).write(true).open(path)?)
    }

    pub fn path(&self) -> PathBuf {
        format!("/proc/{}/fd/{}", std::process::id(), self.file.as_raw_fd()).into()
    }

    pub fn map(file: File) -> io::Result<Self> {
        file.set_len(size_of::<T>() as u64)?;
        Ok(Self { mapping: MmapRaw::map_raw(&file)?, file, value: PhantomData })
    }
}

impl<T> AsFd for Shared<T> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl<T: Atomics> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the mapping is page-aligned, as large as a `T` and alive as long as `self`, and `T` is `Atomics`.
        unsafe { &*self.mapping.as_ptr().cast() }
    }
}
