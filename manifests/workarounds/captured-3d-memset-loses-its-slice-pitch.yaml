format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 48}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 48}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipMemset2DAsync, arguments: {dst: data, pitch: 8, value: 1, width: 4, height: 2, stream: stream}}
- {do: call, function: hipMemset2DAsync, arguments: {dst: data+24, pitch: 8, value: 1, width: 4, height: 2, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 48, holds: {words: [16843009, 0, 16843009, 0, 0, 0, 16843009, 0, 16843009, 0, 0, 0]}}
