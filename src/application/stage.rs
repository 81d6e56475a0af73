//! Puts a recording's calls to the model, which says what each must give, and which of them are the program's mistakes.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::checks::Watched;
use super::detours::Detours;
use super::memory::{ALLOCATED, StandIns};
use super::stand_ins::Obstacle;
use super::{Recording, Remarks};
use crate::hip::Function::*;
use crate::hip::layout::Meaning;
use crate::hip::purpose::{Family, Role};
use crate::hip::{Error, Function, Node, NodeType, Plain, Stream};
use crate::history::{Answer, Group, Judge, Tolerance, kind_in, use_of};
use crate::model::is_an_offence;
use crate::recording::walk::each_level;
use crate::runtime::{Kind, RuntimeInfo};
use crate::script::build::constant;
use crate::script::{Action, Address, Call, Code, Fields, Given, Name, Script, Step, Value, Word, find};
use crate::search::make_empty;

/// Once this many nodes have run, an executable is launched no more than twice.
const MOST_RUNS: u64 = 200_000;
const STACK_BYTES: usize = 8 << 20;
/// Beyond these, a thread ends after its last call.
const MOST_THREADS: usize = 64;
/// With no more kernels than this, each can take long enough for any lost wait to show.
const FEW_KERNELS: usize = 64;

pub struct Staged {
    pub script: Script,
    pub mistakes: Remarks,
    /// What cannot be judged.
    pub gaps: Remarks,
}

pub struct Stager<'a> {
    pub runtime: &'a RuntimeInfo,
    pub judge: Judge,
    /// What the recording's names stand for, in the model.
    pub handles: HashMap<Name, usize>,
    /// The numbers that the program has used. The first is the script's own device.
    pub devices: Vec<u64>,
    pub has_a_peer: bool,
    pub first_threads_device: u64,
    /// Of the call that is being staged.
    pub thread: Option<Name>,
    pub line: Option<usize>,
    /// A clock, and then a stamp for each of these lines.
    pub clock: Address,
    pub stamps: Vec<Option<usize>>,
    pub slow_stamps: usize,
    pub module_kernel: Option<Address>,
    pub watched: Vec<Watched>,
    /// The addresses that graphs and streams allocate.
    pub ordered_memory: HashSet<usize>,
    /// The streams that have had launches since the last check, each with the thread that launched.
    pub unchecked_launches: HashSet<(Option<Name>, String)>,
    pub checks_at: Vec<usize>,
    pub has_children: bool,
    /// The program asks for the nodes of its graphs, so those of a capture need names.
    pub asks_for_nodes: bool,
    /// What the model holds against the work so far, after which it can judge no more.
    pub complaint: Option<String>,
    pub gaps: Remarks,
    mistakes: Remarks,
    refusals: Option<BTreeSet<usize>>,
    platform: Kind,
    launches: HashMap<String, usize>,
    /// A capture has fared otherwise in the recording than on the model, so the program has acted on another state.
    has_diverged: bool,
}

pub fn stage(recording: &Recording, runtime: &RuntimeInfo, has_a_peer: bool, detours: &Detours) -> Staged {
    let steps = recording.steps.iter().filter_map(|step| detours.apply(step));
    let attempt = |keeps_work_apart: bool| {
        let mut stager = Stager { refusals: detours.refusals.clone(), ..Stager::new(recording, runtime, has_a_peer) };
        stager.take_all(steps.clone().collect(), StandIns::new(keeps_work_apart));
        stager
    };
    // A program may order its copies by means that are not recorded, so a race among them is no mistake.
    let mut stager = Some(attempt(false)).filter(|it| it.complaint.is_none()).unwrap_or_else(|| attempt(true));
    let sound = if stager.complaint.is_some() { stager.checks_at.last().copied().unwrap_or(0) } else { usize::MAX };
    let script = Script::new(stager.judge.into_steps().into_iter().take(sound).collect());
    if let Some(complaint) = stager.complaint {
        let line = script.steps.iter().rev().find_map(|step| step.origin).map_or(2, |line| line + 1);
        stager.gaps.add(format!("the rest of the recording, since with stand-ins {complaint}"), Some(line));
    }
    Staged { script, mistakes: stager.mistakes, gaps: stager.gaps }
}

