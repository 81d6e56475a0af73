//! `defects`: prints what is known of each defect.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::{Args, ValueEnum};

use super::{Fatal, load_expectations};
use crate::manifest::{Expectations, closest};
use crate::report::defects::{self, Entry};
use crate::report::{Exit, emit};

#[derive(Args)]
pub struct DefectsArgs {
    /// The one defect to print
    name: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A file of known failures to print in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    expect: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// A page of bug reports
    #[default]
    Markdown,
    /// One JSON object a line
    Json,
}

pub fn defects(args: &DefectsArgs) -> Result<Exit, Fatal> {
    let expectations = load_expectations(&args.expect, args.expect.is_empty())?;
    args.name.iter().try_for_each(|name| check_name(name, &expectations))?;
    let wanted = expectations.defects().iter().filter(|it| args.name.as_ref().is_none_or(|name| *name == it.name));
    let entries = Entry::worst_first(wanted);
    match (args.format, &args.name) {
        (Format::Json, _) => entries.iter().for_each(|entry| emit(entry.json())),
        (Format::Markdown, Some(_)) => emit(defects::reports(&entries)),
        (Format::Markdown, None) => emit(defects::page(&entries)),
    }
    Ok(Exit::Expected)
}

pub fn check_name(name: &str, expectations: &Expectations) -> Result<(), Fatal> {
    if expectations.has_defect(name) {
        return Ok(());
    }
    let nearest = closest(name, expectations.defects().iter().map(|defect| defect.name.as_str()));
    let hint = if nearest.is_empty() { String::new() } else { format!("; the nearest is `{nearest}`") };
    Err(Fatal(Exit::Unmatched, anyhow!("no known defect is named `{name}`{hint}")))
}
