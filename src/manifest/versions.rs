//! A range of versions in a manifest.

use serde::{Deserialize, Serialize};

use crate::hip::Version;

/// `7.2.53211`, `7.2` for any 7.2.x, or `6.3..7.2` with both ends included. An end may be left out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Versions {
    text: String,
    lowest: Version,
    highest: Version,
}

/// People know these builds by the ROCm release that they came from.
const RELEASES: [(&str, &str); 3] = [("6.3.42134", "6.3.3"), ("6.4.43484", "6.4.3"), ("7.2.53211", "7.2.4")];

impl Versions {
    pub fn contains(&self, version: Version) -> bool {
        (self.lowest..=self.highest).contains(&version)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.lowest <= other.highest && other.lowest <= self.highest
    }

    /// Whether some version of it is at least `since`, and some is before `until`.
    pub fn reaches(&self, since: Option<Version>, until: Option<Version>) -> bool {
        since.is_none_or(|since| since <= self.highest) && until.is_none_or(|until| self.lowest < until)
    }

    /// Also takes the name of a ROCm release.
    pub(super) fn of_release(text: &str) -> Result<Self, String> {
        Self::try_from(
            RELEASES.iter().find(|(_, release)| *release == text).map_or(text, |(build, _)| build).to_owned(),
        )
    }

    pub(super) fn nearest_to(&self, version: Version) -> Version {
        version.clamp(self.lowest, self.highest)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn familiar_name(&self) -> &str {
        RELEASES.iter().find(|(build, _)| *build == self.text).map_or(&self.text, |(_, release)| release)
    }
}

pub fn familiar_name(version: Version) -> String {
    // The top of a range such as 13.0 has no patch of its own.
    let patch = if version.patch == u32::MAX { 0 } else { version.patch };
    Versions::from(Version { patch, ..version }).familiar_name().into()
}

impl From<Version> for Versions {
    fn from(version: Version) -> Self {
        Self::try_from(version.to_string()).expect("a version is a range")
    }
}

impl From<Versions> for String {
    fn from(versions: Versions) -> Self {
        versions.text
    }
}

impl TryFrom<String> for Versions {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // It would otherwise be accepted and never match.
        if let Some((build, release)) = RELEASES.iter().find(|(_, release)| *release == text) {
            return Err(format!("{release} is a ROCm release; its HIP version, which `info` shows, is {build}"));
        }
        let (low, high) = match text.split_once("..").map(|(low, high)| (low.trim(), high.trim())) {
            Some(("", high)) => ("0", high),
            Some((low, "")) => (low, "9999"),
            Some(ends) => ends,
            None => (text.as_str(), text.as_str()),
        };
        let (lowest, highest) = (Version::parse_partial(low, 0)?, Version::parse_partial(high, u32::MAX)?);
        if lowest > highest {
            return Err(format!("the range `{text}` ends before it starts"));
        }
        Ok(Self { text, lowest, highest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends_and_all_their_patches() {
        let holds =
            |range: &str, packed| serde_yaml::from_str::<Versions>(range).unwrap().contains(Version::from_hip(packed));
        assert!(
            holds("7.2", 70253211) && holds("6.3..7.2", 70253211) && holds("..6.3", 60342134) && holds("7..", 70000000)
        );
        assert!(!holds("7.2.26015", 70253211) && !holds("6.3..7.1", 70200000));
        assert!(holds("7.10", 71000001) && !holds("7.10", 70100001), "an unquoted 7.10 is not 7.1");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "..", "seven", "7.2..6.3", "1.2.3.4", ">=7", "7.2.4"] {
            assert!(Versions::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
