# Sections of HIP's guide. A name starts with the section. docs/writing-a-case.md describes the format.
format: 1
documents:
  - release: "1bd764cf2e"
    url: https://github.com/ROCm/rocm-systems/blob/1bd764cf2e/projects/hip/docs/how-to/hip_runtime_api/hipgraph.rst
    sources:
      using-hip-graphs/order:
        at: "#using-hip-graphs"
        says: >-
          A launch runs all of a graph's operations and respects its edges, whether the nodes are kernels, copies,
          memsets, host functions, events, empty nodes or nested graphs.
        leaves:
          - golden/bundles
          - graph/order
          - graph/programs
          - graph/replay
          - graph/scale
          - graph/launch/positive/keeps_every_edge
          - graph/launch/positive/sees_new_inputs
          - graph/launch/positive/same_by_each_route
          - graph/launch/positive/on_the_second_device
          - graph/edges/positive/added_later
          - graph/edges/positive/rewired
          - graph/repetition/positive/every_form_keeps_edges
          - graph/threads/positive/launching_at_once
          - nodes/empty
          - nodes/child/positive/run_in_order
          - nodes/child/positive/keeps_every_edge
          - nodes/host/positive/runs_in_order
          - nodes/host/positive/is_ordered_with_the_device
          - nodes/host/positive/sees_a_kernels_writes
          - workloads/kokkos
          - workloads/xla
      using-hip-graphs/stream:
        at: "#using-hip-graphs"
        says: A launch goes into a stream as any other call does.
        leaves:
          - graph/launch/positive/is_ordered_with_its_stream
          - graph/launch/positive/back_to_back
          - graph/launch/positive/per_thread_form
          - graph/launch/positive/across_devices
          - graph/order/positive/within_the_stream
          - graph/order/positive/stream_synchronize_covers_every_leaf
          - graph/order/positive/with_blocking_streams
          - graph/order/positive/in_another_devices_stream
          - graph/order/positive/after_the_last_launch
          - graph/repetition/positive/launches
          - workloads/kokkos
      using-hip-graphs/template:
        at: "#using-hip-graphs"
        says: >-
          A graph is a template. What runs is an executable that is instantiated from it, and each launch replays that
          one's operations.
        leaves:
          - graph/instantiate/positive/is_a_snapshot
          - graph/copies/positive/graphs_share_nothing
          - graph/copies/positive/executable_outlives_its_graph
          - graph/histories/positive/of_an_executable
          - graph/histories/positive/of_a_graph/*/instantiated
          - graph/replay/positive/runs_only_when_launched
          - graph/replay/positive/counts_its_launches
          - graph/replay/positive/thousands_queued
      memory-management:
        at: "#memory-management"
        says: >-
          Graph memory lives from its allocation node until a free node, in that graph or another, or until hipFree or
          hipFreeAsync. The nodes between can use it.
        leaves:
          - nodes/lifetimes/positive
          - nodes/memory/positive/allocate_use_free
          - nodes/memory/positive/freed_elsewhere
          - nodes/memory/positive/outlives_its_graph
          - nodes/memory/positive/many_allocations
          - nodes/generic/positive/allocates
          - graph/programs/positive/seeded/feature=memory
          - golden/bundles/positive/replays/bundle=allocation_*
      capture-graphs-from-a-stream:
        at: "#capture-graphs-from-a-stream"
        says: >-
          From the start of a capture to its end, what is given to the stream does not run. It becomes nodes, which run
          when the graph is launched.
        leaves:
          - capture/calls/positive/captured
          - capture/calls/positive/on_any_memory
          - capture/calls/positive/on_pitched_memory
          - capture/calls/positive/timed_launch
          - capture/replay/positive/line
          - capture/replay/positive/fork_and_join
          - capture/replay/positive/mixed_work
          - capture/replay/positive/nothing
          - capture/replay/positive/again
          - capture/replay/positive/extended_launch
          - capture/replay/positive/per_thread_forms
          - capture/forms/positive/often_and_long
          - capture/forms/positive/work_from_any_thread
          - capture/forks/positive
          - capture/scripts/positive
          - capture/modes/positive/ended_captures_forbid_nothing
          - graph/routes/positive/same_effect/*/captured
          - graph/routes/positive/captured_and_carried
          - graph/routes/positive/odd_pitches
          - graph/arguments/positive/variables_are_reused/captured
          - graph/launch/positive/same_by_each_route/captured
          - graph/scale/positive/long_capture
          - nodes/provisions/positive/cooperative/way=captured
          - workloads/pytorch
          - workloads/miopen
          - libraries/probe/positive/runs/probe=pytorch
        except:
          - capture/calls/positive/captured/call=hipstreamget*
          - capture/calls/positive/captured/call=hipstreamquery*
          - capture/calls/positive/captured/call=hipstreamsynchronize*
      capture-graphs-from-a-stream/synchronous-calls:
        at: "#capture-graphs-from-a-stream"
        says: Synchronous calls such as hipMalloc and hipMemcpy fail while a stream is captured.
        leaves:
          - capture/modes/negative/refused/call=malloc
          - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memcpy
          - capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset

  - release: "973ca35f93"
    url: https://github.com/ROCm/HIP/blob/973ca35f93/docs/
    sources:
      host-side-execution:
        at: understand/programming_model.rst#host-side-execution
        says: >-
          A stream is first in, first out, and each command sees the effects of those before it. Several threads may
          feed streams at once, and an event orders one stream after another.
        leaves:
          - graph/launch/positive/is_ordered_with_its_stream
          - graph/launch/positive/back_to_back
          - graph/order/positive/within_the_stream
          - graph/order/positive/stream_synchronize_covers_every_leaf
          - graph/order/positive/after_the_last_launch
          - graph/replay/positive/reads_fresh_data
          - graph/threads
          - capture/scripts/positive
          - capture/forks/positive/patterns
          - capture/forks/positive/by_many_threads
          - capture/forms/positive/work_from_any_thread
          - workloads/pytorch/positive/with_a_backward_thread
      use-of-per-thread-default-stream:
        at: how-to/programming_manual.md#use-of-per-thread-default-stream
        says: >-
          Each thread has a default stream of its own, which a program can name or make the default. Being a blocking
          stream, it synchronizes with the null stream.
        leaves:
          - graph/launch/positive/per_thread_form
          - graph/order/positive/with_blocking_streams
          - capture/replay/positive/per_thread_forms
      additional-information:
        at: how-to/hip_porting_driver_api.rst#additional-information
        says: The runtime makes a primary context by itself, and makes it current when no other is.
        leaves: [context/primary/positive/is_the_devices_own]
