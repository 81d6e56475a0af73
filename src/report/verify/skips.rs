//! Whether a skip had a cause, so that a runtime cannot conform by skipping.

use crate::case::{Leaf, Tag};
use crate::hip::Function;
use crate::results::{Record, Skip};
use crate::runtime::{Kind, RuntimeInfo};

/// Every GPU that HIP runs on has this much memory.
const LEAST_MEMORY: usize = 256 << 20;
/// Every partition of an Instinct, or of an NVIDIA GPU for data centres, has this much.
const LEAST_MEMORY_OF_AN_ACCELERATOR: usize = 2 << 30;
const INSTINCTS: [&str; 6] = ["gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950"];

/// The runtime's account of its devices, with what their architectures are known to have.
pub fn with_known_traits(runtime: &RuntimeInfo) -> RuntimeInfo {
    let mut runtime = runtime.clone();
    let on_nvidia = runtime.kind == Kind::Nvidia;
    for device in &mut runtime.devices {
        let name = device.processor().to_owned();
        let is_instinct = INSTINCTS.contains(&name.as_str());
        device.arrays |= on_nvidia || ["gfx90", "gfx10", "gfx11", "gfx120"].iter().any(|it| name.starts_with(it));
        device.cooperative_launch |= on_nvidia || is_instinct;
        device.clusters |= ["sm_90", "sm_100"].contains(&name.as_str());
        let is_accelerator = is_instinct || ["sm_80", "sm_90", "sm_100"].contains(&name.as_str());
        let least = if is_accelerator { LEAST_MEMORY_OF_AN_ACCELERATOR } else { LEAST_MEMORY };
        device.memory_bytes = device.memory_bytes.max(least);
    }
    runtime
}

/// Nothing if the skip is not borne out.
pub fn cause(leaf: &Leaf, record: &Record, runtime: &RuntimeInfo) -> Option<String> {
    let found = match &record.skip {
        Some(Skip::MissingFunction(name)) => is_missing_by_right(name, runtime).then(|| format!("needs {name}")),
        // It is a trait of the machine, so only the device can say, and the result must show that it was asked.
        Some(Skip::NoPeerAccess) => {
            let was_asked = record.apis.iter().any(|name| name == Function::hipDeviceCanAccessPeer.name());
            (leaf.has(Tag::multigpu) && was_asked).then(|| "needs devices with peer access".into())
        }
        Some(Skip::Declared | Skip::MayFault | Skip::Other) | None => None,
    };
    // What a leaf declares is judged afresh. All of the machine's devices count, even if `--device` left some out.
    found.or_else(|| leaf.skip_reason(runtime, record.device, runtime.devices.len()))
}

/// AMD's library has no excuse for a function that its version declares.
fn is_missing_by_right(name: &str, runtime: &RuntimeInfo) -> bool {
    let function = Function::ALL.iter().find(|function| function.name() == name);
    function.is_some_and(|function| runtime.kind != Kind::Amd || runtime.version < function.since())
        && runtime.missing.iter().any(|missing| missing == name)
}
