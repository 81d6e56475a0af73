//! What the suite itself needs of the machine. Without it leaves would fail, and the runtime would get the blame.

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, getrlimit};

const FEWEST_OPEN_FILES: u64 = 64;

pub fn check() -> Result<()> {
    tempfile::NamedTempFile::new().with_context(|| {
        format!("cannot make a file in the temporary folder {}; set TMPDIR to another", std::env::temp_dir().display())
    })?;
    let limit = open_files_limit();
    ensure!(limit >= FEWEST_OPEN_FILES, "`ulimit -n` allows {limit} open files, and a run needs {FEWEST_OPEN_FILES}");
    Ok(())
}

pub fn open_files_limit() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}
