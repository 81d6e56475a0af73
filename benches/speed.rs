//! Times and memory on one runtime: `cargo bench --bench speed -- --runtime reference`, or any other runtime's options.
//!
//! `HIP_GRAPH_CTS` names another binary to measure, as on a machine without Rust.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

fn start(arguments: &[String], folder: &std::path::Path) -> Child {
    let binary = std::env::var("HIP_GRAPH_CTS").unwrap_or(env!("CARGO_BIN_EXE_hip-graph-cts").into());
    let out = (arguments[0] != "list").then(|| format!("--out={}", folder.display()));
    Command::new(binary).args(arguments).args(out).stdout(Stdio::null()).spawn().unwrap()
}

/// The median wall time of the command, in seconds.
fn time(runs: usize, arguments: &[String]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let once = |_| {
        let began = Instant::now();
        assert!(start(arguments, folder.path()).wait().unwrap().success(), "{arguments:?} failed");
        began.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn peak_megabytes(process: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    kibibytes.unwrap_or(0.0) * 1024.0 / 1e6
}

/// One run's seconds, and the peak memory of the supervisor and of its largest worker.
fn watch(arguments: &[String]) -> [f64; 3] {
    let (folder, began) = (tempfile::tempdir().unwrap(), Instant::now());
    let (mut child, mut supervisor, mut worker) = (start(arguments, folder.path()), 0f64, 0f64);
    while child.try_wait().unwrap().is_none() {
        supervisor = supervisor.max(peak_megabytes(&child.id().to_string()));
        for thread in std::fs::read_dir(format!("/proc/{}/task", child.id())).into_iter().flatten().flatten() {
            let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            worker = children.split_whitespace().map(peak_megabytes).fold(worker, f64::max);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success(), "{arguments:?} failed");
    [began.elapsed().as_secs_f64(), supervisor, worker]
}

fn main() {
    let runtime: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<String>>();
    let on_it = |text: &str| [words(text), runtime.clone(), words("--rng-seed=1")].concat();

    // This also fills the cache of kernels.
    let (warm, isolated) = (time(3, &on_it("run [smoke]")), time(1, &on_it("run [smoke] --isolate")));
    println!("{warm:>8.2} s   [smoke]\n{isolated:>8.2} s   [smoke] --isolate, {:.1} times as long", isolated / warm);
    let [seconds, supervisor, _] = watch(&on_it("run"));
    println!("{seconds:>8.2} s   the default run, in which the supervisor takes {supervisor:.0} MB");
    if runtime.iter().any(|argument| argument.starts_with("--emulate")) {
        return;
    }
    for programs in [1000, 10_000] {
        let [seconds, supervisor, worker] =
            watch(&on_it(&format!("explore --nodes=20 --jobs=1 --programs={programs}")));
        let rate = f64::from(programs) / seconds;
        println!(
            "{rate:>8.0} /s  {programs} programs of 20 nodes, one worker; {supervisor:.0} MB, and {worker:.0} MB in the worker"
        );
    }
    if !runtime.iter().any(|argument| argument.ends_with("reference")) {
        return;
    }
    println!("{:>8.0} MB  the supervisor, with ten times the leaves", watch(&on_it("run --repeat=10"))[1]);
    // The leaf makes two trivial calls, so nearly all of its time is the harness's, reports included.
    let repeated =
        |times: u32| time(5, &on_it(&format!("run graph/lifetime/negative/create_with_flags -j1 --repeat={times}")));
    println!("{:>8.3} ms  the harness's cost for a leaf", (repeated(10_001) - repeated(1)) / 10.0);
    println!("{:>8.1} ms  list", 1e3 * time(21, &words("list")));
}
