//! Allocation and free nodes, their stream forms, and the counters of their memory.

use super::answers::Doubt;
use super::c_args::{Out, out, read, read_list};
use super::context::device_numbered;
use super::memory::Origin;
use super::node::{Operation, operation};
use super::*;

/// What is in use now is counted from the allocations.
#[derive(Default)]
pub struct Counters {
    used_peak: usize,
    reserved: usize,
    reserved_peak: usize,
}

impl State {
    fn graph_bytes(&self, device: usize) -> usize {
        self.memory.live_bytes(|origin| origin == Origin::Graph(device))
    }

    /// Gives the allocation its address.
    ///
    /// # Safety
    /// The access list is null or has as many entries as it says.
    pub unsafe fn allocation(&mut self, params: AllocParams) -> Answer<AllocParams> {
        let PoolProps { allocType, location, .. } = params.poolProps;
        valid([AllocationType::Pinned, AllocationType::Uncached].contains(&allocType))?;
        demand(location.r#type != LocationType::Host, Error::NotSupported)?;
        valid(location.r#type == LocationType::Device)?;
        valid(params.bytesize > 0 && params.accessDescCount <= DEVICES)?;
        let device = device_numbered(location.id).map_err(|_| Error::InvalidValue)?;
        let dptr = self.memory.allocate(Origin::Graph(device), params.bytesize)?;
        // SAFETY: the caller vouches for the list.
        let access = unsafe { read_list(params.accessDescs, params.accessDescCount) }?;
        let accessDescs = access.as_ptr();
        self.access_lists.extend((!access.is_empty()).then_some(access));
        Ok(AllocParams { dptr, accessDescs, ..params })
    }

    /// An allocation can be freed once in a graph, and nowhere else if its own graph frees it.
    pub fn freeing(&mut self, graph: Graph, address: Ptr) -> Answer<Operation> {
        valid(matches!(self.memory.starting_at(address)?.origin, Origin::Graph(_)))?;
        self.doubt_if(self.graph(graph).is_ok_and(|it| it.was_instantiated), Doubt::LateFreeNode);
        let graphs_with = |matches: &dyn Fn(&Operation) -> bool| {
            self.nodes.values().filter(|node| matches(&node.operation)).map(|node| node.graph).collect::<Vec<Graph>>()
        };
        let owners = graphs_with(&|it| matches!(it, Operation::Alloc(allocated) if allocated.address == address));
        let freeing = graphs_with(&|it| matches!(it, Operation::Free(freed) if *freed == address));
        valid(!freeing.iter().any(|other| *other == graph || owners.contains(other)))?;
        Ok(Operation::Free(address))
    }

    pub fn has_memory_nodes(&self, graph: Graph) -> Answer<bool> {
        Ok(self
            .graph(graph)?
            .nodes
            .iter()
            .any(|node| matches!(self.nodes[node].operation, Operation::Alloc(_) | Operation::Free(_))))
    }

    /// Whether an allocation of `graph` has memory, and nothing that has been submitted will free it.
    pub fn left_memory_allocated(&self, graph: Graph) -> bool {
        self.graphs[&graph].nodes.iter().any(|node| match self.nodes[node].operation {
            Operation::Alloc(Allocated { address, .. }) => {
                self.memory.containing(address).is_some_and(|(found, _)| found.is_live)
                    && !self.schedule.will_free(address)
            }
            _ => false,
        })
    }

    /// Whether the device has room for what these nodes allocate, if they run in this order.
    pub fn check_room(&mut self, nodes: &[Node]) -> Status {
        let mut held: BTreeMap<Ptr, usize> = BTreeMap::new();
        for node in nodes {
            match self.nodes[node].operation {
                Operation::Alloc(Allocated { address, bytes, properties, .. }) => {
                    held.insert(address, bytes);
                    let room = self.memory.room_on(device_numbered(properties.location.id).ok());
                    demand(held.values().sum::<usize>() <= room, Error::OutOfMemory)?;
                }
                Operation::Free(address) => _ = held.remove(&address),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn run_allocation(&mut self, address: Ptr) -> Complaint {
        let allocation = self.memory.starting_at(address).ok().filter(|allocation| !allocation.is_live);
        let allocation = allocation.ok_or("an allocation node runs again before its memory was freed")?;
        allocation.set_live(true);
        let device = allocation.origin.device().unwrap_or_default();
        let (used, counters) = (self.graph_bytes(device), &mut self.counters[device]);
        counters.used_peak = counters.used_peak.max(used);
        counters.reserved = counters.reserved.max(used);
        counters.reserved_peak = counters.reserved_peak.max(counters.reserved);
        Ok(())
    }

    fn allocate_in(&mut self, handle: Stream, address: Out<Ptr>, bytes: usize) -> Status {
        let (stream, device) = (self.usable_stream(handle)?, self.current());
        if self.streams[&stream].capture.is_none() {
            self.forbid_during_capture()?;
            return address.put(self.memory.allocate(Origin::Device(device), bytes)?);
        }
        // SAFETY: these parameters have no access list.
        let allocated = unsafe { self.allocation(AllocParams::new(device as i32, bytes)) }?;
        self.enqueue(handle, allocated.into()).and(address.put(allocated.dptr))
    }

    /// A capture can free only what a graph has allocated.
    fn free_in(&mut self, handle: Stream, address: Ptr) -> Status {
        let stream = self.usable_stream(handle)?;
        let free = match self.capture_of(stream) {
            Some(id) => self.freeing(self.captures[&id].graph, address)?,
            None => {
                self.doubt_if_unsafe();
                self.memory.starting_at(address).map(|_| Operation::Free(address))?
            }
        };
        self.enqueue(handle, free)
    }
}

#[derive(Clone, Copy)]
pub struct Allocated {
    pub address: Ptr,
    bytes: usize,
    properties: PoolProps,
    /// The address and the length of its access list.
    access: (Ptr, usize),
}

impl From<AllocParams> for Operation {
    fn from(params: AllocParams) -> Self {
        Self::Alloc(Allocated {
            address: params.dptr,
            bytes: params.bytesize,
            properties: params.poolProps,
            access: (Ptr::of(params.accessDescs), params.accessDescCount),
        })
    }
}

pub fn define(table: &mut Table) {
    table.hipFreeAsync(|address, stream| {
        with(|model| if address.is_null() { Ok(()) } else { model.free_in(stream, address) })
    });
    table.hipDeviceGraphMemTrim(|number| {
        with(|model| device_numbered(number).map(|device| model.counters[device].reserved = model.graph_bytes(device)))
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphAddMemAllocNode(|node, graph, dependencies, count, params| {
            with(|model| {
                let allocated = model.allocation(read(params)?)?;
                model.add(node, graph, dependencies, count, allocated.into())?;
                out(params)?.put(AllocParams { dptr: allocated.dptr, ..read(params)? })
            })
        });
        table.hipGraphMemAllocNodeGetParams(|node, params| {
            with(|model| {
                let &Allocated { address, bytes, properties, access } = operation!(model, node, Alloc)?;
                out(params)?.put(AllocParams {
                    poolProps: properties,
                    bytesize: bytes,
                    dptr: address,
                    accessDescs: access.0.as_raw(),
                    accessDescCount: access.1,
                })
            })
        });
        table.hipGraphAddMemFreeNode(|node, graph, after, count, address| {
            with(|model| model.freeing(graph, address).and_then(|free| model.add(node, graph, after, count, free)))
        });
        table.hipDrvGraphAddMemFreeNode(|node, graph, after, count, address| {
            with(|model| model.freeing(graph, address).and_then(|free| model.add(node, graph, after, count, free)))
        });
        table.hipGraphMemFreeNodeGetParams(|node, address| {
            with(|model| out(address)?.put(*operation!(model, node, Free)?))
        });

        table.hipMallocAsync(|address, bytes, stream| with(|model| model.allocate_in(stream, out(address)?, bytes)));
        table.hipMallocFromPoolAsync(|address, bytes, _, stream| {
            with(|model| model.allocate_in(stream, out(address)?, bytes))
        });
        table.hipDeviceGetGraphMemAttribute(|number, counter, value| {
            with(|model| {
                let device = device_numbered(number)?;
                let Counters { used_peak, reserved, reserved_peak } = model.counters[device];
                let all = [model.graph_bytes(device), used_peak, reserved, reserved_peak];
                out(value)?.put(*all.get(counter.0 as usize).ok_or(Error::InvalidValue)? as u64)
            })
        });
        table.hipDeviceSetGraphMemAttribute(|number, counter, value| {
            with(|model| {
                let counters = &mut model.counters[device_numbered(number)?];
                match (counter, read(value)?) {
                    (GraphMemAttribute::UsedMemHigh, 0) => counters.used_peak = 0,
                    (GraphMemAttribute::ReservedMemHigh, 0) => counters.reserved_peak = 0,
                    _ => return Err(Error::InvalidValue),
                }
                Ok(())
            })
        });
    }
}
