//! What all nodes share, and the kinds that need no file of their own.

use super::batch::Batch;
use super::c_args::{out, read, read_list};
use super::copy::Transfer;
use super::graph_memory::Allocated;
use super::kernel::KernelCall;
use super::*;
use crate::kernels::twins::Mode;

/// What a node, or an entry in a stream, does.
#[derive(Clone)]
pub enum Operation {
    Empty,
    Kernel(KernelCall),
    Copy(Box<Transfer>),
    Memset(MemsetParams),
    Host(HostParams),
    Record(Event),
    Wait(Event),
    /// A graph that the node owns.
    Child(Graph),
    Alloc(Allocated),
    Free(Ptr),
    Batch(Batch),
    /// These two occur only in a stream.
    FreeIfLive(Ptr),
    Callback(StreamCallback, Stream, Ptr),
}

#[derive(Clone)]
pub struct NodeState {
    pub graph: Graph,
    pub id: u32,
    pub operation: Operation,
    pub dependencies: Vec<Node>,
    pub cloned_from: Option<Node>,
    /// Only in an executable.
    pub is_disabled: bool,
}

impl Operation {
    pub fn event(&self) -> Option<Event> {
        if let &(Self::Record(event) | Self::Wait(event)) = self { Some(event) } else { None }
    }

    pub fn node_type(&self) -> NodeType {
        match self {
            Self::Empty => NodeType::Empty,
            Self::Kernel(_) => NodeType::Kernel,
            Self::Copy(_) => NodeType::Memcpy,
            Self::Memset(_) => NodeType::Memset,
            Self::Host(_) | Self::Callback(..) => NodeType::Host,
            Self::Record(_) => NodeType::EventRecord,
            Self::Wait(_) => NodeType::WaitEvent,
            Self::Child(_) => NodeType::Graph,
            Self::Alloc(_) => NodeType::MemAlloc,
            Self::Free(_) | Self::FreeIfLive(_) => NodeType::MemFree,
            Self::Batch(_) => NodeType::BatchMemOp,
        }
    }
}

/// The operation of a node, if it is of the kind named.
macro_rules! operation {
    ($model:expr, $node:expr, $kind:ident) => {
        match &$model.node($node)?.operation {
            Operation::$kind(inner) => Ok(inner),
            _ => Err(Error::InvalidValue),
        }
    };
}
pub(super) use operation;

/// Defines a kind's adder and two setters from one conversion of the arguments that follow their common ones.
macro_rules! node_kind {
    ($table:ident, $add:ident, $set:ident, $set_in:ident, |$model:ident, $($argument:ident),*| $operation:expr) => {
        $table.$add(|node, graph, dependencies, count, $($argument),*| {
            with(|$model| $operation.and_then(|operation| $model.add(node, graph, dependencies, count, operation)))
        });
        $table.$set(|node, $($argument),*| with(|$model| $operation.and_then(|operation| $model.set(node, operation))));
        $table.$set_in(|exec, node, $($argument),*| {
            with(|$model| $operation.and_then(|operation| $model.set_in(exec, node, operation)))
        });
    };
}
pub(super) use node_kind;

impl State {
    pub fn node(&self, node: Node) -> Answer<&NodeState> {
        self.nodes.get(&node).ok_or(Error::InvalidValue)
    }

    pub fn node_mut(&mut self, node: Node) -> Answer<&mut NodeState> {
        self.nodes.get_mut(&node).ok_or(Error::InvalidValue)
    }

    pub fn add_node(&mut self, graph: Graph, dependencies: &[Node], operation: Operation) -> Answer<Node> {
        let distinct: BTreeSet<Node> = dependencies.iter().copied().collect();
        valid(distinct.len() == dependencies.len() && distinct.is_subset(&self.graph(graph)?.nodes))?;
        let node = Node(self.new_handle());
        let (owner, dependencies) = (self.graphs.entry(graph).or_default(), dependencies.to_vec());
        let id = owner.nodes_added;
        owner.nodes_added += 1;
        owner.nodes.insert(node);
        self.nodes
            .insert(node, NodeState { graph, id, operation, dependencies, cloned_from: None, is_disabled: false });
        Ok(node)
    }

