//! Methods for graphs and nodes.

use std::collections::BTreeSet;

use super::calls::*;
use super::*;

/// A graph's nodes and edges, in an order that does not depend on the runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    pub nodes: Vec<Node>,
    pub edges: Vec<(Node, Node)>,
}

impl Topology {
    pub fn new(nodes: &[Node], edges: &[(Node, Node)]) -> Self {
        Self { nodes: sorted(nodes.to_vec()), edges: sorted(edges.to_vec()) }
    }

    /// The nodes that no edge leads to.
    pub fn roots(&self) -> Vec<Node> {
        let targets: BTreeSet<Node> = self.edges.iter().map(|&(_, to)| to).collect();
        self.nodes.iter().copied().filter(|node| !targets.contains(node)).collect()
    }

    pub fn dependencies(&self, node: Node) -> Vec<Node> {
        self.edges.iter().filter(|&&(_, to)| to == node).map(|&(from, _)| from).collect()
    }

    pub fn dependents(&self, node: Node) -> Vec<Node> {
        self.edges.iter().filter(|&&(from, _)| from == node).map(|&(_, to)| to).collect()
    }

    /// How many edges enter and leave each node, sorted: the shape of a graph whose handles are not known.
    pub fn degrees(&self) -> Vec<(usize, usize)> {
        sorted(self.nodes.iter().map(|&node| (self.dependencies(node).len(), self.dependents(node).len())).collect())
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// Room for the answer to a list query. A runtime that leaves the count unwritten must not exhaust our memory.
fn room_for(count: usize) -> Vec<Node> {
    assert!(count < 1 << 24, "the runtime counts {count:#x} entries");
    vec![Node::poisoned(); count]
}

/// Asks a list query for its count, then for the list.
fn list(query: impl Fn(*mut Node, &mut usize) -> Result) -> Result<Vec<Node>> {
    let mut count = output(|count| query(std::ptr::null_mut(), count))?;
    let mut nodes = room_for(count);
    if count > 0 {
        query(nodes.as_mut_ptr(), &mut count)?;
    }
    nodes.truncate(count);
    Ok(sorted(nodes))
}

impl Graph {
    pub fn new() -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|graph| unsafe { hipGraphCreate(graph, 0) })
    }

    /// A new graph in which each piece of work depends on the one before.
    pub fn chain<const N: usize>(work: [&dyn Work; N]) -> Result<(Self, [Node; N])> {
        let graph = Self::new()?;
        let mut nodes = [Node::NULL; N];
        for (index, work) in work.into_iter().enumerate() {
            nodes[index] = graph.add(work, &nodes[index.saturating_sub(1)..index])?;
        }
        Ok((graph, nodes))
    }

    pub fn destroy(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipGraphDestroy(self) }
    }

    /// `hipGraphClone`; `clone` would only copy the handle.
    pub fn duplicate(self) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|clone| unsafe { hipGraphClone(clone, self) })
    }

    /// The outermost of `depth` new graphs, each of which holds only the one before as a child.
    pub fn nested(self, depth: usize) -> Result<Self> {
        (0..depth).try_fold(self, |inner, _| Ok(Self::chain([&Child(inner)])?.0))
    }

    pub fn find_clone_of(self, original: Node) -> Result<Node> {
        // SAFETY: it writes one live variable.
        output(|found| unsafe { hipGraphNodeFindInClone(found, original, self) })
    }

    pub fn add(self, work: &dyn Work, dependencies: &[Node]) -> Result<Node> {
        let list = if dependencies.is_empty() { std::ptr::null() } else { dependencies.as_ptr() };
        // SAFETY: `node` is a live variable, and the list has that many nodes.
        output(|node| unsafe { work.add_node(node, self, list, dependencies.len()) })
    }

    /// Adds an allocation node on the current device, and returns it with its address.
    pub fn allocate(self, bytes: usize, dependencies: &[Node]) -> Result<(Node, Ptr)> {
        let mut params = AllocParams::new(current_device()?, bytes);
        let count = dependencies.len();
        // SAFETY: the list has that many nodes, and the other pointers are to live variables.
        let node = output(|node| unsafe { hipGraphAddMemAllocNode(node, self, dependencies, count, &mut params) })?;
        Ok((node, params.dptr))
    }

    pub fn add_edges(self, edges: &[(Node, Node)]) -> Result {
        let (from, to): (Vec<Node>, Vec<Node>) = edges.iter().copied().unzip();
        // SAFETY: both lists have that many nodes.
        unsafe { hipGraphAddDependencies(self, &from[..], &to[..], edges.len()) }
    }

    pub fn remove_edges(self, edges: &[(Node, Node)]) -> Result {
        let (from, to): (Vec<Node>, Vec<Node>) = edges.iter().copied().unzip();
        // SAFETY: both lists have that many nodes.
        unsafe { hipGraphRemoveDependencies(self, &from[..], &to[..], edges.len()) }
    }

    pub fn nodes(self) -> Result<Vec<Node>> {
        // SAFETY: `list` passes null, or room for `count` nodes.
        list(|nodes, count| unsafe { hipGraphGetNodes(self, nodes, count) })
    }

    pub fn roots(self) -> Result<Vec<Node>> {
        // SAFETY: `list` passes null, or room for `count` nodes.
        list(|nodes, count| unsafe { hipGraphGetRootNodes(self, nodes, count) })
    }

    pub fn edges(self) -> Result<Vec<(Node, Node)>> {
        // SAFETY: without arrays it writes only the count.
        let mut count = output(|count| unsafe { hipGraphGetEdges(self, NULL, NULL, count) })?;
        let (mut from, mut to) = (room_for(count), room_for(count));
        if count > 0 {
            // SAFETY: both arrays have room for `count` nodes.
            unsafe { hipGraphGetEdges(self, &mut from[..], &mut to[..], &mut count) }?;
        }
        Ok(sorted(from.into_iter().zip(to).take(count).collect()))
    }

    pub fn topology(self) -> Result<Topology> {
        Ok(Topology { nodes: self.nodes()?, edges: self.edges()? })
    }

    /// Sorted by the types' numbers.
    pub fn node_types(self) -> Result<Vec<NodeType>> {
        self.nodes()?.into_iter().map(Node::kind).collect::<Result<_>>().map(sorted)
    }

    pub fn instantiate(self) -> Result<Exec> {
        // SAFETY: it writes only `exec`, since it gets no log.
        output(|exec| unsafe { hipGraphInstantiate(exec, self, NULL, NULL, 0) })
    }

    pub fn instantiate_with_flags(self, flags: u64) -> Result<Exec> {
        // SAFETY: it writes one live variable.
        output(|exec| unsafe { hipGraphInstantiateWithFlags(exec, self, flags) })
    }

    pub fn instantiate_with_params(self, flags: u64) -> Result<Exec> {
        let mut params = InstantiateParams { flags, ..InstantiateParams::default() };
        // SAFETY: it writes two live variables.
        output(|exec| unsafe { hipGraphInstantiateWithParams(exec, self, &mut params) })
    }

    /// Instantiates the graph, launches it once and waits for it.
    pub fn run(self) -> Result {
        self.instantiate()?.run()
    }
}

