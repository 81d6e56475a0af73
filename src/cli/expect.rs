//! The options that choose the known failures.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::manifest::{ExpectAs, Expectations};

#[derive(Args)]
pub struct ExpectArgs {
    /// A file of known failures, besides the built-in ones
    #[arg(long, value_name = "FILE")]
    pub expect: Vec<PathBuf>,
    /// Leave out the built-in known failures
    #[arg(long)]
    pub no_expect: bool,
    /// Take the known failures of another version, such as 7.2.4, or of the nearest
    #[arg(long, value_name = "VERSION|nearest")]
    pub expect_as: Option<ExpectAs>,
}

impl ExpectArgs {
    pub fn load(&self) -> Result<Expectations> {
        Ok(super::load_expectations(&self.expect, !self.no_expect)?.expecting_as(self.expect_as.clone()))
    }

    /// The same, for another command line.
    pub fn options(&self) -> impl Iterator<Item = String> {
        let files = self.expect.iter().map(|file| format!("--expect={}", file.display()));
        let expect_as = self.expect_as.iter().map(|version| format!("--expect-as={version}"));
        self.no_expect.then(|| "--no-expect".into()).into_iter().chain(files).chain(expect_as)
    }
}
