//! A plan with `settings`: a whole run under each, in a folder of its own, and then those side by side.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::Fatal;
use super::args::RunArgs;
use super::run::{Ran, run_once};
use super::selection::Chosen;
use crate::manifest::Setting;
use crate::report::{self, Exit, Reporters};
use crate::results::{Header, Journal, Merge, SavedRun};
use crate::run::Settings;

pub fn run_under_each(
    planned: &[Setting],
    args: &RunArgs,
    chosen: &Chosen,
    settings: &Settings,
    reporters: &Reporters,
) -> Result<Ran, Fatal> {
    let folder = |number: usize| args.out.join(format!("setting-{number}"));
    let mut folders: Vec<PathBuf> = (1..=planned.len()).map(folder).collect();
    let selections: Vec<Chosen> = planned.iter().map(|setting| chosen.under(setting)).collect::<Result<_, _>>()?;
    let journal = claim(args, &folders)?;
    let run = |index: usize| {
        let settings = Settings { environment: planned[index].env.clone(), ..settings.clone() };
        run_once(args, &selections[index], &settings, &folders[index], reporters)
    };
    let goes_on = |ran: &Ran| match Exit::of(&ran.run) {
        Exit::Unusable => false,
        Exit::NewFailure if args.abort || args.abortx.is_some() => false,
        _ => ran.written.is_ok(),
    };
    let (mut last, mut count) = (run(0), 1);
    while count < folders.len() && last.as_ref().is_ok_and(goes_on) {
        drop(last);
        (last, count) = (run(count), count + 1);
    }
    folders.truncate(count);
    match last {
        Ok(Ran { driver, written, .. }) => {
            let run = written.and_then(|()| merge(&folders, &journal, args));
            run.map(|run| Ran { run, driver, written: Ok(()) }).map_err(|error| Fatal(Exit::Unusable, error))
        }
        Err(Fatal(exit, error)) => {
            // Only if the last has left a red result, or the whole could look green.
            if Header::read(&folders[count - 1]).is_ok_and(|header| header.runtime.is_none()) {
                _ = merge(&folders, &journal, args);
            }
            Err(Fatal(exit, anyhow!("under setting {count} of the plan: {error:#}")))
        }
    }
}

/// Until the last run has ended, nothing in `--out` may pass for the whole.
fn claim(args: &RunArgs, folders: &[PathBuf]) -> Result<Journal> {
    ensure!(!args.in_process, "a runtime reads its variables once, so a plan with settings needs workers");
    args.known.load()?;
    let journal = Journal::claim(&args.out)?;
    ensure!(
        !(args.resume && Header::read(&args.out).is_ok_and(|header| header.merged.is_empty())),
        "cannot resume the run in {}: it had no settings\nIt is untouched. Choose another --out.",
        args.out.display()
    );
    if !args.resume {
        for folder in folders.iter().filter(|folder| folder.exists()) {
            Journal::claim(folder)?.withdraw();
        }
    }
    journal.withdraw();
    Ok(journal)
}

fn merge(folders: &[PathBuf], journal: &Journal, args: &RunArgs) -> Result<SavedRun> {
    let merge = Merge::without_judging_gaps(folders)?;
    merge.save(journal)?;
    report::write(&merge.run, &args.out).map(|()| merge.run)
}
