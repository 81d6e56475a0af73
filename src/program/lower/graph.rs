//! The calls that build a program's graph: node by node, or by capture.

use super::*;

impl<'a> Lowering<'a> {
    pub(super) fn check_uses(&self, works: &[&Work]) -> Result<()> {
        validate::no_races(&self.flat, works)?;
        validate::lifetimes(self.script.program, &self.flat, works)
    }

    pub(super) fn new_graph(&mut self) -> Variable {
        self.graphs_made += 1;
        format!("graph{}", self.graphs_made)
    }

    /// Each capture uses the streams of those before it.
    fn stream(&mut self, number: usize) -> Variable {
        if number == self.streams_made {
            self.streams_made += 1;
            self.call(Call::CreateStream(format!("stream{number}")));
        }
        format!("stream{number}")
    }

    /// A node's name, in the latest making of the program's graph.
    pub(super) fn variable(&self, name: &str) -> Variable {
        if self.makings == 1 { format!("node_{name}") } else { format!("node{}_{name}", self.makings) }
    }

    pub(super) fn task(&mut self, name: &'a str, work: &'a Work, child: Variable) -> Task<'a> {
        if let Work::Record { event } | Work::Wait { event } = work {
            self.script.events.insert(event);
        }
        Task { name, work, child }
    }

    fn is_named(&self, node: &Node) -> bool {
        self.script.program.steps.iter().any(|step| step.node() == Some(&node.name))
    }

    pub(super) fn build(&mut self, works: &[&'a Work]) -> Result<Built<'a>> {
        self.check_uses(works)?;
        self.makings += 1;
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

    /// A node with one dependency goes on in that one's stream if it can. Any other starts a stream, so that the capture
    /// has exactly the program's edges, and no two forks wait for each other, which crashes AMD's libraries.
    fn capture(&mut self, graph: &Variable, mut tasks: Vec<(&'a Node, Task<'a>)>, edges: &[(&'a str, &'a str)]) {
        let places: BTreeMap<&str, usize> =
            self.flat.order.iter().enumerate().rev().map(|(place, &vertex)| (self.flat.name(vertex), place)).collect();
        tasks.sort_by_key(|(node, _)| places[node.name.as_str()]);
        let (origin, began) = (self.stream(0), format!("{graph}_began"));
        self.call(Call::BeginCapture(origin.clone()));
        self.call(Call::Record { event: began.clone(), stream: origin.clone() });
        let done = |name: &str| format!("{graph}_{name}_done");
        let has_no_stream_call =
            |task: &Task| matches!(task.work.kind(), "empty" | "child" | "record" | "wait" | "batch");
        let inserted: BTreeSet<&str> =
            tasks.iter().filter(|(_, task)| has_no_stream_call(task)).map(|(_, task)| task.name).collect();
        // Each stream, by its last node.
        let mut streams: BTreeMap<&str, Variable> = BTreeMap::new();
        for (node, task) in tasks {
            let sources: Vec<&str> = edges.iter().filter(|edge| edge.1 == node.name).map(|edge| edge.0).collect();
            let continued = sources.iter().copied().find(|source| sources.len() == 1 && streams.contains_key(source));
            let stream =
                continued.and_then(|source| streams.remove(source)).unwrap_or_else(|| self.stream(streams.len() + 1));
            let others = sources.iter().filter(|&&source| Some(source) != continued).map(|source| done(source));
            for event in others.chain(sources.is_empty().then(|| began.clone())) {
                self.call(Call::Wait { stream: stream.clone(), event });
            }
            let variable = self.variable(&node.name);
            if inserted.contains(node.name.as_str()) {
                // CUDA lists a stream's dependencies in no fixed order, and an update pairs nodes by that order.
                let after = sources.iter().map(|name| self.variable(name)).collect();
                self.call(Call::Insert { node: variable, stream: stream.clone(), task, after });
            } else {
                self.call(Call::Enqueue { stream: stream.clone(), task });
                if self.is_named(node) || edges.iter().any(|(from, to)| *from == node.name && inserted.contains(to)) {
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
