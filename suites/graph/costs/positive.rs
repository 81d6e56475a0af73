use crate::prelude::*;

#[derive(Clone, Copy)]
struct Subject {
    /// The nodes take turns among these.
    kinds: &'static [Kind],
    shape: fn(usize) -> Dag,
    nodes: usize,
}

const fn line_of(kinds: &'static [Kind]) -> Subject {
    Subject { kinds, shape: Dag::chain, nodes: 2048 }
}

const SUBJECTS: [Row<Subject>; 11] = [
    row("kernels", line_of(&[IDLE_KERNEL])),
    row("diamonds_of_kernels", Subject { shape: Dag::diamonds, ..line_of(&[IDLE_KERNEL]) }),
    row("fan_of_kernels", Subject { shape: |nodes| Dag::spindle(nodes - 2), ..line_of(&[IDLE_KERNEL]) }),
    row("memsets", line_of(&[MEMSET])),
    row("linear_copies", line_of(&[COPY_1D])),
    row("box_copies", line_of(&[COPY_3D])),
    row("symbol_copies", line_of(&[FROM_SYMBOL])),
    row("host_functions", line_of(&[HOST])),
    row("events", line_of(&[RECORD, WAIT])),
    row("children", Subject { nodes: 1024, ..line_of(&[CHILD]) }),
    row("kernels_between_host_functions", line_of(&[IDLE_KERNEL, HOST])),
];

/// The larger shows a quadratic part that is still small in the other.
const SIZES: [Row<usize>; 2] = [row("usual", 1), row("threefold", 3).tags(&[Tag::hardening, Tag::stress])];

impl Subject {
    fn work(self, t: &Test) -> Result<Vec<Example>> {
        self.kinds.iter().map(|kind| kind.example(t)).collect()
    }

    fn build(self, work: &[Example], nodes: usize) -> Result<Built> {
        (self.shape)(nodes).shape().build(|index| &*work[index % work.len()])
    }
}

case!(
    /// Building, reading, editing and destroying a large graph cost no more for each node than a small one does.
    #[tags(parity)]
    #[needs(Patience)]
    fn of_a_graph(t: &Test) -> Outcome {
        generate!(t, of = SUBJECTS);
        let work = of.work(t)?;
        check_linear_costs(t, of.nodes, |size, laps| {
            let Built { graph, nodes } = laps.time("adders", || of.build(&work, size))?;
            laps.time("hipGraphGetNodes", || graph.nodes())?;
            laps.time("hipGraphGetRootNodes", || graph.roots())?;
            let edges = laps.time("hipGraphGetEdges", || graph.edges())?;
            laps.each("hipGraphNodeGetType", &nodes, |node| node.kind())?;
            laps.each("hipGraphNodeGetDependencies", &nodes, |node| node.dependencies())?;
            laps.each("getters", nodes.iter().zip(of.kinds.iter().cycle()), |(&node, kind)| (kind.get)(node))?;
            if of.kinds[0].node_type != NodeType::Graph {
                laps.each("setters", nodes.iter().zip(work.iter().cycle()), |(&node, work)| work.set(node))?;
            }
            // A change to an edge may look at every edge of its two nodes, which in a fan are all.
            if nodes[0].dependents()?.len() <= 2 {
                laps.time("hipGraphRemoveDependencies", || graph.remove_edges(&edges))?;
                laps.each("hipGraphAddDependencies", edges, |edge| graph.add_edges(&[edge]))?;
            }
            // One call of these may look at every node.
            laps.each("hipGraphNodeGetDependentNodes", &nodes[..4], |node| node.dependents())?;
            laps.each("hipGraphDestroyNode", &nodes[1..5], |node| node.destroy())?;
            Ok(laps.time("hipGraphDestroy", || graph.destroy())?)
        })
    }
);

case!(
    /// Nor do making, changing and destroying its executable.
    #[tags(parity)]
    #[needs(Patience)]
    fn of_an_executable(t: &Test) -> Outcome {
        generate!(t, of = SUBJECTS, size = SIZES);
        let (old, new) = (of.work(t)?, of.work(t)?);
        check_linear_costs(t, size * of.nodes, |size, laps| {
            let (Built { graph, nodes }, other) = (of.build(&old, size)?, of.build(&new, size)?.graph);
            let exec = laps.time("hipGraphInstantiate", || graph.instantiate())?;
            laps.time("hipGraphExecUpdate", || exec.update(other))?;
            laps.each("setters", nodes.iter().zip(old.iter().cycle()), |(&node, work)| work.set_in(exec, node))?;
            if matches!(of.kinds[0].node_type, NodeType::Kernel | NodeType::Memset | NodeType::Memcpy) {
                let switchable = || nodes.iter().step_by(of.kinds.len());
                laps.each("hipGraphNodeSetEnabled", switchable(), |&node| exec.enable(node, false))?;
                laps.each("hipGraphNodeGetEnabled", switchable(), |&node| exec.enabled(node))?;
            }
            laps.time("hipGraphExecDestroy", || exec.destroy())?;
            Ok([graph, other].into_iter().try_for_each(Graph::destroy)?)
        })
    }
);

