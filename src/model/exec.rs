//! Executable graphs.

use super::answers::Doubt;
use super::c_args::{Out, out, read};
use super::node::Operation;
use super::schedule::{TaskId, random_order};
use super::*;

pub struct ExecState {
    /// A private clone.
    pub graph: Graph,
    pub source: Graph,
    flags: u64,
    /// Launches of one executable do not overlap.
    last_launch: Option<TaskId>,
}

impl State {
    pub fn exec(&self, exec: Exec) -> Answer<&ExecState> {
        self.execs.get(&exec).ok_or(Error::InvalidValue)
    }

    /// The nodes, each after its dependencies, unless they form a cycle.
    fn in_order(&self, graph: Graph) -> Answer<Vec<Node>> {
        let nodes = &self.graph(graph)?.nodes;
        let order = random_order(
            nodes.iter().map(|node| (*node, &self.nodes[node].dependencies[..])),
            &mut fastrand::Rng::with_seed(0),
        );
        for node in nodes {
            if let Operation::Child(child) = self.nodes[node].operation {
                self.in_order(child)?;
            }
        }
        valid(order.len() == nodes.len()).map(|()| order)
    }

    fn instantiate(&mut self, result: Out<Exec>, graph: Graph, flags: u64) -> Status {
        self.doubt_if_unsafe();
        valid(flags < 16)?;
        self.in_order(graph)?;
        demand(
            !self.has_memory_nodes(graph)? || self.execs.values().all(|exec| exec.source != graph),
            Error::NotSupported,
        )?;
        let (exec, clone) = (Exec(self.new_handle()), self.clone_graph(graph)?);
        self.execs.insert(exec, ExecState { graph: clone, source: graph, flags, last_launch: None });
        self.graphs.entry(graph).or_default().was_instantiated = true;
        result.put(exec)
    }

    /// It is work of its stream, though it changes nothing here.
    fn upload(&mut self, exec: Exec, handle: Stream) -> Status {
        self.exec(exec)?;
        let stream = self.usable_stream(handle)?;
        match self.capture_of(stream) {
            Some(_) => self.doubt_if(true, Doubt::UploadInACapture),
            None => _ = self.append(stream, Operation::Empty, Vec::new()),
        }
        Ok(())
    }

    fn launch(&mut self, exec: Exec, handle: Stream) -> Status {
        let &ExecState { graph, flags, last_launch, .. } = self.exec(exec)?;
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        self.check_room(&self.in_order(graph)?)?;
        let frees_on_launch = flags & u64::from(InstantiateFlag::AutoFreeOnLaunch.0) != 0;
        valid(frees_on_launch || !self.left_memory_allocated(graph))?;
        let mut start = self.append(stream, Operation::Empty, last_launch.into_iter().collect());
        if frees_on_launch && last_launch.is_some() {
            for node in self.graph(graph)?.nodes.clone() {
                if let Operation::Alloc(allocated) = self.nodes[&node].operation {
                    start = self.append(stream, Operation::FreeIfLive(allocated.address), Vec::new());
                }
            }
        }
        self.doubt_if(self.is_a_judge && !self.has_plain_events(graph, &mut BTreeMap::new()), Doubt::WhichRecord);
        let tasks = self.submit_graph(graph, start)?;
        let end = self.append(stream, Operation::Empty, tasks);
        self.execs.entry(exec).and_modify(|exec| exec.last_launch = Some(end));
        Ok(())
    }

    /// Whether an event that a node records has no other node, and none was last recorded in a capture.
    fn has_plain_events(&self, graph: Graph, is_recorded: &mut BTreeMap<Event, bool>) -> bool {
        self.graphs[&graph].nodes.iter().all(|node| match self.nodes[node].operation {
            Operation::Child(child) => self.has_plain_events(child, is_recorded),
            ref operation if let Some(event) = operation.event() => {
                let records = matches!(operation, Operation::Record(_));
                self.events.get(&event).is_some_and(|it| it.captured.is_none())
                    && is_recorded.insert(event, records).is_none_or(|recorded| !recorded && !records)
            }
            _ => true,
        })
    }

    fn submit_graph(&mut self, graph: Graph, start: TaskId) -> Answer<Vec<TaskId>> {
        let mut tasks: BTreeMap<Node, TaskId> = BTreeMap::new();
        for node in self.in_order(graph)? {
            let state = &self.nodes[&node];
            let mut after: Vec<TaskId> =
                state.dependencies.iter().map(|dependency| tasks[dependency]).chain([start]).collect();
            let operation = if state.is_disabled { Operation::Empty } else { state.operation.clone() };
            match operation {
                Operation::Wait(event) => after.extend(self.event_mut(event)?.last),
                Operation::Child(child) => {
                    let entry = self.schedule.submit(Operation::Empty, after.clone());
                    after.extend(self.submit_graph(child, entry)?);
                }
                _ => {}
            }
            let task = self.schedule.submit(operation.clone(), after);
            if let Operation::Record(event) = operation {
                self.event_mut(event)?.last = Some(task);
            }
            tasks.insert(node, task);
        }
        Ok(tasks.into_values().collect())
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphExecDestroy(|exec| {
        with(|model| {
            model.doubt_if_unsafe();
            model.execs.remove(&exec).map(|exec| model.destroy_graph(exec.graph)).ok_or(Error::InvalidValue)
        })
    });
    table.hipGraphLaunch(|exec, stream| with(|model| model.launch(exec, stream)));
    table.hipGraphUpload(|exec, stream| with(|model| model.upload(exec, stream)));

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphInstantiate(|exec, graph, _error_node, _log, _size| {
            with(|model| model.instantiate(out(exec)?, graph, 0))
        });
        table.hipGraphInstantiateWithFlags(|exec, graph, flags| {
            with(|model| model.instantiate(out(exec)?, graph, flags))
        });
        table.hipGraphInstantiateWithParams(|exec, graph, params| {
            with(|model| {
                let given = read(params)?;
                let status = out(exec).and_then(|exec| model.instantiate(exec, graph, given.flags));
                let result_out = if status.is_ok() { InstantiateResult::Success } else { InstantiateResult::Error };
                out(params)?.put(InstantiateParams { errNode_out: Node::NULL, result_out, ..given }).and(status)
            })
        });
        table.hipGraphExecGetFlags(|exec, flags| with(|model| out(flags)?.put(model.exec(exec)?.flags)));
    }
}
