format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&source'}}
- {do: write, to: source, side: device, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&other'}}
- {do: call, function: hipThreadExchangeStreamCaptureMode, arguments: {mode: hipStreamCaptureModeRelaxed}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeRelaxed}}
- {do: call, function: hipMemcpyAsync, arguments: {dst: data, src: source, bytes: 16, kind: hipMemcpyDeviceToDevice, stream: other}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: other}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: read, from: data, side: device, size: 16, holds: {words: [1, 2, 3, 4]}}
