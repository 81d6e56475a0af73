//! What a failed check has to say.

use std::fmt::Debug;

use crate::script::{Problem, Sign};

pub struct Complaint {
    /// For a script to look for.
    pub problem: Problem,
    /// For an expectation to name.
    pub sign: Sign,
    /// For a person. What varies between runs goes after a semicolon.
    pub message: String,
}

impl Complaint {
    pub fn new(problem: Problem, message: String) -> Self {
        Self { sign: Sign::of(&problem, &message), problem, message }
    }

    pub fn unmet(message: String) -> Self {
        Self::new(Problem::Unmet, message)
    }

    pub fn comparison(source: &str, left: &dyn Debug, right: &dyn Debug) -> Self {
        let left = format!("{left:?}");
        let message = format!("`{source}` does not hold; left is {left}, right is {right:?}");
        Self { problem: Problem::Unmet, sign: Sign::check(&message, Some(&left)), message }
    }
}

impl From<Problem> for Complaint {
    fn from(problem: Problem) -> Self {
        let message = problem.to_string();
        Self::new(problem, message)
    }
}
