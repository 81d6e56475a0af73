use crate::prelude::*;

type Assembly = fn(&Dag, &Timeline) -> Result<Graph>;

fn with_edges_later(dag: &Dag, timeline: &Timeline, backwards: bool) -> Result<Graph> {
    let place = |index: usize| if backwards { dag.nodes - 1 - index } else { index };
    let built = dag.shape().without_edges().build(|index| timeline.stamp(place(index)))?;
    let mut edges = built.edges(&dag.edges.iter().map(|&(from, to)| (place(from), place(to))).collect::<Vec<_>>());
    if backwards {
        edges.reverse();
    }
    edges.into_iter().try_for_each(|edge| built.graph.add_edges(&[edge])).map(|()| built.graph)
}

/// Builds the graph with a stray node in the way of each edge, and then takes those out.
fn by_removal(dag: &Dag, timeline: &Timeline) -> Result<Graph> {
    let built = dag.shape().without_edges().on(timeline)?;
    let edges = built.edges(&dag.edges);
    let strays = edges.iter().map(|&(from, to)| {
        let stray = built.graph.add(&Empty, &[from])?;
        built.graph.add_edges(&[(stray, to)]).map(|()| stray)
    });
    let strays = strays.collect::<Result<Vec<Node>>>()?;
    built.graph.add_edges(&edges)?;
    strays.into_iter().try_for_each(Node::destroy).map(|()| built.graph)
}

const ASSEMBLIES: [Row<Assembly>; 4] = [
    row("with_each_node", |dag, timeline| dag.shape().on(timeline).map(|built| built.graph)),
    row("later", |dag, timeline| with_edges_later(dag, timeline, false)),
    row("backwards", |dag, timeline| with_edges_later(dag, timeline, true)),
    row("by_removal", by_removal),
];

#[track_caller]
fn check_order(t: &Test, dag: &Dag, assemble: Assembly) -> Outcome {
    let timeline = Timeline::new(dag.nodes)?;
    timeline.check_launches(t, assemble(dag, &timeline)?.instantiate()?, &dag.edges)
}

type Fan = fn(usize) -> Dag;

const FANS: [Row<Fan>; 3] = [row("out", Dag::fan_out), row("in", Dag::fan_in), row("out_and_in", Dag::spindle)];

case!(
    /// A node waits for each of very many dependencies.
    #[tags(core)]
    fn wide_join(t: &Test) -> Outcome {
        generate!(t, width = [33usize, 70], edges = rows!(ASSEMBLIES, with_each_node, later));
        check_order(t, &Dag::fan_in(width), edges)
    }
);

case!(
    /// Each edge of a fan of 1 to 17 branches is kept, whichever branch is the slow one.
    #[tags(core)]
    fn fans(t: &Test) -> Outcome {
        generate!(t, fan = FANS, edges = rows!(ASSEMBLIES, with_each_node, backwards));
        for width in 1..=17 {
            subcase!(t, "{width} branches", {
                check_order(t, &fan(width), edges)?;
            });
        }
        Ok(())
    }
);

case!(
    /// Each edge of a seeded graph is kept, however the graph was put together.
    #[tags(core)]
    fn seeded(t: &Test) -> Outcome {
        generate!(t, nodes = [8usize, 16, 40], edges = ASSEMBLIES);
        for seed in 0..80 / nodes {
            subcase!(t, "shape {seed}", {
                check_order(t, &Dag::seeded(seed, nodes), edges)?;
            });
        }
        Ok(())
    }
);

case!(
    /// An edge between any two kinds of node is kept, in a line and from one branch to another.
    #[tags(core)]
    fn between_kinds(t: &Test) -> Outcome {
        generate!(t, from = ORDERED_KINDS, to = ORDERED_KINDS);
        for (name, branches) in [("a line", false), ("branches", true)] {
            subcase!(t, "{name}", {
                let (timeline, producer, consumer) = (Timeline::new(2)?, from.example(t)?, to.example(t)?);
                let (graph, [_, first]) = Graph::chain([&timeline.stamp(0), &*producer])?;
                let mut dependencies = vec![first];
                if branches {
                    graph.add(&Kernel::Nothing.with(&[]), &[first])?;
                    dependencies.insert(0, graph.add(&Kernel::Nothing.with(&[]), &[])?);
                }
                graph.add(&timeline.stamp(1), &[graph.add(&*consumer, &dependencies)?])?;
                timeline.check_launches(t, graph.instantiate()?, &[(0, 1)])?;
            });
        }
        Ok(())
    }
);

