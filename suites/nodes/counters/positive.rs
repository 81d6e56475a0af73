use crate::prelude::*;

use GraphMemAttribute as Counter;

/// Larger than the pieces in which either vendor reserves memory.
const BLOCK: usize = 64 << 20;

/// Used and reserved now, then their peaks.
fn counters(device: i32) -> Result<[u64; 4]> {
    let read = |counter| graph_memory(device, counter);
    Ok([
        read(Counter::UsedMemCurrent)?,
        read(Counter::ReservedMemCurrent)?,
        read(Counter::UsedMemHigh)?,
        read(Counter::ReservedMemHigh)?,
    ])
}

/// Allocates a block and frees it, after `dependencies`. Returns the free node.
fn block(graph: Graph, dependencies: &[Node]) -> Result<Node> {
    let (allocation, address) = graph.allocate(BLOCK, dependencies)?;
    graph.add(&Free(address), &[allocation])
}

case!(
    /// The counters rise with a launch and fall with a trim. The peaks stay until they are reset.
    #[tags(core, smoke)]
    #[needs(MemoryMib(512))]
    fn follow_an_allocation(t: &Test) -> Outcome {
        let (device, graph, stream) = (t.device(), Graph::new()?, Stream::new()?);
        let (_, address) = graph.allocate(BLOCK, &[])?;
        let exec = graph.instantiate()?;
        exec.run()?;
        let risen = counters(device)?;
        check!(t, risen.iter().all(|&bytes| bytes >= BLOCK as u64));
        hipFreeAsync(address, stream)?;
        stream.synchronize()?;
        exec.destroy()?;
        hipDeviceGraphMemTrim(device)?;
        check!(t, counters(device)? == [0, 0, risen[2], risen[3]]);
        hipDeviceSetGraphMemAttribute(device, Counter::UsedMemHigh, &0)?;
        check!(t, counters(device)? == [0, 0, 0, risen[3]]);
        hipDeviceSetGraphMemAttribute(device, Counter::ReservedMemHigh, &0)?;
        check!(t, counters(device)? == [0; 4]);
        Ok(())
    }
);

case!(
    /// Any thread can trim what another thread's graph reserved.
    #[tags(core)]
    #[needs(MemoryMib(512))]
    fn trim_on_another_thread(t: &Test) -> Outcome {
        let (graph, stream) = (Graph::new()?, Stream::new()?);
        let (_, address) = graph.allocate(BLOCK, &[])?;
        let exec = graph.instantiate()?;
        exec.run()?;
        hipFreeAsync(address, stream)?;
        stream.synchronize()?;
        exec.destroy()?;
        Caller::Other.call(t, || call!(hipDeviceGraphMemTrim(t.device())))?;
        check!(t, counters(t.device())?[..2] == [0, 0]);
        Ok(())
    }
);

case!(
    /// One device's graphs do not count on another.
    #[tags(core, multigpu)]
    #[needs(MemoryMib(512))]
    fn are_per_device(t: &Test) -> Outcome {
        let (graph, before) = (Graph::new()?, counters(t.peer())?);
        block(graph, &[])?;
        graph.run()?;
        check!(t, counters(t.device())?[3] >= BLOCK as u64);
        check!(t, counters(t.peer())? == before);
        Ok(())
    }
);

case!(
    /// Blocks share physical memory when one is freed before the next is allocated, and not otherwise.
    #[tags(parity)]
    #[needs(MemoryMib(512))]
    fn reuse(t: &Test) -> Outcome {
        let (graph, stream, mut blocks) = (Graph::new()?, Stream::new()?, 1);
        section!(t, by_later_nodes, {
            block(graph, &[block(graph, &[])?])?;
            graph.run()?;
        });
        section!(t, by_later_launches, {
            block(graph, &[])?;
            let exec = graph.instantiate()?;
            (0..3).try_for_each(|_| exec.launch(stream))?;
        });
        section!(t, by_a_later_graph_in_the_stream, {
            for graph in [graph, Graph::new()?] {
                block(graph, &[])?;
                graph.instantiate()?.launch(stream)?;
            }
        });
        section!(t, by_a_later_graph_in_another_stream, {
            for graph in [graph, Graph::new()?] {
                block(graph, &[])?;
                graph.run()?;
            }
        });
        section!(t, not_while_both_live, {
            let (first, address) = graph.allocate(BLOCK, &[])?;
            graph.add(&Free(address), &[block(graph, &[first])?])?;
            graph.run()?;
            blocks = 2;
        });
        stream.synchronize()?;
        check!(t, graph_memory(t.device(), Counter::ReservedMemHigh)? as usize / BLOCK == blocks);
        Ok(())
    }
);

case!(
    /// Graphs that follow each other with blocks of different sizes reserve between the largest and the sum.
    #[tags(parity)]
    #[needs(MemoryMib(512))]
    fn blocks_of_different_sizes(t: &Test) -> Outcome {
        generate!(t, sizes = [row("falling", [3, 2, 1]), row("rising", [1, 2, 3])]);
        let (stream, mut execs) = (Stream::new()?, Vec::new());
        for size in sizes {
            let graph = Graph::new()?;
            let (allocation, address) = graph.allocate(size * BLOCK, &[])?;
            graph.add(&Free(address), &[allocation])?;
            execs.push(graph.instantiate()?);
        }
        execs.iter().try_for_each(|exec| exec.run_in(stream))?;
        let blocks = graph_memory(t.device(), Counter::ReservedMemHigh)? as usize / BLOCK;
        check!(t, blocks >= 3);
        check!(t, blocks <= 6);
        execs.into_iter().try_for_each(|exec| exec.destroy())?;
        hipDeviceGraphMemTrim(t.device())?;
        check!(t, counters(t.device())?[..2] == [0, 0]);
        Ok(())
    }
);