/// Those that calls which succeeded have named, and first the one on which a thread starts if that is used.
fn devices_in(recording: &Recording) -> Vec<u64> {
    let mut numbers = BTreeSet::from([0]);
    for call in recording.steps.iter().filter_map(Step::call).filter(|call| call.code.is_success()) {
        let has_one =
            |field: &crate::hip::layout::Field| matches!(field.meaning, Meaning::Device) || field.name == "params";
        if call.function.parameters().iter().any(has_one) {
            each_level(call.function.parameters(), &mut call.arguments.clone(), &mut |mut level| {
                level.each_value(&mut |field, value| {
                    numbers.extend(value.number().filter(|_| matches!(field.meaning, Meaning::Device)))
                });
            });
        }
    }
    Vec::from_iter(numbers)
}

/// The first stream among its arguments.
fn stream_of(call: &Call) -> Option<Value> {
    let mut found = None;
    each_level(call.function.parameters(), &mut call.arguments.clone(), &mut |level| {
        let field = level.fields.iter().find(|field| field.layout.is(Stream::LAYOUT));
        found = found.take().or(field.map(|field| level.values.get(field.name).cloned().unwrap_or(Value::Null)));
    });
    found.map(
        |it| if it == Value::Null && call.function.is(Role::PerThread) { constant("hipStreamPerThread") } else { it },
    )
}

fn wait_like(query: Function) -> Option<Function> {
    match query {
        hipStreamQuery => Some(hipStreamSynchronize),
        hipStreamQuery_spt => Some(hipStreamSynchronize_spt),
        hipEventQuery => Some(hipEventSynchronize),
        _ => None,
    }
}

impl<'a> Stager<'a> {
    fn new(recording: &Recording, runtime: &'a RuntimeInfo, has_a_peer: bool) -> Self {
        let (calls, devices) = (|| recording.steps.iter().filter_map(Step::call), devices_in(recording));
        let gives_nodes = |call: &Call| {
            let is_a_node = |name: &str| {
                call.function
                    .parameters()
                    .iter()
                    .any(|it| it.name == name && it.layout.target().target().is(Node::LAYOUT))
            };
            !call.function.is(Role::Adder) && call.outputs.keys().any(|name| is_a_node(name))
        };
        let mut gaps = Remarks::default();
        if devices.len() > 1 + usize::from(has_a_peer) {
            gaps.add(
                format!(
                    "what its {} devices do apart, since they share {} here",
                    devices.len(),
                    1 + usize::from(has_a_peer)
                ),
                None,
            );
        }
        Self {
            runtime,
            judge: Judge::new(Tolerance { refusals: true, offences: true }),
            handles: HashMap::new(),
            has_a_peer: has_a_peer && devices.len() > 1,
            devices,
            first_threads_device: 0,
            thread: None,
            line: None,
            clock: Name::new("clock").at(0),
            stamps: Vec::new(),
            slow_stamps: 0,
            module_kernel: None,
            watched: Vec::new(),
            ordered_memory: HashSet::new(),
            unchecked_launches: HashSet::new(),
            checks_at: Vec::new(),
            has_children: calls().any(|call| kind_in(call) == Some(NodeType::Graph)),
            asks_for_nodes: calls().any(gives_nodes),
            complaint: None,
            gaps,
            mistakes: Remarks::default(),
            refusals: None,
            platform: recording.header.platform,
            launches: HashMap::new(),
            has_diverged: false,
        }
    }

