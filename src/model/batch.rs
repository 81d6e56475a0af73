//! Batches of waits for, and writes of, values in memory.

use super::c_args::{out, read, read_list};
use super::memory::Allocations;
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::twins::Mode;

const EQUAL: u32 = 1;

#[derive(Clone)]
pub struct Batch {
    context: Context,
    /// The getter lends out its address.
    slots: Arc<[BatchSlot]>,
}

/// How many bytes an operation concerns, and whether it writes them.
fn shape(operation: BatchOperation) -> Answer<(usize, bool)> {
    match operation {
        BatchOperation::WaitValue32 => Ok((4, false)),
        BatchOperation::WriteValue32 => Ok((4, true)),
        BatchOperation::WaitValue64 => Ok((8, false)),
        BatchOperation::WriteValue64 => Ok((8, true)),
        BatchOperation::Barrier | BatchOperation::FlushRemoteWrites => Err(Error::NotSupported),
        _ => Err(Error::InvalidValue),
    }
}

impl State {
    fn batch(&self, context: Context, slots: Vec<BatchSlot>, flags: u32) -> Answer<Operation> {
        valid(!slots.is_empty() && flags == 0)?;
        for BatchSlot { writeValue: BatchOp { operation, address, flags, .. }, .. } in &slots {
            let (bytes, writes) = shape(*operation)?;
            valid(self.memory.holds(*address, bytes))?;
            demand(writes || *flags == EQUAL, Error::NotSupported)?;
        }
        Ok(Operation::Batch(Batch { context, slots: slots.into() }))
    }

    fn enqueue_one(
        &mut self,
        stream: Stream,
        operation: BatchOperation,
        address: Ptr,
        value: u64,
        flags: u32,
    ) -> Status {
        let writeValue = BatchOp { flags, ..BatchOp::new(operation, address, value) };
        self.enqueue(stream, self.batch(Context::NULL, vec![BatchSlot { writeValue, ..BatchSlot::default() }], 0)?)
    }
}

impl Batch {
    pub fn operations(&self) -> impl Iterator<Item = BatchOperation> {
        self.slots.iter().map(|slot| slot.writeValue.operation)
    }

    pub fn run(&self, memory: &Allocations) -> Complaint {
        for BatchSlot { writeValue: BatchOp { operation, address, value64, .. }, .. } in self.slots.iter() {
            let (bytes, writes) = shape(*operation).unwrap_or_default();
            let mode = if writes { Mode::Write } else { Mode::Flag };
            let place = memory.find(*address, bytes, mode).ok_or("a batch runs after its memory was freed")?;
            // SAFETY: an allocation holds the whole range, and the model's lock keeps other work from it.
            let (word, value) =
                (unsafe { std::slice::from_raw_parts_mut(place, bytes) }, &value64.to_le_bytes()[..bytes]);
            if writes {
                word.copy_from_slice(value);
            } else if word != value {
                // Everything that is ordered before the wait has run.
                return Err("a wait is for a value that nothing before it writes".into());
            }
        }
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    table.hipStreamWriteValue32(|stream, address, value, flags| {
        with(|model| model.enqueue_one(stream, BatchOperation::WriteValue32, address, value.into(), flags))
    });
    table.hipStreamWriteValue64(|stream, address, value, flags| {
        with(|model| model.enqueue_one(stream, BatchOperation::WriteValue64, address, value, flags))
    });
    table.hipStreamWaitValue64(|stream, address, value, flags, mask| {
        with(|model| {
            demand(mask == u64::MAX, Error::NotSupported)?;
            model.enqueue_one(stream, BatchOperation::WaitValue64, address, value, flags)
        })
    });
    table.hipStreamWaitValue32(|stream, address, value, flags, mask| {
        with(|model| {
            demand(mask == u32::MAX, Error::NotSupported)?;
            model.enqueue_one(stream, BatchOperation::WaitValue32, address, value.into(), flags)
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        node_kind!(
            table,
            hipGraphAddBatchMemOpNode,
            hipGraphBatchMemOpNodeSetParams,
            hipGraphExecBatchMemOpNodeSetParams,
            |model, params| read(params).and_then(|it| model.batch(
                it.ctx,
                read_list(it.paramArray, it.count as usize)?,
                it.flags
            ))
        );
        table.hipGraphBatchMemOpNodeGetParams(|node, params| {
            with(|model| {
                let Batch { context, slots } = operation!(model, node, Batch)?;
                out(params)?.put(BatchParams {
                    ctx: *context,
                    count: slots.len() as u32,
                    paramArray: slots.as_ptr(),
                    flags: 0,
                })
            })
        });
        table.hipStreamBatchMemOp(|stream, count, slots, flags| {
            with(|model| model.enqueue(stream, model.batch(Context::NULL, read_list(slots, count as usize)?, flags)?))
        });
    }
}
