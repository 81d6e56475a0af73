use crate::prelude::*;

/// Makes the only node of a graph in one way, from work that every way can take.
type Maker = fn(&dyn Work, &dyn Enqueue, NodeParams) -> Result<(Graph, Node)>;

fn only_node(graph: Graph) -> Result<(Graph, Node)> {
    graph.nodes().map(|nodes| (graph, nodes[0]))
}

fn captured(work: &dyn Enqueue) -> Result<Graph> {
    Stream::new()?.capture(|stream| work.enqueue(stream))
}

const MAKERS: [Row<Maker>; 5] = [
    row("adder", |work, _, _| only_node(Graph::chain([work])?.0)),
    row::<Maker>("generic_adder", |_, _, generic| only_node(Graph::chain([&generic])?.0)).since(6, 2),
    row("capture", |_, work, _| only_node(captured(work)?)),
    row("clone", |work, _, _| only_node(Graph::chain([work])?.0.duplicate()?)),
    row("clone_of_a_capture", |_, work, _| only_node(captured(work)?.duplicate()?)),
];

fn make<W: Work + Enqueue>(maker: Maker, work: W) -> Result<(Graph, Node)> {
    maker(&work, &work, work.generic())
}

/// Gives a node other work, and returns an executable that should do it.
type Changer = fn(Graph, Node, &dyn Work) -> Result<Exec>;

const CHANGERS: [Row<Changer>; 3] = [
    row("setter", |graph, node, work| work.set(node).and_then(|()| graph.instantiate())),
    row("exec_setter", |graph, node, work| graph.instantiate().and_then(|exec| work.set_in(exec, node).map(|()| exec))),
    row("update", |graph, _, work| {
        graph.instantiate().and_then(|exec| exec.update(Graph::chain([work])?.0).map(|_| exec))
    }),
];

case!(
    /// However a kernel, memset or host node was made, its getter returns what it was given.
    #[tags(core)]
    fn read(t: &Test) -> Outcome {
        generate!(t, by = MAKERS);
        let buffer = Buffer::device(t, 1024)?;
        section!(t, kernel, {
            let given = KernelParams { gridDim: Dim3::new(2, 3, 4), sharedMemBytes: 96, ..step_at(buffer.ptr(), 5) };
            let found = make(by, given)?.1.kernel_params()?;
            check!(t, KernelParams { kernelParams: given.kernelParams, ..found } == given);
            check!(t, found.read_arguments(Kernel::Affine) == given.read_arguments(Kernel::Affine));
        });
        section!(t, memset, {
            let given = MemsetParams { width: 37, height: 5, pitch: 128, ..buffer.fill_with(7) };
            check!(t, make(by, given)?.1.memset_params()? == given);
        });
        section!(t, host, {
            let given = HostLog::default().entry(1);
            check!(t, make(by, given)?.1.host_params()? == given);
        });
        section!(t, record, since(6, 4), {
            let event = Event::new()?;
            check!(t, make(by, Record(event))?.1.recorded_event()? == event);
        });
        Ok(())
    }
);

case!(
    /// However a kernel, memset or host node was made, each function that changes such nodes can change it.
    #[tags(core)]
    fn changed(t: &Test) -> Outcome {
        generate!(t, by = MAKERS, through = CHANGERS);
        let (spared, log, mut new) = (Words::new(t)?, HostLog::default(), KERNEL.example(t)?);
        let mut made = make(by, spared.step(1))?;
        section!(t, kernel, {});
        section!(t, memset, {
            (made, new) = (make(by, spared.buffer.fill_with(7))?, MEMSET.example(t)?);
        });
        section!(t, memset_in_driver_form, since(6, 3), {
            (made, new) = (make(by, spared.buffer.fill_with(7))?, DRV_MEMSET.example(t)?);
        });
        section!(t, host, {
            (made, new) = (make(by, log.entry(1))?, HOST.example(t)?);
        });
        through(made.0, made.1, &*new)?.run()?;
        check!(t, log.entries().is_empty());
        spared.check_steps(t, &[])?;
        new.check(t, true)
    }
);

