use crate::prelude::*;

case!(
    /// The generic functions add and change each kind of node as its own functions do.
    #[tags(core)]
    #[since(6, 2)]
    fn does_the_work(t: &Test) -> Outcome {
        generate!(t, kind = GENERIC_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (graph, [mut node]) = Graph::chain([&old.generic()])?;
        check!(t, node.kind()? == kind.node_type);
        section!(t, add, {
            node.destroy()?;
            node = graph.add(&new.generic(), &[])?;
            graph.run()?;
        });
        section!(t, set, since(6, 3), {
            new.generic().set(node)?;
            graph.run()?;
        });
        section!(t, exec_set, since(6, 3), {
            let exec = graph.instantiate()?;
            new.generic().set_in(exec, node)?;
            exec.run()?;
        });
        check!(t, graph.nodes()? == [node]);
        old.check(t, false)?;
        new.check(t, true)
    }
);

case!(
    /// The generic adder returns an allocation's address in its parameters, and can free it.
    #[tags(core, smoke)]
    #[since(6, 2)]
    fn allocates(t: &Test) -> Outcome {
        let (graph, out) = (Graph::new()?, Buffer::new(t, Place::Pinned, 64)?);
        let mut params = AllocParams::new(t.device(), 64).generic();
        let allocation: Node = output(|node| hipGraphAddNode(node, graph, NULL, 0, &mut params))?;
        let address = params.member::<AllocParams>().dptr;
        let fill = graph.add(&MemsetParams { dst: address, ..out.fill_with(7) }, &[allocation])?;
        let copy =
            graph.add(&Copy1D { dst: out.ptr(), src: address, bytes: 64, kind: MemcpyKind::DeviceToHost }, &[fill])?;
        graph.add(&Free(address).generic(), &[copy])?;
        graph.run()?;
        out.check(t, &[7; 64])
    }
);

case!(
    /// The getter returns the size, the pool and the access list that the generic adder was given.
    #[tags(parity, multigpu)]
    #[since(6, 2)]
    fn allocation_params(t: &Test) -> Outcome {
        for device in [t.device(), t.peer()] {
            subcase!(t, "device {device}", {
                let access = AccessDesc { location: PoolProps::on(device).location, flags: 3 };
                let given = AllocParams { accessDescs: &access, accessDescCount: 1, ..AllocParams::new(device, 1000) };
                let graph = Graph::new()?;
                let node: Node = output(|node| hipGraphAddNode(node, graph, NULL, 0, &mut given.generic()))?;
                let found = node.alloc_params()?;
                require!(t, (found.bytesize, found.poolProps, found.accessDescCount) == (1000, given.poolProps, 1));
                check!(t, found.accessDescs.read() == access);
            });
        }
        Ok(())
    }
);

case!(
    /// The generic adder makes an empty node too, which has no parameters.
    #[tags(parity)]
    fn empty(t: &Test) -> Outcome {
        let (_, [node]) = Graph::chain([&Empty.generic()])?;
        check!(t, node.kind()? == NodeType::Empty);
        Ok(())
    }
);

case!(
    /// The generic setter of an executable leaves the graph's own node alone.
    #[tags(core)]
    #[since(6, 3)]
    fn exec_set_spares_the_graph(t: &Test) -> Outcome {
        generate!(t, kind = GENERIC_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (graph, [node]) = Graph::chain([&*old])?;
        new.generic().set_in(graph.instantiate()?, node)?;
        graph.run()?;
        old.check(t, true)?;
        new.check(t, false)
    }
);

case!(
    /// The generic setter can give a child node a graph with more nodes than it had.
    #[tags(parity)]
    #[since(6, 3)]
    fn sets_a_larger_child(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (small, large) = (Graph::chain([&data.step(1)])?.0, Graph::chain([&data.step(2), &data.step(3)])?.0);
        let (graph, [node]) = Graph::chain([&Child(small)])?;
        Child(large).generic().set(node)?;
        graph.run()?;
        data.check_steps(t, &[2, 3])
    }
);

case!(
    /// The generic adder gives a node of any kind its dependencies.
    #[tags(parity)]
    #[since(6, 2)]
    fn keeps_the_dependencies(t: &Test) -> Outcome {
        generate!(t, kind = [GENERIC_KINDS, &rows!(ORDERED_KINDS, wait)].concat());
        let (graph, before) = Graph::chain([&Empty, &Empty])?;
        let node = graph.add(&kind.example(t)?.generic(), &before)?;
        check!(t, node.dependencies()? == Topology::new(&before, &[]).nodes);
        Ok(())
    }
);
