use crate::prelude::*;

case!(
    /// Only kernel, copy and memset nodes can be switched or asked.
    #[tags(core)]
    fn other_kinds(t: &Test) -> Outcome {
        generate!(t, kind = UNSWITCHABLE_KINDS);
        let (graph, [kernel, node]) = Graph::chain([&*KERNEL.example(t)?, &*kind.example(t)?])?;
        let exec = graph.instantiate()?;
        exec.enable(kernel, true)?;
        refused!(t, exec.enable(node, false), InvalidValue);
        refused!(t, exec.enabled(node), InvalidValue);
        Ok(())
    }
);

case!(
    /// The node must be alive, and one that the live executable was made from.
    #[tags(core)]
    fn unknown_node(t: &Test) -> Outcome {
        let step = Words::new(t)?.step(1);
        let (graph, [mut node]) = Graph::chain([&step])?;
        let exec = graph.instantiate()?;
        exec.enable(node, true)?;
        section!(t, foreign, {
            node = KERNEL.node(t)?;
        });
        section!(t, added_later, {
            node = graph.add(&step, &[])?;
        });
        section!(t, of_a_clone, {
            node = graph.duplicate()?.find_clone_of(node)?;
        });
        section!(t, destroyed, tags(amd), {
            node.destroy()?;
        });
        section!(t, graph_destroyed, tags(amd), {
            graph.destroy()?;
        });
        section!(t, executable_destroyed, {
            exec.destroy()?;
        });
        refused!(t, exec.enable(node, false), InvalidValue);
        refused!(t, exec.enabled(node), InvalidValue);
        Ok(())
    }
);
