//! Makes valid programs from a seed. They are free of races by construction: the shape comes first, and then each
//! node gets only work that its place in the order allows.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::flat::Flat;
use super::format::*;
use super::{Feature, Features};

const WORDS: usize = 6;
const MOST_NODES: usize = 400;
const MOST_HELD: usize = 3;

#[derive(Clone, Default)]
pub struct Recipe {
    pub features: Features,
    /// Whether each program uses all of them, and not a few.
    pub uses_all: bool,
    /// How many nodes the outermost graph starts with. Without it, most programs are small and a few are large.
    pub nodes: Option<usize>,
    /// Sets of features that no program may have together.
    pub avoided: Vec<Features>,
}

struct Generator {
    random: Rng,
    features: Features,
    nodes_named: usize,
}

pub fn generate(seed: u64, recipe: &Recipe) -> Program {
    // Neighbouring seeds start the generator in neighbouring states, which this sets apart.
    let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..));
    // With few features at a time, a defect in one hides little of the rest.
    let share = if recipe.uses_all { 1.0 } else { [0.0, 0.1, 0.1, 0.2, 0.2, 0.4][random.usize(..6)] };
    let mut features: Features = recipe.features.iter().copied().filter(|_| random.f64() < share).collect();
    for together in &recipe.avoided {
        if together.is_subset(&features) {
            random.choice(together).inspect(|feature| _ = features.remove(feature));
        }
    }
    let count = recipe.nodes.unwrap_or_else(|| match random.usize(..20) {
        0 => random.usize(60..=MOST_NODES),
        1..4 => random.usize(25..60),
        _ => random.usize(2..25),
    });
    Generator { random, features, nodes_named: 0 }.program(count)
}

