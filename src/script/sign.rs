//! What stays the same of a problem from run to run, so that results can keep it and expectations can name it.

use serde::{Deserialize, Serialize};

use super::{Code, Problem, Resource};
use crate::hip::Function;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Sign {
    WrongCode {
        call: Function,
        gave: Code,
        wanted: Code,
    },
    WrongOutput {
        call: Function,
        output: String,
    },
    WrongBytes {
        effect: Effect,
    },
    WrongRuns {
        effect: Effect,
    },
    WrongCalls {
        effect: Effect,
    },
    // The braces make serde refuse a stray key.
    MissingOrder {},
    Race {},
    Unreleased {},
    Leak {
        of: Resource,
    },
    /// With no call, the process died between calls.
    Crash {
        #[serde(skip_serializing_if = "Option::is_none")]
        call: Option<Function>,
    },
    Hang {
        #[serde(skip_serializing_if = "Option::is_none")]
        call: Option<Function>,
    },
    /// A bad address or a malformed packet. A device does its work later, so the call that is under way says nothing.
    DeviceFault {},
    CrashAtExit {},
    /// One of a case's own.
    Check {
        says: String,
        /// The left side of a comparison, unless it has a number, which may be an address or follow from the seed.
        #[serde(skip_serializing_if = "Option::is_none")]
        found: Option<String>,
    },
}

/// How much was written or run, beside what should have been.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Nothing,
    TooLittle,
    TooMuch,
    Other,
    /// So few bytes are wrong that chance, in the seeded contents, could make it look like any of those.
    Slight,
}

/// A sign, as a leaf showed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subcase: Option<String>,
    #[serde(flatten)]
    pub sign: Sign,
    /// Its line of the leaf's message.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl Sign {
    /// In `message`, what varies between runs comes after a semicolon.
    pub fn of(problem: &Problem, message: &str) -> Self {
        let effect = |found: u32, wanted: u32| if found < wanted { Effect::TooLittle } else { Effect::TooMuch };
        match *problem {
            Problem::WrongCode { function, found, wanted } => Self::WrongCode { call: function, gave: found, wanted },
            Problem::WrongOutput { function, ref path, .. } => {
                Self::WrongOutput { call: function, output: path.join(".") }
            }
            Problem::WrongBytes { .. } => Self::WrongBytes { effect: Effect::Other },
            Problem::WrongRuns { found, wanted, .. } => Self::WrongRuns { effect: effect(found, wanted) },
            Problem::WrongCalls { found, wanted } => Self::WrongCalls { effect: effect(found, wanted) },
            Problem::MissingOrder { .. } | Problem::Unawaited { .. } => Self::MissingOrder {},
            Problem::Race(_) => Self::Race {},
            Problem::Unreleased(_) => Self::Unreleased {},
            Problem::Leak { resource, .. } => Self::Leak { of: resource },
            Problem::Crash { fault: Some(_), .. } => Self::DeviceFault {},
            Problem::Crash { function, .. } => Self::Crash { call: function },
            Problem::Hang { function } => Self::Hang { call: function },
            Problem::Misuse(_) | Problem::Unmet => Self::check(message, None),
        }
    }

    pub fn check(message: &str, found: Option<&str>) -> Self {
        let says = message.split("; ").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        Self::Check { says, found: found.filter(|found| !has_a_digit(found)).map(String::from) }
    }

    /// Whether an expectation of this covers `seen`.
    pub fn covers(&self, seen: &Self) -> bool {
        self == seen || matches!((self, seen), (Self::WrongBytes { .. }, Self::WrongBytes { effect: Effect::Slight }))
    }

    pub fn call(&self) -> Option<Function> {
        match *self {
            Self::WrongCode { call, .. } | Self::WrongOutput { call, .. } => Some(call),
            Self::Crash { call } | Self::Hang { call } => call,
            _ => None,
        }
    }

    pub fn ends_the_process(&self) -> bool {
        matches!(self, Self::Crash { .. } | Self::Hang { .. } | Self::DeviceFault {} | Self::CrashAtExit {})
    }
}

impl From<Sign> for Sighting {
    fn from(sign: Sign) -> Self {
        Self { subcase: None, sign, message: String::new() }
    }
}

fn has_a_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}
