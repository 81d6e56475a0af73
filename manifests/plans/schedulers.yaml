# Order and graph memory under each switch of AMD's schedulers. A version ignores the switches that it lacks.
format: 1
specs: [graph/order, graph/launch/positive, nodes/memory/positive]
timeout: 15
settings:
  - env: {}

  # The classic scheduler: by the first variable in 7.2, and by the second in 10.0.
  - env: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0, DEBUG_HIP_GRAPH_CLASSIC_PATH: 1}
    specs: &order [graph/order, graph/launch]
  # Segments for every graph in 7.2, and depth first in 10.0.
  - {env: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 2}, specs: *order}
  # Round robin in 10.0, and its own choice but with no graph collapsed onto one stream.
  - {env: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 1}, specs: *order}
  - {env: {DEBUG_HIP_GRAPH_MIN_OVERLAP: 0}, specs: *order}
  # No recorded packets in 6.
  - {env: {DEBUG_CLR_GRAPH_PACKET_CAPTURE: 0}, specs: *order}

  # Streams for a graph, and the hardware queues that they share. Both are 4 by default.
  - {env: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 1}, specs: *order}
  - {env: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 2}, specs: *order}
  - {env: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 8, GPU_MAX_HW_QUEUES: 8}, specs: *order}
  - {env: {GPU_MAX_HW_QUEUES: 2}, specs: *order}
  # In 6, no streams means the scheduler before the classic one.
  - env: {DEBUG_HIP_FORCE_GRAPH_QUEUES: 0}
    specs: [graph/launch/positive/keeps_every_edge, graph/order/positive/fans, graph/order/positive/of_a_deep_graph]
  # One queue, in which siblings may overlap. It takes the classic scheduler.
  - env:
      DEBUG_HIP_FORCE_ASYNC_QUEUE: 1
      DEBUG_HIP_FORCE_GRAPH_QUEUES: 1
      DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0
      DEBUG_HIP_GRAPH_CLASSIC_PATH: 1
    specs: *order

  # A thread for each stream, as on Windows. Recorded packets go round that thread, so they are off. Without the last two
  # variables, 7.2.4 may hang, crash or return early from hipMemcpy in any leaf.
  - env:
      AMD_DIRECT_DISPATCH: 0
      DEBUG_CLR_GRAPH_PACKET_CAPTURE: 0
      DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0
      DEBUG_HIP_GRAPH_CLASSIC_PATH: 1
      DEBUG_HIP_DYNAMIC_QUEUES: 0
      AMD_SERIALIZE_COPY: 2
    specs:
      - graph/launch/positive/keeps_every_edge
      - graph/order/positive/within_the_stream
      - graph/order/*deep*
      - graph/order/*long_branches*

  # Graph memory without virtual addresses.
  - {env: {HIP_MEM_POOL_USE_VM: 0}, specs: [nodes/memory]}
