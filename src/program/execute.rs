//! Replays a program's script in a leaf, and reports a failure in the program's own terms.

use super::format::{Buffer, Memory, Program, Tolerance};
use super::lower::{GUARD_BYTES, buffer_name, lower};
use crate::case::{Complaint, Outcome, Test};
use crate::hip::interception::unwatched;
use crate::hip::{CallError, Function, Ptr, UpdateResult};
use crate::runtime::recorder;
use crate::script::{Action, Call, Code, Effect, Failure, Problem, Script, Sign, Stamp, Value, Word};
use crate::search::{OnFailure, Replayed, replay};

pub fn execute(t: &Test, program: &Program) -> Outcome {
    let script = lower(program).map_err(|error| t.fail(&format!("the program is not valid; {error:#}")))?;
    let Replayed { failures, bindings } = replay(t, &script, OnFailure::Stop)?;
    for step in &script.steps[..failures.first().map_or(script.steps.len(), |failure| failure.steps.start)] {
        match &step.action {
            Action::Note { text } => t.info(text.clone()),
            Action::Read { .. } | Action::ExpectRuns { .. } | Action::ExpectOrder { .. } => t.count_check(),
            _ => {}
        }
    }
    // This check is of the calls' codes, which are all that some programs have.
    t.judge_as(failures.is_empty(), || {
        let (mut problem, message) = describe(program, &script, &failures[0]);
        // A recording of the leaf has names of its own.
        let rename = |stamp: &mut Stamp| stamp.at = recorder::address(Ptr(bindings.resolve(&stamp.at).unwrap_or(0)));
        match &mut problem {
            Problem::WrongRuns { stamp, .. } => rename(stamp),
            Problem::MissingOrder { first, then } => [first, then].into_iter().for_each(rename),
            _ => {}
        }
        let is_overrun = is_in_a_guard(program, &problem);
        let complaint = Complaint::new(problem, message);
        if is_overrun {
            Complaint { sign: Sign::WrongBytes { effect: Effect::TooMuch }, ..complaint }
        } else {
            complaint
        }
    });
    t.stop_if_failed()
}

/// For a search, which shows no calls. To note each one would take a third of its time.
pub fn execute_unwatched(t: &Test, program: &Program) -> Outcome {
    unwatched(|| execute(t, program))
}

/// Whether the problem is with the bytes round a buffer. The buffers of a generated program are all of one size.
pub fn is_in_a_guard(program: &Program, problem: &Problem) -> bool {
    let &Problem::WrongBytes { offset } = problem else { return false };
    program.buffers.iter().any(|buffer| !(GUARD_BYTES..GUARD_BYTES + 4 * buffer.elements()).contains(&offset))
}

fn describe(program: &Program, script: &Script, failure: &Failure) -> (Problem, String) {
    let message = match (&failure.problem, &script.steps[failure.steps.start].action, &failure.observed) {
        (&Problem::WrongCode { function, found: Code::Is(code), .. }, _, observed) => {
            format!("{}{}", CallError::Refused(function, code), update_result(observed.as_ref()).unwrap_or_default())
        }
        (Problem::WrongOutput { function: Function::hipStreamGetCaptureInfo_v2, path, .. }, ..)
            if path[0] != "graph" =>
        {
            "captured work is not its stream's one dependency".into()
        }
        (
            &Problem::WrongBytes { offset },
            Action::Read { from, holds: Some(wanted), within, .. },
            Some(Action::Read { holds: Some(found), .. }),
        ) => {
            let is_read = |buffer: &&Buffer| buffer_name(script.own_kernels.as_ref(), &buffer.name) == from.name;
            let buffer = program.buffers.iter().find(is_read).expect("only buffers are read");
            let read = Read { buffer, start: from.offset, found: found.bytes(), wanted: wanted.bytes() };
            let (offset, message) = read.broken_guard().unwrap_or_else(|| {
                (offset, format!("values are wrong; {}", read.mismatch(within.map(|_| program.tolerance))))
            });
            return (Problem::WrongBytes { offset }, message);
        }
        (problem, ..) => problem.to_string(),
    };
    (failure.problem.clone(), message)
}

