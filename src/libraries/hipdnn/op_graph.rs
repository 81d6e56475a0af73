//! What `--op-graph` adds: a folder with a serialized graph, an engine configuration and golden tensors.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::api::{EMPTY_TABLE, engine_id_in};
use crate::case::{Need, Row, row};
use crate::manifest::tensor::{self, Tolerance};
use crate::manifest::{named_folders, read_file, yaml};
use crate::runtime::Device;

const FORMAT: u32 = 1;
const MANIFEST: &str = "op_graph.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    graph: String,
    engine_config: String,
    #[serde(default)]
    minimum_vram_mb: usize,
    gpu_architecture: Option<String>,
    #[serde(default)]
    tolerance: Tolerance,
    #[serde(default)]
    tensors: Vec<TensorEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TensorEntry {
    uid: i64,
    name: String,
    r#type: tensor::Type,
    shape: Vec<usize>,
    input: Option<tensor::Tensor>,
    expect: Option<tensor::Tensor>,
}

#[derive(Default)]
pub struct OpGraph {
    pub(super) graph: Vec<u8>,
    pub(super) config: Vec<u8>,
    /// The one that the configuration names.
    pub engine: i64,
    pub(super) tensors: Vec<Tensor>,
    pub(super) tolerance: Tolerance,
    minimum_vram_mb: usize,
    gpu_architecture: Option<String>,
}

pub(super) struct Tensor {
    pub uid: i64,
    pub declared: tensor::Buffer,
    pub input: Option<Vec<u32>>,
    pub expected: Option<Vec<u32>>,
}

static ADDED: OnceLock<Vec<(String, OpGraph)>> = OnceLock::new();

/// Each folder is an op graph, or holds some. It must be called before anything asks for the leaves.
pub fn add_folders(folders: &[PathBuf]) -> Result<()> {
    let load = |(name, folder): (String, PathBuf)| {
        Ok((name, OpGraph::load(&folder).with_context(|| folder.join(MANIFEST).display().to_string())?))
    };
    let added = named_folders(folders, MANIFEST)?.into_iter().map(load).collect::<Result<_>>()?;
    ADDED.get_or_init(|| added);
    Ok(())
}

/// A row for each, under its guards. With none there is one row, so that the leaves can say what they lack.
pub fn op_graphs() -> Vec<Row<Option<&'static OpGraph>>> {
    let describe = |(name, op_graph): &'static (String, OpGraph)| {
        let architecture = op_graph.gpu_architecture.as_deref().map(Need::Architecture);
        let needs = [Need::MemoryMib(op_graph.minimum_vram_mb)].into_iter().chain(architecture);
        row(name, Some(op_graph)).needs(needs.collect::<Vec<Need>>().leak())
    };
    let rows: Vec<_> = ADDED.get().into_iter().flatten().map(describe).collect();
    if rows.is_empty() { vec![row("none", None)] } else { rows }
}

/// One whose guards let it run on `device`, and one with tensors if there is a choice.
pub(super) fn first_for(device: &Device) -> Option<&'static OpGraph> {
    let fits = |it: &&OpGraph| {
        device.memory_bytes >> 20 >= it.minimum_vram_mb
            && it.gpu_architecture.as_ref().is_none_or(|name| device.has_architecture(name))
    };
    ADDED.get()?.iter().map(|(_, op_graph)| op_graph).filter(fits).min_by_key(|op_graph| op_graph.tensors.is_empty())
}

impl OpGraph {
    pub(super) fn empty() -> &'static Self {
        static EMPTY: LazyLock<OpGraph> =
            LazyLock::new(|| OpGraph { graph: EMPTY_TABLE.into(), config: EMPTY_TABLE.into(), ..OpGraph::default() });
        &EMPTY
    }

    fn load(folder: &Path) -> Result<Self> {
        let File { graph, engine_config, minimum_vram_mb, gpu_architecture, tolerance, tensors, .. } =
            yaml::parse(&yaml::read(&folder.join(MANIFEST))?, FORMAT)?;
        let read = |name: &String| read_file(folder, name).context(name.clone());
        let (bytes, config) = (read(&graph)?, read(&engine_config)?);
        ensure!(!bytes.is_empty(), "{graph} is empty");
        let engine = engine_id_in(&config).with_context(|| format!("{engine_config} is no EngineConfig flatbuffer"))?;
        let bounds = [tolerance.atol, tolerance.rtol];
        ensure!(bounds.iter().all(|bound| bound.is_finite() && *bound >= 0.0), "a tolerance is a number from 0 up");

        let mut uids = BTreeSet::new();
        for TensorEntry { uid, .. } in &tensors {
            ensure!(uids.insert(uid), "two tensors have uid {uid}");
        }
        let expects_something = tensors.is_empty() || tensors.iter().any(|tensor| tensor.expect.is_some());
        ensure!(expects_something, "no tensor has `expect`, so an execution could not be judged");
        let load = |entry: &TensorEntry| entry.load(folder).with_context(|| format!("tensor `{}`", entry.name));
        let tensors = tensors.iter().map(load).collect::<Result<_>>()?;
        Ok(Self { graph: bytes, config, engine, tensors, tolerance, minimum_vram_mb, gpu_architecture })
    }
}

impl TensorEntry {
    fn load(&self, folder: &Path) -> Result<Tensor> {
        let (name, shape) = (self.name.clone(), self.shape.clone());
        let declared = tensor::Buffer { name, r#type: self.r#type, shape, memory: Default::default(), input: None };
        declared.validate()?;
        let read = |tensor: &Option<_>| tensor.as_ref().map(|it| declared.read_tensor(folder, it)).transpose();
        let (input, expected) = (read(&self.input)?, read(&self.expect)?);
        Ok(Tensor { uid: self.uid, declared, input, expected })
    }
}
