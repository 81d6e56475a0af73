format: 1
steps:
- {do: host_memory, name: plain, size: 64}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 64, flags: 0}, outputs: {address: '&pinned'}}
- {do: write, to: pinned, side: host, data: {ramp: 1, size: 64}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 64}, outputs: {address: '&data'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNode1D, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, dst: data, src: plain, bytes: 64, kind: hipMemcpyHostToDevice}, outputs: {node: '&copy'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&first'}}
- {do: call, function: hipGraphMemcpyNodeSetParams1D, arguments: {node: copy, dst: data, src: pinned, bytes: 64, kind: hipMemcpyHostToDevice}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: data, side: device, size: 64, holds: {ramp: 1, size: 64}}
