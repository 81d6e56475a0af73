//! Moves a recording's copies and memsets to stand-in memory of the same sort, which is small however large the
//! program's was.
//!
//! A small allocation has a stand-in of its own size. In that of a large one, each address that is used has a slot.

use std::collections::HashMap;

use crate::hip::Function::{self, *};
use crate::hip::layout::{Field, Meaning};
use crate::hip::{NodeType, Place, Plain, Ptr};
use crate::history::kind_in;
use crate::kernels::Symbol;
use crate::recording::walk::{Level, each_level};
use crate::script::{Address, Call, Given, Name, Value, Word, find};

/// Where a call's outputs have the address of new memory.
pub const ALLOCATED: [&str; 4] = ["address", "pitched.ptr", "params.dptr", "params.alloc.dptr"];
const LARGEST_WHOLE: usize = 64 << 10;
const MOST_BYTES: usize = 128 << 20;
/// In bytes, and the largest pitch too.
const WIDEST: usize = 1024;
/// The largest slot, and room for a row that overruns it.
const FIRST_SLOT: usize = 9 * WIDEST;
const ALIGNMENT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Pageable,
    Pinned,
    /// On the device of that number, with its pitch if it has one.
    Device(u64, Option<usize>),
    /// The variable that is read, or else the one that is written.
    Symbol(bool),
}

pub struct Buffer {
    pub sort: Sort,
    pub size: usize,
    pub is_written: bool,
}

/// One of the program's.
struct Allocation {
    sort: Sort,
    size: usize,
    is_freed: bool,
}

#[derive(Default)]
pub struct StandIns {
    pub buffers: Vec<Buffer>,
    /// Every piece of work has bytes of its own, so that none races with another.
    keeps_work_apart: bool,
    allocations: HashMap<Name, Allocation>,
    /// By allocation. Memory that no recorded call has made has a buffer for each sort.
    numbers: HashMap<(Option<Name>, Sort), usize>,
    slots: HashMap<(Name, usize, usize), usize>,
    bytes: usize,
}

/// What a number says of the shape of a copy or a memset.
#[derive(Clone, Copy)]
enum Measure {
    Width,
    Pitch,
    Rows,
    RowsInASlice,
    Slices,
    X,
    Y,
    Z,
}

impl Measure {
    fn of(field: &Field, neighbours: &[Field]) -> Option<Self> {
        Some(match field.name {
            _ if field.is_length(neighbours) => return None,
            "bytes" | "count" | "width" | "WidthInBytes" => Self::Width,
            "pitch" | "xsize" | "src_pitch" | "dst_pitch" | "srcPitch" | "dstPitch" => Self::Pitch,
            "height" | "Height" => Self::Rows,
            "ysize" | "srcHeight" | "dstHeight" => Self::RowsInASlice,
            "depth" | "Depth" => Self::Slices,
            "x" | "srcXInBytes" | "dstXInBytes" => Self::X,
            "y" | "srcY" | "dstY" => Self::Y,
            "z" | "srcZ" | "dstZ" => Self::Z,
            _ => return None,
        })
    }
}

impl Sort {
    pub fn place(self) -> Place {
        match self {
            Self::Pageable => Place::Pageable,
            Self::Pinned => Place::Pinned,
            Self::Device(..) | Self::Symbol(_) => Place::Device,
        }
    }

    pub fn symbol(is_read: bool) -> Given {
        Given::Symbol(if is_read { Symbol::Constant } else { Symbol::Global })
    }
}

pub fn name_of(buffer: usize) -> Name {
    Name::new(&format!("stand_in{buffer}"))
}

fn each_measure(call: &mut Call, mut visit: impl FnMut(Measure, &mut Value)) {
    each_level(call.function.parameters(), &mut call.arguments, &mut |Level { fields, values, .. }| {
        for field in fields {
            Measure::of(field, fields)
                .zip(values.get_mut(field.name))
                .into_iter()
                .for_each(|(it, value)| visit(it, value));
        }
    });
}

