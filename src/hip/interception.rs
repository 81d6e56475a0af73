//! The way from a case to the runtime's table, and the two wrappers that can stand in it: a watcher, which sees what
//! the case does, and beneath that an interceptor, which may change it.

use std::cell::Cell;
use std::sync::{OnceLock, PoisonError, RwLock};

use super::table::real;
use super::{CallError, Error, Function, Memory, Mixer, Plain, Ptr, Result, ledger, nulling, trace};

pub type Interceptor = &'static (dyn Fn(&mut RawCall) -> Error + Sync);

pub trait Watcher: Sync {
    /// `make` makes the call.
    fn call(&self, call: &mut RawCall, make: &mut dyn FnMut(&mut RawCall) -> Error) -> Error;

    /// `read` fills `contents`.
    fn read(&self, memory: Memory, contents: &mut [u8], read: &dyn Fn(&mut [u8]) -> Result) -> Result;

    fn write(&self, memory: Memory, contents: &[u8], write: &dyn Fn() -> Result) -> Result;

    /// Host memory that no call has made.
    fn host_memory(&self, memory: Memory);

    /// The data of a host function, which begins with a count of its calls.
    fn counter(&self, data: Ptr);

    /// The data of the host function that mixes.
    fn mixer(&self, data: Ptr, mixer: &Mixer);
}

static INTERCEPTOR: RwLock<Option<Interceptor>> = RwLock::new(None);
static WATCHER: OnceLock<&'static dyn Watcher> = OnceLock::new();
static HOST_ACCESS: OnceLock<extern "C" fn(usize, usize, bool)> = OnceLock::new();

thread_local! {
    /// The interceptor's own calls go straight to the runtime.
    static IS_INTERCEPTING: Cell<bool> = const { Cell::new(false) };
    static IS_UNWATCHED: Cell<bool> = const { Cell::new(false) };
}

pub fn set(interceptor: Option<Interceptor>) {
    *INTERCEPTOR.write().unwrap_or_else(PoisonError::into_inner) = interceptor;
}

/// For as long as the process lives.
pub fn watch(watcher: &'static dyn Watcher) {
    WATCHER.get_or_init(|| watcher);
}

/// Gives the emulated device the address and size of the host memory that a case touches, and whether it writes.
pub fn tell_of_host_accesses(tell: extern "C" fn(usize, usize, bool)) {
    HOST_ACCESS.get_or_init(|| tell);
}

pub(super) fn note_host_access(memory: Memory, writes: bool) {
    HOST_ACCESS.get().inspect(|tell| tell(memory.start().0, memory.size(), writes));
}

pub(super) fn watcher() -> Option<&'static dyn Watcher> {
    WATCHER.get().copied().filter(|_| !IS_UNWATCHED.get())
}

/// Hides from the watcher what is only a part of something that it has seen, or what nobody will read of.
pub fn unwatched<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_UNWATCHED.replace(true);
    let result = work();
    IS_UNWATCHED.set(before);
    result
}

/// Room for an argument of any type. One that is smaller than a word reads as a word, too.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Slot(pub [u8; 32]);

impl Slot {
    pub fn of<T: Plain>(value: T) -> Self {
        const { assert!(size_of::<T>() <= size_of::<Self>()) };
        let mut slot = Self::default();
        // SAFETY: it fits, and no type that HIP takes by value has padding or a larger alignment.
        unsafe { slot.0.as_mut_ptr().cast::<T>().write(value) };
        slot
    }

    pub fn get<T: Plain>(self) -> T {
        const { assert!(size_of::<T>() <= size_of::<Self>()) };
        // SAFETY: it fits, and any bytes make a `Plain` value.
        unsafe { self.0.as_ptr().cast::<T>().read() }
    }
}

/// A call on its way to the runtime, with its arguments as C has them.
pub struct RawCall<'a> {
    pub function: Function,
    pub arguments: &'a mut [Slot],
}

impl<'a> RawCall<'a> {
    /// Makes the call as a case does: traced, watched, and with what it creates entered in the ledger.
    ///
    /// # Safety
    /// The arguments are valid for the C function, or the process may be lost.
    pub unsafe fn make(function: Function, arguments: &'a mut [Slot]) -> Result {
        real().address(function).ok_or(CallError::Missing(function))?;
        let mut call = Self { function, arguments };
        let nulled = nulling::apply(&mut call);
        let code = trace::current().during(function, nulled, || match watcher() {
            Some(watcher) => watcher.call(&mut call, &mut |call| unwatched(|| call.intercept())),
            None => call.intercept(),
        });
        match code {
            _ if nulled => Err(CallError::Nulled(code)),
            Error::Success => {
                // SAFETY: the call has succeeded.
                unsafe { ledger::enter(&call) };
                Ok(())
            }
            _ => Err(CallError::Refused(function, code)),
        }
    }

    fn intercept(&mut self) -> Error {
        let interceptor = *INTERCEPTOR.read().unwrap_or_else(PoisonError::into_inner);
        let Some(interceptor) = interceptor.filter(|_| !IS_INTERCEPTING.get()) else { return self.forward() };
        IS_INTERCEPTING.set(true);
        let code = interceptor(self);
        IS_INTERCEPTING.set(false);
        code
    }

    fn index(&self, parameter: &str) -> usize {
        let found = self.function.parameters().iter().position(|field| field.name == parameter);
        found.unwrap_or_else(|| panic!("{} has no parameter {parameter}", self.function))
    }

    pub fn get<T: Plain>(&self, parameter: &str) -> T {
        self.arguments[self.index(parameter)].get()
    }

    pub fn set<T: Plain>(&mut self, parameter: &str, value: T) {
        self.arguments[self.index(parameter)] = Slot::of(value);
    }

    /// Passes the call on to the runtime, with its arguments as they now are.
    pub fn forward(&self) -> Error {
        // SAFETY: a wrapper gets a call only from `make`, whose caller vouches for the arguments.
        let code = unsafe { real().invoke(self.function, self.arguments) };
        real().translate.map_or(code, |translate| translate(code))
    }
}
