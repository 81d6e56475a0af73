//! What a leaf has called so far, kept in memory that the supervisor shares, so that it outlives a crash.

use std::cell::Cell;
use std::fmt::{self, Display, Write};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU8, AtomicUsize};

use memmap2::MmapRaw;
use rustix::fs::{MemfdFlags, memfd_create};
use serde::{Deserialize, Serialize};

use super::Function;

pub const STEPS_KEPT: usize = 12;
const NO_CALL: usize = usize::MAX;
const CALLED: u8 = 1;
const REFUSAL_WANTED: u8 = 2;
/// A recording ends here.
const MOST_APPENDED: usize = 1 << 30;

/// Only atomic integers, so that any bytes are a valid value, even after a runtime has scribbled on it.
#[repr(C)]
pub struct Trace {
    checks: AtomicUsize,
    faults: AtomicUsize,
    uses: [AtomicU8; Function::ALL.len()],
    calls: AtomicUsize,
    /// The functions of the last calls, until they return.
    pending: [AtomicUsize; STEPS_KEPT],
    steps: AtomicUsize,
    recent: [Text<700>; STEPS_KEPT],
    /// The step of a script that a replay has reached.
    replayed: AtomicUsize,
    stack: Text<16000>,
    /// What has failed in a subcase that has ended, for a later one may crash.
    earlier: Text<8000>,
    /// Every problem so far, for the same reason.
    sightings: Text<{ 1 << 20 }>,
    /// How many bytes follow the trace in its file.
    appended: AtomicUsize,
}

/// The start of a text.
#[repr(C)]
struct Text<const BYTES: usize> {
    length: AtomicUsize,
    bytes: [AtomicU8; BYTES],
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
    /// Of a crash, innermost first.
    pub stack: Vec<String>,
}

/// No lock, since the handler of a crash reads it.
static CURRENT: AtomicPtr<SharedTrace> = AtomicPtr::new(std::ptr::null_mut());

thread_local! {
    static WANTING_REFUSAL: Cell<bool> = const { Cell::new(false) };
    static LAST_CALLED: Cell<Option<Function>> = const { Cell::new(None) };
}

/// A forked process replaces the one that it has inherited.
pub fn install(trace: SharedTrace) {
    CURRENT.store(Box::into_raw(trace.into()), Release);
}

pub fn current() -> &'static SharedTrace {
    // SAFETY: it is null, or a box that is never freed.
    unsafe { CURRENT.load(Acquire).as_ref() }.expect("a runtime is installed before any call")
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
        let counts = [&self.checks, &self.faults, &self.calls, &self.steps, &self.replayed, &self.appended];
        let lengths = [&self.stack.length, &self.earlier.length, &self.sightings.length];
        counts.into_iter().chain(lengths).for_each(|count| count.store(0, Relaxed));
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
        let calls = latest(&self.recent, &self.steps).filter(|_| with_calls).map(Text::read).collect();
        Activity {
            checks: self.checks(),
            faults: self.faults.load(Relaxed),
            apis: names(CALLED),
            refusals: names(REFUSAL_WANTED),
            calls,
            stack: Vec::new(),
        }
    }

    /// The latest call that has not returned.
    pub fn pending_call(&self) -> Option<Function> {
        latest(&self.pending, &self.calls).filter_map(|it| Function::ALL.get(it.load(Relaxed))).last().copied()
    }

    /// Makes a call, leaving word of it beforehand in case it never returns.
    pub(super) fn during<T>(&self, function: Function, refusal_wanted: bool, call: impl FnOnce() -> T) -> T {
        LAST_CALLED.set(Some(function));
        let marks = if refusal_wanted || WANTING_REFUSAL.get() { CALLED | REFUSAL_WANTED } else { CALLED };
        self.uses[function as usize].fetch_or(marks, Relaxed);
        let pending = &self.pending[self.calls.fetch_add(1, Relaxed) % STEPS_KEPT];
        pending.store(function as usize, Relaxed);
        let result = call();
        pending.store(NO_CALL, Relaxed);
        result
    }

    /// Keeps the step of that number, or its newer form, if it is among the last.
    pub fn show(&self, number: usize, step: &dyn Display) {
        if number + STEPS_KEPT >= self.steps.fetch_max(number + 1, Relaxed) {
            self.recent[number % STEPS_KEPT].set(step);
        }
    }

    pub fn note_stack(&self, stack: &dyn Display) {
        self.stack.set(stack);
    }

    pub fn stack(&self) -> String {
        self.stack.read()
    }

    pub fn note_earlier(&self, text: &str) {
        self.earlier.set(&text);
    }

    pub fn earlier(&self) -> String {
        self.earlier.read()
    }

    /// One thread at a time may.
    pub fn add_sighting(&self, text: &str) {
        _ = (&self.sightings).write_str(text);
    }

    pub fn sightings(&self) -> String {
        self.sightings.read()
    }

    pub fn note_replayed(&self, step: usize) {
        self.replayed.store(step, Relaxed);
    }

    pub fn replayed(&self) -> usize {
        self.replayed.load(Relaxed)
    }

    fn functions_marked(&self, mark: u8) -> Vec<Function> {
        Function::ALL
            .iter()
            .copied()
            .filter(|&function| self.uses[function as usize].load(Relaxed) & mark != 0)
            .collect()
    }
}

/// The entries of a ring, oldest first.
fn latest<'a, T>(ring: &'a [T; STEPS_KEPT], count: &AtomicUsize) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let count = count.load(Relaxed);
    (count.saturating_sub(STEPS_KEPT)..count).map(|number| &ring[number % STEPS_KEPT])
}

impl<const BYTES: usize> Text<BYTES> {
    fn set(mut self: &Self, text: &dyn Display) {
        self.length.store(0, Relaxed);
        _ = write!(self, "{text}");
    }

    fn read(&self) -> String {
        let length = self.length.load(Relaxed);
        let bytes: Vec<u8> = self.bytes.iter().take(length).map(|byte| byte.load(Relaxed)).collect();
        format!("{}{}", String::from_utf8_lossy(&bytes), if length > BYTES { "..." } else { "" })
    }
}

impl<const BYTES: usize> Write for &Text<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let start = self.length.load(Relaxed);
        self.length.store(start.saturating_add(text.len()), Relaxed);
        let room = self.bytes.get(start..).ok_or(fmt::Error)?;
        room.iter().zip(text.bytes()).for_each(|(slot, byte)| slot.store(byte, Relaxed));
        Ok(())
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

    /// Adds to what follows the trace in its file. One thread at a time may.
    pub fn append(&self, bytes: &[u8]) {
        let start = self.appended.load(Relaxed);
        if start < MOST_APPENDED && self.file.write_all_at(bytes, (size_of::<Trace>() + start) as u64).is_ok() {
            self.appended.fetch_add(bytes.len(), Relaxed);
        }
    }

    pub fn appended(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.appended.load(Relaxed).min(MOST_APPENDED)];
        self.file.read_exact_at(&mut bytes, size_of::<Trace>() as u64).map_or(Vec::new(), |()| bytes)
    }

    pub fn map(file: File) -> io::Result<Self> {
        file.set_len(size_of::<Trace>() as u64)?;
        Ok(Self { mapping: MmapRaw::map_raw(&file)?, file })
    }
}

impl AsFd for SharedTrace {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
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
