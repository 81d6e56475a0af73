use crate::prelude::*;

case!(
    /// A graph cannot be launched again while the memory from its last launch is still allocated.
    #[tags(parity)]
    fn relaunch_without_a_free(t: &Test) -> Outcome {
        let (graph, stream) = (Graph::new()?, Stream::new()?);
        let (_, address) = graph.allocate(256, &[])?;
        let exec = graph.instantiate()?;
        exec.run_in(stream)?;
        refused!(t, exec.launch(stream), InvalidValue);
        t.stop_if_failed()?;
        Ok(hipFree(address)?)
    }
);

case!(
    /// No node can be destroyed in a graph that has memory nodes.
    #[tags(parity)]
    fn destroy_a_node(t: &Test) -> Outcome {
        generate!(t, node = [row("allocation", 0), row("kernel", 1), row("free", 2)]);
        let graph = Graph::new()?;
        let (allocation, address) = graph.allocate(256, &[])?;
        let kernel = graph.add(&Kernel::Nothing.with(&[]), &[allocation])?;
        let nodes = [allocation, kernel, graph.add(&Free(address), &[kernel])?];
        refused!(t, nodes[node].destroy(), NotSupported);
        check!(t, graph.edges()?.len() == 2);
        Ok(())
    }
);

case!(
    /// An update cannot give an executable another graph's allocation.
    #[tags(parity)]
    fn update_with_another_allocation(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let capture = |n: u32| {
            stream.capture(|stream| {
                let address: Ptr = output(|address| hipMallocAsync(address, 256, stream))?;
                hipMemsetAsync(address, 7, 256, stream)?;
                hipFreeAsync(address, stream).and_then(|()| data.step(n).enqueue(stream))
            })
        };
        let (exec, second) = (capture(1)?.instantiate()?, capture(2)?);
        refused!(t, exec.update(second), GraphExecUpdateFailure);
        t.stop_if_failed()?;
        exec.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// Memory that a free node has freed cannot be freed again.
    #[tags(parity)]
    fn free_after_a_free_node(t: &Test) -> Outcome {
        let graph = Graph::new()?;
        let (allocation, address) = graph.allocate(256, &[])?;
        graph.add(&Free(address), &[allocation])?;
        graph.run()?;
        refused!(t, hipFree(address), InvalidValue);
        Ok(())
    }
);