impl Generator {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.random.usize(..chances) == 0
    }

    fn value(&mut self) -> u32 {
        self.random.u32(1..100)
    }

    fn program(mut self, count: usize) -> Program {
        let builds = [(Feature::Generic, Build::Generic), (Feature::Capture, Build::Capture)];
        let builds: Vec<Build> = builds.into_iter().filter(|it| self.has(it.0)).map(|it| it.1).collect();
        let (build, (nodes, edges)) = (self.random.choice(builds).unwrap_or_default(), self.graph(count, 0));
        let mut program =
            Program { format: FORMAT, build, buffers: self.buffers(), nodes, edges, ..Program::default() };
        let mut works = self.works(&program);
        program.change_nodes(|node| {
            if let Some(work) = works.remove(&node.name) {
                node.work = work;
            }
        });
        if self.has(Feature::Memory) {
            self.add_allocation(&mut program);
        }
        program.steps = self.steps(&program);
        program.drop_unused_buffers();
        program
    }

    /// Each leads from a lower number to a higher.
    fn edges(&mut self, count: usize) -> Vec<(usize, usize)> {
        let (style, width, hubs) = (self.random.usize(..5), self.random.usize(2..=8), self.random.usize(1..=3));
        let mut edges = Vec::new();
        for to in 1..count {
            let layer = to / width * width;
            let (sources, most) = match style {
                0 => (to.saturating_sub(width)..to, 3),
                1 => (layer.saturating_sub(width)..layer, 3),
                2 if !self.one_in(4) => (0..hubs.min(to), 1),
                3 if !self.one_in(4) => (to - 1..to, 1),
                _ => (0..to, 2),
            };
            let wanted = if self.one_in(8) { 0 } else { self.random.usize(1..=most) };
            let chosen: BTreeSet<usize> = (0..wanted).filter_map(|_| self.random.choice(sources.clone())).collect();
            edges.extend(chosen.into_iter().map(|from| (from, to)));
        }
        edges
    }

    fn graph(&mut self, count: usize, depth: usize) -> (Vec<Node>, Vec<Edge>) {
        let mut nodes: Vec<Node> = (0..count).map(|_| self.node(count, depth)).collect();
        let names: Vec<String> = nodes.iter().map(|node| node.name.clone()).collect();
        let (mut edges, mut late) = (self.edges(count), Vec::new());
        // Edges come with their nodes, or afterwards, or both; and nodes and edges in order, or not.
        let (share_late, shuffled) = ([0.0, 0.5, 1.0][self.random.usize(..3)], self.random.bool());
        let mut places: Vec<usize> = (0..count).collect();
        if shuffled {
            self.random.shuffle(&mut edges);
            if share_late > 0.0 {
                self.random.shuffle(&mut places);
            }
        }
        for (from, to) in edges {
            if places[from] < places[to] && self.random.f64() >= share_late {
                nodes[to].after.push(names[from].clone());
            } else {
                late.push((names[from].clone(), names[to].clone()));
            }
        }
        let mut placed: Vec<(usize, Node)> = places.into_iter().zip(nodes).collect();
        placed.sort_by_key(|(place, _)| *place);
        (placed.into_iter().map(|(_, node)| node).collect(), late)
    }

    fn node(&mut self, siblings: usize, depth: usize) -> Node {
        let name = format!("n{}", self.nodes_named);
        self.nodes_named += 1;
        let mut work = Work::STAMP;
        if self.has(Feature::Child) && depth < 3 && self.one_in(siblings.clamp(3, 20) * (1 + depth)) {
            let count = self.random.usize(..7);
            let (nodes, edges) = self.graph(count, depth + 1);
            work = Work::Child { nodes, edges };
        }
        Node { name, work, after: Vec::new() }
    }

    fn buffer(&mut self, name: &str, memory: Memory) -> Buffer {
        let input =
            (memory != Memory::Graph).then(|| Tensor::Values((0..WORDS).map(|_| self.value().into()).collect()));
        Buffer { name: name.into(), r#type: Type::U32, shape: vec![WORDS], memory, input }
    }

    fn buffers(&mut self) -> Vec<Buffer> {
        let pinned = self.has(Feature::Host) || self.has(Feature::Copy) && self.random.bool();
        let memories =
            [Memory::Device, Memory::Device, Memory::Device, if pinned { Memory::Pinned } else { Memory::Device }];
        ["w", "x", "y", "z"].into_iter().zip(memories).map(|(name, memory)| self.buffer(name, memory)).collect()
    }

    /// New work for some of the nodes.
    fn works(&mut self, program: &Program) -> HashMap<String, Work> {
        use Feature::*;
        let kinds: Vec<Feature> =
            [Data, Memset, Copy, Host, Batch, Empty, Event].into_iter().filter(|&kind| self.has(kind)).collect();
        let flat = Flat::of(program).expect("each edge leads forward");
        // For each buffer, its last writer and those that have read it since.
        let mut uses: Vec<(Option<usize>, Vec<usize>)> = vec![(None, Vec::new()); program.buffers.len()];
        let mut works = HashMap::new();
        for &vertex in flat.order.iter().filter(|&&vertex| flat.vertices[vertex].node.work == Work::STAMP) {
            let Some(&kind) = self.random.choice(&kinds).filter(|_| !self.one_in(3)) else { continue };
            let follows = |other: &usize| flat.precedes(*other, vertex);
            let readable: Vec<usize> = (0..uses.len()).filter(|&buffer| uses[buffer].0.iter().all(follows)).collect();
            let suits = |buffer: usize| kind != Host || program.buffers[buffer].memory == super::format::Memory::Pinned;
            let writable: Vec<usize> =
                readable.iter().copied().filter(|&it| suits(it) && uses[it].1.iter().all(follows)).collect();
            let to = self.random.choice(writable);
            let from = self.random.choice(readable).filter(|&from| Some(from) != to);
            let name = |buffer: Option<usize>| buffer.map(|buffer| program.buffers[buffer].name.clone());
            let Some(work) = self.work(kind, flat.name(vertex), name(to), name(from)) else { continue };
            let (written, read) = work.accesses();
            if let Some(from) = from.filter(|_| !read.is_empty()) {
                uses[from].1.push(vertex);
            }
            if let Some(to) = to.filter(|_| written.is_some()) {
                uses[to] = (Some(vertex), Vec::new());
            }
            works.insert(flat.name(vertex).into(), work);
        }
        works
    }

    fn work(&mut self, kind: Feature, node: &str, to: Option<String>, from: Option<String>) -> Option<Work> {
        Some(match kind {
            Feature::Empty => Work::Empty {},
            Feature::Event if self.random.bool() => Work::Record { event: node.into() },
            Feature::Event => Work::Wait { event: node.into() },
            Feature::Memset => Work::Memset { to: to?, value: self.value() },
            Feature::Copy => Work::Copy { to: to?, from: from?, elements: None },
            Feature::Host => Work::Host { to: to?, add: self.value() },
            Feature::Batch => Work::Batch { to: to?, value: self.value() },
            _ => Work::Mix { to: Some(to?), from, add: self.value() },
        })
    }

    /// A branch that allocates, fills, reads and frees.
    fn add_allocation(&mut self, program: &mut Program) {
        let (scratch, sum) = (String::from("scratch"), String::from("sum"));
        program.buffers.extend([self.buffer(&scratch, Memory::Graph), self.buffer(&sum, Memory::Device)]);
        let mut after: Vec<String> =
            self.random.choice(&program.nodes).map(|node| node.name.clone()).into_iter().collect();
        for (name, work) in [
            ("allocate", Work::Allocate { buffer: scratch.clone() }),
            ("fill", Work::Memset { to: scratch.clone(), value: self.value() }),
            ("read", Work::Mix { to: Some(sum), from: Some(scratch.clone()), add: 0 }),
            ("free", Work::Free { buffer: scratch }),
        ] {
            program.nodes.push(Node {
                name: name.into(),
                work,
                after: std::mem::replace(&mut after, vec![name.into()]),
            });
        }
    }

    fn steps(&mut self, program: &Program) -> Vec<Step> {
        let allocates = self.has(Feature::Memory);
        let mut steps: Vec<Step> =
            (self.has(Feature::Clone) && !allocates).then_some(Step::Clone {}).into_iter().collect();
        steps.push(Step::Instantiate {});
        let (launches, mut disabled) = (self.random.usize(1..=3), Vec::new());
        for launch in 1..=launches {
            if self.has(Feature::Setter) {
                steps.extend(self.update(program.nodes.iter().collect(), Route::Setter));
            }
            if self.has(Feature::WholeGraph) && !allocates {
                steps.extend(self.update(program.all_nodes(), Route::WholeGraph));
            }
            if self.has(Feature::Disable) {
                steps.extend(disabled.pop_if(|_| self.random.bool()).map(|node| Step::Enable { node }));
                let switchable: Vec<&Node> =
                    program.nodes.iter().filter(|node| node.work.is_switchable() && node.name != "fill").collect();
                let chosen = self.random.choice(switchable).map(|node| node.name.clone());
                disabled.extend(chosen.clone());
                steps.extend(chosen.map(|node| Step::Disable { node }));
            }
            steps.extend((self.has(Feature::Destroy) && launch == launches).then_some(Step::DestroyGraph {}));
            let times = if self.has(Feature::Relaunch) { self.random.u32(2..=3) } else { 1 };
            steps.push(Step::Launch { times, hold: self.producers(program) });
        }
        steps.extend(self.has(Feature::Destroy).then_some(Step::DestroyExecutable {}));
        steps
    }

    /// Changes a value, and never which buffers are used.
    fn update(&mut self, nodes: Vec<&Node>, by: Route) -> Option<Step> {
        let value = self.value();
        let changed = |node: &Node| match node.work.clone() {
            Work::Mix { to, from, .. } => Some(Work::Mix { to, from, add: value }),
            Work::Memset { to, .. } => Some(Work::Memset { to, value }),
            Work::Host { to, .. } => Some(Work::Host { to, add: value }),
            Work::Copy { to, from, .. } => Some(Work::Copy { to, from, elements: Some(1 + value as usize % WORDS) }),
            _ => None,
        };
        let mut updates: Vec<(&Node, Work)> =
            nodes.into_iter().filter_map(|node| Some((node, changed(node)?))).collect();
        if updates.iter().any(|(_, work)| !work.buffers().is_empty()) {
            updates.retain(|(_, work)| !work.buffers().is_empty());
        }
        self.random.choice(updates).map(|(node, with)| Step::Update { node: node.name.clone(), by, with })
    }

    /// A few kernels to hold back. One with more dependents is more likely.
    fn producers(&mut self, program: &Program) -> Vec<String> {
        let all = program.all_nodes();
        let kernels: BTreeSet<&str> =
            all.iter().filter(|node| node.work.kind() == "mix").map(|node| node.name.as_str()).collect();
        let sources =
            all_edges(&program.nodes, &program.edges).map(|(from, _)| from).filter(|name| kernels.contains(name));
        let tickets: Vec<&str> = sources.chain(kernels.iter().copied()).collect();
        let count = self.random.usize(1..=MOST_HELD);
        let chosen: BTreeSet<&str> = (0..count).filter_map(|_| self.random.choice(&tickets).copied()).collect();
        chosen.into_iter().map(String::from).collect()
    }
}
