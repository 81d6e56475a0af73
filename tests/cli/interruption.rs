//! Signals to the supervisor.

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

const SPEC: &str = "*/last_error/stays,*/modes/positive/exchange,graph/clone/negative,graph/lifetime";

fn hanging() -> Running {
    let running = with_fault("HANG", &[SPEC, "--jobs=1", "--timeout=600"]).start();
    eventually("a leaf hangs", || running.folder.path().join("hanging").exists());
    running
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn after_ctrl_c_or_sigterm_the_reports_are_written_and_the_rest_is_not_run() {
    for signal in [Signal::INT, Signal::TERM] {
        let running = hanging();
        kill_process(Pid::from_child(&running.child), signal).unwrap();
        let run = running.exits(6);
        assert_eq!(run.column("id"), listed(&[SPEC]));
        let mut statuses = run.column("status");
        statuses.dedup();
        assert_eq!(statuses, ["pass", "not_run"]);
        assert_says(&run.read("summary.md"), &["the run was interrupted"]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn workers_die_with_a_killed_supervisor_and_the_journal_is_up_to_date() {
    let mut running = hanging();
    let out = running.folder.path().join("reports/latest");
    let second = cts(&["--runtime=reference", "--out", out.to_str().unwrap()]).exits(1);
    assert_says(&second.stderr, &["another run is writing"]);

    running.child.kill().unwrap();
    running.child.wait().unwrap();
    eventually("every process has ended", || processes_in(running.folder.path()) == 0);
    let lines = |name| std::fs::read_to_string(out.join(name)).unwrap().lines().count();
    assert_eq!((lines("started.jsonl"), lines("results.jsonl")), (3, 2));
}

/// Slurm does this when it requeues a job, and so does a shutdown.
#[test]
#[ignore = "needs ROCm 7.2"]
fn a_worker_that_is_signalled_just_before_its_supervisor_has_not_crashed() {
    let running = hanging();
    let (supervisor, folder) = (Pid::from_child(&running.child), running.folder.path());
    for worker in pids_in(folder).into_iter().filter_map(Pid::from_raw).filter(|&pid| pid != supervisor) {
        _ = kill_process(worker, Signal::KILL);
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    kill_process(supervisor, Signal::TERM).unwrap();
    assert!(running.exits(6).column("status").iter().all(|status| status == "pass" || status == "not_run"));
}
