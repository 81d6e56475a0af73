//! Allocations. A device address is a number that the host cannot dereference; its bytes lie elsewhere.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::AtomicU64;

use super::c_args::{Out, out, read_list};
use super::*;
use crate::kernels::twins::Mode;
use crate::kernels::{Symbol, twins};

/// No process maps anything here unless it asks to.
const DEVICE_ADDRESSES: Range<usize> = 0x1000_0000_0000..0x2000_0000_0000;
const ALIGNMENT: usize = 256;
const MOST_ABANDONED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Device(usize),
    Pinned,
    Managed,
    /// An allocation node's, on a device.
    Graph(usize),
    Variable(usize, Symbol),
}

pub struct Allocation {
    pub origin: Origin,
    pub bytes: usize,
    /// An allocation node's address exists from when it is added, but has memory only between running and its free.
    pub is_live: bool,
    /// One piece of work has written all of it, or the host has it at hand.
    is_filled: Cell<bool>,
    /// Made when first touched, so that size alone costs nothing.
    storage: OnceCell<Box<[AtomicU64]>>,
}

impl Origin {
    pub fn device(self) -> Option<usize> {
        match self {
            Self::Device(device) | Self::Graph(device) | Self::Variable(device, _) => Some(device),
            Self::Pinned | Self::Managed => None,
        }
    }
}

impl Allocation {
    fn start(&self) -> *mut u8 {
        let garbage = || (0..self.bytes.div_ceil(8)).map(|_| AtomicU64::new(u64::filled(0xCD))).collect();
        self.storage.get_or_init(garbage).as_ptr().cast::<u8>().cast_mut()
    }

    pub fn set_live(&mut self, is_live: bool) {
        (self.is_live, self.is_filled, self.storage) = (is_live, false.into(), OnceCell::new());
    }
}

#[derive(Default)]
pub struct Allocations {
    by_address: BTreeMap<usize, Allocation>,
    addresses_issued: usize,
    /// Oldest first.
    abandoned: VecDeque<Ptr>,
    /// By the work that is running.
    pub touched: RefCell<Vec<(Range<usize>, Mode)>>,
    /// Work may have read bytes that nothing has written.
    pub has_given_garbage: Cell<bool>,
}

pub fn is_device_address(address: Ptr) -> bool {
    DEVICE_ADDRESSES.contains(&address.0)
}

impl Allocations {
    pub fn count(&self) -> usize {
        self.by_address
            .values()
            .filter(|allocation| allocation.is_live && !matches!(allocation.origin, Origin::Variable(..)))
            .count()
    }

    pub fn live_bytes(&self, counts: impl Fn(Origin) -> bool) -> usize {
        self.by_address.values().filter(|found| found.is_live && counts(found.origin)).map(|found| found.bytes).sum()
    }

    pub fn room_on(&self, device: Option<usize>) -> usize {
        MEMORY_BYTES.saturating_sub(self.live_bytes(|origin| origin.device() == device))
    }

    pub fn allocate(&mut self, origin: Origin, bytes: usize) -> Answer<Ptr> {
        demand(bytes <= self.room_on(origin.device()), Error::OutOfMemory)?;
        if bytes == 0 {
            return Ok(Ptr::NULL);
        }
        let (is_live, is_filled) = (!matches!(origin, Origin::Graph(_)), origin.device().is_none().into());
        let allocation = Allocation { origin, bytes, is_live, is_filled, storage: OnceCell::new() };
        let on_device = Ptr(DEVICE_ADDRESSES.start + self.addresses_issued);
        let address = if origin.device().is_some() { on_device } else { Ptr::of(allocation.start()) };
        // With a gap, so that an overrun never lands in a neighbour.
        self.addresses_issued += bytes.next_multiple_of(ALIGNMENT) + (1 << 20);
        self.by_address.insert(address.0, allocation);
        Ok(address)
    }

    /// For an allocation node that has gone without having run. Other nodes may still name its address, but to keep
    /// every such address would be a leak.
    pub fn abandon(&mut self, address: Ptr) {
        self.abandoned.push_back(address);
        if self.abandoned.len() > MOST_ABANDONED {
            self.abandoned.pop_front().and_then(|oldest| self.by_address.remove(&oldest.0));
        }
    }

