//! Every HIP function that a case can call, declared once.
//!
//! `since` is the first version whose header declares it. `creates`, `destroys` and `takes` name the parameter that
//! holds an object, so that the ledger knows what a leaf owns. `allocates` gives the size of new memory. A `*mut` is an
//! output, and what follows a parameter's `=` is its [`Meaning`](super::layout::Meaning).
//!
//! `about` gives the [`Family`] of the rows up to the next one. `is` gives [`Role`]s, to one row or to all of those.

use std::ffi::c_char;

use super::flags::*;
use super::layout::Field;
use super::ledger::{Object, Ownership};
use super::purpose::{Family, Role};
use super::table::declare_functions;
use super::*;

declare_functions! {
    about Graphs;
    #[creates(Graph, graph)]
    fn hipGraphCreate(graph: *mut Graph = made(), flags: u32);
    #[destroys(Graph, graph)]
    fn hipGraphDestroy(graph: Graph);
    #[creates(Graph, clone)]
    fn hipGraphClone(clone: *mut Graph = made(), original: Graph);
    fn hipGraphNodeFindInClone(found: *mut Node, original: Node, clone: Graph);

    about EmptyNodes;
    fn hipGraphAddEmptyNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize
    ) is Adder;

    about Graphs;
    fn hipGraphDestroyNode(node: Node);
    fn hipGraphAddDependencies(
        graph: Graph, from: *const Node = list("count"), to: *const Node = list("count"), count: usize
    );
    fn hipGraphRemoveDependencies(
        graph: Graph, from: *const Node = list("count"), to: *const Node = list("count"), count: usize
    );
    fn hipGraphGetNodes(graph: Graph, nodes: *mut Node = list("count").optional(), count: *mut usize = in_out());
    fn hipGraphGetRootNodes(graph: Graph, nodes: *mut Node = list("count").optional(), count: *mut usize = in_out());
    fn hipGraphGetEdges(
        graph: Graph, from: *mut Node = list("count"), to: *mut Node = list("count"), count: *mut usize = in_out()
    );
    fn hipGraphNodeGetDependencies(
        node: Node, nodes: *mut Node = list("count").optional(), count: *mut usize = in_out()
    );
    fn hipGraphNodeGetDependentNodes(
        node: Node, nodes: *mut Node = list("count").optional(), count: *mut usize = in_out()
    );
    fn hipGraphNodeGetType(node: Node, kind: *mut NodeType);
    fn hipGraphDebugDotPrint(graph: Graph, path: *const c_char = text(), flags: u32 = named(DOT));

    about Executables;
    #[creates(Exec, exec)]
    fn hipGraphInstantiate(
        exec: *mut Exec = made(), graph: Graph, error_node: *mut Node = optional(),
        log: *mut c_char = list("log_size").optional(), log_size: usize
    );
    #[creates(Exec, exec)]
    fn hipGraphInstantiateWithFlags(
        exec: *mut Exec = made(), graph: Graph, flags: u64 = named(InstantiateFlag::CONSTANTS)
    );
    #[since(6, 2)]
    #[creates(Exec, exec)]
    fn hipGraphInstantiateWithParams(exec: *mut Exec = made(), graph: Graph, params: *mut InstantiateParams = in_out());
    #[destroys(Exec, exec)]
    fn hipGraphExecDestroy(exec: Exec);
    #[since(6, 3)]
    fn hipGraphExecGetFlags(exec: Exec, flags: *mut u64 = named(InstantiateFlag::CONSTANTS));
    fn hipGraphExecUpdate(exec: Exec, graph: Graph, error_node: *mut Node, result: *mut UpdateResult);
    fn hipGraphUpload(exec: Exec, stream: Stream);
    fn hipGraphLaunch(exec: Exec, stream: Stream);
    fn hipGraphLaunch_spt(exec: Exec, stream: Stream) is PerThread;
    fn hipGraphNodeGetEnabled(exec: Exec, node: Node, enabled: *mut u32);
    fn hipGraphNodeSetEnabled(exec: Exec, node: Node, enabled: u32);

    about Ids;
    #[since(7, 18)]
    fn hipGraphGetId(graph: Graph, id: *mut u32 = unspecified());
    #[since(7, 18)]
    fn hipGraphExecGetId(exec: Exec, id: *mut u32 = unspecified());
    #[since(7, 18)]
    fn hipGraphNodeGetLocalId(node: Node, id: *mut u32 = unspecified());
    #[since(7, 18)]
    fn hipGraphNodeGetToolsId(node: Node, id: *mut u64 = unspecified());

    about KernelNodes;
    fn hipGraphAddKernelNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const KernelParams
    ) is Adder;
    fn hipGraphKernelNodeGetParams(node: Node, params: *mut KernelParams) is Getter;
    fn hipGraphKernelNodeSetParams(node: Node, params: *const KernelParams) is Setter;
    fn hipGraphExecKernelNodeSetParams(exec: Exec, node: Node, params: *const KernelParams) is ExecSetter;

    about KernelAttributes;
    fn hipGraphKernelNodeGetAttribute(node: Node, id: AttributeId, value: *mut AttributeValue);
    fn hipGraphKernelNodeSetAttribute(node: Node, id: AttributeId, value: *const AttributeValue);
    fn hipGraphKernelNodeCopyAttributes(from: Node, to: Node);

    about BoxCopyNodes;
    fn hipGraphAddMemcpyNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const Copy3D
    ) is Adder;
    fn hipGraphMemcpyNodeGetParams(node: Node, params: *mut Copy3D) is Getter;
    fn hipGraphMemcpyNodeSetParams(node: Node, params: *const Copy3D) is Setter;
    fn hipGraphExecMemcpyNodeSetParams(exec: Exec, node: Node, params: *const Copy3D) is ExecSetter;

    about LinearCopyNodes;
    fn hipGraphAddMemcpyNode1D(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, dst: Ptr,
        src: Ptr, bytes: usize, kind: MemcpyKind
    ) is Adder;
    fn hipGraphMemcpyNodeSetParams1D(node: Node, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind) is Setter;
    fn hipGraphExecMemcpyNodeSetParams1D(
        exec: Exec, node: Node, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind
    ) is ExecSetter;

    about FromSymbolNodes;
    fn hipGraphAddMemcpyNodeFromSymbol(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, dst: Ptr,
        symbol: Ptr = symbol(), bytes: usize, offset: usize, kind: MemcpyKind
    ) is Adder;
    fn hipGraphMemcpyNodeSetParamsFromSymbol(
        node: Node, dst: Ptr, symbol: Ptr = symbol(), bytes: usize, offset: usize, kind: MemcpyKind
    ) is Setter;
    fn hipGraphExecMemcpyNodeSetParamsFromSymbol(
        exec: Exec, node: Node, dst: Ptr, symbol: Ptr = symbol(), bytes: usize, offset: usize, kind: MemcpyKind
    ) is ExecSetter;

    about ToSymbolNodes;
    fn hipGraphAddMemcpyNodeToSymbol(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        symbol: Ptr = symbol(), src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    ) is Adder;
    fn hipGraphMemcpyNodeSetParamsToSymbol(
        node: Node, symbol: Ptr = symbol(), src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    ) is Setter;
    fn hipGraphExecMemcpyNodeSetParamsToSymbol(
        exec: Exec, node: Node, symbol: Ptr = symbol(), src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    ) is ExecSetter;

    about BoxCopyNodes is Driver;
    #[since(6, 1)]
    fn hipDrvGraphAddMemcpyNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const DrvCopy, context: Context
    ) is Adder;
    #[since(6, 3)]
    fn hipDrvGraphMemcpyNodeGetParams(node: Node, params: *mut DrvCopy) is Getter;
    #[since(6, 3)]
    fn hipDrvGraphMemcpyNodeSetParams(node: Node, params: *const DrvCopy) is Setter;
    #[since(6, 3)]
    fn hipDrvGraphExecMemcpyNodeSetParams(
        exec: Exec, node: Node, params: *const DrvCopy, context: Context = optional()
    ) is ExecSetter;

    about MemsetNodes;
    fn hipGraphAddMemsetNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const MemsetParams
    ) is Adder;
    fn hipGraphMemsetNodeGetParams(node: Node, params: *mut MemsetParams) is Getter;
    fn hipGraphMemsetNodeSetParams(node: Node, params: *const MemsetParams) is Setter;
    fn hipGraphExecMemsetNodeSetParams(exec: Exec, node: Node, params: *const MemsetParams) is ExecSetter;

    about MemsetNodes is Driver;
    #[since(6, 1)]
    fn hipDrvGraphAddMemsetNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const MemsetParams, context: Context = optional()
    ) is Adder;
    #[since(6, 3)]
    fn hipDrvGraphExecMemsetNodeSetParams(
        exec: Exec, node: Node, params: *const MemsetParams, context: Context = optional()
    ) is ExecSetter;

    about HostNodes;
    fn hipGraphAddHostNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const HostParams
    ) is Adder;
    fn hipGraphHostNodeGetParams(node: Node, params: *mut HostParams) is Getter;
    fn hipGraphHostNodeSetParams(node: Node, params: *const HostParams) is Setter;
    fn hipGraphExecHostNodeSetParams(exec: Exec, node: Node, params: *const HostParams) is ExecSetter;

    about RecordNodes;
    fn hipGraphAddEventRecordNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, event: Event
    ) is Adder;
    fn hipGraphEventRecordNodeGetEvent(node: Node, event: *mut Event) is Getter;
    fn hipGraphEventRecordNodeSetEvent(node: Node, event: Event) is Setter;
    fn hipGraphExecEventRecordNodeSetEvent(exec: Exec, node: Node, event: Event) is ExecSetter;

    about WaitNodes;
    fn hipGraphAddEventWaitNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, event: Event
    ) is Adder;
    fn hipGraphEventWaitNodeGetEvent(node: Node, event: *mut Event) is Getter;
    fn hipGraphEventWaitNodeSetEvent(node: Node, event: Event) is Setter;
    fn hipGraphExecEventWaitNodeSetEvent(exec: Exec, node: Node, event: Event) is ExecSetter;

    about ChildNodes;
    fn hipGraphAddChildGraphNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, child: Graph
    ) is Adder;
    fn hipGraphChildGraphNodeGetGraph(node: Node, child: *mut Graph) is Getter;
    fn hipGraphExecChildGraphNodeSetParams(exec: Exec, node: Node, child: Graph) is ExecSetter;

    about AllocationNodes;
    #[allocates("params.bytesize")]
    fn hipGraphAddMemAllocNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *mut AllocParams = in_out()
    ) is Adder, GraphAllocator;
    fn hipGraphMemAllocNodeGetParams(node: Node, params: *mut AllocParams) is Getter;

    about FreeNodes;
    fn hipGraphAddMemFreeNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, address: Ptr
    ) is Adder;
    #[since(6, 3)]
    fn hipDrvGraphAddMemFreeNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize, address: Ptr
    ) is Adder, Driver;
    fn hipGraphMemFreeNodeGetParams(node: Node, address: *mut Ptr) is Getter;

    about GraphMemory;
    fn hipDeviceGetGraphMemAttribute(
        device: i32 = device(), attribute: GraphMemAttribute, value: *mut u64 = unspecified()
    );
    fn hipDeviceSetGraphMemAttribute(device: i32 = device(), attribute: GraphMemAttribute, value: *const u64);
    fn hipDeviceGraphMemTrim(device: i32 = device());

    about BatchNodes is Driver;
    #[since(6, 4)]
    fn hipGraphAddBatchMemOpNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const BatchParams
    ) is Adder;
    #[since(6, 4)]
    fn hipGraphBatchMemOpNodeGetParams(node: Node, params: *mut BatchParams) is Getter;
    #[since(6, 4)]
    fn hipGraphBatchMemOpNodeSetParams(node: Node, params: *const BatchParams) is Setter;
    #[since(6, 4)]
    fn hipGraphExecBatchMemOpNodeSetParams(exec: Exec, node: Node, params: *const BatchParams) is ExecSetter;

    about SemaphoreNodes;
    #[since(6, 1)]
    fn hipGraphAddExternalSemaphoresSignalNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const SignalParams
    ) is Adder;
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresSignalNodeGetParams(node: Node, params: *mut SignalParams) is Getter;
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresSignalNodeSetParams(node: Node, params: *const SignalParams) is Setter;
    #[since(6, 1)]
    fn hipGraphExecExternalSemaphoresSignalNodeSetParams(
        exec: Exec, node: Node, params: *const SignalParams
    ) is ExecSetter;
    #[since(6, 1)]
    fn hipGraphAddExternalSemaphoresWaitNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *const WaitParams
    ) is Adder;
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresWaitNodeGetParams(node: Node, params: *mut WaitParams) is Getter;
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresWaitNodeSetParams(node: Node, params: *const WaitParams) is Setter;
    #[since(6, 1)]
    fn hipGraphExecExternalSemaphoresWaitNodeSetParams(exec: Exec, node: Node, params: *const WaitParams) is ExecSetter;

    about AnyNodes;
    #[since(6, 2)]
    #[allocates("params.alloc.bytesize")]
    fn hipGraphAddNode(
        node: *mut Node = made(), graph: Graph, dependencies: *const Node = list("count"), count: usize,
        params: *mut NodeParams = in_out()
    ) is Adder, GraphAllocator;
    #[since(6, 3)]
    fn hipGraphNodeSetParams(node: Node, params: *const NodeParams) is Setter;
    #[since(6, 3)]
    fn hipGraphExecNodeSetParams(exec: Exec, node: Node, params: *const NodeParams) is ExecSetter;

    about UserObjects;
    fn hipUserObjectCreate(
        object: *mut UserObject = made(), payload: Ptr = optional(), destructor: HostFn, references: u32,
        flags: u32 = named(USER_OBJECT)
    );
    fn hipUserObjectRetain(object: UserObject, references: u32);
    fn hipUserObjectRelease(object: UserObject, references: u32);
    fn hipGraphRetainUserObject(graph: Graph, object: UserObject, references: u32, flags: u32 = named(RETAIN));
    fn hipGraphReleaseUserObject(graph: Graph, object: UserObject, references: u32);

    about Capture;
    fn hipStreamBeginCapture(stream: Stream, mode: CaptureMode) is CaptureStart;
    fn hipStreamBeginCapture_spt(stream: Stream, mode: CaptureMode) is CaptureStart, PerThread;
    #[since(6, 2)]
    #[takes(Graph, graph)]
    fn hipStreamBeginCaptureToGraph(
        stream: Stream, graph: Graph, dependencies: *const Node = list("count"),
        edges: *const EdgeData = list("count").optional(), count: usize, mode: CaptureMode
    ) is CaptureStart;
    #[creates(Graph, graph)]
    fn hipStreamEndCapture(stream: Stream, graph: *mut Graph = optional());
    #[creates(Graph, graph)]
    fn hipStreamEndCapture_spt(stream: Stream, graph: *mut Graph = optional()) is PerThread;
    fn hipStreamIsCapturing(stream: Stream, status: *mut CaptureStatus) is CaptureQuery;
    fn hipStreamIsCapturing_spt(stream: Stream, status: *mut CaptureStatus) is CaptureQuery, PerThread;
    fn hipStreamGetCaptureInfo(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64 = unspecified().optional()
    ) is CaptureQuery;
    fn hipStreamGetCaptureInfo_spt(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64 = unspecified().optional()
    ) is CaptureQuery, PerThread;
    fn hipStreamGetCaptureInfo_v2(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64 = unspecified().optional(),
        graph: *mut Graph = optional(), dependencies: *mut *const Node = list("count").optional(),
        count: *mut usize = optional()
    ) is CaptureQuery;
    fn hipStreamGetCaptureInfo_v2_spt(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64 = unspecified().optional(),
        graph: *mut Graph = optional(), dependencies: *mut *const Node = list("count").optional(),
        count: *mut usize = optional()
    ) is CaptureQuery, PerThread;
    fn hipStreamUpdateCaptureDependencies(
        stream: Stream, dependencies: *const Node = list("count"), count: usize, update: DependencyUpdate
    );
    fn hipThreadExchangeStreamCaptureMode(mode: *mut CaptureMode = in_out());

    about Contexts is Driver;
    #[creates(Context, context)]
    fn hipCtxCreate(context: *mut Context = made(), flags: u32, device: i32 = device());
    #[destroys(Context, context)]
    fn hipCtxDestroy(context: Context);
    fn hipCtxPushCurrent(context: Context);
    fn hipCtxPopCurrent(context: *mut Context = optional());
    fn hipCtxSetCurrent(context: Context = optional());
    fn hipCtxGetCurrent(context: *mut Context);
    fn hipCtxGetDevice(device: *mut i32 = device());
    fn hipCtxGetApiVersion(context: Context = optional(), version: *mut u32 = unspecified());
    fn hipCtxGetFlags(flags: *mut u32);
    fn hipCtxGetCacheConfig(config: *mut CacheConfig);
    fn hipCtxSetCacheConfig(config: CacheConfig);
    fn hipCtxGetSharedMemConfig(config: *mut BankSize);
    fn hipCtxSetSharedMemConfig(config: BankSize);
    fn hipCtxSynchronize();
    fn hipCtxEnablePeerAccess(peer: Context, flags: u32) is ProcessWide;
    fn hipCtxDisablePeerAccess(peer: Context);
    fn hipDevicePrimaryCtxRetain(context: *mut Context, device: i32 = device());
    fn hipDevicePrimaryCtxRelease(device: i32 = device());
    fn hipDevicePrimaryCtxReset(device: i32 = device()) is ProcessWide;
    fn hipDevicePrimaryCtxGetState(device: i32 = device(), flags: *mut u32, active: *mut i32);
    fn hipDevicePrimaryCtxSetFlags(device: i32 = device(), flags: u32) is ProcessWide;

    about ExecutionContexts;
    #[since(7, 14)]
    fn hipDeviceGetDevResource(device: i32 = device(), resource: Resources, kind: ResourceType);
    #[since(7, 14)]
    fn hipDevSmResourceSplitByCount(
        parts: Resources = optional(), count: *mut u32 = in_out().unspecified(), whole: Resources,
        rest: Resources = optional(), flags: u32, least: u32
    );
    #[since(7, 14)]
    fn hipDevSmResourceSplit(
        parts: Resources = optional(), count: u32, whole: Resources, rest: Resources = optional(), flags: u32,
        groups: *mut SmGroup = list("count").in_out()
    );
    #[since(7, 14)]
    fn hipDevResourceGenerateDesc(descriptor: *mut ResourceDesc = made(), resources: Resources, count: u32);
    #[since(7, 14)]
    #[creates(GreenContext, context)]
    fn hipGreenCtxCreate(
        context: *mut ExecutionContext = made(), descriptor: ResourceDesc, device: i32 = device(), flags: u32
    );
    #[since(7, 14)]
    #[destroys(GreenContext, context)]
    fn hipExecutionCtxDestroy(context: ExecutionContext);
    #[since(7, 14)]
    fn hipDeviceGetExecutionCtx(context: *mut ExecutionContext, device: i32 = device());
    #[since(7, 14)]
    #[creates(Stream, stream)]
    fn hipExecutionCtxStreamCreate(
        stream: *mut Stream = made(), context: ExecutionContext, flags: StreamFlags, priority: i32
    );
    #[since(7, 14)]
    fn hipExecutionCtxGetDevResource(context: ExecutionContext, resource: Resources, kind: ResourceType);
    #[since(7, 14)]
    fn hipExecutionCtxGetDevice(device: *mut i32 = device(), context: ExecutionContext);
    #[since(7, 14)]
    fn hipExecutionCtxGetId(context: ExecutionContext, id: *mut u64 = unspecified());
    #[since(7, 14)]
    fn hipStreamGetDevResource(stream: Stream, resource: Resources, kind: ResourceType);
    #[since(7, 14)]
    fn hipExecutionCtxRecordEvent(context: ExecutionContext, event: Event);
    #[since(7, 14)]
    fn hipExecutionCtxWaitEvent(context: ExecutionContext, event: Event);
    #[since(7, 14)]
    fn hipExecutionCtxSynchronize(context: ExecutionContext);

    // The rest is not under test: cases need it to set the scene and to see effects.
    about Scene;
    fn hipGetLastError();
    fn hipInit(flags: u32) is Driver;
    fn hipGetDevice(device: *mut i32 = device());
    fn hipSetDevice(device: i32 = device());
    fn hipDeviceSynchronize();
    #[creates(DeviceMemory, address)]
    #[allocates("bytes")]
    fn hipMalloc(address: *mut Ptr = made(), bytes: usize);
    #[creates(DeviceMemory, address)]
    #[allocates("pitch", "height")]
    fn hipMallocPitch(address: *mut Ptr = made(), pitch: *mut usize = unspecified(), width: usize, height: usize);
    #[creates(DeviceMemory, pitched)]
    #[allocates("pitched.pitch", "extent.height", "extent.depth")]
    fn hipMalloc3D(pitched: *mut PitchedPtr = made(), extent: Extent);
    #[destroys(DeviceMemory, address)]
    fn hipFree(address: Ptr = optional());
    #[creates(PinnedMemory, address)]
    #[allocates("bytes")]
    fn hipHostMalloc(address: *mut Ptr = made(), bytes: usize, flags: u32 = named(HOST_MALLOC));
    #[destroys(PinnedMemory, address)]
    fn hipHostFree(address: Ptr = optional());
    fn hipMemcpy(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind);
    fn hipMemcpyAsync(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemset(dst: Ptr, value: i32, bytes: usize);
    fn hipMemsetAsync(dst: Ptr, value: i32, bytes: usize, stream: Stream);
    #[creates(Stream, stream)]
    fn hipStreamCreateWithFlags(stream: *mut Stream = made(), flags: StreamFlags);
    #[destroys(Stream, stream)]
    fn hipStreamDestroy(stream: Stream);
    fn hipStreamSynchronize(stream: Stream);
    fn hipStreamQuery(stream: Stream);
    fn hipStreamWaitEvent(stream: Stream, event: Event, flags: u32 = named(EVENT_WAIT));
    #[creates(Event, event)]
    fn hipEventCreateWithFlags(event: *mut Event = made(), flags: EventFlags);
    #[destroys(Event, event)]
    fn hipEventDestroy(event: Event);
    fn hipEventRecord(event: Event, stream: Stream);
    fn hipEventSynchronize(event: Event);
    fn hipEventQuery(event: Event);
    fn hipLaunchKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr = arguments("kernel"), shared_bytes: usize,
        stream: Stream
    );
    fn hipLaunchHostFunc(stream: Stream, callback: HostFn, data: Ptr = optional());
    #[creates(Stream, stream)]
    fn hipStreamCreateWithPriority(stream: *mut Stream = made(), flags: StreamFlags, priority: i32);
    fn hipDeviceGetStreamPriorityRange(least: *mut i32 = unspecified(), greatest: *mut i32 = unspecified());
    fn hipEventElapsedTime(milliseconds: *mut f32 = unspecified(), start: Event, end: Event);
    #[creates(DeviceMemory, address)]
    #[allocates("bytes")]
    fn hipMallocManaged(address: *mut Ptr = made(), bytes: usize, flags: u32 = named(ATTACH));
    #[allocates("bytes")]
    fn hipMallocAsync(address: *mut Ptr = made(), bytes: usize, stream: Stream) is GraphAllocator;
    fn hipFreeAsync(address: Ptr, stream: Stream);
    #[creates(Array, array)]
    fn hipMalloc3DArray(array: *mut Array = made(), format: *const ChannelFormat, extent: Extent, flags: u32);
    #[destroys(Array, array)]
    fn hipFreeArray(array: Array);
    fn hipGetSymbolAddress(address: *mut Ptr, symbol: Ptr = symbol());
    fn hipMemcpyHtoD(dst: Ptr, src: Ptr, bytes: usize) is Driver;
    fn hipMemcpyDtoH(dst: Ptr, src: Ptr, bytes: usize) is Driver;
    fn hipMemcpyDtoD(dst: Ptr, src: Ptr, bytes: usize) is Driver;
    fn hipMemsetD8(dst: Ptr, value: u8, bytes: usize) is Driver;
    fn hipDeviceGetPCIBusId(text: *mut c_char = list("room"), room: i32, device: i32 = device());
    fn hipDeviceCanAccessPeer(can: *mut i32, device: i32 = device(), peer: i32 = device());
    fn hipDeviceEnablePeerAccess(peer: i32 = device(), flags: u32) is ProcessWide;
    #[creates(Module, module)]
    fn hipModuleLoadData(module: *mut Module = made(), image: Ptr = image()) is Driver;
    #[destroys(Module, module)]
    fn hipModuleUnload(module: Module) is Driver;
    fn hipModuleGetFunction(
        function: *mut ModuleKernel = made(), module: Module, name: *const c_char = text()
    ) is Driver;
    fn hipExtModuleLaunchKernel(
        function: ModuleKernel, threads_x: u32, threads_y: u32, threads_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: usize, stream: Stream, arguments: *const Ptr = arguments("function"),
        extra: *const Ptr = extra("function"), start: Event = optional(), stop: Event = optional(), flags: u32
    ) is AmdExtension;
    #[since(6, 2)]
    fn hipGetProcAddress(
        name: *const c_char = text(), address: *mut Ptr = unspecified(), version: i32, flags: usize,
        status: Ptr = optional()
    );
    #[since(7, 1)]
    fn hipGetDriverEntryPoint(
        name: *const c_char = text(), address: *mut Ptr = unspecified(), flags: u64 = named(ENTRY_POINT),
        status: *mut Lookup = optional()
    );
    #[since(7, 2)]
    #[creates(Library, library)]
    fn hipLibraryLoadData(
        library: *mut KernelLibrary = made(), image: Ptr = image(), jit_options: Ptr = optional(),
        jit_values: Ptr = optional(), jit_count: u32, options: Ptr = optional(), values: Ptr = optional(), count: u32
    );
    #[since(7, 2)]
    #[destroys(Library, library)]
    fn hipLibraryUnload(library: KernelLibrary);
    #[since(7, 2)]
    fn hipLibraryGetKernel(entry: *mut LibraryKernel = made(), library: KernelLibrary, name: *const c_char = text());
    #[creates(Stream, stream)]
    fn hipExtStreamCreateWithCUMask(
        stream: *mut Stream = made(), words: u32, mask: *const u32 = list("words")
    ) is AmdExtension;
    #[creates(Semaphore, semaphore)]
    fn hipImportExternalSemaphore(semaphore: *mut Semaphore = made(), description: *const SemaphoreDesc);
    #[destroys(Semaphore, semaphore)]
    fn hipDestroyExternalSemaphore(semaphore: Semaphore);

    // And these, to see what a capture does with them.
    fn hipMemcpyWithStream(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemAdvise(address: Ptr, bytes: usize, advice: u32, device: i32 = device());
    fn hipStreamAddCallback(stream: Stream, callback: StreamCallback, data: Ptr = optional(), flags: u32);
    fn hipStreamWriteValue32(stream: Stream, address: Ptr, value: u32, flags: u32) is Driver;
    fn hipStreamWaitValue32(
        stream: Stream, address: Ptr, value: u32, flags: u32 = named(WAIT_VALUE), mask: u32
    ) is Driver;
    #[since(6, 4)]
    fn hipStreamBatchMemOp(
        stream: Stream, count: u32, operations: *const BatchSlot = list("count"), flags: u32
    ) is Driver;
    fn hipDeviceSetCacheConfig(config: CacheConfig);
    fn hipDeviceSetSharedMemConfig(config: BankSize);
    fn hipDeviceSetMemPool(device: i32 = device(), pool: Pool);
    #[creates(Pool, pool)]
    fn hipMemPoolCreate(pool: *mut Pool = made(), properties: *const PoolProps);
    #[destroys(Pool, pool)]
    fn hipMemPoolDestroy(pool: Pool);
    fn hipMemGetInfo(free: *mut usize = unspecified(), total: *mut usize = unspecified());
    fn hipDeviceGetDefaultMemPool(pool: *mut Pool, device: i32 = device());
    #[since(7, 15)]
    fn hipMemSetMemPool(location: *const Location, allocType: AllocationType, pool: Pool);
    #[since(7, 15)]
    fn hipMemGetMemPool(pool: *mut Pool, location: *const Location, allocType: AllocationType);

    // The other calls that take a stream: copies,
    fn hipMemcpyHtoDAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream) is Driver;
    fn hipMemcpyDtoHAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream) is Driver;
    fn hipMemcpyDtoDAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream) is Driver;
    fn hipMemcpyPeerAsync(
        dst: Ptr, dst_device: i32 = device(), src: Ptr, src_device: i32 = device(), bytes: usize, stream: Stream
    );
    fn hipMemcpyToSymbolAsync(
        symbol: Ptr = symbol(), src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpyFromSymbolAsync(
        dst: Ptr, symbol: Ptr = symbol(), bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy2DAsync(
        dst: Ptr, dst_pitch: usize, src: Ptr, src_pitch: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );
    fn hipMemcpyParam2DAsync(params: *const DrvCopy2D, stream: Stream) is Driver;
    fn hipMemcpy3DAsync(params: *const Copy3D, stream: Stream);
    fn hipDrvMemcpy3DAsync(params: *const DrvCopy, stream: Stream) is Driver;
    #[since(7, 1)]
    fn hipMemcpy3DPeerAsync(params: *const PeerCopy3D, stream: Stream);
    #[since(7, 1)]
    fn hipMemcpyBatchAsync(
        dsts: *const Ptr = list("count"), srcs: *const Ptr = list("count"), sizes: *const usize = list("count"),
        count: usize, attributes: *const CopyAttributes = list("attribute_count"),
        attribute_starts: *const usize = list("attribute_count"), attribute_count: usize,
        failed: *mut usize = unspecified(), stream: Stream
    );
    #[since(7, 1)]
    fn hipMemcpy3DBatchAsync(
        count: usize, copies: *const BatchCopy3D = list("count"), failed: *mut usize = unspecified(), flags: u64,
        stream: Stream
    );
    #[since(6, 2)]
    fn hipMemcpyHtoAAsync(dst: Array, offset: usize, src: Ptr, bytes: usize, stream: Stream) is Driver;
    #[since(6, 2)]
    fn hipMemcpyAtoHAsync(dst: Ptr, src: Array, offset: usize, bytes: usize, stream: Stream) is Driver;
    fn hipMemcpy2DToArrayAsync(
        dst: Array, x: usize, y: usize, src: Ptr, pitch: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );
    fn hipMemcpy2DFromArrayAsync(
        dst: Ptr, pitch: usize, src: Array, x: usize, y: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );

    // fills,
    fn hipMemsetD8Async(dst: Ptr, value: u8, count: usize, stream: Stream) is Driver;
    fn hipMemsetD16Async(dst: Ptr, value: u16, count: usize, stream: Stream) is Driver;
    fn hipMemsetD32Async(dst: Ptr, value: u32, count: usize, stream: Stream) is Driver;
    fn hipMemset2DAsync(dst: Ptr, pitch: usize, value: i32, width: usize, height: usize, stream: Stream);
    fn hipMemset3DAsync(dst: PitchedPtr, value: i32, extent: Extent, stream: Stream);
    #[since(7, 1)]
    fn hipMemsetD2D8Async(dst: Ptr, pitch: usize, value: u8, width: usize, height: usize, stream: Stream) is Driver;
    #[since(7, 1)]
    fn hipMemsetD2D16Async(dst: Ptr, pitch: usize, value: u16, width: usize, height: usize, stream: Stream) is Driver;
    #[since(7, 1)]
    fn hipMemsetD2D32Async(dst: Ptr, pitch: usize, value: u32, width: usize, height: usize, stream: Stream) is Driver;
    fn hipStreamWriteValue64(stream: Stream, address: Ptr, value: u64, flags: u32) is Driver;
    fn hipStreamWaitValue64(
        stream: Stream, address: Ptr, value: u64, flags: u32 = named(WAIT_VALUE), mask: u64
    ) is Driver;

    // launches,
    fn hipModuleLaunchKernel(
        function: ModuleKernel, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Stream, arguments: *const Ptr = arguments("function"),
        extra: *const Ptr = extra("function")
    ) is Driver;
    fn hipModuleLaunchCooperativeKernel(
        function: ModuleKernel, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Stream, arguments: *const Ptr = arguments("function")
    ) is Driver;
    fn hipHccModuleLaunchKernel(
        function: ModuleKernel, threads_x: u32, threads_y: u32, threads_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: usize, stream: Stream, arguments: *const Ptr = arguments("function"),
        extra: *const Ptr = extra("function"), start: Event = optional(), stop: Event = optional()
    ) is AmdExtension;
    fn hipLaunchCooperativeKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr = arguments("kernel"), shared_bytes: u32,
        stream: Stream
    );
    fn hipExtLaunchKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr = arguments("kernel"), shared_bytes: usize,
        stream: Stream, start: Event = optional(), stop: Event = optional(), flags: i32
    ) is AmdExtension;
    fn hipExtLaunchMultiKernelMultiDevice(
        launches: *const LaunchParams = list("count"), count: i32, flags: u32
    ) is AmdExtension;
    #[since(7, 0)]
    fn hipLaunchKernelExC(config: *const LaunchConfig, kernel: Ptr, arguments: *const Ptr = arguments("kernel"));
    #[since(7, 0)]
    fn hipDrvLaunchKernelEx(
        config: *const DrvLaunchConfig, function: ModuleKernel, arguments: *const Ptr = arguments("function"),
        extra: *const Ptr = extra("function")
    ) is Driver;
    fn hipConfigureCall(grid: Dim3, block: Dim3, shared_bytes: usize, stream: Stream);
    fn hipSetupArgument(argument: Ptr = argument("bytes"), bytes: usize, offset: usize);
    fn hipLaunchByPtr(kernel: Ptr);

    // memory, events and queries,
    #[allocates("bytes")]
    fn hipMallocFromPoolAsync(address: *mut Ptr = made(), bytes: usize, pool: Pool, stream: Stream) is GraphAllocator;
    fn hipMemPrefetchAsync(address: Ptr, bytes: usize, device: i32 = device(), stream: Stream);
    #[since(7, 1)]
    fn hipMemPrefetchAsync_v2(address: Ptr, bytes: usize, location: Location, flags: u32, stream: Stream);
    #[since(7, 15)]
    fn hipMemPrefetchBatchAsync(
        addresses: *const Ptr = list("count"), sizes: *const usize = list("count"), count: usize,
        places: *const Location = list("place_count"), place_starts: *const usize = list("place_count"),
        place_count: usize, flags: u64, stream: Stream
    );
    #[since(7, 15)]
    fn hipMemDiscardBatchAsync(
        addresses: *const Ptr = list("count"), sizes: *const usize = list("count"), count: usize, flags: u64,
        stream: Stream
    );
    #[since(7, 15)]
    fn hipDrvMemDiscardBatchAsync(
        addresses: *const Ptr = list("count"), sizes: *const usize = list("count"), count: usize, flags: u64,
        stream: Stream
    ) is Driver;
    #[since(7, 15)]
    fn hipMemDiscardAndPrefetchBatchAsync(
        addresses: *const Ptr = list("count"), sizes: *const usize = list("count"), count: usize,
        places: *const Location = list("place_count"), place_starts: *const usize = list("place_count"),
        place_count: usize, flags: u64, stream: Stream
    );
    #[since(7, 15)]
    fn hipDrvMemDiscardAndPrefetchBatchAsync(
        addresses: *const Ptr = list("count"), sizes: *const usize = list("count"), count: usize,
        places: *const Location = list("place_count"), place_starts: *const usize = list("place_count"),
        place_count: usize, flags: u64, stream: Stream
    ) is Driver;
    fn hipSignalExternalSemaphoresAsync(
        semaphores: *const Semaphore = list("count"), values: *const SignalValue = list("count"), count: u32,
        stream: Stream
    );
    fn hipWaitExternalSemaphoresAsync(
        semaphores: *const Semaphore = list("count"), values: *const WaitValue = list("count"), count: u32,
        stream: Stream
    );
    fn hipStreamAttachMemAsync(stream: Stream, address: Ptr, bytes: usize, flags: u32 = named(ATTACH));
    #[since(6, 4)]
    fn hipEventRecordWithFlags(event: Event, stream: Stream, flags: u32 = named(EVENT_RECORD));
    fn hipStreamGetFlags(stream: Stream, flags: *mut u32 = named(StreamFlags::CONSTANTS));
    fn hipStreamGetPriority(stream: Stream, priority: *mut i32);
    #[since(7, 1)]
    fn hipStreamGetAttribute(stream: Stream, id: AttributeId, value: *mut AttributeValue);
    #[since(7, 1)]
    fn hipStreamSetAttribute(stream: Stream, id: AttributeId, value: *const AttributeValue);
    #[since(7, 2)]
    fn hipStreamCopyAttributes(to: Stream, from: Stream);
    fn hipExtStreamGetCUMask(stream: Stream, words: u32, mask: *mut u32 = list("words")) is AmdExtension;

    // and the forms for which a null stream is the calling thread's own.
    about Scene is PerThread;
    fn hipMemcpyAsync_spt(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemcpyToSymbolAsync_spt(
        symbol: Ptr = symbol(), src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpyFromSymbolAsync_spt(
        dst: Ptr, symbol: Ptr = symbol(), bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy2DAsync_spt(
        dst: Ptr, dst_pitch: usize, src: Ptr, src_pitch: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );
    fn hipMemcpy3DAsync_spt(params: *const Copy3D, stream: Stream);
    fn hipMemcpy2DToArrayAsync_spt(
        dst: Array, x: usize, y: usize, src: Ptr, pitch: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );
    fn hipMemcpy2DFromArrayAsync_spt(
        dst: Ptr, pitch: usize, src: Array, x: usize, y: usize, width: usize, height: usize, kind: MemcpyKind,
        stream: Stream
    );
    fn hipMemsetAsync_spt(dst: Ptr, value: i32, bytes: usize, stream: Stream);
    fn hipMemset2DAsync_spt(dst: Ptr, pitch: usize, value: i32, width: usize, height: usize, stream: Stream);
    fn hipMemset3DAsync_spt(dst: PitchedPtr, value: i32, extent: Extent, stream: Stream);
    fn hipLaunchKernel_spt(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr = arguments("kernel"), shared_bytes: usize,
        stream: Stream
    );
    fn hipLaunchCooperativeKernel_spt(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr = arguments("kernel"), shared_bytes: u32,
        stream: Stream
    );
    fn hipLaunchHostFunc_spt(stream: Stream, callback: HostFn, data: Ptr = optional());
    fn hipStreamAddCallback_spt(stream: Stream, callback: StreamCallback, data: Ptr = optional(), flags: u32);
    fn hipEventRecord_spt(event: Event, stream: Stream);
    fn hipStreamWaitEvent_spt(stream: Stream, event: Event, flags: u32 = named(EVENT_WAIT));
    fn hipStreamSynchronize_spt(stream: Stream);
    fn hipStreamQuery_spt(stream: Stream);
    fn hipStreamGetFlags_spt(stream: Stream, flags: *mut u32 = named(StreamFlags::CONSTANTS));
    fn hipStreamGetPriority_spt(stream: Stream, priority: *mut i32);
}

impl Function {
    /// The graph, capture and context API, without the functions that only set the scene.
    pub const UNDER_TEST: &[Function] = Self::ALL.split_at(Self::hipGetLastError as usize).0;

    /// Whether it came after HIP 7.2, the newest whose library and headers can be had.
    pub fn is_newer(self) -> bool {
        self.since() > Version::new(7, 2)
    }

    pub fn has_parameter(self, name: &str) -> bool {
        self.parameters().iter().any(|field| field.name == name)
    }

    /// The name of its first parameter of that type.
    pub fn parameter_of<T: Plain>(self) -> Option<&'static str> {
        self.parameters().iter().find(|field| field.layout.is(T::LAYOUT)).map(|field| field.name)
    }
}
