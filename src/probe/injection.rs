//! The library that CUDA's driver loads into a probed program. It writes down each call as AMD's runtime would.
//! `build.rs` builds this crate alone, so it uses nothing but `std`.

mod cupti;

use std::ffi::c_int;
use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

static CALLS: OnceLock<File> = OnceLock::new();

fn on_call(call: &cupti::Call, name: &[u8]) {
    let Some(mut file) = CALLS.get() else { return };
    let event = match call.has_returned().then(|| call.code()) {
        None => " (  )\n".into(),
        Some(0) => ": Returned hipSuccess\n".into(),
        Some(code) => format!(": Returned cuda_error_{code}\n"),
    };
    // One write, so that the lines of threads do not mix, and none is lost in a crash.
    if let Err(error) =
        file.write_all(&[b":3:cupti:0: 0 us: ", cupti::split_version(name).0, event.as_bytes()].concat())
    {
        give_up(&format!("cannot write the trace: {error}"));
    }
}

/// A trace with calls missing could pass for a program that made none.
fn give_up(problem: &str) -> ! {
    eprintln!("hip-graph-cts: {problem}");
    std::process::abort()
}

fn subscribe() -> Result<(), String> {
    let start = std::env::var("HIP_GRAPH_CTS_CALLS").map_err(|error| format!("HIP_GRAPH_CTS_CALLS: {error}"))?;
    let path = format!("{start}_{}", std::process::id());
    let file = File::options().create(true).append(true).open(&path).map_err(|error| format!("{path}: {error}"))?;
    CALLS.get_or_init(|| file);
    cupti::subscribe(on_call)
}

#[unsafe(no_mangle)]
extern "C" fn InitializeInjection() -> c_int {
    subscribe().unwrap_or_else(|problem| give_up(&format!("cannot trace the program: {problem}")));
    1
}
