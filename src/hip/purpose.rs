//! What each function is for, for code that picks functions by that.

/// Whether a vendor's function is of the graph, capture and context API, going by its name.
pub fn is_in_scope(name: &str) -> bool {
    const PARTS: [&str; 6] = ["Graph", "Capture", "Ctx", "UserObject", "DevResource", "DevSmResource"];
    PARTS.iter().any(|part| name.replace("Graphics", "").to_lowercase().contains(&part.to_lowercase()))
}

/// What a function is about. Each has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Graphs, their edges, and what all nodes share.
    Graphs,
    Executables,
    /// The numbers of graphs, executables and nodes.
    Ids,
    EmptyNodes,
    KernelNodes,
    KernelAttributes,
    BoxCopyNodes,
    LinearCopyNodes,
    FromSymbolNodes,
    ToSymbolNodes,
    MemsetNodes,
    HostNodes,
    RecordNodes,
    WaitNodes,
    ChildNodes,
    AllocationNodes,
    FreeNodes,
    BatchNodes,
    /// A valid call needs a semaphore from Vulkan.
    SemaphoreNodes,
    /// The kind is among the arguments.
    AnyNodes,
    GraphMemory,
    UserObjects,
    Capture,
    Contexts,
    /// They, and the resources that they are made of.
    ExecutionContexts,
    /// It is not under test.
    Scene,
}

/// What a function does, or which form of a call it is. Each has any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It adds a node.
    Adder,
    /// It gives a node's work.
    Getter,
    /// It changes a node's work in its graph.
    Setter,
    /// It changes a node's work in an executable graph.
    ExecSetter,
    CaptureStart,
    /// It gives the status of a stream's capture.
    CaptureQuery,
    /// It can allocate graph memory, by itself or when it is captured.
    GraphAllocator,
    /// It changes the whole process, for good.
    ProcessWide,
    /// A null stream is the calling thread's own.
    PerThread,
    /// Its counterpart is in CUDA's driver API.
    Driver,
    /// It has no counterpart in CUDA.
    AmdExtension,
}
