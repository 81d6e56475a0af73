//! A plan: what to run, how, and on what kind of machine.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{environments, yaml};
use crate::results::Variables;
use crate::runtime::{Kind, RuntimeInfo};

const FORMAT: u32 = 1;
const NARROWING: [&str; 9] =
    ["specs", "timeout", "repeat", "requires", "devices", "architecture", "platform", "hardware", "settings"];
const BUILT_IN: [(&str, &str); 4] = [
    ("smoke", include_str!("../../manifests/plans/smoke.yaml")),
    ("ci", include_str!("../../manifests/plans/ci.yaml")),
    ("qualification", include_str!("../../manifests/plans/qualification.yaml")),
    ("schedulers", include_str!("../../manifests/plans/schedulers.yaml")),
];

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    #[serde(skip)]
    pub name: String,
    format: u32,
    /// A leaf that any of them selects is run.
    pub specs: Vec<String>,
    /// Adds the leaves of the mustpass list.
    pub mustpass: bool,
    pub every_device: bool,
    /// In seconds.
    pub timeout: Option<f64>,
    pub jobs: Option<NonZeroUsize>,
    pub repeat: Option<u64>,
    pub order: Option<Order>,
    pub isolate: bool,
    pub abort: bool,
    pub expect: Vec<PathBuf>,
    pub no_expect: bool,
    /// It is run once under each.
    pub settings: Vec<Setting>,
    pub requires: Requirements,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As in the source
    #[default]
    Decl,
    /// By id
    Lex,
    /// By a seeded hash of the id, so that a subset keeps its order
    Rand,
}

/// Variables for the workers, and what to run with them.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    pub env: Variables,
    /// If there are any, only those of the plan's leaves that one of them selects are run.
    pub specs: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Requirements {
    /// At least this many.
    devices: usize,
    /// Of every device that the run uses.
    architecture: Option<String>,
    platform: Option<Kind>,
    /// Neither emulated nor the reference.
    hardware: bool,
}

impl Plan {
    /// A built-in plan by its name, or else a file.
    pub fn load(name: &Path) -> Result<Self> {
        let text = match BUILT_IN.iter().find(|(built_in, _)| name.as_os_str() == *built_in) {
            Some((_, text)) => Ok(text.to_string()),
            None => {
                let names = BUILT_IN.map(|(name, _)| name).join(", ");
                ensure!(name.exists(), "the plan {} is neither a file nor one of {names}", name.display());
                yaml::read_without_blanks(name, &NARROWING)
            }
        };
        let mut plan =
            text.and_then(|text| parse(&text)).with_context(|| format!("{} is not a usable plan", name.display()))?;
        plan.name = name.to_string_lossy().into();
        // A plan and its expectations travel together.
        plan.expect = plan.expect.iter().map(|file| name.parent().unwrap_or(name).join(file)).collect();
        Ok(plan)
    }
}

fn parse(text: &str) -> Result<Plan> {
    let plan: Plan = yaml::parse(text, FORMAT).map_err(|error| match error.to_string().starts_with("specs") {
        true => error.context(r#"specs is a list of quoted strings, such as ["[smoke]", "graph/*"]"#),
        false => error,
    })?;
    let mut specs = plan.specs.iter().chain(plan.settings.iter().flat_map(|setting| &setting.specs));
    ensure!(specs.all(|spec| !spec.trim().is_empty()), "a spec is empty");
    ensure!(plan.timeout.is_none_or(|limit| (0.001..=1e9).contains(&limit)), "timeout is a positive number of seconds");
    ensure!(plan.repeat.is_none_or(|times| (1..=1_000_000).contains(&times)), "repeat is from 1 to 1000000");
    environments::check(&Vec::from_iter(plan.settings.iter().map(|setting| setting.env.clone())))?;
    Ok(plan)
}

impl Requirements {
    /// Refuses a machine whose `devices`, those that the run would use, will not do.
    pub fn check(&self, runtime: &RuntimeInfo, devices: &[usize]) -> Result<()> {
        let (wanted, found, target) = (self.devices, devices.len(), runtime.headline());
        ensure!(found >= wanted, "the plan requires {wanted} devices, and this run has {found}");
        ensure!(!self.hardware || runtime.on_hardware(), "the plan requires hardware, and this is {target}");
        if let Some(platform) = self.platform {
            let name = format!("{platform:?}").to_lowercase();
            ensure!(platform == runtime.kind, "the plan requires the {name} platform, and this is {target}");
        }
        let Some(wanted) = &self.architecture else { return Ok(()) };
        for &index in devices {
            let device = &runtime.devices[index];
            let found = &device.architecture;
            ensure!(
                device.has_architecture(wanted),
                "the plan requires the architecture {wanted}, and device {index} is {found}"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("specs: ['*']", "format: 1"),
            ("{format: 2, novelty: 1}", "format 2"),
            ("{format: 1, repeats: 2}", "unknown field `repeats`"),
            ("{format: 1, repeat: 0}", "repeat is from 1"),
            ("{format: 1, timeout: -1}", "positive number"),
            ("format: 1\nspecs:\n  - [smoke]", "quoted strings"),
            ("{format: 1, requires: {gpus: 2}}", "unknown field `gpus`"),
            ("{format: 1, settings: [{env: {A: 1}}, {env: {A: '1'}}]}", "listed twice"),
            ("{format: 1, settings: [{env: {A=1}}]}", "not the name of a variable"),
            ("{format: 1, settings: [{env: {A: }}]}", "A needs a value"),
            ("{format: 1, settings: [{a: 1}]}", "unknown field `a`"),
        ] {
            let error = format!("{:#}", parse(text).err().unwrap());
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
