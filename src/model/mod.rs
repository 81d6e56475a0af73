//! A strict model of the API: AMD's platform without its defects.
//!
//! It is hostile to careless cases. Work runs as late as the API allows, in a seeded legal order; new memory holds
//! garbage; handles are never reused; every range is checked; and a leak fails the leaf. It knows nothing of the cases.

#![allow(non_snake_case, reason = "fields keep HIP's spelling")]

mod array;
mod batch;
mod c_args;
mod capture;
mod context;
mod copy;
mod device;
mod dot;
mod event;
mod exec;
mod graph;
mod graph_memory;
mod kernel;
mod launch;
mod memory;
mod memset;
mod node;
mod per_thread;
mod schedule;
mod stream;
mod stream_copy;
mod update;
mod user_object;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use kernel::IMAGE;

use crate::hip::*;

/// The newest release whose announced rules it follows.
pub const VERSION: Version = Version::new(7, 15);
pub const DEVICES: usize = 2;
pub const MEMORY_BYTES: usize = 1 << 30;
pub const MAX_PITCH: usize = i32::MAX as usize;
pub const MAX_BLOCK_THREADS: u32 = 1024;
pub const MAX_SHARED_BYTES: usize = 64 << 10;
pub const MAX_ACCESS_WINDOW: usize = 1 << 20;

/// The least and the greatest.
const PRIORITIES: (i32, i32) = (1, -1);

/// What a piece of work says that the case did wrong.
type Complaint = std::result::Result<(), String>;
type Answer<T> = std::result::Result<T, Error>;

#[derive(Default)]
struct Model {
    handles_issued: usize,
    graphs: BTreeMap<Graph, graph::GraphState>,
    nodes: BTreeMap<Node, node::NodeState>,
    execs: BTreeMap<Exec, exec::ExecState>,
    streams: BTreeMap<Stream, stream::StreamState>,
    events: BTreeMap<Event, event::EventState>,
    captures: BTreeMap<u64, capture::Capture>,
    contexts: [context::ContextState; DEVICES],
    arrays: BTreeMap<Array, array::ArrayState>,
    user_objects: BTreeMap<UserObject, user_object::ObjectState>,
    /// Modules and pools, which hold nothing that matters here.
    plain_handles: BTreeSet<usize>,
    counters: [graph_memory::Counters; DEVICES],
    /// Those of allocation nodes, whose getter lends them out.
    access_lists: Vec<Vec<AccessDesc>>,
    /// How long kernels have held the device.
    clock: Cell<Duration>,
    memory: memory::Allocations,
    schedule: schedule::Schedule,
    complaints: Vec<String>,
}

static MODEL: LazyLock<Mutex<Model>> = LazyLock::new(Mutex::default);

thread_local! {
    static THREAD: RefCell<context::ThreadState> = RefCell::default();
    static INSIDE_A_CALL: Cell<bool> = const { Cell::new(false) };
}

fn model() -> MutexGuard<'static, Model> {
    MODEL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The frame of every function.
fn with(body: impl FnOnce(&mut Model) -> Status) -> Status {
    // Host functions run inside the call that waits for them.
    assert!(!INSIDE_A_CALL.replace(true), "a host function must not call HIP");
    let status = body(&mut model());
    INSIDE_A_CALL.set(false);
    status.inspect_err(|&error| {
        if error != Error::NotReady {
            THREAD.with_borrow_mut(|thread| thread.last_error = error);
        }
    })
}

fn demand(condition: bool, otherwise: Error) -> Status {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn valid(condition: bool) -> Status {
    demand(condition, Error::InvalidValue)
}

impl Model {
    fn new_handle(&mut self) -> usize {
        self.handles_issued += 1;
        0x1000 + 16 * self.handles_issued
    }

    fn leaks(&self) -> Vec<String> {
        let counts = [
            ("graphs", self.graphs.len()),
            ("executable graphs", self.execs.len()),
            ("streams", self.streams.values().filter(|stream| stream.is_created()).count()),
            ("events", self.events.len()),
            ("open captures", self.captures.len()),
            ("contexts", self.contexts.iter().map(context::ContextState::references).sum()),
            ("modules or pools", self.plain_handles.len()),
            ("allocations", self.memory.count()),
        ];
        counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| format!("the leaf leaks {what}; it left {count}"))
            .collect()
    }
}

pub fn table() -> Table {
    let mut table = Table::default();
    for define in [
        array::define,
        batch::define,
        capture::define,
        context::define,
        copy::define,
        device::define,
        dot::define,
        event::define,
        exec::define,
        graph::define,
        graph_memory::define,
        kernel::define,
        launch::define,
        memory::define,
        memset::define,
        node::define,
        stream::define,
        update::define,
        user_object::define,
        stream_copy::define,
        per_thread::define,
    ] {
        define(&mut table);
    }
    table
}

/// Starts afresh, so that a leaf's result depends on its seed alone.
pub fn begin_leaf(seed: u64) {
    let mut model = model();
    *model =
        Model { handles_issued: model.handles_issued, schedule: schedule::Schedule::seeded(seed), ..Model::default() };
}

pub fn complaints(cleaned_up: bool) -> Vec<String> {
    let mut model = model();
    let leaks = if cleaned_up { model.leaks() } else { Vec::new() };
    [std::mem::take(&mut model.complaints), leaks].concat()
}
