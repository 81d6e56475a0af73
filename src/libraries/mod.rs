//! What sits on the runtime, and the files with which the user supplies it.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::probe::catalog;

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
pub struct Supplies {
    /// A file of programs to trace, to add to the leaves under [probe]
    #[arg(long, value_name = "FILE")]
    probes: Vec<PathBuf>,
}

static ADDED: OnceLock<Supplies> = OnceLock::new();

impl Supplies {
    /// Reads the files. It must be called before anything asks for the leaves.
    pub fn add(&self) -> Result<()> {
        if ADDED.set(self.clone()).is_err() {
            return Ok(());
        }
        catalog::add_files(&self.probes)
    }

    pub fn added() -> Self {
        ADDED.get().cloned().unwrap_or_default()
    }

    /// As they are on a command line.
    pub fn options(&self) -> impl Iterator<Item = String> {
        let lists = [("probes", &self.probes)].into_iter();
        lists.flat_map(|(option, paths)| paths.iter().map(move |path| format!("--{option}={}", path.display())))
    }
}
