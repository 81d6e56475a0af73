format: 1
steps:
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 4, flags: 0}, outputs: {address: '&data'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemsetNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {dst: data, value: 1, elementSize: 1, width: 4, height: 1}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: write, to: data, side: host, data: {fill: 0, size: 4}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: host, size: 4, holds: {fill: 1, size: 4}}
