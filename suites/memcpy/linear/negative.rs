use crate::prelude::*;

type Mistake = (fn(&mut Copy1D), Error);

const MISTAKES: [Row<Mistake>; 4] = [
    row("past_the_source", (|it| it.src = it.src + 1, Error::InvalidValue)),
    row("past_the_destination", (|it| it.dst = it.dst + 1, Error::InvalidValue)),
    row::<Mistake>("no_bytes", (|it| it.bytes = 0, Error::InvalidValue)).tags(&[Tag::parity]),
    row::<Mistake>("unknown_kind", (|it| it.kind = MemcpyKind(9), Error::InvalidMemcpyDirection)).tags(&[Tag::parity]),
];

fn whole(t: &Test) -> Result<Buffer> {
    Buffer::exactly(t, Memory::new(Place::Device, 1024)?)
}

case!(
    /// A copy that leaves an allocation, or makes no sense, is refused, and the graph runs as before.
    #[tags(core)]
    fn invalid_copy(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES, entry = ENTRIES);
        let (src, dst) = (whole(t)?, whole(t)?);
        let mut invalid = dst.copy_from(&src);
        mistake.0(&mut invalid);
        entry.refuses(t, &dst.copy_from(&src), &invalid, mistake.1)?;
        dst.check(t, src.initial())
    }
);

case!(
    /// An executable's copy cannot be turned around.
    #[tags(core, smoke)]
    fn exec_set_direction(t: &Test) -> Outcome {
        let (host, device) = (Buffer::new(t, Place::Pinned, 100)?, Buffer::device(t, 100)?);
        Entry::ExecSet.refuses(t, &device.copy_from(&host), &host.copy_from(&device), Error::InvalidValue)?;
        device.check(t, host.initial())
    }
);

case!(
    /// The setters refuse a copy of some bytes onto themselves.
    #[tags(core, amd)]
    fn onto_itself(t: &Test) -> Outcome {
        generate!(t, entry = rows!(ENTRIES, set, exec_set.tags(&[Tag::hardening])));
        let (src, dst) = (whole(t)?, whole(t)?);
        entry.refuses(t, &dst.copy_from(&src), &dst.copy_from(&dst), Error::InvalidValue)?;
        dst.check(t, src.initial())
    }
);
