format: 1
steps:
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&first'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&second'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&event'}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: first}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: first}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: second}}
- {do: call, function: hipStreamDestroy, arguments: {stream: first}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddEventWaitNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, event: event}, outputs: {node: '&node'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: second}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: second}}
