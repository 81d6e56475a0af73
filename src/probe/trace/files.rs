//! Follows the files, one for each process, to which the calls are written.
//!
//! Unlike standard error, they do not mix the lines of two processes, and a program cannot redirect them.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{FallocateFlags, fallocate};

use super::{Calls, Tally};

const PIECE: usize = 256 << 10;
/// So that a busy process cannot keep the reader from the clock.
const PIECES_AT_ONCE: usize = 64;

pub struct TraceFiles {
    folder: PathBuf,
    /// With how many bytes of each have been read.
    followed: HashMap<PathBuf, (u64, Calls)>,
    piece: Vec<u8>,
}

impl TraceFiles {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), followed: HashMap::new(), piece: vec![0; PIECE] }
    }

    /// Reads some of what is new, and says whether there is more.
    pub fn read(&mut self, tally: &mut Tally) -> io::Result<bool> {
        let mut is_behind = false;
        for entry in self.folder.read_dir()? {
            let (size, path) = entry.and_then(|entry| Ok((entry.metadata()?.len(), entry.path())))?;
            let (read, calls) = self.followed.entry(path.clone()).or_default();
            // Up to 6.2 a process that runs another program starts its file again.
            if size < *read {
                (*read, *calls) = Default::default();
            }
            if size == *read {
                continue;
            }
            let file = File::options().read(true).write(true).open(&path)?;
            for _ in 0..PIECES_AT_ONCE.min((size - *read).div_ceil(PIECE as u64) as usize) {
                let count = file.read_at(&mut self.piece, *read)?;
                calls.feed(&self.piece[..count], tally);
                *read += count as u64;
            }
            // The folder may be in memory, so what has been read is given back where the file system can do that.
            _ = fallocate(&file, FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, 0, *read);
            is_behind |= *read < size;
        }
        Ok(is_behind)
    }
}
