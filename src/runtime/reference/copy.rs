//! Copies. Every form becomes the driver's, which can say all that the others can.

use super::c_args::{out, read};
use super::memory::{Allocations, is_device_address};
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::Symbol;

#[derive(Clone)]
pub struct Transfer {
    params: DrvCopy,
    src: Rows,
    dst: Rows,
}

/// Where the rows of one end lie.
#[derive(Clone, Copy)]
struct Rows {
    start: Ptr,
    pitch: usize,
    slice: usize,
}

/// One end of a [`DrvCopy`].
struct End {
    kind: MemoryType,
    host: Ptr,
    device: Ptr,
    origin: Pos,
    pitch: usize,
    height: usize,
}

fn ends(copy: &DrvCopy) -> [End; 2] {
    let (src, dst) =
        (Pos::new(copy.srcXInBytes, copy.srcY, copy.srcZ), Pos::new(copy.dstXInBytes, copy.dstY, copy.dstZ));
    [
        End {
            kind: copy.srcMemoryType,
            host: copy.srcHost,
            device: copy.srcDevice,
            origin: src,
            pitch: copy.srcPitch,
            height: copy.srcHeight,
        },
        End {
            kind: copy.dstMemoryType,
            host: copy.dstHost,
            device: copy.dstDevice,
            origin: dst,
            pitch: copy.dstPitch,
            height: copy.dstHeight,
        },
    ]
}

impl Model {
    fn rows(&self, end: &End, extent: Extent) -> Answer<Rows> {
        let End { origin, pitch, height, .. } = *end;
        let base = match end.kind {
            MemoryType::Host if !is_device_address(end.host) => end.host,
            MemoryType::Device if self.memory.containing(end.device).is_some() => end.device,
            MemoryType::Unified => end.device,
            _ => return Err(Error::InvalidValue),
        };
        // A pitch or a height matters only if the copy goes beyond the first row or slice.
        let (right, bottom, back) = (origin.x + extent.width, origin.y + extent.height, origin.z + extent.depth);
        valid(pitch <= MAX_PITCH && (right <= pitch || bottom == 1 && back == 1) && (bottom <= height || back == 1))?;
        let slice = pitch * height;
        valid(self.memory.find_or_pageable(base, (back - 1) * slice + (bottom - 1) * pitch + right).is_some())?;
        Ok(Rows { start: base + (origin.z * slice + origin.y * pitch + origin.x), pitch, slice })
    }

    fn driver_copy(&self, params: DrvCopy) -> Answer<Operation> {
        let extent = Extent::new(params.WidthInBytes, params.Height, params.Depth);
        valid(extent.width > 0 && extent.height > 0 && extent.depth > 0)?;
        let [src, dst] = ends(&params).map(|end| self.rows(&end, extent));
        Ok(Operation::Copy(Box::new(Transfer { params, src: src?, dst: dst? })))
    }

    fn linear_copy(&self, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind) -> Answer<Operation> {
        demand(kind.name().is_some(), Error::InvalidMemcpyDirection)?;
        let end = |address: Ptr| match is_device_address(address) {
            true => (MemoryType::Device, Ptr::NULL, address),
            false => (MemoryType::Host, address, Ptr::NULL),
        };
        let ((srcMemoryType, srcHost, srcDevice), (dstMemoryType, dstHost, dstDevice)) = (end(src), end(dst));
        let shape = DrvCopy { WidthInBytes: bytes, Height: 1, Depth: 1, ..DrvCopy::default() };
        self.driver_copy(DrvCopy { srcMemoryType, srcHost, srcDevice, dstMemoryType, dstHost, dstDevice, ..shape })
    }

    fn symbol_address(&mut self, symbol: Ptr, offset: usize, bytes: usize) -> Answer<Ptr> {
        let symbol = Symbol::ALL.into_iter().find(|known| known.address() == symbol).ok_or(Error::InvalidSymbol)?;
        valid(offset.saturating_add(bytes) <= Symbol::BYTES)?;
        Ok(self.memory.variable(context::current(), symbol)? + offset)
    }
}

impl Transfer {
    pub fn run(&self, memory: &Allocations) -> std::result::Result<(), String> {
        let bytes = self.params.WidthInBytes;
        for (y, z) in (0..self.params.Depth).flat_map(|z| (0..self.params.Height).map(move |y| (y, z))) {
            let row = |rows: Rows| memory.find_or_pageable(rows.start + (z * rows.slice + y * rows.pitch), bytes);
            let (dst, src) = row(self.dst).zip(row(self.src)).ok_or("a copy runs after its memory was freed")?;
            // SAFETY: each range lies in an allocation, or in host memory that the caller vouches for.
            unsafe { dst.copy_from(src, bytes) };
        }
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    table.hipDrvGraphAddMemcpyNode(|node, graph, dependencies, count, params, context| {
        with(|model| {
            valid(context::device_of(context).is_some())?;
            model.add(node, graph, dependencies, count, model.driver_copy(read(params)?)?)
        })
    });
    table.hipDrvGraphMemcpyNodeSetParams(|node, params| {
        with(|model| model.set(node, model.driver_copy(read(params)?)?))
    });
    table.hipDrvGraphMemcpyNodeGetParams(|node, params| {
        with(|model| out(params)?.put(operation!(model, node, Copy)?.params))
    });

    node_kind!(table, hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D, |model, dst, src, bytes, kind| model
        .linear_copy(dst, src, bytes, kind));
    node_kind!(
        table,
        hipGraphAddMemcpyNodeToSymbol,
        hipGraphMemcpyNodeSetParamsToSymbol,
        |model, symbol, src, bytes, offset, kind| {
            model.symbol_address(symbol, offset, bytes).and_then(|dst| model.linear_copy(dst, src, bytes, kind))
        }
    );
    node_kind!(
        table,
        hipGraphAddMemcpyNodeFromSymbol,
        hipGraphMemcpyNodeSetParamsFromSymbol,
        |model, dst, symbol, bytes, offset, kind| {
            model.symbol_address(symbol, offset, bytes).and_then(|src| model.linear_copy(dst, src, bytes, kind))
        }
    );

    table.hipMemcpy(|dst, src, bytes, kind| with(|model| model.do_now(model.linear_copy(dst, src, bytes, kind)?)));
    table.hipMemcpyAsync(|dst, src, bytes, kind, stream| {
        with(|model| model.enqueue(stream, model.linear_copy(dst, src, bytes, kind)?))
    });
}
