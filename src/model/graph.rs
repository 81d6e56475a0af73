//! Graphs, their edges and their clones.

use super::c_args::{out, put_list, read, read_list};
use super::node::{NodeState, Operation, operation};
use super::*;

#[derive(Default)]
pub struct GraphState {
    pub nodes: BTreeSet<Node>,
    /// The references that it holds.
    pub user_objects: BTreeMap<UserObject, u64>,
    pub was_instantiated: bool,
    /// Those that it has had, which is the id of the next.
    pub nodes_added: u32,
    /// Since then it has been captured into, which changes the order in which CUDA pairs its last nodes.
    pub may_have_moved_its_ends: bool,
    /// In a clone, what each node of the original has become.
    clones: BTreeMap<Node, Node>,
}

impl State {
    pub fn graph(&self, graph: Graph) -> Answer<&GraphState> {
        self.graphs.get(&graph).ok_or(Error::InvalidValue)
    }

    pub fn create_graph(&mut self) -> Graph {
        let graph = Graph(self.new_handle());
        self.graphs.insert(graph, GraphState::default());
        graph
    }

    pub fn destroy_graph(&mut self, graph: Graph) {
        self.doubt_if_capturing(graph);
        let GraphState { nodes, user_objects, was_instantiated, .. } = self.graphs.remove(&graph).unwrap_or_default();
        for node in nodes {
            let state = self.nodes.remove(&node);
            if let Some(NodeState { operation: Operation::Alloc(allocated), cloned_from: None, .. }) = &state
                && !was_instantiated
            {
                self.memory.abandon(allocated.address);
            }
            self.drop_operation(state.map(|state| state.operation));
        }
        user_objects.into_iter().for_each(|(object, references)| _ = self.release_object(object, references));
    }

    pub fn clone_graph(&mut self, original: Graph) -> Answer<Graph> {
        self.doubt_if_capturing(original);
        let originals = self.graph(original)?.nodes.clone();
        let graph = self.create_graph();
        let clones: BTreeMap<Node, Node> = originals.into_iter().map(|node| (node, Node(self.new_handle()))).collect();
        for (&node, &clone) in &clones {
            let mut state = self.nodes[&node].clone();
            if let Operation::Child(child) = &mut state.operation {
                *child = self.clone_graph(*child)?;
            }
            let dependencies = state.dependencies.iter().map(|dependency| clones[dependency]).collect();
            self.nodes.insert(clone, NodeState { graph, dependencies, cloned_from: Some(node), ..state });
        }
        let user_objects = self.graphs[&original].user_objects.clone();
        user_objects.iter().try_for_each(|(&object, &references)| self.retain_object(object, references))?;
        let (nodes, nodes_added) = (clones.values().copied().collect(), self.graphs[&original].nodes_added);
        self.graphs.insert(graph, GraphState { nodes, user_objects, clones, nodes_added, ..GraphState::default() });
        Ok(graph)
    }

    /// A clone for the user, or to embed.
    pub fn copy_graph(&mut self, original: Graph) -> Answer<Graph> {
        demand(!self.has_memory_nodes(original)?, Error::NotSupported).and_then(|()| self.clone_graph(original))
    }

    /// A child graph goes with its node.
    pub fn drop_operation(&mut self, operation: Option<Operation>) {
        if let Some(Operation::Child(child)) = operation {
            self.destroy_graph(child);
        }
    }

    pub fn find_in_clone(&self, original: Node, clone: Graph) -> Answer<Node> {
        self.node(original)?;
        let found = self.graph(clone)?.clones.get(&original).copied();
        found.filter(|node| self.nodes.contains_key(node)).ok_or(Error::InvalidValue)
    }

    pub fn edges(&self, graph: Graph) -> Answer<Vec<(Node, Node)>> {
        let into = |&to: &Node| self.nodes[&to].dependencies.iter().map(move |&from| (from, to));
        Ok(self.graph(graph)?.nodes.iter().flat_map(into).collect())
    }

