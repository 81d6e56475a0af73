use crate::prelude::*;

/// A graph that allocates, fills with `value`, and returns the last node and the address.
fn allocating(graph: Graph, value: u8) -> Result<(Node, Memory)> {
    let (allocation, address) = graph.allocate(256, &[])?;
    let fill = MemsetParams { dst: address, elementSize: 1, width: 256, height: 1, pitch: 0, value: value.into() };
    Ok((graph.add(&fill, &[allocation])?, Memory::on_device_at(address, 256)))
}

fn download(memory: Memory, out: &Buffer) -> Copy1D {
    Copy1D { dst: out.ptr(), src: memory.start(), bytes: memory.size(), kind: MemcpyKind::DeviceToHost }
}

case!(
    /// The nodes between an allocation and its free can use the memory, in every launch.
    #[tags(core)]
    fn allocate_use_free(t: &Test) -> Outcome {
        let (graph, mut out) = (Graph::new()?, Buffer::new(t, Place::Pinned, 256)?);
        let (fill, memory) = allocating(graph, 7)?;
        let copy = graph.add(&download(memory, &out), &[fill])?;
        section!(t, runtime_free, tags(smoke), {
            graph.add(&Free(memory.start()), &[copy])?;
        });
        section!(t, driver_free, since(6, 3), {
            graph.add(&DrvFree(memory.start()), &[copy])?;
        });
        let exec = graph.instantiate()?;
        for _launch in 0..3 {
            out.refill(t)?;
            exec.run()?;
            out.check(t, &[7; 256])?;
        }
        Ok(())
    }
);

case!(
    /// Memory that a graph leaves allocated can be used, and then freed in any way, after which the graph can run again.
    #[tags(core)]
    fn freed_elsewhere(t: &Test) -> Outcome {
        let (graph, stream) = (Graph::new()?, Stream::new()?);
        let (_, memory) = allocating(graph, 7)?;
        let (exec, mut free): (_, Box<dyn Fn() -> Result>) =
            (graph.instantiate()?, Box::new(|| hipFree(memory.start())));
        section!(t, by_free, {});
        section!(t, by_free_async, {
            free = Box::new(|| hipFreeAsync(memory.start(), stream).and_then(|()| stream.synchronize()));
        });
        section!(t, by_another_graph, {
            let freeing = Graph::chain([&Free(memory.start())])?.0.instantiate()?;
            free = Box::new(move || freeing.run());
        });
        for _launch in 0..2 {
            exec.run()?;
            check!(t, memory.read()? == [7; 256]);
            free()?;
        }
        Ok(())
    }
);

fn relaunches_without_freeing(t: &Test, instantiate: fn(Graph, u64) -> Result<Exec>) -> Outcome {
    let graph = Graph::new()?;
    let (_, memory) = allocating(graph, 7)?;
    let exec = instantiate(graph, InstantiateFlag::AutoFreeOnLaunch.0.into())?;
    for _launch in 0..20 {
        exec.run()?;
        check!(t, memory.read()? == [7; 256]);
    }
    Ok(call!(hipFree(memory.start()))?)
}

case!(
    /// With the auto-free flag, a graph that never frees can be launched again.
    #[tags(core)]
    fn auto_free(t: &Test) -> Outcome {
        relaunches_without_freeing(t, Graph::instantiate_with_flags)
    }
);

case!(
    /// The auto-free flag works among an instantiation's parameters too.
    #[tags(core)]
    #[since(6, 2)]
    fn auto_free_by_params(t: &Test) -> Outcome {
        relaunches_without_freeing(t, Graph::instantiate_with_params)
    }
);

case!(
    /// A captured allocation that is not freed outlives its graph and its executable.
    #[tags(core)]
    fn outlives_its_graph(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Global)?;
        let address: Ptr = output(|address| hipMallocAsync(address, 256, stream))?;
        hipMemsetAsync(address, 7, 256, stream)?;
        let graph = stream.end_capture()?;
        let exec = graph.instantiate()?;
        exec.run()?;
        exec.destroy()?;
        graph.destroy()?;
        check!(t, Memory::on_device_at(address, 256).read()? == [7; 256]);
        hipFree(address)?;
        Ok(())
    }
);

case!(
    /// A captured allocation and its free become nodes.
    #[tags(core)]
    fn captured(t: &Test) -> Outcome {
        let (stream, out) = (Stream::new()?, Buffer::new(t, Place::Pinned, 256)?);
        stream.begin_capture(CaptureMode::Global)?;
        let address: Ptr = output(|address| hipMallocAsync(address, 256, stream))?;
        hipMemsetAsync(address, 7, 256, stream)?;
        download(Memory::on_device_at(address, 256), &out).enqueue(stream)?;
        hipFreeAsync(address, stream)?;
        let graph = stream.end_capture()?;
        check!(t, graph.node_types()? == [NodeType::Memcpy, NodeType::Memset, NodeType::MemAlloc, NodeType::MemFree]);
        graph.run()?;
        out.check(t, &[7; 256])
    }
);

case!(
    /// From 7.0, freeing null in a stream does nothing.
    #[tags(core)]
    #[since(7, 0)]
    fn free_null_async(t: &Test) -> Outcome {
        accepted!(t, hipFreeAsync(NULL, Stream::new()?));
        Ok(())
    }
);

