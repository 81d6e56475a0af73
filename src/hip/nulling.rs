//! Replaces one argument of one call with null, in code that is otherwise valid.

use std::cell::Cell;

use super::{Argument, CallError, Error, Function, Plain, Result};

/// A function, and the name of one of its parameters.
pub type Parameter = (Function, &'static str);

thread_local! {
    static ARMED: Cell<Option<Parameter>> = const { Cell::new(None) };
    static FIRED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `calls` up to the first call in which `parameter` is not null, makes that with null, and returns its code.
pub fn with_null(parameter: Parameter, calls: impl FnOnce() -> Result) -> Result<Error> {
    ARMED.set(Some(parameter));
    let outcome = calls();
    ARMED.set(None);
    match outcome {
        Err(CallError::Nulled(code)) => Ok(code),
        Err(error) => Err(error),
        Ok(()) => panic!("no call to {} had a `{}` to replace", parameter.0, parameter.1),
    }
}

pub(super) fn pass<C: Plain>(parameter: Parameter, argument: impl Argument<C>, text: &mut String) -> C {
    let start = text.len();
    let value = argument.pass(text);
    // SAFETY: a pointer or a handle is a `usize` in size, with no padding.
    let is_set = C::LAYOUT.is_pointer() && unsafe { std::mem::transmute_copy::<C, usize>(&value) } != 0;
    if ARMED.get() != Some(parameter) || !is_set {
        return value;
    }
    ARMED.set(None);
    FIRED.set(true);
    text.replace_range(start.., "NULL");
    C::filled(0)
}

/// Whether the call about to be made has had an argument replaced.
pub(super) fn take_fired() -> bool {
    FIRED.replace(false)
}
