//! Draws the arguments of one call, by what its function is for.

use super::Generator;
use super::arguments::{Arguments, named};
use super::catalog::{Group, Use, is_given_a_stream};
use super::targets::FEW_NODES;
use super::work::{Draft, given};
use crate::hip::Function::*;
use crate::hip::layout::{Field, Form};
use crate::hip::ledger::{Object, Ownership};
use crate::hip::purpose::Family;
use crate::hip::*;
use crate::manifest::Feature;
use crate::script::build::{constant, fields};
use crate::script::{Call, Given, Value};

/// Of graphs, and of executables, streams and user objects.
const MOST_OBJECTS: usize = 8;

impl Generator {
    /// Also gives the handle of the stream or the node whose work it is, if that exists already.
    pub(super) fn draw(&mut self, it: &Use, draft: &mut Draft) -> Option<Option<usize>> {
        if it.group.meets_launches() && !self.has(Feature::Relaunch) && !self.judge.model.is_idle() {
            self.check()?;
        }
        match it.group {
            Group::Create => (self.graphs().len() < MOST_OBJECTS).then_some(())?,
            Group::Add => self.add(it, draft)?,
            Group::Set | Group::SetInExec => return self.set(it, draft).map(|node| Some(node.0)),
            Group::Enqueue => return self.enqueue(it, draft).map(|stream| Some(stream.0)),
            Group::Get | Group::Query | Group::Attributes | Group::Enable => self.about_a_node(it, draft)?,
            Group::Edit => self.edit(it, &mut draft.arguments)?,
            Group::Clone | Group::Instantiate | Group::Update | Group::Launch | Group::Destroy => {
                self.about_a_graph(it, &mut draft.arguments)?;
            }
            Group::BeginCapture | Group::InCapture => self.about_a_capture(it, &mut draft.arguments)?,
            Group::Streams | Group::Events => self.about_a_stream(it, &mut draft.arguments)?,
            Group::UserObjects => self.about_a_user_object(it, &mut draft.arguments)?,
            Group::Device => self.about_the_device(it, &mut draft.arguments)?,
            Group::ExecutionContexts => self.about_an_execution_context(it, &mut draft.arguments)?,
            Group::Contexts => {}
        }
        Some(None)
    }

    fn add(&mut self, it: &Use, draft: &mut Draft) -> Option<()> {
        let (graph, kind) = (self.graph()?, it.kind.or_else(|| self.kind())?);
        let nodes = self.judge.model.nodes_of(graph);
        let most = if self.has(Feature::Large) || self.has(Feature::WideFork) { 4 * FEW_NODES } else { FEW_NODES };
        (nodes.len() < most || kind == NodeType::MemFree).then_some(())?;
        let mut after = self.dependencies(graph);
        match kind {
            NodeType::Graph => _ = draft.arguments.set_each(&["child", "graph.graph"], self.child_for(Some(graph))?),
            NodeType::MemAlloc => self.graphs().contains(&graph).then_some(())?,
            NodeType::MemFree => {
                let address = self.any(nodes.iter().filter_map(|it| it.address))?;
                draft.arguments.set_each(&["address", "free.dptr"], self.judge.name(address.0)?);
                after = nodes.iter().map(|it| it.node).collect();
                after.retain(|node| nodes.iter().all(|other| !other.dependencies.contains(node)));
            }
            _ => self.follow(draft, after.iter().map(|node| node.0)),
        }
        draft.arguments.set("graph", self.value_of(graph.0)?).set_list("dependencies", self.values_of(&after));
        self.draw_work(kind, draft)
    }

    /// An executable if the function takes one, and the graph whose nodes it knows.
    fn home(&mut self, it: &Use, arguments: &mut Arguments) -> Option<Graph> {
        if !it.function.has_parameter("exec") {
            return self.graph();
        }
        let exec = self.recent(self.execs())?;
        arguments.set("exec", self.value_of(exec.0)?);
        self.judge.model.source_of(exec)
    }

    fn set(&mut self, it: &Use, draft: &mut Draft) -> Option<Node> {
        let graph = self.home(it, &mut draft.arguments)?;
        let node = self.node_for(it, graph)?;
        match node.kind {
            NodeType::Empty | NodeType::MemAlloc | NodeType::MemFree => return None,
            NodeType::BatchMemOp if it.kind.is_none() => return None,
            NodeType::Graph => _ = draft.arguments.set_each(&["child", "graph.graph"], self.child_for(Some(graph))?),
            _ => self.follow(draft, node.dependencies.iter().map(|node| node.0)),
        }
        draft.arguments.set("node", self.value_of(node.node.0)?);
        self.draw_work(node.kind, draft).map(|()| node.node)
    }

