format: 1
steps:
- do: repeat
  times: 2
  steps:
  - {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
  - {do: call, function: hipGraphAddMemAllocNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {poolProps: {allocType: hipMemAllocationTypePinned, location: {type: hipMemLocationTypeDevice, id: device}}, bytesize: 256}}, outputs: {node: '&allocation', params: {dptr: '&data'}}}
  - {do: call, function: hipGraphAddMemFreeNode, arguments: {node: unwritten, graph: graph, dependencies: [allocation], count: 1, address: data}}
  - {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
  - {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
  - {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
  - {do: call, function: hipGraphExecDestroy, arguments: {exec: exec}}
