format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 16}, outputs: {address: '&data'}}
- {do: write, to: data, side: device, data: {fill: 0, size: 16}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamWriteValue32, arguments: {stream: stream, address: data, value: 7, flags: 0}}
- {do: call, function: hipStreamSynchronize, arguments: {stream: stream}}
- {do: read, from: data, side: device, size: 4, holds: {words: [7]}}
