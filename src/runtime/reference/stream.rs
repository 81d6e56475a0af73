//! Streams and events.

use std::thread::ThreadId;

use super::c_args::out;
use super::capture::Frontier;
use super::node::Operation;
use super::schedule::TaskId;
use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Null,
    PerThread(ThreadId),
    Created(StreamFlags),
}

pub struct StreamState {
    role: Role,
    device: usize,
    last: Option<TaskId>,
    pub capture: Option<Frontier>,
}

#[derive(Default)]
pub struct EventState {
    last: Option<TaskId>,
    /// Where it was last recorded, if that was in a capture.
    pub captured: Option<Frontier>,
}

impl StreamState {
    pub fn is_created(&self) -> bool {
        matches!(self.role, Role::Created(_))
    }

    pub fn is_null(&self) -> bool {
        self.role == Role::Null
    }

    /// Whether work in one waits for earlier work in the other, as between the null stream and a blocking one.
    pub fn is_tied_to(&self, other: &Self) -> bool {
        let blocks = |stream: &Self| stream.role != Role::Created(StreamFlags::NonBlocking);
        self.device == other.device && (self.is_null() && blocks(other) || other.is_null() && blocks(self))
    }
}

impl Model {
    fn create_stream(&mut self, role: Role) -> Stream {
        let stream = Stream(self.new_handle());
        self.streams.insert(stream, StreamState { role, device: context::current(), last: None, capture: None });
        stream
    }

    /// The key in `streams` for a handle, which may be one of the special ones.
    pub fn stream(&mut self, handle: Stream) -> Answer<Stream> {
        let role = match handle {
            Stream::NULL | Stream::LEGACY => Role::Null,
            Stream::PER_THREAD => Role::PerThread(std::thread::current().id()),
            _ if self.streams.contains_key(&handle) => return Ok(handle),
            _ => {
                self.complaints.push("the leaf uses a stream that does not exist, which crashes HIP 7".into());
                return Err(Error::InvalidHandle);
            }
        };
        let found = self.streams.iter().find(|(_, stream)| stream.role == role && stream.device == context::current());
        Ok(found.map(|(&stream, _)| stream).unwrap_or_else(|| self.create_stream(role)))
    }

    pub fn stream_mut(&mut self, stream: Stream) -> &mut StreamState {
        self.streams.get_mut(&stream).expect("the handle has been checked")
    }

    pub fn event_mut(&mut self, event: Event) -> Answer<&mut EventState> {
        self.events.get_mut(&event).ok_or(Error::InvalidHandle)
    }

    /// What the next work in `stream` must wait for.
    pub fn predecessors(&self, stream: Stream) -> Vec<TaskId> {
        let tied =
            self.streams.iter().filter(|&(&key, other)| key == stream || other.is_tied_to(&self.streams[&stream]));
        tied.filter_map(|(_, other)| other.last).collect()
    }

    /// Puts work into a stream that is not capturing, after `extra` too.
    pub fn append(&mut self, stream: Stream, operation: Operation, extra: Vec<TaskId>) -> TaskId {
        let task = self.schedule.submit(operation, [self.predecessors(stream), extra].concat());
        self.stream_mut(stream).last = Some(task);
        task
    }

    /// Puts work into a stream, or into its capture.
    pub fn enqueue(&mut self, handle: Stream, operation: Operation) -> Status {
        let stream = self.usable_stream(handle)?;
        if self.streams[&stream].capture.is_some() {
            return self.capture_operation(stream, operation);
        }
        self.append(stream, operation, Vec::new());
        Ok(())
    }

    /// Does work on the null stream, and waits for it.
    pub fn do_now(&mut self, operation: Operation) -> Status {
        let stream = self.usable_stream(Stream::NULL)?;
        let task = self.append(stream, operation, Vec::new());
        self.finish(vec![task]);
        Ok(())
    }

    fn awaited_in_stream(&mut self, handle: Stream) -> Answer<Vec<TaskId>> {
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        self.forbid_during_capture()?;
        Ok(self.predecessors(stream))
    }

    fn awaited_by_event(&mut self, event: Event) -> Answer<Vec<TaskId>> {
        self.forbid_captured(event)?;
        self.forbid_during_capture()?;
        Ok(self.event_mut(event)?.last.into_iter().collect())
    }

    /// Says "not ready" once, so that a caller who polls gets there and one who does not is caught.
    fn poll(&mut self, tasks: Vec<TaskId>) -> Status {
        let was_ready = !tasks.iter().any(|&task| self.schedule.is_pending(task));
        self.finish(tasks);
        demand(was_ready, Error::NotReady)
    }

    fn record(&mut self, event: Event, handle: Stream) -> Status {
        self.event_mut(event)?;
        let stream = self.usable_stream(handle)?;
        let captured = self.streams[&stream].capture.clone();
        let last = if captured.is_some() {
            self.events[&event].last
        } else {
            Some(self.append(stream, Operation::Empty, Vec::new()))
        };
        *self.event_mut(event)? = EventState { last, captured };
        Ok(())
    }

    fn wait(&mut self, handle: Stream, event: Event) -> Status {
        let EventState { last, captured } = self.event_mut(event)?;
        let (last, captured) = (*last, captured.clone());
        let stream = self.usable_stream(handle)?;
        if captured.is_some() || self.streams[&stream].capture.is_some() {
            return self.capture_wait(stream, captured, last.is_some());
        }
        self.append(stream, Operation::Empty, last.into_iter().collect());
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    table.hipStreamCreateWithFlags(|stream, flags| {
        with(|model| {
            valid(flags.name().is_some())?;
            out(stream)?.put(model.create_stream(Role::Created(flags)))
        })
    });
    table.hipStreamDestroy(|stream| {
        with(|model| {
            demand(model.streams.get(&stream).is_some_and(StreamState::is_created), Error::InvalidHandle)?;
            model.leave_capture(stream);
            model.streams.remove(&stream);
            Ok(())
        })
    });
    table.hipStreamSynchronize(|stream| with(|model| model.awaited_in_stream(stream).map(|tasks| model.finish(tasks))));
    table.hipStreamQuery(|stream| with(|model| model.awaited_in_stream(stream).and_then(|tasks| model.poll(tasks))));
    table.hipStreamWaitEvent(|stream, event, flags| {
        with(|model| valid(flags == 0).and_then(|()| model.wait(stream, event)))
    });
    table.hipDeviceSynchronize(|| with(|model| model.forbid_any_capture().map(|()| model.finish_everything())));

    table.hipEventCreateWithFlags(|event, _flags| {
        with(|model| {
            let (result, event) = (out(event)?, Event(model.new_handle()));
            model.events.insert(event, EventState::default());
            result.put(event)
        })
    });
    table.hipEventDestroy(|event| with(|model| model.events.remove(&event).map(drop).ok_or(Error::InvalidHandle)));
    table.hipEventRecord(|event, stream| with(|model| model.record(event, stream)));
    table.hipEventSynchronize(|event| with(|model| model.awaited_by_event(event).map(|tasks| model.finish(tasks))));
    table.hipEventQuery(|event| with(|model| model.awaited_by_event(event).and_then(|tasks| model.poll(tasks))));
}
