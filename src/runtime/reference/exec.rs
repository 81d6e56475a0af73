//! Executable graphs.

use super::c_args::{out, read};
use super::node::Operation;
use super::schedule::{TaskId, random_order};
use super::*;

pub struct ExecState {
    /// A private clone.
    graph: Graph,
    /// Launches of one executable do not overlap.
    last_launch: Option<TaskId>,
}

impl Model {
    /// The nodes, each after its dependencies, unless they form a cycle.
    fn in_order(&self, graph: Graph) -> Answer<Vec<Node>> {
        let nodes = &self.graph(graph)?.nodes;
        let order = random_order(
            nodes.iter().map(|node| (*node, &self.nodes[node].dependencies[..])),
            &mut fastrand::Rng::with_seed(0),
        );
        valid(order.len() == nodes.len()).map(|()| order)
    }

    fn instantiate(&mut self, result: *mut Exec, graph: Graph, flags: u64) -> Status {
        let result = out(result)?;
        valid(flags < 16)?;
        self.in_order(graph)?;
        let (exec, graph) = (Exec(self.new_handle()), self.clone_graph(graph)?);
        self.execs.insert(exec, ExecState { graph, last_launch: None });
        result.put(exec)
    }

    fn launch(&mut self, exec: Exec, handle: Stream) -> Status {
        let &ExecState { graph, last_launch } = self.execs.get(&exec).ok_or(Error::InvalidValue)?;
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        let start = self.append(stream, Operation::Empty, last_launch.into_iter().collect());
        let tasks = self.submit_graph(graph, start)?;
        let end = self.append(stream, Operation::Empty, tasks);
        self.execs.entry(exec).and_modify(|exec| exec.last_launch = Some(end));
        Ok(())
    }

    fn submit_graph(&mut self, graph: Graph, start: TaskId) -> Answer<Vec<TaskId>> {
        let mut tasks: BTreeMap<Node, TaskId> = BTreeMap::new();
        for node in self.in_order(graph)? {
            let state = &self.nodes[&node];
            let after = state.dependencies.iter().map(|dependency| tasks[dependency]).chain([start]).collect();
            tasks.insert(node, self.schedule.submit(state.operation.clone(), after));
        }
        Ok(tasks.into_values().collect())
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphInstantiate(|exec, graph, _error_node, _log, _size| with(|model| model.instantiate(exec, graph, 0)));
    table.hipGraphInstantiateWithFlags(|exec, graph, flags| with(|model| model.instantiate(exec, graph, flags)));
    table.hipGraphInstantiateWithParams(|exec, graph, params| {
        with(|model| {
            let given = read(params)?;
            let status = model.instantiate(exec, graph, given.flags);
            let result_out = if status.is_ok() { InstantiateResult::Success } else { InstantiateResult::Error };
            out(params)?.put(InstantiateParams { errNode_out: Node::NULL, result_out, ..given }).and(status)
        })
    });
    table.hipGraphExecDestroy(|exec| {
        with(|model| model.execs.remove(&exec).map(|exec| model.destroy_graph(exec.graph)).ok_or(Error::InvalidValue))
    });
    table.hipGraphLaunch(|exec, stream| with(|model| model.launch(exec, stream)));
}
