//! Turns a program into a script, a step at a time.

mod graph;
mod memory;
mod work;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

use super::flat::Flat;
use super::format::{Buffer, Build, Edge, Memory, Node, Program, Route, Step, Work, all_edges};
use super::model::Model;
use super::validate;
use crate::hip::Function::{self, *};
use crate::script::build::{self, constant, list, made, number, word};
use crate::script::{Action, Name, OwnKernels, Script, Value};
pub use memory::{GUARD_BYTES, buffer_name};
use work::Task;

const MOST_LAUNCHES: u32 = 10_000;

#[derive(Clone, Copy)]
pub struct Style {
    /// Known bytes lie round each buffer, and are checked with it.
    pub has_guards: bool,
    pub hold_microseconds: u32,
    /// A hold begins only when the launch has returned.
    pub has_a_gate: bool,
}

/// A graph, and those of its nodes that steps name.
#[derive(Clone)]
struct Built<'a> {
    graph: Name,
    nodes: BTreeMap<&'a str, Name>,
}

struct Executable<'a> {
    source: Built<'a>,
    works: Vec<&'a Work>,
    disabled: BTreeSet<usize>,
}

struct Lowering<'a> {
    program: &'a Program,
    style: Style,
    script: Script,
    flat: Flat<'a>,
    model: Model<'a>,
    /// The mix nodes, each with the number of its stamp.
    stamps: HashMap<&'a str, usize>,
    graphs_made: usize,
    streams_made: usize,
    mixers_made: usize,
    /// How often the program's graph has been built or cloned.
    makings: usize,
    was_instantiated: bool,
    graph: Option<Built<'a>>,
    executable: Option<Executable<'a>>,
}

/// The script that a run takes. Also says whatever is wrong with the program.
pub fn lower(program: &Program) -> Result<Script> {
    // The hold is many times what it takes a runtime to start a node that waits for nothing.
    lower_in(Style { has_guards: true, hold_microseconds: 300, has_a_gate: true }, program)
}

/// A note comes before each of the program's steps, and nowhere else.
pub fn lower_in(style: Style, program: &Program) -> Result<Script> {
    validate::declarations(program)?;
    let mixes = program.all_nodes().into_iter().filter(|node| matches!(node.work, Work::Mix { .. }));
    let mut it = Lowering {
        program,
        style,
        script: Script { own_kernels: own_kernels(program), ..Script::new(Vec::new()) },
        flat: Flat::of(program)?,
        model: Model::default(),
        stamps: mixes.map(|node| node.name.as_str()).zip(0..).collect(),
        graphs_made: 0,
        streams_made: 0,
        mixers_made: 0,
        makings: 0,
        was_instantiated: false,
        graph: None,
        executable: None,
    };
    it.set_up()?;
    it.graph = Some(it.build(&it.first_works())?);
    for (step, number) in program.steps.iter().zip(1..) {
        it.push(Action::Note { text: format!("step {number}") });
        it.take(step).with_context(|| format!("step {number}"))?;
    }
    ensure!(program.steps.iter().any(|step| matches!(step, Step::Launch { .. })), "no step launches the graph");
    Ok(it.script)
}

/// What the nodes do at first, and after any update.
fn all_works(program: &Program) -> impl Iterator<Item = &Work> {
    let updates =
        program.steps.iter().filter_map(|it| if let Step::Update { with, .. } = it { Some(with) } else { None });
    program.all_nodes().into_iter().map(|node| &node.work).chain(updates)
}

fn own_kernels(program: &Program) -> Option<OwnKernels> {
    let source = program.kernel_source.clone()?;
    let name = |work: &Work| if let Work::Kernel { function, .. } = work { Some(Name::new(function)) } else { None };
    Some(OwnKernels { names: Vec::from_iter(all_works(program).filter_map(name).collect::<BTreeSet<Name>>()), source })
}

/// `text`, unless one of the user's kernels has that name.
fn free_name(own_kernels: Option<&OwnKernels>, text: &str) -> Name {
    let name = Name::new(text);
    let is_taken = own_kernels.is_some_and(|own| own.names.contains(&name));
    if is_taken { free_name(own_kernels, &format!("my_{text}")) } else { name }
}

impl<'a> Lowering<'a> {
    fn push(&mut self, action: Action) {
        self.script.steps.push(action.into());
    }

    fn call(&mut self, function: Function, values: impl IntoIterator<Item = Value>) {
        self.push(Action::Call(build::call(function, values)));
    }

