//! Replaces a file in one step.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// A reader sees the old file or the new one, never a part.
pub fn stream_atomically(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let write = || {
        let mut file = BufWriter::with_capacity(1 << 16, File::create(&partial)?);
        fill(&mut file)?;
        file.flush()?;
        anyhow::Ok(fs::rename(&partial, path)?)
    };
    write().inspect_err(|_| _ = fs::remove_file(&partial)).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    stream_atomically(path, |file| Ok(file.write_all(text.as_bytes())?))
}
