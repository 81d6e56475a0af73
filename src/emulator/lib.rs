//! A stand-in for `libhsa-runtime64.so.1`, on which AMD's unmodified HIP library runs without a GPU.
//!
//! No machine code runs: a dispatch finds a CPU twin by the kernel's name. `build.rs` builds this crate alone, so it
//! uses nothing but `std`. Where HSA's header promises a valid pointer, the exported function takes a reference.

mod access;
mod agent;
mod architecture;
mod batch_copy;
mod blit;
mod copy;
#[cfg(test)]
#[path = "../../tests/support/damage.rs"]
mod damage;
mod elf;
mod executable;
mod foreign;
mod hidden_arguments;
mod image;
mod memory;
mod message_pack;
mod order;
mod packet;
mod pages;
mod provisions;
mod queue;
mod rest;
#[path = "../kernels/shadow.rs"]
mod shadow;
mod signal;
mod suspension;
mod system;
mod turns;
#[path = "../kernels/twins.rs"]
mod twins;
mod unsupported;
mod virtual_memory;

use std::ffi::c_void;
use std::mem::MaybeUninit;

type Status = u32;
const SUCCESS: Status = 0;
const ERROR: Status = 0x1000;
const INVALID_ARGUMENT: Status = 0x1001;
const INVALID_ALLOCATION: Status = 0x1003;
const OUT_OF_RESOURCES: Status = 0x1008;
const INCOMPATIBLE_ARGUMENTS: Status = 0x100d;
const INVALID_CODE_OBJECT: Status = 0x1010;
const INVALID_SYMBOL_NAME: Status = 0x1013;

/// A result parameter.
type Out<'a, T> = &'a mut MaybeUninit<T>;

fn give<T>(out: Out<T>, value: T) -> Status {
    out.write(value);
    SUCCESS
}

/// The `void*` of a `get_info` call, whose type depends on the attribute. Only HSA's caller can make one, and
/// vouches for it as for a reference.
#[repr(transparent)]
struct Answer(*mut c_void);

impl Answer {
    fn give<T>(self, value: T) -> Status {
        // SAFETY: HSA's caller provides room for the attribute's type, and each use here gives that type.
        unsafe { self.0.cast::<T>().write_unaligned(value) };
        SUCCESS
    }

    fn give_text(self, text: &str) -> Status {
        let bytes = [text.as_bytes(), &[0]].concat();
        // SAFETY: HSA's caller provides room for the attribute's longest text, and ours are shorter.
        unsafe { self.0.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
        SUCCESS
    }
}

/// An array parameter, which may be null when it is empty.
///
/// # Safety
/// `start` points to `count` items that outlive the result.
unsafe fn list<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller vouches for the items.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, count) } }
}

/// Calls `visit` with each handle until it returns anything but success.
fn iterate<T>(handles: impl IntoIterator<Item = T>, visit: impl FnMut(T) -> Status) -> Status {
    handles.into_iter().map(visit).find(|&status| status != SUCCESS).unwrap_or(SUCCESS)
}

/// Says what is wrong, in a form that the supervisor puts into the leaf's message.
fn complain(problem: &str) {
    eprintln!("emulated device: {problem}");
}

/// Says that the library has asked for something that we lack. The supervisor then blames the library for no failure
/// of that leaf.
fn gap(what: &str) {
    eprintln!("the emulated device lacks {what}, which is a gap in hip-graph-cts and no defect of the library");
}

/// For a gap that no status can report.
fn fatal_gap(what: &str) -> ! {
    gap(what);
    std::process::abort()
}

/// Ends the process, as a fault on a GPU does. Going on could let a case pass without its work having run.
fn fault(problem: &str) -> ! {
    complain(problem);
    std::process::abort()
}
