format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}, outputs: {node: '&a'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: [a], count: 1}, outputs: {node: '&b'}}
- {do: call, function: hipGraphAddDependencies, arguments: {graph: graph, from: [b], to: [a], count: 1}}
- {do: call, function: hipGraphGetEdges, arguments: {graph: graph, from: unwritten, to: unwritten, count: 2}, outputs: {from: [a, b], to: [a, b], count: 2}}
