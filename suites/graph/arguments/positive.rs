use crate::prelude::*;

/// Gives a node's work to a new executable in one way, and calls `forget` as soon as that call has returned.
type Handover = fn(KernelParams, &dyn Fn()) -> Result<Exec>;

fn placeholder() -> Result<(Graph, [Node; 1])> {
    Graph::chain([&Kernel::Nothing.with(&[])])
}

fn by_add(work: &dyn Work, forget: &dyn Fn()) -> Result<Exec> {
    Graph::chain([work]).inspect(|_| forget())?.0.instantiate()
}

fn by_set(work: &dyn Work, forget: &dyn Fn()) -> Result<Exec> {
    let (graph, [node]) = placeholder()?;
    work.set(node).inspect(|()| forget()).and_then(|()| graph.instantiate())
}

fn by_exec_set(work: &dyn Work, forget: &dyn Fn()) -> Result<Exec> {
    let (graph, [node]) = placeholder()?;
    let exec = graph.instantiate()?;
    work.set_in(exec, node).inspect(|()| forget()).map(|()| exec)
}

const HANDOVERS: [Row<Handover>; 7] = [
    row("add", |it, forget| by_add(&it, forget)),
    row("set", |it, forget| by_set(&it, forget)),
    row("exec_set", |it, forget| by_exec_set(&it, forget)),
    row::<Handover>("generic_add", |it, forget| by_add(&it.generic(), forget)).since(6, 2),
    row::<Handover>("generic_set", |it, forget| by_set(&it.generic(), forget)).since(6, 3),
    row("update", |it, forget| {
        let (exec, (graph, _)) = (placeholder()?.0.instantiate()?, Graph::chain([&it])?);
        forget();
        exec.update(graph).and_then(|_| graph.destroy()).map(|()| exec)
    }),
    row("clone", |it, forget| {
        let (graph, _) = Graph::chain([&it]).inspect(|_| forget())?;
        graph.duplicate().and_then(|clone| graph.destroy().map(|()| clone))?.instantiate()
    }),
];

case!(
    /// A kernel's arguments are copied by the call that takes them, whatever their size and form.
    #[tags(parity)]
    fn kernel_arguments_are_copied(t: &Test) -> Outcome {
        generate!(t, by = HANDOVERS);
        let out = Buffer::device(t, 4 * BULK_WORDS)?;
        let (mut launch, mut written) = echo(out.ptr());
        section!(t, mixed, {});
        section!(t, large, {
            let words: [u32; BULK_WORDS] = std::array::from_fn(|index| 7 * index as u32);
            (launch, written) = (Kernel::Bulk.with(&[&out.ptr(), &words]), to_bytes(&words));
        });
        section!(t, packed, tags(amd), {
            launch = launch.with_extra(Kernel::Echo);
        });
        by(launch, &|| launch.wipe_arguments())?.run()?;
        out.check_prefix(t, &written)
    }
);

case!(
    /// One set of variables can serve for many nodes, in several graphs, each of which keeps the values that it got.
    #[tags(core)]
    fn variables_are_reused(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let step = data.step(0);
        let with_value = |n: u32| step.kernelParams.add(3).read().as_raw::<u32>().write(n);
        let mut graphs = Vec::new();
        for values in [0..150, 150..300] {
            section!(t, added, tags(parity), {
                graphs.push(
                    Dag::chain(150).shape().build(|index| (with_value(values.start + index as u32), step).1)?.graph,
                );
            });
            section!(t, captured, {
                graphs
                    .push(stream.capture(|_| values.clone().map(with_value).try_for_each(|()| step.enqueue(stream)))?);
            });
        }
        let execs = graphs.into_iter().map(Graph::instantiate).collect::<Result<Vec<_>>>()?;
        execs.into_iter().try_for_each(Exec::run)?;
        data.check_steps(t, &(0..300).collect::<Vec<_>>())
    }
);

case!(
    /// The values that the getter lends can be changed and given back to the setter.
    #[tags(parity)]
    fn lent_arguments_are_given_back(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&data.step(1)])?;
        let (exec, lent, new) = (graph.instantiate()?, node.kernel_params()?, 2u32);
        let addresses = [0, 1, 2].map(|index| lent.kernelParams.add(index).read());
        let mixed = [addresses[0], addresses[1], addresses[2], Ptr::of(&new)];
        KernelParams { kernelParams: mixed.as_ptr(), ..lent }.set(node)?;
        check!(t, node.kernel_params()?.read_arguments(Kernel::Affine) == data.step(2).read_arguments(Kernel::Affine));
        t.stop_if_failed()?;
        exec.update(graph)?;
        exec.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// The structs and the lists that an adder is given are copied by that call.
    #[tags(core)]
    fn structs_and_lists_are_copied(t: &Test) -> Outcome {
        let (log, filled) = (HostLog::default(), Buffer::device(t, 64)?);
        let (copy, (graph, [root])) = (BoxCopy::new(t, Place::Device, Place::Device, OFFSET)?, Graph::chain([&Empty])?);
        let (mut list, mut node) = (Box::new([root]), Node::NULL);
        let mut structs = Box::new((filled.fill_with(7), copy.runtime(), log.entry(1)));
        hipGraphAddMemsetNode(&mut node, graph, &*list, 1, &structs.0)?;
        list[0] = node;
        hipGraphAddMemcpyNode(&mut node, graph, &*list, 1, &structs.1)?;
        list[0] = node;
        hipGraphAddHostNode(&mut node, graph, &*list, 1, &structs.2)?;
        (*list, *structs) = Default::default();
        std::hint::black_box((&list, &structs));
        check!(t, graph.topology()?.degrees() == [(0, 1), (1, 0), (1, 1), (1, 1)]);
        graph.run()?;
        check!(t, log.entries() == [1]);
        filled.check(t, &[7; 64])?;
        copy.check_done(t)
    }
);

case!(
    /// The operations of a batch are copied by the call that takes them.
    #[tags(parity)]
    #[since(6, 4)]
    fn batch_operations_are_copied(t: &Test) -> Outcome {
        let buffer = Buffer::device(t, 4)?;
        let write = |value| BatchSlot {
            writeValue: BatchOp::new(BatchOperation::WriteValue32, buffer.ptr(), value),
            _padding: 0,
        };
        let mut slot = Box::new(write(1));
        let (graph, _) =
            Graph::chain([&BatchParams { ctx: Context::current()?, count: 1, paramArray: &*slot, flags: 0 }])?;
        *slot = write(2);
        std::hint::black_box(&slot);
        graph.run()?;
        buffer.check(t, &to_bytes(&[1]))
    }
);

case!(
    /// The access list of an allocation is copied by the call that takes it.
    #[tags(parity)]
    fn access_list_is_copied(t: &Test) -> Outcome {
        let given = AccessDesc { location: PoolProps::on(t.device()).location, flags: 3 };
        let mut list = Box::new(given);
        let params = AllocParams { accessDescs: &*list, accessDescCount: 1, ..AllocParams::new(t.device(), 64) };
        let (_, [node]) = Graph::chain([&params])?;
        *list = AccessDesc::poisoned();
        let found = node.alloc_params()?;
        require!(t, found.accessDescCount == 1);
        check!(t, found.accessDescs.read() == given);
        std::hint::black_box(list);
        Ok(())
    }
);
