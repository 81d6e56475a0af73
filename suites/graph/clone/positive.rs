use crate::case::prelude::*;

case!(
    /// A clone has its own nodes, joined and run in the same way.
    #[tags(core)]
    fn keeps_the_shape(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let (original, timeline) = shape.of_stamps()?;
        let clone = original.duplicate()?;
        check!(t, clone.graph.topology()? == clone.with_edges(shape.edges));
        check!(t, clone.nodes.iter().all(|node| !original.nodes.contains(node)));
        clone.graph.run()?;
        timeline.check(t, shape.edges, 1)
    }
);

case!(
    /// A node's counterpart in a clone, and in a clone of that, is another node of the same type.
    #[tags(core)]
    fn find_in_clone(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        let (mut graph, [_, mut node]) = Graph::chain([&Empty, &*kind.example(t)?])?;
        for _generation in 0..2 {
            graph = graph.duplicate()?;
            let found = graph.find_clone_of(node)?;
            check!(t, found != node);
            check!(t, found.kind()? == kind.node_type);
            check!(t, found.dependencies()? == graph.roots()?);
            node = found;
        }
        Ok(())
    }
);

case!(
    /// What happens to a graph after cloning does not reach its clone, nor the other way round.
    #[tags(core)]
    fn is_independent(t: &Test) -> Outcome {
        generate!(t, changed = [row("original", 0), row("clone", 1)]);
        let data = Words::new(t)?;
        let original = LINE.build(|index| data.step(index as u32))?;
        let both = [&original, &original.duplicate()?];
        let (edited, other) = (both[changed], both[1 - changed]);
        section!(t, node_added, {
            edited.graph.add(&data.step(9), &edited.nodes[3..])?;
        });
        section!(t, node_destroyed, {
            edited.nodes[1].destroy()?;
        });
        section!(t, params_set, tags(smoke), {
            data.step(9).set(edited.nodes[1])?;
        });
        section!(t, graph_destroyed, {
            edited.graph.destroy()?;
        });
        check!(t, other.graph.topology()? == other.with_edges(LINE.edges));
        other.graph.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);
