//! What the supervisor and a worker say to each other: a line of JSON for each message, on a socket of their own.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Supplies;
use crate::case::Finish;
use crate::explore::Subject;
use crate::hip::trace::Activity;
use crate::history::Mixture;
use crate::results::Variables;
use crate::runtime::recorder::Watch;
use crate::runtime::{Code, RuntimeInfo, Target};
use crate::script::{Failure, Script};
use crate::search::OnFailure;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by `Loaded` or `Unusable`.
    Load {
        target: Target,
        code: Vec<Code>,
        any_version: bool,
        trace: PathBuf,
        golden: Vec<PathBuf>,
        supplies: Box<Supplies>,
        program: PathBuf,
    },
    /// Answered by `Ready` or `Unusable`. From then on the worker is a template, and each copy waits for `Attach`.
    BecomeATemplate {
        devices: Vec<usize>,
    },
    /// Answered by `Ready` or `Unusable`.
    Attach {
        device: usize,
        peer: Option<usize>,
    },
    /// Answered by `Finished`, and then by `Health`, so that a crash in the second cannot cost the first.
    Run {
        id: String,
        seed: u64,
        /// The name of one to inject.
        fault: Option<String>,
        watch: Watch,
    },
    /// Answered like `Run`.
    Try {
        subject: Subject,
        seed: u64,
    },
    /// Answered like `Run`.
    Draw {
        mixture: Mixture,
        seed: u64,
    },
    /// Answered like `Run`.
    Replay {
        script: Script,
        seed: u64,
        on_failure: OnFailure,
    },
    Exit,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Loaded { runtime: Box<RuntimeInfo>, code: Vec<Code>, variables: Variables },
    Ready,
    Unusable { cause: String, absent: bool },
    Finished { finish: Finish, failures: Vec<Failure>, activity: Activity, seconds: f64 },
    Health { clean: bool },
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
