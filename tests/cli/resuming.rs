//! `--resume`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::saved_runs::*;
use crate::support::*;

const TWICE: &str = "interrupted twice";

fn on_reference(folder: &Folder, arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference", "--resume", "--out", folder.path()], arguments].concat())
}

fn key(line: &Value) -> String {
    format!("{} {} {}", line["id"], line["seed"], line["device"])
}

/// What each run of a leaf came to, without times and addresses.
fn outcomes(folder: &Folder) -> BTreeMap<String, String> {
    let results = Saved::read(folder.path()).results;
    let outcome = |result: &Value| match result["message"].as_str().unwrap().contains(TWICE) {
        true => format!("{} {TWICE}", result["status"]),
        // A defect that corrupts memory makes a leaf fail in one run and crash in the next, interrupted or not.
        false if result["verdict"] == "known" => format!("known {}", result["defect"]["name"]),
        false => format!("{} {}", result["status"], result["verdict"]),
    };
    let outcomes: BTreeMap<_, _> = results.iter().map(|result| (key(result), outcome(result))).collect();
    assert_eq!(outcomes.len(), results.len(), "a leaf has two results");
    outcomes
}

fn survives_50_kills(arguments: &[&str]) {
    let (alone, killed) = (Folder::new(), Folder::new());
    let command = |folder: &Folder, more: &[&str]| {
        cts(&[arguments, &["--every-device", "--rng-seed=1", "--out", folder.path()], more].concat()).quiet()
    };
    command(&alone, &[]).exits(0);
    let wanted = outcomes(&alone);
    let size = || std::fs::metadata(killed.file("results.jsonl")).map_or(0, |file| file.len());
    let stride = alone.read("results.jsonl").len() as u64 / 100;

    let mut interrupted_twice = BTreeSet::new();
    for _ in 0..50 {
        // A third of the kills land in the start-up, where the journal is rewritten.
        let (goal, pause) = match fastrand::u8(..3) {
            0 => (0, fastrand::u64(..150_000)),
            _ => (size() + fastrand::u64(1..stride), 0),
        };
        let (running, limit) = (command(&killed, &["--resume"]).start(), size() + stride);
        let began = std::time::Instant::now();
        while size() < goal || began.elapsed() < Duration::from_micros(pause) && size() < limit {
            assert!(began.elapsed() < Duration::from_secs(120), "the run is stuck");
            std::thread::sleep(Duration::from_micros(fastrand::u64(..500)));
        }
        running.kill();
        let done: BTreeSet<String> = lines_of(killed.file("results.jsonl")).iter().map(key).collect();
        let open =
            sorted(lines_of(killed.file("started.jsonl")).iter().map(key).filter(|key| !done.contains(key)).collect());
        interrupted_twice.extend(open.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].clone()));
    }
    let code = command(&killed, &["--resume"]).start().child.wait().unwrap().code();

    let found = outcomes(&killed);
    assert!(found.keys().eq(wanted.keys()));
    // Only a leaf whose expectation says `intermittent` can be both: the pass of any other would be `fixed`.
    let is_intermittent = |a: &str, b: &str| a.starts_with("known") && b == r#""pass" "ok""#;
    let differ = |a: &str, b: &str| a != b && !is_intermittent(a, b) && !is_intermittent(b, a);
    let changed: Vec<_> = found.iter().filter(|(key, outcome)| differ(&wanted[*key], outcome)).collect();
    for (key, outcome) in &changed {
        assert!(interrupted_twice.contains(*key) && **outcome == format!("\"crash\" {TWICE}"), "{key}: {outcome}");
    }
    let is_red = lines_of(killed.file("results.jsonl")).iter().any(|result| result["verdict"] == "regression");
    assert_eq!(code, Some(if is_red { 42 } else { 0 }));
    println!("{} results, of which {} were interrupted twice", found.len(), changed.len());
}

#[test]
fn a_run_killed_50_times_ends_as_one_left_alone() {
    survives_50_kills(&["[smoke]", "--repeat=6", "--runtime=reference"]);
}

