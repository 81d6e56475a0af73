//! Lends a build that has no expectations those of other versions.

use std::str::FromStr;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::versions::Versions;
use crate::hip::Version;

#[derive(Clone, Debug)]
pub enum ExpectAs {
    Nearest,
    Version(Versions),
}

impl ExpectAs {
    /// The versions whose expectations are to apply to `own`, nearest first. `known` are those that have any.
    ///
    /// A build between two releases has defects of both, so `nearest` is the nearest on each side.
    pub(super) fn choose(&self, own: Version, known: &[&Versions]) -> Result<Vec<Version>> {
        let by_distance = |to: Version| {
            known.iter().map(move |range| range.nearest_to(to)).sorted_by_key(move |it| it.distance(to)).dedup()
        };
        let chosen: Vec<Version> = match self {
            Self::Nearest if known.iter().any(|range| range.contains(own)) => vec![own],
            Self::Nearest => by_distance(own).unique_by(|&version| version < own).collect(),
            Self::Version(wanted) => {
                by_distance(wanted.nearest_to(own)).filter(|&it| wanted.contains(it)).take(1).collect()
            }
        };
        (!chosen.is_empty()).then_some(chosen).with_context(|| {
            let names = known.iter().map(|range| range.familiar_name()).sorted().dedup().join(", ");
            let others = if names.is_empty() { "none".into() } else { format!("those of {names}") };
            format!("--expect-as {self} finds no expectations; for this platform there are {others}")
        })
    }
}

impl FromStr for ExpectAs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "nearest" { Ok(Self::Nearest) } else { Versions::of_release(text).map(Self::Version) }
    }
}

impl std::fmt::Display for ExpectAs {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Nearest => f.write_str("nearest"),
            Self::Version(versions) => f.write_str(versions.familiar_name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(asked: &str, own: &str) -> Result<String> {
        let known = ["5.7", "7.2.53211", "6.3.42134", "7.2.53211"].map(|text| Versions::of_release(text).unwrap());
        let own = Version::parse_partial(own, 0).unwrap();
        Ok(asked.parse::<ExpectAs>().unwrap().choose(own, &known.each_ref())?.iter().join(" "))
    }

    #[test]
    fn the_nearest_is_one_on_each_side_and_a_name_is_just_that_version() {
        for (asked, own, wanted) in [
            ("nearest", "6.4.43484", "6.3.42134 7.2.53211"),
            ("nearest", "7.0.1", "7.2.53211 6.3.42134"),
            ("nearest", "7.15.26333", "7.2.53211"),
            ("nearest", "7.2.53211", "7.2.53211"),
            ("6.3.3", "7.2.53211", "6.3.42134"),
            ("7.2", "6.4.43484", "7.2.53211"),
            ("7.2.53211", "7.15", "7.2.53211"),
        ] {
            assert_eq!(chosen(asked, own).unwrap(), wanted, "{asked} on {own}");
        }
        assert!(chosen("7.1", "7.15").unwrap_err().to_string().ends_with("those of 5.7, 6.3.3, 7.2.4"));
    }
}