/// The same order, with the nodes of `part` in a child that is nested `depth` deep.
fn wrapped(dag: &Dag, timeline: &Timeline, part: std::ops::Range<usize>, depth: usize) -> Result<Graph> {
    let inner = dag.edges.iter().filter(|(from, to)| part.contains(from) && part.contains(to));
    let inner =
        Dag { nodes: part.len(), edges: inner.map(|(from, to)| (from - part.start, to - part.start)).collect() };
    let mut child = inner.shape().build(|index| timeline.stamp(part.start + index))?.graph;
    for _ in 1..depth {
        child = Graph::chain([&Child(child)])?.0;
    }
    let (graph, mut nodes) = (Graph::new()?, Vec::new());
    for index in 0..dag.nodes {
        nodes.push(match index {
            _ if index == part.start => graph.add(&Child(child), &[])?,
            _ if part.contains(&index) => nodes[part.start],
            _ => graph.add(&timeline.stamp(index), &[])?,
        });
    }
    let mut edges = Vec::new();
    for edge in dag.edges.iter().map(|&(from, to)| (nodes[from], nodes[to])) {
        edges.extend((edge.0 != edge.1 && !edges.contains(&edge)).then_some(edge));
    }
    graph.add_edges(&edges).map(|()| graph)
}

/// The nodes of the whole, and where those in the child start and end.
const PARTS: [Row<[usize; 3]>; 6] = [
    row("roots", [12, 0, 4]),
    row("middle", [12, 4, 8]),
    row("leaves", [12, 8, 12]),
    row("one_node", [12, 5, 6]),
    row("small_in_a_large_parent", [40, 18, 21]),
    row("large_in_a_small_parent", [40, 1, 39]),
];

case!(
    /// Wrapping part of a graph in a child loses none of its order.
    #[tags(core)]
    fn with_a_part_in_a_child(t: &Test) -> Outcome {
        generate!(t, part = PARTS, depth = [1usize, 3]);
        let [nodes, first, end] = part;
        for seed in 0..40 / nodes {
            subcase!(t, "shape {seed}", {
                let (dag, timeline) = (Dag::seeded(seed, nodes), Timeline::new(nodes)?);
                timeline.check_launches(t, wrapped(&dag, &timeline, first..end, depth)?.instantiate()?, &dag.edges)?;
            });
        }
        Ok(())
    }
);

case!(
    /// A child on one branch of a fork comes after the fork and before the join, even if it has no nodes.
    #[tags(core)]
    fn child_on_a_branch(t: &Test) -> Outcome {
        generate!(t, nodes = [0usize, 1, 3], branch = [row("first", 1), row("second", 2)]);
        let (timeline, [fork, join, other]) = (Timeline::new(nodes + 3)?, [nodes, nodes + 1, nodes + 2]);
        let child = Child(Shape { nodes, edges: &[] }.on(&timeline)?.graph);
        let (graph, [root]) = Graph::chain([&timeline.stamp(fork)])?;
        let add = |place| {
            if place == branch { graph.add(&child, &[root]) } else { graph.add(&timeline.stamp(other), &[root]) }
        };
        graph.add(&timeline.stamp(join), &[add(1)?, add(2)?])?;
        let edges: Vec<_> = (0..nodes).chain([other]).flat_map(|node| [(fork, node), (node, join)]).collect();
        timeline.check_launches(t, graph.instantiate()?, &edges)
    }
);

