//! Compiles a `repro.cpp` against HIP's real headers, and runs it on the emulated device.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

/// With every warning an error, and against 7.2's headers, since 6.3 comes without any.
pub fn build(source: &Path, version: &str) -> PathBuf {
    let (program, headers) = (source.with_extension(version), format!("{}/usr/include", rocm("7.2")));
    let libraries = format!("{}/{}", rocm(version), if version == "7.2" { "usr/lib/x86_64-linux-gnu" } else { "lib" });
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-D__HIP_PLATFORM_AMD__", "-Wall", "-Werror", "-Wno-deprecated-declarations"]);
    compiler.args(["-idirafter", &headers]).arg(source).args(["-L", &libraries, "-lamdhip64", "-lhiprtc"]);
    let built = compiler.args(["-Wl,--allow-shlib-undefined", "-o"]).arg(&program).output().unwrap();
    assert!(built.status.success(), "{}: {}", source.display(), String::from_utf8_lossy(&built.stderr));
    program
}

/// The command that runs it on that version of ROCm.
pub fn compiled(source: &Path, version: &str) -> Cts {
    cts(&["exec", "--runtime", &rocm(version), "--emulate", "--", build(source, version).to_str().unwrap()])
}
