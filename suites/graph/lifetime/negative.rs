use crate::prelude::*;

case!(
    /// No flag for creating a graph exists.
    #[tags(core, smoke)]
    fn create_with_flags(t: &Test) -> Outcome {
        Graph::new()?;
        refused!(t, hipGraphCreate(&mut Graph::default(), 1), InvalidValue);
        Ok(())
    }
);

case!(
    /// A destroyed graph takes no more nodes.
    #[tags(core, amd)]
    fn add_to_destroyed(t: &Test) -> Outcome {
        let (graph, _) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        graph.destroy()?;
        refused!(t, graph.add(&Kernel::Nothing.with(&[]), &[]), InvalidValue);
        Ok(())
    }
);

case!(
    /// Each bit of the flags for creating a graph is looked at.
    #[tags(core)]
    fn create_with_any_flag(t: &Test) -> Outcome {
        for bit in 0..32 {
            subcase!(t, "bit {bit}", {
                refused!(t, hipGraphCreate(&mut Graph::default(), 1 << bit), InvalidValue);
            });
        }
        Ok(())
    }
);
