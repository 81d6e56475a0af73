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
extern "C" fn hsa_amd_vmem_get_access(address: usize, permissions: Out<u32>, _agent: u64) -> Status {
    const READ_WRITE: u32 = 3;
    memory::resolve(address, 1).map_or(INVALID_ARGUMENT, |_| give(permissions, READ_WRITE))
}
