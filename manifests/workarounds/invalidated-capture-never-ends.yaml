format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}, code: hipErrorStreamCaptureUnsupported}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, code: hipErrorStreamCaptureInvalidated}
- {do: call, function: hipStreamDestroy, arguments: {stream: stream}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&fresh'}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: {x: 1, y: 1, z: 1}, block: {x: 1, y: 1, z: 1}, arguments: [data, 1, 10, 7], shared_bytes: 0, stream: fresh}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: fresh}}
- {do: read, from: data, side: device, size: 4, holds: {words: [7]}}
