//! Methods for streams, events and capture.

use super::calls::*;
use super::*;

impl Stream {
    /// A stream that does not wait for the null stream, so that a blocking copy cannot hide a lost dependency.
    pub fn new() -> Result<Self> {
        Self::with_flags(StreamFlags::NonBlocking)
    }

    pub fn with_flags(flags: StreamFlags) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|stream| unsafe { hipStreamCreateWithFlags(stream, flags) })
    }

    pub fn with_priority(priority: i32) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|stream| unsafe { hipStreamCreateWithPriority(stream, StreamFlags::NonBlocking, priority) })
    }

    /// The least and the greatest. A greater priority is a lower number.
    pub fn priorities() -> Result<(i32, i32)> {
        let mut least = 0;
        // SAFETY: it writes two live variables.
        output(|greatest| unsafe { hipDeviceGetStreamPriorityRange(&mut least, greatest) })
            .map(|greatest| (least, greatest))
    }

    /// One whose kernels use only the compute units in `mask`.
    pub fn with_mask(mask: u32) -> Result<Self> {
        // SAFETY: it reads one word, and writes one live variable.
        output(|stream| unsafe { hipExtStreamCreateWithCUMask(stream, 1, &mask) })
    }

    pub fn destroy(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipStreamDestroy(self) }
    }

    pub fn synchronize(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipStreamSynchronize(self) }
    }

    pub fn wait_for(self, event: Event) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipStreamWaitEvent(self, event, 0) }
    }

    /// Makes later work here wait for what `other` holds now. During a capture that is a fork or a join.
    pub fn follow(self, other: Stream) -> Result {
        let event = Event::new()?;
        event.record(other)?;
        self.wait_for(event)
    }

    pub fn begin_capture(self, mode: CaptureMode) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipStreamBeginCapture(self, mode) }
    }

    pub fn end_capture(self) -> Result<Graph> {
        // SAFETY: it writes one live variable.
        output(|graph| unsafe { hipStreamEndCapture(self, graph) }).inspect_err(|error| {
            if let CallError::Refused(_, Error::StreamCaptureInvalidated | Error::StreamCaptureUnjoined) = error {
                ledger::note_failed_capture(self);
            }
        })
    }

    /// Captures what `work` puts into the stream, in global mode.
    pub fn capture(self, work: impl FnOnce(Self) -> Result) -> Result<Graph> {
        self.begin_capture(CaptureMode::Global)?;
        work(self)?;
        self.end_capture()
    }

    pub fn capture_status(self) -> Result<CaptureStatus> {
        // SAFETY: it writes one live variable.
        output(|status| unsafe { hipStreamIsCapturing(self, status) })
    }

    pub fn begin_capture_into(self, graph: Graph, dependencies: &[Node], mode: CaptureMode) -> Result {
        // SAFETY: the list has that many nodes, and edge data is optional.
        unsafe { hipStreamBeginCaptureToGraph(self, graph, dependencies, NULL, dependencies.len(), mode) }
    }

    /// The graph of an active capture, and the nodes that the next work would depend on, sorted.
    pub fn capture_frontier(self) -> Result<(Graph, Vec<Node>)> {
        let (mut graph, mut array, mut count) = (Graph::NULL, std::ptr::null(), 0);
        // SAFETY: the id is optional, and the other pointers are to live variables.
        unsafe {
            hipStreamGetCaptureInfo_v2(self, &mut CaptureStatus::default(), NULL, &mut graph, &mut array, &mut count)
        }?;
        // SAFETY: the runtime lends `count` nodes until the next call on this stream.
        let mut nodes: Vec<Node> = (0..count).map(|index| unsafe { array.add(index).read() }).collect();
        nodes.sort();
        Ok((graph, nodes))
    }

    pub fn update_dependencies(self, nodes: &[Node], update: DependencyUpdate) -> Result {
        // SAFETY: the list has that many nodes.
        unsafe { hipStreamUpdateCaptureDependencies(self, nodes, nodes.len(), update) }
    }

    /// The capture's status and its id, which has a meaning only while it is active.
    pub fn capture_info(self) -> Result<(CaptureStatus, u64)> {
        let mut id = 0;
        // SAFETY: it writes two live variables.
        let status = output(|status| unsafe { hipStreamGetCaptureInfo(self, status, &mut id) })?;
        Ok((status, id))
    }
}

impl Event {
    /// The flag with which a capture keeps a record or a wait as a node.
    pub const EXTERNAL: u32 = 1;

    pub fn new() -> Result<Self> {
        Self::with_flags(EventFlags::Default)
    }

    pub fn with_flags(flags: EventFlags) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|event| unsafe { hipEventCreateWithFlags(event, flags) })
    }

    pub fn record(self, stream: Stream) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipEventRecord(self, stream) }
    }

    /// A new event that has been recorded, and has completed.
    pub fn completed() -> Result<Self> {
        let event = Self::new()?;
        event.record(Stream::new()?)?;
        event.synchronize().map(|()| event)
    }

    pub fn synchronize(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipEventSynchronize(self) }
    }

    pub fn is_complete(self) -> Result<bool> {
        // SAFETY: it takes no pointer.
        match unsafe { hipEventQuery(self) } {
            Err(CallError::Refused(_, Error::NotReady)) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    pub fn milliseconds_since(self, start: Event) -> Result<f32> {
        // SAFETY: it writes one live variable.
        output(|milliseconds| unsafe { hipEventElapsedTime(milliseconds, start, self) })
    }
}

/// Sets the calling thread's capture mode, and returns the one that it had.
pub fn exchange_capture_mode(mut mode: CaptureMode) -> Result<CaptureMode> {
    // SAFETY: it writes one live variable.
    unsafe { hipThreadExchangeStreamCaptureMode(&mut mode) }.map(|()| mode)
}
