format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&keeper'}}
- {do: call, function: hipGraphAddMemAllocNode, arguments: {node: unwritten, graph: keeper, dependencies: null, count: 0, params: {poolProps: {allocType: hipMemAllocationTypePinned, location: {type: hipMemLocationTypeDevice, id: device}}, bytesize: 256}}, outputs: {node: '&kept', params: {dptr: '&data'}}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: keeper, dependencies: [kept], count: 1, params: {dst: data, value: 7, elementSize: 4, width: 1, height: 1, pitch: 0}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: keeper, flags: 0}, outputs: {exec: '&first'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: first, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&scratch'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: scratch, value: 1, elementSize: 4, width: 1, height: 1, pitch: 0}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [7]}}
