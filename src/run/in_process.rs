//! A worker that is a thread of the supervisor, for a debugger.

use std::io::Write;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};

use super::worker;

static SOCKET: OnceLock<UnixStream> = OnceLock::new();
static RUNTIME_HAS_EXITED: AtomicBool = AtomicBool::new(false);

pub fn start(socket: UnixStream) -> Result<()> {
    ensure!(SOCKET.set(socket).is_ok(), "--in-process has only one worker, and that has ended");
    // SAFETY: the handler is a function of this program, which stays loaded.
    unsafe { libc::atexit(hold_back_an_exit) };
    std::thread::spawn(|| worker::serve(SOCKET.wait()));
    Ok(())
}

/// Turns the runtime's call of `exit` into the loss of the worker, so that the run still ends with its reports.
extern "C" fn hold_back_an_exit() {
    // No leaf runs on the main thread.
    if rustix::thread::gettid() == rustix::process::getpid() {
        return;
    }
    RUNTIME_HAS_EXITED.store(true, Relaxed);
    _ = SOCKET.wait().shutdown(Shutdown::Both);
    loop {
        std::thread::park();
    }
}

pub fn runtime_has_exited() -> bool {
    RUNTIME_HAS_EXITED.load(Relaxed)
}

/// `exit` cannot be called a second time, so after the runtime's the process has to end without it.
pub fn end_if_exit_was_held(code: u8) {
    if runtime_has_exited() {
        _ = std::io::stdout().flush();
        // SAFETY: it only ends the process.
        unsafe { libc::_exit(code.into()) }
    }
}
