//! Settings of the environment, as plans and expectations list them.

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::results::Variables;

/// Each starts workers of its own, and is a column of the report.
const MOST: usize = 100;

pub(super) fn check(environments: &[Variables]) -> Result<()> {
    ensure!(environments.len() <= MOST, "it has more than the limit of {MOST} settings of the environment");
    ensure!(environments.iter().all_unique(), "a setting of the environment is listed twice");
    for (name, value) in environments.iter().flatten() {
        let is_a_name = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        ensure!(is_a_name, "{name:?} is not the name of a variable; write variables as {{NAME: value}}");
        ensure!(!value.is_empty() && !value.contains('\0'), "the variable {name} needs a value, in text");
    }
    Ok(())
}
