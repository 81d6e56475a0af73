use crate::prelude::*;

const BYTES: usize = 256;

/// Makes a graph that allocates, and returns it with the address.
type Allocator = fn(&Test) -> Result<(Graph, Ptr)>;

const ALLOCATORS: [Row<Allocator>; 3] = [
    row("node", |_| Graph::new().and_then(|graph| Ok((graph, graph.allocate(BYTES, &[])?.1)))),
    row::<Allocator>("generic_node", |t| {
        let (graph, [node]) = Graph::chain([&AllocParams::new(t.device(), BYTES).generic()])?;
        Ok((graph, node.alloc_params()?.dptr))
    })
    .since(6, 2),
    row("capture", |_| {
        let mut address = Ptr::NULL;
        let graph = Stream::new()?.capture(|stream| call!(hipMallocAsync(&mut address, BYTES, stream)))?;
        Ok((graph, address))
    }),
];

/// Adds a free node to a graph, after some nodes.
type FreeNode = fn(Graph, &[Node], Ptr) -> Result;

const FREE_NODES: [Row<FreeNode>; 4] = [
    row("node", |graph, after, address| graph.add(&Free(address), after).map(drop)),
    row::<FreeNode>("driver_node", |graph, after, address| graph.add(&DrvFree(address), after).map(drop)).since(6, 3),
    row::<FreeNode>("generic_node", |graph, after, address| graph.add(&Free(address).generic(), after).map(drop))
        .since(6, 2),
    row::<FreeNode>("capture", |graph, after, address| {
        let stream = Stream::new()?;
        stream.begin_capture_into(graph, after, CaptureMode::Global)?;
        call!(hipFreeAsync(address, stream))?;
        stream.end_capture().map(drop)
    })
    .since(6, 2),
];

fn fill(dst: Ptr, value: u32) -> MemsetParams {
    MemsetParams { dst, elementSize: 1, width: BYTES, height: 1, pitch: 0, value }
}

fn download(src: Ptr, out: &Buffer) -> Copy1D {
    Copy1D { dst: out.ptr(), src, bytes: BYTES, kind: MemcpyKind::DeviceToHost }
}

/// An executable that allocates and fills with `value`, with its graph and the memory.
fn filling(t: &Test, allocate: Allocator, value: u32, flags: u64) -> Result<(Exec, Graph, Memory)> {
    let (graph, address) = allocate(t)?;
    graph.add(&fill(address, value), &graph.nodes()?)?;
    Ok((graph.instantiate_with_flags(flags)?, graph, Memory::on_device_at(address, BYTES)))
}

#[track_caller]
fn check_nothing_is_in_use(t: &Test) -> Outcome {
    synchronize_device()?;
    call!(hipDeviceGraphMemTrim(t.device()))?;
    check!(t, graph_memory(t.device(), GraphMemAttribute::UsedMemCurrent)? == 0);
    Ok(())
}

case!(
    /// However memory was allocated, each kind of free node in the same graph frees it, after the slow work on it.
    #[tags(core)]
    fn freed_in_its_graph(t: &Test) -> Outcome {
        generate!(t, allocated = ALLOCATORS, freed = FREE_NODES);
        let ((graph, address), out) = (allocated(t)?, Buffer::new(t, Place::Pinned, BYTES)?);
        let work: [&dyn Work; 3] = [&fill(address, 7), &delay()?, &download(address, &out)];
        let last =
            work.into_iter().try_fold(graph.nodes()?, |after, work| graph.add(work, &after).map(|node| vec![node]))?;
        freed(graph, &last, address)?;
        let exec = graph.instantiate()?;
        for _launch in 0..2 {
            exec.run()?;
            out.check(t, &[7; BYTES])?;
            out.restore()?;
        }
        exec.destroy()?;
        check_nothing_is_in_use(t)
    }
);

case!(
    /// However memory was allocated, another graph can read it and free it with each kind of free node.
    #[tags(core)]
    fn freed_in_another_graph(t: &Test) -> Outcome {
        generate!(t, allocated = ALLOCATORS, freed = FREE_NODES);
        let ((first, _, memory), out, stream) =
            (filling(t, allocated, 7, 0)?, Buffer::new(t, Place::Pinned, BYTES)?, Stream::new()?);
        let (graph, [read]) = Graph::chain([&download(memory.start(), &out)])?;
        freed(graph, &[read], memory.start())?;
        let second = graph.instantiate()?;
        first.launch(stream)?;
        second.run_in(stream)?;
        out.check(t, &[7; BYTES])?;
        [first, second].into_iter().try_for_each(Exec::destroy)?;
        check_nothing_is_in_use(t)
    }
);

