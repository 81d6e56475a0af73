format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&other'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: other, dependencies: null, count: 0}, outputs: {node: '&stranger'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}, outputs: {node: '&node'}}
- {do: call, function: hipGraphAddDependencies, arguments: {graph: graph, from: [stranger], to: [node], count: 1}, code: hipErrorInvalidValue}
- {do: call, function: hipGraphDestroyNode, arguments: {node: node}}
- {do: call, function: hipGraphGetNodes, arguments: {graph: graph, nodes: null, count: unwritten}, outputs: {count: 0}}
