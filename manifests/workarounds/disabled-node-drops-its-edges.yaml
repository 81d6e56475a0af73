format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 68}, outputs: {address: '&clock'}}
- {do: write, to: clock, side: device, data: {fill: 0, size: 68}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_stamp, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [clock, clock+4, 3000, null]}}, outputs: {node: '&slow'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [slow], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+20, 0, null]}}, outputs: {node: '&idle'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: [idle], count: 1}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [idle], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+36, 0, null]}}}
- {do: note, text: Many short branches.}
- do: repeat
  times: 16
  steps:
  - {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphNodeSetEnabled, arguments: {exec: exec, node: idle, enabled: 0}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: expect_order, first: {at: clock+4, node: slow}, then: {at: clock+36, node: last}}
