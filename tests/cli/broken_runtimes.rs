//! A runtime that misbehaves costs the leaves that touch the fault, and nothing more.

use serde_json::Value;

use crate::support::*;

const FAULTY: &str = "hipGraphNodeFindInClone";
/// Two leaves that call the faulty function, among some that do not.
const MIXED: &str = "*/last_error/stays,*/not_a_clone,*/added_after_cloning,graph/lifetime/negative,*/destroy_node";

fn calls_the_fault(result: &Value) -> bool {
    result["apis"].as_array().unwrap().contains(&FAULTY.into())
}

#[track_caller]
fn only_the_callers_fail(fault: &str, status: &str, message: &str) -> Finished {
    let run = with_fault(fault, &[MIXED, "--timeout=3"]).exits(42);
    assert_eq!(sorted(run.column("id")), sorted(listed(&[MIXED])));
    assert_eq!(sorted(run.junit().into_iter().map(|(name, _)| name).collect()), sorted(listed(&[MIXED])));
    let (callers, others): (Vec<Value>, Vec<Value>) = run.results().into_iter().partition(calls_the_fault);
    assert_eq!(callers.len(), 2);
    assert!(others.iter().all(|result| result["status"] == "pass" && result["verdict"] == "ok"));
    for result in callers {
        assert_eq!((&result["status"], &result["verdict"]), (&status.into(), &"regression".into()));
        assert_says(result["message"].as_str().unwrap(), &[message]);
        assert_says(result["calls"].as_array().unwrap().last().unwrap().as_str().unwrap(), &[FAULTY]);
    }
    run
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash() {
    let run = only_the_callers_fail("CRASH", "crash", "crashed with SIGSEGV in hipGraphNodeFindInClone");
    assert_eq!(run.junit().iter().filter(|(_, result)| result == "error").count(), 2);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_that_leaves_a_child_holding_the_socket() {
    only_the_callers_fail("CRASH_LEAVING_A_CHILD", "crash", "SIGABRT");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_hang_that_ignores_sigterm() {
    only_the_callers_fail("HANG", "timeout", "timed out in hipGraphNodeFindInClone");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_exit_with_code_zero() {
    only_the_callers_fail("EXIT", "crash", "exited with code 0");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn binary_junk_stays_text() {
    let run = only_the_callers_fail("JUNK", "fail", "gave Unknown");
    for text in [&run.stdout, &run.read("junit.xml"), &run.read("summary.md")] {
        assert_says(text, &["forged"]);
        assert!(!text.contains(|character: char| character.is_control() && !"\n\t".contains(character)));
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_command_in_a_failure_shows_it_again() {
    let run = only_the_callers_fail("CRASH", "crash", "SIGSEGV");
    let failed = run.results().into_iter().find(calls_the_fault).unwrap();
    let again = std::process::Command::new("sh")
        .args(["-c", failed["command"].as_str().unwrap()])
        .current_dir(&run.folder)
        .output();
    assert_eq!(again.unwrap().status.code(), Some(42));
    let [alone] = &run.results()[..] else { panic!("one leaf runs") };
    assert!(["id", "seed", "device", "message"].iter().all(|field| alone[field] == failed[field]));
}

const CORRUPTS_THEN_SUFFERS: &str =
    "*/last_error/stays,*/find_in_clone/not_a_clone,graph/edges/negative/add,*/destroy_node/node=root";

#[test]
#[ignore = "needs ROCm 7.2"]
fn corruption_is_traced_to_the_leaf_that_caused_it() {
    let run = with_fault("CORRUPT", &[CORRUPTS_THEN_SUFFERS, "--jobs=1"]).exits(42);
    let bad: Vec<Value> = run.results().into_iter().filter(|result| result["verdict"] != "ok").collect();
    let [victim] = &bad[..] else { panic!("{bad:?}") };
    assert_eq!(
        (&victim["id"], &victim["verdict"]),
        (&"graph/lifetime/positive/destroy_node/node=root".into(), &"polluted".into())
    );
    assert_eq!(victim["predecessors"], serde_json::json!(["graph/clone/negative/find_in_clone/not_a_clone"]));
    with_fault("CORRUPT", &[CORRUPTS_THEN_SUFFERS, "--isolate"]).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_unclean_worker_is_replaced_before_it_harms_a_leaf() {
    with_fault("STICKY_ERROR", &[CORRUPTS_THEN_SUFFERS, "--jobs=1"]).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_failure_that_does_not_come_back_is_flaky_and_red() {
    let run = with_fault("FLAKY", &[MIXED, "--jobs=1"]).exits(42);
    assert_eq!(run.column("verdict").into_iter().filter(|verdict| verdict != "ok").collect::<Vec<_>>(), ["flaky"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_repeated_leaf_that_fails_some_of_the_time_gets_a_rate() {
    let run =
        with_fault("FLAKY", &["graph/clone/positive/find_in_clone", "--isolate", "--repeat=4", "--jobs=1"]).exits(42);
    assert_says(&run.read("summary.md"), &["fail some of the time", " | 1 | 4 |"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_stream_call_that_the_table_lacks_is_reported_and_is_not_red() {
    let run = with_fault("NEW_STREAM_CALL", &["capture/calls/positive/every_export_has_a_row"]).exits(0);
    assert_eq!(run.column("verdict"), ["advisory"]);
    assert_says(&run.column("message")[0], &["in a capture: hipFrobnicateAsync ("]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_smallest_leak_is_found() {
    let run = with_fault("LEAK", &["graph/leaks/positive/on_the_host/round=clone"]).exits(42);
    assert_says(&run.column("message")[0], &["bytes of the heap are lost"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_at_exit_fails_a_leaf_whose_exit_is_under_test() {
    let run = with_fault("CRASH_AT_EXIT", &["graph/exit"]).exits(42);
    assert_eq!(run.column("status"), ["crash"]);
    assert_says(&run.column("message")[0], &["at exit"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn abort_stops_at_the_first_failure() {
    let mut statuses = with_fault("CRASH", &[MIXED, "--jobs=1", "--abort"]).exits(42).column("status");
    statuses.dedup();
    assert_eq!(statuses, ["pass", "crash", "not_run"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_at_exit_is_reported_apart_from_the_leaves() {
    let run = with_fault("CRASH_AT_EXIT", &[MIXED]).exits(42);
    assert!(run.column("status").iter().all(|status| status == "pass"));
    assert_says(&run.stdout, &["crashed with SIGABRT at exit"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_runtime_that_cannot_start_or_compile_does_not_pass_by_skipping() {
    for (fault, cause) in
        [("CRASH_AT_START", "SIGABRT while it was starting"), ("BROKEN_COMPILER", "the test kernels do not compile")]
    {
        let run = with_fault(fault, &[MIXED]).exits(6);
        assert_says(&run.stderr, &[cause]);
        assert!(run.column("status").iter().all(|status| status == "not_run"));
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_dead_device_is_retired_and_the_others_finish_the_run() {
    let run = with_fault("DEAD_DEVICE=0", &[MIXED, "--emulate=2"]).exits(6);
    assert_says(&run.stdout, &["device 0 was retired after 3 failed starts"]);
    assert!(run.results().iter().all(|result| result["status"] == "pass" && result["device"] == 1));
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_unknown_major_version_needs_force() {
    assert_says(&with_fault("VERSION=80000000", &[MIXED]).exits(6).stderr, &["HIP 8.0", "--force"]);
    with_fault("VERSION=80000000", &[MIXED, "--force"]).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_kernel_without_a_twin_fails_its_leaf() {
    let run = with_fault("FOREIGN_KERNEL", &["nodes/kernel/positive/no_arguments"]).exits(42);
    assert_says(&run.column("message")[0], &["kernel cts_stranger has no CPU twin"]);
}
