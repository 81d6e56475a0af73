format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 32}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 32}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipMemsetD32Async, arguments: {dst: data, value: 7, count: 3, stream: stream}}
- {do: call, function: hipMemsetD32Async, arguments: {dst: data+16, value: 7, count: 3, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 32, holds: {words: [7, 7, 7, 0, 7, 7, 7, 0]}}
