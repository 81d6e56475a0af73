use crate::prelude::*;

case!(
    /// A node starts enabled, does nothing while it is disabled, and works again once it is enabled.
    #[tags(core)]
    fn switches(t: &Test) -> Outcome {
        generate!(t, kind = SWITCHABLE_KINDS);
        let work = kind.example(t)?;
        let (graph, [node]) = Graph::chain([&*work])?;
        let exec = graph.instantiate()?;
        check!(t, exec.enabled(node)? == 1);
        for enabled in [false, true] {
            exec.enable(node, enabled)?;
            check!(t, exec.enabled(node)? == u32::from(enabled));
            exec.run()?;
            work.check(t, enabled)?;
        }
        Ok(())
    }
);

case!(
    /// Any value but zero enables a node, in a clone's executable as in any other.
    #[tags(core, smoke)]
    fn any_value_enables(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let clone = LINE.of_steps(&data)?.duplicate()?;
        let exec = clone.graph.instantiate()?;
        clone.nodes[1..3].iter().try_for_each(|&node| exec.enable(node, false))?;
        hipGraphNodeSetEnabled(exec, clone.nodes[2], 7)?;
        exec.run()?;
        data.check_steps(t, &[0, 2, 3])
    }
);

case!(
    /// A disabled node still orders what comes before it ahead of what comes after.
    #[tags(core)]
    fn disabled_join_keeps_order(t: &Test) -> Outcome {
        let (built, timeline) = Shape { nodes: 4, edges: &[] }.of_stamps()?;
        let join = built.graph.add(&Kernel::Nothing.with(&[]), &built.nodes[..2])?;
        built.graph.add_edges(&[(join, built.nodes[2]), (join, built.nodes[3])])?;
        let exec = built.graph.instantiate()?;
        exec.enable(join, false)?;
        exec.run()?;
        timeline.check(t, &[(0, 2), (0, 3), (1, 2), (1, 3)], 1)
    }
);

case!(
    /// Setting a kernel in an executable reaches the right node while another is disabled.
    #[tags(core)]
    fn set_beside_a_disabled_node(t: &Test) -> Outcome {
        generate!(t, disabled = [row("first", (0, [1, 9, 3])), row("neighbour", (1, [0, 9, 3]))]);
        let data = Words::new(t)?;
        let built = LINE.of_steps(&data)?;
        let exec = built.graph.instantiate()?;
        exec.enable(built.nodes[disabled.0], false)?;
        data.step(9).set_in(exec, built.nodes[2])?;
        exec.run()?;
        data.check_steps(t, &disabled.1)
    }
);

case!(
    /// Each bit of the value enables a node.
    #[tags(core)]
    fn any_bit_enables(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&data.step(1)])?;
        let (exec, stream) = (graph.instantiate()?, Stream::new()?);
        for bit in 0..32 {
            subcase!(t, "bit {bit}", {
                data.buffer.restore()?;
                exec.enable(node, false)?;
                hipGraphNodeSetEnabled(exec, node, 1 << bit)?;
                exec.run_in(stream)?;
                data.check_steps(t, &[1])?;
            });
        }
        Ok(())
    }
);

case!(
    /// Switching a node off and on again keeps the work that its executable was given.
    #[tags(core)]
    fn keeps_what_was_set(t: &Test) -> Outcome {
        generate!(t, kind = SWITCHABLE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (graph, [node]) = Graph::chain([&*old])?;
        let exec = graph.instantiate()?;
        new.set_in(exec, node)?;
        [false, true].into_iter().try_for_each(|enabled| exec.enable(node, enabled))?;
        exec.run()?;
        old.check(t, false)?;
        new.check(t, true)
    }
);

case!(
    /// A node on one branch of a fork can be disabled and enabled too, and the rest of its graph runs each time.
    #[tags(core)]
    fn switches_on_a_branch(t: &Test) -> Outcome {
        // A disabled memset among other work has made an NVIDIA GPU fault.
        generate!(
            t,
            kind = with_tags(SWITCHABLE_KINDS, "memset", &[Tag::amd]),
            branch = [row("first", 1), row("second", 2)]
        );
        let (work, data) = (kind.example(t)?, Words::new(t)?);
        let steps = [1, 2, 2, 3].map(|n| data.step(n));
        let built = DIAMOND.build(|index| if index == branch { &*work } else { &steps[index] as &dyn Work })?;
        let exec = built.graph.instantiate()?;
        for enabled in [false, true] {
            hipGraphNodeSetEnabled(exec, built.nodes[branch], u32::from(enabled))?;
            exec.run()?;
            work.check(t, enabled)?;
        }
        data.check_steps(t, &[1, 2, 3, 1, 2, 3])
    }
);
