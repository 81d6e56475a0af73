format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 4}, outputs: {address: '&data'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_allocate, grid: {x: 1, y: 1, z: 1}, block: {x: 1, y: 1, z: 1}, arguments: [data, 1], shared_bytes: 0, stream: stream}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_allocate, gridDim: {x: 1, y: 1, z: 1}, blockDim: {x: 1, y: 1, z: 1}, kernelParams: [data, 7]}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&first'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: data, side: device, size: 4, holds: {words: [7]}}
