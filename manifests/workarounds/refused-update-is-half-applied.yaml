format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_affine, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [data, 1, 10, 1]}}, outputs: {node: '&a'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: [a], count: 1, params: {func: cts_affine, gridDim: *one, blockDim: *one, kernelParams: [data, 1, 10, 2]}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&second'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: second, dependencies: null, count: 0, params: {func: cts_affine, gridDim: *one, blockDim: *one, kernelParams: [data, 1, 10, 3]}}, outputs: {node: '&b'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: second, dependencies: [b], count: 1}}
- {do: call, function: hipGraphExecUpdate, arguments: {exec: exec, graph: second, error_node: unwritten, result: unwritten}, code: hipErrorGraphExecUpdateFailure}
- {do: call, function: hipGraphExecDestroy, arguments: {exec: exec}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [12]}}
