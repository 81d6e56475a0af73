//! What a node can do. Each kind of work knows the function that adds it, and those that set it.

use super::calls::*;
use super::*;

pub trait Work {
    /// Calls this kind's adder.
    ///
    /// # Safety
    /// The arguments are valid for that function, or the process may be lost.
    unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result;
}

/// Work that can replace a node's own.
pub trait Update: Work {
    /// Changes the node in its graph.
    fn set(&self, node: Node) -> Result;

    /// Changes the node in `exec` alone.
    #[allow(dead_code, reason = "offered to cases")]
    fn set_in(&self, exec: Exec, node: Node) -> Result;
}

/// Work that a stream can take, and so a capture.
pub trait Enqueue {
    fn enqueue(&self, stream: Stream) -> Result;
}

/// Implements [`Work`] and [`Update`], given the adder, the two setters and the arguments that follow theirs.
macro_rules! work {
    ($type:ty, $add:ident, $set:ident, $set_in:ident, |$work:ident| ($($argument:expr),*)) => {
        impl Work for $type {
            unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result {
                let $work = self;
                call!($add(node, graph, dependencies, count, $($argument),*))
            }
        }

        impl Update for $type {
            fn set(&self, node: Node) -> Result {
                let $work = self;
                call!($set(node, $($argument),*))
            }

            fn set_in(&self, exec: Exec, node: Node) -> Result {
                let $work = self;
                call!($set_in(exec, node, $($argument),*))
            }
        }
    };
}

/// The work of an empty node.
pub struct Empty;

impl Work for Empty {
    unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result {
        call!(hipGraphAddEmptyNode(node, graph, dependencies, count))
    }
}

work!(KernelParams, hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams, |it| (it));
work!(MemsetParams, hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams, |it| (it));
work!(HostParams, hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams, |it| (it));

impl Enqueue for KernelParams {
    fn enqueue(&self, stream: Stream) -> Result {
        let shared_bytes = self.sharedMemBytes as usize;
        call!(hipLaunchKernel(self.func, self.gridDim, self.blockDim, self.kernelParams, shared_bytes, stream))
    }
}

impl Enqueue for HostParams {
    fn enqueue(&self, stream: Stream) -> Result {
        call!(hipLaunchHostFunc(stream, self.r#fn, self.userData))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Copy1D {
    pub dst: Ptr,
    pub src: Ptr,
    pub bytes: usize,
    pub kind: MemcpyKind,
}

work!(Copy1D, hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D, hipGraphExecMemcpyNodeSetParams1D, |it| (
    it.dst, it.src, it.bytes, it.kind
));

impl Enqueue for Copy1D {
    fn enqueue(&self, stream: Stream) -> Result {
        call!(hipMemcpyAsync(self.dst, self.src, self.bytes, self.kind, stream))
    }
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

#[derive(Clone, Copy, Debug)]
pub struct ToSymbol(pub SymbolCopy);

#[derive(Clone, Copy, Debug)]
pub struct FromSymbol(pub SymbolCopy);

work!(
    ToSymbol,
    hipGraphAddMemcpyNodeToSymbol,
    hipGraphMemcpyNodeSetParamsToSymbol,
    hipGraphExecMemcpyNodeSetParamsToSymbol,
    |it| (it.0.symbol, it.0.buffer, it.0.bytes, it.0.offset, it.0.kind)
);
work!(
    FromSymbol,
    hipGraphAddMemcpyNodeFromSymbol,
    hipGraphMemcpyNodeSetParamsFromSymbol,
    hipGraphExecMemcpyNodeSetParamsFromSymbol,
    |it| (it.0.buffer, it.0.symbol, it.0.bytes, it.0.offset, it.0.kind)
);

/// Work that goes through the driver-style functions, which also take a context.
#[derive(Clone, Copy, Debug)]
pub struct InContext<T>(pub T, pub Context);

impl Work for InContext<DrvCopy> {
    unsafe fn add_node(&self, node: *mut Node, graph: Graph, dependencies: *const Node, count: usize) -> Result {
        call!(hipDrvGraphAddMemcpyNode(node, graph, dependencies, count, &self.0, self.1))
    }
}

impl Update for InContext<DrvCopy> {
    fn set(&self, node: Node) -> Result {
        call!(hipDrvGraphMemcpyNodeSetParams(node, &self.0))
    }

    fn set_in(&self, exec: Exec, node: Node) -> Result {
        call!(hipDrvGraphExecMemcpyNodeSetParams(exec, node, &self.0, self.1))
    }
}
