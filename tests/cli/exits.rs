//! A crash when a process exits is never lost.

use crate::saved_runs::*;
use crate::support::*;

const FAULT: &str = "ABORT_AT_EXIT_AFTER_A_LAUNCH";
const LAUNCHES: &str = "capture/replay/positive/mixed_work";
const EARLIER_LAUNCH: &str = "capture/forks/positive/patterns/back_through_a_fork";
const KNOWN_FAILURE: &str = "capture/status/negative/after_unjoined_end";
const KNOWN_CRASH: &str = "capture/forks/positive/patterns/self_waits";
/// It calls the function in which `faulty.c` hangs or exits.
const FINDS_IN_A_CLONE: &str = "graph/clone/negative/find_in_clone/not_a_clone";

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_failure_or_crash_beside_it_does_not_hide_it() {
    for (launches, known) in [(LAUNCHES, KNOWN_FAILURE), (EARLIER_LAUNCH, KNOWN_CRASH)] {
        let arguments = [&format!("{launches},{known},graph/lifetime/positive/starts_empty"), "-j1", "--order=lex"];
        let run = with_fault(FAULT, &arguments).exits(42);
        assert_eq!(run.column("verdict"), ["ok", "known", "ok"]);
        assert_says(&run.stdout, &["crashed with SIGABRT at exit"]);

        // Only a failure that is not expected shares a worker with the passes, and ends it.
        let run = with_fault(FAULT, &[&arguments[..], &["--no-expect"]].concat()).exits(42);
        assert_says(&run.stdout, &[&format!("crashed with SIGABRT at exit, after {launches}")]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn it_outlives_a_kill_whether_it_came_before_or_would_have_come_after() {
    for has_come in [false, true] {
        let folder = Folder::new();
        let spec = format!("{LAUNCHES},{FINDS_IN_A_CLONE}");
        let mut arguments = vec![&spec, "-j1", "--order=lex", "--timeout=600", "--resume", "--out", folder.path()];
        // The worker that launched then exits before the next leaf hangs.
        arguments.extend(has_come.then_some("--isolate"));
        let command = || with_fault(&format!("{FAULT} -DHANG_ONCE"), &arguments);
        let running = command().start();
        eventually("the leaf hangs", || running.folder.path().join("hanging").exists());
        running.kill();
        assert_eq!(folder.read("run.json").contains("crash_at_exit"), has_come);
        let resumed = command().file("hanging", "").exits(42);
        assert_eq!(resumed.stdout.matches("crashed with SIGABRT at exit").count(), 1);
        assert!(Saved::read(folder.path()).results.iter().all(|result| result["verdict"] != "regression"));
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn in_process_an_exit_of_the_runtime_ends_the_run_with_red_reports() {
    let spec = format!("{LAUNCHES},{FINDS_IN_A_CLONE},graph/lifetime/positive/starts_empty");
    let run = with_fault("EXIT", &[&spec, "--in-process", "--order=lex"]).exits(6);
    assert_eq!(run.column("status"), ["pass", "crash", "not_run"]);
    assert_says(&run.read("junit.xml"), &["called exit in hipGraphNodeFindInClone"]);
}
