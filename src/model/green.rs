//! Execution contexts: a device's own, and green ones that have a share of its multiprocessors.

use super::answers::Doubt;
use super::c_args::{out, put_if_wanted, read, read_list};
use super::context::device_numbered;
use super::node::Operation;
use super::schedule::TaskId;
use super::stream::StreamState;
use super::*;

const MULTIPROCESSORS: u32 = 64;
/// Each part has a multiple of it.
const LEAST_PART: u32 = 2;

#[derive(Clone, Copy)]
pub struct Share {
    device: usize,
    multiprocessors: u32,
}

impl Share {
    fn all_of(device: usize) -> Self {
        Self { device, multiprocessors: MULTIPROCESSORS }
    }

    fn of(resource: DevResource) -> Answer<Self> {
        demand(resource.r#type == ResourceType::Sm, Error::InvalidResourceType)?;
        Ok(Self { device: resource._internal[0].into(), multiprocessors: resource.sm.smCount })
    }

    fn part(self, multiprocessors: u32) -> Self {
        Self { multiprocessors, ..self }
    }

    fn resource(self, r#type: ResourceType) -> Answer<DevResource> {
        demand(r#type == ResourceType::Sm, Error::InvalidResourceType)?;
        let (smCount, least) = (self.multiprocessors, LEAST_PART);
        let sm = SmResource { smCount, minSmPartitionSize: least, smCoscheduledAlignment: least, flags: 0 };
        Ok(DevResource { r#type, _internal: [self.device as u8; _], sm, ..DevResource::default() })
    }

    /// # Safety
    /// `parts` is null or has room for as many as there are `sizes`, and `rest` is null or has room for one.
    unsafe fn split(self, sizes: &[u32], parts: Resources, rest: Resources) -> Status {
        let left = sizes.iter().try_fold(self.multiprocessors, |left, &size| left.checked_sub(size));
        let places = (0..).map(|index| if parts.is_null() { at(parts) } else { at(parts).wrapping_add(index) });
        let rest = (left.ok_or(Error::InvalidResourceConfiguration)?, at(rest));
        for (size, place) in sizes.iter().copied().zip(places).chain([rest]) {
            // SAFETY: the caller vouches for the room.
            put_if_wanted(unsafe { out(place) }, self.part(size).resource(ResourceType::Sm)?);
        }
        Ok(())
    }
}

fn at(resources: Resources) -> *mut DevResource {
    Ptr(resources.0).as_raw()
}

fn context_of(device: usize) -> ExecutionContext {
    ExecutionContext(0x300 + device)
}

impl StreamState {
    /// A device's context has the work of its green ones too.
    fn is_in(&self, context: ExecutionContext) -> bool {
        self.green == Some(context) || context == context_of(self.device)
    }
}

impl State {
    fn share_of(&self, context: ExecutionContext) -> Answer<Share> {
        let whole = (0..DEVICES).find(|&device| context_of(device) == context).map(Share::all_of);
        whole.or(self.green_contexts.get(&context).copied()).ok_or(Error::InvalidValue)
    }

    /// Like [`Self::stream`], but not one whose green context is gone.
    pub fn attached_stream(&mut self, handle: Stream) -> Answer<Stream> {
        let stream = self.stream(handle)?;
        let is_attached = self.streams[&stream].green.is_none_or(|it| self.green_contexts.contains_key(&it));
        demand(is_attached, Error::StreamDetached).map(|()| stream)
    }

    pub fn awaited_by_its_contexts(&self, stream: Stream) -> impl Iterator<Item = TaskId> {
        let own = self.context_waits.iter().filter(move |(context, _)| self.streams[&stream].is_in(**context));
        own.flat_map(|(_, tasks)| tasks).copied()
    }

    /// Invalidates the captures that its streams are in, and fails if there are any.
    fn forbid_captures_in(&mut self, context: ExecutionContext) -> Status {
        self.share_of(context)?;
        self.doubt_if(!self.captures.is_empty(), Doubt::ContextBesideACapture);
        let own = self.streams.iter().filter(|(_, it)| it.is_in(context));
        let ids: Vec<u64> = own.filter_map(|(&stream, _)| self.capture_of(stream)).collect();
        self.spoil(ids, Error::StreamCaptureUnsupported)
    }

    fn work_in(&mut self, context: ExecutionContext) -> Answer<Vec<TaskId>> {
        self.forbid_captures_in(context)?;
        Ok(self.streams.values().filter(|it| it.is_in(context)).filter_map(|it| it.last).collect())
    }

    fn record_context(&mut self, context: ExecutionContext, event: Event) -> Status {
        let work = self.event_mut(event).map(drop).and_then(|()| self.work_in(context))?;
        let task = self.schedule.submit(Operation::Record(event), work);
        self.event_mut(event).map(|it| (it.last, it.captured) = (Some(task), None))
    }

    fn hold_context(&mut self, context: ExecutionContext, event: Event) -> Status {
        self.forbid_captures_in(context)?;
        let event::EventState { last, captured, .. } = self.event_mut(event)?;
        let (last, is_captured) = (*last, captured.is_some());
        self.doubt_if(is_captured, Doubt::ContextBesideACapture);
        let waits = self.context_waits.entry(context).or_default();
        waits.retain(|&task| self.schedule.is_pending(task));
        waits.extend(last);
        Ok(())
    }

    fn destroy_green(&mut self, context: ExecutionContext) -> Status {
        valid(self.green_contexts.contains_key(&context))?;
        _ = self.forbid_captures_in(context);
        self.green_contexts.remove(&context);
        self.context_waits.remove(&context);
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    table.hipExecutionCtxDestroy(|context| with(|model| model.destroy_green(context)));
    table.hipExecutionCtxRecordEvent(|context, event| with(|model| model.record_context(context, event)));
    table.hipExecutionCtxWaitEvent(|context, event| with(|model| model.hold_context(context, event)));
    table.hipExecutionCtxSynchronize(|context| with(|model| model.work_in(context).map(|work| model.finish(work))));
    resources(table);

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGreenCtxCreate(|result, descriptor, number, flags| {
            with(|model| {
                let (result, device) = (out(result)?, device_numbered(number)?);
                let share = model.descriptors.get(&descriptor).copied().filter(|it| it.device == device && flags == 0);
                let context = ExecutionContext(model.new_handle());
                model.green_contexts.insert(context, share.ok_or(Error::InvalidValue)?);
                result.put(context)
            })
        });
        table.hipDeviceGetExecutionCtx(|result, number| {
            with(|_| out(result)?.put(context_of(device_numbered(number)?)))
        });
        table.hipExecutionCtxStreamCreate(|result, context, flags, priority| {
            with(|model| {
                let (result, device) =
                    (valid(flags.name().is_some()).and(out(result))?, model.share_of(context)?.device);
                let green = Some(context).filter(|&it| it != context_of(device));
                let stream = model.new_stream(green.map_or(flags, |_| StreamFlags::NonBlocking), priority)?;
                let state = model.stream_mut(stream);
                (state.device, state.green) = (device, green);
                result.put(stream)
            })
        });
        table.hipExecutionCtxGetDevice(|device, context| {
            with(|model| out(device)?.put(model.share_of(context)?.device as i32))
        });
        table.hipExecutionCtxGetId(|context, id| {
            with(|model| model.share_of(context).and(out(id))?.put(context.0 as u64))
        });
    }
}

fn resources(table: &mut Table) {
    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipDeviceGetDevResource(|number, resource, kind| {
            with(|_| out(at(resource))?.put(Share::all_of(device_numbered(number)?).resource(kind)?))
        });
        table.hipExecutionCtxGetDevResource(|context, resource, kind| {
            with(|model| out(at(resource))?.put(model.share_of(context)?.resource(kind)?))
        });
        table.hipStreamGetDevResource(|handle, resource, kind| {
            with(|model| {
                let stream = model.attached_stream(handle).map(|stream| &model.streams[&stream])?;
                let share = model.share_of(stream.green.unwrap_or(context_of(stream.device)))?;
                out(at(resource))?.put(share.resource(kind)?)
            })
        });
        table.hipDevSmResourceSplitByCount(|parts, count, whole, rest, _, least| {
            with(|_| {
                let whole = Share::of(read(at(whole))?)?;
                valid(least <= whole.multiprocessors)?;
                let size = least.max(1).next_multiple_of(LEAST_PART);
                let room = if parts.is_null() { u32::MAX } else { read(count)? };
                let made = room.min(whole.multiprocessors / size);
                out(count)?.put(made).and_then(|()| whole.split(&vec![size; made as usize], parts, rest))
            })
        });
        table.hipDevSmResourceSplit(|parts, count, whole, rest, _, groups| {
            with(|_| {
                let sizes: Vec<u32> = read_list(groups, count as usize)?.iter().map(|it| it.smCount).collect();
                Share::of(read(at(whole))?)?.split(&sizes, parts, rest)
            })
        });
        table.hipDevResourceGenerateDesc(|result, resources, count| {
            with(|model| {
                let shares = read_list(at(resources), count as usize)?.into_iter().map(Share::of);
                let (result, shares) = (out(result)?, shares.collect::<Answer<Vec<Share>>>()?);
                let all =
                    shares.first().ok_or(Error::InvalidValue)?.part(shares.iter().map(|it| it.multiprocessors).sum());
                let descriptor = ResourceDesc(model.new_handle());
                model.descriptors.insert(descriptor, all);
                result.put(descriptor)
            })
        });
    }
}