/// Cuts the work down to a few short rows, if it is larger. Gives a bound on the bytes that it reaches from an address.
fn made_small(call: &mut Call, element: usize) -> usize {
    let limits = [WIDEST / element, WIDEST, 4, 4, 2, WIDEST, 4, 2];
    let (mut is_large, mut most) = (false, [0; 8]);
    let number = |value: &Value| value.number().unwrap_or(0) as usize;
    each_measure(call, |measure, value| is_large |= number(value) > limits[measure as usize]);
    each_measure(call, |measure, value| {
        if is_large {
            let is_an_origin = matches!(measure, Measure::X | Measure::Y | Measure::Z);
            *value = if is_an_origin { 0 } else { number(value).min(limits[measure as usize]) }.into();
        }
        most[measure as usize] = most[measure as usize].max(number(value));
    });
    let [width, pitch, rows, rows_in_a_slice, slices, x, y, z] = most;
    // A batch's operations have no measures, and write up to eight bytes.
    (((z + slices.max(1) - 1) * rows_in_a_slice + y + rows.max(1) - 1) * pitch + x + width * element).max(8)
}

/// Whether the field is an end of a copy or a memset, and if so whether that is written.
fn is_written(field: &Field, holder: &str) -> Option<bool> {
    let name = if field.name == "ptr" { holder } else { field.name };
    let is_an_end = name.starts_with("dst") || name.starts_with("src") || name == "address";
    (is_an_end && field.layout.is(Ptr::LAYOUT)).then(|| !name.starts_with("src"))
}

/// By the call alone, for memory that no recorded call has made.
fn is_on_a_device(function: Function, kind: Option<&Value>, field: &Field, is_written: bool) -> bool {
    let direction = kind.map_or(function.name().into(), Value::to_string);
    let says = |names: [&str; 2]| names.iter().any(|name| direction.contains(name));
    match field.name {
        "srcHost" | "dstHost" => false,
        "srcDevice" | "dstDevice" => true,
        _ if says(["HostToDevice", "HtoD"]) => is_written,
        _ if says(["DeviceToHost", "DtoH"]) => !is_written,
        _ => !says(["HostToHost", "Default"]),
    }
}

impl StandIns {
    pub fn new(keeps_work_apart: bool) -> Self {
        Self { keeps_work_apart, ..Self::default() }
    }

    /// `device` is the calling thread's. Gives why the call cannot be replayed, if it cannot.
    pub fn take(&mut self, call: &mut Call, device: u64) -> Result<(), String> {
        match kind_in(call) {
            Some(kind @ (NodeType::Memcpy | NodeType::Memset | NodeType::BatchMemOp)) => {
                self.move_work(call, kind, device)
            }
            _ => {
                self.note_allocation(call, device);
                Ok(())
            }
        }
    }

    /// The name of memory that the call uses though it has been freed.
    pub fn freed_in(&self, call: &Call) -> Option<Name> {
        let mut freed = None;
        call.arguments.values().cloned().for_each(|mut value| {
            value.each_name(&mut |name, _| {
                freed = freed.take().or(self.allocations.get(name).filter(|it| it.is_freed).map(|_| name.clone()))
            });
        });
        freed
    }

    fn note_allocation(&mut self, call: &Call, device: u64) {
        if let (hipFree | hipHostFree, Some(Value::Word(Word::Known(address)))) =
            (call.function, call.arguments.get("address"))
            && call.code.is_success()
        {
            self.allocations.entry(address.name.clone()).and_modify(|it| it.is_freed = true);
        }
        let Some(name) = ALLOCATED.iter().find_map(|path| find(&call.outputs, path)?.new_name()) else { return };
        let pitch = ["pitch", "pitched.pitch"].into_iter().find_map(|path| find(&call.outputs, path)?.number());
        let pitch = pitch.map(|pitch| (pitch as usize).clamp(1, LARGEST_WHOLE).next_multiple_of(ALIGNMENT));
        let sort = if call.function == hipHostMalloc { Sort::Pinned } else { Sort::Device(device, pitch) };
        let size = call.allocated_bytes().unwrap_or(usize::MAX);
        self.allocations.insert(name.clone(), Allocation { sort, size, is_freed: false });
    }

