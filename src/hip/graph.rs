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
        output(|graph| call!(hipGraphCreate(graph, 0)))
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
        call!(hipGraphDestroy(self))
    }

    /// `hipGraphClone`; `clone` would only copy the handle.
    pub fn duplicate(self) -> Result<Self> {
        output(|clone| call!(hipGraphClone(clone, self)))
    }

    /// The outermost of `depth` new graphs, each of which holds only the one before as a child.
    pub fn nested(self, depth: usize) -> Result<Self> {
        (0..depth).try_fold(self, |inner, _| Ok(Self::chain([&Child(inner)])?.0))
    }

    pub fn find_clone_of(self, original: Node) -> Result<Node> {
        output(|found| call!(hipGraphNodeFindInClone(found, original, self)))
    }

    pub fn add(self, work: &dyn Work, dependencies: &[Node]) -> Result<Node> {
        let list = if dependencies.is_empty() { std::ptr::null() } else { dependencies.as_ptr() };
        output(|node| call!(work.add_node(node, self, list, dependencies.len())))
    }

    /// Adds an allocation node on the current device, and returns it with its address.
    pub fn allocate(self, bytes: usize, dependencies: &[Node]) -> Result<(Node, Ptr)> {
        let mut params = AllocParams::new(current_device()?, bytes);
        let node =
            output(|node| call!(hipGraphAddMemAllocNode(node, self, dependencies, dependencies.len(), &mut params)))?;
        Ok((node, params.dptr))
    }

    pub fn add_edges(self, edges: &[(Node, Node)]) -> Result {
        let (from, to): (Vec<Node>, Vec<Node>) = edges.iter().copied().unzip();
        call!(hipGraphAddDependencies(self, &from[..], &to[..], edges.len()))
    }

    pub fn remove_edges(self, edges: &[(Node, Node)]) -> Result {
        let (from, to): (Vec<Node>, Vec<Node>) = edges.iter().copied().unzip();
        call!(hipGraphRemoveDependencies(self, &from[..], &to[..], edges.len()))
    }

    pub fn nodes(self) -> Result<Vec<Node>> {
        list(|nodes, count| call!(hipGraphGetNodes(self, nodes, count)))
    }

    pub fn roots(self) -> Result<Vec<Node>> {
        list(|nodes, count| call!(hipGraphGetRootNodes(self, nodes, count)))
    }

    pub fn edges(self) -> Result<Vec<(Node, Node)>> {
        let mut count = output(|count| call!(hipGraphGetEdges(self, NULL, NULL, count)))?;
        let (mut from, mut to) = (room_for(count), room_for(count));
        if count > 0 {
            call!(hipGraphGetEdges(self, &mut from[..], &mut to[..], &mut count))?;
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
        output(|exec| call!(hipGraphInstantiate(exec, self, NULL, NULL, 0)))
    }

    pub fn instantiate_with_flags(self, flags: u64) -> Result<Exec> {
        output(|exec| call!(hipGraphInstantiateWithFlags(exec, self, flags)))
    }

    pub fn instantiate_with_params(self, flags: u64) -> Result<Exec> {
        let mut params = InstantiateParams { flags, ..InstantiateParams::default() };
        output(|exec| call!(hipGraphInstantiateWithParams(exec, self, &mut params)))
    }

    /// Instantiates the graph, launches it once and waits for it.
    pub fn run(self) -> Result {
        self.instantiate()?.run()
    }
}

impl Node {
    pub fn destroy(self) -> Result {
        call!(hipGraphDestroyNode(self))
    }

    pub fn kind(self) -> Result<NodeType> {
        output(|kind| call!(hipGraphNodeGetType(self, kind)))
    }

    pub fn dependencies(self) -> Result<Vec<Node>> {
        list(|nodes, count| call!(hipGraphNodeGetDependencies(self, nodes, count)))
    }

    pub fn dependents(self) -> Result<Vec<Node>> {
        list(|nodes, count| call!(hipGraphNodeGetDependentNodes(self, nodes, count)))
    }

    pub fn kernel_params(self) -> Result<KernelParams> {
        output(|params| call!(hipGraphKernelNodeGetParams(self, params)))
    }

    pub fn memset_params(self) -> Result<MemsetParams> {
        output(|params| call!(hipGraphMemsetNodeGetParams(self, params)))
    }

    pub fn host_params(self) -> Result<HostParams> {
        output(|params| call!(hipGraphHostNodeGetParams(self, params)))
    }

    pub fn drv_copy_params(self) -> Result<DrvCopy> {
        output(|params| call!(hipDrvGraphMemcpyNodeGetParams(self, params)))
    }

    pub fn copy_params(self) -> Result<Copy3D> {
        output(|result| call!(hipGraphMemcpyNodeGetParams(self, result)))
    }

    pub fn recorded_event(self) -> Result<Event> {
        output(|result| call!(hipGraphEventRecordNodeGetEvent(self, result)))
    }

    pub fn awaited_event(self) -> Result<Event> {
        output(|result| call!(hipGraphEventWaitNodeGetEvent(self, result)))
    }

    pub fn child(self) -> Result<Graph> {
        output(|result| call!(hipGraphChildGraphNodeGetGraph(self, result)))
    }

    pub fn alloc_params(self) -> Result<AllocParams> {
        output(|result| call!(hipGraphMemAllocNodeGetParams(self, result)))
    }

    pub fn freed_address(self) -> Result<Ptr> {
        output(|result| call!(hipGraphMemFreeNodeGetParams(self, result)))
    }

    pub fn batch_params(self) -> Result<BatchParams> {
        output(|result| call!(hipGraphBatchMemOpNodeGetParams(self, result)))
    }

    pub fn attribute<T: Plain>(self, id: AttributeId) -> Result<T> {
        output::<AttributeValue>(|value| call!(hipGraphKernelNodeGetAttribute(self, id, value)))
            .map(|value| value.member())
    }

    pub fn set_attribute(self, id: AttributeId, member: impl Plain) -> Result {
        call!(hipGraphKernelNodeSetAttribute(self, id, &AttributeValue::new(member)))
    }
}
