format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}, outputs: {node: '&root1'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_affine, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [data, 1, 10, 1]}}, outputs: {node: '&kernel1'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data+4, value: 1, elementSize: 4, width: 1, height: 1, pitch: 0}}, outputs: {node: '&fill1'}}
- {do: call, function: hipGraphAddDependencies, arguments: {graph: graph, from: [root1, root1], to: [kernel1, fill1], count: 2}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&second'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: second, dependencies: null, count: 0}, outputs: {node: '&root2'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: second, dependencies: null, count: 0, params: {func: cts_affine, gridDim: *one, blockDim: *one, kernelParams: [data, 1, 10, 2]}}, outputs: {node: '&kernel2'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: second, dependencies: null, count: 0, params: {dst: data+4, value: 2, elementSize: 4, width: 1, height: 1, pitch: 0}}, outputs: {node: '&fill2'}}
- {do: call, function: hipGraphAddDependencies, arguments: {graph: second, from: [root2, root2], to: [kernel2, fill2], count: 2}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphExecUpdate, arguments: {exec: exec, graph: second, error_node: unwritten, result: unwritten}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 8, holds: {words: [2, 2]}}
