//! Appends entries to a file that is mapped into memory, so that they outlive a crash and cost no system call.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use crate::FOLDER;
use crate::wire::{self, Kind};

const WINDOW: usize = 1 << 20;
const PAGE: usize = 4096;
/// Kept free at the end of each window, for the entry which says that there will be no more.
const LAST_WORDS: usize = 256;
const READ_AND_WRITE: c_int = 3;
/// With its pages at hand, which is quicker than a fault for each.
const SHARED_AND_POPULATED: c_int = 0x8001;

unsafe extern "C" {
    fn mmap(address: *mut c_void, size: usize, access: c_int, flags: c_int, file: c_int, offset: usize) -> *mut c_void;
    fn munmap(address: *mut c_void, size: usize) -> c_int;
    safe fn posix_fallocate(file: c_int, offset: usize, size: usize) -> c_int;
    safe fn pthread_atfork(prepare: Option<Hook>, parent: Option<Hook>, child: Option<Hook>) -> c_int;
}

type Hook = extern "C" fn();

#[derive(Default)]
struct Spool {
    /// It is opened anew for each window, since a program may close every descriptor.
    path: Option<PathBuf>,
    /// The address of the window, and its place in the file.
    window: usize,
    start: usize,
    size: usize,
    /// In the file.
    position: usize,
    has_ended: bool,
}

static SPOOL: AtomicPtr<Mutex<Spool>> = AtomicPtr::new(null_mut());

/// A child gets a spool of its own, and another thread may have held the parent's lock.
extern "C" fn forget_the_parents() {
    SPOOL.store(null_mut(), Ordering::Release);
}

pub fn append(entry: &[u8]) {
    static WATCH_FORKS: Once = Once::new();
    if SPOOL.load(Ordering::Acquire).is_null() {
        WATCH_FORKS.call_once(|| _ = pthread_atfork(None, None, Some(forget_the_parents)));
        _ = SPOOL.compare_exchange(null_mut(), Box::into_raw(Box::default()), Ordering::AcqRel, Ordering::Acquire);
    }
    // SAFETY: it has been set above, and is never freed.
    let mut spool = unsafe { &*SPOOL.load(Ordering::Acquire) }.lock().unwrap_or_else(PoisonError::into_inner);
    if spool.has_ended {
        return;
    }
    match spool.make_room(entry.len() + LAST_WORDS) {
        Ok(()) => spool.write(entry),
        Err(error) => spool.end(&error),
    }
}

impl Spool {
    fn make_room(&mut self, bytes: usize) -> io::Result<()> {
        if self.position + bytes <= self.start + self.size {
            return Ok(());
        }
        let (file, start, size) = (self.open()?, self.position / PAGE * PAGE, WINDOW + bytes.next_multiple_of(PAGE));
        // Without it, a full disk would be a signal.
        match posix_fallocate(file.as_raw_fd(), start, size) {
            0 => {}
            code => return Err(io::Error::from_raw_os_error(code)),
        }
        // SAFETY: it maps a file of our own at a new address, and nothing refers to the old window.
        unsafe {
            let window = mmap(null_mut(), size, READ_AND_WRITE, SHARED_AND_POPULATED, file.as_raw_fd(), start);
            if window.addr() == usize::MAX {
                return Err(io::Error::last_os_error());
            }
            if self.size > 0 {
                munmap(std::ptr::with_exposed_provenance_mut(self.window), self.size);
            }
            (self.window, self.start, self.size) = (window.expose_provenance(), start, size);
        }
        Ok(())
    }

    fn open(&mut self) -> io::Result<File> {
        // An id is not enough, since a process keeps it when it becomes another program.
        let now = || std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = || FOLDER.join(format!("{}{}_{}", wire::SPOOL_PREFIX, now(), std::process::id()));
        File::options().read(true).write(true).create(true).truncate(false).open(self.path.get_or_insert_with(name))
    }

    fn write(&mut self, entry: &[u8]) {
        let place = std::ptr::with_exposed_provenance_mut::<u8>(self.window + self.position - self.start);
        // SAFETY: the window has room for it there, at an aligned address. A reader takes it only once it has a size.
        unsafe {
            place.copy_from(entry.as_ptr(), entry.len());
            AtomicU32::from_ptr(place.cast()).store(entry.len() as u32, Ordering::Release);
        }
        self.position += wire::room_for(entry.len());
    }

    fn end(&mut self, error: &io::Error) {
        self.has_ended = true;
        let cause = format!("its spool could not grow: {}", error.kind());
        if self.size > 0 {
            self.write(&wire::begin_entry(Kind::Lost, 0, 0, cause.as_bytes()));
        }
    }
}
