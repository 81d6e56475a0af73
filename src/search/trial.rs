//! Shrinks a script that is right by the model, for as long as the runtime under test shows the same problem.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};

use super::fold::rename;
use super::{OnFailure, shrink};
use crate::hip::Function;
use crate::script::{Action, Call, Data, Failure, Mention, Name, Problem, Script, Step, Value};

/// Each lets the model run pending work in another order, with another piece of it held back.
const FIRST_SEEDS: Range<u64> = 0..3;
const MOST_SEEDS: u64 = 128;
/// Nobody would read a longer program.
const MOST_STEPS: usize = 2000;
const FIRST_TRIES: usize = 4;
/// For a problem that has not shown in the first tries, and for the count that the reader is told.
const MOST_TRIES: usize = 10;

/// Where scripts are replayed. Either fails if it cannot replay at all, or must not go on.
pub trait Stage {
    fn on_model(&mut self, script: &Script, seed: u64, on_failure: OnFailure) -> Result<Vec<Failure>>;

    /// In a new process, as a reproducer is.
    fn on_runtime(&mut self, script: &Script) -> Result<Option<Failure>>;
}

pub struct Trial<'a> {
    stage: &'a mut dyn Stage,
    /// The latest that has shown.
    pub problem: Problem,
    pub observed: Option<Action>,
    is_steady: bool,
    /// The script passes on the model even if all pending work runs before its last step.
    waits_for_nothing: bool,
}

impl<'a> Trial<'a> {
    /// Fails unless the last step of `script` shows a problem, and the model finds none. `seen` is the leaf's.
    pub fn begin(stage: &'a mut dyn Stage, script: &mut Script, seen: &Problem) -> Result<Self> {
        let mut trial =
            Self { stage, problem: seen.clone(), observed: None, is_steady: false, waits_for_nothing: false };
        if let Some(problem) = trial.objection(script, all_seeds(script))? {
            bail!("its calls do not always pass on the model: {problem}");
        }
        trial.waits_for_nothing = script.steps.last().is_some_and(|last| last.call().is_none())
            && trial.stage.on_model(&drained(script), 0, OnFailure::Stop)?.is_empty();
        let shown = trial.first_tries(script)?;
        // A recording does not see a case reuse its arrays, which matters to a runtime that has kept a pointer to one.
        if shown.is_err()
            && wipe_inner_lists(script)
            && trial.objection(script, FIRST_SEEDS)?.is_none()
            && trial.first_tries(script)?.is_ok()
        {
            return Ok(trial);
        }
        shown.map(|()| trial).map_err(|other| {
            let instead = other.map(|problem| format!(", but another: {problem}")).unwrap_or_default();
            anyhow!("a replay of its calls does not show its problem{instead}")
        })
    }

    /// Whether the problem shows at all, or else what other has.
    fn first_tries(&mut self, script: &Script) -> Result<Result<(), Option<Problem>>> {
        let (mut shown, mut other, most_tries) = (0, None, self.most_tries());
        for tries in 1..=most_tries {
            match self.stage.on_runtime(script)? {
                Some(failure) if self.is_ours(script, &failure) => (self.problem, shown) = (failure.problem, shown + 1),
                failure => other = failure.map(|failure| failure.problem).or(other),
            }
            if tries >= FIRST_TRIES.min(most_tries) && shown > 0 {
                self.is_steady = shown == tries;
                return Ok(Ok(()));
            }
        }
        Ok(Err(other))
    }

    /// Each hang takes the whole time limit.
    fn most_tries(&self) -> usize {
        if let Problem::Hang { .. } = self.problem { 1 } else { MOST_TRIES }
    }

    fn is_ours(&self, script: &Script, Failure { problem, steps, .. }: &Failure) -> bool {
        let is_lost = matches!(problem, Problem::Crash { .. } | Problem::Hang { .. });
        // A case's own check has become that of the last step. A device may fault at any time.
        let is_alike = problem.is_like(&self.problem) || self.problem == Problem::Unmet && !is_lost;
        is_alike && (steps.end == script.steps.len() || matches!(problem, Problem::Crash { fault: Some(_), .. }))
    }

    /// What the model holds against the script. It runs work as late as it may, which alone would hide a lost wait.
    fn objection(&mut self, script: &Script, seeds: Range<u64>) -> Result<Option<Problem>> {
        let variants = [Some(script.clone()), self.waits_for_nothing.then(|| drained(script))];
        for (seed, variant) in seeds.flat_map(|seed| variants.iter().flatten().map(move |it| (seed, it))) {
            if let Some(failure) = self.stage.on_model(variant, seed, OnFailure::Stop)?.into_iter().next() {
                return Ok(Some(failure.problem));
            }
        }
        Ok(None)
    }

    fn shows_once(&mut self, script: &Script) -> Result<bool> {
        let failure = self.stage.on_runtime(script)?.filter(|failure| self.is_ours(script, failure));
        Ok(failure.map(|failure| (self.problem, self.observed) = (failure.problem, failure.observed)).is_some())
    }

    /// A candidate must show the problem twice, so that shrinking does not trade a steady script for a lucky one.
    fn accepts(&mut self, script: &Script) -> Result<bool> {
        let script = &self.recounted(script.clone())?;
        if self.objection(script, FIRST_SEEDS)?.is_some() {
            return Ok(false);
        }
        let (mut shown, mut misses_left) = (0, if self.is_steady { 0 } else { 3 });
        while shown < 2 {
            match self.shows_once(script)? {
                true => shown += 1,
                false if misses_left == 0 => return Ok(false),
                false => misses_left -= 1,
            }
        }
        Ok(self.objection(script, FIRST_SEEDS.end..all_seeds(script).end)?.is_none())
    }

