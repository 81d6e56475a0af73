//! What the device can reach, and where it really lies.
//!
//! A device address is a reserved range that faults when the host touches it; its bytes lie elsewhere. A GPU
//! reaches its own allocations, and whatever else it has been given access to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Once, RwLock};

use crate::access::{Access, READ_WRITE, WRITE};
use crate::agent::{CPU, POOL_BYTES};
use crate::order::Touch;
use crate::pages::Pages;
use crate::twins::Mode;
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
    access: Access,
    is_coarse: bool,
    origin: Origin,
}

enum Origin {
    /// It fills its block of ROCr's allocator, or is a fragment of one.
    Pool {
        is_fragment: bool,
        _reservation: Option<Pages>,
    },
    Mapping,
}

struct Lock {
    addresses: Range<usize>,
    access: Access,
    is_coarse: bool,
}

/// ROCr cuts device allocations out of blocks of this size.
const DEVICE_BLOCK: usize = 2 << 20;

static REGIONS: RwLock<BTreeMap<usize, Region>> = RwLock::new(BTreeMap::new());
static LOCKED: Mutex<Vec<Lock>> = Mutex::new(Vec::new());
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
        order::forget(self.pages.start..self.pages.start + self.pages.bytes, self.owner == CPU);
    }
}

pub fn allocate(owner: u64, bytes: usize) -> Option<usize> {
    allocate_with_grain(owner, bytes, owner != CPU)
}

pub fn allocate_with_grain(owner: u64, bytes: usize, is_coarse: bool) -> Option<usize> {
    let storage = Storage::new(owner, bytes)?;
    let reservation = if owner == CPU { None } else { Some(Pages::new(bytes, false)?) };
    let address = reservation.as_ref().unwrap_or(&storage.pages).start;
    let is_fragment = !bytes.is_multiple_of(if owner == CPU { pages::SIZE } else { DEVICE_BLOCK });
    let (access, origin) = (Access::full(&[owner]), Origin::Pool { is_fragment, _reservation: reservation });
    REGIONS
        .write()
        .unwrap()
        .insert(address, Region { bytes: storage.size(), storage, offset: 0, access, is_coarse, origin });
    Some(address)
}

/// Puts part of `storage` behind addresses that the caller has reserved. No GPU has access yet, not even its owner.
pub fn map(address: usize, bytes: usize, storage: Arc<Storage>, offset: usize) {
    let is_coarse = storage.owner != CPU;
    let region = Region { bytes, storage, offset, access: Access::default(), is_coarse, origin: Origin::Mapping };
    REGIONS.write().unwrap().insert(address, region);
}

/// The mapping that holds `address`, and who has access to it.
pub fn mapping(address: usize) -> Option<(Range<usize>, Access)> {
    let regions = REGIONS.read().unwrap();
    let (start, region) = containing(&regions, address)?;
    matches!(region.origin, Origin::Mapping).then_some((start..start + region.bytes, region.access))
}

/// The mapping that holds `address`, and those that follow it without a gap.
pub fn mappings_from(address: usize) -> impl Iterator<Item = Range<usize>> {
    let addresses = |address| mapping(address).map(|(addresses, _)| addresses);
    std::iter::successors(addresses(address), move |previous| addresses(previous.end))
}

