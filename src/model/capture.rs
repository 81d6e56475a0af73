//! Stream capture, and the calls that it forbids.

use super::answers::Doubt;
use super::c_args::{Out, out, put_if_wanted, read, read_list};
use super::node::Operation;
use super::*;

pub struct Capture {
    pub origin: Stream,
    pub graph: Graph,
    mode: CaptureMode,
    pub thread: context::Caller,
    pub invalidated: bool,
    /// What forks that have been destroyed had captured last.
    abandoned: Vec<Node>,
}

/// A place in a capture: the nodes that the next work would depend on.
#[derive(Clone)]
pub struct Frontier {
    id: u64,
    nodes: Vec<Node>,
}

impl State {
    /// Invalidates the captures named, and fails with `error` if there are any.
    pub fn spoil(&mut self, ids: impl IntoIterator<Item = u64>, error: Error) -> Status {
        let ids: Vec<u64> = ids.into_iter().collect();
        self.captures.iter_mut().filter(|(id, _)| ids.contains(id)).for_each(|(_, capture)| capture.invalidated = true);
        demand(ids.is_empty(), error)
    }

    /// For a call that is unsafe during a capture: the modes decide.
    pub fn forbid_during_capture(&mut self) -> Status {
        let ids = self.strict_captures();
        self.spoil(ids, Error::StreamCaptureUnsupported)
    }

    /// Those that forbid the calling thread an unsafe call.
    pub fn strict_captures(&mut self) -> Vec<u64> {
        let (own_mode, own_thread) = (self.thread().capture_mode, self.caller());
        let forbids = |capture: &Capture| match (own_mode, capture.mode) {
            (CaptureMode::Relaxed, _) | (_, CaptureMode::Relaxed) => false,
            (CaptureMode::Global, CaptureMode::Global) => true,
            _ => capture.thread == own_thread,
        };
        self.captures.iter().filter(|(_, capture)| forbids(capture)).map(|(&id, _)| id).collect()
    }

    pub fn forbid_any_capture(&mut self) -> Status {
        self.spoil(self.captures.keys().copied().collect::<Vec<u64>>(), Error::StreamCaptureUnsupported)
    }

    pub fn forbid_capturing(&mut self, stream: Stream) -> Status {
        self.spoil(self.capture_of(stream), Error::StreamCaptureUnsupported)
    }

    pub fn forbid_captured(&mut self, event: Event) -> Status {
        let id = self.event_mut(event)?.captured.as_ref().map(|frontier| frontier.id);
        valid(id.is_none_or(|id| self.captures.contains_key(&id)))?;
        self.spoil(id, Error::CapturedEvent)
    }

    pub fn capture_of(&self, stream: Stream) -> Option<u64> {
        self.streams[&stream].capture.as_ref().map(|frontier| frontier.id)
    }

    /// The captures that work in `stream` would join without a word, because it is the null stream.
    fn implied_captures(&self, stream: Stream) -> Vec<u64> {
        let own = &self.streams[&stream];
        let tied = self.streams.values().filter(|other| own.is_null() && other.is_tied_to(own));
        tied.filter_map(|other| other.capture.as_ref().map(|frontier| frontier.id)).collect()
    }

    /// A stream that can take work now.
    pub fn usable_stream(&mut self, handle: Stream) -> Answer<Stream> {
        let stream = self.attached_stream(handle)?;
        self.spoil(self.implied_captures(stream), Error::StreamCaptureImplicit)?;
        demand(self.status_of(stream) != CaptureStatus::Invalidated, Error::StreamCaptureInvalidated)?;
        Ok(stream)
    }

    fn status_of(&self, stream: Stream) -> CaptureStatus {
        match self.capture_of(stream) {
            Some(id) if self.captures[&id].invalidated => CaptureStatus::Invalidated,
            Some(_) => CaptureStatus::Active,
            None => CaptureStatus::None,
        }
    }

    pub fn capture_operation(&mut self, stream: Stream, operation: Operation) -> Status {
        let Frontier { id, nodes } = self.streams[&stream].capture.clone().expect("the stream is capturing");
        let node = self.add_node(self.captures[&id].graph, &nodes, operation)?;
        self.stream_mut(stream).capture = Some(Frontier { id, nodes: vec![node] });
        Ok(())
    }