/// One form of a copy between two device buffers.
type Form = fn(&BoxCopy) -> Result<Box<dyn Work>>;

const FORMS: [Row<Form>; 3] = [
    row("linear", |copy| Ok(Box::new(copy.dst.copy_from(&copy.src)))),
    row("runtime", |copy| Ok(Box::new(copy.runtime()))),
    row::<Form>("driver", |copy| Ok(Box::new(InContext(copy.drv(), Context::current()?)))).since(6, 3),
];

type CopyMaker = fn(&BoxCopy) -> Result<Graph>;

fn added(work: &dyn Work) -> Result<Graph> {
    Graph::chain([work]).map(|(graph, _)| graph)
}

const COPY_MAKERS: [Row<CopyMaker>; 7] = [
    row("linear_adder", |copy| added(&copy.dst.copy_from(&copy.src))),
    row("runtime_adder", |copy| added(&copy.runtime())),
    row::<CopyMaker>("driver_adder", |copy| added(&InContext(copy.drv(), Context::current()?))).since(6, 1),
    row::<CopyMaker>("generic_adder", |copy| added(&copy.runtime().generic())).since(6, 2),
    row("linear_capture", |copy| captured(&copy.dst.copy_from(&copy.src))),
    row("runtime_capture", |copy| captured(&copy.runtime())),
    row("clone_of_a_linear_capture", |copy| captured(&copy.dst.copy_from(&copy.src))?.duplicate()),
];

fn one_row(t: &Test) -> Result<BoxCopy> {
    BoxCopy::new(t, Place::Device, Place::Device, ONE_ROW)
}

case!(
    /// However a copy node was made, both getters describe its copy.
    #[tags(parity)]
    fn copy_read(t: &Test) -> Outcome {
        generate!(t, by = COPY_MAKERS);
        let copy = one_row(t)?;
        let (node, wanted) = (only_node(by(&copy)?)?.1, (copy.src.ptr(), copy.dst.ptr(), ONE_ROW.extent));
        section!(t, runtime_getter, {
            let found = node.copy_params()?;
            check!(t, (found.srcPtr.ptr, found.dstPtr.ptr, found.extent) == wanted);
        });
        section!(t, driver_getter, since(6, 3), {
            let found = node.drv_copy_params()?;
            check!(
                t,
                (found.srcDevice, found.dstDevice, Extent::new(found.WidthInBytes, found.Height, found.Depth))
                    == wanted
            );
        });
        Ok(())
    }
);

case!(
    /// However a copy node was made, it can be given a copy in each form.
    #[tags(parity)]
    fn copy_changed(t: &Test) -> Outcome {
        generate!(t, by = COPY_MAKERS, to = FORMS, through = CHANGERS);
        let (old, new) = (one_row(t)?, one_row(t)?);
        let (graph, node) = only_node(by(&old)?)?;
        through(graph, node, &*to(&new)?)?.run()?;
        old.dst.check_untouched(t)?;
        new.check_done(t)
    }
);

case!(
    /// However a node was made, it can be destroyed, and then does not run.
    #[tags(core)]
    fn destroyed(t: &Test) -> Outcome {
        generate!(t, by = MAKERS);
        let data = Words::new(t)?;
        let (graph, node) = make(by, data.step(1))?;
        graph.add(&data.step(2), &[node])?;
        node.destroy()?;
        graph.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// A kernel node's attributes go with it into a clone and into a parent.
    #[tags(parity)]
    fn attributes_are_carried(t: &Test) -> Outcome {
        let (mut graph, [node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        node.set_attribute(AttributeId::Cooperative, 1)?;
        section!(t, cloned, {
            graph = graph.duplicate()?;
        });
        section!(t, embedded, {
            graph = Graph::new()?.add(&Child(graph), &[])?.child()?;
        });
        section!(t, given_other_work, {
            Words::new(t)?.step(1).set(node)?;
        });
        check!(t, only_node(graph)?.1.attribute::<i32>(AttributeId::Cooperative)? == 1);
        Ok(())
    }
);
