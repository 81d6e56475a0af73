//! The worker's side: loads the runtime, and runs the leaves that it is sent.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, kill_current_process_group, setrlimit};

use super::protocol::{Reply, Request, send};
use super::{health, surroundings, template};
use crate::case::{Environment, Finish, Leaf, Tag, Test, leaves};
use crate::explore::Subject;
use crate::hip::interception::unwatched;
use crate::hip::trace::{self, SharedTrace};
use crate::hip::{self, ledger};
use crate::program::{self, golden};
use crate::results::steering_variables;
use crate::runtime::recorder::{self, Watch};
use crate::runtime::{Absent, Kind, Runtime, checker, stack};
use crate::script::{Failure, Script};
use crate::search::replay_alone;
use crate::{faults, history};

/// The first argument of a worker process.
pub const ARGUMENT: &str = "--worker";

/// The socket arrives as standard input, which every wrapper passes on. It is moved out of the runtime's way.
pub fn main() -> Result<()> {
    let place = (surroundings::open_files_limit() / 2).min(100) as i32;
    let socket = UnixStream::from(rustix::io::fcntl_dupfd_cloexec(std::io::stdin(), place)?);
    socket.peer_addr().context("only the supervisor can start a worker")?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    // One byte is too small for a core file, and unlike zero it also stops a handler that takes cores by a pipe.
    _ = setrlimit(Resource::Core, Rlimit { current: Some(1), ..getrlimit(Resource::Core) });
    let socket = Box::leak(socket.into());
    die_with_supervisor(socket);
    serve(socket)
}

/// Unlike a parent-death signal, this works under a wrapper and also ends what the runtime has started.
fn die_with_supervisor(socket: &'static UnixStream) {
    std::thread::spawn(move || {
        while poll(&mut [PollFd::new(socket, PollFlags::RDHUP)], None).is_err() {}
        _ = kill_current_process_group(Signal::KILL);
    });
}

pub(super) fn serve(socket: &'static UnixStream) -> Result<()> {
    let mut lines = BufReader::new(socket).lines();
    let mut next = || Ok(lines.next().transpose()?.map_or(Ok(Request::Exit), |line| serde_json::from_str(&line))?);
    let environment = match start(socket, &mut next) {
        Ok(Some(environment)) => environment,
        Ok(None) => return Ok(()),
        Err(error) => {
            return Ok(send(socket, &Reply::Unusable { cause: format!("{error:#}"), absent: error.is::<Absent>() })?);
        }
    };
    let by_id: HashMap<&str, &Leaf> = leaves().iter().map(|leaf| (leaf.id.as_str(), leaf)).collect();
    loop {
        let (request, began) = (next()?, Instant::now());
        let (leaf, watch) = match &request {
            Request::Run { id, watch, .. } => {
                (Some(*by_id.get(id.as_str()).with_context(|| format!("there is no leaf {id}"))?), *watch)
            }
            Request::Try { .. } | Request::Draw { .. } | Request::Replay { .. } => (None, Watch::default()),
            _ => return Ok(()),
        };
        let ((finish, replayed), first) = recorder::watching(watch, || perform(&request, leaf, &environment));
        let failures = if replayed.is_empty() { Vec::from_iter(first) } else { replayed };
        let failed = matches!(finish, Finish::Failed(_) | Finish::TimedOut(_));
        let used = trace::current().apis();
        let activity = trace::current().activity(failed);
        send(socket, &Reply::Finished { finish, failures, activity, seconds: began.elapsed().as_secs_f64() })?;
        let is_clean = || health::is_clean(environment.runtime.kind, environment.device as i32, &used);
        // A failure need not cost the worker if it can be cleared up. The supervisor decides.
        let goes_on = !failed || matches!(request, Request::Replay { .. }) || ledger::release_all().is_ok();
        let clean = goes_on
            && match leaf {
                // A script leaves its objects alive, and only the model starts afresh.
                None if matches!(request, Request::Replay { .. }) => environment.runtime.kind == Kind::Reference,
                Some(leaf) if leaf.ends_its_process() => true,
                // A runtime that has run out of memory can be changed for good in ways that no query shows.
                Some(leaf) if leaf.has(Tag::hazard) => false,
                _ => is_clean(),
            };
        if !clean && !matches!(request, Request::Replay { .. }) {
            // It exits next, or with --in-process goes on.
            _ = ledger::release_all();
        }
        ledger::disown_all();
        // Clearing up after a failure runs its pending work, for which the next leaf must not be blamed.
        drop(checker::findings(|_| None));
        send(socket, &Reply::Health { clean })?;
    }
}

/// Also gives the steps of a replay that went wrong.
fn perform(request: &Request, leaf: Option<&Leaf>, environment: &Environment) -> (Finish, Vec<Failure>) {
    let replayed = OnceLock::new();
    let play = |script: &Script, seed: u64| {
        let play = |t: &Test| unwatched(|| history::play(t, script)).map(|failures| _ = replayed.set(failures));
        Leaf::execute_unlisted(&play, environment, seed)
    };
    let finish = match (request, leaf) {
        (Request::Run { seed, fault, .. }, Some(leaf)) => {
            faults::during(fault.as_deref(), || leaf.execute(environment, *seed))
        }
        (Request::Try { subject: Subject::Graph(program), seed }, _) => {
            Leaf::execute_unlisted(&|t| program::execute_unwatched(t, program), environment, *seed)
        }
        (Request::Try { subject: Subject::Calls(script), seed }, _) => play(script, *seed),
        (Request::Draw { mixture, seed }, _) => play(&history::history(*seed, mixture), *seed),
        (Request::Replay { script, seed, on_failure }, _) => {
            let replay = |t: &Test| replay_alone(t, script, *on_failure).map(|failures| _ = replayed.set(failures));
            Leaf::execute_unlisted(&replay, environment, *seed)
        }
        _ => unreachable!("no other request runs anything"),
    };
    (finish, replayed.into_inner().unwrap_or_default())
}

fn start(socket: &'static UnixStream, next: &mut impl FnMut() -> Result<Request>) -> Result<Option<Environment>> {
    let Request::Load { target, code, any_version, trace, golden, supplies, program } = next()? else {
        bail!("a worker must load a runtime first")
    };
    golden::add_folders(&golden)?;
    supplies.add()?;
    // Only the first worker is sent no code.
    let is_first = code.is_empty();
    // Before the runtime can set any, and after a wrapper has.
    let variables = steering_variables();
    let Runtime { table, info: mut runtime, code, toolchain } = target.load(code, any_version)?;
    hip::install(table, SharedTrace::open(&trace).context("cannot share memory with the supervisor")?);
    stack::note_on_a_crash();
    if is_first {
        runtime.hash_its_libraries();
        crate::libraries::named::load_named(&target)?;
    }
    send(socket, &Reply::Loaded { runtime: Box::new(runtime.clone()), code: code.clone(), variables })?;

    let mut request = next()?;
    if let Request::BecomeATemplate { devices } = &request {
        // Once here, and not in each copy.
        leaves();
        template::prepare(devices)?;
        send(socket, &Reply::Ready)?;
        template::serve(socket)?;
        die_with_supervisor(socket);
        request = next()?;
    }
    let Request::Attach { device, peer } = request else { return Ok(None) };
    hip::set_device(device as i32)?;
    runtime.kind.warm_up()?;
    send(socket, &Reply::Ready)?;
    Ok(Some(Environment { program, target, runtime, code, toolchain, device, peer }))
}
