//! Memsets.

use super::c_args::{out, read};
use super::memory::Allocations;
use super::node::{Operation, node_kind, operation};
use super::*;

impl Model {
    pub fn memset(&self, params: MemsetParams) -> Answer<Operation> {
        let MemsetParams { dst, elementSize, width, height, pitch, .. } = params;
        valid([1, 2, 4].contains(&elementSize) && width > 0 && height > 0)?;
        let row = width.saturating_mul(elementSize as usize);
        valid(height == 1 || pitch >= row)?;
        valid(self.memory.holds(dst, pitch.saturating_mul(height - 1).saturating_add(row)))?;
        Ok(Operation::Memset(params))
    }

    fn byte_memset(&self, dst: Ptr, value: i32, width: usize) -> Answer<Operation> {
        self.memset(MemsetParams { dst, elementSize: 1, width, height: 1, pitch: 0, value: value as u32 & 0xff })
    }
}

pub fn run(params: &MemsetParams, memory: &Allocations) -> Complaint {
    let row = params.value.to_le_bytes()[..params.elementSize as usize].repeat(params.width);
    for y in 0..params.height {
        let place =
            memory.find(params.dst + y * params.pitch, row.len()).ok_or("a memset runs after its memory was freed")?;
        // SAFETY: an allocation holds the whole range.
        unsafe { place.copy_from(row.as_ptr(), row.len()) };
    }
    Ok(())
}

pub fn define(table: &mut Table) {
    node_kind!(
        table,
        hipGraphAddMemsetNode,
        hipGraphMemsetNodeSetParams,
        hipGraphExecMemsetNodeSetParams,
        |model, params| read(params).and_then(|it| model.memset(it))
    );
    table.hipGraphMemsetNodeGetParams(|node, params| with(|model| out(params)?.put(*operation!(model, node, Memset)?)));
    table.hipMemset(|dst, value, bytes| {
        with(|model| model.enqueue(Stream::NULL, model.byte_memset(dst, value, bytes)?))
    });
    table.hipMemsetAsync(|dst, value, bytes, stream| {
        with(|model| model.enqueue(stream, model.byte_memset(dst, value, bytes)?))
    });
    table.hipMemsetD8(|dst, value, bytes| {
        with(|model| model.enqueue(Stream::NULL, model.byte_memset(dst, value.into(), bytes)?))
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