    fn move_work(&mut self, call: &mut Call, kind: NodeType, device: u64) -> Result<(), String> {
        let (function, mut needs_a_slot) = (call.function, false);
        each_level(function.parameters(), &mut call.arguments, &mut |mut level| {
            let holder = level.holder;
            level.each_value(&mut |field, value| {
                if let (Some(_), Value::Word(Word::Known(address))) = (is_written(field, holder), &*value) {
                    needs_a_slot |= self.whole(address).is_none();
                }
            });
        });
        if function.has_parameter("symbol") {
            self.move_to_a_symbol(call);
        }
        let span = if needs_a_slot { made_small(call, if kind == NodeType::Memset { 4 } else { 1 }) } else { 0 };
        let mut paths = ["kind", "params.kind", "params.memcpy.copyParams.kind"].into_iter();
        let direction = paths.find_map(|path| find(&call.arguments, path)).cloned();
        each_level(function.parameters(), &mut call.arguments, &mut |mut level| {
            let holder = level.holder;
            level.each_value(&mut |field, value| {
                if let (Some(writes), Value::Word(Word::Known(address))) = (is_written(field, holder), &mut *value) {
                    let is_near = is_on_a_device(function, direction.as_ref(), field, writes);
                    *address = self.moved(
                        address,
                        span,
                        if is_near { Sort::Device(device, None) } else { Sort::Pageable },
                        writes,
                    );
                }
            });
        });
        if self.bytes > MOST_BYTES {
            Err(format!("its memory is beyond the {} MiB of stand-ins", MOST_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    /// Its allocation, if that has a stand-in of its own size.
    fn whole(&self, address: &Address) -> Option<&Allocation> {
        let is_small = |it: &&Allocation| it.size <= LARGEST_WHOLE && address.offset < it.size;
        self.allocations.get(&address.name).filter(is_small).filter(|it| !it.is_freed && !self.keeps_work_apart)
    }

    fn buffer(&mut self, allocation: Option<&Name>, sort: Sort, size: usize, writes: bool) -> usize {
        let number = *self.numbers.entry((allocation.cloned(), sort)).or_insert(self.buffers.len());
        if number == self.buffers.len() {
            self.buffers.push(Buffer { sort, size, is_written: false });
            self.bytes += size;
        }
        self.buffers[number].is_written |= writes;
        number
    }

    /// `otherwise` is the sort of memory that no recorded call has made.
    fn moved(&mut self, address: &Address, span: usize, otherwise: Sort, writes: bool) -> Address {
        let (name, offset) = (&address.name, address.offset);
        if self.bytes > MOST_BYTES {
            return address.clone();
        }
        if let Some(&Allocation { sort, size, .. }) = self.whole(address) {
            return name_of(self.buffer(Some(name), sort, size, writes)).at(offset);
        }
        let known = self.allocations.get(name).filter(|it| !it.is_freed).map(|it| it.sort);
        let number = self.buffer(
            known.map(|_| name).map(|it| Name::new(&format!("slots_of_{it}"))).as_ref(),
            known.unwrap_or(otherwise),
            FIRST_SLOT,
            writes,
        );
        // Programs rely on a copy of pageable memory to be over when its call returns.
        let is_shared = !self.keeps_work_apart && known.unwrap_or(otherwise) != Sort::Pageable;
        let key = (name.clone(), offset, span);
        let slot = match self.slots.get(&key).filter(|_| is_shared) {
            Some(&slot) => slot,
            // Some defects take an offset into an allocation, and some its start.
            None if is_shared && known.is_some() && offset == 0 && span + WIDEST <= FIRST_SLOT => 0,
            None => {
                let size = &mut self.buffers[number].size;
                let (slot, growth) = (*size + offset % ALIGNMENT, (span + 2 * ALIGNMENT).next_multiple_of(ALIGNMENT));
                (*size, self.bytes) = (*size + growth, self.bytes + growth);
                slot
            }
        };
        self.slots.extend(is_shared.then_some((key, slot)));
        name_of(number).at(slot)
    }

    fn move_to_a_symbol(&mut self, call: &mut Call) {
        let is_read = call.function.has_parameter("dst");
        self.buffer(None, Sort::Symbol(is_read), Symbol::BYTES, !is_read);
        let number = |name: &str| call.arguments.get(name).and_then(Value::number).unwrap_or(0) as usize;
        let (mut offset, mut bytes) = (number("offset"), number("bytes"));
        if self.keeps_work_apart || offset.saturating_add(bytes) > Symbol::BYTES {
            // Each call grows some buffer, or has the same other end as an earlier one.
            (offset, bytes) = (self.bytes / ALIGNMENT * 4 % Symbol::BYTES, bytes.min(4));
        }
        let field = call.function.parameters().iter().find(|field| matches!(field.meaning, Meaning::Symbol));
        let symbol = field.and_then(|field| call.arguments.get_mut(field.name)).filter(|it| **it != Value::Null);
        symbol.into_iter().for_each(|symbol| *symbol = (&Sort::symbol(is_read).name()).into());
        call.arguments.extend([("offset".into(), offset.into()), ("bytes".into(), bytes.into())]);
    }
}
