//! Hears of a CUDA program's calls from CUPTI, however the program makes them. The driver loads the tap.

use std::ffi::c_int;

use crate::wire::{FRAME_WORDS, Kind};
use crate::{PLANS, cupti, note, note_entry, note_return, peek};

/// A later version of a function may have other parameters.
const NEWEST_KNOWN: u32 = 13000;

fn on_call(call: &cupti::Call, versioned: &[u8]) {
    let (plain, version) = cupti::split_version(versioned);
    let known =
        PLANS.get_key_value(versioned).or_else(|| PLANS.get_key_value(plain).filter(|_| version <= NEWEST_KNOWN));
    let Some((name, plan)) = known else {
        if !call.has_returned() {
            note(Kind::Counted, plain);
        }
        return;
    };
    let frame = &mut [0; 8 * FRAME_WORDS][..plan.frame_size];
    peek::peek_into(call.arguments, frame);
    if call.has_returned() { note_return(call.code(), frame, plan) } else { note_entry(name, frame, plan) }
}

#[unsafe(no_mangle)]
extern "C" fn InitializeInjection() -> c_int {
    _ = cupti::subscribe(on_call).inspect_err(|cause| note(Kind::Lost, cause.as_bytes()));
    1
}
