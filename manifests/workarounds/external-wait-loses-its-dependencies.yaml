format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&event'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: &one {x: 1, y: 1, z: 1}, block: *one, arguments: [data, 1, 10, 1], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamGetCaptureInfo_v2, arguments: {stream: stream, status: unwritten, id: null, graph: unwritten, dependencies: unwritten, count: unwritten}, outputs: {graph: '&live', dependencies: ['&kernel']}}
- {do: call, function: hipGraphAddEventWaitNode, arguments: {node: unwritten, graph: live, dependencies: [kernel], count: 1, event: event}, outputs: {node: '&wait'}}
- {do: call, function: hipStreamUpdateCaptureDependencies, arguments: {stream: stream, dependencies: [wait], count: 1, update: hipStreamSetCaptureDependencies}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: *one, block: *one, arguments: [data, 1, 10, 2], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: live}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: live, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: null}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [12]}}
