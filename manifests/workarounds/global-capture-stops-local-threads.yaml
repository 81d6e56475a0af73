format: 1
steps:
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&stream'}}
- {do: call, function: hipStreamCreateWithFlags, arguments: {stream: unwritten, flags: hipStreamNonBlocking}, outputs: {stream: '&other'}}
- {do: call, function: hipStreamBeginCapture, arguments: {stream: stream, mode: hipStreamCaptureModeGlobal}}
- {do: start_thread, name: helper, stack: 1048576}
- {do: call, function: hipThreadExchangeStreamCaptureMode, arguments: {mode: hipStreamCaptureModeRelaxed}, thread: helper}
- {do: call, function: hipStreamSynchronize, arguments: {stream: other}, thread: helper}
- {do: join_thread, name: helper}
- {do: call, function: hipStreamEndCapture, arguments: {stream: stream, graph: unwritten}, outputs: {graph: '&graph'}}
