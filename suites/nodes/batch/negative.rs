use crate::prelude::*;

type Mistake = fn(&mut BatchParams);

const MISTAKES: [Row<Mistake>; 2] = [
    row("null_array", |it| it.paramArray = std::ptr::null()),
    row::<Mistake>("flags", |it| it.flags = 1).tags(&[Tag::parity]),
];

case!(
    /// A batch needs its array, and no flag for it exists.
    #[tags(core)]
    #[since(6, 4)]
    fn invalid_batch(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES, entry = ENTRIES);
        let buffer = Buffer::device(t, 4)?;
        let valid = BatchParams::new(&[BatchOp::new(BatchOperation::WriteValue32, buffer.ptr(), 9)])?;
        let mut invalid = valid;
        mistake(&mut invalid);
        entry.refuses(t, &valid, &invalid, Error::InvalidValue)?;
        buffer.check(t, &to_bytes(&[9]))
    }
);

case!(
    /// An operation that does not exist is refused.
    #[tags(parity)]
    #[since(6, 4)]
    fn unknown_operation(t: &Test) -> Outcome {
        let buffer = Buffer::device(t, 4)?;
        let write = BatchOp::new(BatchOperation::WriteValue32, buffer.ptr(), 9);
        let invalid = BatchParams::new(&[BatchOp { operation: BatchOperation(99), ..write }])?;
        Entry::Add.refuses(t, &BatchParams::new(&[write])?, &invalid, Error::InvalidValue)?;
        buffer.check(t, &to_bytes(&[9]))
    }
);
