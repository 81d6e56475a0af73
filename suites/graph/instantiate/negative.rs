use crate::case::prelude::*;

case!(
    /// A flag that does not exist is refused.
    #[tags(core, smoke)]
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
        let built = LINE.of_steps(&data)?;
        built.graph.add_edges(&built.edges(&[closing]))?;
        refused!(t, built.graph.instantiate(), InvalidValue);
        built.graph.remove_edges(&built.edges(&[closing]))?;
        built.graph.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// The form with parameters refuses a flag that does not exist.
    #[tags(core)]
    #[since(6, 2)]
    fn unknown_flag_in_params(t: &Test) -> Outcome {
        let graph = LINE.of_empty_nodes()?.graph;
        let instantiate = |flags| {
            hipGraphInstantiateWithParams(
                &mut Exec::default(),
                graph,
                &mut InstantiateParams { flags, ..Default::default() },
            )
        };
        instantiate(0)?;
        refused!(t, instantiate(1 << 20), InvalidValue);
        Ok(())
    }
);

case!(
    /// A cycle inside a child graph stops its parent from being instantiated.
    #[tags(parity)]
    fn cycle_in_a_child(t: &Test) -> Outcome {
        let (parent, [node]) = Graph::chain([&Child(LINE.of_empty_nodes()?.graph)])?;
        parent.instantiate()?;
        let child = node.child()?;
        let (from, to) = child.edges()?[0];
        child.add_edges(&[(to, from)])?;
        refused!(t, parent.instantiate(), InvalidValue);
        Ok(())
    }
);
