//! Turns steps that repeat into loops.
//!
//! A name in a loop is a variable: each round gives it anew, and the next may use it until then. So a chain of nodes,
//! each after the one before, is one step in a loop.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use crate::script::{Action, Mention, Name, Step};

/// A longer script is mostly repetition, and costs too much to try step by step.
pub const LONG: usize = 1000;
const LONGEST_BODY: usize = 24;
/// A loop takes two lines of its own.
const LEAST_SAVING: usize = 3;
/// The search is quadratic at worst, so it gives up when it has looked at each step this often.
const EFFORT_PER_STEP: usize = 100;

type Renaming = HashMap<Name, Name>;

/// A step, with its names apart from the rest so that either can be compared.
struct Parts {
    shape: Step,
    names: Vec<(Name, Mention)>,
}

struct Loop {
    period: usize,
    times: usize,
    /// From the names that the first round gives to the variables that stand for them.
    variables: Renaming,
    /// From the names that are left when it ends to their variables.
    after: Renaming,
}

/// The last step stays as it is.
pub fn fold(mut steps: Vec<Step>) -> Vec<Step> {
    let mut start = 0;
    let (mut parts, mut last_uses) = taken_apart(&steps);
    let effort = Cell::new(EFFORT_PER_STEP * steps.len().max(LONG));
    while start + 1 < steps.len() && effort.get() > 0 {
        let found =
            (1..=LONGEST_BODY).filter_map(|period| find(&parts[..parts.len() - 1], start, period, &last_uses, &effort));
        let saving = |it: &Loop| it.period * (it.times - 1);
        if let Some(best) = found.filter(|it| saving(it) >= LEAST_SAVING).min_by_key(|it| std::cmp::Reverse(saving(it)))
        {
            let mut body: Vec<Step> = steps.drain(start..start + best.period * best.times).take(best.period).collect();
            rename(&mut body, &best.variables);
            rename(&mut steps[start..], &best.after);
            steps.insert(start, Action::Repeat { times: best.times, steps: body }.into());
            (parts, last_uses) = taken_apart(&steps);
            effort.update(|left| left.saturating_sub(steps.len()));
        }
        start += 1;
    }
    steps
}

pub fn rename(steps: &mut [Step], renaming: &Renaming) {
    let mut rename = |name: &mut Name, _: Mention| renaming.get(name).into_iter().for_each(|new| *name = new.clone());
    steps.iter_mut().for_each(|step| step.each_name(&mut rename));
}

/// Also gives the index of the last step that uses each name.
fn taken_apart(steps: &[Step]) -> (Vec<Parts>, HashMap<Name, usize>) {
    let mut last_uses = HashMap::new();
    let parts = |(index, step): (usize, &Step)| {
        let (mut shape, mut names) = (Step { origin: None, ..step.clone() }, Vec::new());
        shape.each_name(&mut |name, mention| {
            last_uses.extend((mention == Mention::Uses).then(|| (name.clone(), index)));
            names.push((std::mem::replace(name, Name::new("")), mention));
        });
        Parts { shape, names }
    };
    (steps.iter().enumerate().map(parts).collect(), last_uses)
}

fn names(round: &[Parts]) -> impl Iterator<Item = &(Name, Mention)> {
    round.iter().flat_map(|step| &step.names)
}

fn find(
    parts: &[Parts],
    start: usize,
    period: usize,
    last_uses: &HashMap<Name, usize>,
    effort: &Cell<usize>,
) -> Option<Loop> {
    let first = parts.get(start..start + period)?;
    let is_alike = |round: &&[Parts]| round.iter().zip(first).all(|(step, model)| step.shape == model.shape);
    let rounds = parts[start..].chunks_exact(period).take_while(is_alike);
    let second = rounds.clone().nth(1)?;

    // Where the second round uses what the first gave, the first uses the variable that carries it.
    let given: HashSet<&Name> = names(first).filter(|it| it.1 == Mention::Gives).map(|it| &it.0).collect();
    let carried = names(second)
        .zip(names(first))
        .filter(|((name, mention), _)| *mention == Mention::Uses && given.contains(name));
    let variables: Renaming = carried.map(|((name, _), (variable, _))| (name.clone(), variable.clone())).collect();

    let (mut held, mut times, mut needed_until, mut best) = (Renaming::new(), 0, 0, None);
    'rounds: for round in rounds {
        for ((actual, mention), (name, _)) in names(round).zip(names(first)) {
            let variable = variables.get(name).unwrap_or(name);
            let holds = held.get(variable).unwrap_or(variable);
            match mention {
                Mention::Uses if holds != actual => break 'rounds,
                Mention::Gives if holds != actual => {
                    // No step after the loop may need what a variable no longer holds.
                    let is_overwritten = held.contains_key(variable) || variable != name;
                    needed_until =
                        needed_until.max(last_uses.get(holds).copied().filter(|_| is_overwritten).unwrap_or(0));
                    held.insert(variable.clone(), actual.clone());
                }
                Mention::Gives => _ = held.insert(variable.clone(), actual.clone()),
                Mention::Uses => {}
            }
        }
        times += 1;
        effort.update(|left| left.saturating_sub(period));
        if needed_until < start + period * times {
            best = Some((times, held.clone()));
        } else if parts.get(needed_until).is_none_or(|it| it.shape != first[(needed_until - start) % period].shape) {
            // No further round can take in that step.
            break;
        }
    }
    let (times, held) = best?;
    Some(Loop { period, times, variables, after: held.into_iter().map(|(variable, name)| (name, variable)).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(node: usize, after: &[usize]) -> Step {
        let after: Vec<String> = after.iter().map(|it| format!("node{it}")).collect();
        let text = format!(
            "{{do: call, function: hipGraphAddEmptyNode, arguments: {{dependencies: {after:?}}}, outputs: {{node: '&node{node}'}}}}"
        );
        serde_yaml::from_str(&text).unwrap()
    }

    fn chain(length: usize, last_after: usize) -> Vec<Step> {
        [add(0, &[])]
            .into_iter()
            .chain((1..length).map(|it| add(it, &[it - 1])))
            .chain([add(99, &[last_after, 0])])
            .collect()
    }

    #[test]
    fn a_chain_is_one_step_in_a_loop() {
        let repeated = Action::Repeat { times: 48, steps: vec![add(1, &[1])] }.into();
        assert_eq!(fold(chain(50, 49)), [add(0, &[]), add(1, &[0]), repeated, add(99, &[1, 0])]);
    }

    #[test]
    fn a_node_that_is_needed_later_ends_a_loop() {
        let repeat = |times, node| Step::from(Action::Repeat { times, steps: vec![add(node, &[node])] });
        let wanted = [add(0, &[]), add(1, &[0]), repeat(19, 1), add(21, &[1]), repeat(28, 21), add(99, &[1, 0])];
        assert_eq!(fold(chain(50, 20)), wanted);
    }
}
