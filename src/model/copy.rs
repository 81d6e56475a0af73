//! Copies. Each form is reduced to two ends and an extent, from which either getter can answer.

use super::c_args::{out, read};
use super::memory::{Allocations, is_device_address};
use super::node::{Operation, node_kind, operation};
use super::*;
use crate::kernels::Symbol;
use crate::kernels::twins::Mode;

#[derive(Clone, PartialEq)]
pub struct Transfer {
    src: End,
    dst: End,
    /// Its width is in bytes.
    pub extent: Extent,
    kind: MemcpyKind,
    /// The size of an element, if an end is an array; otherwise 1.
    element: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct End {
    memory_type: MemoryType,
    array: Array,
    /// For an array, its storage.
    base: Ptr,
    /// Its `x` is in bytes.
    origin: Pos,
    pitch: usize,
    height: usize,
}

impl End {
    fn at(base: Ptr) -> Self {
        Self {
            memory_type: if is_device_address(base) { MemoryType::Device } else { MemoryType::Host },
            base,
            ..Self::default()
        }
    }

    fn row(&self, y: usize, z: usize) -> Ptr {
        self.base + (((self.origin.z + z) * self.height + self.origin.y + y) * self.pitch + self.origin.x)
    }

    /// The host pointer and the device pointer, as the driver's form has them.
    fn pointers(&self) -> (Ptr, Ptr) {
        match self.memory_type {
            MemoryType::Host => (self.base, Ptr::NULL),
            MemoryType::Array => (Ptr::NULL, Ptr::NULL),
            _ => (Ptr::NULL, self.base),
        }
    }
}

impl State {
    fn array_end(&self, array: Array, origin: Pos) -> Answer<End> {
        let state = self.array(array)?;
        let (pitch, height) = (state.extent.width * state.element_bytes, state.extent.height);
        Ok(End { memory_type: MemoryType::Array, array, base: state.start, origin, pitch, height })
    }

    fn check_end(&self, end: &End, extent: Extent) -> Status {
        let End { base, origin, pitch, height, .. } = *end;
        // A pitch or a height matters only if the copy goes beyond the first row or slice.
        let (right, bottom, back) = (origin.x + extent.width, origin.y + extent.height, origin.z + extent.depth);
        valid(pitch <= MAX_PITCH && (right <= pitch || bottom == 1 && back == 1) && (bottom <= height || back == 1))?;
        let is_pageable = self.memory.is_pageable(base) && end.memory_type != MemoryType::Device;
        valid(
            is_pageable
                || self.memory.holds(base, end.row(extent.height - 1, extent.depth - 1).0 - base.0 + extent.width),
        )
    }

    fn transfer(&self, src: End, dst: End, extent: Extent, kind: MemcpyKind) -> Answer<Operation> {
        demand(kind.name().is_some(), Error::InvalidMemcpyDirection)?;
        valid(extent.width > 0 && extent.height > 0 && extent.depth > 0)?;
        let on_device = |one_sided: MemcpyKind| {
            [one_sided, MemcpyKind::DeviceToDevice, MemcpyKind::DeviceToDeviceNoCU].contains(&kind)
        };
        for (end, must_reach_it) in
            [(&src, on_device(MemcpyKind::DeviceToHost)), (&dst, on_device(MemcpyKind::HostToDevice))]
        {
            self.check_end(end, extent).and(valid(!must_reach_it || !self.memory.is_pageable(end.base)))?;
        }
        let elements: BTreeSet<usize> =
            [src, dst].iter().filter_map(|end| self.array(end.array).ok()).map(|it| it.element_bytes).collect();
        valid(elements.len() < 2)?;
        Ok(Operation::Copy(Box::new(Transfer {
            src,
            dst,
            extent,
            kind,
            element: elements.first().copied().unwrap_or(1),
        })))
    }

    pub fn driver_copy(&self, copy: DrvCopy) -> Answer<Operation> {
        let end = |memory_type, (host, device, array), origin, (pitch, height)| match memory_type {
            MemoryType::Array => self.array_end(array, origin),
            MemoryType::Host if !is_device_address(host) => {
                Ok(End { memory_type, base: host, origin, pitch, height, ..End::default() })
            }
            MemoryType::Device | MemoryType::Unified => {
                Ok(End { memory_type, base: device, origin, pitch, height, ..End::default() })
            }
            _ => Err(Error::InvalidValue),
        };
        let (from, to) =
            (Pos::new(copy.srcXInBytes, copy.srcY, copy.srcZ), Pos::new(copy.dstXInBytes, copy.dstY, copy.dstZ));
        let src = end(
            copy.srcMemoryType,
            (copy.srcHost, copy.srcDevice, copy.srcArray),
            from,
            (copy.srcPitch, copy.srcHeight),
        )?;
        let dst = end(
            copy.dstMemoryType,
            (copy.dstHost, copy.dstDevice, copy.dstArray),
            to,
            (copy.dstPitch, copy.dstHeight),
        )?;
        self.transfer(src, dst, Extent::new(copy.WidthInBytes, copy.Height, copy.Depth), MemcpyKind::Default)
    }