    fn enqueue(&mut self, it: &Use, draft: &mut Draft) -> Option<Stream> {
        let (captures, kind) = (self.judge.model.captures(), it.kind?);
        let is_synchronous = !is_given_a_stream(it.function);
        let is_captured = !(captures.is_empty() || self.has(Feature::Stream) && self.one_in(4));
        (is_captured || self.has(Feature::Stream) && self.one_in(2)).then_some(())?;
        (captures.is_empty() || !is_synchronous).then_some(())?;
        let stream = if is_synchronous { Stream::NULL } else { self.stream(is_captured)? };
        let graph = captures.iter().find(|it| it.streams.contains(&stream)).map(|it| it.graph);
        // From HIP 7.0 on a capture may refuse it.
        (graph.is_none() || it.function != hipExtLaunchMultiKernelMultiDevice).then_some(())?;
        let most = if self.has(Feature::Large) { 4 * FEW_NODES } else { FEW_NODES };
        graph.is_none_or(|graph| self.judge.model.nodes_of(graph).len() < most).then_some(())?;
        self.follow(draft, [stream.0].into_iter());
        if kind == NodeType::MemFree {
            let own = graph.into_iter().flat_map(|graph| self.judge.model.nodes_of(graph)).filter_map(|it| it.address);
            let own: Vec<Ptr> = if graph.is_some() { own.collect() } else { self.spare_allocations() };
            draft.arguments.set("address", self.any(own).and_then(|address| self.judge.name(address.0))?);
        }
        draft.arguments.set_each(&["stream", "hStream"], self.value_of(stream.0)?);
        self.draw_work(kind, draft)?;
        // Unlike a node, such work may be empty.
        let may_be_empty = matches!(kind, NodeType::Memcpy | NodeType::Memset) && !is_synchronous;
        // Nobody says whether a capture gets a node for it then. AMD's gets one for a copy with a variable.
        let may_be_empty = may_be_empty && it.function != hipMemcpyWithStream && !it.function.has_parameter("symbol");
        if may_be_empty && self.has(Feature::Refusal) && !self.has(Feature::Offence) && self.one_in(16) {
            draft.arguments.set("bytes", 0);
        }
        Some(stream)
    }

    fn about_a_node(&mut self, it: &Use, draft: &mut Draft) -> Option<()> {
        let arguments = &mut draft.arguments;
        let graph = self.home(it, arguments)?;
        if it.function.has_parameter("node") || it.group == Group::Attributes {
            arguments.set_each(&["node", "from"], self.node_for(it, graph).and_then(|it| self.value_of(it.node.0))?);
        }
        if it.group == Group::Attributes {
            let (id, member, value) =
                self.any([(AttributeId::Priority, "priority", -1), (AttributeId::Cooperative, "cooperative", 0)])?;
            let value = Value::Signed(if self.one_in(2) { value } else { 0 });
            arguments.set("id", named(AttributeId::CONSTANTS, id.0)).set("value", fields([(member, value)]));
            arguments.set("to", self.node_for(it, graph).and_then(|it| self.value_of(it.node.0))?);
        }
        let facts = self.judge.model.nodes_of(graph);
        let room = facts.len().max(facts.iter().map(|it| it.dependencies.len()).sum()) + self.random.usize(1..3);
        if self.one_in(3) && it.group == Group::Query {
            arguments.set_each(&["nodes", "from", "to"], Value::Null);
        }
        arguments.set("graph", self.value_of(graph.0)?).set("count", room).set("enabled", self.random.usize(..2));
        arguments.set("path", Value::Text { text: "/dev/null".into() }).set("flags", self.random.usize(..2));
        Some(())
    }

    fn edit(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let graph = self.graph()?;
        let nodes = self.known_nodes(graph);
        let mut edges: Vec<[Node; 2]> = Vec::new();
        for _ in 0..self.random.usize(1..3) {
            let to = self.any(&nodes)?;
            let from = match it.function {
                hipGraphRemoveDependencies => self.any(to.dependencies.iter().copied()),
                // An edge from a later node may close a cycle.
                _ if self.one_in(6) => self.any(&nodes).map(|it| it.node),
                _ => self.any(nodes.iter().map(|it| it.node).filter(|&from| from < to.node)),
            };
            edges.extend(from.map(|from| [from, to.node]).filter(|edge| !edges.contains(edge)));
            arguments.set("node", self.value_of(to.node.0)?);
        }
        let ends = |end: usize| edges.iter().map(|edge| self.value_of(edge[end].0)).collect::<Option<Vec<Value>>>();
        (!edges.is_empty() || it.function == hipGraphDestroyNode).then_some(())?;
        arguments.set("graph", self.value_of(graph.0)?).set_list("from", ends(0)?).set_list("to", ends(1)?);
        Some(())
    }

