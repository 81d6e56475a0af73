//! The moves of a script: mostly one call of a function from some group, and now and then a few that belong together.

use super::Generator;
use super::arguments::Arguments;
use super::catalog::Group;
use super::targets::FEW_NODES;
use super::work::{Draft, given};
use crate::hip::Function::{self, *};
use crate::hip::*;
use crate::manifest::Feature;
use crate::script::build::constant;
use crate::script::{Action, Address, Call, Given, Step, Value, Word};

#[derive(Clone, Copy)]
enum Move {
    Call(Group),
    Check,
    ReadBack,
    Fork,
    EndCapture,
    Grow,
    Relaunch,
    FromThePeer,
    OnThePeer,
}

/// What these do does not depend on which device is current.
const OF_NO_DEVICE: [Group; 6] =
    [Group::Query, Group::Get, Group::Edit, Group::Enable, Group::Destroy, Group::UserObjects];

const MOVES: [(Move, usize); 30] = [
    (Move::Call(Group::Create), 3),
    (Move::Call(Group::Add), 30),
    (Move::Call(Group::Set), 8),
    (Move::Call(Group::Get), 4),
    (Move::Call(Group::Query), 3),
    (Move::Call(Group::Edit), 10),
    (Move::Call(Group::Clone), 3),
    (Move::Call(Group::Instantiate), 5),
    (Move::Call(Group::SetInExec), 12),
    (Move::Call(Group::Update), 8),
    (Move::Call(Group::Enable), 12),
    (Move::Call(Group::Launch), 16),
    (Move::Call(Group::Destroy), 4),
    (Move::Call(Group::Enqueue), 30),
    (Move::Call(Group::BeginCapture), 6),
    (Move::Call(Group::InCapture), 6),
    (Move::Call(Group::Streams), 5),
    (Move::Call(Group::Events), 12),
    (Move::Call(Group::Attributes), 10),
    (Move::Call(Group::UserObjects), 14),
    (Move::Call(Group::Device), 12),
    (Move::Call(Group::Contexts), 12),
    (Move::Check, 4),
    (Move::ReadBack, 2),
    (Move::Fork, 10),
    (Move::EndCapture, 4),
    (Move::Grow, 1),
    (Move::Relaunch, 1),
    (Move::FromThePeer, 8),
    (Move::OnThePeer, 2),
];

/// It is drawn only with its feature, so that the fixed scripts of the others stay as their expectations know them.
const GREEN_MOVE: (Move, usize) = (Move::Call(Group::ExecutionContexts), 16);

