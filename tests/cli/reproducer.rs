//! Compiles a `repro.cpp` against HIP's real headers, and runs it on the emulated device.

use std::path::Path;
use std::process::Command;

const EMULATOR: &str = concat!(env!("OUT_DIR"), "/emulator.so");

/// All that the reproducer is given beyond HIP: it chooses the emulated machine before `main`.
const CHOOSER: &str = r#"
extern "C" bool hip_graph_cts_emulate(unsigned, const char*);
static bool chosen = hip_graph_cts_emulate(1, "gfx90a");
"#;

/// Returns what it printed. Both folders come from `scripts/get-rocm`, and only that of 7.2 has headers.
pub fn compile_and_run(source: &Path, headers: &Path, rocm: &Path) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (chooser, program) = (folder.path().join("chooser.cpp"), folder.path().join("repro"));
    std::fs::write(&chooser, CHOOSER).unwrap();
    std::fs::copy(EMULATOR, folder.path().join("libhsa-runtime64.so.1")).unwrap();
    let is_debian = rocm.join("usr").exists();
    let (headers, libraries) =
        (headers.join("usr/include"), rocm.join(if is_debian { "usr/lib/x86_64-linux-gnu" } else { "lib" }));

    let mut compiler = Command::new("g++");
    compiler
        .args([
            "-std=c++17",
            "-D__HIP_PLATFORM_AMD__",
            "-Wall",
            "-Werror",
            "-Wno-deprecated-declarations",
            "-idirafter",
        ])
        .arg(headers);
    compiler.args([
        source,
        &chooser,
        Path::new(EMULATOR),
        &libraries.join("libamdhip64.so"),
        &libraries.join("libhiprtc.so"),
    ]);
    let compiled = compiler.args(["-Wl,--allow-shlib-undefined", "-o"]).arg(&program).output().unwrap();
    assert!(compiled.status.success(), "{}: {}", source.display(), String::from_utf8_lossy(&compiled.stderr));

    // Debian's libraries need the loader that comes with them.
    let mut command = Command::new(if is_debian { libraries.join("ld-linux-x86-64.so.2") } else { program.clone() });
    command
        .args(is_debian.then_some(&program))
        .env("LD_LIBRARY_PATH", std::env::join_paths([folder.path(), &libraries]).unwrap());
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}