    fn about_a_graph(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let is_given =
            |name: &str| it.function.parameters().iter().any(|field| field.name == name && !field.is_output());
        let pick = |generator: &mut Self, all: Vec<usize>| match it.group {
            Group::Destroy => generator.any(all),
            _ => generator.recent(all),
        };
        let exec = pick(self, self.execs().iter().map(|it| it.0).collect()).map(Exec);
        let mut graph = pick(self, self.graphs().iter().map(|it| it.0).collect()).map(Graph);
        match it.group {
            Group::Clone => (it.function == hipGraphClone && self.graphs().len() < MOST_OBJECTS).then_some(())?,
            Group::Instantiate => {
                (self.judge.model.captures().is_empty() || self.one_in(8)).then_some(())?;
                let is_worth_it = self.judge.model.nodes_of(graph?).len() > 1 || self.one_in(8);
                (is_worth_it && self.execs().len() < MOST_OBJECTS).then_some(())?;
            }
            Group::Update if !self.one_in(3) => graph = self.judge.model.source_of(exec?),
            Group::Launch => {
                arguments.set("stream", self.stream(false).and_then(|stream| self.value_of(stream.0))?);
            }
            _ => {}
        }
        if is_given("exec") {
            arguments.set("exec", self.value_of(exec?.0)?);
        }
        if is_given("graph") || is_given("original") {
            arguments.set_each(&["graph", "original"], self.value_of(graph?.0)?);
        }
        let frees = self.has(Feature::Memory) && self.one_in(2);
        arguments.set("flags", named(InstantiateFlag::CONSTANTS, frees.into()));
        Some(())
    }

    fn about_a_capture(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let captures = self.judge.model.captures();
        let is_about_one = it.group == Group::InCapture && !self.one_in(5);
        let stream = self.stream(is_about_one)?;
        let mut graph = captures.iter().find(|it| it.streams.contains(&stream)).map(|it| it.graph);
        if it.group == Group::BeginCapture {
            (captures.len() < 1 + usize::from(self.one_in(4)) && self.graphs().len() < MOST_OBJECTS).then_some(())?;
            self.cells.written_by.remove(&stream.0);
        }
        if it.function == hipStreamBeginCaptureToGraph {
            graph = self.recent(self.graphs());
            arguments.set("graph", self.value_of(graph?.0)?);
        }
        let after = graph.map(|graph| self.dependencies(graph)).unwrap_or_default();
        if it.function.parameters().iter().any(|field| field.name == "dependencies" && !field.is_output()) {
            arguments.set_list("dependencies", self.values_of(&after));
        }
        arguments
            .set("stream", self.value_of(stream.0)?)
            .set("mode", named(CaptureMode::CONSTANTS, self.random.u32(..3)));
        arguments.set("update", named(DependencyUpdate::CONSTANTS, self.random.u32(..2)));
        Some(())
    }

    fn about_a_stream(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let has_a_capture = !self.judge.model.captures().is_empty();
        let is_captured = it.group == Group::Events && has_a_capture && !self.one_in(3);
        let stream = self.stream(is_captured)?;
        arguments.set("stream", self.value_of(stream.0)?);
        match it.function {
            hipStreamCreateWithFlags | hipStreamCreateWithPriority => {
                (self.streams().len() < MOST_OBJECTS).then_some(())?;
                arguments
                    .set("stream", Value::UNWRITTEN)
                    .set("flags", named(StreamFlags::CONSTANTS, self.random.u32(..2)));
                arguments.set("priority", Value::Signed(self.random.i64(-1..=0)));
            }
            hipExtStreamCreateWithCUMask => {
                (self.streams().len() < MOST_OBJECTS).then_some(())?;
                arguments.set("words", 1).set("mask", Value::List(vec![self.random.usize(1..16).into()]));
            }
            hipStreamGetAttribute | hipStreamSetAttribute | hipStreamCopyAttributes => {
                // The default streams outlive the script, and would keep what it has set.
                let [own, other] = [(); 2].map(|()| self.any(self.streams()).and_then(|it| self.value_of(it.0)));
                let policy = fields([("syncPolicy", named(SyncPolicy::CONSTANTS, self.random.u32(1..=4)))]);
                arguments.set_each(&["stream", "to"], own?).set("from", other?).set("value", policy);
                arguments.set("id", constant("hipLaunchAttributeSynchronizationPolicy"));
            }
            hipStreamDestroy => (self.streams().len() > 2 && self.streams().contains(&stream)).then_some(())?,
            hipEventCreateWithFlags => _ = arguments.set("flags", named(EventFlags::CONSTANTS, self.random.u32(..3))),
            hipEventElapsedTime => _ = arguments.set("start", self.event()?).set("end", self.event()?),
            _ if it.group == Group::Events => {
                let is_external = is_captured && self.has(Feature::External) && self.one_in(3);
                arguments.set("event", self.event()?).set("flags", usize::from(is_external));
            }
            _ => {}
        }
        // A wait of the host's during a capture is nearly always an offence, and each that is taken back costs time.
        let waits = matches!(it.function, hipStreamSynchronize | hipStreamQuery | hipEventSynchronize | hipEventQuery);
        (!waits || !has_a_capture || self.has(Feature::Offence)).then_some(())
    }

