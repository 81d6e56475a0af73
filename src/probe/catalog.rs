//! The probes that are leaves: those built in, and those that `--probes` adds.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, bail};

use super::manifest::{self, Probe};
use crate::case::{Need, Row, Tag, row};
use crate::runtime::Kind;

const BUILT_IN: [(&str, &str); 2] = [
    ("miopen_driver", include_str!("../../manifests/probes/miopen_driver.yaml")),
    ("pytorch", include_str!("../../manifests/probes/pytorch.yaml")),
];

static ADDED: OnceLock<Vec<(String, Probe)>> = OnceLock::new();

/// It must be called before anything asks for the leaves.
pub fn add_files(files: &[PathBuf]) -> Result<()> {
    let (mut added, mut homes) = (Vec::new(), HashMap::new());
    for file in files {
        for probe in manifest::load(file).with_context(|| file.display().to_string())? {
            if let Some(other) = homes.insert(probe.name.clone(), file) {
                bail!("two probes are named `{}`, in {} and {}", probe.name, other.display(), file.display());
            }
            added.push((format!("added/{}", probe.name), probe));
        }
    }
    ADDED.get_or_init(|| added);
    Ok(())
}

/// A row for each probe. The names of those that the user added start with `added/`.
pub fn probes() -> Vec<Row<&'static Probe>> {
    static PROBES: LazyLock<Vec<(String, Probe)>> = LazyLock::new(|| {
        let load = |(file, text): (&'static str, &str)| {
            let probes =
                manifest::parse(text).unwrap_or_else(|error| panic!("the probes {file} are broken: {error:#}"));
            probes.into_iter().map(move |probe| (format!("{file}/{}", probe.name), probe))
        };
        BUILT_IN.into_iter().flat_map(load).collect()
    });
    let describe = |(name, probe): &'static (String, Probe)| {
        let tags: &[Tag] = match probe.platform {
            Some(Kind::Amd) => &[Tag::amd],
            Some(Kind::Nvidia) => &[Tag::nvidia],
            Some(Kind::Reference) | None => &[],
        };
        row(name, probe).tags(tags).needs(vec![Need::Program { seconds: probe.seconds_allowed() }].leak())
    };
    PROBES.iter().chain(ADDED.get().into_iter().flatten()).map(describe).collect()
}