    /// Adds or removes edges: all of them, or none if one is wrong.
    fn change_edges(&mut self, graph: Graph, from: Vec<Node>, to: Vec<Node>, add: bool) -> Status {
        let (nodes, count) = (&self.graph(graph)?.nodes, from.len());
        let edges: BTreeSet<(Node, Node)> = from.into_iter().zip(to).collect();
        let can_change = |(from, to): &(Node, Node)| {
            from != to
                && nodes.contains(from)
                && nodes.contains(to)
                && self.nodes[to].dependencies.contains(from) != add
        };
        let are_all_right = edges.len() == count && edges.iter().all(can_change);
        self.doubt_if(!are_all_right && edges.iter().any(can_change), answers::Doubt::PartlyWrongEdges);
        valid(are_all_right)?;
        demand(add || !self.has_memory_nodes(graph)?, Error::NotSupported)?;
        for (from, to) in edges {
            let dependencies = &mut self.node_mut(to)?.dependencies;
            if add { dependencies.push(from) } else { dependencies.retain(|&other| other != from) }
        }
        Ok(())
    }

    fn list_nodes(&self, graph: Graph, keep: impl Fn(&NodeState) -> bool) -> Answer<Vec<Node>> {
        // Newest first, since no order is promised.
        Ok(self.graph(graph)?.nodes.iter().rev().copied().filter(|node| keep(&self.nodes[node])).collect())
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphDestroy(|graph| with(|model| model.graph(graph).map(drop).map(|()| model.destroy_graph(graph))));

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphCreate(|graph, flags| with(|model| valid(flags == 0).and(out(graph))?.put(model.create_graph())));
        table.hipGraphClone(|clone, original| with(|model| out(clone)?.put(model.copy_graph(original)?)));
        table.hipGraphNodeFindInClone(|found, original, clone| {
            with(|model| out(found)?.put(model.find_in_clone(original, clone)?))
        });
        table.hipGraphAddDependencies(|graph, from, to, count| {
            with(|model| model.change_edges(graph, read_list(from, count)?, read_list(to, count)?, true))
        });
        table.hipGraphRemoveDependencies(|graph, from, to, count| {
            with(|model| model.change_edges(graph, read_list(from, count)?, read_list(to, count)?, false))
        });

        // Handles grow, and are never reused.
        table.hipGraphGetId(|graph, id| with(|model| model.graph(graph).and(out(id))?.put(graph.0 as u32)));
        table.hipGraphExecGetId(|exec, id| with(|model| model.exec(exec).and(out(id))?.put(exec.0 as u32)));
        table.hipGraphNodeGetLocalId(|node, id| with(|model| out(id)?.put(model.node(node)?.id)));
        table.hipGraphNodeGetToolsId(|node, id| {
            with(|model| model.node(node).and_then(|it| out(id)?.put((it.graph.0 as u64) << 32 | u64::from(it.id))))
        });

        table.hipGraphGetNodes(|graph, array, count| {
            with(|model| put_list(&model.list_nodes(graph, |_| true)?, array, count))
        });
        table.hipGraphGetRootNodes(|graph, array, count| {
            with(|model| put_list(&model.list_nodes(graph, |node| node.dependencies.is_empty())?, array, count))
        });
        table.hipGraphNodeGetDependencies(|node, array, count| {
            with(|model| put_list(&model.node(node)?.dependencies, array, count))
        });
        table.hipGraphNodeGetDependentNodes(|node, array, count| {
            with(|model| {
                put_list(
                    &model.list_nodes(model.node(node)?.graph, |other| other.dependencies.contains(&node))?,
                    array,
                    count,
                )
            })
        });
        table.hipGraphGetEdges(|graph, from, to, count| {
            with(|model| {
                valid(from.is_null() == to.is_null())?;
                let (sources, targets): (Vec<Node>, Vec<Node>) = model.edges(graph)?.into_iter().unzip();
                put_list(&sources, from, &mut read(count)?)?;
                put_list(&targets, to, count)
            })
        });

        table.hipGraphAddChildGraphNode(|node, graph, dependencies, count, child| {
            with(|model| {
                model
                    .copy_graph(child)
                    .and_then(|copy| model.add(node, graph, dependencies, count, Operation::Child(copy)))
            })
        });
        table.hipGraphChildGraphNodeGetGraph(|node, child| {
            with(|model| out(child)?.put(*operation!(model, node, Child)?))
        });
    }
}
