//! Finds what is wrong with a script from a file, before any of it runs.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::encode::Encoder;
use super::{Action, Address, Code, Given, Mention, Name, Script, Side, Step};

const LARGEST_MEMORY: usize = 1 << 30;

/// The names given so far, with the size of each that is the script's own host memory.
type Known = HashMap<Name, Option<usize>>;

impl Script {
    pub fn validate(&self) -> Result<()> {
        ensure!(!self.steps.is_empty(), "it has no steps");
        let own = self.own_kernels.iter().flat_map(|own| own.names.iter().cloned());
        check_all(&self.steps, &mut Given::all().map(Given::name).chain(own).map(|name| (name, None)).collect())
    }
}

fn check_all(steps: &[Step], known: &mut Known) -> Result<()> {
    let mut numbered = steps.iter().zip(1..);
    numbered.try_for_each(|(step, number)| check(step, known).with_context(|| format!("step {number}")))
}

fn check(step: &Step, known: &mut Known) -> Result<()> {
    if let Action::Repeat { steps, .. } | Action::ExpectNoLeak { steps, .. } = &step.action {
        return check_all(steps, known);
    }
    let given = step.names(Mention::Gives);
    // One list of outputs may use a name that another has just given.
    let is_own_output = |name: &Name| given.contains(name) && step.call().is_some_and(|call| call.outputs.len() > 1);
    for name in step.names(Mention::Uses) {
        ensure!(known.contains_key(&name) || is_own_output(&name), "no step before it gives the name `{name}`");
    }
    let fits = |at: &Address, side: Side, size: usize| {
        ensure!(size <= LARGEST_MEMORY, "{size} bytes are beyond the limit of {} GiB", LARGEST_MEMORY >> 30);
        let room = known.get(&at.name).copied().flatten().filter(|_| side == Side::Host).unwrap_or(usize::MAX);
        ensure!(at.offset.saturating_add(size) <= room, "{size} bytes at {at} are beyond its end");
        Ok(())
    };
    let mut size_given = None;
    match &step.action {
        Action::Call(call) => {
            ensure!(call.code != Code::NoReturn, "a call cannot be asked not to return");
            Encoder { resolve: &|_| Ok(0), keep: &|_| 0 }.arguments(call)?;
        }
        Action::HostMemory { name, size } => size_given = Some(fits(&name.at(0), Side::Device, *size).map(|()| *size)?),
        Action::Mixer { words, count, .. } => fits(words, Side::Host, count.saturating_mul(4))?,
        Action::Write { to, side, data } => fits(to, *side, data.size())?,
        Action::Read { from, side, size, holds, .. } => {
            ensure!(holds.as_ref().is_none_or(|data| data.size() == *size), "`holds` is not of {size} bytes");
            fits(from, *side, *size)?;
        }
        _ => {}
    }
    known.extend(given.into_iter().map(|name| (name, size_given)));
    Ok(())
}
