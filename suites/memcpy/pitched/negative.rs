use crate::prelude::*;

type Mistake = (fn(&mut Copy3D, &Test), Error);

const MISTAKES: [Row<Mistake>; 13] = [
    row("no_source", (|it, _| it.srcPtr.ptr = Ptr::NULL, Error::InvalidValue)),
    row("no_destination", (|it, _| it.dstPtr.ptr = Ptr::NULL, Error::InvalidValue)),
    row("src_pitch_below_width", (|it, _| it.srcPtr.pitch = it.extent.width - 1, Error::InvalidPitchValue)),
    row("dst_pitch_below_width", (|it, _| it.dstPtr.pitch = it.extent.width - 1, Error::InvalidPitchValue)),
    row("src_pitch_over_limit", (|it, t| it.srcPtr.pitch = t.limits().max_pitch + 1, Error::InvalidValue)),
    row("dst_pitch_over_limit", (|it, t| it.dstPtr.pitch = t.limits().max_pitch + 1, Error::InvalidValue)),
    row("src_x_past_row", (|it, _| it.srcPos.x = it.srcPtr.pitch - it.extent.width + 1, Error::InvalidValue)),
    row("dst_x_past_row", (|it, _| it.dstPos.x = it.dstPtr.pitch - it.extent.width + 1, Error::InvalidValue)),
    row("src_y_past_end", (|it, _| it.srcPos.y = 1, Error::InvalidValue)),
    row("dst_y_past_end", (|it, _| it.dstPos.y = 1, Error::InvalidValue)),
    row("src_z_past_end", (|it, _| it.srcPos.z = 1, Error::InvalidValue)),
    row("dst_z_past_end", (|it, _| it.dstPos.z = 1, Error::InvalidValue)),
    row("unknown_kind", (|it, _| it.kind = MemcpyKind(9), Error::InvalidMemcpyDirection)),
];

case!(
    /// A copy that lacks an end, or whose box leaves its rows or its allocation, is refused, and the graph runs as before.
    #[tags(core)]
    fn invalid_copy(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES, entry = rows!(ENTRIES, add, set, exec_set.tags(&[Tag::parity])));
        let copy = BoxCopy::pitched(t, Extent::new(500, 6, 3))?;
        let mut invalid = copy.runtime();
        mistake.0(&mut invalid, t);
        entry.refuses(t, &copy.runtime(), &invalid, mistake.1)?;
        copy.check_done(t)
    }
);

case!(
    /// An executable's copy can be neither emptied nor turned around.
    #[tags(core)]
    fn exec_set_limits(t: &Test) -> Outcome {
        let copy = BoxCopy::new(t, Place::Pinned, Place::Device, PACKED)?;
        let mut invalid = Copy3D::default();
        section!(t, empty, {});
        section!(t, reversed, {
            invalid = BoxCopy::new(t, Place::Device, Place::Pinned, PACKED)?.runtime();
        });
        Entry::ExecSet.refuses(t, &copy.runtime(), &invalid, Error::InvalidValue)?;
        copy.check_done(t)
    }
);

case!(
    /// The getter refuses a node that has been destroyed.
    #[tags(parity)]
    fn get_destroyed_node(t: &Test) -> Outcome {
        let node = COPY_3D.node(t)?;
        node.copy_params()?;
        node.destroy()?;
        refused!(t, node.copy_params(), InvalidValue);
        Ok(())
    }
);

case!(
    /// On NVIDIA, an executable's copy of many rows cannot be pointed at other allocations.
    #[tags(parity, nvidia)]
    fn exec_set_other_allocations(t: &Test) -> Outcome {
        let [old, new] = [(); 2].map(|()| BoxCopy::new(t, Place::Device, Place::Device, OFFSET));
        let (old, new) = (old?, new?);
        Entry::ExecSet.refuses(t, &old.runtime(), &new.runtime(), Error::InvalidValue)?;
        old.check_done(t)
    }
);