    fn name(&self, text: &str) -> Name {
        free_name(self.script.own_kernels.as_ref(), text)
    }

    fn exec(&self) -> Value {
        (&self.name("exec")).into()
    }

    fn event(&self, name: &str) -> Name {
        self.name(&format!("event_{name}"))
    }

    /// It does not wait for the null stream, so that a blocking copy cannot hide a lost dependency.
    fn create_stream(&mut self, stream: &Name) {
        self.call(hipStreamCreateWithFlags, [made(stream), constant("hipStreamNonBlocking")]);
    }

    fn record_new(&mut self, event: &Name, stream: &Name) {
        self.call(hipEventCreateWithFlags, [made(event), constant("hipEventDefault")]);
        self.call(hipEventRecord, [event.into(), stream.into()]);
    }

    fn set_up(&mut self) -> Result<()> {
        let program = self.program;
        self.allocate_stamps();
        self.create_stream(&self.name("stream"));
        program.buffers.iter().for_each(|buffer| self.allocate(buffer));
        let event = |work: &'a Work| match work {
            Work::Record { event } | Work::Wait { event } => Some(event),
            _ => None,
        };
        for name in all_works(program).filter_map(event).collect::<BTreeSet<&String>>() {
            let (event, stream) = (self.event(name), self.name(&format!("stream_of_{name}")));
            self.create_stream(&stream);
            self.record_new(&event, &stream);
            self.call(hipEventSynchronize, [(&event).into()]);
        }
        for buffer in &program.buffers {
            let input = buffer.input.as_ref().map(|input| buffer.words(input)).transpose();
            if let Some(words) = input.with_context(|| format!("the input of `{}`", buffer.name))? {
                self.write(buffer, words);
            }
        }
        Ok(())
    }

    fn first_works(&self) -> Vec<&'a Work> {
        self.flat.vertices.iter().map(|vertex| &vertex.node.work).collect()
    }

    fn graph(&self) -> Result<Built<'a>> {
        self.graph.clone().context("the graph has been destroyed")
    }

    fn executable(&mut self) -> Result<&mut Executable<'a>> {
        self.executable.as_mut().context("there is no executable; it needs an instantiate step before it")
    }

    /// The handle by which the executable knows a node.
    fn handle(&mut self, name: &str) -> Result<Name> {
        let handle = self.executable()?.source.nodes.get(name).cloned();
        handle.with_context(|| {
            format!("`{name}` lies in a child, or its graph has been destroyed; only a whole-graph update reaches it")
        })
    }

    fn plain_buffer(&self, name: &str) -> Result<&'a Buffer> {
        let buffer = self.program.buffer(name)?;
        ensure!(buffer.memory != Memory::Graph, "`{name}` is graph memory, which exists only during a launch");
        Ok(buffer)
    }

    fn forbid_with_graph_memory(&self, what: &str) -> Result<()> {
        let has_any = self.program.buffers.iter().any(|buffer| buffer.memory == Memory::Graph);
        ensure!(!has_any, "a graph that allocates cannot be {what}");
        Ok(())
    }

    fn take(&mut self, step: &'a Step) -> Result<()> {
        match step {
            Step::Instantiate {} => {
                if std::mem::replace(&mut self.was_instantiated, true) {
                    self.forbid_with_graph_memory("instantiated twice")?;
                }
                let source = self.graph()?;
                let exec = made(&self.name("exec"));
                self.call(hipGraphInstantiate, [exec, (&source.graph).into(), Value::Null, Value::Null, word(0)]);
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
                self.call(hipGraphNodeSetEnabled, [self.exec(), (&node).into(), word(enabled.into())]);
            }
            Step::Write { buffer, values } => {
                let buffer = self.plain_buffer(buffer)?;
                ensure!(buffer.input.is_some(), "`{}` has no input, so each launch step clears it", buffer.name);
                self.write(buffer, buffer.words(values)?);
            }
            Step::Expect { buffer, values } => {
                let buffer = self.plain_buffer(buffer)?;
                self.expect(buffer, &buffer.words(values)?, Some(self.program.tolerance));
            }
            Step::Launch { times, hold } => self.launch(*times, hold)?,
            Step::DestroyGraph {} => {
                let graph = self.graph()?.graph;
                self.executable.iter_mut().filter(|it| it.source.graph == graph).for_each(|it| it.source.nodes.clear());
                self.graph = None;
                self.call(hipGraphDestroy, [(&graph).into()]);
            }
            Step::DestroyExecutable {} => {
                self.executable()?;
                self.executable = None;
                self.call(hipGraphExecDestroy, [self.exec()]);
            }
        }
        Ok(())
    }

    fn clone_graph(&mut self) -> Result<()> {
        self.forbid_with_graph_memory("cloned")?;
        let (Built { graph, nodes }, mut built) =
            (self.graph()?, Built { graph: self.new_graph(), nodes: BTreeMap::new() });
        self.makings += 1;
        self.call(hipGraphClone, [made(&built.graph), (&graph).into()]);
        for (name, node) in nodes {
            built.nodes.insert(name, self.variable(name));
            self.call(hipGraphNodeFindInClone, [made(&self.variable(name)), (&node).into(), (&built.graph).into()]);
        }
        self.graph = Some(built);
        Ok(())
    }

    fn update(&mut self, name: &'a str, by: Route, work: &'a Work) -> Result<()> {
        let vertex = self.flat.find(name)?;
        let kind = self.flat.vertices[vertex].node.work.kind();
        ensure!(work.kind() == kind, "`{name}` is of kind {kind}, and an update cannot change that");
        ensure!(!matches!(kind, "child" | "empty" | "allocate" | "free"), "a node of kind {kind} cannot be updated");
        validate::work(self.program, work)?;
        self.executable()?.works[vertex] = work;
        let works = self.executable()?.works.clone();
        if by == Route::Setter {
            self.check_uses(&works)?;
            let node = self.handle(name)?;
            self.set(&node, &Task { name, work, child: None });
        } else {
            self.forbid_with_graph_memory("updated as a whole")?;
            let graph = self.build(&works)?.graph;
            let result = constant("hipGraphExecUpdateSuccess");
            self.call(hipGraphExecUpdate, [self.exec(), (&graph).into(), Value::UNWRITTEN, result]);
        }
        Ok(())
    }

    fn launch(&mut self, times: u32, hold: &'a [String]) -> Result<()> {
        ensure!((1..=MOST_LAUNCHES).contains(&times), "`times` is from 1 to {MOST_LAUNCHES}");
        for name in hold {
            self.flat.find(name)?;
            ensure!(
                self.stamps.contains_key(name.as_str()),
                "only a node of kind mix can be held, and `{name}` is not one"
            );
        }
        let program = self.program;
        for buffer in program.buffers.iter().filter(|buffer| buffer.input.is_none() && buffer.memory != Memory::Graph) {
            self.write(buffer, vec![0; buffer.elements()]);
        }
        let Executable { works, disabled, .. } = self.executable()?;
        let (works, disabled, flat) = (works.clone(), disabled.clone(), &self.flat);
        for &vertex in (0..times).flat_map(|_| &flat.order).filter(|vertex| !disabled.contains(vertex)) {
            self.model.run(works[vertex], |name| program.buffer(name).map_or(0, Buffer::elements));
        }
        let is_mix = |vertex: usize| matches!(works[vertex], Work::Mix { .. });
        let stamp = |vertex: usize| self.stamp(flat.name(vertex));
        let mut mixes: Vec<usize> = (0..works.len()).filter(|&vertex| is_mix(vertex)).collect();
        mixes.sort_by_cached_key(|&vertex| self.stamps[flat.name(vertex)]);
        let runs = mixes.into_iter().map(|vertex| Action::ExpectRuns {
            stamp: stamp(vertex),
            times: if disabled.contains(&vertex) { 0 } else { times },
        });
        let edges = flat.edges_among(|vertex| is_mix(vertex) && !disabled.contains(&vertex));
        let order = edges.into_iter().map(|(from, to)| Action::ExpectOrder { first: stamp(from), then: stamp(to) });
        let checks: Vec<Action> = runs.chain(order).collect();

        self.restart_stamps(hold);
        self.set_gate(hold, 1);
        let stream = Value::from(&self.name("stream"));
        let launch = build::call(hipGraphLaunch, [self.exec(), stream.clone()]);
        self.push(match times {
            1 => Action::Call(launch),
            _ => Action::Repeat { times: times as usize, steps: vec![launch.into()] },
        });
        self.set_gate(hold, 0);
        self.call(hipStreamSynchronize, [stream]);
        checks.into_iter().for_each(|check| self.push(check));
        for buffer in &program.buffers {
            if let Some(words) = self.model.0.get(buffer.name.as_str()).cloned() {
                self.expect(buffer, &words, None);
            }
        }
        Ok(())
    }
}
