//! On the emulated device, most workers are copies of a template.

use crate::support::*;

/// Several of them are known to crash.
const CRASHING: &str = "capture/calls/positive/captured,graph/routes/positive/same_effect";

/// Four known crashes come first, and use up the new processes.
fn in_a_copy(fault: &str, leaf: &str) -> Cts {
    with_fault(fault, &[&format!("capture/calls/positive/captured/call=hipmemcpy2d*array*,{leaf}"), "--jobs=1"])
}

/// How often the library was loaded, and how many leaves crashed.
fn loads_and_crashes(fault: &str, more: &[&str]) -> (usize, usize) {
    let run = with_fault(fault, &[&[CRASHING, "--jobs=1"], more].concat()).exits(0);
    let loads = std::fs::read(run.folder.path().join("loads")).unwrap().len();
    (loads, run.column("status").iter().filter(|status| *status == "crash").count())
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_costs_no_new_process() {
    let (loads, crashes) = loads_and_crashes("NOTE_LOADS", &[]);
    assert!(loads <= 4 && crashes > 2 * loads, "{loads} loads for {crashes} crashes");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_runtime_with_a_thread_of_its_own_or_a_wrapper_is_not_copied() {
    for (fault, more) in [("NOTE_LOADS -DOWN_THREAD", &[][..]), ("NOTE_LOADS", &["--wrap=env"])] {
        let (loads, crashes) = loads_and_crashes(fault, more);
        assert!(crashes > 5 && loads >= crashes, "{fault}: {loads} loads for {crashes} crashes");
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn what_fails_only_in_a_copy_is_no_regression() {
    let run = in_a_copy("NOTE_LOADS -DBROKEN_BY_A_FORK", "*/added_after_cloning").exits(42);
    assert_eq!(run.column("verdict"), ["known", "known", "known", "known", "flaky"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn no_copy_outlives_a_killed_run() {
    let running = in_a_copy("HANG", "*/added_after_cloning").quiet().start();
    eventually("a copy hangs", || running.folder.path().join("hanging").exists());
    running.kill();
}
