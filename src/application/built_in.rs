//! The recordings of frameworks that are leaves of the suite.

use include_dir::{Dir, include_dir};

use super::Recording;
use super::detours::Detours;
use super::stage::stage;
use crate::case::{Outcome, Row, Test, row};
use crate::hip::Function;
use crate::hip::interception::unwatched;
use crate::history::play;

pub(super) static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/manifests/recordings");

/// A row for each recording in that folder, with its text.
pub fn recordings(framework: &str) -> Vec<Row<&'static [u8]>> {
    let files = BUILT_IN.get_dir(framework).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| Some(row(file.path().file_name()?.to_str()?.strip_suffix(".jsonl")?, file.contents())))
        .collect()
}

/// Replays it with stand-ins, as `check` does, up to its first problem. Some functions may get only one of their flags.
pub fn play_recording(t: &Test, text: &[u8], with_one_flag: &[Function]) -> Outcome {
    let recording = Recording::read(text).expect("a built-in recording is whole");
    let detours = Detours { with_one_flag: with_one_flag.iter().copied().collect(), ..Detours::default() };
    play(t, &unwatched(|| stage(&recording, &t.environment().runtime, false, &detours)).script)?;
    t.stop_if_failed()
}
