//! Cuts a failing program down until no node, edge or step can be taken from it.

use std::collections::{BTreeSet, HashMap};

use super::format::*;
use super::lower::lower;
use super::{Feature, Features};
use crate::search::{self, Shrinkable};

/// One way to make a program smaller. It names what it concerns, so it still applies after other edits.
#[derive(Clone, Debug)]
pub enum Edit {
    RemoveFeature(Feature),
    RemoveStep(usize),
    Release(usize, String),
    /// If true, what came before them is joined to what came after.
    RemoveNodes(Vec<String>, bool),
    RemoveEdge(String, String),
    /// Leaves a kernel that only notes when it ran.
    Simplify(String),
    /// Puts a child's contents in the place of the whole graph.
    Hoist(String),
}

impl Shrinkable for Program {
    type Edit = Edit;

    fn edits(&self) -> Vec<Edit> {
        edits(self)
    }

    fn edited(&self, edit: &Edit) -> Option<Self> {
        edited(self, edit)
    }
}

/// The program without each feature that its failure does not need. It costs a run for each.
pub fn strip(program: &Program, mut fails: impl FnMut(&Program) -> bool) -> Program {
    let optional: Features = Feature::OPTIONAL.into();
    let edits: Vec<Edit> = program.features().intersection(&optional).copied().map(Edit::RemoveFeature).collect();
    program.clone().try_edits(&edits, &mut |smaller| Some(fails(smaller)))
}

pub fn shrink(program: &Program, mut fails: impl FnMut(&Program) -> bool) -> Program {
    search::shrink(program.clone(), |smaller| Some(fails(smaller))).renamed()
}

/// Coarse ones first. Steps go from the last, so that removing one does not move those still to be tried.
fn edits(program: &Program) -> Vec<Edit> {
    let names: Vec<String> = program.all_nodes().iter().map(|node| node.name.clone()).collect();
    let mut edits: Vec<Edit> = Feature::OPTIONAL.map(Edit::RemoveFeature).into();
    for (index, step) in program.steps.iter().enumerate().rev() {
        if let Step::Launch { hold, .. } = step {
            edits.extend(hold.iter().map(|name| Edit::Release(index, name.clone())));
        }
    }
    edits.extend((0..program.steps.len()).rev().map(Edit::RemoveStep));
    edits.extend(names.iter().cloned().map(Edit::Hoist));
    for size in
        std::iter::successors(Some(names.len().div_ceil(2).max(1)), |&size| (size > 1).then(|| size.div_ceil(2)))
    {
        let bridgings = if size == 1 { &[false, true][..] } else { &[false] };
        edits.extend(
            names
                .chunks(size)
                .rev()
                .flat_map(|chunk| bridgings.iter().map(|&bridge| Edit::RemoveNodes(chunk.into(), bridge))),
        );
    }
    edits.extend(names.into_iter().map(Edit::Simplify));
    program.clone().change_graphs(|nodes, edges| {
        edits.extend(all_edges(nodes, edges).map(|(from, to)| Edit::RemoveEdge(from.into(), to.into())));
    });
    edits
}

/// Nothing if the edit changes nothing, or leaves a program that is not valid.
fn edited(program: &Program, edit: &Edit) -> Option<Program> {
    let mut smaller = program.clone();
    match edit {
        Edit::RemoveFeature(feature) => smaller.remove_feature(*feature),
        Edit::RemoveStep(index) => _ = (*index < smaller.steps.len()).then(|| smaller.steps.remove(*index)),
        Edit::Release(index, name) => {
            // The last hold stays, as without it a failure would be left to luck.
            if let Some(Step::Launch { hold, .. }) = smaller.steps.get_mut(*index)
                && hold.len() > 1
            {
                hold.retain(|held| held != name);
            }
        }
        Edit::RemoveNodes(names, bridge) => {
            smaller
                .change_graphs(|nodes, edges| names.iter().for_each(|name| remove_node(nodes, edges, name, *bridge)));
        }
        Edit::RemoveEdge(from, to) => {
            smaller.change_graphs(|nodes, edges| remove_edges(nodes, edges, |a, b| (a, b) == (from, to)))
        }
        Edit::Simplify(name) => smaller.change_nodes(|node| {
            if node.name == *name {
                node.work = Work::STAMP;
            }
        }),
        Edit::Hoist(name) => {
            let Work::Child { nodes, edges } = &program.all_nodes().into_iter().find(|node| node.name == *name)?.work
            else {
                return None;
            };
            (smaller.nodes, smaller.edges) = (nodes.clone(), edges.clone());
        }
    }
    smaller.drop_what_names_nothing();
    (smaller != *program && lower(&smaller).is_ok()).then_some(smaller)
}

