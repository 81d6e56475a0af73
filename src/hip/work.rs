//! What a node can do. Each kind of work knows the function that adds it, and those that set it.

use super::calls::*;
use super::*;

pub trait Work {
    /// Calls this kind's adder.
    ///
    /// # Safety
    /// The arguments are valid for that function, or the process may be lost.
    unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result;

    /// Changes the node in its graph.
    fn set(&self, _node: Node) -> Result {
        panic!("this kind of node has no setter")
    }

    /// Changes the node in `exec` alone.
    fn set_in(&self, _exec: Exec, _node: Node) -> Result {
        panic!("this kind of node cannot be set in an executable")
    }

    /// The same work, for the functions that take any kind of node.
    fn generic(&self) -> NodeParams {
        panic!("this kind of node has no generic form")
    }
}

impl Work for &dyn Work {
    unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result {
        // SAFETY: the caller vouches for the arguments.
        unsafe { (**self).add_node(node, graph, dependencies, count) }
    }

    fn set(&self, node: Node) -> Result {
        (**self).set(node)
    }

    fn set_in(&self, exec: Exec, node: Node) -> Result {
        (**self).set_in(exec, node)
    }

    fn generic(&self) -> NodeParams {
        (**self).generic()
    }
}

/// Work that a stream can take, and so a capture.
pub trait Enqueue {
    fn enqueue(&self, stream: Stream) -> Result;
}

/// Implements [`Work`], given each function with the arguments that follow the common ones.
macro_rules! work {
    ($(
        $type:ty as $it:pat => add $add:ident($($added:expr),*)
        $(, set $set:ident($($setting:expr),*))?
        $(, set_in $set_in:ident($($setting_in:expr),*))?
        $(, generic $node_type:ident($member:expr))?;
    )*) => {$(
        #[allow(unused_variables, reason = "not every function takes every part")]
        impl Work for $type {
            unsafe fn add_node(&self, node: *mut Node, graph: Graph, after: *const Node, count: usize) -> Result {
                let $it = *self;
                // SAFETY: the caller vouches for the node and the list. The work is a live copy, which the case has filled in.
                unsafe { $add(node, graph, after, count, $($added),*) }
            }

            $(fn set(&self, node: Node) -> Result {
                let $it = *self;
                // SAFETY: the work is a live copy, which the case has filled in.
                unsafe { $set(node, $($setting),*) }
            })?

            $(fn set_in(&self, exec: Exec, node: Node) -> Result {
                let $it = *self;
                // SAFETY: the work is a live copy, which the case has filled in.
                unsafe { $set_in(exec, node, $($setting_in),*) }
            })?

            $(fn generic(&self) -> NodeParams {
                let $it = *self;
                NodeParams::new(NodeType::$node_type, $member)
            })?
        }
    )*};
}

#[derive(Clone, Copy)]
pub struct Empty;

#[derive(Clone, Copy, Debug)]
pub struct Copy1D {
    pub dst: Ptr,
    pub src: Ptr,
    pub bytes: usize,
    pub kind: MemcpyKind,
}

/// A copy between a buffer and a device variable, `offset` bytes into the variable.
#[derive(Clone, Copy, Debug)]
pub struct SymbolCopy {
    pub symbol: Ptr,
    pub offset: usize,
    pub buffer: Ptr,
    pub bytes: usize,
    pub kind: MemcpyKind,
}

#[derive(Clone, Copy)]
pub struct ToSymbol(pub SymbolCopy);

#[derive(Clone, Copy)]
pub struct FromSymbol(pub SymbolCopy);

#[derive(Clone, Copy)]
pub struct Record(pub Event);

#[derive(Clone, Copy)]
pub struct Wait(pub Event);

#[derive(Clone, Copy)]
pub struct Child(pub Graph);

#[derive(Clone, Copy)]
pub struct Free(pub Ptr);

#[derive(Clone, Copy)]
pub struct DrvFree(pub Ptr);

/// Work that goes through the driver-style functions, which also take a context.
#[derive(Clone, Copy, Debug)]
pub struct InContext<T>(pub T, pub Context);

