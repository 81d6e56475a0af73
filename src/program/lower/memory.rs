//! The steps that make, fill and check a program's buffers and its kernels' stamps.

use super::*;
use crate::case::fixtures::to_bytes;
use crate::program::format::{Tolerance, Type};
use crate::script::{Address, Data, Side, Stamp, Within};

/// A multiple of any alignment that an allocation has.
pub const GUARD_BYTES: usize = 512;

/// The memory of the stamps has a clock word, and then each one's start, end, count of runs and time to take.
const CLOCK_BYTES: usize = 4;
const STAMP_BYTES: usize = 16;

pub fn buffer_name(own_kernels: Option<&OwnKernels>, buffer: &str) -> Name {
    free_name(own_kernels, &format!("buffer_{buffer}"))
}

fn side(buffer: &Buffer) -> Side {
    if buffer.memory == Memory::Pinned { Side::Host } else { Side::Device }
}

fn data(words: &[u32]) -> Data {
    if words.iter().all(|&word| word == 0) {
        return Data::Fill { fill: 0, size: 4 * words.len() };
    }
    Data::Words { words: words.into() }
}

impl<'a> Lowering<'a> {
    pub(super) fn declared(&self, buffer: &str) -> &'a Buffer {
        self.program.buffer(buffer).expect("the work is valid")
    }

    fn guard(&self, buffer: &Buffer) -> usize {
        if self.style.has_guards && buffer.memory != Memory::Graph { GUARD_BYTES } else { 0 }
    }

    /// That of its first element.
    pub(super) fn address(&self, buffer: &str) -> Address {
        buffer_name(self.script.own_kernels.as_ref(), buffer).at(self.guard(self.declared(buffer)))
    }

    /// Each buffer has a ramp of its own, so that a copy of one's guard over another's shows.
    fn background(&self, buffer: &Buffer, offset: usize, size: usize) -> Data {
        let index = self.program.buffers.iter().take_while(|other| other.name != buffer.name).count();
        Data::Ramp { ramp: ((37 * index + offset) % Data::RAMP_PERIOD) as u8, size }
    }

    pub(super) fn allocate(&mut self, buffer: &Buffer) {
        let (name, size) = (self.address(&buffer.name).name, 4 * buffer.elements() + 2 * self.guard(buffer));
        match buffer.memory {
            Memory::Graph => return,
            Memory::Device => self.call(hipMalloc, [made(&name), number(size)]),
            Memory::Pinned => self.call(hipHostMalloc, [made(&name), number(size), constant("hipHostMallocDefault")]),
        }
        if self.style.has_guards {
            self.push(Action::Write { to: name.at(0), side: side(buffer), data: self.background(buffer, 0, size) });
        }
    }

    pub(super) fn write(&mut self, buffer: &'a Buffer, words: Vec<u32>) {
        self.push(Action::Write { to: self.address(&buffer.name), side: side(buffer), data: data(&words) });
        self.model.0.insert(&buffer.name, words);
    }

    /// Checks the guards too: in the same read, unless the elements have a tolerance.
    pub(super) fn expect(&mut self, buffer: &Buffer, words: &[u32], tolerance: Option<Tolerance>) {
        let within = tolerance.filter(|_| buffer.r#type == Type::F32).map(|it| Within { atol: it.atol, rtol: it.rtol });
        let (name, guard) = (self.address(&buffer.name).name, self.guard(buffer));
        let end = guard + 4 * words.len();
        let [before, after] = [0, end].map(|offset| self.background(buffer, offset, guard));
        let reads = match (guard, within) {
            (0, _) => vec![(0, data(words), within)],
            (_, Some(_)) => vec![(0, before, None), (end, after, None), (guard, data(words), within)],
            (_, None) => {
                vec![(0, Data::Bytes { bytes: [before.bytes(), to_bytes(words), after.bytes()].concat() }, None)]
            }
        };
        for (offset, data, within) in reads {
            let (from, size) = (name.at(offset), data.size());
            self.push(Action::Read { from, side: side(buffer), size, holds: Some(data), within });
        }
    }

    pub(super) fn clock(&self) -> Address {
        self.name("stamps").at(0)
    }

    pub(super) fn stamp(&self, node: &str) -> Stamp {
        Stamp { at: self.name("stamps").at(CLOCK_BYTES + STAMP_BYTES * self.stamps[node]), node: node.into() }
    }

    pub(super) fn allocate_stamps(&mut self) {
        self.call(hipMalloc, [made(&self.clock().name), number(CLOCK_BYTES + STAMP_BYTES * self.stamps.len())]);
        if let Some(gate) = self.gate() {
            self.call(hipHostMalloc, [made(&gate.name), number(4), constant("hipHostMallocDefault")]);
        }
        self.restart_stamps(&[]);
    }

    /// A kernel that is held waits while this word is set.
    pub(super) fn gate(&self) -> Option<Address> {
        self.style.has_a_gate.then(|| self.name("gate").at(0))
    }

    pub(super) fn set_gate(&mut self, held: &[String], value: u32) {
        if let Some(to) = self.gate().filter(|_| !held.is_empty()) {
            self.push(Action::Write { to, side: Side::Host, data: data(&[value]) });
        }
    }

    /// Forgets what has run, and holds back some kernels from now on.
    pub(super) fn restart_stamps(&mut self, held: &[String]) {
        let mut words = vec![0; (CLOCK_BYTES + STAMP_BYTES * self.stamps.len()) / 4];
        for node in held {
            words[(self.stamp(node).at.offset + STAMP_BYTES) / 4 - 1] = self.style.hold_microseconds;
        }
        self.push(Action::Write { to: self.clock(), side: Side::Device, data: data(&words) });
    }
}
