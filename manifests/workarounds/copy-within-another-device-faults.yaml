format: 1
steps:
- {do: call, function: hipSetDevice, arguments: {device: peer}}
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 128}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {ramp: 1, size: 128}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph'}}
- {do: call, function: hipGraphAddMemcpyNode1D, arguments: {node: unwritten, graph: graph, dependencies: null, count: 0, dst: data+64, src: data, bytes: 64, kind: hipMemcpyDeviceToDevice}}
- {do: call, function: hipGraphInstantiateWithFlags, arguments: {exec: unwritten, graph: graph, flags: 0}, outputs: {exec: '&exec'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec, stream: stream}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: data+64, side: device, size: 64, holds: {ramp: 1, size: 64}}
