use crate::prelude::*;

case!(
    /// A type that does not exist is refused.
    #[tags(core)]
    #[since(6, 2)]
    fn unknown_type(t: &Test) -> Outcome {
        generate!(t, entry = rows!(ENTRIES, add, set.tags(&[Tag::parity]), exec_set.tags(&[Tag::parity])));
        let work = MEMSET.example(t)?;
        entry.refuses(
            t,
            &work.generic(),
            &NodeParams { r#type: NodeType(99), ..work.generic() },
            Error::InvalidValue,
        )?;
        work.check(t, true)
    }
);

/// A kind of node, how to take the one thing from its parameters that it cannot do without, and the code for that.
type Lack = (Kind, fn(NodeParams) -> NodeParams, Error);

fn with(params: NodeParams, member: impl Plain) -> NodeParams {
    NodeParams::new(params.r#type, member)
}

const LACKS: [Row<Lack>; 7] = [
    row(
        "kernel",
        (KERNEL, |it| with(it, KernelParams { func: Ptr::NULL, ..it.member() }), Error::InvalidDeviceFunction),
    ),
    row("host_function", (HOST, |it| with(it, HostParams { r#fn: HostFn::NULL, ..it.member() }), Error::InvalidValue)),
    row("child", (CHILD, |it| with(it, Graph::NULL), Error::InvalidValue)),
    row("recorded_event", (RECORD, |it| with(it, Event::NULL), Error::InvalidValue)),
    row("awaited_event", (WAIT, |it| with(it, Event::NULL), Error::InvalidValue)),
    row("filled_address", (MEMSET, |it| with(it, MemsetParams { dst: Ptr::NULL, ..it.member() }), Error::InvalidValue)),
    row(
        "copied_address",
        (
            COPY_3D,
            |it| Copy3D { srcPtr: PitchedPtr::default(), ..it.member::<CopyMember>().copyParams }.generic(),
            Error::InvalidValue,
        ),
    ),
];

case!(
    /// A null function, child, event or address in the parameters is refused, and the graph runs as before.
    #[tags(parity)]
    #[since(6, 3)]
    fn null_member(t: &Test) -> Outcome {
        generate!(t, null = LACKS, entry = ENTRIES);
        let (kind, spoil, code) = null;
        let work = kind.example(t)?;
        entry.refuses(t, &work.generic(), &spoil(work.generic()), code)?;
        if kind.node_type == NodeType::WaitEvent { Ok(()) } else { work.check(t, true) }
    }
);

case!(
    /// The generic adder makes no free node for a null address.
    #[tags(parity)]
    #[since(6, 2)]
    fn free_of_null(t: &Test) -> Outcome {
        let (graph, mut params) = (Graph::new()?, Free(Ptr::NULL).generic());
        refused!(t, hipGraphAddNode(&mut Node::default(), graph, NULL, 0, &mut params), InvalidValue);
        check!(t, graph.nodes()?.is_empty());
        Ok(())
    }
);

case!(
    /// An allocation node and a free node cannot be changed.
    #[tags(parity)]
    #[since(6, 3)]
    fn set_a_memory_node(t: &Test) -> Outcome {
        let graph = Graph::new()?;
        let ((allocation, address), (_, other)) = (graph.allocate(64, &[])?, graph.allocate(64, &[])?);
        let free = graph.add(&Free(address), &[allocation])?;
        section!(t, allocation, {
            refused!(t, hipGraphNodeSetParams(allocation, &AllocParams::new(t.device(), 128).generic()), NotSupported);
        });
        section!(t, free, {
            refused!(t, hipGraphNodeSetParams(free, &Free(other).generic()), NotSupported);
        });
        check!(t, (allocation.alloc_params()?.bytesize, free.freed_address()?) == (64, address));
        Ok(())
    }
);
