//! Leaves the stack of a crash in the shared trace, by library and symbol.

use std::ffi::{CStr, c_int, c_void};
use std::fmt;
use std::ptr::null_mut;
use std::sync::OnceLock;

use super::symbols::describe;
use crate::hip::trace::{self, Trace};

const SIGNALS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGILL, libc::SIGFPE];
const FRAMES: usize = 40;
/// The handler, and the C library's return from it.
const OWN_FRAMES: usize = 2;

/// What handled each signal before. Rust's handler tells an overflow of the stack from another fault.
static EARLIER: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

pub fn note_on_a_crash() {
    // SAFETY: zeros are a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` calls for.
    let install = |signal: c_int| unsafe {
        let [mut ours, mut earlier] = std::mem::zeroed::<[libc::sigaction; 2]>();
        (ours.sa_sigaction, ours.sa_flags) = (on_signal as *const () as usize, libc::SA_SIGINFO | libc::SA_ONSTACK);
        libc::sigaction(signal, &ours, &mut earlier);
        earlier
    };
    // SAFETY: there is room for one frame. The first call loads the unwinder, which a handler must not do.
    unsafe { libc::backtrace(&mut null_mut(), 1) };
    EARLIER.get_or_init(|| SIGNALS.map(install));
}

extern "C" fn on_signal(signal: c_int, info: &libc::siginfo_t, _: *mut c_void) {
    let mut frames = [null_mut(); FRAMES];
    // SAFETY: each action came from `sigaction`, and there is room for that many frames.
    let count = unsafe {
        // First, so that a fault while unwinding ends the process.
        for (&signal, earlier) in SIGNALS.iter().zip(EARLIER.get().into_iter().flatten()) {
            libc::sigaction(signal, earlier, null_mut());
        }
        libc::backtrace(frames.as_mut_ptr(), FRAMES as c_int) as usize
    };
    trace::current().note_stack(&Stack(frames.get(OWN_FRAMES..count).unwrap_or_default()));
    // A fault comes again on return. A signal that was sent does not.
    if info.si_code <= 0 {
        _ = signal_hook::low_level::raise(signal);
    }
}

/// The frames that a worker has left in `trace`, innermost first.
pub fn frames_in(trace: &Trace) -> Vec<String> {
    let frame =
        |line: &str| line.split_once(' ').and_then(|(offset, library)| Some(describe(library, offset.parse().ok()?)));
    trace.stack().lines().filter_map(frame).collect()
}

/// A line for each frame, with its offset and its library. It allocates nothing, since the heap may be what is broken.
struct Stack<'a>(&'a [*mut c_void]);

impl fmt::Display for Stack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: `dladdr` takes any address, and the name that it gives lives as long as its library.
        let place = |address: *const c_void| unsafe {
            let mut found: libc::Dl_info = std::mem::zeroed();
            let is_known = libc::dladdr(address, &mut found) != 0;
            (found.dli_fbase.addr(), is_known.then(|| CStr::from_ptr(found.dli_fname).to_str().ok()).flatten())
        };
        let (own, mut was_foreign) = (place(on_signal as *const c_void).0, false);
        for &frame in self.0 {
            let (start, library) = place(frame);
            // How the suite came to call the runtime is always the same.
            if start == own && was_foreign {
                break;
            }
            was_foreign = start != own;
            writeln!(f, "{} {}", frame.addr() - start, library.unwrap_or("?"))?;
        }
        Ok(())
    }
}

/// Where a thread's handlers run. The one that Rust gives it is too small to unwind on.
struct SignalStack(#[expect(dead_code, reason = "the kernel uses it")] Vec<u8>);

impl Drop for SignalStack {
    fn drop(&mut self) {
        let none = libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
        // SAFETY: it only stops the use of this memory.
        unsafe { libc::sigaltstack(&none, null_mut()) };
    }
}

/// Readies the calling thread to note an overflow of its stack.
pub(super) fn make_room() {
    thread_local! {
        static ROOM: SignalStack = {
            let mut room: Vec<u8> = Vec::with_capacity(96 << 10);
            let stack = libc::stack_t { ss_sp: room.as_mut_ptr().cast(), ss_flags: 0, ss_size: room.capacity() };
            // SAFETY: the memory is put out of use before it is freed.
            unsafe { libc::sigaltstack(&stack, null_mut()) };
            SignalStack(room)
        };
    }
    ROOM.with(|_| ());
}
