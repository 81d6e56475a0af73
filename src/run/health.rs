//! Whether a leaf has left its worker fit for the next.
//!
//! Each question is asked only if the leaf could have changed the answer. A runtime that is broken in one of these
//! calls then costs a new worker only after the leaves that concern it.

use crate::hip::calls::*;
use crate::hip::purpose::{Family, Role};
use crate::hip::*;
use crate::runtime::Kind;

/// Runs on the worker's main thread, where no leaf has run. `used` is what the leaf called.
pub fn is_clean(kind: Kind, device: i32, used: &[Function]) -> bool {
    let has_used = |role: Role| used.iter().any(|function| function.is(role));
    let may_have_moved = used.iter().any(|&it| it == Function::hipSetDevice || it.family() == Family::Contexts);
    let ask = |is_due: bool, question: &dyn Fn() -> Result<bool>| !is_due || question() == Ok(true);
    // SAFETY: it takes no pointer.
    let has_no_error = || unsafe { hipGetLastError() }.is_ok();
    !ledger::take_process_change()
        && ledger::is_empty()
        // The first call clears an error; one that stays is a sticky fault of the device.
        && (has_no_error() || has_no_error())
        // CUDA tells a thread of such a fault only when it next waits.
        && (kind != Kind::Nvidia || synchronize_device().is_ok())
        && ask(has_used(Role::CaptureStart), &|| Ok(Stream::NULL.capture_status()? == CaptureStatus::None && synchronize_device().is_ok()))
        && ask(may_have_moved, &|| Ok(current_device()? == device && Context::current_device()? == device))
        && ask(has_used(Role::GraphAllocator), &|| counters_reset(device))
}

fn counters_reset(device: i32) -> Result<bool> {
    // SAFETY: it takes no pointer.
    unsafe { hipDeviceGraphMemTrim(device) }?;
    for peak in [GraphMemAttribute::UsedMemHigh, GraphMemAttribute::ReservedMemHigh] {
        // SAFETY: it reads one `u64`.
        unsafe { hipDeviceSetGraphMemAttribute(device, peak, &0) }?;
    }
    let read = |counter| graph_memory(device, GraphMemAttribute(counter));
    Ok((0..4).map(read).collect::<Result<Vec<u64>>>()? == [0; 4])
}
