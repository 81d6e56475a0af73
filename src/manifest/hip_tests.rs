//! Which leaves cover each case of AMD's hip-tests.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::yaml;

#[derive(Deserialize)]
pub struct HipTests {
    /// The names of leaves, by case.
    pub covered: BTreeMap<String, Vec<String>>,
    pub uncovered: Vec<Uncovered>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uncovered {
    pub reason: String,
    pub cases: Vec<String>,
}

impl HipTests {
    pub fn built_in() -> &'static Self {
        static MAP: LazyLock<HipTests> = LazyLock::new(|| {
            yaml::parse(include_str!("../../manifests/hip-tests.yaml"), 1).expect("a test reads the built-in file")
        });
        &MAP
    }

    pub fn cases(&self) -> impl Iterator<Item = &String> {
        self.covered.keys().chain(self.uncovered.iter().flat_map(|group| &group.cases))
    }
}
