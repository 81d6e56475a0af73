//! What a file of probes says. `docs/applications.md` describes each key.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{launch, names};
use crate::manifest::{DeviceKind, yaml};
use crate::runtime::Kind;

const FORMAT: u32 = 2;
const NARROWING: &[&str] = &[
    "calls",
    "min",
    "max",
    "succeeds",
    "order",
    "prints",
    "never_prints",
    "platform",
    "device",
    "on_hardware",
    "on_emulated",
];
/// Stands for the manifest's folder in a command or a variable.
const FOLDER: &str = "${folder}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    probes: Vec<Probe>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
    pub name: String,
    pub command: Vec<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// In seconds.
    #[serde(default = "default_timeout")]
    pub timeout: f64,
    #[serde(default)]
    pub exit_code: u8,
    #[serde(default)]
    pub calls: BTreeMap<String, Bounds>,
    #[serde(default)]
    pub succeeds: Vec<String>,
    #[serde(default)]
    pub order: Vec<String>,
    #[serde(default)]
    pub prints: Vec<String>,
    #[serde(default)]
    pub never_prints: Vec<String>,
    pub platform: Option<Kind>,
    pub device: Option<DeviceKind>,
    /// A missing program is a skip, not a failure.
    #[serde(default)]
    pub optional: bool,
    pub requires: Option<Requirement>,
    #[serde(default)]
    on_hardware: Additions,
    #[serde(default)]
    on_emulated: Additions,
}

/// What one kind of device adds to a probe.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Additions {
    arguments: Vec<String>,
    prints: Vec<String>,
    never_prints: Vec<String>,
}

/// A command that tells whether the probe applies.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub command: Vec<String>,
    pub prints: String,
    /// Why the probe is skipped when that is not printed.
    pub reason: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a count is a whole number, or a mapping with `min`, `max` or both")]
pub enum Bounds {
    Exactly(u64),
    Between { min: Option<u64>, max: Option<u64> },
}

fn default_timeout() -> f64 {
    30.0
}

impl Bounds {
    pub fn range(self) -> std::ops::RangeInclusive<u64> {
        match self {
            Self::Exactly(count) => count..=count,
            Self::Between { min, max } => min.unwrap_or(0)..=max.unwrap_or(u64::MAX),
        }
    }
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.range().into_inner() {
            (min, max) if min == max => write!(f, "{min}"),
            (min, u64::MAX) => write!(f, "at least {min}"),
            (0, max) => write!(f, "at most {max}"),
            (min, max) => write!(f, "{min} to {max}"),
        }
    }
}

pub fn parse(text: &str) -> Result<Vec<Probe>> {
    let File { probes, .. } = yaml::parse(text, FORMAT)?;
    ensure!(!probes.is_empty(), "it has no probes");
    for probe in &probes {
        let validate = |on_hardware| probe.for_device(on_hardware).validate();
        validate(true).and_then(|()| validate(false)).with_context(|| format!("probe `{}`", probe.name))?;
    }
    Ok(probes)
}

pub fn load(path: &Path) -> Result<Vec<Probe>> {
    let mut probes = parse(&yaml::read_without_blanks(path, NARROWING)?)?;
    let whole = std::path::absolute(path)?;
    let folder = whole.parent().and_then(Path::to_str).context("the name of its folder is not UTF-8")?;
    probes.iter_mut().for_each(|probe| probe.anchor(folder));
    Ok(probes)
}

impl Probe {
    /// With what that kind of device adds.
    pub fn for_device(&self, on_hardware: bool) -> Self {
        let (mut probe, added) = (self.clone(), if on_hardware { &self.on_hardware } else { &self.on_emulated });
        // An argument must not take the place of a missing program.
        if !probe.command.is_empty() {
            probe.command.extend_from_slice(&added.arguments);
        }
        probe.prints.extend_from_slice(&added.prints);
        probe.never_prints.extend_from_slice(&added.never_prints);
        probe
    }

    fn commands(&self) -> impl Iterator<Item = &Vec<String>> {
        [&self.command].into_iter().chain(self.requires.iter().map(|required| &required.command))
    }

    /// The longest that its commands may take together.
    pub fn seconds_allowed(&self) -> u64 {
        (self.timeout * self.commands().count() as f64).ceil() as u64
    }

    fn validate(&self) -> Result<()> {
        let is_plain = self.name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'-'));
        ensure!(is_plain && !self.name.is_empty(), "a name becomes part of an id, so it has only [a-z0-9_.-]");
        for command in self.commands() {
            ensure!(command.first().is_some_and(|program| !program.is_empty()), "a command starts with its program");
        }
        let mut words = self.commands().flatten().chain(self.env.iter().flat_map(|(name, value)| [name, value]));
        ensure!(words.all(|word| !word.contains('\0')), "a command or a variable cannot hold a NUL");
        for name in self.env.keys() {
            ensure!(!name.is_empty() && !name.contains('='), "`{name}` cannot be the name of a variable");
            ensure!(!launch::is_reserved(name), "{name} is how the calls are traced, so `env` cannot set it");
        }
        ensure!((0.001..=1e6).contains(&self.timeout), "`timeout` takes a positive number of seconds, up to 1000000");
        ensure!(self.platform != Some(Kind::Reference), "`platform` is amd or nvidia");
        self.calls.keys().chain(&self.succeeds).chain(&self.order).try_for_each(|pattern| names::validate(pattern))?;
        for (pattern, bounds) in &self.calls {
            ensure!(!bounds.range().is_empty(), "the `min` of {pattern} is above its `max`");
            ensure!(bounds.range() != (0..=u64::MAX), "any count of {pattern} would do; give a `min` or a `max`");
        }
        let mut texts = self.prints.iter().chain(&self.never_prints).chain(self.requires.iter().map(|it| &it.prints));
        ensure!(texts.all(|text| !text.is_empty()), "an empty text is in any output");
        Ok(())
    }

    /// The program starts in a folder of its own, so paths are made to lead from the manifest's.
    fn anchor(&mut self, folder: &str) {
        for command in [&mut self.command].into_iter().chain(self.requires.iter_mut().map(|it| &mut it.command)) {
            command.iter_mut().for_each(|word| *word = word.replace(FOLDER, folder));
            if command[0].contains('/') && !command[0].starts_with('/') {
                command[0] = format!("{folder}/{}", command[0].trim_start_matches("./"));
            }
        }
        let arguments = self.on_hardware.arguments.iter_mut().chain(&mut self.on_emulated.arguments);
        self.env.values_mut().chain(arguments).for_each(|value| *value = value.replace(FOLDER, folder));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_manifest_is_refused_or_gives_probes_that_can_start() {
        let sample = b"format: 1\nprobes:\n- {name: a, command: [./b, 1], env: {C: d}, timeout: 2.5, prints: [e],\n   \
                       calls: {hipGraphLaunch: {min: 1}, hipFree*: 0}, order: [hipInit]}\n";
        let parsed = |bytes: &[u8]| yaml::prepare(bytes).and_then(|text| parse(&text));
        assert_eq!(parsed(sample).unwrap()[0].seconds_allowed(), 3);
        proptest::proptest!(|(bytes in crate::damage::damaged(sample))| {
            for mut probe in parsed(&bytes).unwrap_or_default() {
                probe.anchor("/folder");
                let program = &probe.command[0];
                assert!(probe.seconds_allowed() > 0 && (program.starts_with('/') || !program.contains('/')), "{program}");
            }
        });
    }
}
