use crate::prelude::*;

case!(
    /// Dependencies can be updated only during a capture, in a way that exists, with real nodes.
    #[tags(core)]
    fn update(t: &Test) -> Outcome {
        let (stream, idle) = (Stream::new()?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        // A list that is longer than the graph may be refused for that alone.
        (0..3).try_for_each(|_| Kernel::Nothing.with(&[]).enqueue(stream))?;
        let before = stream.capture_frontier()?;
        stream.update_dependencies(&before.1, DependencyUpdate::Set)?;
        section!(t, not_capturing, {
            refused!(t, idle.update_dependencies(&before.1, DependencyUpdate::Set), IllegalState);
        });
        section!(t, unknown_flag, {
            refused!(t, stream.update_dependencies(&before.1, DependencyUpdate(2)), InvalidValue);
        });
        section!(t, null_node, tags(parity), {
            refused!(t, stream.update_dependencies(&[before.1[0], Node::NULL], DependencyUpdate::Set), InvalidValue);
        });
        check!(t, stream.capture_frontier()? == before);
        Ok(())
    }
);

type Stranger = fn(Graph) -> Result<Node>;

const STRANGERS: [Row<Stranger>; 4] = [
    row("null", |_| Ok(Node::NULL)),
    row("of_another_graph", |_| Graph::new()?.add(&Empty, &[])),
    row("of_a_child", |graph| Ok(graph.add(&Child(Graph::chain([&Empty])?.0), &[])?.child()?.nodes()?[0])),
    row::<Stranger>("destroyed", |graph| graph.add(&Empty, &[]).and_then(|node| node.destroy().map(|()| node)))
        .tags(&[Tag::hardening, Tag::amd]),
];

case!(
    /// A node that is not in the capture's graph cannot become a dependency, wherever it stands in the list.
    #[tags(parity)]
    fn update_with_a_stranger(t: &Test) -> Outcome {
        generate!(t, node = STRANGERS, update = [row("set", DependencyUpdate::Set), row("add", DependencyUpdate::Add)]);
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        (0..3).try_for_each(|_| Kernel::Nothing.with(&[]).enqueue(stream))?;
        let (graph, before) = stream.capture_frontier()?;
        let (own, stranger) = (graph.roots()?[0], node(graph)?);
        let mut list = vec![stranger];
        section!(t, alone, {});
        section!(t, after_a_good_one, {
            list.insert(0, own);
        });
        refused!(t, hipStreamUpdateCaptureDependencies(stream, &list[..], list.len(), update), InvalidValue);
        check!(t, stream.capture_frontier()?.1 == before);
        Ok(())
    }
);

case!(
    /// When the last node of a capture is destroyed, no node comes to depend on itself, and the capture can be ended.
    #[tags(hardening, amd)]
    fn last_node_destroyed(t: &Test) -> Outcome {
        let (stream, kernel) = (Stream::new()?, Kernel::Nothing.with(&[]));
        stream.begin_capture(CaptureMode::Global)?;
        (0..2).try_for_each(|_| kernel.enqueue(stream))?;
        let (graph, last) = stream.capture_frontier()?;
        hipGraphDestroyNode(last[0])?;
        section!(t, then_ended, {});
        section!(t, then_more_work, {
            // Nobody says whether it is refused.
            _ = kernel.enqueue(stream);
        });
        check!(t, graph.edges()?.iter().all(|(from, to)| from != to));
        _ = hipStreamEndCapture(stream, &mut Graph::default());
        check!(t, stream.capture_status()? == CaptureStatus::None);
        Ok(())
    }
);
