format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 128}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {ramp: 1, size: 128}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipMemcpyParam2DAsync, arguments: {params: {srcMemoryType: hipMemoryTypeDevice, srcDevice: data, srcHost: null, srcPitch: 64, dstMemoryType: hipMemoryTypeDevice, dstDevice: data+64, dstPitch: 64, WidthInBytes: 64, Height: 1}, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: data+64, side: device, size: 64, holds: {ramp: 1, size: 64}}
