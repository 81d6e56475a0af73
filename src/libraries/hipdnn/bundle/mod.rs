//! hipDNN's own golden bundles, in a tree of folders. One that is bad becomes an op graph that says why.

mod flatbuffer;
mod golden;
mod graph;
mod schema;
mod sweep;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::manifest;
use super::op_graph::{Obstacle, OpGraph};
use crate::manifest::{name_in_ids, spelt_for_ids, yaml};
pub use flatbuffer::engine_config;
use golden::{Golden, refuse_pointer};
use graph::Graph;

/// The cases of a sweep have names of their own. Any other bundle is named after its file.
type Bundle = (Option<String>, Result<OpGraph>);

/// Its other keys say how the data was made.
#[derive(Default, Deserialize)]
struct Metadata {
    format_version: Option<u64>,
    minimum_vram_mb: Option<i64>,
    gpu_architecture: Option<String>,
    #[serde(default)]
    expected_rejection: bool,
}

/// Each with its name in ids, which is its path from `root`, and where it is.
pub fn find_all(root: &Path) -> Result<Vec<(String, PathBuf, OpGraph)>> {
    let is_foreign = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        is_hidden || entry.file_type().is_dir() && entry.path().join(manifest::NAME).exists()
    };
    let (root_name, mut found) = (name_in_ids(root)?, Vec::new());
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_foreign(entry)) {
        let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), DirEntry::path).to_owned();
        let bundles = match entry {
            Err(error) if path.is_dir() && error.loop_ancestor().is_none() => vec![(None, Err(error.into()))],
            _ if path.extension().is_some_and(|it| it == "json") => bundles_of(&path),
            _ => continue,
        };
        let below = path.strip_prefix(root)?.iter().map(|part| spelt_for_ids(&part.to_string_lossy()));
        let mut parts: Vec<String> = [root_name.clone()].into_iter().chain(below).collect();
        let own_name = parts.pop().unwrap_or_default();
        for (name, op_graph) in bundles {
            let name = name.map_or_else(|| own_name.trim_end_matches(".json").into(), |it| spelt_for_ids(&it));
            let op_graph = op_graph.with_context(|| path.display().to_string());
            let op_graph = op_graph.unwrap_or_else(|error| kept_from_plugins(error.into()));
            found.push(([&parts[..], &[name]].concat().join("/"), path.clone(), op_graph));
        }
    }
    Ok(found)
}

/// Those that a JSON file stands for.
fn bundles_of(path: &Path) -> Vec<Bundle> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bundle = match &*name {
        sweep::CASES => return swept(path).unwrap_or_else(|error| vec![(None, Err(error))]),
        sweep::TEMPLATE if path.with_file_name(sweep::CASES).exists() => None,
        sweep::TEMPLATE => Some(Err(anyhow!("there is no {} beside it", sweep::CASES))),
        _ if name == "meta.json" || name.ends_with(".meta.json") => None,
        _ => single(path).transpose(),
    };
    bundle.into_iter().map(|bundle| (None, bundle)).collect()
}

/// None for JSON that is about something else.
fn single(path: &Path) -> Result<Option<OpGraph>> {
    let json = read_json(path)?;
    if json["nodes"].is_null() && json["tensors"].is_null() {
        return Ok(None);
    }
    let beside = path.with_extension("meta.json");
    let metadata = if beside.exists() { read_json(&beside) } else { Ok(Value::Null) };
    let metadata = metadata.and_then(|json| Metadata::read(&json)).with_context(|| beside.display().to_string())?;
    let prefix = format!("{}.", path.file_stem().unwrap_or_default().display());
    assemble(json, metadata, Some(Golden { folder: path.with_file_name(""), prefix, is_promised: false })).map(Some)
}

fn swept(path: &Path) -> Result<Vec<Bundle>> {
    let (folder, cases) = (path.with_file_name(""), sweep::cases(path)?);
    let template = read_json(&folder.join(sweep::TEMPLATE)).context(sweep::TEMPLATE)?;
    let load = |case: Value| {
        let case: sweep::Case = serde_json::from_value(case)?;
        assemble(case.graph(&template)?, Metadata::read(&case.metadata).context("`metadata`")?, case.golden(&folder))
    };
    Ok(cases.into_iter().map(|(id, case)| (Some(id.clone()), load(case).context(format!("case `{id}`")))).collect())
}

fn assemble(json: Value, metadata: Metadata, golden: Option<Golden>) -> Result<OpGraph> {
    if metadata.expected_rejection {
        return Ok(kept_from_plugins(Obstacle::Lack("the bundle's graph is invalid on purpose".into())));
    }
    let graph = Graph::read(json)?;
    let golden = golden.ok_or_else(|| Obstacle::Lack("the case has no `golden`, and so no tensor files".into()));
    let (tensors, tensor_obstacle) = match golden.and_then(|golden| golden.tensors(&graph)) {
        Ok(tensors) => (tensors, None),
        Err(obstacle) => (Vec::new(), Some(obstacle)),
    };
    Ok(OpGraph {
        graph: graph.flatbuffer,
        tensors,
        tensor_obstacle,
        minimum_api: graph.minimum_api,
        minimum_vram_mb: metadata.minimum_vram_mb.and_then(|mb| mb.try_into().ok()).unwrap_or(0),
        gpu_architecture: metadata.gpu_architecture.filter(|name| !name.is_empty()),
        ..OpGraph::default()
    })
}

fn kept_from_plugins(obstacle: Obstacle) -> OpGraph {
    OpGraph { graph_obstacle: Some(obstacle), ..OpGraph::default() }
}

fn read_json(path: &Path) -> Result<Value> {
    refuse_pointer(path)?;
    serde_json::from_str(&yaml::read_text(path)?).context("it is not JSON")
}

impl Metadata {
    fn read(json: &Value) -> Result<Self> {
        let metadata = Option::<Self>::deserialize(json)?.unwrap_or_default();
        let version = metadata.format_version.unwrap_or(1);
        ensure!(version == 1, "it has format_version {version}, and this release reads version 1");
        Ok(metadata)
    }
}
