//! A proptest strategy for testing parsers. `.cargo/config.toml` has the seed and the number of cases.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// `sample`, with a few short stretches replaced: by nothing, by one byte repeated, or by another part of it.
pub fn damaged(sample: impl AsRef<[u8]>) -> impl Strategy<Value = Vec<u8>> {
    let sample = sample.as_ref().to_vec();
    let parts: Vec<Vec<u8>> = (1..40).step_by(6).flat_map(|length| sample.chunks(length)).map(Vec::from).collect();
    let byte = prop_oneof![any::<u8>(), select(&[0, 0x7f, 0x80, 0xff][..])];
    let edit = prop_oneof![
        (0..9usize).prop_map(|length| (length, Vec::new())),
        (0..9usize, byte).prop_map(|(length, byte)| (length, vec![byte; length])),
        (0..9usize, select(parts)),
    ];
    vec((any::<Index>(), edit), 1..=4).prop_map(move |edits| {
        edits.into_iter().fold(sample.clone(), |mut bytes, (place, (length, patch))| {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), patch);
            bytes
        })
    })
}
