//! Draws one piece of work of a kind, in every form in which a function may want it.

use std::ops::Range;

use super::Generator;
use super::arguments::{Arguments, named};
use super::catalog::dimensions;
use super::memory::Cell;
use crate::hip::Function::{self, *};
use crate::hip::purpose::Family;
use crate::hip::{HostFunction, LaunchParams, NodeType, PitchedPtr, Place, Plain, StreamCallback};
use crate::kernels::Kernel;
use crate::manifest::Feature;
use crate::script::build::{constant, fields};
use crate::script::{Action, Address, Given, Name, Value};

const MOST_COUNTERS: usize = 12;
/// The kernels that scripts use.
pub const KERNELS: [Kernel; 5] = [Kernel::Stamp, Kernel::Mix, Kernel::Affine, Kernel::Geometry, Kernel::Echo];

/// What one function is to be given.
pub struct Draft {
    pub function: Function,
    pub arguments: Arguments,
    /// What the work before it has written or allocated.
    pub input: Option<Cell>,
    pub output: Option<Cell>,
    /// A kernel's arguments and their places, if they are given by calls of their own.
    pub set_up: Vec<(Value, Range<usize>)>,
}

pub fn given(given: Given) -> Value {
    (&given.name()).into()
}

pub fn xyz([x, y, z]: [usize; 3]) -> Value {
    fields([("x", x.into()), ("y", y.into()), ("z", z.into())])
}

fn bytes_of(size: usize, first: u8) -> Value {
    Value::List((0..size).map(|index| usize::from(first.wrapping_add(index as u8)).into()).collect())
}

impl Draft {
    pub fn new(function: Function) -> Self {
        Self { function, arguments: Arguments::default(), input: None, output: None, set_up: Vec::new() }
    }

    /// The input, if it has been written and is made of whole elements that the work can reach.
    pub fn readable(&self, element: usize, may_be_pageable: bool) -> Option<Cell> {
        let fits = |it: &Cell| it.at.offset.is_multiple_of(element) && it.size >= element;
        self.input.clone().filter(|it| !it.is_blank && fits(it) && (may_be_pageable || it.place != Place::Pageable))
    }

    pub fn blank(&self) -> Option<Cell> {
        self.input.clone().filter(|it| it.is_blank).map(|it| Cell { is_blank: false, ..it })
    }
}

impl Generator {
    pub(super) fn draw_work(&mut self, kind: NodeType, draft: &mut Draft) -> Option<()> {
        draft.arguments.set("type", named(NodeType::CONSTANTS, kind.0)).set("tag", kind.0 as usize);
        match kind {
            NodeType::Kernel => self.kernel(draft),
            NodeType::Memcpy => self.copy(draft),
            NodeType::Memset => self.memset(draft),
            NodeType::Host => self.host(draft),
            NodeType::BatchMemOp => self.batch(draft),
            NodeType::MemAlloc => {
                let size = 4 * self.size();
                let location = fields([("type", constant("hipMemLocationTypeDevice")), ("id", given(Given::Device))]);
                draft.arguments.set("allocType", constant("hipMemAllocationTypePinned")).set("location", location);
                draft.arguments.set_each(&["bytes", "bytesize"], size).set("pool", self.cells.pool.clone()?);
                let at = self.judge.next_name("buffer").at(0);
                draft.output = Some(Cell { at, size, place: Place::Device, is_blank: true });
                Some(())
            }
            NodeType::EventRecord | NodeType::WaitEvent => {
                draft.arguments.set_each(&["event", "eventRecord.event", "eventWait.event"], self.event()?);
                Some(())
            }
            _ => Some(()),
        }
    }

