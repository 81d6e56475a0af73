//! A child process in a group of its own, and the end of what it prints.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::poison::Heap;
use super::template::Template;
use crate::hip::trace::SharedTrace;
use crate::results::Variables;

const OUTPUT_KEPT: usize = 4096;
const GRACE: Duration = Duration::from_secs(1);

/// Dropping it ends the whole group.
pub struct Process {
    origin: Origin,
    status: Option<ExitStatus>,
    /// Standard output and error together, until they are closed.
    printed: Option<PipeReader>,
    tail: Vec<u8>,
}

enum Origin {
    Spawned(Child),
    Copied(Pid, Arc<Template>),
}

impl Process {
    /// Its own group keeps a terminal's Ctrl-C away from it, and lets us end its children too.
    pub fn spawn(words: &[OsString], environment: &Variables, heap: Heap, input: UnixStream) -> io::Result<Self> {
        let (printed, writer) = output_pipe()?;
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            // The worker's limit on cores is not zero, and ROCr from 7.2 ignores any other when cores go to a pipe.
            .env("HSA_DISABLE_COREDUMP_ON_EXCEPTION", "1")
            .envs(heap.variable())
            .envs(environment)
            .stdin(OwnedFd::from(input))
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .process_group(0);
        Ok(Self::new(Origin::Spawned(command.spawn()?), printed))
    }

    pub fn copy_of(template: &Arc<Template>, input: UnixStream, trace: &SharedTrace) -> io::Result<Self> {
        let (printed, writer) = output_pipe()?;
        let copy = template.copy([input.as_fd(), writer.as_fd(), trace.as_fd()])?;
        Ok(Self::new(Origin::Copied(copy, template.clone()), printed))
    }

    fn new(origin: Origin, printed: PipeReader) -> Self {
        Self { origin, status: None, printed: Some(printed), tail: Vec::new() }
    }

    pub fn is_a_copy(&self) -> bool {
        matches!(self.origin, Origin::Copied(..))
    }

    pub fn printed(&self) -> Option<&PipeReader> {
        self.printed.as_ref()
    }

    /// Reads what is waiting, but not for ever: the process may print without end.
    pub fn drain(&mut self) {
        let Some(pipe) = &self.printed else { return };
        if pipe.take(1 << 20).read_to_end(&mut self.tail).is_ok_and(|count| count == 0) {
            self.printed = None;
        }
        self.tail.drain(..self.tail.len().saturating_sub(OUTPUT_KEPT));
    }

    /// The end of what it has printed since this was last called.
    pub fn take_output(&mut self) -> String {
        self.drain();
        String::from_utf8_lossy(&std::mem::take(&mut self.tail)).into()
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.status = self.status.or_else(|| match &mut self.origin {
            Origin::Spawned(child) => child.try_wait().ok().flatten(),
            Origin::Copied(copy, template) => template.status_of(*copy),
        });
        self.status
    }

    pub fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        while self.status().is_none() && began.elapsed() < limit {
            self.drain();
            std::thread::sleep(Duration::from_micros(500));
        }
        self.status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let group = match &self.origin {
            Origin::Spawned(child) => Pid::from_child(child),
            Origin::Copied(copy, _) => *copy,
        };
        for signal in [Signal::TERM, Signal::KILL] {
            _ = kill_process_group(group, signal);
            // Bounded even after KILL, since a process that is stuck in a GPU driver may never end.
            self.wait(GRACE);
        }
    }
}

/// Reading it never blocks.
fn output_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader, writer))
}

/// Waits until the socket or the pipe has something to read, and says which do.
pub fn readable(socket: &UnixStream, pipe: Option<&PipeReader>, limit: Duration) -> [bool; 2] {
    let mut watched = vec![PollFd::new(socket, PollFlags::IN)];
    watched.extend(pipe.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
    // A signal may end the wait early, with nothing ready.
    _ = poll(&mut watched, Timespec::try_from(limit).ok().as_ref());
    [0, 1].map(|index| watched.get(index).is_some_and(|file| !file.revents().is_empty()))
}
