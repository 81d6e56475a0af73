format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipModuleLoadData, arguments: {module: unwritten, image: image}, outputs: {module: '&module'}}
- {do: call, function: hipModuleGetFunction, arguments: {function: unwritten, module: module, name: {text: cts_affine}}, outputs: {function: '&function'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipExtModuleLaunchKernel, arguments: {function: function, threads_x: 4, threads_y: 1, threads_z: 1, block_x: 2, block_y: 1, block_z: 1, shared_bytes: 0, stream: stream, arguments: [data, 3, 10, 7], extra: null, start: null, stop: null, flags: 0}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 16, holds: {words: [7, 7, 7, 0]}}
