# Entries of HIP's headers. A name starts with the function or the type. docs/writing-a-case.md describes the format.
format: 1
documents:
  - release: "7.2.4"
    url: https://github.com/ROCm/rocm-systems/blob/rocm-7.2.4/projects/hip/include/hip/hip_runtime_api.h
    sources:
      "{function}/declared":
        says: Declares the function.
        leaves:
          - api/exports/positive/exported/function={function}
        except:
          - api/exports/positive/exported/function=*_spt
          - api/exports/positive/exported/function=hipextmodulelaunchkernel
          - api/exports/positive/exported/function=hiphccmodulelaunchkernel
      "{function}/nulls":
        says: Lists InvalidValue, and does not say that the argument may be null.
        codes: [InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument={function}.*
        except:
          - api/nulls/negative/refused/argument=hipgraphinstantiate.*
          - api/nulls/negative/refused/argument=hipgraphexecdestroy.*
          - api/nulls/negative/refused/argument=hipgraphexecupdate.*
          - api/nulls/negative/refused/argument=hipgraphkernelnodecopyattributes.*
          - api/nulls/negative/refused/argument=*.symbol
          - api/nulls/negative/refused/argument=hipdevice*graphmemattribute.*
          - api/nulls/negative/refused/argument=hipstreamgetcaptureinfo.*
          - api/nulls/negative/refused/argument=hipstreamgetcaptureinfo_spt.*
          - api/nulls/negative/refused/argument=hipctxgetdevice.*
      "{function}/work":
        says: Describes what the call does in its stream.
        leaves:
          - capture/calls/positive/*/call={function}
          - capture/calls/positive/*/call={function}.*
          - graph/routes/positive/*/call={function}
          - graph/routes/positive/*/call={function}.*
        except:
          - capture/calls/positive/*/call=hipextmodulelaunchkernel
          - capture/calls/positive/*/call=hiphccmodulelaunchkernel
      hipError_t/offences:
        says: >-
          Has codes for a call that a capture does not permit, for a call on an event last recorded in a capture, and
          for a capture that an earlier error has spoilt.
        codes: [StreamCaptureUnsupported, StreamCaptureInvalidated, CapturedEvent]
        leaves:
          - capture/offences/negative/waiting_for_captured_work
          - capture/offences/negative/after_an_offence
          - capture/modes/negative/refused
          - capture/status/negative/origin_after_invalidation
          - capture/forms/positive/queries_when_invalidated
          - capture/forms/positive/queries_of_an_invalidated_fork
      hipError_t/null-stream:
        says: >-
          Has a code for work of the legacy stream that would depend on a capture, and one for a capture that an earlier
          error has spoilt.
        codes: [StreamCaptureImplicit, StreamCaptureInvalidated]
        leaves: [capture/offences/negative/null_stream_beside_a_blocking_stream]
      hipError_t/merge:
        says: Has a code for a call that would make one capture of two.
        codes: [StreamCaptureMerge]
        leaves: [capture/offences/negative/crossing_waits/by_another_capture]
      hipError_t/unjoined:
        says: Has a code for a capture with a fork that was never joined to its origin.
        codes: [StreamCaptureUnjoined]
        leaves: [capture/forks/negative, capture/into_graph/negative/rules/unjoined_fork]
      hipError_t/wrong-thread:
        says: Has a code for ending, on another thread, a capture that is not relaxed.
        codes: [StreamCaptureWrongThread]
        leaves:
          - capture/modes/negative/ended_by_another_thread
          - capture/forms/negative/ended_by_another_thread
          - capture/modes/positive/relaxed_ends_anywhere
      hipGraphCreate:
        says: Makes a graph. The flags must be 0.
        codes: [InvalidValue]
        leaves:
          - graph/lifetime/negative/create_with_flags
          - graph/lifetime/negative/create_with_any_flag
          - graph/lifetime/positive/starts_empty
          - graph/lifetime/positive/graphs_are_independent
          - api/errors/negative/last_error
      hipGraphDestroyNode:
        says: Takes the node out of its graph.
        leaves:
          - graph/lifetime/positive/destroy_node
          - graph/lifetime/positive/destroyed_node_does_not_run
          - graph/lifetime/positive/counts_in_a_large_graph
          - graph/edits/positive/busy_node_is_destroyed
          - nodes/origins/positive/destroyed
      hipGraphClone:
        also: [hipGraphNodeFindInClone]
        says: One makes a new graph that is a copy, and the other gives a node's counterpart in it.
        leaves:
          - graph/clone/positive
          - graph/copies/positive/graphs_share_nothing
          - graph/edits/positive/large_clone
          - graph/histories/positive/of_a_clone
          - graph/repetition/positive/clones
          - graph/routes/positive/captured_and_carried/*/cloned
          - graph/scale/positive/walks/*/walk=clone
          - nodes/varieties/positive/carried/*/by=clones
      hipGraphAddDependencies:
        also: [hipGraphRemoveDependencies]
        says: >-
          They add and remove as many edges as the count says, each from a node of one array to its partner in the
          other.
        leaves: [graph/edges/positive, graph/edits/positive/many_edges, graph/edits/positive/one_edge_at_a_time]
      hipGraphGetNodes:
        also: [hipGraphGetRootNodes, hipGraphGetEdges, hipGraphNodeGetDependencies, hipGraphNodeGetDependentNodes]
        says: >-
          Each gives its list, or only the count for a null array. It fills as many entries as asked, makes spare ones
          null, and reports how many it gave.
        leaves:
          - graph/queries/positive/reflect_the_graph
          - graph/queries/positive/fill_what_fits
          - graph/queries/positive/edges_fill_what_fits
          - graph/queries/positive/show_each_kind_of_neighbour
          - graph/edits/positive/many_edges
          - graph/edits/positive/one_edge_at_a_time
      hipGraphNodeGetType:
        also: [hipGraphNodeType]
        says: Gives the node's type, of which there is one for each kind of node.
        leaves:
          - graph/queries/positive/node_type
          - graph/queries/positive/node_type_elsewhere
          - nodes/child/positive/keeps_its_type
      hipGraphAddEmptyNode/dependencies:
        also: [hipGraphAddKernelNode, hipGraphAddMemcpyNode, hipGraphAddMemcpyNode1D, hipGraphAddMemcpyNodeFromSymbol,
               hipGraphAddMemcpyNodeToSymbol, hipDrvGraphAddMemcpyNode, hipGraphAddMemsetNode, hipDrvGraphAddMemsetNode,
               hipGraphAddHostNode, hipGraphAddEventRecordNode, hipGraphAddEventWaitNode, hipGraphAddChildGraphNode,
               hipGraphAddMemAllocNode, hipGraphAddMemFreeNode, hipDrvGraphAddMemFreeNode, hipGraphAddBatchMemOpNode,
               hipGraphAddNode]
        says: >-
          Each adder makes its node depend on as many nodes of the list as the count says, and has InvalidValue for an
          argument that it cannot take.
        codes: [InvalidValue]
        leaves: [nodes/adders]
      hipGraphDebugDotPrint:
        says: Writes the graph's structure to a dot file, with more detail for some flags, and lists OperatingSystem.
        codes: [OperatingSystem]
        leaves: [graph/dot, graph/scale/positive/walks/*/walk=print]
      hipGraphInstantiate:
        also: [hipGraphInstantiateWithFlags, hipGraphInstantiateWithParams]
        says: Each makes an executable from a graph.
        leaves:
          - graph/instantiate/positive/gives_a_working_executable
          - graph/instantiate/positive/empty_graph
          - graph/instantiate/positive/captured_graph
          - graph/repetition/positive/every_form_keeps_edges
          - graph/repetition/positive/instantiations
      hipGraphInstantiateWithFlags:
        says: Lists InvalidValue as its only failure. It also warns that it supports no flag.
        codes: [InvalidValue]
        leaves: [graph/instantiate/negative/unknown_flag]
      hipGraphInstantiateWithParams:
        says: Lists InvalidValue as its only failure.
        codes: [InvalidValue]
        leaves: [graph/instantiate/negative/cycle_is_reported]
      hipGraphInstantiateParams:
        also: [hipGraphInstantiateResult]
        says: >-
          The parameters receive whether instantiation succeeded, and the node at fault if there is one. One result is
          for a graph with a cycle.
        leaves: [graph/instantiate/positive/reports_success, graph/instantiate/negative/cycle_is_reported]
      hipGraphInstantiateFlags:
        says: One flag frees the memory that a graph allocated before that graph is launched again.
        leaves:
          - nodes/memory/positive/auto_free
          - nodes/memory/positive/auto_free_by_params
          - nodes/lifetimes/positive/auto_free_spares_other_graphs
      hipGraphExecGetFlags:
        says: Gives the flags with which the executable was instantiated.
        leaves:
          - graph/instantiate/positive/flags_read_back
          - graph/instantiate/positive/flags_of_the_params_read_back
          - graph/repetition/positive/uploads
      hipGraphUpload:
        says: Uploads an executable to a stream.
        leaves: [graph/launch/positive/back_to_back/*/uploaded, graph/repetition/positive/uploads]
      hipGraphExecUpdate:
        also: [hipGraphExecUpdateResult]
        says: >-
          Gives an executable the parameters of a graph's nodes. It may refuse for a change of topology, type or
          function, or one of parameters that it does not support; if it succeeds, the update is done.
        leaves:
          - graph/update/positive
          - graph/changes/positive/by_an_identical_graph
          - graph/changes/positive/*/route=whole_graph
          - graph/changes/positive/*/route=whole_parent
          - graph/histories/positive/of_an_executable
          - graph/histories/positive/after_its_graph_is_gone
          - graph/histories/positive/of_many_launches/*/route=whole_graph
          - graph/repetition/positive/updates
          - graph/scale/positive/walks/*/walk=update
          - nodes/origins/positive/changed/*/through=update
          - nodes/setters/positive/exec_set_often/*/after_an_update
          - nodes/event/positive/wait_is_redirected/whole_graph
          - nodes/event/positive/seen_from_outside/*/replaced_event
      hipGraphExecUpdate/refusal:
        says: When an update is not possible it gives this code, a reason, and the node that stood in the way.
        codes: [GraphExecUpdateFailure]
        leaves: [graph/update/negative, graph/edits/negative, workloads/llama_cpp/positive/another_operation]
      hipGraphNodeSetEnabled:
        also: [hipGraphNodeGetEnabled]
        says: >-
          In one executable, a disabled kernel, memset or copy acts as an empty node until any value but 0 enables it,
          and keeps its parameters. The getter says which it is.
        leaves:
          - graph/enable/positive
          - graph/changes/positive/mixed_with_disabling
          - graph/order/positive/around_disabled_nodes
          - graph/repetition/positive/switches
          - graph/repetition/positive/changes_while_disabled
          - graph/repetition/positive/set_while_disabled
          - graph/update/positive/keeps_a_node_disabled
          - graph/update/positive/then_a_node_is_disabled
          - graph/copies/positive/executables_share_nothing/*/node_disabled
          - graph/programs/positive/seeded/feature=disable
          - golden/bundles/positive/replays/bundle=disabled_*
          - workloads/xla/positive/skipped_commands
      hipGraphKernelNodeSetParams/setters:
        also: [hipGraphMemcpyNodeSetParams, hipGraphMemcpyNodeSetParams1D, hipGraphMemcpyNodeSetParamsFromSymbol,
               hipGraphMemcpyNodeSetParamsToSymbol, hipDrvGraphMemcpyNodeSetParams, hipGraphMemsetNodeSetParams,
               hipGraphHostNodeSetParams, hipGraphEventRecordNodeSetEvent, hipGraphEventWaitNodeSetEvent,
               hipGraphExecChildGraphNodeSetParams, hipGraphBatchMemOpNodeSetParams, hipGraphNodeSetParams]
        says: Each replaces the parameters of a graph's node.
        leaves:
          - nodes/setters/positive/set
          - nodes/setters/positive/set_often
          - nodes/setters/positive/wait_set_often/by=set
          - nodes/varieties/positive/*/by=set
          - nodes/origins/positive/changed/*/through=setter
          - nodes/generic/positive/does_the_work/*/set
          - nodes/host/positive/set_params
          - nodes/host/positive/set_null_data
          - nodes/event/positive/wait_is_redirected/set
          - nodes/event/positive/get_recorded_event
          - memcpy/linear/positive/set_params
          - memcpy/drv/positive/drv_set_params
          - memcpy/drv/positive/set_then_get
      hipGraphExecKernelNodeSetParams/setters:
        also: [hipGraphExecMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams1D,
               hipGraphExecMemcpyNodeSetParamsFromSymbol, hipGraphExecMemcpyNodeSetParamsToSymbol,
               hipDrvGraphExecMemcpyNodeSetParams, hipGraphExecMemsetNodeSetParams, hipDrvGraphExecMemsetNodeSetParams,
               hipGraphExecHostNodeSetParams, hipGraphExecEventRecordNodeSetEvent, hipGraphExecEventWaitNodeSetEvent,
               hipGraphExecChildGraphNodeSetParams, hipGraphExecBatchMemOpNodeSetParams, hipGraphExecNodeSetParams]
        says: >-
          Each replaces the parameters of a node in one executable, which must be one that has the node. Each lists
          InvalidValue.
        codes: [InvalidValue]
        leaves:
          - nodes/setters/positive/exec_set
          - nodes/setters/positive/exec_set_often
          - nodes/setters/positive/wait_set_often/by=exec_set
          - nodes/setters/negative/exec_set
          - nodes/varieties/positive/*/by=exec_set
          - nodes/origins/positive/changed/*/through=exec_setter
          - nodes/generic/positive/does_the_work/*/exec_set
          - nodes/generic/positive/exec_set_spares_the_graph
          - nodes/host/positive/exec_set_function
          - nodes/kernel/positive/exec_set_function
          - nodes/child/positive/exec_set_nested
          - nodes/event/positive/wait_is_redirected/exec_set
          - memcpy/pitched/positive/exec_set_other_allocations
          - memcpy/pitched/positive/exec_set_copies_nothing
          - graph/changes/positive/*/route=setter
          - graph/changes/positive/*/route=child_setter
          - graph/changes/positive/by_the_generic_setter
          - graph/copies/positive/executables_share_nothing
          - graph/histories/positive/of_an_executable
          - graph/histories/positive/of_many_changes
          - graph/histories/positive/of_many_launches/*/route=setter
          - workloads/xla/positive/command_buffer
      hipGraphKernelNodeGetParams/getters:
        also: [hipGraphMemcpyNodeGetParams, hipDrvGraphMemcpyNodeGetParams, hipGraphMemsetNodeGetParams,
               hipGraphHostNodeGetParams, hipGraphEventRecordNodeGetEvent, hipGraphEventWaitNodeGetEvent,
               hipGraphMemAllocNodeGetParams, hipGraphMemFreeNodeGetParams, hipGraphBatchMemOpNodeGetParams]
        says: Each gives the parameters of a node.
        leaves:
          - nodes/origins/positive/read
          - nodes/kernel/positive/get_params
          - nodes/memset/positive/get_params
          - nodes/batch/positive/get_params
          - nodes/memory/positive/get_params
          - nodes/memory/positive/pool_properties
          - nodes/memory/positive/access_list
          - nodes/memory/positive/pool_on_another_device
          - nodes/host/positive/set_params
          - nodes/host/positive/set_null_data
          - nodes/event/positive/get_recorded_event
          - memcpy/pitched/positive/get_params
          - memcpy/drv/positive/drv_get_params
          - memcpy/drv/positive/set_then_get
      hipGraphAddKernelNode:
        also: [hipKernelNodeParams]
        says: Adds a node that runs a function with a grid, a block, shared memory and arguments.
        leaves: [nodes/kernel/positive/geometry, nodes/kernel/positive/no_arguments, graph/routes/positive/kernel_nodes]
      hipGraphAddKernelNode/varieties:
        also: [hipGraphAddMemsetNode, hipGraphAddMemcpyNode, hipGraphAddMemcpyNode1D, hipGraphAddEventWaitNode,
               hipGraphAddNode]
        says: Each adds a node that does the work which its parameters describe. None sets a limit on size or alignment.
        leaves:
          - nodes/varieties/positive/*/by=add
          - nodes/setters/positive/wait_set_often/by=add
          - graph/routes/positive/same_effect/*/built
      hipGraphAddNode:
        also: [hipGraphNodeParams]
        says: Adds a node of the type that the parameters name, from that type's member of their union.
        leaves: [nodes/generic/positive/does_the_work, nodes/generic/positive/allocates]
      hipGraphKernelNodeSetAttribute:
        also: [hipGraphKernelNodeGetAttribute, hipLaunchAttributeID]
        says: >-
          They set and give an attribute. The access window, the cooperative flag and the priority are valid for a node.
        leaves: [nodes/attributes/positive/reads_back, nodes/provisions/positive/cooperative/way=by_its_attribute]
      hipGraphKernelNodeCopyAttributes:
        says: Copies one node's attributes to another.
        leaves: [nodes/attributes/positive/are_copied, nodes/attributes/positive/cooperative_is_copied]
      hipGraphAddMemsetNode:
        also: [hipDrvGraphAddMemsetNode]
        says: Adds a node that fills the memory which its parameters describe.
        leaves:
          - nodes/memset/positive/fills
          - nodes/memset/positive/in_pinned_memory
          - nodes/memset/positive/fills_rows
          - nodes/memset/positive/fills_rows_of_plain_memory
          - nodes/memset/positive/driver_form
          - nodes/memset/positive/fills_a_volume
      hipGraphAddMemcpyNode1D:
        says: Adds a node that copies so many bytes from one address to another, by a kind of copy.
        leaves:
          - memcpy/linear/positive/copies
          - memcpy/linear/positive/by_a_copy_engine
          - memcpy/linear/positive/between_devices
          - memcpy/linear/positive/sizes_between_devices
          - nodes/memory/positive/is_copied_on_each_device
      hipGraphAddMemcpyNode:
        also: [hipDrvGraphAddMemcpyNode]
        says: Adds a node that makes the copy which its parameters describe, and takes those as const.
        leaves:
          - memcpy/pitched/positive/copies
          - memcpy/pitched/positive/default_kind
          - memcpy/pitched/positive/between_devices
          - memcpy/drv/positive/copies
          - memcpy/drv/positive/params_are_not_written
          - memcpy/arrays/positive
      hipGraphAddMemcpyNodeToSymbol:
        also: [hipGraphAddMemcpyNodeFromSymbol]
        says: Adds a node that copies so many bytes to or from a variable, at an offset in bytes.
        leaves: [memcpy/symbol/positive]
      hipDrvGraphMemcpyNodeGetParams:
        says: Lists InvalidValue, and does not say that an argument may be null.
        codes: [InvalidValue]
        leaves: [memcpy/drv/negative/drv_get_params]
      hipGraphAddHostNode:
        says: Adds a node that calls a function on the host.
        leaves:
          - nodes/host/positive/runs_in_order
          - nodes/host/positive/is_ordered_with_the_device
          - nodes/host/positive/sees_a_kernels_writes
      hipGraphAddEventRecordNode:
        also: [hipGraphAddEventWaitNode]
        says: They add a node that records an event, and one that waits for it.
        leaves: [nodes/event/positive, workloads/rccl/positive/graph_mixing]
      hipEventSynchronize:
        also: [hipEventQuery, hipEventElapsedTime]
        says: >-
          An event is complete once the work before its record is done, and two that are complete give the time between
          them.
        leaves:
          - nodes/event/positive/record_completes
          - nodes/event/positive/elapsed_time
          - nodes/event/positive/seen_from_outside
          - nodes/event/positive/time_each_launch
      hipEventRecordWithFlags:
        also: [hipStreamWaitEvent]
        says: With the external flag, a capture takes the record or the wait as an event node.
        leaves: [nodes/event/positive/*/made_by=external_flags, workloads/pytorch/positive/timed_by_external_events]
      hipEventRecord:
        says: A record overwrites whatever the event held.
        leaves:
          - capture/scripts/positive/event_reused_before_any_work
          - capture/scripts/positive/match_the_model/*/streams_and_events_reused
      hipGraphAddChildGraphNode:
        also: [hipGraphChildGraphNodeGetGraph]
        says: One adds a node that holds a clone of a graph, and the other gives that embedded graph.
        leaves:
          - nodes/child/positive
          - graph/copies/positive/graphs_share_nothing
          - graph/histories/positive/of_a_graph/*/embedded
          - graph/routes/positive/captured_and_carried/*/embedded
          - graph/scale/positive/walks/*/walk=embed
          - nodes/varieties/positive/carried/*/by=parents
      hipMallocAsync:
        also: [hipFreeAsync]
        says: In a capture they make an allocation node, whose memory the graph owns, and a free node.
        leaves:
          - nodes/memory/positive/captured
          - nodes/memory/positive/outlives_its_graph
          - nodes/lifetimes/positive/*/allocated=capture
          - nodes/lifetimes/positive/*/freed=capture
      hipDrvGraphAddMemFreeNode:
        says: Takes the address of memory to free, and lists InvalidValue as its only failure.
        codes: [InvalidValue]
        leaves: [nodes/memory/negative/invalid_free/form=driver]
      hipDeviceGetGraphMemAttribute:
        also: [hipGraphMemAttributeType, hipDeviceGraphMemTrim]
        says: >-
          A device counts the memory that its graphs use and reserve, and the peak of each since it was reset. A trim
          gives back what is not in use.
        leaves:
          - nodes/counters/positive
          - nodes/lifetimes/positive/freed_in_its_graph
          - nodes/lifetimes/positive/freed_in_another_graph
          - nodes/lifetimes/positive/outlives_graph_and_executable
      hipGraphAddBatchMemOpNode:
        also: [hipStreamWriteValue32, hipStreamWaitValue32]
        says: >-
          Adds a node of memory operations. A write stores its value, and a wait holds back what follows until its
          condition is true.
        leaves: [nodes/batch/positive/writes, nodes/batch/positive/waits]
      hipGraphAddBatchMemOpNode/null-array:
        also: [hipGraphBatchMemOpNodeSetParams, hipGraphExecBatchMemOpNodeSetParams]
        says: Each lists InvalidValue, and does not say that the array of operations may be null.
        codes: [InvalidValue]
        leaves: [nodes/batch/negative]
      hipGraphAddExternalSemaphoresSignalNode:
        also: [hipGraphExternalSemaphoresSignalNodeGetParams, hipGraphExternalSemaphoresSignalNodeSetParams,
               hipGraphExecExternalSemaphoresSignalNodeSetParams, hipGraphAddExternalSemaphoresWaitNode,
               hipGraphExternalSemaphoresWaitNodeGetParams, hipGraphExternalSemaphoresWaitNodeSetParams,
               hipGraphExecExternalSemaphoresWaitNodeSetParams]
        says: Each lists InvalidValue, and does not say that an argument may be null.
        codes: [InvalidValue]
        leaves: [nodes/semaphores/negative]
      hipUserObjectCreate:
        also: [hipUserObjectRetain, hipUserObjectRelease, hipGraphRetainUserObject, hipGraphReleaseUserObject]
        says: An object has a destructor and a count of references, which the caller or a graph can take and give up.
        leaves: [graph/user_objects/positive]
      hipStreamBeginCaptureToGraph:
        says: Captures into an existing graph, where the first captured node follows the given dependencies.
        leaves:
          - capture/into_graph/positive
          - capture/forms/positive/many_first_dependencies
          - capture/forms/positive/often_and_long/form=to_graph
      hipStreamGetCaptureInfo_v2:
        also: [hipStreamGetCaptureInfo, hipStreamIsCapturing, hipStreamCaptureStatus]
        says: >-
          They give a stream's status, its capture's unique id and graph, and its dependencies. Any stream that is part
          of a spoilt capture has the status Invalidated until that ends.
        leaves:
          - capture/status/positive
          - capture/dependencies/positive/frontier
          - capture/forms/positive/queries
          - capture/forms/positive/queries_when_invalidated
          - capture/forms/positive/queries_of_an_invalidated_fork
          - capture/offences/negative/after_an_offence/fork_status
      hipStreamUpdateCaptureDependencies:
        also: [hipStreamUpdateCaptureDependenciesFlags]
        says: Adds nodes to the dependencies of a capturing stream, or replaces those.
        leaves:
          - capture/dependencies/positive/are_updated
          - capture/forms/positive/dependencies_of_a_fork
          - workloads/rccl/positive/graph_mixing
      hipExtLaunchKernel:
        says: The two events, where they are given, take the times at which the kernel starts and stops.
        leaves: [capture/calls/positive/timed_launch]
      hipGetProcAddress:
        says: Gives the address of the HIP function of a name.
        leaves: [api/lookup/positive]
      hipSetDevice:
        says: >-
          Each thread has a default device, which this sets. A launch into a stream uses the stream's device instead.
        leaves:
          - context/stack/positive/set_current_on_another_thread
          - context/stack/positive/device_on_another_thread
          - context/stack/positive/survives_a_call_about_another_device
          - graph/launch/positive/across_devices/other_device_current
          - graph/launch/positive/on_the_second_device
      hipInit:
        says: Its flags should be zero. Lists InvalidValue as its only failure.
        codes: [InvalidValue]
        leaves: [context/primary/negative/init_with_flags]
      hipCtxCreate:
        says: Makes a context on a device, and makes it current.
        leaves: [context/stack/positive/create_makes_current]
      hipCtxPushCurrent:
        also: [hipCtxPopCurrent]
        says: >-
          A push makes a context current, and a pop takes the current one off and gives it. Each lists InvalidContext as
          its only failure.
        codes: [InvalidContext]
        leaves:
          - context/stack/positive/push_and_pop
          - context/stack/positive/is_deep
          - context/stack/negative/null_context
      hipCtxSetCurrent:
        also: [hipCtxGetCurrent, hipCtxGetDevice]
        says: They set the current context, and give it and its device.
        leaves:
          - context/stack/positive/set_current_on_another_thread
          - context/stack/positive/moves_between_threads
          - context/stack/positive/device_on_another_thread
      hipCtxEnablePeerAccess:
        also: [hipCtxDisablePeerAccess]
        says: They give and take away access to the memory of another context.
        leaves: [context/settings/positive/peer_access]
      hipDevicePrimaryCtxRetain:
        also: [hipDevicePrimaryCtxGetState, hipDevicePrimaryCtxRelease]
        says: They give a device's primary context, say whether it is active, and release it.
        leaves: [context/primary/positive/is_the_devices_own]
      hipDevicePrimaryCtxSetFlags:
        says: Lists success and this code.
        codes: [ContextAlreadyInUse]
        leaves: [context/primary/positive/set_flags]
      hipCtxSynchronize:
        also: [hipCtxGetApiVersion, hipCtxGetFlags, hipCtxGetCacheConfig, hipCtxSetCacheConfig,
               hipCtxGetSharedMemConfig, hipCtxSetSharedMemConfig]
        says: They wait for a context's work, give its version and flags, and give and set two hints.
        leaves: [context/settings/positive/work_or_are_unsupported]
      hipMemcpyHtoD:
        also: [hipMemcpyDtoD, hipMemcpyDtoH, hipMemsetD8, hipDeviceGetPCIBusId]
        says: They copy and fill so many bytes, and give a device's PCI address as text.
        leaves: [context/settings/positive/driver_calls]
      hipExtStreamCreateWithCUMask:
        also: [hipExtStreamGetCUMask]
        says: Makes a stream that later stream calls take, and whose mask can be read.
        leaves: [capture/attributes/positive/masked_stream]
      hipGetDriverEntryPoint:
        says: >-
          Gives a function by its name. Its flags say whether that is the per-thread form, and that a function without
          one comes in its plain form.
        leaves: [api/lookup/positive/finds_each_entry_point, api/lookup/positive/entry_point_follows_its_flag]

  - release: "7.2.4"
    url: https://github.com/ROCm/rocm-systems/blob/rocm-7.2.4/projects/hip/include/hip/driver_types.h
    sources:
      hipMemcpyKind:
        says: >-
          Has a kind for each direction, host to host included, one that leaves it to the runtime, and one that uses no
          compute unit.
        leaves:
          - memcpy/linear/positive/copies
          - memcpy/linear/positive/by_a_copy_engine
          - memcpy/pitched/positive/default_kind
      hipMemcpy3DParms:
        also: [hipPitchedPtr, HIP_MEMCPY3D]
        says: >-
          A copy has an extent, and on each side a position and an array or a pointer with a pitch. The driver's form
          counts x in bytes.
        leaves: [memcpy/pitched/positive/copies, memcpy/drv/positive/copies, memcpy/arrays/positive]

  - release: "7.2.4"
    url: https://github.com/ROCm/rocm-systems/blob/rocm-7.2.4/projects/hip/include/hip/hip_ext.h
    sources:
      hipExtModuleLaunchKernel:
        also: [hipHccModuleLaunchKernel]
        says: >-
          Launches a module's kernel in a stream, over a grid that is counted in threads. The second is its older name.
        leaves:
          - api/exports/positive/exported/function=hipextmodulelaunchkernel
          - api/exports/positive/exported/function=hiphccmodulelaunchkernel
          - capture/calls/positive/*/call=hipextmodulelaunchkernel
          - capture/calls/positive/*/call=hiphccmodulelaunchkernel
          - capture/replay/positive/extended_launch

  - release: "7.2.4"
    url: https://github.com/ROCm/rocm-systems/blob/rocm-7.2.4/projects/hip/include/hip/amd_detail/amd_hip_runtime_pt_api.h
    sources:
      hipGraphLaunch_spt/declared:
        says: >-
          Declares the per-thread forms, and puts each in the place of its plain form when a program asks for per-thread
          default streams.
        leaves:
          - api/exports/positive/exported/function=*_spt
          - capture/replay/positive/per_thread_forms
          - capture/replay/negative/per_thread_forms
          - graph/launch/positive/per_thread_form
