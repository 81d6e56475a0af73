# Why some injected faults are noticed by no leaf. docs/architecture.md describes the faults.
# `beyond_reach` marks those that no test could notice without Vulkan, or without refusing a correct runtime.
format: 1
survivors:
  - reason: >-
      A valid call needs a semaphore from Vulkan.
    beyond_reach: true
    faults:
      - "*Semaphores*"

  - reason: >-
      A pitched pointer's `xsize` has no effect on a copy, and CUDA's getter does not return it.
    beyond_reach: true
    faults:
      - "*.xsize"
      - "*.xsize_unwritten"

  - reason: >-
      The field has one valid value, zero, and no document says that another is refused.
    beyond_reach: true
    faults:
      - "*LOD"
      - "*memcpy.flags"
      - "*win32SecurityAttributes"
      - "hipCtxEnablePeerAccess/*_flags"

  - reason: >-
      HIP's header says that edge data is not supported, and must be null.
    beyond_reach: true
    faults:
      - "hipStreamBeginCaptureToGraph/*_edges.*"

  - reason: >-
      An upload has no effect that can be seen, in whichever stream it is made.
    beyond_reach: true
    faults:
      - "hipGraphUpload/ignores_stream"
      - "hipGraphInstantiateWithParams/ignores_params.uploadStream"

  - reason: >-
      A batch's context changes nothing on one device, and a direction nothing for memory that the runtime knows.
    beyond_reach: true
    faults:
      - "*BatchMemOp*/ignores_params.ctx"
      - "*.kind"

  - reason: >-
      HIP's header promises nothing about the error node and the log, even when instantiation fails.
    beyond_reach: true
    faults:
      - "hipGraphInstantiate/*_error_node*"
      - "hipGraphInstantiate/*_log*"

  - reason: >-
      hip-tests lets these calls on a context be unsupported, so no leaf asks more of them than to work or to say so.
    faults:
      - "hipCtxCreate/*_flags"
      - "hipCtxGetApiVersion/*"
      - "hipCtxGetFlags/*"
      - "hipCtxGetCacheConfig/*"
      - "hipCtxSetCacheConfig/*"
      - "hipCtxSetSharedMemConfig/*"
      - "hipCtxSynchronize/*"
      - "hipDevicePrimaryCtx*_flags*"

  - reason: >-
      Only a destroyed or made-up context could be refused, and the use of one is undefined.
    beyond_reach: true
    faults:
      - "hipCtxSetCurrent/gives_another_error"
      - "hipCtxSetCurrent/accepts_what_was_refused"

  - reason: >-
      No leaf gives this field another value, since HIP's documents do not say what it does in a graph.
    faults:
      - "hipGraphAddMemAllocNode/ignores_params.poolProps.handleTypes"
      - "hipGraphAddMemAllocNode/ignores_params.poolProps.maxSize"
      - "hipGraphAddNode/ignores_params.alloc.poolProps.handleTypes"
      - "hipGraphAddNode/ignores_params.alloc.poolProps.maxSize"

  - reason: >-
      An allocation or a free node cannot be changed, whatever parameters the generic setters are given.
    beyond_reach: true
    faults:
      - "hipGraph*NodeSetParams/*_params.alloc.*"
      - "hipGraph*NodeSetParams/*_params.free"

  - reason: >-
      The model shows a lost edge only in some of its seeded orders, and one leaf alone meets this fault.
    platform: reference
    faults:
      - hipGraphInstantiateWithParams/loses_an_edge_of_a_captured_graph

  - reason: >-
      The leaves that catch it on the reference already fail on AMD's library, for a known defect.
    platform: amd
    faults:
      - "hipGraphKernelNode?etAttribute/*.priority*"
      - "hipGraphExecNodeSetParams/ignores_params.graph"
      - "hipGraphExecMemcpyNodeSetParamsToSymbol/does_nothing_after_an_update"
      - "hipDrvGraphExecMemcpyNodeSetParams/does_nothing_after_an_update"
      - "hipGraphExecKernelNodeSetParams/does_nothing_while_disabled"
      - "hipCtxCreate/accepts_what_was_refused"
      - "hipCtxCreate/gives_another_error"
      - "hipCtxGetCurrent/accepts_what_was_refused"
      - "hipCtxGetCurrent/gives_another_error"
      - "hipCtxGetSharedMemConfig/accepts_what_was_refused"
      - "hipCtxGetSharedMemConfig/gives_another_error"

  - reason: >-
      AMD's own function does nothing and refuses nothing.
    platform: amd
    beyond_reach: true
    faults:
      - "hipCtx*ablePeerAccess/*"
      - "hipDevicePrimaryCtxReset/*"

  - reason: >-
      AMD's counters fall without a trim once the memory is freed, so no leaf sees what a trim does.
    platform: amd
    faults:
      - "hipDeviceGraphMemTrim/perturbs_device"
      - "hipDeviceGraphMemTrim/does_nothing_on_another_thread"
