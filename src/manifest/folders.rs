//! Finds the folders that hold a manifest, and reads the files beside it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

pub fn read_file(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name).canonicalize().context("cannot read it")?;
    ensure!(path.starts_with(folder.canonicalize()?), "it is a link that leaves the bundle's folder");
    ensure!(path.is_file(), "it is not a file");
    std::fs::read(path).context("cannot read it")
}

/// Those of `folders`, or directly in them, that hold the file `marker`, with their names in ids.
pub fn named_folders(folders: &[PathBuf], marker: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for folder in folders {
        let bundles = folders_with(folder, marker)?;
        ensure!(!bundles.is_empty(), "there is no {marker} in {}, or in any folder directly in it", folder.display());
        for bundle in bundles {
            found.push((name_in_ids(&bundle)?, bundle));
        }
    }
    check_distinct(found.iter().map(|(name, folder)| (name, folder)))?;
    Ok(found)
}

pub fn check_distinct<'a>(named: impl Iterator<Item = (&'a String, &'a PathBuf)>) -> Result<()> {
    let mut taken = HashMap::new();
    for (name, path) in named {
        if let Some(other) = taken.insert(name, path) {
            bail!("{} and {} would both be the leaf {name}; rename one", other.display(), path.display());
        }
    }
    Ok(())
}

/// `folder` if it holds the file `marker`, or else those directly in it that do.
pub fn folders_with(folder: &Path, marker: &str) -> Result<Vec<PathBuf>> {
    if folder.join(marker).exists() {
        return Ok(vec![folder.into()]);
    }
    let entries = folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    Ok(entries.flatten().map(|entry| entry.path()).filter(|path| path.join(marker).exists()).sorted().collect())
}

pub fn name_in_ids(folder: &Path) -> Result<String> {
    let whole = if folder.file_name().is_some() { folder.into() } else { folder.canonicalize()? };
    Ok(spelt_for_ids(&whole.file_name().unwrap_or_default().to_string_lossy()))
}

/// With each character that an id cannot hold replaced.
pub fn spelt_for_ids(name: &str) -> String {
    let spell = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '_' | '.' | '-' => letter.to_string(),
        _ if letter.is_ascii() => "_".into(),
        _ => format!("u{:x}", u32::from(letter)),
    };
    name.to_lowercase().chars().map(spell).collect()
}
