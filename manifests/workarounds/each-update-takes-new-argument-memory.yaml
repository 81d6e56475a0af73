format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_affine, gridDim: {x: 1, y: 1, z: 1}, blockDim: {x: 1, y: 1, z: 1}, kernelParams: [null, 0, 3, 1]}}}
- do: expect_no_leak
  of: mapped_memory
  steps:
  - {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
  - {do: call, function: hipGraphExecUpdate, arguments: {exec: exec, graph: graph, error_node: unwritten, result: unwritten}}
  - {do: call, function: hipGraphExecDestroy, arguments: {exec: exec}}
