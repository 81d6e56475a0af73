use crate::prelude::*;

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
        graph.instantiate_with_params(0)?;
        refused!(t, graph.instantiate_with_params(1 << 20), InvalidValue);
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

case!(
    /// So does one inside a child's child, be that alone or on a branch.
    #[tags(parity)]
    fn cycle_in_a_grandchild(t: &Test) -> Outcome {
        let (outer, [node]) = Graph::chain([&Child(LINE.of_empty_nodes()?.graph.nested(1)?)])?;
        section!(t, alone, {});
        section!(t, beside_another_root, {
            outer.add(&Empty, &[])?;
        });
        outer.instantiate()?;
        let grandchild = node.child()?.nodes()?[0].child()?;
        let (from, to) = grandchild.edges()?[0];
        grandchild.add_edges(&[(to, from)])?;
        refused!(t, hipGraphInstantiate(&mut Exec::default(), outer, NULL, NULL, 0), InvalidValue);
        Ok(())
    }
);

type WithFlags = fn(Graph, u64) -> Result<Exec>;

const FORMS_WITH_FLAGS: [Row<WithFlags>; 2] = [
    row("with_flags", Graph::instantiate_with_flags),
    row::<WithFlags>("with_params", Graph::instantiate_with_params).since(6, 2),
];

case!(
    /// Each of the high bits of the flags is refused, alone and beside a flag that exists.
    #[tags(parity)]
    fn any_unknown_flag(t: &Test) -> Outcome {
        generate!(
            t,
            form = FORMS_WITH_FLAGS,
            beside = [row("nothing", 0), row("auto_free", InstantiateFlag::AutoFreeOnLaunch.0)]
        );
        let graph = LINE.of_empty_nodes()?.graph;
        form(graph, beside.into())?;
        for bit in 8..64 {
            subcase!(t, "bit {bit}", {
                refused!(t, form(graph, 1 << bit | u64::from(beside)), InvalidValue);
            });
        }
        Ok(())
    }
);

case!(
    /// The form with parameters reports a cycle in its result too.
    #[tags(core)]
    #[since(6, 2)]
    fn cycle_is_reported(t: &Test) -> Outcome {
        let (built, mut params) = (LINE.of_empty_nodes()?, InstantiateParams::default());
        built.graph.add_edges(&built.edges(&[(3, 1)]))?;
        refused!(t, hipGraphInstantiateWithParams(&mut Exec::default(), built.graph, &mut params), InvalidValue);
        check!(t, params.result_out != InstantiateResult::Success);
        Ok(())
    }
);
