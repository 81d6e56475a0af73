//! What all nodes share, and the kinds that need no file of their own.

use std::collections::BTreeSet;

use super::c_args::{out, read, read_list};
use super::copy::Transfer;
use super::kernel::KernelCall;
use super::*;

/// What a node, or an entry in a stream, does.
#[derive(Clone)]
pub enum Operation {
    Empty,
    Kernel(KernelCall),
    Copy(Box<Transfer>),
    Memset(MemsetParams),
    Host(HostParams),
}

#[derive(Clone)]
pub struct NodeState {
    pub graph: Graph,
    pub operation: Operation,
    pub dependencies: Vec<Node>,
    pub cloned_from: Option<Node>,
}

impl Operation {
    pub fn node_type(&self) -> NodeType {
        match self {
            Self::Empty => NodeType::Empty,
            Self::Kernel(_) => NodeType::Kernel,
            Self::Copy(_) => NodeType::Memcpy,
            Self::Memset(_) => NodeType::Memset,
            Self::Host(_) => NodeType::Host,
        }
    }
}

/// The operation of a node, if it is of the kind named.
macro_rules! operation {
    ($model:expr, $node:expr, $kind:ident) => {
        match &$model.node($node)?.operation {
            Operation::$kind(inner) => Ok(inner),
            _ => Err(Error::InvalidValue),
        }
    };
}
pub(super) use operation;

/// Defines a kind's adder and setter from one conversion of the arguments that follow their common ones.
macro_rules! node_kind {
    ($table:ident, $add:ident, $set:ident, |$model:ident, $($argument:ident),*| $operation:expr) => {
        $table.$add(|node, graph, dependencies, count, $($argument),*| {
            with(|$model| $operation.and_then(|operation| $model.add(node, graph, dependencies, count, operation)))
        });
        $table.$set(|node, $($argument),*| with(|$model| $operation.and_then(|operation| $model.set(node, operation))));
    };
}
pub(super) use node_kind;

impl Model {
    pub fn node(&self, node: Node) -> Answer<&NodeState> {
        self.nodes.get(&node).ok_or(Error::InvalidValue)
    }

    pub fn node_mut(&mut self, node: Node) -> Answer<&mut NodeState> {
        self.nodes.get_mut(&node).ok_or(Error::InvalidValue)
    }

    pub fn add_node(&mut self, graph: Graph, dependencies: &[Node], operation: Operation) -> Answer<Node> {
        let distinct: BTreeSet<Node> = dependencies.iter().copied().collect();
        valid(distinct.len() == dependencies.len() && distinct.is_subset(&self.graph(graph)?.nodes))?;
        let node = Node(self.new_handle());
        self.nodes.insert(node, NodeState { graph, operation, dependencies: dependencies.to_vec(), cloned_from: None });
        self.graphs.entry(graph).or_default().nodes.insert(node);
        Ok(node)
    }

    pub fn add(
        &mut self,
        node: *mut Node,
        graph: Graph,
        dependencies: *const Node,
        count: usize,
        operation: Operation,
    ) -> Status {
        out(node)?.put(self.add_node(graph, &read_list(dependencies, count)?, operation)?)
    }

    pub fn set(&mut self, node: Node, operation: Operation) -> Status {
        let state = self.node_mut(node)?;
        valid(state.operation.node_type() == operation.node_type())?;
        state.operation = operation;
        Ok(())
    }

    fn destroy_node(&mut self, node: Node) -> Status {
        let graph = self.nodes.remove(&node).ok_or(Error::InvalidValue)?.graph;
        let nodes = &mut self.graphs.entry(graph).or_default().nodes;
        nodes.remove(&node);
        for other in nodes.iter() {
            self.nodes.entry(*other).and_modify(|other| other.dependencies.retain(|&dependency| dependency != node));
        }
        Ok(())
    }

    /// Does the work, or says what the case did wrong.
    pub fn perform(&mut self, operation: Operation) -> std::result::Result<(), String> {
        match operation {
            Operation::Empty => Ok(()),
            Operation::Kernel(call) => call.run(&self.memory),
            Operation::Copy(transfer) => transfer.run(&self.memory),
            Operation::Memset(params) => memset::run(&params, &self.memory),
            Operation::Host(HostParams { r#fn, userData }) => {
                call_host(r#fn, userData);
                Ok(())
            }
        }
    }
}

pub fn call_host(function: HostFn, data: Ptr) {
    // SAFETY: whoever gave it promised a function of this type, and null has been refused.
    unsafe { std::mem::transmute::<*mut (), unsafe extern "C" fn(Ptr)>(Ptr(function.0).as_raw())(data) }
}

pub fn host(params: HostParams) -> Answer<Operation> {
    valid(!params.r#fn.is_null()).map(|()| Operation::Host(params))
}

pub fn define(table: &mut Table) {
    table.hipGraphAddEmptyNode(|node, graph, dependencies, count| {
        with(|model| model.add(node, graph, dependencies, count, Operation::Empty))
    });
    table.hipGraphDestroyNode(|node| with(|model| model.destroy_node(node)));
    table.hipGraphNodeGetType(|node, kind| with(|model| out(kind)?.put(model.node(node)?.operation.node_type())));

    node_kind!(table, hipGraphAddHostNode, hipGraphHostNodeSetParams, |model, params| read(params).and_then(host));
    table.hipGraphHostNodeGetParams(|node, params| with(|model| out(params)?.put(*operation!(model, node, Host)?)));
    table.hipLaunchHostFunc(|stream, function, data| {
        with(|model| model.enqueue(stream, host(HostParams { r#fn: function, userData: data })?))
    });
}
