//! A strict model of the API: AMD's platform without its defects.
//!
//! It is hostile to careless cases. Work runs as late as the API allows, in a seeded legal order; new memory holds
//! garbage; handles are never reused; every range is checked; and a race or a leak fails the leaf. It knows nothing of
//! the cases.

#![allow(non_snake_case, reason = "fields keep HIP's spelling")]

mod answers;
mod array;
mod attributes;
mod batch;
mod binding;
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
mod green;
mod inventory;
mod kernel;
mod launch;
mod memory;
mod memset;
mod node;
mod order;
mod per_thread;
mod schedule;
mod stream;
mod stream_copy;
mod update;
mod user_object;

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use answers::{allowed_for, is_an_offence, is_specified};
pub use binding::table;
use binding::with;
use indexmap::IndexMap;
pub use inventory::{CaptureFacts, NodeFacts};
pub use kernel::IMAGE;

use crate::hip::*;

/// The newest release whose announced rules it follows.
pub const VERSION: Version = Version::new(7, 18);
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

/// A machine with its own devices, objects and threads. A clone is the same machine.
///
/// Calls reach it through [`table`], if it is the [default](Self::by_default) or has been entered.
#[derive(Clone)]
pub struct Model(Arc<Mutex<State>>);

/// The host functions and host addresses in it are those that the table's callers have vouched for.
#[derive(Default)]
struct State {
    handles_issued: usize,
    threads: HashMap<context::Caller, context::ThreadState>,
    graphs: BTreeMap<Graph, graph::GraphState>,
    nodes: BTreeMap<Node, node::NodeState>,
    execs: BTreeMap<Exec, exec::ExecState>,
    streams: BTreeMap<Stream, stream::StreamState>,
    events: BTreeMap<Event, event::EventState>,
    captures: BTreeMap<u64, capture::Capture>,
    contexts: [context::ContextState; DEVICES],
    green_contexts: BTreeMap<ExecutionContext, green::Share>,
    descriptors: BTreeMap<ResourceDesc, green::Share>,
    /// What all later work in a context must wait for.
    context_waits: BTreeMap<ExecutionContext, Vec<schedule::TaskId>>,
    arrays: BTreeMap<Array, array::ArrayState>,
    user_objects: BTreeMap<UserObject, user_object::ObjectState>,
    /// Modules, libraries and pools, which hold nothing that matters here.
    plain_handles: BTreeSet<usize>,
    counters: [graph_memory::Counters; DEVICES],
    /// Those of allocation nodes, whose getter lends them out.
    access_lists: Vec<Vec<AccessDesc>>,
    /// How long kernels have held the device.
    clock: Cell<Duration>,
    memory: memory::Allocations,
    schedule: schedule::Schedule,
    order: order::Order,
    /// Pairs of stamps whose kernels had to run in that order, and how often.
    kept_edges: IndexMap<[Ptr; 2], u32>,
    complaints: Vec<String>,
    /// It stands for every right runtime, and so takes no work for done that one of them might not have done.
    is_a_judge: bool,
    /// Why right runtimes may differ from here on.
    doubt: Cell<Option<answers::Doubt>>,
    /// A judge plays all of a script's threads on one.
    played_thread: usize,
}

impl Model {
    /// `seed` chooses the order in which work runs.
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(State::seeded(seed))))
    }

    /// Starts afresh, so that a leaf's result depends on its seed alone. No handle is issued again, and the calling
    /// thread keeps its device.
    pub fn restart(&self, seed: u64) {
        let mut state = self.state();
        let own = std::mem::take(state.thread());
        *state = State { handles_issued: state.handles_issued, ..State::seeded(seed) };
        *state.thread() = own;
    }

    /// What its callers have done wrong since it was last asked. Once they have cleaned up, that includes leaks.
    pub fn complaints(&self, cleaned_up: bool) -> Vec<String> {
        let mut state = self.state();
        let leaks = if cleaned_up { state.leaks() } else { Vec::new() };
        [std::mem::take(&mut state.complaints), state.complaints_of_a_judge(), leaks].concat()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn demand(condition: bool, otherwise: Error) -> Status {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn valid(condition: bool) -> Status {
    demand(condition, Error::InvalidValue)
}

impl State {
    fn seeded(seed: u64) -> Self {
        Self { schedule: schedule::Schedule::seeded(seed), ..Self::default() }
    }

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
            ("green contexts", self.green_contexts.len()),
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
