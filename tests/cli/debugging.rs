//! `--trace`, `--break`, and the stack of a crash.

use std::process::Command;

use crate::support::*;

const UNJOINED: &str = "capture/status/negative/after_unjoined_end";

#[test]
fn a_trace_has_every_call_with_names_and_outputs() {
    let run = cts(&["--runtime", "reference", "--trace", "capture/replay/positive/mixed_work"]).exits(0);
    let calls = run.results()[0]["calls"].as_array().unwrap().clone();
    assert!(calls.len() > 12 && calls.iter().all(|call| run.stdout.contains(call.as_str().unwrap())));
    assert_says(&run.stdout, &["hipStreamEndCapture(stream1, &graph) = Success, graph = graph1", "buffer1+512"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_has_its_stack_by_library_and_symbol() {
    let run = with_fault("CRASH", &["--no-expect", "graph/clone/positive/find_in_clone/kind=empty"]).exits(42);
    let innermost = run.results()[0]["stack"][0].as_str().unwrap().to_owned();
    assert!(innermost.starts_with("faulty.so+0x") && innermost.contains(" hipGraphNodeFindInClone+0x"), "{innermost}");
    assert_says(&run.stdout, &[&innermost, "hipGraphNodeFindInClone(&found, node2, graph2) did not return"]);
}

#[test]
#[ignore = "needs ROCm 6.3, tools"]
fn a_debugger_stops_just_before_the_call() {
    let folder = tempfile::tempdir().unwrap();
    let mut gdb = Command::new("gdb");
    // The call that follows the stop must be the one that crashes.
    gdb.args(["-batch", "-nx", "-ex", "run", "-ex", "continue", "-ex", "backtrace 3", "--args", BINARY]);
    gdb.args(["--runtime", &rocm("6.3"), "--emulate", "-b", "graph/edges/negative/remove/null_node"]);
    let printed = String::from_utf8(gdb.current_dir(&folder).output().unwrap().stdout).unwrap();
    let (before, after) = printed.split_once("SIGTRAP").unwrap_or_else(|| panic!("{printed}"));
    assert_says(before, &["It will stop before step", ": hipGraphRemoveDependencies("]);
    assert_says(after, &["SIGSEGV", "libamdhip64.so"]);
}

#[test]
fn breaking_needs_a_debugger_and_one_leaf() {
    assert_says(&cts(&["--runtime", "reference", "--break", UNJOINED]).exits(1).stderr, &["needs a debugger"]);
    assert_says(&cts(&["--runtime", "reference", "--break", "graph/clone"]).exits(1).stderr, &["takes one leaf"]);
}
