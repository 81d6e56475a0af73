//! The calls that build a program's graph: node by node, or by capture.

use super::*;

/// Where a captured node goes.
struct Placement<'a> {
    stream: usize,
    /// Its dependencies.
    sources: Vec<&'a str>,
    /// It follows the one of them in that one's stream, and so waits for no event.
    continues: bool,
}

/// A node with one dependency goes on in that one's stream if it can. Any other starts a stream, so that the capture
/// has exactly the program's edges, and no two forks wait for each other, which crashes AMD's libraries.
///
/// Also gives the last node of each stream.
fn place<'a>(nodes: impl Iterator<Item = &'a str>, edges: &[(&'a str, &'a str)]) -> (Vec<Placement<'a>>, Vec<&'a str>) {
    let mut streams: BTreeMap<&str, usize> = BTreeMap::new();
    let placement = |node: &'a str| {
        let sources: Vec<&str> = edges.iter().filter(|edge| edge.1 == node).map(|edge| edge.0).collect();
        let continued = if let [only] = sources[..] { streams.remove(only) } else { None };
        let stream = continued.unwrap_or(streams.len() + 1);
        streams.insert(node, stream);
        Placement { stream, sources, continues: continued.is_some() }
    };
    (nodes.map(placement).collect(), streams.into_keys().collect())
}

impl<'a> Lowering<'a> {
    pub(super) fn check_uses(&self, works: &[&Work]) -> Result<()> {
        validate::no_races(&self.flat, works)?;
        validate::lifetimes(self.program, &self.flat, works)
    }

    pub(super) fn new_graph(&mut self) -> Name {
        self.graphs_made += 1;
        self.name(&format!("graph{}", self.graphs_made))
    }

    /// Each capture uses the streams of those before it.
    fn stream(&mut self, number: usize) -> Name {
        let stream = self.name(&format!("stream{number}"));
        if number == self.streams_made {
            self.streams_made += 1;
            self.create_stream(&stream);
        }
        stream
    }

    /// A node's name, in the latest making of the program's graph.
    pub(super) fn variable(&self, name: &str) -> Name {
        self.name(&if self.makings == 1 { format!("node_{name}") } else { format!("node{}_{name}", self.makings) })
    }

    fn is_named(&self, node: &Node) -> bool {
        self.program.steps.iter().any(|step| step.node() == Some(&node.name))
    }

    pub(super) fn build(&mut self, works: &[&'a Work]) -> Result<Built<'a>> {
        self.check_uses(works)?;
        self.makings += 1;
        let Program { nodes, edges, .. } = self.program;
        let graph = self.build_graph(nodes, edges, works)?;
        let named = nodes.iter().filter(|node| self.is_named(node));
        Ok(Built { graph, nodes: named.map(|node| (node.name.as_str(), self.variable(&node.name))).collect() })
    }

    fn build_graph(&mut self, nodes: &'a [Node], edges: &'a [Edge], works: &[&'a Work]) -> Result<Name> {
        let mut tasks = Vec::new();
        for node in nodes {
            let child = match &node.work {
                Work::Child { nodes, edges } => Some(self.build_graph(nodes, edges, works)?),
                _ => None,
            };
            tasks.push((node, Task { name: &node.name, work: works[self.flat.find(&node.name)?], child }));
        }
        let graph = self.new_graph();
        if self.program.build == Build::Capture {
            self.capture(&graph, tasks, &all_edges(nodes, edges).collect::<Vec<_>>());
            return Ok(graph);
        }
        self.call(hipGraphCreate, [made(&graph), word(0)]);
        for (node, task) in tasks {
            let after: Vec<Name> = node.after.iter().map(|name| self.variable(name)).collect();
            self.add(&self.variable(&node.name), &graph, &after, &task);
        }
        for (from, to) in edges {
            let [from, to] = [from, to].map(|name| list(&[self.variable(name)]));
            self.call(hipGraphAddDependencies, [(&graph).into(), from, to, word(1)]);
        }
        Ok(graph)
    }

    fn capture(&mut self, graph: &Name, mut tasks: Vec<(&'a Node, Task<'a>)>, edges: &[(&'a str, &'a str)]) {
        let places: BTreeMap<&str, usize> =
            self.flat.order.iter().enumerate().rev().map(|(place, &vertex)| (self.flat.name(vertex), place)).collect();
        tasks.sort_by_key(|(node, _)| places[node.name.as_str()]);
        let (placements, lasts) = place(tasks.iter().map(|(_, task)| task.name), edges);
        let joining = placements.iter().filter(|it| !it.continues).flat_map(|it| &it.sources);
        let awaited: BTreeSet<&str> = joining.chain(&lasts).copied().collect();
        let has_no_stream_call =
            |task: &Task| matches!(task.work.kind(), "empty" | "child" | "record" | "wait" | "batch");
        let inserted: BTreeSet<&str> =
            tasks.iter().filter(|(_, task)| has_no_stream_call(task)).map(|(_, task)| task.name).collect();
        let done = |it: &Self, name: &str| it.name(&format!("{graph}_{name}_done"));

        let (origin, began) = (self.stream(0), self.name(&format!("{graph}_began")));
        self.call(hipStreamBeginCapture, [(&origin).into(), constant("hipStreamCaptureModeGlobal")]);
        if !tasks.is_empty() {
            self.record_new(&began, &origin);
        }
        for ((node, task), Placement { stream, sources, continues }) in tasks.iter().zip(&placements) {
            let (stream, variable) = (self.stream(*stream), self.variable(task.name));
            if sources.is_empty() {
                self.wait(&stream, &began);
            } else if !continues {
                sources.iter().for_each(|source| self.wait(&stream, &done(self, source)));
            }
            if inserted.contains(task.name) {
                // CUDA lists a stream's dependencies in no fixed order, and an update pairs nodes by that order.
                let after: Vec<Name> = sources.iter().map(|name| self.variable(name)).collect();
                self.ask_capture(&stream, [made(graph), Value::UNWRITTEN, Value::UNWRITTEN]);
                self.add(&variable, graph, &after, task);
                let replace = constant("hipStreamSetCaptureDependencies");
                self.call(hipStreamUpdateCaptureDependencies, [(&stream).into(), list(&[variable]), word(1), replace]);
            } else {
                self.enqueue(&stream, task);
                if self.is_named(node) || edges.iter().any(|(from, to)| *from == node.name && inserted.contains(to)) {
                    self.ask_capture(&stream, [Value::UNWRITTEN, Value::List(vec![made(&variable)]), word(1)]);
                }
            }
            if awaited.contains(task.name) {
                self.record_new(&done(self, task.name), &stream);
            }
        }
        lasts.iter().for_each(|last| self.wait(&origin, &done(self, last)));
        self.call(hipStreamEndCapture, [(&origin).into(), made(graph)]);
    }

    fn wait(&mut self, stream: &Name, event: &Name) {
        self.call(hipStreamWaitEvent, [stream.into(), event.into(), word(0)]);
    }

    /// `outputs` are the capture's graph, the stream's dependencies and their count.
    fn ask_capture(&mut self, stream: &Name, outputs: [Value; 3]) {
        self.call(
            hipStreamGetCaptureInfo_v2,
            [stream.into(), Value::UNWRITTEN, Value::Null].into_iter().chain(outputs),
        );
    }
}