    /// The allocation that starts at `address`.
    pub fn starting_at(&mut self, address: Ptr) -> Answer<&mut Allocation> {
        self.by_address.get_mut(&address.0).ok_or(Error::InvalidValue)
    }

    pub fn release(&mut self, address: Ptr) -> Status {
        let allocation = self.starting_at(address)?;
        valid(allocation.is_live)?;
        match allocation.origin {
            Origin::Graph(_) => allocation.set_live(false),
            _ => _ = self.by_address.remove(&address.0),
        }
        Ok(())
    }

    /// The device that holds `address`, or nothing for the host.
    pub fn device_of(&self, address: Ptr) -> Option<usize> {
        self.containing(address)?.0.origin.device()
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

    /// Whether one allocation holds all of a range, now or when its node has run.
    pub fn holds(&self, address: Ptr, bytes: usize) -> bool {
        self.containing(address).is_some_and(|(allocation, offset)| bytes <= allocation.bytes - offset)
    }

    /// Host memory that the runtime did not allocate, for which it takes the caller's word.
    pub fn is_pageable(&self, address: Ptr) -> bool {
        !address.is_null() && !is_device_address(address) && self.containing(address).is_none()
    }

    /// Where a range lies in this process, if it has memory now. Only running work asks.
    pub fn find(&self, address: Ptr, bytes: usize, mode: Mode) -> Option<*mut u8> {
        self.touch(address, bytes, mode);
        let (allocation, offset) = self.containing(address)?;
        allocation.is_filled.update(|is_filled| is_filled || mode == Mode::Write && bytes == allocation.bytes);
        self.has_given_garbage.update(|has| has || !allocation.is_filled.get());
        (allocation.is_live && self.holds(address, bytes)).then(|| allocation.start().wrapping_add(offset))
    }

    pub fn find_or_pageable(&self, address: Ptr, bytes: usize, mode: Mode) -> Option<*mut u8> {
        self.find(address, bytes, mode).or(self.is_pageable(address).then(|| address.as_raw()))
    }

    pub fn touch_whole(&self, start: Ptr) {
        self.containing(start).inspect(|(allocation, _)| self.touch(start, allocation.bytes, Mode::Write));
    }

    /// The start and the size of each that has memory now.
    pub fn live(&self) -> impl Iterator<Item = (Ptr, usize)> {
        self.by_address.iter().filter(|(_, it)| it.is_live).map(|(&start, it)| (Ptr(start), it.bytes))
    }

    pub fn touch(&self, address: Ptr, bytes: usize, mode: Mode) {
        let mut touched = self.touched.borrow_mut();
        // A copy reads and writes its rows by turns.
        match touched.iter_mut().rev().take(2).find(|(last, its_mode)| (last.end, *its_mode) == (address.0, mode)) {
            Some((last, _)) => last.end += bytes,
            None => touched.push((address.0..address.0 + bytes, mode)),
        }
    }
}

/// One device, as a kernel's twin sees it.
pub struct OnDevice<'a>(pub &'a State, pub usize);

// SAFETY: `find` checks the range, and the allocations are borrowed for as long as the twin runs.
unsafe impl twins::Device for OnDevice<'_> {
    fn resolve(&self, address: usize, bytes: usize, mode: Mode) -> std::result::Result<*mut u8, String> {
        self.0
            .memory
            .find(Ptr(address), bytes, mode)
            .ok_or_else(|| format!("a kernel touches memory outside any allocation; {bytes} bytes at {address:#x}"))
    }

    fn variable(&self, name: &str) -> std::result::Result<usize, String> {
        let symbol = Symbol::ALL.into_iter().find(|symbol| symbol.name().to_bytes() == name.as_bytes());
        let address = symbol.and_then(|symbol| self.0.memory.find_variable(self.1, symbol));
        address.map(|address| address.0).ok_or_else(|| format!("a kernel reads {name}, which nothing has written"))
    }

    /// The seeded order does what waiting would, so only the clock moves.
    fn hold(&self, time: Duration) -> std::result::Result<(), String> {
        // A script that has lost the write of its stamps would keep a device waiting for this long.
        if time > Duration::from_secs(1) {
            return Err(format!("a kernel is held for {time:?}, as if its stamp had never been written"));
        }
        self.0.clock.update(|clock| clock + time);
        Ok(())
    }
}

