format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&fork'}}
- {do: call, function: hipEventCreateWithFlags, arguments: {event: unwritten, flags: 0}, outputs: {event: '&event'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: stream}}
- {do: call, function: hipStreamWaitEvent, arguments: {stream: fork, event: event, flags: 0}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: &one {x: 1, y: 1, z: 1}, block: *one, arguments: [data, 1, 10, 1], shared_bytes: 0, stream: fork}}
- {do: call, function: hipEventRecord, arguments: {event: event, stream: fork}}
- {do: call, function: hipStreamWaitEvent, arguments: {stream: stream, event: event, flags: 0}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: *one, block: *one, arguments: [data, 1, 10, 2], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipStreamDestroy, arguments: {stream: fork}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [12]}}