    fn take_all(&mut self, mut steps: Vec<Step>, mut memory: StandIns) {
        let (mut current, mut obstacles) = (HashMap::new(), HashMap::new());
        for step in &mut steps {
            let Action::Call(call) = &mut step.action else { continue };
            let device: &mut u64 = current.entry(step.thread.clone()).or_default();
            if call.function == hipSetDevice && call.code.is_success() {
                *device = call.arguments.get("device").and_then(Value::number).unwrap_or(0);
            }
            // Where the runtime took it, the address may have been given out again by a call that is not recorded.
            let stale = Some(&*call).filter(|it| !it.code.is_success()).and_then(|it| memory.freed_in(it));
            let obstacle = stale.map(Obstacle::Stale).or_else(|| memory.take(call, *device).err().map(Obstacle::Other));
            obstacles.extend(obstacle.map(|it| (step.origin, it)));
        }
        let calls = || steps.iter().filter_map(Step::call);
        let kernels = calls().filter(|call| kind_in(call) == Some(NodeType::Kernel)).map(kernels_in).sum();
        let launches = calls().filter(|call| call.function.has_parameter("exec")).count();
        self.slow_stamps = if kernels <= FEW_KERNELS && launches <= FEW_KERNELS { kernels } else { 0 };
        if self.make_memory(&memory.buffers, kernels).is_none() {
            self.complaint = Some("there is not enough memory".into());
        }
        if calls().any(|call| call.function.parameter_of::<crate::hip::ModuleKernel>().is_some()) {
            self.module_kernel();
        }
        let last_lines: HashMap<&Option<Name>, Option<usize>> =
            steps.iter().map(|it| (&it.thread, it.origin)).collect();
        let mut threads: HashSet<Name> = HashSet::new();
        for step in &steps {
            let Some(call) = step.call().filter(|_| self.complaint.is_none()) else { break };
            (self.thread, self.line) = (step.thread.clone(), step.origin);
            if let Some(name) = step.thread.clone().filter(|name| threads.insert(name.clone())) {
                self.judge.take(Action::StartThread { name, stack: STACK_BYTES }.into());
                self.make(Call::new(hipSetDevice, [(&Given::Device.name()).into()]));
            }
            self.take(call, obstacles.remove(&step.origin));
            let has_ended = threads.len() > MOST_THREADS && last_lines[&step.thread] == step.origin;
            if let Some(name) = step.thread.as_ref().filter(|_| has_ended).and_then(|name| threads.take(name)) {
                self.judge.take(Action::JoinThread { name }.into());
            }
        }
        if self.complaint.is_none() {
            self.check_at_the_end();
        }
    }

    /// Makes a call of the script's own, and gives the handle that it makes or finds.
    pub fn make(&mut self, call: Call) -> Option<usize> {
        let answer = self.ask(&call).filter(|answer| answer.code == Error::Success)?;
        let made = answer.found.values().find_map(raw_in);
        self.judge.keep(Step { thread: self.thread.clone(), origin: self.line, ..call.into() }, &answer);
        made
    }

    fn ask(&mut self, call: &Call) -> Option<Answer> {
        let answer = self.judge.ask(self.thread.as_ref(), call)?;
        self.complaint = self.complaint.take().or(answer.complaints.first().cloned());
        Some(answer)
    }

    fn take(&mut self, recorded: &Call, obstacle: Option<Obstacle>) {
        let function = recorded.function;
        // The first is a matter of time, and the second of the machine.
        if [Error::NotReady, Error::OutOfMemory].map(Code::Is).contains(&recorded.code)
            || self.is_a_launch_too_many(recorded)
        {
            return;
        }
        match obstacle.map_or_else(|| self.with_stand_ins(recorded), Err) {
            Ok(call) => self.judge_call(recorded, call),
            Err(Obstacle::Stale(name)) if !self.has_diverged => {
                self.mistakes.add(format!("{function} is given a {} after its end", kind_of(&name)), self.line);
            }
            Err(obstacle) => {
                let cause = if let Obstacle::Other(cause) = &obstacle { cause } else { "the model has no such object" };
                self.gaps.add(format!("{function}, since {cause}"), self.line);
                // So that the graph keeps its shape.
                let mut empty = recorded.clone();
                make_empty(&mut empty);
                if empty.function != function && recorded.code.is_success() {
                    self.take(&empty, None);
                }
            }
        }
    }

