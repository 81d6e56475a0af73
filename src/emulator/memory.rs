//! What the device can reach, and where it really lies.
//!
//! A device address is a reserved range that faults when the host touches it; its bytes lie elsewhere. The device
//! reaches those, the host's pools and locked host memory, and nothing else.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Once, RwLock};

use crate::agent::{CPU, POOL_BYTES};
use crate::pages::Pages;
use crate::*;

/// New device memory is filled with garbage a piece at a time, when first used, so that size costs nothing.
const PIECE: usize = 64 << 10;

/// The bytes behind an allocation.
pub struct Storage {
    pages: Pages,
    owner: u64,
    dirtied: Vec<Once>,
}

struct Region {
    bytes: usize,
    storage: Arc<Storage>,
    offset: usize,
    /// The device address range, when the region owns it.
    _reservation: Option<Pages>,
}

static REGIONS: RwLock<BTreeMap<usize, Region>> = RwLock::new(BTreeMap::new());
static LOCKED: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());
static USED: [AtomicUsize; 10] = [const { AtomicUsize::new(0) }; 10];

pub fn used(agent: u64) -> usize {
    USED[agent as usize].load(Relaxed)
}

impl Storage {
    pub fn new(owner: u64, bytes: usize) -> Option<Arc<Self>> {
        let pages = Pages::new(bytes, true)?;
        let charge = |used: usize| used.checked_add(pages.bytes).filter(|&total| total <= POOL_BYTES);
        USED[owner as usize].fetch_update(Relaxed, Relaxed, charge).ok()?;
        let dirtied = (0..pages.bytes.div_ceil(PIECE)).map(|_| Once::new()).collect();
        Some(Arc::new(Self { pages, owner, dirtied }))
    }

    pub fn size(&self) -> usize {
        self.pages.bytes
    }

    fn at(&self, offset: usize, bytes: usize) -> *mut u8 {
        // The host's pools come zeroed from the kernel on a real machine too.
        if self.owner != CPU {
            for piece in offset / PIECE..(offset + bytes).div_ceil(PIECE) {
                self.dirtied[piece].call_once(|| {
                    let length = PIECE.min(self.pages.bytes - piece * PIECE);
                    // SAFETY: the piece lies inside the mapping, and nobody has been given its address yet.
                    unsafe { ((self.pages.start + piece * PIECE) as *mut u8).write_bytes(0xCD, length) };
                });
            }
        }
        (self.pages.start + offset) as *mut u8
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        USED[self.owner as usize].fetch_sub(self.pages.bytes, Relaxed);
    }
}

pub fn allocate(owner: u64, bytes: usize) -> Option<usize> {
    let storage = Storage::new(owner, bytes)?;
    let reservation = if owner == CPU { None } else { Some(Pages::new(bytes, false)?) };
    let address = reservation.as_ref().unwrap_or(&storage.pages).start;
    REGIONS
        .write()
        .unwrap()
        .insert(address, Region { bytes: storage.size(), storage, offset: 0, _reservation: reservation });
    Some(address)
}

/// Puts part of `storage` behind addresses that the caller has reserved.
pub fn map(address: usize, bytes: usize, storage: Arc<Storage>, offset: usize) {
    REGIONS.write().unwrap().insert(address, Region { bytes, storage, offset, _reservation: None });
}

pub fn unmap(addresses: Range<usize>) -> bool {
    REGIONS.write().unwrap().extract_if(addresses, |_, _| true).count() > 0
}

pub fn free(address: usize) -> bool {
    unmap(address..address + 1)
}

fn containing(regions: &BTreeMap<usize, Region>, address: usize) -> Option<(usize, &Region)> {
    let (&start, region) = regions.range(..=address).next_back()?;
    (address - start < region.bytes).then_some((start, region))
}

/// Where the device finds `bytes` bytes at `address`.
pub fn resolve(address: usize, bytes: usize) -> Result<*mut u8, String> {
    let end = address.saturating_add(bytes);
    if let Some((start, region)) = containing(&REGIONS.read().unwrap(), address) {
        if end <= start + region.bytes {
            return Ok(region.storage.at(region.offset + address - start, bytes));
        }
        return Err(format!(
            "memory fault: {bytes} bytes at offset {} of an allocation of {}",
            address - start,
            region.bytes
        ));
    }
    let covers = |locked: &Range<usize>| {
        locked.start / pages::SIZE * pages::SIZE <= address && end <= locked.end.next_multiple_of(pages::SIZE)
    };
    if LOCKED.lock().unwrap().iter().any(covers) {
        return Ok(address as *mut u8);
    }
    Err(format!("memory fault: the device cannot reach {bytes} bytes at {address:#x}"))
}

