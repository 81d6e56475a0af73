//! Events, in streams and as nodes.

use super::answers::Doubt;
use super::c_args::out;
use super::capture::Frontier;
use super::node::{Operation, node_kind, operation};
use super::schedule::TaskId;
use super::*;

#[derive(Default)]
pub struct EventState {
    flags: EventFlags,
    pub last: Option<TaskId>,
    /// Where it was last recorded, if that was in a capture.
    pub captured: Option<Frontier>,
    pub time: Duration,
}

impl State {
    pub fn event_mut(&mut self, event: Event) -> Answer<&mut EventState> {
        self.events.get_mut(&event).ok_or(Error::InvalidHandle)
    }

    /// The operation of an event node.
    pub fn event_node(&self, event: Event, kind: fn(Event) -> Operation) -> Answer<Operation> {
        valid(self.events.contains_key(&event)).map(|()| kind(event))
    }

    fn destroy_event(&mut self, event: Event) -> Status {
        let names_it = |node: &node::NodeState| node.operation.event() == Some(event);
        self.doubt_if(self.is_a_judge && self.nodes.values().any(names_it), Doubt::NodeOutlivesItsEvent);
        self.events.remove(&event).map(drop).ok_or(Error::InvalidHandle)
    }

    fn awaited_by_event(&mut self, event: Event) -> Answer<Vec<TaskId>> {
        self.forbid_captured(event)?;
        self.forbid_during_capture()?;
        Ok(self.event_mut(event)?.last.into_iter().collect())
    }

    fn record(&mut self, event: Event, handle: Stream) -> Status {
        self.event_mut(event)?;
        let stream = self.usable_stream(handle)?;
        let captured = self.streams[&stream].capture.clone();
        if captured.is_none() {
            self.event_mut(event)?.last = Some(self.append(stream, Operation::Record(event), Vec::new()));
        }
        self.event_mut(event)?.captured = captured;
        Ok(())
    }

    fn wait(&mut self, handle: Stream, event: Event) -> Status {
        let EventState { last, captured, .. } = self.event_mut(event)?;
        let (last, captured) = (*last, captured.clone());
        let stream = self.usable_stream(handle)?;
        if captured.is_some() || self.streams[&stream].capture.is_some() {
            return self.capture_wait(stream, captured, last.is_some());
        }
        self.append(stream, Operation::Empty, last.into_iter().collect());
        Ok(())
    }

    /// A record or a wait that a capture keeps as a node, so that it concerns work outside the graph.
    fn external(&mut self, handle: Stream, event: Event, kind: fn(Event) -> Operation) -> Status {
        let stream = self.usable_stream(handle)?;
        demand(self.streams[&stream].capture.is_some(), Error::IllegalState)?;
        self.doubt_if(self.events.get(&event).is_some_and(|it| it.captured.is_some()), Doubt::ExternalCapturedEvent);
        self.capture_operation(stream, self.event_node(event, kind)?)
    }

    fn seconds_at(&mut self, event: Event) -> Answer<f32> {
        let &mut EventState { flags, last, time, ref captured } = self.event_mut(event)?;
        let is_captured = captured.is_some();
        self.doubt_if(is_captured || !self.captures.is_empty(), Doubt::TimeOfACapturedEvent);
        self.doubt_if(last.is_some_and(|task| self.schedule.is_pending(task)), Doubt::WorkMayHaveEnded);
        let task = last.filter(|_| flags != EventFlags::DisableTiming).ok_or(Error::InvalidHandle)?;
        demand(!self.schedule.is_pending(task), Error::NotReady).map(|()| time.as_secs_f32())
    }
}

pub fn define(table: &mut Table) {
    table.hipEventDestroy(|event| with(|model| model.destroy_event(event)));
    table.hipEventRecord(|event, stream| with(|model| model.record(event, stream)));
    table.hipEventSynchronize(|event| with(|model| model.awaited_by_event(event).map(|tasks| model.finish(tasks))));
    table.hipEventQuery(|event| with(|model| model.awaited_by_event(event).and_then(|tasks| model.poll(tasks))));
    table.hipStreamWaitEvent(|stream, event, flags| {
        with(|model| match flags {
            0 => model.wait(stream, event),
            Event::EXTERNAL => model.external(stream, event, Operation::Wait),
            _ => Err(Error::InvalidValue),
        })
    });
    table.hipEventRecordWithFlags(|event, stream, flags| {
        with(|model| match flags {
            0 => model.record(event, stream),
            Event::EXTERNAL => model.external(stream, event, Operation::Record),
            _ => Err(Error::InvalidValue),
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipEventCreateWithFlags(|event, flags| {
            with(|model| {
                let (result, event) = (out(event)?, Event(model.new_handle()));
                model.events.insert(event, EventState { flags, ..EventState::default() });
                result.put(event)
            })
        });
        table.hipEventElapsedTime(|time, start, end| {
            with(|model| out(time)?.put(1e3 * (model.seconds_at(end)? - model.seconds_at(start)?)))
        });

        node_kind!(
            table,
            hipGraphAddEventRecordNode,
            hipGraphEventRecordNodeSetEvent,
            hipGraphExecEventRecordNodeSetEvent,
            |model, event| { model.event_node(event, Operation::Record) }
        );
        node_kind!(
            table,
            hipGraphAddEventWaitNode,
            hipGraphEventWaitNodeSetEvent,
            hipGraphExecEventWaitNodeSetEvent,
            |model, event| { model.event_node(event, Operation::Wait) }
        );
        table.hipGraphEventRecordNodeGetEvent(|node, event| {
            with(|model| out(event)?.put(*operation!(model, node, Record)?))
        });
        table.hipGraphEventWaitNodeGetEvent(|node, event| {
            with(|model| out(event)?.put(*operation!(model, node, Wait)?))
        });
    }
}