impl Generator {
    /// Tries until one is kept, or a few have not been.
    pub(super) fn make_a_move(&mut self) {
        for _ in 0..8 {
            self.thread = if self.has(Feature::Thread) && self.one_in(3) { self.random.usize(1..=2) } else { 0 };
            let mut moves = MOVES.iter().chain(self.has(Feature::Green).then_some(&GREEN_MOVE));
            let mut lot = self.random.usize(..moves.clone().map(|(_, weight)| weight).sum::<usize>());
            let chosen = moves.find(|(_, weight)| lot.checked_sub(*weight).map(|rest| lot = rest).is_none());
            let made = match chosen.map_or(Move::Check, |(it, _)| *it) {
                Move::Call(group) => self.call_one_of(group).map(drop),
                Move::Check => self.check(),
                Move::ReadBack => self.read_back(),
                Move::Fork => self.fork(),
                Move::EndCapture => self.end_capture(),
                Move::Grow => self.grow(),
                Move::Relaunch => self.relaunch(),
                Move::FromThePeer => {
                    self.any(OF_NO_DEVICE).and_then(|group| self.on_the_peer(|it| it.call_one_of(group).map(drop)))
                }
                Move::OnThePeer => self.on_the_peer(Self::run_a_small_graph),
            };
            if made.is_some() {
                return;
            }
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Option<()> {
        self.judge.take(action.into()).map(drop)
    }

    /// Returns the call with its outputs, if it has been kept.
    pub(super) fn call(&mut self, call: Call) -> Option<Call> {
        self.judge.take(Step { thread: self.judge.thread(self.thread), ..call.into() })?.call().cloned()
    }

    /// The parameters that are not given are zero, or are outputs.
    pub(super) fn call_with<const N: usize>(
        &mut self,
        function: Function,
        given: [(&'static str, Value); N],
    ) -> Option<Call> {
        let mut arguments = Arguments::default();
        given.into_iter().for_each(|(name, value)| _ = arguments.set(name, value));
        self.call(arguments.call(function))
    }

    fn call_one_of(&mut self, group: Group) -> Option<Call> {
        let it = *self.random.choice(self.uses.get(&group)?)?;
        let mut draft = Draft::new(it.function);
        let writer = self.draw(it, &mut draft)?;
        if it.function.parameter_of::<Context>().is_some() {
            draft.arguments.set("context", self.context()?);
        }
        let mut call = draft.arguments.call(it.function);
        call.wipes =
            call.arguments.values().any(|it| matches!(it, Value::Fields(_) | Value::List(_))) && self.one_in(2);
        if self.has(Feature::Refusal) && self.one_in(6) {
            self.spoil(&mut call);
        }
        if it.function == hipLaunchByPtr {
            self.call(draft.arguments.call(hipConfigureCall))?;
            for (value, place) in draft.set_up {
                let given = [("argument", value), ("bytes", place.len().into()), ("offset", place.start.into())];
                self.call_with(hipSetupArgument, given)?;
            }
        }
        let call = self.call(call)?;
        if it.function == hipDevicePrimaryCtxRetain {
            self.call_with(hipDevicePrimaryCtxRelease, [])?;
        }
        if !call.code.is_success() {
            self.check_after_a_refusal(&call);
            return Some(call);
        }
        let writer = writer.or_else(|| self.judge.raw(&made(&call, "node")?));
        self.cells.written_by.extend(writer.zip(draft.output));
        self.learn_of_a_clone(&call);
        writer.filter(|_| group == Group::Enqueue).and_then(|stream| self.check_what_is_captured(Stream(stream)));
        if let Some(Value::Word(Word::Known(freed))) =
            call.arguments.get("address").or(call.arguments.get("params").and_then(freed_by))
        {
            self.cells.written_by.retain(|_, cell| cell.at != *freed);
        }
        Some(call)
    }

    /// Asks for the handles that cloning has made without giving them.
    fn learn_of_a_clone(&mut self, call: &Call) {
        if let Some(clone) = made(call, "clone").and_then(|it| self.judge.raw(&it)) {
            let originals = self.judge.model.nodes_of(Graph(clone)).into_iter().filter_map(|it| it.cloned_from);
            for original in self.values_of(&originals.take(4 * FEW_NODES).collect::<Vec<Node>>()) {
                self.call_with(
                    hipGraphNodeFindInClone,
                    [("original", original), ("clone", self.value_of(clone).unwrap_or(Value::Null))],
                );
            }
        }
    }

    /// Makes one stream of a capture wait for another, with an event of its own.
    fn link(&mut self, from: Stream, to: Stream) -> Option<()> {
        let event: Value = made(&self.call_with(hipEventCreateWithFlags, [])?, "event")?.into();
        self.call_with(hipEventRecord, [("event", event.clone()), ("stream", self.value_of(from.0)?)])?;
        self.cells.written_by.extend(self.cells.written_by.get(&from.0).cloned().map(|cell| (to.0, cell)));
        self.call_with(hipStreamWaitEvent, [("event", event), ("stream", self.value_of(to.0)?)]).map(drop)
    }

    /// Brings another stream into a capture, or joins a fork to the origin.
    fn fork(&mut self) -> Option<()> {
        let capture = self.any(self.judge.model.captures())?;
        self.thread = capture.thread;
        let from = self.any(capture.streams.iter().copied())?;
        let to = if from != capture.streams[0] && self.one_in(2) { capture.streams[0] } else { self.stream(false)? };
        (!to.is_null() && to != from && (to != Stream::PER_THREAD || to == capture.streams[0])).then_some(())?;
        self.link(from, to)
    }

    pub(super) fn end_capture(&mut self) -> Option<()> {
        let capture = self.any(self.judge.model.captures())?;
        self.thread = capture.thread;
        let (&origin, forks) = capture.streams.split_first()?;
        if !capture.is_invalidated {
            forks.iter().try_for_each(|&fork| self.link(fork, origin))?;
        }
        capture.streams.iter().for_each(|stream| _ = self.cells.written_by.remove(&stream.0));
        self.call_with(hipStreamEndCapture, [("stream", self.value_of(origin.0)?)]).map(drop)
    }

    /// Launches one executable about a power of two of times.
    fn relaunch(&mut self) -> Option<()> {
        let exec = self.recent(self.execs()).filter(|_| self.has(Feature::Relaunch))?;
        let is_small =
            self.judge.model.source_of(exec).is_some_and(|it| self.judge.model.nodes_of(it).len() <= FEW_NODES);
        let stream = self.stream(false).filter(|_| is_small && self.judge.model.captures().is_empty())?;
        let launch = [("exec", self.value_of(exec.0)?), ("stream", self.value_of(stream.0)?)];
        self.check()?;
        let power = self.random.u32(1..=6);
        (0..self.near(1 << power)).try_for_each(|_| self.call_with(hipGraphLaunch, launch.clone()).map(drop))?;
        self.check()
    }

    /// Has the other device current for as long as `work` takes.
    pub(super) fn on_the_peer<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        (self.has(Feature::Peer) && self.judge.model.captures().is_empty()).then_some(())?;
        self.call_with(hipSetDevice, [("device", given(Given::Peer))])?;
        let made = work(self);
        self.call_with(hipSetDevice, []).and(made)
    }

    /// Captures a copy within the peer's memory, and takes its graph through its whole life.
    fn run_a_small_graph(&mut self) -> Option<()> {
        let (size, stream) = (self.size(), ("stream", constant("hipStreamPerThread")));
        let area = self.cells.peers.as_mut()?;
        let [src, dst] = [area.part(size, 0)?, area.carve(size, 1)].map(|cell| Value::from(cell.at));
        let kind = ("kind", constant("hipMemcpyDeviceToDevice"));
        self.call_with(hipStreamBeginCapture, [stream.clone()])?;
        self.call_with(hipMemcpyAsync, [("dst", dst), ("src", src), ("bytes", size.into()), kind, stream.clone()]);
        let graph = ("graph", Value::from(made(&self.call_with(hipStreamEndCapture, [stream.clone()])?, "graph")?));
        let exec = ("exec", Value::from(made(&self.call_with(hipGraphInstantiate, [graph.clone()])?, "exec")?));
        self.call_with(hipGraphDestroy, [graph])?;
        self.call_with(hipGraphLaunch, [exec.clone(), stream.clone()]);
        self.call_with(hipStreamSynchronize, [stream]);
        self.call_with(hipGraphExecDestroy, [exec]).map(drop)
    }

    /// Adds kernels to a graph until it has about a power of two of nodes.
    fn grow(&mut self) -> Option<()> {
        let graph = self.recent(self.graphs()).filter(|_| self.has(Feature::Large))?;
        let power = if self.one_in(8) { self.random.u32(8..=11) } else { self.random.u32(4..=7) };
        let (size, width) = (self.near(1 << power), self.any([1, 1, 2, 3])?);
        let mut nodes: Vec<Node> = self.known_nodes(graph).iter().map(|it| it.node).collect();
        for _ in nodes.len()..size {
            let mut draft = Draft::new(hipGraphAddKernelNode);
            let after = Vec::from_iter(nodes.len().checked_sub(width).map(|index| nodes[index]));
            draft.arguments.set("graph", self.value_of(graph.0)?).set_list("dependencies", self.values_of(&after));
            self.draw_a_stamp(&mut draft)?;
            let node = made(&self.call(draft.arguments.call(hipGraphAddKernelNode))?, "node")?;
            nodes.push(Node(self.judge.raw(&node)?));
        }
        Some(())
    }
}

fn freed_by(params: &Value) -> Option<&Value> {
    if let Value::Fields(fields) = params { fields.get("free.dptr") } else { None }
}

/// What the call has given a name to, in that output.
pub fn made(call: &Call, output: &str) -> Option<Address> {
    call.outputs.get(output)?.new_name().map(|name| name.at(0))
}
