format: 1
steps:
- {do: host_memory, name: source, size: 16}
- {do: write, to: source, side: host, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&data'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNode1D, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, dst: data, src: source, bytes: 16, kind: hipMemcpyDefault}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: host, size: 16, holds: {words: [1, 2, 3, 4]}}
