use crate::prelude::*;

type Mistake = (fn(&mut AllocParams, &Test), Error);

const MISTAKES: [Row<Mistake>; 6] = [
    row("allocation_type", (|it, _| it.poolProps.allocType = AllocationType::Invalid, Error::InvalidValue)),
    row("location_type", (|it, _| it.poolProps.location.r#type = LocationType::Invalid, Error::InvalidValue)),
    row("negative_device", (|it, _| it.poolProps.location.id = -1, Error::InvalidValue)),
    row("device_past_the_last", (|it, t| it.poolProps.location.id = t.device_count(), Error::InvalidValue)),
    row::<Mistake>("impossible_size", (|it, _| it.bytesize = 1 << 60, Error::OutOfMemory)).tags(&[Tag::parity]),
    row::<Mistake>(
        "more_descriptors_than_devices",
        (|it, t| it.accessDescCount = t.device_count() as usize + 1, Error::InvalidValue),
    )
    .tags(&[Tag::parity]),
];

case!(
    /// An allocation that cannot be made is refused when it is added.
    #[tags(core)]
    fn invalid_allocation(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let mut params = AllocParams::new(t.device(), 256);
        let access = vec![AccessDesc { location: params.poolProps.location, flags: 3 }; t.device_count() as usize + 1];
        (params.accessDescs, params.accessDescCount) = (access.as_ptr(), 1);
        let (graph, [node]) = Graph::chain([&params])?;
        mistake.0(&mut params, t);
        refused!(t, graph.add(&params, &[]), code = mistake.1);
        check!(t, graph.nodes()? == [node]);
        Ok(())
    }
);

case!(
    /// A free node takes only the address of an allocation node, once.
    #[tags(parity)]
    fn invalid_free(t: &Test) -> Outcome {
        generate!(t, form = [row("runtime", false), row("driver", true).since(6, 3)]);
        let graph = Graph::new()?;
        let (allocation, mut address) = graph.allocate(256, &[])?;
        let free = |address| {
            if form { graph.add(&DrvFree(address), &[allocation]) } else { graph.add(&Free(address), &[allocation]) }
        };
        free(address)?;
        section!(t, wild_address, tags(core), {
            address = Ptr(0x1234);
        });
        section!(t, plain_allocation, {
            address = Memory::new(Place::Device, 256)?.start();
        });
        section!(t, second_free, {});
        refused!(t, free(address), InvalidValue);
        Ok(())
    }
);

case!(
    /// A graph with memory nodes has one executable at a time, and can be neither copied nor cut.
    #[tags(parity)]
    fn restrictions(t: &Test) -> Outcome {
        let graph = Graph::new()?;
        let (allocation, address) = graph.allocate(256, &[])?;
        let free = graph.add(&Free(address), &[allocation])?;
        section!(t, second_executable, tags(core), {
            graph.instantiate()?;
            refused!(t, graph.instantiate(), NotSupported);
        });
        section!(t, clone, {
            refused!(t, graph.duplicate(), NotSupported);
        });
        section!(t, embed, {
            let parent = Graph::new()?;
            refused!(t, parent.add(&Child(graph), &[]), NotSupported);
        });
        section!(t, remove_an_edge, {
            refused!(t, graph.remove_edges(&[(allocation, free)]), NotSupported);
        });
        check!(t, graph.edges()? == [(allocation, free)]);
        Ok(())
    }
);

case!(
    /// A launch that needs more memory than the device has says so.
    #[tags(parity, hazard)]
    #[needs(Emulation, Solitude)]
    fn out_of_memory_at_launch(t: &Test) -> Outcome {
        let (graph, stream, half) = (Graph::new()?, Stream::new()?, t.limits().memory_bytes / 2);
        (0..3).try_for_each(|_| graph.allocate(half, &[]).map(drop))?;
        let exec = graph.instantiate()?;
        refused!(t, exec.launch(stream), OutOfMemory);
        Ok(())
    }
);

case!(
    /// The generic adder too makes a free node only for the address of an allocation node.
    #[tags(parity)]
    #[since(6, 2)]
    fn invalid_generic_free(t: &Test) -> Outcome {
        let (graph, plain) = (Graph::new()?, Memory::new(Place::Device, 256)?);
        let mut params = NodeParams::new(NodeType::MemFree, plain.start());
        refused!(t, hipGraphAddNode(&mut Node::default(), graph, NULL, 0, &mut params), InvalidValue);
        check!(t, graph.nodes()?.is_empty());
        Ok(())
    }
);
