//! The options with which the user supplies programs, libraries and their inputs.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::libraries::hipdnn::op_graph;
use crate::libraries::named;
use crate::probe::catalog;

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
pub struct Supplies {
    /// A file of programs to trace, to add to the leaves under [probe]
    #[arg(long, value_name = "FILE")]
    probes: Vec<PathBuf>,
    /// MIOpen, for [miopen], or a hipDNN engine plugin, for [hipdnn]
    #[arg(long, value_name = "FILE")]
    library: Vec<PathBuf>,
    /// Graphs and tensors for the plugin: a tree of hipDNN's golden bundles, or folders that have an op_graph.yaml
    #[arg(long, value_name = "DIR")]
    op_graph: Vec<PathBuf>,
}

static ADDED: OnceLock<Supplies> = OnceLock::new();

impl Supplies {
    /// Reads the files. It must be called before anything asks for the leaves.
    pub fn add(&self) -> Result<()> {
        if ADDED.set(self.clone()).is_err() {
            return Ok(());
        }
        catalog::add_files(&self.probes)?;
        named::add_files(&self.library)?;
        op_graph::add_folders(&self.op_graph)
    }

    pub fn added() -> Self {
        ADDED.get().cloned().unwrap_or_default()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.probes.iter().chain(&self.library).chain(&self.op_graph)
    }

    /// As they are on a command line.
    pub fn options(&self) -> impl Iterator<Item = String> {
        let lists = [("probes", &self.probes), ("library", &self.library), ("op-graph", &self.op_graph)].into_iter();
        lists.flat_map(|(option, paths)| paths.iter().map(move |path| format!("--{option}={}", path.display())))
    }
}
