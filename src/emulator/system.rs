//! What machine is emulated, and HSA's system-wide queries.

use std::ffi::{CStr, c_char};
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

use crate::architecture::{ARCHITECTURES, Architecture};
use crate::*;

pub struct Machine {
    pub gpus: u64,
    pub architecture: &'static Architecture,
}

impl Machine {
    fn new(gpus: u32, architecture: &[u8]) -> Option<Self> {
        let architecture = ARCHITECTURES.iter().find(|known| known.name.as_bytes() == architecture)?;
        (1..=8).contains(&gpus).then_some(Self { gpus: gpus.into(), architecture })
    }
}

/// Streams that share a queue have an order by accident, and which of them do depends on all that the process has done.
/// So the library may have many queues, unless the user has chosen a number. It reads that before it first calls us.
#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOADING: extern "C" fn() = {
    extern "C" fn allow_many_queues() {
        if std::env::var_os("GPU_MAX_HW_QUEUES").is_none() {
            // SAFETY: while the stand-in loads, no other thread uses the environment.
            unsafe { std::env::set_var("GPU_MAX_HW_QUEUES", "32") };
        }
    }
    allow_many_queues
};

static MACHINE: OnceLock<Machine> = OnceLock::new();

pub fn machine() -> &'static Machine {
    MACHINE.get_or_init(|| from_the_environment().unwrap_or_else(|| fault("it was used before it was configured")))
}

/// In a probed program nothing calls [`hip_graph_cts_emulate`].
fn from_the_environment() -> Option<Machine> {
    let setting = std::env::var("HIP_GRAPH_CTS_EMULATE").ok()?;
    let (gpus, architecture) = setting.split_once(',')?;
    Machine::new(gpus.parse().ok()?, architecture.as_bytes())
}

pub const TICKS_PER_SECOND: u64 = 1_000_000_000;

pub fn timestamp() -> u64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    // Zero means "no time" to the runtime.
    EPOCH.elapsed().as_nanos() as u64 + TICKS_PER_SECOND
}

/// Chooses the machine, once, before the HIP library loads. Returns whether it can be emulated.
#[unsafe(no_mangle)]
unsafe extern "C" fn hip_graph_cts_emulate(gpus: u32, architecture: *const c_char) -> bool {
    // SAFETY: the caller passes a C string.
    let name = unsafe { CStr::from_ptr(architecture) }.to_bytes();
    Machine::new(gpus, name).is_some_and(|machine| MACHINE.set(machine).is_ok())
}

#[unsafe(no_mangle)]
extern "C" fn hsa_status_string(_status: Status, text: Out<*const c_char>) -> Status {
    give(text, c"an error on the emulated device".as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn hsa_system_get_info(attribute: u32, answer: Answer) -> Status {
    const TIMESTAMP: u32 = 2;
    const TIMESTAMP_FREQUENCY: u32 = 3;
    const SVM_SUPPORTED: u32 = 0x201;
    const SVM_ACCESSIBLE_BY_DEFAULT: u32 = 0x202;
    const VIRTUAL_MEMORY_SUPPORTED: u32 = 0x205;
    const FABRIC_HANDLES_SUPPORTED: u32 = 0x209;
    match attribute {
        TIMESTAMP => answer.give(timestamp()),
        TIMESTAMP_FREQUENCY => answer.give(TICKS_PER_SECOND),
        SVM_SUPPORTED | SVM_ACCESSIBLE_BY_DEFAULT | FABRIC_HANDLES_SUPPORTED => answer.give(false),
        VIRTUAL_MEMORY_SUPPORTED => answer.give(true),
        _ => INVALID_ARGUMENT,
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_system_get_major_extension_table(
    extension: u16,
    _version: u16,
    _size: usize,
    table: Answer,
) -> Status {
    const LOADER: u16 = 0x201;
    extern "C" fn query_host_address(address: usize, host: Out<*mut u8>) -> Status {
        memory::resolve(address, 1).map_or(INVALID_ARGUMENT, |found| give(host, found))
    }
    // It is the table's first entry, and the only one that HIP uses.
    if extension == LOADER { table.give(query_host_address as *const ()) } else { ERROR }
}
