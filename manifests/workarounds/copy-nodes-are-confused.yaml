format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&source'}}
- {do: write, to: source, side: device, data: {words: [1, 2, 3, 4]}}
- {do: call, function: hipCtxGetCurrent, arguments: {context: unwritten}, outputs: {context: '&context'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipDrvGraphAddMemcpyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {srcMemoryType: hipMemoryTypeDevice, srcDevice: source, srcPitch: 4, srcHeight: 1, dstMemoryType: hipMemoryTypeDevice, dstDevice: data, dstPitch: 4, dstHeight: 1, WidthInBytes: 4, Height: 1, Depth: 1}, context: context}, outputs: {node: '&copy'}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipDrvGraphExecMemcpyNodeSetParams, arguments: {exec: exec, node: copy, params: {srcMemoryType: hipMemoryTypeDevice, srcDevice: source+4, srcPitch: 4, srcHeight: 1, dstMemoryType: hipMemoryTypeDevice, dstDevice: data, dstPitch: 4, dstHeight: 1, WidthInBytes: 4, Height: 1, Depth: 1}, context: context}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: device, size: 4, holds: {words: [2]}}
