use crate::prelude::*;

case!(
    /// A 3D copy node moves its box, and touches nothing else.
    #[tags(core)]
    fn copies(t: &Test) -> Outcome {
        generate!(t, from = PLACES, to = PLACES, layout = LAYOUTS);
        let copy = BoxCopy::new(t, from, to, layout)?;
        Graph::chain([&copy.runtime()])?.0.run()?;
        copy.check_done(t)
    }
);

case!(
    /// The direction can be left to the runtime.
    #[tags(core)]
    fn default_kind(t: &Test) -> Outcome {
        generate!(t, from = [Place::Device, Place::Pinned], to = [Place::Device, Place::Pinned]);
        let copy = BoxCopy::new(t, from, to, OFFSET)?;
        Graph::chain([&Copy3D { kind: MemcpyKind::Default, ..copy.runtime() }])?.0.run()?;
        copy.check_done(t)
    }
);

case!(
    /// The box can go to another device.
    #[tags(core, multigpu)]
    fn between_devices(t: &Test) -> Outcome {
        let mut copy = BoxCopy::new(t, Place::Device, Place::Device, OFFSET)?;
        copy.dst = t.on_peer(|| Buffer::device(t, copy.dst.size()))?;
        section!(t, runtime_form, {
            Graph::chain([&copy.runtime()])?.0.run()?;
        });
        section!(t, driver_form, since(6, 1), {
            Graph::chain([&InContext(copy.drv(), Context::current()?)])?.0.run()?;
        });
        copy.check_done(t)
    }
);

case!(
    /// The getter returns what was last given.
    #[tags(core, smoke)]
    fn get_params(t: &Test) -> Outcome {
        let old = BoxCopy::new(t, Place::Pinned, Place::Device, PACKED)?.runtime();
        let new = BoxCopy::new(t, Place::Device, Place::Pageable, OFFSET)?.runtime();
        let node = Graph::new()?.add(&old, &[])?;
        for given in [old, new] {
            given.set(node)?;
            // CUDA does not keep the logical widths, which no copy uses.
            let mut found = node.copy_params()?;
            (found.srcPtr.xsize, found.dstPtr.xsize) = (given.srcPtr.xsize, given.dstPtr.xsize);
            check!(t, found == given);
        }
        Ok(())
    }
);

case!(
    /// On AMD, an executable's copy of many rows can be pointed at other allocations.
    #[tags(core, amd)]
    fn exec_set_other_allocations(t: &Test) -> Outcome {
        let [old, new] = [(); 2].map(|()| BoxCopy::new(t, Place::Device, Place::Device, OFFSET));
        let (old, new) = (old?, new?);
        let (graph, [node]) = Graph::chain([&old.runtime()])?;
        let exec = graph.instantiate()?;
        new.runtime().set_in(exec, node)?;
        exec.run()?;
        old.dst.check_untouched(t)?;
        new.check_done(t)
    }
);

/// Where each end is, unless it is on the other device.
const WITH_A_PEER: [Row<[Option<Place>; 2]>; 4] = [
    row("from_the_host", [Some(Place::Pinned), None]),
    row("to_the_host", [None, Some(Place::Pinned)]),
    row("to_this_device", [None, Some(Place::Device)]),
    row("within", [None, None]),
];

case!(
    /// A copy with an end on another device is done before the node that follows it, whichever device launches it.
    #[tags(parity, multigpu)]
    fn with_a_peer(t: &Test) -> Outcome {
        generate!(t, ends = WITH_A_PEER);
        let [src, dst] =
            ends.map(|end| end.map_or_else(|| t.on_peer(|| Buffer::device(t, 64)), |it| Buffer::new(t, it, 64)));
        let (src, dst, out) = (src?, dst?, Buffer::new(t, Place::Pinned, 64)?);
        let boxed = |dst: &Buffer, src: &Buffer| {
            let [from, to] = [src, dst].map(|it| PitchedPtr { ptr: it.ptr(), pitch: 64, xsize: 64, ysize: 1 });
            let (extent, kind) = (Extent::new(64, 1, 1), direction(src.place(), dst.place()));
            Copy3D { srcPtr: from, dstPtr: to, extent, kind, ..Copy3D::default() }
        };
        section!(t, linear, {
            Graph::chain([&dst.copy_from(&src), &boxed(&out, &dst)])?.0.run()?;
        });
        section!(t, boxed, {
            Graph::chain([&boxed(&dst, &src), &boxed(&out, &dst)])?.0.run()?;
        });
        out.check(t, src.initial())
    }
);

case!(
    /// To give an executable's node a copy from the host does not make that copy.
    #[tags(core)]
    fn exec_set_copies_nothing(t: &Test) -> Outcome {
        let (src, dst) = (Buffer::new(t, Place::Pinned, 100)?, Buffer::device(t, 100)?);
        let copy = Copy3D::from(dst.copy_from(&src));
        let (graph, [node]) = Graph::chain([&copy])?;
        let exec = graph.instantiate()?;
        hipGraphExecMemcpyNodeSetParams(exec, node, &copy)?;
        synchronize_device()?;
        dst.check_untouched(t)?;
        exec.run()?;
        dst.check(t, src.initial())
    }
);
