//! Batches of engine copies. Each operation waits for the batch's dependencies, and for no other operation.

use crate::copy::{engine_agent, submit};
use crate::signal::Signal;
use crate::*;

const LINEAR: u16 = 0;
const BROADCAST: u16 = 1;
const SWAP: u16 = 2;

/// `hsa_amd_memory_copy_op_t`. With `entries`, the fields that differ among them are the addresses of lists.
#[repr(C)]
#[derive(Default)]
struct Operation {
    version: u16,
    kind: u16,
    entries: u16,
    completion: Option<&'static Signal>,
    src: usize,
    src_agent: u64,
    dst_agent: u64,
    dst: usize,
    bytes: usize,
    /// Of a single swap, which otherwise moves `bytes` bytes each way.
    dst_bytes: usize,
    /// A word to wait for beforehand, and one to write afterwards.
    conditions: [u64; 8],
}

struct Entry {
    dst: usize,
    dst_agent: u64,
    src: usize,
    bytes: usize,
}

impl Operation {
    fn is_emulated(&self) -> bool {
        let is_lopsided = self.kind == SWAP && self.entries == 0 && self.bytes != self.dst_bytes;
        self.version == 1 && self.kind <= SWAP && self.conditions == [0; 8] && !is_lopsided
    }

    /// # Safety
    /// Each list has `entries` items.
    unsafe fn entries(&self) -> Vec<Entry> {
        let entry = |index: usize| {
            let item = |field: usize| match self.entries {
                0 => field,
                // SAFETY: the caller vouches for the lists, and every item has eight bytes.
                _ => unsafe { *(field as *const usize).add(index) },
            };
            let (src, bytes) =
                if self.kind == BROADCAST { (self.src, self.bytes) } else { (item(self.src), item(self.bytes)) };
            Entry { dst: item(self.dst), dst_agent: item(self.dst_agent as usize) as u64, src, bytes }
        };
        (0..self.entries.max(1).into()).map(entry).collect()
    }
}

impl Entry {
    fn run(&self, kind: u16) -> Result<(), String> {
        let displaced = if kind == SWAP { memory::read(self.dst, self.bytes)? } else { Vec::new() };
        memory::copy(self.dst, self.src, self.bytes)?;
        memory::fill(self.src, &displaced, 1)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_memory_async_batch_copy(
    operations: *const Operation,
    operation_count: u32,
    count: u32,
    dependencies: *const &'static Signal,
) -> Status {
    // SAFETY: HSA's caller passes that many operations.
    let operations = unsafe { list(operations, operation_count as usize) };
    if let Some(Operation { version, kind, .. }) = operations.iter().find(|operation| !operation.is_emulated()) {
        fatal_gap(&format!("this form of hsa_amd_memory_async_batch_copy, of version {version} and type {kind}"));
    }
    iterate(operations, |operation| {
        // SAFETY: HSA's caller passes whole lists, and `count` signals.
        unsafe {
            let (entries, kind) = (operation.entries(), operation.kind);
            let agent = engine_agent(entries[0].dst_agent, operation.src_agent);
            let work = move || entries.iter().try_for_each(|entry| entry.run(kind));
            submit(agent, count, dependencies, operation.completion, work)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GPU: u64 = 7;

    fn buffers<const N: usize>() -> [usize; N] {
        std::array::from_fn(|index| {
            let address = memory::allocate(GPU, 8).unwrap();
            memory::fill(address, &[index as u8], 8).unwrap();
            address
        })
    }

    #[test]
    fn the_layout_is_that_of_the_header() {
        let offsets = [std::mem::offset_of!(Operation, dst), std::mem::offset_of!(Operation, conditions)];
        assert_eq!((offsets, size_of::<Operation>()), ([40, 64], 128));
    }

    #[test]
    fn each_operation_waits_for_the_dependencies_copies_its_entries_and_completes_once() {
        let all = buffers::<10>();
        let (gate, done) = (Signal::create(1), Signal::create(4));
        let (sources, sizes, agents) = ([all[1], all[2]], [1usize, 2], [GPU; 2]);
        let at = |list: &[usize]| list.as_ptr() as usize;
        let single = |kind, dst, src, bytes| {
            let (src_agent, dst_agent, completion) = (GPU, GPU, Some(done));
            Operation { version: 1, kind, dst, src, bytes, src_agent, dst_agent, completion, ..Operation::default() }
        };
        let several = |operation| Operation { entries: 2, dst_agent: agents.as_ptr() as u64, ..operation };
        let operations = [
            single(LINEAR, all[3], all[0], 3),
            several(single(LINEAR, at(&all[4..]), at(&sources), at(&sizes))),
            several(single(BROADCAST, at(&all[6..]), all[1], 2)),
            Operation { dst_bytes: 1, ..single(SWAP, all[8], all[9], 1) },
        ];
        // SAFETY: there are four operations with whole lists, and one dependency.
        assert_eq!(unsafe { hsa_amd_memory_async_batch_copy(operations.as_ptr(), 4, 1, &gate) }, SUCCESS);
        std::thread::sleep(std::time::Duration::from_millis(20));
        assert_eq!(done.wait(|_| true), 4);
        gate.add(-1);
        assert_eq!(done.wait(|value| value <= 0), 0);
        let found: Vec<_> = all[3..].iter().map(|&address| memory::read(address, 3).unwrap()).collect();
        assert_eq!(found, [[0, 0, 0], [1, 4, 4], [2, 2, 5], [1, 1, 6], [1, 1, 7], [9, 8, 8], [8, 9, 9]]);
    }
}
