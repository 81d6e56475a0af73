//! Reads this process's memory in a way that cannot fault. The tap uses this file too, so it needs only `std`.

use std::ffi::{c_int, c_ulong};
use std::ops::Range;

/// Room for a `pthread_attr_t`.
type Attributes = [usize; 8];
/// An `iovec`: an address and a size.
type Span = [usize; 2];

unsafe extern "C" {
    safe fn pthread_self() -> usize;
    fn pthread_getattr_np(thread: usize, attributes: &mut Attributes) -> c_int;
    fn pthread_attr_getstack(attributes: &Attributes, start: &mut usize, size: &mut usize) -> c_int;
    fn pthread_attr_destroy(attributes: &mut Attributes) -> c_int;
    fn process_vm_readv(pid: u32, to: &Span, tos: c_ulong, from: &Span, froms: c_ulong, flags: c_ulong) -> isize;
}

/// The addresses of the calling thread's stack.
pub fn own_stack() -> Range<usize> {
    thread_local! {
        static STACK: Range<usize> = {
            let (mut attributes, mut start, mut size) = (Attributes::default(), 0, 0);
            // SAFETY: the attributes are read and destroyed only if the first call has made them.
            unsafe {
                if pthread_getattr_np(pthread_self(), &mut attributes) == 0 {
                    pthread_attr_getstack(&attributes, &mut start, &mut size);
                    pthread_attr_destroy(&mut attributes);
                }
            }
            start..start + size
        };
    }
    STACK.with(Range::clone)
}

/// Returns whether all of the memory could be read.
pub fn peek_into(address: usize, bytes: &mut [u8]) -> bool {
    let (stack, size) = (own_stack(), bytes.len());
    let here = (&raw const size).addr();
    // Most arguments are a caller's variables, which need no system call. A coroutine has a stack of its own.
    if stack.contains(&here) && address >= here && address.checked_add(size).is_some_and(|end| end <= stack.end) {
        for (byte, at) in bytes.iter_mut().zip(address..) {
            // SAFETY: the stack from here to its end is mapped. The read is volatile, as a struct may have padding.
            *byte = unsafe { std::ptr::with_exposed_provenance::<u8>(at).read_volatile() };
        }
        return true;
    }
    let to = [bytes.as_mut_ptr().expose_provenance(), size];
    // SAFETY: the kernel writes at most `size` bytes to `bytes`, and checks the other range itself.
    unsafe { process_vm_readv(std::process::id(), &to, 1, &[address, size], 1, 0) == size as isize }
}

/// Nothing if the memory cannot be read.
#[allow(dead_code, reason = "the tap reads into its own buffer")]
pub fn peek(address: usize, size: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; size];
    peek_into(address, &mut bytes).then_some(bytes)
}
