//! The agents, one CPU and some GPUs, and their memory pools.

use std::ffi::c_void;
use std::sync::atomic::AtomicU32;

use crate::architecture::Architecture;
use crate::system::{TICKS_PER_SECOND, machine};
use crate::*;

/// The GPUs' handles follow it.
pub const CPU: u64 = 1;
pub const POOL_BYTES: usize = 4 << 30;

type Visitor = extern "C" fn(u64, *mut c_void) -> Status;

/// A pool's handle is its agent's, times 16, plus its kind.
const FINE: u64 = 1;
const KERNEL_ARGUMENTS: u64 = 2;
const COARSE: u64 = 3;
const GROUP: u64 = 4;

pub fn name(agent: u64) -> String {
    if agent == CPU { "the host".into() } else { format!("GPU {}", agent - CPU - 1) }
}

pub fn is_coarse(pool: u64) -> bool {
    pool % 16 == COARSE
}

pub fn owner(pool: u64) -> u64 {
    pool / 16
}

#[unsafe(no_mangle)]
extern "C" fn hsa_iterate_agents(visit: Visitor, data: *mut c_void) -> Status {
    iterate(CPU..=CPU + machine().gpus, |agent| visit(agent, data))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_agent_iterate_isas(_agent: u64, visit: Visitor, data: *mut c_void) -> Status {
    visit(1, data)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_isa_get_info_alt(_isa: u64, attribute: u32, answer: Answer) -> Status {
    let architecture = machine().architecture;
    let name = format!("amdgcn-amd-amdhsa--{}{}", architecture.name, architecture.features);
    match attribute {
        0 => answer.give(name.len() as u32 + 1),
        1 => answer.give_text(&name),
        _ => INVALID_ARGUMENT,
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_agent_get_info(agent: u64, attribute: u32, answer: Answer) -> Status {
    describe(machine().architecture, agent, attribute, answer)
}

fn describe(architecture: &Architecture, agent: u64, attribute: u32, answer: Answer) -> Status {
    static FLUSH_REGISTERS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
    // Without images ROCr still names their extension, and gives limits of zero.
    let image_limit = |limit: u32| if architecture.has_images { limit } else { 0 };
    match attribute {
        0 => answer.give_text(architecture.name),
        4 => answer.give(0u32), // the base profile
        6 => answer.give(architecture.wavefront),
        7 => answer.give([1024u16; 3]),                      // work-group extents
        8 => answer.give(1024u32),                           // work-group size
        9 => answer.give([i32::MAX as u32, 65_535, 65_535]), // grid extents
        14 => answer.give(131_072u32),                       // queue size
        17 => answer.give(u32::from(agent != CPU)),          // device type
        18 => answer.give([16_384u32; 4]),                   // cache sizes
        20 => answer.give(std::array::from_fn::<u8, 128, _>(|byte| if byte == 0 { 2 } else { 0 })), // extensions
        21 | 22 => answer.give(1u16),                        // HSA version
        0x3000 | 0x3001 => answer.give(image_limit(16_384)), // 1D image extents
        0x3002 => answer.give(image_limit(1 << 27)),         // buffer image extent
        0x3003 | 0x3004 => answer.give([16_384; 2].map(image_limit)), // 2D image extents
        0x3007 => answer.give([16_384, 16_384, 8192].map(image_limit)), // 3D image extents
        0x3008 => answer.give(image_limit(8192)),            // image layers
        0x3009..=0x300b => answer.give(image_limit(64)),     // image and sampler handles
        0x300c => answer.give(256u32),                       // image row alignment
        0x300d => answer.give(architecture.has_images),
        0xa000 | 0xa00f | 0xa012 => answer.give(0u32), // chip, PCI domain, revision
        0xa001 | 0xa007 => answer.give(64u32),         // cache line, memory width
        0xa002 | 0xa014 => answer.give(architecture.compute_units), // all of them, and those for cooperative launches
        0xa003 | 0xa008 => answer.give(1000u32),       // clocks in MHz
        0xa004 | 0xa112 => answer.give(agent as u32),  // driver node and id
        0xa006 => answer.give((agent as u32) << 8),    // PCI bus
        0xa009 => answer.give_text("Emulated GPU"),
        0xa00a => answer.give(architecture.waves_per_unit),
        0xa00b => answer.give(architecture.simds_per_unit),
        0xa00c => answer.give(architecture.shader_engines),
        0xa00e => answer.give(FLUSH_REGISTERS.each_ref()),
        0xa010 => answer.give(true), // cooperative queues
        0xa011 => answer.give_text(&format!("GPU-{agent:016x}")),
        0xa013 => answer.give(false), // direct host access
        0xa015 => answer.give(POOL_BYTES.saturating_sub(memory::used(agent))),
        0xa016 => answer.give(TICKS_PER_SECOND),
        0xa10a => answer.give(2u32), // copy engines
        0xa10b => answer.give(0u32), // copy engines between GPUs
        0xa111 => answer.give(architecture.dies),
        0xa114 | 0xa115 => answer.give(0u64), // memory properties, packet extensions
        0xa116 | 0xa117 => answer.give(1u64 << 27), // scratch limits
        0xa119 | 0xa11b => answer.give(false), // emulated PM4, expert scheduling
        // Two identifiers, clusters and prefetching. An older ROCr refuses these too, and the library does without.
        0xa11a | 0xa11c | 0xa121 | 0xa123 => INVALID_ARGUMENT,
        _ => {
            gap(&format!("agent attribute {attribute:#x}"));
            INVALID_ARGUMENT
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_agent_iterate_memory_pools(agent: u64, visit: Visitor, data: *mut c_void) -> Status {
    let kinds = if agent == CPU { [FINE, KERNEL_ARGUMENTS, COARSE] } else { [COARSE, FINE, GROUP] };
    iterate(kinds, |kind| visit(agent * 16 + kind, data))
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_pool_get_info(pool: u64, attribute: u32, answer: Answer) -> Status {
    const SEGMENT: u32 = 0;
    const FLAGS: u32 = 1;
    const SIZE: u32 = 2;
    const GRANULES_AND_ALIGNMENT: [u32; 3] = [6, 7, 18];
    match (attribute, pool % 16) {
        (SEGMENT, GROUP) => answer.give(3u32),
        (SEGMENT, _) => answer.give(0u32),
        (FLAGS, FINE) => answer.give(2u32),
        (FLAGS, KERNEL_ARGUMENTS) => answer.give(3u32),
        (FLAGS, _) => answer.give(4u32),
        (SIZE, GROUP) => answer.give(machine().architecture.shared_bytes),
        (SIZE, _) => answer.give(POOL_BYTES),
        _ if GRANULES_AND_ALIGNMENT.contains(&attribute) => answer.give(pages::SIZE),
        _ => INVALID_ARGUMENT,
    }
}

#[repr(C)]
struct Link {
    latencies_and_bandwidths: [u32; 4],
    atomics: [bool; 2],
    coherent: bool,
    kind: u32,
    numa_distance: u32,
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_agent_memory_pool_get_info(agent: u64, pool: u64, attribute: u32, answer: Answer) -> Status {
    const NEVER_ALLOWED: u32 = 0;
    const ALLOWED_ON_REQUEST: u32 = 2;
    const PCIE: u32 = 2;
    match attribute {
        // No large BAR: the runtime must not expect the host to reach device memory.
        0 => answer.give(if agent == CPU && owner(pool) != CPU { NEVER_ALLOWED } else { ALLOWED_ON_REQUEST }),
        1 => answer.give(1u32), // hops
        2 => answer.give(Link {
            latencies_and_bandwidths: [0; 4],
            atomics: [true; 2],
            coherent: false,
            kind: PCIE,
            numa_distance: 20,
        }),
        _ => INVALID_ARGUMENT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::architecture::ARCHITECTURES;

    fn ask(architecture: &Architecture, attribute: u32) -> [u32; 3] {
        let mut words = [0; 3];
        assert_eq!(describe(architecture, 2, attribute, Answer(words.as_mut_ptr().cast())), SUCCESS);
        words
    }

    /// HIP decides by the number of handles for images that it can read and write.
    #[test]
    fn the_instinct_gpus_from_gfx942_on_have_no_images() {
        let without = ARCHITECTURES.iter().filter(|architecture| ask(architecture, 0x300a)[0] == 0);
        assert_eq!(without.map(|architecture| architecture.name).collect::<Vec<_>>(), ["gfx942", "gfx950", "gfx1250"]);
    }

    /// The newest HIP gives up on a device without these, and divides its compute units by its engines.
    #[test]
    fn each_has_grid_extents_and_shader_engines() {
        for architecture in &ARCHITECTURES {
            assert_eq!(ask(architecture, 9), [0x7fff_ffff, 0xffff, 0xffff]);
            assert!((8..=16).contains(&(ask(architecture, 0xa014)[0] / ask(architecture, 0xa00c)[0])));
        }
    }
}
