# Cases of AMD's hip-tests that are built for AMD and not disabled on Linux, by name.
# docs/writing-a-case.md describes the format.
format: 1
documents:
  - release: "6.2.2"
    url: https://github.com/ROCm/hip-tests/blob/rocm-6.2.2/catch/unit/
    sources:
      Unit_hipStreamBeginCapture_Negative_Parameters:
        at: graph/hipStreamBeginCapture.cc
        says: A capture cannot begin on the null stream, on a stream that is capturing, or in an unknown mode.
        codes: [StreamCaptureUnsupported, IllegalState, InvalidValue]
        leaves:
          - capture/bounds/negative/begin/null_stream
          - capture/bounds/negative/begin/unknown_mode
          - capture/bounds/negative/begin/on_the_origin
          - capture/replay/negative/per_thread_forms
      Unit_hipStreamBeginCapture_Negative_DetectingInvalidCapture:
        at: graph/hipStreamBeginCapture.cc
        says: A fork cannot begin a capture of its own.
        codes: [IllegalState]
        leaves: [capture/bounds/negative/begin/on_a_fork]
      Unit_hipStreamBeginCapture_Negative_CheckingSyncDuringCapture:
        at: graph/hipStreamBeginCapture.cc
        says: >-
          In every mode, neither a capturing stream nor an event recorded in it can be waited for or queried, nor can
          the device be waited for.
        codes: [StreamCaptureUnsupported, CapturedEvent]
        leaves:
          - capture/offences/negative/waiting_for_captured_work
          - capture/calls/positive/captured/call=hipstreamquery*
          - capture/calls/positive/captured/call=hipstreamsynchronize*
      Unit_hipStreamBeginCapture_Negative_UnsafeCallsDuringCapture:
        at: graph/hipStreamBeginCapture.cc
        says: >-
          A global or thread-local capture refuses hipMalloc with the first code, and hipMemcpy and hipMemset with the
          second.
        codes: [StreamCaptureUnsupported, StreamCaptureImplicit]
        leaves:
          - capture/modes/negative/refused/call=malloc
          - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memcpy
          - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset
      Unit_hipStreamBeginCapture_StreamSync_OngoingCapture_MThread:
        at: graph/hipStreamBeginCapture.cc
        says: >-
          A thread in a global or thread-local capture cannot wait for another stream. Such a wait on another thread
          spoils a global capture.
        codes: [StreamCaptureUnsupported, StreamCaptureInvalidated]
        leaves: [capture/modes/negative/refused/call=stream_synchronize]
      Unit_hipStreamBeginCapture_StreamSync_OngoingCapture:
        at: graph/hipStreamBeginCapture.cc
        says: Another stream can be waited for during a relaxed capture, and after it.
        leaves:
          - capture/modes/positive/allowed/call=stream_synchronize
          - capture/modes/positive/ended_captures_forbid_nothing
      Unit_hipStreamBeginCapture_Negative_EndingCapwhenCapInProg:
        at: graph/hipStreamBeginCapture.cc
        says: A capture cannot end with a fork that is not joined, or that has work after its join.
        codes: [StreamCaptureUnjoined]
        leaves: [capture/forks/negative]
      Unit_hipStreamBeginCapture_Positive_InterStrmEventSync_Flags:
        at: graph/hipStreamBeginCapture.cc
        says: An event pulls a blocking or a non-blocking stream into a capture, and joins it again.
        leaves:
          - capture/forks/positive/of_any_stream
          - capture/replay/positive/fork_and_join
          - capture/forms/positive/many_forks
          - capture/forms/positive/work_from_any_thread
          - workloads/pytorch/positive/with_a_backward_thread
      Unit_hipStreamBeginCapture_Positive_nestedStreamCapture:
        at: graph/hipStreamBeginCapture.cc
        says: A fork can have forks of its own.
        leaves: [capture/forks/positive/patterns/nested, capture/scripts/positive/match_the_model]
      Unit_hipStreamBeginCapture_Positive_streamReuse:
        at: graph/hipStreamBeginCapture.cc
        says: The streams of a capture that has ended can be captured again.
        leaves: [capture/aftermath/negative/other_ending/*/well, capture/replay/positive/again]
      Unit_hipStreamBeginCapture_Positive_ColligatedStrmCaptureFunc:
        at: graph/hipStreamBeginCapture.cc
        says: Two captures that are open together each get their own work.
        leaves: [capture/replay/positive/side_by_side/streams, capture/scripts/positive/two_at_once]
      Unit_hipStreamBeginCapture_Positive_Multithreaded:
        at: graph/hipStreamBeginCapture.cc
        says: Threads capture their own streams at the same time.
        leaves:
          - capture/replay/positive/side_by_side/threads
          - graph/threads/positive/each_with_its_own_graphs/*/made_by=capture
      Unit_hipStreamBeginCapture_Positive_MultiGPU:
        at: graph/hipStreamBeginCapture.cc
        says: Streams of several devices are captured, and their graphs run.
        leaves: [capture/replay/positive/side_by_side/devices]
      Unit_hipThreadExchangeStreamCaptureMode_Positive_Functional:
        at: graph/hipThreadExchangeStreamCaptureMode.cc
        says: hipMalloc succeeds during a relaxed capture.
        leaves: [capture/modes/positive/allowed/call=malloc]
      Unit_hipThreadExchangeStreamCaptureMode_Negative_Parameters:
        at: graph/hipThreadExchangeStreamCaptureMode.cc
        says: An unknown mode is refused.
        codes: [InvalidValue]
        leaves: [capture/modes/negative/exchange_unknown_mode]
      Unit_hipStreamEndCapture_Negative_Parameters:
        at: graph/hipStreamEndCapture.cc
        says: The null stream and one that is not capturing give the first code, and a destroyed stream the second.
        codes: [IllegalState, ContextIsDestroyed]
        leaves:
          - capture/bounds/negative/end/not_capturing
          - capture/bounds/negative/end/null_stream
          - capture/bounds/negative/end/twice
          - capture/replay/negative/per_thread_forms
          - api/errors/negative/destroyed_stream/call=end_capture
      Unit_hipStreamEndCapture_chkError_on_wrongStream:
        at: graph/hipStreamEndCapture_old.cc
        says: A fork cannot end the capture.
        codes: [StreamCaptureUnmatched]
        leaves: [capture/bounds/negative/end/on_a_fork]
      Unit_hipStreamEndCapture_Positive_Thread:
        at: graph/hipStreamEndCapture.cc
        says: Another thread can end a relaxed capture.
        leaves: [capture/modes/positive/relaxed_ends_anywhere]
      Unit_hipStreamEndCapture_later_and_add_a_node_inbetween:
        at: graph/hipGraphAddNodeBeginCapture.cc
        says: Nodes of several kinds are added by hand to a graph that is being captured.
        leaves: [capture/dependencies/positive/nodes_added_by_hand]
      Unit_hipStreamEndCapture_first_and_add_a_node_later:
        at: graph/hipGraphAddNodeBeginCapture.cc
        says: Nodes of several kinds are added by hand to a graph that was captured.
        leaves: [capture/dependencies/positive/nodes_added_by_hand]
      Unit_hipStreamIsCapturing_Negative_Parameters:
        at: graph/hipStreamIsCapturing.cc
        says: The null stream has no status while a blocking stream captures.
        codes: [StreamCaptureImplicit]
        leaves: [capture/status/negative/null_stream_beside_a_blocking_capture]
      Unit_hipStreamIsCapturing_ParentAndForkedStream:
        at: graph/hipStreamIsCapturing_old.cc
        says: An origin and its fork are active during a capture, and neither is afterwards.
        leaves: [capture/status/positive/follows_the_capture, capture/aftermath/negative/other_ending/then=status/well]
      Unit_hipStreamGetCaptureInfo_ArgValidation:
        at: graph/hipStreamGetCaptureInfo_old.cc
        says: The id may be null, and the status may not.
        codes: [InvalidValue]
        leaves:
          - capture/status/positive/id_is_optional
          - api/nulls/negative/refused/argument=hipstreamgetcaptureinfo.status
          - api/nulls/negative/refused/argument=hipstreamgetcaptureinfo_spt.status
      Unit_hipStreamUpdateCaptureDependencies_Negative_Parameters:
        at: graph/hipStreamUpdateCaptureDependencies.cc
        says: An unknown flag gives the first code, and a stream that is not capturing the second.
        codes: [InvalidValue, IllegalState]
        leaves: [capture/dependencies/negative/update]
      Unit_hipStreamBeginCaptureToGraph_Negative:
        at: graph/hipStreamBeginCaptureToGraph.cc
        says: An unknown mode gives the first code, and a stream that is capturing the second.
        codes: [InvalidValue, IllegalState]
        leaves: [capture/into_graph/negative/rules/unknown_mode, capture/into_graph/negative/rules/already_capturing]
      Unit_hipLaunchHostFunc_Negative_Parameters:
        at: graph/hipLaunchHostFunc.cc
        says: A null function is refused.
        codes: [InvalidValue]
        leaves: [capture/replay/negative/null_host_function]
      Unit_hipGraphAddDependencies_Negative_Parameters:
        at: graph/hipGraphAddDependencies.cc
        says: Refuses a null node, a node of another graph, an edge that is there, and one from a node to itself.
        codes: [InvalidValue]
        leaves: [graph/edges/negative/add]
      Unit_hipGraphAddDependencies_Positive_Parameters:
        at: graph/hipGraphAddDependencies.cc
        says: A count of zero is accepted, with null arrays or real ones.
        leaves: [graph/edges/positive/count_of_zero/add_*]
      Unit_hipGraphRemoveDependencies_Negative_Parameters:
        at: graph/hipGraphRemoveDependencies.cc
        says: Refuses an edge that the graph lacks, or that has been removed.
        codes: [InvalidValue]
        leaves: [graph/edges/negative/remove]
      Unit_hipGraphNodeFindInClone_Negative:
        at: graph/hipGraphNodeFindInClone.cc
        says: Refuses a node that only the original has.
        codes: [InvalidValue]
        leaves: [graph/clone/negative/find_in_clone/added_after_cloning]
      Unit_hipGraphClone_Functional:
        at: graph/hipGraphClone.cc
        says: A clone ignores later changes to its original, and runs with another device current.
        leaves: [graph/clone/positive/is_independent, graph/clone/positive/on_another_device]
      Unit_hipGraphClone_MultiThreaded:
        at: graph/hipGraphClone.cc
        says: Threads clone one graph and run their clones.
        leaves: [graph/clone/positive/by_many_threads]
      Unit_hipGraphDebugDotPrint_Functional:
        at: graph/hipGraphDebugDotPrint.cc
        says: With each flag, the file has the graph's edges and names its kinds of node.
        leaves: [graph/dot/positive/describes_the_graph]
      Unit_hipGraphDebugDotPrint_Argument_Check:
        at: graph/hipGraphDebugDotPrint.cc
        says: An empty path gives this code, and unknown flags are accepted.
        codes: [OperatingSystem]
        leaves: [graph/dot/negative, graph/dot/positive/describes_the_graph/flags=unknown]
      Unit_hipGraphInstantiate_Negative:
        at: graph/hipGraphInstantiate.cc
        says: Refuses a null result and a null graph.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipgraphinstantiate.*]
      Unit_hipGraphInstantiate_functionalScenarios:
        at: graph/hipGraphInstantiate.cc
        says: A graph with redundant edges runs, and one graph gives several executables that run after it is destroyed.
        leaves:
          - graph/instantiate/positive/is_a_snapshot/graph_destroyed
          - graph/instantiate/positive/is_a_snapshot/sibling_destroyed
          - graph/copies/positive/executable_outlives_its_graph
          - graph/histories/positive/after_its_graph_is_gone
          - golden/bundles/positive/replays/bundle=redundant_edges
      Unit_hipGraphInstantiateWithFlags_Negative:
        at: graph/hipGraphInstantiateWithFlags.cc
        says: Demands an error for an invalid flag.
        leaves: [graph/instantiate/negative/unknown_flag]
      Unit_hipGraphInstantiateWithFlags_FlagAutoFreeOnLaunch_check:
        at: graph/hipGraphInstantiateWithFlags.cc
        says: With this flag, a graph that allocates and never frees is launched again.
        leaves: [nodes/memory/positive/auto_free]
      Unit_hipGraphInstantiateWithParams_Negative:
        at: graph/hipGraphInstantiateWithParams.cc
        says: Refuses an invalid flag.
        codes: [InvalidValue]
        leaves: [graph/instantiate/negative/unknown_flag_in_params]
      Unit_hipGraph_BasicCyclic1:
        at: graph/hipGraphCycle.cc
        says: A graph with a cycle cannot be instantiated.
        codes: [InvalidValue]
        leaves: [graph/instantiate/negative/cycle, graph/instantiate/negative/cycle_is_reported]
      Unit_hipGraph_BasicCyclic2:
        at: graph/hipGraphCycle.cc
        says: It can once an edge of the cycle is removed.
        leaves: [graph/instantiate/negative/cycle]
      Unit_hipGraphExecDestroy_Negative_Parameters:
        at: graph/hipGraphExecDestroy.cc
        says: Refuses null.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipgraphexecdestroy.*]
      Unit_hipGraphLaunch_Negative_Parameters:
        at: graph/hipGraphLaunch.cc
        says: Refuses an executable that has been destroyed.
        codes: [InvalidValue]
        leaves: [graph/launch/negative/destroyed_executable/launch]
      Unit_hipGraphExecUpdate_Negative_Basic:
        at: graph/hipGraphExecUpdate.cc
        says: Refuses null for each of its four arguments.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipgraphexecupdate.*]
      Unit_hipGraphExecUpdate_Negative_Functional_CountDiffer_2:
        at: graph/hipGraphExecUpdate.cc
        says: A node more or less is a change of topology.
        codes: [GraphExecUpdateFailure]
        leaves: [graph/update/negative/different_graph/one_node_*]
      Unit_hipGraphExecUpdate_Negative_Dependent_NodesDiffer:
        at: graph/hipGraphExecUpdate.cc
        says: Other edges between as many nodes are a change of topology, and a node is named.
        codes: [GraphExecUpdateFailure]
        leaves: [graph/update/negative/different_graph/one_edge_more, graph/edits/negative]
      Unit_hipGraphExecUpdate_Negative_NodeType_Changed:
        at: graph/hipGraphExecUpdate.cc
        says: A node of another type is reported as such.
        codes: [GraphExecUpdateFailure]
        leaves: [graph/update/negative/different_graph/another_type, workloads/llama_cpp/positive/another_operation]
      Unit_hipGraphExecUpdate_Negative_Functional_ParametersChanged:
        at: graph/hipGraphExecUpdate.cc
        says: A copy can be given other buffers, but turning it around is a change of parameters.
        codes: [GraphExecUpdateFailure]
        leaves: [graph/update/negative/copy_direction]
      Unit_hipGraphExecUpdate_Functional_KernelFunction_Changed:
        at: graph/hipGraphExecUpdate.cc
        says: An update can change a node's kernel.
        leaves:
          - graph/update/positive/changes_the_kernel
          - graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_*
      Unit_hipGraphNodeSetEnabled_Functional_Basic:
        at: graph/hipGraphNodeSetEnabled.cc
        says: Host, empty, child and event nodes cannot be switched.
        codes: [InvalidValue]
        leaves: [graph/enable/negative/other_kinds]
      Unit_hipGraphNodeGetEnabled_Functional_Basic:
        at: graph/hipGraphNodeGetEnabled.cc
        says: Host, empty, child and event nodes cannot be asked.
        codes: [InvalidValue]
        leaves: [graph/enable/negative/other_kinds]
      Unit_hipGraphNodeSetEnabled_Negative_Functional:
        at: graph/hipGraphNodeSetEnabled.cc
        says: Refuses a node of another graph or a clone, one added later, and a destroyed node, graph or executable.
        codes: [InvalidValue]
        leaves: [graph/enable/negative/unknown_node]
      Unit_hipGraphNodeGetEnabled_Negative_Functional:
        at: graph/hipGraphNodeGetEnabled.cc
        says: Refuses the same as the setter.
        codes: [InvalidValue]
        leaves: [graph/enable/negative/unknown_node]
      Unit_hipGraphInstantiateWithFlags_DependencyGraph:
        at: graph/hipGraphInstantiateWithFlags.cc
        says: Builds a graph from parameter structs that it overwrites between one adder and the next.
        leaves: [graph/arguments/positive/structs_and_lists_are_copied]
      Unit_hipGraphAddKernelNode_Negative:
        at: graph/hipGraphAddKernelNode.cc
        says: Refuses null arguments for a kernel that takes some, and a graph that has been destroyed.
        codes: [InvalidValue]
        leaves:
          - nodes/kernel/negative/invalid_launch/mistake=null_arguments/entry=add
          - graph/lifetime/negative/add_to_destroyed
      Unit_hipGraphAddKernelNode_moduleLoadKernelFn_graphNclonedGraph:
        at: graph/hipGraphAddKernelNode.cc
        says: A module's kernel runs as a node, in a graph and in its clone.
        leaves: [nodes/kernel/positive/from_a_module]
      Unit_hipGraphAddKernelNode_moduleLoadKernelFn_kernelFnUpdate:
        at: graph/hipGraphAddKernelNode.cc
        says: A node changes between a compiled-in kernel and a module's.
        leaves: [nodes/kernel/positive/swaps_with_a_module]
      Unit_hipGraphKernelNodeSetAttribute_Negative_Parameters:
        at: graph/hipGraphKernelNodeSetAttribute.cc
        says: >-
          Refuses a node that is no kernel, an unknown attribute, a window over the limit, a ratio outside 0 to 1, and a
          persisting miss.
        codes: [InvalidValue]
        leaves: [nodes/attributes/negative/wrong_node_or_id, nodes/attributes/negative/invalid_window]
      Unit_hipGraphKernelNodeGetAttribute_Negative_Parameters:
        at: graph/hipGraphKernelNodeGetAttribute.cc
        says: Refuses a node that is no kernel, and an unknown attribute.
        codes: [InvalidValue]
        leaves: [nodes/attributes/negative/wrong_node_or_id]
      Unit_hipGraphKernelNodeCopyAttributes_Attribute_Negative:
        at: graph/hipGraphKernelNodeCopyAttributes.cc
        says: Refuses null for either node.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipgraphkernelnodecopyattributes.*]
      Unit_hipGraphAddMemsetNode_Positive_Basic:
        at: graph/hipGraphAddMemsetNode.cc
        says: For elements of 1, 2 and 4 bytes, a row is as many elements long as the width says.
        leaves: [nodes/memset/positive/fills, nodes/memset/positive/fills_rows]
      Unit_hipGraphAddMemsetNode_Negative_Parameters:
        at: graph/hipGraphAddMemsetNode.cc
        says: Refuses a null destination, another element size, no rows, and a width beyond the allocation.
        codes: [InvalidValue]
        leaves: [nodes/memset/negative/invalid_fill/*/entry=add]
      Unit_hipGraphMemsetNodeSetParams_Negative_Parameters:
        at: graph/hipGraphMemsetNodeSetParams.cc
        says: Refuses the same as the adder.
        codes: [InvalidValue]
        leaves: [nodes/memset/negative/invalid_fill/*/entry=set]
      Unit_hipGraphExecMemsetNodeSetParams_Negative_Parameters:
        at: graph/hipGraphExecMemsetNodeSetParams.cc
        says: Refuses the same as the adder, and memory of another device.
        codes: [InvalidValue]
        leaves:
          - nodes/memset/negative/invalid_fill/*/entry=exec_set
          - nodes/memset/negative/exec_set_limits/another_device
      Unit_hipGraphExecMemsetNodeSetParams_Negative_Updating_Non1D_Node:
        at: graph/hipGraphExecMemsetNodeSetParams.cc
        says: Refuses another shape for a memset of several rows.
        codes: [InvalidValue]
        leaves: [nodes/memset/negative/exec_set_limits/another_height]
      Unit_hipGraphAddMemcpyNode1D_Negative_Parameters:
        at: graph/hipGraphAddMemcpyNode1D.cc
        says: Refuses a length beyond either allocation.
        codes: [InvalidValue]
        leaves: [memcpy/linear/negative/invalid_copy/*/entry=add]
      Unit_hipGraphMemcpyNodeSetParams1D_Negative:
        at: graph/hipGraphMemcpyNodeSetParams1D_old.cc
        says: Refuses a length beyond an allocation, and one address for both ends.
        codes: [InvalidValue]
        leaves: [memcpy/linear/negative/invalid_copy/*/entry=set, memcpy/linear/negative/onto_itself/entry=set]
      Unit_hipGraphExecMemcpyNodeSetParams1D_Negative_Parameters:
        at: graph/hipGraphExecMemcpyNodeSetParams1D.cc
        says: Refuses a length beyond either allocation.
        codes: [InvalidValue]
        leaves: [memcpy/linear/negative/invalid_copy/*/entry=exec_set]
      Unit_hipGraphExecMemcpyNodeSetParams1D_Negative_Changing_Memcpy_Direction:
        at: graph/hipGraphExecMemcpyNodeSetParams1D.cc
        says: Refuses another direction.
        codes: [InvalidValue]
        leaves: [memcpy/linear/negative/exec_set_direction]
      Unit_hipGraphAddMemcpyNode_Negative:
        at: graph/hipGraphAddMemcpyNode_old.cc
        says: Refuses arrays whose elements differ in size.
        codes: [InvalidValue]
        leaves: [memcpy/arrays/negative/element_sizes_differ/entry=add]
      Unit_hipGraphExecMemcpyNodeSetParams_Negative:
        at: graph/hipGraphExecMemcpyNodeSetParams_old.cc
        says: Refuses empty parameters.
        codes: [InvalidValue]
        leaves: [memcpy/pitched/negative/exec_set_limits/empty]
      Unit_hipGraphExecMemcpyNodeSetParams_Negative_Changing_Memcpy_Direction:
        at: graph/hipGraphExecMemcpyNodeSetParams.cc
        says: Refuses another direction.
        codes: [InvalidValue]
        leaves: [memcpy/pitched/negative/exec_set_limits/reversed]
      Unit_hipGraphAddMemcpyNodeToSymbol_Negative_Parameters:
        at: graph/hipGraphAddMemcpyNodeToSymbol.cc
        says: A null symbol gives the first code, and a copy beyond the variable the second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphaddmemcpynodetosymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=to/*/entry=add
      Unit_hipGraphMemcpyNodeSetParamsToSymbol_Negative:
        at: graph/hipGraphMemcpyNodeSetParamsToSymbol_old.cc
        says: >-
          A null symbol gives the first code, and a copy beyond the variable or with the symbol for both ends the
          second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphmemcpynodesetparamstosymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=to/*/entry=set
          - memcpy/symbol/negative/symbol_on_both_sides/direction=to/entry=set
      Unit_hipGraphExecMemcpyNodeSetParamsToSymbol_Negative:
        at: graph/hipGraphExecMemcpyNodeSetParamsToSymbol_old.cc
        says: >-
          A null symbol gives the first code, and a copy beyond the variable or with the symbol for both ends the
          second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamstosymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=to/*/entry=exec_set
          - memcpy/symbol/negative/symbol_on_both_sides/direction=to/entry=exec_set
      Unit_hipGraphAddMemcpyNodeFromSymbol_Negative_Parameters:
        at: graph/hipGraphAddMemcpyNodeFromSymbol.cc
        says: A null symbol gives the first code, and a copy beyond the variable the second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphaddmemcpynodefromsymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=from/*/entry=add
      Unit_hipGraphMemcpyNodeSetParamsFromSymbol_Negative:
        at: graph/hipGraphMemcpyNodeSetParamsFromSymbol_old.cc
        says: >-
          A null symbol gives the first code, and a copy beyond the variable or with the symbol for both ends the
          second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphmemcpynodesetparamsfromsymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=from/*/entry=set
          - memcpy/symbol/negative/symbol_on_both_sides/direction=from/entry=set
      Unit_hipGraphExecMemcpyNodeSetParamsFromSymbol_Negative:
        at: graph/hipGraphExecMemcpyNodeSetParamsFromSymbol_old.cc
        says: >-
          A null symbol gives the first code, and a copy beyond the variable or with the symbol for both ends the
          second.
        codes: [InvalidSymbol, InvalidValue]
        leaves:
          - api/nulls/negative/refused/argument=hipgraphexecmemcpynodesetparamsfromsymbol.symbol
          - memcpy/symbol/negative/invalid_copy/direction=from/*/entry=exec_set
          - memcpy/symbol/negative/symbol_on_both_sides/direction=from/entry=exec_set
      Unit_hipGraphAddHostNode_Negative:
        at: graph/hipGraphAddHostNode.cc
        says: Refuses a null function.
        codes: [InvalidValue]
        leaves: [nodes/host/negative/null_function/entry=add]
      Unit_hipGraphHostNodeSetParams_Negative:
        at: graph/hipGraphHostNodeSetParams.cc
        says: Refuses a null function.
        codes: [InvalidValue]
        leaves: [nodes/host/negative/null_function/entry=set]
      Unit_hipGraphExecHostNodeSetParams_Negative:
        at: graph/hipGraphExecHostNodeSetParams.cc
        says: Refuses a null function.
        codes: [InvalidValue]
        leaves: [nodes/host/negative/null_function/entry=exec_set]
      Unit_hipGraphAddEventRecordNode_Functional_TimingDisabled:
        at: graph/hipGraphAddEventRecordNode.cc
        says: Events without timing give no time after a graph has recorded them.
        codes: [InvalidHandle]
        leaves: [nodes/event/negative/untimed]
      Unit_hipGraphAddEventWaitNode_MultGraphMultStrmDependency:
        at: graph/hipGraphAddEventWaitNode.cc
        says: A wait node holds back its graph until another graph, in another stream, has recorded the event.
        leaves:
          - nodes/event/positive/wait_holds_work
          - nodes/event/positive/waits_for_the_outside
          - nodes/event/positive/awaited_on_each_branch
      Unit_hipGraphExecEventRecordNodeSetEvent_Positive_DifferentDevices:
        at: graph/hipGraphExecEventRecordNodeSetEvent.cc
        says: An executable's record node takes an event of another device.
        leaves: [nodes/event/positive/event_of_another_device]
      Unit_hipGraphAddChildGraphNode_OrgGraphAsChildGraph:
        at: graph/hipGraphAddChildGraphNode.cc
        says: A graph can be embedded in itself.
        leaves: [nodes/child/positive/is_a_copy/in_itself]
      Unit_hipGraphAddChildGraphNode_ExecuteChildGraph:
        at: graph/hipGraphAddChildGraphNode.cc
        says: The graph inside a child node can be run on its own.
        leaves: [nodes/child/positive/can_be_fetched/and_run]
      Unit_hipGraphAddChildGraphNode_CmplxNstGrph_DelAddNode:
        at: graph/hipGraphAddChildGraphNode.cc
        says: Nodes are removed from and added to a nested child, and the outer graph runs with the change.
        leaves: [nodes/child/positive/edits_take_effect]
      Unit_hipGraphExecChildGraphNodeSetParams_Negative:
        at: graph/hipGraphExecChildGraphNodeSetParams.cc
        says: Demands an error for the parent itself, and for a child with a node more.
        codes: [any]
        leaves: [nodes/child/negative]
      Unit_hipGraphAddNode_Negative_Parameters:
        at: graph/hipGraphAddNode.cc
        says: Refuses an unknown type.
        codes: [InvalidValue]
        leaves: [nodes/generic/negative/unknown_type/entry=add]
      Unit_hipGraphAddMemAllocNode_Negative_Params:
        at: graph/hipGraphAddMemAllocNode.cc
        says: Refuses an invalid type of allocation, type of location, or device.
        codes: [InvalidValue]
        leaves: [nodes/memory/negative/invalid_allocation]
      Unit_hipGraphAddMemAllocNode_Negative_NotSupported:
        at: graph/hipGraphAddMemAllocNode.cc
        says: A graph with memory nodes cannot have a second executable.
        codes: [NotSupported]
        leaves: [nodes/memory/negative/restrictions/second_executable]
      Unit_hipGraphAddMemFreeNode_Negative_Params:
        at: graph/hipGraphAddMemFreeNode.cc
        says: Refuses an address that is no allocation's.
        codes: [InvalidValue]
        leaves: [nodes/memory/negative/invalid_free/form=runtime]
      Unit_hipDeviceGetGraphMemAttribute_Negative_Parameters:
        at: graph/hipDeviceGetGraphMemAttribute.cc
        says: A missing device gives the first code, and an unknown attribute or a null value the second.
        codes: [InvalidDevice, InvalidValue]
        leaves:
          - nodes/counters/negative/arguments/get_on_a_missing_device
          - nodes/counters/negative/arguments/unknown_counter
          - api/nulls/negative/refused/argument=hipdevicegetgraphmemattribute.*
      Unit_hipDeviceGetGraphMemAttribute_Positive_DoubleMemory:
        at: graph/hipDeviceGetGraphMemAttribute.cc
        says: The counters rise with launches, and after a trim only the peaks remain.
        leaves: [nodes/counters/positive/follow_an_allocation, nodes/counters/positive/trim_on_another_thread]
      Unit_hipDeviceSetGraphMemAttribute_Negative_Parameters:
        at: graph/hipDeviceSetGraphMemAttribute.cc
        says: A missing device gives the first code. The second is for any attribute but a peak, and any value but zero.
        codes: [InvalidDevice, InvalidValue]
        leaves: [nodes/counters/negative/arguments/set_*, nodes/counters/negative/arguments/unknown_counter]
      Unit_hipDeviceSetGraphMemAttribute_Negative:
        at: graph/hipDeviceGetGraphMemAttribute.cc
        says: Refuses a null value.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipdevicesetgraphmemattribute.*]
      Unit_hipDeviceGraphMemTrim_Negative_Parameters:
        at: graph/hipDeviceGraphMemTrim.cc
        says: Refuses a missing device.
        codes: [InvalidDevice]
        leaves: [nodes/counters/negative/arguments/trim_a_missing_device]
      Unit_hipUserObjectCreate_Negative:
        at: graph/hipUserObjectCreate.cc
        says: Refuses no references, and other flags than the documented one. The payload may be null.
        codes: [InvalidValue]
        leaves: [graph/user_objects/negative/counts_and_flags/create_*, graph/user_objects/positive/null_payload]
      Unit_hipUserObjectRetain_Negative:
        at: graph/hipUserObjectRetain.cc
        says: Refuses a count of zero.
        codes: [InvalidValue]
        leaves: [graph/user_objects/negative/counts_and_flags/retain_none]
      Unit_hipUserObjectRelease_Negative:
        at: graph/hipUserObjectRelease.cc
        says: Refuses a count of zero.
        codes: [InvalidValue]
        leaves: [graph/user_objects/negative/counts_and_flags/release_none]
      Unit_hipGraphRetainUserObject_Negative:
        at: graph/hipGraphRetainUserObject.cc
        says: Refuses a count of zero, and unknown flags.
        codes: [InvalidValue]
        leaves: [graph/user_objects/negative/counts_and_flags/graph_retains_*]
      Unit_hipGraphReleaseUserObject_Negative:
        at: graph/hipGraphReleaseUserObject.cc
        says: Refuses a count of zero.
        codes: [InvalidValue]
        leaves: [graph/user_objects/negative/counts_and_flags/graph_releases_none]

  - release: "0a109cf8d0"
    url: https://github.com/ROCm/rocm-systems/blob/0a109cf8d0/projects/hip-tests/catch/unit/
    sources:
      Unit_hipGraphAddMemcpyNode_Negative_Parameters:
        at: graph/hipGraphAddMemcpyNode.cc
        says: >-
          A pitch below the width gives the first code, and an unknown kind the second. The third is for a null end, a
          pitch over the limit, and a box that leaves its rows or allocation.
        codes: [InvalidPitchValue, InvalidMemcpyDirection, InvalidValue]
        leaves: [memcpy/pitched/negative/invalid_copy/*/entry=add]
      Unit_hipDevicePrimaryCtxSetFlags_Negative:
        at: context/hipCtxNotSupported.cc
        says: Refuses a missing device.
        codes: [InvalidDevice]
        leaves: [context/primary/negative/missing_device/call=set_flags]
      hipDevicePrimaryCtxGetState_Negative:
        at: context/hipCtxNotSupported.cc
        says: Retaining, asking about and releasing the primary context each refuse a missing device.
        codes: [InvalidDevice]
        leaves:
          - context/primary/negative/missing_device/call=retain
          - context/primary/negative/missing_device/call=release
          - context/primary/negative/missing_device/call=get_state
      Unit_hipDeviceAPIs_not_supported:
        at: context/hipCtxNotSupported.cc
        says: hipCtxGetDevice refuses null.
        codes: [InvalidValue]
        leaves: [api/nulls/negative/refused/argument=hipctxgetdevice.*]
      Unit_hipCtxAPIs_not_supported:
        at: context/hipCtxNotSupported.cc
        says: >-
          On AMD a context's flags, its version and waiting for it are not supported, and the flags are left unwritten.
        codes: [NotSupported]
        leaves:
          - context/settings/positive/work_or_are_unsupported/api_version
          - context/settings/positive/work_or_are_unsupported/flags
          - context/settings/positive/work_or_are_unsupported/synchronize
      Unit_hipCtxGetSetCacheConfig_not_supported:
        at: context/hipCtxNotSupported.cc
        says: On AMD a context's cache preference can be neither set nor read.
        codes: [NotSupported]
        leaves: [context/settings/positive/work_or_are_unsupported/cache_config]
      Unit_hipCtxGetSetSharedMemConfig_not_supported:
        at: context/hipCtxNotSupported.cc
        says: On AMD the bank size reads as four bytes, and cannot be set.
        codes: [NotSupported]
        leaves: [context/settings/positive/work_or_are_unsupported/bank_size]
      Unit_hipUserObj_Negative_Test:
        at: graph/hipUserObjectCreate.cc
        says: A release of more references than exist succeeds, and takes none.
        leaves: [graph/user_objects/negative/excess_release_is_ignored/by_the_caller]

  - release: "0065b2aac0"
    url: https://github.com/ROCm/rocm-systems/blob/0065b2aac0/projects/hip-tests/catch/unit/
    sources:
      Unit_hipGraphRetainUserObject_Negative_Basic:
        at: graph/hipGraphRetainUserObject.cc
        says: A graph's release of more references than exist succeeds, and the object lives on.
        leaves: [graph/user_objects/negative/excess_release_is_ignored/by_a_graph]

  - release: "045d0d1e49"
    url: https://github.com/ROCm/rocm-systems/blob/045d0d1e49/projects/hip-tests/catch/unit/
    sources:
      Unit_hipGraphMemcpyNodeSetParams_Negative_Parameters:
        at: graph/hipGraphMemcpyNodeSetParams.cc
        says: Refuses the same as the adder, with the same codes.
        codes: [InvalidPitchValue, InvalidMemcpyDirection, InvalidValue]
        leaves: [memcpy/pitched/negative/invalid_copy/*/entry=set]

  - release: "31150a4c3f"
    url: https://github.com/ROCm/rocm-systems/blob/31150a4c3f/projects/hip-tests/catch/unit/
    sources:
      Unit_hipDrvGraphAddMemcpyNode_Negative_Parameters:
        at: graph/hipDrvGraphAddMemcpyNode.cc
        says: >-
          Refuses a null end, a pitch below the width or over the limit, and a box that leaves its rows or allocation.
        codes: [InvalidValue]
        leaves: [memcpy/drv/negative/invalid_copy/*/entry=add]

  - release: "210d1acecc"
    url: https://github.com/ROCm/rocm-systems/blob/210d1acecc/projects/hip-tests/catch/unit/
    sources:
      Unit_hipDrvGraphMemcpyNodeSetParams_Negative_Parameters:
        at: graph/hipDrvGraphMemcpyNodeSetParams.cc
        says: Refuses the same as the adder.
        codes: [InvalidValue]
        leaves: [memcpy/drv/negative/invalid_copy/*/entry=set]

  - release: "01a416b861"
    url: https://github.com/ROCm/rocm-systems/blob/01a416b861/projects/hip-tests/catch/unit/
    sources:
      Unit_hipGraphCrossDeviceLaunch_ExplicitNodes:
        at: graph/hipGraphCrossDeviceLaunch.cc
        says: An executable of one device runs in a stream of another.
        leaves:
          - graph/launch/positive/across_devices/other_devices_stream
          - graph/order/positive/in_another_devices_stream
      Unit_hipGraphUserObj_ManualGraph:
        at: graph/hipGraphAsyncUserObj.cc
        says: >-
          A launch finishes though its graph and its executable are destroyed, and those two give up their references to
          an object.
        leaves:
          - graph/user_objects/positive/held_by_a_graph/*/graph_destroyed
          - graph/user_objects/positive/held_by_a_capture
          - graph/user_objects/positive/many_in_one_graph
          - graph/user_objects/positive/outlives_its_graph
          - graph/user_objects/positive/many_outlive_their_graph
          - graph/threads/positive/each_with_its_own_graphs
          - graph/threads/positive/handed_on
          - workloads/rccl/positive/plan_lives_with_the_graph

  - release: "21213d91fb"
    url: https://github.com/ROCm/rocm-systems/blob/21213d91fb/projects/hip-tests/catch/unit/
    sources:
      Unit_hipGraphKernelNodeSetAttribute_Positive_Priority:
        at: graph/hipGraphKernelNodePriority.cc
        says: The greatest and the least priority read back.
        leaves: [nodes/attributes/positive/reads_back/priority]
      Unit_hipGraphKernelNodeSetAttribute_Negative_Priority_OutOfRange:
        at: graph/hipGraphKernelNodePriority.cc
        says: Refuses a priority outside the device's range.
        codes: [InvalidValue]
        leaves: [nodes/attributes/negative/priority_out_of_range]
      Unit_hipGraphKernelNodePriority_CaptureStreamPriorityCopied:
        at: graph/hipGraphKernelNodePriority.cc
        says: A captured kernel has its stream's priority.
        leaves: [nodes/attributes/positive/priority_is_captured]
