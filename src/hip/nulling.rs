//! Replaces one argument of one call with null, in code that is otherwise valid.

use std::cell::Cell;

use super::interception::RawCall;
use super::{CallError, Error, Function, Result};

/// A function, and the name of one of its parameters.
pub type Parameter = (Function, &'static str);

thread_local! {
    static ARMED: Cell<Option<Parameter>> = const { Cell::new(None) };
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

/// Replaces the argument if this is the call, and says whether it is.
pub(super) fn apply(call: &mut RawCall) -> bool {
    let is_due = |&(function, name): &Parameter| function == call.function && call.get::<usize>(name) != 0;
    let Some((_, name)) = ARMED.get().filter(is_due) else { return false };
    ARMED.set(None);
    call.set(name, 0usize);
    true
}