    pub fn runtime_copy(&self, copy: Copy3D) -> Answer<Operation> {
        let element = self.array(copy.srcArray).or(self.array(copy.dstArray)).map_or(1, |array| array.element_bytes);
        let extent = Extent { width: copy.extent.width * element, ..copy.extent };
        let end = |array: Array, pointer: PitchedPtr, origin: Pos| {
            valid(array.is_null() != pointer.ptr.is_null())?;
            if !array.is_null() {
                return self.array_end(array, Pos { x: origin.x * element, ..origin });
            }
            demand(pointer.pitch >= extent.width, Error::InvalidPitchValue)?;
            Ok(End { origin, pitch: pointer.pitch, height: pointer.ysize, ..End::at(pointer.ptr) })
        };
        self.transfer(
            end(copy.srcArray, copy.srcPtr, copy.srcPos)?,
            end(copy.dstArray, copy.dstPtr, copy.dstPos)?,
            extent,
            copy.kind,
        )
    }

    pub fn linear_copy(&self, dst: Ptr, src: Ptr, bytes: usize, kind: MemcpyKind) -> Answer<Operation> {
        self.doubt_if(dst == src, answers::Doubt::CopyOntoItself);
        valid(dst != src)?;
        self.transfer(End::at(src), End::at(dst), Extent::new(bytes, 1, 1), kind)
    }

    fn symbol_address(&mut self, symbol: Ptr, offset: usize, bytes: usize) -> Answer<Ptr> {
        let symbol = Symbol::ALL.into_iter().find(|known| known.address() == symbol).ok_or(Error::InvalidSymbol)?;
        valid(offset.saturating_add(bytes) <= Symbol::BYTES)?;
        Ok(self.memory.variable(self.current(), symbol)? + offset)
    }

    pub fn copy_to_symbol(
        &mut self,
        symbol: Ptr,
        src: Ptr,
        bytes: usize,
        offset: usize,
        kind: MemcpyKind,
    ) -> Answer<Operation> {
        demand(![MemcpyKind::DeviceToHost, MemcpyKind::HostToHost].contains(&kind), Error::InvalidMemcpyDirection)?;
        self.symbol_address(symbol, offset, bytes).and_then(|dst| self.linear_copy(dst, src, bytes, kind))
    }

    pub fn copy_from_symbol(
        &mut self,
        dst: Ptr,
        symbol: Ptr,
        bytes: usize,
        offset: usize,
        kind: MemcpyKind,
    ) -> Answer<Operation> {
        demand(![MemcpyKind::HostToDevice, MemcpyKind::HostToHost].contains(&kind), Error::InvalidMemcpyDirection)?;
        self.symbol_address(symbol, offset, bytes).and_then(|src| self.linear_copy(dst, src, bytes, kind))
    }
}

impl Transfer {
    /// All that is known of where its ends lie.
    pub fn sort(&self, memory: &Allocations) -> impl PartialEq {
        (self.kind, self.places(memory), [self.src, self.dst].map(|end| memory.is_pageable(end.base)))
    }

    /// An array counts as having them.
    pub fn has_rows(&self) -> bool {
        self.extent.height * self.extent.depth > 1 || !self.src.array.is_null() || !self.dst.array.is_null()
    }

    /// An executable keeps a copy's places, unless it is linear and was never told them.
    pub fn may_become(&self, new: &Self, memory: &Allocations) -> bool {
        let is_free = |it: &Self| it.kind == MemcpyKind::Default && !it.has_rows();
        is_free(self) && is_free(new) || self.places(memory) == new.places(memory)
    }

    /// The device of each end, or nothing for the host.
    pub fn places(&self, memory: &Allocations) -> [Option<usize>; 2] {
        [self.src, self.dst].map(|end| memory.device_of(end.base))
    }

