format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 20}, outputs: {address: '&clock'}}
- {do: write, to: clock, side: device, data: {fill: 0, size: 20}}
- {do: counter, name: old}
- {do: counter, name: new}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {func: cts_stamp, gridDim: {x: 1, y: 1, z: 1}, blockDim: {x: 1, y: 1, z: 1}, kernelParams: [clock, clock+4, 3000, null]}}, outputs: {node: '&slow'}}
- {do: call, function: hipGraphAddHostNode, arguments: {node: unwritten, graph: graph, dependencies: [slow], count: 1, params: {fn: count_call, userData: old}}, outputs: {node: '&host'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: call, function: hipGraphExecHostNodeSetParams, arguments: {exec: exec, node: host, params: {fn: count_call, userData: new}}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: expect_calls, counter: old, times: 1}
- {do: expect_calls, counter: new, times: 1}
