//! Sees to it that each leaf that passed has been in a process whose exit was checked.
//!
//! A worker that exits cleanly vouches for all its passes. One that does not is to blame only if nothing else has gone
//! wrong in it. Otherwise its passes are run again in a worker of their own, for the sake of that one's exit.

use std::time::Duration;

use super::pool::{Pool, Wanted};
use super::supervise::{Ending, Run, StartError, Worker};
use crate::results::{Incident, IncidentKind, Start};

/// How long a worker that has had a failure gets to exit. Running its passes again is quicker than a longer wait.
const SPOILED_EXIT_LIMIT: Duration = Duration::from_secs(1);

/// What has happened outside any leaf, and is not yet in the journal.
#[derive(Default)]
pub struct News {
    pub incidents: Vec<Incident>,
    /// The passes whose process has had its exit checked.
    pub checked: Vec<Start>,
}

impl Pool {
    /// Ends a worker as a program would end, since a runtime can crash there too.
    pub fn dismiss(&self, device: usize, mut worker: Worker) {
        let (passes, is_spoiled) = (std::mem::take(&mut worker.passes), worker.is_spoiled);
        if !is_spoiled {
            return self.note(worker.exit(self.settings.exit_limit()), device, &passes);
        }
        if !passes.is_empty() {
            match worker.exit(SPOILED_EXIT_LIMIT) {
                Ending::Unclean(_) => self.check_exits(device, &passes),
                ending => self.note(ending, device, &passes),
            }
        }
    }

    /// Runs leaves that have passed once more, and checks how their workers exit.
    pub fn check_exits(&self, device: usize, mut passes: &[Run]) {
        while !passes.is_empty() {
            let mut worker = match self.fresh_worker(device, Wanted::Any) {
                Ok(worker) => worker,
                Err(StartError::Interrupted) => return,
                Err(cause) => return self.retire(device, &cause),
            };
            let last = passes.iter().position(|&(leaf, seed)| {
                worker.run(leaf, seed);
                !worker.usable
            });
            let (ran, rest) = passes.split_at(last.map_or(passes.len(), |last| last + 1));
            self.note(worker.exit(self.settings.exit_limit()), device, ran);
            passes = rest;
        }
    }

    fn note(&self, ending: Ending, device: usize, passes: &[Run]) {
        let mut news = self.news();
        match ending {
            Ending::Interrupted => return,
            Ending::Clean => {}
            Ending::Unclean(message) => news.incidents.push(Incident { kind: IncidentKind::CrashAtExit, message }),
        }
        news.checked.extend(passes.iter().map(|&(leaf, seed)| Start {
            id: leaf.id.clone(),
            seed,
            device: Some(device),
        }));
    }
}
