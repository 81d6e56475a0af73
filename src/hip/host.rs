//! Rust closures as host functions.

use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

type Callback = Box<dyn Fn(bool) + Send + Sync>;

extern "C" fn trampoline<const ALTERNATE: bool>(data: Ptr) {
    // SAFETY: `data` is the `Callback` made below, which the ledger keeps until the leaf's work has finished.
    let callback = unsafe { &*data.as_raw::<Callback>() };
    callback(ALTERNATE);
}

impl HostParams {
    /// Runs `callback`, which learns whether the runtime reached it through [`Self::alternate`]'s function.
    pub fn calling(callback: impl Fn(bool) + Send + Sync + 'static) -> Self {
        let callback = ledger::keep::<Callback>(Box::new(callback));
        Self { r#fn: HostFn(trampoline::<false> as *const () as usize), userData: Ptr::of(&raw const *callback) }
    }

    /// The same data with another C function.
    pub fn alternate(self) -> Self {
        Self { r#fn: HostFn(trampoline::<true> as *const () as usize), ..self }
    }
}

/// Counts the calls of a user object's destructor. It is never freed, since a runtime may call it late.
#[derive(Clone, Copy)]
pub struct Destructor(&'static AtomicU32);

impl Destructor {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn params(self) -> HostParams {
        extern "C" fn count(calls: Option<&AtomicU32>) {
            calls.inspect(|calls| _ = calls.fetch_add(1, Ordering::SeqCst));
        }
        HostParams { r#fn: HostFn(count as *const () as usize), userData: Ptr::of(self.0) }
    }

    pub fn calls(self) -> u32 {
        self.0.load(Ordering::SeqCst)
    }
}

impl StreamCallback {
    /// Takes the data of [`HostParams::calling`].
    pub fn calling_its_data() -> Self {
        extern "C" fn call(_: Stream, _: Error, data: Ptr) {
            trampoline::<false>(data);
        }
        Self(call as *const () as usize)
    }

    pub fn doing_nothing() -> Self {
        extern "C" fn nothing(_: Stream, _: Error, _: Ptr) {}
        Self(nothing as *const () as usize)
    }
}

impl UserObject {
    pub const NO_DESTRUCTOR_SYNC: u32 = 1;
    /// Gives the caller's references to a graph, which then takes no new ones.
    pub const MOVE: u32 = 1;

    pub fn new(destructor: Destructor, references: u32) -> Result<Self> {
        let HostParams { r#fn, userData } = destructor.params();
        // SAFETY: `object` is a live variable, and the destructor's counter is never freed.
        output(|object| unsafe {
            calls::hipUserObjectCreate(object, userData, r#fn, references, Self::NO_DESTRUCTOR_SYNC)
        })
    }
}
