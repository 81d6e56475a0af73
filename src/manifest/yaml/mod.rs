//! Reads a manifest's text into its type.

mod tidy;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::closest;

const MOST_BYTES: u64 = 16 << 20;

/// A user's file, ready for [`parse`].
pub fn read(path: &Path) -> Result<String> {
    read_without_blanks(path, &[])
}

/// The `narrowing` keys are those without which a rule lets more through. One that has no value is refused, since it is
/// most likely an unset variable of a template.
pub fn read_without_blanks(path: &Path, narrowing: &[&str]) -> Result<String> {
    tidy::tidy(&read_text(path)?, narrowing)
}

/// Any file of a user's, as it is.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .context("cannot read it")?;
    decode_within_the_limit(&bytes)
}

pub fn prepare(bytes: &[u8]) -> Result<String> {
    tidy::tidy(&decode_within_the_limit(bytes)?, &[])
}

fn decode_within_the_limit(bytes: &[u8]) -> Result<String> {
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is larger than the limit of {} MiB", MOST_BYTES >> 20);
    decode(bytes)
}

pub fn decode(bytes: &[u8]) -> Result<String> {
    // A byte-order mark chooses the encoding, and is dropped.
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!damaged && !text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
    Ok(text.into())
}

/// Checks the `format` key first, so that a file from a later release is not blamed for its new keys. A format
/// only adds to those before it, and `format` is the latest.
pub fn parse<T: DeserializeOwned>(text: &str, format: u32) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a mapping with a `format` key")]
    struct Header {
        format: Option<u32>,
    }
    let found = serde_yaml::from_str::<Header>(text)?
        .format
        .with_context(|| format!("it needs the line `format: {format}`"))?;
    let formats = if format == 1 { "format 1".into() } else { format!("formats 1 to {format}") };
    ensure!((1..=format).contains(&found), "it has format {found}, and this release reads {formats}");
    serde_yaml::from_str(text).map_err(with_the_nearest)
}

/// Serde names the unknown word, and then each that it knows, in backquotes.
fn with_the_nearest(error: serde_yaml::Error) -> anyhow::Error {
    let message = error.to_string();
    let listing = message.split_once("unknown field ").or_else(|| message.split_once("unknown variant "));
    match listing.map(|(_, words)| words.split('`').skip(1).step_by(2).collect::<Vec<_>>()).as_deref() {
        Some([unknown, known @ ..]) if !known.is_empty() => {
            anyhow!("{message}; the nearest is `{}`", closest(unknown, known.iter().copied()))
        }
        _ => error.into(),
    }
}

/// For leaving a key out when writing.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
