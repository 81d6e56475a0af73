//! Methods for streams, events and capture.

use super::calls::*;
use super::*;

impl Stream {
    /// A stream that does not wait for the null stream, so that a blocking copy cannot hide a lost dependency.
    pub fn new() -> Result<Self> {
        Self::with_flags(StreamFlags::NonBlocking)
    }

    pub fn with_flags(flags: StreamFlags) -> Result<Self> {
        output(|stream| call!(hipStreamCreateWithFlags(stream, flags)))
    }

    pub fn synchronize(self) -> Result {
        call!(hipStreamSynchronize(self))
    }

    pub fn wait_for(self, event: Event) -> Result {
        call!(hipStreamWaitEvent(self, event, 0))
    }

    /// Makes later work here wait for what `other` holds now. During a capture that is a fork or a join.
    pub fn follow(self, other: Stream) -> Result {
        let event = Event::new()?;
        event.record(other)?;
        self.wait_for(event)
    }

    pub fn begin_capture(self, mode: CaptureMode) -> Result {
        call!(hipStreamBeginCapture(self, mode))
    }

    pub fn end_capture(self) -> Result<Graph> {
        output(|graph| call!(hipStreamEndCapture(self, graph)))
    }

    pub fn capture_status(self) -> Result<CaptureStatus> {
        output(|status| call!(hipStreamIsCapturing(self, status)))
    }

    /// The capture's status and its id, which has a meaning only while it is active.
    pub fn capture_info(self) -> Result<(CaptureStatus, u64)> {
        let mut id = 0;
        let status = output(|status| call!(hipStreamGetCaptureInfo(self, status, &mut id)))?;
        Ok((status, id))
    }
}

impl Event {
    pub fn new() -> Result<Self> {
        Self::with_flags(EventFlags::Default)
    }

    pub fn with_flags(flags: EventFlags) -> Result<Self> {
        output(|event| call!(hipEventCreateWithFlags(event, flags)))
    }

    pub fn record(self, stream: Stream) -> Result {
        call!(hipEventRecord(self, stream))
    }
}

/// Sets the calling thread's capture mode, and returns the one that it had.
pub fn exchange_capture_mode(mut mode: CaptureMode) -> Result<CaptureMode> {
    call!(hipThreadExchangeStreamCaptureMode(&mut mode)).map(|()| mode)
}
