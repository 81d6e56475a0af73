use crate::prelude::*;

/// A node that is not of `kind`, in a graph of its own.
fn other_than(t: &Test, kind: Kind) -> Result<(Graph, [Node; 1])> {
    Graph::chain([&*if kind.node_type == NodeType::Kernel { MEMSET } else { KERNEL }.example(t)?])
}

case!(
    /// A getter refuses a node of another kind.
    #[tags(parity)]
    fn get_wrong_kind(t: &Test) -> Outcome {
        generate!(t, kind = GETTERS);
        (kind.get)(kind.node(t)?)?;
        let others = [KERNEL, EMPTY, MEMSET, HOST, COPY_3D, RECORD, WAIT, CHILD, ALLOC, FREE];
        for other @ Kind { node_type, .. } in others.into_iter().filter(|other| other.node_type != kind.node_type) {
            subcase!(t, "a {node_type:?} node", {
                let node = other.node(t)?;
                refused!(t, (kind.get)(node), InvalidValue);
            });
        }
        Ok(())
    }
);

case!(
    /// A setter refuses a node of another kind.
    #[tags(parity)]
    fn set_wrong_kind(t: &Test) -> Outcome {
        generate!(t, kind = SETTERS);
        let (work, (_, [node])) = (kind.example(t)?, other_than(t, kind)?);
        work.set(kind.node(t)?)?;
        refused!(t, work.set(node), InvalidValue);
        Ok(())
    }
);

case!(
    /// An executable's setter refuses a node of another kind, and a node that the executable was not made from.
    #[tags(core)]
    fn exec_set(t: &Test) -> Outcome {
        generate!(t, kind = EXEC_SETTERS);
        let (work, (graph, [other])) = (kind.example(t)?, other_than(t, kind)?);
        let node = graph.add(&*work, &[other])?;
        let exec = graph.instantiate()?;
        work.set_in(exec, node)?;
        section!(t, wrong_kind, tags(parity), {
            refused!(t, work.set_in(exec, other), InvalidValue);
        });
        section!(t, added_later, {
            let late = graph.add(&*work, &[node])?;
            refused!(t, work.set_in(exec, late), InvalidValue);
        });
        section!(t, foreign, {
            let foreign = kind.node(t)?;
            refused!(t, work.set_in(exec, foreign), InvalidValue);
        });
        Ok(())
    }
);