    fn is_a_launch_too_many(&mut self, call: &Call) -> bool {
        let Some(exec) = call.arguments.get("exec").filter(|_| is_in(call.function, Group::Launch)) else {
            return false;
        };
        let launches = self.launches.entry(exec.to_string()).or_default();
        *launches += 1;
        let is_too_many = *launches > 2 && self.judge.model.work_so_far() > MOST_RUNS;
        if is_too_many {
            self.gaps
                .add(format!("an executable's launches after its second, once {MOST_RUNS} nodes had run"), self.line);
        }
        is_too_many
    }

    fn judge_call(&mut self, recorded: &Call, mut call: Call) {
        let Some(mut answer) = self.ask(&call) else {
            return self.gaps.add(format!("{}, since its arguments do not fit the function", call.function), self.line);
        };
        // The program has learnt that the work has ended, as it would by waiting.
        if let Some(wait) = wait_like(call.function).filter(|_| answer.code == Error::NotReady) {
            (call.function, answer.code) = (wait, Error::Success);
        }
        if answer.code != Error::Success && !self.is_replayed_though_refused(recorded, &answer) {
            return;
        }
        let is_of_captures = |code: Error| is_an_offence(code) || call.function.family() == Family::Capture;
        self.has_diverged |= matches!(recorded.code, Code::Is(code) if code != answer.code && answer.code == Error::Success && is_of_captures(code));
        let (function, stream, kind) = (call.function, stream_of(&call), kind_in(&call));
        let maker = self.raw_of(call.arguments.get("node")).and_then(|node| self.judge.maker(Node(node)));
        let kept = self.judge.keep(Step { thread: self.thread.clone(), origin: self.line, ..call.into() }, &answer);
        forget_what_runtimes_choose(kept, maker);
        self.learn_names(&recorded.outputs, &answer.found);
        if answer.code != Error::Success {
            return;
        }
        if kind == Some(NodeType::MemAlloc) {
            let made = ALLOCATED.iter().filter_map(|path| find(&answer.found, path));
            self.ordered_memory.extend(made.filter_map(raw_in));
        }
        if function == hipSetDevice && self.thread.is_none() {
            self.first_threads_device = recorded.arguments.get("device").and_then(Value::number).unwrap_or(0);
        }
        let added = self.judge.model.newest_node().filter(|&node| Some(node) > answer.newest_before);
        match (stream, added.and_then(|node| self.judge.model.graph_of(node))) {
            (Some(stream), Some(graph)) if is_in(function, Group::Enqueue) && !answer.is_in_doubt => {
                self.check_what_is_captured(stream, graph, kind == Some(NodeType::Kernel));
            }
            (Some(stream), _) if is_in(function, Group::Launch) => {
                self.unchecked_launches.insert((self.thread.clone(), stream.to_string()));
            }
            _ => self.check_if_due(),
        }
    }

    /// Also says whose fault the refusal is.
    fn is_replayed_though_refused(&mut self, recorded: &Call, answer: &Answer) -> bool {
        let (function, code, is_an_offence) = (recorded.function, answer.code, is_an_offence(answer.code));
        let was_accepted = recorded.code.is_success();
        // CUDA is the model's own authority. AMD's library lets some offences pass, which makes them no less wrong.
        let is_disputed = was_accepted && (self.platform == Kind::Nvidia || !is_an_offence || answer.is_in_doubt);
        let is_an_answer =
            matches!(code, Error::GraphExecUpdateFailure | Error::StreamCaptureInvalidated | Error::NotReady)
                || function.is(Role::CaptureQuery);
        if code == Error::NotReady {
            return false;
        } else if self.refusals.as_ref().zip(self.line).is_some_and(|(lines, line)| !lines.contains(&line)) {
            return !self.judge.model.take_back_a_refusal(&answer.captures_before);
        } else if is_disputed
            || self.has_diverged && function.family() == Family::Capture
            || self.has_diverged && is_an_offence
        {
            let doubt = format!("whether {function} is valid, since the model alone refuses it, with {code:?}");
            self.gaps.add(doubt, self.line);
            // The replay shows whether it is a known defect of AMD's library to accept it.
            let is_harmless = self.judge.model.captures() == answer.captures_before && !is_in(function, Group::Enqueue);
            return is_harmless && is_disputed && self.platform == Kind::Amd
                || !self.judge.model.take_back_a_refusal(&answer.captures_before);
        } else if !is_an_answer {
            let what = if is_an_offence { "breaks a rule of captures" } else { "must be refused" };
            let passed = if was_accepted { ", though the runtime let it pass" } else { "" };
            self.mistakes.add(format!("{function} {what} ({code:?}){passed}"), self.line);
        }
        // A runtime that took invalid work for a stream would start it.
        is_an_offence || !is_in(function, Group::Enqueue)
    }

