format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&inner'}}
- {do: call, function: hipGraphAddKernelNode, arguments: {node: unwritten, graph: inner, dependencies: null, count: 0, params: {func: cts_affine, gridDim: &one {x: 1, y: 1, z: 1}, blockDim: *one, kernelParams: [data, 1, 10, 1]}}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipStreamGetCaptureInfo_v2, arguments: {stream: stream, status: unwritten, id: null, graph: unwritten, dependencies: null, count: null}, outputs: {graph: '&live'}}
- {do: call, function: hipGraphAddChildGraphNode, arguments: {node: unwritten, graph: live, dependencies: null, count: 0, child: inner}, outputs: {node: '&child'}}
- {do: call, function: hipStreamUpdateCaptureDependencies, arguments: {stream: stream, dependencies: [child], count: 1, update: hipStreamSetCaptureDependencies}}
- {do: call, function: hipLaunchKernel, arguments: {kernel: cts_affine, grid: *one, block: *one, arguments: [data, 1, 10, 2], shared_bytes: 0, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: live}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: read, from: data, side: device, size: 4, holds: {words: [0]}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: live, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [12]}}
