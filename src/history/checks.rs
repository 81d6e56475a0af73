//! The steps that look at all that a script's calls have done, and its end.

use super::Generator;
use super::catalog::{Group, use_of};
use super::memory::BLANK;
use crate::hip::Function::*;
use crate::hip::ledger::Object;
use crate::hip::{Ptr, Stream};
use crate::manifest::Feature;
use crate::model::CaptureFacts;
use crate::script::{Action, Address, Call, Data, Value, Word};

/// Of the stamps that should not have run, and of edges, a check takes no more than this many.
const MOST_CHECKED: usize = 64;

impl Generator {
    /// Whether the memory at `start` has a name, and is none that the script's work relies on.
    pub(super) fn is_spare(&self, start: Ptr) -> bool {
        let mut own = self.cells.all_areas().flat_map(|it| [&it.source, &it.results]).chain(&self.cells.clock);
        self.judge.name(start.0).is_some_and(|name| own.all(|it: &Address| *it != name))
    }

    /// Those of streams and of graphs that have memory now.
    pub(super) fn spare_allocations(&self) -> Vec<Ptr> {
        let is_plain = |start: Ptr| {
            [Object::DeviceMemory(start), Object::PinnedMemory(start)].iter().any(|it| self.judge.owned.contains(it))
        };
        let all = self.judge.model.allocations().into_iter().map(|(start, _)| start);
        all.filter(|&start| self.is_spare(start) && !is_plain(start)).collect()
    }

    /// Waits for all work, looks at all that it can have changed, and wipes that so that the next work shows too.
    pub(super) fn check(&mut self) -> Option<()> {
        self.judge.model.captures().is_empty().then_some(())?;
        self.call_with(hipDeviceSynchronize, [])?;
        let node = |number: usize| format!("k{number}");
        self.judge.check_stamps(&self.cells.clock.clone()?, self.cells.stamps, MOST_CHECKED, false, node);
        let written = self.cells.arrays.as_ref().filter(|it| it.mirror.used > 0);
        let written = written.map(|it| (it.handles[1].clone(), it.mirror.results.clone()));
        written.iter().try_for_each(|(array, mirror)| self.copy_whole(hipMemcpy2DFromArrayAsync, mirror, array))?;
        let areas = self.cells.all_areas().filter(|area| area.used > 0);
        for (at, side, size) in areas.map(|it| (it.results.clone(), it.side(), it.checked())).collect::<Vec<_>>() {
            let bytes = self.judge.read(&at, size, side);
            self.act(Action::Read { from: at.clone(), side, size, holds: Some(Data::of(&bytes)), within: None })?;
            if bytes.iter().any(|&byte| byte != BLANK) {
                self.act(Action::Write { to: at, side, data: Data::Fill { fill: BLANK, size } })?;
            }
        }
        written.iter().try_for_each(|(array, mirror)| self.copy_whole(hipMemcpy2DToArrayAsync, array, mirror))?;
        self.judge.check_counters();
        Some(())
    }

    /// At once, so that a call which has escaped its capture shows as that, and not in what follows from it.
    pub(super) fn check_what_is_captured(&mut self, stream: Stream) -> Option<()> {
        let is_its_own = |it: &CaptureFacts| stream != Stream::PER_THREAD || it.thread == self.thread;
        let capture =
            self.judge.model.captures().into_iter().filter(is_its_own).find(|it| it.streams.contains(&stream))?;
        self.call_with(hipStreamGetCaptureInfo_v2, [("stream", self.value_of(stream.0)?)])?;
        self.count_nodes(self.value_of(capture.graph.0)?).map(drop)
    }

    fn count_nodes(&mut self, graph: Value) -> Option<Call> {
        self.call_with(hipGraphGetNodes, [("graph", graph), ("nodes", Value::Null), ("count", 0.into())])
    }

    /// For the same reason: its graph must be as it was, and each capture as the model says.
    pub(super) fn check_after_a_refusal(&mut self, call: &Call) {
        if let Some(graph @ Value::Word(Word::Known(_))) = call.arguments.get("graph") {
            self.count_nodes(graph.clone());
        }
        for capture in self.judge.model.captures() {
            self.thread = capture.thread;
            for stream in capture.streams.iter().filter_map(|it| self.value_of(it.0)).collect::<Vec<Value>>() {
                self.call_with(hipStreamIsCapturing, [("stream", stream)]);
            }
        }
    }

    /// Asks for all that a graph can tell of itself.
    pub(super) fn read_back(&mut self) -> Option<()> {
        let graph = self.graph()?;
        let nodes = self.judge.model.nodes_of(graph);
        let room = 1 + nodes.len().max(nodes.iter().map(|it| it.dependencies.len()).sum());
        for function in [hipGraphGetNodes, hipGraphGetRootNodes, hipGraphGetEdges] {
            self.call_with(function, [("graph", self.value_of(graph.0)?), ("count", room.into())])?;
        }
        for node in self.known_nodes(graph).into_iter().rev().take(MOST_CHECKED / 4) {
            let queries = [hipGraphNodeGetType, hipGraphNodeGetDependencies].into_iter().filter_map(use_of);
            let all = queries.chain(self.uses.get(&Group::Get)?.iter().copied());
            for it in all.filter(|it| self.is_meant_for(it, &node)).collect::<Vec<_>>() {
                self.call_with(
                    it.function,
                    [("node", self.value_of(node.node.0)?), ("count", (1 + node.dependencies.len()).into())],
                );
            }
        }
        Some(())
    }

    /// Ends each capture, checks, destroys what can hold a user object, and checks that each has gone.
    pub(super) fn end(&mut self) {
        while self.try_to_end().is_none() {
            // Some step has led to a state with no way out, such as a capture that cannot be joined.
            self.judge.keep_only(self.judge.len() - self.judge.len().div_ceil(8));
        }
    }

    fn try_to_end(&mut self) -> Option<()> {
        (0..self.judge.model.captures().len()).try_for_each(|_| self.end_capture())?;
        self.thread = 0;
        if self.has(Feature::Peer) {
            self.call_with(hipSetDevice, [])?;
        }
        self.check()?;
        for address in self.spare_allocations() {
            self.call_with(hipFree, [("address", self.value_of(address.0)?)])?;
        }
        for object in self.judge.owned.clone() {
            match object {
                Object::Exec(exec) => self.call_with(hipGraphExecDestroy, [("exec", self.value_of(exec.0)?)])?,
                Object::Graph(graph) => self.call_with(hipGraphDestroy, [("graph", self.value_of(graph.0)?)])?,
                _ => continue,
            };
        }
        for (object, references) in self.judge.model.user_objects(None) {
            self.call_with(
                hipUserObjectRelease,
                [("object", self.value_of(object.0)?), ("references", (references as usize).into())],
            )?;
        }
        if self.has(Feature::UserObject) { self.check() } else { Some(()) }
    }
}
