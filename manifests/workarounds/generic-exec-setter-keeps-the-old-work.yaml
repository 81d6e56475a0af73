format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&old'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: old, dependencies: null, count: 0, params: {func: cts_affine, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [data, 1, 10, 1]}}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&new'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: new, dependencies: null, count: 0, params: {func: cts_affine, gridDim: *one, blockDim: *one, kernelParams: [data, 1, 10, 2]}}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddChildGraphNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, child: old}, outputs: {node: '&child'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphExecChildGraphNodeSetParams, arguments: {exec: exec, node: child, child: new}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [2]}}
