//! What the harness itself costs: `cargo bench`.

use std::process::{Command, Stdio};
use std::time::Instant;

/// The median wall time of the command, in milliseconds.
fn time(runs: usize, arguments: &[&str]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let once = |_| {
        let began = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hip-graph-cts"));
        assert!(command.args(arguments).current_dir(&folder).stdout(Stdio::null()).status().unwrap().success());
        began.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..runs).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() {
    const REPEATS: usize = 10_000;
    // The leaf makes two trivial calls, so nearly all of its time is the harness's, reports included.
    let repeated = |times: usize| {
        time(
            5,
            &[
                "graph/lifetime/negative/create_with_flags",
                "--runtime=reference",
                "--jobs=1",
                &format!("--repeat={times}"),
            ],
        )
    };
    let start = repeated(1);
    println!("{:>8.3} ms  harness cost for a leaf", (repeated(REPEATS + 1) - start) / REPEATS as f64);
    println!("{start:>8.3} ms  a run of one leaf on the reference");
    println!("{:>8.3} ms  list", time(21, &["list"]));
    println!("{:>8.3} ms  list --format json", time(21, &["list", "--format=json"]));
}
