format: 1
steps:
- {do: call, function: hipMalloc3D, arguments: {pitched: unwritten, extent: {width: 256, height: 2, depth: 2}}, outputs: {pitched: {ptr: '&data'}}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data, value: 1, elementSize: 1, width: 4, height: 2, pitch: 256}}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data+512, value: 1, elementSize: 1, width: 4, height: 2, pitch: 256}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data+256, side: device, size: 4, holds: {words: [16843009]}}
- {do: read, from: data+768, side: device, size: 4, holds: {words: [16843009]}}
