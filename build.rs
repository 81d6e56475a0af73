//! Builds the emulated device as a shared library for the binary to embed.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/emulator");
    println!("cargo::rerun-if-changed=src/kernels/twins.rs");
    // The bundles there are embedded by a macro, which cannot tell Cargo of a new one.
    println!("cargo::rerun-if-changed=manifests/golden");
    let variable = |name: &str| env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}"));
    assert!(
        variable("CARGO_CFG_TARGET_OS") == "linux" && variable("CARGO_CFG_TARGET_ARCH") == "x86_64",
        "hip-graph-cts builds for Linux on x86-64 only"
    );

    // Two tests need a machine without it.
    println!("cargo::rustc-check-cfg=cfg(cuda_installed)");
    if Path::new("/usr/local/cuda").exists() {
        println!("cargo::rustc-cfg=cuda_installed");
    }

    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args(["src/emulator/lib.rs", "--crate-type=cdylib", "--crate-name=emulator", "--edition=2024"]);
    rustc.args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=debuginfo", "-Clink-arg=-Wl,-soname,libhsa-runtime64.so.1"]);
    rustc.arg("--target").arg(variable("TARGET"));
    rustc.arg("-o").arg(Path::new(&variable("OUT_DIR")).join("emulator.so"));
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    assert!(rustc.status().expect("rustc starts").success(), "the emulator does not build");
}
