format: 1
steps:
- {do: call, function: hipDevicePrimaryCtxRetain, arguments: {context: unwritten, device: device}, outputs: {context: '&lower'}}
- {do: call, function: hipDevicePrimaryCtxRetain, arguments: {context: unwritten, device: peer}, outputs: {context: '&upper'}}
- {do: call, function: hipCtxPushCurrent, arguments: {context: lower}}
- {do: call, function: hipCtxPushCurrent, arguments: {context: upper}}
- {do: call, function: hipCtxPopCurrent, arguments: {context: unwritten}}
- {do: call, function: hipCtxSetCurrent, arguments: {context: lower}}
- {do: call, function: hipCtxGetCurrent, arguments: {context: unwritten}, outputs: {context: lower}}
