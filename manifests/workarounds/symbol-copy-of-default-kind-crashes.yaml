format: 1
steps:
- {do: host_memory, name: plain, size: 64}
- {do: write, to: plain, side: host, data: {ramp: 1, size: 64}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNodeToSymbol, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, symbol: cts_global, src: plain, bytes: 64, offset: 0, kind: hipMemcpyHostToDevice}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: call, function: hipGetSymbolAddress, arguments: {address: unwritten, symbol: cts_global}, outputs: {address: '&variable'}}
- {do: read, from: variable, side: device, size: 64, holds: {ramp: 1, size: 64}}