/// Like [`resolve`], for the calls that also accept any host memory.
pub fn resolve_or_host(address: usize, bytes: usize) -> Result<*mut u8, String> {
    let known = containing(&REGIONS.read().unwrap(), address).is_some();
    if known { resolve(address, bytes) } else { Ok(address as *mut u8) }
}

/// Copies between two device addresses.
pub fn copy(dst: usize, src: usize, bytes: usize) -> Result<(), String> {
    if bytes > 0 {
        // SAFETY: both ranges have just been resolved. They may overlap.
        unsafe { resolve(dst, bytes)?.copy_from(resolve(src, bytes)?, bytes) };
    }
    Ok(())
}

pub fn read(address: usize, bytes: usize) -> Result<Vec<u8>, String> {
    // SAFETY: the range has just been resolved.
    Ok(unsafe { std::slice::from_raw_parts(resolve(address, bytes)?, bytes) }.to_vec())
}

/// Writes `pattern` `times` times over.
pub fn fill(address: usize, pattern: &[u8], times: usize) -> Result<(), String> {
    let bytes = pattern.repeat(times);
    if !bytes.is_empty() {
        // SAFETY: the range has just been resolved.
        unsafe { resolve(address, bytes.len())?.copy_from(bytes.as_ptr(), bytes.len()) };
    }
    Ok(())
}

pub fn lock(addresses: Range<usize>) {
    LOCKED.lock().unwrap().push(addresses);
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_pool_allocate(pool: u64, bytes: usize, _flags: u32, address: Out<usize>) -> Status {
    allocate(agent::owner(pool), bytes).map_or(OUT_OF_RESOURCES, |start| give(address, start))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_pool_free(address: usize) -> Status {
    if address == 0 || free(address) { SUCCESS } else { INVALID_ARGUMENT }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_lock_to_pool(
    host: usize,
    bytes: usize,
    _agents: usize,
    _agent_count: i32,
    _pool: u64,
    _flags: u32,
    address: Out<usize>,
) -> Status {
    lock(host..host + bytes);
    give(address, host)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_unlock(host: usize) -> Status {
    // Of several locks at one address the smallest goes, since the call does not say which it means.
    let mut locked = LOCKED.lock().unwrap();
    let smallest =
        (0..locked.len()).filter(|&index| locked[index].start == host).min_by_key(|&index| locked[index].end);
    smallest.map(|index| locked.swap_remove(index)).map_or(INVALID_ARGUMENT, |_| SUCCESS)
}

#[repr(C)]
struct PointerInfo {
    size: u32,
    kind: u32,
    device_base: usize,
    host_base: usize,
    bytes: usize,
    user_data: usize,
    owner: u64,
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_pointer_info(
    address: usize,
    info: &mut PointerInfo,
    _allocator: usize,
    agent_count: Option<Out<u32>>,
    _agents: usize,
) -> Status {
    const UNKNOWN: u32 = 0;
    const ALLOCATED: u32 = 1;
    info.kind = UNKNOWN;
    if let Some((start, region)) = containing(&REGIONS.read().unwrap(), address) {
        let (bytes, owner) = (region.bytes, region.storage.owner);
        *info =
            PointerInfo { kind: ALLOCATED, device_base: start, host_base: start, bytes, user_data: 0, owner, ..*info };
    }
    agent_count.map_or(SUCCESS, |count| give(count, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn device_memory_starts_dirty_and_the_host_cannot_read_it() {
        use std::io::Write;
        let address = allocate(2, 3 * PIECE).unwrap();
        assert_eq!(read(address + PIECE - 2, 4).unwrap(), [0xCD; 4]);
        // SAFETY: only the kernel reads it, and reports the fault that a load would die of.
        let bytes = unsafe { std::slice::from_raw_parts(address as *const u8, 1) };
        let (_reader, mut writer) = std::io::pipe().unwrap();
        assert_eq!(writer.write(bytes).unwrap_err().raw_os_error(), Some(14));
    }

    #[test]
    fn the_device_reaches_only_what_is_allocated_or_locked() {
        let address = allocate(3, 4096).unwrap();
        assert!(resolve(address + 4095, 1).is_ok());
        assert!(resolve(address + 4095, 2).unwrap_err().contains("offset 4095"));

        let host = [0u8; 64];
        let start = host.as_ptr() as usize;
        assert!(resolve(start, 64).is_err());
        lock(start..start + 64);
        assert!(resolve(start, 64).is_ok());
        hsa_amd_memory_unlock(start);
        assert!(resolve(start, 64).is_err());
    }

    #[test]
    fn a_full_device_refuses_until_memory_is_freed() {
        let address = allocate(4, POOL_BYTES).unwrap();
        assert_eq!(allocate(4, 1), None);
        assert!(free(address));
        assert_eq!(used(4), 0);
    }
}
