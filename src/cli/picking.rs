//! Narrows a selection by what someone has in hand: a function, a defect or an earlier run.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;

use super::connect::model_session;
use super::defects::check_name;
use super::{Fatal, load_expectations};
use crate::case::{Leaf, Tag, leaves};
use crate::hip::Function;
use crate::manifest::{closest, name_matches};
use crate::report::Exit;
use crate::results::{SavedRun, Status};

#[derive(Args)]
pub struct PickArgs {
    /// Only the leaves that call this function
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
    /// Only the leaves that this defect fails, on any version
    #[arg(long, value_name = "NAME")]
    defect: Vec<String>,
    /// Only the leaves that failed in that run, known failures included
    #[arg(long, value_name = "DIR")]
    failed_in: Vec<PathBuf>,
}

impl PickArgs {
    /// What to narrow when no spec or plan is given, if that is more than the default leaves.
    pub fn candidates(&self) -> Option<Vec<&'static Leaf>> {
        let is_offered = |leaf: &&Leaf| !leaf.has(Tag::hazard) || !self.failed_in.is_empty();
        (!self.defect.is_empty() || !self.failed_in.is_empty()).then(|| leaves().iter().filter(is_offered).collect())
    }

    /// `expect` are the user's files of known failures.
    pub fn narrow(&self, mut chosen: Vec<&'static Leaf>, expect: &[PathBuf]) -> Result<Vec<&'static Leaf>, Fatal> {
        let functions: Vec<&str> = self.function.iter().map(|name| function_named(name)).collect::<Result<_, _>>()?;
        let nothing = |cause: &str| Fatal(Exit::NothingSelected, anyhow!("no selected leaf {cause}"));
        let mut keep = |names: Vec<String>, otherwise: &str| {
            chosen.retain(|leaf| names.iter().any(|name| name_matches(name, &leaf.id)));
            if chosen.is_empty() { Err(nothing(otherwise)) } else { Ok(()) }
        };
        if !self.defect.is_empty() {
            keep(self.leaves_of_defects(expect)?, "shows that defect; a [.hazard] leaf needs its tag")?;
        }
        if !self.failed_in.is_empty() {
            keep(self.failed_leaves()?, "failed in that run")?;
        }
        if !functions.is_empty() {
            chosen = calling(&functions, chosen).map_err(|error| Fatal(Exit::Unusable, error))?;
        }
        if chosen.is_empty() { Err(nothing("calls that function")) } else { Ok(chosen) }
    }

    fn leaves_of_defects(&self, expect: &[PathBuf]) -> Result<Vec<String>, Fatal> {
        let expectations = load_expectations(expect, true)?;
        self.defect.iter().try_for_each(|name| check_name(name, &expectations))?;
        let defects = expectations.defects().iter().filter(|defect| self.defect.contains(&defect.name));
        Ok(defects.flat_map(|defect| &defect.failures).flat_map(|failure| failure.leaves.clone()).collect())
    }

    fn failed_leaves(&self) -> Result<Vec<String>> {
        let mut ids = HashSet::new();
        for folder in &self.failed_in {
            let records = SavedRun::read(folder)?.records.into_iter();
            ids.extend(records.filter(|record| record.status.is_failure()).map(|record| record.id));
        }
        Ok(Vec::from_iter(ids))
    }
}

fn function_named(name: &str) -> Result<&'static str, Fatal> {
    let (name, known) = (name.trim_end_matches("()"), || Function::ALL.iter().map(|function| function.name()));
    known().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Fatal(Exit::Unmatched, anyhow!("the suite knows no function {name}; the nearest is {}", closest(name, known())))
    })
}

/// Only a run shows what a leaf calls, so they are run on the model. One that it skips goes by its id and its rule.
fn calling(functions: &[&str], chosen: Vec<&'static Leaf>) -> Result<Vec<&'static Leaf>> {
    let session = model_session()?;
    let calls_one = |leaf: &'static Leaf| {
        let record = session.run(leaf, 1);
        let is_mentioned = |name: &str| leaf.rule().contains(name) || leaf.id.contains(&name.to_lowercase());
        functions.iter().any(|&name| match record.status {
            Status::Skip => is_mentioned(name),
            _ => record.apis.iter().any(|called| called == name),
        })
    };
    let answers = crate::run::in_parallel(&chosen, session.default_jobs(), || (), |(), &leaf| calls_one(leaf));
    session.dismiss_workers();
    Ok(chosen.into_iter().zip(answers).filter_map(|(leaf, calls)| calls.then_some(leaf)).collect())
}
