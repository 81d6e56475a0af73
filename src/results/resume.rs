//! Picks up a run that did not end.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};

use super::header::Resumption;
use super::journal::{EXITED, RESULTS, STARTED};
use super::saved::read_lines;
use super::{Header, IncidentKind, Journal, Likeness, Record, SavedRun, Skip, Start, Status};

/// The run that is already in the folder.
pub struct Earlier {
    run: SavedRun,
    starts: Vec<Start>,
    /// The passes whose process has had its exit checked.
    checked: HashSet<Start>,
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
    /// Done, in a worker whose exit was not checked. Each has the device on which it passed.
    pub unchecked: Vec<(Step, usize)>,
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
        let mut exits: Vec<Vec<Start>> = Vec::new();
        if folder.join(EXITED).exists() {
            read_lines(&folder.join(EXITED), "a list of passes", &mut exits)?;
        }
        let checked = exits.into_iter().flatten().collect();

        let (began, before) =
            run.header.resumptions.last().map_or((run.header.started, 0.0), |last| (last.started, last.seconds_before));
        let last_result = folder.join(RESULTS).metadata()?.modified()?.duration_since(SystemTime::UNIX_EPOCH)?;
        let seconds = run.header.seconds.unwrap_or(before + last_result.as_secs().saturating_sub(began) as f64);
        Ok(run.header.runtime.is_some().then_some(Self { run, starts, checked, seconds }))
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
        match then.difference(now, Likeness::Run) {
            Some(difference) => bail!("that run, of {:?}, and this one have {difference}", then.command),
            None => Ok(()),
        }
    }

    /// Turns `header` into that of the whole run, and readies the journal for what is left of `steps`.
    pub fn carry_on<Step>(
        self,
        header: &mut Header,
        steps: Vec<Step>,
        start: impl Fn(&Step) -> Start,
        journal: &mut Journal,
    ) -> Result<Agenda<Step>> {
        let Self { run: SavedRun { header: mut whole, mut records }, mut starts, checked, seconds } = self;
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
        let passes = records.iter().filter(|record| record.status == Status::Pass);
        let placed = |record: &Record| Start { device: Some(record.device), ..start_of(record) };
        let (checked, unchecked): (Vec<_>, Vec<_>) = passes.partition(|record| checked.contains(&placed(record)));
        let checked: Vec<Start> = checked.into_iter().map(placed).collect();
        let unchecked: HashMap<Start, usize> = unchecked.into_iter().map(|it| (start_of(it), it.device)).collect();
        let mut agenda = Agenda { done: records, ..Agenda::new(Vec::new()) };
        let (finished, left): (Vec<Step>, Vec<Step>) = steps.into_iter().partition(|step| done.contains(&start(step)));
        agenda.unchecked.extend(finished.into_iter().filter_map(|it| unchecked.get(&start(&it)).map(|&on| (it, on))));
        for step in left {
            match interruptions.get(&start(&step)) {
                None => agenda.rest.push(step),
                Some(1) => agenda.suspects.push(step),
                Some(_) => agenda.condemned.push(step),
            }
        }

        // What cut the run short is over, unless there is nothing left to show that with.
        let is_over = agenda.steps_left() + agenda.unchecked.len() > 0;
        whole.incidents.retain(|incident| match incident.kind {
            IncidentKind::CrashAtExit => true,
            IncidentKind::Unusable => !is_over,
            IncidentKind::CutShort => false,
        });
        whole.seconds = None;
        let Header { command, host, started, environment, .. } = header.clone();
        whole.resumptions.push(Resumption { command, host, started, seconds_before: seconds, environment });
        *header = whole;
        journal.carry_on(header, &agenda.done, &starts, &checked)?;
        Ok(agenda)
    }
}

impl<Step> Agenda<Step> {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { done: Vec::new(), condemned: Vec::new(), suspects: Vec::new(), rest: steps, unchecked: Vec::new() }
    }

    pub fn steps_left(&self) -> usize {
        self.condemned.len() + self.suspects.len() + self.rest.len()
    }
}
