format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: hipGraphInstantiateFlagAutoFreeOnLaunch}, outputs: {exec: '&exec'}}
