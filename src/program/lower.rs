//! Turns a program into the calls that it makes, with what must hold after each launch.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::flat::Flat;
use super::format::{Buffer, Build, Edge, Memory, Node, Program, Route, Step, Work, all_edges};
use super::model::Model;
use super::validate;

const MOST_LAUNCHES: u32 = 10_000;

/// The name of a graph, node, stream or event. Each is made once.
pub type Variable = String;

/// A node's work, and what that needs beyond the buffers.
pub struct Task<'a> {
    pub name: &'a str,
    pub work: &'a Work,
    /// The graph of a child.
    pub child: Variable,
}

pub enum Call<'a> {
    CreateGraph(Variable),
    AddNode {
        node: Variable,
        graph: Variable,
        task: Task<'a>,
        after: Vec<Variable>,
    },
    AddEdge {
        graph: Variable,
        from: Variable,
        to: Variable,
    },
    CreateStream(Variable),
    BeginCapture(Variable),
    /// Creates the event too.
    Record {
        event: Variable,
        stream: Variable,
    },
    Wait {
        stream: Variable,
        event: Variable,
    },
    Enqueue {
        stream: Variable,
        task: Task<'a>,
    },
    /// Adds a node to the graph of a capture, where a stream's next work would go.
    Insert {
        node: Variable,
        stream: Variable,
        task: Task<'a>,
    },
    LastCaptured {
        node: Variable,
        stream: Variable,
    },
    EndCapture {
        graph: Variable,
        stream: Variable,
    },
    Clone {
        clone: Variable,
        graph: Variable,
    },
    FindInClone {
        found: Variable,
        node: Variable,
        clone: Variable,
    },
    Instantiate(Variable),
    Set {
        node: Variable,
        task: Task<'a>,
    },
    Update(Variable),
    Enable {
        node: Variable,
        enabled: bool,
    },
    DestroyGraph(Variable),
    DestroyExecutable,
    Write {
        buffer: &'a Buffer,
        words: Vec<u32>,
    },
    Launch(Launch<'a>),
    /// `exact` if the model gives the words, and not a bundle.
    Expect {
        buffer: &'a Buffer,
        words: Vec<u32>,
        exact: bool,
    },
}

pub struct Launch<'a> {
    pub times: u32,
    pub held: Vec<&'a str>,
    /// The mix nodes that should not run.
    pub idle: Vec<&'a str>,
    /// Pairs of mix nodes, of which the first must end before the second starts.
    pub order: Vec<(&'a str, &'a str)>,
}

pub struct Script<'a> {
    pub program: &'a Program,
    /// The mix nodes, each of which has a stamp.
    pub stamps: Vec<&'a str>,
    pub events: BTreeSet<&'a str>,
    /// With the number of their step, from 1. Those that build the graph have 0.
    pub calls: Vec<(usize, Call<'a>)>,
}

/// A graph, and those of its nodes that steps name.
#[derive(Clone, Default)]
struct Built<'a> {
    graph: Variable,
    nodes: BTreeMap<&'a str, Variable>,
}

struct Executable<'a> {
    source: Built<'a>,
    works: Vec<&'a Work>,
    disabled: BTreeSet<usize>,
}

struct Lowering<'a> {
    script: Script<'a>,
    flat: Flat<'a>,
    model: Model<'a>,
    step: usize,
    /// How many graphs and streams have been made, and how often the program's graph has been.
    made: [usize; 3],
    graph: Option<Built<'a>>,
    executable: Option<Executable<'a>>,
}

/// Also says whatever is wrong with the program.
pub fn lower(program: &Program) -> Result<Script<'_>> {
    validate::declarations(program)?;
    let flat = Flat::of(program)?;
    let nodes = program.all_nodes();
    let stamps =
        nodes.iter().filter(|node| matches!(node.work, Work::Mix { .. })).map(|node| node.name.as_str()).collect();
    let script = Script { program, stamps, events: BTreeSet::new(), calls: Vec::new() };
    let mut it =
        Lowering { script, flat, model: Model::default(), step: 0, made: [0; 3], graph: None, executable: None };
    for buffer in &program.buffers {
        let input = buffer.input.as_ref().map(|input| buffer.words(input)).transpose();
        if let Some(words) = input.with_context(|| format!("the input of `{}`", buffer.name))? {
            it.write(buffer, words);
        }
    }
    it.graph = Some(it.build(&it.first_works())?);
    for step in &program.steps {
        it.step += 1;
        it.take(step).with_context(|| format!("step {}", it.step))?;
    }
    ensure!(program.steps.iter().any(|step| matches!(step, Step::Launch { .. })), "no step launches the graph");
    Ok(it.script)
}

