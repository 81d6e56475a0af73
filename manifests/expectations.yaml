# Defects seen in vendors' runtimes, and differences that they intend. docs/expectations.md describes the format.
# Source files are those of ROCm/clr at rocm-6.3.3, or 6.4.3 where it says so or a defect is first seen there. For 7.2.4
# a cause is inferred from them, and from later releases.
# `cuda` is about the first leaf of the first failure, on an H100.
format: 2
defects:
  - name: declared-but-not-exported
    reason: >-
      The header declares ten functions that the library does not export, so a program that calls one does not link.
    severity: refuses_valid
    evidence: nm -D on the library lists none of them. 7.2.4 exports them all.
    calls:
      - dlsym(libamdhip64, "hipGraphExecGetFlags"), or link a program that calls it
    expected: Each declared function is exported.
    authority: HIP's header, which declares them.
    fixed_in: "7.2.53211"
    cuda: no_such_call
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    failures:
      - leaves:
          - api/exports/positive/exported/function=hipgraph*externalsemaphores*
          - api/exports/positive/exported/function=hipgraphexecgetflags
          - api/exports/positive/exported/function=hipgraphnodesetparams
        versions: [6.3.42134]
        problems:
          - {kind: check, says: the library does not export hipGraphAddExternalSemaphoresSignalNode}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresSignalNodeGetParams}
          - {kind: check, says: the library does not export hipGraphExecExternalSemaphoresSignalNodeSetParams}
          - {kind: check, says: the library does not export hipGraphAddExternalSemaphoresWaitNode}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresWaitNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresSignalNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresWaitNodeGetParams}
          - {kind: check, says: the library does not export hipGraphExecExternalSemaphoresWaitNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExecGetFlags}
          - {kind: check, says: the library does not export hipGraphNodeSetParams}
      - leaves:
          - api/exports/positive/exported/function=hipgraphaddexternalsemaphoressignalnode
          - api/exports/positive/exported/function=hipgraphaddexternalsemaphoreswaitnode
          - api/exports/positive/exported/function=hipgraphexecexternalsemaphoressignalnodesetparams
          - api/exports/positive/exported/function=hipgraphexecexternalsemaphoreswaitnodesetparams
          - api/exports/positive/exported/function=hipgraphexternalsemaphoressignalnodegetparams
          - api/exports/positive/exported/function=hipgraphexternalsemaphoressignalnodesetparams
          - api/exports/positive/exported/function=hipgraphexternalsemaphoreswaitnodegetparams
          - api/exports/positive/exported/function=hipgraphexternalsemaphoreswaitnodesetparams
        versions: [6.4.43484]
        problems:
          - {kind: check, says: the library does not export hipGraphAddExternalSemaphoresSignalNode}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresSignalNodeGetParams}
          - {kind: check, says: the library does not export hipGraphExecExternalSemaphoresSignalNodeSetParams}
          - {kind: check, says: the library does not export hipGraphAddExternalSemaphoresWaitNode}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresWaitNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresSignalNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExternalSemaphoresWaitNodeGetParams}
          - {kind: check, says: the library does not export hipGraphExecExternalSemaphoresWaitNodeSetParams}
          - {kind: check, says: the library does not export hipGraphExecGetFlags}
          - {kind: check, says: the library does not export hipGraphNodeSetParams}

  - name: invalidated-capture-never-ends
    reason: >-
      hipStreamEndCapture reports an invalidated capture without resetting its streams. The origin stays Invalidated and
      each fork stays Active.
    severity: refuses_valid
    evidence: >-
      hipStreamEndCapture_common in hip_graph.cpp returns before Stream::EndCapture. AMD's changelog lists the fix in
      7.14.
    calls:
      - hipStreamBeginCapture(A)
      - hipStreamSynchronize(A), which is refused
      - hipStreamEndCapture(A), which reports the invalidation
      - hipStreamIsCapturing(A), or any work on A or a fork of it
    expected: The streams are no longer capturing, and take work and captures as new ones do.
    authority: AMD's changelog for 7.14, and CUDA's behaviour.
    workaround:
      advice: After a failed capture, destroy its streams and make new ones.
      script: manifests/workarounds/invalidated-capture-never-ends.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/6509
    fixed_in: "7.14"
    cuda: passes
    platform: amd
    versions: &all [6.3.42134, 6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/status/negative/origin_after_invalidation]
        problems:
          - {kind: check, says: "`stream.capture_status()? == CaptureStatus::None` does not hold", found: Invalidated}
      - leaves: [capture/status/negative/fork_after_invalidation]
        problems: [{kind: check, says: "`fork.capture_status()? == CaptureStatus::None` does not hold", found: Active}]
      - leaves:
          - capture/aftermath/negative/offence/failure=synchronize/on=origin/then=status
          - capture/aftermath/negative/offence/failure=query/on=origin/then=status
          - capture/aftermath/negative/offence/failure=event_synchronize/on=origin/then=status
          - capture/aftermath/negative/offence/failure=device_synchronize/on=*/then=status
          - capture/aftermath/negative/other_ending/then=status/unsafe_call
        problems:
          - kind: check
            says: "`[it.origin.capture_status()?, it.fork.capture_status()?] == [CaptureStatus::None"
            found: "[Invalidated, Active]"
      - leaves:
          - capture/aftermath/negative/offence/failure=synchronize/on=origin/then=plain_work
          - capture/aftermath/negative/offence/failure=query/on=origin/then=plain_work
          - capture/aftermath/negative/offence/failure=event_synchronize/on=origin/then=plain_work
          - capture/aftermath/negative/offence/failure=device_synchronize/on=*/then=plain_work
          - capture/aftermath/negative/other_ending/then=plain_work/unsafe_call
        problems: [{kind: wrong_code, call: hipLaunchKernel, gave: StreamCaptureInvalidated, wanted: Success}]
      - leaves:
          - capture/aftermath/negative/offence/failure=synchronize/on=origin/then=same_capture
          - capture/aftermath/negative/offence/failure=query/on=origin/then=same_capture
          - capture/aftermath/negative/offence/failure=event_synchronize/on=origin/then=same_capture
          - capture/aftermath/negative/offence/failure=device_synchronize/on=*/then=same_capture
          - capture/aftermath/negative/other_ending/then=same_capture/unsafe_call
        problems: [{kind: wrong_code, call: hipLaunchKernel, gave: InvalidValue, wanted: Success}]
      - leaves:
          - capture/aftermath/negative/offence/failure=synchronize/on=origin/then=roles_swapped
          - capture/aftermath/negative/offence/failure=query/on=origin/then=roles_swapped
          - capture/aftermath/negative/offence/failure=event_synchronize/on=origin/then=roles_swapped
          - capture/aftermath/negative/offence/failure=device_synchronize/on=*/then=roles_swapped
          - capture/aftermath/negative/other_ending/then=roles_swapped/unsafe_call
        problems: [{kind: wrong_code, call: hipStreamBeginCapture, gave: IllegalState, wanted: Success}]
      - leaves: [workloads/pytorch/positive/after_a_failed_capture]
        problems:
          - {kind: check, says: "`side.capture_status()? == CaptureStatus::None` does not hold", found: Invalidated}
      - programs: [offence]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems:
          - {kind: wrong_code, call: hipLaunchKernel, gave: StreamCaptureInvalidated, wanted: Success}
          - {kind: wrong_code, call: hipStreamSynchronize, gave: StreamCaptureUnsupported, wanted: Success}
        in_any_call: true
      - programs: [offence]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems:
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: status}
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2_spt, output: status}
      - programs: [offence]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems: [{kind: wrong_output, call: hipStreamIsCapturing, output: status}]

  - name: unjoined-capture-never-ends
    reason: >-
      After hipStreamEndCapture reports an unjoined fork, the origin and the fork are still capturing, and the graph
      given back is not null.
    severity: refuses_valid
    evidence: hipStreamEndCapture_common in hip_graph.cpp returns StreamCaptureUnjoined before Stream::EndCapture.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipLaunchKernel(B)
      - hipStreamEndCapture(A), which reports the unjoined fork
      - hipStreamIsCapturing(A)
    expected: The capture has ended for every stream, and the graph given back is null.
    authority: >-
      CUDA's header says that a capture which broke a rule gives a null graph; the status is from its behaviour.
    workaround:
      advice: After the refusal, destroy the forks and the origin, and make new streams.
      script: manifests/workarounds/unjoined-capture-never-ends.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/6429
      - url: https://github.com/ROCm/rocm-systems/pull/11589
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/status/negative/after_unjoined_end]
        problems:
          - {kind: check, says: "`origin.capture_status()? == CaptureStatus::None` does not hold", found: Active}
          - {kind: check, says: "`fork.capture_status()? == CaptureStatus::None` does not hold", found: Active}
      - leaves: [capture/aftermath/negative/other_ending/then=*/unjoined]
        problems: [{kind: check, says: "`graph.is_null()` does not hold"}]
      - programs: [offence, cooperative]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems: [{kind: wrong_code, call: hipLaunchCooperativeKernel, gave: InvalidValue, wanted: Success}]
      - programs: [capture, event, offence]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems: [{kind: wrong_output, call: hipStreamIsCapturing, output: status}]
      # These two releases do not release the graph either.
      - leaves: [capture/into_graph/negative/failure_destroys_the_graph/unjoined]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_calls, effect: too_little}]

  - name: launch-overtakes-its-stream
    reason: >-
      The roots of a graph that are given to internal streams start without waiting for earlier work in the launch
      stream.
    severity: wrong_result
    evidence: >-
      EnqueueSegmentedGraph in hip_graph_internal.cpp, in later releases, makes a segment wait only for other segments.
      It passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 and on 6.3.3.
    calls:
      - build a graph with three or more roots
      - hipLaunchKernel(slow, stream)
      - hipGraphLaunch(exec, stream)
    expected: No node starts until the earlier work in the stream has ended.
    authority: >-
      HIP's header says that the graph is launched in the stream, and CUDA's header that a launch is ordered behind
      earlier work there.
    workaround:
      advice: Give the graph a single root, such as an empty node on which its roots depend.
      script: manifests/workarounds/launch-overtakes-its-stream.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/3131
      - url: https://github.com/ROCm/rocm-systems/pull/4778
        related: true
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/launch/positive/is_ordered_with_its_stream]
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/within_the_stream/stream=*/width=3/roots
          - graph/order/positive/within_the_stream/stream=*/width=9/roots
          - graph/order/positive/after_the_last_launch/shape=fan_in
          - graph/order/positive/of_long_branches_within_the_stream/width=*/roots
          - workloads/pytorch/positive/recorded/recording=shared_pool/flags=of_rocm
        problems: [{kind: missing_order}]
      - programs: [relaunch]
        problems: [{kind: wrong_bytes, effect: other}, {kind: race}]
      - leaves: [graph/order/positive/within_the_stream/stream=*/width=17/roots]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 2}]
        problems: [{kind: missing_order}]
      - programs: [relaunch]
        problems: [{kind: missing_order}]

  - name: refused-node-stays-in-the-graph
    reason: >-
      An adder that refuses a dependency has already put the node into the graph, with its edges up to the bad one.
    severity: wrong_result
    evidence: ihipGraphAddNode in hip_graph.cpp calls AddNode before it checks the list.
    calls:
      - hipGraphAddEmptyNode(&node, graph, {good, bad}, 2), which is refused
      - hipGraphGetNodes(graph)
    expected: The graph is as it was.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: >-
        Add the node with no dependencies, and then its edges. If an edge is refused, you have the handle to destroy the
        node.
      script: manifests/workarounds/refused-node-stays-in-the-graph.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/adders/negative/refused_node_is_not_added]
        problems: [{kind: check, says: "`graph.topology()? == Topology::new(&[root], &[])` does not hold"}]
      - programs: [refusal]
        problems: [{kind: wrong_output, call: hipGraphGetNodes, output: count}]
      - leaves: [graph/calls/positive/seeded/feature=refusal/company=captured]
        problems: [{kind: wrong_output, call: hipGraphGetNodes, output: count}]

  - name: removing-an-edge-of-a-null-node-crashes
    reason: hipGraphRemoveDependencies dereferences a null node, which hipGraphAddDependencies refuses.
    severity: crash
    evidence: In hip_graph.cpp it calls GetParentGraph without isNodeValid.
    calls:
      - hipGraphRemoveDependencies(graph, {NULL}, {node}, 1)
    expected: It gives InvalidValue.
    authority: HIP's header lists that code.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/edges/negative/remove/null_node]
        programs: [refusal]
        problems: [{kind: crash, call: hipGraphRemoveDependencies}]

  - name: null-kernel-has-the-wrong-code
    reason: HIP refuses a kernel node with a null function with InvalidValue. CUDA gives InvalidDeviceFunction.
    severity: difference
    evidence: hip_graph.cpp tests func for null among the other arguments.
    calls:
      - hipGraphAddKernelNode with func = NULL
    expected: On CUDA it gives InvalidDeviceFunction.
    authority: >-
      HIP's header lists both codes. Unit_hipGraphAddKernelNode_Negative in hip-tests 6.2.2 notes that AMD's is
      InvalidValue, and keeps its check for NVIDIA.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/kernel/negative/invalid_launch/mistake=null_function]
        programs: [refusal]
        problems:
          - {kind: wrong_code, call: hipGraphAddKernelNode, gave: InvalidValue, wanted: InvalidDeviceFunction}
          - {kind: wrong_code, call: hipGraphKernelNodeSetParams, gave: InvalidValue, wanted: InvalidDeviceFunction}
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidValue, wanted: InvalidDeviceFunction}
      - leaves: [nodes/generic/negative/null_member/null=kernel/entry=add]
        programs: [refusal]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_code, call: hipGraphAddNode, gave: InvalidValue, wanted: InvalidDeviceFunction}]

  - name: bad-geometry-has-the-wrong-code
    reason: >-
      A kernel node with an impossible grid or block is refused with InvalidConfiguration, where CUDA gives
      InvalidValue.
    severity: wrong_code
    evidence: >-
      The node functions pass on the code of the check for a plain launch. HIP's header lists only InvalidValue and
      InvalidDeviceFunction for them.
    calls:
      - hipGraphAddKernelNode with a grid or a block of 0
    expected: It gives InvalidValue.
    authority: HIP's header, and CUDA's behaviour.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/kernel/negative/invalid_launch/mistake=empty_*]
        programs: [refusal]
        versions: [6.3.42134, 7.2.53211]
        problems:
          - {kind: wrong_code, call: hipGraphKernelNodeSetParams, gave: InvalidConfiguration, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidConfiguration, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphAddKernelNode, gave: InvalidConfiguration, wanted: InvalidValue}
      - leaves: [nodes/kernel/negative/invalid_launch/mistake=block*_over_limit]
        programs: [refusal]
        versions: [7.2.53211]
        problems:
          - {kind: wrong_code, call: hipGraphKernelNodeSetParams, gave: InvalidConfiguration, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphAddKernelNode, gave: InvalidConfiguration, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidConfiguration, wanted: InvalidValue}
      - leaves: [nodes/kernel/negative/invalid_launch/mistake=grid_overflows_*/entry=add]
        programs: [refusal]
        problems: [{kind: wrong_code, call: hipGraphAddKernelNode, gave: InvalidConfiguration, wanted: InvalidValue}]
      - leaves: [capture/calls/negative/oversized_module_launch/excess=grid_*]
        programs: [refusal]
        versions: [6.3.42134, 7.2.53211]
        problems: [{kind: wrong_code, call: hipModuleLaunchKernel, gave: InvalidConfiguration, wanted: InvalidValue}]
      - leaves: [capture/calls/negative/oversized_module_launch/excess=block]
        programs: [refusal]
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipModuleLaunchKernel, gave: InvalidConfiguration, wanted: InvalidValue}]

  - name: kernel-setters-accept-an-overflowing-grid
    reason: A kernel node's setters accept a grid with more than 2^32 threads along an axis, which its adder refuses.
    severity: accepts_invalid
    evidence: >-
      That check is in ihipGraphAddKernelNode in hip_graph.cpp, and not in GraphKernelNode::validateKernelParams.
    calls:
      - hipGraphKernelNodeSetParams, with gridDim.y = 2^31 + 1 and blockDim.y = 2
    expected: It gives InvalidValue.
    authority: CUDA's behaviour, and HIP's own adder.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/kernel/negative/invalid_launch/mistake=grid_overflows_*/entry=*set]
        problems:
          - {kind: wrong_code, call: hipGraphKernelNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: Success, wanted: InvalidValue}

  - name: wide-memset-overruns-its-rows
    reason: >-
      A memset node of several rows of 2- or 4-byte elements writes past its width, up to the next multiple of 16
      elements.
    severity: wrong_result
    evidence: >-
      fillBuffer2D in rocblit.cpp rounds the grid up to 16 elements and passes the width in bytes, which the kernel
      (__amd_fillBufferAligned2D in the device libraries) compares with an index in elements. The result comes through
      our twin of that kernel.
    calls:
      - hipGraphAddMemsetNode with elementSize 2, width 7 and several rows
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: Only `width` elements of each row are written.
    authority: >-
      Unit_hipGraphAddMemsetNode_Positive_Basic in hip-tests 6.2.2 counts the width in elements, as CUDA's header does.
    workaround:
      advice: Add a memset node for each row.
      script: manifests/workarounds/wide-memset-overruns-its-rows.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/memset/positive/fills_rows/element=2/width=7
          - nodes/memset/positive/fills_rows/element=4/width=7
        problems: [{kind: wrong_bytes, effect: too_much}]
      - leaves:
          - graph/routes/positive/same_effect/call=hipmemsetd2d16async/built
          - graph/routes/positive/same_effect/call=hipmemsetd2d32async/built
        versions: [7.2.53211]
        subcases:
          - "Extent { width: 1, height: 17, depth: 2 } at offset 2"
          - "Extent { width: 37, height: 7, depth: 4 } at offset 9"
          - "Extent { width: 4099, height: 9, depth: 2 } at offset 3"
        problems: [{kind: wrong_bytes, effect: too_much}]
      - programs: [memset, pitched]
        calling: [hipGraphAddMemsetNode, hipDrvGraphAddMemsetNode, hipGraphAddNode, hipGraphMemsetNodeSetParams]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [graph/calls/positive/demanding/feature=array/company=changed]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: host-copy-ignores-pitch-and-offsets
    reason: >-
      A 3D copy node between two pageable buffers copies width x height x depth bytes in one piece from the start of
      each, whatever the pitches and offsets.
    severity: wrong_result
    evidence: EnqueueCommands of both node classes in hip_graph_internal.hpp calls ihipHtoHMemcpy so.
    calls:
      - hipGraphAddMemcpyNode between two malloc buffers, with pitches wider than the extent
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The box that the parameters describe is copied.
    authority: HIP's header, on hipMemcpy3DParms.
    workaround:
      advice: Allocate the buffers with hipHostMalloc.
      script: manifests/workarounds/host-copy-ignores-pitch-and-offsets.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=pitched
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=offset
          - memcpy/pitched/positive/copies/from=pageable/to=pageable/layout=pitched
          - memcpy/pitched/positive/copies/from=pageable/to=pageable/layout=offset
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [copy, pitched, pageable]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: copy-adder-writes-to-its-input
    reason: For pinned memory, hipDrvGraphAddMemcpyNode stores the host pointers into the caller's const struct.
    severity: wrong_result
    evidence: The check in hip_memory.cpp casts the const away. 7.2.4 passes.
    calls:
      - hipDrvGraphAddMemcpyNode(&node, graph, NULL, 0, &params, context), with pinned memory
    expected: The parameters are left alone.
    authority: HIP's header declares them const.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/drv/positive/params_are_not_written]
        problems: [{kind: check, says: "`params == copy.drv()` does not hold"}]
      - leaves:
          - graph/calls/positive/seeded/feature=driver/company=alone
          - graph/calls/positive/seeded/feature=driver/company=captured
        versions: [6.3.42134]
        problems:
          - {kind: wrong_output, call: hipDrvGraphMemcpyNodeGetParams, output: params.srcDevice}
          - {kind: wrong_output, call: hipDrvGraphMemcpyNodeGetParams, output: params.dstDevice}
      - leaves:
          - graph/calls/positive/seeded/feature=driver/company=captured
        versions: [6.4.43484]
        problems:
          - {kind: wrong_output, call: hipDrvGraphMemcpyNodeGetParams, output: params.srcDevice}
          - {kind: wrong_output, call: hipDrvGraphMemcpyNodeGetParams, output: params.dstDevice}

  - name: new-context-is-not-current
    reason: hipCtxCreate for another device leaves the old device's context current.
    severity: wrong_result
    evidence: >-
      HIP's header says that it sets the new context as current. hipCtxCreate in hip_context.cpp pushes it without
      setting the thread's device. The H100 passes with two contexts on its one device.
    calls:
      - hipSetDevice(0)
      - hipCtxCreate(&context, 0, 1)
      - hipCtxGetCurrent
    expected: The new context is current.
    authority: HIP's header, though it deprecates the context functions on AMD.
    workaround:
      advice: Call hipCtxSetCurrent with the new context.
      script: manifests/workarounds/new-context-is-not-current.yaml
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/stack/positive/create_makes_current/device=other]
        problems:
          - {kind: check, says: "`Context::current()? == context` does not hold"}
          - {kind: check, says: "`Context::current_device()? == device(t)` does not hold"}
      - programs: [peer]
        calling: [hipCtxCreate]
        problems: [{kind: wrong_output, call: hipCtxGetCurrent, output: context}]

  - name: popped-context-stays-current
    reason: After a context is popped or destroyed, the one beneath it does not become current.
    severity: wrong_result
    evidence: >-
      hipCtxPopCurrent and hipCtxDestroy in hip_context.cpp pop the stack without setting the thread's device. The H100
      passes with two contexts on its one device.
    calls:
      - hipCtxPushCurrent(lower)
      - hipCtxPushCurrent(upper), of another device
      - hipCtxPopCurrent
      - hipCtxGetCurrent
    expected: The lower context is current.
    authority: CUDA's header says so under cuCtxPopCurrent. HIP's header deprecates the context functions on AMD.
    workaround:
      advice: After the pop, call hipCtxSetCurrent with the context beneath.
      script: manifests/workarounds/popped-context-stays-current.yaml
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/stack/positive/the_one_beneath_returns/device=other]
        problems: [{kind: check, says: "`Context::current()? == lower` does not hold"}]
      - leaves: [context/histories/positive/match_a_stack/device=other]
        problems:
          - {kind: check, says: "after hipCtxPopCurrent, the top of the stack is not current"}
          - {kind: check, says: "after hipCtxSetCurrent(NULL), the top of the stack is not current"}
      - programs: [context, peer]
        calling: [hipCtxPopCurrent, hipCtxDestroy]
        problems: [{kind: wrong_output, call: hipCtxGetCurrent, output: context}]

  - name: set-device-passes-the-stack-by
    reason: After hipSetDevice the top of the stack is still the old context, so a pop gives one that was not current.
    severity: difference
    evidence: hipSetDevice in hip_device_runtime.cpp sets the thread's device, and does not look at its stack.
    calls:
      - hipCtxPushCurrent, of device 0
      - hipSetDevice(1)
      - hipCtxPopCurrent(&context)
    expected: On CUDA it gives the primary context of device 1.
    authority: >-
      CUDA's header says that cudaSetDevice binds the primary context, and under cuCtxSetCurrent that binding replaces
      the top of the stack. HIP's header does not tie hipSetDevice to the stack, which it deprecates on AMD.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/histories/positive/set_device_replaces_the_top]
        problems: [{kind: check, says: "`pop_all() == [other]` does not hold"}]
      - leaves: [context/histories/positive/match_a_stack/device=other]
        problems: [{kind: check, says: "after hipSetDevice, the stack holds another context"}]

  - name: context-calls-write-through-null
    reason: Context functions write their result without checking the pointer.
    severity: crash
    evidence: See hipCtxCreate and hipCtxGetCurrent in hip_context.cpp.
    calls:
      - hipCtxCreate(NULL, 0, 0), or hipCtxGetCurrent(NULL)
    expected: It gives InvalidValue.
    authority: CUDA's behaviour. HIP's header lists no code for this, and deprecates the context functions on AMD.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - api/nulls/negative/refused/argument=hipctxcreate.context
          - api/nulls/negative/refused/argument=hipctxgetcurrent.context
          - api/nulls/negative/refused/argument=hipctxgetsharedmemconfig.config
        programs: []
        calling: [hipCtxCreate, hipCtxGetCurrent]
        problems:
          - {kind: crash, call: hipCtxCreate}
          - {kind: crash, call: hipCtxGetCurrent}
          - {kind: crash, call: hipCtxGetSharedMemConfig}

  - name: context-on-a-bad-device-has-the-wrong-code
    reason: hipCtxCreate refuses a device that does not exist with InvalidValue, where CUDA gives InvalidDevice.
    severity: wrong_code
    evidence: In hip_context.cpp the primary-context functions give InvalidDevice for the same mistake.
    calls:
      - hipCtxCreate(&context, 0, the number of devices)
    expected: It gives InvalidDevice.
    authority: CUDA's behaviour. HIP's header lists no code for this, and deprecates the context functions on AMD.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/stack/negative/create_on_a_missing_device]
        problems: [{kind: wrong_code, call: hipCtxCreate, gave: InvalidValue, wanted: InvalidDevice}]

  - name: exec-copy-setter-reads-null
    reason: hipDrvGraphExecMemcpyNodeSetParams dereferences null parameters.
    severity: crash
    evidence: In hip_graph.cpp it gives them to ihipDrvMemcpy3D_validate unchecked.
    calls:
      - hipDrvGraphExecMemcpyNodeSetParams(exec, node, NULL, context)
    expected: It gives InvalidValue.
    authority: HIP's header lists that code.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [api/nulls/negative/refused/argument=hipdrvgraphexecmemcpynodesetparams.params]
        programs: [refusal]
        problems: [{kind: crash, call: hipDrvGraphExecMemcpyNodeSetParams}]

  - name: batch-node-counts-as-an-unjoined-fork
    reason: A batch node added by hand to the graph of a capture makes hipStreamEndCapture report unjoined work.
    severity: refuses_valid
    evidence: >-
      In 6.4.3 hipGraphAddBatchMemOpNode leaves the `capture` argument of ihipGraphAddNode true, where other adders pass
      false.
    calls:
      - hipStreamBeginCapture(A)
      - hipLaunchKernel(A)
      - hipStreamGetCaptureInfo_v2(A), for the graph
      - hipGraphAddBatchMemOpNode(graph)
      - hipStreamEndCapture(A)
    expected: The capture ends well, as with any other kind of node.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Add the node to the stream's dependencies with hipStreamUpdateCaptureDependencies.
      script: manifests/workarounds/batch-node-counts-as-an-unjoined-fork.yaml
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/dependencies/positive/nodes_added_by_hand/kind=batch]
        programs: [capture, batch]
        calling: [hipGraphAddBatchMemOpNode]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]

  - name: forks-that-wait-in-a-circle-crash
    reason: >-
      hipStreamEndCapture crashes when a fork has waited for its own event or, before 7.2.4, for one of its own forks.
    severity: crash
    evidence: >-
      hipStreamWaitEvent_common makes the waiting stream a child of the event's, and Stream::EndCapture recurses through
      the children. AMD's changelog lists fixes in 7.1 and 7.17.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipEventRecord(f, B)
      - hipStreamWaitEvent(C, f)
      - hipLaunchKernel(C)
      - B waits for C, and A for B
      - hipStreamEndCapture(A)
    expected: It gives the graph.
    authority: AMD's changelog for 7.1 and 7.17.
    workaround:
      advice: >-
        Leave out a stream's wait for its own event, which orders nothing. On 6.3.3, also join each fork straight to the
        origin.
      script: manifests/workarounds/forks-that-wait-in-a-circle-crash.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/11369
      - url: https://github.com/ROCm/rocm-systems/pull/11517
      - url: https://github.com/ROCm/rocm-systems/pull/11589
    fixed_in: "7.17"
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/forks/positive/patterns/self_waits
          - capture/scripts/positive/match_the_model/waits=for_any_stream/plain
          - capture/scripts/positive/match_the_model/waits=for_any_stream/records_before_any_work
          - capture/scripts/positive/match_the_model/waits=for_any_stream/streams_and_events_reused
        problems: [{kind: crash, call: hipStreamEndCapture}]
      - leaves: [capture/forks/positive/patterns/back_through_a_fork]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: crash, call: hipStreamEndCapture}]
      - programs: [capture, event]
        problems: [{kind: crash, call: hipStreamEndCapture}, {kind: crash, call: hipStreamEndCapture_spt}]
      - leaves: [graph/calls/positive/seeded/feature=nested_child/company=captured]
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipStreamEndCapture}]
      - leaves: [graph/calls/positive/seeded/feature=large/company=captured]
        versions: [6.4.43484]
        problems: [{kind: crash, call: hipStreamEndCapture}]

  - name: end-capture-needs-a-result
    reason: >-
      HIP 6.3 refuses a null graph pointer in hipStreamEndCapture. CUDA ends the capture and drops the graph, as HIP 7.2
      does.
    severity: difference
    evidence: hipStreamEndCapture_common in hip_graph.cpp tests the pointer first.
    calls:
      - hipStreamBeginCapture(A)
      - hipStreamEndCapture(A, NULL)
    expected: On CUDA the capture ends, and its graph is dropped.
    authority: >-
      HIP's header lists InvalidValue for the call, and hipStreamEndCapture_old.cc in hip-tests 6.2.2 describes an error
      as the answer to a null pointer.
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/bounds/positive/end_without_a_result]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: InvalidValue, wanted: Success}]

  - name: global-capture-stops-local-threads
    reason: >-
      A global capture makes the two synchronise calls fail in another thread, though that one's mode is thread-local.
    severity: refuses_valid
    evidence: >-
      Both ask Stream::StreamCaptureOngoing, which heeds any global capture unless the caller is relaxed. 7.2.4 passes.
    calls:
      - hipStreamBeginCapture(A, Global)
      - "on another thread: hipThreadExchangeStreamCaptureMode(ThreadLocal)"
      - "on that thread: hipStreamSynchronize(B)"
    expected: The call succeeds, and the capture goes on.
    authority: CUDA's header, under cudaThreadExchangeStreamCaptureMode.
    workaround:
      advice: Put the other thread into the relaxed mode.
      script: manifests/workarounds/global-capture-stops-local-threads.yaml
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/modes/positive/allowed/call=event_synchronize/modes=global-other-local
          - capture/modes/positive/allowed/call=stream_synchronize/modes=global-other-local
          - capture/modes/positive/allowed/call=stream_query/modes=global-other-local
        problems:
          - {kind: wrong_code, call: hipEventSynchronize, gave: StreamCaptureUnsupported, wanted: Success}
          - {kind: wrong_code, call: hipStreamSynchronize, gave: StreamCaptureUnsupported, wanted: Success}
          - {kind: wrong_code, call: hipStreamQuery, gave: StreamCaptureUnsupported, wanted: Success}

  - name: invalidated-capture-is-half-closed
    reason: >-
      An offence invalidates one stream and not its capture. The other streams stay Active, the capture can be begun
      over or waited for, and an offence on a fork does not stop it from ending well.
    severity: accepts_invalid
    evidence: >-
      The offending calls set the status of one stream, and hipStreamBeginCapture_common refuses only a stream that is
      Active.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipStreamSynchronize(A), which is refused
      - hipStreamIsCapturing(B)
    expected: >-
      The whole capture is invalidated, whichever of its streams offended: its end gives StreamCaptureInvalidated and no
      graph.
    authority: HIP's header describes that code as concerning the capture sequence. CUDA behaves so.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/offences/negative/after_an_offence/fork_status]
        problems:
          - {kind: check, says: "`fork.capture_status()? == CaptureStatus::Invalidated` does not hold", found: Active}
      - leaves: [capture/offences/negative/reaches_every_fork/on_a_fork]
        problems:
          - {kind: check, says: "`origin.capture_status()? == CaptureStatus::Invalidated` does not hold", found: Active}
          - {kind: check, says: "`second.capture_status()? == CaptureStatus::Invalidated` does not hold", found: Active}
      - leaves: [capture/offences/negative/reaches_every_fork/unsafe_call]
        problems:
          - {kind: check, says: "`second.capture_status()? == CaptureStatus::Invalidated` does not hold", found: Active}
      - leaves: [capture/offences/negative/after_an_offence/begin]
        problems: [{kind: wrong_code, call: hipStreamBeginCapture, gave: Success, wanted: IllegalState}]
      - leaves: [capture/offences/negative/after_an_offence/wait]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: an error}]
      - leaves:
          - capture/aftermath/negative/offence/failure=synchronize/on=fork
          - capture/aftermath/negative/offence/failure=query/on=fork
          - capture/aftermath/negative/offence/failure=event_synchronize/on=fork
        problems:
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: check, says: "`graph.is_null()` does not hold"}
      - leaves:
          - capture/calls/negative/after_invalidation/call=hipeventrecord
          - capture/calls/negative/after_invalidation/call=hipstreamwaitevent
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: wrong_bytes, effect: too_much}
      - leaves: [capture/calls/negative/after_invalidation/call=hipeventrecordwithflags]
        versions: [6.4.43484, 7.2.53211]
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: wrong_bytes, effect: too_much}
      - programs: [offence]
        problems: [{kind: wrong_code, call: hipEventRecord, gave: Success, wanted: an error}]
      - programs: [offence, event]
        problems: [{kind: wrong_output, call: hipStreamIsCapturing, output: status}]
      - leaves: [graph/calls/positive/demanding/feature=offence/company=captured]
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipEventRecord, gave: Success, wanted: an error}]
      - programs: [offence, event]
        calling: [hipStreamQuery, hipStreamSynchronize, hipDeviceSynchronize, hipMemcpyWithStream]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: an error}]
      - programs: [offence]
        problems:
          - {kind: wrong_code, call: hipEventRecordWithFlags, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipEventRecord_spt, gave: Success, wanted: an error}

  - name: waits-cross-the-bounds-of-a-capture
    reason: >-
      hipStreamWaitEvent lets a capture wait for work outside it or in another capture. On 7.2.4 it lets the null stream
      wait for a captured event.
    severity: accepts_invalid
    evidence: >-
      hipStreamWaitEvent_common in hip_stream.cpp never asks whether the waiting stream is capturing. CUDA's programming
      guide forbids each of these.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamBeginCapture(B)
      - hipStreamWaitEvent(B, e)
    expected: It gives StreamCaptureMerge; and a wait for work outside any capture gives StreamCaptureIsolation.
    authority: HIP's header defines both codes for this.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/offences/negative/crossing_waits/for_an_event_from_outside]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureIsolation}]
      - leaves:
          - capture/offences/negative/crossing_waits/by_another_capture
          - capture/aftermath/negative/other_ending/then=*/merged
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureMerge}]
      - leaves: [capture/offences/negative/crossing_waits/by_the_null_stream]
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: an error}]
      - leaves: [capture/aftermath/negative/offence/failure=wait_for_the_outside]
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: check, says: "`graph.is_null()` does not hold"}
      - programs: [offence, event]
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureMerge}
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: StreamCaptureIsolation}
          - {kind: wrong_code, call: hipStreamWaitEvent_spt, gave: Success, wanted: StreamCaptureMerge}
          - {kind: wrong_code, call: hipStreamWaitEvent_spt, gave: Success, wanted: StreamCaptureIsolation}

  - name: null-stream-memset-slips-past-a-capture
    reason: hipMemsetAsync on the null stream succeeds while a blocking stream is capturing.
    severity: accepts_invalid
    evidence: AMD's changelog for 7.1 makes work on the legacy stream during a capture an error, as in CUDA.
    calls:
      - hipStreamBeginCapture(a blocking stream)
      - hipMemsetAsync on the null stream
    expected: It gives StreamCaptureImplicit.
    authority: AMD's changelog for 7.1.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset_async/*]
        programs: [capture, memset, offence]
        calling: [hipMemsetAsync]
        problems:
          - {kind: wrong_code, call: hipMemsetAsync, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}

  - name: any-capture-forbids-synchronous-calls
    reason: >-
      HIP refuses hipMemcpy and hipMemset during any capture, which that invalidates. CUDA allows them if the capturing
      stream is non-blocking.
    severity: difference
    evidence: CHECK_STREAM_CAPTURING in hip_internal.hpp applies the rule to every capturing stream.
    calls:
      - hipStreamBeginCapture(a non-blocking stream, Relaxed)
      - hipMemcpy
    expected: On CUDA the copy succeeds, and the capture goes on. Portable code uses the asynchronous calls.
    authority: >-
      HIP's guide to graphs for 6.3, under "Capture graphs from a stream", says that synchronous calls give an error
      during a capture, and excepts no kind of stream.
    workaround:
      advice: >-
        Copy with hipMemcpyAsync on another non-blocking stream, and wait for that stream, on a thread in the relaxed
        mode.
      script: manifests/workarounds/any-capture-forbids-synchronous-calls.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memcpy/*
          - capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset/*
        programs: [capture]
        calling: [hipMemcpy, hipMemset, hipMemsetD8]
        problems:
          - {kind: wrong_code, call: hipMemcpy, gave: StreamCaptureImplicit, wanted: Success}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureInvalidated, wanted: Success}
          - {kind: wrong_code, call: hipMemset, gave: StreamCaptureImplicit, wanted: Success}
      - leaves: [capture/offences/positive/null_stream_beside_a_non_blocking_stream/call=memset_d8/*]
        programs: [capture]
        calling: [hipMemcpy, hipMemset, hipMemsetD8]
        problems:
          - {kind: wrong_code, call: hipMemsetD8, gave: StreamCaptureImplicit, wanted: Success}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureInvalidated, wanted: Success}

  - name: captured-launch-loses-its-partial-block
    reason: A captured hipExtModuleLaunchKernel does not run the threads of its last, partial block.
    severity: wrong_result
    evidence: >-
      ihipExtLaunchKernel in hip_graph.cpp divides the size by the block's and drops the rest. AMD's changelog lists the
      fix in 7.0.2.
    calls:
      - hipStreamBeginCapture(A)
      - hipExtModuleLaunchKernel of 150 threads in blocks of 64
      - hipStreamEndCapture(A)
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: All 150 threads run, as in a plain launch.
    authority: AMD's changelog for 7.0.2.
    workaround:
      advice: Round the number of threads up to whole blocks, and let the kernel check its index.
      script: manifests/workarounds/captured-launch-loses-its-partial-block.yaml
    fixed_in: "7.0.2"
    cuda: no_such_call
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/replay/positive/extended_launch/threads=partial_block
          - workloads/miopen/positive/driver/sized=partial_group
        problems: [{kind: wrong_bytes, effect: too_little}]

  - name: context-calls-check-nothing
    reason: >-
      On AMD, hipDevicePrimaryCtxReset, hipCtxEnablePeerAccess and hipCtxDisablePeerAccess are stubs that always
      succeed. CUDA checks their arguments.
    severity: difference
    evidence: Their bodies in hip_context.cpp and hip_peer.cpp only return Success.
    calls:
      - hipDevicePrimaryCtxReset(the number of devices)
    expected: On CUDA it gives InvalidDevice.
    authority: >-
      Unit_hipCtxPeerAccess_not_supported in hip-tests, at commit 0a109cf8 of ROCm/rocm-systems, requires Success of the
      peer calls for a null context. HIP's header lists only Success for the reset, and deprecates all three on AMD.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/primary/negative/missing_device/call=reset]
        problems: [{kind: wrong_code, call: hipDevicePrimaryCtxReset, gave: Success, wanted: InvalidDevice}]
      - leaves: [context/settings/negative/peer_access/disabled_first]
        problems: [{kind: wrong_code, call: hipCtxDisablePeerAccess, gave: Success, wanted: PeerAccessNotEnabled}]
      - leaves: [context/settings/negative/peer_access/enabled_twice]
        problems: [{kind: wrong_code, call: hipCtxEnablePeerAccess, gave: Success, wanted: PeerAccessAlreadyEnabled}]

  - name: cache-preference-is-not-checked
    reason: hipCtxSetCacheConfig answers NotSupported to a value that does not exist.
    severity: wrong_code
    evidence: The check first appears in hip_context.cpp of 6.4. 7.2.4 passes.
    calls:
      - hipCtxSetCacheConfig(a value that does not exist)
    expected: It gives InvalidValue.
    authority: Unit_hipCtxGetSetCacheConfig_not_supported in hip-tests requires that from 6.4 on, and CUDA behaves so.
    fixed_in: "6.4"
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/settings/negative/unknown_cache_config]
        problems: [{kind: wrong_code, call: hipCtxSetCacheConfig, gave: NotSupported, wanted: InvalidValue}]

  - name: cycle-in-a-child-is-instantiated
    reason: hipGraphInstantiate accepts a graph whose child graph has a cycle.
    severity: accepts_invalid
    evidence: >-
      It refuses the same cycle at the top level. The cause is not known. 6.3.3 passes unless the graph branches.
    calls:
      - hipGraphAddDependencies, to close a cycle in a child graph
      - hipGraphInstantiate(&exec, graph)
    expected: It gives InvalidValue.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/instantiate/negative/cycle_in_a_child]
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: Success, wanted: InvalidValue}]
      - leaves: [graph/instantiate/negative/cycle_in_a_grandchild/alone]
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: Success, wanted: InvalidValue}]
      - leaves: [graph/instantiate/negative/cycle_in_a_grandchild/beside_another_root]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: Success, wanted: InvalidValue}]

  - name: launch-on-another-device-crashes
    reason: hipGraphLaunch crashes when the stream is on another device than the one that instantiated the graph.
    severity: crash
    evidence: >-
      A debugger shows a null dereference inside libamdhip64. 6.3.3, which has a branch for this in GraphExec::Run,
      passes.
    calls:
      - hipGraphInstantiate(&exec, graph) on device 0
      - hipGraphLaunch(exec, a stream of device 1)
    expected: The graph runs.
    authority: >-
      HIP's header puts no limit on the stream. Later hip-tests launches so, in hipGraphCrossDeviceLaunch.cc; the like
      case of 6.2.2 is disabled on AMD.
    workaround:
      advice: >-
        Launch in a stream of the device that instantiated the graph, and make the other stream wait for an event after
        it.
      script: manifests/workarounds/launch-on-another-device-crashes.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/8611
        related: true
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/launch/positive/across_devices/other_devices_stream
          - graph/order/positive/in_another_devices_stream
        programs: [peer]
        calling: [hipSetDevice]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: instantiation-on-another-device-faults
    reason: >-
      A graph that is instantiated and launched while another device is current makes that GPU fault. It is sent the
      kernels that were loaded for the device under which the nodes were added.
    severity: crash
    evidence: >-
      A node keeps its first device in dev_id_, and its packet is recorded for that device. GraphExec::Run sees only
      that the stream is on the instantiating device, and puts the packet into that stream's queue. The fault is at the
      kernel's descriptor, which ROCr maps for its own GPU alone (RegionMemory::Allocate in amd_loader_context.cpp).
      Peer access does not help, and no clone is needed. 6.3.3 records packets for the current device, and passes.
    calls:
      - hipGraphAddKernelNode on device 0, with pinned host memory
      - hipSetDevice(1)
      - hipGraphInstantiate(&exec, the graph or a clone of it)
      - hipGraphLaunch(exec, a stream of device 1)
    expected: The graph runs.
    authority: HIP's header ties a graph to no device, and hip-tests runs a clone after a change of device.
    workaround:
      advice: Add the kernel nodes while the device that is to run them is current.
      script: manifests/workarounds/instantiation-on-another-device-faults.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/3337
        related: true
      - url: https://github.com/ROCm/rocm-systems/pull/9727
        related: true
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/clone/positive/on_another_device]
        programs: [peer]
        calling: [hipSetDevice]
        problems: [{kind: device_fault}]

  - name: copy-within-another-device-faults
    reason: >-
      A linear copy node with both ends on another device, or one there and one in pinned memory, makes the launching
      GPU fault. Giving an executable such a copy crashes, and so does instantiating a 3D one.
    severity: crash
    evidence: >-
      GraphMemcpyNode1D::UpdateDevId in hip_graph_internal.hpp moves the node to its memory's device, and its packet is
      recorded for that one. It is still put into the launch stream's queue, and the fault is at the copy kernel's
      descriptor. An executable has a pool of arguments only for the devices that it began with. In 6.4.3 it is
      ihipMemcpyCommand in hip_memory.cpp that takes the other device's stream. 6.3.3 passes.
    calls:
      - hipMalloc twice on device 1
      - hipSetDevice(0)
      - hipGraphAddMemcpyNode1D between the two
      - instantiate the graph, and launch it in a stream of device 0
    expected: The bytes are copied.
    authority: HIP's header ties a copy node to no device.
    workaround:
      advice: Instantiate and launch the graph on the memory's own device.
      script: manifests/workarounds/copy-within-another-device-faults.yaml
    cuda: not_run
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/sorts/positive/in_a_graph/setter=linear_copy_between_devices]
        problems: [{kind: device_fault}]
      - leaves: [nodes/sorts/positive/in_an_executable/setter=linear_copy_between_devices]
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipGraphExecMemcpyNodeSetParams1D}, {kind: crash, call: hipGraphExecUpdate}]
      - leaves:
          - memcpy/pitched/positive/with_a_peer/ends=from_the_host/linear
          - memcpy/pitched/positive/with_a_peer/ends=to_the_host/linear
          - memcpy/pitched/positive/with_a_peer/ends=within/linear
        problems: [{kind: device_fault}]
      - leaves: [memcpy/pitched/positive/with_a_peer/ends=within/boxed]
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipGraphInstantiate}]
      - programs: [copy, peer]
        problems:
          - {kind: device_fault}
          - {kind: crash, call: hipGraphInstantiate}
          - {kind: crash, call: hipGraphInstantiateWithFlags}
          - {kind: crash, call: hipGraphInstantiateWithParams}
      - leaves:
          - nodes/sorts/positive/in_an_executable/setter=linear_copy_between_devices
          - memcpy/pitched/positive/with_a_peer/ends=within/boxed
        versions: [6.4.43484]
        problems: [{kind: device_fault}]

  - name: copy-of-graph-memory-faults-on-another-device
    reason: >-
      On any device but the first, a graph without branches makes the GPU fault if it copies its own allocation to
      pinned memory.
    severity: crash
    evidence: >-
      Graph::ReserveAddress in hip_graph_internal.hpp reserves every address on device 0. ihipMemcpyCommand in
      hip_memory.cpp therefore records the copy's packet for that device, with its copy kernel, and the launch puts it
      into the queue of the other.
    calls:
      - hipSetDevice(1)
      - hipGraphAddMemAllocNode, then hipGraphAddMemcpyNode1D from that address to pinned memory
      - instantiate and launch the graph
    expected: The bytes are copied.
    authority: HIP's header ties a copy node to no device.
    fixed_in: "7.2.53211"
    cuda: not_run
    platform: amd
    versions: [6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/positive/is_copied_on_each_device]
        problems: [{kind: device_fault}]
      # These fail only when they are given the second device.
      - leaves:
          - nodes/lifetimes/positive/freed_in_its_graph
          - nodes/lifetimes/positive/freed_in_another_graph
          - nodes/memory/positive/allocate_use_free
          - nodes/memory/positive/captured
          - nodes/generic/positive/allocates
        intermittent: true
        problems: [{kind: device_fault}]

  - name: copy-with-a-peer-is-not-awaited
    reason: >-
      Nothing waits for a 3D copy node between another device's memory and pinned memory, neither the next node nor the
      launch.
    severity: wrong_result
    evidence: >-
      ihipMemcpyDtoDCommand in hip_memory.cpp puts the copy into the null stream of the memory's own device. The linear
      node ties that stream back to the graph's with a marker, and the 3D node does not. 6.3.3 passes.
    calls:
      - hipMalloc on device 1
      - hipSetDevice(0)
      - hipGraphAddMemcpyNode from that memory to hipHostMalloc memory
      - launch the graph, and wait for its stream
    expected: The bytes have been copied.
    authority: HIP's header ties a copy node to no device.
    cuda: not_run
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/pitched/positive/with_a_peer/ends=from_the_host/boxed
          - memcpy/pitched/positive/with_a_peer/ends=to_the_host/boxed
        problems: [{kind: race}, {kind: wrong_bytes, effect: other}, {kind: wrong_bytes, effect: nothing}]
      - programs: [copy, peer]
        problems: [{kind: race}, {kind: wrong_bytes, effect: other}]

  - name: first-peer-copy-of-a-symbol-is-dropped
    reason: >-
      The first copy between a device variable and another device's memory is left out of its graph's launch, which
      still reports success. With two GPUs, the first 3D copy from or to a variable's address goes wrong too.
    severity: wrong_result
    evidence: >-
      TwoMemoryArgsCommand::validatePeerMemory in command.cpp passes the variable's address to
      hsa_amd_agents_allow_access. That lies inside a code object, and ROCr's Runtime::AllowAccess takes only the start
      of an allocation. So the node gets no command, and the launch keeps only its last node's status. The variable is
      marked as shared all the same, so the next copy is made. Outside a graph, hipMemcpyToSymbolAsync gives
      hipErrorInvalidValue once. hip-tests builds its case of a symbol and a peer for NVIDIA alone.
    calls:
      - hipGraphAddMemcpyNodeToSymbol on device 0, from memory of device 1
      - hipGraphAddMemcpyNodeFromSymbol after it
      - hipGraphLaunch(exec, stream)
    expected: The bytes are copied, or else a call fails.
    authority: HIP's header puts no limit on where the buffer lies, and every call has reported success.
    workaround:
      advice: Copy through a buffer on the variable's own device.
      script: manifests/workarounds/first-peer-copy-of-a-symbol-is-dropped.yaml
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/symbol/positive/with_a_peer]
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [copy]
        calling: [hipGetSymbolAddress]
        problems:
          - {kind: wrong_bytes, effect: other}
          - {kind: crash, call: hipGraphLaunch}
          - {kind: crash, call: hipGraphLaunch_spt}
          - {kind: wrong_code, call: hipGraphLaunch, gave: OutOfMemory, wanted: Success}
          - {kind: wrong_code, call: hipGraphInstantiate, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphInstantiateWithFlags, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphInstantiateWithParams, gave: InvalidValue, wanted: Success}
      - leaves: [graph/calls/positive/seeded/feature=symbol/company=alone]
        problems: [{kind: wrong_bytes, effect: other}, {kind: crash, call: hipGraphLaunch}]
        # With one GPU they pass.
        intermittent: true
      - leaves: [graph/calls/positive/seeded/feature=symbol/company=captured]
        versions: [6.3.42134]
        problems: [{kind: wrong_code, call: hipGraphLaunch, gave: OutOfMemory, wanted: Success}]
        intermittent: true
      - programs: [copy, symbol, peer]
        problems: [{kind: wrong_code, call: hipGraphLaunch, gave: InvalidValue, wanted: Success}]

  - name: host-node-reads-unreleased-results
    reason: A host node runs while what the kernel before it wrote to host memory may still be in the GPU's cache.
    severity: wrong_result
    evidence: >-
      GraphHostNode::CreateCommand in hip_graph_internal.hpp gives the callback's marker no fence (kCacheStateIgnore), as
      pull request 8057 explains, so nothing releases at system scope before it. The emulated device shows that for
      coarse-grained memory, which managed memory is on a machine without shared virtual memory. The upstream issue has
      it for pinned memory, on an RX 9070 XT with 7.2.4. It passes on 6.3.3.
    calls:
      - hipMallocManaged(&words, size)
      - add a kernel node that writes words, and after it a host node that reads them
      - hipGraphLaunch(exec, stream)
    expected: The host node reads what the kernel wrote.
    authority: HIP's guide, on the edges of a graph, and on coherence control, by which managed memory is fine-grained.
    upstream:
      - url: https://github.com/ROCm/legacy-rocm-build/issues/6343
      - url: https://github.com/ROCm/rocm-systems/pull/8055
      - url: https://github.com/ROCm/rocm-systems/pull/8057
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    device: emulated
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/host/positive/sees_a_kernels_writes/memory=managed]
        problems: [{kind: unreleased}]

  - name: child-update-keeps-the-old-work
    reason: >-
      An update of a child graph reports success, but the next launch does the old work. It affects hipGraphExecUpdate,
      and a child within a child.
    severity: wrong_result
    evidence: >-
      The recorded launch packets are rewritten only for kernel nodes one level down: see the calls of UpdateAQLPacket
      in hip_graph.cpp. 6.3.3 passes with DEBUG_CLR_GRAPH_PACKET_CAPTURE=0.
    calls:
      - hipGraphInstantiate(&exec, graph), with a child
      - hipGraphExecUpdate(exec, the same graph with other work in the child)
      - hipGraphLaunch(exec, stream)
    expected: The new work runs.
    authority: HIP's header says that the update is performed when it succeeds.
    workaround:
      advice: >-
        Give the child its new work with hipGraphExecChildGraphNodeSetParams. That does not reach a child within a
        child.
      script: manifests/workarounds/child-update-keeps-the-old-work.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/update/positive/applies_new_work/kind=child
          - graph/update/positive/reaches_nested_children/kind=kernel
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves: [graph/update/positive/reaches_nested_children/kind=memset]
        versions: [6.4.43484, 7.2.53211]
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - nodes/child/positive/exec_set_nested
          - graph/changes/positive/reach_later_launches/field=kernel_value/route=whole_parent/graph=line
          - graph/changes/positive/reach_later_launches/field=kernel_pointer/route=whole_parent/graph=line
          - graph/changes/positive/reach_later_launches/field=kernel_grid/route=whole_parent/graph=line
          - graph/changes/positive/reach_later_launches/field=kernel_block/route=whole_parent/graph=line
          - graph/changes/positive/reach_later_launches/field=kernel_shared_memory/route=whole_parent/graph=line
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/changes/positive/reach_later_launches/field=kernel*/route=whole_parent/graph=branches
          - graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_parent
          - graph/changes/positive/reach_later_launches/field=memset*/route=whole_parent
          - graph/changes/positive/reach_later_launches/field=copy*/route=whole_parent
          - graph/changes/positive/reach_later_launches/field=upload_source/route=whole_parent
        versions: [7.2.53211]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_parent
          - graph/changes/positive/reach_later_launches/field=memset_address/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=memset_address/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=memset_element/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=memset_element/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=memset_to_zero/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=memset_to_zero/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=memset_value/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=memset_value/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=memset_width/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=memset_width/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_3d_destination/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_3d_destination/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_3d_size/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_3d_size/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_3d_source/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_3d_source/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_destination/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_destination/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_size/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_size/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=copy_source/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=copy_source/route=whole_parent/graph=line/when=in_flight
          - graph/changes/positive/reach_later_launches/field=upload_source/route=whole_parent/graph=line/when=idle
          - graph/changes/positive/reach_later_launches/field=upload_source/route=whole_parent/graph=line/when=in_flight
        versions: [6.4.43484]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [graph/changes/positive/reach_later_launches/field=host*/route=whole_parent/graph=*/when=idle]
        versions: [7.2.53211]
        problems: [{kind: check, says: "`log.entries() == wanted` does not hold"}]
      - programs: [child, whole_graph]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_parent/graph=line]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: generic-exec-setter-keeps-the-old-work
    reason: >-
      hipGraphExecNodeSetParams reports success for a child node, and on 6.3.3 for a kernel node, but the next launch
      does the old work.
    severity: wrong_result
    evidence: >-
      In hip_graph.cpp it does not rewrite the recorded launch packets. It passes with DEBUG_CLR_GRAPH_PACKET_CAPTURE=0
      on 6.3.3, and with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 on 7.2.4.
    calls:
      - hipGraphInstantiate(&exec, graph)
      - hipGraphExecNodeSetParams(exec, node, other work)
      - hipGraphLaunch(exec, stream)
    expected: The new work runs.
    authority: HIP's header.
    workaround:
      advice: Use the setter for the node's kind, such as hipGraphExecChildGraphNodeSetParams.
      script: manifests/workarounds/generic-exec-setter-keeps-the-old-work.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/generic/positive/does_the_work/kind=child/exec_set]
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - nodes/generic/positive/does_the_work/kind=kernel/exec_set
          - nodes/varieties/positive/generic/work=geometry/by=exec_set
          - nodes/varieties/positive/generic/work=*_grid/by=exec_set
          - nodes/varieties/positive/generic/work=full_block/by=exec_set
          - nodes/varieties/positive/generic/work=*_shared_memory/by=exec_set
          - nodes/varieties/positive/generic/work=packed_arguments/by=exec_set
        versions: [6.3.42134]
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - graph/changes/positive/by_the_generic_setter/field=kernel_value/graph=line
          - graph/changes/positive/by_the_generic_setter/field=kernel_pointer/graph=line
          - graph/changes/positive/by_the_generic_setter/field=kernel_grid/graph=line
          - graph/changes/positive/by_the_generic_setter/field=kernel_block/graph=line
          - graph/changes/positive/by_the_generic_setter/field=kernel_shared_memory/graph=line
          - graph/changes/positive/by_the_generic_setter/field=kernel_function/graph=line
        versions: [6.3.42134]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [nodes/sorts/positive/in_an_executable/setter=generic_kernel/by_the_setter]
        versions: [6.3.42134]
        problems: [{kind: wrong_bytes, effect: too_much}, {kind: wrong_bytes, effect: nothing}]
      - programs: [generic, setter]
        versions: [6.3.42134]
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [generic, child, setter]
        calling: [hipGraphExecNodeSetParams]
        problems: [{kind: wrong_runs, effect: too_little}, {kind: wrong_runs, effect: too_much}]

  - name: update-ignores-batch-nodes
    reason: hipGraphExecUpdate reports success, but a batch node keeps its old operations.
    severity: wrong_result
    evidence: In 6.4.3 hipGraphBatchMemOpNode does not override SetParams(GraphNode*), which does nothing.
    calls:
      - hipGraphInstantiate(&exec, graph), with a batch node
      - hipGraphExecUpdate(exec, the same graph with another value)
      - hipGraphLaunch(exec, stream)
    expected: The new value is written.
    authority: HIP's header says that the update is performed when it succeeds.
    workaround:
      advice: Change the node with hipGraphExecBatchMemOpNodeSetParams.
      script: manifests/workarounds/update-ignores-batch-nodes.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11067
        related: true
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/update/positive/applies_new_work/kind=batch]
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves: [nodes/sorts/positive/in_an_executable/setter=batch/by_an_update]
        problems: [{kind: wrong_bytes, effect: too_much}, {kind: wrong_bytes, effect: nothing}]
      - programs: [batch, whole_graph]
        calling: [hipGraphExecUpdate]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: update-mishandles-a-disabled-node
    reason: >-
      While a node is disabled, a launch runs a stale list of nodes: after an update, or after the disabled node is
      swapped for another.
    severity: wrong_result
    evidence: >-
      PacketBatch::rebuildFilteredLists in hip_graph_internal.cpp, in later releases, keeps its list whenever the number
      of enabled packets is the same. It passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 and on 6.3.3. After
      hipGraphExecUpdate the list points to packets that have been freed, so the GPU is sent whatever the heap then holds.
    calls:
      - hipGraphInstantiate(&exec, graph), of a line of kernels
      - hipGraphNodeSetEnabled(exec, first, 0)
      - hipGraphLaunch(exec, stream)
      - enable it and disable the second, or change a node
      - hipGraphLaunch(exec, stream)
    expected: Each launch runs the enabled nodes, with their latest parameters.
    authority: HIP's header, under hipGraphNodeSetEnabled.
    workaround:
      advice: >-
        Set DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0, which selects the classic scheduler. That has defects of its own in
        graphs with branches.
      script: manifests/workarounds/update-mishandles-a-disabled-node.yaml
      environment: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/9063
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/update/positive/keeps_a_node_disabled]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/changes/positive/mixed_with_disabling/field=kernel_value
          - graph/changes/positive/mixed_with_disabling/field=copy_size
        subcases:
          - "[Disable, Disable, Update]"
          - "[Disable, Launch, Update]"
          - "[Disable, Update, Disable]"
          - "[Disable, Update, Enable]"
          - "[Disable, Update, Launch]"
          - "[Disable, Update, Update]"
          - "[Enable, Disable, Update]"
          - "[Launch, Disable, Update]"
          - "[Update, Disable, Update]"
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [graph/order/positive/around_disabled_nodes/shape=line/each_node]
        subcases: ["[1] disabled", "[2] disabled", "[3] disabled"]
        problems: [{kind: wrong_runs, effect: too_little}]
      - programs: [disable]
        problems:
          - {kind: wrong_runs, effect: too_little}
          - {kind: wrong_runs, effect: too_much}
          - {kind: wrong_bytes, effect: other}
      - leaves:
          - graph/repetition/positive/changes_while_disabled/kind=kernel
          - graph/repetition/positive/changes_while_disabled/kind=copy_1d
          - graph/repetition/positive/changes_while_disabled/kind=copy_3d
        problems: [{kind: wrong_bytes, effect: nothing}]
      - leaves: [graph/changes/positive/mixed_with_disabling/field=*/route=whole_graph]
        programs: [disable, whole_graph]
        intermittent: true
        problems: [{kind: device_fault}]
      - leaves: [nodes/sorts/positive/copy_moves_between_memories/from=device/to=device/disabled]
        problems: [{kind: wrong_bytes, effect: nothing}]
      - leaves: [graph/order/positive/after_a_copy_has_moved_in_a_deep_graph]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: copy-nodes-are-confused
    reason: >-
      Copy nodes of different forms share one node type but not one class. An update, or a setter of another form, takes
      one for the other, and so crashes, refuses or copies wrongly.
    severity: wrong_result
    evidence: >-
      hipGraphExecUpdate and the setters in hip_graph.cpp cast the node without checking its class. The outcome is
      undefined, so it can change between runs.
    calls:
      - add a copy node with one of hipGraphAddMemcpyNode1D, hipGraphAddMemcpyNode and hipDrvGraphAddMemcpyNode
      - read it, set it or update it through another form
      - hipGraphLaunch(exec, stream)
    expected: >-
      An update with a copy of the same form works. A getter, setter or update of another form works, as on CUDA, or is
      at least refused.
    authority: HIP's header speaks only of a memcpy node. Later source tells the forms apart, and refuses most mixtures.
    workaround:
      advice: Change a copy node only with the setter of the form that added it, and not with hipGraphExecUpdate.
      script: manifests/workarounds/copy-nodes-are-confused.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/update/positive/applies_new_work/kind=drv_copy
          - nodes/setters/positive/exec_set_often/kind=drv_copy/thread=*/after_an_update
          - nodes/sorts/positive/in_an_executable/setter=drv_*_copy/by_an_update
        problems: [{kind: crash, call: hipGraphExecUpdate}]
      - leaves:
          - graph/update/positive/applies_new_work/kind=to_symbol
          - graph/routes/positive/captured_twice/call=hipmemcpytosymbolasync
          - nodes/setters/positive/exec_set_often/kind=to_symbol/thread=*/after_an_update
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - leaves: [memcpy/linear/positive/set_in_another_form]
        corrupts_memory: true
        problems:
          - {kind: wrong_bytes, effect: other}
          - {kind: wrong_bytes, effect: nothing}
          - {kind: wrong_bytes, effect: too_much}
      - leaves:
          - nodes/origins/positive/copy_read/by=linear*/driver_getter
          - nodes/origins/positive/copy_read/by=runtime*/driver_getter
          - nodes/origins/positive/copy_read/by=generic_adder/driver_getter
          - nodes/origins/positive/copy_read/by=clone_of_a_linear_capture/driver_getter
        problems:
          - kind: check
            says: "`(found.srcDevice, found.dstDevice, Extent::new(found.WidthInBytes, found.Height, found.Depth)) == wanted` does not hold"
      - leaves: [nodes/origins/positive/copy_read/by=driver_adder/runtime_getter]
        problems: [{kind: check, says: "`(found.srcPtr.ptr, found.dstPtr.ptr, found.extent) == wanted` does not hold"}]
      - leaves:
          - nodes/origins/positive/copy_changed/by=linear*/to=runtime
          - nodes/origins/positive/copy_changed/by=linear*/to=driver
          - nodes/origins/positive/copy_changed/by=runtime*/to=linear/through=setter
          - nodes/origins/positive/copy_changed/by=runtime*/to=linear/through=exec_setter
          - nodes/origins/positive/copy_changed/by=runtime*/to=driver
          - nodes/origins/positive/copy_changed/by=driver_adder/to=linear
          - nodes/origins/positive/copy_changed/by=driver_adder/to=runtime
          - nodes/origins/positive/copy_changed/by=driver_adder/to=*/through=update
          - nodes/origins/positive/copy_changed/by=generic_adder/to=linear/through=setter
          - nodes/origins/positive/copy_changed/by=generic_adder/to=linear/through=exec_setter
          - nodes/origins/positive/copy_changed/by=generic_adder/to=driver
          - nodes/origins/positive/copy_changed/by=clone_of_a_linear_capture/to=runtime
          - nodes/origins/positive/copy_changed/by=clone_of_a_linear_capture/to=driver
        corrupts_memory: true
        problems:
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}
      - leaves:
          - nodes/origins/positive/copy_read/by=linear*/runtime_getter
          - nodes/origins/positive/copy_read/by=clone_of_a_linear_capture/runtime_getter
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: check, says: "`(found.srcPtr.ptr, found.dstPtr.ptr, found.extent) == wanted` does not hold"}]
      - leaves:
          - nodes/origins/positive/copy_changed/by=runtime*/to=linear/through=update
          - nodes/origins/positive/copy_changed/by=generic_adder/to=linear/through=update
        versions: [6.3.42134, 6.4.43484]
        corrupts_memory: true
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - programs: [copy, whole_graph]
        calling: [hipDrvGraphAddMemcpyNode]
        problems: [{kind: crash, call: hipGraphExecUpdate}]

  - name: exec-copy-setters-have-the-wrong-code
    reason: >-
      HIP's copy setters for an executable answer a bad kind or pitch with InvalidValue. CUDA gives
      InvalidMemcpyDirection or InvalidPitchValue.
    severity: difference
    evidence: In hip_graph.cpp they refuse any change of kind before they ask whether the new one exists.
    calls:
      - hipGraphExecMemcpyNodeSetParams1D with a kind that does not exist
    expected: On CUDA it gives InvalidMemcpyDirection, and a short pitch gives InvalidPitchValue.
    authority: >-
      HIP's header lists InvalidValue as their only error, and
      Unit_hipGraphExecMemcpyNodeSetParams1D_Negative_Changing_Memcpy_Direction in hip-tests 6.2.2 requires it for a
      change of kind.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/linear/negative/invalid_copy/mistake=unknown_kind/entry=exec_set
          - memcpy/pitched/negative/invalid_copy/mistake=unknown_kind/entry=exec_set
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=*_kind/entry=exec_set
        problems:
          - kind: wrong_code
            call: hipGraphExecMemcpyNodeSetParams1D
            gave: InvalidValue
            wanted: InvalidMemcpyDirection
          - kind: wrong_code
            call: hipGraphExecMemcpyNodeSetParams
            gave: InvalidValue
            wanted: InvalidMemcpyDirection
          - kind: wrong_code
            call: hipGraphExecMemcpyNodeSetParamsToSymbol
            gave: InvalidValue
            wanted: InvalidMemcpyDirection
          - kind: wrong_code
            call: hipGraphExecMemcpyNodeSetParamsFromSymbol
            gave: InvalidValue
            wanted: InvalidMemcpyDirection
      - leaves: [memcpy/pitched/negative/invalid_copy/mistake=*_pitch_below_width/entry=exec_set]
        problems:
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParams, gave: InvalidValue, wanted: InvalidPitchValue}

  - name: symbol-copy-kind-is-not-checked
    reason: >-
      The symbol copy adders accept any kind. The setters accept an unknown one, and one of them has the wrong code for
      the opposite one.
    severity: accepts_invalid
    evidence: In hip_graph.cpp the adders give the kind to the node unchecked.
    calls:
      - hipGraphAddMemcpyNodeToSymbol with hipMemcpyDeviceToHost
    expected: It gives InvalidMemcpyDirection.
    authority: hip-tests 6.2.2 wants that code, and turns the check off on AMD because of a defect. CUDA gives it.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=*_kind/entry=add
          - memcpy/symbol/negative/invalid_copy/direction=*/mistake=unknown_kind/entry=set
        problems:
          - {kind: wrong_code, call: hipGraphAddMemcpyNodeToSymbol, gave: Success, wanted: InvalidMemcpyDirection}
          - {kind: wrong_code, call: hipGraphAddMemcpyNodeFromSymbol, gave: Success, wanted: InvalidMemcpyDirection}
          - kind: wrong_code
            call: hipGraphMemcpyNodeSetParamsFromSymbol
            gave: Success
            wanted: InvalidMemcpyDirection
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParamsToSymbol, gave: Success, wanted: InvalidMemcpyDirection}
      - leaves: [memcpy/symbol/negative/invalid_copy/direction=to/mistake=opposite_kind/entry=set]
        problems:
          - kind: wrong_code
            call: hipGraphMemcpyNodeSetParamsToSymbol
            gave: InvalidValue
            wanted: InvalidMemcpyDirection
      - programs: [symbol, refusal]
        problems:
          - {kind: wrong_code, call: hipGraphAddMemcpyNodeToSymbol, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphAddMemcpyNodeFromSymbol, gave: Success, wanted: an error}

  - name: host-to-host-copy-is-refused
    reason: A linear copy node of kind HostToHost is refused when one buffer is pinned and the other is pageable.
    severity: refuses_valid
    evidence: GraphMemcpyNode1D::ValidateParams takes any memory that the runtime knows for device memory.
    calls:
      - hipGraphAddMemcpyNode1D from malloc memory to hipHostMalloc memory, with hipMemcpyHostToHost
    expected: The node is added, as both buffers are on the host.
    authority: HIP's header, on hipMemcpyKind.
    workaround:
      advice: Give the kind as hipMemcpyDefault.
      script: manifests/workarounds/host-to-host-copy-is-refused.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/linear/positive/copies/from=pageable/to=pinned/explicit_kind
          - memcpy/linear/positive/copies/from=pinned/to=pageable/explicit_kind
        programs: [copy, pageable]
        calling: [hipHostMalloc]
        problems: [{kind: wrong_code, call: hipGraphAddMemcpyNode1D, gave: InvalidValue, wanted: Success}]
      - programs: [copy, pageable]
        problems:
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParams1D, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParams1D, gave: InvalidValue, wanted: Success}

  - name: copy-moved-off-pageable-memory-is-dropped
    reason: >-
      When an executable's linear copy of pageable memory is changed to pinned or device memory, the call succeeds and
      no later launch copies anything.
    severity: wrong_result
    evidence: >-
      Whether a copy has a recorded packet depends on its memory, and is asked afresh at each launch. The node had none
      when it was instantiated, GraphExec::UpdateAQLPacket in hip_graph_internal.cpp finds it in no batch, and
      EnqueueGraphWithSingleList then runs it neither as a packet nor as a command. 6.3.3 passes.
    calls:
      - hipGraphAddMemcpyNode1D from malloc memory to the device
      - hipGraphInstantiate(&exec, graph)
      - hipGraphExecMemcpyNodeSetParams1D, from hipHostMalloc memory
      - hipGraphLaunch(exec, stream)
    expected: The new bytes are copied. Or the change is refused, and the old ones are.
    authority: HIP's header says that the call sets the node's parameters. CUDA's lets it refuse other memory.
    workaround:
      advice: Change the node in its graph, and instantiate that again.
      script: manifests/workarounds/copy-moved-off-pageable-memory-is-dropped.yaml
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/sorts/positive/in_an_executable/setter=linear_copy]
        subcases:
          - Pageable to Device as HostToDevice, then Pinned to Device as HostToDevice
          - Device to Pageable as DeviceToHost, then Device to Pinned as DeviceToHost
          - Pageable to Pageable as HostToHost, then Pinned to Pinned as HostToHost
          - Device to Pageable as Default, then Device to Device as Default
          - Device to Pageable as Default, then Pinned to Device as Default
          - Pageable to Pageable as Default, then Device to Device as Default
          - Pageable to Pageable as Default, then Pinned to Device as Default
        problems: [{kind: wrong_bytes, effect: nothing}]
      - leaves: [nodes/sorts/positive/copy_moves_between_memories/from=pageable/to=device]
        problems: [{kind: wrong_bytes, effect: nothing}]

  - name: symbol-copy-of-default-kind-crashes
    reason: A graph crashes at launch if it copies between a symbol and pageable memory with hipMemcpyDefault.
    severity: crash
    evidence: >-
      A symbol node leaves the symbol's end null. GraphMemcpyNode1D::EnqueueCommands in hip_graph_internal.hpp finds
      that it knows neither address, and copies on the host.
    calls:
      - hipGraphAddMemcpyNodeToSymbol from malloc memory, with hipMemcpyDefault
      - instantiate and launch the graph
    expected: The bytes are copied.
    authority: HIP's header says of hipMemcpyDefault that the runtime finds the kind from the addresses.
    workaround:
      advice: Give the kind as hipMemcpyHostToDevice, or hipMemcpyDeviceToHost.
      script: manifests/workarounds/symbol-copy-of-default-kind-crashes.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/symbol/positive/default_kind/place=pageable]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [symbol, pageable]
        problems: [{kind: crash, call: hipGraphLaunch}, {kind: crash, call: hipGraphLaunch_spt}]

  - name: array-copy-of-default-kind-crashes
    reason: A graph crashes at launch if it copies between an array and pageable memory with hipMemcpyDefault.
    severity: crash
    evidence: >-
      An array's end has a null pointer. GraphMemcpyNode::EnqueueCommands in hip_graph_internal.hpp finds that it knows
      neither address, and copies on the host.
    calls:
      - hipGraphAddMemcpyNode from malloc memory to an array, with hipMemcpyDefault
      - instantiate and launch the graph
    expected: The bytes are copied.
    authority: HIP's header says of hipMemcpyDefault that the runtime finds the kind from the addresses.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/arrays/positive/default_kind/place=pageable]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [array, pageable]
        problems: [{kind: crash, call: hipGraphLaunch}, {kind: crash, call: hipGraphLaunch_spt}]

  - name: stream-copy-of-a-symbol-needs-a-kind
    reason: Outside a capture, hipMemcpyToSymbolAsync and hipMemcpyFromSymbolAsync refuse hipMemcpyDefault.
    severity: refuses_valid
    evidence: >-
      Their common parts in hip_memory.cpp list the kinds that they take, and leave that one out. A capture takes it, as
      the check comes after it.
    calls:
      - hipMemcpyToSymbolAsync from device memory, with hipMemcpyDefault
    expected: The bytes are copied.
    authority: HIP's header, on hipMemcpyDefault, and CUDA's, which recommends that kind for these calls.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/symbol/positive/default_kind_in_a_stream]
        problems:
          - {kind: wrong_code, call: hipMemcpyToSymbolAsync, gave: InvalidMemcpyDirection, wanted: Success}
          - {kind: wrong_code, call: hipMemcpyFromSymbolAsync, gave: InvalidMemcpyDirection, wanted: Success}
      - programs: [symbol]
        problems: [{kind: wrong_code, call: hipMemcpyToSymbolAsync, gave: InvalidMemcpyDirection, wanted: Success}]
        in_any_call: true

  - name: copy-to-a-symbol-cannot-be-updated
    reason: hipGraphExecUpdate refuses any graph with a copy to a symbol, even the one that was instantiated.
    severity: refuses_valid
    evidence: >-
      GraphMemcpyNodeToSymbol::SetParams in hip_graph_internal.hpp passes on the other node's source and symbol in the
      wrong order.
    calls:
      - hipGraphAddMemcpyNodeToSymbol
      - hipGraphInstantiate(&exec, graph)
      - hipGraphExecUpdate(exec, graph)
    expected: The update succeeds, as nothing has changed.
    authority: CUDA's header, which lists what an update may not change.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/symbol/positive/survives_an_update]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - programs: [symbol, whole_graph]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=symbol/company=changed]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]

  - name: free-adders-refuse-an-empty-list
    reason: HIP's adders of free nodes want a null list when the count of dependencies is 0. CUDA takes any list then.
    severity: difference
    evidence: See hipGraphAddMemFreeNode and hipDrvGraphAddMemFreeNode in hip_graph.cpp.
    calls:
      - hipGraphAddMemFreeNode(&node, graph, list, 0, address)
    expected: On CUDA the node is added with no dependency.
    authority: >-
      hipGraphAddMemFreeNode has a test for just this case, in 6.4.3 and still at commit 0036a956 of ROCm/rocm-systems.
      HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/adders/positive/uses_count_dependencies/kind=free/count=0
          - nodes/adders/positive/uses_count_dependencies/kind=drv_free/count=0
        problems:
          - {kind: wrong_code, call: hipGraphAddMemFreeNode, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipDrvGraphAddMemFreeNode, gave: InvalidValue, wanted: Success}

  - name: every-priority-is-refused
    reason: A kernel node refuses the priorities that the device reports.
    severity: refuses_valid
    evidence: >-
      The range check in GraphKernelNode::SetAttrParams has its ends swapped: a greater priority is a smaller number.
      The H100 accepts them.
    calls:
      - hipDeviceGetStreamPriorityRange(&least, &greatest)
      - hipGraphKernelNodeSetAttribute(node, Priority, greatest)
    expected: The priority is set.
    authority: HIP's header lists the attribute, and CUDA behaves so.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/attributes/positive/reads_back/priority
          - nodes/attributes/positive/mixed_priorities_keep_edges
          - nodes/attributes/negative/priority_out_of_range
        programs: [attribute]
        problems: [{kind: wrong_code, call: hipGraphKernelNodeSetAttribute, gave: InvalidValue, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=attribute/company=*]
        problems: [{kind: wrong_code, call: hipGraphKernelNodeSetAttribute, gave: InvalidValue, wanted: Success}]

  - name: instantiation-flags-do-not-combine
    reason: Instantiation refuses any two flags together, such as AutoFreeOnLaunch and UseNodePriority.
    severity: refuses_valid
    evidence: >-
      hipGraphInstantiateWithFlags and hipGraphInstantiateWithParams compare the flags with each single value. PyTorch
      2.11 gives these two on CUDA, and its build for ROCm leaves the second out.
    calls:
      - hipGraphInstantiateWithFlags(&exec, graph, AutoFreeOnLaunch | UseNodePriority)
    expected: It succeeds.
    authority: The flags are bits in HIP's header, and CUDA behaves so.
    cuda: passes
    workaround:
      advice: Give one flag. PyTorch's build for ROCm leaves out UseNodePriority.
      script: manifests/workarounds/instantiation-flags-do-not-combine.yaml
    platform: amd
    versions: *all
    failures:
      - leaves: [graph/instantiate/positive/flags_combine, workloads/pytorch/positive/recorded/recording=*/flags=of_cuda]
        problems:
          - {kind: wrong_code, call: hipGraphInstantiateWithFlags, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphInstantiateWithParams, gave: InvalidValue, wanted: Success}
      - programs: [several_flags]
        problems:
          - {kind: wrong_code, call: hipGraphInstantiateWithFlags, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphInstantiateWithParams, gave: InvalidValue, wanted: Success}

  - name: priority-is-not-captured
    reason: A captured kernel node does not take its stream's priority.
    severity: slow
    evidence: The capture functions in hip_graph.cpp set no attribute. CUDA's header says that capture copies it.
    calls:
      - hipStreamCreateWithPriority(&A)
      - hipStreamBeginCapture(A)
      - hipLaunchKernel(A)
      - hipStreamEndCapture(A)
      - hipGraphKernelNodeGetAttribute(node, Priority)
    expected: It gives the stream's priority.
    authority: >-
      Unit_hipGraphKernelNodePriority_CaptureStreamPriorityCopied in hip-tests at 21213d91fb, and CUDA's header.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/attributes/positive/priority_is_captured]
        problems:
          - kind: check
            says: "`graph.nodes()?[0].attribute::<i32>(AttributeId::Priority)? == Stream::priorities()?.1` does not hold"
      - programs: [capture, attribute]
        calling: [hipStreamCreateWithPriority]
        problems: [{kind: wrong_output, call: hipGraphKernelNodeGetAttribute, output: value.priority}]

  - name: node-holds-one-attribute
    reason: Setting an attribute of a kernel node makes the one set before it unreadable.
    severity: refuses_valid
    evidence: GraphKernelNode has one union for them all, and kernelAttrInUse_ names the last.
    calls:
      - hipGraphKernelNodeSetAttribute(node, AccessPolicyWindow)
      - hipGraphKernelNodeSetAttribute(node, Cooperative)
      - hipGraphKernelNodeGetAttribute(node, AccessPolicyWindow)
    expected: It gives the window.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/attributes/positive/reads_back/two_at_once]
        problems: [{kind: wrong_code, call: hipGraphKernelNodeGetAttribute, gave: InvalidValue, wanted: Success}]
      - programs: [attribute]
        problems: [{kind: wrong_code, call: hipGraphKernelNodeCopyAttributes, gave: InvalidContext, wanted: Success}]

  - name: allocation-node-is-not-checked
    reason: >-
      hipGraphAddMemAllocNode accepts a size that cannot be reserved, and more access descriptors than there are
      devices.
    severity: accepts_invalid
    evidence: In hip_graph.cpp it looks at neither the count nor the result of ReserveAddress.
    calls:
      - hipGraphAddMemAllocNode with more access descriptors than devices, or 2^60 bytes
    expected: It gives InvalidValue, or OutOfMemory.
    authority: CUDA's behaviour. hip-tests 6.2.2 checks it on NVIDIA only.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/6680
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/negative/invalid_allocation/mistake=more_descriptors_than_devices]
        problems:
          - {kind: wrong_code, call: hipGraphAddMemAllocNode, gave: Success, wanted: InvalidValue}
          - {kind: check, says: "`graph.nodes()? == [node]` does not hold"}
      - leaves: [nodes/memory/negative/invalid_allocation/mistake=impossible_size]
        problems:
          - {kind: wrong_code, call: hipGraphAddMemAllocNode, gave: Success, wanted: OutOfMemory}
          - {kind: check, says: "`graph.nodes()? == [node]` does not hold"}

  - name: driver-free-adder-frees-anything
    reason: hipDrvGraphAddMemFreeNode accepts memory that no graph allocated, and memory that already has a free node.
    severity: accepts_invalid
    evidence: In hip_graph.cpp it lacks the search of memAllocNodePtrs_ that hipGraphAddMemFreeNode makes.
    calls:
      - hipMalloc(&address)
      - hipDrvGraphAddMemFreeNode(&node, graph, NULL, 0, address)
    expected: It gives InvalidValue.
    authority: CUDA's header, under cuGraphAddMemFreeNode.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/memory/negative/invalid_free/form=driver/plain_allocation
          - nodes/memory/negative/invalid_free/form=driver/second_free
        problems: [{kind: wrong_code, call: hipDrvGraphAddMemFreeNode, gave: Success, wanted: InvalidValue}]
      - programs: [memory, refusal]
        problems: [{kind: wrong_code, call: hipDrvGraphAddMemFreeNode, gave: Success, wanted: an error}]

  - name: failed-allocation-is-not-reported
    reason: A launch whose allocation nodes need more memory than the device has reports success.
    severity: accepts_invalid
    evidence: >-
      The node's command in hip_graph_internal.hpp allocates when it is submitted, and its failure does not reach the
      caller. hip-tests wants OutOfMemory on NVIDIA.
    calls:
      - hipGraphAddMemAllocNode three times, each for half of the device
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The launch gives OutOfMemory. Later HIP may give it from the next synchronise instead.
    authority: CUDA's code, which hip-tests wants of it. AMD has since made HIP report the failure.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/7004
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/negative/out_of_memory_at_launch]
        problems: [{kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: OutOfMemory}]

  - name: memory-graph-rules-are-not-enforced
    reason: A graph with allocation nodes can be embedded as a child, and can lose edges and nodes.
    severity: accepts_invalid
    evidence: >-
      hipGraphAddChildGraphNode and hipGraphRemoveDependencies do not look for such nodes, and hipGraphDestroyNode looks
      only at the node itself.
    calls:
      - hipGraphAddMemAllocNode(child)
      - hipGraphAddChildGraphNode(parent, child)
    expected: It gives NotSupported, as does removing an edge or a node of such a graph.
    authority: CUDA's header, under cudaGraphAddMemAllocNode. hip-tests 6.2.2 checks it on NVIDIA only.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/2426
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/negative/restrictions/embed]
        problems: [{kind: wrong_code, call: hipGraphAddChildGraphNode, gave: Success, wanted: NotSupported}]
      - leaves: [nodes/memory/negative/restrictions/remove_an_edge]
        problems:
          - {kind: wrong_code, call: hipGraphRemoveDependencies, gave: Success, wanted: NotSupported}
          - {kind: check, says: "`graph.edges()? == [(allocation, free)]` does not hold", found: "[]"}
      - leaves: [nodes/lifetimes/negative/destroy_a_node/node=kernel]
        problems:
          - {kind: wrong_code, call: hipGraphDestroyNode, gave: Success, wanted: NotSupported}
          - {kind: check, says: "`graph.edges()?.len() == 2` does not hold"}
      - programs: [memory, refusal]
        problems: [{kind: wrong_code, call: hipGraphAddNode, gave: Success, wanted: an error}]
      - programs: [memory, refusal]
        problems:
          - {kind: wrong_code, call: hipGraphAddChildGraphNode, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphRemoveDependencies, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphDestroyNode, gave: Success, wanted: an error}

  - name: graph-memory-freed-elsewhere-still-counts
    reason: A graph that leaves memory allocated cannot be launched again, even after that memory is freed.
    severity: refuses_valid
    evidence: >-
      In 6.4.3 GraphExec::Run refuses while memalloc_nodes_ is above 0, which only the graph's own free nodes lower.
      6.3.3 passes.
    calls:
      - hipGraphInstantiate(&exec, graph), with an allocation and no free
      - hipGraphLaunch(exec, stream)
      - hipFree(address)
      - hipGraphLaunch(exec, stream)
    expected: The second launch succeeds.
    authority: >-
      HIP's guide to graphs for 6.3, under "Memory management", lets hipFree end such an allocation. CUDA's header
      refuses a launch only while one remains unfreed.
    workaround:
      advice: Allocate once with hipMalloc outside the graph, and free after the last launch.
      script: manifests/workarounds/graph-memory-freed-elsewhere-still-counts.yaml
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/positive/freed_elsewhere]
        programs: [memory]
        calling: [hipFree, hipFreeAsync]
        problems: [{kind: wrong_code, call: hipGraphLaunch, gave: InvalidValue, wanted: Success}]

  - name: exec-memset-pitch-is-not-checked
    reason: An executable's memset setters accept rows that are wider than their pitch.
    severity: accepts_invalid
    evidence: ihipGraphMemsetParams_validate does not compare the two, and the setters ask nothing else about the pitch.
    calls:
      - hipGraphExecMemsetNodeSetParams with several rows and a pitch below their width
    expected: It gives InvalidValue, as the adder does.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/memset/negative/invalid_fill/mistake=pitch_below_width/entry=exec_set
          - nodes/memset/negative/invalid_driver_fill/mistake=pitch_below_width/entry=exec_set
        problems:
          - {kind: wrong_code, call: hipGraphExecMemsetNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipDrvGraphExecMemsetNodeSetParams, gave: Success, wanted: InvalidValue}

  - name: rows-of-plain-memory-cannot-be-set
    reason: A memset of several rows in memory from hipMalloc can be added, but not given by a setter or an update.
    severity: refuses_valid
    evidence: >-
      GraphMemsetNode::SetParams compares it with the allocation's own width and height, which only pitched memory has.
      AMD's changelog lists the fix in 7.14.
    calls:
      - hipMalloc(&memory)
      - capture hipMemset2DAsync(memory) twice, as two graphs
      - hipGraphInstantiate(&exec, first)
      - hipGraphExecUpdate(exec, second)
    expected: The update succeeds.
    authority: AMD's changelog for 7.14.
    workaround:
      advice: Allocate the memory with hipMallocPitch.
      script: manifests/workarounds/rows-of-plain-memory-cannot-be-set.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/5760
    fixed_in: "7.14"
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/memset/positive/updates_rows_of_plain_memory/set
          - nodes/memset/positive/updates_rows_of_plain_memory/in_a_child
        programs: [memset, pitched]
        problems:
          - {kind: wrong_code, call: hipGraphMemsetNodeSetParams, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecChildGraphNodeSetParams, gave: InvalidValue, wanted: Success}
      - leaves:
          - nodes/memset/positive/updates_rows_of_plain_memory/whole_graph
          - graph/routes/positive/captured_twice/call=hipmemset2dasync
          - graph/routes/positive/captured_twice/call=hipmemset3dasync
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - leaves:
          - graph/routes/positive/captured_twice/call=hipmemsetd2d8async
          - graph/routes/positive/captured_twice/call=hipmemsetd2d16async
          - graph/routes/positive/captured_twice/call=hipmemsetd2d32async
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - programs: [memset, pitched]
        problems:
          - {kind: wrong_code, call: hipGraphNodeSetParams, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecNodeSetParams, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}
      - leaves:
          - graph/calls/positive/demanding/feature=array/company=captured
          - graph/calls/positive/seeded/feature=pitched/company=alone
          - graph/calls/positive/seeded/feature=pitched/company=changed
        problems: [{kind: wrong_code, call: hipGraphMemsetNodeSetParams, gave: InvalidValue, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=pitched/company=captured]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_code, call: hipGraphMemsetNodeSetParams, gave: InvalidValue, wanted: Success}]

  - name: memset-cannot-span-slices
    reason: A memset node is refused when its rows run through more than one slice of memory from hipMalloc3D.
    severity: refuses_valid
    evidence: ihipMemset3D_validate in hip_memory.cpp compares its height with that of one slice.
    calls:
      - hipMalloc3D(&volume)
      - hipGraphAddMemsetNode with the rows of all its slices
    expected: The node is added.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Add a memset node for each slice.
      script: manifests/workarounds/memset-cannot-span-slices.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memset/positive/fills_a_volume/as_rows]
        problems: [{kind: wrong_code, call: hipGraphAddMemsetNode, gave: InvalidValue, wanted: Success}]

  - name: pinned-memset-fills-one-row
    reason: A memset of several rows in pinned memory fills only the first.
    severity: wrong_result
    evidence: >-
      fillBuffer2D in rocblit.cpp hands such memory to HostBlitManager::fillBuffer, which ignores the height. 7.2.4
      passes.
    calls:
      - hipGraphAddMemsetNode with several rows of hipHostMalloc memory
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: Every row is filled.
    authority: HIP's header, on hipMemsetParams.
    workaround:
      advice: Add a memset node for each row.
      script: manifests/workarounds/pinned-memset-fills-one-row.yaml
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/memset/positive/fills_rows_of_plain_memory/memory=pinned
          - capture/calls/positive/on_any_memory/call=hipmemset2dasync/memory=pinned
        problems: [{kind: wrong_bytes, effect: too_little}]
      - leaves: [capture/calls/positive/on_any_memory/call=hipmemset3dasync/memory=pinned]
        problems:
          - {kind: wrong_bytes, effect: too_little}
          - {kind: wrong_bytes, effect: other}

  - name: pinned-memset-is-done-at-instantiation
    reason: >-
      In a graph without branches, a memset of pinned memory is done when the graph is instantiated or its executable is
      changed, and by no launch.
    severity: wrong_result
    evidence: >-
      GraphNode::CaptureAndFormPacket in hip_graph_internal.hpp submits the node's command to record its packet. For
      memory that the host can reach, fillBuffer1D in rocblit.cpp makes no packet and fills it at once. Every leaf under
      graph/calls here passes with no recorded packets.
    calls:
      - hipHostMalloc
      - hipGraphAddMemsetNode on that memory
      - hipGraphInstantiate(&exec, graph)
      - change the memory, and hipGraphLaunch(exec, stream)
    expected: Only the launch fills the memory.
    authority: HIP's header, under hipGraphAddMemsetNode and hipGraphLaunch.
    workaround:
      advice: Set DEBUG_CLR_GRAPH_PACKET_CAPTURE=0.
      script: manifests/workarounds/pinned-memset-is-done-at-instantiation.yaml
      environment: {DEBUG_CLR_GRAPH_PACKET_CAPTURE: 0}
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memset/positive/in_pinned_memory]
        problems: [{kind: wrong_bytes, effect: too_much}, {kind: wrong_bytes, effect: nothing}]
      - leaves:
          - nodes/sorts/positive/in_an_executable/setter=drv_memset/by_an_update
          - nodes/sorts/positive/in_an_executable/setter=drv_memset/by_the_setter
          - nodes/sorts/positive/in_an_executable/setter=generic_memset/by_an_update
          - nodes/sorts/positive/in_an_executable/setter=generic_memset/by_the_setter
          - nodes/sorts/positive/in_an_executable/setter=memset/by_an_update
          - nodes/sorts/positive/in_an_executable/setter=memset/by_the_setter
        problems: [{kind: wrong_bytes, effect: too_much}]
      - leaves:
          - graph/calls/positive/demanding/feature=cooperative/company=changed
          - graph/calls/positive/seeded/feature=clone/company=changed
          - graph/calls/positive/seeded/feature=context/company=changed
          - graph/calls/positive/seeded/feature=data/company=changed
          - graph/calls/positive/seeded/feature=device/company=changed
          - graph/calls/positive/seeded/feature=disable/company=changed
          - graph/calls/positive/seeded/feature=edit/company=captured
          - graph/calls/positive/seeded/feature=edit/company=changed
          - graph/calls/positive/seeded/feature=event/company=changed
          - graph/calls/positive/seeded/feature=generic/company=changed
          - graph/calls/positive/seeded/feature=host/company=changed
          - graph/calls/positive/seeded/feature=memset/company=alone
          - graph/calls/positive/seeded/feature=memset/company=changed
          - graph/calls/positive/seeded/feature=refusal/company=changed
          - graph/calls/positive/seeded/feature=stream/company=captured
          - graph/calls/positive/seeded/feature=stream/company=changed
          - graph/calls/positive/seeded/feature=symbol/company=captured
          - graph/calls/positive/seeded/feature=thread/company=captured
          - graph/calls/positive/seeded/feature=upload/company=changed
          - graph/calls/positive/seeded/feature=whole_graph/company=changed
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [memset]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: semaphore-calls-crash
    reason: Each of the eight external semaphore functions crashes before it looks at its arguments.
    severity: crash
    evidence: >-
      A debugger shows a call to address 0. In 6.4.3 hip_api_trace.cpp declares their entries in the dispatch table, but
      never fills them.
    calls:
      - hipGraphAddExternalSemaphoresSignalNode, or any of its seven siblings, with any arguments
    expected: A null argument gives InvalidValue.
    authority: HIP's header lists that code.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/semaphores/negative/nulls]
        problems:
          - {kind: crash, call: hipGraphAddExternalSemaphoresSignalNode}
          - {kind: crash, call: hipGraphAddExternalSemaphoresWaitNode}
          - {kind: crash, call: hipGraphExternalSemaphoresSignalNodeGetParams}
          - {kind: crash, call: hipGraphExternalSemaphoresSignalNodeSetParams}
          - {kind: crash, call: hipGraphExternalSemaphoresWaitNodeGetParams}
          - {kind: crash, call: hipGraphExternalSemaphoresWaitNodeSetParams}
          - {kind: crash, call: hipGraphExecExternalSemaphoresSignalNodeSetParams}
          - {kind: crash, call: hipGraphExecExternalSemaphoresWaitNodeSetParams}

  - name: node-kind-is-not-checked
    reason: Getters and setters take a node of any kind for their own, and so read or overwrite its fields.
    severity: crash
    evidence: >-
      In hip_graph.cpp they cast the node without asking its type. The outcome is undefined, so it can change between
      runs. hip-tests checks this on NVIDIA only.
    calls:
      - hipGraphAddKernelNode(&node)
      - hipGraphMemsetNodeGetParams(node, &params)
    expected: It gives InvalidValue.
    authority: CUDA's behaviour, which hip-tests checks on NVIDIA.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/setters/negative/get_wrong_kind/kind=batch
          - nodes/setters/negative/get_wrong_kind/kind=copy_3d
          - nodes/setters/negative/get_wrong_kind/kind=drv_copy
          - nodes/setters/negative/get_wrong_kind/kind=host
          - nodes/setters/negative/get_wrong_kind/kind=memset
        problems:
          - {kind: wrong_code, call: hipGraphBatchMemOpNodeGetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemcpyNodeGetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipDrvGraphMemcpyNodeGetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphHostNodeGetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemsetNodeGetParams, gave: Success, wanted: InvalidValue}
      # A setter writes outside the node, which may or may not bring the heap down.
      - leaves:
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
        corrupts_memory: true
        problems:
          - {kind: wrong_code, call: hipGraphMemsetNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphHostNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParams1D, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipDrvGraphMemcpyNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParamsToSymbol, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphMemcpyNodeSetParamsFromSymbol, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphBatchMemOpNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipDrvGraphExecMemsetNodeSetParams, gave: Success, wanted: InvalidValue}
          - kind: wrong_code
            call: hipDrvGraphExecMemsetNodeSetParams
            gave: InvalidDeviceFunction
            wanted: InvalidValue
          - {kind: wrong_code, call: hipDrvGraphExecMemcpyNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParamsToSymbol, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParamsFromSymbol, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecBatchMemOpNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecNodeSetParams, gave: InvalidDeviceFunction, wanted: InvalidValue}
      - leaves:
          - nodes/setters/negative/exec_set/kind=child/wrong_kind
          - nodes/setters/negative/exec_set/kind=copy_*/wrong_kind
          - nodes/setters/negative/exec_set/kind=host/wrong_kind
          - nodes/setters/negative/exec_set/kind=kernel/wrong_kind
          - nodes/setters/negative/exec_set/kind=memset/wrong_kind
        versions: [6.3.42134]
        corrupts_memory: true
        problems:
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidDeviceFunction, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecMemsetNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecHostNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParams1D, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecMemcpyNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecChildGraphNodeSetParams, gave: Unknown, wanted: InvalidValue}

  - name: bad-handles-are-trusted
    reason: >-
      hipCtxDestroy succeeds for something that is no context, hipGraphNodeFindInClone reads a destroyed node, and
      hipGraphAddKernelNode crashes on a pointer that is no kernel. Most calls that take a graph read a destroyed one.
    severity: crash
    evidence: >-
      The first ignores a failed search, the second reads the node's id without isNodeValid, and
      GraphKernelNode::getFunc takes any unknown pointer for a module's kernel. AMD's changelog lists a like fix for
      hipLaunchKernel in 7.17. Of the calls that take a graph, few ask isGraphValid.
    calls:
      - hipCtxDestroy(a pointer that is no context)
    expected: It gives an error. Nobody promises that, so these leaves are hardening.
    authority: HIP's header lists InvalidValue for the call.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [context/stack/negative/destroy_a_stranger]
        problems: [{kind: wrong_code, call: hipCtxDestroy, gave: Success, wanted: an error}]
      - leaves: [graph/clone/negative/find_destroyed_original]
        intermittent: true
        problems: [{kind: wrong_code, call: hipGraphNodeFindInClone, gave: Success, wanted: InvalidValue}]
      - leaves: [nodes/kernel/negative/unknown_function]
        intermittent: true
        problems: [{kind: crash, call: hipGraphAddKernelNode}]
      - leaves:
          - graph/destroyed/negative/graph/call=get_*
          - graph/destroyed/negative/graph/call=embed
          - graph/destroyed/negative/graph/call=instantiate
          - graph/destroyed/negative/graph/call=update
          - graph/destroyed/negative/graph/call=print
        intermittent: true
        corrupts_memory: true
        problems:
          - {kind: wrong_code, call: hipGraphGetNodes, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphGetRootNodes, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphGetEdges, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphAddChildGraphNode, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphInstantiate, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphDebugDotPrint, gave: Success, wanted: an error}

  - name: destroyed-node-stays-a-dependency
    reason: >-
      When the last node of a capture is destroyed, the capture cannot be ended, and the next node can depend on itself.
    severity: difference
    evidence: >-
      hipGraphDestroyNode leaves the node in the stream's list of last captured nodes. The next node is given its
      address, and so passes for it.
    calls:
      - capture two kernels
      - hipGraphDestroyNode, of the node that hipStreamGetCaptureInfo_v2 gives
      - hipStreamEndCapture
    expected: This suite asks that the stream leave its capture, and the graph have no edge from a node to itself.
    authority: Nobody promises that. CUDA's header forbids removing a node during a capture.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/dependencies/negative/last_node_destroyed]
        intermittent: true
        problems:
          - {kind: check, says: "`stream.capture_status()? == CaptureStatus::None` does not hold", found: Active}
          - {kind: check, says: "`graph.edges()?.iter().all(|(from, to)| from != to)` does not hold"}

  - name: graph-releases-the-callers-references
    reason: A graph that is told to release more references than it holds releases the caller's too.
    severity: difference
    evidence: >-
      hipGraphReleaseUserObject in hip_graph.cpp compares the count with the object's total, not the graph's share.
    calls:
      - hipUserObjectCreate, with one reference
      - hipGraphRetainUserObject(graph, object, 1, 0)
      - hipGraphReleaseUserObject(graph, object, 2)
    expected: This suite asks that the caller's reference survive, as it does for a count above the total.
    authority: Nobody promises that. CUDA's header calls a release of references that are not one's own undefined.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/user_objects/negative/released_too_often/by_a_graph_more_than_it_holds]
        problems: [{kind: wrong_calls, effect: too_much}]

  - name: child-takes-a-stream-for-each-branch
    reason: >-
      hipGraphInstantiate runs out of memory when a child has many thousand branches. The emulated host has 4 GiB for
      the library; a larger one lasts longer.
    severity: refuses_valid
    evidence: >-
      GraphExec::Init in hip_graph_internal.cpp makes a stream for each parallel list of a child, though a launch uses
      four.
    calls:
      - embed a fan of 100,000 empty nodes
      - hipGraphInstantiate(&exec, graph)
    expected: It succeeds, as it does for a fan that is not embedded.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    device: emulated
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/scale/positive/growth_is_not_quadratic/shape=fan/walk=embed
          - graph/scale/positive/growth_is_not_quadratic/shape=diamonds/walk=embed
          - graph/scale/positive/walks/shape=fan/nodes=100000/walk=embed
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: OutOfMemory, wanted: Success}]

  - name: memory-operations-escape-a-capture
    reason: The calls that write or wait for a value succeed on a capturing stream, run at once, and add no node.
    severity: wrong_result
    evidence: ihipStreamOperation in hip_stream_ops.cpp does not ask whether the stream is capturing.
    calls:
      - hipStreamBeginCapture(A)
      - hipStreamWriteValue32(A, address, value, 0)
      - hipStreamEndCapture(A)
      - hipGraphGetNodes
    expected: It becomes a node, or gives a capture error.
    authority: >-
      AMD's changelog for 7.15 adds the capture. HIP's header defines StreamCaptureUnsupported for what a capture cannot
      take. CUDA records the call or refuses it.
    workaround:
      advice: Capture hipMemsetD32Async in place of a write. No workaround is known for a wait.
      script: manifests/workarounds/memory-operations-escape-a-capture.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/8911
    fixed_in: "7.15"
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/captured/call=hipstreamwritevalue32
          - capture/calls/positive/captured/call=hipstreamwritevalue64
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - capture/calls/positive/captured/call=hipstreamwaitvalue32
          - capture/calls/positive/captured/call=hipstreamwaitvalue64
        problems: [{kind: check, says: "the call succeeded, but the capture has no node for it"}]
      - programs: [capture, batch]
        calling: [hipStreamWriteValue32, hipStreamWriteValue64, hipStreamBatchMemOp]
        problems:
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}
          - {kind: wrong_output, call: hipGraphGetNodes, output: count}
      - leaves: [graph/calls/positive/seeded/feature=batch/company=captured]
        problems: [{kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}]
      - leaves: [capture/calls/positive/captured/call=hipstreambatchmemop]
        versions: [6.4.43484]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}

  - name: copies-escape-a-capture
    reason: The peer, batch and driver-style 3D copies succeed on a capturing stream, copy at once, and add no node.
    severity: wrong_result
    evidence: In hip_memory.cpp and hip_peer.cpp they lack the STREAM_CAPTURE check that other copies have.
    calls:
      - hipStreamBeginCapture(A)
      - hipDrvMemcpy3DAsync(&params, A)
      - hipStreamEndCapture(A)
      - hipGraphGetNodes
    expected: It becomes a node, or gives a capture error.
    authority: >-
      HIP's guide to graphs for 6.3 says that work given to a capturing stream is recorded and not run. Its header
      defines StreamCaptureUnsupported for what a capture cannot take. CUDA records the call or refuses it.
    workaround:
      advice: Capture hipMemcpyAsync, which also copies between devices, once for each piece.
      script: manifests/workarounds/copies-escape-a-capture.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/10089
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/captured/call=hipdrvmemcpy3dasync
          - capture/calls/positive/captured/call=hipmemcpypeerasync
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - capture/calls/positive/captured/call=hipmemcpy3dpeerasync
          - capture/calls/positive/captured/call=hipmemcpybatchasync
          - capture/calls/positive/captured/call=hipmemcpy3dbatchasync*
        versions: [7.2.53211]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - programs: [capture, copy]
        calling: [hipDrvMemcpy3DAsync]
        problems:
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}
          - {kind: wrong_output, call: hipGraphGetNodes, output: count}

  - name: batch-ignores-its-access-order
    reason: >-
      hipMemcpy3DBatchAsync reads a source after it has returned, though the copy says
      hipMemcpySrcAccessOrderDuringApiCall. It also takes an order that does not exist.
    severity: wrong_result
    evidence: >-
      Every order gives the same copy, in the stream's order: the emulated copy engine reads the host's memory after the
      call, and an invalid order is copied too.
    calls:
      - launch a slow kernel in a stream
      - hipMemcpy3DBatchAsync from pageable memory in that stream, with the order DuringApiCall
      - overwrite the source, and wait for the stream
    expected: The destination has the bytes that the source had at the call.
    authority: >-
      HIP's header, under hipMemcpySrcAccessOrder: all accesses are complete before the call returns.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/batches/positive/access_order/order=during_api_call]
        problems: [{kind: wrong_bytes, effect: other}, {kind: race}]
      - leaves: [memcpy/batches/negative/access_order]
        problems:
          - {kind: wrong_code, call: hipMemcpy3DBatchAsync, gave: Success, wanted: InvalidValue}
          - {kind: wrong_bytes, effect: too_much}

  - name: launches-escape-a-capture
    reason: >-
      Some kinds of kernel launch succeed on a capturing stream, run at once, and add no node: hipHccModuleLaunchKernel;
      on 7.2.4 hipDrvLaunchKernelEx; on 6.3.3 the cooperative and multi-device launches.
    severity: wrong_result
    evidence: In hip_module.cpp they lack the STREAM_CAPTURE check that hipModuleLaunchKernel has.
    calls:
      - hipStreamBeginCapture(A)
      - hipDrvLaunchKernelEx, or hipLaunchCooperativeKernel, on A
      - hipStreamEndCapture(A)
      - hipGraphGetNodes
    expected: It becomes a node, or gives a capture error.
    authority: >-
      HIP's guide to graphs for 6.3 says that work given to a capturing stream is recorded and not run. Its header
      defines StreamCaptureUnsupported for what a capture cannot take. CUDA records the call or refuses it.
    workaround:
      advice: Capture hipModuleLaunchKernel, if the launch needs no attribute and is not cooperative.
      script: manifests/workarounds/launches-escape-a-capture.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/positive/captured/call=hipdrvlaunchkernelex]
        versions: [7.2.53211]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves: [capture/calls/positive/captured/call=hiphccmodulelaunchkernel]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - leaves:
          - capture/calls/positive/captured/call=hiplaunchcooperativekernel*
          - capture/calls/positive/captured/call=hipmodulelaunchcooperativekernel
          - capture/calls/positive/captured/call=hipextlaunchmultikernelmultidevice
        versions: [6.3.42134]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      # Thousands of launches then run that nothing waits for, and what is kept of them varies.
      - leaves:
          - capture/calls/positive/captured/call=hipmodulelaunchcooperativekernel
          - capture/calls/positive/captured/call=hipextlaunchmultikernelmultidevice
        versions: [6.4.43484]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      # Thousands of launches then run that nothing waits for, and what is kept of them varies.
      - leaves: [graph/leaks/positive/of_every_captured_call/call=hiplaunchcooperativekernel*]
        versions: [6.3.42134]
        intermittent: true
        problems: [{kind: leak, of: heap}]
      - leaves: [capture/calls/negative/after_invalidation/call=hiplaunchcooperativekernel]
        versions: [6.3.42134]
        problems:
          - {kind: wrong_code, call: hipLaunchCooperativeKernel, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: wrong_bytes, effect: too_much}
      - leaves: [nodes/provisions/positive/cooperative/way=captured]
        versions: [6.3.42134]
        problems: [{kind: wrong_bytes, effect: nothing}]
      - programs: [capture, driver]
        calling: [hipHccModuleLaunchKernel, hipDrvLaunchKernelEx]
        problems:
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}
          - {kind: wrong_code, call: hipDrvLaunchKernelEx, gave: Success, wanted: an error}
      - programs: [capture, driver]
        calling: [hipHccModuleLaunchKernel, hipDrvLaunchKernelEx]
        problems: [{kind: wrong_output, call: hipGraphGetNodes, output: count}]
      - leaves: [graph/calls/positive/seeded/feature=driver/company=captured]
        versions: [7.2.53211]
        problems: [{kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}]
      - leaves: [graph/calls/positive/demanding/feature=cooperative/company=*]
        versions: [6.3.42134]
        problems:
          - {kind: wrong_output, call: hipStreamGetCaptureInfo_v2, output: count}
          - {kind: wrong_output, call: hipGraphGetNodes, output: count}
      - programs: [capture, driver]
        problems: [{kind: wrong_code, call: hipHccModuleLaunchKernel, gave: Success, wanted: an error}]
      - leaves: [capture/attributes/positive/of_a_launch/call=hipdrvlaunchkernelex/attribute=cooperative/captured]
        versions: [7.2.53211]
        problems: [{kind: check, says: "`graph.node_types()? == [NodeType::Kernel]` does not hold", found: "[]"}]

  - name: graph-launch-escapes-a-capture
    reason: hipGraphLaunch on a capturing stream succeeds, runs the graph at once, and adds no node.
    severity: wrong_result
    evidence: hipGraphLaunch_common in hip_graph.cpp does not ask whether the stream is capturing.
    calls:
      - hipStreamBeginCapture(A)
      - hipGraphLaunch(exec, A)
      - hipStreamEndCapture(A)
      - hipGraphGetNodes
    expected: It becomes a node, or gives a capture error.
    authority: >-
      HIP's guide to graphs for 6.3 says that work given to a capturing stream is recorded and not run. Its header
      defines StreamCaptureUnsupported for what a capture cannot take. CUDA records the call or refuses it.
    workaround:
      advice: >-
        Add the graph to the capture's own graph as a child, and make that node the stream's dependency with
        hipStreamUpdateCaptureDependencies.
      script: manifests/workarounds/graph-launch-escapes-a-capture.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/positive/captured/call=hipgraphlaunch*]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
      - programs: [offence]
        problems:
          - {kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: StreamCaptureUnsupported}
          - {kind: wrong_code, call: hipGraphLaunch_spt, gave: Success, wanted: StreamCaptureUnsupported}

  - name: callback-escapes-a-capture
    reason: hipStreamAddCallback on a capturing stream succeeds, calls back at once, and adds no node.
    severity: wrong_result
    evidence: In hip_stream.cpp it does not ask whether the stream is capturing.
    calls:
      - hipStreamBeginCapture(A)
      - hipStreamAddCallback(A, callback, data, 0)
      - hipStreamEndCapture(A)
    expected: It gives StreamCaptureUnsupported.
    authority: AMD's changelog for 7.0, and CUDA's behaviour.
    workaround:
      advice: Capture hipLaunchHostFunc.
      script: manifests/workarounds/callback-escapes-a-capture.yaml
    fixed_in: "7.0"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/positive/captured/call=hipstreamaddcallback*]
        problems:
          - {kind: check, says: "the call succeeded, but the capture has no node for it"}
          - {kind: check, says: "`log.take().len() == usize::from(ran)` does not hold"}

  - name: every-batch-is-refused
    reason: hipStreamBatchMemOp refuses every batch.
    severity: refuses_valid
    evidence: >-
      ihipBatchMemOperation in hip_stream_ops.cpp tests `operation == hipStreamMemOpBarrier ||
      hipStreamMemOpFlushRemoteWrites`, which is always true. Later source mends it.
    calls:
      - hipStreamBatchMemOp(stream, 1, {WriteValue64}, 0)
    expected: The value is written.
    authority: HIP's header.
    workaround:
      advice: Make each operation with its own call, such as hipStreamWriteValue32.
      script: manifests/workarounds/every-batch-is-refused.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/3099
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/plain/call=hipstreambatchmemop
          - capture/calls/positive/captured/call=hipstreambatchmemop
          - graph/leaks/positive/of_every_call/call=hipstreambatchmemop
        programs: [batch]
        problems: [{kind: wrong_code, call: hipStreamBatchMemOp, gave: InvalidValue, wanted: Success}]

  - name: wide-2d-memset-counts-bytes
    reason: >-
      hipMemsetD2D16Async and hipMemsetD2D32Async take their width for bytes, and abort if it is less than an element.
      Captured, they also fill with one byte of the value.
    severity: wrong_result
    evidence: The source was not found. The abort comes from the library's own check that the pattern fits the fill.
    calls:
      - hipMemsetD2D16Async(memory, pitch, 0xf1e2, 37, 7, stream)
    expected: 37 values of 16 bits are written in each row.
    authority: >-
      HIP's header counts the width in 16-bit values, as CUDA does. hip-tests conflicts with that:
      Unit_hipMemsetD2D16Async_BasicFunctional, at commit 0a109cf8 of ROCm/rocm-systems, gives a width in bytes. So the
      header may be what AMD has to mend. Neither reading explains the abort, or the one byte of a captured call.
    workaround:
      advice: Fill each row with hipMemsetD16Async or hipMemsetD32Async.
      script: manifests/workarounds/wide-2d-memset-counts-bytes.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/896
        related: true
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/plain/call=hipmemsetd2d16async
          - capture/calls/positive/plain/call=hipmemsetd2d32async
        problems: [{kind: wrong_bytes, effect: too_little}]
      - leaves:
          - capture/calls/positive/captured/call=hipmemsetd2d16async
          - capture/calls/positive/captured/call=hipmemsetd2d32async
          - graph/routes/positive/captured_and_carried/call=hipmemsetd2d16async
          - graph/routes/positive/captured_and_carried/call=hipmemsetd2d32async
          - graph/routes/positive/captured_twice/call=hipmemsetd2d16async
          - graph/routes/positive/captured_twice/call=hipmemsetd2d32async
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/routes/positive/same_effect/call=hipmemsetd2d16async/captured
          - graph/routes/positive/same_effect/call=hipmemsetd2d32async/captured
        problems:
          - {kind: wrong_bytes, effect: other}
          - {kind: wrong_bytes, effect: too_little}
      - leaves:
          - graph/routes/positive/same_effect/call=hipmemsetd2d16async/plain
          - graph/routes/positive/same_effect/call=hipmemsetd2d32async/plain
        problems:
          - {kind: crash, call: hipMemsetD2D16Async}
          - {kind: wrong_bytes, effect: too_little}
          - {kind: crash, call: hipMemsetD2D32Async}
      - programs: [memset, pitched]
        calling: [hipMemsetD2D16Async, hipMemsetD2D32Async]
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [memset, pitched]
        problems: [{kind: crash, call: hipMemsetD2D16Async}, {kind: crash, call: hipMemsetD2D32Async}]

  - name: array-copy-drops-its-pinned-offset
    reason: >-
      hipMemcpyHtoAAsync and hipMemcpyAtoHAsync use the start of a pinned allocation, wherever in it the pointer lies.
    severity: wrong_result
    evidence: ihipMemcpyHtoACommand and ihipMemcpyAtoHCommand in hip_memory.cpp find the offset, and do not use it.
    calls:
      - hipHostMalloc(&host)
      - hipMemcpyHtoAAsync(array, 0, host + 512, bytes, stream)
    expected: The bytes at the pointer are copied.
    authority: HIP's header.
    workaround:
      advice: Use hipMemcpy2DToArrayAsync or hipMemcpy2DFromArrayAsync, with one row.
      script: manifests/workarounds/array-copy-drops-its-pinned-offset.yaml
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/plain/call=hipmemcpyhtoaasync
          - capture/calls/positive/plain/call=hipmemcpyatohasync
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/routes/positive/same_effect/call=hipmemcpyhtoaasync/plain
          - graph/routes/positive/same_effect/call=hipmemcpyatohasync/plain
        subcases:
          - "Extent { width: 1, height: 1, depth: 1 } at offset 0"
          - "Extent { width: 1, height: 17, depth: 2 } at offset 2"
          - "Extent { width: 256, height: 16, depth: 2 } at offset 0"
          - "Extent { width: 3, height: 1, depth: 1 } at offset 1"
          - "Extent { width: 37, height: 7, depth: 4 } at offset 9"
          - "Extent { width: 4099, height: 9, depth: 2 } at offset 3"
          - "Extent { width: 5, height: 1, depth: 3 } at offset 1"
          - "Extent { width: 64, height: 4, depth: 2 } at offset 16"
        problems: [{kind: wrong_bytes, effect: other}]

  - name: captured-array-copy-misreads-its-offset
    reason: >-
      A captured copy to or from an array takes its offset in bytes for one in elements, and so copies at the wrong
      place. If that leaves the array, the launch crashes and an update is refused.
    severity: wrong_result
    evidence: >-
      The capture functions in hip_graph.cpp divide the width by the size of an element, but not the offset. At launch
      the command that could not be made is used all the same.
    calls:
      - hipStreamBeginCapture(A)
      - hipMemcpy2DToArrayAsync(array of 4-byte elements, 36, 3, host, pitch, 148, 7, kind, A)
      - hipStreamEndCapture(A)
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: It copies what the plain call does.
    authority: HIP's header gives the offset in bytes.
    workaround:
      advice: Capture hipMemcpy3DAsync, whose position in an array counts elements.
      script: manifests/workarounds/captured-array-copy-misreads-its-offset.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/captured/call=hipmemcpy2dtoarrayasync*
          - capture/calls/positive/captured/call=hipmemcpyhtoaasync
          - capture/calls/positive/captured/call=hipmemcpyatohasync
          - capture/calls/positive/captured/call=hipmemcpy2dfromarrayasync*
          - graph/routes/positive/same_effect/call=hipmemcpyhtoaasync/captured
          - graph/routes/positive/same_effect/call=hipmemcpyatohasync/captured
          - graph/routes/positive/same_effect/call=hipmemcpy2dtoarrayasync/captured
          - graph/routes/positive/same_effect/call=hipmemcpy2dfromarrayasync/captured
          - graph/routes/positive/captured_and_carried/call=hipmemcpyhtoaasync
          - graph/routes/positive/captured_and_carried/call=hipmemcpyatohasync
          - graph/routes/positive/captured_and_carried/call=hipmemcpy2dtoarrayasync
          - graph/routes/positive/captured_and_carried/call=hipmemcpy2dfromarrayasync
        problems: [{kind: crash, call: hipGraphLaunch}]
      - leaves:
          - graph/routes/positive/captured_twice/call=hipmemcpyhtoaasync
          - graph/routes/positive/captured_twice/call=hipmemcpyatohasync
          - graph/routes/positive/captured_twice/call=hipmemcpy2dtoarrayasync
          - graph/routes/positive/captured_twice/call=hipmemcpy2dfromarrayasync
        problems:
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}
          - {kind: crash, call: hipGraphLaunch}
      - leaves:
          - capture/calls/positive/empty/call=hipmemcpyhtoaasync
          - capture/calls/positive/empty/call=hipmemcpyatohasync
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - leaves:
          - capture/calls/positive/empty/call=hipmemcpy2dtoarrayasync
          - capture/calls/positive/empty/call=hipmemcpy2dfromarrayasync
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: empty-array-copy-is-refused
    reason: hipMemcpyHtoAAsync and hipMemcpyAtoHAsync refuse a size of zero, even outside a capture.
    severity: refuses_valid
    evidence: Their checks in hip_memory.cpp take an empty region for an invalid one.
    calls:
      - hipMemcpyHtoAAsync(array, 16, host, 0, stream)
    expected: It succeeds, and does nothing.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/empty/call=hipmemcpyhtoaasync
          - capture/calls/positive/empty/call=hipmemcpyatohasync
        problems:
          - {kind: wrong_code, call: hipMemcpyHtoAAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemcpyAtoHAsync, gave: InvalidValue, wanted: Success}

  - name: empty-work-is-refused-in-a-capture
    reason: A copy or a memset of size zero succeeds outside a capture, and is refused in one.
    severity: refuses_valid
    evidence: >-
      The capture functions in hip_graph.cpp apply the checks for a node, which may not be empty, before the plain call
      would have returned.
    calls:
      - hipStreamBeginCapture(A)
      - hipMemcpyAsync(dst, src, 0, kind, A)
    expected: It succeeds, and does nothing.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Leave out the call when its size is zero.
      script: manifests/workarounds/empty-work-is-refused-in-a-capture.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/empty/call=hipmemcpyasync*
          - capture/calls/positive/empty/call=hipmemcpyhtodasync
          - capture/calls/positive/empty/call=hipmemcpydtohasync
          - capture/calls/positive/empty/call=hipmemcpydtodasync
          - capture/calls/positive/empty/call=hipmemsetd2d8async
          - capture/calls/positive/empty/call=hipmemsetd2d16async
          - capture/calls/positive/empty/call=hipmemsetd2d32async
        programs: [capture, no_bytes]
        versions: [7.2.53211]
        problems:
          - {kind: wrong_code, call: hipMemcpyAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemcpyHtoDAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemcpyDtoHAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemcpyDtoDAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD2D8Async, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD2D16Async, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD2D32Async, gave: InvalidValue, wanted: Success}
      - leaves:
          - capture/calls/positive/empty/call=hipmemsetasync
          - capture/calls/positive/empty/call=hipmemsetd8async
          - capture/calls/positive/empty/call=hipmemsetd16async
          - capture/calls/positive/empty/call=hipmemsetd32async
          - capture/calls/positive/empty/call=hipmemset2dasync
        programs: [capture, no_bytes]
        problems:
          - {kind: wrong_code, call: hipMemsetAsync, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD8Async, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD16Async, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetD32Async, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemset2DAsync, gave: InvalidValue, wanted: Success}
      - leaves:
          - capture/calls/positive/empty/call=hipmemset3dasync
          - capture/calls/positive/empty_but_wide/work=memset_3d_*
        programs: [capture, no_bytes]
        versions: [6.3.42134]
        problems: [{kind: wrong_code, call: hipMemset3DAsync, gave: InvalidValue, wanted: Success}]
      - leaves: [capture/calls/positive/empty_but_wide/work=memset_2d_of_no_rows]
        programs: [capture, no_bytes]
        problems: [{kind: wrong_code, call: hipMemset2DAsync, gave: InvalidValue, wanted: Success}]
      - programs: [capture]
        problems:
          - {kind: wrong_code, call: hipMemcpyAsync_spt, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipMemsetAsync_spt, gave: InvalidValue, wanted: Success}

  - name: captured-3d-memset-loses-its-slice-pitch
    reason: A captured hipMemset3DAsync takes each slice to have only the rows that it fills.
    severity: wrong_result
    evidence: capturehipMemset3DAsync in hip_graph.cpp drops ysize. 6.4.3 passes it on.
    calls:
      - hipStreamBeginCapture(A)
      - hipMemset3DAsync({memory, pitch, xsize, ysize 9}, value, {37, 7, 4}, A)
      - hipStreamEndCapture(A)
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: It fills what the plain call does.
    authority: HIP's header, on hipPitchedPtr.
    workaround:
      advice: Capture hipMemset2DAsync for each slice.
      script: manifests/workarounds/captured-3d-memset-loses-its-slice-pitch.yaml
    fixed_in: "6.4.43484"
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/positive/captured/call=hipmemset3dasync*
          - capture/calls/positive/on_any_memory/call=hipmemset3dasync/memory=pool
          - graph/routes/positive/captured_and_carried/call=hipmemset3dasync
          - graph/routes/positive/captured_twice/call=hipmemset3dasync
          - capture/calls/positive/on_any_memory/call=hipmemset3dasync/memory=managed
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [graph/routes/positive/same_effect/call=hipmemset3dasync/captured]
        subcases:
          - "Extent { width: 1, height: 17, depth: 2 } at offset 2"
          - "Extent { width: 256, height: 16, depth: 2 } at offset 0"
          - "Extent { width: 37, height: 7, depth: 4 } at offset 9"
          - "Extent { width: 4099, height: 9, depth: 2 } at offset 3"
          - "Extent { width: 5, height: 1, depth: 3 } at offset 1"
          - "Extent { width: 64, height: 4, depth: 2 } at offset 16"
        problems:
          - {kind: wrong_bytes, effect: other}
          - {kind: wrong_bytes, effect: too_little}
      - leaves: [graph/update/positive/moves_a_3d_memset]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: capture-checks-less-than-a-plain-call
    reason: In a capture, a symbol copy in the wrong direction is accepted, and a short pitch has another code.
    severity: accepts_invalid
    evidence: The capture functions in hip_graph.cpp run before the checks of the plain calls.
    calls:
      - hipStreamBeginCapture(A)
      - hipMemcpyToSymbolAsync(symbol, src, 8, 0, hipMemcpyDeviceToHost, A)
    expected: It gives InvalidMemcpyDirection, as it does outside a capture.
    authority: CUDA's behaviour; HIP's documents are silent.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/calls/negative/invalid_work/mistake=to_symbol_outward
          - capture/calls/negative/invalid_work/mistake=from_symbol_inward
        problems:
          - {kind: wrong_code, call: hipMemcpyToSymbolAsync, gave: Success, wanted: InvalidMemcpyDirection}
          - {kind: wrong_code, call: hipMemcpyFromSymbolAsync, gave: Success, wanted: InvalidMemcpyDirection}
      - leaves: [capture/calls/negative/invalid_work/mistake=pitch_below_width]
        problems: [{kind: wrong_code, call: hipMemcpy2DAsync, gave: InvalidValue, wanted: InvalidPitchValue}]

  - name: captured-array-copy-overruns-its-array
    reason: A copy that is wider than its array is refused outside a capture, and accepted in one.
    severity: accepts_invalid
    evidence: >-
      The capture functions in hip_graph.cpp turn it into a 3D copy and make only the checks of such a node, which let
      these through. 7.2.4 refuses the two 2D calls.
    calls:
      - hipMallocArray, of one row of 64 bytes
      - hipStreamBeginCapture(A)
      - hipMemcpyHtoAAsync(array, 0, host, 68, A)
    expected: It gives InvalidValue, as it does outside a capture.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/negative/invalid_array_copy/call=*_a_line/too_wide]
        problems:
          - {kind: wrong_code, call: hipMemcpyHtoAAsync, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipMemcpyAtoHAsync, gave: Success, wanted: InvalidValue}
      - leaves: [capture/calls/negative/invalid_array_copy/call=*_rows/too_wide]
        versions: [6.3.42134, 6.4.43484]
        problems:
          - {kind: wrong_code, call: hipMemcpy2DToArrayAsync, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipMemcpy2DFromArrayAsync, gave: Success, wanted: InvalidValue}

  - name: capture-frees-anything
    reason: hipFreeAsync in a capture accepts memory that no graph allocated.
    severity: accepts_invalid
    evidence: capturehipFreeAsync in hip_graph.cpp makes the node without a check.
    calls:
      - hipMallocAsync(&address, 64, B)
      - hipStreamBeginCapture(A)
      - hipFreeAsync(address, A)
    expected: It gives InvalidValue.
    authority: CUDA's header, under cudaGraphAddMemFreeNode, and its behaviour.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/negative/free_of_plain_memory]
        problems: [{kind: wrong_code, call: hipFreeAsync, gave: Success, wanted: InvalidValue}]

  - name: captured-stop-event-is-not-recorded
    reason: The stop event of a captured hipExtLaunchKernel is never recorded.
    severity: refuses_valid
    evidence: >-
      ihipExtLaunchKernel in hip_graph.cpp makes a node for the start event. The stop event goes to
      ihipLaunchKernelCommand, but only ihipModuleLaunchKernel binds it.
    calls:
      - hipStreamBeginCapture(A)
      - hipExtLaunchKernel(kernel, .., A, start, stop, 0)
      - hipStreamEndCapture(A)
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
      - hipEventElapsedTime(start, stop)
    expected: It gives the kernel's time.
    authority: HIP's header says that both events are updated.
    workaround:
      advice: Launch without events, and put event record nodes before and after the kernel in the captured graph.
      script: manifests/workarounds/captured-stop-event-is-not-recorded.yaml
    cuda: no_such_call
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/positive/timed_launch]
        problems: [{kind: wrong_code, call: hipEventElapsedTime, gave: InvalidHandle, wanted: Success}]
      - programs: [capture, driver]
        calling: [hipExtLaunchKernel]
        problems: [{kind: wrong_output, call: hipGraphGetNodes, output: count}]

  - name: ending-on-a-fork-spoils-nothing
    reason: On HIP a capture goes on after hipStreamEndCapture is refused on a fork. On CUDA that invalidates it.
    severity: difference
    evidence: hipStreamEndCapture_common in hip_graph.cpp returns StreamCaptureUnmatched without invalidating anything.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipStreamEndCapture(B), which is refused
      - hipStreamEndCapture(A)
    expected: On CUDA it gives StreamCaptureInvalidated.
    authority: >-
      hipStreamEndCapture_old.cc in hip-tests after 6.2.2 has this refusal, then joins the fork, ends the capture and
      requires a graph to destroy. Unit_hipStreamEndCapture_Negative_Thread of 6.2.2 likewise requires, on AMD alone,
      that a refused end leaves the capture whole.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/aftermath/negative/other_ending/then=*/ended_on_the_fork]
        problems:
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
          - {kind: check, says: "`graph.is_null()` does not hold"}
      - programs: [offence]
        calling: [hipStreamEndCapture]
        problems: [{kind: wrong_output, call: hipStreamGetCaptureInfo, output: status}]
      - programs: [offence]
        problems:
          - {kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: StreamCaptureInvalidated}
      - leaves: [graph/calls/positive/demanding/feature=offence/company=changed]
        versions: [7.2.53211]
        problems: [{kind: wrong_output, call: hipStreamIsCapturing, output: status}]

  - name: refused-setting-spoils-nothing
    reason: >-
      On HIP a capture goes on after a call that changes the device's settings or pools is refused in it. On CUDA that
      invalidates it.
    severity: difference
    evidence: >-
      hipDeviceSetSharedMemConfig in hip_device_runtime.cpp of ROCm/rocm-systems has a check of its own, which
      invalidates nothing.
    calls:
      - hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal)
      - hipDeviceSetSharedMemConfig, which is refused
      - hipStreamIsCapturing(stream, &status)
    expected: On CUDA the status is Invalidated.
    authority: HIP's changelog for 7.0 announces only the code.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/offences/negative/announced_refusals_spoil_it/call=set_*
          - capture/offences/negative/announced_refusals_spoil_it/call=mem_pool_*
        problems:
          - {kind: check, says: "`stream.capture_status()? == CaptureStatus::Invalidated` does not hold", found: Active}
      - programs: [capture, device]
        calling:
          - hipDeviceSetMemPool
          - hipDeviceSetSharedMemConfig
          - hipDeviceSetCacheConfig
          - hipMemPoolCreate
          - hipMemPoolDestroy
        problems: [{kind: wrong_output, call: hipStreamIsCapturing, output: status}]

  - name: stale-captured-event-is-accepted
    reason: >-
      An event whose last record was in a capture that has ended counts as complete, so a wait for it orders nothing.
    severity: accepts_invalid
    evidence: Stream::EndCapture in hip_stream.cpp clears the link between the event and its capture.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamEndCapture(A)
      - hipStreamWaitEvent(A, e), or hipEventQuery(e)
    expected: It gives InvalidValue.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/aftermath/negative/stale_event/wait
          - capture/aftermath/negative/stale_event
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipEventQuery, gave: Success, wanted: InvalidValue}
      - programs: [capture, event]
        calling: [hipStreamEndCapture, hipStreamEndCapture_spt]
        problems:
          - {kind: wrong_code, call: hipStreamWaitEvent, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipStreamWaitEvent_spt, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipEventQuery, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipEventSynchronize, gave: Success, wanted: an error}

  - name: replaced-dependencies-hide-an-unjoined-fork
    reason: hipStreamEndCapture accepts an unjoined fork once any dependency of the origin has been replaced.
    severity: accepts_invalid
    evidence: >-
      hipStreamEndCapture_common in hip_graph.cpp excuses every leaf if one of them is among the removed dependencies.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipLaunchKernel(B)
      - hipLaunchKernel(A)
      - hipStreamUpdateCaptureDependencies(A, NULL, 0, Set)
      - hipStreamEndCapture(A)
    expected: It gives StreamCaptureUnjoined.
    authority: HIP's header defines that code for a fork that was not joined.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/forks/negative/unjoined_beside_replaced_dependencies]
        programs: [capture, edit]
        calling: [hipStreamUpdateCaptureDependencies]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureUnjoined}]

  - name: work-dropped-by-a-fork-counts-as-unjoined
    reason: hipStreamEndCapture reports unjoined work when a fork has dropped that work from its dependencies.
    severity: refuses_valid
    evidence: >-
      hipStreamEndCapture_common in hip_graph.cpp excuses the nodes that were dropped, but asks only the origin for
      them.
    calls:
      - fork a capture, and launch a kernel in the fork
      - hipStreamUpdateCaptureDependencies(fork, NULL, 0, hipStreamSetCaptureDependencies)
      - hipStreamEndCapture(origin)
    expected: The capture ends well.
    authority: CUDA's header, under cudaStreamUpdateCaptureDependencies, and a comment in that function of AMD's.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/dependencies/positive/dropped_by_a_fork]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]
      - programs: [capture, edit]
        calling: [hipStreamUpdateCaptureDependencies]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]

  - name: earlier-event-counts-as-captured
    reason: >-
      An event that was recorded before its stream began to capture cannot be waited for by another stream. On 6.3.3 a
      query or a synchronise is refused too, and spoils the capture.
    severity: refuses_valid
    evidence: >-
      hipStreamWaitEvent_common, and on 6.3.3 ihipEventQuery and hipEventSynchronize, look at the state of the event's
      stream and not at the event. The test in the wait is deliberate, and right when the capturing stream itself waits.
    calls:
      - hipEventRecord(e, A)
      - hipEventSynchronize(e)
      - hipStreamBeginCapture(A, Relaxed)
      - hipStreamWaitEvent(B, e)
    expected: It succeeds, since the event was not captured.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Make the other stream wait for the event before the capture begins.
      script: manifests/workarounds/earlier-event-counts-as-captured.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/modes/positive/event_from_before_the_capture/awaited_by_another_stream]
        programs: [capture, event]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: StreamCaptureIsolation, wanted: Success}]
      - leaves:
          - capture/modes/positive/event_from_before_the_capture/query
          - capture/modes/positive/event_from_before_the_capture/synchronize
        versions: [6.3.42134, 6.4.43484]
        problems:
          - {kind: wrong_code, call: hipEventQuery, gave: CapturedEvent, wanted: Success}
          - {kind: wrong_code, call: hipEventSynchronize, gave: CapturedEvent, wanted: Success}
      - leaves: [workloads/pytorch/positive/with_a_watchdog/work_of_the_capturing_stream]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_code, call: hipMemcpyAsync, gave: StreamCaptureInvalidated, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=disable/company=captured]
        versions: [6.3.42134]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: StreamCaptureIsolation, wanted: Success}]
      - programs: [capture, event]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent_spt, gave: StreamCaptureIsolation, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=nested_child/company=captured]
        versions: [6.4.43484]
        problems: [{kind: wrong_code, call: hipStreamWaitEvent, gave: StreamCaptureIsolation, wanted: Success}]

  - name: destroyed-fork-takes-its-events-and-forks-along
    reason: >-
      Destroying a fork during a capture makes waits for its events do nothing, and ends the capture for the streams
      that were forked from it.
    severity: wrong_result
    evidence: >-
      hipStreamDestroy in hip_stream.cpp calls Stream::EndCapture on the fork, which recurses into its forks and unlinks
      its events.
    calls:
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipLaunchKernel(B)
      - hipEventRecord(f, B)
      - hipStreamDestroy(B)
      - hipStreamWaitEvent(A, f)
      - hipStreamEndCapture(A)
    expected: It gives a graph in which A's later work follows the kernel.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Destroy a fork only after hipStreamEndCapture.
      script: manifests/workarounds/destroyed-fork-takes-its-events-and-forks-along.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/scripts/positive/event_outlives_its_fork]
        programs: [capture, event]
        calling: [hipStreamDestroy]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]
      - leaves:
          - capture/scripts/positive/match_the_model/waits=for_earlier_streams/helpers_destroyed
          - capture/scripts/positive/match_the_model/waits=for_any_stream/helpers_destroyed
        corrupts_memory: true
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]
      - leaves: [capture/scripts/positive/fork_outlives_its_parent]
        problems:
          - {kind: check, says: "`fork.capture_status()? == CaptureStatus::Active` does not hold", found: "None"}

  - name: end-capture-uses-a-destroyed-fork
    reason: >-
      When a fork that has waited for two streams is destroyed, hipStreamEndCapture writes to its freed memory. That ends
      the capture of a later stream that has got the memory, or crashes the process then or later.
    severity: crash
    evidence: >-
      hipStreamWaitEvent_common in hip_stream.cpp adds the fork to the list of each stream that it waits for, but keeps
      only the last as its parent. hipStreamDestroy takes it off that one's list alone, and Stream::EndCapture follows
      the others.
    calls:
      - hipStreamBeginCapture(A)
      - B waits for A
      - C waits for A, and then for B
      - A waits for C
      - hipStreamDestroy(C)
      - hipStreamCreate(D), and hipStreamBeginCapture(D)
      - hipStreamEndCapture(A)
    expected: It gives the graph, and D goes on capturing.
    authority: A capture concerns only its own streams; HIP's documents are silent on destroying a fork.
    workaround:
      advice: Destroy a fork only after hipStreamEndCapture.
      script: manifests/workarounds/end-capture-uses-a-destroyed-fork.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      # It crashes on the poisoned memory unless that is in use again, which depends on what the process has done before.
      - leaves: [capture/scripts/positive/fork_of_two_streams_destroyed]
        intermittent: true
        problems:
          - {kind: check, says: "`stream.capture_status()? == CaptureStatus::Active` does not hold", found: "None"}
          - {kind: crash, call: hipStreamEndCapture}
        corrupts_memory: true
      - programs: [capture, event]
        calling: [hipStreamDestroy]
        problems: [{kind: crash, call: hipStreamEndCapture}]
        intermittent: true

  - name: waits-at-once-damage-a-capture
    reason: >-
      When threads make streams wait in one capture at the same moment, the process sometimes crashes, or a fork goes on
      capturing after the end.
    severity: crash
    evidence: >-
      hipStreamWaitEvent_common in hip_stream.cpp appends to the origin's vector of forks, and to the waiting stream's
      vector of nodes, with no lock. The leaf failed in 8 of 36 runs, spread over the three releases.
    calls:
      - hipStreamBeginCapture(A, hipStreamCaptureModeRelaxed)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(its own stream, e), on eight threads at once
    expected: Each stream joins the capture.
    authority: >-
      CUDA's behaviour. AMD's pull request locks those lists, and hip-tests has the case
      Unit_hipStreamBeginCapture_Positive_ConcurrentForkIntoOneCapture.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/forks/positive/by_waits_at_once]
        intermittent: true
        corrupts_memory: true
        problems:
          - {kind: crash, call: hipStreamWaitEvent}
          - {kind: check, says: "`fork.capture_status()? == CaptureStatus::None` does not hold", found: Active}

  - name: event-keeps-the-nodes-of-its-last-capture
    reason: >-
      An event that is recorded before any work of a capture still stands for nodes of the capture before. A stream that
      waits for it depends on another graph.
    severity: wrong_result
    evidence: >-
      hipEventRecord_common in hip_event.cpp replaces the nodes only if the new list is not empty. AMD's changelog lists
      a fix in 6.4.1, but 6.4.3 fails the leaf.
    calls:
      - hipStreamBeginCapture(A)
      - hipLaunchKernel(A)
      - hipEventRecord(e, A)
      - hipStreamEndCapture(A)
      - hipStreamBeginCapture(A)
      - hipEventRecord(e, A)
      - hipStreamWaitEvent(B, e)
      - hipStreamGetCaptureInfo_v2(B)
    expected: B has no dependency.
    authority: HIP's header says that a record overwrites any state of the event.
    workaround:
      advice: Use new events in each capture.
      script: manifests/workarounds/event-keeps-the-nodes-of-its-last-capture.yaml
    upstream:
      - url: https://github.com/ROCm/legacy-rocm-build/issues/4614
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/scripts/positive/event_reused_before_any_work]
        problems: [{kind: check, says: "`fork.capture_frontier()?.1.is_empty()` does not hold"}]

  - name: batch-node-keeps-the-callers-array
    reason: A batch node reads the caller's array of operations at each launch.
    severity: wrong_result
    evidence: In 6.4.3 hipGraphBatchMemOpNode copies the struct and not the array.
    calls:
      - hipGraphAddBatchMemOpNode(&node, graph, NULL, 0, &params)
      - overwrite params.paramArray[0]
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The operations that were given are done.
    authority: CUDA's header says that the array may be freed after the call.
    workaround:
      advice: Keep the array of operations alive and unchanged until the last launch has ended.
      script: manifests/workarounds/batch-node-keeps-the-callers-array.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/8911
    fixed_in: "7.15"
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/arguments/positive/batch_operations_are_copied]
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [batch]
        calling: [hipGraphAddBatchMemOpNode]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/calls/positive/seeded/feature=batch/company=alone
          - graph/calls/positive/seeded/feature=batch/company=changed
        problems: [{kind: wrong_bytes, effect: other}]

  - name: batch-node-is-not-checked
    reason: A batch node takes an operation that does not exist. On 6.4.3 it also takes flags, and a null array.
    severity: accepts_invalid
    evidence: hipGraphAddBatchMemOpNode and its setters in hip_graph.cpp copy the parameters without reading them.
    calls:
      - hipGraphAddBatchMemOpNode with an operation of 99
    expected: InvalidValue, and no node.
    authority: CUDA's behaviour. HIP's header lists the operations, and says that the flags must be 0.
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/batch/negative/unknown_operation]
        problems: [{kind: wrong_code, call: hipGraphAddBatchMemOpNode, gave: Success, wanted: InvalidValue}]
      - leaves: [nodes/batch/negative/invalid_batch]
        versions: [6.4.43484]
        problems:
          - {kind: wrong_code, call: hipGraphAddBatchMemOpNode, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphBatchMemOpNodeSetParams, gave: Success, wanted: InvalidValue}
          - {kind: wrong_code, call: hipGraphExecBatchMemOpNodeSetParams, gave: Success, wanted: InvalidValue}

  - name: allocation-node-keeps-the-callers-list
    reason: hipGraphMemAllocNodeGetParams returns the caller's own list of access descriptors, which may be gone.
    severity: wrong_result
    evidence: GraphMemAllocNode in hip_graph_internal.hpp copies the struct and not the list.
    calls:
      - hipGraphAddMemAllocNode with one access descriptor
      - overwrite that descriptor
      - hipGraphMemAllocNodeGetParams
    expected: It gives the descriptor as it was.
    authority: CUDA's header says that the node owns the list that the getter returns.
    workaround:
      advice: Keep the list alive and unchanged for as long as the node.
      script: manifests/workarounds/allocation-node-keeps-the-callers-list.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/arguments/positive/access_list_is_copied]
        problems: [{kind: check, says: "`found.accessDescs.read() == given` does not hold"}]

  - name: kernel-setter-frees-its-own-input
    reason: >-
      hipGraphKernelNodeSetParams reads freed memory when some of the arguments are those that the getter returned.
    severity: wrong_result
    evidence: GraphKernelNode::SetParams in hip_graph_internal.hpp calls freeParams before copyParams.
    calls:
      - hipGraphKernelNodeGetParams(node, &params)
      - point params.kernelParams at a new array that holds three of the old addresses and one new
      - hipGraphKernelNodeSetParams(node, &params)
    expected: The node has the three old values and the new one.
    authority: CUDA's header says that the getter's memory is valid until the node's parameters are modified.
    workaround:
      advice: Keep your own copy of every argument, and give the setter only those.
      script: manifests/workarounds/kernel-setter-frees-its-own-input.yaml
    upstream:
      - url: https://github.com/ROCm/clr/issues/138
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/arguments/positive/lent_arguments_are_given_back]
        problems:
          - kind: check
            says: "`node.kernel_params()?.read_arguments(Kernel::Affine) == data.step(2).read_arguments(Kernel::Affine)` does not hold"

  - name: refused-update-is-half-applied
    reason: When hipGraphExecUpdate refuses one node, the nodes before it have already been updated.
    severity: wrong_result
    evidence: In hip_graph.cpp it checks and updates each node in one loop.
    calls:
      - hipGraphInstantiate(&exec, graph), of four kernels
      - hipGraphExecUpdate(exec, three other kernels and a memset), which is refused
      - hipGraphLaunch(exec, stream)
    expected: The old graph runs.
    authority: HIP's header says that the update is performed if it is possible, and CUDA behaves so.
    workaround:
      advice: After a refused update, destroy the executable and instantiate the graph that you want.
      script: manifests/workarounds/refused-update-is-half-applied.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/changes/negative/refused_as_a_whole/flaw=another_type/whole_graph
          - graph/changes/negative/refused_as_a_whole/flaw=one_edge_more/whole_graph
        problems: [{kind: wrong_bytes, effect: other}]
      - programs: [whole_graph, refusal]
        problems:
          - {kind: wrong_runs, effect: too_little}
          - {kind: wrong_runs, effect: too_much}
          - {kind: wrong_bytes, effect: other}

  - name: update-does-not-compare-edges
    reason: >-
      hipGraphExecUpdate accepts a graph with other edges, if each node has as many dependencies as before. The old
      edges stay.
    severity: accepts_invalid
    evidence: In hip_graph.cpp it compares only the lengths of the lists.
    calls:
      - hipGraphInstantiate(&exec, graph), of a line A, B, C, D
      - hipGraphExecUpdate(exec, the same with D after B)
    expected: It gives GraphExecUpdateFailure.
    authority: HIP's header defines hipGraphExecUpdateErrorTopologyChanged for this, and CUDA gives it.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/changes/negative/refused_as_a_whole/flaw=edge_moved/whole_graph]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: an error}]

  - name: child-of-another-shape-is-accepted
    reason: >-
      An executable's child can be replaced by one with other edges. Through hipGraphExecUpdate, even other types and
      more nodes are accepted, or crash.
    severity: crash
    evidence: >-
      hipGraphExecChildGraphNodeSetParams compares only the number and the types of the nodes, and hipGraphExecUpdate
      calls ChildGraphNode::SetParams with no check.
    calls:
      - hipGraphInstantiate(&exec, graph), with a child that is a line
      - hipGraphExecChildGraphNodeSetParams(exec, node, the line with one more edge)
    expected: It is refused, and the old child runs.
    authority: CUDA's header says that the topology must match.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/changes/negative/refused_as_a_whole/flaw=one_edge_more/child_setter
          - graph/changes/negative/refused_as_a_whole/flaw=one_edge_more/whole_parent
          - graph/changes/negative/refused_as_a_whole/flaw=edge_moved/child_setter
          - graph/changes/negative/refused_as_a_whole/flaw=edge_moved/whole_parent
        problems:
          - {kind: wrong_code, call: hipGraphExecChildGraphNodeSetParams, gave: Success, wanted: an error}
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: an error}
      - leaves: [graph/changes/negative/refused_as_a_whole/flaw=another_type/whole_parent]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/changes/negative/refused_as_a_whole/flaw=another_type/whole_parent
          - graph/changes/negative/refused_as_a_whole/flaw=one_node_more/whole_parent
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: an error}]
      - leaves: [graph/changes/negative/refused_as_a_whole/flaw=one_node_more/whole_parent]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: crash, call: hipGraphExecUpdate}]
      - programs: [child, whole_graph]
        problems:
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: GraphExecUpdateFailure}
          - {kind: crash, call: hipGraphExecUpdate}

  - name: generic-setter-overruns-a-child
    reason: hipGraphNodeSetParams crashes, or refuses, when it gives a graph's child node a graph of another shape.
    severity: crash
    evidence: >-
      ChildGraphNode::SetParams in hip_graph_internal.hpp does not replace the child. It hands each new node's
      parameters to the old node of the same index, whether or not there is one.
    calls:
      - add a child graph of one node
      - hipGraphNodeSetParams on that node, with a graph of two
    expected: The node has a copy of the new graph. Only an executable must keep its shape.
    authority: CUDA's header, under cudaGraphNodeSetParams, which sets no such limit.
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/generic/positive/sets_a_larger_child]
        problems: [{kind: crash, call: hipGraphNodeSetParams}]
      - programs: [generic, child]
        problems:
          - {kind: crash, call: hipGraphNodeSetParams}
          - {kind: wrong_code, call: hipGraphNodeSetParams, gave: InvalidConfiguration, wanted: Success}
          - {kind: wrong_code, call: hipGraphNodeSetParams, gave: InvalidValue, wanted: Success}

  - name: update-pairs-nodes-by-edge-order
    reason: hipGraphExecUpdate refuses the same graph if its edges were added in another order.
    severity: refuses_valid
    evidence: In hip_graph.cpp it pairs the nodes by a topological order, which follows the order of the edges.
    calls:
      - build a root, a kernel and a memset twice, adding the two edges in opposite orders
      - hipGraphInstantiate(&exec, first)
      - hipGraphExecUpdate(exec, second)
    expected: The update succeeds.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Add the edges of both graphs in the same order.
      script: manifests/workarounds/update-pairs-nodes-by-edge-order.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/changes/positive/with_edges_added_in_another_order]
        programs: [whole_graph, edit]
        calling: [hipGraphAddDependencies]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]

  - name: update-reshapes-a-2d-memset
    reason: HIP's hipGraphExecUpdate can change the height of a memset of several rows. CUDA refuses such an update.
    severity: difference
    evidence: >-
      GraphMemsetNode::SetParams(GraphNode*) asks for the checks of a graph's setter, and not those of an executable's.
    calls:
      - hipGraphInstantiate(&exec, graph), with a memset of 4 rows
      - hipGraphExecUpdate(exec, the same with 8 rows)
    expected: On CUDA it gives GraphExecUpdateFailure.
    authority: >-
      HIP's header leaves it to the runtime which updates are possible, and the comments in
      GraphMemsetNode::SetParamsInternal of 6.4.3 keep the limit to hipGraphExecMemsetNodeSetParams.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/changes/negative/rows_of_a_memset]
        problems:
          - {kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: GraphExecUpdateFailure}
          - {kind: wrong_bytes, effect: too_much}

  - name: kernel-is-checked-against-the-old-function
    reason: A kernel node cannot be changed to a kernel without parameters, if the one before had some.
    severity: refuses_valid
    evidence: GraphKernelNode::SetParams in hip_graph_internal.hpp validates the new arguments against the old function.
    calls:
      - hipGraphInstantiate(&exec, graph), with a kernel that has parameters
      - hipGraphExecKernelNodeSetParams(exec, node, a kernel without any, and null kernelParams)
    expected: The function is changed.
    authority: HIP's header, and CUDA's behaviour.
    workaround:
      advice: Give the kernel without parameters a kernelParams that is not null.
      script: manifests/workarounds/kernel-is-checked-against-the-old-function.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/changes/positive/reach_later_launches/field=kernel_function/route=setter
          - graph/changes/positive/reach_later_launches/field=kernel_function/route=child_setter
          - graph/changes/positive/by_the_generic_setter/field=kernel_function
        problems:
          - {kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecChildGraphNodeSetParams, gave: InvalidValue, wanted: Success}
          - {kind: wrong_code, call: hipGraphExecNodeSetParams, gave: InvalidValue, wanted: Success}
      - leaves: [graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_graph]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]
      - leaves: [graph/changes/positive/reach_later_launches/field=kernel_function/route=whole_parent]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: GraphExecUpdateFailure, wanted: Success}]

  - name: graph-leaves-the-device-heap-uninitialized
    reason: >-
      A kernel that calls malloc runs on a heap that nothing has initialized, unless its graph was the first such in the
      process to be instantiated, or a plain launch on its device came before.
    severity: crash
    evidence: >-
      A recorded packet only allocates the heap, and GraphExec::Run in hip_graph_internal.cpp initializes it if the
      executable is marked. The mark and the initialization each stand behind a static flag, so they happen once in a
      process, and not for each executable and device. No setter or update sets the mark, and on 7.2.4 a child's is not
      its parent's. A GPU whose new memory happens to be zero may get by.
    calls:
      - add a kernel node that calls malloc
      - hipGraphInstantiate, twice
      - hipGraphLaunch(the second executable, stream)
    expected: The kernel has a heap, as it has in a plain launch.
    authority: CUDA's behaviour. HIP's own first executable has one.
    workaround:
      advice: On each device, first launch a kernel that calls malloc outside any graph.
      script: manifests/workarounds/graph-leaves-the-device-heap-uninitialized.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/provisions/positive/first_to_allocate/way=instantiated_twice
          - nodes/provisions/positive/first_to_allocate/way=by_a_setter
          - nodes/provisions/positive/first_to_allocate/way=by_an_update
          - nodes/provisions/positive/first_to_allocate_on_a_second_device
        problems: [{kind: device_fault}]
      - leaves: [nodes/provisions/positive/first_to_allocate/way=in_a_child]
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: device_fault}]

  - name: cooperative-attribute-does-nothing
    reason: >-
      A kernel node with the cooperative attribute is launched as any other, so its grid cannot synchronize. A captured
      cooperative launch reads back without the attribute.
    severity: wrong_result
    evidence: >-
      GraphKernelNode::SetAttrParams in hip_graph_internal.hpp stores the attribute for the getter and the dot file. The
      launch goes by coopKernel_, which only a capture sets.
    calls:
      - hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributeCooperative, 1)
      - instantiate and launch the graph
      - in the kernel, cooperative_groups::this_grid().is_valid()
    expected: It is true, as after hipLaunchCooperativeKernel.
    authority: >-
      HIP's header says that the attribute is valid for graph nodes, and tells whether the kernel is cooperative.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/provisions/positive/cooperative/way=by_its_attribute]
        problems: [{kind: wrong_bytes, effect: nothing}]
      - programs: [cooperative, attribute]
        problems: [{kind: wrong_output, call: hipGraphKernelNodeGetAttribute, output: value.cooperative}]
      - leaves: [capture/attributes/positive/of_a_launch/call=hiplaunchkernelexc/attribute=cooperative/captured]
        versions: [7.2.53211]
        problems: [{kind: check, says: "`attribute.is_in(graph.nodes()?[0].attribute(attribute.id)?)` does not hold"}]

  - name: launch-that-is-not-cooperative-is-refused
    reason: hipLaunchKernelExC and hipDrvLaunchKernelEx refuse a launch whose cooperative attribute is 0.
    severity: refuses_valid
    evidence: >-
      Their loop over the attributes launches only where it finds a cooperative one that is set, and ends in
      InvalidConfiguration. Later source launches after the loop.
    calls:
      - hipLaunchKernelExC with one attribute, hipLaunchAttributeCooperative = 0
    expected: An ordinary launch.
    authority: >-
      HIP's header: the attribute is valid for launches, and only a value other than 0 makes one cooperative.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/attributes/positive/of_a_launch/call=*/attribute=not_cooperative
          - graph/calls/positive/demanding/feature=launch_attribute
        programs: [launch_attribute]
        problems:
          - {kind: wrong_code, call: hipLaunchKernelExC, gave: InvalidConfiguration, wanted: Success}
          - {kind: wrong_code, call: hipDrvLaunchKernelEx, gave: InvalidConfiguration, wanted: Success}

  - name: attributes-of-launches-and-streams-are-unsupported
    reason: >-
      AMD refuses a priority, an access window and a synchronization domain as the attribute of a launch or of a stream,
      though its header calls each valid for both. CUDA takes them, and a captured kernel keeps them.
    severity: difference
    evidence: >-
      The launches log "Attribute not supported" and refuse, in the newest source too. A stream takes only its
      synchronization policy.
    calls:
      - hipLaunchKernelExC with one attribute, hipLaunchAttributePriority
    expected: This suite asks for the launch, and for the attribute on its node.
    authority: HIP's header, under hipLaunchAttributeID, and CUDA's behaviour.
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - capture/attributes/positive/of_a_launch/call=*/attribute=priority
          - capture/attributes/positive/of_a_launch/call=*/attribute=window
          - capture/attributes/positive/of_a_launch/call=*/attribute=domain
          - capture/attributes/positive/of_a_launch/call=*/attribute=domain_map
          - capture/attributes/positive/launch_overrides_its_stream
        problems:
          - {kind: wrong_code, call: hipLaunchKernelExC, gave: InvalidConfiguration, wanted: Success}
          - {kind: wrong_code, call: hipDrvLaunchKernelEx, gave: InvalidConfiguration, wanted: Success}
      - leaves: [capture/attributes/positive/of_a_stream]
        problems: [{kind: wrong_code, call: hipStreamSetAttribute, gave: InvalidValue, wanted: Success}]

  - name: host-update-reaches-launches-in-flight
    reason: A change to an executable's host node also changes the launches that are already queued.
    severity: wrong_result
    evidence: GraphHostNode::EnqueueCommands in hip_graph_internal.hpp gives the callback a pointer into the node.
    calls:
      - hipGraphLaunch(exec, stream), with slow work before a host node
      - hipGraphExecHostNodeSetParams(exec, node, other data)
    expected: The queued launch calls with the old data.
    authority: CUDA's header says that launches already enqueued are not affected.
    workaround:
      advice: Wait for the queued launches before you change the node.
      script: manifests/workarounds/host-update-reaches-launches-in-flight.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/changes/positive/reach_later_launches/field=host*/route=*/graph=*/when=in_flight
          - graph/changes/positive/by_the_generic_setter/field=host*/graph=*/when=in_flight
        problems: [{kind: check, says: "`log.entries() == wanted` does not hold"}]
      - programs: [host, relaunch]
        calling: [hipGraphExecHostNodeSetParams, hipGraphExecNodeSetParams, hipGraphExecUpdate]
        problems: [{kind: wrong_calls, effect: too_little}, {kind: wrong_calls, effect: too_much}]
      - leaves: [graph/calls/positive/seeded/feature=relaunch/company=changed]
        problems: [{kind: wrong_calls, effect: too_much}, {kind: wrong_calls, effect: too_little}]
        intermittent: true

  - name: exec-setter-makes-the-copy
    reason: >-
      Giving an executable's node a 3D copy to or from the host makes that copy at once, outside any stream's order.
    severity: wrong_result
    evidence: >-
      GraphExec::UpdateAQLPacket in hip_graph_internal.cpp submits the command of any node in order to record its
      packet, without asking GraphCaptureEnabled as instantiation does. A copy engine then really runs it.
    calls:
      - instantiate a graph of one 3D copy from pinned memory to the device
      - hipGraphExecMemcpyNodeSetParams(exec, node, &params)
      - hipDeviceSynchronize(), and read the destination
    expected: Nothing is copied before a launch.
    authority: >-
      HIP's header: the setter sets the node's parameters.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [memcpy/pitched/positive/exec_set_copies_nothing]
        problems: [{kind: wrong_bytes, effect: too_much}]
      - leaves:
          - memcpy/pitched/negative/exec_set_limits/empty
          - memcpy/pitched/negative/exec_set_limits/reversed
          - nodes/sorts/positive/in_an_executable/setter=box_copy/by_the_setter
          - nodes/sorts/positive/in_an_executable/setter=generic_box_copy/by_the_setter
          - nodes/varieties/positive/pitched/by=exec_set/generic/work=downloaded_box
          - nodes/varieties/positive/pitched/by=exec_set/generic/work=uploaded_box
          - nodes/varieties/positive/pitched/by=exec_set/typed/work=downloaded_box
          - nodes/varieties/positive/pitched/by=exec_set/typed/work=uploaded_box
        problems: [{kind: race}]

  - name: launches-of-one-executable-overlap
    reason: Launches of one executable in different streams run at the same time.
    severity: wrong_result
    evidence: GraphExec::Run in hip_graph_internal.cpp does not wait for the launch before.
    calls:
      - hipGraphLaunch(exec, A)
      - hipGraphLaunch(exec, B)
    expected: The second starts when the first has ended.
    authority: CUDA's header, under cudaGraphLaunch.
    workaround:
      advice: Record an event after each launch, and make the stream of the next launch wait for it.
      script: manifests/workarounds/launches-of-one-executable-overlap.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/order/positive/one_executable_in_two_streams]
        problems: [{kind: wrong_bytes, effect: other}, {kind: race}]
      - leaves: [graph/calls/positive/seeded/feature=relaunch/company=*]
        versions: [6.3.42134, 7.2.53211]
        problems: [{kind: race}, {kind: wrong_bytes, effect: other}]
      - leaves:
          - graph/calls/positive/seeded/feature=relaunch/company=alone
        versions: [6.4.43484]
        problems: [{kind: race}, {kind: wrong_bytes, effect: other}]

  - name: disabled-node-drops-its-edges
    reason: >-
      In a graph of many short branches, a node on another branch does not wait for what came before a disabled node.
    severity: wrong_result
    evidence: >-
      EnqueueCommands enqueues a new marker for a disabled node, while Graph::RunOneNode makes its dependents wait for
      the node's own command, which is never enqueued.
    calls:
      - hipGraphInstantiate(&exec, graph), of 22 nodes on many branches
      - hipGraphNodeSetEnabled(exec, a join, 0)
      - hipGraphLaunch(exec, stream)
    expected: The disabled node orders its neighbours as an empty node would.
    authority: HIP's header, under hipGraphNodeSetEnabled.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/disabled-node-drops-its-edges.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/11359
      - url: https://github.com/ROCm/rocm-systems/pull/11357
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/order/positive/around_disabled_nodes/shape=wide/each_node]
        versions: [7.2.53211]
        problems: [{kind: missing_order}]
      - programs: [disable, large]
        versions: [7.2.53211]
        problems: [{kind: missing_order}, {kind: race}]
      - leaves: [graph/order/positive/around_a_disabled_node_in_a_deep_graph]
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        problems: [{kind: missing_order}]
      # It shows only if the two streams have different hardware queues.
      - leaves: [graph/order/positive/around_disabled_nodes/shape=crossed_lines]
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        intermittent: true
        problems: [{kind: missing_order}]
      # A stream's own thread waits for that command for ever.
      - leaves: [graph/order/positive/around_a_disabled_node_in_a_deep_graph]
        versions: [6.3.42134, 6.4.43484]
        environments: [{AMD_DIRECT_DISPATCH: 0}]
        problems: [{kind: hang, call: hipDeviceSynchronize}]

  - name: child-in-a-complex-graph-crashes
    reason: hipGraphLaunch crashes when a graph of many short branches has a child, or when a graph has many children.
    severity: crash
    evidence: >-
      Such a graph falls back to the classic scheduler, and its child does not. AMD's changelog lists the fix in 7.13.
      A line of 70 children passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0.
    calls:
      - hipGraphInstantiate(&exec, graph), of 38 nodes on many branches, one of them a child
      - hipGraphLaunch(exec, stream)
    expected: The graph runs.
    authority: AMD's changelog for 7.13.
    workaround:
      advice: >-
        Set DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0, so that parent and child have the same scheduler, and
        DEBUG_HIP_FORCE_GRAPH_QUEUES=1, so that it keeps the edges of the child.
      script: manifests/workarounds/child-in-a-complex-graph-crashes.yaml
      environment: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0, DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/5276
    fixed_in: "7.13"
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent
          - graph/histories/positive/of_a_graph/field=*/copies=70/embedded
          - graph/programs/positive/seeded/feature=child
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [child, large]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: nested-branching-child-crashes
    reason: hipGraphLaunch crashes when a child within a child has branches.
    severity: crash
    evidence: >-
      It passes with DEBUG_CLR_GRAPH_PACKET_CAPTURE=0, so the recording of launch packets for children is the cause.
    calls:
      - embed a graph with two branches in a second, and that in a third
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The graph runs.
    authority: HIP's header puts no limit on nesting.
    workaround:
      advice: Set DEBUG_CLR_GRAPH_PACKET_CAPTURE=0.
      script: manifests/workarounds/nested-branching-child-crashes.yaml
      environment: {DEBUG_CLR_GRAPH_PACKET_CAPTURE: 0}
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/replay/positive/counts_its_launches/shape=*/depth=2
          - graph/order/positive/with_a_part_in_a_child/part=large_in_a_small_parent/depth=3
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [nested_child]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - leaves: [graph/calls/positive/seeded/feature=nested_child/company=alone]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: child-edges-are-lost
    reason: >-
      An edge into or out of a child graph is lost when its other end is on another branch. On 7.2.4 it takes an empty
      child in a graph of many short branches, where any other child crashes.
    severity: wrong_result
    evidence: >-
      Graph::RunOneNode in hip_graph_internal.cpp gives a child no list to wait for, and leaves a child out of the lists
      of its dependents. AMD's changelog lists the fix in 7.14.
    calls:
      - build a graph in which a join follows a slow child and another node
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The join starts when the child has ended.
    authority: AMD's changelog for 7.14.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/child-edges-are-lost.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/5687
    fixed_in: "7.14"
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/order/positive/between_kinds/from=child/to=kernel
          - graph/order/positive/between_kinds/from=child/to=empty
          - graph/order/positive/between_kinds/from=child/to=memset
          - graph/order/positive/between_kinds/from=child/to=copy_1d
          - graph/order/positive/between_kinds/from=child/to=host_copy
          - graph/order/positive/between_kinds/from=child/to=to_symbol
          - graph/order/positive/between_kinds/from=child/to=record
          - graph/order/positive/between_kinds/from=child/to=wait
          - graph/order/positive/with_a_part_in_a_child/part=roots
          - graph/order/positive/with_a_part_in_a_child/part=middle
          - graph/order/positive/with_a_part_in_a_child/part=leaves
          - graph/order/positive/with_a_part_in_a_child/part=one_node
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent
          - graph/order/positive/with_a_part_in_a_child/part=*/depth=1
          - graph/order/positive/child_on_a_branch/nodes=3/branch=second
          - graph/order/positive/around_a_kind_in_a_deep_graph/kind=child
          - graph/programs/positive/seeded/feature=child
          - graph/order/positive/between_kinds/from=child/to=host
          - golden/bundles/positive/replays/bundle=empty_child_among_many
        versions: [6.3.42134]
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/between_kinds/from=child/to=kernel
          - graph/order/positive/between_kinds/from=child/to=empty
          - graph/order/positive/between_kinds/from=child/to=memset
          - graph/order/positive/between_kinds/from=child/to=copy_1d
          - graph/order/positive/between_kinds/from=child/to=host_copy
          - graph/order/positive/between_kinds/from=child/to=to_symbol
          - graph/order/positive/between_kinds/from=child/to=record
          - graph/order/positive/between_kinds/from=child/to=wait
          - graph/order/positive/with_a_part_in_a_child/part=roots
          - graph/order/positive/with_a_part_in_a_child/part=middle
          - graph/order/positive/with_a_part_in_a_child/part=leaves
          - graph/order/positive/with_a_part_in_a_child/part=one_node
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent
          - graph/order/positive/with_a_part_in_a_child/part=leaves/depth=1
          - graph/order/positive/with_a_part_in_a_child/part=middle/depth=1
          - graph/order/positive/with_a_part_in_a_child/part=one_node/depth=1
          - graph/order/positive/with_a_part_in_a_child/part=roots/depth=1
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent/depth=1
          - graph/order/positive/child_on_a_branch/nodes=3/branch=second
          - graph/order/positive/around_a_kind_in_a_deep_graph/kind=child
          - graph/programs/positive/seeded/feature=child
          - graph/order/positive/between_kinds/from=child/to=host
          - golden/bundles/positive/replays/bundle=empty_child_among_many
        versions: [6.4.43484]
        problems: [{kind: missing_order}]
      - programs: [child]
        versions: [6.3.42134]
        problems:
          - {kind: missing_order}
          - {kind: wrong_bytes, effect: other}
          - {kind: race}
      - programs: [child, large]
        versions: [6.3.42134]
        problems: [{kind: missing_order}, {kind: race}]
      - leaves: [golden/bundles/positive/replays/bundle=empty_child_among_many]
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: missing_order}]
      - programs: [child, large]
        versions: [7.2.53211]
        problems: [{kind: missing_order}, {kind: race}]
      - leaves:
          - graph/order/positive/between_kinds/from=child/to=kernel
          - graph/order/positive/between_kinds/from=child/to=empty
          - graph/order/positive/between_kinds/from=child/to=memset
          - graph/order/positive/between_kinds/from=child/to=copy_1d
          - graph/order/positive/between_kinds/from=child/to=host_copy
          - graph/order/positive/between_kinds/from=child/to=to_symbol
          - graph/order/positive/between_kinds/from=child/to=host
          - graph/order/positive/between_kinds/from=child/to=record
          - graph/order/positive/between_kinds/from=child/to=wait
          - graph/order/positive/with_a_part_in_a_child/part=roots
          - graph/order/positive/with_a_part_in_a_child/part=middle
          - graph/order/positive/with_a_part_in_a_child/part=leaves
          - graph/order/positive/with_a_part_in_a_child/part=one_node
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent
          - graph/order/positive/child_on_a_branch/nodes=3/branch=second
          - graph/order/positive/around_a_kind_in_a_deep_graph/kind=child
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        problems: [{kind: missing_order}]
      - leaves: [graph/order/positive/with_a_part_in_a_child/part=large_in_a_small_parent/depth=3]
        versions: [6.3.42134]
        environments: [{DEBUG_CLR_GRAPH_PACKET_CAPTURE: 0}]
        problems: [{kind: missing_order}]

  - name: host-copy-waits-for-no-other-branch
    reason: A copy between two pageable buffers, and what follows it, does not wait for a dependency on another branch.
    severity: wrong_result
    evidence: >-
      Such a node makes no command, so Graph::RunOneNode has nothing to give the wait to, and ihipHtoHMemcpy waits only
      for its own stream. 7.2.4's classic scheduler does the same.
    calls:
      - build a graph in which a host-to-host copy joins a slow branch and a quick one
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The copy starts when both have ended.
    authority: HIP's header, on the dependencies of a node.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/host-copy-waits-for-no-other-branch.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: &copies_on_a_branch
          - graph/order/positive/between_kinds/from=empty/to=host_copy
          - graph/order/positive/between_kinds/from=kernel/to=host_copy
          - graph/order/positive/between_kinds/from=memset/to=host_copy
          - graph/order/positive/between_kinds/from=copy_1d/to=host_copy
          - graph/order/positive/between_kinds/from=to_symbol/to=host_copy
          - graph/order/positive/between_kinds/from=host/to=host_copy
          - graph/order/positive/between_kinds/from=record/to=host_copy
          - graph/order/positive/between_kinds/from=wait/to=host_copy
          - graph/order/positive/around_a_kind_in_a_deep_graph/kind=host_copy
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: missing_order}]
      - leaves: *copies_on_a_branch
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        problems: [{kind: missing_order}]

  - name: fifth-edge-is-not-awaited
    reason: >-
      A node with one dependency starts before it, if it is the fifth or a later dependent of that node and was given
      another stream. On 7.2.4 it takes a graph of many short branches, which falls back to the classic scheduler.
    severity: wrong_result
    evidence: >-
      Graph::RunOneNode in hip_graph_internal.cpp skips the wait for edges after the fourth, taking them to reuse a
      stream that has already waited. ScheduleNodes may have put the node elsewhere.
    calls:
      - give a slow kernel five or more dependents, with nodes and edges added in an order that is not topological
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: Each node starts when its dependency has ended.
    authority: HIP's header, on the dependencies of a node.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/fifth-edge-is-not-awaited.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/11499
      - url: https://github.com/ROCm/rocm-systems/pull/11501
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - golden/bundles/positive/replays/bundle=fork_listed_last_among_many
          - golden/bundles/positive/replays/bundle=fork_listed_last
          - graph/order/positive/seeded/nodes=16/edges=backwards
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: missing_order}]
      - leaves: [graph/programs/positive/seeded/feature=capture]
        versions: [6.3.42134, 6.4.43484]
        subcases: [seed 3]
        problems: [{kind: missing_order}]
      - leaves: [golden/bundles/positive/replays/bundle=fork_listed_last_among_many]
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: missing_order}]
      - programs: [wide_fork]
        versions: [6.3.42134]
        problems:
          - {kind: missing_order}
          - {kind: wrong_bytes, effect: other}
          - {kind: race}
      - programs: [wide_fork, large]
        versions: [7.2.53211]
        problems:
          - {kind: missing_order}
          - {kind: wrong_bytes, effect: other}
          - {kind: race}
      - leaves: [graph/order/positive/seeded/nodes=16/edges=backwards]
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        problems: [{kind: missing_order}]
      # With two streams it is the third edge.
      - leaves:
          - graph/order/positive/seeded/nodes=8/edges=backwards
          - graph/order/positive/seeded/nodes=40/edges=backwards
        versions: [6.3.42134, 6.4.43484]
        environments: [{DEBUG_HIP_FORCE_GRAPH_QUEUES: 2}]
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/seeded/nodes=16/edges=backwards
          - graph/order/positive/seeded/nodes=40/edges=backwards
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_FORCE_GRAPH_QUEUES: 2}]
        problems: [{kind: missing_order}]

  - name: async-queue-drops-a-barrier
    reason: >-
      With DEBUG_HIP_FORCE_ASYNC_QUEUE=1 and one stream for the graph, a kernel can start before its only dependency has
      ended.
    severity: wrong_result
    evidence: >-
      GraphKernelNode::CreateCommand in hip_graph_internal.hpp clears the barrier bit of each dependent of a fork but the
      first. The first may not have been sent yet, if it has other dependencies, or may have nothing to send.
    calls:
      - give a slow kernel two dependents, the first of which also waits for a kernel that is added later
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The second dependent starts when the slow kernel has ended.
    authority: HIP's header, on the dependencies of a node. The variable is for debugging, and is off by default.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/order/positive/seeded
          - graph/order/positive/child_on_a_branch/nodes=0/branch=first
        versions: [6.3.42134]
        environments: [{DEBUG_HIP_FORCE_ASYNC_QUEUE: 1, DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}]
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/seeded
          - graph/order/positive/with_a_part_in_a_child/part=middle
          - graph/order/positive/with_a_part_in_a_child/part=one_node
          - graph/order/positive/with_a_part_in_a_child/part=small_in_a_large_parent
          - graph/order/positive/with_a_part_in_a_child/part=large_in_a_small_parent
        versions: [7.2.53211]
        environments:
          - {DEBUG_HIP_FORCE_ASYNC_QUEUE: 1, DEBUG_HIP_FORCE_GRAPH_QUEUES: 1, DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/seeded/nodes=8
          - graph/order/positive/child_on_a_branch/nodes=0/branch=first
          - graph/order/positive/around_disabled_nodes/shape=diamond/each_node
          - graph/order/positive/around_disabled_nodes/shape=diamond/each_branch
          - graph/order/positive/around_a_disabled_node_in_a_deep_graph
        versions: [6.4.43484]
        environments: [{DEBUG_HIP_FORCE_ASYNC_QUEUE: 1, DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}]
        problems: [{kind: missing_order}]

  - name: recorded-packets-overtake-the-streams-thread
    reason: With AMD_DIRECT_DISPATCH=0, the kernels of a graph start before earlier work of the stream or of the graph.
    severity: wrong_result
    evidence: >-
      A launch writes its recorded packets to the hardware queue from the calling thread, in EnqueueGraphWithSingleList
      or later EnqueueSegment, while other commands still wait for the stream's own thread. It passes with
      DEBUG_CLR_GRAPH_PACKET_CAPTURE=0 on 6.3.3, and with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0 on 7.2.4.
    calls:
      - hipLaunchKernel(a slow kernel, stream)
      - hipGraphLaunch(a line of kernels, stream)
    expected: The graph starts when the kernel has ended.
    authority: HIP's header, under hipGraphLaunch.
    cuda: passes
    platform: amd
    versions: [6.3.42134, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/order/positive/with_blocking_streams]
        environments: [{AMD_DIRECT_DISPATCH: 0}]
        intermittent: true
        problems: [{kind: missing_order}]

  - name: zero-graph-queues-are-unsupported
    reason: >-
      DEBUG_HIP_FORCE_GRAPH_QUEUES=0 gives 6.3.3 an older scheduler, which loses edges, and makes 6.4.3 and 7.2.4 divide
      by zero.
    severity: difference
    evidence: >-
      Graph::GetRunListUtil in hip_graph_internal.cpp notes no edge to a node that it has visited once the current list
      has been closed. Later source has dropped that scheduler, and ScheduleOneNode takes a remainder by the variable.
    calls:
      - add the two dependents of a kernel first, then the kernel, and then the edges
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: With any other number, the graph runs in its order.
    authority: The variable is for debugging, and AMD has retired what this value chose.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/order/positive/fans/fan=out/edges=backwards
          - graph/order/positive/fans/fan=out_and_in/edges=backwards
          - graph/order/positive/of_a_deep_graph/shape=*/edges=backwards
          - graph/order/positive/of_a_deep_graph/shape=braid_of_5
        versions: [6.3.42134]
        environments: [{DEBUG_HIP_FORCE_GRAPH_QUEUES: 0}]
        problems: [{kind: missing_order}]
      - leaves:
          - graph/order/positive/fans
          - graph/order/positive/of_a_deep_graph/shape=braid_of_5
          - graph/order/positive/of_a_deep_graph/shape=spindles_of_6
        versions: [7.2.53211]
        environments: [{DEBUG_HIP_FORCE_GRAPH_QUEUES: 0}]
        problems: [{kind: crash, call: hipGraphInstantiate}]
      - leaves:
          - graph/order/positive/fans
          - graph/order/positive/of_a_deep_graph
          - graph/launch/positive/keeps_every_edge
        versions: [6.4.43484]
        environments: [{DEBUG_HIP_FORCE_GRAPH_QUEUES: 0}]
        problems: [{kind: crash, call: hipGraphInstantiate}]

  - name: deep-graph-overflows-the-stack
    reason: >-
      hipGraphInstantiate crashes on a chain of 100,000 nodes, or of 5,000 on a thread with a stack of 256 KiB. On 6.4.3
      it is mostly hipGraphLaunch that does.
    severity: crash
    evidence: >-
      The schedulers in hip_graph_internal.cpp recurse once for each node on a path, and so does Graph::RunOneNode.
      AMD's changelog lists the fix in 7.12.
    calls:
      - hipGraphAddEmptyNode 100,000 times, each after the last
      - hipGraphInstantiate(&exec, graph)
    expected: It succeeds.
    authority: AMD's changelog for 7.12.
    workaround:
      advice: Instantiate on a thread with a larger stack.
      script: manifests/workarounds/deep-graph-overflows-the-stack.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/2876
    fixed_in: "7.12"
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/scale/positive/long_chain
          - graph/scale/positive/on_a_small_stack/shape=*/walk=launch
          - graph/scale/positive/on_a_small_stack/shape=*/walk=update
          - graph/scale/positive/on_a_small_stack/shape=*/walk=embed
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=launch
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=update
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=embed
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=launch
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=update
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=embed
          - graph/scale/positive/long_capture/nodes=100000
        versions: [6.3.42134, 7.2.53211]
        problems: [{kind: crash, call: hipGraphInstantiate}]
      - leaves:
          - graph/scale/positive/on_a_small_stack/shape=*/walk=launch
          - graph/scale/positive/on_a_small_stack/shape=*/walk=update
          - graph/scale/positive/on_a_small_stack/shape=*/walk=embed
        versions: [6.4.43484]
        problems: [{kind: crash, call: hipGraphInstantiate}]
      - leaves:
          - graph/scale/positive/growth_is_not_quadratic/shape=chain/walk=launch
          - graph/scale/positive/growth_is_not_quadratic/shape=chain/walk=update
          - graph/scale/positive/growth_is_not_quadratic/shape=chain/walk=embed
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipGraphInstantiate}]
      - leaves:
          - graph/scale/positive/long_chain
          - graph/scale/positive/on_a_small_stack/shape=diamonds/walk=launch
          - graph/scale/positive/on_a_small_stack/shape=diamonds/walk=update
          - graph/scale/positive/on_a_small_stack/shape=diamonds/walk=embed
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=launch
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=update
          - graph/scale/positive/walks/shape=chain/nodes=100000/walk=embed
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=launch
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=update
          - graph/scale/positive/walks/shape=diamonds/nodes=100000/walk=embed
        versions: [6.4.43484]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: wide-graph-takes-quadratic-time
    reason: >-
      Launching and destroying a graph with a wide fan takes time that grows with the square of its width: about 3 s for
      32,000 branches, against 50 ms for 4,000.
    severity: slow
    evidence: The destructor of each GraphNode searches its neighbours' lists of edges to take itself out.
    calls:
      - build one root, 100,000 nodes after it and one join
      - hipGraphInstantiate(&exec, graph)
      - hipGraphExecDestroy(exec)
    expected: The time grows about as the graph does.
    authority: CUDA's behaviour. Neither vendor promises it.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/scale/positive/growth_is_not_quadratic/shape=fan/walk=launch
          - graph/scale/positive/growth_is_not_quadratic/shape=fan/walk=update
          - graph/scale/positive/growth_is_not_quadratic/shape=fan/walk=clone
        intermittent: true
        problems: [{kind: check, says: the time grows faster than the graph}]
      - leaves:
          - graph/scale/positive/walks/shape=fan/nodes=100000/walk=launch
          - graph/scale/positive/walks/shape=fan/nodes=100000/walk=update
        intermittent: true
        problems:
          - {kind: hang, call: hipGraphInstantiate}
          - {kind: hang, call: hipGraphLaunch}
      - leaves: [graph/costs/positive/*/of=fan_of_kernels]
        subcases: [hipGraphDestroy, hipGraphExecDestroy]
        intermittent: true
        problems:
          - {kind: check, says: the time grows faster than the graph}
          - {kind: check, says: the time grows far faster than the graph}
      - leaves: [graph/scale/positive/walks/shape=fan/nodes=100000/walk=embed]
        versions: [6.4.43484]
        intermittent: true
        problems: [{kind: hang, call: hipGraphLaunch}]

  - name: finding-each-clone-takes-quadratic-time
    reason: Finding every node of a graph in its clone takes about 30 ms for 6,000 nodes, and 400 ms for 24,000.
    severity: slow
    evidence: hipGraphNodeFindInClone in hip_graph.cpp searches the clone's nodes for the original's id.
    calls:
      - hipGraphClone(&clone, graph)
      - "for each node: hipGraphNodeFindInClone(&found, node, clone)"
    expected: The time grows about as the graph does.
    authority: Neither vendor promises it.
    cuda: not_run
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/costs/positive/of_finding_each_clone]
        intermittent: true
        problems:
          - {kind: check, says: the time grows faster than the graph}
          - {kind: check, says: the time grows far faster than the graph}

  - name: changing-each-node-takes-quadratic-time
    reason: >-
      In a line of kernels between host nodes, disabling every kernel takes about 25 ms for 6,000 nodes, and 470 ms for
      24,000.
    severity: slow
    evidence: >-
      Each host node ends a batch of packets. GraphExec::UpdatePacketBatchesForNodeEnableDisable in
      hip_graph_internal.cpp searches the batches in turn for the node, and so does UpdateAQLPacket. 6.3.3 has no
      batches.
    calls:
      - hipGraphInstantiate(&exec, a line in which kernels and host nodes take turns)
      - "for each kernel: hipGraphNodeSetEnabled(exec, node, 0)"
    expected: The time grows about as the graph does.
    authority: Neither vendor promises it.
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/costs/positive/of_an_executable/of=kernels_between_host_functions
        subcases: [hipGraphNodeSetEnabled, hipGraphExecUpdate, setters]
        intermittent: true
        problems:
          - {kind: check, says: the time grows faster than the graph}
          - {kind: check, says: the time grows far faster than the graph}

  - name: instantiating-a-line-takes-quadratic-time
    reason: Instantiating a line of kernels or copies takes about 90 ms for 6,000 nodes, and 1 to 2 s for 24,000.
    severity: slow
    evidence: These are the nodes whose packets are recorded in one batch. The cause is not known. 6.3.3 passes.
    calls:
      - hipGraphInstantiate(&exec, a line of 24,000 copies)
    expected: The time grows about as the graph does.
    authority: Neither vendor promises it.
    cuda: not_run
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/costs/positive/of_an_executable/of=kernels
          - graph/costs/positive/of_an_executable/of=memsets
          - graph/costs/positive/of_an_executable/of=linear_copies
          - graph/costs/positive/of_an_executable/of=box_copies
        subcases: [hipGraphInstantiate]
        intermittent: true
        problems: [{kind: check, says: the time grows faster than the graph}]
      - leaves:
          - graph/costs/positive/of_an_executable/of=kernels/size=threefold
          - graph/costs/positive/of_an_executable/of=memsets/size=threefold
          - graph/costs/positive/of_an_executable/of=linear_copies/size=threefold
          - graph/costs/positive/of_an_executable/of=box_copies/size=threefold
        subcases: [hipGraphInstantiate]
        intermittent: true
        problems: [{kind: check, says: the time grows far faster than the graph}]

  - name: update-takes-no-user-objects
    reason: >-
      After hipGraphExecUpdate, the user objects of the new graph are destroyed with that graph, though the executable
      now runs its work.
    severity: wrong_result
    evidence: hipGraphExecUpdate in hip_graph.cpp does not look at user objects.
    calls:
      - hipGraphRetainUserObject(second, object, 1, Move)
      - hipGraphExecUpdate(exec, second)
      - hipGraphDestroy(second)
    expected: The destructor runs only when the executable is destroyed.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Keep the graph that you gave to hipGraphExecUpdate until the executable is destroyed.
      script: manifests/workarounds/update-takes-no-user-objects.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/user_objects/positive/follow_an_update]
        problems: [{kind: wrong_calls, effect: too_much}]
      - programs: [whole_graph, user_object]
        problems: [{kind: wrong_calls, effect: too_much}]

  - name: released-user-object-is-still-passed-on
    reason: >-
      A graph that has released its references to a user object still gives one to each clone and executable, so the
      object lives as long as they do.
    severity: leak
    evidence: >-
      hipGraphReleaseUserObject in hip_graph.cpp keeps the object in the graph's list, with a count of 0, and
      Graph::clone retains each object in that list.
    calls:
      - hipGraphRetainUserObject(graph, object, 1, 0)
      - hipGraphReleaseUserObject(graph, object, 1)
      - hipGraphInstantiate(&exec, graph)
      - hipUserObjectRelease(object, 1)
    expected: The destructor runs.
    authority: CUDA's guide, on user objects, by which a copy takes the references that its graph owns.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/user_objects/positive/released_before_a_copy]
        problems: [{kind: wrong_calls, effect: too_little}]
      - programs: [user_object]
        calling: [hipGraphReleaseUserObject]
        problems: [{kind: wrong_calls, effect: too_little}]

  - name: abandoned-capture-leaks-its-graph
    reason: >-
      The graph of a capture is never destroyed when its stream is, nor on 6.3.3 when the capture was invalidated. Its
      user objects are never released.
    severity: leak
    evidence: >-
      Stream::EndCapture in hip_stream.cpp forgets the graph, and in 6.3.3 hipStreamEndCapture_common does not delete an
      invalidated one.
    calls:
      - hipStreamBeginCapture(A)
      - hipGraphRetainUserObject(the capture's graph, object, 1, Move)
      - hipStreamDestroy(A)
    expected: The destructor runs.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: End the capture and destroy its graph before you destroy the stream.
      script: manifests/workarounds/abandoned-capture-leaks-its-graph.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11589
      - url: https://github.com/ROCm/rocm-systems/pull/738
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/user_objects/positive/held_by_a_capture/stream_destroyed]
        problems: [{kind: wrong_calls, effect: too_little}]
      - leaves: [graph/leaks/positive/on_the_host/round=failed_capture]
        versions: [6.3.42134]
        problems: [{kind: leak, of: heap}]
      - leaves: [graph/user_objects/positive/held_by_a_capture/invalidated]
        versions: [6.3.42134]
        problems: [{kind: wrong_calls, effect: too_little}]
      - leaves: [capture/into_graph/negative/failure_destroys_the_graph/origin_destroyed]
        problems: [{kind: wrong_calls, effect: too_little}]
      - leaves: [capture/into_graph/negative/failure_destroys_the_graph/invalidated]
        versions: [6.3.42134]
        problems: [{kind: wrong_calls, effect: too_little}]

  - name: failed-instantiation-leaks-its-clone
    reason: A refused hipGraphInstantiate keeps a reference to the graph's user objects for ever.
    severity: leak
    evidence: ihipGraphInstantiate in hip_graph.cpp returns without deleting the clone that it made.
    calls:
      - hipGraphRetainUserObject(a graph with a cycle, object, 1, Move)
      - hipGraphInstantiate(&exec, graph), which is refused
      - hipGraphDestroy(graph)
    expected: The destructor runs.
    authority: CUDA's behaviour; HIP's documents are silent.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/user_objects/positive/nothing_else_holds_on/failed_instantiation]
        problems: [{kind: wrong_calls, effect: too_little}]

  - name: external-flags-are-not-checked
    reason: >-
      Outside a capture, a record with hipEventRecordExternal succeeds, and a wait with hipEventWaitExternal crashes.
    severity: crash
    evidence: >-
      In 6.4.3 hipStreamWaitEvent_common adds a node to the graph of the capture without asking whether there is one.
    calls:
      - hipStreamWaitEvent(a stream that is not capturing, event, hipEventWaitExternal)
    expected: It gives IllegalState.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/event/negative/external_outside_a_capture/wait]
        programs: [external, refusal]
        problems: [{kind: crash, call: hipStreamWaitEvent}]
      - leaves: [nodes/event/negative/external_outside_a_capture/record]
        problems: [{kind: wrong_code, call: hipEventRecordWithFlags, gave: Success, wanted: IllegalState}]
      - programs: [external]
        problems: [{kind: wrong_code, call: hipEventRecordWithFlags, gave: Success, wanted: an error}]

  - name: external-wait-loses-its-dependencies
    reason: >-
      A captured wait with hipEventWaitExternal does not follow the work before it, so the capture ends as unjoined. On
      6.4.3 the wait crashes.
    severity: crash
    evidence: >-
      In 6.4.3 hipStreamWaitEvent_common casts the array of node pointers to an array of nodes for
      AddExternalEventWaitNode.
    calls:
      - hipStreamBeginCapture(A)
      - hipLaunchKernel(A)
      - hipStreamWaitEvent(A, event, hipEventWaitExternal)
      - hipStreamEndCapture(A)
    expected: It gives a graph with a wait node after the kernel.
    authority: HIP's header, under hipStreamWaitEvent.
    workaround:
      advice: >-
        Add an event wait node to the capture's graph, after the stream's dependencies, and make it the stream's
        dependency with hipStreamUpdateCaptureDependencies.
      script: manifests/workarounds/external-wait-loses-its-dependencies.yaml
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/event/positive/waits_for_the_outside/made_by=external_flags/after_a_kernel]
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]
      - leaves: [nodes/event/positive/waits_for_the_outside/made_by=external_flags/after_a_kernel]
        versions: [6.4.43484]
        problems: [{kind: crash, call: hipStreamWaitEvent}]
      - programs: [external]
        calling: [hipStreamWaitEvent, hipStreamWaitEvent_spt]
        problems: [{kind: wrong_code, call: hipStreamEndCapture, gave: StreamCaptureUnjoined, wanted: Success}]
        corrupts_memory: true

  - name: wait-node-uses-a-destroyed-stream
    reason: >-
      hipGraphLaunch crashes when a wait node's event was last recorded in a stream that has since been destroyed.
    severity: crash
    evidence: >-
      Event::streamWait in hip_event.cpp returns at once for an event that is complete. GraphEventWaitNode calls
      streamWaitCommand directly, so its marker waits for a command whose queue is gone. 6.3.3 passes.
    calls:
      - hipEventRecord(event, A), or launch a record node in A
      - hipStreamDestroy(A)
      - hipGraphLaunch(a graph with a wait node for that event, B)
    expected: The launch succeeds, and its wait is over at once.
    authority: HIP's header, under hipStreamDestroy, which lets the stream's work complete, and CUDA's behaviour.
    workaround:
      advice: Keep the stream until the event has been recorded elsewhere, or destroyed.
      script: manifests/workarounds/wait-node-uses-a-destroyed-stream.yaml
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/event/positive/wait_outlives_the_recording_stream]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [event]
        calling: [hipStreamDestroy]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: auto-free-frees-other-graphs-memory
    reason: A launch with AutoFreeOnLaunch frees what every other graph on the device has allocated.
    severity: wrong_result
    evidence: GraphExec::Run calls FreeAllMemory on the pool that all graphs share.
    calls:
      - hipGraphLaunch(a graph that allocates and does not free)
      - hipGraphLaunch(another, instantiated with AutoFreeOnLaunch)
      - hipMemcpy from the first allocation
    expected: The first allocation is still there.
    authority: >-
      HIP's header says that the flag frees memory allocated in the graph. It also warns that
      hipGraphInstantiateWithFlags heeds no flag, and then nothing would be freed.
    workaround:
      advice: Leave out the flag, and give that graph memory from hipMalloc.
      script: manifests/workarounds/auto-free-frees-other-graphs-memory.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/lifetimes/positive/auto_free_spares_other_graphs]
        programs: [memory]
        calling: [hipGraphInstantiateWithFlags, hipGraphInstantiateWithParams]
        problems: [{kind: wrong_code, call: hipMemcpy, gave: InvalidValue, wanted: Success}]
      - programs: [memory]
        calling: [hipGraphInstantiateWithFlags, hipGraphInstantiateWithParams]
        problems: [{kind: wrong_code, call: hipFree, gave: InvalidValue, wanted: Success}]
      - programs: [memory, copy]
        calling: [hipGraphInstantiateWithFlags, hipGraphInstantiateWithParams]
        problems: [{kind: wrong_code, call: hipGraphMemcpyNodeSetParams, gave: InvalidValue, wanted: Success}]

  - name: free-adder-knows-one-kind-of-allocation
    reason: hipGraphAddMemFreeNode refuses memory from a captured hipMallocAsync or from hipGraphAddNode.
    severity: refuses_valid
    evidence: In hip_graph.cpp it searches memAllocNodePtrs_, which only hipGraphAddMemAllocNode fills.
    calls:
      - hipStreamBeginCapture(A)
      - hipMallocAsync(&address, 256, A)
      - hipStreamEndCapture(A)
      - hipGraphAddMemFreeNode(&node, graph, .., address)
    expected: The node is added.
    authority: >-
      HIP's guide to graphs for 6.3, under "Memory management", lets a free node end a graph's allocation, and excepts
      none. CUDA behaves so.
    workaround:
      advice: Add the node with hipDrvGraphAddMemFreeNode.
      script: manifests/workarounds/free-adder-knows-one-kind-of-allocation.yaml
    upstream:
      - url: https://github.com/ROCm/legacy-rocm-build/issues/6682
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - nodes/lifetimes/positive/freed_in_its_graph/allocated=capture/freed=node
          - nodes/lifetimes/positive/freed_in_its_graph/allocated=generic_node/freed=node
          - nodes/lifetimes/positive/freed_in_another_graph/allocated=generic_node/freed=node
          - nodes/lifetimes/positive/freed_in_another_graph/allocated=capture/freed=node
        problems: [{kind: wrong_code, call: hipGraphAddMemFreeNode, gave: InvalidValue, wanted: Success}]
      - programs: [memory]
        calling: [hipMallocAsync, hipMallocFromPoolAsync, hipGraphAddNode]
        problems: [{kind: wrong_code, call: hipGraphAddMemFreeNode, gave: InvalidValue, wanted: Success}]
      - leaves: [graph/calls/positive/seeded/feature=memory/company=captured]
        problems: [{kind: wrong_code, call: hipGraphAddMemFreeNode, gave: InvalidValue, wanted: Success}]

  - name: memory-graph-is-instantiated-only-once
    reason: A graph with memory nodes cannot be instantiated again after its executable is destroyed.
    severity: refuses_valid
    evidence: ihipGraphInstantiate in hip_graph.cpp sets graphInstantiated_, and nothing clears it.
    calls:
      - hipGraphInstantiate(&exec, graph), with memory nodes
      - hipGraphExecDestroy(exec)
      - hipGraphInstantiate(&exec, graph)
    expected: It succeeds.
    authority: CUDA's header allows one instantiation at any point in time.
    workaround:
      advice: Keep the executable, or build the graph again for a new one.
      script: manifests/workarounds/memory-graph-is-instantiated-only-once.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/lifetimes/positive/instantiated_again]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: NotSupported, wanted: Success}]
      - programs: [memory, destroy]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: NotSupported, wanted: Success}]
        in_any_call: true

  - name: update-accepts-another-allocation
    reason: >-
      hipGraphExecUpdate accepts a graph with another allocation, and keeps the old one. The other nodes then use an
      address that has no memory.
    severity: accepts_invalid
    evidence: GraphMemAllocNode does not override SetParams(GraphNode*), which does nothing.
    calls:
      - capture hipMallocAsync, a memset and hipFreeAsync twice
      - hipGraphInstantiate(&exec, first)
      - hipGraphExecUpdate(exec, second)
    expected: It gives GraphExecUpdateFailure.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/lifetimes/negative/update_with_another_allocation]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: GraphExecUpdateFailure}]
      - programs: [memory, whole_graph]
        problems: [{kind: wrong_code, call: hipGraphExecUpdate, gave: Success, wanted: GraphExecUpdateFailure}]

  - name: relaunch-allocates-twice
    reason: A graph can be launched again while the memory from its last launch is still allocated.
    severity: accepts_invalid
    evidence: >-
      GraphExec::Run in hip_graph_internal.cpp asks the pool whether the node's address is busy, but the pool knows the
      physical memory and not that address.
    calls:
      - hipGraphInstantiate(&exec, graph), with an allocation and no free
      - hipGraphLaunch(exec, stream)
      - hipGraphLaunch(exec, stream)
    expected: The second launch gives InvalidValue.
    authority: CUDA's header, under cudaGraphLaunch.
    fixed_in: "6.4.43484"
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/lifetimes/negative/relaunch_without_a_free]
        problems: [{kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: InvalidValue}]

  - name: embedded-nodes-cannot-be-set
    reason: An executable's kernel setter refuses a node of a child graph.
    severity: refuses_valid
    evidence: In 6.2.2 GraphExec::GetClonedNode looks only among the nodes of the outermost graph.
    calls:
      - hipGraphAddChildGraphNode(&node, graph, child)
      - hipGraphInstantiate(&exec, graph)
      - hipGraphChildGraphNodeGetGraph(node, &embedded)
      - hipGraphExecKernelNodeSetParams(exec, a node of embedded)
    expected: The next launch has the new parameters.
    authority: CUDA behaves so. HIP's header does not say whether a child's nodes count as the graph's.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/child/positive/exec_set_of_an_embedded_node]
        programs: [child, setter]
        problems: [{kind: wrong_code, call: hipGraphExecKernelNodeSetParams, gave: InvalidValue, wanted: Success}]

  - name: freed-graph-memory-is-freed-again
    reason: hipFree accepts memory that a free node has already freed.
    severity: accepts_invalid
    evidence: In 6.2.2 a free node leaves the address in MemObjMap, and ihipFree frees whatever it finds there.
    calls:
      - hipGraphInstantiate(&exec, graph), with an allocation and its free
      - hipGraphLaunch(exec, stream)
      - hipStreamSynchronize(stream)
      - hipFree(address)
    expected: It gives InvalidValue.
    authority: >-
      CUDA behaves so, and Unit_hipGraphAddMemAllocNode_Negative_Free_Alloc_Memory_Again in hip-tests requires it. AMD
      is of two minds: one pull request mends the runtime, and another removes that case.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/11120
      - url: https://github.com/ROCm/rocm-systems/pull/10848
        related: true
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/lifetimes/negative/free_after_a_free_node]
        problems: [{kind: wrong_code, call: hipFree, gave: Success, wanted: InvalidValue}]
      - programs: [memory, refusal]
        problems: [{kind: wrong_code, call: hipFree, gave: Success, wanted: an error}]

  - name: graph-allocations-are-never-released
    reason: Each launch of a graph that allocates and frees loses its physical memory, even after a trim.
    severity: leak
    evidence: >-
      In one run a debugger counted 3,700 calls of hsa_amd_vmem_handle_create, and none of hsa_amd_vmem_handle_release.
      What keeps the memory is not known. It passes on 6.3.3, and with HIP_MEM_POOL_USE_VM=0.
    calls:
      - "in a loop: build an allocation and its free"
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
      - destroy both
      - hipDeviceGraphMemTrim
      - hipMemGetInfo
    expected: Free memory stays level.
    authority: HIP's header says that hipDeviceGraphMemTrim gives unused graph memory back.
    workaround:
      advice: Allocate with hipMalloc outside the graph.
      script: manifests/workarounds/graph-allocations-are-never-released.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/3878
        related: true
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/leaks/positive/graph_memory]
        problems: [{kind: leak, of: device_memory}]

  - name: branching-executable-leaks
    reason: In a few runs under load, each executable that is launched and destroyed loses up to 3 KB of heap.
    severity: leak
    evidence: The cause is not known, and may lie in the emulated device. Do not file it before it is seen on hardware.
    calls:
      - "in a loop: hipGraphInstantiate(&exec, a diamond)"
      - hipGraphLaunch(exec, stream)
      - hipStreamSynchronize(stream)
      - hipGraphExecDestroy(exec)
    expected: The heap stays level.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    device: emulated
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/leaks/positive/on_the_host/round=instantiate/shape=diamond
          - graph/leaks/positive/on_the_host/round=instantiate/shape=line
        intermittent: true
        problems: [{kind: leak, of: heap}]

  - name: exhausted-memory-crashes
    reason: When host memory for the device has run out, instantiating or updating crashes.
    severity: crash
    evidence: >-
      GraphKernelArgManager::AllocKernArg returns null, and the launch packet is written through that. The cause of the
      crash in hipGraphInstantiate is not known.
    calls:
      - hipHostMalloc until it fails
      - hipGraphExecKernelNodeSetParams, some thousand times
    expected: A call fails and changes nothing, or succeeds. Nobody promises that, so these leaves are hardening.
    authority: HIP's header lists OutOfMemory for instantiation.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/10021
      - url: https://github.com/ROCm/rocm-systems/pull/10022
    cuda: not_run
    platform: amd
    versions: [6.4.43484, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/exhaustion/negative/update/full=pinned/route=setter
          - graph/exhaustion/negative/instantiate/full=pinned/shape=diamond
          - graph/exhaustion/negative/update/full=pinned/route=whole_graph
        versions: [7.2.53211]
        problems:
          - {kind: crash, call: hipGraphExecKernelNodeSetParams}
          - {kind: crash, call: hipGraphInstantiate}
          - {kind: crash, call: hipGraphExecUpdate}
      - leaves:
          - graph/exhaustion/negative/update/full=pinned/route=setter
          - graph/exhaustion/negative/update/full=pinned/route=whole_graph
        versions: [6.4.43484]
        problems:
          - {kind: crash, call: hipGraphExecKernelNodeSetParams}
          - {kind: crash, call: hipGraphInstantiate}
          - {kind: crash, call: hipGraphExecUpdate}

  - name: allocation-node-drops-its-edges
    reason: >-
      What follows an allocation node does not wait for a dependency of that node on another branch. On 7.2.4 it takes a
      graph of many short branches.
    severity: wrong_result
    evidence: >-
      VirtualGPU::submitVirtualMap in rocvirtual.cpp notes the signals to wait for, and sends no packet when it maps.
      profilingBegin clears them for the next command.
    calls:
      - give a slow kernel two dependents, the second of them from hipGraphAddMemAllocNode
      - hipGraphAddKernelNode after the allocation
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The last kernel starts when the slow one has ended.
    authority: HIP's header, on the dependencies of a node.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/allocation-node-drops-its-edges.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - golden/bundles/positive/replays/bundle=allocation_among_many
          - graph/programs/positive/seeded/feature=memory
          - golden/bundles/positive/replays/bundle=allocation_on_a_branch
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: missing_order}]
      - leaves:
          - golden/bundles/positive/replays/bundle=allocation_among_many
          - graph/programs/positive/seeded/feature=memory
        versions: [6.4.43484, 7.2.53211]
        problems: [{kind: missing_order}]
      - programs: [memory]
        versions: [6.3.42134]
        problems: [{kind: missing_order}, {kind: race}]
      - programs: [memory, large]
        versions: [7.2.53211]
        problems: [{kind: missing_order}, {kind: race}]

  - name: launch-ends-before-a-branch
    reason: In a graph with a child, the launch stream goes on while a branch is still running.
    severity: wrong_result
    evidence: >-
      Graph::RunNodes in hip_graph_internal.cpp waits for the last leaf of each internal stream, and passes over one
      that is a child. The leaf before it on that stream is then not waited for.
    calls:
      - give a kernel two dependents, the second of them slow, and add a child graph beside them
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
      - hipStreamSynchronize(stream)
    expected: Every node has run when the stream is idle.
    authority: HIP's header, under hipGraphLaunch and hipStreamSynchronize.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/launch-ends-before-a-branch.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/5687
        related: true
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=branch_beside_a_child]
        problems: [{kind: wrong_runs, effect: too_little}]
      - programs: [child]
        problems: [{kind: wrong_runs, effect: too_little}, {kind: race}]

  - name: generic-adder-refuses-an-empty-node
    reason: hipGraphAddNode refuses the type hipGraphNodeTypeEmpty.
    severity: refuses_valid
    evidence: The switch in hipGraphAddNode, in hip_graph.cpp, has no case for it.
    calls:
      - hipGraphAddNode(&node, graph, NULL, 0, &params), with the type hipGraphNodeTypeEmpty
    expected: It adds an empty node.
    authority: CUDA's behaviour. HIP's header excepts no type.
    workaround:
      advice: Use hipGraphAddEmptyNode.
      script: manifests/workarounds/generic-adder-refuses-an-empty-node.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/generic/positive/empty]
        problems: [{kind: wrong_code, call: hipGraphAddNode, gave: InvalidValue, wanted: Success}]
      - programs: [generic, empty]
        problems: [{kind: wrong_code, call: hipGraphAddNode, gave: InvalidValue, wanted: Success}]

  - name: segment-is-left-out-of-the-final-wait
    reason: >-
      The launch stream goes on while a branch is still running, when more branches end at one depth than there are
      internal streams.
    severity: wrong_result
    evidence: >-
      EnqueueSegmentedGraph in hip_graph_internal.cpp, in later releases, waits for one segment of each stream's deepest
      level, and that need not be the last. It passes with DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING=0.
    calls:
      - give a kernel seven dependents, the last of them slow, in a graph of 14 kernels
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
      - hipStreamSynchronize(stream)
    expected: Every node has run when the stream is idle.
    authority: HIP's header, under hipGraphLaunch and hipStreamSynchronize.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/segment-is-left-out-of-the-final-wait.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/3867
        related: true
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=many_ends]
        problems: [{kind: wrong_runs, effect: too_little}]
      - leaves:
          - graph/programs/positive/seeded/feature=generic
          - graph/programs/positive/seeded/feature=capture
        subcases: [seed 3]
        problems: [{kind: wrong_runs, effect: too_little}]
      - programs: [wide_fork]
        problems: [{kind: wrong_runs, effect: too_little}, {kind: race}]
      - leaves: [graph/order/positive/within_the_stream/stream=*/width=17/leaves]
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 2}]
        problems: [{kind: missing_order}]

  - name: skipped-internal-stream-crashes
    reason: >-
      hipGraphLaunch crashes on some graphs of kernels alone, with many short branches and an edge that follows from
      others.
    severity: crash
    evidence: >-
      A debugger shows a null dereference under the classic scheduler. By 6.3.3's ScheduleOneNode this graph takes
      streams 0, 1 and 3; later releases no longer skip one. It passes with DEBUG_HIP_FORCE_GRAPH_QUEUES=3, where none
      is skipped. The pool is sized by the number of streams, and indexed by their ids.
    calls:
      - build the 16 kernels and 17 edges of manifests/golden/redundant_edges
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The graph runs.
    authority: HIP's header, under hipGraphLaunch.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/skipped-internal-stream-crashes.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/11500
      - url: https://github.com/ROCm/rocm-systems/pull/11502
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=redundant_edges]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - programs: [large]
        problems: [{kind: crash, call: hipGraphLaunch}]
      - leaves:
          - graph/order/positive/seeded/nodes=8/edges=with_each_node
          - graph/order/positive/seeded/nodes=8/edges=later
          - graph/order/positive/seeded/nodes=8/edges=by_removal
        environments: [{DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}]
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: shared-queue-crashes-a-launch
    reason: >-
      hipGraphLaunch crashes on a graph with branches when two of its internal streams share a hardware queue with the
      launch stream.
    severity: crash
    evidence: >-
      Graph::UpdateStreams in hip_graph_internal.cpp passes over each internal stream that has the launch stream's
      queue, and has only one to spare, so it reads past the end of their list. Which streams share a queue depends on
      those that the process has made before.
    calls:
      - set GPU_MAX_HW_QUEUES=2
      - instantiate a graph with four branches
      - hipGraphLaunch(exec, stream)
    expected: The graph runs.
    authority: HIP's header, under hipGraphLaunch.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/launch/positive/keeps_every_edge/shape=fan_out
          - graph/launch/positive
          - graph/order/positive
        environments: [{GPU_MAX_HW_QUEUES: 2}]
        intermittent: true
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: disabled-copy-waits-for-nothing
    reason: What follows a disabled 1D copy does not wait for a dependency of that copy on another branch.
    severity: wrong_result
    evidence: >-
      GraphMemcpyNode1D::EnqueueCommands in hip_graph_internal.hpp gives the marker of a disabled node an empty list to
      wait for.
    calls:
      - give a slow kernel two dependents, the second from hipGraphAddMemcpyNode1D, and add a kernel after that
      - hipGraphInstantiate(&exec, graph)
      - hipGraphNodeSetEnabled(exec, copy, 0)
      - hipGraphLaunch(exec, stream)
    expected: The last kernel starts when the slow one has ended.
    authority: HIP's header says that a disabled node acts as an empty one.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/disabled-copy-waits-for-nothing.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/11359
        related: true
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=disabled_copy]
        problems: [{kind: missing_order}]
      - programs: [copy, disable]
        problems:
          - {kind: missing_order}
          - {kind: wrong_bytes, effect: other}
          - {kind: race}

  - name: record-node-waits-for-one-branch
    reason: An event record node with dependencies on two other branches waits for only one of them.
    severity: wrong_result
    evidence: >-
      VirtualGPU::dispatchBarrierValuePacket in rocvirtual.cpp takes the first signal to wait for, and only asserts that
      there is no other. It passes on gfx900 and gfx1100, which use another packet.
    calls:
      - hipGraphAddEventRecordNode after three branches, of which the last is the slowest
      - hipGraphAddKernelNode after it
      - hipGraphInstantiate(&exec, graph)
      - hipGraphLaunch(exec, stream)
    expected: The last kernel starts when all three have ended.
    authority: HIP's header, on the dependencies of a node.
    workaround:
      advice: Set DEBUG_HIP_FORCE_GRAPH_QUEUES=1. The branches of a graph then run one after another.
      script: manifests/workarounds/record-node-waits-for-one-branch.yaml
      environment: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    architecture: gfx90a
    unconfirmed_on_hardware: true
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=record_joins_branches]
        problems: [{kind: wrong_runs, effect: too_little}]
      - programs: [event]
        problems:
          - {kind: wrong_runs, effect: too_little}
          - {kind: missing_order}
          - {kind: wrong_bytes, effect: other}
          - {kind: race}

  - name: exit-races-with-a-completion
    reason: A process that exits just after it has launched and destroyed an executable sometimes crashes.
    severity: crash
    evidence: >-
      The launch's completion handler releases the executable while the library's static destructors run; a backtrace
      shows the crash there, in about one run in six under load. The emulated device does not stop handlers in
      hsa_shut_down, which may make it likelier. Later source waits for the handlers before it takes a device down.
    calls:
      - hipGraphLaunch(exec, stream), of a graph with branches
      - hipGraphExecDestroy(exec)
      - exit(0)
    expected: The process exits cleanly.
    authority: CUDA's behaviour; HIP's documents are silent.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/8534
        related: true
    cuda: passes
    platform: amd
    versions: [6.3.42134, 7.2.53211]
    device: emulated
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/exit/positive/with_everything_alive/just_destroyed]
        intermittent: true
        problems: [{kind: crash_at_exit}]

  - name: exit-signals-a-finished-listener
    reason: A process that has run a kernel with printf or malloc can crash as it exits.
    severity: crash
    evidence: >-
      One static destructor in devhostcall.cpp ends the listener's thread. HostcallListener::terminate later asks
      pthread_kill whether it is alive, and a backtrace shows the crash there. It needs the C library to have unmapped
      that thread's stack by then, as it may once many threads have ended.
    calls:
      - launch kernels that call printf, in many streams
      - exit(0)
    expected: The process exits cleanly.
    authority: CUDA's behaviour; HIP's documents are silent.
    cuda: passes
    platform: amd
    versions: [6.3.42134]
    device: emulated
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/provisions/positive/after_a_plain_launch]
        intermittent: true
        problems: [{kind: crash_at_exit}]

  - name: each-update-takes-new-argument-memory
    reason: >-
      Each change to a kernel in an executable takes new memory for its arguments, and none is given back until the
      executable is destroyed. On 7.2.4 so does a change to a memset or a 3D copy.
    severity: leak
    evidence: >-
      GraphExec::UpdateAQLPacket in hip_graph_internal.cpp forms the packet anew, and
      GraphKernelArgManager::AllocKernArg only moves on through its pool. That is about 400 bytes a node here. With a
      large BAR the pool is device memory, which the upstream issue saw run out under llama.cpp. 6.4.3 has the same
      code, but there each leaf reports each-update-leaks-its-old-packets first.
    calls:
      - hipGraphInstantiate(&exec, a line of kernels)
      - "in a loop: hipGraphExecUpdate(exec, graph)"
    expected: The process stays its size.
    authority: CUDA's behaviour; HIP's documents are silent.
    workaround:
      advice: Destroy the executable and instantiate the graph again, every few thousand updates.
      script: manifests/workarounds/each-update-takes-new-argument-memory.yaml
    upstream:
      - url: https://github.com/ROCm/rocm-systems/issues/10713
      - url: https://github.com/ROCm/rocm-systems/pull/11434
    cuda: passes
    platform: amd
    versions: [6.3.42134, 7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/leaks/positive/on_the_host/round=update/shape=line
          - graph/leaks/positive/on_the_host/round=set_and_launch/shape=line
          - graph/leaks/positive/of_each_kind/round=update/kind=kernel
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=kernel
        problems: [{kind: leak, of: mapped_memory}]
      - leaves:
          - graph/leaks/positive/on_the_host/round=update/shape=diamond
          - graph/leaks/positive/on_the_host/round=set_and_launch/shape=diamond
          - graph/leaks/positive/of_each_kind/round=update/kind=memset
          - graph/leaks/positive/of_each_kind/round=update/kind=copy_3d
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=memset
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=copy_3d
        versions: [7.2.53211]
        problems: [{kind: leak, of: mapped_memory}]
      - leaves:
          - graph/leaks/positive/of_every_call/call=hipgraphexecupdate
          - graph/leaks/positive/of_every_call/call=hipgraphexeckernelnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecchildgraphnodesetparams
        problems: [{kind: leak, of: mapped_memory}]
      - leaves:
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemcpynodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemsetnodesetparams
          - graph/leaks/positive/of_every_call/call=hipdrvgraphexecmemsetnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecnodesetparams
        versions: [7.2.53211]
        problems: [{kind: leak, of: mapped_memory}]

  - name: each-update-leaks-its-old-packets
    reason: Each change to a kernel, a memset or a device copy in an executable loses 80 bytes of heap for good.
    severity: leak
    evidence: >-
      GraphNode::CaptureAndFormPacket in hip_graph_internal.hpp clears its list of packets, which were made with new[],
      without deleting them.
    calls:
      - hipGraphInstantiate(&exec, a line of kernels)
      - "in a loop: hipGraphExecUpdate(exec, graph)"
    expected: The process stays its size.
    authority: CUDA's behaviour; HIP's documents are silent.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=copy_1d
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=copy_3d
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=from_symbol
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=kernel
          - graph/leaks/positive/of_each_kind/round=set_in_the_executable/kind=memset
          - graph/leaks/positive/of_each_kind/round=update/kind=copy_1d
          - graph/leaks/positive/of_each_kind/round=update/kind=copy_3d
          - graph/leaks/positive/of_each_kind/round=update/kind=kernel
          - graph/leaks/positive/of_each_kind/round=update/kind=memset
          - graph/leaks/positive/of_every_call/call=hipdrvgraphexecmemsetnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecchildgraphnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexeckernelnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemcpynodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemcpynodesetparams1d
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemcpynodesetparamsfromsymbol
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemcpynodesetparamstosymbol
          - graph/leaks/positive/of_every_call/call=hipgraphexecmemsetnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecnodesetparams
          - graph/leaks/positive/of_every_call/call=hipgraphexecupdate
          - graph/leaks/positive/on_the_host/round=set_and_launch/shape=line
          - graph/leaks/positive/on_the_host/round=update/shape=line
        problems: [{kind: leak, of: heap}]

  - name: captured-copy-leaks-a-node
    reason: Each hipMemcpyAsync in a capture loses about 500 bytes of heap.
    severity: leak
    evidence: >-
      capturehipMemcpy in hip_graph.cpp makes a node, and then calls the adder, which makes its own. The first is never
      freed, as the upstream pull request says. It passes on 6.3.3.
    calls:
      - "in a loop: hipStreamBeginCapture(stream)"
      - hipMemcpyAsync(to, from, size, kind, stream)
      - hipStreamEndCapture(stream, &graph)
      - hipGraphDestroy(graph)
    expected: The heap stays level.
    authority: CUDA's behaviour, and AMD's own fix.
    upstream:
      - url: https://github.com/ROCm/rocm-systems/pull/1226
    cuda: passes
    platform: amd
    versions: [7.2.53211]
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/leaks/positive/of_a_captured_call/call=copy]
        problems: [{kind: leak, of: heap}]
      # The jobs of the allocating calls make such a copy too.
      - leaves:
          - graph/leaks/positive/of_every_captured_call/call=hipmemcpyasync*
          - graph/leaks/positive/of_every_captured_call/call=hipmemcpyhtodasync
          - graph/leaks/positive/of_every_captured_call/call=hipmemcpydtohasync
          - graph/leaks/positive/of_every_captured_call/call=hipmemcpydtodasync
          - graph/leaks/positive/of_every_captured_call/call=hipmallocasync
          - graph/leaks/positive/of_every_captured_call/call=hipmallocfrompoolasync
        problems: [{kind: leak, of: heap}]

  - name: host-functions-pile-up-in-their-stream
    reason: >-
      A stream that is given only host functions or callbacks keeps about 1,900 bytes of heap for each, though it has been
      waited for.
    severity: leak
    evidence: >-
      streamCallback_common in hip_stream.cpp makes each marker wait for the stream's last command, and a command lets
      go of those that it waited for only when it is destroyed. So the last one holds them all. It passes on 7.2.4.
    calls:
      - "in a loop: hipLaunchHostFunc(stream, function, data)"
      - hipStreamSynchronize(stream)
    expected: The heap stays level.
    authority: AMD's own later behaviour; HIP's documents are silent.
    fixed_in: 7.2.53211
    cuda: not_run
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - graph/leaks/positive/of_every_call/call=hiplaunchhostfunc*
          - graph/leaks/positive/of_every_call/call=hipstreamaddcallback*
        problems: [{kind: leak, of: heap}]

  - name: captured-2d-copy-prefers-the-host-pointer
    reason: >-
      A captured hipMemcpyParam2DAsync uses srcHost or dstHost whenever that is set, though the memory type says Device.
      It refuses an end that has both an array and a pointer.
    severity: wrong_result
    evidence: capturehipMemcpyParam2DAsync in hip_graph.cpp picks the pointer by which is not null, and not by the type.
    calls:
      - hipStreamBeginCapture(stream)
      - hipMemcpyParam2DAsync from a device, with srcHost left over from an earlier copy
      - end the capture, and launch its graph
    expected: The bytes come from srcDevice.
    authority: CUDA's header, under cuMemcpy2DAsync, which says that the other pointer is ignored.
    workaround:
      advice: Zero the struct before each use.
      script: manifests/workarounds/captured-2d-copy-prefers-the-host-pointer.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/calls/positive/ignores_the_other_pointer]
        problems: [{kind: wrong_bytes, effect: other}]
      - leaves: [memcpy/drv/positive/goes_by_the_memory_types/by=capture/leftover=host]
        problems:
          - {kind: wrong_bytes, effect: other}
          - {kind: wrong_bytes, effect: too_much}
          - {kind: wrong_bytes, effect: nothing}
          - {kind: wrong_code, call: hipMemcpyParam2DAsync, gave: InvalidValue, wanted: Success}
      - leaves:
          - memcpy/drv/positive/goes_by_the_memory_types/by=capture/leftover=device
          - memcpy/drv/positive/goes_by_the_memory_types/by=capture/leftover=array
        problems: [{kind: wrong_code, call: hipMemcpyParam2DAsync, gave: InvalidValue, wanted: Success}]
      - programs: [capture, copy, driver]
        calling: [hipMemcpyParam2DAsync]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: captured-2d-array-copy-crashes
    reason: >-
      A graph crashes at launch if it has captured a hipMemcpyParam2DAsync between an array and the host or an array.
    severity: crash
    evidence: >-
      capturehipMemcpyParam2DAsync in hip_graph.cpp sets no kind if an end is an array. That leaves HostToHost, and the
      node then copies on the host, through the array's null pointer.
    calls:
      - hipStreamBeginCapture(stream)
      - hipMemcpyParam2DAsync from an array to the host
      - end the capture, and launch its graph
    expected: The bytes are copied, as they are outside a capture.
    authority: CUDA's behaviour, and HIP's guide to graphs.
    fixed_in: "7.2.53211"
    cuda: passes
    platform: amd
    versions: [6.3.42134, 6.4.43484]
    unconfirmed_on_hardware: true
    failures:
      - leaves:
          - memcpy/drv/positive/goes_by_the_memory_types/by=capture/leftover=none
          - memcpy/drv/positive/goes_by_the_memory_types/by=capture/leftover=array
        problems: [{kind: crash, call: hipGraphLaunch}]

  - name: null-stream-slips-past-a-capture
    reason: >-
      A kernel, a host function or a graph can be launched in the null stream while a blocking stream is capturing, and
      the null stream can be waited for during a global capture.
    severity: accepts_invalid
    evidence: >-
      STREAM_CAPTURE in hip_internal.hpp and hipStreamSynchronize_common in hip_stream.cpp pass over the null stream, and
      look at no other stream's capture.
    calls:
      - hipStreamBeginCapture(a blocking stream)
      - hipLaunchKernel in the null stream
    expected: It gives StreamCaptureImplicit, and the capture is invalidated.
    authority: CUDA's guide, on prohibited operations in a capture.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/offences/negative/launch_beside_a_blocking_stream]
        problems:
          - {kind: wrong_code, call: hipLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipLaunchHostFunc, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
      - leaves: [capture/offences/negative/waiting_for_the_null_stream]
        problems:
          - {kind: wrong_code, call: hipStreamSynchronize, gave: Success, wanted: StreamCaptureUnsupported}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
      - leaves:
          - capture/default_streams/negative/launch/call=hiplaunch*
          - capture/default_streams/negative/launch/call=hipext*
          - capture/default_streams/negative/launch/call=hipmodule*
          - capture/default_streams/negative/launch/call=hiphcc*
          - capture/default_streams/negative/launch/call=hipdrv*
          - capture/default_streams/negative/launch/call=hipgraphlaunch
          - capture/default_streams/negative/launch/call=hipconfigurecall/stream=null
        problems:
          - {kind: wrong_code, call: hipLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipLaunchCooperativeKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipExtLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipLaunchKernelExC, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipModuleLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipExtModuleLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipHccModuleLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipModuleLaunchCooperativeKernel, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipDrvLaunchKernelEx, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipLaunchByPtr, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipLaunchHostFunc, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
      - leaves: [capture/default_streams/negative/launch/call=hipstreamaddcallback]
        versions: [6.3.42134, 6.4.43484]
        problems:
          - {kind: wrong_code, call: hipStreamAddCallback, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipStreamEndCapture, gave: Success, wanted: StreamCaptureInvalidated}
      - programs: [capture, stream]
        problems:
          - {kind: wrong_code, call: hipGraphLaunch, gave: Success, wanted: StreamCaptureImplicit}
          - {kind: wrong_code, call: hipStreamSynchronize, gave: Success, wanted: an error}
      - programs: [offence]
        problems: [{kind: wrong_code, call: hipLaunchKernel, gave: Success, wanted: StreamCaptureImplicit}]
        in_any_call: true
      - programs: [offence, stream]
        problems:
          - {kind: wrong_code, call: hipStreamQuery, gave: Success, wanted: StreamCaptureUnsupported}
          - {kind: wrong_code, call: hipStreamSynchronize, gave: Success, wanted: StreamCaptureUnsupported}
      - programs: [offence, stream]
        problems: [{kind: wrong_code, call: hipStreamQuery, gave: Success, wanted: an error}]
      - programs: [offence, stream]
        problems: [{kind: wrong_code, call: hipStreamQuery, gave: NotReady, wanted: StreamCaptureUnsupported}]

  - name: default-stream-is-taken-for-an-object
    reason: >-
      hipStreamUpdateCaptureDependencies crashes on the null stream and on hipStreamLegacy, and hipLaunchByPtr on
      hipStreamLegacy. It, hipHccModuleLaunchKernel and hipDrvLaunchKernelEx crash on hipStreamPerThread.
    severity: crash
    evidence: >-
      ihipStreamUpdateCaptureDependencies in hip_graph.cpp casts the handle and reads its capture status. hipLaunchByPtr
      in hip_platform.cpp tests it only for null before it reads its device.
    calls:
      - hipStreamUpdateCaptureDependencies(NULL, NULL, 0, hipStreamSetCaptureDependencies)
    expected: It gives IllegalState, as for any stream that is not capturing. The launch runs.
    authority: HIP's header lists IllegalState for the first, and defines hipStreamLegacy as a stream's handle.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [capture/default_streams/negative/capture_calls/call=update_dependencies]
        problems: [{kind: crash, call: hipStreamUpdateCaptureDependencies}]
      - leaves: [capture/default_streams/*/launch/call=hipconfigurecall/stream=legacy]
        problems: [{kind: crash, call: hipLaunchByPtr}]
      - programs: [refusal]
        problems: [{kind: crash, call: hipStreamUpdateCaptureDependencies}]
      - programs: [driver]
        problems: [{kind: crash, call: hipLaunchByPtr}, {kind: crash, call: hipHccModuleLaunchKernel}]
      - programs: [driver]
        versions: [7.2.53211]
        problems: [{kind: crash, call: hipDrvLaunchKernelEx}]

  - name: nodes-of-a-cyclic-graph-cannot-be-listed
    reason: hipGraphGetNodes refuses a graph that has a cycle, though hipGraphAddDependencies has let the cycle in.
    severity: refuses_valid
    evidence: In hip_graph.cpp it lists the nodes by Graph::TopologicalOrder, and fails when that does.
    calls:
      - hipGraphAddDependencies, with an edge that closes a cycle
      - hipGraphGetNodes(graph, nodes, &count)
    expected: It gives the nodes.
    authority: CUDA's behaviour. HIP's header puts no condition on the graph.
    workaround:
      advice: Use hipGraphGetEdges to find the cycle.
      script: manifests/workarounds/nodes-of-a-cyclic-graph-cannot-be-listed.yaml
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [graph/queries/positive/with_a_cycle]
        programs: [edit]
        calling: [hipGraphAddDependencies]
        problems: [{kind: wrong_code, call: hipGraphGetNodes, gave: InvalidValue, wanted: Success}]

  - name: generic-adder-frees-anything
    reason: hipGraphAddNode makes a free node for memory that no graph allocated.
    severity: accepts_invalid
    evidence: In hip_graph.cpp it asks only that the address lies in some allocation. hipGraphAddMemFreeNode asks more.
    calls:
      - hipMalloc(&address)
      - hipGraphAddNode, with the type hipGraphNodeTypeMemFree and that address
    expected: It gives InvalidValue.
    authority: CUDA's header, under cudaGraphAddMemFreeNode.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/memory/negative/invalid_generic_free]
        problems:
          - {kind: wrong_code, call: hipGraphAddNode, gave: Success, wanted: InvalidValue}
          - {kind: check, says: "`graph.nodes()?.is_empty()` does not hold"}
      - programs: [generic, memory, refusal]
        calling: [hipMalloc]
        problems: [{kind: wrong_code, call: hipGraphAddNode, gave: Success, wanted: an error}]

  - name: generic-setters-take-nulls
    reason: >-
      A generic setter that refuses a null kernel has already spoilt the node. Before 7.2.4 they also accept a null host
      function or event, or crash on it or on a null child.
    severity: crash
    evidence: >-
      The tests for null are in the typed setters of hip_graph.cpp, which the generic ones pass by.
      GraphKernelNode::SetParams frees the old arguments before it looks at the new function.
    calls:
      - hipGraphNodeSetParams(a kernel node), with func = NULL
      - hipGraphInstantiate(&exec, graph)
    expected: The setter is refused, and the graph runs as before.
    authority: CUDA's behaviour, and HIP's typed setters.
    cuda: passes
    platform: amd
    versions: *all
    unconfirmed_on_hardware: true
    failures:
      - leaves: [nodes/generic/negative/null_member/null=kernel/entry=set]
        versions: [7.2.53211]
        problems: [{kind: wrong_code, call: hipGraphInstantiate, gave: InvalidValue, wanted: Success}]
      - leaves:
          - nodes/generic/negative/null_member/null=host_function/entry=exec_set
          - nodes/generic/negative/null_member/null=*_event/entry=exec_set
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: wrong_code, call: hipGraphExecNodeSetParams, gave: Success, wanted: InvalidValue}]
      - leaves: [nodes/generic/negative/null_member/null=child/entry=exec_set]
        versions: [6.3.42134, 6.4.43484]
        problems: [{kind: crash, call: hipGraphExecNodeSetParams}]
      - leaves: [nodes/generic/negative/null_member/null=kernel/entry=exec_set]
        versions: [6.3.42134]
        intermittent: true
        corrupts_memory: true
        problems: [{kind: crash, call: hipGraphExecDestroy}]
      - leaves: [nodes/generic/negative/null_member/null=kernel/entry=set]
        versions: [6.4.43484]
        problems: [{kind: wrong_bytes, effect: nothing}]
      - leaves:
          - nodes/generic/negative/null_member/null=host_function/entry=set
          - nodes/generic/negative/null_member/null=*_event/entry=set
        versions: [6.4.43484]
        problems: [{kind: wrong_code, call: hipGraphNodeSetParams, gave: Success, wanted: InvalidValue}]
      - leaves:
          - nodes/generic/negative/null_member/null=child/entry=set
          - nodes/generic/negative/null_member/null=*_event/entry=exec_set
        versions: [6.4.43484]
        problems: [{kind: crash, call: hipGraphNodeSetParams}, {kind: crash, call: hipGraphExecNodeSetParams}]

  - name: node-priority-flag-is-forgotten
    reason: cudaGraphExecGetFlags returns 0 for an executable made with UseNodePriority.
    severity: wrong_code
    evidence: CUDA's header says that it returns the flags passed to instantiation, but for Upload.
    calls:
      - cudaGraphInstantiateWithFlags(&exec, graph, UseNodePriority)
      - cudaGraphExecGetFlags(exec)
    expected: It gives that flag.
    authority: CUDA's header.
    cuda: fails
    platform: nvidia
    versions: &cuda ["12.9", "13.0"]
    failures:
      - leaves:
          - graph/instantiate/positive/flags_read_back/flags=node_priority
          - graph/instantiate/positive/flags_of_the_params_read_back/flags=node_priority
        problems: [{kind: check, says: "`exec.flags()? == u64::from(flags)` does not hold"}]

  - name: graph-embedded-in-itself-crashes
    reason: cudaGraphAddChildGraphNode crashes when the child is the graph itself.
    severity: crash
    evidence: >-
      CUDA's header says that the child is cloned in this call, and names no such limit. Both AMD libraries pass.
    calls:
      - cudaGraphAddChildGraphNode(&node, graph, NULL, 0, graph)
    expected: A copy of the graph is embedded.
    authority: CUDA's header.
    cuda: fails
    platform: nvidia
    versions: *cuda
    failures:
      - leaves: [nodes/child/positive/is_a_copy/in_itself]
        problems: [{kind: crash, call: hipGraphAddChildGraphNode}]

  - name: buffer-position-counts-elements
    reason: >-
      In a copy node between an array and a buffer, the buffer's x position is multiplied by the size of the array's
      elements.
    severity: wrong_result
    evidence: >-
      CUDA's header says under cudaMemcpy3D that a pointer's element is one byte. The driver's form passes, and so do
      both AMD libraries.
    calls:
      - cudaGraphAddMemcpyNode from a buffer, at an x position, to an array of 4-byte elements
      - cudaGraphLaunch
    expected: The buffer's position counts bytes.
    authority: CUDA's header.
    cuda: fails
    platform: nvidia
    versions: *cuda
    failures:
      - leaves: [memcpy/arrays/positive/buffer_position_counts_bytes/form=runtime]
        problems: [{kind: wrong_bytes, effect: other}]

  - name: disabled-memset-drops-its-edges
    reason: >-
      What follows a disabled memset, in the graph or in the launch stream, can go ahead before the kernel that precedes
      it has ended.
    severity: wrong_result
    evidence: >-
      It was seen with driver 580.178.04. The same graph keeps its order with the memset enabled, or with an empty node
      or a disabled kernel in its place. One valid program that also updated a disabled memset ended in
      cudaErrorLaunchFailure. Its cause was not pursued, since that means making the GPU fault.
    calls:
      - build a line of a slow kernel, a memset and a kernel
      - cudaGraphInstantiate(&exec, graph)
      - cudaGraphNodeSetEnabled(exec, memset, 0)
      - cudaGraphLaunch(exec, stream)
    expected: The second kernel starts when the first has ended.
    authority: CUDA's header, under cudaGraphNodeSetEnabled, says that a disabled node acts as an empty one.
    cuda: fails
    platform: nvidia
    versions: *cuda
    faults_with: [memset, disable]
    failures:
      - leaves: [golden/bundles/positive/replays/bundle=disabled_memset]
        problems: [{kind: wrong_runs, effect: too_little}]
      - programs: [memset, disable]
        problems:
          - {kind: missing_order}
          - {kind: wrong_runs, effect: too_little}
          - {kind: wrong_bytes, effect: other}

  - name: cloning-and-printing-are-quadratic
    reason: >-
      cudaGraphClone and cudaGraphDebugDotPrint take about 60 times as long for eight times the nodes, which is more
      than this suite's bound on growth.
    severity: difference
    evidence: >-
      From 4,000 to 32,000 nodes a clone goes from 2 ms to 144 ms. Instantiating and updating the same graphs scale with
      their size.
    calls:
      - build a graph of 32,000 nodes
      - cudaGraphClone(&clone, graph)
    expected: This suite asks that the time grow about as the graph does.
    authority: Neither vendor promises that, and the times are short.
    cuda: fails
    platform: nvidia
    versions: *cuda
    failures:
      - leaves:
          - graph/scale/positive/growth_is_not_quadratic/shape=*/walk=clone
          - graph/scale/positive/growth_is_not_quadratic/shape=*/walk=print
        intermittent: true
        problems: [{kind: check, says: the time grows faster than the graph}]
      - leaves: [graph/costs/positive/of_a_copy]
        subcases: [hipGraphClone, hipGraphDebugDotPrint]
        intermittent: true
        problems:
          - {kind: check, says: the time grows faster than the graph}
          - {kind: check, says: the time grows far faster than the graph}

  - name: instantiating-a-fan-is-quadratic
    reason: cudaGraphInstantiate takes about 20 times as long for a fan of kernels that is four times as wide.
    severity: difference
    evidence: >-
      From 2,048 to 8,192 nodes it goes from 0.1 s to 2.3 s. A chain of diamonds has a smaller quadratic part, which can
      pass the limit on a busy machine. In a plain CUDA program on an H200 it takes 4.3, 31 and 276 ms for 2,048, 8,192
      and 32,768 nodes, where a line takes 2.0, 11 and 62.
    calls:
      - build a root, 8,190 kernels that follow it, and a node that follows them all
      - cudaGraphInstantiate(&exec, graph)
    expected: This suite asks that the time grow about as the graph does.
    authority: Neither vendor promises that.
    cuda: fails
    platform: nvidia
    versions: *cuda
    failures:
      - leaves:
          - graph/costs/positive/of_an_executable/of=fan_of_kernels
          - graph/costs/positive/of_an_executable/of=diamonds_of_kernels
        subcases: [hipGraphInstantiate]
        intermittent: true
        problems:
          - {kind: check, says: the time grows faster than the graph}
          - {kind: check, says: the time grows far faster than the graph}

  - name: capture-outlives-its-green-context
    reason: >-
      When a green context is destroyed while one of its streams is a fork of a capture, cudaDeviceSynchronize is
      refused from then on, though the capture has been ended and the stream destroyed.
    severity: refuses_valid
    evidence: >-
      It gives cudaErrorStreamCaptureUnsupported, as if the fork were still capturing. Seen with the forward-compatible
      driver 595.45.04.
    calls:
      - cudaStreamBeginCapture(A), and fork a stream of a green context from it
      - cudaExecutionCtxDestroy(context)
      - cudaStreamEndCapture(A), which reports the invalidation
      - cudaStreamDestroy(fork)
      - cudaDeviceSynchronize()
    expected: It succeeds, since no capture is open.
    authority: >-
      CUDA's header, under cudaExecutionCtxDestroy: the captures are invalidated, and the streams can be destroyed.
    cuda: fails
    platform: nvidia
    versions: ["13.2"]
    failures:
      - leaves: [context/green/negative/ends_in_a_capture]
        problems: [{kind: wrong_code, call: hipDeviceSynchronize, gave: StreamCaptureUnsupported, wanted: Success}]