    fn raw_of(&self, value: Option<&Value>) -> Option<usize> {
        if let Value::Word(Word::Known(address)) = value? { self.judge.raw(address) } else { None }
    }

    /// Pairs the names that the recording has for a call's outputs with the model's objects.
    fn learn_names(&mut self, recorded: &Fields, found: &Fields) {
        let name_of = |value: &Value| match value {
            Value::Word(Word::New(name) | Word::Known(Address { name, offset: 0 })) => Some(name.clone()),
            _ => None,
        };
        for (recorded, found) in recorded.iter().filter_map(|(name, value)| Some((value, found.get(name)?))) {
            match (recorded, found) {
                (Value::Fields(recorded), Value::Fields(found)) => self.learn_names(recorded, found),
                // Both vendors list nodes in the order in which they were added.
                (Value::List(names), Value::List(nodes)) => {
                    let mut nodes: BTreeSet<usize> = nodes.iter().filter_map(raw_in).collect();
                    let all = nodes.clone();
                    let names = names.iter().filter_map(name_of).unique();
                    let is_known = |name: &Name| self.handles.get(name).is_some_and(|raw| all.contains(raw));
                    let (known, new): (Vec<Name>, Vec<Name>) = names.partition(is_known);
                    known.iter().for_each(|name| _ = nodes.remove(&self.handles[name]));
                    self.handles.extend(new.into_iter().zip(nodes));
                }
                // A getter gives back a stand-in, which the program's name for its own memory must not come to mean.
                (Value::Word(Word::Known(_)), Value::Raw("Ptr", _)) => {}
                _ => self.handles.extend(name_of(recorded).zip(raw_in(found))),
            }
        }
    }
}

pub(super) fn is_in(function: Function, group: Group) -> bool {
    use_of(function).is_some_and(|it| it.group == group)
}

/// A handle or an address that the model has given.
fn raw_in(output: &Value) -> Option<usize> {
    if let Value::Raw(_, raw) = output { Some(*raw) } else { None }
}

fn kernels_in(call: &Call) -> usize {
    if let Some(Value::List(launches)) = call.arguments.get("launches") { launches.len() } else { 1 }
}

fn kind_of(name: &Name) -> &str {
    name.as_str().trim_end_matches(|it: char| it.is_ascii_digit())
}

/// `maker` gave the call's node its work.
fn forget_what_runtimes_choose(call: &mut Call, maker: Option<Function>) {
    let function = call.function;
    // What a capture, or another form of the call, makes of a copy's or a memset's arguments.
    let is_of_that_form =
        maker.is_some_and(|it| (it.family(), it.is(Role::Driver)) == (function.family(), function.is(Role::Driver)));
    if matches!(function.family(), Family::BoxCopyNodes | Family::MemsetNodes)
        && function.is(Role::Getter)
        && !is_of_that_form
    {
        call.outputs.clear();
    }
    // Which elements a list has that may be too short for all.
    let is_full = call.arguments.get("count").is_some_and(|room| call.outputs.get("count") == Some(room));
    call.outputs.retain(|_, value| {
        !(is_full && matches!(value, Value::List(list) if list.iter().all(|it| it.new_name().is_none())))
    });
}
