//! The version that a runtime reports.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl Version {
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor, patch: 0 }
    }

    /// Decodes what `hipRuntimeGetVersion` returns.
    pub const fn from_hip(packed: u32) -> Self {
        Self { major: packed / 10_000_000, minor: packed / 100_000 % 100, patch: packed % 100_000 }
    }

    /// Orders other versions by how near they are.
    pub fn distance(self, other: Self) -> impl Ord {
        let release = |it: Self| u64::from(it.major) * 100 + u64::from(it.minor);
        (release(self).abs_diff(release(other)), self.patch.abs_diff(other.patch))
    }

    /// Parses one to three numbers; `missing` stands in for those left out.
    pub fn parse_partial(text: &str, missing: u32) -> Result<Self, String> {
        let numbers: Result<Vec<u32>, _> = text.trim().split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major]) => Ok(Self { major, minor: missing, patch: missing }),
            Ok(&[major, minor]) => Ok(Self { major, minor, patch: missing }),
            Ok(&[major, minor, patch]) => Ok(Self { major, minor, patch }),
            _ => Err(format!("`{text}` is not a version such as 7.2 or 7.2.53211")),
        }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        if self.patch == 0 { Ok(()) } else { write!(f, ".{}", self.patch) }
    }
}

impl From<Version> for String {
    fn from(version: Version) -> Self {
        version.to_string()
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse_partial(&text, 0)
    }
}
