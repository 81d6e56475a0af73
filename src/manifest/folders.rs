//! Finds the folders that hold a manifest, and reads the files beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub fn read_file(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name).canonicalize().context("cannot read it")?;
    ensure!(path.starts_with(folder.canonicalize()?), "it is a link that leaves the bundle's folder");
    ensure!(path.is_file(), "it is not a file");
    std::fs::read(path).context("cannot read it")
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
