# Defects seen in vendors' runtimes. docs/expectations.md describes the format.
# Source files are those of ROCm/clr at rocm-6.3.3. "The H100 passes" means with CUDA 13.0 and 12.9.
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
    evidence: GraphDrvMemcpyNode::EnqueueCommands in hip_graph_internal.hpp calls ihipHtoHMemcpy so. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: bytes are wrong
        leaves:
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=pitched
          - memcpy/drv/positive/copies/from=pageable/to=pageable/layout=offset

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
          - context/stack/negative/create/null_result
          - context/stack/negative/null_result/get_current

  - name: context-on-a-bad-device-has-the-wrong-code
    reason: hipCtxCreate refuses a device that does not exist with InvalidValue, where CUDA gives InvalidDevice.
    evidence: In hip_context.cpp the primary-context functions give InvalidDevice for the same mistake. The H100 passes.
    platform: amd
    versions: *both
    unconfirmed_on_hardware: true
    failures:
      - status: fail
        message: gave InvalidValue, wanted InvalidDevice
        leaves: [context/stack/negative/create/device_past_the_last]
