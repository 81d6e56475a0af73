format: 1
steps:
- {do: call, function: hipMalloc3DArray, arguments: {array: unwritten, format: {x: 32, f: hipChannelFormatKindUnsigned}, extent: {width: 4, height: 1}, flags: 0}, outputs: {array: '&array'}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&source'}}
- {do: write, to: source, side: host, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipMemcpy2DToArrayAsync, arguments: {dst: array, x: 0, y: 0, src: source+8, pitch: 8, width: 8, height: 1, kind: hipMemcpyHostToDevice, stream: null}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&data'}}
- {do: call, function: hipMemcpy2DFromArrayAsync, arguments: {dst: data, pitch: 16, src: array, x: 0, y: 0, width: 16, height: 1, kind: hipMemcpyDeviceToHost, stream: null}}
- {do: call, function: hipDeviceSynchronize, arguments: {}}
- {do: read, from: data, side: host, size: 8, holds: {words: [3, 4]}}