#[test]
#[ignore = "runs every leaf twice on two emulated devices, which takes minutes"]
fn so_does_a_qualification_of_7_2() {
    survives_50_kills(&["--plan=qualification", "--runtime", &rocm("7.2"), "--emulate=2"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_leaf_gets_one_more_try_and_is_then_a_crash_but_sigterm_does_not_count() {
    let (folder, leaf) = (Folder::new(), &listed(&["graph/clone/negative"])[0]);
    let spec = format!("{leaf},graph/lifetime");
    let command = || with_fault("HANG", &[&spec, "--jobs=1", "--timeout=600", "--resume", "--out", folder.path()]);
    let hanging = || {
        let running = command().start();
        eventually("the leaf hangs", || running.folder.path().join("hanging").exists());
        running
    };
    let running = hanging();
    assert_says(&command().exits(1).stderr, &["another run is writing"]);
    rustix::process::kill_process(rustix::process::Pid::from_child(&running.child), rustix::process::Signal::TERM)
        .unwrap();
    running.exits(6);
    hanging().kill();
    hanging().kill();
    command().exits(42);

    let run = Saved::read(folder.path());
    assert_eq!(run.results.len(), listed(&[&spec]).len());
    for result in &run.results {
        assert_eq!(result["status"], if result["id"] == **leaf { "crash" } else { "pass" });
    }
    assert_eq!(run.header["incidents"], serde_json::json!([]));
}

#[test]
fn a_half_written_last_line_loses_nothing_else() {
    let folder = Folder::new();
    on_reference(&folder, &["[smoke]", "--every-device"]).exits(0);
    let (wanted, text) = (outcomes(&folder), folder.read("results.jsonl"));
    let kept: String = text.split_inclusive('\n').take(20).collect();
    for tail in [&text[kept.len()..][..40], "\0\0\0\0"] {
        std::fs::write(folder.file("results.jsonl"), format!("{kept}{tail}")).unwrap();
        std::fs::write(folder.file("started.jsonl"), "{\"id\":\"gra").unwrap();
        assert_eq!(Folder::reporting(&[folder.path()]).read("results.jsonl"), kept);
        assert_says(&on_reference(&folder, &["[smoke]", "--every-device"]).exits(0).stdout, &["Resuming after 20"]);
        assert!(folder.read("results.jsonl").starts_with(&kept));
        assert_eq!(outcomes(&folder), wanted);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn another_library_suite_or_selection_is_refused_and_nothing_is_touched() {
    let folder = Folder::new();
    on_reference(&folder, &["[smoke]", "--rng-seed=1"]).exits(0);
    let files = || ["run.json", "results.jsonl", "junit.xml"].map(|name| folder.read(name));
    let before = files();
    for (arguments, code, cause) in [
        (&["graph"][..], 1, "different selections"),
        (&["[smoke]", "--shard-count=2"], 1, "shard 0 of 2"),
        (&["[smoke]", "--repeat=2"], 1, "--repeat 2"),
        (&["[smoke]", "--device=1"], 1, "devices [1]"),
        (&["[smoke]", "--every-device"], 1, "every device"),
        (&["[smoke]", "--rng-seed=2"], 1, "seed 2"),
        (&["[smoke]", "--runtime", &rocm("7.2"), "--emulate=2"], 1, "different libraries"),
        (&["[smoke]", "--runtime=gone.so"], 6, "gone.so"),
    ] {
        assert_says(&on_reference(&folder, arguments).exits(code).stderr, &[cause]);
        assert_eq!(files(), before);
    }
    let other_build = Saved::read(folder.path()).altered(|run| run.header["suite_digest"] = "0123".into());
    assert_says(&on_reference(&other_build, &["[smoke]"]).exits(1).stderr, &["different suite versions"]);
}

/// A limit on the size of files fails a write part of the way through, as a full disk does. It has to leave room for
/// the memory that a worker shares.
#[test]
fn a_journal_that_cannot_grow_is_a_clear_error_and_the_run_can_be_finished() {
    let (folder, arguments) = (Folder::new(), ["[smoke]", "--repeat=40"]);
    for _ in 0..3 {
        let mut limited = Command::new("bash");
        limited.args([
            "-c",
            "trap '' XFSZ; ulimit -f 1200; exec \"$@\"",
            "bash",
            BINARY,
            "--runtime=reference",
            "--resume",
        ]);
        let output = limited.args(arguments).args(["--out", folder.path()]).output().unwrap();
        assert_eq!(output.status.code(), Some(6));
        assert_says(
            &String::from_utf8_lossy(&output.stdout),
            &["cannot write results to", "File too large", "--resume"],
        );
    }
    on_reference(&folder, &arguments).exits(0);
    assert_eq!(outcomes(&folder).len(), 40 * listed(&["[smoke]"]).len());
}
