//! `verify --scope`.

use crate::saved_runs::*;
use crate::support::*;

#[track_caller]
fn verdict(folder: &str, scope: &str, code: i32) -> String {
    cts(&["verify", folder, "--allow-emulated", "--scope", scope]).exits(code).stdout
}

#[track_caller]
fn assert_opens_and_ends_with(verdict: &str, parts: &[&str]) {
    [verdict.lines().next(), verdict.lines().last()].iter().for_each(|line| assert_says(line.unwrap(), parts));
}

#[test]
fn a_run_of_the_scope_alone_is_evidence_for_a_partial_verdict() {
    let run = cts(&["[pytorch]", "--runtime=reference"]).exits(0);
    let folder = run.out().display().to_string();
    let partial = verdict(&folder, "[pytorch]", 0);
    assert_opens_and_ends_with(&partial, &["Partial verdict, on [pytorch] only"]);
    assert_says(&partial, &[&format!("{} leaves of the list, not run on every device", run.results().len())]);
    assert_says(&verdict(&folder, "[pytorch],[kokkos]", 6), &["missing, such as workloads/kokkos/"]);
    cts(&["verify", &folder, "--allow-emulated"]).exits(6);
}

#[test]
fn a_scope_holds_its_hidden_leaves() {
    let run = cts(&["[llama_cpp]", "--runtime=reference"]).exits(0);
    let partial = verdict(run.out().to_str().unwrap(), "[llama_cpp]", 6);
    assert_opens_and_ends_with(&partial, &["Partial verdict", "the evidence will not do"]);
    assert_says(&partial, &["tokens=3000", "--plan qualification '[llama_cpp]'"]);
}

#[test]
fn a_run_on_every_device_must_be_whole() {
    let run = ON_REFERENCE.altered(|run| run.pass_with(&["lifetime"])["status"] = "not_run".into());
    assert_says(&verdict(run.path(), "graph/lifetime", 6), &["1 leaf is missing on some device"]);
    verdict(run.path(), "capture/status", 0);
}

#[test]
fn only_failures_in_the_scope_count() {
    let run = ON_REFERENCE.altered(|run| run.pass_with(&["lifetime", "positive", "core"])["status"] = "crash".into());
    assert_opens_and_ends_with(&verdict(run.path(), "graph/lifetime", 42), &["Partial", "does not conform"]);
    assert_says(&verdict(run.path(), "capture/status", 0), &["outside the scope, and not judged", "of which 1 failed"]);
}

#[test]
fn a_scope_with_failures_or_without_core_leaves_gets_no_clean_bill() {
    let mut id = String::new();
    let run = ON_REFERENCE.altered(|run| {
        let result = run.pass_with(&["status", "parity"]);
        result["status"] = "fail".into();
        id = result["id"].as_str().unwrap().into();
    });
    for (folder, scope, words) in [
        (&run, "capture/status", "core leaves pass, but 1 other leaf fails"),
        (&run, "capture/status[parity]", "1 leaf fails, and no core leaf ran and passed"),
        (&ON_REFERENCE.write(), "capture/status[parity]", "conformance is not shown"),
    ] {
        assert_opens_and_ends_with(&verdict(folder.path(), scope, 0), &[words]);
    }
    assert_says(&verdict(run.path(), "capture/status", 0), &[&id]);
}

#[test]
fn a_bad_scope_is_refused_as_any_spec_is() {
    let run = ON_REFERENCE.write();
    for (scope, code, cause) in [
        ("[pytroch]", 3, "the nearest is [pytorch]"),
        ("[pytorch", 5, "not closed"),
        ("", 5, "--scope is empty"),
        ("[pytorch][kokkos]", 2, "select nothing"),
        ("[.hazard]", 2, "select nothing"),
    ] {
        assert_says(&cts(&["verify", run.path(), "--scope", scope]).exits(code).stderr, &[cause]);
    }
}
