format: 1
steps:
- {do: call, function: hipSetDevice, arguments: {device: peer}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&source'}}
- {do: write, to: source, side: device, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipSetDevice, arguments: {device: device}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipMemcpyAsync, arguments: {dst: data, src: source, bytes: 16, kind: hipMemcpyDeviceToDevice, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: read, from: data, side: device, size: 4, holds: {words: [0]}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 16, holds: {words: [1, 2, 3, 4]}}
