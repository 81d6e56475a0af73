//! Allocations of each kind, read and written the same way.

use std::sync::atomic::AtomicU64;

use super::calls::*;
use super::interception::{note_host_access, unwatched, watcher};
use super::*;

const ATTACH_GLOBAL: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Device,
    Pinned,
    /// Host memory that the runtime knows nothing about.
    Pageable,
    /// Only for `[.hazard]` leaves.
    Managed,
}

/// An allocation, or a part of one. It lives until the leaf ends.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    start: Ptr,
    bytes: usize,
    place: Place,
}

impl Memory {
    pub fn new(place: Place, bytes: usize) -> Result<Self> {
        let start = match place {
            // SAFETY: it writes one live variable.
            Place::Device => output(|address| unsafe { hipMalloc(address, bytes) })?,
            // SAFETY: it writes one live variable.
            Place::Pinned => output(|address| unsafe { hipHostMalloc(address, bytes, 0) })?,
            // SAFETY: it writes one live variable.
            Place::Managed => output(|address| unsafe { hipMallocManaged(address, bytes, ATTACH_GLOBAL) })?,
            // Atomics, because the runtime writes to it through a shared reference.
            Place::Pageable => {
                let words: Vec<AtomicU64> = (0..bytes.div_ceil(8)).map(|_| AtomicU64::new(0)).collect();
                let start = Ptr::of(ledger::keep(words).as_ptr());
                watcher().inspect(|watcher| watcher.host_memory(Self { start, bytes, place }));
                start
            }
        };
        Ok(Self { start, bytes, place })
    }

    /// Device memory for `height` rows of `width` bytes, and the pitch that the runtime chose.
    pub fn pitched(width: usize, height: usize) -> Result<(Self, usize)> {
        let mut pitch = 0;
        // SAFETY: it writes two live variables.
        let start = output(|address| unsafe { hipMallocPitch(address, &mut pitch, width, height) })?;
        Ok((Self { start, bytes: pitch * height, place: Place::Device }, pitch))
    }

    /// Device memory from the stream-ordered allocator, ready for any stream.
    pub fn pooled(bytes: usize) -> Result<Self> {
        let stream = Stream::new()?;
        // SAFETY: it writes one live variable.
        let start = output(|address| unsafe { hipMallocAsync(address, bytes, stream) })?;
        ledger::add(ledger::Object::DeviceMemory(start));
        stream.synchronize().map(|()| Self::on_device_at(start, bytes))
    }

    /// Device memory for a box of bytes, and the pitch of its rows.
    pub fn volume(extent: Extent) -> Result<(Self, usize)> {
        // SAFETY: it writes one live variable.
        let PitchedPtr { ptr: start, pitch, .. } = output(|pitched| unsafe { hipMalloc3D(pitched, extent) })?;
        Ok((Self::on_device_at(start, pitch * extent.height * extent.depth), pitch))
    }

    /// Device memory that the runtime has given in some other way, such as a variable or a graph's allocation.
    pub fn on_device_at(start: Ptr, bytes: usize) -> Self {
        Self { start, bytes, place: Place::Device }
    }

    /// # Safety
    /// It is host memory of that size, which lives until the leaf ends.
    pub unsafe fn on_host_at(start: Ptr, bytes: usize) -> Self {
        Self { start, bytes, place: Place::Pageable }
    }

    pub fn part(self, offset: usize, bytes: usize) -> Self {
        assert!(offset + bytes <= self.bytes);
        Self { start: self.start + offset, bytes, ..self }
    }

    pub fn start(self) -> Ptr {
        self.start
    }

    pub fn size(self) -> usize {
        self.bytes
    }

    pub fn place(self) -> Place {
        self.place
    }

    pub fn read(self) -> Result<Vec<u8>> {
        let mut contents = vec![u8::poisoned(); self.bytes];
        match watcher() {
            Some(watcher) => watcher.read(self, &mut contents, &|contents| unwatched(|| self.copy_out(contents)))?,
            None => self.copy_out(&mut contents)?,
        }
        Ok(contents)
    }

    pub fn write(self, contents: &[u8]) -> Result {
        assert_eq!(contents.len(), self.bytes);
        match watcher() {
            Some(watcher) => watcher.write(self, contents, &|| unwatched(|| self.copy_in(contents))),
            None => self.copy_in(contents),
        }
    }

    fn copy_out(self, contents: &mut [u8]) -> Result {
        let to = contents[..self.bytes].as_mut_ptr();
        // SAFETY: both are of that size, and host memory is kept by the ledger.
        unsafe {
            if self.place == Place::Device {
                return hipMemcpy(Ptr::of(to), self.start, self.bytes, MemcpyKind::DeviceToHost);
            }
            to.copy_from(self.start.as_raw(), self.bytes);
        }
        note_host_access(self, false);
        Ok(())
    }

    fn copy_in(self, contents: &[u8]) -> Result {
        let from = contents[..self.bytes].as_ptr();
        // SAFETY: both are of that size, and host memory is kept by the ledger.
        unsafe {
            if self.place == Place::Device {
                match table::real().upload {
                    Some(upload) => upload(self.start, contents),
                    None => hipMemcpy(self.start, Ptr::of(from), self.bytes, MemcpyKind::HostToDevice),
                }?;
                // A copy from pageable memory may return once it is staged.
                return Stream::NULL.synchronize();
            }
            from.copy_to(self.start.as_raw(), self.bytes);
        }
        note_host_access(self, true);
        Ok(())
    }
}

pub fn free_device_memory() -> Result<usize> {
    // SAFETY: it writes two live variables.
    output(|free| unsafe { hipMemGetInfo(free, &mut 0) })
}

impl Array {
    /// `extent` counts elements, each an unsigned number of `element_bytes`.
    pub fn new(element_bytes: usize, extent: Extent) -> Result<Self> {
        let format =
            ChannelFormat { x: 8 * element_bytes as i32, f: ChannelKind::Unsigned, ..ChannelFormat::default() };
        // SAFETY: both pointers are to live variables.
        output(|array| unsafe { hipMalloc3DArray(array, &format, extent, 0) })
    }
}
