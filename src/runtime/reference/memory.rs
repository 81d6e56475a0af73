//! Allocations. A device address is a number that the host cannot dereference; its bytes lie elsewhere.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::c_args::out;
use super::*;
use crate::kernels::{Symbol, twins};

/// No process maps anything here unless it asks to.
const DEVICE_ADDRESSES: std::ops::Range<usize> = 0x1000_0000_0000..0x2000_0000_0000;
const ALIGNMENT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Device(usize),
    Pinned,
    Variable(usize, Symbol),
}

pub struct Allocation {
    pub origin: Origin,
    pub bytes: usize,
    storage: Box<[AtomicU64]>,
}

#[derive(Default)]
pub struct Allocations {
    by_address: BTreeMap<usize, Allocation>,
    addresses_issued: usize,
}

pub fn is_device_address(address: Ptr) -> bool {
    DEVICE_ADDRESSES.contains(&address.0)
}

impl Allocations {
    pub fn count(&self) -> usize {
        self.by_address.values().filter(|allocation| !matches!(allocation.origin, Origin::Variable(..))).count()
    }

    pub fn allocate(&mut self, origin: Origin, bytes: usize) -> Answer<Ptr> {
        let used: usize =
            self.by_address.values().filter(|other| other.origin == origin).map(|other| other.bytes).sum();
        demand(bytes <= MEMORY_BYTES - used, Error::OutOfMemory)?;
        if bytes == 0 {
            return Ok(Ptr::NULL);
        }
        let storage: Box<[AtomicU64]> = (0..bytes.div_ceil(8)).map(|_| AtomicU64::new(u64::filled(0xCD))).collect();
        let address = if origin == Origin::Pinned {
            Ptr::of(storage.as_ptr())
        } else {
            Ptr(DEVICE_ADDRESSES.start + self.addresses_issued)
        };
        // With a gap, so that an overrun never lands in a neighbour.
        self.addresses_issued += bytes.next_multiple_of(ALIGNMENT) + (1 << 20);
        self.by_address.insert(address.0, Allocation { origin, bytes, storage });
        Ok(address)
    }

    /// The device address of a variable on `device`.
    pub fn variable(&mut self, device: usize, symbol: Symbol) -> Answer<Ptr> {
        self.find_variable(device, symbol)
            .map_or_else(|| self.allocate(Origin::Variable(device, symbol), Symbol::BYTES), Ok)
    }

    fn find_variable(&self, device: usize, symbol: Symbol) -> Option<Ptr> {
        self.by_address
            .iter()
            .find(|(_, found)| found.origin == Origin::Variable(device, symbol))
            .map(|(&address, _)| Ptr(address))
    }

    /// The allocation that holds `address`, and how far into it that is.
    pub fn containing(&self, address: Ptr) -> Option<(&Allocation, usize)> {
        let (start, allocation) = self.by_address.range(..=address.0).next_back()?;
        (address.0 - start < allocation.bytes).then_some((allocation, address.0 - start))
    }

    /// Where a range lies in this process, if one allocation holds all of it.
    pub fn find(&self, address: Ptr, bytes: usize) -> Option<*mut u8> {
        let (allocation, offset) =
            self.containing(address).filter(|(allocation, offset)| bytes <= allocation.bytes - offset)?;
        Some(allocation.storage.as_ptr().cast::<u8>().cast_mut().wrapping_add(offset))
    }

    /// Like `find`, but takes the caller's word for host memory that it did not allocate.
    pub fn find_or_pageable(&self, address: Ptr, bytes: usize) -> Option<*mut u8> {
        let is_pageable = !address.is_null() && !is_device_address(address) && self.containing(address).is_none();
        if is_pageable { Some(address.as_raw()) } else { self.find(address, bytes) }
    }
}

/// One device, as a kernel's twin sees it.
pub struct OnDevice<'a>(pub &'a Allocations, pub usize);

// SAFETY: `find` checks the range, and the allocations are borrowed for as long as the twin runs.
unsafe impl twins::Device for OnDevice<'_> {
    fn resolve(&self, address: usize, bytes: usize) -> std::result::Result<*mut u8, String> {
        self.0
            .find(Ptr(address), bytes)
            .ok_or_else(|| format!("a kernel touches memory outside any allocation; {bytes} bytes at {address:#x}"))
    }

    fn variable(&self, name: &str) -> std::result::Result<usize, String> {
        let symbol = Symbol::ALL.into_iter().find(|symbol| symbol.name().to_bytes() == name.as_bytes());
        let address = symbol.and_then(|symbol| self.0.find_variable(self.1, symbol));
        address.map(|address| address.0).ok_or_else(|| format!("a kernel reads {name}, which nothing has written"))
    }

    /// The seeded order does what waiting would.
    fn hold(&self, _time: Duration) {}
}

impl Model {
    fn allocate(&mut self, address: *mut Ptr, origin: Origin, bytes: usize) -> Status {
        self.forbid_during_capture()?;
        out(address)?.put(self.memory.allocate(origin, bytes)?)
    }

    /// Freeing waits for all work, which may still use the memory.
    fn free(&mut self, address: Ptr, fits: impl Fn(Origin) -> bool) -> Status {
        self.forbid_during_capture()?;
        valid(address.is_null() || self.memory.by_address.get(&address.0).is_some_and(|found| fits(found.origin)))?;
        self.finish_everything();
        self.memory.by_address.remove(&address.0);
        Ok(())
    }
}

pub fn define(table: &mut Table) {
    table.hipMalloc(|address, bytes| with(|model| model.allocate(address, Origin::Device(context::current()), bytes)));
    table.hipMallocPitch(|address, pitch, width, height| {
        with(|model| {
            let (pitch, row) = (out(pitch)?, width.next_multiple_of(ALIGNMENT));
            model.allocate(address, Origin::Device(context::current()), row.saturating_mul(height))?;
            pitch.put(row)
        })
    });
    table.hipHostMalloc(|address, bytes, _flags| with(|model| model.allocate(address, Origin::Pinned, bytes)));
    table.hipFree(|address| with(|model| model.free(address, |origin| matches!(origin, Origin::Device(_)))));
    table.hipHostFree(|address| with(|model| model.free(address, |origin| origin == Origin::Pinned)));
}