    /// A wait in which the stream or the event is part of a capture.
    pub fn capture_wait(&mut self, stream: Stream, event: Option<Frontier>, was_recorded: bool) -> Status {
        let own = self.capture_of(stream);
        let Some(event) = event else { return self.spoil(own.filter(|_| was_recorded), Error::StreamCaptureIsolation) };
        let Some(capture) = self.captures.get(&event.id) else {
            return self.spoil(own, Error::InvalidValue).and(Err(Error::InvalidValue));
        };
        demand(!capture.invalidated, Error::StreamCaptureInvalidated)?;
        self.spoil(self.streams[&stream].is_null().then_some(event.id), Error::StreamCaptureImplicit)?;
        self.spoil(
            own.filter(|&own| own != event.id).into_iter().flat_map(|own| [own, event.id]),
            Error::StreamCaptureMerge,
        )?;
        let frontier = self.stream_mut(stream).capture.get_or_insert(Frontier { id: event.id, nodes: Vec::new() });
        frontier.extend(event.nodes);
        Ok(())
    }

    /// Takes a stream that is being destroyed out of its capture, which ends if the stream began it.
    pub fn leave_capture(&mut self, stream: Stream) {
        let Some(Frontier { id, nodes }) = self.stream_mut(stream).capture.take() else { return };
        self.doubt_if(true, Doubt::StreamEndsInACapture);
        match self.captures.get_mut(&id) {
            Some(capture) if capture.origin != stream => capture.abandoned.extend(nodes),
            _ => {
                let (capture, _) = self.dissolve(id);
                self.destroy_graph(capture.graph);
            }
        }
    }

    /// Ends a capture for all of its streams. Also returns the nodes that they had captured last.
    fn dissolve(&mut self, id: u64) -> (Capture, Vec<Node>) {
        let frontiers =
            self.streams.values_mut().filter_map(|stream| stream.capture.take_if(|frontier| frontier.id == id));
        let tips = frontiers.flat_map(|frontier| frontier.nodes).collect();
        (self.captures.remove(&id).expect("the capture is open"), tips)
    }

    fn begin_capture(&mut self, handle: Stream, mode: CaptureMode, into: Option<Graph>, nodes: Vec<Node>) -> Status {
        let origin = self.attached_stream(handle)?;
        self.spoil(self.implied_captures(origin), Error::StreamCaptureUnsupported)?;
        demand(!self.streams[&origin].is_null(), Error::StreamCaptureUnsupported)?;
        valid(mode.name().is_some())?;
        demand(self.capture_of(origin).is_none(), Error::IllegalState)?;
        into.inspect(|&graph| self.doubt_if_capturing(graph));
        let (id, graph, thread) =
            (self.new_handle() as u64, into.unwrap_or_else(|| self.create_graph()), self.caller());
        self.graphs.entry(graph).and_modify(|it| it.may_have_moved_its_ends |= it.was_instantiated);
        self.captures.insert(id, Capture { origin, graph, mode, thread, invalidated: false, abandoned: Vec::new() });
        self.stream_mut(origin).capture = Some(Frontier { id, nodes });
        Ok(())
    }

    fn end_capture(&mut self, handle: Stream) -> Answer<Graph> {
        let stream = self.attached_stream(handle)?;
        let Frontier { id, nodes } = self.streams[&stream].capture.clone().ok_or(Error::IllegalState)?;
        let Capture { origin, mode, thread, .. } = self.captures[&id];
        self.spoil((origin != stream).then_some(id), Error::StreamCaptureUnmatched)?;
        let may_end_it = mode == CaptureMode::Relaxed || thread == self.caller();
        self.doubt_if(!may_end_it, Doubt::EndedByAnotherThread);
        demand(may_end_it, Error::StreamCaptureWrongThread)?;

        let (capture, tips) = self.dissolve(id);
        let joined = self.with_ancestors(nodes);
        let all_joined = tips.iter().chain(&capture.abandoned).all(|tip| joined.contains(tip));
        let outcome = demand(!capture.invalidated, Error::StreamCaptureInvalidated)
            .and(demand(all_joined, Error::StreamCaptureUnjoined));
        outcome.map(|()| capture.graph).inspect_err(|_| self.destroy_graph(capture.graph))
    }

