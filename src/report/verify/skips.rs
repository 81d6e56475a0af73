//! Whether a skip had a cause, so that a runtime cannot conform by skipping.

use crate::case::{Leaf, Tag};
use crate::hip::Function;
use crate::results::Record;
use crate::runtime::{Kind, RuntimeInfo};

/// What `Test::need_peer_access` says.
const NO_PEER_ACCESS: &str = "needs devices with peer access";

pub fn is_borne_out(leaf: &Leaf, record: &Record, runtime: &RuntimeInfo) -> bool {
    // All of the machine's devices count, even if `--device` left some out.
    leaf.skip_reason(runtime, record.device, runtime.devices.len()).is_some()
        || lacks_a_function_by_right(record, runtime)
        || lacks_peer_access(leaf, record)
}

/// AMD's library has no excuse for a function that its version declares.
fn lacks_a_function_by_right(record: &Record, runtime: &RuntimeInfo) -> bool {
    Function::ALL.iter().any(|&function| {
        (runtime.kind != Kind::Amd || runtime.version < function.since())
            && runtime.missing.iter().any(|name| name == function.name())
            && record.message == runtime.why_missing(function)
    })
}

/// Only the device can say, so the result must show that it was asked.
fn lacks_peer_access(leaf: &Leaf, record: &Record) -> bool {
    leaf.has(Tag::multigpu)
        && record.message == NO_PEER_ACCESS
        && record.apis.iter().any(|name| name == Function::hipDeviceCanAccessPeer.name())
}
