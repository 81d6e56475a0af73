//! Every HIP function that a case can call, declared once.
//!
//! `since` is the first version whose header declares it. `creates`, `destroys` and `takes` name the parameter
//! that holds an object, so that the ledger knows what a leaf owns.

use std::ffi::c_char;

use super::table::declare_functions;
use super::*;

declare_functions! {
    // Graphs and their edges
    #[creates(Graph, graph)]
    fn hipGraphCreate(graph: *mut Graph, flags: u32);
    #[destroys(Graph, graph)]
    fn hipGraphDestroy(graph: Graph);
    #[creates(Graph, clone)]
    fn hipGraphClone(clone: *mut Graph, original: Graph);
    fn hipGraphNodeFindInClone(found: *mut Node, original: Node, clone: Graph);
    fn hipGraphAddEmptyNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize);
    fn hipGraphDestroyNode(node: Node);
    fn hipGraphAddDependencies(graph: Graph, from: *const Node, to: *const Node, count: usize);
    fn hipGraphRemoveDependencies(graph: Graph, from: *const Node, to: *const Node, count: usize);
    fn hipGraphGetNodes(graph: Graph, nodes: *mut Node, count: *mut usize);
    fn hipGraphGetRootNodes(graph: Graph, nodes: *mut Node, count: *mut usize);
    fn hipGraphGetEdges(graph: Graph, from: *mut Node, to: *mut Node, count: *mut usize);
    fn hipGraphNodeGetDependencies(node: Node, nodes: *mut Node, count: *mut usize);
    fn hipGraphNodeGetDependentNodes(node: Node, nodes: *mut Node, count: *mut usize);
    fn hipGraphNodeGetType(node: Node, kind: *mut NodeType);
    fn hipGraphDebugDotPrint(graph: Graph, path: *const c_char, flags: u32);

    // Executable graphs
    #[creates(Exec, exec)]
    fn hipGraphInstantiate(exec: *mut Exec, graph: Graph, error_node: *mut Node, log: *mut c_char, log_size: usize);
    #[creates(Exec, exec)]
    fn hipGraphInstantiateWithFlags(exec: *mut Exec, graph: Graph, flags: u64);
    #[since(6, 2)]
    #[creates(Exec, exec)]
    fn hipGraphInstantiateWithParams(exec: *mut Exec, graph: Graph, params: *mut InstantiateParams);
    #[destroys(Exec, exec)]
    fn hipGraphExecDestroy(exec: Exec);
    #[since(6, 3)]
    fn hipGraphExecGetFlags(exec: Exec, flags: *mut u64);
    fn hipGraphExecUpdate(exec: Exec, graph: Graph, error_node: *mut Node, result: *mut UpdateResult);
    fn hipGraphUpload(exec: Exec, stream: Stream);
    fn hipGraphLaunch(exec: Exec, stream: Stream);
    fn hipGraphLaunch_spt(exec: Exec, stream: Stream);
    fn hipGraphNodeGetEnabled(exec: Exec, node: Node, enabled: *mut u32);
    fn hipGraphNodeSetEnabled(exec: Exec, node: Node, enabled: u32);

    // Kernel nodes
    fn hipGraphAddKernelNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const KernelParams
    );
    fn hipGraphKernelNodeGetParams(node: Node, params: *mut KernelParams);
    fn hipGraphKernelNodeSetParams(node: Node, params: *const KernelParams);
    fn hipGraphExecKernelNodeSetParams(exec: Exec, node: Node, params: *const KernelParams);
    fn hipGraphKernelNodeGetAttribute(node: Node, id: AttributeId, value: *mut AttributeValue);
    fn hipGraphKernelNodeSetAttribute(node: Node, id: AttributeId, value: *const AttributeValue);
    fn hipGraphKernelNodeCopyAttributes(from: Node, to: Node);

    // Copy nodes
    fn hipGraphAddMemcpyNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const Copy3D
    );
    fn hipGraphMemcpyNodeGetParams(node: Node, params: *mut Copy3D);
    fn hipGraphMemcpyNodeSetParams(node: Node, params: *const Copy3D);
    fn hipGraphExecMemcpyNodeSetParams(exec: Exec, node: Node, params: *const Copy3D);
    fn hipGraphAddMemcpyNode1D(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize,
        dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind
    );
    fn hipGraphMemcpyNodeSetParams1D(node: Node, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind);
    fn hipGraphExecMemcpyNodeSetParams1D(exec: Exec, node: Node, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind);
    fn hipGraphAddMemcpyNodeFromSymbol(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize,
        dst: Ptr, symbol: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    fn hipGraphMemcpyNodeSetParamsFromSymbol(
        node: Node, dst: Ptr, symbol: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    fn hipGraphExecMemcpyNodeSetParamsFromSymbol(
        exec: Exec, node: Node, dst: Ptr, symbol: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    fn hipGraphAddMemcpyNodeToSymbol(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize,
        symbol: Ptr, src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    fn hipGraphMemcpyNodeSetParamsToSymbol(
        node: Node, symbol: Ptr, src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    fn hipGraphExecMemcpyNodeSetParamsToSymbol(
        exec: Exec, node: Node, symbol: Ptr, src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind
    );
    #[since(6, 1)]
    fn hipDrvGraphAddMemcpyNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const DrvCopy, context: Context
    );
    #[since(6, 3)]
    fn hipDrvGraphMemcpyNodeGetParams(node: Node, params: *mut DrvCopy);
    #[since(6, 3)]
    fn hipDrvGraphMemcpyNodeSetParams(node: Node, params: *const DrvCopy);
    #[since(6, 3)]
    fn hipDrvGraphExecMemcpyNodeSetParams(exec: Exec, node: Node, params: *const DrvCopy, context: Context);

    // Memset nodes
    fn hipGraphAddMemsetNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const MemsetParams
    );
    fn hipGraphMemsetNodeGetParams(node: Node, params: *mut MemsetParams);
    fn hipGraphMemsetNodeSetParams(node: Node, params: *const MemsetParams);
    fn hipGraphExecMemsetNodeSetParams(exec: Exec, node: Node, params: *const MemsetParams);
    #[since(6, 1)]
    fn hipDrvGraphAddMemsetNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize,
        params: *const MemsetParams, context: Context
    );
    #[since(6, 3)]
    fn hipDrvGraphExecMemsetNodeSetParams(exec: Exec, node: Node, params: *const MemsetParams, context: Context);

    // Host nodes
    fn hipGraphAddHostNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const HostParams
    );
    fn hipGraphHostNodeGetParams(node: Node, params: *mut HostParams);
    fn hipGraphHostNodeSetParams(node: Node, params: *const HostParams);
    fn hipGraphExecHostNodeSetParams(exec: Exec, node: Node, params: *const HostParams);

    // Event nodes
    fn hipGraphAddEventRecordNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, event: Event);
    fn hipGraphEventRecordNodeGetEvent(node: Node, event: *mut Event);
    fn hipGraphEventRecordNodeSetEvent(node: Node, event: Event);
    fn hipGraphExecEventRecordNodeSetEvent(exec: Exec, node: Node, event: Event);
    fn hipGraphAddEventWaitNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, event: Event);
    fn hipGraphEventWaitNodeGetEvent(node: Node, event: *mut Event);
    fn hipGraphEventWaitNodeSetEvent(node: Node, event: Event);
    fn hipGraphExecEventWaitNodeSetEvent(exec: Exec, node: Node, event: Event);

    // Child graphs
    fn hipGraphAddChildGraphNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, child: Graph);
    fn hipGraphChildGraphNodeGetGraph(node: Node, child: *mut Graph);
    fn hipGraphExecChildGraphNodeSetParams(exec: Exec, node: Node, child: Graph);

    // Allocation and free nodes
    fn hipGraphAddMemAllocNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *mut AllocParams
    );
    fn hipGraphMemAllocNodeGetParams(node: Node, params: *mut AllocParams);
    fn hipGraphAddMemFreeNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, address: Ptr);
    #[since(6, 3)]
    fn hipDrvGraphAddMemFreeNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, address: Ptr);
    fn hipGraphMemFreeNodeGetParams(node: Node, address: *mut Ptr);
    fn hipDeviceGetGraphMemAttribute(device: i32, attribute: GraphMemAttribute, value: *mut u64);
    fn hipDeviceSetGraphMemAttribute(device: i32, attribute: GraphMemAttribute, value: *const u64);
    fn hipDeviceGraphMemTrim(device: i32);

    // Batches of memory operations
    #[since(6, 4)]
    fn hipGraphAddBatchMemOpNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const BatchParams
    );
    #[since(6, 4)]
    fn hipGraphBatchMemOpNodeGetParams(node: Node, params: *mut BatchParams);
    #[since(6, 4)]
    fn hipGraphBatchMemOpNodeSetParams(node: Node, params: *const BatchParams);
    #[since(6, 4)]
    fn hipGraphExecBatchMemOpNodeSetParams(exec: Exec, node: Node, params: *const BatchParams);

    // External semaphores
    #[since(6, 1)]
    fn hipGraphAddExternalSemaphoresSignalNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const SignalParams
    );
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresSignalNodeGetParams(node: Node, params: *mut SignalParams);
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresSignalNodeSetParams(node: Node, params: *const SignalParams);
    #[since(6, 1)]
    fn hipGraphExecExternalSemaphoresSignalNodeSetParams(exec: Exec, node: Node, params: *const SignalParams);
    #[since(6, 1)]
    fn hipGraphAddExternalSemaphoresWaitNode(
        node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *const WaitParams
    );
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresWaitNodeGetParams(node: Node, params: *mut WaitParams);
    #[since(6, 1)]
    fn hipGraphExternalSemaphoresWaitNodeSetParams(node: Node, params: *const WaitParams);
    #[since(6, 1)]
    fn hipGraphExecExternalSemaphoresWaitNodeSetParams(exec: Exec, node: Node, params: *const WaitParams);

    // Nodes of any kind
    #[since(6, 2)]
    fn hipGraphAddNode(node: *mut Node, graph: Graph, dependencies: *const Node, count: usize, params: *mut NodeParams);
    #[since(6, 3)]
    fn hipGraphNodeSetParams(node: Node, params: *const NodeParams);
    #[since(6, 3)]
    fn hipGraphExecNodeSetParams(exec: Exec, node: Node, params: *const NodeParams);

    // User objects
    fn hipUserObjectCreate(object: *mut UserObject, payload: Ptr, destructor: HostFn, references: u32, flags: u32);
    fn hipUserObjectRetain(object: UserObject, references: u32);
    fn hipUserObjectRelease(object: UserObject, references: u32);
    fn hipGraphRetainUserObject(graph: Graph, object: UserObject, references: u32, flags: u32);
    fn hipGraphReleaseUserObject(graph: Graph, object: UserObject, references: u32);

    // Capture
    fn hipStreamBeginCapture(stream: Stream, mode: CaptureMode);
    fn hipStreamBeginCapture_spt(stream: Stream, mode: CaptureMode);
    #[since(6, 2)]
    #[takes(Graph, graph)]
    fn hipStreamBeginCaptureToGraph(
        stream: Stream, graph: Graph, dependencies: *const Node, edges: *const EdgeData, count: usize, mode: CaptureMode
    );
    #[creates(Graph, graph)]
    fn hipStreamEndCapture(stream: Stream, graph: *mut Graph);
    #[creates(Graph, graph)]
    fn hipStreamEndCapture_spt(stream: Stream, graph: *mut Graph);
    fn hipStreamIsCapturing(stream: Stream, status: *mut CaptureStatus);
    fn hipStreamIsCapturing_spt(stream: Stream, status: *mut CaptureStatus);
    fn hipStreamGetCaptureInfo(stream: Stream, status: *mut CaptureStatus, id: *mut u64);
    fn hipStreamGetCaptureInfo_spt(stream: Stream, status: *mut CaptureStatus, id: *mut u64);
    fn hipStreamGetCaptureInfo_v2(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64, graph: *mut Graph,
        dependencies: *mut *const Node, count: *mut usize
    );
    fn hipStreamGetCaptureInfo_v2_spt(
        stream: Stream, status: *mut CaptureStatus, id: *mut u64, graph: *mut Graph,
        dependencies: *mut *const Node, count: *mut usize
    );
    fn hipStreamUpdateCaptureDependencies(
        stream: Stream, dependencies: *const Node, count: usize, update: DependencyUpdate
    );
    fn hipThreadExchangeStreamCaptureMode(mode: *mut CaptureMode);

    // Contexts
    #[creates(Context, context)]
    fn hipCtxCreate(context: *mut Context, flags: u32, device: i32);
    #[destroys(Context, context)]
    fn hipCtxDestroy(context: Context);
    fn hipCtxPushCurrent(context: Context);
    fn hipCtxPopCurrent(context: *mut Context);
    fn hipCtxSetCurrent(context: Context);
    fn hipCtxGetCurrent(context: *mut Context);
    fn hipCtxGetDevice(device: *mut i32);
    fn hipCtxGetApiVersion(context: Context, version: *mut u32);
    fn hipCtxGetFlags(flags: *mut u32);
    fn hipCtxGetCacheConfig(config: *mut CacheConfig);
    fn hipCtxSetCacheConfig(config: CacheConfig);
    fn hipCtxGetSharedMemConfig(config: *mut BankSize);
    fn hipCtxSetSharedMemConfig(config: BankSize);
    fn hipCtxSynchronize();
    fn hipCtxEnablePeerAccess(peer: Context, flags: u32);
    fn hipCtxDisablePeerAccess(peer: Context);
    fn hipDevicePrimaryCtxRetain(context: *mut Context, device: i32);
    fn hipDevicePrimaryCtxRelease(device: i32);
    fn hipDevicePrimaryCtxReset(device: i32);
    fn hipDevicePrimaryCtxGetState(device: i32, flags: *mut u32, active: *mut i32);
    fn hipDevicePrimaryCtxSetFlags(device: i32, flags: u32);

    // The rest is not under test: cases need it to set the scene and to see effects.
    fn hipGetLastError();
    fn hipGetDevice(device: *mut i32);
    fn hipSetDevice(device: i32);
    fn hipDeviceSynchronize();
    #[creates(DeviceMemory, address)]
    fn hipMalloc(address: *mut Ptr, bytes: usize);
    #[creates(DeviceMemory, address)]
    fn hipMallocPitch(address: *mut Ptr, pitch: *mut usize, width: usize, height: usize);
    #[creates(DeviceMemory, pitched)]
    fn hipMalloc3D(pitched: *mut PitchedPtr, extent: Extent);
    #[destroys(DeviceMemory, address)]
    fn hipFree(address: Ptr);
    #[creates(PinnedMemory, address)]
    fn hipHostMalloc(address: *mut Ptr, bytes: usize, flags: u32);
    #[destroys(PinnedMemory, address)]
    fn hipHostFree(address: Ptr);
    fn hipMemcpy(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind);
    fn hipMemcpyAsync(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemset(dst: Ptr, value: i32, bytes: usize);
    fn hipMemsetAsync(dst: Ptr, value: i32, bytes: usize, stream: Stream);
    #[creates(Stream, stream)]
    fn hipStreamCreateWithFlags(stream: *mut Stream, flags: StreamFlags);
    #[destroys(Stream, stream)]
    fn hipStreamDestroy(stream: Stream);
    fn hipStreamSynchronize(stream: Stream);
    fn hipStreamQuery(stream: Stream);
    fn hipStreamWaitEvent(stream: Stream, event: Event, flags: u32);
    #[creates(Event, event)]
    fn hipEventCreateWithFlags(event: *mut Event, flags: EventFlags);
    #[destroys(Event, event)]
    fn hipEventDestroy(event: Event);
    fn hipEventRecord(event: Event, stream: Stream);
    fn hipEventSynchronize(event: Event);
    fn hipEventQuery(event: Event);
    fn hipLaunchKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr, shared_bytes: usize, stream: Stream
    );
    fn hipLaunchHostFunc(stream: Stream, callback: HostFn, data: Ptr);
    #[creates(Stream, stream)]
    fn hipStreamCreateWithPriority(stream: *mut Stream, flags: StreamFlags, priority: i32);
    fn hipDeviceGetStreamPriorityRange(least: *mut i32, greatest: *mut i32);
    fn hipEventElapsedTime(milliseconds: *mut f32, start: Event, end: Event);
    #[creates(DeviceMemory, address)]
    fn hipMallocManaged(address: *mut Ptr, bytes: usize, flags: u32);
    fn hipMallocAsync(address: *mut Ptr, bytes: usize, stream: Stream);
    fn hipFreeAsync(address: Ptr, stream: Stream);
    #[creates(Array, array)]
    fn hipMalloc3DArray(array: *mut Array, format: *const ChannelFormat, extent: Extent, flags: u32);
    #[destroys(Array, array)]
    fn hipFreeArray(array: Array);
    fn hipGetSymbolAddress(address: *mut Ptr, symbol: Ptr);
    fn hipMemcpyHtoD(dst: Ptr, src: Ptr, bytes: usize);
    fn hipMemcpyDtoH(dst: Ptr, src: Ptr, bytes: usize);
    fn hipMemcpyDtoD(dst: Ptr, src: Ptr, bytes: usize);
    fn hipMemsetD8(dst: Ptr, value: u8, bytes: usize);
    fn hipDeviceGetPCIBusId(text: *mut c_char, room: i32, device: i32);
    fn hipDeviceCanAccessPeer(can: *mut i32, device: i32, peer: i32);
    fn hipDeviceEnablePeerAccess(peer: i32, flags: u32);
    #[creates(Module, module)]
    fn hipModuleLoadData(module: *mut Module, image: Ptr);
    #[destroys(Module, module)]
    fn hipModuleUnload(module: Module);
    fn hipModuleGetFunction(function: *mut ModuleKernel, module: Module, name: *const c_char);
    fn hipExtModuleLaunchKernel(
        function: ModuleKernel, threads_x: u32, threads_y: u32, threads_z: u32,
        block_x: u32, block_y: u32, block_z: u32, shared_bytes: usize, stream: Stream,
        arguments: *const Ptr, extra: *const Ptr, start: Event, stop: Event, flags: u32
    );
    #[since(6, 2)]
    fn hipGetProcAddress(name: *const c_char, address: *mut Ptr, version: i32, flags: usize, status: Ptr);

    // And these, to see what a capture does with them.
    fn hipMemcpyWithStream(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemAdvise(address: Ptr, bytes: usize, advice: u32, device: i32);
    fn hipStreamAddCallback(stream: Stream, callback: StreamCallback, data: Ptr, flags: u32);
    fn hipStreamWriteValue32(stream: Stream, address: Ptr, value: u32, flags: u32);
    fn hipStreamWaitValue32(stream: Stream, address: Ptr, value: u32, flags: u32, mask: u32);
    #[since(6, 4)]
    fn hipStreamBatchMemOp(stream: Stream, count: u32, operations: *const BatchSlot, flags: u32);
    fn hipDeviceSetCacheConfig(config: CacheConfig);
    fn hipDeviceSetSharedMemConfig(config: BankSize);
    fn hipDeviceSetMemPool(device: i32, pool: Pool);
    #[creates(Pool, pool)]
    fn hipMemPoolCreate(pool: *mut Pool, properties: *const PoolProps);
    #[destroys(Pool, pool)]
    fn hipMemPoolDestroy(pool: Pool);
    fn hipMemGetInfo(free: *mut usize, total: *mut usize);
    fn hipDeviceGetDefaultMemPool(pool: *mut Pool, device: i32);

    // The other calls that take a stream: copies,
    fn hipMemcpyHtoDAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream);
    fn hipMemcpyDtoHAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream);
    fn hipMemcpyDtoDAsync(dst: Ptr, src: Ptr, bytes: usize, stream: Stream);
    fn hipMemcpyPeerAsync(dst: Ptr, dst_device: i32, src: Ptr, src_device: i32, bytes: usize, stream: Stream);
    fn hipMemcpyToSymbolAsync(symbol: Ptr, src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemcpyFromSymbolAsync(dst: Ptr, symbol: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemcpy2DAsync(
        dst: Ptr, dst_pitch: usize, src: Ptr, src_pitch: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpyParam2DAsync(params: *const DrvCopy2D, stream: Stream);
    fn hipMemcpy3DAsync(params: *const Copy3D, stream: Stream);
    fn hipDrvMemcpy3DAsync(params: *const DrvCopy, stream: Stream);
    #[since(7, 1)]
    fn hipMemcpy3DPeerAsync(params: *const PeerCopy3D, stream: Stream);
    #[since(7, 1)]
    fn hipMemcpyBatchAsync(
        dsts: *const Ptr, srcs: *const Ptr, sizes: *const usize, count: usize, attributes: *const CopyAttributes,
        attribute_starts: *const usize, attribute_count: usize, failed: *mut usize, stream: Stream
    );
    #[since(7, 1)]
    fn hipMemcpy3DBatchAsync(count: usize, copies: *const BatchCopy3D, failed: *mut usize, flags: u64, stream: Stream);
    #[since(6, 2)]
    fn hipMemcpyHtoAAsync(dst: Array, offset: usize, src: Ptr, bytes: usize, stream: Stream);
    #[since(6, 2)]
    fn hipMemcpyAtoHAsync(dst: Ptr, src: Array, offset: usize, bytes: usize, stream: Stream);
    fn hipMemcpy2DToArrayAsync(
        dst: Array, x: usize, y: usize, src: Ptr, pitch: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy2DFromArrayAsync(
        dst: Ptr, pitch: usize, src: Array, x: usize, y: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );

    // fills,
    fn hipMemsetD8Async(dst: Ptr, value: u8, count: usize, stream: Stream);
    fn hipMemsetD16Async(dst: Ptr, value: u16, count: usize, stream: Stream);
    fn hipMemsetD32Async(dst: Ptr, value: u32, count: usize, stream: Stream);
    fn hipMemset2DAsync(dst: Ptr, pitch: usize, value: i32, width: usize, height: usize, stream: Stream);
    fn hipMemset3DAsync(dst: PitchedPtr, value: i32, extent: Extent, stream: Stream);
    #[since(7, 1)]
    fn hipMemsetD2D8Async(dst: Ptr, pitch: usize, value: u8, width: usize, height: usize, stream: Stream);
    #[since(7, 1)]
    fn hipMemsetD2D16Async(dst: Ptr, pitch: usize, value: u16, width: usize, height: usize, stream: Stream);
    #[since(7, 1)]
    fn hipMemsetD2D32Async(dst: Ptr, pitch: usize, value: u32, width: usize, height: usize, stream: Stream);
    fn hipStreamWriteValue64(stream: Stream, address: Ptr, value: u64, flags: u32);
    fn hipStreamWaitValue64(stream: Stream, address: Ptr, value: u64, flags: u32, mask: u64);

    // launches,
    fn hipModuleLaunchKernel(
        function: ModuleKernel, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Stream, arguments: *const Ptr, extra: *const Ptr
    );
    fn hipModuleLaunchCooperativeKernel(
        function: ModuleKernel, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Stream, arguments: *const Ptr
    );
    fn hipHccModuleLaunchKernel(
        function: ModuleKernel, threads_x: u32, threads_y: u32, threads_z: u32,
        block_x: u32, block_y: u32, block_z: u32, shared_bytes: usize, stream: Stream,
        arguments: *const Ptr, extra: *const Ptr, start: Event, stop: Event
    );
    fn hipLaunchCooperativeKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr, shared_bytes: u32, stream: Stream
    );
    fn hipExtLaunchKernel(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr, shared_bytes: usize, stream: Stream,
        start: Event, stop: Event, flags: i32
    );
    fn hipExtLaunchMultiKernelMultiDevice(launches: *const LaunchParams, count: i32, flags: u32);
    #[since(7, 0)]
    fn hipLaunchKernelExC(config: *const LaunchConfig, kernel: Ptr, arguments: *const Ptr);
    #[since(7, 0)]
    fn hipDrvLaunchKernelEx(
        config: *const DrvLaunchConfig, function: ModuleKernel, arguments: *const Ptr, extra: *const Ptr
    );
    fn hipConfigureCall(grid: Dim3, block: Dim3, shared_bytes: usize, stream: Stream);
    fn hipSetupArgument(argument: Ptr, bytes: usize, offset: usize);
    fn hipLaunchByPtr(kernel: Ptr);

    // memory, events and queries,
    fn hipMallocFromPoolAsync(address: *mut Ptr, bytes: usize, pool: Pool, stream: Stream);
    fn hipMemPrefetchAsync(address: Ptr, bytes: usize, device: i32, stream: Stream);
    #[since(7, 1)]
    fn hipMemPrefetchAsync_v2(address: Ptr, bytes: usize, location: Location, flags: u32, stream: Stream);
    fn hipStreamAttachMemAsync(stream: Stream, address: Ptr, bytes: usize, flags: u32);
    #[since(6, 4)]
    fn hipEventRecordWithFlags(event: Event, stream: Stream, flags: u32);
    fn hipStreamGetFlags(stream: Stream, flags: *mut u32);
    fn hipStreamGetPriority(stream: Stream, priority: *mut i32);

    // and the forms for which a null stream is the calling thread's own.
    fn hipMemcpyAsync_spt(dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemcpyToSymbolAsync_spt(symbol: Ptr, src: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream);
    fn hipMemcpyFromSymbolAsync_spt(
        dst: Ptr, symbol: Ptr, bytes: usize, offset: usize, kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy2DAsync_spt(
        dst: Ptr, dst_pitch: usize, src: Ptr, src_pitch: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy3DAsync_spt(params: *const Copy3D, stream: Stream);
    fn hipMemcpy2DToArrayAsync_spt(
        dst: Array, x: usize, y: usize, src: Ptr, pitch: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );
    fn hipMemcpy2DFromArrayAsync_spt(
        dst: Ptr, pitch: usize, src: Array, x: usize, y: usize, width: usize, height: usize,
        kind: MemcpyKind, stream: Stream
    );
    fn hipMemsetAsync_spt(dst: Ptr, value: i32, bytes: usize, stream: Stream);
    fn hipMemset2DAsync_spt(dst: Ptr, pitch: usize, value: i32, width: usize, height: usize, stream: Stream);
    fn hipMemset3DAsync_spt(dst: PitchedPtr, value: i32, extent: Extent, stream: Stream);
    fn hipLaunchKernel_spt(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr, shared_bytes: usize, stream: Stream
    );
    fn hipLaunchCooperativeKernel_spt(
        kernel: Ptr, grid: Dim3, block: Dim3, arguments: *const Ptr, shared_bytes: u32, stream: Stream
    );
    fn hipLaunchHostFunc_spt(stream: Stream, callback: HostFn, data: Ptr);
    fn hipStreamAddCallback_spt(stream: Stream, callback: StreamCallback, data: Ptr, flags: u32);
    fn hipEventRecord_spt(event: Event, stream: Stream);
    fn hipStreamWaitEvent_spt(stream: Stream, event: Event, flags: u32);
    fn hipStreamSynchronize_spt(stream: Stream);
    fn hipStreamQuery_spt(stream: Stream);
    fn hipStreamGetFlags_spt(stream: Stream, flags: *mut u32);
    fn hipStreamGetPriority_spt(stream: Stream, priority: *mut i32);
}

impl Function {
    /// The graph, capture and context API, without the functions that only set the scene.
    pub const UNDER_TEST: &[Function] = Self::ALL.split_at(Self::hipGetLastError as usize).0;
}
