//! Makes a program's calls through the function table, and checks what each launch did.

#![allow(non_snake_case, reason = "fields keep HIP's spelling")]

use std::collections::HashMap;

use super::format::{self, Argument, Build, Program, Work as Kind};
use super::lower::lower;
use super::script::{Call, Launch, Script, Task};
use crate::case::fixtures::{Buffer, Timeline, direction, to_bytes, to_words};
use crate::case::{Outcome, Test};
use crate::hip::calls::*;
use crate::hip::*;
use crate::kernels::{Kernel, KernelArgument, launch_of};

/// Work that a stream can take too.
trait Streamed: Work + Enqueue {}
impl<T: Work + Enqueue> Streamed for T {}

struct Executor<'a> {
    t: &'a Test<'a>,
    script: &'a Script<'a>,
    buffers: HashMap<&'a str, Buffer>,
    /// Graphs, nodes, streams and events by their variables, and graph memory by its buffer's name.
    handles: HashMap<String, usize>,
    user_kernels: HashMap<&'a str, Ptr>,
    timeline: Timeline,
    stream: Stream,
    exec: Exec,
}

pub fn execute(t: &Test, program: &Program) -> Outcome {
    let script = lower(program).map_err(|error| t.fail(&format!("the program is not valid; {error:#}")))?;
    let (timeline, stream) = (Timeline::new(script.stamps.len())?, Stream::new()?);
    let (buffers, handles, user_kernels) = (HashMap::new(), HashMap::new(), user_kernels(t, program)?);
    let mut it = Executor { t, script: &script, buffers, handles, user_kernels, timeline, stream, exec: Exec::NULL };
    for buffer in program.buffers.iter().filter(|buffer| buffer.memory != format::Memory::Graph) {
        it.buffers.insert(&buffer.name, Buffer::new(t, place(buffer), 4 * buffer.elements())?);
    }
    for event in &script.events {
        it.handles.insert(format!("event_{event}"), Event::completed()?.0);
    }
    let mut step = 0;
    for (number, call) in &script.calls {
        if *number != std::mem::replace(&mut step, *number) {
            t.stop_if_failed()?;
            info!(t, "step {step}");
        }
        it.perform(call)?;
    }
    t.stop_if_failed()
}

/// The two nodes that a failure's message says ran in the wrong order.
pub fn broken_edge(message: &str) -> Option<(&str, &str)> {
    message.lines().next()?.split_once("the edge is ")?.1.split(';').next()?.split_once(" -> ")
}

fn user_kernels<'a>(t: &Test, program: &'a Program) -> Outcome<HashMap<&'a str, Ptr>> {
    let Some(source) = &program.kernel_source else { return Ok(HashMap::new()) };
    let updates = program
        .steps
        .iter()
        .filter_map(|step| if let format::Step::Update { with, .. } = step { Some(with) } else { None });
    let works = program.all_nodes().into_iter().map(|node| &node.work).chain(updates);
    let function =
        |work: &'a Kind| if let Kind::Kernel { function, .. } = work { Some(function.as_str()) } else { None };
    let names: Vec<&str> = works.filter_map(function).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let addresses = t.load_kernels(source, &names);
    let addresses = addresses.map_err(|error| t.fail(&format!("the kernel source cannot be used; {error:#}")))?;
    Ok(names.into_iter().zip(addresses).collect())
}

fn place(buffer: &format::Buffer) -> Place {
    if buffer.memory == format::Memory::Pinned { Place::Pinned } else { Place::Device }
}

/// A thread for each of `count` elements.
fn spread(launch: KernelParams, count: usize) -> KernelParams {
    KernelParams { gridDim: Dim3::linear(count.div_ceil(64) as u32), blockDim: Dim3::linear(64), ..launch }
}

