//! A program's graph with its children opened up, in which one can ask what must come before what.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};

use super::format::{Edge, Node, Program, Work, all_edges};

/// A node. A child is two: one that its contents follow, and one that follows them.
pub struct Vertex<'a> {
    pub node: &'a Node,
    pub is_end_of_child: bool,
    pub dependencies: Vec<usize>,
}

pub struct Flat<'a> {
    pub vertices: Vec<Vertex<'a>>,
    /// Each vertex comes after its dependencies.
    pub order: Vec<usize>,
    by_name: HashMap<&'a str, usize>,
    /// For each vertex, a bit for each one that must end before it starts.
    ancestors: Vec<Vec<u64>>,
}

impl<'a> Flat<'a> {
    pub fn of(program: &'a Program) -> Result<Self> {
        let mut flat = Self { vertices: Vec::new(), order: Vec::new(), by_name: HashMap::new(), ancestors: Vec::new() };
        flat.add_graph(&program.nodes, &program.edges)?;
        flat.sort()?;
        flat.ancestors = vec![vec![0; flat.vertices.len().div_ceil(64)]; flat.vertices.len()];
        for &vertex in &flat.order {
            for &dependency in &flat.vertices[vertex].dependencies {
                let [own, theirs] = flat.ancestors.get_disjoint_mut([vertex, dependency])?;
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= *theirs);
                own[dependency / 64] |= 1 << (dependency % 64);
            }
        }
        Ok(flat)
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.by_name.get(name).copied().with_context(|| format!("there is no node `{name}`"))
    }

    pub fn name(&self, vertex: usize) -> &'a str {
        &self.vertices[vertex].node.name
    }

    pub fn precedes(&self, earlier: usize, later: usize) -> bool {
        self.ancestors[later][earlier / 64] >> (earlier % 64) & 1 == 1
    }

    /// The edges between the vertices that are `kept`, when every other only passes its order on.
    pub fn edges_among(&self, kept: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let mut nearest: Vec<BTreeSet<usize>> = vec![BTreeSet::new(); self.vertices.len()];
        for &vertex in &self.order {
            let through = |&from: &usize| if kept(from) { BTreeSet::from([from]) } else { nearest[from].clone() };
            nearest[vertex] = self.vertices[vertex].dependencies.iter().flat_map(through).collect();
        }
        let targets = self.order.iter().filter(|&&to| kept(to));
        targets.flat_map(|&to| nearest[to].iter().map(move |&from| (from, to))).collect()
    }

    fn add_vertex(&mut self, node: &'a Node, is_end_of_child: bool, dependencies: Vec<usize>) -> usize {
        self.vertices.push(Vertex { node, is_end_of_child, dependencies });
        self.vertices.len() - 1
    }

    /// Returns the first and the last vertex of each node.
    fn add_graph(&mut self, nodes: &'a [Node], edges: &'a [Edge]) -> Result<Vec<(usize, usize)>> {
        let (mut ends, mut places) = (Vec::new(), HashMap::new());
        for node in nodes {
            let start = self.add_vertex(node, false, Vec::new());
            ensure!(self.by_name.insert(&node.name, start).is_none(), "two nodes are named `{}`", node.name);
            if let Some(late) = node.after.iter().find(|name| !places.contains_key(name.as_str())) {
                bail!("`{}` is after `{late}`, but no node of that name is listed before it in its graph", node.name);
            }
            let end = match &node.work {
                Work::Child { nodes, edges } => {
                    let inner = self.add_graph(nodes, edges)?;
                    inner.iter().for_each(|&(first, _)| self.vertices[first].dependencies.push(start));
                    self.add_vertex(node, true, inner.iter().map(|&(_, last)| last).chain([start]).collect())
                }
                _ => start,
            };
            places.insert(node.name.as_str(), (start, end));
            ends.push((start, end));
        }
        for (from, to) in all_edges(nodes, edges) {
            let find = |name: &str| {
                places
                    .get(name)
                    .copied()
                    .with_context(|| format!("the edge {from} -> {to} names `{name}`, which is no node of its graph"))
            };
            let ((_, source), (target, _)) = (find(from)?, find(to)?);
            ensure!(!self.vertices[target].dependencies.contains(&source), "the edge {from} -> {to} is given twice");
            self.vertices[target].dependencies.push(source);
        }
        Ok(ends)
    }

    /// Of the vertices that are ready, the first listed comes first.
    fn sort(&mut self) -> Result<()> {
        let mut waiting: Vec<usize> = self.vertices.iter().map(|vertex| vertex.dependencies.len()).collect();
        let mut dependents = vec![Vec::new(); waiting.len()];
        for (index, vertex) in self.vertices.iter().enumerate() {
            vertex.dependencies.iter().for_each(|&dependency| dependents[dependency].push(index));
        }
        let mut ready: BTreeSet<usize> = (0..waiting.len()).filter(|&vertex| waiting[vertex] == 0).collect();
        while let Some(vertex) = ready.pop_first() {
            self.order.push(vertex);
            for &dependent in &dependents[vertex] {
                waiting[dependent] -= 1;
                ready.extend((waiting[dependent] == 0).then_some(dependent));
            }
        }
        match waiting.iter().position(|&count| count > 0) {
            Some(stuck) => bail!("the graph has a cycle: {}", self.cycle_behind(stuck, &waiting).join(" -> ")),
            None => Ok(()),
        }
    }

    /// Walks back through vertices that still wait, until one comes round again.
    fn cycle_behind(&self, start: usize, waiting: &[usize]) -> Vec<&str> {
        let mut path = vec![start];
        loop {
            let dependencies = &self.vertices[path[path.len() - 1]].dependencies;
            let next =
                *dependencies.iter().find(|&&vertex| waiting[vertex] > 0).expect("a vertex waits for one that waits");
            let seen = path.iter().position(|&vertex| vertex == next);
            path.push(next);
            if let Some(first) = seen {
                return path[first..].iter().rev().map(|&vertex| self.name(vertex)).collect();
            }
        }
    }
}
