//! The bundles that are leaves: those built in, and those that `--golden` adds.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::Program;
use super::bundle::{self, PROGRAM};
use crate::case::{Need, Row, Tag, row};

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

/// Those of `folders`, or directly in them, that hold the file `marker`, with their names in ids.
pub fn named_folders(folders: &[PathBuf], marker: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found: Vec<(String, PathBuf)> = Vec::new();
    for folder in folders.iter().map(|folder| bundles_in(folder, marker)).collect::<Result<Vec<_>>>()?.concat() {
        let name = name_in_ids(&folder)?;
        if let Some((_, other)) = found.iter().find(|(taken, _)| *taken == name) {
            bail!("{} and {} would both be the leaf {name}; rename one", other.display(), folder.display());
        }
        found.push((name, folder));
    }
    Ok(found)
}

/// The leaf that `--golden` makes of a bundle with a plain name.
pub fn leaf_id(name: &str) -> String {
    format!("golden/bundles/positive/replays/bundle=added/{name}")
}

pub fn added_folders() -> Vec<PathBuf> {
    ADDED.get().map(|(folders, _)| folders.clone()).unwrap_or_default()
}

fn bundles_in(folder: &Path, marker: &str) -> Result<Vec<PathBuf>> {
    if folder.join(marker).exists() {
        return Ok(vec![folder.into()]);
    }
    let entries = folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut bundles: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.join(marker).exists()).collect();
    ensure!(!bundles.is_empty(), "there is no {marker} in {}, or in any folder directly in it", folder.display());
    bundles.sort();
    Ok(bundles)
}

/// The folder's name, with each character that an id cannot hold replaced.
fn name_in_ids(folder: &Path) -> Result<String> {
    let whole = if folder.file_name().is_some() { folder.into() } else { folder.canonicalize()? };
    let name = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let spell = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '_' | '.' | '-' => letter.to_string(),
        _ if letter.is_ascii() => "_".into(),
        _ => format!("u{:x}", u32::from(letter)),
    };
    Ok(name.chars().map(spell).collect())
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
