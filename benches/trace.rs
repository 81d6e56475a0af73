//! How fast a probe's trace is read, and in how much memory: `cargo bench --bench trace`.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// A launch as HIP 7.2 writes it.
const LAUNCH: &str = "\
:3:                         :0   : 1261707071 us:  \x1b[32m hipGraphLaunch ( 0x55d0c8a41e20, stream:0x55d0c8912f40 ) \x1b[0m
:3:                         :0   : 1261707093 us:  hipGraphLaunch: Returned hipSuccess : : duration: 22 us
";
const LAUNCHES_AT_ONCE: usize = 10_000;

/// Returns how many launches it holds.
fn write_trace(path: &Path, megabytes: usize) -> usize {
    let (mut file, block) = (File::create(path).unwrap(), LAUNCH.repeat(LAUNCHES_AT_ONCE));
    let blocks = (megabytes * 1_000_000).div_ceil(block.len());
    (0..blocks).for_each(|_| file.write_all(block.as_bytes()).unwrap());
    blocks * LAUNCHES_AT_ONCE
}

fn peak_kib(folder: &Path) -> Option<usize> {
    let reader = std::fs::read_to_string(folder.join("reader")).ok()?;
    let status = std::fs::read_to_string(format!("/proc/{}/status", reader.trim())).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// A probe's program copies a trace to `sink`. The probe passes only if every launch in it is counted.
fn measure(runtime: &str, megabytes: usize, title: &str, sink: &str) {
    let folder = tempfile::tempdir().unwrap();
    let launches = write_trace(&folder.path().join("trace"), megabytes);
    let probe = serde_json::json!({
        "name": "copy",
        "command": ["sh", "-c", format!("cd \"$0\"; echo $PPID >reader; cat trace >{sink}"), "${folder}"],
        "timeout": 600,
        "calls": {"hipGraphLaunch": launches},
    });
    std::fs::write(folder.path().join("probes.yaml"), format!("{{format: 1, probes: [{probe}]}}")).unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_hip-graph-cts"));
    command.args(["*/probe=added", "--probes=probes.yaml", "--out=out", "--emulate", "--runtime", runtime]);
    let (mut run, mut peak) = (command.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap(), 0);
    while run.try_wait().unwrap().is_none() {
        peak = peak_kib(folder.path()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(run.wait().unwrap().success());
    let result: serde_json::Value =
        serde_json::from_reader(File::open(folder.path().join("out/results.jsonl")).unwrap()).unwrap();
    let speed = (launches * LAUNCH.len()) as f64 / 1e6 / result["seconds"].as_f64().unwrap();
    println!("{speed:>6.0} MB/s  {:>5.1} MiB  {megabytes:>4} MB {title}", peak as f64 / 1024.0);
}

fn main() {
    let fetched = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/get-rocm")).arg("7.2").output().unwrap();
    assert!(fetched.status.success(), "{}", String::from_utf8_lossy(&fetched.stderr));
    let runtime = String::from_utf8(fetched.stdout).unwrap();
    for (title, sink) in [("in a log file", "\"$AMD_LOG_LEVEL_FILE\"_$$"), ("on standard error", "&2")] {
        for megabytes in [200, 2000] {
            measure(runtime.trim(), megabytes, title, sink);
        }
    }
}
