//! Builds C that uses AMD's libraries.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

/// From a C file beside this one. Only 7.2 has headers, and what is used of them is the same in 6.3.
pub fn build(source: &str, version: &str, output: &Path, flags: &[&str]) -> PathBuf {
    let mut gcc = Command::new("gcc");
    gcc.arg(Path::new(ROOT).join("tests/cli").join(source)).arg("-o").arg(output).args(flags);
    gcc.args(["-D__HIP_PLATFORM_AMD__", "-idirafter", &format!("{}/usr/include", rocm("7.2"))]);
    // With no run path, so that only the suite can lead to the runtime.
    gcc.arg("-Wl,--allow-shlib-undefined");
    match version {
        "6.3" => gcc.arg(format!("{}/lib/libamdhip64.so.6", rocm(version))),
        _ => gcc.args(["libamdhip64.so", "libhiprtc.so"].map(|name| format!("{}/{LIBRARIES}/{name}", rocm(version)))),
    };
    let built = gcc.output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    output.into()
}

const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";

pub fn emulating(version: &str, arguments: &[&str]) -> Cts {
    cts(&[&["--runtime", &rocm(version), "--emulate"], arguments].concat())
}

/// The end of each id that does not pass, with its status.
pub fn not_passed(run: &Finished) -> Vec<String> {
    let results = run.column("id").into_iter().zip(run.column("status")).filter(|(_, status)| status != "pass");
    sorted(results.map(|(id, status)| format!("{status} {}", id.splitn(4, '/').last().unwrap())).collect())
}

/// That of the one result whose id ends so.
#[track_caller]
pub fn message(run: &Finished, ending: &str) -> String {
    let index = run.column("id").iter().position(|id| id.ends_with(ending)).unwrap();
    run.column("message").swap_remove(index)
}