impl Node {
    pub fn destroy(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipGraphDestroyNode(self) }
    }

    pub fn kind(self) -> Result<NodeType> {
        // SAFETY: it writes one live variable.
        output(|kind| unsafe { hipGraphNodeGetType(self, kind) })
    }

    pub fn dependencies(self) -> Result<Vec<Node>> {
        // SAFETY: `list` passes null, or room for `count` nodes.
        list(|nodes, count| unsafe { hipGraphNodeGetDependencies(self, nodes, count) })
    }

    pub fn dependents(self) -> Result<Vec<Node>> {
        // SAFETY: `list` passes null, or room for `count` nodes.
        list(|nodes, count| unsafe { hipGraphNodeGetDependentNodes(self, nodes, count) })
    }

    pub fn kernel_params(self) -> Result<KernelParams> {
        // SAFETY: it writes one live variable.
        output(|params| unsafe { hipGraphKernelNodeGetParams(self, params) })
    }

    pub fn memset_params(self) -> Result<MemsetParams> {
        // SAFETY: it writes one live variable.
        output(|params| unsafe { hipGraphMemsetNodeGetParams(self, params) })
    }

    pub fn host_params(self) -> Result<HostParams> {
        // SAFETY: it writes one live variable.
        output(|params| unsafe { hipGraphHostNodeGetParams(self, params) })
    }

    pub fn drv_copy_params(self) -> Result<DrvCopy> {
        // SAFETY: it writes one live variable.
        output(|params| unsafe { hipDrvGraphMemcpyNodeGetParams(self, params) })
    }

    pub fn copy_params(self) -> Result<Copy3D> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphMemcpyNodeGetParams(self, result) })
    }

    pub fn recorded_event(self) -> Result<Event> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphEventRecordNodeGetEvent(self, result) })
    }

    pub fn awaited_event(self) -> Result<Event> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphEventWaitNodeGetEvent(self, result) })
    }

    pub fn child(self) -> Result<Graph> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphChildGraphNodeGetGraph(self, result) })
    }

    pub fn alloc_params(self) -> Result<AllocParams> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphMemAllocNodeGetParams(self, result) })
    }

    pub fn freed_address(self) -> Result<Ptr> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphMemFreeNodeGetParams(self, result) })
    }

    pub fn batch_params(self) -> Result<BatchParams> {
        // SAFETY: it writes one live variable.
        output(|result| unsafe { hipGraphBatchMemOpNodeGetParams(self, result) })
    }

    pub fn attribute<T: Plain>(self, id: AttributeId) -> Result<T> {
        // SAFETY: it writes one live variable.
        output::<AttributeValue>(|value| unsafe { hipGraphKernelNodeGetAttribute(self, id, value) })
            .map(|value| value.member())
    }

    pub fn set_attribute(self, id: AttributeId, member: impl Plain) -> Result {
        // SAFETY: it reads one whole value.
        unsafe { hipGraphKernelNodeSetAttribute(self, id, &AttributeValue::new(member)) }
    }
}