case!(
    /// A disabled node orders the rest of its graph as an empty node would.
    #[tags(core)]
    fn around_disabled_nodes(t: &Test) -> Outcome {
        generate!(t, shape = [&rows!(SHAPES, line, diamond, crossed_lines)[..], &[row("wide", WIDE)]].concat());
        let (dag, timeline, stream) = (Dag::from(shape), Timeline::new(shape.nodes)?, Stream::new()?);
        let built = shape.on(&timeline)?;
        let (exec, paths) = (built.graph.instantiate()?, dag.paths());
        let mut choices: Vec<Vec<usize>> = (0..dag.nodes.min(6)).map(|node| vec![node]).collect();
        section!(t, each_node, {});
        section!(t, each_branch, {
            choices.iter_mut().for_each(|idle| {
                idle.extend(paths.iter().filter(|path| path.0 == idle[0]).map(|path| path.1).collect::<Vec<_>>())
            });
            choices.push((1..dag.nodes - 1).collect());
        });
        for idle in choices {
            subcase!(t, "{idle:?} disabled", {
                (0..dag.nodes).try_for_each(|node| exec.enable(built.nodes[node], !idle.contains(&node)))?;
                timeline.check_each_edge_without(t, &paths, &idle, || exec.launch(stream))?;
            });
        }
        Ok(())
    }
);

/// Two lines that cross, beside enough islands to make it a complex graph for a scheduler.
const WIDE: Shape = Shape { nodes: 22, edges: &[(0, 2), (1, 3), (0, 3), (2, 4), (3, 5), (2, 5), (4, 21), (5, 21)] };

/// The launch of a graph, and a stamp before it and after it.
struct Sandwich {
    timeline: Timeline,
    exec: Exec,
    before: usize,
    after: usize,
}

impl Sandwich {
    fn around(shape: Shape) -> Result<Self> {
        let timeline = Timeline::new(shape.nodes + 2)?;
        let exec = shape.on(&timeline)?.graph.instantiate()?;
        Ok(Self { timeline, exec, before: shape.nodes, after: shape.nodes + 1 })
    }

    fn launch(&self, stream: Stream) -> Result {
        self.timeline.stamp(self.before).enqueue(stream)?;
        self.exec.launch(stream)?;
        self.timeline.stamp(self.after).enqueue(stream)
    }
}

case!(
    /// Every root of a launch comes after the stream's earlier work, and every leaf before its later work.
    #[tags(core)]
    fn within_the_stream(t: &Test) -> Outcome {
        generate!(t, stream = ALL_STREAMS, width = [1usize, 3, 9, 17]);
        let (it, stream) = (Sandwich::around(Shape { nodes: width, edges: &[] })?, stream()?);
        let mut edges: Vec<_> = (0..width).map(|root| (it.before, root)).collect();
        section!(t, roots, {});
        section!(t, leaves, {
            edges = (0..width).map(|leaf| (leaf, it.after)).collect();
        });
        it.timeline.check_each_edge(t, &edges, || it.launch(stream))
    }
);

case!(
    /// Waiting for the stream alone is waiting for every leaf of the launch.
    #[tags(core)]
    fn stream_synchronize_covers_every_leaf(t: &Test) -> Outcome {
        generate!(t, width = [3usize, 9, 17]);
        let (timeline, stream) = (Timeline::new(width + 1)?, Stream::new()?);
        let exec = Dag::fan_out(width).shape().on(&timeline)?.graph.instantiate()?;
        for held in 1..=width {
            subcase!(t, "leaf {held} held back", {
                timeline.hold_during(held, || exec.launch(stream))?;
                stream.synchronize()?;
                timeline.check(t, &[], 1)?;
                synchronize_device()?;
            });
        }
        Ok(())
    }
);

case!(
    /// A launch in the null stream waits for blocking streams, and they wait for it.
    #[tags(core)]
    fn with_blocking_streams(t: &Test) -> Outcome {
        generate!(t, launched_in = [row("null", 0), row("blocking", 1)]);
        let (timeline, streams) = (Timeline::new(3)?, [Stream::NULL, Stream::with_flags(StreamFlags::Blocking)?]);
        let exec = Graph::chain([&timeline.stamp(1)])?.0.instantiate()?;
        timeline.check_each_edge(t, &[(0, 1), (1, 2)], || {
            timeline.stamp(0).enqueue(streams[1 - launched_in])?;
            exec.launch(streams[launched_in])?;
            timeline.stamp(2).enqueue(streams[1 - launched_in])
        })
    }
);

