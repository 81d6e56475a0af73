//! One way in which a defect makes leaves fail.

use serde::{Deserialize, Serialize};

use super::Features;
use super::versions::Versions;
use crate::results::Status;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Failure {
    #[serde(default)]
    pub leaves: Vec<String>,
    /// It covers each program that `explore` has shrunk, if that has all of these features.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub programs: Option<Features>,
    pub status: Status,
    /// A part of the first line of the leaf's message.
    pub message: String,
    /// Narrows the defect's versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versions: Option<Vec<Versions>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub intermittent: bool,
}
