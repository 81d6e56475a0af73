//! `--break`: a first run in a worker finds the call, so that a second, in this process, can stop before it.

use anyhow::{Context, anyhow};

use super::Fatal;
use super::args::RunArgs;
use super::connect::restart_through_loader;
use super::selection::Chosen;
use crate::manifest::Expectations;
use crate::report::{Exit, emit, printable};
use crate::run::Settings;
use crate::runtime::recorder::Watch;
use crate::search::culprit;

pub fn find_the_call(args: &RunArgs, chosen: &Chosen, settings: &Settings) -> Result<Watch, Fatal> {
    let [leaf] = chosen.leaves[..] else {
        return Err(anyhow!("--break takes one leaf, and {} are selected", chosen.leaves.len()).into());
    };
    let status = std::fs::read_to_string("/proc/self/status").context("cannot tell whether a debugger is attached")?;
    if status.contains("\nTracerPid:\t0\n") {
        return Err(anyhow!("--break needs a debugger: put `gdb -ex run --args` before this command").into());
    }
    let in_a_worker = Settings { in_process: false, ..settings.clone() };
    let session =
        args.runtime.connect(&in_a_worker, Expectations::default()).map_err(|it| Fatal(Exit::Unusable, it))?;
    if session.target().loader().is_some_and(|loader| !loader.started_this_process()) {
        session.finish();
        restart_through_loader(session.target())?;
    }
    let attempt = session.record_steps(leaf, args.rng_seed.value);
    let step = attempt.failures.first().and_then(|failure| culprit(&attempt.steps, failure));
    emit(printable(&match step {
        Some(step) => format!("{}\nIt will stop before step {}: {}", attempt.message, step + 1, attempt.steps[step]),
        None => format!("There is no call to stop before: its status is {}.", attempt.status.name()),
    }));
    Ok(Watch { record: true, break_before: step })
}
