//! The ways to make a script smaller. Its last step is the one that shows the problem, and always stays.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::Shrinkable;
use super::fold::{LONG, fold};
use crate::hip::Function;
use crate::hip::layout::Meaning;
use crate::script::{Action, Call, Mention, Name, Script, Step, Value, Word};

/// A step is known by its index. After other edits that may be another step, which is as well worth a try.
pub enum Edit {
    Fold,
    Remove(Range<usize>),
    /// Removes one step of a loop.
    RemoveWithin(usize, usize),
    Repeat(usize, usize),
    /// Removes an element from each of a call's lists.
    Shorten(usize, usize),
    /// Adds empty nodes in place of other kinds.
    Empty(Range<usize>),
    /// Puts memsets in the place of kernel launches, since a kernel takes many lines.
    Memset(Range<usize>),
    /// Gives a thread's steps to the first thread.
    Unthread(Name),
    ForgetUnusedOutputs,
}

/// More rounds take no more lines, and a count that only just shows a problem would not show it elsewhere.
const FEWER_ROUNDS: [usize; 7] = [1, 2, 3, 5, 10, 30, 100];

impl Shrinkable for Script {
    type Edit = Edit;

    fn edits(&self) -> Vec<Edit> {
        let count = self.steps.len() - 1;
        let mut edits = vec![Edit::ForgetUnusedOutputs, Edit::Empty(0..count), Edit::Memset(0..count)];
        edits.extend((count > LONG).then_some(Edit::Fold));
        let least = if count > LONG { count / 16 } else { 1 };
        for size in std::iter::successors(Some(count.div_ceil(2)), |&size| (size > least).then_some(size / 2)) {
            edits.extend((0..count).step_by(size.max(1)).rev().map(|start| Edit::Remove(start..start + size)));
        }
        if count > LONG {
            return edits;
        }
        for (index, step) in self.steps.iter().enumerate().rev() {
            match &step.action {
                Action::Repeat { steps, .. } | Action::ExpectNoLeak { steps, .. } => {
                    edits.extend((0..steps.len()).rev().map(|inner| Edit::RemoveWithin(index, inner)));
                    edits.extend(FEWER_ROUNDS.map(|times| Edit::Repeat(index, times)));
                }
                Action::Call(call) => {
                    let longest = lists(call).map(|(_, _, values)| values.len()).max().unwrap_or(0);
                    edits.extend((0..longest).rev().map(|element| Edit::Shorten(index, element)));
                    edits.extend([Edit::Empty(index..index + 1), Edit::Memset(index..index + 1)]);
                }
                Action::StartThread { name, .. } => edits.push(Edit::Unthread(name.clone())),
                _ => {}
            }
        }
        edits.push(Edit::Fold);
        edits
    }

