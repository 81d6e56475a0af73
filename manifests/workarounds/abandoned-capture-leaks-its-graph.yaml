format: 1
steps:
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeRelaxed}}
- {do: call, function: hipStreamGetCaptureInfo_v2, arguments: {stream: stream, status: unwritten, id: null, graph: unwritten, dependencies: null, count: null}, outputs: {graph: '&live'}}
- {do: counter, name: calls}
- {do: call, function: hipUserObjectCreate, arguments: {object: unwritten, payload: calls, destructor: count_call, references: 1, flags: hipUserObjectNoDestructorSync}, outputs: {object: '&object'}}
- {do: call, function: hipGraphRetainUserObject, arguments: {graph: live, object: object, references: 1, flags: hipGraphUserObjectMove}}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: live}}
- {do: call, function: hipGraphDestroy, arguments: {graph: live}}
- {do: call, function: hipStreamDestroy, arguments: {stream: stream}}
- {do: expect_calls, counter: calls, times: 1}
