format: 1
steps:
- {do: call, function: hipCtxCreate, arguments: {context: unwritten, flags: 0, device: peer}, outputs: {context: '&context'}}
- {do: call, function: hipCtxSetCurrent, arguments: {context: context}}
- {do: call, function: hipCtxGetCurrent, arguments: {context: unwritten}, outputs: {context: context}}
