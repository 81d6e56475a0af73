format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipCtxGetCurrent, arguments: {context: unwritten}, outputs: {context: '&context'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddBatchMemOpNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {ctx: context, count: 1, paramArray: [{writeValue: {operation: hipStreamMemOpWriteValue32, address: data, value64: 1}}]}}, outputs: {node: '&node'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphExecBatchMemOpNodeSetParams, arguments: {exec: exec, node: node, params: {ctx: context, count: 1, paramArray: [{writeValue: {operation: hipStreamMemOpWriteValue32, address: data, value64: 2}}]}}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [2]}}
