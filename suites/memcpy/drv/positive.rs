use crate::prelude::*;

case!(
    /// A driver-style copy node moves its box, and touches nothing else.
    #[tags(core)]
    #[since(6, 1)]
    fn copies(t: &Test) -> Outcome {
        generate!(t, from = PLACES, to = PLACES, layout = LAYOUTS);
        let context = t.created_context()?;
        let copy = BoxCopy::new(t, from, to, layout)?;
        Graph::chain([&InContext(copy.drv(), context)])?.0.run()?;
        copy.check_done(t)
    }
);

case!(
    /// After a node has run, the getter returns every field that was set.
    #[tags(core)]
    #[since(6, 3)]
    fn drv_get_params(t: &Test) -> Outcome {
        generate!(
            t,
            copy = [
                row("host_to_host", (Place::Pageable, PACKED)).tags(&[Tag::smoke]),
                row("device_to_device", (Place::Device, OFFSET))
            ]
        );
        let ((place, layout), context) = (copy, t.created_context()?);
        let copy = BoxCopy::new(t, place, place, layout)?;
        let (graph, [node]) = Graph::chain([&InContext(copy.drv(), context)])?;
        graph.run()?;
        copy.check_done(t)?;
        check!(t, node.drv_copy_params()? == copy.drv());
        Ok(())
    }
);

case!(
    /// The setter replaces the whole copy, direction included.
    #[tags(core)]
    #[since(6, 3)]
    fn drv_set_params(t: &Test) -> Outcome {
        generate!(t, to = PLACES);
        let context = t.created_context()?;
        let old = BoxCopy::new(t, Place::Pinned, Place::Device, PACKED)?;
        let new = BoxCopy::new(t, Place::Device, to, OFFSET)?;
        let (graph, [node]) = Graph::chain([&InContext(old.drv(), context)])?;
        InContext(new.drv(), context).set(node)?;
        graph.run()?;
        old.dst.check_untouched(t)?;
        new.check_done(t)
    }
);

case!(
    /// The getter returns what the setter was given.
    #[tags(core)]
    #[since(6, 3)]
    fn set_then_get(t: &Test) -> Outcome {
        let context = t.created_context()?;
        let old = BoxCopy::new(t, Place::Pageable, Place::Device, PACKED)?;
        let new = BoxCopy::new(t, Place::Device, Place::Pageable, OFFSET)?;
        let node = Graph::new()?.add(&InContext(old.drv(), context), &[])?;
        InContext(new.drv(), context).set(node)?;
        check!(t, node.drv_copy_params()? == new.drv());
        Ok(())
    }
);

case!(
    /// The adder only reads the caller's parameters.
    #[tags(core)]
    #[since(6, 1)]
    fn params_are_not_written(t: &Test) -> Outcome {
        let context = t.created_context()?;
        let copy = BoxCopy::new(t, Place::Pinned, Place::Pinned, PACKED)?;
        // Through a pointer that may write, or the compiler could assume the answer.
        let mut params = copy.drv();
        hipDrvGraphAddMemcpyNode(
            &mut Node::default(),
            Graph::new()?,
            NULL,
            0,
            (&raw mut params).cast_const(),
            context,
        )?;
        check!(t, params == copy.drv());
        Ok(())
    }
);

type Carrier = fn(DrvCopy2D, Stream) -> Result;

const CARRIERS: [Row<Carrier>; 3] = [
    row("plain_call", |copy, stream| call!(hipMemcpyParam2DAsync(&copy, stream))),
    row("capture", |copy, stream| {
        stream.capture_or_abandon(|stream| call!(hipMemcpyParam2DAsync(&copy, stream)))?.instantiate()?.launch(stream)
    }),
    row::<Carrier>("node", |copy, stream| {
        Graph::chain([&InContext(DrvCopy::from(copy), Context::current()?)])?.0.instantiate()?.launch(stream)
    })
    .since(6, 1),
];

const LEFTOVERS: [Row<Option<MemoryType>>; 4] = [
    row("none", None),
    row("host", Some(MemoryType::Host)),
    row("device", Some(MemoryType::Device)),
    row("array", Some(MemoryType::Array)),
];

case!(
    /// A copy goes between the fields that its two memory types name, whatever is left over in the others.
    #[tags(parity)]
    #[needs(Arrays)]
    fn goes_by_the_memory_types(t: &Test) -> Outcome {
        generate!(t, by = CARRIERS, leftover = LEFTOVERS);
        let (src, dst, stream) = (TypedEnd::new(t)?, TypedEnd::new(t)?, Stream::new()?);
        for [from, to] in sequences(&MEMORY_TYPES) {
            subcase!(t, "{from:?} to {to:?}", {
                by(src.copy_to(&dst, [from, to], leftover), stream)?;
                stream.synchronize()?;
                dst.check_and_restore(t, to, src.initial(from))?;
            });
        }
        Ok(())
    }
);
