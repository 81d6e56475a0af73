//! Anonymous memory mappings, which `std` links but does not wrap.

use std::ffi::c_int;

pub const SIZE: usize = 4096;

unsafe extern "C" {
    fn mmap(address: usize, bytes: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> usize;
    fn mprotect(address: usize, bytes: usize, protection: c_int) -> c_int;
    fn munmap(address: usize, bytes: usize) -> c_int;
}

fn protection(accessible: bool) -> c_int {
    const READ_AND_WRITE: c_int = 3;
    if accessible { READ_AND_WRITE } else { 0 }
}

/// Anonymous pages, unmapped on drop.
pub struct Pages {
    pub start: usize,
    pub bytes: usize,
}

impl Pages {
    pub fn new(bytes: usize, accessible: bool) -> Option<Self> {
        const PRIVATE_ANONYMOUS_NORESERVE: c_int = 0x4022;
        let bytes = bytes.checked_next_multiple_of(SIZE)?;
        // SAFETY: a new anonymous mapping disturbs nothing.
        let start = unsafe { mmap(0, bytes, protection(accessible), PRIVATE_ANONYMOUS_NORESERVE, -1, 0) };
        (start != usize::MAX).then(|| Self { start, bytes })
    }

    /// Nothing if the kernel refuses.
    pub fn made_accessible(self, accessible: bool) -> Option<Self> {
        // SAFETY: the range is this mapping, and nothing borrows from it.
        (unsafe { mprotect(self.start, self.bytes, protection(accessible)) } == 0).then_some(self)
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: `new` mapped exactly this range.
        unsafe { munmap(self.start, self.bytes) };
    }
}
