//! Picks up a run that did not end.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::header::Resumption;
use super::journal::{RESULTS, STARTED};
use super::saved::read_lines;
use super::{Header, IncidentKind, Journal, Record, SavedRun, Selection, Skip, Start, Status};

/// The run that is already in the folder.
pub struct Earlier {
    run: SavedRun,
    starts: Vec<Start>,
    seconds: f64,
}

/// What is done, and what is left.
pub struct Agenda<Step> {
    pub done: Vec<Record>,
    /// Under way both times that the run died. They may have taken the machine down, and are not tried again.
    pub condemned: Vec<Step>,
    /// Under way when it died once.
    pub suspects: Vec<Step>,
    pub rest: Vec<Step>,
}

impl Earlier {
    /// Nothing if no run has begun there, so that a script can always ask to resume.
    pub fn find(journal: &Journal) -> Result<Option<Self>> {
        let folder = &journal.folder;
        if !Header::exists_in(folder) {
            return Ok(None);
        }
        let (run, mut starts) = (SavedRun::read(folder)?, Vec::new());
        ensure!(run.header.merged.is_empty(), "it holds merged runs; resume each in its own folder");
        ensure!(run.header.selection.is_some(), "that run did not record its selection");
        read_lines(&folder.join(STARTED), "a start", &mut starts)?;

        let (began, before) =
            run.header.resumptions.last().map_or((run.header.started, 0.0), |last| (last.started, last.seconds_before));
        let last_result = folder.join(RESULTS).metadata()?.modified()?.duration_since(SystemTime::UNIX_EPOCH)?;
        let seconds = run.header.seconds.unwrap_or(before + last_result.as_secs().saturating_sub(began) as f64);
        Ok(run.header.runtime.is_some().then_some(Self { run, starts, seconds }))
    }

    pub fn seed(&self) -> u64 {
        self.run.header.seed
    }

    /// Puts the leaves that were left out for the GPU's sake among those still to run.
    pub fn allow_faults(&mut self) {
        let spared = self.run.records.iter_mut().filter(|record| record.skip == Some(Skip::MayFault));
        spared.for_each(|record| record.status = Status::NotRun);
    }

    /// Refuses unless `now` describes the same run.
    pub fn check(&self, now: &Header) -> Result<()> {
        let then = &self.run.header;
        if let Some(difference) = then.difference(now) {
            bail!("that run and this one have {difference}");
        }
        ensure!(then.expected_as == now.expected_as, "--expect-as differs from that of {:?}", then.command);
        let (old, new) = then.selection.as_ref().zip(now.selection.as_ref()).context("a selection is not recorded")?;
        ensure!(old.digest == new.digest, "the selection differs: other leaves were chosen by {:?}", then.command);
        let settings = |selection: &Selection, seed: u64| {
            [
                selection.shard.map_or_else(|| "no shards".into(), |shard| shard.to_string()),
                format!("--repeat {}", selection.repeat),
                format!("each leaf on {} device", if selection.every_device { "every" } else { "one" }),
                format!("devices {:?}", selection.devices),
                format!("seed {seed}"),
            ]
        };
        for (old, new) in settings(old, then.seed).into_iter().zip(settings(new, now.seed)) {
            ensure!(old == new, "the selection differs: that run has {old}, and this one {new}");
        }
        Ok(())
    }

    /// Turns `header` into that of the whole run, and readies the journal for what is left of `steps`.
    pub fn carry_on<Step>(
        self,
        header: &mut Header,
        steps: Vec<Step>,
        start: impl Fn(&Step) -> Start,
        journal: &mut Journal,
    ) -> Result<Agenda<Step>> {
        let Self { run: SavedRun { header: mut whole, mut records }, mut starts, seconds } = self;
        let pinned = whole.on_every_device();
        let start_of = |record: &Record| Start {
            id: record.id.clone(),
            seed: record.seed,
            device: pinned.then_some(record.device),
        };
        // Even `not_run` shows that the supervisor outlived the start.
        let answered: HashSet<Start> = records.iter().map(start_of).collect();
        starts.retain(|start| !answered.contains(start));
        records.retain(|record| record.status != Status::NotRun);

        let done: HashSet<Start> = records.iter().map(start_of).collect();
        let mut interruptions: HashMap<&Start, usize> = HashMap::new();
        starts.iter().for_each(|start| *interruptions.entry(start).or_default() += 1);
        let mut agenda = Agenda { done: records, ..Agenda::new(Vec::new()) };
        for step in steps.into_iter().filter(|step| !done.contains(&start(step))) {
            match interruptions.get(&start(&step)) {
                None => agenda.rest.push(step),
                Some(1) => agenda.suspects.push(step),
                Some(_) => agenda.condemned.push(step),
            }
        }

        // What cut the run short is over, unless there is nothing left to show that with.
        let is_over = agenda.steps_left() > 0;
        whole.incidents.retain(|incident| match incident.kind {
            IncidentKind::CrashAtExit => true,
            IncidentKind::Unusable => !is_over,
            IncidentKind::CutShort => false,
        });
        whole.seconds = None;
        let Header { command, host, started, environment, .. } = header.clone();
        whole.resumptions.push(Resumption { command, host, started, seconds_before: seconds, environment });
        *header = whole;
        journal.carry_on(header, &agenda.done, &starts)?;
        Ok(agenda)
    }
}

impl<Step> Agenda<Step> {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { done: Vec::new(), condemned: Vec::new(), suspects: Vec::new(), rest: steps }
    }

    pub fn steps_left(&self) -> usize {
        self.condemned.len() + self.suspects.len() + self.rest.len()
    }
}