impl<'a> Lowering<'a> {
    fn call(&mut self, call: Call<'a>) {
        self.script.calls.push((self.step, call));
    }

    fn first_works(&self) -> Vec<&'a Work> {
        self.flat.vertices.iter().map(|vertex| &vertex.node.work).collect()
    }

    fn write(&mut self, buffer: &'a Buffer, words: Vec<u32>) {
        self.model.0.insert(&buffer.name, words.clone());
        self.call(Call::Write { buffer, words });
    }

    fn graph(&self) -> Result<Built<'a>> {
        self.graph.clone().context("the graph has been destroyed")
    }

    fn executable(&mut self) -> Result<&mut Executable<'a>> {
        self.executable.as_mut().context("there is no executable; it needs an instantiate step before it")
    }

    /// The handle by which the executable knows a node.
    fn handle(&mut self, name: &str) -> Result<Variable> {
        let handle = self.executable()?.source.nodes.get(name).cloned();
        handle.with_context(|| {
            format!("`{name}` lies in a child, or its graph has been destroyed; only a whole-graph update reaches it")
        })
    }

    fn plain_buffer(&self, name: &str) -> Result<&'a Buffer> {
        let buffer = self.script.program.buffer(name)?;
        ensure!(buffer.memory != Memory::Graph, "`{name}` is graph memory, which exists only during a launch");
        Ok(buffer)
    }

    fn forbid_with_graph_memory(&self, what: &str) -> Result<()> {
        let has_any = self.script.program.buffers.iter().any(|buffer| buffer.memory == Memory::Graph);
        ensure!(!has_any, "a graph that allocates cannot be {what}");
        Ok(())
    }

    fn take(&mut self, step: &'a Step) -> Result<()> {
        match step {
            Step::Instantiate {} => {
                if self.script.calls.iter().any(|(_, call)| matches!(call, Call::Instantiate(_))) {
                    self.forbid_with_graph_memory("instantiated twice")?;
                }
                let source = self.graph()?;
                self.call(Call::Instantiate(source.graph.clone()));
                self.executable = Some(Executable { source, works: self.first_works(), disabled: BTreeSet::new() });
            }
            Step::Clone {} => self.clone_graph()?,
            Step::Update { node, by, with } => self.update(node, *by, with)?,
            Step::Disable { node } | Step::Enable { node } => {
                let (vertex, enabled) = (self.flat.find(node)?, matches!(step, Step::Enable { .. }));
                ensure!(
                    self.flat.vertices[vertex].node.work.is_switchable(),
                    "only a kernel, a copy or a memset can be disabled"
                );
                let (node, disabled) = (self.handle(node)?, &mut self.executable()?.disabled);
                _ = if enabled { disabled.remove(&vertex) } else { disabled.insert(vertex) };
                self.call(Call::Enable { node, enabled });
            }
            Step::Write { buffer, values } => {
                let buffer = self.plain_buffer(buffer)?;
                ensure!(buffer.input.is_some(), "`{}` has no input, so each launch step clears it", buffer.name);
                self.write(buffer, buffer.words(values)?);
            }
            Step::Expect { buffer, values } => {
                let buffer = self.plain_buffer(buffer)?;
                self.call(Call::Expect { buffer, words: buffer.words(values)?, exact: false });
            }
            Step::Launch { times, hold } => self.launch(*times, hold)?,
            Step::DestroyGraph {} => {
                let graph = self.graph()?.graph;
                self.executable.iter_mut().filter(|it| it.source.graph == graph).for_each(|it| it.source.nodes.clear());
                self.graph = None;
                self.call(Call::DestroyGraph(graph));
            }
            Step::DestroyExecutable {} => {
                self.executable()?;
                self.executable = None;
                self.call(Call::DestroyExecutable);
            }
        }
        Ok(())
    }

    fn clone_graph(&mut self) -> Result<()> {
        self.forbid_with_graph_memory("cloned")?;
        let (Built { graph, nodes }, mut built) =
            (self.graph()?, Built { graph: self.new_graph(), ..Built::default() });
        self.made[2] += 1;
        self.call(Call::Clone { clone: built.graph.clone(), graph });
        for (name, node) in nodes {
            built.nodes.insert(name, self.variable(name));
            self.call(Call::FindInClone { found: self.variable(name), node, clone: built.graph.clone() });
        }
        self.graph = Some(built);
        Ok(())
    }

    fn update(&mut self, name: &'a str, by: Route, work: &'a Work) -> Result<()> {
        let vertex = self.flat.find(name)?;
        let kind = self.flat.vertices[vertex].node.work.kind();
        ensure!(work.kind() == kind, "`{name}` is of kind {kind}, and an update cannot change that");
        ensure!(!matches!(kind, "child" | "empty" | "allocate" | "free"), "a node of kind {kind} cannot be updated");
        validate::work(self.script.program, work)?;
        self.executable()?.works[vertex] = work;
        let works = self.executable()?.works.clone();
        if by == Route::Setter {
            self.check_uses(&works)?;
            let (node, task) = (self.handle(name)?, self.task(name, work, Variable::new()));
            self.call(Call::Set { node, task });
        } else {
            self.forbid_with_graph_memory("updated as a whole")?;
            let graph = self.build(&works)?.graph;
            self.call(Call::Update(graph));
        }
        Ok(())
    }

    fn launch(&mut self, times: u32, hold: &'a [String]) -> Result<()> {
        ensure!((1..=MOST_LAUNCHES).contains(&times), "`times` is from 1 to {MOST_LAUNCHES}");
        for name in hold {
            self.flat.find(name)?;
            ensure!(
                self.script.stamps.contains(&name.as_str()),
                "only a node of kind mix can be held, and `{name}` is not one"
            );
        }
        let program = self.script.program;
        for buffer in program.buffers.iter().filter(|buffer| buffer.input.is_none() && buffer.memory != Memory::Graph) {
            self.write(buffer, vec![0; buffer.elements()]);
        }
        let Executable { works, disabled, .. } = self.executable()?;
        let (works, disabled, flat) = (works.clone(), disabled.clone(), &self.flat);
        for &vertex in (0..times).flat_map(|_| &flat.order).filter(|vertex| !disabled.contains(vertex)) {
            self.model.run(works[vertex], |name| program.buffer(name).map_or(0, Buffer::elements));
        }
        let is_mix = |vertex: usize| matches!(works[vertex], Work::Mix { .. });
        let order = flat.edges_among(|vertex| is_mix(vertex) && !disabled.contains(&vertex));
        self.call(Call::Launch(Launch {
            times,
            held: hold.iter().map(String::as_str).collect(),
            idle: disabled.iter().filter(|&&vertex| is_mix(vertex)).map(|&vertex| flat.name(vertex)).collect(),
            order: order.into_iter().map(|(from, to)| (flat.name(from), flat.name(to))).collect(),
        }));
        for buffer in &program.buffers {
            if let Some(words) = self.model.0.get(buffer.name.as_str()).cloned() {
                self.call(Call::Expect { buffer, words, exact: true });
            }
        }
        Ok(())
    }

    fn check_uses(&self, works: &[&Work]) -> Result<()> {
        validate::no_races(&self.flat, works)?;
        validate::lifetimes(self.script.program, &self.flat, works)
    }

    fn new_graph(&mut self) -> Variable {
        self.made[0] += 1;
        format!("graph{}", self.made[0])
    }

    fn new_stream(&mut self) -> Variable {
        self.made[1] += 1;
        self.call(Call::CreateStream(format!("stream{}", self.made[1])));
        format!("stream{}", self.made[1])
    }

    /// A node's name, in the latest making of the program's graph.
    fn variable(&self, name: &str) -> Variable {
        if self.made[2] == 1 { format!("node_{name}") } else { format!("node{}_{name}", self.made[2]) }
    }

    fn task(&mut self, name: &'a str, work: &'a Work, child: Variable) -> Task<'a> {
        if let Work::Record { event } | Work::Wait { event } = work {
            self.script.events.insert(event);
        }
        Task { name, work, child }
    }

    fn is_named(&self, node: &Node) -> bool {
        self.script.program.steps.iter().any(|step| step.node() == Some(&node.name))
    }

    fn build(&mut self, works: &[&'a Work]) -> Result<Built<'a>> {
        self.check_uses(works)?;
        self.made[2] += 1;
        let Program { nodes, edges, .. } = self.script.program;
        let graph = self.build_graph(nodes, edges, works)?;
        let named = nodes.iter().filter(|node| self.is_named(node));
        Ok(Built { graph, nodes: named.map(|node| (node.name.as_str(), self.variable(&node.name))).collect() })
    }

    fn build_graph(&mut self, nodes: &'a [Node], edges: &'a [Edge], works: &[&'a Work]) -> Result<Variable> {
        let mut tasks = Vec::new();
        for node in nodes {
            let child = match &node.work {
                Work::Child { nodes, edges } => self.build_graph(nodes, edges, works)?,
                _ => Variable::new(),
            };
            tasks.push((node, self.task(&node.name, works[self.flat.find(&node.name)?], child)));
        }
        let graph = self.new_graph();
        if self.script.program.build == Build::Capture {
            self.capture(&graph, tasks, &all_edges(nodes, edges).collect::<Vec<_>>());
            return Ok(graph);
        }
        self.call(Call::CreateGraph(graph.clone()));
        for (node, task) in tasks {
            let after = node.after.iter().map(|name| self.variable(name)).collect();
            self.call(Call::AddNode { node: self.variable(&node.name), graph: graph.clone(), task, after });
        }
        for (from, to) in edges {
            self.call(Call::AddEdge { graph: graph.clone(), from: self.variable(from), to: self.variable(to) });
        }
        Ok(graph)
    }

    /// A node with one dependency goes on in that one's stream if it can. Any other starts a new stream, so that the
    /// capture has exactly the program's edges.
    fn capture(&mut self, graph: &Variable, mut tasks: Vec<(&'a Node, Task<'a>)>, edges: &[(&'a str, &'a str)]) {
        let places: BTreeMap<&str, usize> =
            self.flat.order.iter().enumerate().rev().map(|(place, &vertex)| (self.flat.name(vertex), place)).collect();
        tasks.sort_by_key(|(node, _)| places[node.name.as_str()]);
        let (origin, began) = (self.new_stream(), format!("{graph}_began"));
        self.call(Call::BeginCapture(origin.clone()));
        self.call(Call::Record { event: began.clone(), stream: origin.clone() });
        let done = |name: &str| format!("{graph}_{name}_done");
        // Each stream, by its last node.
        let mut streams: BTreeMap<&str, Variable> = BTreeMap::new();
        for (node, task) in tasks {
            let sources: Vec<&str> = edges.iter().filter(|edge| edge.1 == node.name).map(|edge| edge.0).collect();
            let continued = if let [only] = sources[..] { streams.remove(only) } else { None };
            let stream = continued.unwrap_or_else(|| {
                let stream = self.new_stream();
                let events = sources.iter().map(|name| done(name)).chain(sources.is_empty().then(|| began.clone()));
                events.for_each(|event| self.call(Call::Wait { stream: stream.clone(), event }));
                stream
            });
            let variable = self.variable(&node.name);
            if matches!(task.work.kind(), "empty" | "child" | "record" | "wait" | "batch") {
                self.call(Call::Insert { node: variable, stream: stream.clone(), task });
            } else {
                self.call(Call::Enqueue { stream: stream.clone(), task });
                if self.is_named(node) {
                    self.call(Call::LastCaptured { node: variable, stream: stream.clone() });
                }
            }
            self.call(Call::Record { event: done(&node.name), stream: stream.clone() });
            streams.insert(&node.name, stream);
        }
        streams.keys().for_each(|last| self.call(Call::Wait { stream: origin.clone(), event: done(last) }));
        self.call(Call::EndCapture { graph: graph.clone(), stream: origin });
    }
}
