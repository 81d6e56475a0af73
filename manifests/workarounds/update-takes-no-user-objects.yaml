format: 1
steps:
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&second'}}
- {do: call, function: hipGraphAddEmptyNode, arguments: {node: unwritten, graph: second, dependencies: null, count: 0}}
- {do: counter, name: calls}
- {do: call, function: hipUserObjectCreate, arguments: {object: unwritten, payload: calls, destructor: count_call, references: 1, flags: hipUserObjectNoDestructorSync}, outputs: {object: '&object'}}
- {do: call, function: hipGraphRetainUserObject, arguments: {graph: second, object: object, references: 1, flags: hipGraphUserObjectMove}}
- {do: call, function: hipGraphExecUpdate, arguments: {exec: exec, graph: second, error_node: unwritten, result: unwritten}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: expect_calls, counter: calls, times: 0}
- {do: call, function: hipGraphExecDestroy, arguments: {exec: exec}}
- {do: call, function: hipGraphDestroy, arguments: {graph: second}}
- {do: expect_calls, counter: calls, times: 1}