impl Executor<'_> {
    fn perform(&mut self, call: &Call) -> Outcome {
        let (graph, node) = (|name: &str| Graph(self.handles[name]), |name: &str| Node(self.handles[name]));
        let (stream, exec) = (|name: &str| Stream(self.handles[name]), self.exec);
        let nodes = |names: &[String]| names.iter().map(|name| node(name)).collect::<Vec<Node>>();
        let (variable, handle) = match call {
            Call::CreateGraph(name) => (name, Graph::new()?.0),
            Call::AddNode { node: name, graph: owner, task, after } => {
                (name, self.add(graph(owner), task, &nodes(after))?.0)
            }
            Call::CreateStream(name) => (name, Stream::new()?.0),
            Call::Record { event: name, stream: into } => {
                (name, Event::new().and_then(|it| it.record(stream(into)).map(|()| it.0))?)
            }
            Call::Insert { node: name, stream: into, task, after } => {
                let (into, after) = (stream(into), nodes(after));
                let added = self.add(into.capture_frontier()?.0, task, &after)?;
                into.update_dependencies(&[added], DependencyUpdate::Set)?;
                (name, added.0)
            }
            Call::LastCaptured { node: name, stream: of } => {
                let frontier = stream(of).capture_frontier()?.1;
                let [only] = frontier[..] else {
                    return Err(self.t.fail("captured work is not its stream's one dependency"));
                };
                (name, only.0)
            }
            Call::EndCapture { graph: name, stream: origin } => (name, stream(origin).end_capture()?.0),
            Call::Clone { clone, graph: original } => (clone, graph(original).duplicate()?.0),
            Call::FindInClone { found, node: original, clone } => {
                (found, graph(clone).find_clone_of(node(original))?.0)
            }
            Call::AddEdge { graph: owner, from, to } => return Ok(graph(owner).add_edges(&[(node(from), node(to))])?),
            Call::BeginCapture(origin) => return Ok(stream(origin).begin_capture(CaptureMode::Global)?),
            Call::Wait { stream: waiting, event } => return Ok(stream(waiting).wait_for(Event(self.handles[event]))?),
            Call::Enqueue { stream: into, task } => return Ok(self.enqueue(stream(into), task)?),
            Call::Instantiate(source) => return Ok(graph(source).instantiate().map(|exec| self.exec = exec)?),
            Call::Set { node: name, task } => return Ok(self.work(task)?.set_in(exec, node(name))?),
            Call::Update(source) => return self.update(graph(source)),
            Call::Enable { node: name, enabled } => return Ok(exec.enable(node(name), *enabled)?),
            Call::DestroyGraph(name) => return Ok(graph(name).destroy()?),
            Call::DestroyExecutable => return Ok(exec.destroy()?),
            Call::Write { buffer, words } => {
                return Ok(self.buffers[buffer.name.as_str()].contents().write(&to_bytes(words))?);
            }
            Call::Launch(launch) => return self.launch(launch),
            Call::Expect { buffer, words, exact } => return self.expect(buffer, words, *exact),
        };
        self.handles.insert(variable.clone(), handle);
        Ok(())
    }

    fn update(&self, graph: Graph) -> Outcome {
        let mut result = UpdateResult::Success;
        // SAFETY: it writes two live variables.
        let updated = unsafe { hipGraphExecUpdate(self.exec, graph, &mut Node::default(), &mut result) };
        updated.map_err(|error| self.t.fail(&format!("{error}; its result is {result:?}")))
    }

    fn launch(&self, Launch { times, held, idle, order }: &Launch) -> Outcome {
        let names = &self.script.stamps;
        self.timeline.restart(|index| held.contains(&names[index]))?;
        (0..*times).try_for_each(|_| self.exec.launch(self.stream))?;
        self.stream.synchronize()?;
        let stamps: HashMap<&str, [u32; 4]> = names.iter().copied().zip(self.timeline.read()?).collect();
        for name in names {
            let (runs, wanted) = (stamps[name][2], if idle.contains(name) { 0 } else { *times });
            self.t.judge(runs == wanted, || {
                format!("a node ran the wrong number of times; {name} had run {runs} times of {wanted}")
            });
        }
        self.t.stop_if_failed()?;
        for (from, to) in order {
            let ([_, ended, ..], [started, ..]) = (stamps[from], stamps[to]);
            self.t.judge(ended < started, || {
                format!("a node started before its dependency ended; the edge is {from} -> {to}")
            });
        }
        self.t.count_check();
        self.t.stop_if_failed()
    }

    fn expect(&self, buffer: &format::Buffer, wanted: &[u32], exact: bool) -> Outcome {
        let found = to_words(&self.buffers[buffer.name.as_str()].read_within_guards(self.t)?);
        let mismatch = buffer.mismatch(&found, wanted, (!exact).then_some(self.script.program.tolerance));
        self.t.judge(mismatch.is_none(), || format!("values are wrong; {}", mismatch.unwrap_or_default()));
        Ok(())
    }

    fn declared(&self, name: &str) -> &format::Buffer {
        self.script.program.buffer(name).expect("the program is valid")
    }

    fn address(&self, name: &str) -> Ptr {
        self.buffers.get(name).map_or_else(|| Ptr(self.handles[&format!("buffer_{name}")]), Buffer::ptr)
    }

    fn add(&mut self, graph: Graph, task: &Task, after: &[Node]) -> Result<Node> {
        let node = graph.add(&*self.work(task)?, after)?;
        if let Kind::Allocate { buffer } = task.work {
            self.handles.insert(format!("buffer_{buffer}"), node.alloc_params()?.dptr.0);
        }
        Ok(node)
    }

    fn enqueue(&mut self, stream: Stream, task: &Task) -> Result {
        match task.work {
            Kind::Allocate { buffer } => {
                let bytes = 4 * self.declared(buffer).elements();
                // SAFETY: it writes one live variable.
                let address: Ptr = output(|address| unsafe { hipMallocAsync(address, bytes, stream) })?;
                self.handles.insert(format!("buffer_{buffer}"), address.0);
                Ok(())
            }
            // SAFETY: a valid program frees only what it has allocated, and only once.
            Kind::Free { buffer } => unsafe { hipFreeAsync(self.address(buffer), stream) },
            _ => self.streamed(task).enqueue(stream),
        }
    }

    /// In the form that the program is built with.
    fn work(&self, task: &Task) -> Result<Box<dyn Work>> {
        let event = |name: &str| Event(self.handles[&format!("event_{name}")]);
        let work: Box<dyn Work> = match task.work {
            Kind::Empty {} => Box::new(Empty),
            Kind::Record { event: name } => Box::new(Record(event(name))),
            Kind::Wait { event: name } => Box::new(Wait(event(name))),
            Kind::Child { .. } => Box::new(Child(Graph(self.handles[&task.child]))),
            Kind::Allocate { buffer } => {
                Box::new(AllocParams::new(self.t.device(), 4 * self.declared(buffer).elements()))
            }
            Kind::Free { buffer } => Box::new(Free(self.address(buffer))),
            // It has no generic form.
            Kind::Batch { to, value } => {
                return Ok(Box::new(BatchParams::new(&[BatchOp::new(
                    BatchOperation::WriteValue32,
                    self.address(to),
                    (*value).into(),
                )])?));
            }
            _ => self.streamed(task),
        };
        Ok(if self.script.program.build == Build::Generic { Box::new(work.generic()) } else { work })
    }

    fn streamed(&self, task: &Task) -> Box<dyn Streamed> {
        let count = task.work.accesses().0.map_or(0, |to| self.declared(to).elements());
        match task.work {
            Kind::Memset { to, value } => Box::new(MemsetParams {
                dst: self.address(to),
                elementSize: 4,
                width: count,
                height: 1,
                pitch: 0,
                value: *value,
            }),
            Kind::Copy { to, from, elements } => {
                let kind = direction(place(self.declared(from)), place(self.declared(to)));
                let copy = Copy1D {
                    dst: self.address(to),
                    src: self.address(from),
                    bytes: 4 * elements.unwrap_or(count),
                    kind,
                };
                if self.script.program.build == Build::Generic { Box::new(Copy3D::from(copy)) } else { Box::new(copy) }
            }
            &Kind::Host { ref to, add } => {
                let memory = self.buffers[to.as_str()].contents();
                let mix = move |word: u32| word.wrapping_mul(3).wrapping_add(add);
                let mixed =
                    move |bytes: Vec<u8>| to_bytes(&to_words(&bytes).into_iter().map(mix).collect::<Vec<u32>>());
                Box::new(HostParams::calling(move |_| _ = memory.read().and_then(|bytes| memory.write(&mixed(bytes)))))
            }
            _ => Box::new(self.kernel(task, count)),
        }
    }

    /// `count` is the size of what it writes.
    fn kernel(&self, task: &Task, count: usize) -> KernelParams {
        let (at, size) = (|name: &String| self.address(name), count as u32);
        let extent = |name: &String, axis: usize| self.declared(name).shape[axis] as u32;
        match task.work {
            Kind::Mix { to, from, add } => {
                let index = self.script.stamps.iter().position(|&name| name == task.name).expect("it has a stamp");
                let ([clock, stamp], [to, from]) =
                    (self.timeline.addresses(index), [to, from].map(|name| name.as_ref().map_or(Ptr::NULL, at)));
                Kernel::Mix.with(&[&clock, &stamp, &to, &from, &size, add])
            }
            Kind::Matmul { to, a, b, transpose_a } => {
                let (m, n, k) = (extent(to, 0), extent(to, 1), extent(b, 0));
                spread(Kernel::Matmul.with(&[&at(to), &at(a), &at(b), &m, &n, &k, &u32::from(*transpose_a)]), count)
            }
            Kind::Axpby { to, from, alpha, beta } => {
                spread(Kernel::Axpby.with(&[&at(to), &at(from), &size, alpha, beta]), count)
            }
            Kind::Relu { to, from } => spread(Kernel::Relu.with(&[&at(to), &at(from), &size]), count),
            Kind::BatchNorm { to, from, scale, bias, epsilon } => {
                let (rows, columns) = (extent(to, 0), extent(to, 1));
                spread(
                    Kernel::BatchNorm.with(&[&at(to), &at(from), &at(scale), &at(bias), &rows, &columns, epsilon]),
                    columns as usize,
                )
            }
            Kind::Kernel { function, grid: [x, y, z], block: [bx, by, bz], shared_bytes, arguments } => {
                let keep = |argument: &Argument| match argument {
                    Argument::Buffer(name) => at(name).keep(),
                    Argument::U32 { u32 } => u32.keep(),
                    Argument::I32 { i32 } => i32.keep(),
                    Argument::F32 { f32 } => f32.keep(),
                };
                let launch = launch_of(self.user_kernels[function.as_str()], arguments.iter().map(keep));
                KernelParams {
                    gridDim: Dim3::new(*x, *y, *z),
                    blockDim: Dim3::new(*bx, *by, *bz),
                    sharedMemBytes: *shared_bytes,
                    ..launch
                }
            }
            _ => unreachable!("every other kind has been dealt with"),
        }
    }
}