    fn kernel(&mut self, draft: &mut Draft) -> Option<()> {
        let kernel = match self.has(Feature::Data) || draft.input.is_some() {
            true if self.one_in(2) => Kernel::Mix,
            true => self.any(KERNELS)?,
            false => Kernel::Stamp,
        };
        let (place, value, mut geometry) = (self.place(false), self.random.usize(1..250), [[1; 3]; 2]);
        let mut output = |generator: &mut Self, words: usize| {
            Some(Value::from(draft.output.insert(generator.fresh_cell(place, 4 * words, 4)?).at.clone()))
        };
        let arguments = match kernel {
            Kernel::Stamp => return self.draw_a_stamp(draft),
            Kernel::Affine => {
                let (words, block) = (self.size().min(300), self.near(32));
                geometry = [[words.div_ceil(block), 1, 1], [block, 1, 1]];
                vec![output(self, words)?, words.into(), 3.into(), value.into()]
            }
            Kernel::Geometry => {
                geometry = geometry.map(|axes| axes.map(|_| self.random.usize(1..4)));
                let arguments = vec![output(self, 7)?];
                // Its atomics would hide a race from the model.
                draft.output = None;
                arguments
            }
            Kernel::Echo => {
                let bytes = |size: usize| bytes_of(size, (value + size) as u8);
                vec![bytes(1), output(self, 14)?, bytes(2), bytes(8), bytes(36), bytes(1)]
            }
            _ => {
                let (size, [clock, stamp]) = (4 * self.size().min(64), self.fresh_stamp()?);
                let from = draft.readable(4, false).or_else(|| self.source_cell(place, size, 4))?;
                let to = draft.output.insert(self.fresh_cell(place, from.size / 4 * 4, 4)?).at.clone();
                let words = from.size / 4;
                vec![clock.into(), stamp.into(), to.into(), from.at.into(), words.into(), value.into(), Value::Null]
            }
        };
        self.set_launch(draft, kernel, geometry, arguments)
    }

    pub(super) fn draw_a_stamp(&mut self, draft: &mut Draft) -> Option<()> {
        let ([clock, stamp], microseconds) = (self.fresh_stamp()?, if self.one_in(4) { 50 } else { 0 });
        self.set_launch(
            draft,
            Kernel::Stamp,
            [[1; 3]; 2],
            vec![clock.into(), stamp.into(), microseconds.into(), Value::Null],
        )
    }

    fn set_launch(
        &mut self,
        draft: &mut Draft,
        kernel: Kernel,
        [grid, block]: [[usize; 3]; 2],
        values: Vec<Value>,
    ) -> Option<()> {
        let Draft { function, arguments, .. } = draft;
        if *function == hipLaunchByPtr {
            // A null here would be the argument's own address.
            let value = |it: &Value| if *it == Value::Null { Value::List(vec![0.into(); 8]) } else { it.clone() };
            draft.set_up = values.iter().map(value).zip(kernel.layout().iter().cloned()).collect();
        }
        arguments.set_each(&["arguments", "kernelParams", "args"], Value::List(values));
        let number = KERNELS.iter().position(|it| *it == kernel)? + 1;
        let takes_any_kernel = *function == hipLaunchKernel || function.family() != Family::Scene;
        let handle = match self.has(Feature::Library) && takes_any_kernel && !self.one_in(3) {
            true => (&Name::new(&format!("entry{number}"))).into(),
            false => given(Given::Kernel(kernel)),
        };
        // In the generic form, `kernel` is a member of the union.
        arguments.set(if function.has_parameter("kernel") { "kernel" } else { "func" }, handle);
        if self.has(Feature::LaunchAttribute) && function.has_parameter("config") {
            // It is the only one that every runtime and device takes.
            let attribute =
                [("id", constant("hipLaunchAttributeCooperative")), ("val", fields([("cooperative", 0.into())]))];
            arguments.set("attrs", Value::List(vec![fields(attribute)])).set("numAttrs", 1);
        }
        arguments.set("function", &Name::new(&format!("function{number}")));
        arguments.set_each(&["grid", "gridDim"], xyz(grid)).set_each(&["block", "blockDim"], xyz(block));
        let names = [
            (["grid_x", "gridDimX"], ["block_x", "blockDimX"], "threads_x"),
            (["grid_y", "gridDimY"], ["block_y", "blockDimY"], "threads_y"),
            (["grid_z", "gridDimZ"], ["block_z", "blockDimZ"], "threads_z"),
        ];
        for ((of_the_grid, of_the_block, of_threads), (blocks, threads)) in
            names.into_iter().zip(grid.into_iter().zip(block))
        {
            arguments.set_each(&of_the_grid, blocks).set_each(&of_the_block, threads).set(of_threads, blocks * threads);
        }
        let shared = if self.one_in(4) { self.size() } else { 0 };
        arguments.set_each(&["shared_bytes", "sharedMemBytes", "dynamicSmemBytes", "sharedMem"], shared);
        if *function == hipExtLaunchMultiKernelMultiDevice {
            arguments.set_list("launches", vec![arguments.of_type(LaunchParams::LAYOUT)?]);
        }
        Some(())
    }

