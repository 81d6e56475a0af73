use crate::prelude::*;

/// A change that makes a valid copy invalid.
type Mistake = fn(&mut DrvCopy, &Test);

const MISTAKES: [Row<Mistake>; 14] = [
    row("null_src", |copy, _| copy.srcDevice = Ptr::NULL),
    row("null_dst", |copy, _| copy.dstDevice = Ptr::NULL),
    row::<Mistake>("src_type_without_its_pointer", |copy, _| copy.srcMemoryType = MemoryType::Host)
        .tags(&[Tag::parity]),
    row::<Mistake>("dst_type_without_its_pointer", |copy, _| copy.dstMemoryType = MemoryType::Host)
        .tags(&[Tag::parity]),
    row("src_pitch_below_width", |copy, _| copy.srcPitch = copy.WidthInBytes - 1),
    row("dst_pitch_below_width", |copy, _| copy.dstPitch = copy.WidthInBytes - 1),
    row("src_pitch_over_limit", |copy, t| copy.srcPitch = t.limits().max_pitch + 1),
    row("dst_pitch_over_limit", |copy, t| copy.dstPitch = t.limits().max_pitch + 1),
    row("src_x_past_row", |copy, _| copy.srcXInBytes = copy.srcPitch - copy.WidthInBytes + 1),
    row("dst_x_past_row", |copy, _| copy.dstXInBytes = copy.dstPitch - copy.WidthInBytes + 1),
    row("src_y_past_end", |copy, _| copy.srcY = 1),
    row("dst_y_past_end", |copy, _| copy.dstY = 1),
    row("src_z_past_end", |copy, _| copy.srcZ = 1),
    row("dst_z_past_end", |copy, _| copy.dstZ = 1),
];

const EXTENT: Extent = Extent::new(512, 128, 8);

case!(
    /// The driver-style getter refuses anything but a live copy node and a place to write.
    #[tags(core)]
    #[since(6, 3)]
    fn drv_get_params(t: &Test) -> Outcome {
        let context = t.created_context()?;
        let (graph, [node]) = Graph::chain([&InContext(BoxCopy::pitched(t, EXTENT)?.drv(), context)])?;
        node.drv_copy_params()?;
        let mut out = DrvCopy::poisoned();
        section!(t, null_node, tags(smoke), {
            refused!(t, hipDrvGraphMemcpyNodeGetParams(NULL, &mut out), InvalidValue);
        });
        section!(t, null_params, {
            refused!(t, hipDrvGraphMemcpyNodeGetParams(node, NULL), InvalidValue);
        });
        section!(t, destroyed_node, tags(hardening, amd), {
            graph.destroy()?;
            refused!(t, hipDrvGraphMemcpyNodeGetParams(node, &mut out), InvalidValue);
        });
        Ok(())
    }
);

case!(
    /// A copy that lacks an end, or whose box leaves its rows or its allocation, is refused, and the graph runs as before.
    #[tags(core)]
    #[since(6, 1)]
    fn invalid_copy(t: &Test) -> Outcome {
        generate!(
            t,
            mistake = MISTAKES,
            entry = rows!(ENTRIES, add, set.since(6, 3), exec_set.since(6, 3).tags(&[Tag::hardening, Tag::amd]))
        );
        let (copy, context) = (BoxCopy::pitched(t, Extent::new(500, 6, 3))?, Context::current()?);
        let mut invalid = InContext(copy.drv(), context);
        mistake(&mut invalid.0, t);
        entry.refuses(t, &InContext(copy.drv(), context), &invalid, Error::InvalidValue)?;
        copy.check_done(t)
    }
);
