use crate::prelude::*;

/// Checks that the update fails, and returns the reason and the node that it names.
fn refusal(t: &Test, exec: Exec, graph: Graph) -> Outcome<(UpdateResult, Node)> {
    let (mut reason, mut node) = (UpdateResult::poisoned(), Node::poisoned());
    refused!(t, hipGraphExecUpdate(exec, graph, &mut node, &mut reason), GraphExecUpdateFailure);
    Ok((reason, node))
}

case!(
    /// A graph of another shape or other types cannot update an executable, which says why and runs as before.
    #[tags(core)]
    fn different_graph(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let exec = LINE.of_steps(&data)?.graph.instantiate()?;
        let new = LINE.of_steps(&data)?;
        exec.update(new.graph)?;
        section!(t, one_node_more, tags(smoke), {
            new.graph.add(&data.step(4), &new.nodes[3..])?;
            check!(t, refusal(t, exec, new.graph)? == (UpdateResult::TopologyChanged, Node::NULL));
        });
        section!(t, one_node_less, {
            new.nodes[3].destroy()?;
            check!(t, refusal(t, exec, new.graph)? == (UpdateResult::TopologyChanged, Node::NULL));
        });
        section!(t, one_edge_more, {
            new.graph.add_edges(&new.edges(&[(0, 3)]))?;
            check!(t, refusal(t, exec, new.graph)? == (UpdateResult::TopologyChanged, new.nodes[3]));
        });
        section!(t, another_type, {
            new.nodes[3].destroy()?;
            let memset = new.graph.add(&data.buffer.fill_with(1), &new.nodes[2..3])?;
            check!(t, refusal(t, exec, new.graph)? == (UpdateResult::NodeTypeChanged, memset));
        });
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// An update cannot turn a copy around.
    #[tags(core)]
    fn copy_direction(t: &Test) -> Outcome {
        let (host, device) = (Buffer::new(t, Place::Pinned, 64)?, Buffer::device(t, 64)?);
        let exec = Graph::chain([&device.copy_from(&host)])?.0.instantiate()?;
        let (reversed, [node]) = Graph::chain([&host.copy_from(&device)])?;
        check!(t, refusal(t, exec, reversed)? == (UpdateResult::ParametersChanged, node));
        exec.run()?;
        device.check(t, host.initial())
    }
);

case!(
    /// An update cannot move a kernel to another device.
    #[tags(parity, multigpu)]
    fn kernel_on_another_device(t: &Test) -> Outcome {
        let exec = Graph::chain([&*KERNEL.example(t)?])?.0.instantiate()?;
        let (moved, [node]) = t.on_peer(|| Graph::chain([&*KERNEL.example(t)?]))?;
        check!(t, refusal(t, exec, moved)? == (UpdateResult::UnsupportedFunctionChange, node));
        Ok(())
    }
);
