//! What `--op-graph` adds: serialized graphs with their guards and golden tensors.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, ensure};

use super::api::EMPTY_TABLE;
use super::{bundle, manifest};
use crate::case::{Need, Row, Stop, Test, row};
use crate::hip::{Place, Version};
use crate::manifest::tensor::{Layout, Tolerance};
use crate::manifest::{check_distinct, folders_with, name_in_ids};
use crate::runtime::Device;

#[derive(Default)]
pub struct OpGraph {
    pub(super) graph: Vec<u8>,
    /// With none, each engine that applies is put to the test.
    pub(super) config: Option<Config>,
    pub(super) tensors: Vec<Tensor>,
    /// Why no plugin can be given the graph.
    pub(super) graph_obstacle: Option<Obstacle>,
    /// Why it cannot be executed.
    pub(super) tensor_obstacle: Option<Obstacle>,
    /// hipDNN keeps the graph from a plugin whose API is older.
    pub(super) minimum_api: Option<Version>,
    pub(super) minimum_vram_mb: usize,
    pub(super) gpu_architecture: Option<String>,
}

#[derive(Clone, Default)]
pub struct Config {
    pub engine: i64,
    pub(super) bytes: Vec<u8>,
}

pub(super) struct Tensor {
    pub uid: i64,
    pub name: String,
    pub layout: Layout,
    pub place: Place,
    pub input: Option<Contents>,
    pub expected: Option<Contents>,
    pub tolerance: Tolerance,
}

pub(super) enum Contents {
    Bytes(Vec<u8>),
    /// Only a leaf that needs it reads it, since a tree of bundles may hold gigabytes.
    File(PathBuf),
}

pub(super) enum Obstacle {
    /// Nothing is wrong with the files, so the leaf is skipped.
    Lack(String),
    Damage(anyhow::Error),
}

static ADDED: OnceLock<Vec<(String, OpGraph, Vec<Need>)>> = OnceLock::new();

/// Each folder is an op graph, or holds those or bundles. It must be called before anything asks for the leaves.
pub fn add_folders(folders: &[PathBuf]) -> Result<()> {
    let mut found = Vec::new();
    for folder in folders {
        let before = found.len();
        for described in folders_with(folder, manifest::NAME)? {
            let op_graph = manifest::load(&described)?;
            found.push((name_in_ids(&described)?, described, op_graph));
        }
        found.extend(bundle::find_all(folder)?);
        ensure!(
            found.len() > before,
            "there is no {} in {}, or in any folder directly in it, and no bundle of hipDNN's below it",
            manifest::NAME,
            folder.display()
        );
    }
    check_distinct(found.iter().map(|(name, path, _)| (name, path)))?;
    let with_needs = |(name, _, op_graph): (String, PathBuf, OpGraph)| {
        let architecture = op_graph.gpu_architecture.clone().map(|name| Need::Architecture(name.leak()));
        let needs = [Need::MemoryMib(op_graph.minimum_vram_mb)].into_iter().chain(architecture).collect();
        (name, op_graph, needs)
    };
    ADDED.get_or_init(|| found.into_iter().map(with_needs).collect());
    Ok(())
}

/// A row for each graph that a plugin can be given.
pub fn op_graphs() -> Vec<Row<Option<&'static OpGraph>>> {
    rows(|op_graph| op_graph.graph_obstacle.is_none())
}

/// With the others too, so that one case says what is wrong with them.
pub fn all_op_graphs() -> Vec<Row<Option<&'static OpGraph>>> {
    rows(|_| true)
}

/// Each is under its guards. With none there is one row, so that the leaves can say what they lack.
fn rows(is_wanted: impl Fn(&OpGraph) -> bool) -> Vec<Row<Option<&'static OpGraph>>> {
    let wanted = ADDED.get().into_iter().flatten().filter(|(_, op_graph, _)| is_wanted(op_graph));
    let rows: Vec<_> = wanted.map(|(name, op_graph, needs)| row(name, Some(op_graph)).needs(needs)).collect();
    if rows.is_empty() { vec![row("none", None)] } else { rows }
}

/// Those whose guards let them run on `device`, led by those that have tensors.
pub(super) fn fitting(device: &Device) -> Vec<&'static OpGraph> {
    let fits = |it: &&OpGraph| {
        it.graph_obstacle.is_none()
            && device.memory_bytes >> 20 >= it.minimum_vram_mb
            && it.gpu_architecture.as_ref().is_none_or(|name| device.has_architecture(name))
    };
    let mut fitting: Vec<_> = ADDED.get().into_iter().flatten().map(|(_, op_graph, _)| op_graph).filter(fits).collect();
    fitting.sort_by_key(|op_graph| op_graph.tensors.is_empty());
    fitting
}

impl OpGraph {
    pub(super) fn empty() -> &'static Self {
        static EMPTY: LazyLock<OpGraph> = LazyLock::new(|| OpGraph {
            graph: EMPTY_TABLE.into(),
            config: Some(Config { engine: 0, bytes: EMPTY_TABLE.into() }),
            ..OpGraph::default()
        });
        &EMPTY
    }
}

impl Contents {
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path) => {
                Ok(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?.into())
            }
        }
    }
}

impl Obstacle {
    #[track_caller]
    pub fn stop(&self, t: &Test) -> Stop {
        match self {
            Self::Lack(reason) => Stop::skip(reason.clone()),
            Self::Damage(error) => t.fail(&format!("the bundle cannot be used; {error:#}")),
        }
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        Self::Damage(error)
    }
}
