//! A sweep: the cases of `sweep.json`, each of which fills in `graph.template.json`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::golden::Golden;
use super::read_json;
use crate::manifest::spelt_for_ids;

pub const CASES: &str = "sweep.json";
pub const TEMPLATE: &str = "graph.template.json";

#[derive(Deserialize)]
struct File {
    version: Option<u64>,
    cases: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Case {
    #[serde(default)]
    values: Value,
    #[serde(default)]
    tensor_patches: Vec<Patch>,
    golden: Option<Pointer>,
    #[serde(default)]
    pub metadata: Value,
}

#[derive(Deserialize)]
struct Patch {
    uid: i64,
    #[serde(default)]
    set: Map<String, Value>,
    #[serde(default)]
    remove: Vec<String>,
}

#[derive(Deserialize)]
struct Pointer {
    /// That of the DVC file, beside which the tensors lie.
    path: PathBuf,
}

/// Each with its id. They are not read further, so that a bad one costs no other.
pub fn cases(path: &Path) -> Result<Vec<(String, Value)>> {
    let File { version, cases } = serde_json::from_value(read_json(path)?)?;
    let version = version.unwrap_or(1);
    ensure!(version == 1, "it has version {version}, and this release reads version 1");
    ensure!(!cases.is_empty(), "it has no cases");
    let identified = |case: Value| Some((case["id"].as_str().filter(|id| !id.is_empty())?.to_owned(), case));
    let cases: Vec<_> = cases.into_iter().map(identified).collect::<Option<_>>().context("a case has no `id`")?;
    let twice = cases.iter().map(|(id, _)| spelt_for_ids(id)).duplicates().join(", ");
    ensure!(twice.is_empty(), "more than one case would be the leaf {twice}");
    Ok(cases)
}

impl Case {
    pub fn graph(&self, template: &Value) -> Result<Value> {
        let mut graph = template.clone();
        self.fill(&mut graph, &Value::Null)?;
        for Patch { uid, set, remove } in &self.tensor_patches {
            let mut tensors = graph.get_mut("tensors").and_then(Value::as_array_mut).into_iter().flatten();
            let tensor = tensors.find(|tensor| tensor["uid"] == *uid).and_then(Value::as_object_mut);
            let tensor = tensor.with_context(|| format!("a patch is for uid {uid}, and no tensor has that"))?;
            tensor.extend(set.clone());
            tensor.retain(|key, _| !remove.contains(key));
        }
        Ok(graph)
    }

    pub fn golden(&self, sweep: &Path) -> Option<Golden> {
        let folder = sweep.join(self.golden.as_ref()?.path.parent()?);
        Some(Golden { folder, prefix: String::new(), is_promised: true })
    }

    /// Within a tensor, the case's values for that `uid` come before its others.
    fn fill(&self, json: &mut Value, uid: &Value) -> Result<()> {
        match json {
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill(item, uid)),
            Value::Object(keys) => {
                let uid = keys.get("uid").unwrap_or(uid).clone();
                keys.values_mut().try_for_each(|value| self.fill(value, &uid))
            }
            Value::String(text) => {
                let Some(path) = text.strip_prefix("${case.").and_then(|it| it.strip_suffix('}')) else {
                    return Ok(());
                };
                let tensors = self.values["tensors"].as_array().into_iter().flatten();
                let mut scopes = tensors.filter(|tensor| tensor["uid"] == *uid).chain([&self.values]);
                let found = scopes.find_map(|scope| path.split('.').try_fold(scope, |value, key| value.get(key)));
                let owner = || if uid.is_null() { String::new() } else { format!(" of tensor {uid}") };
                *json = found.with_context(|| format!("it has no value for {text}{}", owner()))?.clone();
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