pub fn change_access(start: usize, change: impl FnOnce(Access) -> Access) {
    REGIONS.write().unwrap().entry(start).and_modify(|region| region.access = change(region.access));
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

/// Where this thread's agent finds `bytes` bytes at `address`.
pub fn resolve(address: usize, bytes: usize) -> Result<*mut u8, String> {
    locate(address, bytes, Mode::Read).map(|touch| touch.bytes.start as *mut u8)
}

/// The same, for work that uses them, which the synchronization checker hears of.
pub fn touch(address: usize, bytes: usize, mode: Mode) -> Result<*mut u8, String> {
    let touch = locate(address, bytes, mode)?;
    let start = touch.bytes.start as *mut u8;
    order::touch(touch);
    Ok(start)
}

pub fn locate(address: usize, bytes: usize, mode: Mode) -> Result<Touch, String> {
    let permissions = if matches!(mode, Mode::Write | Mode::Atomic) { WRITE } else { READ_WRITE };
    let end = address.saturating_add(bytes);
    let denied = |owner: u64| {
        let (gpu, owner) = (agent::name(access::working_agent()), agent::name(owner));
        Err(format!("memory fault: {gpu} has not been given access to {bytes} bytes of {owner} at {address:#x}"))
    };
    if let Some((start, region)) = containing(&REGIONS.read().unwrap(), address) {
        if !region.access.allows(permissions) {
            return denied(region.storage.owner);
        }
        if end <= start + region.bytes {
            let found = region.storage.at(region.offset + address - start, bytes) as usize;
            let (is_on_the_host, is_coarse) = (region.storage.owner == CPU, region.is_coarse);
            return Ok(Touch { address, bytes: found..found + bytes, mode, is_on_the_host, is_coarse });
        }
        return Err(format!(
            "memory fault: {bytes} bytes at offset {} of an allocation of {}",
            address - start,
            region.bytes
        ));
    }
    let covers = |Lock { addresses, .. }: &&Lock| {
        addresses.start / pages::SIZE * pages::SIZE <= address && end <= addresses.end.next_multiple_of(pages::SIZE)
    };
    let locked = LOCKED.lock().unwrap();
    let is_coarse = locked.iter().filter(covers).all(|lock| lock.is_coarse);
    match locked.iter().filter(covers).map(|lock| lock.access).reduce(Access::and) {
        Some(access) if access.allows(permissions) => {
            Ok(Touch { is_coarse, ..Touch::of_the_host(address, bytes, mode) })
        }
        Some(_) => denied(CPU),
        None => Err(format!("memory fault: the device cannot reach {bytes} bytes at {address:#x}")),
    }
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
        unsafe { touch(dst, bytes, Mode::Write)?.copy_from(touch(src, bytes, Mode::Read)?, bytes) };
    }
    Ok(())
}

pub fn read(address: usize, bytes: usize) -> Result<Vec<u8>, String> {
    // SAFETY: the range has just been resolved.
    Ok(unsafe { std::slice::from_raw_parts(touch(address, bytes, Mode::Read)?, bytes) }.to_vec())
}

/// Writes `pattern` `times` times over.
pub fn fill(address: usize, pattern: &[u8], times: usize) -> Result<(), String> {
    let bytes = pattern.repeat(times);
    if !bytes.is_empty() {
        // SAFETY: the range has just been resolved.
        unsafe { touch(address, bytes.len(), Mode::Write)?.copy_from(bytes.as_ptr(), bytes.len()) };
    }
    Ok(())
}

pub fn lock(addresses: Range<usize>, access: Access, is_coarse: bool) {
    LOCKED.lock().unwrap().push(Lock { addresses, access, is_coarse });
}

