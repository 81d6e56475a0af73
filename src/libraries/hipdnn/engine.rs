//! A plugin's handle, with a graph and the configuration of an engine for it.

use super::api::{Data, engine_id_in};
use super::ids::Ids;
use super::op_graph::OpGraph;
use super::plugin::{Plugin, PluginReply};
use crate::case::{Outcome, Stop, Test};
use crate::hip::Ptr;

pub struct Engine<'t> {
    pub plugin: Plugin<'t>,
    pub handle: Ptr,
    pub op_graph: &'static OpGraph,
}

pub(super) const NO_OP_GRAPH: &str = "needs a serialized graph and an engine configuration; name them with --op-graph";

impl<'t> Engine<'t> {
    pub fn open(t: &'t Test, op_graph: Option<&'static OpGraph>) -> Outcome<Self> {
        let plugin = Plugin::open(t)?;
        let op_graph = op_graph.ok_or(Stop::Skip(NO_OP_GRAPH))?;
        Ok(Self { handle: plugin.create()?, plugin, op_graph })
    }

    pub(super) fn graph(&self) -> Data {
        Data::of(&self.op_graph.graph)
    }

    pub(super) fn config(&self) -> Data {
        Data::of(&self.op_graph.config)
    }

    pub fn applicable(&self) -> Ids<'_, 't> {
        Ids::new(&self.plugin, |ids, room, count| {
            // SAFETY: `Ids` passes null or an array with that much room, and the other pointers are to live data.
            unsafe {
                self.plugin.hipdnnEnginePluginGetApplicableEngineIds(self.handle, &self.graph(), ids, room, count)
            }
        })
    }

    #[track_caller]
    pub fn details(&self, id: i64) -> Outcome<Data> {
        self.bytes(|details| {
            // SAFETY: the graph is never freed, and `details` is a live variable.
            unsafe { self.plugin.hipdnnEnginePluginGetEngineDetails(self.handle, id, &self.graph(), details) }
        })
    }

    /// The engine that `details` describe.
    ///
    /// # Safety
    /// The plugin has given `details`, and they have not been destroyed.
    pub unsafe fn described_by(&self, details: Data) -> Option<i64> {
        // SAFETY: the caller vouches for the bytes.
        engine_id_in(unsafe { std::slice::from_raw_parts(details.ptr.as_raw(), details.size) })
    }

    /// # Safety
    /// The plugin has given `details`, and they have not been destroyed, or the process may be lost.
    pub unsafe fn destroy_details(&self, details: &mut Data) -> PluginReply<'t> {
        // SAFETY: the caller vouches for the details.
        unsafe { self.plugin.hipdnnEnginePluginDestroyEngineDetails(self.handle, details) }
    }

    #[track_caller]
    pub fn workspace_size(&self) -> Outcome<usize> {
        let Self { plugin, handle, .. } = self;
        plugin.output(|size| {
            // SAFETY: the configuration and the graph are never freed, and `size` is a live variable.
            unsafe { plugin.hipdnnEnginePluginGetWorkspaceSize(*handle, &self.config(), &self.graph(), size) }
        })
    }

    /// From copies that are then overwritten, since the header says that a context no longer needs them.
    #[track_caller]
    pub fn create_context(&self) -> Outcome<Ptr> {
        let mut copies = [self.op_graph.config.clone(), self.op_graph.graph.clone()];
        let [config, graph] = copies.each_ref().map(|bytes| Data::of(bytes));
        let context = self.context(|context| {
            // SAFETY: both copies and `context` outlive the call.
            unsafe { self.plugin.hipdnnEnginePluginCreateExecutionContext(self.handle, &config, &graph, context) }
        });
        copies.iter_mut().for_each(|bytes| bytes.fill(0));
        // Zeros that stay put make a plugin that reads them fail in the same way each time.
        crate::hip::ledger::keep(copies);
        context
    }

    pub fn destroy_context(&self, context: Ptr) -> PluginReply<'t> {
        self.plugin.disown(self.handle, Some(context));
        // SAFETY: it takes no pointer but handles.
        unsafe { self.plugin.hipdnnEnginePluginDestroyExecutionContext(self.handle, context) }
    }

    #[track_caller]
    pub fn workspace_size_of(&self, context: Ptr) -> Outcome<usize> {
        let Self { plugin, handle, .. } = self;
        // SAFETY: it writes one live variable.
        plugin.output(|size| unsafe {
            plugin.hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext(*handle, context, size)
        })
    }

    #[track_caller]
    pub(super) fn serialize(&self, context: Ptr) -> Outcome<Data> {
        // SAFETY: it writes one live variable.
        self.bytes(|bytes| unsafe {
            self.plugin.hipdnnEnginePluginSerializeExecutionContext(self.handle, context, bytes)
        })
    }

    /// A new context, made from the serialized form of `context`.
    #[track_caller]
    pub fn round_trip(&self, context: Ptr) -> Outcome<Ptr> {
        let (Self { plugin, handle, .. }, mut bytes) = (self, self.serialize(context)?);
        let copy = self.context(|copy| {
            // SAFETY: the plugin has just given the bytes, and `copy` is a live variable.
            unsafe { plugin.hipdnnEnginePluginCreateExecutionContextFromSerialized(*handle, &bytes, copy) }
        })?;
        // SAFETY: the plugin gave the bytes, and they are not used again.
        unsafe { plugin.hipdnnEnginePluginDestroySerializedExecutionContext(*handle, &mut bytes) }?
            .succeeds()
            .map(|()| copy)
    }

    #[track_caller]
    fn context(&self, create: impl FnOnce(&mut Ptr) -> PluginReply<'t>) -> Outcome<Ptr> {
        let context = self.plugin.output(create)?;
        if context.is_null() {
            return Err(self.plugin.library.t.fail("the new execution context is null"));
        }
        self.plugin.own(self.handle, Some(context));
        Ok(context)
    }

    #[track_caller]
    fn bytes(&self, give: impl FnOnce(&mut Data) -> PluginReply<'t>) -> Outcome<Data> {
        let mut data = Data::default();
        let reply = give(&mut data)?;
        let function = reply.function;
        reply.succeeds()?;
        let is_empty = data.ptr.is_null() || data.size == 0;
        if is_empty { Err(self.plugin.library.t.fail(&format!("{function} gave no bytes"))) } else { Ok(data) }
    }
}
