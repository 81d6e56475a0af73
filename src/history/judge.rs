//! Takes a script's steps on a model of its own as they are made, and writes down what each must give.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::AtomicU64;

use super::catalog::{Group, use_of};
use crate::hip::interception::Slot;
use crate::hip::layout::Meaning;
use crate::hip::ledger::{Object, Ownership};
use crate::hip::*;
use crate::model::{self, CaptureFacts, Model};
use crate::runtime::recorder::Names;
use crate::script::decode::Decoder;
use crate::script::encode::{Copies, Encoder};
use crate::script::{Action, Address, Call, Devices, Fields, Given, Name, Side, Step, Value};
use crate::search::Bindings;

const DEVICES: Devices = Devices { own: 0, peer: Some(1), count: model::DEVICES };

/// Which refusals a script may keep.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub refusals: bool,
    pub offences: bool,
}

pub struct Judge {
    pub model: Model,
    /// What the script has yet to destroy, oldest first.
    pub owned: Vec<Object>,
    pub counters: Vec<(Name, Box<Counter>)>,
    /// The function that gave each node its work.
    makers: HashMap<Node, Function>,
    tolerance: Tolerance,
    names: Names,
    bindings: Bindings,
    threads: Vec<Name>,
    /// The model may hold pointers to these.
    kept: Vec<Box<dyn Any>>,
    steps: Vec<Step>,
    /// How many steps there were when no work was last pending. A race shows only when its work runs.
    sound_steps: usize,
}

/// What the model has made of a call.
pub struct Answer {
    pub code: Error,
    /// Its outputs, if it has succeeded.
    pub found: Fields,
    /// Right runtimes may differ on it.
    pub is_in_doubt: bool,
    /// Of the work that it has waited for.
    pub complaints: Vec<String>,
    pub captures_before: Vec<CaptureFacts>,
    pub newest_before: Option<Node>,
}

/// Why a step is not kept.
enum Veto {
    /// The model is as it was.
    Harmless,
    Step,
    PendingWork,
}

