//! Tells the calls that only repeat others, which are nearly all of a long recording.

use std::collections::HashMap;

use crate::hip::purpose::Role;
use crate::hip::{Error, Function};
use crate::history::{Group, use_of};
use crate::script::{Call, Code, Name, Step, Value, Word};

const REPEATS_KEPT: usize = 4;

/// A function, its thread, and the objects that it acts on.
type Key = (Function, Option<Name>, [Option<Name>; 3]);

#[derive(Default)]
pub struct Thinning {
    open_captures: usize,
    /// Work in streams and launches, since the last call that made or changed anything.
    work: HashMap<Key, usize>,
    /// Waits and queries, since the last work that was kept. So no work that is kept loses a wait after it.
    waits: HashMap<Key, usize>,
}

fn key(step: &Step, call: &Call) -> Key {
    let name = |parameter: &str| match call.arguments.get(parameter).or_else(|| stream_in_a_struct(call, parameter))? {
        Value::Word(Word::Known(address)) => Some(address.name.clone()),
        _ => None,
    };
    (call.function, step.thread.clone(), ["stream", "exec", "event"].map(name))
}

fn stream_in_a_struct<'a>(call: &'a Call, parameter: &str) -> Option<&'a Value> {
    let mut paths = ["config.stream", "config.hStream"].into_iter().filter(|_| parameter == "stream");
    paths.find_map(|path| crate::script::find(&call.arguments, path))
}

impl Thinning {
    pub fn is_a_repeat(&mut self, step: &Step) -> bool {
        let Some(call) = step.call() else { return false };
        let (function, group) = (call.function, use_of(call.function).map(|it| it.group));
        let ends_a_capture = matches!(function, Function::hipStreamEndCapture | Function::hipStreamEndCapture_spt);
        let is_plain = [Error::Success, Error::NotReady].map(Code::Is).contains(&call.code)
            && function.ownership().is_none()
            && function.allocation_factors().is_empty()
            && function != Function::hipFreeAsync;
        self.open_captures += usize::from(function.is(Role::CaptureStart) && call.code.is_success());
        self.open_captures = self.open_captures.saturating_sub(usize::from(ends_a_capture));
        let waits = matches!(group, Some(Group::Streams | Group::Events))
            || function.is(Role::CaptureQuery)
            || function == Function::hipDeviceSynchronize;
        let counts = match group {
            Some(Group::Launch | Group::Enqueue) if is_plain && self.open_captures == 0 => &mut self.work,
            _ if waits && is_plain && self.open_captures == 0 => &mut self.waits,
            _ => {
                *self = Self { open_captures: self.open_captures, ..Self::default() };
                return false;
            }
        };
        let count = counts.entry(key(step, call)).or_default();
        *count += 1;
        let is_a_repeat = *count > REPEATS_KEPT;
        if !is_a_repeat && !waits {
            self.waits.clear();
        }
        is_a_repeat
    }
}
