format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 68}, outputs: {address: '&clock'}}
- {do: write, to: clock, side: device, data: {fill: 0, size: 68}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}, outputs: {node: '&root'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [root], count: 1, params: {func: cts_stamp, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [clock, clock+20, 0, null]}}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [root], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+36, 0, null]}}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [root], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [clock, clock+52, 0, null]}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_stamp, grid: *one, block: *one, arguments: [clock, clock+4, 3000, null], shared_bytes: 0, stream: stream}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: expect_order, first: {at: clock+4, node: earlier work}, then: {at: clock+20, node: branch 1}}
- {do: expect_order, first: {at: clock+4, node: earlier work}, then: {at: clock+36, node: branch 2}}
- {do: expect_order, first: {at: clock+4, node: earlier work}, then: {at: clock+52, node: branch 3}}
