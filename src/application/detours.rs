//! How a replay gets past the problems that earlier ones have met.

use std::collections::BTreeSet;

use crate::hip::Function;
use crate::script::{Action, Call, Step, Value};

#[derive(Default)]
pub struct Detours {
    /// The lines of calls that are not made.
    pub left_out: BTreeSet<usize>,
    /// These get only the lowest of several flags, so that what they make is still there for later calls.
    pub with_one_flag: BTreeSet<Function>,
    /// The lines of the calls that the first replay wanted refused. Any other is invalid only because of a detour.
    pub refusals: Option<BTreeSet<usize>>,
}

fn flags_of(call: &Call) -> Option<u64> {
    call.arguments.get("flags")?.number().filter(|flags| flags.count_ones() > 1)
}

impl Detours {
    /// Returns whether that changes the call.
    pub fn take_flags_from(&mut self, call: &Call) -> bool {
        flags_of(call).is_some() && self.with_one_flag.insert(call.function)
    }

    pub fn apply(&self, step: &Step) -> Option<Step> {
        let mut step = Some(step).filter(|it| it.origin.is_none_or(|line| !self.left_out.contains(&line)))?.clone();
        if let Action::Call(call) = &mut step.action
            && let Some(flags) = flags_of(call).filter(|_| self.with_one_flag.contains(&call.function))
        {
            call.arguments.insert("flags".into(), Value::Unsigned(1 << flags.trailing_zeros()));
        }
        Some(step)
    }
}