    /// A width, rows and slices, for a function that takes no more than so many of them.
    pub(super) fn extent(&mut self, dimensions: usize) -> [usize; 3] {
        let dimensions = if self.has(Feature::Pitched) { self.random.usize(1..=dimensions) } else { 1 };
        let width = if dimensions == 1 { self.size() } else { self.size().min(65) };
        let [rows, slices] = [2, 3].map(|needed| if dimensions >= needed { self.random.usize(2..5) } else { 1 });
        [width, rows, slices]
    }

    fn memset(&mut self, draft: &mut Draft) -> Option<()> {
        let function = draft.function;
        let element = match function.parameters().iter().find(|field| field.name == "value").map(|it| it.layout) {
            // A plain memset takes its byte as an `int`.
            Some(layout) if layout.c_name == "int" => 1,
            Some(layout) => layout.size,
            None => 1 << self.random.u32(..3),
        };
        let most = if function.family() == Family::Scene { dimensions(function) } else { 2 };
        let ([mut width, mut height, mut depth], place) = (self.extent(most), self.place(false));
        let mut pitch = (width + if height > 1 { self.random.usize(..3) } else { 0 }) * element;
        let cell = match draft.blank() {
            Some(blank) => {
                (width, height, depth, pitch) = (blank.size / element, 1, 1, blank.size);
                blank
            }
            None => self.fresh_cell(place, pitch * height * depth, element)?,
        };
        let dst = if function.parameter_of::<PitchedPtr>().is_some() {
            pitched(&cell.at, pitch, height)
        } else {
            cell.at.clone().into()
        };
        let arguments = draft.arguments.set("dst", dst).set("elementSize", element).set("pitch", pitch);
        arguments.set_each(
            if function.family() == Family::Scene { &["width", "bytes", "count"] } else { &["width"] },
            width,
        );
        arguments
            .set("height", height)
            .set("depth", depth)
            .set("value", self.random.usize(1..1 << (8 * element).min(31)));
        draft.output = Some(cell);
        Some(())
    }

    fn host(&mut self, draft: &mut Draft) -> Option<()> {
        let (function, data) = match draft.readable(4, true).filter(|it| it.place != Place::Device) {
            _ if draft.function.parameter_of::<StreamCallback>().is_some() => {
                (HostFunction::CountInStream, self.counter()?)
            }
            Some(cell) => {
                let (name, add) = (self.judge.next_name("mixer"), self.random.u32(1..100));
                self.act(Action::Mixer { name: name.clone(), words: cell.at.clone(), count: cell.size / 4, add })?;
                draft.output = Some(cell);
                (HostFunction::Mix, name)
            }
            None => (self.any([HostFunction::Count, HostFunction::CountHundreds])?, self.counter()?),
        };
        draft.arguments.set_each(&["fn", "callback"], given(Given::HostFunction(function)));
        draft.arguments.set_each(&["userData", "data"], &data);
        Some(())
    }

    pub(super) fn counter(&mut self) -> Option<Name> {
        if self.judge.counters.len() >= MOST_COUNTERS {
            return Some(self.random.choice(&self.judge.counters)?.0.clone());
        }
        let name = self.judge.next_name("calls");
        self.act(Action::Counter { name: name.clone() }).map(|()| name)
    }

    /// Only writes, since a wait that a runtime takes too early would hold a GPU for ever.
    fn batch(&mut self, draft: &mut Draft) -> Option<()> {
        let mut writes = Vec::new();
        // CUDA lets no update change the number or the sorts of the operations.
        for operation in ["hipStreamMemOpWriteValue64", "hipStreamMemOpWriteValue32"].map(constant) {
            let (cell, value) = (self.fresh_cell(Place::Device, 8, 8)?, self.random.usize(1..1 << 31));
            let write = [("operation", operation), ("address", cell.at.clone().into()), ("value64", value.into())];
            writes.push(fields([("writeValue", fields(write))]));
            draft.arguments.set("address", cell.at.clone()).set("value", value);
            draft.output = Some(cell);
        }
        let (count, writes) = (writes.len(), Value::List(writes));
        if draft.function.family() == Family::Scene {
            draft.arguments.set("count", count).set("operations", writes);
        } else {
            let params = fields([("ctx", self.context()?.into()), ("count", count.into()), ("paramArray", writes)]);
            draft.arguments.set("params", params);
        }
        Some(())
    }
}

pub fn pitched(at: &Address, pitch: usize, rows: usize) -> Value {
    fields([("ptr", at.clone().into()), ("pitch", pitch.into()), ("xsize", pitch.into()), ("ysize", rows.into())])
}
