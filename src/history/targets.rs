//! Chooses the live objects that a call acts on.

use super::Generator;
use super::catalog::{Group, KINDS, Use, array_end};
use super::work::Draft;
use crate::hip::ledger::Object;
use crate::hip::purpose::{Family, Role};
use crate::hip::{Exec, Function, Graph, Node, NodeType, Stream};
use crate::manifest::Feature;
use crate::model::NodeFacts;
use crate::script::build::constant;
use crate::script::{Address, Value};

/// Without the feature `large`. More would meet the known defects of AMD's schedulers in most scripts.
pub const FEW_NODES: usize = 7;
/// Without the feature `wide_fork`.
const FEW_DEPENDENTS: usize = 3;

/// Copy nodes of different forms have different getters and setters.
fn form_of(function: Function) -> (Family, bool) {
    let is_linear = function.has_parameter("bytes") && array_end(function).is_none();
    let family = match function.family() {
        Family::Scene if function.has_parameter("symbol") && function.has_parameter("src") => Family::ToSymbolNodes,
        Family::Scene if function.has_parameter("symbol") => Family::FromSymbolNodes,
        Family::Scene if is_linear => Family::LinearCopyNodes,
        Family::AnyNodes => Family::BoxCopyNodes,
        family => family,
    };
    (family, function.is(Role::Driver))
}

impl Generator {
    pub(super) fn owned<T>(&self, pick: impl Fn(Object) -> Option<T>) -> Vec<T> {
        self.judge.owned.iter().copied().filter_map(pick).collect()
    }

    pub(super) fn graphs(&self) -> Vec<Graph> {
        self.owned(|it| if let Object::Graph(graph) = it { Some(graph) } else { None })
    }

    pub(super) fn execs(&self) -> Vec<Exec> {
        self.owned(|it| if let Object::Exec(exec) = it { Some(exec) } else { None })
    }

    pub(super) fn streams(&self) -> Vec<Stream> {
        self.owned(|it| if let Object::Stream(stream) = it { Some(stream) } else { None })
    }

    /// One of the first few, so that those of forks and joins are used once.
    pub(super) fn event(&mut self) -> Option<Address> {
        let events = self.owned(|it| if let Object::Event(event) = it { Some(event) } else { None });
        self.any(events.into_iter().take(4)).and_then(|event| self.judge.name(event.0))
    }

    pub(super) fn context(&mut self) -> Option<Address> {
        self.cells.context.clone()
    }

    pub(super) fn value_of(&self, raw: usize) -> Option<Value> {
        match Stream(raw) {
            Stream::NULL => Some(Value::Null),
            Stream::PER_THREAD => Some(constant("hipStreamPerThread")),
            _ => self.judge.name(raw).map(Value::from),
        }
    }

    pub(super) fn values_of(&self, nodes: &[Node]) -> Vec<Value> {
        nodes.iter().filter_map(|node| self.value_of(node.0)).collect()
    }

    /// Those that the script can name.
    pub(super) fn known_nodes(&self, graph: Graph) -> Vec<NodeFacts> {
        self.judge.model.nodes_of(graph).into_iter().filter(|it| self.judge.name(it.node.0).is_some()).collect()
    }

    /// One of the script's own, or now and then the graph inside one of its child nodes.
    pub(super) fn graph(&mut self) -> Option<Graph> {
        let graph = self.recent(self.graphs())?;
        let children = self.known_nodes(graph).into_iter().filter_map(|it| it.child);
        let children: Vec<Graph> = children.filter(|child| self.judge.name(child.0).is_some()).collect();
        if self.one_in(3) { self.any(children).or(Some(graph)) } else { Some(graph) }
    }

    /// One that is capturing, if `captures`. Otherwise one that is not, unless the script may offend.
    pub(super) fn stream(&mut self, captures: bool) -> Option<Stream> {
        let open = self.judge.model.captures();
        let own = open.iter().flat_map(|it| {
            it.streams.iter().filter(|&&stream| stream != Stream::PER_THREAD || it.thread == self.thread)
        });
        let capturing: Vec<Stream> = own.copied().collect();
        if captures || self.has(Feature::Offence) && !capturing.is_empty() && self.one_in(8) {
            return self.any(capturing);
        }
        let special = [(Feature::Stream, Stream::NULL), (Feature::Thread, Stream::PER_THREAD)];
        let special = special.into_iter().filter(|&(feature, _)| self.has(feature)).map(|(_, stream)| stream);
        let all: Vec<Stream> = self.streams().into_iter().chain(special).collect();
        self.any(all.into_iter().filter(|stream| !capturing.contains(stream)))
    }

