//! An execution context with its tensors, its workspace and a stream.

use std::borrow::Cow;

use super::api::DeviceBuffer;
use super::engine::Engine;
use super::op_graph::Contents;
use super::plugin::PluginReply;
use crate::case::fixtures::Buffer;
use crate::case::{Outcome, Stop};
use crate::hip::{CaptureMode, Graph, Ptr, Stream};

pub struct Execution<'a, 't> {
    engine: &'a Engine<'t>,
    context: Ptr,
    /// One for each tensor.
    buffers: Vec<Buffer>,
    workspace: Option<Buffer>,
    pub stream: Stream,
}

impl<'a, 't> Execution<'a, 't> {
    #[track_caller]
    pub fn new(engine: &'a Engine<'t>) -> Outcome<Self> {
        let (t, tensors) = (engine.plugin.library.t, &engine.op_graph.tensors);
        let stream = Stream::new()?;
        engine.plugin.set_stream(engine.handle, stream)?;
        let context = engine.create_context()?;
        let bytes = Some(engine.workspace_size_of(context)?).filter(|&bytes| bytes > 0);
        if let Some(bytes) = bytes.filter(|&bytes| bytes > t.limits().memory_bytes) {
            return Err(t.fail(&format!("the workspace is larger than the device's memory; it takes {bytes} bytes")));
        }
        let workspace = bytes.map(|bytes| Buffer::device(t, bytes)).transpose()?;
        let buffers = tensors.iter().map(|it| Buffer::new(t, it.place, it.layout.bytes())).collect::<Result<_, _>>()?;
        let execution = Self { engine, context, buffers, workspace, stream };
        execution.reset().map(|()| execution)
    }

    /// Writes the inputs, clears the outputs, and fills the workspace with garbage.
    #[track_caller]
    pub fn reset(&self) -> Outcome {
        for (tensor, buffer) in self.engine.op_graph.tensors.iter().zip(&self.buffers) {
            let bytes = tensor.input.as_ref().map_or_else(|| Ok(vec![0; buffer.size()].into()), |it| self.read(it))?;
            buffer.contents().write(&bytes)?;
        }
        Ok(self.workspace.iter().try_for_each(Buffer::restore)?)
    }

    fn read<'c>(&self, contents: &'c Contents) -> Outcome<Cow<'c, [u8]>> {
        contents.read().map_err(|error| self.engine.plugin.library.t.fail(&format!("{error:#}")))
    }

    pub fn enqueue(&self) -> PluginReply<'t> {
        let Engine { plugin, handle, op_graph, .. } = self.engine;
        let tensors = op_graph.tensors.iter().zip(&self.buffers);
        let table: Vec<_> =
            tensors.map(|(tensor, buffer)| DeviceBuffer { uid: tensor.uid, ptr: buffer.ptr() }).collect();
        let workspace = self.workspace.as_ref().map_or(Ptr::NULL, Buffer::ptr);
        // SAFETY: the table has that many buffers, each of its tensor's size, and the workspace is as large as asked.
        unsafe {
            plugin.hipdnnEnginePluginExecuteOpGraph(*handle, self.context, workspace, &table[..], table.len() as u32)
        }
    }

    #[track_caller]
    pub fn run(&self) -> Outcome {
        self.enqueue()?.succeeds()?;
        Ok(self.stream.synchronize()?)
    }

    #[track_caller]
    pub fn capture(&self) -> Outcome<Graph> {
        self.stream.begin_capture(CaptureMode::Global)?;
        let enqueued = self.enqueue()?.succeeds();
        // It is ended even after a failure, or it would forbid the next engine's calls.
        let graph = self.stream.end_capture();
        enqueued?;
        Ok(graph?)
    }

    /// Compares the outputs within the tolerance, the inputs exactly, and every guard byte.
    #[track_caller]
    pub fn check(&self) -> Outcome {
        let (library, op_graph) = (&self.engine.plugin.library, self.engine.op_graph);
        if let Some(kernels) = library.kernels_passed_over() {
            return Err(Stop::skip(format!("{kernels}, so the results cannot be compared")));
        }
        for (tensor, buffer) in op_graph.tensors.iter().zip(&self.buffers) {
            let found = buffer.read_within_guards(library.t)?;
            let (problem, wanted, tolerance) = match (&tensor.expected, &tensor.input) {
                (Some(wanted), _) => ("values are wrong", wanted, Some(tensor.tolerance)),
                (None, Some(input)) => ("an input has changed", input, None),
                (None, None) => continue,
            };
            let mismatch = tensor.layout.mismatch(&tensor.name, &found, &self.read(wanted)?, tolerance);
            library.t.judge(mismatch.is_none(), || format!("{problem}; {}", mismatch.unwrap_or_default()));
        }
        if let Some(workspace) = &self.workspace {
            workspace.read_within_guards(library.t)?;
        }
        library.t.stop_if_failed()
    }
}
