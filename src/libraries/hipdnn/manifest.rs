//! Reads `op_graph.yaml`, which names a serialized graph, an engine configuration and golden tensors.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::api::engine_id_in;
use super::op_graph::{Config, Contents, OpGraph, Tensor};
use crate::case::fixtures::to_bytes;
use crate::hip::Place;
use crate::manifest::tensor::{self, Tolerance};
use crate::manifest::{read_file, yaml};

const FORMAT: u32 = 1;
pub const NAME: &str = "op_graph.yaml";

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

pub fn load(folder: &Path) -> Result<OpGraph> {
    let path = folder.join(NAME);
    let file = yaml::read(&path).and_then(|text| yaml::parse::<File>(&text, FORMAT));
    file.and_then(|file| file.load(folder)).with_context(|| path.display().to_string())
}

impl File {
    fn load(self, folder: &Path) -> Result<OpGraph> {
        let Self { graph, engine_config, minimum_vram_mb, gpu_architecture, tolerance, tensors, .. } = self;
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
        let load = |it: &TensorEntry| it.load(folder, tolerance).with_context(|| format!("tensor `{}`", it.name));
        let tensors = tensors.iter().map(load).collect::<Result<_>>()?;
        let config = Some(Config { engine, bytes: config });
        Ok(OpGraph { graph: bytes, config, tensors, minimum_vram_mb, gpu_architecture, ..OpGraph::default() })
    }
}

impl TensorEntry {
    fn load(&self, folder: &Path, tolerance: Tolerance) -> Result<Tensor> {
        let (name, shape) = (self.name.clone(), self.shape.clone());
        let declared = tensor::Buffer { name, r#type: self.r#type, shape, memory: Default::default(), input: None };
        declared.validate()?;
        let read = |it| declared.read_tensor(folder, it).map(|words| Contents::Bytes(to_bytes(&words)));
        let (input, expected) =
            (self.input.as_ref().map(read).transpose()?, self.expect.as_ref().map(read).transpose()?);
        let layout = declared.layout();
        Ok(Tensor { uid: self.uid, name: declared.name, layout, place: Place::Device, input, expected, tolerance })
    }
}
