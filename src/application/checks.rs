//! The steps that a script has beside the program's own: its stand-in memory, and the checks of what work has done.

use itertools::Itertools;

use super::memory::{Buffer, Sort, name_of};
use super::stage::Stager;
use crate::hip::Function::*;
use crate::hip::{Graph, Place};
use crate::history::STAMP_BYTES;
use crate::kernels::Kernel;
use crate::script::{Action, Address, Call, Data, Given, Side, Value};

/// Of edges, and four times that of the kernels which should not have run, in one check.
const MOST_CHECKED: usize = 2000;
/// After these, the checks lie twice as far apart each time.
const EARLY_CHECKS: usize = 32;
const CHUNK: usize = 256;
/// In a larger capture, only what is no kernel is looked at.
const SMALL_CAPTURE: usize = 64;

/// Stand-in memory that work writes, and the ramp that it holds before.
pub struct Watched {
    start: Address,
    side: Side,
    size: usize,
    ramp: usize,
}

impl Watched {
    fn contents(&self, offset: usize, size: usize) -> Data {
        Data::Ramp { ramp: ((self.ramp + offset) % Data::RAMP_PERIOD) as u8, size }
    }
}

impl Stager<'_> {
    /// It comes first, since filling it would be an offence during a capture.
    pub(super) fn make_memory(&mut self, buffers: &[Buffer], kernels: usize) -> Option<()> {
        let size = STAMP_BYTES * (kernels + 1);
        self.clock =
            self.make(Call::new(hipMalloc, [Value::UNWRITTEN, size.into()])).and_then(|it| self.judge.name(it))?;
        self.act(Action::Write { to: self.clock.clone(), side: Side::Device, data: Data::Fill { fill: 0, size } });
        for (number, buffer) in buffers.iter().enumerate() {
            let (raw, size) = self.allocate(buffer)?;
            let side = if buffer.sort.place() == Place::Device { Side::Device } else { Side::Host };
            let watched = Watched { start: self.judge.name(raw)?, side, size, ramp: 37 * number };
            self.act(Action::Write { to: watched.start.clone(), side, data: watched.contents(0, size) });
            self.handles.insert(name_of(number), raw);
            self.watched.extend(buffer.is_written.then_some(watched));
        }
        Some(())
    }

    /// Gives its address in the model, and its size.
    fn allocate(&mut self, &Buffer { sort, mut size, .. }: &Buffer) -> Option<(usize, usize)> {
        let room = Value::UNWRITTEN;
        let raw = match sort {
            Sort::Pageable => {
                let name = self.judge.next_name("host");
                self.act(Action::HostMemory { name: name.clone(), size });
                self.judge.raw(&name.at(0))
            }
            Sort::Pinned => self.make(Call::new(hipHostMalloc, [room, size.into(), 0.into()])),
            Sort::Symbol(is_read) => {
                self.make(Call::new(hipGetSymbolAddress, [room, (&Sort::symbol(is_read).name()).into()]))
            }
            Sort::Device(device, pitch) => {
                size = size.next_multiple_of(pitch.unwrap_or(1));
                let call = match pitch {
                    Some(pitch) => Call::new(hipMallocPitch, [room.clone(), room, pitch.into(), (size / pitch).into()]),
                    None => Call::new(hipMalloc, [room, size.into()]),
                };
                let device = self.device(Some(device));
                self.on_device(device, |it| it.make(call))
            }
        };
        Some((raw?, size))
    }

    /// With the first thread's own device current again afterwards.
    fn on_device<T>(&mut self, device: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.device(Some(self.first_threads_device));
        let switch =
            |it: &mut Self, to: &Value| (device != own).then(|| it.make(Call::new(hipSetDevice, [to.clone()])));
        switch(self, &device);
        let made = work(self);
        switch(self, &own);
        made
    }

    pub(super) fn module_kernel(&mut self) -> Value {
        if self.module_kernel.is_none() {
            let module = self.make(Call::new(hipModuleLoadData, [Value::UNWRITTEN, (&Given::Image.name()).into()]));
            let module = module.and_then(|raw| self.judge.name(raw)).map_or(Value::Null, Value::from);
            let name = Value::Text { text: Kernel::Stamp.name().to_string_lossy().into() };
            let kernel = self.make(Call::new(hipModuleGetFunction, [Value::UNWRITTEN, module, name]));
            self.module_kernel = kernel.and_then(|raw| self.judge.name(raw));
        }
        self.module_kernel.clone().map_or(Value::Null, Value::from)
    }

    /// At once, so that a call which has escaped its capture shows as that. It also gives the new node a name.
    pub(super) fn check_what_is_captured(&mut self, stream: Value, graph: Graph, is_a_kernel: bool) {
        let is_small = self.judge.model.size_of(graph) <= SMALL_CAPTURE;
        if is_small || !is_a_kernel || self.asks_for_nodes {
            self.make(Call::new(hipStreamGetCaptureInfo_v2, [stream].into_iter().chain([Value::UNWRITTEN; 5])));
        }
        if let Some(graph) = self.judge.name(graph.0).filter(|_| is_small) {
            self.make(Call::new(hipGraphGetNodes, [graph.into(), Value::Null, 0.into()]));
        }
    }

    /// Where the program itself has waited for all work, so that no check adds a wait that could hide a defect.
    pub(super) fn check_if_due(&mut self) {
        let (checks, last) = (self.checks_at.len(), self.checks_at.last().copied().unwrap_or(0));
        let is_due = checks < EARLY_CHECKS || self.judge.len() >= last + (64 << (checks - EARLY_CHECKS).min(32));
        let model = &self.judge.model;
        if is_due && !self.unchecked_launches.is_empty() && model.is_idle() && model.captures().is_empty() {
            self.check(false);
        }
    }

    pub(super) fn check_at_the_end(&mut self) {
        (self.thread, self.line) = (None, None);
        if !self.judge.model.captures().is_empty() {
            return self.gaps.add("the work since the last wait, as the recording ends during a capture", None);
        }
        for device in [Given::Peer, Given::Device].into_iter().skip(usize::from(!self.has_a_peer)) {
            self.on_device((&device.name()).into(), |it| it.make(Call::new(hipDeviceSynchronize, [])));
        }
        if self.complaint.is_none() {
            self.check(true);
        }
    }

    fn check(&mut self, is_the_last: bool) {
        // A stamp keeps only its last run, which is the last in order only if one stream has had all the launches.
        let is_serial = self.unchecked_launches.len() == 1 && !self.has_children;
        let node = |number: usize| format!("the kernel of line {}", self.stamps[number - 1].unwrap_or(0));
        self.judge.check_stamps(&self.clock, self.stamps.len(), MOST_CHECKED, is_serial, node);
        for watched in std::mem::take(&mut self.watched) {
            self.check_bytes(&watched, is_the_last);
            self.watched.push(watched);
        }
        self.judge.check_counters();
        // No work uses what a graph allocates, so only this shows whether it is still there.
        let live = self.judge.model.allocations().into_iter().filter(|it| self.ordered_memory.contains(&it.0.0));
        for (to, size) in live.filter_map(|(start, size)| Some((self.judge.name(start.0)?, size))).collect_vec() {
            self.act(Action::Write { to, side: Side::Device, data: Data::Fill { fill: 0, size } });
        }
        self.unchecked_launches.clear();
        self.checks_at.push(self.judge.len());
    }

    /// Looks at what has changed, with the bytes after it, and puts the ramp back so that the next work shows too.
    fn check_bytes(&mut self, it: &Watched, is_the_last: bool) {
        let (found, before) = (self.judge.read(&it.start, it.size, it.side), it.contents(0, it.size).bytes());
        let has_changed =
            found.chunks(CHUNK).zip(before.chunks(CHUNK)).map(|(found, before)| found != before).collect_vec();
        let is_near_a_change = |&chunk: &usize| has_changed[chunk.saturating_sub(1)..=chunk].contains(&true);
        for (is_near, chunks) in &(0..has_changed.len()).chunk_by(is_near_a_change) {
            let Some((first, last)) = chunks.minmax().into_option().filter(|_| is_near || is_the_last) else {
                continue;
            };
            let bytes = first * CHUNK..it.size.min((last + 1) * CHUNK);
            let (from, size, ramp) = (it.start.plus(bytes.start), bytes.len(), it.contents(bytes.start, bytes.len()));
            let holds = Some(if is_near { Data::of(&found[bytes]) } else { ramp.clone() });
            self.act(Action::Read { from: from.clone(), side: it.side, size, holds, within: None });
            if !is_the_last {
                self.act(Action::Write { to: from, side: it.side, data: ramp });
            }
        }
    }

    fn act(&mut self, action: Action) {
        self.judge.take(action.into());
    }
}