    fn about_an_execution_context(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        (it.function != hipExecutionCtxStreamCreate || self.streams().len() < MOST_OBJECTS).then_some(())?;
        let ((contexts, room), stream) = (self.cells.executions.clone()?, self.any(self.streams())?);
        arguments.set("context", self.any(contexts)?).set("stream", self.value_of(stream.0)?);
        arguments.set("event", self.event()?).set("resource", room).set("kind", constant("hipDevResourceTypeSm"));
        self.judge.model.captures().is_empty().then_some(())
    }

    fn about_the_device(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let spare = self.owned(|object| match (object, it.function) {
            (Object::DeviceMemory(start), hipFree) | (Object::PinnedMemory(start), hipHostFree) => {
                self.is_spare(start).then_some(start.0)
            }
            (Object::Pool(pool), hipMemPoolDestroy) => Some(pool.0),
            _ => None,
        });
        arguments.set("pool", self.cells.pool.clone()?);
        if let Some((Ownership::Destroys(_), parameter)) = it.function.ownership() {
            // Whether freeing waits for all work is the runtime's choice.
            self.judge.model.is_idle().then_some(())?;
            let of_graphs =
                self.spare_allocations().into_iter().map(|start| start.0).filter(|_| it.function == hipFree);
            arguments.set(parameter, self.any(of_graphs.chain(spare)).and_then(|raw| self.value_of(raw))?);
        }
        let location = fields([("type", constant("hipMemLocationTypeDevice")), ("id", given(Given::Device))]);
        arguments.set("allocType", constant("hipMemAllocationTypePinned")).set("location", location);
        arguments.set("attribute", named(GraphMemAttribute::CONSTANTS, self.random.u32(..4)));
        arguments.set("bytes", self.size()).set("room", 32).set("value", 0);
        (self.judge.model.captures().is_empty() || self.one_in(3)).then_some(())
    }

    fn about_a_user_object(&mut self, it: &Use, arguments: &mut Arguments) -> Option<()> {
        let graph = self.recent(self.graphs())?;
        let held = self.judge.model.user_objects(Some(graph).filter(|_| it.function == hipGraphReleaseUserObject));
        let most = match it.function {
            hipUserObjectCreate => {
                (held.len() < MOST_OBJECTS / 2).then_some(())?;
                arguments.set("payload", &self.counter()?).set("flags", constant("hipUserObjectNoDestructorSync"));
                arguments.set("destructor", &Given::HostFunction(HostFunction::Count).name());
                3
            }
            _ => {
                let (object, references) = self.any(held)?;
                arguments
                    .set("object", self.value_of(object.0)?)
                    .set("flags", named(flags::RETAIN, self.random.u32(..2)));
                references as usize
            }
        };
        arguments.set("graph", self.value_of(graph.0)?).set("references", self.random.usize(1..=most));
        Some(())
    }

    /// Changes one argument, so that the call is likely to be refused. A call that could start work is left alone.
    pub(super) fn spoil(&mut self, call: &mut Call) -> Option<()> {
        let takes_a_stream = call.function.family() == Family::Scene || call.function.has_parameter("stream");
        let field: &Field = self.any(call.function.parameters()).filter(|_| !takes_a_stream)?;
        let other = self.any(self.graphs()).and_then(|graph| self.any(self.known_nodes(graph)));
        let other = other.and_then(|it| self.value_of(it.node.0));
        match (call.arguments.get_mut(field.name)?, field.layout.form) {
            (Value::List(nodes), _) => *self.random.choice(nodes.iter_mut())? = other?,
            (node, Form::Handle("Node")) if call.function.has_parameter("exec") => *node = other?,
            (handle, Form::Handle("Node" | "Graph" | "Exec")) => *handle = Value::Null,
            (size, Form::Number(_)) if matches!(field.name, "bytes" | "offset") => *size = (1 << 30).into(),
            (Value::Fields(params), _) => {
                let name =
                    *self.random.choice(&["width", "height", "elementSize", "dst", "fn", "gridDim", "blockDim"])?;
                params.shift_remove(name)?;
            }
            _ => {}
        }
        Some(())
    }
}
