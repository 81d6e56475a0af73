//! Builds the emulated device, the tracer of CUDA programs and the tap as shared libraries, for the binary to embed, and
//! hashes the cases.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// The cases, and all through which they make their calls and judge them.
const SUITE: [&str; 15] = [
    "suites",
    "manifests/golden",
    "manifests/probes",
    "manifests/recordings",
    "src/application",
    "src/case",
    "src/hip",
    "src/history",
    "src/kernels",
    "src/libraries",
    "src/probe",
    "src/program",
    "src/recording",
    "src/script",
    "src/search",
];

const SYSROOT: &str = "HIP_GRAPH_CTS_SYSROOT";

fn main() {
    println!("cargo::rerun-if-changed=src/emulator");
    println!("cargo::rerun-if-changed=src/tap");
    for folder in SUITE {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-env=SUITE_DIGEST={}", suite_digest());
    assert!(
        variable("CARGO_CFG_TARGET_OS") == "linux" && variable("CARGO_CFG_TARGET_ARCH") == "x86_64",
        "hip-graph-cts builds for Linux on x86-64 only"
    );

    // Two tests need a machine without it.
    println!("cargo::rustc-check-cfg=cfg(cuda_installed)");
    if Path::new("/usr/local/cuda").exists() {
        println!("cargo::rustc-cfg=cuda_installed");
    }

    sysroot_flags().iter().for_each(|flag| println!("cargo::rustc-link-arg-bins={flag}"));
    build_library("emulator", "src/emulator/lib.rs", &["-Clink-arg=-Wl,-soname,libhsa-runtime64.so.1"]);
    build_library("tap", "src/tap/lib.rs", &[]);
    build_library("injection", "src/probe/injection.rs", &[]);
}

/// What links against the C library in another root, such as that of `scripts/get-glibc`. A function that it lacks is
/// then an error, in a shared library too.
fn sysroot_flags() -> Vec<String> {
    println!("cargo::rerun-if-env-changed={SYSROOT}");
    let Some(root) = env::var(SYSROOT).ok().filter(|root| !root.is_empty()) else { return Vec::new() };
    let folder = Path::new(&root).join("usr/lib64");
    // The compiler would quietly take the machine's own.
    assert!(
        folder.is_absolute() && folder.join("libc.so").exists(),
        "{SYSROOT} needs a full path with usr/lib64/libc.so"
    );
    let folder = folder.display();
    // This machine's libgcc, which does not go along, may need a newer one.
    let checks = "-Wl,-z,defs,--allow-shlib-undefined".into();
    vec![format!("--sysroot={root}"), format!("-B{folder}"), format!("-L{folder}"), checks]
}

fn suite_digest() -> String {
    let mut hash = Sha256::new();
    // An editor's or a file manager's hidden files are no part of it.
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in SUITE.iter().flat_map(|top| WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(is_shown)) {
        let path = entry.expect("the source can be listed").into_path();
        if path.is_file() {
            hash.update(path.as_os_str().as_encoded_bytes());
            hash.update(Sha256::digest(std::fs::read(&path).expect("the source can be read")));
        }
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn variable(name: &str) -> OsString {
    env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}"))
}

fn build_library(name: &str, source: &str, flags: &[&str]) {
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args([source, "--crate-type=cdylib", "--crate-name", name, "--edition=2024"]);
    rustc.args(["-Copt-level=2", "-Cpanic=abort", "-Cstrip=debuginfo"]).args(flags);
    rustc.args(sysroot_flags().iter().map(|flag| format!("-Clink-arg={flag}")));
    rustc.arg("--target").arg(variable("TARGET"));
    rustc.arg("-o").arg(Path::new(&variable("OUT_DIR")).join(format!("{name}.so")));
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    assert!(rustc.status().expect("rustc starts").success(), "the {name} does not build");
}
