//! Builds the emulated device and the tracer of CUDA programs as shared libraries, for the binary to embed.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/emulator");
    println!("cargo::rerun-if-changed=src/kernels/twins.rs");
    println!("cargo::rerun-if-changed=src/probe/injection.rs");
    // The bundles there are embedded by a macro, which cannot tell Cargo of a new one.
    println!("cargo::rerun-if-changed=manifests/golden");
    assert!(
        variable("CARGO_CFG_TARGET_OS") == "linux" && variable("CARGO_CFG_TARGET_ARCH") == "x86_64",
        "hip-graph-cts builds for Linux on x86-64 only"
    );

    // Two tests need a machine without it.
    println!("cargo::rustc-check-cfg=cfg(cuda_installed)");
    if Path::new("/usr/local/cuda").exists() {
        println!("cargo::rustc-cfg=cuda_installed");
    }

    build_library("emulator", "src/emulator/lib.rs", &["-Clink-arg=-Wl,-soname,libhsa-runtime64.so.1"]);
    build_library("injection", "src/probe/injection.rs", &[]);
}

fn variable(name: &str) -> OsString {
    env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}"))
}

fn build_library(name: &str, source: &str, flags: &[&str]) {
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args([source, "--crate-type=cdylib", "--crate-name", name, "--edition=2024"]);
    rustc.args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=debuginfo"]).args(flags);
    rustc.arg("--target").arg(variable("TARGET"));
    rustc.arg("-o").arg(Path::new(&variable("OUT_DIR")).join(format!("{name}.so")));
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    assert!(rustc.status().expect("rustc starts").success(), "the {name} does not build");
}
