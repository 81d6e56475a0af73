use crate::prelude::*;

/// A graph whose nodes all do the same work.
#[derive(Clone, Copy)]
struct Subject {
    kind: Kind,
    shape: fn(usize) -> Dag,
    nodes: usize,
}

const fn line_of(kind: Kind) -> Subject {
    Subject { kind, shape: Dag::chain, nodes: 2048 }
}

const SUBJECTS: [Row<Subject>; 11] = [
    row("kernels", Subject { nodes: 4096, ..line_of(IDLE_KERNEL) }),
    row("diamonds_of_kernels", Subject { shape: Dag::diamonds, ..line_of(IDLE_KERNEL) }),
    row("fan_of_kernels", Subject { shape: |nodes| Dag::spindle(nodes - 2), ..line_of(IDLE_KERNEL) }),
    row("memsets", line_of(MEMSET)),
    row("linear_copies", line_of(COPY_1D)),
    row("box_copies", line_of(COPY_3D)),
    row("symbol_copies", line_of(FROM_SYMBOL)),
    row("host_functions", line_of(HOST)),
    row("records", line_of(RECORD)),
    row("waits", line_of(WAIT)),
    row("children", Subject { nodes: 1024, ..line_of(CHILD) }),
];

impl Subject {
    fn build(self, work: &Example, nodes: usize) -> Result<Built> {
        (self.shape)(nodes).shape().build(|_| &**work)
    }

    fn can_be_disabled(self) -> bool {
        matches!(self.kind.node_type, NodeType::Kernel | NodeType::Memset | NodeType::Memcpy)
    }
}

case!(
    /// Building, reading, editing and destroying a large graph cost no more for each node than a small one does.
    #[tags(parity)]
    fn of_a_graph(t: &Test) -> Outcome {
        generate!(t, of = SUBJECTS);
        let work = of.kind.example(t)?;
        check_linear_costs(t, of.nodes, |size, laps| {
            let Built { graph, nodes } = laps.time("adders", || of.build(&work, size))?;
            laps.time("hipGraphGetNodes", || graph.nodes())?;
            laps.time("hipGraphGetRootNodes", || graph.roots())?;
            let edges = laps.time("hipGraphGetEdges", || graph.edges())?;
            laps.each("hipGraphNodeGetType", &nodes, Node::kind)?;
            laps.each("hipGraphNodeGetDependencies", &nodes, Node::dependencies)?;
            laps.each("getters", &nodes, of.kind.get)?;
            if of.kind.node_type != NodeType::Graph {
                laps.each("setters", &nodes, |node| work.set(node))?;
            }
            laps.time("hipGraphRemoveDependencies", || graph.remove_edges(&edges))?;
            laps.each("hipGraphAddDependencies", &edges, |edge| graph.add_edges(&[edge]))?;
            // One call of these may look at every node.
            laps.each("hipGraphNodeGetDependentNodes", &nodes[..4], Node::dependents)?;
            laps.each("hipGraphDestroyNode", &nodes[1..5], Node::destroy)?;
            Ok(laps.time("hipGraphDestroy", || graph.destroy())?)
        })
    }
);

case!(
    /// Nor do making, changing and destroying its executable.
    #[tags(parity)]
    fn of_an_executable(t: &Test) -> Outcome {
        generate!(t, of = SUBJECTS);
        let (old, new) = (of.kind.example(t)?, of.kind.example(t)?);
        check_linear_costs(t, of.nodes, |size, laps| {
            let (Built { graph, nodes }, other) = (of.build(&old, size)?, of.build(&new, size)?.graph);
            let exec = laps.time("hipGraphInstantiate", || graph.instantiate())?;
            laps.time("hipGraphExecUpdate", || exec.update(other))?;
            laps.each("setters", &nodes, |node| old.set_in(exec, node))?;
            if of.can_be_disabled() {
                laps.each("hipGraphNodeGetEnabled", &nodes, |node| exec.enabled(node))?;
                laps.each("hipGraphNodeSetEnabled", &nodes[..4], |node| exec.enable(node, false))?;
            }
            laps.time("hipGraphExecDestroy", || exec.destroy())?;
            Ok([graph, other].into_iter().try_for_each(Graph::destroy)?)
        })
    }
);

case!(
    /// Nor do uploading it and launching it, for the first time or again.
    #[tags(parity)]
    fn of_a_launch(t: &Test) -> Outcome {
        generate!(t, of = rows!(SUBJECTS, kernels, diamonds_of_kernels, memsets, linear_copies));
        let (work, stream) = (of.kind.example(t)?, Stream::new()?);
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
    fn of_a_capture(t: &Test) -> Outcome {
        let (data, copy) = (Words::new(t)?, BoxCopy::new(t, Place::Device, Place::Device, ONE_ROW)?);
        let (kernel, fill, copy) = (data.step(1), data.buffer.fill_with(7), copy.dst.copy_from(&copy.src));
        let (origin, fork, event) = (Stream::new()?, Stream::new()?, Event::new()?);
        let follow = |later: Stream, earlier: Stream| event.record(earlier).and_then(|()| later.wait_for(event));
        let mut forks = false;
        section!(t, in_one_stream, {});
        section!(t, with_forks, {
            forks = true;
        });
        check_linear_costs(t, 1024, |size, laps| {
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
    fn of_a_copy(t: &Test) -> Outcome {
        generate!(t, of = rows!(SUBJECTS, kernels, diamonds_of_kernels, linear_copies));
        let work = of.kind.example(t)?;
        check_linear_costs(t, of.nodes, |size, laps| {
            let (Built { graph, nodes }, parent) = (of.build(&work, size)?, Graph::new()?);
            let clone = laps.time("hipGraphClone", || graph.duplicate())?;
            laps.each("hipGraphNodeFindInClone", &nodes, |node| clone.find_clone_of(node))?;
            laps.time("hipGraphAddChildGraphNode", || parent.add(&Child(graph), &[]))?;
            laps.time("hipGraphDebugDotPrint", || hipGraphDebugDotPrint(graph, c"/dev/null", 0))?;
            Ok([graph, clone, parent].into_iter().try_for_each(Graph::destroy)?)
        })
    }
);