case!(
    /// A launch in a stream of another device keeps its place there.
    #[tags(core, multigpu)]
    fn in_another_devices_stream(t: &Test) -> Outcome {
        let (data, delay, stream) = (Words::in_place(t, Place::Pinned)?, t.on_peer(delay)?, t.on_peer(Stream::new)?);
        let exec = Graph::chain([&data.step(2)])?.0.instantiate()?;
        t.on_peer(|| delay.enqueue(stream).and_then(|()| data.step(1).enqueue(stream)))?;
        exec.launch(stream)?;
        t.on_peer(|| data.step(3).enqueue(stream))?;
        stream.synchronize()?;
        data.check_steps(t, &[1, 2, 3])
    }
);

case!(
    /// A launch comes after the one before it in the stream, whatever the two graphs' shapes.
    #[tags(core)]
    fn after_the_last_launch(t: &Test) -> Outcome {
        generate!(t, shape = rows!(SHAPES, line, diamond, fan_out, fan_in));
        let (count, timeline, stream) = (shape.nodes, Timeline::new(2 * shape.nodes)?, Stream::new()?);
        let exec = |first: usize| shape.build(|index| timeline.stamp(first + index))?.graph.instantiate();
        let (first, second) = (exec(0)?, exec(count)?);
        let edges: Vec<_> = (0..count).flat_map(|from| (count..2 * count).map(move |to| (from, to))).collect();
        timeline.check_each_edge(t, &edges, || first.launch(stream).and_then(|()| second.launch(stream)))
    }
);

case!(
    /// Launches of one executable do not overlap, even in different streams.
    #[tags(parity)]
    fn one_executable_in_two_streams(t: &Test) -> Outcome {
        let (data, streams) = (Words::new(t)?, [Stream::new()?, Stream::new()?, Stream::new()?]);
        let exec = Graph::chain([&data.step(1), &delay()?, &data.step(2)])?.0.instantiate()?;
        streams.iter().try_for_each(|&stream| exec.launch(stream))?;
        synchronize_device()?;
        data.check_steps(t, &[1, 2].repeat(3))
    }
);

// The newest HIP puts a whole graph on one stream, where no edge can be lost, unless its runs of nodes lie on more than
// five levels, or two nodes lie off its longest path for each signal and barrier that its branches need. The graphs
// below are of those two sorts. The rule is that of ShouldCollapseToSingleStream, in hip_graph_internal.cpp.

const DEEP_SHAPES: [Row<fn() -> Dag>; 5] = [
    row("diamonds", || Dag::diamonds(10)),
    row("spindles_of_3", || Dag::spindles(3)),
    row("spindles_of_6", || Dag::spindles(6)),
    row("braid_of_2", || Dag::braid(2)),
    row("braid_of_5", || Dag::braid(5)),
];

case!(
    /// Each edge of a graph that forks and joins many times is kept.
    #[tags(core)]
    fn of_a_deep_graph(t: &Test) -> Outcome {
        generate!(t, shape = DEEP_SHAPES, edges = rows!(ASSEMBLIES, with_each_node, backwards));
        check_order(t, &shape(), edges)
    }
);

case!(
    /// Each edge between long branches is kept.
    #[tags(core)]
    fn of_long_branches(t: &Test) -> Outcome {
        generate!(
            t,
            shape = rows!(SHAPES, diamond, fan_out, fan_in, crossed_lines),
            edges = rows!(ASSEMBLIES, with_each_node, backwards)
        );
        let (dag, joints) = Dag::from(shape).stretched(12);
        let timeline = Timeline::new(dag.nodes)?;
        timeline.check_launches(t, edges(&dag, &timeline)?.instantiate()?, &joints)
    }
);

