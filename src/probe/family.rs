//! A program and all its descendants, in a process that has no other children.

use std::collections::BTreeSet;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait};

/// A process that is stuck in a GPU driver may never end.
const PATIENCE: Duration = Duration::from_secs(5);

/// Dropping it ends them all.
pub struct Family {
    pub program: Child,
    status: Option<ExitStatus>,
}

impl Family {
    /// Orphans come to this process, so not even one that starts a new session gets away.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        set_child_subreaper(Some(getpid()))?;
        Ok(Self { program: command.process_group(0).spawn()?, status: None })
    }

    /// How the program ended, once it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.reap();
        self.status
    }

    /// Returns whether any child is left.
    fn reap(&mut self) -> bool {
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some((pid, status))) if pid == Pid::from_child(&self.program) => {
                    self.status.get_or_insert(ExitStatus::from_raw(status.as_raw()));
                }
                Ok(Some(_)) => {}
                Ok(None) => return true,
                Err(_) => return false,
            }
        }
    }

    /// Ends one generation after another, and returns how many processes that took. Only our own children are
    /// signalled, since their ids cannot pass to a stranger before we reap them.
    pub fn end(&mut self) -> usize {
        let (began, mut ended) = (Instant::now(), BTreeSet::new());
        while self.reap() && began.elapsed() < PATIENCE {
            for child in children() {
                _ = kill_process(child, Signal::KILL);
                ended.insert(child.as_raw_pid());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        ended.len()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

fn children() -> Vec<Pid> {
    let if_ours = |process: std::fs::DirEntry| {
        let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read(process.path().join("stat")).ok()?;
        // The name, in brackets, may hold anything. The state and the parent follow it.
        let parent: u32 = String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_ours).collect()
}
