//! From specs, a plan and a shard to leaves.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};

use super::Fatal;
use super::args::RunArgs;
use crate::case::{Leaf, leaves};
use crate::manifest::{Plan, digest_of};
use crate::program::golden;
use crate::results::Shard;
use crate::run::Supplies;
use crate::select::{self};

#[derive(Args)]
pub struct SelectionArgs {
    /// smoke, ci, qualification or a YAML file. Specs narrow it, and options override it
    #[arg(long, value_name = "NAME|FILE")]
    pub plan: Option<PathBuf>,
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

impl SelectionArgs {
    pub fn choose(&self, specs: &[String]) -> Result<Chosen, Fatal> {
        self.supplied.add()?;
        let (index, count) = (self.shard_index, self.shard_count.unwrap_or(1));
        if index >= count {
            return Err(anyhow!("--shard-index counts from 0, so it must be less than --shard-count, {count}").into());
        }
        let shard = self.shard_count.map(|count| Shard { index, count });
        let plan = self.plan.as_deref().map(Plan::load).transpose()?;
        let mut selected = match &plan {
            Some(plan) => {
                let planned = select::planned(plan, leaves()).map_err(|error| {
                    let Fatal(exit, error) = error.into();
                    Fatal(exit, error.context(format!("in the plan {}", plan.name)))
                })?;
                select::narrow(leaves(), planned, specs)?
            }
            None => select::select(leaves(), specs)?,
        };
        let digest = digest_of(selected.iter().map(|leaf| &leaf.id));
        selected.retain(|leaf| shard.is_none_or(|shard| shard.holds(&leaf.id)));
        Ok(Chosen { plan, shard, digest, leaves: selected })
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
