use crate::prelude::*;

/// Adds a node with no dependencies, and then its edges one at a time.
fn then(graph: Graph, work: &dyn Work, predecessors: &[Node]) -> Result<Node> {
    let node = graph.add(work, &[])?;
    predecessors.iter().try_for_each(|&predecessor| graph.add_edges(&[(predecessor, node)])).map(|()| node)
}

case!(
    /// A graph of kernels, `when_all` joins with redundant edges, a captured region and a host node is submitted often.
    #[tags(core)]
    fn graph(t: &Test) -> Outcome {
        let (timeline, log, stream) = (Timeline::new(6)?, HostLog::default(), Stream::new()?);
        let (graph, [root]) = Graph::chain([&Empty])?;
        let first = then(graph, &timeline.stamp(0), &[root])?;
        let (left, right) = (then(graph, &timeline.stamp(1), &[first])?, then(graph, &timeline.stamp(2), &[first])?);
        let joined = then(graph, &Empty, &[first, left, right])?;
        let region = stream.capture(|stream| (3..5).try_for_each(|index| timeline.stamp(index).enqueue(stream)))?;
        let host = then(graph, &log.entry(1), &[then(graph, &Child(region), &[joined])?])?;
        then(graph, &timeline.stamp(5), &[then(graph, &Empty, &[host, root, left])?])?;
        let (mut failed, mut text) = (Node::NULL, [0; 256]);
        let exec: Exec = output(|exec| hipGraphInstantiate(exec, graph, &mut failed, &mut text, 256))?;
        let edges = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (4, 5)];
        timeline.check_launches(t, exec, &edges)?;
        timeline.restart()?;
        log.take();
        (0..20).try_for_each(|_| exec.launch(stream))?;
        stream.synchronize()?;
        exec.destroy()?;
        graph.destroy()?;
        check!(t, log.entries().len() == 20);
        timeline.check(t, &edges, 20)
    }
);

case!(
    /// A graph of nothing but its root, or of joins alone, can be submitted between other work.
    #[tags(core)]
    fn without_kernels(t: &Test) -> Outcome {
        generate!(t, joins = [0usize, 3]);
        let (data, stream, (graph, [root])) = (Words::new(t)?, Stream::new()?, Graph::chain([&Empty])?);
        (0..joins).try_fold(vec![root], |all, _| then(graph, &Empty, &all).map(|join| [&all[..], &[join]].concat()))?;
        data.step(1).enqueue(stream)?;
        graph.instantiate()?.launch(stream)?;
        data.step(2).enqueue(stream)?;
        stream.synchronize()?;
        data.check_steps(t, &[1, 2])
    }
);
