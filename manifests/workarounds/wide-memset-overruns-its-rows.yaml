format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 512}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 512}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data, value: 7, elementSize: 4, width: 3, height: 1, pitch: 0}}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data+256, value: 7, elementSize: 4, width: 3, height: 1, pitch: 0}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 16, holds: {words: [7, 7, 7, 0]}}
- {do: read, from: data+256, side: device, size: 16, holds: {words: [7, 7, 7, 0]}}