impl Judge {
    pub fn new(tolerance: Tolerance) -> Self {
        let (model, mut bindings) = (Model::new(0), Bindings::given(DEVICES));
        model.act_as_a_judge();
        bindings.bind(&Given::Image.name(), Ptr::of(model::IMAGE.as_ptr()).0);
        Self {
            model,
            owned: Vec::new(),
            counters: Vec::new(),
            makers: HashMap::new(),
            tolerance,
            names: Names::new(DEVICES, usize::MAX),
            bindings,
            threads: Vec::new(),
            kept: Vec::new(),
            steps: Vec::new(),
            sound_steps: 0,
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Nothing if the script has not been told of that handle or address.
    pub fn name(&self, raw: usize) -> Option<Address> {
        self.names.address(raw)
    }

    pub fn raw(&self, address: &Address) -> Option<usize> {
        self.bindings.resolve(address).ok()
    }

    pub fn maker(&self, node: Node) -> Option<Function> {
        self.makers.get(&node).copied().or_else(|| self.maker(self.model.facts(node)?.cloned_from?))
    }

    /// The name that a step has to give to its next object of this sort.
    pub fn next_name(&self, stem: &'static str) -> Name {
        self.names.upcoming(stem)
    }

    /// Thread 0 is the first, which has no name.
    pub fn thread(&self, number: usize) -> Option<Name> {
        self.threads.get(number.checked_sub(1)?).cloned()
    }

    /// Returns the step as it has been kept. If it is not, earlier ones may have been taken back too.
    pub fn take(&mut self, mut step: Step) -> Option<&Step> {
        match self.attempt(&mut step) {
            Ok(()) => {
                self.steps.push(step);
                self.sound_steps = if self.model.is_idle() { self.steps.len() } else { self.sound_steps };
                return self.steps.last();
            }
            Err(Veto::Harmless) => {}
            Err(Veto::Step) => self.keep_only(self.steps.len()),
            Err(Veto::PendingWork) => self.keep_only(self.sound_steps),
        }
        None
    }

    /// Starts again with the first steps.
    pub fn keep_only(&mut self, count: usize) {
        let steps = std::mem::replace(self, Self::new(self.tolerance)).steps;
        // A context that has been retained is released by the very next step.
        let last = steps.get(count.wrapping_sub(1)).and_then(Step::call);
        let count = count - usize::from(last.is_some_and(|it| it.function == Function::hipDevicePrimaryCtxRetain));
        steps.into_iter().take(count).for_each(|step| _ = self.take(step));
    }

    fn attempt(&mut self, step: &mut Step) -> std::result::Result<(), Veto> {
        self.play(step.thread.as_ref());
        match &mut step.action {
            Action::Call(call) => return self.call(step.thread.as_ref(), call),
            Action::HostMemory { size, .. } => {
                let words: Vec<AtomicU64> = (0..size.div_ceil(8)).map(|_| AtomicU64::new(0)).collect();
                self.enter("host", Ptr::of(words.as_ptr()), *size);
                self.kept.push(Box::new(words));
            }
            Action::Counter { name } => {
                let counter = Box::<Counter>::default();
                self.enter("calls", Ptr::of(&raw const *counter), 1);
                self.counters.push((name.clone(), counter));
            }
            Action::Mixer { words, count, add, .. } => {
                let start = Ptr(self.raw(words).ok_or(Veto::Harmless)?);
                // SAFETY: the generator gives a mixer a part of host memory that the model or this judge keeps.
                let mixer = Box::new(Mixer { words: unsafe { Memory::on_host_at(start, 4 * *count) }, add: *add });
                self.enter("mixer", Ptr::of(&raw const *mixer), 1);
                self.kept.push(mixer);
            }
            Action::Write { to, side, data } => {
                let (to, bytes) = (Ptr(self.raw(to).ok_or(Veto::Harmless)?), data.bytes());
                self.copy(to, Ptr::of(bytes.as_ptr()), bytes.len(), *side);
                // A check has wiped the stamps that these are about.
                self.model.kept_edges();
            }
            Action::StartThread { name, .. } => self.threads.push(name.clone()),
            _ => {}
        }
        Ok(())
    }

    fn play(&self, thread: Option<&Name>) {
        let place = thread.and_then(|thread| self.threads.iter().rposition(|name| name == thread));
        self.model.play_thread(place.map_or(0, |index| index + 1));
    }

    fn enter(&mut self, stem: &'static str, start: Ptr, size: usize) {
        self.names.add(stem, start.0, size).inspect(|name| self.bindings.bind(name, start.0));
    }

    /// Only when no work is pending.
    pub fn read(&self, from: &Address, size: usize, side: Side) -> Vec<u8> {
        let mut bytes = vec![0; size];
        self.raw(from).inspect(|&from| self.copy(Ptr::of(bytes.as_mut_ptr()), Ptr(from), size, side));
        bytes
    }

    fn copy(&self, to: Ptr, from: Ptr, size: usize, side: Side) {
        if side == Side::Host {
            // SAFETY: both lie in memory that the model, this judge or the caller keeps, and no work is running.
            return unsafe { to.as_raw::<u8>().copy_from(from.as_raw(), size) };
        }
        self.invoke(
            Function::hipMemcpy,
            &[Slot::of(to), Slot::of(from), Slot::of(size), Slot::of(MemcpyKind::Default)],
        );
        self.invoke(Function::hipDeviceSynchronize, &[]);
    }

    fn invoke(&self, function: Function, arguments: &[Slot]) -> Error {
        // SAFETY: each pointer is null, or leads to a copy or to memory that this judge keeps.
        self.model.enter(|| unsafe { model::table().invoke(function, arguments) })
    }

    /// Makes the call on the model, for good. Nothing if its arguments do not fit its function.
    pub fn ask(&self, thread: Option<&Name>, call: &Call) -> Option<Answer> {
        self.play(thread);
        let copies = RefCell::new(Copies::default());
        let encoder = Encoder { resolve: &|it| self.bindings.resolve(it), keep: &|it| copies.borrow_mut().add(it) };
        let arguments = encoder.arguments(call).ok()?;
        let (captures_before, newest_before) = (self.model.captures(), self.model.newest_node());
        let code = self.invoke(call.function, &arguments);
        let found = || Decoder::OUTPUTS.outputs(call.function.parameters(), &arguments, &call.arguments);
        let (found, is_in_doubt) =
            (code.status().map(|()| found()).unwrap_or_default(), self.model.take_doubt().is_some());
        Some(Answer {
            code,
            found,
            is_in_doubt,
            complaints: self.model.complaints(false),
            captures_before,
            newest_before,
        })
    }

    /// Adds the step of a call that has been asked, whatever the answer.
    pub fn keep(&mut self, step: Step, answer: &Answer) -> &mut Call {
        let Step { action: Action::Call(mut call), thread, origin } = step else {
            unreachable!("only calls are asked")
        };
        self.write_down(&mut call, answer);
        let Action::Call(call) = &mut self.steps.push_mut(Step { action: Action::Call(call), thread, origin }).action
        else {
            unreachable!("it has just been made a call")
        };
        call
    }

    fn call(&mut self, thread: Option<&Name>, call: &mut Call) -> std::result::Result<(), Veto> {
        call.outputs.clear();
        let answer = self.ask(thread, call).ok_or(Veto::Harmless)?;
        if answer.is_in_doubt {
            return Err(Veto::Step);
        }
        if !answer.complaints.is_empty() {
            return Err(Veto::PendingWork);
        }
        if answer.code != Error::Success {
            let has_harmed = self.model.captures() != answer.captures_before;
            let is_an_offence = has_harmed || model::is_an_offence(answer.code);
            if !if is_an_offence { self.tolerance.offences } else { self.tolerance.refusals } {
                return Err(if has_harmed { Veto::Step } else { Veto::Harmless });
            }
        }
        self.write_down(call, &answer);
        Ok(())
    }

    /// Gives the call the code and the outputs that it must have.
    fn write_down(&mut self, call: &mut Call, answer: &Answer) {
        let was_invalidated = answer.captures_before.iter().any(|it| it.is_invalidated);
        call.code = model::allowed_for(call.function, answer.code, was_invalidated);
        call.outputs = self.specified(call, &answer.found);
        if answer.code == Error::Success {
            self.names.name_outputs(call);
            self.bindings.observe(&call.outputs, &answer.found);
            self.note_objects(call, answer.newest_before);
        }
    }

    /// The outputs that every right runtime gives.
    fn specified(&self, call: &Call, found: &Fields) -> Fields {
        let is_named = |it: &Value| !matches!(it, &Value::Raw(_, raw) if self.name(raw).is_none());
        let is_an_edge = call.arguments.contains_key("to");
        let mut outputs = found.clone();
        for field in call.function.parameters() {
            let Some(value) = outputs.get_mut(field.name) else { continue };
            let is_kept = match value {
                _ if matches!(field.meaning, Meaning::Unspecified) => false,
                // A list's order is free, so it can give a name only if it has one element.
                Value::List(values) => values.iter().all(is_named) || values.len() == 1 && !is_an_edge,
                Value::Fields(_) if field.is_in_out => value.retain(&|part| !is_named(part)),
                Value::Fields(fields) => keep_specified(fields),
                // These say something only of a failure.
                _ => *value != Value::UNWRITTEN && field.name != "error_node",
            };
            if !is_kept {
                outputs.shift_remove(field.name);
            }
        }
        outputs
    }

    fn note_objects(&mut self, call: &Call, newest_before: Option<Node>) {
        let raw = |judge: &Self, parameter: &str| {
            let mut found = None;
            let mut value = call.outputs.get(parameter).or(call.arguments.get(parameter))?.clone();
            value.each_name(&mut |name, _| found = judge.raw(&name.at(0)));
            found
        };
        match call.function.ownership().and_then(|(it, parameter)| Some((it, raw(self, parameter)?))) {
            Some((Ownership::Creates(object), raw)) => self.owned.push(object(raw)),
            Some((Ownership::Destroys(object) | Ownership::Takes(object), raw)) => {
                self.owned.retain(|it| *it != object(raw));
            }
            None => {}
        }
        let node = match use_of(call.function).map(|it| it.group) {
            Some(Group::Add | Group::Set) => raw(self, "node").map(Node),
            Some(Group::Enqueue) => self.model.newest_node().filter(|&newest| Some(newest) > newest_before),
            _ => None,
        };
        self.makers.extend(node.map(|node| (node, call.function)));
    }
}

/// Returns whether anything is left.
fn keep_specified(fields: &mut Fields) -> bool {
    fields.retain(|name, value| {
        model::is_specified(name) && if let Value::Fields(inner) = value { keep_specified(inner) } else { true }
    });
    !fields.is_empty()
}