    fn edited(&self, edit: &Edit) -> Option<Self> {
        let mut steps = self.steps.clone();
        let last = steps.len() - 1;
        match *edit {
            Edit::Fold => steps = fold(steps),
            Edit::Remove(ref range) if range.start < last => {
                // The script of a race ends in that call, and the model cannot see that the host has raced.
                let is_about_work = steps[last].call().is_none_or(|it| it.function == Function::hipDeviceSynchronize);
                let spared = if is_about_work { waits_for_work(&steps, range) } else { Vec::new() };
                let is_doomed = |index: usize| range.contains(&index) && index < last && !spared.contains(&index);
                steps = without(steps, &is_doomed, &mut Gone::new(), true)?;
            }
            Edit::Remove(_) => return None,
            Edit::RemoveWithin(index, inner) => {
                let body = steps.get_mut(index)?.body()?;
                *body = without(std::mem::take(body), &|index| index == inner, &mut Gone::new(), false)?;
            }
            Edit::Repeat(index, fewer) => match &mut steps.get_mut(index).filter(|_| index < last)?.action {
                Action::Repeat { steps: body, .. } if fewer == 1 => {
                    let body = std::mem::take(body);
                    steps.splice(index..=index, body);
                }
                Action::Repeat { times, .. } => *times = fewer.min(*times),
                _ => return None,
            },
            Edit::Shorten(index, element) => {
                let Action::Call(call) = &mut steps.get_mut(index)?.action else { return None };
                edit_lists(call, |list| {
                    list.iter().enumerate().filter(|(at, _)| *at != element).map(|it| it.1.clone()).collect()
                });
            }
            Edit::Empty(ref range) => calls_in(&mut steps, range).for_each(make_empty),
            Edit::Memset(ref range) => {
                let (buffer, size) = (Name::new("buffer0"), Value::Unsigned(4));
                let launches = calls_in(&mut steps, range).filter(|call| call.function == Function::hipLaunchKernel);
                let replace = |call: &mut Call| {
                    let arguments =
                        [(&buffer).into(), Value::Unsigned(0), size.clone(), call.arguments["stream"].clone()];
                    *call = Call { code: call.code, ..Call::new(Function::hipMemsetAsync, arguments) };
                };
                let has_replaced = launches.map(replace).count() > 0;
                let mut allocation = Call::new(Function::hipMalloc, [Value::UNWRITTEN, size]);
                allocation.outputs.insert("address".into(), Value::Word(Word::New(buffer)));
                if has_replaced && steps[0].call() != Some(&allocation) {
                    steps.insert(0, allocation.into());
                }
            }
            Edit::Unthread(ref thread) => unthread(&mut steps, thread),
            Edit::ForgetUnusedOutputs => forget_unused_outputs(&mut steps),
        }
        (steps != self.steps).then(|| self.with(steps))
    }
}

/// The last step is never among them.
fn calls_in<'a>(steps: &'a mut [Step], range: &Range<usize>) -> impl Iterator<Item = &'a mut Call> + use<'a> {
    let steps = steps.iter_mut().dropping_back(1).take(range.end).skip(range.start);
    steps.filter_map(|step| if let Action::Call(call) = &mut step.action { Some(call) } else { None })
}

/// Turns an adder into that of an empty node.
pub fn make_empty(call: &mut Call) {
    let common = Function::hipGraphAddEmptyNode.parameters();
    let is_common = |name: &str| common.iter().any(|field| field.name == name);
    if common.iter().all(|field| call.arguments.contains_key(field.name)) {
        call.function = Function::hipGraphAddEmptyNode;
        call.arguments.retain(|name, _| is_common(name));
        call.outputs.retain(|name, _| is_common(name));
    }
}

/// The waits in `range` for work that comes before it. Without them, launches would overlap that did not in the leaf,
/// and wrong memory could be another defect's doing.
fn waits_for_work(steps: &[Step], range: &Range<usize>) -> Vec<usize> {
    let (mut busy, mut waits) = (Vec::<&Value>::new(), Vec::new());
    for (index, call) in steps.iter().enumerate().take(range.end).filter_map(|(index, it)| Some((index, it.call()?))) {
        let (stream, before) = (call.arguments.get("stream").filter(|&it| *it != Value::UNWRITTEN), busy.len());
        match call.function {
            Function::hipDeviceSynchronize => busy.clear(),
            Function::hipStreamSynchronize => busy.retain(|&it| Some(it) != stream),
            _ => busy.extend(stream.filter(|_| index < range.start)),
        }
        waits.extend((busy.len() < before).then_some(index));
    }
    waits
}

/// Each name that is gone, with the nodes that take its place among another's dependencies.
type Gone = HashMap<Name, Vec<Value>>;