/// Adds three diamonds in a row, which are joined to nothing else.
fn deepened(graph: Graph) -> Result<Graph> {
    let idle = Kernel::Nothing.with(&[]);
    let diamond = |top: Node, _| graph.add(&idle, &[graph.add(&idle, &[top])?, graph.add(&idle, &[top])?]);
    (0..3).try_fold(graph.add(&idle, &[])?, diamond).map(|_| graph)
}

case!(
    /// In a deep graph, a node of any kind comes after each of two branches, and before each of two more.
    #[tags(core)]
    fn around_a_kind_in_a_deep_graph(t: &Test) -> Outcome {
        generate!(t, kind = ORDERED_KINDS);
        let timeline = Timeline::new(4)?;
        let Built { graph, nodes } = Shape { nodes: 2, edges: &[] }.on(&timeline)?;
        let middle = graph.add(&*kind.example(t)?, &nodes)?;
        graph.add(&timeline.stamp(2), &[middle])?;
        graph.add(&timeline.stamp(3), &[middle])?;
        timeline.check_launches(t, deepened(graph)?.instantiate()?, &[(0, 2), (0, 3), (1, 2), (1, 3)])
    }
);

case!(
    /// In a deep graph, a disabled node orders the rest as an empty node would.
    #[tags(core)]
    fn around_a_disabled_node_in_a_deep_graph(t: &Test) -> Outcome {
        let dag = Dag::diamonds(10);
        let (timeline, stream) = (Timeline::new(dag.nodes)?, Stream::new()?);
        let built = dag.shape().on(&timeline)?;
        for idle in 0..4 {
            subcase!(t, "[{idle}] disabled", {
                let exec = built.graph.instantiate()?;
                hipGraphNodeSetEnabled(exec, built.nodes[idle], 0)?;
                timeline.check_each_edge_without(t, &dag.paths(), &[idle], || exec.launch(stream))?;
            });
        }
        Ok(())
    }
);

case!(
    /// A deep graph with a disabled node keeps its order when a copy in it is moved to pageable memory.
    #[tags(hardening, amd)]
    fn after_a_copy_has_moved_in_a_deep_graph(t: &Test) -> Outcome {
        let (dag, stream) = (Dag::diamonds(10), Stream::new()?);
        let timeline = Timeline::new(dag.nodes)?;
        let built = dag.shape().on(&timeline)?;
        let (out, near, far) = (Buffer::device(t, 4)?, Buffer::device(t, 4)?, Buffer::new(t, Place::Pageable, 4)?);
        let copy_of = |source| Copy1D { kind: MemcpyKind::Default, ..out.copy_from(source) };
        let copy = built.graph.add(&copy_of(&near), &built.nodes[dag.nodes - 1..])?;
        for idle in 7..dag.nodes {
            subcase!(t, "[{idle}] disabled", {
                let exec = built.graph.instantiate()?;
                hipGraphNodeSetEnabled(exec, built.nodes[idle], 0)?;
                copy_of(&far).set_in(exec, copy)?;
                timeline.check_each_edge_without(t, &dag.paths(), &[idle], || exec.launch(stream))?;
            });
        }
        out.check(t, far.initial())
    }
);

case!(
    /// Every long branch of a launch comes after the stream's earlier work, and before its later work.
    #[tags(core)]
    fn of_long_branches_within_the_stream(t: &Test) -> Outcome {
        generate!(t, width = [3usize, 6]);
        const LENGTH: usize = 12;
        let (dag, _) = Dag { nodes: width, edges: Vec::new() }.stretched(LENGTH);
        let (it, stream) = (Sandwich::around(dag.shape())?, Stream::new()?);
        let mut edges: Vec<_> = (0..width).map(|branch| (it.before, branch * LENGTH)).collect();
        section!(t, roots, {});
        section!(t, leaves, {
            edges = (1..=width).map(|branch| (branch * LENGTH - 1, it.after)).collect();
        });
        it.timeline.check_each_edge(t, &edges, || it.launch(stream))
    }
);
