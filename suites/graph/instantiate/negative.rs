use crate::case::prelude::*;

case!(
    /// Instantiating needs a graph, and a place for the result.
    #[tags(core)]
    fn nulls(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS);
        let graph = LINE.of_empty_nodes()?.graph;
        output(|exec| form(exec, graph))?;
        section!(t, graph, {
            refused!(t, output(|exec| form(exec, Graph::NULL)), InvalidValue);
        });
        section!(t, result, {
            refused!(t, form(std::ptr::null_mut(), graph), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A flag that does not exist is refused.
    #[tags(core)]
    fn unknown_flag(t: &Test) -> Outcome {
        let graph = LINE.of_empty_nodes()?.graph;
        graph.instantiate_with_flags(0)?;
        refused!(t, graph.instantiate_with_flags(1 << 20), InvalidValue);
        Ok(())
    }
);

case!(
    /// A graph with a cycle cannot be instantiated until the cycle is broken.
    #[tags(core)]
    fn cycle(t: &Test) -> Outcome {
        generate!(t, closing = [row("of_two", (2, 1)), row("of_all", (3, 0)), row("behind_a_root", (3, 1))]);
        let data = Words::new(t)?;
        let built = LINE.build(|index| data.step(index as u32))?;
        built.graph.add_edges(&built.edges(&[closing]))?;
        refused!(t, built.graph.instantiate(), InvalidValue);
        built.graph.remove_edges(&built.edges(&[closing]))?;
        built.graph.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// A null executable cannot be destroyed.
    #[tags(core)]
    fn destroy_null(t: &Test) -> Outcome {
        Graph::new()?.instantiate()?.destroy()?;
        refused!(t, Exec::NULL.destroy(), InvalidValue);
        Ok(())
    }
);
