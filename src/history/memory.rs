//! The memory that a script's work uses. Each piece writes bytes of its own, so that races are rare and each shows.

use std::collections::HashMap;

use super::Generator;
use crate::hip::Place;
use crate::manifest::Feature;
use crate::script::{Address, Side};

pub const BUFFER_BYTES: usize = 1 << 15;
pub const STAMP_BYTES: usize = 16;
pub const MOST_STAMPS: usize = 4095;
/// The width of an array, in elements of one byte, and its height.
pub const ARRAY: [usize; 2] = [80, 48];
/// What results hold before any work.
pub const BLANK: u8 = 0xEE;
/// Between two cells, and part of what is checked.
const GUARD_BYTES: usize = 8;

/// Bytes that one piece of work writes, or that any number read.
#[derive(Clone)]
pub struct Cell {
    pub at: Address,
    pub size: usize,
    pub place: Place,
    /// It is an allocation, which nothing has written yet.
    pub is_blank: bool,
}

/// Two buffers of one sort. Work reads the first, which never changes, and writes the second.
pub struct Area {
    pub source: Address,
    pub results: Address,
    pub place: Place,
    pub size: usize,
    pub used: usize,
}

/// A source and results, as in an area. A check copies the results to those of `mirror`, and back.
pub struct Arrays {
    pub handles: [Address; 2],
    pub mirror: Area,
    pub rows_used: usize,
}

#[derive(Default)]
pub struct Cells {
    pub areas: Vec<Area>,
    /// The device's variables.
    pub symbols: Option<Area>,
    /// On the other device.
    pub peers: Option<Area>,
    pub arrays: Option<Arrays>,
    /// The device's default one.
    pub pool: Option<Address>,
    /// A clock, and then the stamps.
    pub clock: Option<Address>,
    pub stamps: usize,
    /// For the driver's forms of calls.
    pub context: Option<Address>,
    /// The device's own and a green one, and room for a resource.
    pub executions: Option<([Address; 2], Address)>,
    /// What each node or stream has written last, by its handle, for the work after it to read.
    pub written_by: HashMap<usize, Cell>,
}

impl Cells {
    pub fn all_areas(&self) -> impl Iterator<Item = &Area> {
        self.areas.iter().chain(&self.symbols).chain(&self.peers).chain(self.arrays.iter().map(|it| &it.mirror))
    }
}

impl Area {
    /// Some bytes of the source.
    pub fn part(&self, size: usize, offset: usize) -> Option<Cell> {
        let cell = Cell { at: self.source.plus(offset), size, place: self.place, is_blank: false };
        (offset + size <= self.size).then_some(cell)
    }

    pub fn side(&self) -> Side {
        if self.place == Place::Device { Side::Device } else { Side::Host }
    }

    /// When the area is full it gives old bytes again, and the model refuses whatever then races.
    pub fn carve(&mut self, size: usize, alignment: usize) -> Cell {
        let start = (self.used + GUARD_BYTES).next_multiple_of(alignment);
        let start = if start + size > self.size { 0 } else { start };
        self.used = self.used.max(start + size);
        Cell { at: self.results.plus(start), size, place: self.place, is_blank: false }
    }

    /// How much of the results a check reads.
    pub fn checked(&self) -> usize {
        self.size.min((self.used + GUARD_BYTES).next_multiple_of(4))
    }
}

impl Generator {
    /// Next to a power of two, and mostly small.
    pub(super) fn size(&mut self) -> usize {
        let power = if self.one_in(16) { self.random.u32(7..=11) } else { self.random.u32(0..=6) };
        self.near(1 << power)
    }

    pub(super) fn near(&mut self, threshold: usize) -> usize {
        (threshold + self.random.usize(..3) - 1).max(1)
    }

    /// Most often the device.
    pub(super) fn place(&mut self, may_be_pageable: bool) -> Place {
        if self.one_in(3) { self.host_place(may_be_pageable) } else { Place::Device }
    }

    pub(super) fn host_place(&mut self, may_be_pageable: bool) -> Place {
        if may_be_pageable && self.has(Feature::Pageable) && !self.one_in(4) { Place::Pageable } else { Place::Pinned }
    }

    pub(super) fn area(&mut self, place: Place) -> Option<&mut Area> {
        self.cells.areas.iter_mut().find(|area| area.place == place)
    }

    pub(super) fn fresh_cell(&mut self, place: Place, size: usize, alignment: usize) -> Option<Cell> {
        Some(self.area(place)?.carve(size, alignment))
    }

    pub(super) fn source_cell(&mut self, place: Place, size: usize, alignment: usize) -> Option<Cell> {
        let offset = self.random.usize(..64) * alignment;
        self.area(place)?.part(size, offset)
    }

    /// The clock, and a stamp that no other kernel has.
    pub(super) fn fresh_stamp(&mut self) -> Option<[Address; 2]> {
        let clock = self.cells.clock.clone().filter(|_| self.cells.stamps < MOST_STAMPS)?;
        self.cells.stamps += 1;
        Some([clock.clone(), clock.plus(STAMP_BYTES * self.cells.stamps)])
    }
}
