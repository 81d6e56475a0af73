use crate::prelude::*;

type Mistake = (fn(&mut SymbolCopy, MemcpyKind), Error);

const MISTAKES: [Row<Mistake>; 5] = [
    row("longer_than_the_variable", (|it, _| it.bytes = Symbol::BYTES + 1, Error::InvalidValue)),
    row("offset_past_the_end", (|it, _| it.offset = Symbol::BYTES - it.bytes + 1, Error::InvalidValue)),
    row::<Mistake>("no_bytes", (|it, _| it.bytes = 0, Error::InvalidValue)).tags(&[Tag::parity]),
    row::<Mistake>("opposite_kind", (|it, opposite| it.kind = opposite, Error::InvalidMemcpyDirection))
        .tags(&[Tag::parity]),
    row::<Mistake>("unknown_kind", (|it, _| it.kind = MemcpyKind(9), Error::InvalidMemcpyDirection))
        .tags(&[Tag::parity]),
];

/// The work of a copy in one direction, and the kinds for a host buffer that way and the other way.
type Direction = (fn(SymbolCopy) -> Box<dyn Work>, MemcpyKind, MemcpyKind);

const DIRECTIONS: [Row<Direction>; 2] = [
    row("to", (|copy| Box::new(ToSymbol(copy)), MemcpyKind::HostToDevice, MemcpyKind::DeviceToHost)),
    row("from", (|copy| Box::new(FromSymbol(copy)), MemcpyKind::DeviceToHost, MemcpyKind::HostToDevice)),
];

fn valid(t: &Test, place: Place, kind: MemcpyKind) -> Result<SymbolCopy> {
    let buffer = Buffer::new(t, place, 2 * Symbol::BYTES)?.ptr();
    Ok(SymbolCopy { symbol: Symbol::Global.address(), offset: 0, buffer, bytes: 64, kind })
}

case!(
    /// A copy that leaves the variable, or makes no sense, is refused.
    #[tags(core)]
    fn invalid_copy(t: &Test) -> Outcome {
        generate!(t, direction = DIRECTIONS, mistake = MISTAKES, entry = ENTRIES);
        let (work, kind, opposite) = direction;
        let valid = valid(t, Place::Pinned, kind)?;
        let mut invalid = valid;
        mistake.0(&mut invalid, opposite);
        entry.refuses(t, &*work(valid), &*work(invalid), mistake.1)
    }
);

case!(
    /// The setters refuse the variable's own host address as the buffer.
    #[tags(core)]
    fn symbol_on_both_sides(t: &Test) -> Outcome {
        generate!(t, direction = DIRECTIONS, entry = rows!(ENTRIES, set, exec_set));
        let (work, valid) = (direction.0, valid(t, Place::Device, MemcpyKind::DeviceToDevice)?);
        entry.refuses(t, &*work(valid), &*work(SymbolCopy { buffer: valid.symbol, ..valid }), Error::InvalidValue)
    }
);

case!(
    /// An executable's copy keeps the kind of its buffer, and that buffer's device.
    #[tags(core)]
    fn exec_set_limits(t: &Test) -> Outcome {
        generate!(t, direction = DIRECTIONS);
        let on_device = || valid(t, Place::Device, MemcpyKind::DeviceToDevice);
        let mut invalid = valid(t, Place::Pinned, direction.1)?;
        section!(t, host_for_device, tags(parity), {});
        section!(t, another_device, tags(parity, multigpu), {
            invalid = t.on_peer(on_device)?;
        });
        Entry::ExecSet.refuses(t, &*direction.0(on_device()?), &*direction.0(invalid), Error::InvalidValue)
    }
);
