//! Reads the JSON of a graph, which is hipDNN's own and not that of `flatc`.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::flatbuffer;
use super::schema::{Kind, NodeType, SCHEMA};
use crate::hip::Version;

const OLD_KEYS: [(&str, &str); 3] = [
    ("io_type", "io_data_type"),
    ("compute_type", "compute_data_type"),
    ("intermediate_type", "intermediate_data_type"),
];

pub struct Graph {
    pub flatbuffer: Vec<u8>,
    pub tensors: Vec<Declared>,
    /// The uids that nodes write.
    pub outputs: BTreeSet<i64>,
    /// The loosest of its nodes', for float, half and bfloat16.
    pub tolerance: [f64; 3],
    pub minimum_api: Option<Version>,
}

#[derive(Deserialize)]
pub struct Declared {
    pub uid: i64,
    pub name: Option<String>,
    pub data_type: String,
    pub dims: Vec<usize>,
    pub strides: Vec<usize>,
    #[serde(default)]
    pub r#virtual: bool,
    /// A scalar that is part of the graph.
    pub value: Option<Value>,
    value_type: Option<String>,
    #[serde(default)]
    pub is_runtime_pass_by_value: bool,
    pub ragged_offset_tensor_uid: Option<i64>,
    alignment: Option<i64>,
    ragged_offset_multiplier: Option<i64>,
}

impl Graph {
    pub fn read(json: Value) -> Result<Self> {
        let json = in_the_shape_of_tables(json)?;
        let flatbuffer = flatbuffer::graph(&json)?;
        let tensors = Vec::<Declared>::deserialize(&json["tensors"]).context("`tensors`")?;
        let mut uids = BTreeSet::new();
        for Declared { uid, dims, strides, value, value_type, .. } in &tensors {
            ensure!(uids.insert(*uid), "two tensors have uid {uid}");
            ensure!(dims.len() == strides.len(), "tensor {uid} has {} dims and {} strides", dims.len(), strides.len());
            ensure!(value.is_some() || value_type.is_none(), "tensor {uid} has a `value_type` and no `value`");
        }

        let (mut outputs, mut tolerance) = (BTreeSet::new(), [0.0; 3]);
        for node in json["nodes"].as_array().into_iter().flatten() {
            let node_type = node_type(&node["type"])?;
            tolerance = std::array::from_fn(|index| node_type.tolerance[index].max(tolerance[index]));
            for (key, kind) in node_type.fields.0.iter().filter(|(_, kind)| kind.is_uid()) {
                let Some(uid) = node["attributes"][key].as_i64() else { continue };
                ensure!(uids.contains(&uid), "`{key}` is {uid}, and no tensor has that uid");
                outputs.extend(matches!(kind, Kind::Out | Kind::MaybeOut).then_some(uid));
            }
        }
        let overrides = (json["is_override_shape_enabled"] == true).then_some(Version::new(1, 1));
        let minimum_api = tensors.iter().filter_map(Declared::minimum_api).chain(overrides).max();
        Ok(Self { flatbuffer, tensors, outputs, tolerance, minimum_api })
    }
}

impl Declared {
    fn minimum_api(&self) -> Option<Version> {
        let features = [
            (4, self.ragged_offset_multiplier.is_some_and(|multiplier| multiplier != 1)),
            (3, self.ragged_offset_tensor_uid.is_some() || self.alignment.is_some_and(|bytes| bytes != 16)),
            (2, self.is_runtime_pass_by_value),
        ];
        features.into_iter().find_map(|(minor, is_used)| is_used.then_some(Version::new(1, minor)))
    }
}

pub fn node_type(name: &Value) -> Result<&'static NodeType> {
    let known = name.as_str().and_then(|name| SCHEMA.node_types.get(name));
    known.with_context(|| format!("this release does not know the node type {name}"))
}

