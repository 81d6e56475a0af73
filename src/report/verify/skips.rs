//! Whether a skip had a cause, so that a runtime cannot conform by skipping.

use crate::case::{Leaf, Tag};
use crate::hip::Function;
use crate::results::{Record, Skip};
use crate::runtime::{Kind, RuntimeInfo};

pub fn is_borne_out(leaf: &Leaf, record: &Record, runtime: &RuntimeInfo) -> bool {
    let was_found = match &record.skip {
        Some(Skip::MissingFunction(name)) => is_missing_by_right(name, runtime),
        // Only the device can say, so the result must show that it was asked.
        Some(Skip::NoPeerAccess) => {
            leaf.has(Tag::multigpu) && record.apis.iter().any(|name| name == Function::hipDeviceCanAccessPeer.name())
        }
        Some(Skip::Declared | Skip::MayFault | Skip::Other) | None => false,
    };
    // What a leaf declares is judged afresh. All of the machine's devices count, even if `--device` left some out.
    was_found || leaf.skip_reason(runtime, record.device, runtime.devices.len()).is_some()
}

/// AMD's library has no excuse for a function that its version declares.
fn is_missing_by_right(name: &str, runtime: &RuntimeInfo) -> bool {
    let function = Function::ALL.iter().find(|function| function.name() == name);
    function.is_some_and(|function| runtime.kind != Kind::Amd || runtime.version < function.since())
        && runtime.missing.iter().any(|missing| missing == name)
}
