//! A worker that has warmed the runtime up and then only forks, since a copy is ready far sooner than a new process.
//!
//! Only the emulated device can be copied: a GPU's driver keeps state outside the process.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use rustix::process::{Pid, WaitOptions, setpgid, waitpid};

use super::process::Process;
use crate::hip::trace::{self, SharedTrace};
use crate::hip::{self, Enqueue, Stream};
use crate::kernels::Kernel;
use crate::runtime::Emulation;

/// A question is a number. This one asks for a copy's process id, and a process id asks how that copy has ended.
const NEW_COPY: i32 = 0;
const STILL_RUNNING: i32 = -1;
/// A copy's socket, its output and its trace.
const FILES: usize = 3;
/// The main thread, and the one that waits in `poll` for the supervisor's end.
const OWN_THREADS: usize = 2;

/// The supervisor's side.
pub struct Template {
    socket: Mutex<UnixStream>,
    _process: Process,
}

impl Template {
    pub fn new(socket: UnixStream, process: Process) -> Self {
        Self { socket: socket.into(), _process: process }
    }

    /// The copy leads a process group of its own.
    pub fn copy(&self, files: [BorrowedFd; FILES]) -> io::Result<Pid> {
        Pid::from_raw(self.ask(NEW_COPY, &files)?).ok_or(io::ErrorKind::InvalidData.into())
    }

    /// It answers once for a copy that has ended. If the template has been killed, its copies count as killed too.
    pub fn status_of(&self, copy: Pid) -> Option<ExitStatus> {
        let answer = self.ask(copy.as_raw_pid(), &[]).unwrap_or(libc::SIGKILL);
        (answer != STILL_RUNNING).then(|| ExitStatus::from_raw(answer))
    }

    fn ask(&self, question: i32, files: &[BorrowedFd]) -> io::Result<i32> {
        let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(FILES))];
        let (mut enclosed, mut answer) = (SendAncillaryBuffer::new(&mut room), [0; 4]);
        enclosed.push(SendAncillaryMessage::ScmRights(files));
        let mut socket = self.socket.lock().unwrap_or_else(PoisonError::into_inner);
        rustix::net::sendmsg(&*socket, &[IoSlice::new(&question.to_ne_bytes())], &mut enclosed, SendFlags::NOSIGNAL)?;
        socket.read_exact(&mut answer)?;
        Ok(i32::from_ne_bytes(answer))
    }
}

/// Makes a worker fit to be copied. AMD's library compiles its own kernels when a device gets its first work.
pub fn prepare(devices: &[usize]) -> Result<()> {
    let first_work = |&device: &usize| {
        hip::set_device(device as i32)?;
        Kernel::Nothing.with(&[]).enqueue(Stream::NULL)?;
        hip::synchronize_device()
    };
    // Like a leaf, it leaves nothing on the main thread.
    let worked = std::thread::scope(|scope| scope.spawn(|| devices.iter().try_for_each(first_work)).join());
    worked.ok().context("the first work panicked")??;
    Emulation::suspend()?;
    // A thread that has been joined is listed for a moment longer.
    let began = Instant::now();
    while std::fs::read_dir("/proc/self/task")?.count() > OWN_THREADS {
        ensure!(began.elapsed() < Duration::from_millis(200), "the runtime has threads, which a copy would lack");
        std::thread::yield_now();
    }
    Ok(())
}

/// Answers the supervisor's questions, and returns only in a copy. There `socket` has become the copy's own.
pub fn serve(mut socket: &UnixStream) -> Result<()> {
    loop {
        let (question, files) = receive(socket)?;
        let answer = match Pid::from_raw(question) {
            Some(copy) => waitpid(Some(copy), WaitOptions::NOHANG)?.map_or(STILL_RUNNING, |(_, how)| how.as_raw()),
            // SAFETY: `prepare` has seen to it that the only other thread is one that holds no lock.
            None => match unsafe { libc::fork() } {
                -1 => return Err(io::Error::last_os_error().into()),
                0 => return become_a_copy(socket, files),
                // Both sides do this, so that the group exists before either goes on.
                copy => setpgid(Pid::from_raw(copy), None).map(|()| copy)?,
            },
        };
        socket.write_all(&answer.to_ne_bytes())?;
    }
}

fn receive(socket: &UnixStream) -> Result<(i32, Vec<OwnedFd>)> {
    let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(FILES))];
    let (mut enclosed, mut question) = (RecvAncillaryBuffer::new(&mut room), [0; 4]);
    let received =
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut question)], &mut enclosed, RecvFlags::WAITALL)?;
    ensure!(received.bytes == question.len(), "the supervisor has gone");
    let files = match enclosed.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
        _ => Vec::new(),
    };
    Ok((i32::from_ne_bytes(question), files))
}

fn become_a_copy(socket: &UnixStream, files: Vec<OwnedFd>) -> Result<()> {
    let [own_socket, output, trace] = <[OwnedFd; FILES]>::try_from(files).ok().context("a copy lacks its files")?;
    // SAFETY: the descriptor stays open throughout, and is still a socket.
    let replaced = unsafe { libc::dup3(own_socket.as_raw_fd(), socket.as_raw_fd(), libc::O_CLOEXEC) };
    ensure!(replaced >= 0, io::Error::last_os_error());
    setpgid(None, None)?;
    rustix::stdio::dup2_stdout(&output)?;
    rustix::stdio::dup2_stderr(&output)?;
    trace::install(SharedTrace::map(trace.into())?);
    Emulation::resume()
}
