format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 36}, outputs: {address: '&clock'}}
- {do: write, to: clock, side: device, data: {fill: 0, size: 36}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_stamp, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [clock, clock+4, 3000, null]}}, outputs: {node: '&slow'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: [slow], count: 1}}
- {do: call, function: hipGraphAddMemcpyNode1D, arguments: {node: unwritten, graph: graph, dependencies: [slow], count: 1, dst: data, src: data+8, bytes: 4, kind: hipMemcpyDeviceToDevice}, outputs: {node: '&copy'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [copy], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+20, 0, null]}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphNodeSetEnabled, arguments: {exec: exec, node: copy, enabled: 0}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: expect_order, first: {at: clock+4, node: slow}, then: {at: clock+20, node: last}}