/// As in ROCr's `Runtime::AllowAccess`, the list replaces an allocation's agents, but only adds to those of a fragment
/// or of a mapping.
#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_agents_allow_access(
    count: u32,
    agents: *const u64,
    _flags: usize,
    start: usize,
) -> Status {
    if count == 0 || start == 0 {
        return INVALID_ARGUMENT;
    }
    // SAFETY: HSA's caller passes `count` agents.
    let listed = Access::full(unsafe { list(agents, count as usize) });
    if let Some(Region { origin: Origin::Pool { is_fragment, .. }, access, storage, .. }) =
        REGIONS.write().unwrap().get_mut(&start)
    {
        *access = listed.and(if *is_fragment { *access } else { Access::full(&[storage.owner]) });
        return SUCCESS;
    }
    let changed = mappings_from(start).map(|mapping| change_access(mapping.start, |access| access.and(listed)));
    changed.last().map_or(INVALID_ALLOCATION, |()| SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_pool_allocate(pool: u64, bytes: usize, _flags: u32, address: Out<usize>) -> Status {
    allocate_with_grain(agent::owner(pool), bytes, agent::is_coarse(pool))
        .map_or(OUT_OF_RESOURCES, |start| give(address, start))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_pool_free(address: usize) -> Status {
    if address == 0 || free(address) { SUCCESS } else { INVALID_ARGUMENT }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_memory_lock_to_pool(
    host: usize,
    bytes: usize,
    agents: *const u64,
    count: u32,
    pool: u64,
    _flags: u32,
    address: Out<usize>,
) -> Status {
    // SAFETY: HSA's caller passes `count` agents.
    let agents = unsafe { list(agents, count as usize) };
    lock(
        host..host + bytes,
        if agents.is_empty() { Access::EVERYONE } else { Access::full(agents) },
        agent::is_coarse(pool),
    );
    give(address, host)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_unlock(host: usize) -> Status {
    // The call does not say which of several locks at one address it means. The smallest goes, and its agents stay.
    let mut locked = LOCKED.lock().unwrap();
    let here = (0..locked.len()).filter(|&index| locked[index].addresses.start == host);
    let Some(smallest) = here.min_by_key(|&index| locked[index].addresses.end) else { return INVALID_ARGUMENT };
    let gone = locked.swap_remove(smallest);
    for lock in locked.iter_mut().filter(|lock| lock.addresses.start == host) {
        lock.access = lock.access.and(gone.access);
    }
    order::forget(gone.addresses, true);
    SUCCESS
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
        lock(start..start + 64, Access::EVERYONE, false);
        assert!(resolve(start, 64).is_ok());
        hsa_amd_memory_unlock(start);
        assert!(resolve(start, 64).is_err());
    }

    /// Which of the first three GPUs reach `address`.
    fn reached_by(address: usize) -> Vec<u64> {
        (2..5).filter(|&gpu| access::on(gpu, || resolve(address, 1).is_ok())).collect()
    }

    fn allow(gpu: u64, address: usize) -> Status {
        // SAFETY: the list has one agent.
        unsafe { hsa_amd_agents_allow_access(1, &gpu, 0, address) }
    }

    #[test]
    fn a_list_of_agents_replaces_those_of_a_whole_block_and_adds_to_those_of_a_fragment() {
        let table: [(u64, usize, &[u64], &[u64]); 4] = [
            (2, DEVICE_BLOCK, &[2], &[2, 4]),
            (2, pages::SIZE, &[2], &[2, 3, 4]),
            (CPU, pages::SIZE, &[], &[4]),
            (CPU, 100, &[], &[3, 4]),
        ];
        for (owner, bytes, at_first, at_last) in table {
            let address = allocate(owner, bytes).unwrap();
            assert_eq!(allow(3, address + 8), INVALID_ALLOCATION);
            assert_eq!(reached_by(address), at_first);
            assert_eq!([allow(3, address), allow(4, address)], [SUCCESS; 2]);
            assert_eq!(reached_by(address), at_last);
        }
    }

    #[test]
    fn a_fault_names_the_gpu_and_the_owner() {
        let address = allocate(2, 8).unwrap();
        let problem = access::on(3, || read(address, 4)).unwrap_err();
        assert!(problem.contains("GPU 1 has not been given access to 4 bytes of GPU 0"), "{problem}");
    }

    #[test]
    fn locked_memory_is_open_to_the_agents_of_its_locks_until_the_last_one_goes() {
        let host = Pages::new(64, true).unwrap();
        lock(host.start..host.start + 64, Access::full(&[2]), false);
        assert_eq!(reached_by(host.start), [2]);
        lock(host.start..host.start + 64, Access::full(&[4]), false);
        hsa_amd_memory_unlock(host.start);
        assert_eq!(reached_by(host.start), [2, 4]);
        hsa_amd_memory_unlock(host.start);
        assert_eq!(reached_by(host.start), []);
    }

    #[test]
    fn a_full_device_refuses_until_memory_is_freed() {
        let address = allocate(4, POOL_BYTES).unwrap();
        assert_eq!(allocate(4, 1), None);
        assert!(free(address));
        assert_eq!(used(4), 0);
    }
}