    /// A wrong count, as of a graph's nodes, is asked of the model anew, or nothing that it counts could go.
    fn recounted(&mut self, mut script: Script) -> Result<Script> {
        let is_a_count = |problem: &Problem| matches!(problem, Problem::WrongOutput { path, .. } if path == &["count"]);
        if is_a_count(&self.problem)
            && let Some(Failure { problem, steps, observed }) = self.stage.on_model(&script, 0, OnFailure::Stop)?.pop()
            && let Some(observed) = observed.filter(|_| is_a_count(&problem) && steps.end == script.steps.len())
        {
            script.steps[steps.start].action = observed;
        }
        Ok(script)
    }

    /// No candidate is tried after `deadline`.
    pub fn shrink(&mut self, script: Script, deadline: Instant) -> Result<Script> {
        let smaller = |trial: &mut Self, script: Script| {
            let mut trouble = Ok(());
            let mut accepts = |it: &Script| trial.accepts(it).map_err(|error| trouble = Err(error)).ok();
            let mut is_over = false;
            let small = shrink(script, |it| {
                let verdict = (!is_over && Instant::now() < deadline).then(|| accepts(it)).flatten();
                is_over = verdict.is_none();
                verdict
            });
            trouble.and_then(|()| trial.recounted(small))
        };
        let mut script = smaller(self, script)?;
        ensure!(
            script.steps.len() <= MOST_STEPS,
            "its script still has {} steps, which no loop covers",
            script.steps.len()
        );
        for index in (0..script.steps.len()).rev() {
            script = self.with_plain_data(script, index)?;
        }
        smaller(self, script).map(renumbered)
    }

    /// Replaces what one step writes by something that takes a line, and asks the model what the last should then find.
    fn with_plain_data(&mut self, script: Script, index: usize) -> Result<Script> {
        let Action::Write { to, side, data } = &script.steps[index].action else { return Ok(script) };
        if matches!(data, Data::Fill { .. } | Data::Ramp { .. }) || data.size() <= 32 {
            return Ok(script);
        }
        let (bytes, size, salt) = (data.bytes(), data.size(), index as u8 % 11 + 1);
        let write = |offset: usize, data: Data| Step {
            action: Action::Write { to: to.plus(offset), side: *side, data },
            ..script.steps[index].clone()
        };
        let words = bytes.chunks(4).enumerate().filter(|(_, word)| word.iter().any(|&byte| byte != 0));
        let sparse = words.map(|(at, word)| write(4 * at, Data::of(word)));
        let sparse: Vec<Step> = [write(0, Data::Fill { fill: 0, size })].into_iter().chain(sparse).take(9).collect();
        let patterns = [Data::Fill { fill: 0x11 * salt, size }, Data::Ramp { ramp: salt, size }];
        let choices = if sparse.len() < 9 { vec![sparse] } else { patterns.map(|data| vec![write(0, data)]).into() };
        for writes in choices {
            let mut plain = script.clone();
            plain.steps.splice(index..=index, writes);
            let found = self.stage.on_model(&plain, 0, OnFailure::Stop)?.pop().and_then(|failure| failure.observed);
            if let (Some(found @ Action::Read { .. }), Some(last)) = (found, plain.steps.last_mut()) {
                last.action = found;
            }
            if self.accepts(&plain)? {
                return Ok(plain);
            }
        }
        Ok(script)
    }

    /// How often the script shows the problem, and in how many tries.
    pub fn count(&mut self, script: &Script) -> Result<(usize, usize)> {
        let tries = self.most_tries();
        Ok(((0..tries).map(|_| self.shows_once(script).map(usize::from)).sum::<Result<usize>>()?, tries))
    }
}

/// Has each call that takes a list within a struct wipe its arguments. Returns whether there is one.
fn wipe_inner_lists(script: &mut Script) -> bool {
    let has_a_list =
        |it: &Value| matches!(it, Value::Fields(fields) if fields.values().any(|it| matches!(it, Value::List(_))));
    let calls = script
        .steps
        .iter_mut()
        .filter_map(|it| if let Action::Call(call) = &mut it.action { Some(call) } else { None });
    calls.filter(|call| call.arguments.values().any(has_a_list)).map(|call| call.wipes = true).count() > 0
}

/// Enough to hold back each piece of work once, where the last step looks at what work has done.
fn all_seeds(script: &Script) -> Range<u64> {
    match script.steps.last().map(|last| &last.action) {
        Some(Action::Call(_) | Action::ExpectNoLeak { .. }) | None => FIRST_SEEDS,
        Some(_) if script.steps.iter().any(|step| matches!(step.action, Action::Repeat { .. })) => 0..MOST_SEEDS,
        Some(_) => 0..MOST_SEEDS.min(2 * script.steps.len() as u64),
    }
}

fn drained(script: &Script) -> Script {
    let mut script = script.clone();
    script.steps.insert(script.steps.len() - 1, Call::new(Function::hipDeviceSynchronize, []).into());
    script
}

/// Numbers what is left of each kind from 1 again.
fn renumbered(mut script: Script) -> Script {
    let (mut renaming, mut counts) = (HashMap::new(), HashMap::<String, usize>::new());
    for name in script.steps.iter().flat_map(|step| step.names(Mention::Gives)) {
        let stem = name.as_str().trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
        renaming.entry(name).or_insert_with(|| {
            let count = counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            Name::new(&format!("{stem}{count}"))
        });
    }
    rename(&mut script.steps, &renaming);
    script
}
