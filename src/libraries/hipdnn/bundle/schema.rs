//! What `schema.yaml` says of hipDNN's tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

pub static SCHEMA: LazyLock<Schema> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("schema.yaml")).expect("the schema is built in"));

#[derive(Deserialize)]
pub struct Schema {
    pub graph: Fields,
    pub tensor: Fields,
    pub node: Fields,
    pub enums: BTreeMap<String, Vec<String>>,
    pub node_types: BTreeMap<String, NodeType>,
}

#[derive(Deserialize)]
pub struct NodeType {
    pub tag: u8,
    /// For float, half and bfloat16.
    pub tolerance: [f64; 3],
    pub fields: Fields,
}

/// By their keys in the JSON.
#[derive(Deserialize)]
#[serde(from = "IndexMap<String, Kind>")]
pub struct Fields(pub IndexMap<String, Kind>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    In,
    Out,
    MaybeIn,
    MaybeOut,
    Bool,
    Int,
    Long,
    Float,
    Text,
    Ints,
    Longs,
    Tensors,
    Nodes,
    NodeType,
    /// The table that the key `type` chooses.
    Attributes,
    /// The struct that the key `value_type` chooses.
    Value,
    #[serde(untagged)]
    Enum(String),
}

impl Kind {
    pub fn is_uid(&self) -> bool {
        matches!(self, Self::In | Self::Out | Self::MaybeIn | Self::MaybeOut)
    }
}

impl From<IndexMap<String, Kind>> for Fields {
    fn from(fields: IndexMap<String, Kind>) -> Self {
        let keyed = |(name, kind): (String, Kind)| (if kind.is_uid() { name + "_tensor_uid" } else { name }, kind);
        Self(fields.into_iter().map(keyed).collect())
    }
}