case!(
    /// The getters return the size, the place and the address.
    #[tags(core)]
    fn get_params(t: &Test) -> Outcome {
        let graph = Graph::new()?;
        let (allocation, dptr) = graph.allocate(1000, &[])?;
        let found = allocation.alloc_params()?;
        check!(t, (found.bytesize, found.dptr, found.accessDescCount) == (1000, dptr, 0));
        check!(
            t,
            (found.poolProps.allocType, found.poolProps.location)
                == (AllocationType::Pinned, PoolProps::on(t.device()).location)
        );
        let free = graph.add(&Free(dptr), &[allocation])?;
        check!(t, free.freed_address()? == dptr);
        check!(t, [allocation.dependents()?, free.dependencies()?] == [[free], [allocation]]);
        Ok(())
    }
);

case!(
    /// A graph can hold many allocations at once, of odd and of large sizes, and each keeps its own bytes.
    #[tags(core)]
    fn many_allocations(t: &Test) -> Outcome {
        let (graph, out, mut last) = (Graph::new()?, Buffer::device(t, 12)?, Vec::new());
        let mut ends = Vec::new();
        for (value, bytes) in (0..12).zip([1, 61, 4097, (5 << 20) + 1].into_iter().cycle()) {
            let (allocation, start) = graph.allocate(bytes, &last)?;
            last = vec![graph.add(&MemsetParams { dst: start, width: bytes, ..out.fill_with(value) }, &[allocation])?];
            ends.push((start, start + (bytes - 1)));
        }
        for (index, (start, src)) in ends.into_iter().enumerate() {
            let copy = graph
                .add(&Copy1D { dst: out.ptr() + index, src, bytes: 1, kind: MemcpyKind::DeviceToDevice }, &last)?;
            last = vec![graph.add(&Free(start), &[copy])?];
        }
        graph.run()?;
        out.check(t, &Vec::from_iter(0..12))
    }
);

case!(
    /// The getter returns each of the pool's properties as it was given.
    #[tags(core)]
    fn pool_properties(t: &Test) -> Outcome {
        let given = AllocParams::new(t.device(), 64);
        check!(t, Graph::new()?.add(&given, &[])?.alloc_params()?.poolProps == given.poolProps);
        Ok(())
    }
);

case!(
    /// The getter returns the list of devices that were given access.
    #[tags(core)]
    fn access_list(t: &Test) -> Outcome {
        let given = AccessDesc { location: PoolProps::on(t.device()).location, flags: 3 };
        let params = AllocParams { accessDescs: &given, accessDescCount: 1, ..AllocParams::new(t.device(), 64) };
        let found = Graph::new()?.add(&params, &[])?.alloc_params()?;
        require!(t, found.accessDescCount == 1);
        check!(t, found.accessDescs.read() == given);
        Ok(())
    }
);

case!(
    /// The getter names the device that the memory is on, whichever is current.
    #[tags(core, multigpu)]
    fn pool_on_another_device(t: &Test) -> Outcome {
        for device in [t.device(), t.peer()] {
            subcase!(t, "device {device}", {
                let given = AllocParams::new(device, 64);
                check!(t, Graph::new()?.add(&given, &[])?.alloc_params()?.poolProps == given.poolProps);
            });
        }
        Ok(())
    }
);

case!(
    /// Host or uncached memory need not be supported. An allocation of it then adds no node, and otherwise can be used.
    #[tags(parity)]
    fn of_another_sort(t: &Test) -> Outcome {
        let (data, graph, mut params) = (Words::new(t)?, Graph::new()?, AllocParams::new(t.device(), Words::BYTES));
        section!(t, on_the_host, {
            params.poolProps.location = Location { r#type: LocationType::Host, id: 0 };
        });
        section!(t, uncached, {
            params.poolProps.allocType = AllocationType::Uncached;
        });
        let Ok(allocation) = output(|node| hipGraphAddMemAllocNode(node, graph, NULL, 0, &mut params)) else {
            check!(t, graph.nodes()?.is_empty());
            return Ok(());
        };
        let fill = MemsetParams { dst: params.dptr, ..data.buffer.fill_with(7) };
        let read = graph.add(&data.fold(params.dptr), &[graph.add(&fill, &[allocation])?])?;
        graph.add(&Free(params.dptr), &[read])?;
        graph.run()?;
        data.check_folds(t, &[[7; Words::BYTES]])
    }
);

case!(
    /// On either device, a copy node brings what its own graph has allocated to the host.
    #[tags(core, multigpu)]
    fn is_copied_on_each_device(t: &Test) -> Outcome {
        for device in [t.device(), t.peer()] {
            set_device(device)?;
            let (out, graph) = (Buffer::new(t, Place::Pinned, 100)?, Graph::new()?);
            let (allocation, address) = graph.allocate(100, &[])?;
            let fill = graph.add(&MemsetParams { dst: address, ..out.fill_with(7) }, &[allocation])?;
            let copy = Copy1D { dst: out.ptr(), src: address, bytes: 100, kind: MemcpyKind::DeviceToHost };
            graph.add(&Free(address), &[graph.add(&copy, &[fill])?])?;
            graph.run()?;
            out.check(t, &[7; 100])?;
        }
        Ok(set_device(t.device())?)
    }
);
