//! A call of each entry point, to be made with one of its pointers null.

use super::api::{Data, DeviceBuffer, EMPTY_TABLE, PluginStatus, PluginType};
use super::engine::{Engine, NO_OP_GRAPH};
use super::execution::Execution;
use super::op_graph::OpGraph;
use super::plugin::{Plugin, PluginReply};
use crate::case::{Outcome, Row, Stop, Test, row};
use crate::hip::{Ptr, Stream};
use crate::libraries::foreign::Parameter;

/// Not here are a stream and a workspace, which may be null; the last error's output, whose null is ignored; and
/// `ExecuteOpGraphWithOverrides`, which may be an empty stub.
const POINTERS: [(&str, &[&str]); 21] = [
    ("hipdnnPluginGetName", &["name"]),
    ("hipdnnPluginGetVersion", &["version"]),
    ("hipdnnPluginGetApiVersion", &["version"]),
    ("hipdnnPluginGetType", &["kind"]),
    ("hipdnnPluginSetLoggingCallback", &["callback"]),
    ("hipdnnEnginePluginGetAllEngineIds", &["ids", "count"]),
    ("hipdnnEnginePluginGetEngineName", &["name"]),
    ("hipdnnEnginePluginCreate", &["handle"]),
    ("hipdnnEnginePluginDestroy", &["handle"]),
    ("hipdnnEnginePluginSetStream", &["handle"]),
    ("hipdnnEnginePluginGetApplicableEngineIds", &["handle", "graph", "ids", "count"]),
    ("hipdnnEnginePluginGetEngineDetails", &["handle", "graph", "details"]),
    ("hipdnnEnginePluginDestroyEngineDetails", &["handle", "details"]),
    ("hipdnnEnginePluginGetWorkspaceSize", &["handle", "config", "graph", "size"]),
    ("hipdnnEnginePluginCreateExecutionContext", &["handle", "config", "graph", "context"]),
    ("hipdnnEnginePluginDestroyExecutionContext", &["handle", "context"]),
    ("hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext", &["handle", "context", "size"]),
    ("hipdnnEnginePluginExecuteOpGraph", &["handle", "context", "buffers"]),
    ("hipdnnEnginePluginSerializeExecutionContext", &["handle", "context", "serialized"]),
    ("hipdnnEnginePluginDestroySerializedExecutionContext", &["handle", "serialized"]),
    ("hipdnnEnginePluginCreateExecutionContextFromSerialized", &["handle", "serialized", "context"]),
];

/// A row for each, named like `setstream/handle`.
pub fn plugin_pointers() -> Vec<Row<Parameter>> {
    static NAMED: std::sync::LazyLock<Vec<(String, Parameter)>> = std::sync::LazyLock::new(|| {
        let all = POINTERS.iter().flat_map(|&(function, names)| names.iter().map(move |&name| (function, name)));
        all.map(|(function, name)| (format!("{}/{name}", stem(function).to_lowercase()), (function, name))).collect()
    });
    NAMED.iter().map(|(name, parameter)| row(name, *parameter)).collect()
}

fn stem(function: &str) -> &str {
    function.split_once("Plugin").map_or(function, |(_, stem)| stem)
}

pub fn check_null_is_refused(t: &Test, parameter: Parameter) -> Outcome {
    let engine = Engine::open_any(t)?;
    Trial { engine: &engine, parameter, has_graph: !std::ptr::eq(engine.op_graph, OpGraph::empty()) }.run()
}

struct Trial<'a, 't> {
    engine: &'a Engine<'t>,
    parameter: Parameter,
    /// If not, an empty one stands in. AMD's own tests want null refused even beside a graph that cannot be read.
    has_graph: bool,
}

