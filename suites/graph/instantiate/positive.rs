use crate::case::prelude::*;

case!(
    /// Each way to instantiate runs nothing, and gives an executable that does the graph's work.
    #[tags(core)]
    fn gives_a_working_executable(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS);
        let data = Words::new(t)?;
        let (graph, _) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = output(|exec| form(exec, graph))?;
        synchronize_device()?;
        data.check_steps(t, &[])?;
        exec.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// A graph without nodes can be instantiated and launched.
    #[tags(core)]
    fn empty_graph(t: &Test) -> Outcome {
        let exec = accepted!(t, Graph::new()?.instantiate());
        accepted!(t, exec.run());
        accepted!(t, exec.destroy());
        Ok(())
    }
);

case!(
    /// An executable keeps what the graph held when it was made.
    #[tags(core)]
    fn is_a_snapshot(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [first, second]) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = graph.instantiate()?;
        section!(t, graph_destroyed, tags(smoke), {
            graph.destroy()?;
        });
        section!(t, node_added, {
            graph.add(&data.step(9), &[second])?;
        });
        section!(t, node_destroyed, {
            first.destroy()?;
        });
        section!(t, params_set, {
            data.step(9).set(first)?;
        });
        section!(t, sibling_destroyed, {
            graph.instantiate()?.destroy()?;
        });
        exec.run()?;
        data.check_steps(t, &[1, 2])
    }
);
