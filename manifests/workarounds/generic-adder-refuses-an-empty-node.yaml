format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}, outputs: {node: '&node'}}
- {do: call, function: hipGraphNodeGetType, arguments: {node: node, kind: unwritten}, outputs: {kind: hipGraphNodeTypeEmpty}}