work! {
    Empty as _ => add hipGraphAddEmptyNode(), generic Empty(0u8);

    KernelParams as it => add hipGraphAddKernelNode(&it),
        set hipGraphKernelNodeSetParams(&it),
        set_in hipGraphExecKernelNodeSetParams(&it),
        generic Kernel(it);

    MemsetParams as it => add hipGraphAddMemsetNode(&it),
        set hipGraphMemsetNodeSetParams(&it),
        set_in hipGraphExecMemsetNodeSetParams(&it),
        generic Memset(it);

    InContext<MemsetParams> as InContext(it, context) => add hipDrvGraphAddMemsetNode(&it, context),
        set hipGraphMemsetNodeSetParams(&it),
        set_in hipDrvGraphExecMemsetNodeSetParams(&it, context);

    HostParams as it => add hipGraphAddHostNode(&it),
        set hipGraphHostNodeSetParams(&it),
        set_in hipGraphExecHostNodeSetParams(&it),
        generic Host(it);

    Copy1D as it => add hipGraphAddMemcpyNode1D(it.dst, it.src, it.bytes, it.kind),
        set hipGraphMemcpyNodeSetParams1D(it.dst, it.src, it.bytes, it.kind),
        set_in hipGraphExecMemcpyNodeSetParams1D(it.dst, it.src, it.bytes, it.kind);

    Copy3D as it => add hipGraphAddMemcpyNode(&it),
        set hipGraphMemcpyNodeSetParams(&it),
        set_in hipGraphExecMemcpyNodeSetParams(&it),
        generic Memcpy(CopyMember { copyParams: it, ..CopyMember::default() });

    InContext<DrvCopy> as InContext(it, context) => add hipDrvGraphAddMemcpyNode(&it, context),
        set hipDrvGraphMemcpyNodeSetParams(&it),
        set_in hipDrvGraphExecMemcpyNodeSetParams(&it, context);

    ToSymbol as ToSymbol(it) => add hipGraphAddMemcpyNodeToSymbol(it.symbol, it.buffer, it.bytes, it.offset, it.kind),
        set hipGraphMemcpyNodeSetParamsToSymbol(it.symbol, it.buffer, it.bytes, it.offset, it.kind),
        set_in hipGraphExecMemcpyNodeSetParamsToSymbol(it.symbol, it.buffer, it.bytes, it.offset, it.kind);

    FromSymbol as FromSymbol(it) =>
        add hipGraphAddMemcpyNodeFromSymbol(it.buffer, it.symbol, it.bytes, it.offset, it.kind),
        set hipGraphMemcpyNodeSetParamsFromSymbol(it.buffer, it.symbol, it.bytes, it.offset, it.kind),
        set_in hipGraphExecMemcpyNodeSetParamsFromSymbol(it.buffer, it.symbol, it.bytes, it.offset, it.kind);

    Record as Record(event) => add hipGraphAddEventRecordNode(event),
        set hipGraphEventRecordNodeSetEvent(event),
        set_in hipGraphExecEventRecordNodeSetEvent(event),
        generic EventRecord(event);

    Wait as Wait(event) => add hipGraphAddEventWaitNode(event),
        set hipGraphEventWaitNodeSetEvent(event),
        set_in hipGraphExecEventWaitNodeSetEvent(event),
        generic WaitEvent(event);

    Child as Child(graph) => add hipGraphAddChildGraphNode(graph),
        set_in hipGraphExecChildGraphNodeSetParams(graph),
        generic Graph(graph);

    AllocParams as it => add hipGraphAddMemAllocNode(&mut { it }), generic MemAlloc(it);

    Free as Free(address) => add hipGraphAddMemFreeNode(address), generic MemFree(address);

    DrvFree as DrvFree(address) => add hipDrvGraphAddMemFreeNode(address);

    BatchParams as it => add hipGraphAddBatchMemOpNode(&it),
        set hipGraphBatchMemOpNodeSetParams(&it),
        set_in hipGraphExecBatchMemOpNodeSetParams(&it);

    SignalParams as it => add hipGraphAddExternalSemaphoresSignalNode(&it),
        set hipGraphExternalSemaphoresSignalNodeSetParams(&it),
        set_in hipGraphExecExternalSemaphoresSignalNodeSetParams(&it);

    WaitParams as it => add hipGraphAddExternalSemaphoresWaitNode(&it),
        set hipGraphExternalSemaphoresWaitNodeSetParams(&it),
        set_in hipGraphExecExternalSemaphoresWaitNodeSetParams(&it);

    NodeParams as it => add hipGraphAddNode(&mut { it }),
        set hipGraphNodeSetParams(&it),
        set_in hipGraphExecNodeSetParams(&it);
}

