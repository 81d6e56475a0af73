use crate::prelude::*;

case!(
    /// A node is found only in a clone that was made of its graph while it was there.
    #[tags(core)]
    fn find_in_clone(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Empty])?;
        let clone = graph.duplicate()?;
        let counterpart = clone.find_clone_of(node)?;
        section!(t, added_after_cloning, {
            let late = graph.add(&Empty, &[])?;
            refused!(t, clone.find_clone_of(late), InvalidValue);
        });
        section!(t, added_to_both, tags(parity), {
            let late = graph.add(&Empty, &[])?;
            clone.add(&Empty, &[])?;
            refused!(t, clone.find_clone_of(late), InvalidValue);
        });
        section!(t, not_a_clone, tags(parity), {
            refused!(t, graph.find_clone_of(node), InvalidValue);
        });
        section!(t, node_of_another_graph, tags(parity), {
            let foreign = EMPTY.node(t)?;
            refused!(t, clone.find_clone_of(foreign), InvalidValue);
        });
        section!(t, counterpart_destroyed, tags(parity), {
            counterpart.destroy()?;
            refused!(t, clone.find_clone_of(node), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A node that has been destroyed has no counterpart.
    #[tags(hardening, amd)]
    fn find_destroyed_original(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Empty])?;
        let clone = graph.duplicate()?;
        clone.find_clone_of(node)?;
        node.destroy()?;
        refused!(t, clone.find_clone_of(node), InvalidValue);
        Ok(())
    }
);
