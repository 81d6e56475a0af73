//! Changes to an executable graph: one node, all of them, or whether a node is enabled.

use itertools::Itertools;

use super::answers::Doubt;
use super::c_args::out;
use super::node::{NodeState, Operation};
use super::*;

/// Why an update fails, and the node of the new graph that it concerns.
type Mismatch = (UpdateResult, Node);

impl State {
    /// The executable's own copy of a node of the graph that it was made from, or of a graph embedded in that.
    fn counterpart(&self, exec: Exec, node: Node) -> Answer<Node> {
        self.find_in_clone(node, self.exec(exec)?.graph).or_else(|error| {
            let graph = self.node(node)?.graph;
            let embeds = |it: &NodeState| matches!(it.operation, Operation::Child(child) if child == graph);
            let (&owner, _) = self.nodes.iter().find(|(_, it)| embeds(it)).ok_or(error)?;
            let Operation::Child(own) = self.nodes[&self.counterpart(exec, owner)?].operation else {
                return Err(error);
            };
            self.doubt_if(true, Doubt::EmbeddedNode);
            self.find_in_clone(node, own)
        })
    }

    pub fn set_in(&mut self, exec: Exec, node: Node, operation: Operation) -> Status {
        let checked = self
            .counterpart(exec, node)
            .and_then(|own| valid(self.compare(&self.nodes[&own].operation, &operation).is_ok()).map(|()| own));
        match checked {
            Ok(own) => self.set(own, operation),
            Err(error) => {
                self.drop_operation(Some(operation));
                Err(error)
            }
        }
    }

    /// Whether `new` may take the place of `old` in an executable.
    fn compare(&self, old: &Operation, new: &Operation) -> std::result::Result<(), UpdateResult> {
        let refused_as = |is_allowed: bool, reason: UpdateResult| if is_allowed { Ok(()) } else { Err(reason) };
        match (old, new) {
            _ if old.node_type() != new.node_type() => Err(UpdateResult::NodeTypeChanged),
            (Operation::Kernel(old), Operation::Kernel(new)) => {
                self.doubt_if(old.attributes.cooperative != new.attributes.cooperative, Doubt::UpdateOfSort);
                refused_as(old.device == new.device, UpdateResult::UnsupportedFunctionChange)
            }
            (Operation::Copy(old), Operation::Copy(new)) => {
                self.doubt_if(old != new && (old.has_rows() || new.has_rows()), Doubt::UpdateOfRows);
                self.doubt_if(old.sort(&self.memory) != new.sort(&self.memory), Doubt::UpdateOfSort);
                refused_as(old.may_become(new, &self.memory), UpdateResult::ParametersChanged)
            }
            (Operation::Memset(old), Operation::Memset(new)) => {
                let shape = |it: &MemsetParams| (it.width, it.height, it.elementSize, it.pitch);
                self.doubt_if(old.height.max(new.height) > 1 && shape(old) != shape(new), Doubt::UpdateOfRows);
                let fixed = |it: &MemsetParams| {
                    (self.memory.device_of(it.dst), (it.height > 1).then_some((it.width, it.height, it.elementSize)))
                };
                self.doubt_if(fixed(old).0 != fixed(new).0, Doubt::UpdateOfSort);
                refused_as(fixed(old) == fixed(new), UpdateResult::ParametersChanged)
            }
            (Operation::Batch(old), Operation::Batch(new)) => {
                self.doubt_if(!old.operations().eq(new.operations()), Doubt::UpdateOfOperations);
                Ok(())
            }
            (Operation::Alloc(old), Operation::Alloc(new)) => {
                refused_as(old.address == new.address, UpdateResult::ParametersChanged)
            }
            (Operation::Child(old), Operation::Child(new)) => {
                self.pair_up(*old, *new).map(drop).map_err(|(reason, _)| reason)
            }
            _ => Ok(()),
        }
    }

    /// Pairs the nodes of two graphs in the order in which they were added, and checks each pair.
    fn pair_up(&self, old: Graph, new: Graph) -> std::result::Result<BTreeMap<Node, Node>, Mismatch> {
        let (old_nodes, new_nodes) = (&self.graphs[&old].nodes, &self.graphs[&new].nodes);
        let outline =
            |nodes: &BTreeSet<Node>| nodes.iter().map(|it| self.nodes[it].dependencies.len()).sorted().collect_vec();
        if old_nodes.len() != new_nodes.len() {
            return Err((UpdateResult::TopologyChanged, Node::NULL));
        }
        let pairs: BTreeMap<Node, Node> = old_nodes.iter().copied().zip(new_nodes.iter().copied()).collect();
        for (old, &node) in &pairs {
            let (old, new) = (&self.nodes[old], &self.nodes[&node]);
            let wanted: BTreeSet<Node> = old.dependencies.iter().map(|dependency| pairs[dependency]).collect();
            if wanted != new.dependencies.iter().copied().collect() {
                self.doubt_if(self.is_a_judge && outline(old_nodes) == outline(new_nodes), Doubt::PairingOfNodes);
                return Err((UpdateResult::TopologyChanged, node));
            }
            let is_in_order = old.dependencies.iter().map(|dependency| &pairs[dependency]).eq(&new.dependencies);
            self.doubt_if(!is_in_order, Doubt::PairingOfNodes);
            self.compare(&old.operation, &new.operation).map_err(|reason| (reason, node))?;
        }
        Ok(pairs)
    }

    fn update(&mut self, exec: Exec, graph: Graph) -> Answer<Mismatch> {
        self.doubt_if(self.graph(graph)?.may_have_moved_its_ends, Doubt::PairingOfNodes);
        let pairs = match self.pair_up(self.exec(exec)?.graph, graph) {
            Ok(pairs) => pairs,
            Err(mismatch) => return Ok(mismatch),
        };
        for (own, node) in pairs {
            let operation = match self.nodes[&node].operation {
                Operation::Child(child) => Operation::Child(self.clone_graph(child)?),
                ref other => other.clone(),
            };
            self.set(own, operation)?;
        }
        self.hand_over_objects(graph, self.exec(exec)?.graph)?;
        Ok((UpdateResult::Success, Node::NULL))
    }

    fn is_disabled(&mut self, exec: Exec, node: Node) -> Answer<&mut bool> {
        let state = self.node_mut(self.counterpart(exec, node)?)?;
        valid(matches!(state.operation, Operation::Kernel(_) | Operation::Copy(_) | Operation::Memset(_)))?;
        Ok(&mut state.is_disabled)
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphExecChildGraphNodeSetParams(|exec, node, child| {
        with(|model| model.copy_graph(child).and_then(|copy| model.set_in(exec, node, Operation::Child(copy))))
    });
    table.hipGraphNodeSetEnabled(|exec, node, enabled| {
        with(|model| model.is_disabled(exec, node).map(|disabled| *disabled = enabled == 0))
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphExecUpdate(|exec, graph, error_node, result| {
            with(|model| {
                let (error_node, result, (reason, node)) = (out(error_node)?, out(result)?, model.update(exec, graph)?);
                error_node
                    .put(node)
                    .and(result.put(reason))
                    .and(demand(reason == UpdateResult::Success, Error::GraphExecUpdateFailure))
            })
        });
        table.hipGraphNodeGetEnabled(|exec, node, enabled| {
            with(|model| out(enabled)?.put((!*model.is_disabled(exec, node)?).into()))
        });
    }
}
