//! An execution context with its tensors, its workspace and a stream.

use super::api::DeviceBuffer;
use super::engine::Engine;
use super::plugin::PluginReply;
use crate::case::fixtures::{Buffer, to_bytes, to_words};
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
        if tensors.is_empty() {
            return Err(Stop::Skip("needs an op graph that has tensors"));
        }
        let stream = Stream::new()?;
        engine.plugin.set_stream(engine.handle, stream)?;
        let context = engine.create_context()?;
        let bytes = Some(engine.workspace_size_of(context)?).filter(|&bytes| bytes > 0);
        if let Some(bytes) = bytes.filter(|&bytes| bytes > t.limits().memory_bytes) {
            return Err(t.fail(&format!("the workspace is larger than the device's memory; it takes {bytes} bytes")));
        }
        let workspace = bytes.map(|bytes| Buffer::device(t, bytes)).transpose()?;
        let buffers =
            tensors.iter().map(|it| Buffer::device(t, 4 * it.declared.elements())).collect::<Result<_, _>>()?;
        let execution = Self { engine, context, buffers, workspace, stream };
        execution.reset().map(|()| execution)
    }

    /// Writes the inputs, clears the outputs, and fills the workspace with garbage.
    #[track_caller]
    pub fn reset(&self) -> Outcome {
        for (tensor, buffer) in self.engine.op_graph.tensors.iter().zip(&self.buffers) {
            buffer.contents().write(&tensor.input.as_deref().map_or_else(|| vec![0; buffer.size()], to_bytes))?;
        }
        Ok(self.workspace.iter().try_for_each(Buffer::restore)?)
    }

    pub fn enqueue(&self) -> PluginReply<'t> {
        let Engine { plugin, handle, op_graph } = self.engine;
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
        self.enqueue()?.succeeds()?;
        Ok(self.stream.end_capture()?)
    }

    /// Compares the outputs within the tolerance, the inputs exactly, and every guard byte.
    #[track_caller]
    pub fn check(&self) -> Outcome {
        let (library, op_graph) = (&self.engine.plugin.library, self.engine.op_graph);
        if let Some(kernels) = library.kernels_passed_over() {
            return Err(Stop::skip(format!("{kernels}, so the results cannot be compared")));
        }
        for (tensor, buffer) in op_graph.tensors.iter().zip(&self.buffers) {
            let found = to_words(&buffer.read_within_guards(library.t)?);
            let (problem, mismatch) = match (&tensor.expected, &tensor.input) {
                (Some(wanted), _) => {
                    ("values are wrong", tensor.declared.mismatch(&found, wanted, Some(op_graph.tolerance)))
                }
                (None, Some(input)) => ("an input has changed", tensor.declared.mismatch(&found, input, None)),
                (None, None) => continue,
            };
            library.t.judge(mismatch.is_none(), || format!("{problem}; {}", mismatch.unwrap_or_default()));
        }
        if let Some(workspace) = &self.workspace {
            workspace.read_within_guards(library.t)?;
        }
        library.t.stop_if_failed()
    }
}
