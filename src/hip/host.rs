//! Rust closures as host functions.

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
