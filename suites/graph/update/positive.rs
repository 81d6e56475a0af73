use crate::prelude::*;

case!(
    /// An update gives each kind of node the work of its counterpart, from the next launch on.
    #[tags(core)]
    fn applies_new_work(t: &Test) -> Outcome {
        generate!(t, kind = with_tags(EFFECTIVE_KINDS, "to_symbol", &[Tag::parity]));
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let exec = Graph::chain([&Empty, &*old])?.0.instantiate()?;
        check!(t, exec.update(Graph::chain([&Empty, &*new])?.0)? == UpdateResult::Success);
        exec.run()?;
        old.check(t, false)?;
        new.check(t, true)
    }
);

case!(
    /// An executable can be updated from its own graph or a clone, changed or not, between launches.
    #[tags(core)]
    fn between_launches(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let mut built = LINE.of_steps(&data)?;
        let exec = built.graph.instantiate()?;
        section!(t, own_graph, tags(smoke), {});
        section!(t, clone, {
            built = built.duplicate()?;
        });
        exec.update(built.graph)?;
        exec.run()?;
        data.step(9).set(built.nodes[2])?;
        exec.update(built.graph)?;
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3, 0, 1, 9, 3])
    }
);

case!(
    /// An update can change a node's kernel, and whether it is cooperative.
    #[tags(core)]
    fn changes_the_kernel(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (old, [node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        section!(t, function, {});
        section!(t, from_cooperative, tags(amd), {
            node.set_attribute(AttributeId::Cooperative, 1)?;
        });
        let exec = old.instantiate()?;
        exec.update(Graph::chain([&data.step(1)])?.0)?;
        exec.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The order in which a node's dependencies were listed is no part of the shape.
    #[tags(core, amd)]
    fn reordered_dependencies(t: &Test) -> Outcome {
        const REORDERED: Shape = Shape { nodes: 4, edges: &[(0, 1), (0, 2), (2, 3), (1, 3)] };
        let exec = DIAMOND.of_stamps()?.0.graph.instantiate()?;
        let (new, timeline) = REORDERED.of_stamps()?;
        exec.update(new.graph)?;
        exec.run()?;
        timeline.check(t, DIAMOND.edges, 1)
    }
);

case!(
    /// A node that is disabled stays so through an update, and has the new work once it is enabled.
    #[tags(core)]
    fn keeps_a_node_disabled(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node, _]) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = graph.instantiate()?;
        exec.enable(node, false)?;
        exec.update(Graph::chain([&data.step(3), &data.step(4)])?.0)?;
        exec.run()?;
        exec.enable(node, true)?;
        exec.run()?;
        data.check_steps(t, &[4, 3, 4])
    }
);

case!(
    /// A node of an updated executable can be disabled, and has the new work once it is enabled again.
    #[tags(core)]
    fn then_a_node_is_disabled(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node, _]) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = graph.instantiate()?;
        exec.update(Graph::chain([&data.step(3), &data.step(4)])?.0)?;
        for enabled in [false, true] {
            exec.enable(node, enabled)?;
            exec.run()?;
        }
        data.check_steps(t, &[4, 3, 4])
    }
);

case!(
    /// A graph that allocates and frees can update its own executable.
    #[tags(core)]
    fn with_memory_nodes(t: &Test) -> Outcome {
        let (data, graph) = (Words::new(t)?, Graph::new()?);
        let (allocation, address) = graph.allocate(64, &[])?;
        let step = graph.add(&data.step(1), &[allocation])?;
        graph.add(&Free(address), &[step])?;
        let exec = graph.instantiate()?;
        data.step(2).set(step)?;
        exec.update(graph)?;
        exec.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// An update reaches nodes that lie three children deep.
    #[tags(core)]
    fn reaches_nested_children(t: &Test) -> Outcome {
        generate!(t, kind = rows!(EFFECTIVE_KINDS, kernel, memset));
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let nested = |work: &dyn Work| Graph::chain([work])?.0.nested(3);
        let exec = nested(&*old)?.instantiate()?;
        exec.update(nested(&*new)?)?;
        exec.run()?;
        old.check(t, false)?;
        new.check(t, true)
    }
);

case!(
    /// Each update takes its graph's work and gives its own result, whichever graphs were given or refused before.
    #[tags(parity)]
    fn back_to_the_first_graph(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (first, second) = (Graph::chain([&data.step(1)])?.0, Graph::chain([&data.step(2)])?.0);
        let (exec, stranger) = (first.instantiate()?, Graph::chain([&Empty, &Empty])?.0);
        for graph in [second, first, second] {
            refused!(t, exec.update(stranger), GraphExecUpdateFailure);
            let mut result = UpdateResult::poisoned();
            hipGraphExecUpdate(exec, graph, &mut Node::default(), &mut result)?;
            check!(t, result == UpdateResult::Success);
            exec.run()?;
        }
        data.check_steps(t, &[2, 1, 2])
    }
);

case!(
    /// An update may refuse to move a captured 3D memset to wider and higher slices, as CUDA's header warns. It then fills
    /// the old box, and else the new.
    #[tags(parity)]
    fn moves_a_3d_memset(t: &Test) -> Outcome {
        let (stream, extent) = (Stream::new()?, Extent::new(16, 2, 2));
        let capture = |pitch: usize, ysize: usize| -> Result<_> {
            let buffer = Buffer::device(t, pitch * ysize * extent.depth)?;
            let pointer = PitchedPtr { ptr: buffer.ptr(), pitch, xsize: extent.width, ysize };
            let graph = stream.capture(|stream| hipMemset3DAsync(pointer, 7, extent, stream))?;
            let mut filled = buffer.initial().to_vec();
            for slice in filled.chunks_mut(pitch * ysize) {
                slice.chunks_mut(pitch).take(extent.height).for_each(|row| row[..extent.width].fill(7));
            }
            Ok((graph, buffer, filled))
        };
        let (old, new) = (capture(64, 4)?, capture(128, 8)?);
        let exec = old.0.instantiate()?;
        let ((_, used, filled), (_, unused, _)) = match exec.update(new.0) {
            Err(CallError::Refused(..)) => (old, new),
            outcome => outcome.map(|_| (new, old))?,
        };
        exec.run_in(stream)?;
        unused.check_untouched(t)?;
        used.check(t, &filled)
    }
);