    pub(super) fn kind(&mut self) -> Option<NodeType> {
        let kinds = KINDS
            .into_iter()
            .filter(|(kind, needs)| *kind != NodeType::BatchMemOp && needs.is_none_or(|it| self.has(it)));
        self.any(kinds.map(|(kind, _)| kind).collect::<Vec<NodeType>>())
    }

    pub(super) fn is_meant_for(&self, it: &Use, node: &NodeFacts) -> bool {
        let maker = self.judge.maker(node.node);
        let is_in_its_form = node.kind != NodeType::Memcpy || maker.map(form_of) == Some(form_of(it.function));
        it.kind.is_none_or(|kind| kind == node.kind)
            && match it.group {
                Group::Set | Group::SetInExec => is_in_its_form,
                // What a capture makes of a call's arguments is the runtime's choice.
                Group::Get => is_in_its_form && maker.is_some_and(|maker| maker.family() != Family::Scene),
                // CUDA's runtime API has no type for it.
                _ => it.function != Function::hipGraphNodeGetType || node.kind != NodeType::BatchMemOp,
            }
    }

    pub(super) fn node_for(&mut self, it: &Use, graph: Graph) -> Option<NodeFacts> {
        let nodes: Vec<NodeFacts> =
            self.known_nodes(graph).into_iter().filter(|node| self.is_meant_for(it, node)).collect();
        self.any(nodes)
    }

    /// Nodes for a new one to follow.
    pub(super) fn dependencies(&mut self, graph: Graph) -> Vec<Node> {
        let nodes = self.known_nodes(graph);
        let dependents = |node: Node| nodes.iter().filter(|it| it.dependencies.contains(&node)).count();
        let open: Vec<Node> = match self.has(Feature::WideFork) {
            true if self.one_in(2) => nodes.iter().take(1).map(|it| it.node).collect(),
            true => nodes.iter().map(|it| it.node).collect(),
            false => nodes
                .iter()
                .rev()
                .take(20)
                .rev()
                .map(|it| it.node)
                .filter(|&it| dependents(it) < FEW_DEPENDENTS)
                .collect(),
        };
        let count = [0, 1, 1, 1, 1, 2, 2, 3][self.random.usize(..8)];
        let mut chosen: Vec<Node> = Vec::new();
        for _ in 0..count {
            chosen.extend(self.recent(open.iter().copied().filter(|it| !chosen.contains(it)).collect::<Vec<Node>>()));
        }
        chosen
    }

    /// Gives the draft what one of these nodes or streams has written, for it to read or to fill.
    pub(super) fn follow(&mut self, draft: &mut Draft, handles: impl Iterator<Item = usize>) {
        let cells: Vec<_> = handles.filter_map(|handle| self.cells.written_by.get(&handle).cloned()).collect();
        draft.input = self.any(cells).filter(|cell| cell.is_blank || !self.one_in(3));
    }

    /// A small graph to embed in `parent`.
    pub(super) fn child_for(&mut self, parent: Option<Graph>) -> Option<Address> {
        let may_nest = self.has(Feature::NestedChild);
        let fits = |graph: &Graph| {
            let nodes = self.judge.model.nodes_of(*graph);
            let children: Vec<Graph> = nodes.iter().filter_map(|it| it.child).collect();
            let is_flat = |child: &Graph| self.judge.model.nodes_of(*child).iter().all(|it| it.child.is_none());
            Some(*graph) != parent && nodes.len() <= FEW_NODES && children.iter().all(|it| may_nest && is_flat(it))
        };
        // Any graph might be one that an inner graph lies in, and CUDA crashes on that.
        let is_outermost = parent.is_none_or(|parent| self.graphs().contains(&parent));
        let graphs: Vec<Graph> = self.graphs().into_iter().filter(fits).filter(|_| is_outermost).collect();
        self.any(graphs).and_then(|graph| self.judge.name(graph.0))
    }
}