fn remove_edges(nodes: &mut [Node], edges: &mut Vec<Edge>, is_doomed: impl Fn(&str, &str) -> bool) {
    edges.retain(|(from, to)| !is_doomed(from, to));
    nodes.iter_mut().for_each(|Node { name, after, .. }| after.retain(|from| !is_doomed(from, name)));
}

fn remove_node(nodes: &mut Vec<Node>, edges: &mut Vec<Edge>, name: &str, bridge: bool) {
    if bridge {
        let old: Vec<(&str, &str)> = all_edges(nodes, edges).collect();
        let targets = |from| old.iter().filter(|edge| edge.0 == name).map(move |edge| (from, edge.1));
        let bridges = old.iter().filter(|edge| edge.1 == name).flat_map(|edge| targets(edge.0));
        let new: Vec<Edge> =
            bridges.filter(|edge| !old.contains(edge)).map(|(from, to)| (from.into(), to.into())).collect();
        edges.extend(new);
    }
    remove_edges(nodes, edges, |from, to| from == name || to == name);
    nodes.retain(|node| node.name != name);
}

impl Program {
    /// With `producer` held back in each launch, and nothing else.
    pub fn holding(&self, producer: &str) -> Self {
        let mut program = self.clone();
        for step in &mut program.steps {
            if let Step::Launch { hold, .. } = step {
                *hold = vec![producer.into()];
            }
        }
        program
    }

    /// With a further launch for each kernel, which is then held back. No lost edge is left to luck.
    pub fn holding_each_in_turn(mut self) -> Self {
        let kernels = self.all_nodes().into_iter().filter(|node| node.work.kind() == "mix");
        let holds: Vec<Vec<String>> = kernels.map(|node| vec![node.name.clone()]).collect();
        if let Some(last) = self.steps.iter().rposition(|step| matches!(step, Step::Launch { .. })) {
            self.steps.splice(last..last, holds.into_iter().map(|hold| Step::Launch { times: 1, hold }));
        }
        self
    }

    /// Drops the steps, holds and buffers that an edit has left without a node.
    fn drop_what_names_nothing(&mut self) {
        let kinds: HashMap<String, &str> =
            self.all_nodes().iter().map(|node| (node.name.clone(), node.work.kind())).collect();
        self.steps.retain_mut(|step| match step {
            Step::Launch { hold, .. } => {
                hold.retain(|name| kinds.get(name) == Some(&"mix"));
                true
            }
            Step::Update { node, with, .. } => kinds.get(node) == Some(&with.kind()),
            step => step.node().is_none_or(|node| kinds.contains_key(node)),
        });
        self.drop_unused_buffers();
    }

    pub(super) fn drop_unused_buffers(&mut self) {
        let mut used: BTreeSet<String> =
            self.all_nodes().iter().flat_map(|node| node.work.buffers()).map(String::from).collect();
        for step in &self.steps {
            if let Step::Update { with, .. } = step {
                used.extend(with.buffers().into_iter().map(String::from));
            }
        }
        self.buffers.retain(|buffer| used.contains(&buffer.name));
    }

    /// With its nodes named a, b, c and so on, in the order of the list.
    fn renamed(mut self) -> Self {
        let letter = |index: usize| match index / 26 {
            0 => char::from(b'a' + index as u8).to_string(),
            round => format!("{}{round}", char::from(b'a' + (index % 26) as u8)),
        };
        let names: HashMap<String, String> =
            self.all_nodes().iter().enumerate().map(|(index, node)| (node.name.clone(), letter(index))).collect();
        let rename = |name: &mut String| *name = names[name].clone();
        self.change_graphs(|nodes, edges| {
            nodes.iter_mut().flat_map(|Node { name, after, .. }| after.iter_mut().chain([name])).for_each(rename);
            edges.iter_mut().flat_map(|(from, to)| [from, to]).for_each(rename);
        });
        for step in &mut self.steps {
            match step {
                Step::Launch { hold, .. } => hold.iter_mut().for_each(rename),
                Step::Update { node, .. } | Step::Disable { node } | Step::Enable { node } => rename(node),
                _ => {}
            }
        }
        self
    }

    /// The same for programs that differ only in their names, their values and the order of their lists.
    pub fn outline(&self) -> String {
        let Ok(flat) = super::flat::Flat::of(self) else { return String::new() };
        let mut histories = vec![String::new(); flat.vertices.len()];
        for &index in &flat.order {
            let vertex = &flat.vertices[index];
            let mut before: Vec<&str> = vertex.dependencies.iter().map(|&from| histories[from].as_str()).collect();
            before.sort_unstable();
            histories[index] = crate::runtime::sha256_hex(format!("{} {before:?}", vertex.node.work.kind()).as_bytes());
        }
        histories.sort();
        format!("{:?} {} {histories:?}", self.features(), self.steps.len())
    }
}