    /// # Safety
    /// `node` is null or can be written, and `dependencies` is null or has `count` nodes.
    pub unsafe fn add(
        &mut self,
        node: *mut Node,
        graph: Graph,
        dependencies: *const Node,
        count: usize,
        operation: Operation,
    ) -> Status {
        // SAFETY: the caller vouches for both.
        let (node, dependencies) = unsafe { (out(node), read_list(dependencies, count)) };
        let added = node.and_then(|node| node.put(self.add_node(graph, &dependencies?, operation.clone())?));
        added.inspect_err(|_| self.drop_operation(Some(operation)))
    }

    pub fn set(&mut self, node: Node, mut operation: Operation) -> Status {
        let old = &mut self.node_mut(node)?.operation;
        valid(old.node_type() == operation.node_type())?;
        if let (Operation::Kernel(old), Operation::Kernel(new)) = (&*old, &mut operation) {
            new.attributes = old.attributes;
        }
        let old = std::mem::replace(old, operation);
        self.drop_operation(Some(old));
        Ok(())
    }

    fn destroy_node(&mut self, node: Node) -> Status {
        demand(!self.has_memory_nodes(self.node(node)?.graph)?, Error::NotSupported)?;
        let NodeState { graph, operation, .. } = self.nodes.remove(&node).ok_or(Error::InvalidValue)?;
        self.drop_operation(Some(operation));
        let nodes = &mut self.graphs.entry(graph).or_default().nodes;
        nodes.remove(&node);
        for other in nodes.iter() {
            self.nodes.entry(*other).and_modify(|other| other.dependencies.retain(|&dependency| dependency != node));
        }
        Ok(())
    }

