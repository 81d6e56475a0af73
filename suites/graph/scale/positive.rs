use crate::prelude::*;

type Family = fn(usize) -> Dag;

const FAMILIES: [Row<Family>; 3] =
    [row("chain", Dag::chain), row("fan", |nodes| Dag::spindle(nodes - 2)), row("diamonds", Dag::diamonds)];

/// Empty nodes between a first step and a last.
struct Large {
    dag: Dag,
    built: Built,
    data: Words,
    stopwatch: Stopwatch,
}

impl Large {
    fn new(t: &Test, dag: Dag) -> Result<Self> {
        let (built, data) = (dag.shape().of_empty_nodes()?, Words::new(t)?);
        built.graph.add_edges(&[(built.graph.add(&data.step(1), &[])?, built.nodes[0])])?;
        built.graph.add(&data.step(2), &built.nodes[dag.nodes - 1..])?;
        Ok(Self { dag, built, data, stopwatch: Stopwatch::default() })
    }

    #[track_caller]
    fn check_runs(&self, t: &Test, exec: Exec) -> Outcome {
        let stream = self.stopwatch.paused(|| self.data.buffer.restore().and_then(|()| Stream::new()))?;
        exec.launch(stream)?;
        self.stopwatch.paused(|| stream.synchronize())?;
        exec.destroy()?;
        self.data.check_steps(t, &[1, 2])
    }

    #[track_caller]
    fn check_counts(&self, t: &Test, graph: Graph) -> Outcome {
        let counts = (graph.nodes()?.len(), graph.edges()?.len(), graph.roots()?.len());
        check!(t, counts == (self.dag.nodes + 2, self.dag.edges.len() + 2, 1));
        Ok(())
    }
}

/// A call that visits every node.
type Walk = fn(&Test, &Large) -> Outcome;

const WALKS: [Row<Walk>; 5] = [
    row("launch", |t, it| it.check_runs(t, it.built.graph.instantiate()?)),
    row("update", |t, it| {
        let exec = it.built.graph.instantiate()?;
        exec.update(it.built.graph)?;
        it.check_runs(t, exec)
    }),
    row("clone", |t, it| {
        let clone = it.built.graph.duplicate()?;
        it.check_counts(t, clone)?;
        Ok(clone.destroy()?)
    }),
    row("embed", |t, it| it.check_runs(t, Graph::chain([&Child(it.built.graph)])?.0.instantiate()?)),
    row("print", |t, it| {
        accepted!(t, hipGraphDebugDotPrint(it.built.graph, c"/dev/null", 0));
        it.check_counts(t, it.built.graph)
    }),
];

case!(
    /// A chain of 100,000 nodes can be instantiated and launched.
    #[tags(parity)]
    #[needs(Patience)]
    fn long_chain(t: &Test) -> Outcome {
        let it = Large::new(t, Dag::chain(100_000))?;
        it.check_runs(t, it.built.graph.instantiate()?)
    }
);

case!(
    /// Each call that visits every node copes with a large graph.
    #[tags(core)]
    fn walks(t: &Test) -> Outcome {
        // Nobody promises speed, and a call that is quadratic in 100,000 nodes cannot be told from one that hangs.
        generate!(
            t,
            shape = FAMILIES,
            nodes = [row("1000", 1000), row("100000", 100_000).tags(&[Tag::hardening, Tag::stress])],
            walk = WALKS
        );
        walk(t, &Large::new(t, shape(nodes))?)
    }
);

case!(
    /// They do so on a thread with a small stack too.
    #[tags(parity)]
    fn on_a_small_stack(t: &Test) -> Outcome {
        generate!(t, shape = rows!(FAMILIES, chain, diamonds.tags(&[Tag::stress])), walk = WALKS);
        t.on_a_small_stack(|| walk(t, &Large::new(t, shape(5000))?))
    }
);

case!(
    /// A long capture keeps every kernel, in order.
    #[tags(core)]
    fn long_capture(t: &Test) -> Outcome {
        generate!(t, nodes = [row("1000", 1000usize), row("100000", 100_000).tags(&[Tag::parity, Tag::stress])]);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let steps: Vec<u32> = (0..nodes as u32).collect();
        stream.capture(|stream| steps.iter().try_for_each(|&n| data.step(n).enqueue(stream)))?.run()?;
        data.check_steps(t, &steps)
    }
);

case!(
    /// Children can be nested a hundred deep.
    #[tags(parity)]
    fn deep_nesting(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let nest = |inner: Graph, n: u32| {
            Graph::chain([&Child(inner), &data.step(n)]).and_then(|(outer, _)| inner.destroy().map(|()| outer))
        };
        (0..100).try_fold(Graph::new()?, nest)?.run()?;
        data.check_steps(t, &(0..100).collect::<Vec<_>>())
    }
);

case!(
    /// Eight times the nodes take well under 64 times the CPU time.
    #[tags(hardening, stress)]
    #[needs(Solitude)]
    fn growth_is_not_quadratic(t: &Test) -> Outcome {
        generate!(t, shape = FAMILIES, walk = WALKS);
        let best_time = |nodes: usize| {
            let it = Large::new(t, shape(nodes))?;
            it.stopwatch.best_time(|| walk(t, &it))
        };
        let (small, large) = (best_time(4000)?, best_time(32_000)?);
        t.judge(large < small * 40, || format!("the time grows faster than the graph; from {small:?} to {large:?}"));
        Ok(())
    }
);

case!(
    /// An update of thousands of kernels costs no more for each than one of a few.
    #[tags(parity)]
    #[needs(Patience)]
    fn update_is_not_quadratic(t: &Test) -> Outcome {
        let step = Words::new(t)?.step(1);
        check_linear_costs(t, 4096, |nodes, laps| {
            let graph = Dag::chain(nodes).shape().build(|_| step)?.graph;
            let exec = graph.instantiate()?;
            laps.time("hipGraphExecUpdate", || exec.update(graph))?;
            Ok(exec.destroy().and_then(|()| graph.destroy())?)
        })
    }
);