case!(
    /// Memory that is not freed keeps its contents when its graph and executable are gone, until a call frees it.
    #[tags(core)]
    fn outlives_graph_and_executable(t: &Test) -> Outcome {
        generate!(t, allocated = ALLOCATORS);
        let ((exec, graph, memory), stream) = (filling(t, allocated, 7, 0)?, Stream::new()?);
        exec.run()?;
        exec.destroy()?;
        graph.destroy()?;
        hipDeviceGraphMemTrim(t.device())?;
        check!(t, graph_memory(t.device(), GraphMemAttribute::UsedMemCurrent)? >= BYTES as u64);
        check!(t, memory.read()? == [7; BYTES]);
        section!(t, free, {
            hipFree(memory.start())?;
        });
        section!(t, free_async, {
            hipFreeAsync(memory.start(), stream)?;
        });
        check_nothing_is_in_use(t)
    }
);

case!(
    /// An executable that frees on launch frees its own memory, and no other graph's.
    #[tags(core)]
    fn auto_free_spares_other_graphs(t: &Test) -> Outcome {
        generate!(t, allocated = ALLOCATORS);
        let (kept, _, theirs) = filling(t, allocated, 7, 0)?;
        let (freeing, _, own) = filling(t, allocated, 9, InstantiateFlag::AutoFreeOnLaunch.0.into())?;
        kept.run()?;
        (0..3).try_for_each(|_| freeing.run())?;
        require!(t, theirs.read()? == [7; BYTES]);
        check!(t, own.read()? == [9; BYTES]);
        [theirs, own].into_iter().try_for_each(|memory| hipFree(memory.start()))?;
        Ok(())
    }
);

case!(
    /// Allocations on parallel branches do not share memory, though each branch frees its own.
    #[tags(core)]
    fn branches_do_not_share(t: &Test) -> Outcome {
        let (graph, mut outs) = (Graph::new()?, Vec::new());
        let root = graph.add(&Empty, &[])?;
        for value in 1..=3 {
            let ((allocation, address), out) = (graph.allocate(BYTES, &[root])?, Buffer::new(t, Place::Pinned, BYTES)?);
            let work: [&dyn Work; 4] = [&fill(address, value), &delay()?, &download(address, &out), &Free(address)];
            work.into_iter().try_fold(allocation, |last, work| graph.add(work, &[last]))?;
            outs.push((out, value as u8));
        }
        graph.run()?;
        synchronize_device()?;
        outs.iter().try_for_each(|(out, value)| out.check(t, &[*value; BYTES]))
    }
);

case!(
    /// A graph with memory nodes can be instantiated again once its executable is destroyed.
    #[tags(parity)]
    fn instantiated_again(t: &Test) -> Outcome {
        let (graph, data) = (Graph::new()?, Words::new(t)?);
        let (allocation, address) = graph.allocate(BYTES, &[])?;
        graph.add(&Free(address), &[graph.add(&data.step(1), &[allocation])?])?;
        graph.instantiate()?.destroy()?;
        graph.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// Graphs that could share physical memory keep their own while two threads launch them at once.
    #[tags(parity)]
    fn launched_at_once(t: &Test) -> Outcome {
        let outputs = [Buffer::device(t, 4096)?, Buffer::device(t, 4096)?];
        let mut launches = Vec::new();
        for (output, value) in outputs.iter().zip([7, 9]) {
            let graph = Graph::new()?;
            let (allocation, address) = graph.allocate(4096, &[])?;
            let filled = graph.add(&MemsetParams { dst: address, ..output.fill_with(value) }, &[allocation])?;
            let copy = Copy1D { src: address, ..output.copy_from(output) };
            graph.add(&Free(address), &[graph.add(&copy, &[graph.add(&delay()?, &[filled])?])?])?;
            let (exec, stream) = (graph.instantiate()?, Stream::new()?);
            exec.run_in(stream)?;
            output.restore()?;
            launches.push((exec, stream));
        }
        t.in_parallel(2, |index| Ok(hipGraphLaunch(launches[index].0, launches[index].1)?))?;
        synchronize_device()?;
        outputs.iter().zip([7, 9]).try_for_each(|(output, value)| output.check_filled(t, &output.fill_with(value)))
    }
);
