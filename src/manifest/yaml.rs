//! Reads a manifest's text into its type.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub fn read(path: &Path) -> Result<String> {
    decode(&std::fs::read(path).context("cannot read it")?)
}

pub fn decode(bytes: &[u8]) -> Result<String> {
    // A byte-order mark chooses the encoding, and is dropped.
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!damaged, "it is not UTF-8 text; save it as UTF-8");
    Ok(text.into())
}

/// Checks the `format` key first, so that a file from a later release is not blamed for its new keys.
pub fn parse<T: DeserializeOwned>(text: &str, format: u32) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a mapping with a `format` key")]
    struct Header {
        format: Option<u32>,
    }
    let found = serde_yaml::from_str::<Header>(text)?
        .format
        .with_context(|| format!("it needs the line `format: {format}`"))?;
    ensure!(found == format, "it has format {found}, and this release reads format {format}");
    Ok(serde_yaml::from_str(text)?)
}
