format: 1
steps:
- {do: call, function: hipSetDevice, arguments: {device: peer}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&far'}}
- {do: write, to: far, side: device, data: {fill: 1, size: 16}}
- {do: call, function: hipSetDevice, arguments: {device: device}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&near'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNode1D, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, dst: near, src: far, bytes: 4, kind: hipMemcpyDeviceToDevice}, outputs: {node: '&fetch'}}
- {do: call, function: hipGraphAddMemcpyNodeToSymbol, arguments: {node: unwritten, graph: graph, dependencies: [fetch], count: 1, symbol: cts_global, src: near, bytes: 4, offset: 0, kind: hipMemcpyDeviceToDevice}, outputs: {node: '&store'}}
- {do: call, function: hipGraphAddMemcpyNodeFromSymbol, arguments: {node: unwritten, graph: graph, dependencies: [store], count: 1, dst: near+8, symbol: cts_global, bytes: 4, offset: 0, kind: hipMemcpyDeviceToDevice}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: near+8, side: device, size: 4, holds: {words: [16843009]}}