impl State {
    fn allocate(&mut self, address: Answer<Out<Ptr>>, origin: Origin, bytes: usize) -> Status {
        self.forbid_during_capture()?;
        address?.put(self.memory.allocate(origin, bytes)?)
    }

    /// Says where managed memory should be, which changes nothing here and cannot be captured.
    fn hint(&mut self, handle: Stream, address: Ptr) -> Status {
        let stream = self.usable_stream(handle)?;
        self.forbid_capturing(stream)?;
        valid(self.memory.containing(address).is_some_and(|(found, _)| found.origin == Origin::Managed))
    }

    /// Freeing waits for all work, which may still use the memory.
    fn free(&mut self, address: Ptr, fits: impl Fn(Origin) -> bool) -> Status {
        self.forbid_during_capture()?;
        valid(address.is_null() || self.memory.by_address.get(&address.0).is_some_and(|found| fits(found.origin)))?;
        self.finish_everything();
        if address.is_null() { Ok(()) } else { self.memory.release(address) }
    }
}

pub fn define(table: &mut Table) {
    table.hipFree(|address| {
        with(|model| {
            model.free(address, |origin| matches!(origin, Origin::Device(_) | Origin::Graph(_) | Origin::Managed))
        })
    });
    table.hipHostFree(|address| with(|model| model.free(address, |origin| origin == Origin::Pinned)));
    table.hipMemPrefetchAsync(|address, _, _, stream| with(|model| model.hint(stream, address)));
    table.hipMemPrefetchAsync_v2(|address, _, _, _, stream| with(|model| model.hint(stream, address)));
    table.hipStreamAttachMemAsync(|stream, address, _, _| with(|model| model.hint(stream, address)));
    table.hipMemAdvise(|address, bytes, _, _| {
        with(|model| model.forbid_during_capture().and(valid(model.memory.holds(address, bytes))))
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        macro_rules! hints {
            ($($function:ident($($unused:tt),*);)*) => {$(
                table.$function(|addresses, _, count, $($unused,)* stream| {
                    with(|model| read_list(addresses, count)?.into_iter().try_for_each(|it| model.hint(stream, it)))
                });
            )*};
        }
        hints! {
            hipMemPrefetchBatchAsync(_, _, _, _);
            hipMemDiscardBatchAsync(_);
            hipDrvMemDiscardBatchAsync(_);
            hipMemDiscardAndPrefetchBatchAsync(_, _, _, _);
            hipDrvMemDiscardAndPrefetchBatchAsync(_, _, _, _);
        }
        table.hipMalloc(|address, bytes| {
            with(|model| model.allocate(out(address), Origin::Device(model.current()), bytes))
        });
        table.hipMallocPitch(|address, pitch, width, height| {
            with(|model| {
                let (pitch, row) = (out(pitch)?, width.next_multiple_of(ALIGNMENT));
                model.allocate(out(address), Origin::Device(model.current()), row.saturating_mul(height))?;
                pitch.put(row)
            })
        });
        table.hipMalloc3D(|pitched, Extent { width, height, depth }| {
            with(|model| {
                let (pitched, pitch, mut ptr) = (out(pitched)?, width.next_multiple_of(ALIGNMENT), Ptr::NULL);
                let bytes = pitch.saturating_mul(height).saturating_mul(depth);
                model.allocate(out(&mut ptr), Origin::Device(model.current()), bytes)?;
                pitched.put(PitchedPtr { ptr, pitch, xsize: width, ysize: height })
            })
        });
        table.hipHostMalloc(|address, bytes, _flags| with(|model| model.allocate(out(address), Origin::Pinned, bytes)));
        table.hipMallocManaged(|address, bytes, _flags| {
            with(|model| model.allocate(out(address), Origin::Managed, bytes))
        });
        table.hipMemGetInfo(|free, total| {
            with(|model| out(free)?.put(model.memory.room_on(Some(model.current()))).and(out(total)?.put(MEMORY_BYTES)))
        });
    }
}
