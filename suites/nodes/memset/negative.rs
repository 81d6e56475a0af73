use crate::prelude::*;

type Mistake = fn(&mut MemsetParams);

const MISTAKES: [Row<Mistake>; 9] = [
    row("null_dst", |it| it.dst = Ptr::NULL),
    row("element_of_0", |it| it.elementSize = 0),
    row("element_of_3", |it| it.elementSize = 3),
    row("element_of_8", |it| it.elementSize = 8),
    row("no_rows", |it| it.height = 0),
    row("row_past_allocation", |it| (it.width, it.height) = (it.pitch * it.height + 1, 1)),
    row::<Mistake>("no_columns", |it| it.width = 0).tags(&[Tag::parity]),
    row::<Mistake>("pitch_below_width", |it| it.pitch = it.width - 1).tags(&[Tag::parity]),
    row::<Mistake>("rows_past_allocation", |it| it.height += 1).tags(&[Tag::parity]),
];

fn pitched(t: &Test) -> Result<(Buffer, MemsetParams)> {
    let (memory, pitch) = Memory::pitched(100, 4)?;
    let buffer = Buffer::exactly(t, memory)?;
    let valid = MemsetParams { width: 16, height: 4, pitch, ..buffer.fill_with(1) };
    Ok((buffer, valid))
}

case!(
    /// A memset that makes no sense, or leaves its allocation, is refused, and the graph runs as before.
    #[tags(core)]
    fn invalid_fill(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES, entry = ENTRIES);
        let (buffer, valid) = pitched(t)?;
        let mut invalid = MemsetParams { value: 2, ..valid };
        mistake(&mut invalid);
        entry.refuses(t, &valid, &invalid, Error::InvalidValue)?;
        buffer.check_filled(t, &valid)
    }
);

case!(
    /// The driver-style functions refuse the same.
    #[tags(parity)]
    #[since(6, 3)]
    fn invalid_driver_fill(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES, entry = rows!(ENTRIES, add, exec_set));
        let ((buffer, valid), context) = (pitched(t)?, Context::current()?);
        let mut invalid = MemsetParams { value: 2, ..valid };
        mistake(&mut invalid);
        entry.refuses(t, &InContext(valid, context), &InContext(invalid, context), Error::InvalidValue)?;
        buffer.check_filled(t, &valid)
    }
);

case!(
    /// An executable's fill of several rows keeps its shape and its device.
    #[tags(core)]
    fn exec_set_limits(t: &Test) -> Outcome {
        let (buffer, valid) = pitched(t)?;
        section!(t, another_height, {
            Entry::ExecSet.refuses(t, &valid, &MemsetParams { height: 2, ..valid }, Error::InvalidValue)?;
        });
        section!(t, another_device, tags(multigpu), {
            Entry::ExecSet.refuses(t, &valid, &t.on_peer(|| pitched(t))?.1, Error::InvalidValue)?;
        });
        buffer.check_filled(t, &valid)
    }
);