    fn driver_form(&self) -> DrvCopy {
        let as_given = |end: End| if end.array.is_null() { end } else { End { pitch: 0, height: 0, ..end } };
        let (src, dst, extent) = (as_given(self.src), as_given(self.dst), self.extent);
        let mut copy =
            DrvCopy { WidthInBytes: extent.width, Height: extent.height, Depth: extent.depth, ..DrvCopy::default() };
        (copy.srcMemoryType, copy.srcArray, copy.srcPitch, copy.srcHeight) =
            (src.memory_type, src.array, src.pitch, src.height);
        (copy.dstMemoryType, copy.dstArray, copy.dstPitch, copy.dstHeight) =
            (dst.memory_type, dst.array, dst.pitch, dst.height);
        ((copy.srcHost, copy.srcDevice), (copy.dstHost, copy.dstDevice)) = (src.pointers(), dst.pointers());
        Pos { x: copy.srcXInBytes, y: copy.srcY, z: copy.srcZ } = src.origin;
        Pos { x: copy.dstXInBytes, y: copy.dstY, z: copy.dstZ } = dst.origin;
        copy
    }

    fn runtime_form(&self) -> Copy3D {
        let side = |end: End| match end.array {
            Array::NULL => {
                (end.origin, PitchedPtr { ptr: end.base, pitch: end.pitch, xsize: end.pitch, ysize: end.height })
            }
            _ => (Pos { x: end.origin.x / self.element, ..end.origin }, PitchedPtr::default()),
        };
        let ((srcPos, srcPtr), (dstPos, dstPtr)) = (side(self.src), side(self.dst));
        let extent = Extent { width: self.extent.width / self.element, ..self.extent };
        Copy3D {
            srcArray: self.src.array,
            srcPos,
            srcPtr,
            dstArray: self.dst.array,
            dstPos,
            dstPtr,
            extent,
            kind: self.kind,
        }
    }

    pub fn run(&self, memory: &Allocations) -> Complaint {
        let Extent { mut width, mut height, depth } = self.extent;
        // Packed rows are one piece, which can fill an allocation.
        if [self.src.pitch, self.dst.pitch] == [width; 2] {
            (width, height) = (width * height, 1);
        }
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            let row = |end: &End, mode: Mode| memory.find_or_pageable(end.row(y, z), width, mode);
            let (dst, src) = row(&self.dst, Mode::Write)
                .zip(row(&self.src, Mode::Read))
                .ok_or("a copy runs when its memory is not allocated")?;
            // SAFETY: each range lies in an allocation, or in host memory that the caller vouches for.
            unsafe { dst.copy_from(src, width) };
        }
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipDrvGraphAddMemcpyNode(|node, graph, dependencies, count, params, context| {
            with(|model| {
                model.add(
                    node,
                    graph,
                    dependencies,
                    count,
                    context::check(context).and(model.driver_copy(read(params)?))?,
                )
            })
        });
        table.hipDrvGraphMemcpyNodeSetParams(|node, params| {
            with(|model| model.set(node, model.driver_copy(read(params)?)?))
        });
        table.hipDrvGraphExecMemcpyNodeSetParams(|exec, node, params, context| {
            with(|model| model.set_in(exec, node, context::check(context).and(model.driver_copy(read(params)?))?))
        });
        table.hipDrvGraphMemcpyNodeGetParams(|node, params| {
            with(|model| out(params)?.put(operation!(model, node, Copy)?.driver_form()))
        });

        node_kind!(
            table,
            hipGraphAddMemcpyNode,
            hipGraphMemcpyNodeSetParams,
            hipGraphExecMemcpyNodeSetParams,
            |model, params| { read(params).and_then(|params| model.runtime_copy(params)) }
        );
        table.hipGraphMemcpyNodeGetParams(|node, params| {
            with(|model| out(params)?.put(operation!(model, node, Copy)?.runtime_form()))
        });
        node_kind!(
            table,
            hipGraphAddMemcpyNode1D,
            hipGraphMemcpyNodeSetParams1D,
            hipGraphExecMemcpyNodeSetParams1D,
            |model, dst, src, bytes, kind| { model.linear_copy(dst, src, bytes, kind) }
        );
        node_kind!(
            table,
            hipGraphAddMemcpyNodeToSymbol,
            hipGraphMemcpyNodeSetParamsToSymbol,
            hipGraphExecMemcpyNodeSetParamsToSymbol,
            |model, symbol, src, bytes, offset, kind| model.copy_to_symbol(symbol, src, bytes, offset, kind)
        );
        node_kind!(
            table,
            hipGraphAddMemcpyNodeFromSymbol,
            hipGraphMemcpyNodeSetParamsFromSymbol,
            hipGraphExecMemcpyNodeSetParamsFromSymbol,
            |model, dst, symbol, bytes, offset, kind| model.copy_from_symbol(dst, symbol, bytes, offset, kind)
        );
        table.hipGetSymbolAddress(|address, symbol| {
            with(|model| out(address)?.put(model.symbol_address(symbol, 0, 0)?))
        });
    }
}
