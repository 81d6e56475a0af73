# Defects seen in vendors' runtimes. docs/expectations.md describes the format.
# Source files are those of ROCm/clr at rocm-6.3.3, or 6.4.3 where it says so. For 7.2.4 a cause is inferred from them.
# "The H100 passes" means with CUDA 13.0 and 12.9.
format: 1
defects:
  - name: declared-but-not-exported
    reason: >-
      The header declares ten functions that the library does not export, so a program that calls one does not link.
    evidence: nm -D on the library lists none of them. 7.2.4 exports them all.
    platform: amd
    versions: [6.3.42134]
    failures:
      - status: fail
        message: the library does not export
        leaves:
          - api/exports/positive/exported/function=*externalsemaphores*
          - api/exports/positive/exported/function=hipgraphexecgetflags
          - api/exports/positive/exported/function=hipgraphnodesetparams

  - name: invalidated-capture-never-ends
    reason: >-
      hipStreamEndCapture reports an invalidated capture without resetting its streams. The origin stays Invalidated
      and each fork stays Active.
    evidence: >-
      hipStreamEndCapture_common in hip_graph.cpp returns before Stream::EndCapture. AMD's changelog lists the fix in
      7.14. The H100 passes.
    platform: amd
    versions: &both [6.3.42134, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: left is Invalidated, right is None
        leaves: [capture/status/negative/origin_after_invalidation]
      - status: fail
        message: left is Active, right is None
        leaves: [capture/status/negative/fork_after_invalidation]

  - name: unjoined-capture-never-ends
    reason: After hipStreamEndCapture reports an unjoined fork, the origin and the fork are still capturing.
    evidence: >-
      hipStreamEndCapture_common in hip_graph.cpp returns StreamCaptureUnjoined before Stream::EndCapture. The H100
      passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: left is Active, right is None
        leaves: [capture/status/negative/after_unjoined_end]

  - name: launch-overtakes-its-stream
    reason: >-
      The roots of a graph that are given to internal streams start without waiting for earlier work in the launch
      stream.
    evidence: >-
      It passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 and on 6.3.3, so the segment scheduler is the cause.
      Pull request 3131 of ROCm/rocm-systems proposes the missing wait. The H100 passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: a node started before its dependency ended
        leaves: [graph/launch/positive/is_ordered_with_its_stream]
        intermittent: true

  - name: refused-node-stays-in-the-graph
    reason: >-
      An adder that refuses a dependency has already put the node into the graph, with its edges up to the bad one.
    evidence: ihipGraphAddNode in hip_graph.cpp calls AddNode before it checks the list. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: "`graph.topology()? == Topology::new(&[root], &[])` does not hold"
        leaves: [nodes/adders/negative/refused_node_is_not_added]

  - name: removing-an-edge-of-a-null-node-crashes
    reason: hipGraphRemoveDependencies dereferences a null node, which hipGraphAddDependencies refuses.
    evidence: In hip_graph.cpp it calls GetParentGraph without isNodeValid. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipGraphRemoveDependencies
        leaves: [graph/edges/negative/remove/null_node]

  - name: null-kernel-has-the-wrong-code
    reason: A kernel node with a null function is refused with InvalidValue, where CUDA gives InvalidDeviceFunction.
    evidence: >-
      hip_graph.cpp tests func for null among the other arguments. hip-tests wants InvalidDeviceFunction, but checks
      it on NVIDIA only. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted InvalidDeviceFunction
        leaves: [nodes/kernel/negative/invalid_launch/mistake=null_function]

  - name: bad-geometry-has-the-wrong-code
    reason: >-
      A kernel node with an impossible grid or block is refused with InvalidConfiguration, where CUDA gives
      InvalidValue.
    evidence: >-
      The node functions pass on the code of the check for a plain launch. HIP's header lists only InvalidValue and
      InvalidDeviceFunction for them. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidConfiguration, wanted InvalidValue
        leaves: [nodes/kernel/negative/invalid_launch/mistake=empty_*]
      - status: fail
        message: gave InvalidConfiguration, wanted InvalidValue
        leaves: [nodes/kernel/negative/invalid_launch/mistake=block_over_limit]
        versions: [7.2.53211]

  - name: wide-memset-overruns-its-rows
    reason: >-
      A memset node of several rows of 2- or 4-byte elements writes past its width, up to the next multiple of 16
      elements.
    evidence: >-
      fillBuffer2D in rocblit.cpp rounds the grid up to 16 elements and passes the width in bytes, which the kernel
      (__amd_fillBufferAligned2D in the device libraries) compares with an index in elements. The result comes through
      our twin of that kernel. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes changed that should not have
        leaves:
          - nodes/memset/positive/fills_rows/element=2/width=7
          - nodes/memset/positive/fills_rows/element=4/width=7

  - name: host-copy-ignores-pitch-and-offsets
    reason: >-
      A 3D copy node between two pageable buffers copies width x height x depth bytes in one piece from the start of
      each, whatever the pitches and offsets.
    evidence: EnqueueCommands of both node classes in hip_graph_internal.hpp calls ihipHtoHMemcpy so. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes are wrong
        leaves:
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=pitched
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=offset
          - memcpy/pitched/positive/copies/from=pageable/to=pageable/layout=pitched
          - memcpy/pitched/positive/copies/from=pageable/to=pageable/layout=offset

  - name: copy-adder-writes-to-its-input
    reason: For pinned memory, hipDrvGraphAddMemcpyNode stores the host pointers into the caller's const struct.
    evidence: The check in hip_memory.cpp casts the const away. 7.2.4 and the H100 pass.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: "`params == copy.drv()` does not hold"
        leaves: [memcpy/drv/positive/params_are_not_written]

  - name: new-context-is-not-current
    reason: hipCtxCreate for another device leaves the old device's context current.
    evidence: >-
      HIP's header says that it sets the new context as current. hipCtxCreate in hip_context.cpp pushes it without
      setting the thread's device. The H100 passes with two contexts on its one device.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: "`Context::current()? == context` does not hold"
        leaves: [context/stack/positive/create_makes_current/device=other]

  - name: popped-context-stays-current
    reason: After a context is popped or destroyed, the one beneath it does not become current.
    evidence: >-
      hipCtxPopCurrent and hipCtxDestroy in hip_context.cpp pop the stack without setting the thread's device. The H100
      passes with two contexts on its one device.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: "`Context::current()? == lower` does not hold"
        leaves: [context/stack/positive/the_one_beneath_returns/device=other]

  - name: context-calls-write-through-null
    reason: Context functions write their result without checking the pointer.
    evidence: See hipCtxCreate and hipCtxGetCurrent in hip_context.cpp. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipCtx
        leaves:
          - api/nulls/negative/refused/argument=hipctxcreate.context
          - api/nulls/negative/refused/argument=hipctxgetcurrent.context
          - api/nulls/negative/refused/argument=hipctxgetsharedmemconfig.config

  - name: context-on-a-bad-device-has-the-wrong-code
    reason: hipCtxCreate refuses a device that does not exist with InvalidValue, where CUDA gives InvalidDevice.
    evidence: In hip_context.cpp the primary-context functions give InvalidDevice for the same mistake. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted InvalidDevice
        leaves: [context/stack/negative/create_on_a_missing_device]

  - name: exec-copy-setter-reads-null
    reason: hipDrvGraphExecMemcpyNodeSetParams dereferences null parameters.
    evidence: In hip_graph.cpp it gives them to ihipDrvMemcpy3D_validate unchecked. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipDrvGraphExecMemcpyNodeSetParams
        leaves: [api/nulls/negative/refused/argument=hipdrvgraphexecmemcpynodesetparams.params]

  - name: batch-node-counts-as-an-unjoined-fork
    reason: A batch node added by hand to the graph of a capture makes hipStreamEndCapture report unjoined work.
    evidence: >-
      In 6.4.3 hipGraphAddBatchMemOpNode leaves the `capture` argument of ihipGraphAddNode true, where other adders pass
      false. The H100 passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave StreamCaptureUnjoined, wanted Success
        leaves: [capture/dependencies/positive/nodes_added_by_hand/kind=batch]

  - name: forks-that-wait-in-a-circle-crash
    reason: hipStreamEndCapture crashes when a fork has waited for its own event or, on 6.3.3, for one of its own forks.
    evidence: >-
      hipStreamWaitEvent_common makes the waiting stream a child of the event's, and Stream::EndCapture recurses through
      the children. AMD's changelog lists fixes in 7.1 and 10.2. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: in hipStreamEndCapture
        leaves: [capture/forks/positive/patterns/self_waits]
      - status: crash
        message: in hipStreamEndCapture
        leaves: [capture/forks/positive/patterns/back_through_a_fork]
        versions: [6.3.42134]

  - name: end-capture-needs-a-result
    reason: hipStreamEndCapture refuses a null graph pointer, with which CUDA ends the capture and drops the graph.
    evidence: hipStreamEndCapture_common in hip_graph.cpp tests the pointer first. 7.2.4 and the H100 pass.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted Success
        leaves: [capture/bounds/positive/end_without_a_result]

  - name: global-capture-stops-local-threads
    reason: >-
      A global capture makes the two synchronise calls fail in another thread, though that one's mode is thread-local.
    evidence: >-
      Both ask Stream::StreamCaptureOngoing, which heeds any global capture unless the caller is relaxed. 7.2.4 and the
      H100 pass.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave StreamCaptureUnsupported, wanted Success
        leaves:
          - capture/modes/positive/allowed/call=event_synchronize/modes=global-other-local
          - capture/modes/positive/allowed/call=stream_synchronize/modes=global-other-local

  - name: invalidated-capture-is-half-closed
    reason: >-
      An invalidated capture leaves its forks Active, can be begun over, and lets other streams wait for its events.
    evidence: >-
      The offending calls set the status of one stream, and hipStreamBeginCapture_common refuses only a stream that is
      Active. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: left is Active, right is Invalidated
        leaves: [capture/offences/negative/after_an_offence/fork_status]
      - status: fail
        message: hipStreamBeginCapture gave Success, wanted IllegalState
        leaves: [capture/offences/negative/after_an_offence/begin]
      - status: fail
        message: hipStreamWaitEvent gave Success, wanted an error
        leaves: [capture/offences/negative/after_an_offence/wait]

  - name: waits-cross-the-bounds-of-a-capture
    reason: >-
      hipStreamWaitEvent lets a capture wait for work outside it or in another capture. On 7.2.4 it lets the null stream
      wait for a captured event.
    evidence: >-
      hipStreamWaitEvent_common in hip_stream.cpp never asks whether the waiting stream is capturing. CUDA's programming
      guide forbids each of these. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted StreamCaptureIsolation
        leaves: [capture/offences/negative/crossing_waits/for_an_event_from_outside]
      - status: fail
        message: gave Success, wanted StreamCaptureMerge
        leaves: [capture/offences/negative/crossing_waits/by_another_capture]
      - status: fail
        message: gave Success, wanted an error
        leaves: [capture/offences/negative/crossing_waits/by_the_null_stream]
        versions: [7.2.53211]

  - name: null-stream-memset-slips-past-a-capture
    reason: hipMemsetAsync on the null stream succeeds while a blocking stream is capturing.
    evidence: >-
      AMD's changelog for 7.1 makes work on the legacy stream during a capture an error, as in CUDA. The H100 passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipMemsetAsync gave Success, wanted StreamCaptureImplicit
        leaves: [capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset_async/*]

  - name: any-capture-forbids-synchronous-calls
    reason: hipMemcpy and hipMemset fail, and invalidate the capture, even when the capturing stream is non-blocking.
    evidence: >-
      CHECK_STREAM_CAPTURING in hip_internal.hpp ignores the stream's flags. CUDA's programming guide exempts
      non-blocking streams. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave StreamCaptureImplicit, wanted Success
        leaves:
          - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memcpy/*
          - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset/*

  - name: captured-launch-loses-its-partial-block
    reason: A captured hipExtModuleLaunchKernel does not run the threads of its last, partial block.
    evidence: >-
      ihipExtLaunchKernel in hip_graph.cpp divides the size by the block's and drops the rest. AMD's changelog lists the
      fix in 7.0.2.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes were not written
        leaves: [capture/replay/positive/extended_launch/threads=partial_block]

  - name: context-calls-check-nothing
    reason: >-
      hipDevicePrimaryCtxReset, hipCtxEnablePeerAccess and hipCtxDisablePeerAccess succeed whatever they are given.
    evidence: >-
      Their bodies in hip_context.cpp only return Success, while HIP's header lists the codes. The H100 passes the
      leaves that need one device.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidDevice
        leaves: [context/primary/negative/missing_device/call=reset]
      - status: fail
        message: gave Success, wanted PeerAccessNotEnabled
        leaves: [context/settings/negative/peer_access/disabled_first]
      - status: fail
        message: gave Success, wanted PeerAccessAlreadyEnabled
        leaves: [context/settings/negative/peer_access/enabled_twice]

  - name: cache-preference-is-not-checked
    reason: hipCtxSetCacheConfig answers NotSupported to a value that does not exist.
    evidence: The check first appears in hip_context.cpp of 6.4. 7.2.4 and the H100 pass.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave NotSupported, wanted InvalidValue
        leaves: [context/settings/negative/unknown_cache_config]

  - name: cycle-in-a-child-is-instantiated
    reason: hipGraphInstantiate accepts a graph whose child graph has a cycle.
    evidence: It refuses the same cycle at the top level. The cause is not known. 6.3.3 and the H100 pass.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphInstantiate gave Success, wanted InvalidValue
        leaves: [graph/instantiate/negative/cycle_in_a_child]

  - name: launch-on-another-device-crashes
    reason: hipGraphLaunch crashes when the stream is on another device than the one that instantiated the graph.
    evidence: >-
      A debugger shows a null dereference inside libamdhip64. 6.3.3, which has a branch for this in GraphExec::Run,
      passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipGraphLaunch
        leaves: [graph/launch/positive/across_devices/other_devices_stream]

  - name: child-update-keeps-the-old-work
    reason: >-
      An update of a child graph reports success, but the next launch does the old work. It affects hipGraphExecUpdate,
      and a child within a child.
    evidence: >-
      The recorded launch packets are rewritten only for kernel nodes one level down: see the calls of UpdateAQLPacket
      in hip_graph.cpp. 6.3.3 passes with DEBUG_CLR_GRAPH_PACKET_CAPTURE=0. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes changed that should not have
        leaves: [graph/update/positive/applies_new_work/kind=child]
      - status: fail
        message: bytes are wrong
        leaves: [nodes/child/positive/exec_set_nested]

  - name: generic-exec-setter-keeps-the-old-work
    reason: >-
      hipGraphExecNodeSetParams reports success for a child node, and on 6.3.3 for a kernel node, but the next launch
      does the old work.
    evidence: >-
      In hip_graph.cpp it does not rewrite the recorded launch packets. It passes with DEBUG_CLR_GRAPH_PACKET_CAPTURE=0
      on 6.3.3, and with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 on 7.2.4. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes changed that should not have
        leaves: [nodes/generic/positive/does_the_work/kind=child/exec_set]
      - status: fail
        message: bytes changed that should not have
        leaves: [nodes/generic/positive/does_the_work/kind=kernel/exec_set]
        versions: [6.3.42134]

  - name: update-ignores-batch-nodes
    reason: hipGraphExecUpdate reports success, but a batch node keeps its old operations.
    evidence: >-
      In 6.4.3 hipGraphBatchMemOpNode does not override SetParams(GraphNode*), which does nothing. The H100 passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes changed that should not have
        leaves: [graph/update/positive/applies_new_work/kind=batch]

  - name: update-mishandles-a-disabled-node
    reason: >-
      After hipGraphExecUpdate and hipGraphNodeSetEnabled, the launches do not run the nodes that are enabled, each
      once.
    evidence: >-
      It passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 and on 6.3.3, so the segment scheduler is the cause. The H100
      passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes are wrong
        leaves: [graph/update/positive/keeps_a_node_disabled]

  - name: copy-nodes-are-confused
    reason: >-
      Copy nodes of different forms share one node type but not one class. An update, or a setter of another form, takes
      one for the other, and so crashes, refuses or copies wrongly.
    evidence: >-
      hipGraphExecUpdate and the setters in hip_graph.cpp cast the node without checking its class. The outcome is
      undefined, so it can change between runs. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipGraphExecUpdate
        leaves: [graph/update/positive/applies_new_work/kind=drv_copy]
      - status: fail
        message: gave GraphExecUpdateFailure, wanted Success
        leaves: [graph/update/positive/applies_new_work/kind=to_symbol]
      - status: fail
        message: bytes
        leaves: [memcpy/linear/positive/set_in_another_form]
      - status: crash
        message: crashed with SIG
        leaves: [memcpy/linear/positive/set_in_another_form]

  - name: exec-copy-setters-have-the-wrong-code
    reason: >-
      An executable's copy setters refuse a bad kind or pitch with InvalidValue, where CUDA gives InvalidMemcpyDirection
      or InvalidPitchValue.
    evidence: In hip_graph.cpp they turn every failed check into InvalidValue. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted InvalidMemcpyDirection
        leaves:
          - memcpy/linear/negative/invalid_copy/mistake=unknown_kind/entry=exec_set
          - memcpy/pitched/negative/invalid_copy/mistake=unknown_kind/entry=exec_set
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=*_kind/entry=exec_set
      - status: fail
        message: gave InvalidValue, wanted InvalidPitchValue
        leaves: [memcpy/pitched/negative/invalid_copy/mistake=*_pitch_below_width/entry=exec_set]

  - name: symbol-copy-kind-is-not-checked
    reason: >-
      The symbol copy adders accept any kind. The setters accept an unknown one, and one of them has the wrong code for
      the opposite one.
    evidence: In hip_graph.cpp the adders give the kind to the node unchecked. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidMemcpyDirection
        leaves:
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=*_kind/entry=add
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=unknown_kind/entry=set
      - status: fail
        message: gave InvalidValue, wanted InvalidMemcpyDirection
        leaves: [memcpy/symbol/negative/invalid_copy/direction=to/mistake=opposite_kind/entry=set]

  - name: host-to-host-copy-is-refused
    reason: A linear copy node of kind HostToHost is refused when one buffer is pinned and the other is pageable.
    evidence: >-
      GraphMemcpyNode1D::ValidateParams takes any memory that the runtime knows for device memory. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphAddMemcpyNode1D gave InvalidValue, wanted Success
        leaves:
          - memcpy/linear/positive/copies/from=pageable/to=pinned/explicit_kind
          - memcpy/linear/positive/copies/from=pinned/to=pageable/explicit_kind

  - name: free-adders-refuse-an-empty-list
    reason: The free adders refuse a count of 0 unless the list is null. Every other adder accepts it.
    evidence: See hipGraphAddMemFreeNode and hipDrvGraphAddMemFreeNode in hip_graph.cpp. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted Success
        leaves:
          - nodes/adders/positive/uses_count_dependencies/kind=free/count=0
          - nodes/adders/positive/uses_count_dependencies/kind=drv_free/count=0

  - name: every-priority-is-refused
    reason: A kernel node refuses the priorities that the device reports.
    evidence: >-
      The range check in GraphKernelNode::SetAttrParams has its ends swapped: a greater priority is a smaller number.
      The H100 accepts them.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphKernelNodeSetAttribute gave InvalidValue, wanted Success
        leaves:
          - nodes/attributes/positive/reads_back/priority
          - nodes/attributes/negative/priority_out_of_range

  - name: priority-is-not-captured
    reason: A captured kernel node does not take its stream's priority.
    evidence: >-
      The capture functions in hip_graph.cpp set no attribute. CUDA's header says that capture copies it. The H100
      passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: == Stream::priorities()?.1` does not hold
        leaves: [nodes/attributes/positive/priority_is_captured]

  - name: node-holds-one-attribute
    reason: Setting an attribute of a kernel node makes the one set before it unreadable.
    evidence: GraphKernelNode has one union for them all, and kernelAttrInUse_ names the last. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphKernelNodeGetAttribute gave InvalidValue, wanted Success
        leaves: [nodes/attributes/positive/reads_back/two_at_once]

  - name: allocation-node-is-not-checked
    reason: >-
      hipGraphAddMemAllocNode accepts a size that cannot be reserved, and more access descriptors than there are
      devices.
    evidence: In hip_graph.cpp it looks at neither the count nor the result of ReserveAddress. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidValue
        leaves: [nodes/memory/negative/invalid_allocation/mistake=more_descriptors_than_devices]
      - status: fail
        message: gave Success, wanted OutOfMemory
        leaves: [nodes/memory/negative/invalid_allocation/mistake=impossible_size]

  - name: driver-free-adder-frees-anything
    reason: hipDrvGraphAddMemFreeNode accepts memory that no graph allocated, and memory that already has a free node.
    evidence: >-
      In hip_graph.cpp it lacks the search of memAllocNodePtrs_ that hipGraphAddMemFreeNode makes. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidValue
        leaves:
          - nodes/memory/negative/invalid_free/form=driver/plain_allocation
          - nodes/memory/negative/invalid_free/form=driver/second_free

  - name: failed-allocation-is-not-reported
    reason: A launch whose allocation nodes need more memory than the device has reports success.
    evidence: >-
      The node's command in hip_graph_internal.hpp allocates when it is submitted, and its failure does not reach the
      caller. hip-tests wants OutOfMemory on NVIDIA.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphLaunch gave Success, wanted OutOfMemory
        leaves: [nodes/memory/negative/out_of_memory_at_launch]

  - name: memory-graph-rules-are-not-enforced
    reason: A graph with allocation nodes can be embedded as a child, and can lose edges.
    evidence: >-
      hipGraphAddChildGraphNode and hipGraphRemoveDependencies do not look for such nodes. CUDA's header forbids both.
      The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted NotSupported
        leaves:
          - nodes/memory/negative/restrictions/embed
          - nodes/memory/negative/restrictions/remove_an_edge

  - name: graph-memory-freed-elsewhere-still-counts
    reason: A graph that leaves memory allocated cannot be launched again, even after that memory is freed.
    evidence: >-
      In 6.4.3 GraphExec::Run refuses while memalloc_nodes_ is above 0, which only the graph's own free nodes lower.
      6.3.3 and the H100 pass.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphLaunch gave InvalidValue, wanted Success
        leaves: [nodes/memory/positive/freed_elsewhere]

  - name: exec-memset-pitch-is-not-checked
    reason: An executable's memset setters accept rows that are wider than their pitch.
    evidence: >-
      ihipGraphMemsetParams_validate does not compare the two, and the setters ask nothing else about the pitch. The
      H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidValue
        leaves:
          - nodes/memset/negative/invalid_fill/mistake=pitch_below_width/entry=exec_set
          - nodes/memset/negative/invalid_driver_fill/mistake=pitch_below_width/entry=exec_set

  - name: rows-of-plain-memory-cannot-be-set
    reason: A memset of several rows in memory from hipMalloc can be added, but not given by a setter or an update.
    evidence: >-
      GraphMemsetNode::SetParams compares it with the allocation's own width and height, which only pitched memory has.
      AMD's changelog lists the fix in 7.14. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted Success
        leaves:
          - nodes/memset/positive/updates_rows_of_plain_memory/set
          - nodes/memset/positive/updates_rows_of_plain_memory/in_a_child
      - status: fail
        message: gave GraphExecUpdateFailure, wanted Success
        leaves: [nodes/memset/positive/updates_rows_of_plain_memory/whole_graph]

  - name: memset-cannot-span-slices
    reason: A memset node is refused when its rows run through more than one slice of memory from hipMalloc3D.
    evidence: ihipMemset3D_validate in hip_memory.cpp compares its height with that of one slice. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipGraphAddMemsetNode gave InvalidValue, wanted Success
        leaves: [nodes/memset/positive/fills_a_volume/as_rows]

  - name: pinned-memset-fills-one-row
    reason: A memset of several rows in pinned memory fills only the first.
    evidence: >-
      fillBuffer2D in rocblit.cpp hands such memory to HostBlitManager::fillBuffer, which ignores the height. 7.2.4 and
      the H100 pass.
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes were not written
        leaves: [nodes/memset/positive/fills_rows_of_plain_memory/memory=pinned]

  - name: semaphore-calls-crash
    reason: Each of the eight external semaphore functions crashes before it looks at its arguments.
    evidence: >-
      A debugger shows a call to address 0. In 6.4.3 hip_api_trace.cpp declares their entries in the dispatch table, but
      never fills them. The H100 passes.
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - status: crash
        message: SIGSEGV in hipGraph
        leaves: [nodes/semaphores/negative/nulls]

  - name: node-kind-is-not-checked
    reason: Getters and setters take a node of any kind for their own, and so read or overwrite its fields.
    evidence: >-
      In hip_graph.cpp they cast the node without asking its type. The outcome is undefined, so it can change between
      runs. hip-tests checks this on NVIDIA only. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave Success, wanted InvalidValue
        leaves:
          - nodes/setters/negative/get_wrong_kind/kind=batch
          - nodes/setters/negative/get_wrong_kind/kind=copy_3d
          - nodes/setters/negative/get_wrong_kind/kind=drv_copy
          - nodes/setters/negative/get_wrong_kind/kind=host
          - nodes/setters/negative/get_wrong_kind/kind=memset
      # A setter writes outside the node, which may or may not bring the heap down.
      - status: fail
        message: wanted InvalidValue
        leaves: &unchecked_setters
          - nodes/setters/negative/set_wrong_kind/kind=batch
          - nodes/setters/negative/set_wrong_kind/kind=copy_*
          - nodes/setters/negative/set_wrong_kind/kind=drv_copy
          - nodes/setters/negative/set_wrong_kind/kind=generic
          - nodes/setters/negative/set_wrong_kind/kind=host
          - nodes/setters/negative/set_wrong_kind/kind=memset
          - nodes/setters/negative/set_wrong_kind/kind=*_symbol
          - nodes/setters/negative/exec_set/kind=batch/wrong_kind
          - nodes/setters/negative/exec_set/kind=drv_*/wrong_kind
          - nodes/setters/negative/exec_set/kind=generic/wrong_kind
          - nodes/setters/negative/exec_set/kind=*_symbol/wrong_kind
      - status: crash
        message: crashed with SIG
        leaves: *unchecked_setters
      - status: fail
        message: wanted InvalidValue
        versions: [6.3.42134]
        leaves: &unchecked_in_6_3
          - nodes/setters/negative/exec_set/kind=child/wrong_kind
          - nodes/setters/negative/exec_set/kind=copy_*/wrong_kind
          - nodes/setters/negative/exec_set/kind=host/wrong_kind
          - nodes/setters/negative/exec_set/kind=kernel/wrong_kind
          - nodes/setters/negative/exec_set/kind=memset/wrong_kind
      - status: crash
        message: crashed with SIG
        versions: [6.3.42134]
        leaves: *unchecked_in_6_3

  - name: bad-handles-are-trusted
    reason: >-
      hipCtxDestroy succeeds for something that is no context, hipGraphNodeFindInClone reads a destroyed node, and
      hipGraphAddKernelNode crashes on a pointer that is no kernel.
    evidence: >-
      The first ignores a failed search, the second reads the node's id without isNodeValid, and
      GraphKernelNode::getFunc takes any unknown pointer for a module's kernel. AMD's changelog lists a fix for the last
      in 10.2.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: hipCtxDestroy gave Success, wanted an error
        leaves: [context/stack/negative/destroy_a_stranger]
      - status: fail
        message: hipGraphNodeFindInClone gave Success, wanted InvalidValue
        leaves: [graph/clone/negative/find_destroyed_original]
        intermittent: true
      - status: crash
        message: SIGSEGV in hipGraphAddKernelNode
        leaves: [nodes/kernel/negative/unknown_function]
        intermittent: true

  - name: node-priority-flag-is-forgotten
    reason: cudaGraphExecGetFlags returns 0 for an executable made with UseNodePriority.
    evidence: CUDA's header says that it returns the flags passed to instantiation, but for Upload.
    platform: nvidia
    versions: &cuda ["12.9", "13.0"]
    failures:
      - status: fail
        message: left is 0, right is 8
        leaves: [graph/instantiate/positive/flags_read_back/flags=node_priority]

  - name: graph-embedded-in-itself-crashes
    reason: cudaGraphAddChildGraphNode crashes when the child is the graph itself.
    evidence: >-
      CUDA's header says that the child is cloned in this call, and names no such limit. Both AMD libraries pass.
    platform: nvidia
    versions: *cuda
    failures:
      - status: crash
        message: SIGSEGV in hipGraphAddChildGraphNode
        leaves: [nodes/child/positive/is_a_copy/in_itself]

  - name: buffer-position-counts-elements
    reason: >-
      In a copy node between an array and a buffer, the buffer's x position is multiplied by the size of the array's
      elements.
    evidence: >-
      CUDA's header says under cudaMemcpy3D that a pointer's element is one byte. The driver's form passes, and so do
      both AMD libraries.
    platform: nvidia
    versions: *cuda
    failures:
      - status: fail
        message: bytes
        leaves: [memcpy/arrays/positive/buffer_position_counts_bytes/form=runtime]
