//! Streams.

use super::answers::Doubt;
use super::attributes::Attributes;
use super::c_args::{out, read_list};
use super::capture::Frontier;
use super::node::Operation;
use super::schedule::TaskId;
use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Null,
    PerThread(context::Caller),
    Created(StreamFlags),
}

pub struct StreamState {
    role: Role,
    pub device: usize,
    pub attributes: Attributes,
    /// The green context that it was made in. Once that is gone, it is detached.
    pub green: Option<ExecutionContext>,
    /// Its compute units, if it has not all of them.
    mask: Vec<u32>,
    pub last: Option<TaskId>,
    pub capture: Option<Frontier>,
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

impl State {
    fn create_stream(&mut self, role: Role, priority: i32) -> Stream {
        let stream = Stream(self.new_handle());
        let (device, attributes) = (self.current(), Attributes::with_priority(priority));
        let state = StreamState { role, device, attributes, green: None, mask: Vec::new(), last: None, capture: None };
        self.streams.insert(stream, state);
        stream
    }

    pub fn new_stream(&mut self, flags: StreamFlags, priority: i32) -> Answer<Stream> {
        valid(flags.name().is_some())?;
        Ok(self.create_stream(Role::Created(flags), priority.clamp(PRIORITIES.1, PRIORITIES.0)))
    }

    /// The key in `streams` for a handle, which may be one of the special ones.
    pub fn stream(&mut self, handle: Stream) -> Answer<Stream> {
        let role = match handle {
            Stream::NULL | Stream::LEGACY => Role::Null,
            Stream::PER_THREAD => Role::PerThread(self.caller()),
            _ if self.streams.contains_key(&handle) => return Ok(handle),
            _ => {
                self.complaints.push("the leaf uses a stream that does not exist, which crashes HIP 7".into());
                return Err(Error::InvalidHandle);
            }
        };
        let found = self.streams.iter().find(|(_, stream)| stream.role == role && stream.device == self.current());
        Ok(found.map(|(&stream, _)| stream).unwrap_or_else(|| self.create_stream(role, 0)))
    }

    fn queried_stream(&mut self, handle: Stream) -> Answer<Stream> {
        let stream = self.stream(handle)?;
        self.doubt_if(self.streams[&stream].is_null() || self.capture_of(stream).is_some(), Doubt::QueryOfAStream);
        Ok(stream)
    }

    pub fn stream_mut(&mut self, stream: Stream) -> &mut StreamState {
        self.streams.get_mut(&stream).expect("the handle has been checked")
    }

    /// Whether work is pending in a stream of another device than the current one.
    pub fn is_busy_elsewhere(&self) -> bool {
        let elsewhere = self.streams.values().filter(|stream| stream.device != self.current());
        elsewhere.filter_map(|stream| stream.last).any(|task| self.schedule.is_pending(task))
    }

    /// What the next work in `stream` must wait for.
    pub fn predecessors(&self, stream: Stream) -> Vec<TaskId> {
        let tied =
            self.streams.iter().filter(|&(&key, other)| key == stream || other.is_tied_to(&self.streams[&stream]));
        tied.filter_map(|(_, other)| other.last).chain(self.awaited_by_its_contexts(stream)).collect()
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
        let task = self.append(stream, operation.clone(), Vec::new());
        if let Operation::Record(event) = operation {
            self.event_mut(event)?.last = Some(task);
        }
        Ok(())
    }

    /// Does work in a stream, and waits for it.
    pub fn do_now(&mut self, handle: Stream, operation: Operation) -> Status {
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        self.doubt_if(!self.captures.is_empty(), Doubt::WaitBesideACapture);
        // CUDA's notes on synchronous calls: only a copy to the host must have ended when its call returns.
        let may_go_on = matches!(&operation, Operation::Copy(copy) if copy.places(&self.memory)[1].is_some());
        let task = self.append(stream, operation, Vec::new());
        if !(self.is_a_judge && may_go_on) {
            self.finish(vec![task]);
        }
        Ok(())
    }

    fn awaited_in_stream(&mut self, handle: Stream) -> Answer<Vec<TaskId>> {
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        self.forbid_during_capture()?;
        Ok(self.predecessors(stream))
    }

    /// Says "not ready" once, so that a caller who polls gets there and one who does not is caught.
    pub fn poll(&mut self, tasks: Vec<TaskId>) -> Status {
        let was_ready = !tasks.iter().any(|&task| self.schedule.is_pending(task));
        self.doubt_if(!was_ready, Doubt::WorkMayHaveEnded);
        self.finish(tasks);
        demand(was_ready, Error::NotReady)
    }
}

pub fn define(table: &mut Table) {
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
    table.hipStreamAddCallback(|handle, callback, data, flags| {
        with(|model| {
            let stream = model.usable_stream(handle)?;
            model.forbid_capturing(stream).and(valid(flags == 0 && !callback.is_null()))?;
            model.enqueue(handle, Operation::Callback(callback, handle, data))
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipStreamCreateWithFlags(|stream, flags| with(|model| out(stream)?.put(model.new_stream(flags, 0)?)));
        table.hipStreamCreateWithPriority(|stream, flags, priority| {
            with(|model| out(stream)?.put(model.new_stream(flags, priority)?))
        });
        table.hipExtStreamCreateWithCUMask(|result, words, mask| {
            with(|model| {
                let (result, mask) = (valid(words > 0).and(out(result))?, read_list(mask, words as usize)?);
                let stream = model.new_stream(StreamFlags::Blocking, 0)?;
                model.stream_mut(stream).mask = mask;
                result.put(stream)
            })
        });
        table.hipExtStreamGetCUMask(|handle, words, mask| {
            with(|model| {
                let own = &model.stream(handle).map(|stream| &model.streams[&stream])?.mask;
                let word = |index: usize| own.get(index).copied().unwrap_or(if own.is_empty() { u32::MAX } else { 0 });
                valid(words > 0 && !mask.is_null())?;
                (0..words as usize).try_for_each(|index| out(mask.add(index))?.put(word(index)))
            })
        });
        table.hipStreamGetFlags(|handle, flags| {
            with(|model| {
                let stream = model.queried_stream(handle)?;
                out(flags)?.put((model.streams[&stream].role == Role::Created(StreamFlags::NonBlocking)).into())
            })
        });
        table.hipStreamGetPriority(|handle, priority| {
            with(|model| {
                model
                    .queried_stream(handle)
                    .and_then(|stream| out(priority)?.put(model.streams[&stream].attributes.priority))
            })
        });
        table.hipDeviceGetStreamPriorityRange(|least, greatest| {
            with(|_| out(least)?.put(PRIORITIES.0).and(out(greatest)?.put(PRIORITIES.1)))
        });
    }
}
