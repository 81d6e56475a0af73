use crate::case::prelude::*;

case!(
    /// A setter changes what a later instantiation does, in a graph and in a clone, and the original keeps its work.
    #[tags(core)]
    fn set(t: &Test) -> Outcome {
        generate!(t, kind = SETTABLE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (original, [node]) = Graph::chain([&*old])?;
        section!(t, in_the_graph, {
            new.set(node)?;
            original.run()?;
            old.check(t, false)?;
        });
        section!(t, in_a_clone, {
            let clone = original.duplicate()?;
            new.set(clone.find_clone_of(node)?)?;
            clone.run()?;
            original.run()?;
            old.check(t, true)?;
        });
        new.check(t, true)
    }
);

case!(
    /// An executable's setter changes its next launch, and leaves the graph's node alone.
    #[tags(core)]
    fn exec_set(t: &Test) -> Outcome {
        generate!(t, kind = EFFECTIVE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (mut graph, [mut node]) = Graph::chain([&*old])?;
        section!(t, of_the_graph, {});
        section!(t, of_a_clone, {
            graph = graph.duplicate()?;
            node = graph.find_clone_of(node)?;
        });
        let exec = graph.instantiate()?;
        new.set_in(exec, node)?;
        exec.run()?;
        old.check(t, false)?;
        graph.run()?;
        old.check(t, true)?;
        new.check(t, true)
    }
);
