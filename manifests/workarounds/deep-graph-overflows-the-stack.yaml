format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeRelaxed}}
- do: repeat
  times: 5000
  steps:
  - {do: call, function: hipLaunchKernel, arguments: {kernel: cts_nothing, grid: &one {x: 1, y: 1, z: 1}, block: *one, arguments: null, shared_bytes: 0, stream: stream}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: *one, block: *one, arguments: [data, 1, 10, 7], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: start_thread, name: roomy, stack: 67108864}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}, thread: roomy}
- {do: join_thread, name: roomy}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [7]}}
