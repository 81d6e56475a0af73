format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 20}, outputs: {address: '&clock'}}
- {do: write, to: clock, side: device, data: {fill: 0, size: 20}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&first'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&second'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&event'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_affine, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [data, 1, 10, 1]}}, outputs: {node: '&a'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [a], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+4, 3000, null]}}, outputs: {node: '&slow'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [slow], count: 1, params: {func: cts_affine, gridDim: *one, blockDim: *one, kernelParams: [data, 1, 10, 2]}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: first}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: first}}
- {do: call, function: hipStreamWaitEvent, arguments: {stream: second, event: event, flags: 0}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: second}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: read, from: data, side: device, size: 4, holds: {words: [1212]}}
