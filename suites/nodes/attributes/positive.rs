use crate::prelude::*;

case!(
    /// An attribute reads back as it was set, also when another is set after it.
    #[tags(core)]
    fn reads_back(t: &Test) -> Outcome {
        let (node, window) = (KERNEL.node(t)?, access_window(t)?);
        section!(t, access_window, tags(smoke), {
            node.set_attribute(AttributeId::AccessPolicyWindow, window)?;
            check!(t, node.attribute::<AccessWindow>(AttributeId::AccessPolicyWindow)? == window);
        });
        section!(t, cooperative, {
            for value in [1, 0] {
                node.set_attribute(AttributeId::Cooperative, value)?;
                check!(t, node.attribute::<i32>(AttributeId::Cooperative)? == value);
            }
        });
        section!(t, priority, since(6, 2), {
            let (least, greatest) = Stream::priorities()?;
            for value in [greatest, least] {
                node.set_attribute(AttributeId::Priority, value)?;
                check!(t, node.attribute::<i32>(AttributeId::Priority)? == value);
            }
        });
        section!(t, two_at_once, tags(parity), {
            node.set_attribute(AttributeId::AccessPolicyWindow, window)?;
            node.set_attribute(AttributeId::Cooperative, 1)?;
            check!(t, node.attribute::<AccessWindow>(AttributeId::AccessPolicyWindow)? == window);
        });
        Ok(())
    }
);

case!(
    /// Attributes are copied from one kernel node to another, in whatever graph that is.
    #[tags(core)]
    fn are_copied(t: &Test) -> Outcome {
        let (step, window) = (Words::new(t)?.step(1), access_window(t)?);
        let (graph, [from, mut to]) = Graph::chain([&step, &step])?;
        section!(t, in_the_same_graph, {});
        section!(t, to_another_graph, {
            to = KERNEL.node(t)?;
        });
        section!(t, to_a_clone, {
            to = graph.duplicate()?.find_clone_of(to)?;
        });
        section!(t, to_a_child, {
            to = Graph::new()?.add(&Child(graph), &[])?.child()?.nodes()?[0];
        });
        from.set_attribute(AttributeId::AccessPolicyWindow, window)?;
        hipGraphKernelNodeCopyAttributes(from, to)?;
        for node in [from, to] {
            check!(t, node.attribute::<AccessWindow>(AttributeId::AccessPolicyWindow)? == window);
        }
        Ok(())
    }
);

case!(
    /// On AMD the cooperative flag is copied too.
    #[tags(core, amd)]
    fn cooperative_is_copied(t: &Test) -> Outcome {
        let (from, to) = (KERNEL.node(t)?, KERNEL.node(t)?);
        from.set_attribute(AttributeId::Cooperative, 1)?;
        hipGraphKernelNodeCopyAttributes(from, to)?;
        for node in [from, to] {
            check!(t, node.attribute::<i32>(AttributeId::Cooperative)? == 1);
        }
        Ok(())
    }
);

case!(
    /// A captured kernel takes its stream's priority, and runs with the flag that uses it.
    #[tags(core)]
    #[since(6, 2)]
    fn priority_is_captured(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, urgent_stream()?);
        stream.begin_capture(CaptureMode::Global)?;
        data.step(1).enqueue(stream)?;
        let graph = stream.end_capture()?;
        check!(t, graph.nodes()?[0].attribute::<i32>(AttributeId::Priority)? == Stream::priorities()?.1);
        graph.instantiate_with_flags(InstantiateFlag::UseNodePriority.0.into())?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// A node keeps an attribute in a clone and in a child, and through a refusal to set another.
    #[tags(parity)]
    fn are_kept(t: &Test) -> Outcome {
        let (graph, [mut node]) = Graph::chain([&*KERNEL.example(t)?])?;
        node.set_attribute(AttributeId::Cooperative, 1)?;
        section!(t, in_a_clone, {
            node = graph.duplicate()?.find_clone_of(node)?;
        });
        section!(t, in_a_child, {
            node = Graph::new()?.add(&Child(graph), &[])?.child()?.nodes()?[0];
        });
        section!(t, through_a_refusal, {
            refused!(t, node.set_attribute(AttributeId(5000), 0), InvalidValue);
        });
        check!(t, node.attribute::<i32>(AttributeId::Cooperative)? == 1);
        Ok(())
    }
);

case!(
    /// Priorities that differ between branches change no edge, in a graph or in its child.
    #[tags(parity)]
    #[since(6, 2)]
    fn mixed_priorities_keep_edges(t: &Test) -> Outcome {
        generate!(t, depth = [0usize, 1]);
        let ((built, timeline), (least, greatest)) = (DIAMOND.of_stamps()?, Stream::priorities()?);
        for (node, priority) in built.nodes.iter().zip([least, least, greatest, greatest]) {
            node.set_attribute(AttributeId::Priority, priority)?;
        }
        let exec = built.graph.nested(depth)?.instantiate_with_flags(InstantiateFlag::UseNodePriority.0.into())?;
        timeline.check_launches(t, exec, DIAMOND.edges)
    }
);

case!(
    /// On AMD a cooperative flag that is off is copied over one that is on.
    #[tags(parity, amd)]
    fn default_is_copied(t: &Test) -> Outcome {
        let (from, to) = (KERNEL.node(t)?, KERNEL.node(t)?);
        from.set_attribute(AttributeId::Cooperative, 0)?;
        to.set_attribute(AttributeId::Cooperative, 1)?;
        hipGraphKernelNodeCopyAttributes(from, to)?;
        check!(t, to.attribute::<i32>(AttributeId::Cooperative)? == 0);
        Ok(())
    }
);