case!(
    /// Nor do uploading it and launching it, for the first time or again.
    #[tags(parity)]
    #[needs(Patience)]
    fn of_a_launch(t: &Test) -> Outcome {
        generate!(t, of = rows!(SUBJECTS, kernels, diamonds_of_kernels, memsets, linear_copies));
        let (work, stream) = (of.work(t)?, Stream::new()?);
        // More might fill a queue, and then a launch waits for the device.
        check_linear_costs(t, 1024, |size, laps| {
            let graph = of.build(&work, size)?.graph;
            let exec = graph.instantiate()?;
            laps.time("hipGraphUpload", || hipGraphUpload(exec, stream))?;
            for step in ["the first hipGraphLaunch", "the second hipGraphLaunch"] {
                stream.synchronize()?;
                laps.time(step, || hipGraphLaunch(exec, stream))?;
            }
            stream.synchronize()?;
            Ok(exec.destroy().and_then(|()| graph.destroy())?)
        })
    }
);

case!(
    /// Nor does capturing it, in one stream or with a fork and a join at each step.
    #[tags(parity)]
    #[needs(Patience)]
    fn of_a_capture(t: &Test) -> Outcome {
        let (data, copy) = (Words::new(t)?, BoxCopy::new(t, Place::Device, Place::Device, ONE_ROW)?);
        let (kernel, fill, copy) = (data.step(1), data.buffer.fill_with(7), copy.dst.copy_from(&copy.src));
        let (origin, fork, mut forks) = (Stream::new()?, Stream::new()?, false);
        section!(t, in_one_stream, {});
        section!(t, with_forks, {
            forks = true;
        });
        check_linear_costs(t, 1024, |size, laps| {
            let event = Event::new()?;
            let follow = |later: Stream, earlier: Stream| event.record(earlier).and_then(|()| later.wait_for(event));
            origin.begin_capture(CaptureMode::Global)?;
            for _ in 0..size {
                if forks {
                    laps.time("forks", || follow(fork, origin))?;
                    kernel.enqueue(fork)?;
                }
                laps.time("hipLaunchKernel", || kernel.enqueue(origin))?;
                laps.time("hipMemsetAsync", || fill.enqueue(origin))?;
                laps.time("hipMemcpyAsync", || copy.enqueue(origin))?;
                laps.time("hipStreamGetCaptureInfo_v2", || origin.capture_frontier())?;
                if forks {
                    laps.time("joins", || follow(origin, fork))?;
                }
            }
            Ok(laps.time("hipStreamEndCapture", || origin.end_capture())?.destroy()?)
        })
    }
);

case!(
    /// Nor do cloning it, embedding it and printing it.
    #[tags(parity)]
    #[needs(Patience)]
    fn of_a_copy(t: &Test) -> Outcome {
        generate!(t, of = rows!(SUBJECTS, kernels, diamonds_of_kernels, linear_copies));
        let work = of.work(t)?;
        check_linear_costs(t, of.nodes, |size, laps| {
            let (Built { graph, nodes }, parent) = (of.build(&work, size)?, Graph::new()?);
            let clone = laps.time("hipGraphClone", || graph.duplicate())?;
            laps.each("hipGraphNodeFindInClone", &nodes[..4], |&node| clone.find_clone_of(node))?;
            laps.time("hipGraphAddChildGraphNode", || parent.add(&Child(graph), &[]))?;
            laps.time("hipGraphDebugDotPrint", || hipGraphDebugDotPrint(graph, c"/dev/null", 0))?;
            Ok([graph, clone, parent].into_iter().try_for_each(Graph::destroy)?)
        })
    }
);

case!(
    /// Nor does finding each of its nodes in a clone.
    #[tags(hardening, stress)]
    fn of_finding_each_clone(t: &Test) -> Outcome {
        check_linear_costs(t, 6144, |size, laps| {
            let Built { graph, nodes } = Dag::chain(size).shape().of_empty_nodes()?;
            let clone = graph.duplicate()?;
            laps.each("hipGraphNodeFindInClone", nodes, |node| clone.find_clone_of(node))?;
            Ok([graph, clone].into_iter().try_for_each(Graph::destroy)?)
        })
    }
);
