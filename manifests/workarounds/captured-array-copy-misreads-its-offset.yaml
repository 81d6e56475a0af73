format: 1
steps:
- {do: call, function: hipMalloc3DArray, arguments: {array: unwritten, format: {x: 32, f: hipChannelFormatKindUnsigned}, extent: {width: 8, height: 1}, flags: 0}, outputs: {array: '&array'}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&source'}}
- {do: write, to: source, side: host, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: call, function: hipMemcpy3DAsync, arguments: {params: {srcPtr: {ptr: source, pitch: 16, xsize: 16, ysize: 1}, dstArray: array, dstPos: {x: 1}, extent: {width: 2, height: 1, depth: 1}, kind: hipMemcpyHostToDevice}, stream: stream}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&data'}}
- {do: call, function: hipMemcpy2DFromArrayAsync, arguments: {dst: data, pitch: 16, src: array, x: 0, y: 0, width: 16, height: 1, kind: hipMemcpyDeviceToHost, stream: null}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: read, from: data+4, side: host, size: 8, holds: {words: [1, 2]}}
