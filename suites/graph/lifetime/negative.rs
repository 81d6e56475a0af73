use crate::case::prelude::*;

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