    /// The operation in the generic form. An allocation's address is written back into `params`.
    ///
    /// # Safety
    /// The pointers in the member that its type selects are null or valid.
    unsafe fn generic(&mut self, graph: Graph, params: &mut NodeParams) -> Answer<Operation> {
        match params.r#type {
            NodeType::Empty => Ok(Operation::Empty),
            // SAFETY: the caller vouches for the arguments.
            NodeType::Kernel => unsafe { kernel::launch(self.current(), params.member()) },
            NodeType::Memcpy => self.runtime_copy(params.member::<CopyMember>().copyParams),
            NodeType::Memset => self.memset(params.member()),
            NodeType::Host => host(params.member()),
            NodeType::Graph => self.copy_graph(params.member()).map(Operation::Child),
            NodeType::EventRecord => self.event_node(params.member(), Operation::Record),
            NodeType::WaitEvent => self.event_node(params.member(), Operation::Wait),
            NodeType::MemFree => self.freeing(graph, params.member()),
            NodeType::MemAlloc => {
                // SAFETY: the caller vouches for the access list.
                let allocated = unsafe { self.allocation(params.member()) }?;
                params.set_member(AllocParams { dptr: allocated.dptr, ..params.member() });
                Ok(allocated.into())
            }
            _ => Err(Error::InvalidValue),
        }
    }

    /// The same, to replace the operation of `node`, which must be of that type.
    ///
    /// # Safety
    /// The pointers in the member that its type selects are null or valid.
    unsafe fn generic_for(&mut self, node: Node, mut params: NodeParams) -> Answer<Operation> {
        let state = self.node(node)?;
        valid(state.operation.node_type() == params.r#type)?;
        demand(![NodeType::MemAlloc, NodeType::MemFree].contains(&params.r#type), Error::NotSupported)?;
        // SAFETY: the caller vouches for them.
        unsafe { self.generic(state.graph, &mut params) }
    }

    /// Does the work, or says what the case did wrong.
    pub fn perform(&mut self, operation: Operation) -> Complaint {
        match operation {
            // A launch has already turned waits and children into dependencies.
            Operation::Empty | Operation::Wait(_) | Operation::Child(_) => Ok(()),
            Operation::Record(event) => {
                self.events.entry(event).and_modify(|state| state.time = self.clock.get());
                Ok(())
            }
            Operation::Alloc(allocated) => {
                self.memory.touch_whole(allocated.address);
                self.run_allocation(allocated.address)
            }
            Operation::Free(address) => {
                self.memory.touch_whole(address);
                self.memory.release(address).map_err(|_| "memory is freed that is not allocated".into())
            }
            Operation::FreeIfLive(address) => self.memory.release(address).or(Ok(())),
            Operation::Batch(batch) => batch.run(&self.memory),
            Operation::Callback(callback, stream, data) => {
                type Callback = unsafe extern "C" fn(Stream, Error, Ptr);
                // SAFETY: whoever gave it promised a function of this type, and null has been refused.
                unsafe {
                    std::mem::transmute::<*mut (), Callback>(Ptr(callback.0).as_raw())(stream, Error::Success, data)
                };
                Ok(())
            }
            Operation::Kernel(call) => call.run(self),
            Operation::Copy(transfer) => transfer.run(&self.memory),
            Operation::Memset(params) => memset::run(&params, &self.memory),
            Operation::Host(HostParams { r#fn, userData }) => {
                // SAFETY: whoever gave it promised a host function, and null has been refused.
                let words = unsafe { Mixer::words_of(r#fn, userData) };
                words.inspect(|words| self.memory.touch(words.start(), words.size(), Mode::Write));
                // SAFETY: the same.
                unsafe { call_host(r#fn, userData) };
                Ok(())
            }
        }
    }
}

/// # Safety
/// `function` is a C function that can take `data`.
pub unsafe fn call_host(function: HostFn, data: Ptr) {
    // SAFETY: the caller vouches for both.
    unsafe { std::mem::transmute::<*mut (), unsafe extern "C" fn(Ptr)>(Ptr(function.0).as_raw())(data) }
}

pub fn host(params: HostParams) -> Answer<Operation> {
    valid(!params.r#fn.is_null()).map(|()| Operation::Host(params))
}

pub fn define(table: &mut Table) {
    table.hipGraphDestroyNode(|node| with(|model| model.destroy_node(node)));
    table.hipLaunchHostFunc(|stream, function, data| {
        with(|model| model.enqueue(stream, host(HostParams { r#fn: function, userData: data })?))
    });

    // As with AMD's library on Linux, no semaphore can be imported, so no call of the rest is valid.
    table.hipImportExternalSemaphore(|_, _| with(|_| Err(Error::NotSupported)));
    table.hipDestroyExternalSemaphore(|_| with(|_| valid(false)));
    table.hipSignalExternalSemaphoresAsync(|_, _, _, _| with(|_| valid(false)));
    table.hipWaitExternalSemaphoresAsync(|_, _, _, _| with(|_| valid(false)));
    table.hipGraphAddExternalSemaphoresSignalNode(|_, _, _, _, _| with(|_| valid(false)));
    table.hipGraphAddExternalSemaphoresWaitNode(|_, _, _, _, _| with(|_| valid(false)));
    table.hipGraphExternalSemaphoresSignalNodeGetParams(|_, _| with(|_| valid(false)));
    table.hipGraphExternalSemaphoresWaitNodeGetParams(|_, _| with(|_| valid(false)));
    table.hipGraphExternalSemaphoresSignalNodeSetParams(|_, _| with(|_| valid(false)));
    table.hipGraphExternalSemaphoresWaitNodeSetParams(|_, _| with(|_| valid(false)));
    table.hipGraphExecExternalSemaphoresSignalNodeSetParams(|_, _, _| with(|_| valid(false)));
    table.hipGraphExecExternalSemaphoresWaitNodeSetParams(|_, _, _| with(|_| valid(false)));

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphAddEmptyNode(|node, graph, dependencies, count| {
            with(|model| model.add(node, graph, dependencies, count, Operation::Empty))
        });
        table.hipGraphNodeGetType(|node, kind| with(|model| out(kind)?.put(model.node(node)?.operation.node_type())));

        node_kind!(
            table,
            hipGraphAddHostNode,
            hipGraphHostNodeSetParams,
            hipGraphExecHostNodeSetParams,
            |model, params| read(params).and_then(host)
        );
        table.hipGraphHostNodeGetParams(|node, params| with(|model| out(params)?.put(*operation!(model, node, Host)?)));

        table.hipGraphAddNode(|node, graph, dependencies, count, params| {
            with(|model| {
                let mut given = read(params)?;
                model
                    .generic(graph, &mut given)
                    .and_then(|operation| model.add(node, graph, dependencies, count, operation))?;
                out(params)?.put(given)
            })
        });
        table.hipGraphNodeSetParams(|node, params| {
            with(|model| model.generic_for(node, read(params)?).and_then(|new| model.set(node, new)))
        });
        table.hipGraphExecNodeSetParams(|exec, node, params| {
            with(|model| model.generic_for(node, read(params)?).and_then(|new| model.set_in(exec, node, new)))
        });
    }
}