fn in_the_shape_of_tables(json: Value) -> Result<Value> {
    let mut graph: Map<String, Value> = serde_json::from_value(json)?;
    for (old, new) in OLD_KEYS {
        if let Some(value) = graph.remove(old) {
            graph.entry(new).or_insert(value);
        }
    }
    // The graph's other keys, such as its id, are for hipDNN itself.
    graph.retain(|key, _| SCHEMA.graph.0.contains_key(key));
    let mut graph = Value::Object(graph);
    let nodes: Vec<Map<String, Value>> = serde_json::from_value(graph["nodes"].take()).context("`nodes`")?;
    ensure!(!nodes.is_empty(), "it has no nodes");
    let nodes = nodes.into_iter().map(|node| with_attributes(node, &graph["compute_data_type"]));
    graph["nodes"] = nodes.collect::<Result<_>>()?;
    Ok(graph)
}

/// Each type of node has its own way to spread its fields over `inputs`, `outputs`, other groups and itself.
fn with_attributes(mut node: Map<String, Value>, compute_data_type: &Value) -> Result<Value> {
    let [name, r#type, own_data_type] = ["name", "type", "compute_data_type"].map(|key| node.remove(key));
    node_type(r#type.as_ref().context("a node has no `type`")?)?;
    let mut attributes = Map::new();
    for (key, value) in node {
        match value {
            Value::Object(group) => attributes.extend(group),
            value => _ = attributes.insert(key, value),
        }
    }
    let data_type = own_data_type.as_ref().unwrap_or(compute_data_type);
    Ok(json!({"name": name, "compute_data_type": data_type, "type": r#type, "attributes": attributes}))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"{"io_type": "half", "compute_type": "float", "nodes": [
        {"type": "ReductionAttributes", "mode": "max", "in_tensor_uid": 1, "out_tensor_uid": 2},
        {"type": "PointwiseAttributes", "outputs": {"out_0_tensor_uid": 4},
         "inputs": {"operation": 2, "in_0_tensor_uid": 2, "in_1_tensor_uid": 3, "elu_alpha": null}}], "tensors": [
        {"uid": 1, "data_type": "half", "dims": [8], "strides": [1]},
        {"uid": 2, "data_type": "float", "dims": [1], "strides": [1], "virtual": true},
        {"uid": 3, "data_type": "float", "dims": [1], "strides": [1], "value_type": "Float32Value", "value": 0.5},
        {"uid": 4, "data_type": "half", "dims": [1], "strides": [1], "alignment": 64}]}"#;

    fn read(text: &[u8]) -> Result<Graph> {
        Graph::read(serde_json::from_slice(text)?)
    }

    #[test]
    fn a_graph_has_the_outputs_of_all_its_nodes_and_the_loosest_tolerance() {
        let Graph { outputs, tolerance, minimum_api, .. } = read(SAMPLE.as_bytes()).unwrap();
        assert_eq!((outputs, tolerance), ([2, 4].into(), [1e-5, 1e-2, 5e-2]));
        assert_eq!(minimum_api, Some(Version::new(1, 3)));
    }

    #[test]
    fn a_bad_graph_is_refused_with_its_cause() {
        for (from, to, cause) in [
            ("ReductionAttributes", "FourierAttributes", "the node type \"FourierAttributes\""),
            ("\"max\"", "\"median\"", "`mode`: this release does not know the value \"median\""),
            ("null", "1, \"gamma\": 2", "the key `gamma`"),
            ("\"in_tensor_uid\": 1,", "", "it needs `in_tensor_uid`"),
            ("\"in_tensor_uid\": 1,", "\"in_tensor_uid\": 9,", "no tensor has that uid"),
            ("{\"uid\": 4", "{\"uid\": 3", "two tensors have uid 3"),
            ("[8]", "[8, 2]", "2 dims and 1 strides"),
            ("[8]", "[-8]", "-8"),
            (", \"value\": 0.5", "", "no `value`"),
        ] {
            let error = format!("{:#}", read(SAMPLE.replace(from, to).as_bytes()).err().unwrap());
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_damaged_graph_is_refused_or_writes_only_its_own_tensors() {
        proptest::proptest!(|(bytes in crate::damage::damaged(SAMPLE.as_bytes()))| {
            if let Ok(Graph { outputs, tensors, .. }) = read(&bytes) {
                assert!(outputs.iter().all(|&uid| tensors.iter().any(|tensor| tensor.uid == uid)));
            }
        });
    }
}
