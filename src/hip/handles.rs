//! HIP's opaque pointer types.

pub trait Handle {
    fn at(address: usize) -> Self;
}

c_handles! {
    Graph = "hipGraph_t";
    Node = "hipGraphNode_t";
    /// An executable graph.
    Exec = "hipGraphExec_t";
    Stream = "hipStream_t";
    Event = "hipEvent_t";
    Context = "hipCtx_t";
    Array = "hipArray_t";
    UserObject = "hipUserObject_t";
    Module = "hipModule_t";
    ModuleKernel = "hipFunction_t";
    Pool = "hipMemPool_t";
    KernelLibrary = "hipLibrary_t";
    LibraryKernel = "hipKernel_t";
    Semaphore = "hipExternalSemaphore_t";
    /// A device's own, or a green context: one with a part of the device.
    ExecutionContext = "hipExecutionCtx_t";
    ResourceDesc = "hipDevResourceDesc_t";
    /// Most of their bytes are the runtime's own, so a script knows them by their address and not by their value.
    Resources = "hipDevResource*";
    /// A `void (*)(hipStream_t, hipError_t, void*)`.
    StreamCallback = "hipStreamCallback_t";
    /// A `void (*)(void*)`.
    HostFn = "hipHostFn_t";
    /// An address on the host or on a device.
    Ptr = "void*";
}

impl Stream {
    pub const LEGACY: Self = Self(1);
    pub const PER_THREAD: Self = Self(2);
}

impl Ptr {
    pub fn of<T>(pointer: *const T) -> Self {
        Self(pointer.expose_provenance())
    }

    pub fn as_raw<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.0)
    }
}

impl std::ops::Add<usize> for Ptr {
    type Output = Self;

    fn add(self, bytes: usize) -> Self {
        Self(self.0.wrapping_add(bytes))
    }
}
