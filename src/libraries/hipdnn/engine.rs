//! A plugin's handle, with a graph and the configuration of an engine for it.

use super::api::{Data, engine_id_in};
use super::bundle::engine_config;
use super::ids::Ids;
use super::op_graph::{self, Config, OpGraph};
use super::plugin::{Plugin, PluginReply};
use crate::case::{Outcome, Stop, Test};
use crate::hip::Ptr;

pub struct Engine<'t> {
    pub plugin: Plugin<'t>,
    pub handle: Ptr,
    pub(super) op_graph: &'static OpGraph,
    pub config: Config,
}

pub(super) const NO_OP_GRAPH: &str = "needs a graph; name hipDNN's bundles, or a serialized graph, with --op-graph";

impl<'t> Engine<'t> {
    /// With the first of its [`configs`](Self::configs).
    pub fn open(t: &'t Test, op_graph: Option<&'static OpGraph>) -> Outcome<Self> {
        let plugin = Plugin::open(t)?;
        let op_graph = op_graph.ok_or(Stop::Skip(NO_OP_GRAPH))?;
        if let Some(obstacle) = &op_graph.graph_obstacle {
            return Err(obstacle.stop(t));
        }
        let mut engine = Self { handle: plugin.create()?, plugin, op_graph, config: Config::default() };
        engine.take(op_graph).map(|()| engine)
    }

    /// With the first op graph that the device and the plugin can take, if there is one.
    pub(super) fn open_any(t: &'t Test) -> Outcome<Self> {
        let mut engine = Self::open(t, Some(OpGraph::empty()))?;
        for op_graph in op_graph::fitting(t.limits()) {
            match engine.take(op_graph) {
                Err(Stop::Skip(_)) => {}
                taken => return taken.map(|()| engine),
            }
        }
        engine.take(OpGraph::empty()).map(|()| engine)
    }

    fn take(&mut self, op_graph: &'static OpGraph) -> Outcome {
        op_graph.minimum_api.map_or(Ok(()), |version| self.plugin.need_api(version))?;
        self.op_graph = op_graph;
        let first = self.configs()?.into_iter().next();
        self.config = first.ok_or(Stop::Skip("no engine of the plugin applies to this graph"))?;
        Ok(())
    }

    /// The op graph's own, or else one for each engine that applies.
    pub fn configs(&self) -> Outcome<Vec<Config>> {
        if let Some(config) = &self.op_graph.config {
            return Ok(vec![config.clone()]);
        }
        Ok(self.applicable().all()?.into_iter().map(|engine| Config { engine, bytes: engine_config(engine) }).collect())
    }

    /// Ends the leaf, with the cause, if the op graph has none to execute with.
    #[track_caller]
    pub fn need_tensors(&self) -> Outcome {
        match &self.op_graph.tensor_obstacle {
            Some(obstacle) => Err(obstacle.stop(self.plugin.library.t)),
            None if self.op_graph.tensors.is_empty() => Err(Stop::Skip("needs an op graph that has tensors")),
            None => Ok(()),
        }
    }

    pub(super) fn graph(&self) -> Data {
        Data::of(&self.op_graph.graph)
    }

    pub(super) fn config(&self) -> Data {
        Data::of(&self.config.bytes)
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
        let mut copies = [self.config.bytes.clone(), self.op_graph.graph.clone()];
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
