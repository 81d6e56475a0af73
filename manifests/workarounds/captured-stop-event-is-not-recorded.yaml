format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&start'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&stop'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipExtLaunchKernel, arguments: {kernel: cts_affine, grid: {x: 1, y: 1, z: 1}, block: {x: 1, y: 1, z: 1}, arguments: [data, 1, 10, 7], shared_bytes: 0, stream: stream, start: null, stop: null, flags: 0}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphGetNodes, arguments: {graph: graph, nodes: unwritten, count: 1}, outputs: {nodes: ['&kernel']}}
- {do: call, function: hipGraphAddEventRecordNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, event: start}, outputs: {node: '&before'}}
- {do: call, function: hipGraphAddDependencies, arguments: {graph: graph, from: [before], to: [kernel], count: 1}}
- {do: call, function: hipGraphAddEventRecordNode, arguments: {node: unwritten, graph: graph, dependencies: [kernel], count: 1, event: stop}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: call, function: hipEventElapsedTime, arguments: {milliseconds: unwritten, start: start, end: stop}}