impl Enqueue for KernelParams {
    fn enqueue(&self, stream: Stream) -> Result {
        let shared_bytes = self.sharedMemBytes as usize;
        // SAFETY: the case has filled in the kernel and its arguments.
        unsafe { hipLaunchKernel(self.func, self.gridDim, self.blockDim, self.kernelParams, shared_bytes, stream) }
    }
}

impl Enqueue for HostParams {
    fn enqueue(&self, stream: Stream) -> Result {
        // SAFETY: the case has filled in the function and its data.
        unsafe { hipLaunchHostFunc(stream, self.r#fn, self.userData) }
    }
}

impl Enqueue for Copy1D {
    fn enqueue(&self, stream: Stream) -> Result {
        // SAFETY: the case has filled in the addresses and the size.
        unsafe { hipMemcpyAsync(self.dst, self.src, self.bytes, self.kind, stream) }
    }
}

impl Enqueue for MemsetParams {
    /// By the call for its element size and number of rows.
    fn enqueue(&self, stream: Stream) -> Result {
        let Self { dst, elementSize, width, height, pitch, value } = *self;
        // SAFETY: the case has filled in the address and the sizes.
        unsafe {
            match (elementSize, height) {
                (1, 1) => hipMemsetAsync(dst, value as i32, width, stream),
                (1, _) => hipMemset2DAsync(dst, pitch, value as i32, width, height, stream),
                (2, 1) => hipMemsetD16Async(dst, value as u16, width, stream),
                (2, _) => hipMemsetD2D16Async(dst, pitch, value as u16, width, height, stream),
                (_, 1) => hipMemsetD32Async(dst, value, width, stream),
                _ => hipMemsetD2D32Async(dst, pitch, value, width, height, stream),
            }
        }
    }
}

impl Enqueue for Copy3D {
    fn enqueue(&self, stream: Stream) -> Result {
        // SAFETY: it reads `self`, whose addresses and sizes the case has filled in.
        unsafe { hipMemcpy3DAsync(self, stream) }
    }
}

/// A capture keeps these two as nodes.
impl Enqueue for Record {
    fn enqueue(&self, stream: Stream) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipEventRecordWithFlags(self.0, stream, Event::EXTERNAL) }
    }
}

impl Enqueue for Wait {
    fn enqueue(&self, stream: Stream) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipStreamWaitEvent(stream, self.0, Event::EXTERNAL) }
    }
}

impl Enqueue for SignalParams {
    fn enqueue(&self, stream: Stream) -> Result {
        let (semaphores, values): (*const _, *const _) = (self.extSemArray.as_raw(), self.paramsArray.as_raw());
        // SAFETY: the case has filled in both lists.
        unsafe { hipSignalExternalSemaphoresAsync(semaphores, values, self.numExtSems, stream) }
    }
}

impl Enqueue for WaitParams {
    fn enqueue(&self, stream: Stream) -> Result {
        let (semaphores, values): (*const _, *const _) = (self.extSemArray.as_raw(), self.paramsArray.as_raw());
        // SAFETY: the case has filled in both lists.
        unsafe { hipWaitExternalSemaphoresAsync(semaphores, values, self.numExtSems, stream) }
    }
}

impl From<Copy1D> for Copy3D {
    fn from(Copy1D { dst, src, bytes, kind }: Copy1D) -> Self {
        let row = |ptr: Ptr| PitchedPtr { ptr, pitch: bytes, xsize: bytes, ysize: 1 };
        Self { srcPtr: row(src), dstPtr: row(dst), extent: Extent::new(bytes, 1, 1), kind, ..Self::default() }
    }
}

impl BatchOp {
    /// A wait is for equality.
    pub fn new(operation: BatchOperation, address: Ptr, value64: u64) -> Self {
        let is_wait = matches!(operation, BatchOperation::WaitValue32 | BatchOperation::WaitValue64);
        Self { operation, address, value64, flags: is_wait.into(), ..Self::default() }
    }
}

impl BatchParams {
    /// The array lives until the leaf ends.
    pub fn new(operations: &[BatchOp]) -> Result<Self> {
        let slots = ledger::keep(
            operations.iter().map(|&writeValue| BatchSlot { writeValue, _padding: 0 }).collect::<Vec<_>>(),
        );
        Ok(Self { ctx: Context::current()?, count: slots.len() as u32, paramArray: slots.as_ptr(), flags: 0 })
    }
}
