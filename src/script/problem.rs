//! What went wrong, as data.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Action, Code, Stamp, Value};
use crate::hip::{CallError, Error, Function};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    WrongCode {
        function: Function,
        found: Code,
        wanted: Code,
    },
    WrongOutput {
        function: Function,
        /// The parameter, and then the fields within it.
        path: Vec<String>,
        found: Value,
        wanted: Value,
    },
    /// From the start of what was read.
    WrongBytes {
        offset: usize,
    },
    /// Of a host function.
    WrongCalls {
        found: u32,
        wanted: u32,
    },
    WrongRuns {
        stamp: Stamp,
        found: u32,
        wanted: u32,
    },
    MissingOrder {
        first: Stamp,
        then: Stamp,
    },
    /// The two kernels ran in the right order, but nothing made them.
    Unawaited {
        first: Stamp,
        then: Stamp,
    },
    /// Two accesses to the same bytes, one of them a write, that nothing orders.
    Race(String),
    /// A kernel's write, and a read by the host or a copy engine, with no release at system scope between them.
    Unreleased(String),
    Leak {
        resource: Resource,
        in_a_hundred_rounds: isize,
        /// The steps of the first round.
        round: Range<usize>,
    },
    Crash {
        /// Such as "crashed with SIGSEGV".
        how: String,
        signal: Option<i32>,
        function: Option<Function>,
        /// What was printed of a fault of the device.
        fault: Option<String>,
    },
    Hang {
        function: Option<Function>,
    },
    /// What the model holds against the caller, or why a step cannot be taken.
    Misuse(String),
    /// A check of a case's own, which only its message describes.
    Unmet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    Heap,
    Threads,
    Descriptors,
    DeviceMemory,
    /// The process's address space, which includes host memory that is mapped for a device.
    MappedMemory,
}

/// A problem, and where it showed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    /// The steps since the check before. It showed at the last of them.
    pub steps: Range<usize>,
    /// In a replay: that step with what was found in place of what was wanted.
    pub observed: Option<Action>,
}

impl Problem {
    pub fn wrong_code(function: Function, found: Error, wanted: Code) -> Self {
        Self::WrongCode { function, found: Code::Is(found), wanted }
    }

    /// Whether the two differ only in the names and values that shrinking changes.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::WrongOutput { function, path, found, wanted },
                Self::WrongOutput { function: its_function, path: its_path, found: it_found, wanted: it_wanted },
            ) => {
                let (excess, its_excess) =
                    (found.number().cmp(&wanted.number()), it_found.number().cmp(&it_wanted.number()));
                (function, path, excess) == (its_function, its_path, its_excess)
            }
            (Self::WrongCalls { found, wanted }, Self::WrongCalls { found: theirs, wanted: they_wanted })
            | (Self::WrongRuns { found, wanted, .. }, Self::WrongRuns { found: theirs, wanted: they_wanted, .. }) => {
                found.cmp(wanted) == theirs.cmp(they_wanted)
            }
            (Self::Leak { resource, .. }, Self::Leak { resource: theirs, .. }) => resource == theirs,
            (Self::Crash { fault: Some(_), .. }, Self::Crash { fault: Some(_), .. })
            | (Self::WrongBytes { .. }, Self::WrongBytes { .. })
            | (Self::MissingOrder { .. }, Self::MissingOrder { .. })
            | (Self::Unawaited { .. }, Self::Unawaited { .. })
            | (Self::Race(_), Self::Race(_))
            | (Self::Unreleased(_), Self::Unreleased(_)) => true,
            _ => self == other,
        }
    }

    /// Whether a call was rightly refused, but not with the right code.
    pub fn is_only_another_refusal(&self) -> bool {
        matches!(self, Self::WrongCode { found, wanted, .. } if !found.is_success() && !wanted.is_success())
            && !self.may_be_a_gpu_fault()
    }

    /// Whether it may have been a fault of the GPU. On hardware one also shows as an abort, or as a hang.
    pub fn may_be_a_gpu_fault(&self) -> bool {
        const FAULTS: [Error; 4] = [Error::IllegalAddress, Error::LaunchFailure, Error::LaunchTimeOut, Error::Assert];
        match self {
            Self::WrongCode { found, .. } => FAULTS.map(Code::Is).contains(found),
            Self::Crash { signal, fault, .. } => fault.is_some() || *signal == Some(libc::SIGABRT),
            Self::Hang { .. } => true,
            _ => false,
        }
    }
}

impl From<CallError> for Problem {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Refused(function, found) => Self::wrong_code(function, found, Code::default()),
            CallError::Missing(_) | CallError::Nulled(_) => Self::Misuse(error.to_string()),
        }
    }
}

/// What varies between runs comes after a semicolon, so that the rest stays the same.
impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let within = |function: &Option<Function>| function.map(|it| format!(" in {it}")).unwrap_or_default();
        match self {
            Self::WrongCode { function, found, wanted } => write!(f, "{function} gave {found}, wanted {wanted}"),
            Self::WrongOutput { function, path, found, wanted } => {
                write!(f, "{function} gave the wrong `{}`; it is {found}, wanted {wanted}", path.join("."))
            }
            Self::WrongBytes { offset } => write!(f, "bytes are wrong; the first is at offset {offset}"),
            Self::WrongCalls { found, wanted } => write!(f, "a host function has run {found} times, wanted {wanted}"),
            Self::WrongRuns { stamp, found, wanted } => {
                write!(f, "a node ran the wrong number of times; {} had run {found} times of {wanted}", stamp.node)
            }
            Self::MissingOrder { first, then } => {
                write!(f, "a node started before its dependency ended; the edge is {} -> {}", first.node, then.node)
            }
            Self::Unawaited { first, then } => {
                write!(f, "nothing makes a node wait for its dependency; the edge is {} -> {}", first.node, then.node)
            }
            Self::Race(accesses) => write!(f, "two accesses have no order between them; {accesses}"),
            Self::Unreleased(accesses) => write!(f, "a result is read before any release at system scope; {accesses}"),
            Self::Leak { resource, in_a_hundred_rounds, .. } => {
                write!(f, "{resource} are lost; {in_a_hundred_rounds} in a hundred rounds")
            }
            Self::Crash { how, fault: Some(fault), .. } => write!(f, "the worker {how}; {fault}"),
            Self::Crash { how, function, .. } => write!(f, "the worker {how}{}", within(function)),
            Self::Hang { function } => write!(f, "the leaf timed out{}", within(function)),
            Self::Misuse(complaint) => f.write_str(complaint),
            Self::Unmet => f.write_str("a check does not hold"),
        }
    }
}

impl Resource {
    /// The least growth in a hundred rounds that counts. The smallest block that `malloc` gives takes 32 bytes.
    pub fn threshold(self) -> isize {
        [100 * 24, 10, 10, 100 * 256, 100 * 256][self as usize]
    }
}

impl Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            ["bytes of the heap", "threads", "descriptors", "bytes of device memory", "bytes of mapped memory"]
                [*self as usize],
        )
    }
}
