//! The start of a script: the memory, streams, events and threads that its moves use.

use super::Generator;
use super::memory::{ARRAY, Area, Arrays, BLANK, BUFFER_BYTES, MOST_STAMPS, STAMP_BYTES};
use super::moves::made;
use super::work::KERNELS;
use crate::hip::Function::{self, *};
use crate::hip::{DevResource, Place};
use crate::kernels::Symbol;
use crate::manifest::Feature;
use crate::script::build::{constant, fields};
use crate::script::{Action, Address, Data, Given, Name, Side, Value};

const STACK_BYTES: usize = 8 << 20;

impl Generator {
    pub(super) fn begin(&mut self) -> Option<()> {
        let places =
            [Place::Device, Place::Pinned].into_iter().chain(self.has(Feature::Pageable).then_some(Place::Pageable));
        for place in places {
            let area = self.new_area(place, BUFFER_BYTES)?;
            self.cells.areas.push(area);
        }
        if self.has(Feature::Symbol) {
            let [source, results] = [Symbol::Constant, Symbol::Global].map(|symbol| {
                made(
                    &self.call_with(hipGetSymbolAddress, [("symbol", (&Given::Symbol(symbol).name()).into())])?,
                    "address",
                )
            });
            let area = Area { source: source?, results: results?, place: Place::Device, size: Symbol::BYTES, used: 0 };
            self.cells.symbols = self.filled(area);
        }
        if self.has(Feature::Peer) {
            self.cells.peers = self.on_the_peer(|it| it.new_area(Place::Device, BUFFER_BYTES));
        }
        if self.has(Feature::Array) {
            self.cells.arrays = self.new_arrays();
        }
        let clock = self.allocate(Place::Device, STAMP_BYTES * (MOST_STAMPS + 1))?;
        self.act(Action::Write {
            to: clock.clone(),
            side: Side::Device,
            data: Data::Fill { fill: 0, size: STAMP_BYTES * (MOST_STAMPS + 1) },
        })?;
        self.cells.clock = Some(clock);
        self.begin_objects()
    }

    fn begin_objects(&mut self) -> Option<()> {
        for _ in 0..4 {
            self.call_with(hipStreamCreateWithFlags, [("flags", constant("hipStreamNonBlocking"))])?;
            self.call_with(hipEventCreateWithFlags, [("flags", constant("hipEventDisableTiming"))])?;
        }
        if [Feature::Driver, Feature::Batch, Feature::Context].into_iter().any(|it| self.has(it)) {
            self.cells.context = made(&self.call_with(hipCtxGetCurrent, [])?, "context");
        }
        if self.has(Feature::Memory) || self.has(Feature::Device) {
            self.cells.pool = made(&self.call_with(hipDeviceGetDefaultMemPool, [])?, "pool");
        }
        if self.has(Feature::Driver) {
            let module =
                made(&self.call_with(hipModuleLoadData, [("image", (&Given::Image.name()).into())])?, "module")?;
            for kernel in KERNELS {
                let name = Value::Text { text: kernel.name().to_string_lossy().into() };
                self.call_with(hipModuleGetFunction, [("module", module.clone().into()), ("name", name)])?;
            }
        }
        if self.has(Feature::Library) {
            let library = self.call_with(hipLibraryLoadData, [("image", (&Given::Image.name()).into())])?;
            for kernel in KERNELS {
                let name = Value::Text { text: kernel.name().to_string_lossy().into() };
                self.call_with(hipLibraryGetKernel, [("library", made(&library, "library")?.into()), ("name", name)])?;
            }
        }
        if self.has(Feature::Green) {
            self.cells.executions = self.new_executions();
        }
        for thread in (1..=2).filter(|_| self.features.contains(&Feature::Thread)).collect::<Vec<usize>>() {
            self.act(Action::StartThread { name: Name::new(&format!("thread{thread}")), stack: STACK_BYTES })?;
            self.thread = thread;
            self.call_with(hipSetDevice, [])?;
        }
        self.thread = 0;
        self.call_with(hipGraphCreate, []).map(drop)
    }

    fn new_executions(&mut self) -> Option<([Address; 2], Address)> {
        let [whole, part] = [(); 2].map(|()| self.allocate(Place::Pageable, size_of::<DevResource>()));
        let (whole, part, kind) = (whole?, Value::from(part?), constant("hipDevResourceTypeSm"));
        self.call_with(hipDeviceGetDevResource, [("resource", whole.clone().into()), ("kind", kind)])?;
        let split =
            [("parts", part.clone()), ("count", 1.into()), ("whole", whole.clone().into()), ("least", 2.into())];
        self.call_with(hipDevSmResourceSplitByCount, split)?;
        let described = self.call_with(hipDevResourceGenerateDesc, [("resources", part), ("count", 1.into())])?;
        let green = self.call_with(hipGreenCtxCreate, [("descriptor", made(&described, "descriptor")?.into())])?;
        let contexts = [made(&self.call_with(hipDeviceGetExecutionCtx, [])?, "context")?, made(&green, "context")?];
        self.call_with(hipExecutionCtxStreamCreate, [("context", contexts[1].clone().into())])?;
        Some((contexts, whole))
    }

    fn new_area(&mut self, place: Place, size: usize) -> Option<Area> {
        let (source, results) = (self.allocate(place, size)?, self.allocate(place, size)?);
        self.filled(Area { source, results, place, size, used: 0 })
    }

    fn new_arrays(&mut self) -> Option<Arrays> {
        let ([width, height], mirror) = (ARRAY, self.new_area(Place::Device, ARRAY[0] * ARRAY[1])?);
        let [source, results] = [&mirror.source, &mirror.results].map(|contents| {
            let format = fields([("x", 8.into()), ("f", constant("hipChannelFormatKindUnsigned"))]);
            let shape = [("format", format), ("width", width.into()), ("height", height.into())];
            let array = made(&self.call_with(hipMalloc3DArray, shape)?, "array")?;
            self.copy_whole(hipMemcpy2DToArrayAsync, &array, contents).map(|()| array)
        });
        Some(Arrays { handles: [source?, results?], mirror, rows_used: 1 })
    }

    /// To or from an array, and waits for it.
    pub(super) fn copy_whole(&mut self, function: Function, dst: &Address, src: &Address) -> Option<()> {
        let [width, height] = ARRAY.map(Value::from);
        let (ends, kind) = ([dst, src].map(|it| Value::from(it.clone())), constant("hipMemcpyDeviceToDevice"));
        let [dst, src] = ends;
        self.call_with(
            function,
            [
                ("dst", dst),
                ("src", src),
                ("pitch", width.clone()),
                ("width", width),
                ("height", height),
                ("kind", kind),
            ],
        )?;
        self.call_with(hipDeviceSynchronize, []).map(drop)
    }

    fn allocate(&mut self, place: Place, size: usize) -> Option<Address> {
        let name = self.judge.next_name("host");
        match place {
            Place::Pageable => self.act(Action::HostMemory { name: name.clone(), size }).map(|()| name.at(0)),
            Place::Device => made(&self.call_with(hipMalloc, [("bytes", size.into())])?, "address"),
            _ => made(&self.call_with(hipHostMalloc, [("bytes", size.into())])?, "address"),
        }
    }

    fn filled(&mut self, area: Area) -> Option<Area> {
        let (side, size, ramp) = (area.side(), area.size, self.random.u8(..250));
        self.act(Action::Write { to: area.source.clone(), side, data: Data::Ramp { ramp, size } })?;
        self.act(Action::Write { to: area.results.clone(), side, data: Data::Fill { fill: BLANK, size } })
            .map(|()| area)
    }
}
