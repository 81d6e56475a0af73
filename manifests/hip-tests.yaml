# Which leaves cover each graph, capture and context case of AMD's hip-tests. The mapping is model-labelled.
format: 1
release: ROCm/rocm-systems 6baddd9bd6 for unit/graph and other commits for the rest, read on 2026-12-29
covered:
  Contract_CaptureToGraph_HipStreamBeginCaptureToGraph_BeginCaptureIntoGraph_LaunchWritesExpectedValue:
    - capture/into_graph/positive/extends_a_graph/built
  Contract_CaptureToGraph_HipStreamBeginCaptureToGraph_BeginCaptureIntoGraph_ProducesSameGraph:
    - capture/into_graph/positive/extends_a_graph/built
  Contract_CaptureToGraph_HipStreamUpdateCaptureDependencies_Default_AddsToDependencySet:
    - capture/dependencies/positive/are_updated/update=add
  Contract_DriverGraphNode_HipDrvGraphAddMemcpyNode_Default_LaunchesCopyThroughGraph: [memcpy/drv/positive/copies]
  Contract_DriverGraphNode_HipDrvGraphAddMemsetNode_Default_LaunchesExpectedValue: [nodes/memset/positive/driver_form]
  Contract_DriverGraphNode_HipDrvGraphExecMemcpyNodeSetParams_Default_RetargetsSourceAfterInstantiate:
    - nodes/setters/positive/exec_set/kind=drv_copy
  Contract_DriverGraphNode_HipDrvGraphExecMemsetNodeSetParams_Default_UpdatesValueAfterInstantiate:
    - nodes/setters/positive/exec_set/kind=drv_memset
  Contract_DriverGraphNode_HipDrvGraphMemcpyNodeGetParams_Default_RoundTripsExtent: [memcpy/drv/positive/drv_get_params]
  Contract_GraphBatchMemOp_HipGraphAddBatchMemOpNode_AddNode_LaunchesWriteValue: [nodes/batch/positive/writes]
  Contract_GraphBatchMemOp_HipGraphBatchMemOpNodeGetParams_Default_RoundTripsCount: [nodes/batch/positive/get_params]
  Contract_GraphBatchMemOp_HipGraphBatchMemOpNodeSetParams_Default_UpdatesWriteValueBeforeInstantiate:
    - nodes/setters/positive/set/kind=batch
  Contract_GraphBatchMemOp_HipGraphExecBatchMemOpNodeSetParams_ExecSetParams_UpdatesWriteValueAfterInstantiate:
    - nodes/setters/positive/exec_set/kind=batch
  Contract_GraphCapture_HipStreamBeginCapture_Memcpy_RoundTripsBytes:
    - capture/calls/positive/captured/call=hipmemcpyasync
  Contract_GraphCapture_HipStreamEndCapture_BeginEndEmptyStream_ProducesGraph: [capture/replay/positive/nothing]
  Contract_GraphCapture_HipStreamGetCaptureInfo_Default_ReturnsActiveState: [capture/forms/positive/queries/query=info]
  Contract_GraphCapture_HipStreamIsCapturing_Default_ReportsActiveDuringCapture:
    - capture/status/positive/follows_the_capture
  Contract_GraphChild_HipGraphAddChildGraphNode_Default_ExecutesEmbeddedMemcpy:
    - graph/routes/positive/captured_and_carried/call=hipmemcpyasync/embedded
    - nodes/child/positive/run_in_order
  Contract_GraphChild_HipGraphChildGraphNodeGetGraph_Default_ReturnsHandle: [nodes/child/positive/can_be_fetched]
  Contract_GraphChild_HipGraphNodeGetType_NodeType_ReportsGraph: [graph/queries/positive/node_type/kind=child]
  Contract_GraphClone_HipGraphClone_ClonedEmptyGraph_InstantiatesAndLaunches:
    - graph/clone/positive/keeps_the_shape
    - graph/instantiate/positive/empty_graph
  Contract_GraphClone_HipGraphClone_ClonedMemcpyGraph_RoundTripsBytes: [graph/clone/positive/does_the_work/kind=copy_1d]
  Contract_GraphClone_HipGraphClone_OriginalAndClone_AreDistinctHandles: [graph/clone/positive/is_independent]
  Contract_GraphDebug_HipGraphDebugDotPrint_Default_VerboseFlagIsAccepted:
    - graph/dot/positive/describes_the_graph/flags=verbose
  Contract_GraphDebug_HipGraphDebugDotPrint_Default_WritesNonEmptyFile:
    - graph/dot/positive/describes_the_graph/flags=none
  Contract_GraphEvent_HipGraphAddEventRecordNode_Default_RecordsEvent: [nodes/event/positive/record_completes]
  Contract_GraphEvent_HipGraphAddEventRecordNode_RecordThenWait_OrdersMemcpy:
    - nodes/event/positive/record_and_wait_in_one_graph
  Contract_GraphEvent_HipGraphAddEventWaitNode_Default_WaitsForRecordedEvent:
    - nodes/event/positive/wait_holds_work/plain_record
  Contract_GraphExecLifecycle_HipGraphExecGetFlags_Default_ReflectsAutoFreeOnLaunch:
    - graph/instantiate/positive/flags_read_back/flags=auto_free
  Contract_GraphExecLifecycle_HipGraphExecGetFlags_Default_ReflectsZero:
    - graph/instantiate/positive/flags_read_back/flags=none
  Contract_GraphExecLifecycle_HipGraphInstantiateWithFlags_InvalidArgs_AreRejected:
    - "api/nulls/negative/refused/argument=hipgraphinstantiatewithflags.*"
    - graph/instantiate/negative/unknown_flag
  Contract_GraphExecLifecycle_HipGraphInstantiateWithFlags_ZeroFlag_LaunchSucceeds:
    - graph/instantiate/positive/gives_a_working_executable/form=with_flags
  Contract_GraphExecLifecycle_HipGraphUpload_Default_ThenLaunchSucceeds:
    - "graph/launch/positive/back_to_back/*/uploaded"
  Contract_GraphGenericNode_HipGraphAddNode_AddMemsetNode_LaunchesExpectedValue:
    - nodes/generic/positive/does_the_work/kind=memset/add
  Contract_GraphGenericNode_HipGraphExecNodeSetParams_Default_UpdatesValueAfterInstantiate:
    - nodes/generic/positive/does_the_work/kind=memset/exec_set
  Contract_GraphGenericNode_HipGraphNodeSetParams_Default_UpdatesValueBeforeInstantiate:
    - nodes/generic/positive/does_the_work/kind=memset/set
  Contract_GraphHost_HipGraphAddHostNode_Default_InvokesCallbackOnLaunch: [nodes/host/positive/runs_in_order]
  Contract_GraphHost_HipGraphHostNodeGetParams_Default_RoundTripsFnAndUserData:
    - nodes/origins/positive/read/by=adder/host
  Contract_GraphHost_HipGraphNodeGetType_NodeType_ReportsHost: [graph/queries/positive/node_type/kind=host]
  Contract_GraphId_HipGraphExecGetId_NullArguments_ReturnInvalidValue:
    - "api/nulls/negative/refused/argument=hipgraphexecgetid.*"
  Contract_GraphId_HipGraphExecGetId_SameExecSameId_OtherExecOtherId: [graph/ids/positive/of_graphs]
  Contract_GraphId_HipGraphGetId_NullArguments_ReturnInvalidValue:
    - "api/nulls/negative/refused/argument=hipgraphgetid.*"
  Contract_GraphId_HipGraphGetId_SameGraphSameId_OtherGraphOtherId: [graph/ids/positive/of_graphs]
  Contract_GraphId_HipGraphNodeGetLocalId_NullArguments_ReturnInvalidValue:
    - "api/nulls/negative/refused/argument=hipgraphnodegetlocalid.*"
  Contract_GraphId_HipGraphNodeGetLocalId_SameNodeSameId_OtherNodeOtherId: [graph/ids/positive/of_nodes/as_added]
  Contract_GraphId_HipGraphNodeGetToolsId_NullArguments_ReturnInvalidValue:
    - "api/nulls/negative/refused/argument=hipgraphnodegettoolsid.*"
  Contract_GraphId_HipGraphNodeGetToolsId_SameNodeSameId_OtherNodeOtherId: [graph/ids/positive/of_nodes/as_added]
  Contract_GraphInstantiateParams_HipGraphInstantiateWithParams_Default_ReportsSuccessAndLaunches:
    - graph/instantiate/positive/gives_a_working_executable/form=with_params
    - graph/instantiate/positive/reports_success/flags=none
  Contract_GraphInstantiateParams_HipGraphInstantiateWithParams_UploadStream_LaunchesUploadedGraph:
    - graph/instantiate/positive/reports_success/flags=upload
  Contract_GraphKernel_HipGraphAddKernelNode_Default_WritesExpectedValue: [nodes/kernel/positive/geometry]
  Contract_GraphKernel_HipGraphExecKernelNodeSetParams_Default_UpdatesLaunchValue:
    - nodes/setters/positive/exec_set/kind=kernel
  Contract_GraphKernel_HipGraphKernelNodeGetParams_Default_ReturnsConfiguredParams:
    - nodes/kernel/positive/get_params/after_add
  Contract_GraphMemNodes_HipDeviceGraphMemTrim_GraphMemAttribute_TrimIsNonIncreasing:
    - nodes/counters/positive/follow_an_allocation
  Contract_GraphMemNodes_HipDeviceSetGraphMemAttribute_CurrentAttribute_IsRejected:
    - nodes/counters/negative/arguments/set_a_current_counter
  Contract_GraphMemNodes_HipDeviceSetGraphMemAttribute_Default_ResetsHighWatermark:
    - nodes/counters/positive/follow_an_allocation
  Contract_GraphMemNodes_HipDrvGraphAddMemFreeNode_DrvFreeNode_AddsToGraph:
    - nodes/memory/positive/allocate_use_free/driver_free
  Contract_GraphMemNodes_HipGraphAddMemAllocNode_Default_ReturnsDevicePtr: [nodes/memory/positive/get_params]
  Contract_GraphMemNodes_HipGraphMemAllocNodeGetParams_Default_RoundTripsBytesize: [nodes/memory/positive/get_params]
  Contract_GraphMemNodes_HipGraphMemFreeNodeGetParams_Default_RoundTripsPointer: [nodes/memory/positive/get_params]
  Contract_GraphMemcpy3DNode_HipGraphAddMemcpyNode_AddNode_LaunchesCopyThroughGraph: [memcpy/pitched/positive/copies]
  Contract_GraphMemcpy3DNode_HipGraphExecMemcpyNodeSetParams_ExecSetParams_RetargetsSourceAfterInstantiate:
    - graph/changes/positive/reach_later_launches/field=copy_3d_source/route=setter
  Contract_GraphMemcpy3DNode_HipGraphMemcpyNodeGetParams_Default_ReflectsAddedNode: [memcpy/pitched/positive/get_params]
  Contract_GraphMemcpy3DNode_HipGraphMemcpyNodeSetParams_Default_RetargetsSourceBeforeInstantiate:
    - nodes/setters/positive/set/kind=copy_3d
  Contract_GraphNodeAttributes_HipGraphKernelNodeSetAttribute_AccessPolicyWindow_RoundTrips:
    - nodes/attributes/positive/reads_back/access_window
  Contract_GraphNodeAttributes_HipGraphKernelNodeSetAttribute_Cooperative_RoundTrips:
    - nodes/attributes/positive/reads_back/cooperative
  Contract_GraphNodeAttributes_HipGraphKernelNodeSetAttribute_Default_RejectsInvalidInputs:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodesetattribute.*"
    - nodes/attributes/negative/wrong_node_or_id
  Contract_GraphNodeEnabled_HipGraphNodeGetEnabled_Default_ReportsOne: [graph/enable/positive/switches]
  Contract_GraphNodeEnabled_HipGraphNodeSetEnabled_DisableThenQuery_ReportsZero: [graph/enable/positive/switches]
  Contract_GraphNodeEnabled_HipGraphNodeSetEnabled_DisabledNode_ActsAsEmpty: [graph/enable/positive/switches]
  Contract_GraphNodeFind_HipGraphNodeFindInClone_ClonedNode_IsFoundAndDistinct: [graph/clone/positive/find_in_clone]
  Contract_GraphNodeFind_HipGraphNodeFindInClone_Default_FoundNodeMatchesType: [graph/clone/positive/find_in_clone]
  Contract_GraphNodeFind_HipGraphNodeFindInClone_NodeOnlyInOriginal_ReturnsInvalidValue:
    - graph/clone/negative/find_in_clone/added_after_cloning
  Contract_GraphNodeParams_HipGraphDestroyNode_Default_RemovesNodeFromGraph: [graph/lifetime/positive/destroy_node]
  Contract_GraphNodeParams_HipGraphEventRecordNodeGetEvent_EventRecordAndWaitNodeGetEvent_ReturnsBoundEvent:
    - nodes/event/positive/get_recorded_event
    - nodes/event/positive/wait_is_redirected/set
  Contract_GraphNodeParams_HipGraphMemcpyNodeGetParams_Default_ReflectsAddedNode: [memcpy/pitched/positive/get_params]
  Contract_GraphNodeParams_HipGraphMemcpyNodeGetParams_NullArgs_AreRejected:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodegetparams.*"
  Contract_GraphNodeParams_HipGraphMemcpyNodeSetParams_MemcpyNodeSetThenGet_RoundTripsParams:
    - memcpy/pitched/positive/get_params
  Contract_GraphNodeParams_HipGraphMemsetNodeGetParams_NullArgs_AreRejected:
    - "api/nulls/negative/refused/argument=hipgraphmemsetnodegetparams.*"
  Contract_GraphNodeParams_HipGraphMemsetNodeSetParams_MemsetNodeSetThenGet_RoundTripsParams:
    - nodes/memset/positive/get_params/after_set
  Contract_GraphNodeSetters_HipGraphEventRecordNodeSetEvent_EventNodesSetEvent_RoundTripSwappedEvents:
    - nodes/event/positive/get_recorded_event
    - nodes/event/positive/wait_is_redirected/set
  Contract_GraphNodeSetters_HipGraphHostNodeSetParams_Default_RoundTripsFnAndUserData: [nodes/host/positive/set_params]
  Contract_GraphNodeSetters_HipGraphKernelNodeCopyAttributes_Default_PropagatesToDestination:
    - nodes/attributes/positive/are_copied
  Contract_GraphNodeSetters_HipGraphKernelNodeSetParams_Default_UpdatesLaunchValue:
    - nodes/setters/positive/set/kind=kernel
  Contract_GraphNodeSetters_HipGraphMemcpyNodeSetParams1D_Default_UpdatesCopySource:
    - nodes/setters/positive/set/kind=copy_1d
  Contract_GraphNodeTypes_HipGraphAddDependencies_Default_CreatesEdge: [graph/edges/positive/added_later]
  Contract_GraphNodeTypes_HipGraphNodeGetType_Default_EmptyNodeReportsEmpty:
    - graph/queries/positive/node_type/kind=empty
  Contract_GraphNodeTypes_HipGraphNodeGetType_Default_MemcpyNodeReportsMemcpy:
    - "graph/queries/positive/node_type/kind=copy_*"
  Contract_GraphNodeTypes_HipGraphNodeGetType_Default_MemsetNodeReportsMemset:
    - graph/queries/positive/node_type/kind=memset
  Contract_GraphNodeTypes_HipGraphRemoveDependencies_Default_ClearsEdge: [graph/edges/positive/removed]
  Contract_GraphSymbolCopyNodes_HipGraphAddMemcpyNodeToSymbol_AddToFromSymbol_RoundTripsValue:
    - memcpy/symbol/positive/scalars
  Contract_GraphSymbolCopyNodes_HipGraphExecMemcpyNodeSetParamsToSymbol_ExecSetParamsToFromSymbol_UpdatesExecutable:
    - "nodes/setters/positive/exec_set/kind=*_symbol"
  Contract_GraphSymbolCopyNodes_HipGraphMemcpyNodeSetParamsToSymbol_SetParamsToFromSymbol_UpdatesGraphNodes:
    - "nodes/setters/positive/set/kind=*_symbol"
  Contract_GraphTopology_HipGraphGetEdges_Default_ReturnsDependencyEdge: [graph/queries/positive/reflect_the_graph]
  Contract_GraphTopology_HipGraphGetNodes_Default_ReturnsAddedNodes: [graph/queries/positive/reflect_the_graph]
  Contract_GraphTopology_HipGraphGetRootNodes_Default_ReturnsDependencyFreeNode:
    - graph/queries/positive/reflect_the_graph
  Contract_GraphTopology_HipGraphNodeGetDependencies_NodeDependencies_ReturnsConfiguredDependency:
    - graph/queries/positive/reflect_the_graph
  Contract_GraphTopology_HipGraphNodeGetDependentNodes_NodeDependents_ReturnsConfiguredDependent:
    - graph/queries/positive/reflect_the_graph
  Contract_GraphUpdate_HipGraphExecChildGraphNodeSetParams_Default_UpdatesEmbeddedMemset:
    - graph/changes/positive/reach_later_launches/field=memset_value/route=child_setter
  Contract_GraphUpdate_HipGraphExecEventRecordNodeSetEvent_Default_UpdatesRecordedEvent:
    - nodes/setters/positive/exec_set/kind=record
  Contract_GraphUpdate_HipGraphExecEventWaitNodeSetEvent_Default_AcceptsSwappedEvent:
    - nodes/event/positive/wait_is_redirected/exec_set
  Contract_GraphUpdate_HipGraphExecHostNodeSetParams_Default_UpdatesCallbackUserData:
    - graph/changes/positive/reach_later_launches/field=host_data/route=setter
  Contract_GraphUpdate_HipGraphExecMemcpyNodeSetParams1D_Default_UpdatesCopyDestination:
    - graph/changes/positive/reach_later_launches/field=copy_destination/route=setter
  Contract_GraphUpdate_HipGraphExecMemcpyNodeSetParams1D_Default_UpdatesCopySource:
    - graph/changes/positive/reach_later_launches/field=copy_source/route=setter
  Contract_GraphUpdate_HipGraphExecMemsetNodeSetParams_Default_UpdatesFillValue:
    - graph/changes/positive/reach_later_launches/field=memset_value/route=setter
  Contract_GraphUpdate_HipGraphExecUpdate_Default_AppliesChangedMemsetValue:
    - graph/changes/positive/reach_later_launches/field=memset_value/route=whole_graph
  Contract_GraphUpdate_HipGraphExecUpdate_Default_ReportsTopologyChanged:
    - "graph/update/negative/different_graph/one_*"
  Contract_GraphUserObjects_HipGraphRetainUserObject_GraphRetainRelease_TiedToGraphLifetime:
    - graph/user_objects/positive/held_by_a_graph
  Contract_GraphUserObjects_HipUserObjectCreate_NullObject_ReturnsInvalidValue:
    - api/nulls/negative/refused/argument=hipuserobjectcreate.object
  Contract_GraphUserObjects_HipUserObjectRelease_CreateRelease_InvokesDestructorOnce:
    - graph/user_objects/positive/last_release_destroys
  Contract_GraphUserObjects_HipUserObjectRetain_Release_BalancesRefcount:
    - graph/user_objects/positive/last_release_destroys
  Contract_Graph_HipGraphAddEmptyNode_Default_Succeeds: [nodes/adders/positive/uses_count_dependencies/kind=empty]
  Contract_Graph_HipGraphAddMemcpyNode1D_Default_RoundTripsBytes: [memcpy/linear/positive/copies]
  Contract_Graph_HipGraphAddMemsetNode_Default_FillsDeviceBuffer: [nodes/memset/positive/fills]
  Contract_Graph_HipGraphCreate_Destroy_Succeeds: [graph/lifetime/positive/starts_empty]
  Contract_Graph_HipGraphInstantiate_LaunchSynchronize_Succeeds:
    - graph/instantiate/positive/gives_a_working_executable/form=plain
  Contract_StreamCaptureMode_HipStreamGetCaptureInfoV2_Default_ReportsActiveDuringCapture:
    - capture/forms/positive/queries/query=info_v2
    - capture/status/positive/follows_the_capture
  Contract_StreamCaptureMode_HipStreamGetCaptureInfoV2_Default_ReportsNoneOutsideCapture:
    - capture/forms/positive/queries/query=info_v2
    - capture/status/positive/follows_the_capture
  Contract_StreamCaptureMode_HipStreamGetCaptureInfoV2_Default_ReturnsDependencyNode:
    - capture/dependencies/positive/frontier
  Contract_StreamCaptureMode_HipStreamGetCaptureInfoV2_NullStatus_IsRejected:
    - "api/nulls/negative/refused/argument=hipstreamgetcaptureinfo_v2.*"
  Contract_StreamCaptureMode_HipThreadExchangeStreamCaptureMode_ExchangeNullMode_IsRejected:
    - "api/nulls/negative/refused/argument=hipthreadexchangestreamcapturemode.*"
  Contract_StreamCaptureMode_HipThreadExchangeStreamCaptureMode_Exchange_RoundTripsPreviousMode:
    - capture/modes/positive/exchange
  Performance_Graph_CollapseCorrectness: [graph/launch/positive/keeps_every_edge, graph/order/positive/seeded]
  Performance_Graph_DisabledBoundarySynchronization: [graph/order/positive/around_disabled_nodes]
  Unit_HipMemcpyHtoAAsync_Capture: [capture/calls/positive/captured/call=hipmemcpyhtoaasync]
  Unit_hipCtxAPIs_not_supported:
    - context/settings/positive/work_or_are_unsupported/api_version
    - context/settings/positive/work_or_are_unsupported/flags
    - context/settings/positive/work_or_are_unsupported/synchronize
  Unit_hipCtxDestroy_WithoutCreate_Negative: [context/stack/negative/destroy_a_stranger]
  Unit_hipCtxGetSetCacheConfig_not_supported:
    - context/settings/negative/unknown_cache_config
    - context/settings/positive/work_or_are_unsupported/cache_config
  Unit_hipCtxGetSetSharedMemConfig_not_supported: [context/settings/positive/work_or_are_unsupported/bank_size]
  Unit_hipDeviceAPIs_not_supported:
    - "api/nulls/negative/refused/argument=hipctxgetdevice.*"
    - context/primary/positive/is_usable_after_reset
    - context/stack/positive/device_on_another_thread
  Unit_hipDeviceGetGraphMemAttribute_Functional: [nodes/counters/positive/follow_an_allocation]
  Unit_hipDeviceGetGraphMemAttribute_Functional_Multi_Device:
    - nodes/counters/positive/are_per_device
    - nodes/counters/positive/follow_an_allocation
  Unit_hipDeviceGetGraphMemAttribute_Negative:
    - "api/nulls/negative/refused/argument=hipdevicegetgraphmemattribute.*"
    - nodes/counters/negative/arguments/get_on_a_missing_device
    - nodes/counters/negative/arguments/unknown_counter
  Unit_hipDeviceGetGraphMemAttribute_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipdevicegetgraphmemattribute.*"
    - nodes/counters/negative/arguments/get_on_a_missing_device
    - nodes/counters/negative/arguments/unknown_counter
  Unit_hipDeviceGetGraphMemAttribute_Positive_DoubleMemory:
    - nodes/counters/positive/follow_an_allocation
    - nodes/counters/positive/reuse/not_while_both_live
    - nodes/counters/positive/trim_on_another_thread
  Unit_hipDeviceGetPCIBusId_Functional: [context/settings/positive/driver_calls]
  Unit_hipDeviceGraphMemTrim_Negative_Parameters: [nodes/counters/negative/arguments/trim_a_missing_device]
  Unit_hipDeviceGraphMemTrim_Positive_Default: [nodes/counters/positive/follow_an_allocation]
  Unit_hipDevicePrimaryCtxGetState_Negative:
    - context/primary/negative/missing_device/call=get_state
    - context/primary/negative/missing_device/call=release
    - context/primary/negative/missing_device/call=retain
    - context/primary/positive/is_the_devices_own
    - context/primary/positive/is_usable_after_reset
  Unit_hipDevicePrimaryCtxSetFlags_Negative:
    - context/primary/negative/missing_device/call=set_flags
    - context/primary/positive/set_flags
  Unit_hipDeviceSetGraphMemAttribute_Negative:
    - "api/nulls/negative/refused/argument=hipdevicesetgraphmemattribute.*"
    - "nodes/counters/negative/arguments/set_*"
    - nodes/counters/negative/arguments/unknown_counter
  Unit_hipDeviceSetGraphMemAttribute_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipdevicesetgraphmemattribute.*"
    - "nodes/counters/negative/arguments/set_*"
    - nodes/counters/negative/arguments/unknown_counter
  Unit_hipDeviceSetGraphMemAttribute_Positive_Default: [nodes/counters/positive/follow_an_allocation]
  Unit_hipDrvGraphAddMemFreeNode_Negative_Params:
    - "api/nulls/negative/refused/argument=hipdrvgraphaddmemfreenode.*"
    - nodes/adders/negative/dependencies/kind=drv_free
    - nodes/memory/negative/invalid_free/form=driver
  Unit_hipDrvGraphAddMemFreeNode_Positive: [nodes/memory/positive/allocate_use_free/driver_free]
  Unit_hipDrvGraphAddMemcpyNode_MulitDevice: [memcpy/pitched/positive/between_devices/driver_form]
  Unit_hipDrvGraphAddMemcpyNode_Negative:
    - "api/nulls/negative/refused/argument=hipdrvgraphaddmemcpynode.*"
    - "memcpy/drv/negative/invalid_copy/*/entry=add"
  Unit_hipDrvGraphAddMemcpyNode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipdrvgraphaddmemcpynode.*"
    - "memcpy/drv/negative/invalid_copy/*/entry=add"
  Unit_hipDrvGraphAddMemcpyNode_Positive_Array: [memcpy/arrays/positive/copies/form=drv]
  Unit_hipDrvGraphAddMemcpyNode_Positive_Basic: [memcpy/drv/positive/copies]
  Unit_hipDrvGraphAddMemcpyNode_test: [memcpy/arrays/positive/copies/form=drv, memcpy/drv/positive/copies]
  Unit_hipDrvGraphAddMemsetNode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipdrvgraphaddmemsetnode.*"
    - "nodes/memset/negative/invalid_driver_fill/*/entry=add"
  Unit_hipDrvGraphAddMemsetNode_Positive_Basic:
    - nodes/memset/positive/driver_form
    - "nodes/varieties/positive/typed/work=drv_odd_*/by=add"
  Unit_hipDrvGraphAddMemsetNode_hipMalloc3D_1D:
    - nodes/memset/positive/driver_form
    - nodes/memset/positive/fills_a_volume/as_a_line
  Unit_hipDrvGraphAddMemsetNode_hipMalloc3D_2D:
    - nodes/memset/positive/driver_form
    - nodes/memset/positive/fills_a_volume/as_rows
  Unit_hipDrvGraphAddMemsetNode_hipMallocManaged:
    - nodes/memset/positive/driver_form
    - nodes/memset/positive/fills_rows_of_plain_memory/memory=managed
  Unit_hipDrvGraphAddMemsetNode_hipMallocPitch_1D:
    - nodes/varieties/positive/sizes/work=drv_row/by=add
    - "nodes/varieties/positive/typed/work=drv_odd_*/by=add"
  Unit_hipDrvGraphAddMemsetNode_hipMallocPitch_2D:
    - nodes/memset/positive/driver_form
    - nodes/varieties/positive/pitched/by=add/typed/work=drv_many_rows
  Unit_hipDrvGraphAddMemsetNode_hipMalloc_1D:
    - nodes/varieties/positive/sizes/work=drv_row/by=add
    - "nodes/varieties/positive/typed/work=drv_odd_*/by=add"
  Unit_hipDrvGraphExecMemcpyNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipdrvgraphexecmemcpynodesetparams.*"
    - "memcpy/drv/negative/invalid_copy/*/entry=exec_set"
  Unit_hipDrvGraphExecMemcpyNodeSetParams_Positive: [nodes/setters/positive/exec_set/kind=drv_copy]
  Unit_hipDrvGraphExecMemsetNodeSetParams_BasicPositive: [nodes/setters/positive/exec_set/kind=drv_memset]
  Unit_hipDrvGraphExecMemsetNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipdrvgraphexecmemsetnodesetparams.*"
    - "nodes/memset/negative/invalid_driver_fill/*/entry=exec_set"
  Unit_hipDrvGraphExecMemsetNodeSetParams_WrongNodeType: [nodes/setters/negative/exec_set/kind=drv_memset/wrong_kind]
  Unit_hipDrvGraphMemcpyNodeGetParams_Negative_Parameters: [memcpy/drv/negative/drv_get_params]
  Unit_hipDrvGraphMemcpyNodeGetParams_Positive: [memcpy/drv/positive/drv_get_params]
  Unit_hipDrvGraphMemcpyNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipdrvgraphmemcpynodesetparams.*"
    - "memcpy/drv/negative/invalid_copy/*/entry=set"
  Unit_hipDrvGraphMemcpyNodeSetParams_Positive_Array: ["nodes/varieties/positive/pitched/by=set/typed/work=drv_*_array"]
  Unit_hipDrvGraphMemcpyNodeSetParams_Positive_Basic:
    - memcpy/drv/positive/drv_set_params
    - memcpy/drv/positive/set_then_get
  Unit_hipDrvLaunchKernelEx_StreamCapture_ClusterDim:
    - capture/attributes/positive/of_a_launch/call=hipdrvlaunchkernelex/attribute=cluster/captured
  Unit_hipDrvMemcpy3DAsync_Capture: [capture/calls/positive/captured/call=hipdrvmemcpy3dasync]
  Unit_hipDrvMemcpy_Functional: [context/settings/positive/driver_calls]
  Unit_hipEventCreateWithFlags_Verify_Capture: [capture/modes/positive/always_allowed/call=create_and_destroy]
  Unit_hipEventCreate_Verify_Capture: [capture/modes/positive/always_allowed/call=create_and_destroy]
  Unit_hipEventDestroy_Verify_Capture: [capture/modes/positive/always_allowed/call=create_and_destroy]
  Unit_hipEventElapsedTime_Verify_Capture: ["capture/modes/*=elapsed_time*"]
  Unit_hipEventQuery_GlobalCapture_DefaultMode_CapturedEvent:
    - capture/offences/negative/waiting_for_captured_work/offence=event_query/mode=global
  Unit_hipEventQuery_GlobalCapture_DefaultMode_NormalEvent:
    - capture/modes/negative/refused/call=event_query/modes=global-other-global
  Unit_hipEventQuery_GlobalCapture_RelaxedMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_query/modes=global-other-relaxed
  Unit_hipEventQuery_GlobalCapture_ThreadLocalMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_query/modes=global-other-local
  Unit_hipEventQuery_SameThread_GlobalCapture:
    - capture/modes/negative/refused/call=event_query/modes=global-same-global
  Unit_hipEventQuery_SameThread_RelaxedCapture: ["capture/modes/positive/allowed/call=event_query/modes=*-same-*"]
  Unit_hipEventQuery_ThreadLocalCapture_DefaultMode_CapturedEvent:
    - capture/offences/negative/waiting_for_captured_work/offence=event_query/mode=thread_local
  Unit_hipEventQuery_ThreadLocalCapture_DefaultMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_query/modes=local-other-global
  Unit_hipEventSynchronize_GlobalCapture_DefaultMode_CapturedEvent:
    - capture/offences/negative/waiting_for_captured_work/offence=event_synchronize/mode=global
  Unit_hipEventSynchronize_GlobalCapture_DefaultMode_NormalEvent:
    - capture/modes/negative/refused/call=event_synchronize/modes=global-other-global
  Unit_hipEventSynchronize_GlobalCapture_RelaxedMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_synchronize/modes=global-other-relaxed
  Unit_hipEventSynchronize_GlobalCapture_ThreadLocalMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_synchronize/modes=global-other-local
  Unit_hipEventSynchronize_ThreadLocalCapture_DefaultMode_CapturedEvent:
    - capture/offences/negative/waiting_for_captured_work/offence=event_synchronize/mode=thread_local
  Unit_hipEventSynchronize_ThreadLocalCapture_DefaultMode_NormalEvent:
    - capture/modes/positive/allowed/call=event_synchronize/modes=local-other-global
  Unit_hipExecutionCtxStreamDetached_ActiveCapture_Invalidated: [context/green/negative/ends_in_a_capture]
  Unit_hipExecutionCtxStreamDetached_GraphLaunch_Negative: [context/green/negative/detached_stream/call=graph_launch]
  Unit_hipExecutionCtxStreamDetached_ParallelCapture_Invalidated: [context/green/negative/ends_in_a_capture]
  Unit_hipExecutionCtxStreamDetached_StreamCapture_Negative: ["context/green/negative/detached_stream/call=*_capture*"]
  Unit_hipExtLaunchKernel_capturehipExtLaunchKernel: [capture/calls/positive/captured/call=hipextlaunchkernel]
  Unit_hipFreeAsync_capturehipFreeAsync:
    - capture/calls/positive/captured/call=hipmallocfrompoolasync
    - nodes/memory/positive/captured
  Unit_hipGetLastError_with_hipGraphAddMemcpyNode1D:
    - api/errors/negative/last_error
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynode1d.*"
  Unit_hipGetLastError_with_hipStreamBegin_EndCapture:
    - api/errors/negative/last_error
    - capture/bounds/negative/end/twice
  Unit_hipGetProcAddress_GraphAPIs_AddMemcpy1DKernelNodes:
    - api/lookup/positive/finds_each_function
    - graph/launch/positive/same_by_each_route/built
  Unit_hipGetProcAddress_GraphAPIs_AddMemsetMemcpyNodes:
    - api/lookup/positive/finds_each_function
    - memcpy/pitched/positive/copies
    - nodes/memset/positive/fills
  Unit_hipGetProcAddress_GraphAPIs_ExecMemsetMemcpySetParams:
    - api/lookup/positive/finds_each_function
    - nodes/setters/positive/exec_set/kind=copy_3d
    - nodes/setters/positive/exec_set/kind=memset
  Unit_hipGetProcAddress_GraphAPIs_ExecUpdate:
    - api/lookup/positive/finds_each_function
    - graph/update/positive/between_launches
  Unit_hipGetProcAddress_GraphAPIs_HostNode: [api/lookup/positive/finds_each_function, nodes/host/positive/set_params]
  Unit_hipGetProcAddress_GraphAPIs_KernelNodeSetGetAttribute:
    - api/lookup/positive/finds_each_function
    - nodes/attributes/positive/reads_back
  Unit_hipGetProcAddress_GraphAPIs_KernelNodeSetGetParams:
    - api/lookup/positive/finds_each_function
    - nodes/kernel/positive/get_params
  Unit_hipGetProcAddress_GraphAPIs_MemAllocAndFree:
    - api/lookup/positive/finds_each_function
    - nodes/memory/positive/allocate_use_free/runtime_free
  Unit_hipGetProcAddress_GraphAPIs_Memcpy1DSetParams:
    - api/lookup/positive/finds_each_function
    - memcpy/linear/positive/set_params
  Unit_hipGetProcAddress_GraphAPIs_SetGetParamsMemsetMemcpy:
    - api/lookup/positive/finds_each_function
    - memcpy/pitched/positive/get_params
    - nodes/memset/positive/get_params
  Unit_hipGetProcAddress_GraphAPIs_StreamCapture:
    - api/lookup/positive/fetched_functions_work
    - api/lookup/positive/finds_each_function
  Unit_hipGetProcAddress_spt_Graph:
    - api/lookup/positive/finds_each_function
    - capture/replay/positive/per_thread_forms
    - graph/launch/positive/per_thread_form
  Unit_hipGraphAddBatchMemOpNode_NegativeTsts:
    - "api/nulls/negative/refused/argument=hipgraphaddbatchmemopnode.*"
    - "nodes/batch/negative/invalid_batch/*/entry=add"
  Unit_hipGraphAddChildGraphNode_CloneChildGraph:
    - graph/clone/positive/does_the_work/kind=child
    - nodes/child/positive/can_be_fetched/and_cloned
  Unit_hipGraphAddChildGraphNode_CmplxClone_NestedGraphs:
    - graph/clone/positive/does_the_work/kind=child
    - nodes/child/positive/edits_take_effect
  Unit_hipGraphAddChildGraphNode_CmplxGrph_SchedLogic:
    - graph/order/positive/between_kinds/from=child/to=child
    - graph/order/positive/with_a_part_in_a_child
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_AddChdNode: [nodes/child/positive/edits_take_effect/child_added]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_AddChdNode_Clone: [nodes/child/positive/edits_take_effect/child_added]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_AddNode_Clone: [nodes/child/positive/edits_take_effect/node_added]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_DelAddNode: [nodes/child/positive/edits_take_effect]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_MultGPU: [graph/launch/positive/on_the_second_device]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_UpdKerDim: [nodes/child/positive/edits_take_effect/kernel_replaced]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_UpdKerFun: [nodes/child/positive/edits_take_effect/kernel_replaced]
  Unit_hipGraphAddChildGraphNode_CmplxNstGrph_UpdKerFun_Clone: [nodes/child/positive/edits_take_effect/kernel_replaced]
  Unit_hipGraphAddChildGraphNode_Cmplx_NestedGraphs:
    - "graph/order/positive/with_a_part_in_a_child/*/depth=3"
    - nodes/child/positive/run_in_order/depth=5
  Unit_hipGraphAddChildGraphNode_EmptyGraphAsChildNode:
    - graph/order/positive/child_on_a_branch/nodes=0
    - nodes/child/positive/run_in_order
  Unit_hipGraphAddChildGraphNode_ExecuteChildGraph: [nodes/child/positive/can_be_fetched/and_run]
  Unit_hipGraphAddChildGraphNode_MultGraphsAsSingleGraph:
    - nodes/child/positive/keeps_every_edge
    - nodes/child/positive/run_in_order
  Unit_hipGraphAddChildGraphNode_MultipleChildNodes:
    - nodes/child/positive/keeps_every_edge
    - nodes/child/positive/run_in_order
  Unit_hipGraphAddChildGraphNode_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddchildgraphnode.*"
    - nodes/adders/negative/dependencies/kind=child
  Unit_hipGraphAddChildGraphNode_OrgGraphAsChildGraph: [nodes/child/positive/is_a_copy/in_itself]
  Unit_hipGraphAddChildGraphNode_SingleChildNode:
    - nodes/child/positive/keeps_every_edge
    - nodes/child/positive/run_in_order
  Unit_hipGraphAddDependencies_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphadddependencies.*"
    - graph/edges/negative/add
  Unit_hipGraphAddDependencies_Positive_Functional: [graph/edges/positive/added_later]
  Unit_hipGraphAddDependencies_Positive_Parameters: ["graph/edges/positive/count_of_zero/add_*"]
  Unit_hipGraphAddEmptyNode_BarrierFunc: [nodes/empty/positive/is_a_barrier]
  Unit_hipGraphAddEmptyNode_Functional:
    - nodes/adders/positive/uses_count_dependencies/kind=empty
    - nodes/empty/positive/does_not_end_the_launch_early
  Unit_hipGraphAddEmptyNode_IndependentLeafNode: [nodes/empty/positive/does_not_end_the_launch_early]
  Unit_hipGraphAddEmptyNode_NegTest: ["api/nulls/negative/refused/argument=hipgraphaddemptynode.*"]
  Unit_hipGraphAddEventRecordNode_Functional_ElapsedTime: [nodes/event/positive/elapsed_time]
  Unit_hipGraphAddEventRecordNode_Functional_Simple: [nodes/event/positive/record_completes/flags=default]
  Unit_hipGraphAddEventRecordNode_Functional_TimingDisabled: [nodes/event/negative/untimed]
  Unit_hipGraphAddEventRecordNode_Functional_WithFlags: [nodes/event/positive/record_completes]
  Unit_hipGraphAddEventRecordNode_Functional_WithoutFlags:
    - nodes/event/positive/elapsed_time
    - nodes/event/positive/record_completes/flags=default
  Unit_hipGraphAddEventRecordNode_MultipleRun:
    - nodes/event/positive/record_completes
    - nodes/event/positive/time_each_launch
  Unit_hipGraphAddEventRecordNode_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddeventrecordnode.*"
    - nodes/adders/negative/dependencies/kind=record
  Unit_hipGraphAddEventRecordNode_Positive_Parameters: [nodes/adders/positive/uses_count_dependencies/kind=record]
  Unit_hipGraphAddEventWaitNode_Functional_Simple: [nodes/event/positive/record_and_wait_in_one_graph]
  Unit_hipGraphAddEventWaitNode_MultGraphMultStrmDependency:
    - nodes/event/positive/awaited_on_each_branch
    - nodes/event/positive/wait_holds_work
    - nodes/event/positive/waits_for_the_outside
  Unit_hipGraphAddEventWaitNode_MultGraphOneStrmDependency:
    - nodes/event/positive/wait_holds_work/graph_in_the_same_stream
  Unit_hipGraphAddEventWaitNode_MultipleRun:
    - nodes/event/positive/wait_holds_work/graph_in_another_stream
    - nodes/event/positive/waits_for_the_outside/made_by=adders
  Unit_hipGraphAddEventWaitNode_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddeventwaitnode.*"
    - nodes/adders/negative/dependencies/kind=wait
  Unit_hipGraphAddEventWaitNode_Positive_Parameters: [nodes/adders/positive/uses_count_dependencies/kind=wait]
  Unit_hipGraphAddEventWaitNode_differentFlags:
    - nodes/event/positive/record_completes
    - nodes/event/positive/wait_holds_work
  Unit_hipGraphAddExternalSemaphoresSignalNode_Negative_InvalidArgs: [nodes/semaphores/negative/nulls/add_signal]
  Unit_hipGraphAddExternalSemaphoresSignalNode_Positive_Basic: [nodes/semaphores/positive/signals/entry=add]
  Unit_hipGraphAddExternalSemaphoresSignalNode_Vulkan_Negative_Parameters: [nodes/semaphores/negative/nulls/add_signal]
  Unit_hipGraphAddExternalSemaphoresSignalNode_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/signals/entry=add
  Unit_hipGraphAddExternalSemaphoresSignalNode_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/signals/entry=add
  Unit_hipGraphAddExternalSemaphoresWaitNode_Negative_InvalidArgs: [nodes/semaphores/negative/nulls/add_wait]
  Unit_hipGraphAddExternalSemaphoresWaitNode_Positive_Basic: [nodes/semaphores/positive/waits/entry=add]
  Unit_hipGraphAddExternalSemaphoresWaitNode_Vulkan_Negative_Parameters: [nodes/semaphores/negative/nulls/add_wait]
  Unit_hipGraphAddExternalSemaphoresWaitNode_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/waits/entry=add
  Unit_hipGraphAddExternalSemaphoresWaitNode_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/waits/entry=add
  Unit_hipGraphAddHostNode_BasicFunc: [nodes/host/positive/runs_in_order]
  Unit_hipGraphAddHostNode_ClonedGraphWithHostNode:
    - graph/clone/positive/does_the_work/kind=host
    - nodes/host/positive/runs_in_order
  Unit_hipGraphAddHostNode_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddhostnode.*"
    - nodes/host/negative/null_function/entry=add
  Unit_hipGraphAddHostNode_VectorSquare: [nodes/host/positive/is_ordered_with_the_device]
  Unit_hipGraphAddKernelNode_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddkernelnode.*"
    - graph/lifetime/negative/add_to_destroyed
    - "nodes/kernel/negative/invalid_launch/*/entry=add"
  Unit_hipGraphAddKernelNode_moduleLoadKernelFn_childGraph: ["nodes/kernel/positive/from_a_module/*/embedded"]
  Unit_hipGraphAddKernelNode_moduleLoadKernelFn_graphNclonedGraph: [nodes/kernel/positive/from_a_module]
  Unit_hipGraphAddKernelNode_moduleLoadKernelFn_kernelFnUpdate: [nodes/kernel/positive/swaps_with_a_module]
  Unit_hipGraphAddKernelNode_moduleLoadKernelFn_streamCapture:
    - capture/calls/positive/captured/call=hipmodulelaunchkernel
  Unit_hipGraphAddMemAllocNode_Argument_Check:
    - "api/nulls/negative/refused/argument=hipgraphaddmemallocnode.*"
    - nodes/memory/negative/invalid_allocation
  Unit_hipGraphAddMemAllocNode_Functional_1:
    - graph/leaks/positive/graph_memory
    - nodes/memory/positive/allocate_use_free/runtime_free
    - nodes/memory/positive/freed_elsewhere
  Unit_hipGraphAddMemAllocNode_Functional_2:
    - graph/leaks/positive/graph_memory
    - nodes/memory/positive/allocate_use_free/runtime_free
    - nodes/memory/positive/freed_elsewhere
  Unit_hipGraphAddMemAllocNode_Functional_3:
    - graph/leaks/positive/graph_memory
    - nodes/memory/positive/allocate_use_free/runtime_free
    - nodes/memory/positive/freed_elsewhere
  Unit_hipGraphAddMemAllocNode_Functional_4:
    - graph/leaks/positive/graph_memory
    - nodes/memory/positive/allocate_use_free/runtime_free
    - nodes/memory/positive/freed_elsewhere
  Unit_hipGraphAddMemAllocNode_Negative_Free_Alloc_Memory_Again: [nodes/lifetimes/negative/free_after_a_free_node]
  Unit_hipGraphAddMemAllocNode_Negative_Instanciate_Graph_Again: [nodes/memory/negative/restrictions/second_executable]
  Unit_hipGraphAddMemAllocNode_Negative_LaunchOutOfMemory: [nodes/memory/negative/out_of_memory_at_launch]
  Unit_hipGraphAddMemAllocNode_Negative_NotSupported: [nodes/memory/negative/restrictions]
  Unit_hipGraphAddMemAllocNode_Negative_Params:
    - "api/nulls/negative/refused/argument=hipgraphaddmemallocnode.*"
    - nodes/memory/negative/invalid_allocation
  Unit_hipGraphAddMemAllocNode_Negative_With_Cloneed_Graph:
    - nodes/lifetimes/negative/destroy_a_node/node=allocation
    - nodes/memory/negative/invalid_free/form=runtime/second_free
    - nodes/memory/negative/restrictions/clone
  Unit_hipGraphAddMemAllocNode_Positive_FreeInGraph: [nodes/memory/positive/allocate_use_free/runtime_free]
  Unit_hipGraphAddMemAllocNode_Positive_FreeOutsideGraph: [nodes/memory/positive/freed_elsewhere/by_free]
  Unit_hipGraphAddMemAllocNode_Positive_FreeOutsideStream: [nodes/memory/positive/freed_elsewhere/by_free_async]
  Unit_hipGraphAddMemAllocNode_Positive_FreeSeparateGraph: [nodes/memory/positive/freed_elsewhere/by_another_graph]
  Unit_hipGraphAddMemFreeNode_Functional: [nodes/memory/positive/allocate_use_free/runtime_free]
  Unit_hipGraphAddMemFreeNode_Negative_NotSupported: [nodes/memory/negative/restrictions]
  Unit_hipGraphAddMemFreeNode_Negative_Params:
    - "api/nulls/negative/refused/argument=hipgraphaddmemfreenode.*"
    - nodes/memory/negative/invalid_free/form=runtime
  Unit_hipGraphAddMemcpyNode1D_Functional: [memcpy/linear/positive/between_devices, memcpy/linear/positive/copies]
  Unit_hipGraphAddMemcpyNode1D_HostToHost: ["memcpy/linear/positive/copies/from=p*/to=p*"]
  Unit_hipGraphAddMemcpyNode1D_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynode1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=add"
    - nodes/adders/negative/dependencies/kind=copy_1d
  Unit_hipGraphAddMemcpyNode1D_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynode1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=add"
    - nodes/adders/negative/dependencies/kind=copy_1d
  Unit_hipGraphAddMemcpyNode1D_Positive_Basic: [memcpy/linear/positive/between_devices, memcpy/linear/positive/copies]
  Unit_hipGraphAddMemcpyNodeFromSymbol_GlobalConstMemory: [memcpy/symbol/positive/offsets/symbol=constant]
  Unit_hipGraphAddMemcpyNodeFromSymbol_GlobalConstMemoryPeerDevice:
    - memcpy/symbol/positive/offsets/symbol=constant
    - memcpy/symbol/positive/with_a_peer
  Unit_hipGraphAddMemcpyNodeFromSymbol_GlobalMemory: [memcpy/symbol/positive/offsets/symbol=global]
  Unit_hipGraphAddMemcpyNodeFromSymbol_GlobalMemoryPeerDevice: [memcpy/symbol/positive/with_a_peer]
  Unit_hipGraphAddMemcpyNodeFromSymbol_GlobalMemoryWithKernel: [memcpy/symbol/positive/meet_a_kernel]
  Unit_hipGraphAddMemcpyNodeFromSymbol_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynodefromsymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=add"
    - nodes/adders/negative/dependencies/kind=from_symbol
  Unit_hipGraphAddMemcpyNodeFromSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynodefromsymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=add"
    - nodes/adders/negative/dependencies/kind=from_symbol
  Unit_hipGraphAddMemcpyNodeFromSymbol_Positive_Basic: [memcpy/symbol/positive/offsets, memcpy/symbol/positive/scalars]
  Unit_hipGraphAddMemcpyNodeToSymbol_GlobalConstMemory: [memcpy/symbol/positive/offsets/symbol=constant]
  Unit_hipGraphAddMemcpyNodeToSymbol_GlobalConstMemoryPeerDevice:
    - memcpy/symbol/positive/offsets/symbol=constant
    - memcpy/symbol/positive/with_a_peer
  Unit_hipGraphAddMemcpyNodeToSymbol_GlobalMemory: [memcpy/symbol/positive/offsets/symbol=global]
  Unit_hipGraphAddMemcpyNodeToSymbol_GlobalMemoryPeerDevice: [memcpy/symbol/positive/with_a_peer]
  Unit_hipGraphAddMemcpyNodeToSymbol_MemcpyToSymbolNodeWithKernel: [memcpy/symbol/positive/meet_a_kernel]
  Unit_hipGraphAddMemcpyNodeToSymbol_Negative:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynodetosymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=to/*/entry=add"
    - nodes/adders/negative/dependencies/kind=to_symbol
  Unit_hipGraphAddMemcpyNodeToSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynodetosymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=to/*/entry=add"
    - nodes/adders/negative/dependencies/kind=to_symbol
  Unit_hipGraphAddMemcpyNodeToSymbol_Positive_Basic: [memcpy/symbol/positive/offsets, memcpy/symbol/positive/scalars]
  Unit_hipGraphAddMemcpyNode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddmemcpynode.*"
    - "memcpy/pitched/negative/invalid_copy/*/entry=add"
    - nodes/adders/negative/dependencies/kind=copy_3d
  Unit_hipGraphAddMemcpyNode_Positive_Basic:
    - memcpy/arrays/positive/copies/form=runtime
    - memcpy/pitched/positive/between_devices/runtime_form
    - memcpy/pitched/positive/copies
    - memcpy/pitched/positive/default_kind
  Unit_hipGraphAddMemsetNode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddmemsetnode.*"
    - nodes/adders/negative/dependencies/kind=memset
    - "nodes/memset/negative/invalid_fill/*/entry=add"
  Unit_hipGraphAddMemsetNode_Positive_2DPadding: [nodes/memset/positive/fills_rows]
  Unit_hipGraphAddMemsetNode_Positive_Basic: [nodes/memset/positive/fills, nodes/memset/positive/fills_rows]
  Unit_hipGraphAddMemsetNode_hipMalloc3D_1D: [nodes/memset/positive/fills_a_volume/as_a_line]
  Unit_hipGraphAddMemsetNode_hipMalloc3D_2D: [nodes/memset/positive/fills_a_volume/as_rows]
  Unit_hipGraphAddMemsetNode_hipMallocManaged: [nodes/memset/positive/fills_rows_of_plain_memory/memory=managed]
  Unit_hipGraphAddMemsetNode_hipMallocPitch_1D: [nodes/memset/positive/fills]
  Unit_hipGraphAddMemsetNode_hipMallocPitch_2D: [nodes/memset/positive/fills_rows]
  Unit_hipGraphAddMemsetNode_hipMalloc_1D: [nodes/memset/positive/fills]
  Unit_hipGraphAddNodeTypeChildGraph_Positive_Basic: [nodes/generic/positive/does_the_work/kind=child/add]
  Unit_hipGraphAddNodeTypeEventRecord_Positive_Basic: [nodes/generic/positive/does_the_work/kind=record/add]
  Unit_hipGraphAddNodeTypeEventWait_Positive_Basic: [nodes/setters/positive/wait_set_often/by=add/form=generic]
  Unit_hipGraphAddNodeTypeHost_Positive_Basic: [nodes/generic/positive/does_the_work/kind=host/add]
  Unit_hipGraphAddNodeTypeKernel_Positive_Basic: [nodes/generic/positive/does_the_work/kind=kernel/add]
  Unit_hipGraphAddNodeTypeMemAlloc_Positive_Basic: [nodes/generic/positive/allocates]
  Unit_hipGraphAddNodeTypeMemcpy_Positive_Basic:
    - nodes/generic/positive/does_the_work/kind=copy_3d/add
    - nodes/varieties/positive/pitched/by=add/generic/work=downloaded_box
    - nodes/varieties/positive/pitched/by=add/generic/work=from_array
    - nodes/varieties/positive/pitched/by=add/generic/work=to_array
    - nodes/varieties/positive/pitched/by=add/generic/work=uploaded_box
  Unit_hipGraphAddNodeTypeMemset_Positive_Basic:
    - nodes/generic/positive/does_the_work/kind=memset/add
    - nodes/varieties/positive/pitched/by=add/generic/work=many_rows
  Unit_hipGraphAddNode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphaddnode.*"
    - nodes/adders/negative/dependencies/kind=generic
    - nodes/generic/negative/unknown_type/entry=add
  Unit_hipGraphAllocNodeMemReuse_AutoFreeOnLaunch:
    - nodes/lifetimes/negative/relaunch_without_a_free
    - nodes/memory/positive/auto_free
  Unit_hipGraphAllocNodeMemReuse_CaptureEscapedUseAfterDestroy:
    - nodes/lifetimes/positive/outlives_graph_and_executable/allocated=capture
    - nodes/memory/positive/outlives_its_graph
  Unit_hipGraphAllocNodeMemReuse_DifferentStreams_Reuse:
    - nodes/counters/positive/reuse/by_a_later_graph_in_another_stream
  Unit_hipGraphAllocNodeMemReuse_ExplicitAllocFreeNodes_DifferentSizes:
    - nodes/counters/positive/blocks_of_different_sizes
  Unit_hipGraphAllocNodeMemReuse_ExplicitAllocFreeNodes_SameSize:
    - nodes/counters/positive/reuse/by_a_later_graph_in_the_stream
  Unit_hipGraphAllocNodeMemReuse_MallocWithoutFree_NoReuse:
    - nodes/counters/positive/reuse/by_later_nodes
    - nodes/counters/positive/reuse/not_while_both_live
  Unit_hipGraphAllocNodeMemReuse_MemSteal_Remap: [nodes/lifetimes/positive/launched_at_once]
  Unit_hipGraphAllocNodeMemReuse_MemoryTrim: [nodes/counters/positive/follow_an_allocation]
  Unit_hipGraphAllocNodeMemReuse_RepeatedLaunches: [nodes/counters/positive/reuse/by_later_launches]
  Unit_hipGraphAllocNodeMemReuse_SameStream_DifferentSizes_NoReuse: [nodes/counters/positive/blocks_of_different_sizes]
  Unit_hipGraphAllocNodeMemReuse_SameStream_SameSizes: [nodes/counters/positive/reuse/by_a_later_graph_in_the_stream]
  Unit_hipGraphBatchMemOpNodeGetParams_NegativeTsts:
    - "api/nulls/negative/refused/argument=hipgraphbatchmemopnodegetparams.*"
  Unit_hipGraphBatchMemOpNodeSetParams_NegativeTsts:
    - "api/nulls/negative/refused/argument=hipgraphbatchmemopnodesetparams.*"
    - "nodes/batch/negative/invalid_batch/*/entry=set"
  Unit_hipGraphBatchMemOpNode_WriteAndWait:
    - capture/replay/positive/memory_operations
    - nodes/batch/positive/waits
    - nodes/batch/positive/writes
  Unit_hipGraphChildGraphNodeGetGraph_Functional: [nodes/child/positive/can_be_fetched]
  Unit_hipGraphChildGraphNodeGetGraph_Negative:
    - "api/nulls/negative/refused/argument=hipgraphchildgraphnodegetgraph.*"
    - nodes/setters/negative/get_wrong_kind/kind=child
  Unit_hipGraphChildMultiStream_NestedChild: ["graph/order/positive/with_a_part_in_a_child/*/depth=3"]
  Unit_hipGraphChildMultiStream_ParentChildBoundarySync:
    - graph/order/positive/child_on_a_branch
    - nodes/child/positive/keeps_every_edge
  Unit_hipGraphChildMultiStream_SiblingChildren:
    - graph/order/positive/between_kinds/from=child/to=child
    - graph/order/positive/with_a_part_in_a_child
  Unit_hipGraphChild_hipUserObject_hipGraphUserObject:
    - graph/user_objects/positive/held_by_a_graph
    - graph/user_objects/positive/outlives_its_graph/parent
  Unit_hipGraphClone_Functional:
    - graph/clone/positive/does_the_work
    - graph/clone/positive/is_independent
    - graph/clone/positive/on_another_device
  Unit_hipGraphClone_MultiThreaded: [graph/clone/positive/by_many_threads]
  Unit_hipGraphClone_Negative: ["api/nulls/negative/refused/argument=hipgraphclone.*"]
  Unit_hipGraphClone_Test_hipGraphAddMemcpy_and_memset:
    - graph/clone/positive/does_the_work/kind=copy_1d
    - graph/clone/positive/does_the_work/kind=memset
    - graph/clone/positive/is_independent/changed=clone/node_added
  Unit_hipGraphClone_Test_hipGraphEventRecordNodeSetEvent_and_Exec:
    - "nodes/setters/positive/*set/kind=record/*_a_clone"
  Unit_hipGraphClone_Test_hipGraphEventWaitNodeSetEvent_and_Exec:
    - graph/clone/positive/find_in_clone/kind=wait
    - "nodes/event/positive/wait_is_redirected/*set"
  Unit_hipGraphClone_Test_hipGraphExecChildGraphNodeSetParams: [nodes/setters/positive/exec_set/kind=child/of_a_clone]
  Unit_hipGraphClone_Test_hipGraphExecKernelNodeSetParams: [nodes/setters/positive/exec_set/kind=kernel/of_a_clone]
  Unit_hipGraphClone_Test_hipGraphExecMemcpyNodeSetParams: [nodes/setters/positive/exec_set/kind=copy_3d/of_a_clone]
  Unit_hipGraphClone_Test_hipGraphKernelNodeSetParams: [nodes/setters/positive/set/kind=kernel/in_a_clone]
  Unit_hipGraphClone_Test_hipGraphMemcpyNodeSetParams: [nodes/setters/positive/set/kind=copy_3d/in_a_clone]
  Unit_hipGraphClone_Test_hipGraphMemcpyNodeSetParams1D_and_exec: ["nodes/setters/positive/*set/kind=copy_1d/*_a_clone"]
  Unit_hipGraphClone_Test_hipGraphMemsetNodeSetParams_exec: ["nodes/setters/positive/*set/kind=memset/*_a_clone"]
  Unit_hipGraphClone_Test_hipGraphRemoveDependencies:
    - graph/copies/positive/graphs_share_nothing/of=clone/edges_changed
    - "graph/edits/positive/many_edges/*/cloned"
  Unit_hipGraphClone_address_change_in_loop: [graph/clone/positive/by_many_threads]
  Unit_hipGraphClone_address_change_in_thread: [graph/clone/positive/by_many_threads]
  Unit_hipGraphClone_hipGraphMemcpyNodeSetParamsFromSymbol_exec:
    - "nodes/setters/positive/*set/kind=from_symbol/*_a_clone"
  Unit_hipGraphClone_hipGraphMemcpyNodeSetParamsToSymbol_exec: ["nodes/setters/positive/*set/kind=to_symbol/*_a_clone"]
  Unit_hipGraphClone_hipUserObject_hipGraphUserObject:
    - graph/user_objects/positive/held_by_a_graph
    - graph/user_objects/positive/outlives_its_graph/clone
  Unit_hipGraphClone_hipUserObject_hipGraphUserObject_Negative:
    - graph/user_objects/negative/released_after_its_end
    - graph/user_objects/negative/released_too_often/by_a_graph_that_holds_none
  Unit_hipGraphClone_multi_GPU_test: [graph/clone/positive/on_another_device, "nodes/setters/positive/*set/*_a_clone"]
  Unit_hipGraphCreate_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphcreate.*"
    - graph/lifetime/negative/create_with_flags
  Unit_hipGraphCreate_Positive_Basic: [graph/lifetime/positive/starts_empty]
  Unit_hipGraphCrossDeviceLaunch_CrossStreamDependencyOrdering:
    - graph/launch/positive/across_devices/other_devices_stream
    - graph/order/positive/in_another_devices_stream
  Unit_hipGraphCrossDeviceLaunch_ExplicitNodes:
    - graph/launch/positive/across_devices/other_devices_stream
    - graph/order/positive/in_another_devices_stream
  Unit_hipGraphDebugDotPrint_Argument_Check:
    - "api/nulls/negative/refused/argument=hipgraphdebugdotprint.*"
    - graph/dot/negative
    - graph/dot/positive/describes_the_graph/flags=unknown
  Unit_hipGraphDebugDotPrint_Functional: [graph/dot/positive/describes_the_graph]
  Unit_hipGraphDestroyNode_BasicFunctionality:
    - graph/lifetime/positive/destroy_node
    - nodes/origins/positive/destroyed/by=adder
  Unit_hipGraphDestroyNode_Complx_ChkNumOfNodesNDep: [graph/lifetime/positive/counts_in_a_large_graph/itself]
  Unit_hipGraphDestroyNode_Complx_ChkNumOfNodesNDep_ChldNode: [graph/lifetime/positive/counts_in_a_large_graph/embedded]
  Unit_hipGraphDestroyNode_Complx_ChkNumOfNodesNDep_ClonedGrph: [graph/lifetime/positive/counts_in_a_large_graph/cloned]
  Unit_hipGraphDestroyNode_DestroyDependencyNode:
    - graph/lifetime/positive/destroy_node
    - graph/lifetime/positive/destroyed_node_does_not_run
  Unit_hipGraphDestroyNode_Negative: ["api/nulls/negative/refused/argument=hipgraphdestroynode.*"]
  Unit_hipGraphDestroy_Negative_Parameters: ["api/nulls/negative/refused/argument=hipgraphdestroy.*"]
  Unit_hipGraphDestroy_Positive_Basic: [graph/lifetime/positive/starts_empty]
  Unit_hipGraphDualStreamCapture_HeavyBranchOnSideStream:
    - capture/forks/positive/patterns/forked_twice
    - capture/replay/positive/fork_and_join
    - graph/programs/positive/seeded/feature=capture
  Unit_hipGraphDualStreamCapture_LightBranchOnSideStream:
    - capture/forks/positive/patterns/forked_twice
    - capture/replay/positive/fork_and_join
    - graph/programs/positive/seeded/feature=capture
  Unit_hipGraphEventRecordNodeGetEvent_Functional: [nodes/event/positive/get_recorded_event]
  Unit_hipGraphEventRecordNodeGetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgrapheventrecordnodegetevent.*"
    - nodes/setters/negative/get_wrong_kind/kind=record
  Unit_hipGraphEventRecordNodeSetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgrapheventrecordnodesetevent.*"
    - nodes/setters/negative/set_wrong_kind/kind=record
  Unit_hipGraphEventRecordNodeSetEvent_SetEventProperty:
    - nodes/event/negative/untimed
    - nodes/setters/positive/set/kind=record
  Unit_hipGraphEventRecordNodeSetEvent_SetGet: [nodes/event/positive/get_recorded_event]
  Unit_hipGraphEventWaitNodeGetEvent_Functional: [nodes/event/positive/wait_is_redirected/set]
  Unit_hipGraphEventWaitNodeGetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgrapheventwaitnodegetevent.*"
    - nodes/setters/negative/get_wrong_kind/kind=wait
  Unit_hipGraphEventWaitNodeSetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgrapheventwaitnodesetevent.*"
    - nodes/setters/negative/set_wrong_kind/kind=wait
  Unit_hipGraphEventWaitNodeSetEvent_SetGet: [nodes/event/positive/wait_is_redirected/set]
  Unit_hipGraphEventWaitNodeSetEvent_SetProp: [nodes/event/positive/wait_is_redirected/set]
  Unit_hipGraphExecBatchMemOpNodeSetParams_NegativeTsts:
    - "api/nulls/negative/refused/argument=hipgraphexecbatchmemopnodesetparams.*"
    - "nodes/batch/negative/invalid_batch/*/entry=exec_set"
  Unit_hipGraphExecBatchMemOpNodeSetParams_UpdateTakesEffect: [nodes/setters/positive/exec_set/kind=batch]
  Unit_hipGraphExecBatchMemOpNodeSetParams_WrongNodeType: [nodes/setters/negative/exec_set/kind=batch/wrong_kind]
  Unit_hipGraphExecChildGraphNodeSetParams_BasicFunc: [nodes/setters/positive/exec_set/kind=child]
  Unit_hipGraphExecChildGraphNodeSetParams_ChildTopology:
    - graph/changes/positive/reach_later_launches/field=kernel_function/route=child_setter
    - nodes/child/positive/exec_set_nested
  Unit_hipGraphExecChildGraphNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexecchildgraphnodesetparams.*"
    - nodes/child/negative
  Unit_hipGraphExecChildGraphNodeSetParams_NodeFromUnrelatedGraphRejected: ["nodes/setters/negative/exec_set/*/foreign"]
  Unit_hipGraphExecChildGraphNodeSetParams_UpdateEmbeddedNodes:
    - nodes/child/positive/exec_set_of_an_embedded_node/depth=1
  Unit_hipGraphExecChildGraphNodeSetParams_UpdateNestedChildGraphNodes:
    - nodes/child/positive/exec_set_of_an_embedded_node/depth=2
  Unit_hipGraphExecDestroy_Negative_Parameters: ["api/nulls/negative/refused/argument=hipgraphexecdestroy.*"]
  Unit_hipGraphExecDestroy_Positive_Basic:
    - "graph/copies/positive/executables_share_nothing/*/destroyed"
    - graph/instantiate/positive/is_a_snapshot/sibling_destroyed
  Unit_hipGraphExecEventRecordNodeSetEvent_Functional:
    - "nodes/event/positive/seen_from_outside/made_by=adders/*/replaced_event"
    - nodes/setters/positive/exec_set/kind=record
  Unit_hipGraphExecEventRecordNodeSetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexeceventrecordnodesetevent.*"
    - nodes/setters/negative/exec_set/kind=record
  Unit_hipGraphExecEventRecordNodeSetEvent_Positive_DifferentDevices: [nodes/event/positive/event_of_another_device]
  Unit_hipGraphExecEventRecordNodeSetEvent_VerifyEventNotChanged: [nodes/event/positive/get_recorded_event]
  Unit_hipGraphExecEventWaitNodeSetEvent_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexeceventwaitnodesetevent.*"
    - nodes/setters/negative/exec_set/kind=wait
  Unit_hipGraphExecEventWaitNodeSetEvent_SetAndVerifyMemory: [nodes/event/positive/wait_is_redirected/exec_set]
  Unit_hipGraphExecEventWaitNodeSetEvent_VerifyEventNotChanged: [nodes/event/positive/wait_is_redirected/exec_set]
  Unit_hipGraphExecExternalSemaphoresNodeSetParams_Negative_InvalidArgs: ["nodes/semaphores/negative/nulls/exec_set_*"]
  Unit_hipGraphExecExternalSemaphoresSignalNodeSetParams_Positive_Basic:
    - nodes/semaphores/positive/signals/entry=exec_set
  Unit_hipGraphExecExternalSemaphoresSignalNodeSetParams_Vulkan_Negative_Parameters:
    - nodes/semaphores/negative/nulls/exec_set_signal
  Unit_hipGraphExecExternalSemaphoresSignalNodeSetParams_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/signals/entry=exec_set
  Unit_hipGraphExecExternalSemaphoresSignalNodeSetParams_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/signals/entry=exec_set
  Unit_hipGraphExecExternalSemaphoresWaitNodeSetParams_Positive_Basic: [nodes/semaphores/positive/waits/entry=exec_set]
  Unit_hipGraphExecExternalSemaphoresWaitNodeSetParams_Vulkan_Negative_Parameters:
    - nodes/semaphores/negative/nulls/exec_set_wait
  Unit_hipGraphExecExternalSemaphoresWaitNodeSetParams_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/waits/entry=exec_set
  Unit_hipGraphExecExternalSemaphoresWaitNodeSetParams_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/waits/entry=exec_set
  Unit_hipGraphExecGetFlags_Negative: ["api/nulls/negative/refused/argument=hipgraphexecgetflags.*"]
  Unit_hipGraphExecGetFlags_Positive:
    - graph/instantiate/positive/flags_of_the_params_read_back
    - graph/instantiate/positive/flags_read_back
  Unit_hipGraphExecGetId_Positive_NoReuseAfterDestroy: [graph/ids/positive/of_graphs]
  Unit_hipGraphExecGetId_Positive_SharesCounterWithGraphId: [graph/ids/positive/of_graphs]
  Unit_hipGraphExecGetId_Positive_StableAfterUpdateAndLaunch: [graph/ids/positive/of_graphs]
  Unit_hipGraphExecHostNodeSetParams_BasicFunc:
    - nodes/host/positive/exec_set_function
    - nodes/setters/positive/exec_set/kind=host/of_the_graph
  Unit_hipGraphExecHostNodeSetParams_ClonedGraphWithHostNode: [nodes/setters/positive/exec_set/kind=host/of_a_clone]
  Unit_hipGraphExecHostNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexechostnodesetparams.*"
    - nodes/host/negative/null_function/entry=exec_set
    - nodes/setters/negative/exec_set/kind=host
  Unit_hipGraphExecKernelNodeSetParams_DisabledBatchHead:
    - graph/enable/positive/set_beside_a_disabled_node/disabled=first
  Unit_hipGraphExecKernelNodeSetParams_DisabledNeighborInBatch:
    - graph/enable/positive/set_beside_a_disabled_node/disabled=neighbour
  Unit_hipGraphExecKernelNodeSetParams_Functional:
    - nodes/kernel/positive/exec_set_function
    - nodes/setters/positive/exec_set/kind=kernel
  Unit_hipGraphExecKernelNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexeckernelnodesetparams.*"
    - "nodes/kernel/negative/invalid_launch/mistake=null_*/entry=exec_set"
    - nodes/setters/negative/exec_set/kind=kernel
  Unit_hipGraphExecMemcpyNodeSetParams1D_CaptureTransitions: [nodes/sorts/positive/copy_moves_between_memories]
  Unit_hipGraphExecMemcpyNodeSetParams1D_Functional:
    - nodes/setters/positive/exec_set/kind=copy_1d
    - nodes/varieties/positive/sizes/work=copy/by=exec_set
    - nodes/varieties/positive/sizes/work=download/by=exec_set
    - nodes/varieties/positive/sizes/work=upload/by=exec_set
  Unit_hipGraphExecMemcpyNodeSetParams1D_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparams1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=exec_set"
    - memcpy/linear/negative/onto_itself/entry=exec_set
  Unit_hipGraphExecMemcpyNodeSetParams1D_Negative_Changing_Memcpy_Direction: [memcpy/linear/negative/exec_set_direction]
  Unit_hipGraphExecMemcpyNodeSetParams1D_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparams1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParams1D_Positive_Basic:
    - nodes/setters/positive/exec_set/kind=copy_1d
    - nodes/varieties/positive/sizes/work=copy/by=exec_set
    - nodes/varieties/positive/sizes/work=download/by=exec_set
    - nodes/varieties/positive/sizes/work=upload/by=exec_set
  Unit_hipGraphExecMemcpyNodeSetParams1D_SdmaMemcpyOrderedAfterProducer: [memcpy/linear/positive/by_a_copy_engine]
  Unit_hipGraphExecMemcpyNodeSetParams1D_SdmaMemcpyOrderedAfterProducer_Child: [memcpy/linear/positive/by_a_copy_engine]
  Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_CaptureDemotion:
    - nodes/sorts/positive/copy_moves_between_memories
    - nodes/sorts/positive/in_an_executable/setter=from_symbol
  Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_Functional:
    - nodes/setters/positive/exec_set/kind=from_symbol
    - "nodes/varieties/positive/typed/work=from_symbol*/by=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamsfromsymbol.*"
    - memcpy/symbol/negative/exec_set_limits/direction=from
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=exec_set"
    - memcpy/symbol/negative/symbol_on_both_sides/direction=from/entry=exec_set
  Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamsfromsymbol.*"
    - memcpy/symbol/negative/exec_set_limits/direction=from
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_Positive_Basic:
    - nodes/setters/positive/exec_set/kind=from_symbol
    - "nodes/varieties/positive/typed/work=from_symbol*/by=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParamsToSymbol_Functional:
    - nodes/setters/positive/exec_set/kind=to_symbol
    - "nodes/varieties/positive/typed/work=to_symbol*/by=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParamsToSymbol_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamstosymbol.*"
    - memcpy/symbol/negative/exec_set_limits/direction=to
    - "memcpy/symbol/negative/invalid_copy/direction=to/*/entry=exec_set"
    - memcpy/symbol/negative/symbol_on_both_sides/direction=to/entry=exec_set
  Unit_hipGraphExecMemcpyNodeSetParamsToSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamstosymbol.*"
    - memcpy/symbol/negative/exec_set_limits/direction=to
    - "memcpy/symbol/negative/invalid_copy/direction=to/*/entry=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParamsToSymbol_Positive_Basic:
    - nodes/setters/positive/exec_set/kind=to_symbol
    - "nodes/varieties/positive/typed/work=to_symbol*/by=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParams_Functional:
    - nodes/setters/positive/exec_set/kind=copy_3d
    - nodes/varieties/positive/pitched/by=exec_set/typed/work=from_array
    - nodes/varieties/positive/pitched/by=exec_set/typed/work=to_array
  Unit_hipGraphExecMemcpyNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparams.*"
    - memcpy/pitched/negative/exec_set_limits/empty
    - "memcpy/pitched/negative/invalid_copy/*/entry=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParams_Negative_Changing_Memcpy_Direction:
    - memcpy/pitched/negative/exec_set_limits/reversed
  Unit_hipGraphExecMemcpyNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparams.*"
    - "memcpy/pitched/negative/invalid_copy/*/entry=exec_set"
  Unit_hipGraphExecMemcpyNodeSetParams_Positive_Basic:
    - memcpy/pitched/positive/exec_set_other_allocations
    - nodes/setters/positive/exec_set/kind=copy_3d
  Unit_hipGraphExecMemsetNodeSetParams_FlatAlloc_2D: [nodes/memset/positive/updates_rows_of_plain_memory/exec_set]
  Unit_hipGraphExecMemsetNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecmemsetnodesetparams.*"
    - nodes/memset/negative/exec_set_limits/another_device
    - "nodes/memset/negative/invalid_fill/*/entry=exec_set"
  Unit_hipGraphExecMemsetNodeSetParams_Negative_Updating_Non1D_Node:
    - nodes/memset/negative/exec_set_limits/another_height
  Unit_hipGraphExecMemsetNodeSetParams_Positive_Basic:
    - nodes/setters/positive/exec_set/kind=memset
    - nodes/varieties/positive/sizes/work=bytes/by=exec_set
    - nodes/varieties/positive/sizes/work=shorts/by=exec_set
    - nodes/varieties/positive/sizes/work=words/by=exec_set
  Unit_hipGraphExecNodeSetParams_Memset_FlatAlloc_2D:
    - nodes/memset/positive/updates_rows_of_plain_memory/exec_set
    - nodes/varieties/positive/pitched/by=exec_set/generic/work=many_rows
  Unit_hipGraphExecNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphexecnodesetparams.*"
    - nodes/generic/negative/unknown_type/entry=exec_set
  Unit_hipGraphExecNodeSetParams_Positive: ["nodes/generic/positive/does_the_work/*/exec_set"]
  Unit_hipGraphExecUpdate_2DMemset_ShapeChange_Negative: [graph/changes/negative/rows_of_a_memset]
  Unit_hipGraphExecUpdate_2DMemset_ValueAndDst_Positive:
    - nodes/memset/positive/updates_rows_of_plain_memory/whole_graph
  Unit_hipGraphExecUpdate_3DMemset_AllocationExtent: [graph/update/positive/moves_a_3d_memset]
  Unit_hipGraphExecUpdate_CapturedMemcpyAndKernel:
    - graph/routes/positive/captured_twice/call=hipmemcpyasync
    - nodes/origins/positive/changed/by=capture/through=update/kernel
  Unit_hipGraphExecUpdate_ChildGraphKernelParams:
    - graph/update/positive/applies_new_work/kind=child
    - graph/update/positive/reaches_nested_children/kind=kernel
  Unit_hipGraphExecUpdate_CooperativeTransition: [graph/update/positive/changes_the_kernel/from_cooperative]
  Unit_hipGraphExecUpdate_DisabledNodeInBatch:
    - graph/changes/positive/mixed_with_disabling/field=kernel_value/route=whole_graph
    - graph/update/positive/keeps_a_node_disabled
  Unit_hipGraphExecUpdate_FlatAlloc_2DMemset_ChildGraph: [nodes/memset/positive/updates_rows_of_plain_memory/in_a_child]
  Unit_hipGraphExecUpdate_FlatAlloc_2DMemset_Idempotent:
    - nodes/memset/positive/updates_rows_of_plain_memory/whole_graph
  Unit_hipGraphExecUpdate_Functional: [graph/update/positive/applies_new_work, graph/update/positive/between_launches]
  Unit_hipGraphExecUpdate_Functional_KernelFunction_Changed:
    - "graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_*"
    - graph/update/positive/changes_the_kernel
  Unit_hipGraphExecUpdate_IdenticalParamsIdempotent:
    - graph/changes/positive/by_an_identical_graph
    - graph/update/positive/between_launches/own_graph
  Unit_hipGraphExecUpdate_MemcpyNodeToSymbol: [graph/update/positive/applies_new_work/kind=to_symbol]
  Unit_hipGraphExecUpdate_Negative_Basic: ["api/nulls/negative/refused/argument=hipgraphexecupdate.*"]
  Unit_hipGraphExecUpdate_Negative_CountDiffer: ["graph/update/negative/different_graph/one_*"]
  Unit_hipGraphExecUpdate_Negative_Dependent_NodesDiffer:
    - graph/edits/negative
    - graph/update/negative/different_graph/one_edge_more
  Unit_hipGraphExecUpdate_Negative_Functional_CountDiffer_1: ["graph/update/negative/different_graph/one_node_*"]
  Unit_hipGraphExecUpdate_Negative_Functional_CountDiffer_2: ["graph/update/negative/different_graph/one_node_*"]
  Unit_hipGraphExecUpdate_Negative_Functional_ParametersChanged: [graph/update/negative/copy_direction]
  Unit_hipGraphExecUpdate_Negative_MultiDevice_Context_Changed: [graph/update/negative/kernel_on_another_device]
  Unit_hipGraphExecUpdate_Negative_NodeType_Changed:
    - graph/update/negative/different_graph/another_type
    - workloads/llama_cpp/positive/another_operation
  Unit_hipGraphExecUpdate_Negative_TypeChange: [graph/update/negative/different_graph/another_type]
  Unit_hipGraphExecUpdate_PacketRefresh:
    - graph/arguments/positive/kernel_arguments_are_copied/by=update
    - "graph/changes/positive/reach_later_launches/field=kernel_*/route=whole_graph/*/when=in_flight"
  Unit_hipGraphExecUpdate_RebuildWithDisabledNodeKeepsSync:
    - graph/order/positive/after_a_copy_has_moved_in_a_deep_graph
  Unit_hipGraphExecUpdate_ReorderedDependencies:
    - graph/changes/positive/with_edges_added_in_another_order
    - graph/update/positive/reordered_dependencies
  Unit_hipGraphExecUpdate_RewiredDependencies_Negative: [graph/edits/negative/update_with_an_edge_moved]
  Unit_hipGraphExternalSemaphoresNodeParams_Negative_NullNode:
    - "nodes/semaphores/negative/nulls/get_*"
    - "nodes/semaphores/negative/nulls/set_*"
  Unit_hipGraphExternalSemaphoresSignalNodeGetParams_Negative_Parameters: [nodes/semaphores/negative/nulls/get_signal]
  Unit_hipGraphExternalSemaphoresSignalNodeSetParams_Positive_Basic: [nodes/semaphores/positive/signals/entry=set]
  Unit_hipGraphExternalSemaphoresSignalNodeSetParams_Vulkan_Negative_Parameters:
    - nodes/semaphores/negative/nulls/set_signal
  Unit_hipGraphExternalSemaphoresSignalNodeSetParams_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/signals/entry=set
  Unit_hipGraphExternalSemaphoresSignalNodeSetParams_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/signals/entry=set
  Unit_hipGraphExternalSemaphoresWaitNodeGetParams_Negative_Parameters: [nodes/semaphores/negative/nulls/get_wait]
  Unit_hipGraphExternalSemaphoresWaitNodeSetParams_Positive_Basic: [nodes/semaphores/positive/waits/entry=set]
  Unit_hipGraphExternalSemaphoresWaitNodeSetParams_Vulkan_Negative_Parameters:
    - nodes/semaphores/negative/nulls/set_wait
  Unit_hipGraphExternalSemaphoresWaitNodeSetParams_Vulkan_Positive_Multiple_Semaphores:
    - nodes/semaphores/positive/waits/entry=set
  Unit_hipGraphExternalSemaphoresWaitNodeSetParams_Vulkan_Positive_Timeline_Semaphore:
    - nodes/semaphores/positive/waits/entry=set
  Unit_hipGraphGetEdges_Negative_Parameters: ["api/nulls/negative/refused/argument=hipgraphgetedges.*"]
  Unit_hipGraphGetEdges_Positive_CapturedStream:
    - capture/replay/positive/fork_and_join
    - capture/replay/positive/mixed_work
  Unit_hipGraphGetEdges_Positive_Functional:
    - graph/queries/positive/edges_fill_what_fits
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphGetId_Positive_ClonedGraphHasDifferentId: [graph/ids/positive/of_graphs]
  Unit_hipGraphGetId_Positive_EmbeddedChildGraphHasDifferentId: [graph/ids/positive/of_graphs]
  Unit_hipGraphGetId_Positive_NoReuseAfterDestroy: [graph/ids/positive/of_graphs]
  Unit_hipGraphGetId_Positive_StableAfterNodeRemoval: [graph/ids/positive/of_graphs]
  Unit_hipGraphGetId_Positive_UniqueAcrossGraphs: [graph/ids/positive/of_graphs]
  Unit_hipGraphGetNodes_Negative_Parameters: ["api/nulls/negative/refused/argument=hipgraphgetnodes.*"]
  Unit_hipGraphGetNodes_Positive_CapturedStream:
    - capture/replay/positive/fork_and_join
    - capture/replay/positive/mixed_work
  Unit_hipGraphGetNodes_Positive_Functional:
    - graph/lifetime/positive/starts_empty
    - graph/queries/positive/fill_what_fits/query=nodes
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphGetRootNodes_CapturedStream: [capture/replay/positive/fork_and_join, capture/replay/positive/mixed_work]
  Unit_hipGraphGetRootNodes_Complx_NRootNodesAsChildGraph: [graph/lifetime/positive/counts_in_a_large_graph/embedded]
  Unit_hipGraphGetRootNodes_Complx_NumRootNodes:
    - graph/lifetime/positive/counts_in_a_large_graph/itself
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphGetRootNodes_Complx_NumRootNodes_ClonedGrph:
    - graph/clone/positive/keeps_the_shape
    - graph/lifetime/positive/counts_in_a_large_graph/cloned
  Unit_hipGraphGetRootNodes_Functional:
    - graph/queries/positive/fill_what_fits/query=roots
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphGetRootNodes_Negative_Parameters: ["api/nulls/negative/refused/argument=hipgraphgetrootnodes.*"]
  Unit_hipGraphGetRootNodes_ParamValidation:
    - "api/nulls/negative/refused/argument=hipgraphgetrootnodes.*"
    - graph/lifetime/positive/starts_empty
    - graph/queries/positive/fill_what_fits/query=roots
  Unit_hipGraphGetRootNodes_Positive_CapturedStream:
    - capture/replay/positive/fork_and_join
    - capture/replay/positive/mixed_work
  Unit_hipGraphGetRootNodes_Positive_Functional:
    - graph/queries/positive/fill_what_fits/query=roots
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphHostNodeGetParams_BasicFunc: [nodes/origins/positive/read/by=adder/host]
  Unit_hipGraphHostNodeGetParams_ClonedGraphWithHostNode:
    - nodes/host/positive/set_params
    - nodes/origins/positive/read/by=clone/host
  Unit_hipGraphHostNodeGetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphhostnodegetparams.*"
    - nodes/setters/negative/get_wrong_kind/kind=host
  Unit_hipGraphHostNodeGetParams_SetParams: [nodes/host/positive/set_params]
  Unit_hipGraphHostNodeSetParams_BasicFunc:
    - nodes/host/positive/set_params
    - nodes/setters/positive/set/kind=host/in_the_graph
  Unit_hipGraphHostNodeSetParams_ClonedGraphWithHostNode: [nodes/setters/positive/set/kind=host/in_a_clone]
  Unit_hipGraphHostNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphhostnodesetparams.*"
    - nodes/host/negative/null_function/entry=set
    - nodes/setters/negative/set_wrong_kind/kind=host
  Unit_hipGraphInstantiateWithFlags_AutoFreeOnLaunchDoubleKernel: [nodes/memory/positive/auto_free]
  Unit_hipGraphInstantiateWithFlags_AutoFreeOnLaunchFillKernel: [nodes/memory/positive/auto_free]
  Unit_hipGraphInstantiateWithFlags_AutoFreeOnLaunchInLoop: [nodes/memory/positive/auto_free]
  Unit_hipGraphInstantiateWithFlags_DependencyGraph:
    - graph/arguments/positive/structs_and_lists_are_copied
    - graph/instantiate/positive/gives_a_working_executable/form=with_flags
  Unit_hipGraphInstantiateWithFlags_DependencyGraphDeviceCtxtChg:
    - graph/instantiate/positive/gives_a_working_executable/form=with_flags
    - graph/launch/positive/across_devices
  Unit_hipGraphInstantiateWithFlags_FlagAutoFreeOnLaunch_check: [nodes/memory/positive/auto_free]
  Unit_hipGraphInstantiateWithFlags_Negative:
    - "api/nulls/negative/refused/argument=hipgraphinstantiatewithflags.*"
    - graph/instantiate/negative/unknown_flag
  Unit_hipGraphInstantiateWithFlags_StreamCapture: [graph/instantiate/positive/captured_graph/form=with_flags]
  Unit_hipGraphInstantiateWithFlags_StreamCaptureDeviceContextChg:
    - graph/instantiate/positive/captured_graph/form=with_flags
    - graph/launch/positive/across_devices
  Unit_hipGraphInstantiateWithFlags_WithDefaultAndAutoFreeOnLaunch:
    - nodes/lifetimes/negative/relaunch_without_a_free
    - nodes/lifetimes/positive/instantiated_again
    - nodes/memory/positive/auto_free
  Unit_hipGraphInstantiateWithParams_DependencyGraph:
    - graph/instantiate/positive/gives_a_working_executable/form=with_params
    - graph/instantiate/positive/reports_success
  Unit_hipGraphInstantiateWithParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphinstantiatewithparams.*"
    - graph/instantiate/negative/unknown_flag_in_params
  Unit_hipGraphInstantiateWithParams_StreamCapture: [graph/instantiate/positive/captured_graph/form=with_params]
  Unit_hipGraphInstantiate_Basic:
    - graph/instantiate/positive/empty_graph
    - graph/instantiate/positive/gives_a_working_executable/form=plain
  Unit_hipGraphInstantiate_InvalidCyclicGraph:
    - graph/instantiate/negative/cycle
    - graph/instantiate/negative/cycle_in_a_child
  Unit_hipGraphInstantiate_Negative: ["api/nulls/negative/refused/argument=hipgraphinstantiate.*"]
  Unit_hipGraphInstantiate_functionalScenarios:
    - golden/bundles/positive/replays/bundle=redundant_edges
    - graph/copies/positive/executable_outlives_its_graph
    - graph/histories/positive/after_its_graph_is_gone
    - graph/instantiate/positive/is_a_snapshot
  Unit_hipGraphKernelNodeCopyAttributes_Attribute_Negative:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodecopyattributes.*"
  Unit_hipGraphKernelNodeCopyAttributes_Functional: [nodes/attributes/positive/are_copied]
  Unit_hipGraphKernelNodeCopyAttributes_MultiAttr:
    - nodes/attributes/positive/are_copied
    - nodes/attributes/positive/cooperative_is_copied
    - nodes/attributes/positive/reads_back/two_at_once
  Unit_hipGraphKernelNodeGetAttribute_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodegetattribute.*"
    - nodes/attributes/negative/wrong_node_or_id
  Unit_hipGraphKernelNodeGetParams_Functional: [nodes/kernel/positive/get_params]
  Unit_hipGraphKernelNodeGetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodegetparams.*"
    - nodes/setters/negative/get_wrong_kind/kind=kernel
  Unit_hipGraphKernelNodeGetSetParams_Functional: [nodes/kernel/positive/get_params]
  Unit_hipGraphKernelNodePriority_CaptureStreamPriorityCopied: [nodes/attributes/positive/priority_is_captured]
  Unit_hipGraphKernelNodePriority_ChildGraphWithFlag: [nodes/attributes/positive/mixed_priorities_keep_edges/depth=1]
  Unit_hipGraphKernelNodePriority_ForkJoinWithFlag: [nodes/attributes/positive/mixed_priorities_keep_edges/depth=0]
  Unit_hipGraphKernelNodeSetAttribute_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodesetattribute.*"
    - nodes/attributes/negative/invalid_window
    - nodes/attributes/negative/wrong_node_or_id
  Unit_hipGraphKernelNodeSetAttribute_Negative_Priority_OutOfRange: [nodes/attributes/negative/priority_out_of_range]
  Unit_hipGraphKernelNodeSetAttribute_Positive_AccessPolicyWindow: [nodes/attributes/positive/reads_back/access_window]
  Unit_hipGraphKernelNodeSetAttribute_Positive_Cooperative: [nodes/attributes/positive/reads_back/cooperative]
  Unit_hipGraphKernelNodeSetAttribute_Positive_Priority: [nodes/attributes/positive/reads_back/priority]
  Unit_hipGraphKernelNodeSetAttribute_Priority: [nodes/attributes/positive/reads_back/priority]
  Unit_hipGraphKernelNodeSetParams_Functional: [nodes/setters/positive/set/kind=kernel]
  Unit_hipGraphKernelNodeSetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphkernelnodesetparams.*"
    - "nodes/kernel/negative/invalid_launch/mistake=null_*/entry=set"
    - nodes/setters/negative/set_wrong_kind/kind=kernel
  Unit_hipGraphLaunch_Functional_MultipleLaunch:
    - "graph/launch/positive/back_to_back/*/directly"
    - graph/repetition/positive/launches/by=plain
  Unit_hipGraphLaunch_Functional_multidevice_test: [graph/launch/positive/on_the_second_device]
  Unit_hipGraphLaunch_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphlaunch.*"
    - graph/launch/negative/destroyed_executable/launch
  Unit_hipGraphLaunch_Positive: [graph/launch/positive/is_ordered_with_its_stream]
  Unit_hipGraphLaunch_SdmaMemcpyOrderedAfterProducer: [memcpy/linear/positive/by_a_copy_engine]
  Unit_hipGraphLaunch_SdmaMemcpyOrderedAfterProducer_Child: [memcpy/linear/positive/by_a_copy_engine]
  Unit_hipGraphMemFreeNodeGetParams_InvalidArgs:
    - "api/nulls/negative/refused/argument=hipgraphmemfreenodegetparams.*"
    - nodes/setters/negative/get_wrong_kind/kind=free
  Unit_hipGraphMemFreeNodeGetParams_ValidArgs: [nodes/memory/positive/get_params]
  Unit_hipGraphMem_Alloc_Free_NodeGetParams_Functional: [nodes/memory/positive/get_params]
  Unit_hipGraphMem_Alloc_Free_NodeGetParams_Functional_2:
    - nodes/memory/positive/get_params
    - nodes/memory/positive/many_allocations
  Unit_hipGraphMem_Alloc_Free_NodeGetParams_Functional_3:
    - nodes/memory/positive/access_list
    - nodes/memory/positive/allocate_use_free/runtime_free
    - nodes/memory/positive/pool_properties
  Unit_hipGraphMem_Alloc_Free_NodeGetParams_Functional_MultiDevice:
    - nodes/memory/positive/get_params
    - nodes/memory/positive/pool_on_another_device
  Unit_hipGraphMem_Alloc_Free_NodeGetParams_Negative:
    - "api/nulls/negative/refused/argument=hipgraphmemallocnodegetparams.*"
    - "api/nulls/negative/refused/argument=hipgraphmemfreenodegetparams.*"
    - nodes/setters/negative/get_wrong_kind/kind=alloc
    - nodes/setters/negative/get_wrong_kind/kind=free
  Unit_hipGraphMemcpyNodeGetParams_Functional: [memcpy/pitched/positive/get_params]
  Unit_hipGraphMemcpyNodeGetParams_Negative: ["api/nulls/negative/refused/argument=hipgraphmemcpynodegetparams.*"]
  Unit_hipGraphMemcpyNodeGetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodegetparams.*"
    - memcpy/pitched/negative/get_destroyed_node
  Unit_hipGraphMemcpyNodeSetParams1D_Functional:
    - memcpy/linear/positive/set_params
    - nodes/setters/positive/set/kind=copy_1d
  Unit_hipGraphMemcpyNodeSetParams1D_Negative:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparams1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=set"
    - memcpy/linear/negative/onto_itself/entry=set
  Unit_hipGraphMemcpyNodeSetParams1D_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparams1d.*"
    - "memcpy/linear/negative/invalid_copy/*/entry=set"
  Unit_hipGraphMemcpyNodeSetParams1D_Positive_Basic:
    - memcpy/linear/positive/set_params
    - nodes/setters/positive/set/kind=copy_1d
  Unit_hipGraphMemcpyNodeSetParams1D_SymbolRetarget: [memcpy/linear/positive/set_in_another_form/added=symbol]
  Unit_hipGraphMemcpyNodeSetParamsFromSymbol_Negative:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparamsfromsymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=set"
    - memcpy/symbol/negative/symbol_on_both_sides/direction=from/entry=set
  Unit_hipGraphMemcpyNodeSetParamsFromSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparamsfromsymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=from/*/entry=set"
  Unit_hipGraphMemcpyNodeSetParamsFromSymbol_Positive_Basic:
    - memcpy/symbol/positive/set_to_another_kind
    - nodes/setters/positive/set/kind=from_symbol
    - "nodes/varieties/positive/typed/work=from_symbol*/by=set"
  Unit_hipGraphMemcpyNodeSetParamsToSymbol_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparamstosymbol.*"
    - "memcpy/symbol/negative/invalid_copy/direction=to/*/entry=set"
  Unit_hipGraphMemcpyNodeSetParamsToSymbol_Positive_Basic:
    - memcpy/symbol/positive/set_to_another_kind
    - nodes/setters/positive/set/kind=to_symbol
    - "nodes/varieties/positive/typed/work=to_symbol*/by=set"
  Unit_hipGraphMemcpyNodeSetParams_CrossKind:
    - memcpy/linear/positive/set_in_another_form/added=1d
    - memcpy/linear/positive/set_in_another_form/added=3d
    - nodes/origins/positive/copy_read/by=linear_adder
  Unit_hipGraphMemcpyNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemcpynodesetparams.*"
    - "memcpy/pitched/negative/invalid_copy/*/entry=set"
  Unit_hipGraphMemcpyNodeSetParams_Positive_Basic:
    - memcpy/pitched/positive/get_params
    - nodes/setters/positive/set/kind=copy_3d
    - nodes/varieties/positive/pitched/by=set/typed/work=downloaded_box
    - nodes/varieties/positive/pitched/by=set/typed/work=from_array
    - nodes/varieties/positive/pitched/by=set/typed/work=to_array
    - nodes/varieties/positive/pitched/by=set/typed/work=uploaded_box
  Unit_hipGraphMemsetNodeGetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemsetnodegetparams.*"
  Unit_hipGraphMemsetNodeSetParams_FlatAlloc_2D_Positive: [nodes/memset/positive/updates_rows_of_plain_memory/set]
  Unit_hipGraphMemsetNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphmemsetnodesetparams.*"
    - "nodes/memset/negative/invalid_fill/*/entry=set"
  Unit_hipGraphMemsetNodeSetParams_PitchedAlloc_OverExtent_Negative:
    - nodes/memset/negative/invalid_fill/mistake=row_past_allocation/entry=set
    - nodes/memset/negative/invalid_fill/mistake=rows_past_allocation/entry=set
  Unit_hipGraphMemsetNodeSetParams_Positive_Basic:
    - nodes/memset/positive/get_params/after_set
    - nodes/setters/positive/set/kind=memset
    - nodes/varieties/positive/pitched/by=set/typed/work=many_rows
  Unit_hipGraphMultiDevice: ["workloads/gromacs/positive/md_steps/*/two_devices"]
  Unit_hipGraphNodeFindInClone_Functional: [graph/clone/positive/find_in_clone]
  Unit_hipGraphNodeFindInClone_MultipleClone: [graph/clone/positive/find_in_clone]
  Unit_hipGraphNodeFindInClone_Negative:
    - "api/nulls/negative/refused/argument=hipgraphnodefindinclone.*"
    - graph/clone/negative/find_in_clone
  Unit_hipGraphNodeGetDependencies_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphnodegetdependencies.*"
  Unit_hipGraphNodeGetDependencies_Positive_Functional:
    - graph/queries/positive/fill_what_fits/query=dependencies
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphNodeGetDependentNodes_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphnodegetdependentnodes.*"
  Unit_hipGraphNodeGetDependentNodes_Positive_Functional:
    - graph/queries/positive/fill_what_fits/query=dependents
    - graph/queries/positive/reflect_the_graph
  Unit_hipGraphNodeGetEnabled_Functional_Basic: [graph/enable/negative/other_kinds, graph/enable/positive/switches]
  Unit_hipGraphNodeGetEnabled_Negative_Functional:
    - "api/nulls/negative/refused/argument=hipgraphnodegetenabled.*"
    - graph/enable/negative/unknown_node
  Unit_hipGraphNodeGetLocalId_Positive_CapturedStream: [graph/ids/positive/of_nodes/captured]
  Unit_hipGraphNodeGetLocalId_Positive_ChildGraphNode: [graph/ids/positive/of_nodes/as_added]
  Unit_hipGraphNodeGetLocalId_Positive_ClonedGraphPreservesIds: [graph/ids/positive/of_nodes/in_a_clone]
  Unit_hipGraphNodeGetLocalId_Positive_RemovalPreservesAndAdvancesIds: [graph/ids/positive/of_nodes/after_a_removal]
  Unit_hipGraphNodeGetLocalId_Positive_RestartsForEachGraph: [graph/ids/positive/of_nodes/as_added]
  Unit_hipGraphNodeGetLocalId_Positive_StartsAtZeroAndIncrements: [graph/ids/positive/of_nodes/as_added]
  Unit_hipGraphNodeGetToolsId_Positive_ChildGraphNodeUsesParentGraphId: [graph/ids/positive/of_nodes/as_added]
  Unit_hipGraphNodeGetToolsId_Positive_EncodesGraphIdAndLocalId: [graph/ids/positive/of_nodes/as_added]
  Unit_hipGraphNodeGetToolsId_Positive_EncodingHoldsForClonedGraph: [graph/ids/positive/of_nodes/in_a_clone]
  Unit_hipGraphNodeGetType_ClonedGraph_InThread_WithDependencies:
    - graph/clone/positive/find_in_clone
    - graph/queries/positive/node_type_elsewhere
  Unit_hipGraphNodeGetType_Functional: [graph/queries/positive/node_type]
  Unit_hipGraphNodeGetType_Negative: ["api/nulls/negative/refused/argument=hipgraphnodegettype.*"]
  Unit_hipGraphNodeGetType_NodeType: [graph/queries/positive/node_type]
  Unit_hipGraphNodeGetType_NodeTypeOfChildGraph:
    - graph/queries/positive/node_type_elsewhere
    - nodes/child/positive/keeps_its_type
  Unit_hipGraphNodeGetType_NodeTypeOfChildGraph_WithDependency:
    - graph/queries/positive/node_type_elsewhere
    - nodes/child/positive/keeps_its_type
  Unit_hipGraphNodeGetType_NodeTypeOfClonedGraph_NodeTypeInThread:
    - graph/clone/positive/find_in_clone
    - graph/queries/positive/node_type_elsewhere
  Unit_hipGraphNodeSetEnabled_Functional_Basic: [graph/enable/negative/other_kinds, graph/enable/positive/switches]
  Unit_hipGraphNodeSetEnabled_Functional_KernelNode: [graph/enable/positive/switches/kind=kernel]
  Unit_hipGraphNodeSetEnabled_Functional_MemCpy: ["graph/enable/positive/switches/kind=copy_*"]
  Unit_hipGraphNodeSetEnabled_Functional_MemSet: [graph/enable/positive/switches/kind=memset]
  Unit_hipGraphNodeSetEnabled_Negative_Functional:
    - "api/nulls/negative/refused/argument=hipgraphnodesetenabled.*"
    - graph/enable/negative/unknown_node
  Unit_hipGraphNodeSetParams_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphnodesetparams.*"
    - nodes/generic/negative/unknown_type/entry=set
  Unit_hipGraphNodeSetParams_Positive: ["nodes/generic/positive/does_the_work/*/set"]
  Unit_hipGraphReleaseUserObject_Negative:
    - "api/nulls/negative/refused/argument=hipgraphreleaseuserobject.*"
    - graph/user_objects/negative/counts_and_flags/graph_releases_none
  Unit_hipGraphRemoveDependenciesPositive_CapturedStream: [graph/edges/positive/removed_after_capture]
  Unit_hipGraphRemoveDependencies_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphremovedependencies.*"
    - graph/edges/negative/remove
  Unit_hipGraphRemoveDependencies_Positive_ChangeComputeFunc: [graph/edges/positive/rewired]
  Unit_hipGraphRemoveDependencies_Positive_Functional: [graph/edges/positive/removed]
  Unit_hipGraphRemoveDependencies_Positive_Parameters:
    - "graph/edges/positive/count_of_zero/remove_*"
    - graph/edges/positive/removed
  Unit_hipGraphRetainUserObject_Functional_1:
    - "graph/user_objects/positive/counts_are_exact/*/by_a_graph"
    - graph/user_objects/positive/held_by_a_graph
  Unit_hipGraphRetainUserObject_Functional_2:
    - "graph/user_objects/positive/counts_are_exact/*/by_a_graph"
    - graph/user_objects/positive/held_by_a_graph
  Unit_hipGraphRetainUserObject_Negative:
    - "api/nulls/negative/refused/argument=hipgraphretainuserobject.*"
    - "graph/user_objects/negative/counts_and_flags/graph_retains_*"
  Unit_hipGraphRetainUserObject_Negative_Basic: [graph/user_objects/negative/excess_release_is_ignored/by_a_graph]
  Unit_hipGraphSegmentOrdering_DisabledJoinHead:
    - graph/enable/positive/disabled_join_keeps_order
    - graph/order/positive/around_disabled_nodes
  Unit_hipGraphSegmentOrdering_EmptyNodeCrossStreamCompletion:
    - graph/order/positive/between_kinds/from=empty
    - nodes/empty/positive/does_not_end_the_launch_early
  Unit_hipGraphSegmentOrdering_ForkSeesLaunchStreamWrites: ["graph/order/positive/within_the_stream/*/roots"]
  Unit_hipGraphSegmentOrdering_LongChainBatches:
    - graph/repetition/positive/every_form_keeps_edges
    - graph/replay/positive/reads_fresh_data/writer=kernel
  Unit_hipGraphSegmentOrdering_SameLevelPeers:
    - graph/order/positive/after_the_last_launch
    - graph/order/positive/fans
    - graph/order/positive/seeded
  Unit_hipGraphStreamPool_InstantiateFootprint: [graph/leaks/positive/footprint_of_an_executable]
  Unit_hipGraphUpload_Functional: ["graph/launch/positive/back_to_back/*/uploaded", graph/repetition/positive/uploads]
  Unit_hipGraphUpload_Functional_With_Priority_Stream: [graph/launch/positive/back_to_back/stream=urgent/uploaded]
  Unit_hipGraphUpload_Functional_multidevice_test:
    - context/stack/positive/survives_a_call_about_another_device/call=upload
    - graph/launch/positive/across_devices
    - "graph/launch/positive/back_to_back/*/uploaded"
  Unit_hipGraphUpload_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipgraphupload.*"
    - graph/launch/negative/destroyed_executable/upload
  Unit_hipGraphUserObj_ClonedGraph:
    - graph/user_objects/positive/in_every_order_of_destruction
    - graph/user_objects/positive/outlives_its_graph/clone
  Unit_hipGraphUserObj_HostRegister:
    - graph/user_objects/positive/held_by_a_capture/ended
    - graph/user_objects/positive/in_every_order_of_destruction
  Unit_hipGraphUserObj_Int_float_Objects:
    - graph/user_objects/positive/held_by_a_capture/ended
    - graph/user_objects/positive/in_every_order_of_destruction
  Unit_hipGraphUserObj_ManualGraph:
    - graph/threads/positive/each_with_its_own_graphs
    - graph/threads/positive/handed_on
    - graph/user_objects/positive/held_by_a_capture
    - "graph/user_objects/positive/held_by_a_graph/*/graph_destroyed"
    - graph/user_objects/positive/in_every_order_of_destruction
    - graph/user_objects/positive/many_in_one_graph
    - graph/user_objects/positive/many_outlive_their_graph
    - graph/user_objects/positive/outlives_its_graph
    - workloads/rccl/positive/plan_lives_with_the_graph
  Unit_hipGraphUserObj_Struct_Class_Ojects:
    - graph/user_objects/positive/held_by_a_capture/ended
    - graph/user_objects/positive/in_every_order_of_destruction
  Unit_hipGraph_BasicCyclic1: [graph/instantiate/negative/cycle, graph/instantiate/negative/cycle_is_reported]
  Unit_hipGraph_BasicCyclic2: [graph/instantiate/negative/cycle]
  Unit_hipGraph_BasicCyclic3: [graph/instantiate/negative/cycle]
  Unit_hipGraph_BasicCyclic4: [graph/edges/positive/removed, graph/launch/positive/keeps_every_edge/shape=islands]
  Unit_hipGraph_BasicCyclic5: [graph/instantiate/negative/cycle]
  Unit_hipGraph_BasicFunctional: [graph/launch/positive/same_by_each_route]
  Unit_hipGraph_ConcurrentConstruct_LaunchDropSmoke:
    - graph/lifetime/positive/built_by_many_threads
    - "graph/threads/positive/each_with_its_own_graphs/*/made_by=adders"
  Unit_hipGraph_CyclicChildInstantiation: [graph/instantiate/negative/cycle_in_a_child]
  Unit_hipGraph_SimpleGraphWithKernel:
    - graph/launch/positive/same_by_each_route
    - graph/replay/positive/counts_its_launches/shape=line
  Unit_hipHostFree_Capture:
    - capture/modes/negative/refused/call=host_free
    - capture/modes/positive/allowed/call=host_free
  Unit_hipHostMalloc_Capture:
    - capture/modes/negative/refused/call=host_malloc
    - capture/modes/positive/allowed/call=host_malloc
  Unit_hipLaunchByPtr_Verify_Capture: [capture/calls/positive/captured/call=hipconfigurecall]
  Unit_hipLaunchCooperativeKernel_Verify_Capture: [capture/calls/positive/captured/call=hiplaunchcooperativekernel]
  Unit_hipLaunchHostFunc_BlitDtoHHostCallbackVisibility:
    - graph/order/positive/between_kinds/from=copy_1d/to=host
    - nodes/host/positive/is_ordered_with_the_device
  Unit_hipLaunchHostFunc_CrossStreamDep_UncapturedFirstNode:
    - graph/order/positive/between_kinds/from=copy_1d/to=host
    - graph/order/positive/between_kinds/from=kernel/to=host
  Unit_hipLaunchHostFunc_Graph:
    - capture/calls/positive/captured/call=hiplaunchhostfunc
    - capture/replay/positive/mixed_work
  Unit_hipLaunchHostFunc_H2D_Kernel_D2H_Capture:
    - capture/calls/positive/captured/call=hiplaunchhostfunc
    - capture/replay/positive/mixed_work
  Unit_hipLaunchHostFunc_KernelWritesManagedMem_HostNodeReads:
    - nodes/host/positive/sees_a_kernels_writes/memory=managed
  Unit_hipLaunchHostFunc_KernelWritesPinnedMem_HostNodeReads: [nodes/host/positive/sees_a_kernels_writes/memory=pinned]
  Unit_hipLaunchHostFunc_Negative_Parameters: [capture/replay/negative/null_host_function]
  Unit_hipLaunchHostFunc_Positive_Functional:
    - capture/calls/positive/captured/call=hiplaunchhostfunc
    - capture/replay/positive/mixed_work
  Unit_hipLaunchHostFunc_Positive_Thread:
    - capture/calls/positive/captured/call=hiplaunchhostfunc
    - capture/forms/positive/work_from_any_thread/thread=other
  Unit_hipLaunchHostFunc_SdmaDtoHHostCallbackVisibilityNoProducer:
    - graph/order/positive/between_kinds/from=copy_1d/to=host
    - nodes/host/positive/is_ordered_with_the_device
  Unit_hipLaunchKernel_Verify_Capture: [capture/calls/positive/captured/call=hiplaunchkernel]
  Unit_hipMemcpy2DAsync_Capture: [capture/calls/positive/captured/call=hipmemcpy2dasync]
  Unit_hipMemcpy2DFromArrayAsync_Capture: [capture/calls/positive/captured/call=hipmemcpy2dfromarrayasync]
  Unit_hipMemcpy2DToArrayAsync_Capture: [capture/calls/positive/captured/call=hipmemcpy2dtoarrayasync]
  Unit_hipMemcpy3DAsync_Capture: [capture/calls/positive/captured/call=hipmemcpy3dasync]
  Unit_hipMemcpyAsync_Capture: [capture/calls/positive/captured/call=hipmemcpyasync]
  Unit_hipMemcpyAtoHAsync_Capture: [capture/calls/positive/captured/call=hipmemcpyatohasync]
  Unit_hipMemcpyDtoDAsync_Capture: [capture/calls/positive/captured/call=hipmemcpydtodasync]
  Unit_hipMemcpyDtoHAsync_Capture: [capture/calls/positive/captured/call=hipmemcpydtohasync]
  Unit_hipMemcpyHtoDAsync_Capture: [capture/calls/positive/captured/call=hipmemcpyhtodasync]
  Unit_hipMemcpyParam2DAsync_Capture: [capture/calls/positive/captured/call=hipmemcpyparam2dasync]
  Unit_hipMemcpyPeerAsync_Capture: [capture/calls/positive/captured/call=hipmemcpypeerasync]
  Unit_hipMemcpyToFromSymbol_Capture:
    - capture/calls/positive/captured/call=hipmemcpyfromsymbolasync
    - capture/calls/positive/captured/call=hipmemcpytosymbolasync
  Unit_hipMemcpyWithStream_Capture:
    - capture/calls/positive/captured/call=hipmemcpywithstream
    - capture/offences/negative/announced_in_7/call=memcpy_with_stream
  Unit_hipMemcpy_LegacyStream_GlobalCapture_BlockingStream:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memcpy/mode=global/origin
  Unit_hipMemcpy_LegacyStream_RelaxedCapture_BlockingStream:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memcpy/mode=relaxed/origin
  Unit_hipMemcpy_LegacyStream_RelaxedCapture_NonBlockingStream:
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memcpy/mode=relaxed
  Unit_hipMemcpy_LegacyStream_ThreadLocalCapture_NonBlockingStream:
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memcpy/mode=thread_local
  Unit_hipMemset2DAsync_capturehipMemset2DAsync:
    - capture/calls/positive/captured/call=hipmemset2dasync
    - capture/calls/positive/on_pitched_memory/memset
  Unit_hipMemset3DAsync_capturehipMemset3DAsync:
    - capture/calls/positive/captured/call=hipmemset3dasync
    - graph/routes/positive/same_effect/call=hipmemset3dasync/captured
  Unit_hipMemsetD8_Capture: ["capture/offences/*/call=memset_d8/*"]
  Unit_hipMemsetD8_Functional: [context/settings/positive/driver_calls]
  Unit_hipMemset_Capture:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset
  Unit_hipMemset_LegacyStream_GlobalCapture_BlockingStream:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset/mode=global/origin
  Unit_hipMemset_LegacyStream_GlobalCapture_NonBlockingStream:
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset/mode=global
  Unit_hipMemset_LegacyStream_RelaxedCapture_BlockingStream:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset/mode=relaxed/origin
  Unit_hipMemset_LegacyStream_RelaxedCapture_NonBlockingStream:
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset/mode=relaxed
  Unit_hipMemset_LegacyStream_ThreadLocalCapture_BlockingStream:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset/mode=thread_local/origin
  Unit_hipMemset_LegacyStream_ThreadLocalCapture_NonBlockingStream:
    - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset/mode=thread_local
  Unit_hipMemset_NonBlockingOrigin_BlockingParticipant_Relaxed_Invalidated:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset/mode=relaxed/fork
  Unit_hipMemset_NonBlockingOrigin_BlockingParticipant_ThreadLocal_Invalidated:
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset/mode=thread_local/fork
  Unit_hipModuleLaunchCooperativeKernel_Verify_Capture:
    - capture/calls/positive/captured/call=hipmodulelaunchcooperativekernel
  Unit_hipModuleLaunchKernel_Verify_Capture: [capture/calls/positive/captured/call=hipmodulelaunchkernel]
  Unit_hipSetDevice_CheckPrimaryCtxState: [context/primary/positive/is_the_devices_own]
  Unit_hipStreamAddCaptureDependencies_Positive_Functional: [capture/dependencies/positive/are_updated/update=add]
  Unit_hipStreamBeginCaptureToGraph_BasicFunctional:
    - capture/forms/positive/often_and_long/form=to_graph
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_CaptureChildpGraph:
    - capture/forms/positive/many_first_dependencies
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_CaptureDepGraph:
    - capture/forms/positive/many_first_dependencies
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_CaptureIndepGraph: [capture/into_graph/positive/adds_roots]
  Unit_hipStreamBeginCaptureToGraph_CapturePartialInThreads:
    - capture/into_graph/positive/adds_roots
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_CaptureTwice:
    - capture/into_graph/positive/adds_roots
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_ComplexGraph:
    - capture/forms/positive/many_first_dependencies
    - capture/into_graph/positive/extends_a_graph/built
  Unit_hipStreamBeginCaptureToGraph_EndingWhileCaptureInProgress: [capture/into_graph/negative/rules/unjoined_fork]
  Unit_hipStreamBeginCaptureToGraph_GetCaptureInfo: [capture/into_graph/positive/shows_in_each_query]
  Unit_hipStreamBeginCaptureToGraph_IndepGraphsThreads: [capture/into_graph/positive/adds_roots]
  Unit_hipStreamBeginCaptureToGraph_ModifyChildpGraph: [capture/into_graph/positive/extends_a_graph/embedded]
  Unit_hipStreamBeginCaptureToGraph_ModifyCloneGraph: [capture/into_graph/positive/extends_a_graph/cloned]
  Unit_hipStreamBeginCaptureToGraph_MultipleFlags:
    - capture/forms/negative/modes/form=to_graph
    - capture/forms/positive/often_and_long/form=to_graph
  Unit_hipStreamBeginCaptureToGraph_Negative:
    - "api/nulls/negative/refused/argument=hipstreambegincapturetograph.*"
    - capture/into_graph/negative/rules/already_capturing
    - capture/into_graph/negative/rules/unknown_mode
  Unit_hipStreamBeginCaptureToGraph_Positive_CaptureTeardownDestroysGraph:
    - capture/into_graph/negative/failure_destroys_the_graph
  Unit_hipStreamBeginCaptureToGraph_StateTesting: [capture/into_graph/positive/shows_in_each_query]
  Unit_hipStreamBeginCapture_Basic: [capture/replay/positive/nothing, capture/status/positive/follows_the_capture]
  Unit_hipStreamBeginCapture_BasicFunctional: [capture/replay/positive/line, capture/replay/positive/mixed_work]
  Unit_hipStreamBeginCapture_CapturingFromWithinStrms:
    - capture/replay/positive/again
    - capture/replay/positive/fork_and_join
  Unit_hipStreamBeginCapture_CapturingMultGraphsFrom1Strm:
    - capture/forms/positive/often_and_long/form=plain
    - capture/replay/positive/again
  Unit_hipStreamBeginCapture_CheckingSyncDuringCapture: [capture/offences/negative/waiting_for_captured_work]
  Unit_hipStreamBeginCapture_ColligatedStrmCapture_blockingflag:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_ColligatedStrmCapture_defaultflag:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_ColligatedStrmCapture_diffflags:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_ColligatedStrmCapture_diffprio:
    - capture/forks/positive/of_any_stream/stream=urgent
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_ColligatedStrmCapture_func:
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_DetectingInvalidCapture: [capture/bounds/negative/begin/on_a_fork]
  Unit_hipStreamBeginCapture_EndingCapturewhenCaptureInProgress:
    - capture/forks/negative/work_after_the_join
    - capture/status/negative/after_unjoined_end
  Unit_hipStreamBeginCapture_InterStrmEventSync_blockingflag:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/fork_and_join
  Unit_hipStreamBeginCapture_InterStrmEventSync_defaultflag:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/fork_and_join
  Unit_hipStreamBeginCapture_InterStrmEventSync_diffflags:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/fork_and_join
  Unit_hipStreamBeginCapture_InterStrmEventSync_diffprio: [capture/forks/positive/of_any_stream/stream=urgent]
  Unit_hipStreamBeginCapture_MultiGPU: [capture/replay/positive/side_by_side/devices]
  Unit_hipStreamBeginCapture_MultipleStreams_ReuseEvent:
    - capture/scripts/positive/event_reused_before_any_work
    - "capture/scripts/positive/match_the_model/*/streams_and_events_reused"
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_Multithreaded_Global:
    - capture/replay/positive/side_by_side/threads
    - "graph/threads/positive/each_with_its_own_graphs/*/made_by=capture"
  Unit_hipStreamBeginCapture_Multithreaded_Relaxed:
    - capture/replay/positive/side_by_side/threads
    - "graph/threads/positive/each_with_its_own_graphs/*/made_by=capture"
  Unit_hipStreamBeginCapture_Multithreaded_ThreadLocal:
    - capture/replay/positive/side_by_side/threads
    - "graph/threads/positive/each_with_its_own_graphs/*/made_by=capture"
  Unit_hipStreamBeginCapture_Negative:
    - capture/bounds/negative/begin/null_stream
    - capture/bounds/negative/begin/on_the_origin
    - capture/bounds/negative/begin/unknown_mode
  Unit_hipStreamBeginCapture_Negative_BeginCaptureOnInvalidatedStream:
    - capture/offences/negative/after_an_offence/begin
  Unit_hipStreamBeginCapture_Negative_CheckingSyncDuringCapture:
    - "capture/calls/positive/captured/call=hipstreamquery*"
    - "capture/calls/positive/captured/call=hipstreamsynchronize*"
    - capture/offences/negative/waiting_for_captured_work
  Unit_hipStreamBeginCapture_Negative_Concurrent_CheckingSyncDuringCapture:
    - "capture/modes/negative/refused/call=event_*/modes=global-other-global"
    - "capture/modes/negative/refused/call=stream_*/modes=global-other-global"
    - "capture/modes/positive/allowed/call=event_*/modes=*-other-global"
    - "capture/modes/positive/allowed/call=stream_*/modes=*-other-global"
    - capture/offences/negative/waiting_for_captured_work/offence=device_synchronize
  Unit_hipStreamBeginCapture_Negative_CrossCaptureWaitIsRejected:
    - "capture/aftermath/negative/other_ending/*/merged"
    - capture/offences/negative/crossing_waits/by_another_capture
  Unit_hipStreamBeginCapture_Negative_DetectingInvalidCapture: [capture/bounds/negative/begin/on_a_fork]
  Unit_hipStreamBeginCapture_Negative_EndingCapwhenCapInProg:
    - capture/forks/negative
    - capture/status/negative/after_unjoined_end
  Unit_hipStreamBeginCapture_Negative_GlobalOffenceInvalidatesWholeCapture:
    - capture/offences/negative/reaches_every_fork/unsafe_call
  Unit_hipStreamBeginCapture_Negative_InvalidationReachesSiblingForks:
    - capture/offences/negative/reaches_every_fork/on_a_fork
  Unit_hipStreamBeginCapture_Negative_LegacyStreamWaitIsRejected:
    - capture/offences/negative/crossing_waits/by_the_null_stream
  Unit_hipStreamBeginCapture_Negative_Parameters:
    - capture/bounds/negative/begin/null_stream
    - capture/bounds/negative/begin/on_the_origin
    - capture/bounds/negative/begin/unknown_mode
    - capture/replay/negative/per_thread_forms
  Unit_hipStreamBeginCapture_Negative_SelfWaitOnInvalidatedForkedStream:
    - capture/calls/negative/after_invalidation/call=hipstreamwaitevent
    - capture/forms/positive/queries_of_an_invalidated_fork
  Unit_hipStreamBeginCapture_Negative_StreamOffenceInvalidatesWholeCapture:
    - "capture/aftermath/negative/offence/*/then=status"
    - capture/offences/negative/after_an_offence/fork_status
  Unit_hipStreamBeginCapture_Negative_UnsafeCallsDuringCapture:
    - capture/modes/negative/refused/call=malloc
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memcpy
    - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset
  Unit_hipStreamBeginCapture_Negative_WaitDoesNotJoinInvalidatedCapture:
    - capture/offences/negative/after_an_offence/wait
  Unit_hipStreamBeginCapture_Positive_Basic:
    - capture/replay/positive/nothing
    - capture/status/positive/follows_the_capture
  Unit_hipStreamBeginCapture_Positive_CapturingFromWithinStrms:
    - capture/replay/positive/again
    - capture/replay/positive/fork_and_join
  Unit_hipStreamBeginCapture_Positive_CapturingMultGraphsFrom1Strm:
    - capture/forms/positive/often_and_long/form=plain
    - capture/replay/positive/again
  Unit_hipStreamBeginCapture_Positive_ColligatedStrmCaptureFunc:
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_Positive_ColligatedStrmCapture_Flags:
    - capture/forks/positive/of_any_stream/stream=blocking
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_Positive_ColligatedStrmCapture_Prio:
    - capture/forks/positive/of_any_stream/stream=urgent
    - capture/replay/positive/side_by_side/streams
    - capture/scripts/positive/two_at_once
  Unit_hipStreamBeginCapture_Positive_ConcurrentForkIntoOneCapture: [capture/forks/positive/by_waits_at_once]
  Unit_hipStreamBeginCapture_Positive_ConcurrentWaitsAccumulateDependencies: [capture/forks/positive/by_waits_at_once]
  Unit_hipStreamBeginCapture_Positive_CycleAmongForkedStreams:
    - capture/scripts/positive/match_the_model/waits=for_any_stream
  Unit_hipStreamBeginCapture_Positive_DestroyForkedStreamDuringCapture: [capture/forks/positive/destroyed_fork]
  Unit_hipStreamBeginCapture_Positive_DestroyNestedForkDuringCapture:
    - capture/scripts/positive/fork_outlives_its_parent
  Unit_hipStreamBeginCapture_Positive_DestroyOriginStreamDuringCapture: [capture/forks/positive/destroyed_origin]
  Unit_hipStreamBeginCapture_Positive_Functional: [capture/replay/positive/line, capture/replay/positive/mixed_work]
  Unit_hipStreamBeginCapture_Positive_InterStrmEventSync_Flags:
    - capture/forks/positive/of_any_stream
    - capture/forms/positive/many_forks
    - capture/forms/positive/work_from_any_thread
    - capture/replay/positive/fork_and_join
    - workloads/pytorch/positive/with_a_backward_thread
  Unit_hipStreamBeginCapture_Positive_InterStrmEventSync_Priority: [capture/forks/positive/of_any_stream/stream=urgent]
  Unit_hipStreamBeginCapture_Positive_MultiGPU: [capture/replay/positive/side_by_side/devices]
  Unit_hipStreamBeginCapture_Positive_Multiplestrms:
    - capture/forms/positive/many_forks
    - capture/replay/positive/fork_and_join
    - capture/replay/positive/side_by_side/streams
  Unit_hipStreamBeginCapture_Positive_Multithreaded:
    - capture/replay/positive/side_by_side/threads
    - "graph/threads/positive/each_with_its_own_graphs/*/made_by=capture"
  Unit_hipStreamBeginCapture_Positive_SelfWaitOnCaptureStream: [capture/forks/positive/patterns/self_waits]
  Unit_hipStreamBeginCapture_Positive_SelfWaitOnForkedStream: [capture/forks/positive/patterns/self_waits]
  Unit_hipStreamBeginCapture_Positive_SelfWaitWithInterveningWork: [capture/forks/positive/patterns/self_waits]
  Unit_hipStreamBeginCapture_Positive_captureComplexGraph: ["capture/scripts/positive/match_the_model/*/plain"]
  Unit_hipStreamBeginCapture_Positive_captureEmptyStreams:
    - capture/replay/positive/nothing
    - "capture/scripts/positive/match_the_model/*/records_before_any_work"
  Unit_hipStreamBeginCapture_Positive_nestedStreamCapture:
    - capture/forks/positive/patterns/nested
    - capture/scripts/positive/match_the_model
  Unit_hipStreamBeginCapture_Positive_streamReuse:
    - "capture/aftermath/negative/other_ending/*/well"
    - capture/replay/positive/again
    - "capture/scripts/positive/match_the_model/*/streams_and_events_reused"
  Unit_hipStreamBeginCapture_StreamSync_OngoingCapture:
    - capture/modes/positive/allowed/call=stream_synchronize
    - capture/modes/positive/ended_captures_forbid_nothing
  Unit_hipStreamBeginCapture_StreamSync_OngoingCapture_MThread:
    - capture/modes/negative/refused/call=stream_synchronize
    - capture/modes/positive/allowed/call=stream_synchronize
  Unit_hipStreamBeginCapture_captureComplexGraph: ["capture/scripts/positive/match_the_model/*/plain"]
  Unit_hipStreamBeginCapture_captureEmptyStreams:
    - capture/replay/positive/nothing
    - "capture/scripts/positive/match_the_model/*/records_before_any_work"
  Unit_hipStreamBeginCapture_hipStreamPerThread: ["capture/replay/positive/line/*/stream=per_thread"]
  Unit_hipStreamBeginCapture_multiplestrms:
    - capture/forms/positive/many_forks
    - capture/replay/positive/fork_and_join
    - capture/replay/positive/side_by_side/streams
  Unit_hipStreamBeginCapture_nestedStreamCapture: [capture/forks/positive/patterns/nested]
  Unit_hipStreamBeginCapture_streamReuse:
    - capture/replay/positive/again
    - "capture/scripts/positive/match_the_model/*/streams_and_events_reused"
  Unit_hipStreamBeginCapture_with_hipGraphAddHostNode: ["capture/modes/*=another_graph*"]
  Unit_hipStreamCaptureRtc: [capture/calls/positive/captured/call=hipmodulelaunchkernel]
  Unit_hipStreamCapture_ExtModuleLaunchKernel:
    - capture/calls/positive/captured/call=hipextmodulelaunchkernel
    - capture/replay/positive/extended_launch
  Unit_hipStreamEndCapture_Negative:
    - api/errors/negative/destroyed_stream/call=end_capture
    - capture/bounds/negative/end/not_capturing
    - capture/bounds/negative/end/null_stream
  Unit_hipStreamEndCapture_Negative_InvalidatedStateReset:
    - "capture/aftermath/negative/offence/*/on=origin"
    - capture/status/negative/invalidated
    - capture/status/negative/origin_after_invalidation
  Unit_hipStreamEndCapture_Negative_Parameters:
    - api/errors/negative/destroyed_stream/call=end_capture
    - capture/bounds/negative/end/not_capturing
    - capture/bounds/negative/end/null_stream
    - capture/bounds/negative/end/twice
    - capture/replay/negative/per_thread_forms
  Unit_hipStreamEndCapture_Negative_Thread: [capture/modes/negative/ended_by_another_thread]
  Unit_hipStreamEndCapture_Positive_GraphDestroy: ["capture/modes/*=another_graph*"]
  Unit_hipStreamEndCapture_Positive_Thread: [capture/modes/positive/relaxed_ends_anywhere]
  Unit_hipStreamEndCapture_Thread_Negative: [capture/modes/negative/ended_by_another_thread]
  Unit_hipStreamEndCapture_chkError_on_wrongStream: [capture/bounds/negative/end/on_a_fork]
  Unit_hipStreamEndCapture_first_and_add_a_node_later: [capture/dependencies/positive/nodes_added_by_hand]
  Unit_hipStreamEndCapture_first_and_add_other_graph_node_later:
    - capture/dependencies/positive/nodes_added_by_hand/kind=copy_1d
    - capture/dependencies/positive/nodes_added_by_hand/kind=host
    - capture/dependencies/positive/nodes_added_by_hand/kind=memset
  Unit_hipStreamEndCapture_later_and_addEmptyNode:
    - capture/dependencies/positive/nodes_added_by_hand/kind=copy_1d
    - capture/dependencies/positive/nodes_added_by_hand/kind=host
    - capture/dependencies/positive/nodes_added_by_hand/kind=memset
  Unit_hipStreamEndCapture_later_and_add_a_node_inbetween: [capture/dependencies/positive/nodes_added_by_hand]
  Unit_hipStreamEndCapture_mode_hipStreamCaptureModeRelaxed: [capture/modes/positive/relaxed_ends_anywhere]
  Unit_hipStreamEndCapture_streamMerge_in_thread:
    - capture/forms/positive/work_from_any_thread/thread=other/on=fork
    - workloads/pytorch/positive/with_a_backward_thread
  Unit_hipStreamGetCaptureInfo_CaptureStatus_InThread: [capture/forms/positive/queries/query=info/thread=other]
  Unit_hipStreamGetCaptureInfo_CaptureStatus_Througout_Capture:
    - capture/forms/positive/queries/query=info
    - capture/status/positive/follows_the_capture
    - capture/status/positive/id
  Unit_hipStreamGetCaptureInfo_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipstreamgetcaptureinfo.*"
    - capture/status/negative/null_stream_beside_a_blocking_capture
  Unit_hipStreamGetCaptureInfo_Nullstream_CaptureInfo: [capture/status/negative/null_stream_beside_a_blocking_capture]
  Unit_hipStreamGetCaptureInfo_ParentAndForkedStrm_CaptureStatus:
    - capture/forms/positive/queries/query=info
    - capture/status/positive/id
  Unit_hipStreamGetCaptureInfo_Positive_Functional:
    - capture/forms/positive/queries/query=info
    - capture/status/positive/follows_the_capture
    - capture/status/positive/id
  Unit_hipStreamGetCaptureInfo_Positive_UniqueID:
    - capture/status/positive/id
    - capture/status/positive/ids_of_open_captures
  Unit_hipStreamGetCaptureInfo_hipStreamLegacy_CaptureInfo:
    - capture/status/negative/legacy_stream_beside_a_blocking_capture
  Unit_hipStreamGetCaptureInfo_v2_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipstreamgetcaptureinfo_v2.*"
    - capture/status/negative/null_stream_beside_a_blocking_capture
  Unit_hipStreamGetCaptureInfo_v2_Positive_Functional:
    - capture/dependencies/positive/frontier
    - capture/forms/positive/queries/query=info_v2
  Unit_hipStreamGetCaptureInfo_v2_Positive_UniqueID:
    - capture/status/positive/id
    - capture/status/positive/ids_of_open_captures
  Unit_hipStreamIsCapturing_ChkNullStrmStatus: [capture/status/negative/null_stream_beside_a_blocking_capture]
  Unit_hipStreamIsCapturing_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipstreamiscapturing.*"
    - capture/status/negative/null_stream_beside_a_blocking_capture
  Unit_hipStreamIsCapturing_ParentAndForkedStream:
    - capture/aftermath/negative/other_ending/then=status/well
    - capture/status/positive/follows_the_capture
  Unit_hipStreamIsCapturing_Positive_Basic: [capture/status/positive/follows_the_capture]
  Unit_hipStreamIsCapturing_Positive_Functional: [capture/status/positive/follows_the_capture]
  Unit_hipStreamIsCapturing_Positive_Thread: [capture/forms/positive/queries/query=is_capturing/thread=other]
  Unit_hipStreamSetCaptureDependencies_Positive_Functional: [capture/dependencies/positive/are_updated/update=set]
  Unit_hipStreamSync_DiffStream_CrossThread_GlobalCapture_Blocking_Invalidated:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-other-global
  Unit_hipStreamSync_DiffStream_CrossThread_GlobalCapture_NonBlocking_Invalidated:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-other-global
  Unit_hipStreamSync_DiffStream_CrossThread_RelaxedCapture_Blocking_Active:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-other-global
  Unit_hipStreamSync_DiffStream_CrossThread_RelaxedCapture_NonBlocking_Active:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-other-global
  Unit_hipStreamSync_DiffStream_CrossThread_ThreadLocalCapture_Blocking_Active:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=local-other-global
  Unit_hipStreamSync_DiffStream_CrossThread_ThreadLocalCapture_NonBlocking_Active:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=local-other-global
  Unit_hipStreamSync_DiffStream_SameThread_GlobalCapture_Blocking_SyncBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-same-global
  Unit_hipStreamSync_DiffStream_SameThread_GlobalCapture_Blocking_SyncNonBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-same-global
  Unit_hipStreamSync_DiffStream_SameThread_GlobalCapture_NonBlocking_SyncBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-same-global
  Unit_hipStreamSync_DiffStream_SameThread_GlobalCapture_NonBlocking_SyncNonBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=global-same-global
  Unit_hipStreamSync_DiffStream_SameThread_RelaxedCapture_Blocking_SyncBlocking:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-same-global
  Unit_hipStreamSync_DiffStream_SameThread_RelaxedCapture_Blocking_SyncNonBlocking:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-same-global
  Unit_hipStreamSync_DiffStream_SameThread_RelaxedCapture_NonBlocking_SyncBlocking:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-same-global
  Unit_hipStreamSync_DiffStream_SameThread_RelaxedCapture_NonBlocking_SyncNonBlocking:
    - capture/modes/positive/allowed/call=stream_synchronize/modes=relaxed-same-global
  Unit_hipStreamSync_DiffStream_SameThread_ThreadLocalCapture_Blocking_SyncBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=local-same-global
  Unit_hipStreamSync_DiffStream_SameThread_ThreadLocalCapture_Blocking_SyncNonBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=local-same-global
  Unit_hipStreamSync_DiffStream_SameThread_ThreadLocalCapture_NonBlocking_SyncBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=local-same-global
  Unit_hipStreamSync_DiffStream_SameThread_ThreadLocalCapture_NonBlocking_SyncNonBlocking:
    - capture/modes/negative/refused/call=stream_synchronize/modes=local-same-global
  Unit_hipStreamSync_SameStream_GlobalCapture_BlockingStream:
    - capture/offences/negative/waiting_for_captured_work/offence=stream_synchronize/mode=global
  Unit_hipStreamSync_SameStream_RelaxedCapture_NonBlockingStream:
    - capture/offences/negative/waiting_for_captured_work/offence=stream_synchronize/mode=relaxed
  Unit_hipStreamUpdateCaptureDependencies_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipstreamupdatecapturedependencies.*"
    - capture/dependencies/negative/update
  Unit_hipStreamUpdateCaptureDependencies_Positive_Parameters: [capture/forms/positive/dependencies_of_a_fork]
  Unit_hipThreadExchangeStreamCaptureMode_Negative_Parameters:
    - "api/nulls/negative/refused/argument=hipthreadexchangestreamcapturemode.*"
    - capture/modes/negative/exchange_unknown_mode
  Unit_hipThreadExchangeStreamCaptureMode_Positive_Functional:
    - capture/modes/positive/allowed/call=malloc
    - capture/modes/positive/exchange
  Unit_hipUserObj_Negative_Test: [graph/user_objects/negative/excess_release_is_ignored/by_the_caller]
  Unit_hipUserObjectCreate_Functional_1:
    - "graph/user_objects/positive/counts_are_exact/*/by_the_caller"
    - graph/user_objects/positive/last_release_destroys
  Unit_hipUserObjectCreate_Functional_2:
    - "graph/user_objects/positive/counts_are_exact/*/by_the_caller"
    - graph/user_objects/positive/last_release_destroys
  Unit_hipUserObjectCreate_Functional_3:
    - "graph/user_objects/positive/counts_are_exact/*/by_the_caller"
    - graph/user_objects/positive/last_release_destroys
  Unit_hipUserObjectCreate_Functional_4:
    - "graph/user_objects/positive/counts_are_exact/*/by_the_caller"
    - graph/user_objects/positive/last_release_destroys
  Unit_hipUserObjectCreate_Negative:
    - "api/nulls/negative/refused/argument=hipuserobjectcreate.*"
    - "graph/user_objects/negative/counts_and_flags/create_*"
    - graph/user_objects/positive/null_payload
  Unit_hipUserObjectRelease_Negative:
    - "api/nulls/negative/refused/argument=hipuserobjectrelease.*"
    - graph/user_objects/negative/counts_and_flags/release_none
  Unit_hipUserObjectRetain_Negative:
    - "api/nulls/negative/refused/argument=hipuserobjectretain.*"
    - graph/user_objects/negative/counts_and_flags/retain_none
