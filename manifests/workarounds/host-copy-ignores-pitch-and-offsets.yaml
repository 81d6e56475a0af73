format: 1
steps:
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&source'}}
- {do: call, function: hipHostMalloc, arguments: {address: unwritten, bytes: 16, flags: 0}, outputs: {address: '&data'}}
- {do: write, to: source, side: host, data: {words: [1, 2, 3, 4]}}
- {do: write, to: data, side: host, data: {fill: 0, size: 16}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNode, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, params: {srcPtr: {ptr: source, pitch: 8, xsize: 8, ysize: 2}, dstPtr: {ptr: data, pitch: 8, xsize: 8, ysize: 2}, extent: {width: 4, height: 2, depth: 1}, kind: hipMemcpyDefault}}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: null}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: null}}
- {do: read, from: data, side: host, size: 16, holds: {words: [1, 0, 3, 0]}}
