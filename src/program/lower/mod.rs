//! Turns a program into a script, a step at a time.

mod graph;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::flat::Flat;
use super::format::{Buffer, Build, Edge, Memory, Node, Program, Route, Step, Work, all_edges};
use super::model::Model;
use super::script::{Call, Launch, Script, Task, Variable};
use super::validate;

const MOST_LAUNCHES: u32 = 10_000;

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
    graphs_made: usize,
    streams_made: usize,
    /// How often the program's graph has been built or cloned.
    makings: usize,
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
    let mut it = Lowering {
        script,
        flat,
        model: Model::default(),
        step: 0,
        graphs_made: 0,
        streams_made: 0,
        makings: 0,
        graph: None,
        executable: None,
    };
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
    it.script.drop_unawaited_records();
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
        self.makings += 1;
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
}
