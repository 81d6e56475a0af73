//! How much harm a defect does.

use serde::{Deserialize, Serialize};

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    WrongResult,
    Crash,
    Leak,
    RefusesValid,
    AcceptsInvalid,
    WrongCode,
    Slow,
    /// The vendor means to differ from CUDA. It is no defect.
    Difference,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["wrong result", "crash", "leak", "refuses valid", "accepts invalid", "wrong code", "slow", "difference"]
            [self as usize]
    }
}
