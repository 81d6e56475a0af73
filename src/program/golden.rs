//! The bundles that are leaves: those built in, and those that `--golden` adds.

use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use super::Program;
use super::bundle::{self, PROGRAM};
use crate::case::{Need, Row, Tag, row};
use crate::manifest::named_folders;

/// Each with its name.
type Bundles = Vec<(String, Program)>;

const IN_SMOKE: &str = "training_step";

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/manifests/golden");

/// The folders that the user named, and the bundles in them.
static ADDED: OnceLock<(Vec<PathBuf>, Bundles)> = OnceLock::new();

/// Each folder is a bundle, or holds bundles. It must be called before anything asks for the leaves.
pub fn add_folders(folders: &[PathBuf]) -> Result<()> {
    if ADDED.get().is_some() {
        return Ok(());
    }
    let bundles = named_folders(folders, PROGRAM)?
        .into_iter()
        .map(|(name, folder)| Ok((format!("added/{name}"), bundle::load_folder(&folder)?)))
        .collect::<Result<_>>()?;
    ADDED.get_or_init(|| (folders.to_vec(), bundles));
    Ok(())
}

/// The leaf that `--golden` makes of a bundle with a plain name.
pub fn leaf_id(name: &str) -> String {
    format!("golden/bundles/positive/replays/bundle=added/{name}")
}

pub fn added_folders() -> Vec<PathBuf> {
    ADDED.get().map(|(folders, _)| folders.clone()).unwrap_or_default()
}

/// A row for each bundle. The names of those that the user added start with `added/`.
pub fn bundles() -> Vec<Row<&'static Program>> {
    static BUNDLES: LazyLock<Bundles> = LazyLock::new(|| {
        let load = |folder: &Dir| {
            let read = |name: &str| {
                Ok(folder.get_file(folder.path().join(name)).context("there is no such file")?.contents().into())
            };
            let name = folder.path().to_string_lossy().into_owned();
            bundle::load(read)
                .map(|program| (name.clone(), program))
                .unwrap_or_else(|error| panic!("the bundle {name} is broken: {error:#}"))
        };
        BUILT_IN.dirs().map(load).collect()
    });
    let describe = |(name, program): &'static (String, Program)| {
        let memory = (program.minimum_vram_mb > 0).then_some(Need::MemoryMib(program.minimum_vram_mb));
        let architecture = program.gpu_architecture.as_deref().map(Need::Architecture);
        let needs = [memory, architecture, program.kernel_source.as_ref().map(|_| Need::Hardware)];
        let tags: &[Tag] = if name == IN_SMOKE { &[Tag::smoke] } else { &[] };
        row(name, program).tags(tags).needs(needs.into_iter().flatten().collect::<Vec<Need>>().leak())
    };
    BUNDLES.iter().chain(ADDED.get().into_iter().flat_map(|(_, added)| added)).map(describe).collect()
}
