//! Reads the entries that the tap in one process has written, while that goes on.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rustix::fs::{FallocateFlags, fallocate};

use super::wire::{self, Entry};

const PIECE: usize = 1 << 20;

pub struct Spool {
    file: File,
    position: usize,
    buffer: Vec<u8>,
}

impl Spool {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::options().read(true).write(true).open(path)?, position: 0, buffer: Vec::new() })
    }

    /// Takes some of the new entries, and returns whether there were any.
    pub fn read_some(&mut self, mut take: impl FnMut(Entry) -> io::Result<()>) -> io::Result<bool> {
        self.fill(wire::HEADING)?;
        let Some(first) = wire::size_of_entry(&self.buffer) else { return Ok(false) };
        self.fill(PIECE.max(wire::room_for(first)))?;
        let whole = entries(&self.buffer).map(|entry| wire::room_for(entry.len())).sum();
        // A read may see an entry's size, which is written last, and still miss some of its bytes. A second cannot.
        self.fill(whole)?;
        entries(&self.buffer).filter_map(Entry::parse).try_for_each(&mut take)?;
        let done = self.position / PIECE * PIECE..(self.position + whole) / PIECE * PIECE;
        // A file system that cannot free what has been read only needs more room.
        _ = fallocate(
            &self.file,
            FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE,
            done.start as u64,
            done.len() as u64,
        );
        self.position += whole;
        Ok(whole > 0)
    }

    fn fill(&mut self, size: usize) -> io::Result<()> {
        self.buffer.resize(size, 0);
        let count = self.file.read_at(&mut self.buffer, self.position as u64)?;
        self.buffer.truncate(count);
        Ok(())
    }
}

fn entries(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let size = wire::size_of_entry(bytes)?;
        bytes.split_off(..wire::room_for(size)).map(|entry| &entry[..size])
    })
}
