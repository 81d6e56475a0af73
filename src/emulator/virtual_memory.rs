//! Reserved addresses and the storage mapped behind them. Graph allocation nodes are built on these.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::memory::Storage;
use crate::pages::Pages;
use crate::*;

static RESERVATIONS: Mutex<BTreeMap<usize, Pages>> = Mutex::new(BTreeMap::new());

static HANDLES: Mutex<BTreeMap<usize, Arc<Storage>>> = Mutex::new(BTreeMap::new());

/// HIP enters `handle..handle + size` in its map of pointers, where addresses that it has freed may linger. So handles
/// lie above every address, as the real driver's do.
static NEXT_HANDLE: AtomicUsize = AtomicUsize::new(1 << 47);

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_address_reserve(address: Out<usize>, bytes: usize, hint: u64, flags: u64) -> Status {
    hsa_amd_vmem_address_reserve_align(address, bytes, hint, 0, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_address_reserve_align(
    address: Out<usize>,
    bytes: usize,
    _hint: u64,
    alignment: usize,
    _flags: u64,
) -> Status {
    let Some(pages) = Pages::new(bytes.saturating_add(alignment), false) else { return OUT_OF_RESOURCES };
    let start = pages.start.next_multiple_of(alignment.max(1));
    RESERVATIONS.lock().unwrap().insert(start, pages);
    give(address, start)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_address_free(address: usize, bytes: usize) -> Status {
    memory::unmap(address..address + bytes);
    RESERVATIONS.lock().unwrap().remove(&address).map_or(INVALID_ARGUMENT, |_| SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_handle_create(
    pool: u64,
    bytes: usize,
    _kind: u32,
    _flags: u64,
    handle: Out<usize>,
) -> Status {
    let Some(storage) = Storage::new(agent::owner(pool), bytes) else { return OUT_OF_RESOURCES };
    let start = NEXT_HANDLE.fetch_add(storage.size(), Relaxed);
    HANDLES.lock().unwrap().insert(start, storage);
    give(handle, start)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_handle_release(handle: usize) -> Status {
    HANDLES.lock().unwrap().remove(&handle).map_or(INVALID_ARGUMENT, |_| SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_map(address: usize, bytes: usize, offset: usize, handle: usize, _flags: u64) -> Status {
    match HANDLES.lock().unwrap().get(&handle) {
        Some(storage) if offset.saturating_add(bytes) <= storage.size() => {
            memory::map(address, bytes, storage.clone(), offset);
            SUCCESS
        }
        _ => INVALID_ARGUMENT,
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_unmap(address: usize, bytes: usize) -> Status {
    if memory::unmap(address..address + bytes) { SUCCESS } else { INVALID_ARGUMENT }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_vmem_get_access(address: usize, permission: Out<u32>, agent: u64) -> Status {
    memory::mapping(address).map_or(INVALID_ALLOCATION, |(_, access)| give(permission, access.of(agent)))
}

#[repr(C)]
struct Grant {
    permission: u32,
    agent: u64,
}

/// Access is set for whole mappings, and the range must start with one and have no gap.
#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_vmem_set_access(
    address: usize,
    bytes: usize,
    grants: *const Grant,
    count: usize,
) -> Status {
    // SAFETY: HSA's caller passes `count` grants.
    let (grants, end) = (unsafe { list(grants, count) }, address + bytes);
    let mappings: Vec<_> = memory::mappings_from(address).take_while(|mapping| mapping.start < end).collect();
    if mappings.first().is_none_or(|first| first.start != address) || mappings.iter().all(|mapping| mapping.end < end) {
        return INVALID_ALLOCATION;
    }
    for mapping in mappings {
        for grant in grants {
            memory::change_access(mapping.start, |access| access.with(grant.agent, grant.permission));
        }
    }
    SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::access::{NONE, READ, READ_WRITE, on};

    #[test]
    fn a_mapping_is_closed_even_to_its_owner_until_access_is_set() {
        let reserved = Pages::new(3 * pages::SIZE, false).unwrap();
        let [first, second] = [0, 1].map(|page| reserved.start + page * pages::SIZE);
        for address in [first, second] {
            memory::map(address, pages::SIZE, Storage::new(8, pages::SIZE).unwrap(), 0);
        }
        // SAFETY: there is one grant.
        let set = |address, bytes, agent, permission| unsafe {
            hsa_amd_vmem_set_access(address, bytes, &Grant { permission, agent }, 1)
        };
        let can = |gpu| on(gpu, || [memory::read(second, 1).is_ok(), memory::fill(second, &[1], 1).is_ok()]);

        assert_eq!(set(first + 8, 8, 8, READ_WRITE), INVALID_ALLOCATION);
        assert_eq!(set(first, 3 * pages::SIZE, 8, READ_WRITE), INVALID_ALLOCATION);
        assert_eq!(can(8), [false, false]);
        assert_eq!([set(first, 2 * pages::SIZE, 8, READ_WRITE), set(second, 1, 9, READ)], [SUCCESS; 2]);
        assert_eq!([can(8), can(9)], [[true, true], [true, false]]);
        set(second, pages::SIZE, 8, NONE);
        assert_eq!([can(8), can(9)], [[false, false], [true, false]]);
        assert!(memory::unmap(first..second + 1));
    }
}
