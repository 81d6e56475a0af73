format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 52}, outputs: {address: '&buffer1'}}
- {do: write, to: buffer1, side: device, data: {fill: 0, size: 52}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream1'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph1'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph2'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph2, dependencies: null, count: 0, params: {func: cts_mix, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [buffer1, buffer1+4, null, null, 0, 0, null]}}, outputs: {node: '&node1'}}
- {do: call, function: hipGraphAddChildGraphNode, arguments: {node: unwritten, graph: graph2, dependencies: null, count: 0, child: graph1}, outputs: {node: '&node2'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph2, dependencies: [node1], count: 1, params: {func: cts_mix, gridDim: *one, blockDim: *one, kernelParams: [buffer1, buffer1+20, null, null, 0, 0, null]}}, outputs: {node: '&node3'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph2, dependencies: [node1], count: 1, params: {func: cts_stamp, gridDim: *one, blockDim: *one, kernelParams: [buffer1, buffer1+36, 3000, null]}}, outputs: {node: '&node4'}}
- {do: call, function: hipGraphInstantiate, arguments: {exec: unwritten, graph: graph2, error_node: null, log: null, log_size: 0}, outputs: {exec: '&exec1'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec1, stream: stream1}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream1}}
- {do: expect_runs, stamp: {at: buffer1+36, node: d}, times: 1}
