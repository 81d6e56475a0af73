//! From specs, a plan and a shard to leaves.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};

use super::Fatal;
use super::args::RunArgs;
use super::picking::PickArgs;
use crate::case::{Leaf, leaves};
use crate::manifest::{Plan, Setting, digest_of, yaml};
use crate::program::golden;
use crate::report::Exit;
use crate::results::Shard;
use crate::run::Supplies;
use crate::select::{self};

#[derive(Args)]
pub struct SelectionArgs {
    /// smoke, ci, qualification, schedulers or a YAML file. Specs narrow it, and options override it
    #[arg(long, value_name = "NAME|FILE")]
    pub plan: Option<PathBuf>,
    /// A file of names to select, one a line
    #[arg(long, short = 'f', value_name = "FILE")]
    pub input_file: Vec<PathBuf>,
    /// Only this section of each case; give it again for one inside that
    #[arg(long, short = 'c', value_name = "NAME")]
    pub section: Vec<String>,
    #[command(flatten)]
    pub picks: PickArgs,
    #[command(flatten)]
    pub supplied: SuppliedArgs,
    /// Split the selection into this many shards, by a hash of each id
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub shard_count: Option<u32>,
    /// The shard to take, from 0
    #[arg(long, value_name = "I", default_value = "0")]
    pub shard_index: u32,
}

/// What adds leaves of the user's own.
#[derive(Args)]
pub struct SuppliedArgs {
    /// A golden bundle, or a folder of them, to add to the leaves under [golden]
    #[arg(long, value_name = "DIR")]
    pub golden: Vec<PathBuf>,
    #[command(flatten)]
    pub supplies: Supplies,
}

impl SuppliedArgs {
    pub fn add(&self) -> Result<()> {
        golden::add_folders(&self.golden)?;
        self.supplies.add()
    }
}

pub struct Chosen {
    pub plan: Option<Plan>,
    pub shard: Option<Shard>,
    /// Of the ids in all shards.
    pub digest: String,
    /// Those of this shard.
    pub leaves: Vec<&'static Leaf>,
}

impl Chosen {
    /// What the setting's specs leave of it, which may be nothing.
    pub fn under(&self, setting: &Setting) -> Result<Self, Fatal> {
        let mut named = HashSet::new();
        for spec in &setting.specs {
            let matching =
                select::narrow(leaves(), leaves().iter().collect(), std::slice::from_ref(spec)).map_err(|error| {
                    let Fatal(exit, error) = error.into();
                    Fatal(exit, error.context("in a setting of the plan"))
                })?;
            named.extend(matching.into_iter().map(|leaf| &leaf.id));
        }
        let is_kept = |leaf: &&Leaf| setting.specs.is_empty() || named.contains(&leaf.id);
        Ok(Self {
            plan: self.plan.clone(),
            shard: self.shard,
            digest: digest_of(setting.specs.iter().chain([&self.digest])),
            leaves: self.leaves.iter().copied().filter(is_kept).collect(),
        })
    }
}

impl SelectionArgs {
    /// `expect` are the user's files of known failures.
    pub fn choose(&self, specs: &[String], expect: &[PathBuf]) -> Result<Chosen, Fatal> {
        self.supplied.add()?;
        let specs = &self.with_the_files_names(specs)?;
        let (index, count) = (self.shard_index, self.shard_count.unwrap_or(1));
        if index >= count {
            return Err(anyhow!("--shard-index counts from 0, so it must be less than --shard-count, {count}").into());
        }
        let shard = self.shard_count.map(|count| Shard { index, count });
        let plan = self.plan.as_deref().map(Plan::load).transpose()?;
        let selected = match &plan {
            Some(plan) => {
                let planned = select::planned(plan, leaves()).map_err(|error| {
                    let Fatal(exit, error) = error.into();
                    Fatal(exit, error.context(format!("in the plan {}", plan.name)))
                })?;
                select::narrow(leaves(), planned, specs)?
            }
            None => match self.picks.candidates().filter(|_| specs.is_empty()) {
                Some(candidates) => candidates,
                None => select::select(leaves(), specs)?,
            },
        };
        let mut selected = self.picks.narrow(select::in_sections(selected, &self.section)?, expect)?;
        let digest = digest_of(selected.iter().map(|leaf| &leaf.id));
        selected.retain(|leaf| shard.is_none_or(|shard| shard.holds(&leaf.id)));
        Ok(Chosen { plan, shard, digest, leaves: selected })
    }

    /// As in Catch2, the names are alternatives that follow the specs.
    fn with_the_files_names(&self, specs: &[String]) -> Result<Vec<String>, Fatal> {
        let mut names = Vec::new();
        for path in &self.input_file {
            let text = yaml::read_text(path).with_context(|| format!("{} is no list of names", path.display()))?;
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
            names.extend(lines.map(|line| format!("\"{}\"", line.trim_end_matches(',').trim_matches('"'))));
        }
        if names.is_empty() && !self.input_file.is_empty() {
            return Err(Fatal(Exit::NothingSelected, anyhow!("{} names no leaf", self.input_file[0].display())));
        }
        Ok(specs.iter().cloned().chain((!names.is_empty()).then(|| names.join(","))).collect())
    }
}

impl RunArgs {
    /// Takes from the plan what the command line leaves open.
    pub fn follow(&mut self, plan: &Plan) {
        self.runtime.timeout = self.runtime.timeout.or(plan.timeout.map(Duration::from_secs_f64));
        self.jobs = self.jobs.or(plan.jobs);
        self.repeat = self.repeat.or(plan.repeat);
        self.order = self.order.or(plan.order);
        self.every_device |= plan.every_device;
        self.isolate |= plan.isolate && !self.in_process;
        self.abort |= plan.abort;
        self.known.no_expect |= plan.no_expect;
        self.known.expect.extend(plan.expect.iter().cloned());
    }
}
