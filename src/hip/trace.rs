//! What a leaf has called so far, kept in memory that the supervisor shares, so that it outlives a crash.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use memmap2::MmapRaw;
use rustix::fs::{MemfdFlags, memfd_create};
use serde::{Deserialize, Serialize};

use super::{Error, Function};

const CALLS_KEPT: usize = 12;
const TEXT_BYTES: usize = 700;
const NO_RETURN: u32 = u32::MAX;
const CALLED: u8 = 1;
const REFUSAL_WANTED: u8 = 2;

/// Only atomic integers, so that any bytes are a valid value, even after a runtime has scribbled on it.
#[repr(C)]
pub struct Trace {
    checks: AtomicUsize,
    faults: AtomicUsize,
    calls: AtomicUsize,
    uses: [AtomicU8; Function::ALL.len()],
    recent: [Entry; CALLS_KEPT],
}

#[repr(C)]
pub(super) struct Entry {
    function: AtomicUsize,
    code: AtomicU32,
    length: AtomicUsize,
    arguments: [AtomicU8; TEXT_BYTES],
}

/// A trace, read out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Activity {
    pub checks: usize,
    pub faults: usize,
    pub apis: Vec<String>,
    pub refusals: Vec<String>,
    /// The last calls, oldest first, with their arguments and results.
    pub calls: Vec<String>,
}

static CURRENT: OnceLock<SharedTrace> = OnceLock::new();

thread_local! {
    static WANTING_REFUSAL: Cell<bool> = const { Cell::new(false) };
    static LAST_CALLED: Cell<Option<Function>> = const { Cell::new(None) };
}

pub(super) fn install(trace: SharedTrace) {
    CURRENT.get_or_init(|| trace);
}

pub fn current() -> &'static Trace {
    CURRENT.get().expect("a runtime is installed before any call")
}

/// Runs `call`, marking the functions that it calls as expected to refuse. Also returns the last of them.
pub fn wanting_refusal<T>(call: impl FnOnce() -> T) -> (T, Option<Function>) {
    WANTING_REFUSAL.set(true);
    LAST_CALLED.set(None);
    let result = call();
    WANTING_REFUSAL.set(false);
    (result, LAST_CALLED.get())
}

impl Trace {
    pub fn clear(&self) {
        self.checks.store(0, Relaxed);
        self.faults.store(0, Relaxed);
        self.calls.store(0, Relaxed);
        self.uses.iter().for_each(|uses| uses.store(0, Relaxed));
    }

    pub fn count_check(&self) {
        self.checks.fetch_add(1, Relaxed);
    }

    /// Notes that an injected fault has changed what a call does.
    pub fn count_fault(&self) {
        self.faults.fetch_add(1, Relaxed);
    }

    pub fn checks(&self) -> usize {
        self.checks.load(Relaxed)
    }

    pub fn apis(&self) -> Vec<Function> {
        self.functions_marked(CALLED)
    }

    pub fn activity(&self, with_calls: bool) -> Activity {
        let names = |mark: u8| self.functions_marked(mark).iter().map(Function::to_string).collect();
        let calls = self.recent().filter(|_| with_calls).filter_map(Entry::describe).collect();
        Activity {
            checks: self.checks(),
            faults: self.faults.load(Relaxed),
            apis: names(CALLED),
            refusals: names(REFUSAL_WANTED),
            calls,
        }
    }

    /// The latest call that has not returned.
    pub fn pending_call(&self) -> Option<Function> {
        self.recent().filter(|entry| entry.code.load(Relaxed) == NO_RETURN).last()?.function()
    }

    fn recent(&self) -> impl Iterator<Item = &Entry> {
        let calls = self.calls.load(Relaxed);
        (calls.saturating_sub(CALLS_KEPT)..calls).map(|call| &self.recent[call % CALLS_KEPT])
    }

    pub(super) fn enter(&self, function: Function, arguments: &str, refusal_wanted: bool) -> &Entry {
        LAST_CALLED.set(Some(function));
        let marks = if refusal_wanted || WANTING_REFUSAL.get() { CALLED | REFUSAL_WANTED } else { CALLED };
        self.uses[function as usize].fetch_or(marks, Relaxed);
        let entry = &self.recent[self.calls.fetch_add(1, Relaxed) % CALLS_KEPT];
        entry.function.store(function as usize, Relaxed);
        entry.code.store(NO_RETURN, Relaxed);
        entry.length.store(arguments.len(), Relaxed);
        entry.arguments.iter().zip(arguments.bytes()).for_each(|(slot, byte)| slot.store(byte, Relaxed));
        entry
    }

    fn functions_marked(&self, mark: u8) -> Vec<Function> {
        Function::ALL
            .iter()
            .copied()
            .filter(|&function| self.uses[function as usize].load(Relaxed) & mark != 0)
            .collect()
    }
}

impl Entry {
    pub(super) fn leave(&self, code: Error) {
        self.code.store(code.0, Relaxed);
    }

    fn function(&self) -> Option<Function> {
        Function::ALL.get(self.function.load(Relaxed)).copied()
    }

    fn describe(&self) -> Option<String> {
        let function = self.function()?;
        let length = self.length.load(Relaxed);
        let bytes: Vec<u8> = self.arguments.iter().take(length).map(|byte| byte.load(Relaxed)).collect();
        let call =
            format!("{function}({}{})", String::from_utf8_lossy(&bytes), if length > TEXT_BYTES { "..." } else { "" });
        Some(match self.code.load(Relaxed) {
            NO_RETURN => format!("{call} did not return"),
            code => format!("{call} = {:?}", Error(code)),
        })
    }
}

/// A [`Trace`] in a memory file.
pub struct SharedTrace {
    file: File,
    mapping: MmapRaw,
}

impl SharedTrace {
    pub fn create() -> io::Result<Self> {
        Self::map(memfd_create("hip-graph-cts-trace", MemfdFlags::CLOEXEC)?.into())
    }

    /// Opens the trace whose [`Self::path`] this is.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::map(File::options().read(true).write(true).open(path)?)
    }

    pub fn path(&self) -> PathBuf {
        format!("/proc/{}/fd/{}", std::process::id(), self.file.as_raw_fd()).into()
    }

    fn map(file: File) -> io::Result<Self> {
        file.set_len(size_of::<Trace>() as u64)?;
        Ok(Self { mapping: MmapRaw::map_raw(&file)?, file })
    }
}

impl std::ops::Deref for SharedTrace {
    type Target = Trace;

    fn deref(&self) -> &Trace {
        // SAFETY: the mapping is page-aligned, as large as a `Trace` and alive as long as `self`. A `Trace` is all
        // atomics, so the other process may write to it.
        unsafe { &*self.mapping.as_ptr().cast() }
    }
}
