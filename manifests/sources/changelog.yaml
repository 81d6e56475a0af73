# Entries of HIP's changelog. A name starts with the release. docs/writing-a-case.md describes the format.
format: 1
documents:
  - release: "7.2.4"
    url: https://github.com/ROCm/rocm-systems/blob/rocm-7.2.4/projects/clr/CHANGELOG.md
    sources:
      6.3.2/user-objects:
        says: An executable is released in step with its stream, so that a user object behaves as it does on CUDA.
        leaves:
          - graph/user_objects/positive/outlives_its_graph
          - graph/user_objects/positive/many_outlive_their_graph
          - graph/user_objects/positive/nothing_else_holds_on
          - workloads/rccl/positive/plan_lives_with_the_graph
      7.0/last-error:
        says: hipGetLastError now gives the thread's last real error.
        leaves: [api/errors/negative/last_error/stays]
      7.0/free-null:
        says: hipFreeAsync now takes null.
        leaves: [nodes/memory/positive/free_null_async]
      7.0/destroyed-streams:
        says: Until now the calls that it lists gave this code for an invalid stream.
        codes: [ContextIsDestroyed]
        leaves: [api/errors/negative/destroyed_stream]
        except: [api/errors/negative/destroyed_stream/call=end_capture]
      7.0/refused-in-a-capture:
        says: >-
          Six calls now give this code during a capture, and hipMallocManaged and hipMemAdvise do unless it is relaxed.
        codes: [StreamCaptureUnsupported]
        leaves: [capture/offences/negative/announced_in_7, capture/offences/negative/managed_memory]
      7.0/capture-checks:
        says: hipEventQuery and hipStreamAddCallback now check for captures, and give the codes that CUDA does.
        leaves:
          - capture/offences/negative/announced_in_7/call=add_callback
          - capture/modes/*/call=event_query
          - capture/calls/positive/captured/call=hipstreamaddcallback*
          - workloads/pytorch/positive/with_a_watchdog
      7.0.2/partial-block:
        says: Fixes a captured launch whose grid is no multiple of its block.
        leaves:
          - capture/replay/positive/extended_launch/threads=partial_block
          - workloads/miopen/positive/driver/sized=partial_group
      7.1/joined-forks:
        says: Fixes a crash when a fork joins a stream that did not begin the capture.
        leaves:
          - capture/forks/positive/patterns/nested
          - capture/forks/positive/patterns/back_through_a_fork
          - capture/scripts/positive/match_the_model
      7.1/legacy-stream:
        says: Work for the legacy stream during a capture now gives an error, as on CUDA.
        leaves: [capture/offences/negative/null_stream_beside_a_blocking_stream/call=memset_async]

  - release: "003129d5b7"
    url: https://github.com/ROCm/rocm-systems/blob/003129d5b7/projects/clr/CHANGELOG.md
    sources:
      7.13/child-crash:
        says: Fixes a crash in launching a graph with a child.
        leaves:
          - graph/order/positive/with_a_part_in_a_child
          - graph/histories/positive/of_a_graph/*/embedded
          - graph/programs/positive/seeded/feature=child
      7.14/child-order:
        says: Fixes the missing order around a child node when a graph runs on several streams.
        leaves:
          - graph/order/positive/between_kinds/from=child
          - graph/order/positive/with_a_part_in_a_child
          - graph/order/positive/child_on_a_branch
      7.14/invalidated-capture:
        says: Fixes a stream that stayed invalidated after the end of its capture.
        leaves: [capture/status/negative/origin_after_invalidation]
      7.14/rows-of-plain-memory:
        says: Fixes the refusal of a memset of several rows in memory from hipMalloc, in updates too.
        leaves: [nodes/memset/positive/updates_rows_of_plain_memory]
      7.14/escaping-allocations:
        says: Fixes captured allocations that did not outlive their graph and executable.
        leaves: [nodes/memory/positive/outlives_its_graph, nodes/lifetimes/positive/outlives_graph_and_executable]
      7.14/threads:
        says: Fixes the loss of nodes when threads build graphs at the same time.
        leaves:
          - graph/lifetime/positive/built_by_many_threads
          - graph/threads/positive/each_with_its_own_graphs
          - workloads/xla/positive/from_many_threads
      7.15.0/memory-operations:
        says: A stream's waits for values, writes and batches are now captured as nodes.
        leaves: [capture/replay/positive/memory_operations]
      7.17.0/cycle-of-forks:
        says: Fixes a crash at the end of a capture whose streams had waited for each other in a circle.
        leaves:
          - capture/forks/positive/patterns/self_waits
          - capture/forks/positive/patterns/back_through_a_fork
          - capture/scripts/positive/match_the_model/waits=for_any_stream