    fn with_ancestors(&self, mut nodes: Vec<Node>) -> BTreeSet<Node> {
        let mut found = BTreeSet::new();
        while let Some(node) = nodes.pop() {
            if found.insert(node) {
                nodes.extend(self.nodes.get(&node).into_iter().flat_map(|state| &state.dependencies));
            }
        }
        found
    }

    fn end_capture_into(&mut self, handle: Stream, graph: Answer<Out<Graph>>) -> Status {
        let (ended, is_unwanted) = (self.end_capture(handle), graph.is_err());
        put_if_wanted(graph, ended.unwrap_or_default());
        ended.map(|captured| is_unwanted.then(|| self.destroy_graph(captured))).map(drop)
    }

    /// A list of nodes that all belong to `graph`.
    fn nodes_of(&self, graph: Graph, nodes: Answer<Vec<Node>>) -> Answer<Vec<Node>> {
        let (known, nodes) = (&self.graph(graph)?.nodes, nodes?);
        valid(nodes.iter().all(|node| known.contains(node))).map(|()| nodes)
    }

    fn update_dependencies(&mut self, handle: Stream, nodes: Answer<Vec<Node>>, update: DependencyUpdate) -> Status {
        let stream = self.usable_stream(handle)?;
        let id = self.capture_of(stream).ok_or(Error::IllegalState)?;
        let nodes = valid(update.name().is_some()).and(self.nodes_of(self.captures[&id].graph, nodes))?;
        let frontier = self.stream_mut(stream).capture.as_mut().expect("the stream is capturing");
        frontier.nodes.retain(|_| update == DependencyUpdate::Add);
        frontier.extend(nodes);
        Ok(())
    }

    /// Gives the status, and returns the stream's frontier while its capture is active.
    fn capture_info(
        &mut self,
        handle: Stream,
        status: Out<CaptureStatus>,
        id: Answer<Out<u64>>,
    ) -> Answer<Option<&Frontier>> {
        let stream = self.stream(handle)?;
        demand(self.implied_captures(stream).is_empty(), Error::StreamCaptureImplicit)?;
        status.put(self.status_of(stream))?;
        let active = self.streams[&stream].capture.as_ref().filter(|_| self.status_of(stream) == CaptureStatus::Active);
        Ok(active.inspect(|frontier| put_if_wanted(id, frontier.id)))
    }
}

impl Frontier {
    fn extend(&mut self, nodes: Vec<Node>) {
        for node in nodes {
            if !self.nodes.contains(&node) {
                self.nodes.push(node);
            }
        }
    }
}

pub fn define(table: &mut Table) {
    table.hipStreamBeginCapture(|stream, mode| with(|model| model.begin_capture(stream, mode, None, Vec::new())));

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipStreamBeginCaptureToGraph(|stream, graph, nodes, edges, count, mode| {
            with(|model| {
                demand(edges.is_null(), Error::NotSupported)?;
                model.begin_capture(stream, mode, Some(graph), model.nodes_of(graph, read_list(nodes, count))?)
            })
        });
        table.hipStreamEndCapture(|stream, graph| with(|model| model.end_capture_into(stream, out(graph))));
        table.hipStreamIsCapturing(|stream, status| {
            with(|model| model.capture_info(stream, out(status)?, out(std::ptr::null_mut())).map(drop))
        });
        table.hipStreamGetCaptureInfo(|stream, status, id| {
            with(|model| model.capture_info(stream, out(status)?, out(id)).map(drop))
        });
        table.hipStreamGetCaptureInfo_v2(|stream, status, id, graph, nodes, count| {
            with(|model| {
                let Some(frontier) = model.capture_info(stream, out(status)?, out(id))? else { return Ok(()) };
                put_if_wanted(out(nodes), frontier.nodes.as_ptr());
                put_if_wanted(out(count), frontier.nodes.len());
                let id = frontier.id;
                put_if_wanted(out(graph), model.captures[&id].graph);
                Ok(())
            })
        });
        table.hipStreamUpdateCaptureDependencies(|stream, nodes, count, update| {
            with(|model| model.update_dependencies(stream, read_list(nodes, count), update))
        });
        table.hipThreadExchangeStreamCaptureMode(|mode| {
            with(|model| {
                let wanted = read(mode)?;
                valid(wanted.name().is_some())?;
                out(mode)?.put(std::mem::replace(&mut model.thread().capture_mode, wanted))
            })
        });
    }
}
