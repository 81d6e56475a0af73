use crate::prelude::*;

case!(
    /// A linear copy works in each direction, whether its kind is given or left to the runtime.
    #[tags(core)]
    fn copies(t: &Test) -> Outcome {
        generate!(t, from = PLACES, to = PLACES);
        let (src, dst) = (Buffer::new(t, from, 1001)?, Buffer::new(t, to, 1100)?);
        let mut copy = dst.copy_from(&src);
        section!(t, explicit_kind, {});
        section!(t, default_kind, {
            copy.kind = MemcpyKind::Default;
        });
        Graph::chain([&copy])?.0.run()?;
        dst.check_prefix(t, src.initial())
    }
);

case!(
    /// A copy that must use no compute unit stays behind the kernel before it, also after it is set again.
    #[tags(core, amd, smoke)]
    #[since(6, 1)]
    fn by_a_copy_engine(t: &Test) -> Outcome {
        let (timeline, data, first, second) = (Timeline::new(1)?, Words::new(t)?, Words::new(t)?, Words::new(t)?);
        let into =
            |words: &Words| Copy1D { kind: MemcpyKind::DeviceToDeviceNoCU, ..words.buffer.copy_from(&data.buffer) };
        let (graph, [.., node]) = Graph::chain([&timeline.slow_stamp(0), &data.step(1), &into(&first)])?;
        let exec = graph.instantiate()?;
        exec.run()?;
        into(&second).set_in(exec, node)?;
        exec.run()?;
        first.buffer.check(t, &after_steps(data.buffer.initial(), &[1]))?;
        second.buffer.check(t, &after_steps(data.buffer.initial(), &[1, 1]))
    }
);

case!(
    /// A copy reaches another device, with peer access or without, and stays behind the kernel before it.
    #[tags(core, multigpu)]
    fn between_devices(t: &Test) -> Outcome {
        let (timeline, data, far) = (Timeline::new(1)?, Words::new(t)?, t.on_peer(|| Words::new(t))?);
        section!(t, without_peer_access, {});
        section!(t, with_peer_access, {
            t.need_peer_access()?;
            hipDeviceEnablePeerAccess(t.peer(), 0)?;
        });
        Graph::chain([&timeline.slow_stamp(0), &data.step(1), &far.buffer.copy_from(&data.buffer)])?.0.run()?;
        far.buffer.check(t, &after_steps(data.buffer.initial(), &[1]))
    }
);

case!(
    /// The setter can shorten a copy, or turn it around.
    #[tags(core)]
    fn set_params(t: &Test) -> Outcome {
        let (host, device) = (Buffer::new(t, Place::Pinned, 100)?, Buffer::device(t, 100)?);
        let (graph, [node]) = Graph::chain([&device.copy_from(&host)])?;
        section!(t, shorter, tags(smoke), {
            Copy1D { bytes: 33, ..device.copy_from(&host) }.set(node)?;
            graph.run()?;
            device.check_prefix(t, &host.initial()[..33])?;
        });
        section!(t, reversed, {
            host.copy_from(&device).set(node)?;
            graph.run()?;
            host.check(t, device.initial())?;
        });
        Ok(())
    }
);

const FORMS: [Row<Kind>; 3] = [row("1d", COPY_1D), row("3d", COPY_3D), row("symbol", TO_SYMBOL)];

case!(
    /// A copy node that was added in one form can be set in another.
    #[tags(parity)]
    fn set_in_another_form(t: &Test) -> Outcome {
        generate!(t, added = FORMS);
        let old = added.example(t)?;
        let (graph, [node]) = Graph::chain([&*old])?;
        let mut new = Vec::new();
        for kind in [COPY_1D, COPY_3D, TO_SYMBOL] {
            new.push(kind.example(t)?);
            new[new.len() - 1].set(node)?;
            graph.run()?;
        }
        old.check(t, false)?;
        new.iter().try_for_each(|work| work.check(t, true))
    }
);

case!(
    /// A copy of any size reaches another device whole, in either direction.
    #[tags(core, multigpu)]
    fn sizes_between_devices(t: &Test) -> Outcome {
        for bytes in sizes_up_to(1 << 21) {
            subcase!(t, "{bytes} bytes", {
                let (first, far, last) =
                    (Buffer::device(t, bytes)?, t.on_peer(|| Buffer::device(t, bytes))?, Buffer::device(t, bytes)?);
                Graph::chain([&far.copy_from(&first), &last.copy_from(&far)])?.0.run()?;
                last.check(t, first.initial())?;
            });
        }
        Ok(())
    }
);

case!(
    /// A copy of several MiB, which a runtime may stage in pieces, arrives to its last byte.
    #[tags(parity)]
    fn in_pieces(t: &Test) -> Outcome {
        generate!(t, host = [Place::Pageable, Place::Pinned]);
        const BYTES: usize = (2 << 20) + 4099;
        let (source, device, target) =
            (Buffer::new(t, host, BYTES)?, Buffer::device(t, BYTES)?, Buffer::new(t, host, BYTES)?);
        Graph::chain([&device.copy_from(&source), &target.copy_from(&device)])?.0.run()?;
        target.check(t, source.initial())
    }
);
