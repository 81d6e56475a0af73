//! The objects that the running leaf owns.
//!
//! A call that creates an object enters it here, and one that destroys it strikes it out. What is left is destroyed
//! when the leaf ends. That beats a destructor on each handle: a case may return early with a capture open or a
//! launch in flight, and then the order of release matters.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::calls::*;
use super::interception::RawCall;
use super::purpose::Role;
use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Object {
    Exec(Exec),
    Graph(Graph),
    Stream(Stream),
    Event(Event),
    DeviceMemory(Ptr),
    PinnedMemory(Ptr),
    Array(Array),
    Module(Module),
    Pool(Pool),
    Context(Context),
    GreenContext(ExecutionContext),
    Library(KernelLibrary),
    Semaphore(Semaphore),
}

/// What a function does to the object at an address.
#[derive(Clone, Copy)]
pub enum Ownership {
    Creates(fn(usize) -> Object),
    Destroys(fn(usize) -> Object),
    Takes(fn(usize) -> Object),
}

struct Ledger {
    objects: Vec<Object>,
    /// Graphs that belong to a node, though a capture into them returns them.
    embedded: Vec<Object>,
    failed_captures: Vec<Stream>,
    host_data: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Ledger {
    const EMPTY: Self =
        Self { objects: Vec::new(), embedded: Vec::new(), failed_captures: Vec::new(), host_data: Vec::new() };
}

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger::EMPTY);
/// No clearing up undoes this.
static PROCESS_IS_CHANGED: AtomicBool = AtomicBool::new(false);

fn ledger() -> MutexGuard<'static, Ledger> {
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// # Safety
/// The call has succeeded.
pub(super) unsafe fn enter(call: &RawCall) {
    if call.function.is(Role::ProcessWide) {
        PROCESS_IS_CHANGED.store(true, Relaxed);
    }
    match call.function.ownership() {
        Some((Ownership::Creates(object), output)) => {
            // SAFETY: the runtime has just written a handle through this pointer, unless it is null.
            let made = unsafe { call.get::<*const usize>(output).as_ref() };
            made.filter(|&&address| address != 0).inspect(|&&address| add(object(address)));
        }
        Some((Ownership::Destroys(object), input)) => remove(object(call.get(input))),
        Some((Ownership::Takes(object), input)) => lend(object(call.get(input))),
        None => {}
    }
}

pub(super) fn add(object: Object) {
    let mut ledger = ledger();
    if !ledger.embedded.contains(&object) {
        ledger.objects.push(object);
    }
}

/// A capture into a graph takes it. The end of the capture gives it back, or destroys it if the capture has failed.
fn lend(graph: Object) {
    let is_own = ledger().objects.contains(&graph);
    if is_own { remove(graph) } else { ledger().embedded.push(graph) }
}

/// Notes a capture that has been ended with an error. Ending it once more would not be the leaf's doing.
pub(super) fn note_failed_capture(stream: Stream) {
    ledger().failed_captures.push(stream);
}

fn remove(object: Object) {
    let Ledger { objects, failed_captures, .. } = &mut *ledger();
    failed_captures.retain(|&stream| Object::Stream(stream) != object);
    if let Some(index) = objects.iter().rposition(|&owned| owned == object) {
        objects.remove(index);
    }
}

/// Keeps `data` alive until the leaf's work has finished, for the runtime holds a pointer to it.
pub fn keep<T: Any + Send + Sync>(data: T) -> Arc<T> {
    let data = Arc::new(data);
    ledger().host_data.push(data.clone());
    data
}

/// Destroys what `round` has created and frees what it has kept, so that many rounds take no more room than one. It must
/// have waited for its work.
pub fn clearing_up(round: impl FnOnce() -> Result) -> Result {
    let objects = ledger().objects.len();
    let host_data = ledger().host_data.len();
    round()?;
    let created = ledger().objects.split_off(objects);
    created.into_iter().rev().try_for_each(destroy)?;
    ledger().host_data.truncate(host_data);
    Ok(())
}

/// Leaves it alive until the process ends.
pub fn disown_context(context: Context) {
    remove(Object::Context(context));
}

/// Leaves the objects created so far alive until the process ends.
pub fn disown_all() {
    std::mem::forget(std::mem::replace(&mut *ledger(), Ledger::EMPTY));
}

/// Whether the last leaf's objects are all gone.
pub fn is_empty() -> bool {
    ledger().objects.is_empty()
}

/// Whether a call has changed the whole process since this was last asked.
pub fn take_process_change() -> bool {
    PROCESS_IS_CHANGED.swap(false, Relaxed)
}

/// Ends open captures, waits for work in flight, and destroys what the leaf still owns.
///
/// If a capture cannot be ended, nothing is released and the worker is unclean. That is no failure of this leaf: the
/// leaves that test how captures end report it.
pub fn release_all() -> Result {
    let as_stream = |object: &Object| if let Object::Stream(stream) = object { Some(*stream) } else { None };
    let streams: Vec<Stream> = ledger().objects.iter().filter_map(as_stream).collect();
    if !end_captures(&streams)? {
        return Ok(());
    }
    let mut objects = std::mem::take(&mut ledger().objects);
    if !objects.is_empty() || !ledger().host_data.is_empty() {
        synchronize_device()?;
    }
    streams.iter().try_for_each(|stream| stream.synchronize())?;
    objects.reverse();
    // Graphs go before the events and memory that their nodes name.
    objects.sort_by_key(|object| !matches!(object, Object::Exec(_) | Object::Graph(_)));
    objects.into_iter().try_for_each(destroy)?;
    *ledger() = Ledger::EMPTY;
    Ok(())
}

fn end_captures(streams: &[Stream]) -> Result<bool> {
    if !trace::current().apis().iter().any(|function| function.is(Role::CaptureStart)) {
        return Ok(true);
    }
    let capturing = |stream: &Stream| stream.capture_status().map(|status| status != CaptureStatus::None);
    for stream in streams {
        if capturing(stream)? && !ledger().failed_captures.contains(stream) {
            // A fork refuses, and an invalidated capture reports that.
            _ = stream.end_capture();
        }
    }
    Ok(!streams.iter().map(capturing).collect::<Result<Vec<bool>>>()?.contains(&true))
}

fn destroy(object: Object) -> Result {
    // SAFETY: the runtime created the object, and no call has destroyed it.
    unsafe {
        match object {
            Object::Exec(exec) => hipGraphExecDestroy(exec),
            Object::Graph(graph) => hipGraphDestroy(graph),
            Object::Stream(stream) => hipStreamDestroy(stream),
            Object::Event(event) => hipEventDestroy(event),
            Object::DeviceMemory(address) => hipFree(address),
            Object::PinnedMemory(address) => hipHostFree(address),
            Object::Array(array) => hipFreeArray(array),
            Object::Module(module) => hipModuleUnload(module),
            Object::Pool(pool) => hipMemPoolDestroy(pool),
            Object::Context(context) => hipCtxDestroy(context),
            Object::GreenContext(context) => hipExecutionCtxDestroy(context),
            Object::Library(library) => hipLibraryUnload(library),
            Object::Semaphore(semaphore) => hipDestroyExternalSemaphore(semaphore),
        }
    }
}
