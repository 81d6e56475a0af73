format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemAllocNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {poolProps: {allocType: hipMemAllocationTypePinned, location: {type: hipMemLocationTypeDevice, id: device}}, bytesize: 256, accessDescs: [{location: {type: hipMemLocationTypeDevice, id: device}, flags: hipMemAccessFlagsProtReadWrite}], accessDescCount: 1}}, outputs: {node: '&allocation'}}
- {do: call, function: hipGraphMemAllocNodeGetParams, arguments: {node: allocation, params: unwritten}, outputs: {params: {accessDescs: [{location: {type: hipMemLocationTypeDevice, id: device}, flags: hipMemAccessFlagsProtReadWrite}]}}}
