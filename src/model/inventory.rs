//! What a model holds, for a generator to choose its next call by.

use super::node::Operation;
use super::*;

pub struct NodeFacts {
    pub node: Node,
    pub kind: NodeType,
    pub dependencies: Vec<Node>,
    pub cloned_from: Option<Node>,
    pub child: Option<Graph>,
    /// What it allocates or frees.
    pub address: Option<Ptr>,
}

#[derive(PartialEq)]
pub struct CaptureFacts {
    /// The origin comes first. A thread's own stream goes by its special handle.
    pub streams: Vec<Stream>,
    pub graph: Graph,
    /// The number of the thread that began it.
    pub thread: usize,
    pub is_invalidated: bool,
}

impl Model {
    pub fn facts(&self, node: Node) -> Option<NodeFacts> {
        self.state().facts(node)
    }

    /// In the order in which they were added. There are none if the graph is gone.
    pub fn nodes_of(&self, graph: Graph) -> Vec<NodeFacts> {
        let state = self.state();
        state.graph(graph).into_iter().flat_map(|it| &it.nodes).filter_map(|&node| state.facts(node)).collect()
    }

    pub fn size_of(&self, graph: Graph) -> usize {
        self.state().graph(graph).map_or(0, |it| it.nodes.len())
    }

    pub fn graph_of(&self, node: Node) -> Option<Graph> {
        self.state().node(node).ok().map(|it| it.graph)
    }

    /// Whether it is the handle of a graph, a node, an executable, a stream, an event or a user object that still exists.
    pub fn has(&self, handle: usize) -> bool {
        let it = self.state();
        it.graphs.contains_key(&Graph(handle))
            || it.nodes.contains_key(&Node(handle))
            || it.execs.contains_key(&Exec(handle))
            || it.streams.contains_key(&Stream(handle))
            || it.events.contains_key(&Event(handle))
            || it.user_objects.contains_key(&UserObject(handle))
    }

    /// How many pieces of work have been submitted.
    pub fn work_so_far(&self) -> u64 {
        self.state().schedule.submitted
    }

    /// Makes the captures as they were `before` a call that was refused. It cannot if that has ended one.
    pub fn take_back_a_refusal(&self, before: &[CaptureFacts]) -> bool {
        let captures = &mut self.state().captures;
        let can = captures.len() == before.len();
        captures
            .values_mut()
            .zip(before)
            .filter(|_| can)
            .for_each(|(it, before)| it.invalidated = before.is_invalidated);
        can
    }

    pub fn newest_node(&self) -> Option<Node> {
        self.state().nodes.keys().next_back().copied()
    }

    /// The graph that it was made from, unless that is gone.
    pub fn source_of(&self, exec: Exec) -> Option<Graph> {
        let state = self.state();
        state.exec(exec).ok().map(|exec| exec.source).filter(|source| state.graphs.contains_key(source))
    }

    pub fn captures(&self) -> Vec<CaptureFacts> {
        let state = self.state();
        let facts = |(&id, capture): (&u64, &capture::Capture)| {
            let forks = state.streams.keys().filter(|&&it| it != capture.origin && state.capture_of(it) == Some(id));
            let handle = |it: &Stream| if state.streams[it].is_created() { *it } else { Stream::PER_THREAD };
            let streams = [&capture.origin].into_iter().chain(forks).map(handle).collect();
            CaptureFacts {
                streams,
                graph: capture.graph,
                thread: capture.thread.1,
                is_invalidated: capture.invalidated,
            }
        };
        state.captures.iter().map(facts).collect()
    }

    /// Each with the references that `graph` holds, or with none those that no graph does.
    pub fn user_objects(&self, graph: Option<Graph>) -> Vec<(UserObject, u64)> {
        let state = self.state();
        let held =
            |graph: &graph::GraphState, object: &UserObject| graph.user_objects.get(object).copied().unwrap_or(0);
        let count = |(object, it): (&UserObject, &user_object::ObjectState)| match graph {
            Some(graph) => (*object, state.graph(graph).map_or(0, |graph| held(graph, object))),
            None => (*object, it.references - state.graphs.values().map(|graph| held(graph, object)).sum::<u64>()),
        };
        state.user_objects.iter().map(count).filter(|&(_, count)| count > 0).collect()
    }

    /// The start and the size of each that has memory now.
    pub fn allocations(&self) -> Vec<(Ptr, usize)> {
        self.state().memory.live().collect()
    }

    pub fn is_idle(&self) -> bool {
        self.state().schedule.is_idle()
    }

    /// Since it was last asked: pairs of stamps whose kernels had to run in that order, and how often.
    pub fn kept_edges(&self) -> IndexMap<[Ptr; 2], u32> {
        std::mem::take(&mut self.state().kept_edges)
    }

    pub fn has_kept(&self, edge: [Ptr; 2]) -> bool {
        self.state().kept_edges.contains_key(&edge)
    }
}

impl State {
    fn facts(&self, node: Node) -> Option<NodeFacts> {
        let node::NodeState { operation, dependencies, cloned_from, .. } = self.nodes.get(&node)?;
        let (child, address) = match *operation {
            Operation::Child(child) => (Some(child), None),
            Operation::Alloc(allocated) => (None, Some(allocated.address)),
            Operation::Free(address) => (None, Some(address)),
            _ => (None, None),
        };
        let (kind, dependencies) = (operation.node_type(), dependencies.clone());
        Some(NodeFacts { node, kind, dependencies, cloned_from: *cloned_from, child, address })
    }
}