fn update_result(observed: Option<&Action>) -> Option<String> {
    let Action::Call(Call { function: Function::hipGraphExecUpdate, outputs, .. }) = observed? else { return None };
    let number = match outputs.get("result")? {
        Value::Word(Word::Constant(name)) => UpdateResult::CONSTANTS.iter().find(|(known, _)| known == name)?.1,
        other => other.number()? as u32,
    };
    Some(format!("; its result is {:?}", UpdateResult(number)))
}

/// Bytes of a buffer's allocation, from the offset `start`.
struct Read<'a> {
    buffer: &'a Buffer,
    start: usize,
    found: Vec<u8>,
    wanted: Vec<u8>,
}

impl Read<'_> {
    /// The index of the first wrong byte of a guard, and the message.
    fn broken_guard(&self) -> Option<(usize, String)> {
        let size = 4 * self.buffer.elements();
        let is_guard = |index: &usize| !(GUARD_BYTES..GUARD_BYTES + size).contains(&(self.start + index));
        let is_wrong = |&index: &usize| self.found[index] != self.wanted[index];
        let wrong: Vec<usize> = (0..self.found.len()).filter(is_guard).filter(is_wrong).collect();
        let &first = wrong.first()?;
        let message = format!(
            "bytes changed that should not have; {} differ in {} memory of {size}, the first at offset {}, which holds \
             {:#04x} for {:#04x}",
            wrong.len(),
            if self.buffer.memory == Memory::Pinned { "Pinned" } else { "Device" },
            (self.start + first) as isize - GUARD_BYTES as isize,
            self.found[first],
            self.wanted[first]
        );
        Some((first, message))
    }

    fn mismatch(&self, tolerance: Option<Tolerance>) -> String {
        let [found, wanted] = [&self.found, &self.wanted].map(|bytes| &bytes[GUARD_BYTES - self.start..]);
        self.buffer.layout().mismatch(&self.buffer.name, found, wanted, tolerance).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::bundle::load;
    use crate::program::reproducer::reproducer;
    use crate::script::Data;

    const PROGRAM: &str =
        "{format: 1, buffers: [{name: y, shape: [2]}], nodes: [{name: a, kind: memset, to: y, value: 7}],
        steps: [{do: instantiate}, {do: launch}]}";

    #[test]
    fn a_wrong_byte_is_a_value_or_a_guard_and_a_reproducer_has_guards_only_for_the_latter() {
        let program = load(|_| Ok(PROGRAM.into())).unwrap();
        let script = lower(&program).unwrap();
        let guard = "bytes changed that should not have; 1 differ in Device memory of 8, the first at offset";
        for (offset, message, size_read) in [
            (511, format!("{guard} -1, which holds 0xff for 0x09"), 1032),
            (516, "values are wrong; 1 of 2 elements of `y` differ, and the worst is at [1]: 255 for 7".into(), 8),
            (520, format!("{guard} 8, which holds 0xff for 0x12"), 1032),
        ] {
            let (last, problem) = (script.steps.len() - 1, Problem::WrongBytes { offset });
            let mut observed = script.steps[last].action.clone();
            let Action::Read { holds: Some(Data::Bytes { bytes }), .. } = &mut observed else { panic!("{observed:?}") };
            bytes[offset] = 0xff;
            let failure = Failure { problem: problem.clone(), steps: last..last + 1, observed: Some(observed) };
            assert_eq!(describe(&program, &script, &failure), (problem.clone(), message));
            let read = reproducer(&program, &problem).unwrap().steps.pop().unwrap().action;
            assert!(matches!(read, Action::Read { size, .. } if size == size_read), "{read:?}");
        }
    }
}