uncovered:
  - reason: >-
      It wants a null context to be accepted, since AMD's calls are stubs. Our leaves want CUDA's checks, and the
      difference is listed as context-calls-check-nothing.
    cases:
      - Unit_hipCtxPeerAccess_not_supported
  - reason: >-
      It needs an allocation node in a child graph. CUDA refuses that, and a parity leaf wants the same:
      nodes/memory/negative/restrictions.
    cases:
      - Unit_hipGraphAddMemAllocNode_Negative_LaunchOutOfMemory_ChildGraph
  - reason: It needs a process that sees no device, and every leaf runs on one.
    cases:
      - Unit_NoGpuTst_hipGraphCreate
      - Unit_NoGpuTst_hipStreamBeginCapture
      - Unit_NoGpuTst_hipStreamIsCapturing
  - reason: It checks the numbers by which AMD names graphs and nodes in a dot file, which are internal to its runtime.
    cases:
      - Unit_hipGraph_ConcurrentConstruct_LocalIDSequence
      - Unit_hipGraph_ConcurrentCreate_GraphIDRace
  - reason: "It tests a function that is not in our table: hipStreamBeginRecaptureToGraph."
    cases:
      - Contract_CaptureToGraph_HipStreamBeginRecaptureToGraph_MissingNode_DestroysGraph
      - Contract_CaptureToGraph_HipStreamBeginRecaptureToGraph_Recapture_LaunchWritesNewValue
      - Contract_CaptureToGraph_HipStreamBeginRecaptureToGraph_Recapture_ReturnsSameGraphAndNodes
  - reason: >-
      It tests a function that is not in our table: a synchronous copy or memset of the 2D, 3D, array, D16 or D32
      families.
    cases:
      - Unit_hipDrvMemcpy3D_Capture
      - Unit_hipMemcpy2DFromArray_Capture
      - Unit_hipMemcpy2DToArray_Capture
      - Unit_hipMemcpy2D_Capture
      - Unit_hipMemcpy3D_Capture
      - Unit_hipMemcpyAtoH_Capture
      - Unit_hipMemcpyHtoA_Capture
      - Unit_hipMemcpyParam2D_Capture
      - Unit_hipMemset2D_Capture
      - Unit_hipMemset3D_Capture
      - Unit_hipMemsetD16_Capture
      - Unit_hipMemsetD32_Capture
  - reason: >-
      It tests a function that is not in our table: registering or querying host memory, or an alias of hipHostMalloc or
      hipHostFree.
    cases:
      - Unit_hipFreeHost_Capture_negative
      - Unit_hipHostAlloc_Capture
      - Unit_hipHostGetDevicePointer_Capture
      - Unit_hipHostGetFlags_Capture
      - Unit_hipHostRegister_Capture
      - Unit_hipHostUnregister_Capture
      - Unit_hipMallocHost_Capture
      - Unit_hipMemAllocHost_Capture
  - reason: "It tests a function that is not in our table: virtual memory management."
    cases:
      - Unit_hipMemAddressFree_Capture
      - Unit_hipMemAddressReserve_Capture
      - Unit_hipMemCreate_Capture
      - Unit_hipMemExportToShareableHandle_Capture
      - Unit_hipMemGetAllocationGranularity_Capture
      - Unit_hipMemGetAllocationPropertiesFromHandle_Capture
      - Unit_hipMemImportFromShareableHandle_Capture
      - Unit_hipMemMap_Capture
      - Unit_hipMemRelease_Capture
      - Unit_hipMemRetainAllocationHandle_Capture
      - Unit_hipMemSetGetAccess_Capture
      - Unit_hipMemUnmap_Capture
  - reason: "It tests a function that is not in our table: hipExtMemcpyBatchAsync."
    cases:
      - Unit_hipExtMemcpyBatchAsync_StreamCapture_Negative
  - reason: "It tests a function that is not in our table: hipExtGetLastError."
    cases:
      - Unit_hipExtGetLastError_with_hipGraphAddMemcpyNode1D
      - Unit_hipExtGetLastError_with_hipStreamBegin_EndCapture
  - reason: It needs external memory from Vulkan, or is about importing during a capture.
    cases:
      - Unit_hipDestroyExternalMemory_Vulkan_Capture
      - Unit_hipDestroyExternalSemaphore_Vulkan_Capture
      - Unit_hipExternalMemoryGetMappedBuffer_Vulkan_Capture
      - Unit_hipExternalMemoryGetMappedMipmappedArray_Vulkan_Capture
      - Unit_hipImportExternalMemory_Vulkan_Capture
      - Unit_hipImportExternalSemaphore_Vulkan_Capture
  - reason: It is a benchmark.
    cases:
      - Performance_GraphExecUpdate_Linear
      - Performance_GraphTopology_Hexagon
      - Performance_GraphTopology_Mixed
      - Performance_GraphTopology_Parallel
      - Performance_GraphTopology_Straight
      - Performance_GraphWithMoreAllocFreeNodes_MultipleBranches
      - Performance_GraphWithMoreAllocFreeNodes_MultipleIndependentBranches
      - Performance_GraphWithMoreAllocFreeNodes_OneBranchNoOps_AutoFreeOnLaunch
      - Performance_GraphWithMoreAllocFreeNodes_SerialNodesSingleBranchWithOps
      - Performance_GraphWithMoreAllocFreeNodes_SingleBranchNoOperations
      - Performance_PyFR_Couette_IndividualGraphs
      - Performance_hipGraph_ParallelGraph
      - Performance_hipGraph_WithStreamCapture
      - Performance_hipGraph_WithStreamOperations
      - Unit_hipGraph_PerfCheck_MemcpyKernelMixCall
      - Unit_hipGraph_PerfCheck_hipGraphExecChildGraphNodeSetParams
      - Unit_hipGraph_PerfCheck_hipGraphExecEventRecordNodeSetEvent
      - Unit_hipGraph_PerfCheck_hipGraphExecEventWaitNodeSetEvent
      - Unit_hipGraph_PerfCheck_hipGraphExecHostNodeSetParams
      - Unit_hipGraph_PerfCheck_hipGraphExecKernelNodeSetParams
      - Unit_hipGraph_PerfCheck_hipGraphExecKernelNodeSetParams_inLoop
      - Unit_hipGraph_PerfCheck_hipGraphExecMemcpyNodeSetParams
      - Unit_hipGraph_PerfCheck_hipGraphExecMemcpyNodeSetParams1D_inLoop
      - Unit_hipGraph_PerfCheck_hipGraphExecMemcpyNodeSetParamsFrmSymbol
      - Unit_hipGraph_PerfCheck_hipGraphExecMemcpyNodeSetParamsToSymbol
      - Unit_hipGraph_PerfCheck_hipGraphExecMemcpyNodeSetParams_inLoop
      - Unit_hipGraph_PerfCheck_hipGraphExecMemsetNodeSetParams
      - Unit_hipGraph_PerfCheck_hipGraphExecUpdate
      - Unit_hipGraph_PerfCheck_hipGraphExecUpdate_kernel_inLoop
  - reason: It traces the AQL packets of AMD's runtime, which the API does not show.
    cases:
      - Unit_hipGraphInstantiate_CapturedPacketSystemScopePreserved
      - Unit_hipGraphInstantiate_NullStreamFenceUnchanged
  - reason: Its subject is a compiler option that preloads kernel arguments.
    cases:
      - Unit_hipGraph_SimpleGraphWithKernel_kernel_arg_prefetch
  - reason: Its subject is HIP's tool for recording and replaying API calls.
    cases:
      - Unit_HRR_CaptureReplayRoundtrip
      - Unit_HRR_GraphExplicitRoundtrip
      - Unit_HRR_GraphExplicit_Direct
      - Unit_HRR_GraphRoundtrip
      - Unit_HRR_GraphWorkload_Direct
  - reason: Its subject is registered host memory or allocation inside a kernel, and it only uses a graph in passing.
    cases:
      - Unit_deviceAllocation_Malloc_PerThread_Graph
      - Unit_deviceAllocation_New_PerThread_Graph
      - Unit_hipHostRegister_Graphs