impl<'t> Trial<'_, 't> {
    fn refused(&self, mut call: impl FnMut() -> PluginReply<'t>) -> Outcome {
        self.engine.plugin.library.null_next(self.parameter);
        if call()?.gives(PluginStatus::BAD_PARAM) { Ok(()) } else { Err(Stop::Recorded) }
    }

    /// The same call then succeeds, so the null was the cause, and the refusal has done no harm.
    fn refused_then_accepted(&self, mut call: impl FnMut() -> PluginReply<'t>) -> Outcome {
        self.refused(&mut call)?;
        call()?.succeeds()
    }

    fn with_graph(&self, call: impl FnMut() -> PluginReply<'t>) -> Outcome {
        if self.has_graph { self.refused_then_accepted(call) } else { self.refused(call) }
    }

    /// What only a real graph can give. Without one the leaf can go on only if this is the argument that is null.
    fn made<T: Default>(&self, name: &str, make: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        match self.has_graph {
            true => make(),
            false if self.parameter.1 == name => Ok(T::default()),
            false => Err(Stop::Skip(NO_OP_GRAPH)),
        }
    }

    fn run(&self) -> Outcome {
        let (engine, Engine { plugin, handle, .. }) = (self.engine, self.engine);
        let (handle, text) = (*handle, &mut std::ptr::null());
        // SAFETY: each pointer is to live data of its type, but for the one null, which is what is tested.
        unsafe {
            match stem(self.parameter.0) {
                "GetName" => self.refused_then_accepted(|| plugin.hipdnnPluginGetName(&mut *text)),
                "GetVersion" => self.refused_then_accepted(|| plugin.hipdnnPluginGetVersion(&mut *text)),
                "GetApiVersion" => self.refused_then_accepted(|| plugin.hipdnnPluginGetApiVersion(&mut *text)),
                "GetType" => self.refused_then_accepted(|| plugin.hipdnnPluginGetType(&mut PluginType::default())),
                "SetLoggingCallback" => self.refused_then_accepted(|| plugin.set_logging_callback()),
                "GetAllEngineIds" => {
                    self.refused_then_accepted(|| plugin.hipdnnEnginePluginGetAllEngineIds(&mut [0], 1, &mut 0))
                }
                // A plugin may decline to name its engines, so no call is sure to succeed.
                "GetEngineName" => {
                    let id = plugin.engines().all()?.first().copied().unwrap_or_default();
                    self.refused(|| plugin.hipdnnEnginePluginGetEngineName(id, &mut *text))
                }
                "Create" => self.refused(|| plugin.hipdnnEnginePluginCreate(&mut Ptr::default())),
                "Destroy" => self.refused_then_accepted(|| plugin.destroy(handle)),
                "SetStream" => {
                    let stream = Stream::new()?;
                    self.refused_then_accepted(|| plugin.hipdnnEnginePluginSetStream(handle, stream))
                }
                _ => self.run_with_graph(engine, plugin, handle),
            }
        }
    }

    fn run_with_graph(&self, engine: &Engine<'t>, plugin: &Plugin<'t>, handle: Ptr) -> Outcome {
        let (graph, config, id) = (&engine.graph(), &engine.config(), engine.config.engine);
        let context = || self.made("context", || engine.create_context());
        let serialized = || self.made("serialized", || engine.serialize(engine.create_context()?));
        let (mut data, mut created) = (Data::default(), Ptr::NULL);
        // SAFETY: each pointer is to live data of its type, but for the one null, which is what is tested.
        unsafe {
            match stem(self.parameter.0) {
                "GetApplicableEngineIds" => self
                    .with_graph(|| plugin.hipdnnEnginePluginGetApplicableEngineIds(handle, graph, &mut [0], 1, &mut 0)),
                "GetEngineDetails" => {
                    self.with_graph(|| plugin.hipdnnEnginePluginGetEngineDetails(handle, id, graph, &mut data))
                }
                "DestroyEngineDetails" => {
                    data = if self.has_graph { engine.details(id)? } else { Data::of(EMPTY_TABLE) };
                    self.with_graph(|| engine.destroy_details(&mut data))
                }
                "GetWorkspaceSize" => {
                    self.with_graph(|| plugin.hipdnnEnginePluginGetWorkspaceSize(handle, config, graph, &mut 0))
                }
                "CreateExecutionContext" => self.with_graph(|| {
                    plugin.hipdnnEnginePluginCreateExecutionContext(handle, config, graph, &mut created)
                }),
                "DestroyExecutionContext" => context().and_then(|it| self.with_graph(|| engine.destroy_context(it))),
                "GetWorkspaceSizeFromExecutionContext" => context().and_then(|it| {
                    self.with_graph(|| {
                        plugin.hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext(handle, it, &mut 0)
                    })
                }),
                "ExecuteOpGraph" if !engine.op_graph.tensors.is_empty() => {
                    let execution = Execution::new(engine)?;
                    self.refused_then_accepted(|| execution.enqueue())?;
                    Ok(execution.stream.synchronize()?)
                }
                // A plugin that went ahead without real tensors would make the device fault.
                "ExecuteOpGraph" if self.parameter.1 != "context" => {
                    Err(Stop::Skip("needs an op graph that has tensors"))
                }
                "ExecuteOpGraph" => self.refused(|| {
                    plugin.hipdnnEnginePluginExecuteOpGraph(handle, Ptr::NULL, Ptr::NULL, &[DeviceBuffer::default()], 1)
                }),
                "SerializeExecutionContext" => context().and_then(|it| {
                    self.with_graph(|| plugin.hipdnnEnginePluginSerializeExecutionContext(handle, it, &mut data))
                }),
                "DestroySerializedExecutionContext" => serialized().and_then(|mut it| {
                    self.with_graph(|| plugin.hipdnnEnginePluginDestroySerializedExecutionContext(handle, &mut it))
                }),
                "CreateExecutionContextFromSerialized" => serialized().and_then(|it| {
                    self.with_graph(|| {
                        plugin.hipdnnEnginePluginCreateExecutionContextFromSerialized(handle, &it, &mut created)
                    })
                }),
                other => unreachable!("{other} has no call"),
            }
        }?;
        if !created.is_null() {
            plugin.own(handle, Some(created));
        }
        Ok(())
    }
}
