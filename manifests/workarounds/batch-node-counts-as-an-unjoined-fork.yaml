format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipCtxGetCurrent, arguments: {context: unwritten}, outputs: {context: '&context'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: {x: 1, y: 1, z: 1}, block: {x: 1, y: 1, z: 1}, arguments: [data+4, 1, 10, 1], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamGetCaptureInfo_v2, arguments: {stream: stream, status: unwritten, id: null, graph: unwritten, dependencies: null, count: null}, outputs: {graph: '&live'}}
- {do: call, function: hipGraphAddBatchMemOpNode, arguments: {node: unwritten, graph: live, dependencies: null, count: 0, params: {ctx: context, count: 1, paramArray: [{writeValue: {operation: hipStreamMemOpWriteValue32, address: data, value64: 7}}]}}, outputs: {node: '&batch'}}
- {do: call, function: hipStreamUpdateCaptureDependencies, arguments: {stream: stream, dependencies: [batch], count: 1, update: hipStreamAddCaptureDependencies}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: live}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: live, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 8, holds: {words: [7, 1]}}
