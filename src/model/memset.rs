//! Memsets.

use super::answers::Doubt;
use super::c_args::{out, read};
use super::memory::Allocations;
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::twins::{Mode, little_endian};

impl State {
    pub fn memset(&self, params: MemsetParams) -> Answer<Operation> {
        let MemsetParams { dst, elementSize, width, height, pitch, .. } = params;
        valid([1, 2, 4].contains(&elementSize) && width > 0 && height > 0)?;
        let row = width.saturating_mul(elementSize as usize);
        valid(height == 1 || pitch >= row)?;
        valid(self.memory.holds(dst, pitch.saturating_mul(height - 1).saturating_add(row)))?;
        Ok(Operation::Memset(params))
    }
}

/// Fills rows in a stream. Unlike a node, it may be empty, and then does nothing.
fn enqueue(stream: Stream, dst: Ptr, value: &[u8], [width, height, pitch]: [usize; 3]) -> Status {
    let (elementSize, value) = (value.len() as u32, little_endian(value) as u32);
    let params = MemsetParams { dst, elementSize, width, height, pitch, value };
    with(|model| if width * height == 0 { Ok(()) } else { model.enqueue(stream, model.memset(params)?) })
}

pub fn run(params: &MemsetParams, memory: &Allocations) -> Complaint {
    let row = params.value.to_le_bytes()[..params.elementSize as usize].repeat(params.width);
    for y in 0..params.height {
        let place = memory
            .find(params.dst + y * params.pitch, row.len(), Mode::Write)
            .ok_or("a memset runs after its memory was freed")?;
        // SAFETY: an allocation holds the whole range.
        unsafe { place.copy_from(row.as_ptr(), row.len()) };
    }
    Ok(())
}

pub fn define(table: &mut Table) {
    table.hipMemset(|dst, value, bytes| enqueue(Stream::NULL, dst, &[value as u8], [bytes, 1, 0]));
    table.hipMemsetD8(|dst, value, bytes| enqueue(Stream::NULL, dst, &[value], [bytes, 1, 0]));
    table.hipMemsetAsync(|dst, value, bytes, stream| enqueue(stream, dst, &[value as u8], [bytes, 1, 0]));
    table.hipMemset2DAsync(|dst, pitch, value, width, height, stream| {
        enqueue(stream, dst, &[value as u8], [width, height, pitch])
    });
    table.hipMemset3DAsync(|PitchedPtr { ptr, pitch, ysize, .. }, value, Extent { width, height, depth }, stream| {
        binding::in_use(|model| model.doubt_if(depth > 1 && !model.captures.is_empty(), Doubt::SlicesInACapture));
        (0..depth).try_for_each(|z| enqueue(stream, ptr + z * ysize * pitch, &[value as u8], [width, height, pitch]))
    });
    macro_rules! by_element {
        ($($row:ident $rows:ident;)*) => {$(
            table.$row(|dst, value, count, stream| enqueue(stream, dst, &value.to_le_bytes(), [count, 1, 0]));
            table.$rows(|dst, pitch, value, width, height, stream| {
                enqueue(stream, dst, &value.to_le_bytes(), [width, height, pitch])
            });
        )*};
    }
    by_element! {
        hipMemsetD8Async hipMemsetD2D8Async;
        hipMemsetD16Async hipMemsetD2D16Async;
        hipMemsetD32Async hipMemsetD2D32Async;
    }

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        node_kind!(
            table,
            hipGraphAddMemsetNode,
            hipGraphMemsetNodeSetParams,
            hipGraphExecMemsetNodeSetParams,
            |model, params| read(params).and_then(|it| model.memset(it))
        );
        table.hipGraphMemsetNodeGetParams(|node, params| {
            with(|model| out(params)?.put(*operation!(model, node, Memset)?))
        });
        table.hipDrvGraphAddMemsetNode(|node, graph, dependencies, count, params, context| {
            with(|model| {
                model.add(node, graph, dependencies, count, context::check(context).and(model.memset(read(params)?))?)
            })
        });
        table.hipDrvGraphExecMemsetNodeSetParams(|exec, node, params, context| {
            with(|model| model.set_in(exec, node, context::check(context).and(model.memset(read(params)?))?))
        });
    }
}
