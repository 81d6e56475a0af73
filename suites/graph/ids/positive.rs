use crate::prelude::*;

fn id_of(graph: Graph) -> Result<u32> {
    output(|id| call!(hipGraphGetId(graph, id)))
}

fn local_id(node: Node) -> Result<u32> {
    output(|id| call!(hipGraphNodeGetLocalId(node, id)))
}

case!(
    /// Graphs and executables are numbered together, as they are made. No number comes back, and none changes.
    #[tags(parity)]
    #[since(7, 18)]
    fn of_graphs(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Empty])?;
        let (exec, gone) = (graph.instantiate()?, graph.duplicate()?);
        let exec_id = || output::<u32>(|id| hipGraphExecGetId(exec, id));
        let mut ids = vec![id_of(graph)?, exec_id()?, id_of(gone)?];
        gone.destroy()?;
        let parent = Graph::new()?;
        ids.extend([id_of(parent)?, id_of(parent.add(&Child(graph), &[])?.child()?)?]);
        t.judge(ids.is_sorted_by(|earlier, later| earlier < later), || {
            format!("the ids do not grow; they are {ids:?}")
        });
        exec.update(graph.duplicate()?)?;
        exec.run()?;
        node.destroy()?;
        check!(t, [id_of(graph)?, exec_id()?] == ids[..2]);
        Ok(())
    }
);

case!(
    /// Each graph numbers its nodes from 0 as they are added. A node keeps its number, and none comes back.
    #[tags(parity)]
    #[since(7, 18)]
    fn of_nodes(t: &Test) -> Outcome {
        let (mut graph, [first, second, last]) = Graph::chain([&Empty, &*KERNEL.example(t)?, &*MEMSET.example(t)?])?;
        let mut wanted = vec![(first, 0), (second, 1), (last, 2)];
        section!(t, as_added, {});
        section!(t, after_a_removal, {
            wanted.remove(1).0.destroy()?;
        });
        section!(t, in_a_clone, {
            graph = graph.duplicate()?;
            wanted.iter_mut().try_for_each(|(node, _)| graph.find_clone_of(*node).map(|clone| *node = clone))?;
        });
        section!(t, captured, {
            graph =
                Stream::new()?.capture(|stream| (0..3).try_for_each(|_| Kernel::Nothing.with(&[]).enqueue(stream)))?;
            wanted = vec![(graph.roots()?[0], 0)];
        });
        wanted.push((graph.add(&Child(Graph::chain([&Empty])?.0), &[])?, 3));
        for (node, id) in wanted {
            check!(t, local_id(node)? == id);
            check!(
                t,
                output::<u64>(|id| hipGraphNodeGetToolsId(node, id))? == u64::from(id_of(graph)?) << 32 | u64::from(id)
            );
        }
        Ok(())
    }
);
