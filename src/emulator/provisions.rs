//! What the runtime must have set up before a kernel runs. A twin needs none of it, so it is checked here.

use crate::memory;
use crate::packet::Dispatch;
use crate::twins::{Launch, little_endian};

/// The start of the heap's records, which the allocator takes to be zero at first.
const HEAP_RECORDS: usize = 4096;
/// `HostcallBuffer` starts with the addresses of its headers, its payloads and its doorbell.
const HOSTCALL_ADDRESSES: usize = 3;

/// The packet must give each block and each thread the memory that the kernel's descriptor asks for.
pub fn check_room(packet: &Dispatch, shared_bytes: usize, private_bytes: usize) -> Result<(), String> {
    for (sort, given, wanted) in
        [("shared", packet.group_segment_bytes, shared_bytes), ("private", packet.private_segment_bytes, private_bytes)]
    {
        if (given as usize) < wanted {
            return Err(format!("the packet gives {given} bytes of {sort} memory, where the code uses {wanted}"));
        }
    }
    Ok(())
}

/// It goes by the kernel's name, since a compiler may also declare hidden arguments that the code never reads.
pub fn check_services(kernel: &str, hidden: impl Fn(&str) -> Option<usize>) -> Result<(), String> {
    let check_host_calls = || hidden("hidden_hostcall_buffer").map_or(Ok(()), check_hostcall_buffer);
    match kernel {
        // The allocator calls the host when it needs more memory.
        "cts_allocate" => hidden("hidden_heap_v1").map_or(Ok(()), check_heap).and_then(|()| check_host_calls()),
        "cts_print" => check_host_calls(),
        _ => Ok(()),
    }
}

/// The twin of the library's `initHeap`.
pub fn clear_heap(launch: &Launch) -> Result<(), String> {
    memory::fill(launch.argument(0, 8), &[0], launch.argument(16, 4))
}

fn check_heap(heap: usize) -> Result<(), String> {
    let records = memory::read(heap, HEAP_RECORDS).map_err(|problem| format!("{problem}, the device heap"))?;
    records.iter().all(|&byte| byte == 0).then_some(()).ok_or("the device heap has not been initialized".into())
}

fn check_hostcall_buffer(buffer: usize) -> Result<(), String> {
    let start = memory::read(buffer, 8 * HOSTCALL_ADDRESSES);
    let start = start.map_err(|problem| format!("{problem}, the buffer for host calls"))?;
    let is_ready = start.chunks(8).all(|address| little_endian(address) != 0);
    is_ready.then_some(()).ok_or("the buffer for host calls has not been initialized".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::executable::tests::with_launch;

    const GPU: u64 = 7;

    fn check(kernel: &str, kind: &str, address: usize) -> Result<(), String> {
        check_services(kernel, |wanted| (wanted == kind).then_some(address))
    }

    #[test]
    fn a_kernel_that_allocates_needs_a_heap_that_has_been_cleared() {
        let heap = memory::allocate(GPU, HEAP_RECORDS).unwrap();
        assert!(check("cts_allocate", "hidden_heap_v1", 0).unwrap_err().ends_with("the device heap"));
        assert!(check("cts_allocate", "hidden_heap_v1", heap).unwrap_err().ends_with("not been initialized"));
        assert_eq!(check("cts_nothing", "hidden_heap_v1", heap), Ok(()));
        with_launch([256, 1, 1], &[heap, 0, HEAP_RECORDS].map(usize::to_le_bytes).concat(), clear_heap).unwrap();
        assert_eq!(check("cts_allocate", "hidden_heap_v1", heap), Ok(()));
        memory::free(heap);
    }

    #[test]
    fn a_kernel_that_prints_needs_a_buffer_with_a_doorbell() {
        let buffer = memory::allocate(GPU, 64).unwrap();
        assert!(check("cts_print", "hidden_hostcall_buffer", 0).is_err());
        assert_eq!(check("cts_print", "hidden_hostcall_buffer", buffer), Ok(()));
        memory::fill(buffer + 16, &[0], 8).unwrap();
        assert!(check("cts_print", "hidden_hostcall_buffer", buffer).unwrap_err().ends_with("not been initialized"));
        memory::free(buffer);
    }

    #[test]
    fn a_packet_must_give_the_memory_that_the_code_uses() {
        // SAFETY: a packet is all integers.
        let mut packet: Dispatch = unsafe { std::mem::zeroed() };
        (packet.group_segment_bytes, packet.private_segment_bytes) = (256, 1024);
        let fits = |shared, private| check_room(&packet, shared, private).is_ok();
        assert_eq!([fits(256, 1024), fits(257, 0), fits(0, 1025)], [true, false, false]);
    }
}
