//! Puts a function of ours between the cases and the runtime's table.

use std::cell::Cell;
use std::sync::{LazyLock, PoisonError, RwLock};

use super::table::real;
use super::{Error, Function, Plain, Table};

pub type Interceptor = &'static (dyn Fn(&mut Call) -> Error + Sync);

static INTERCEPTOR: RwLock<Option<Interceptor>> = RwLock::new(None);
static DETOURS: LazyLock<Table> = LazyLock::new(|| real().detoured());

thread_local! {
    /// The interceptor's own calls go straight to the runtime.
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

pub fn set(interceptor: Option<Interceptor>) {
    *INTERCEPTOR.write().unwrap_or_else(PoisonError::into_inner) = interceptor;
}

fn current() -> Option<Interceptor> {
    INTERCEPTOR.read().unwrap_or_else(PoisonError::into_inner).filter(|_| !IS_INSIDE.get())
}

/// The table that calls should go to, while there is an interceptor.
pub(super) fn table() -> Option<&'static Table> {
    current().map(|_| &*DETOURS)
}

pub(super) fn intercept(function: Function, arguments: &mut [Slot]) -> Error {
    let mut call = Call { function, arguments };
    let Some(interceptor) = current() else { return call.forward() };
    IS_INSIDE.set(true);
    let code = interceptor(&mut call);
    IS_INSIDE.set(false);
    code
}

/// Room for an argument of any type. One that is smaller than a word reads as a word, too.
#[derive(Clone, Copy, Default)]
pub struct Slot([usize; 4]);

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

/// A call on its way to the runtime.
pub struct Call<'a> {
    pub function: Function,
    arguments: &'a mut [Slot],
}

impl Call<'_> {
    fn index(&self, parameter: &str) -> usize {
        let found = self.function.parameters().iter().position(|(name, _)| *name == parameter);
        found.unwrap_or_else(|| panic!("{} has no parameter {parameter}", self.function))
    }

    pub fn get<T: Plain>(&self, parameter: &str) -> T {
        self.arguments[self.index(parameter)].get()
    }

    pub fn set<T: Plain>(&mut self, parameter: &str, value: T) {
        self.arguments[self.index(parameter)] = Slot::of(value);
    }

    /// Makes the call, with its arguments as they now are.
    pub fn forward(&self) -> Error {
        // SAFETY: the arguments are those that a caller of the table vouched for, or that a fault spoils on purpose.
        let code = unsafe { real().invoke(self.function, self.arguments) };
        real().translate.map_or(code, |translate| translate(code))
    }
}