/// Removes the doomed steps, and those that cannot do without them. Nothing if the last `must_stay`, and cannot.
fn without(
    steps: Vec<Step>,
    is_doomed: &dyn Fn(usize) -> bool,
    gone: &mut Gone,
    last_must_stay: bool,
) -> Option<Vec<Step>> {
    let (count, mut kept, mut given) = (steps.len(), Vec::new(), HashSet::new());
    for (index, mut step) in steps.into_iter().enumerate() {
        if let Action::Call(call) = &mut step.action {
            bypass(call, gone);
        }
        let mut is_lost = is_doomed(index);
        if let Some(body) = step.body().filter(|_| !is_lost) {
            let mut gone = gone.clone();
            *body = without(std::mem::take(body), &|_| false, &mut gone, false)?;
            is_lost = body.is_empty();
        }
        step.each_name(&mut |name, mention| is_lost |= mention == Mention::Uses && gone.contains_key(name));
        if is_lost && last_must_stay && index + 1 == count {
            return None;
        }
        let before = step.call().and_then(|call| lists(call).exactly_one().ok()).map(|(.., it)| it.clone());
        for name in step.names(Mention::Gives) {
            if !is_lost {
                gone.remove(&name);
                given.insert(name);
            } else if !given.contains(&name) {
                gone.insert(name, before.clone().unwrap_or_default());
            }
        }
        kept.extend((!is_lost).then_some(step));
    }
    Some(kept)
}

/// A call's input lists whose count is right, each with its name and that of the count.
fn lists(call: &Call) -> impl Iterator<Item = (&'static str, &'static str, &Vec<Value>)> {
    call.function.parameters().iter().filter_map(|field| match (field.meaning, call.arguments.get(field.name)?) {
        (Meaning::List(count), Value::List(values)) if call.arguments.get(count)?.number()? == values.len() as u64 => {
            Some((field.name, count, values)).filter(|_| !values.is_empty())
        }
        _ => None,
    })
}

fn edit_lists(call: &mut Call, edit: impl Fn(&[Value]) -> Vec<Value>) {
    for (name, count, values) in lists(call).map(|(name, count, values)| (name, count, edit(values))).collect_vec() {
        call.arguments[count] = Value::Unsigned(values.len() as u64);
        call.arguments[name] = if values.is_empty() { Value::Null } else { Value::List(values) };
    }
}

/// Takes the names that are gone out of a call's lists. Lists that go in pairs lose the pair.
fn bypass(call: &mut Call, gone: &Gone) {
    let stand_ins = |value: &Value| if let Value::Word(Word::Known(it)) = value { gone.get(&it.name) } else { None };
    let lost = lists(call).flat_map(|(.., values)| values.iter().positions(|value| stand_ins(value).is_some()));
    let (lost, is_alone) = (lost.collect::<HashSet<usize>>(), lists(call).count() == 1);
    if lost.is_empty() {
        return;
    }
    edit_lists(call, |values| {
        let replaced = values.iter().enumerate().flat_map(|(index, value)| match stand_ins(value) {
            Some(others) if is_alone => others.clone(),
            _ => Vec::from_iter((!lost.contains(&index)).then(|| value.clone())),
        });
        if is_alone { replaced.unique_by(Value::to_string).collect() } else { replaced.collect() }
    });
}

fn unthread(steps: &mut Vec<Step>, thread: &Name) {
    steps.retain(
        |it| !matches!(&it.action, Action::StartThread { name, .. } | Action::JoinThread { name } if name == thread),
    );
    for step in steps {
        step.thread.take_if(|it| it == thread);
        step.body().into_iter().for_each(|body| unthread(body, thread));
    }
}

/// A list or a struct that is read for no name's sake would tie the script to everything in it.
fn forget_unused_outputs(steps: &mut [Step]) {
    let used: HashSet<Name> = steps.iter().flat_map(|step| step.names(Mention::Uses)).collect();
    let is_needed = |output: &mut Value| {
        let mut is_needed = output.new_name().is_some();
        output.each_name(&mut |name, mention| is_needed |= mention == Mention::Gives && used.contains(name));
        is_needed
    };
    for step in steps.iter_mut().dropping_back(1) {
        if let Action::Call(call) = &mut step.action {
            call.outputs.retain(|_, output| is_needed(output));
        }
    }
}
