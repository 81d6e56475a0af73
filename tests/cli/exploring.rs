//! `explore`, from a search to the files for a bug report.

use std::path::PathBuf;

use crate::reproducer::compiled;
use crate::support::*;

/// The folder of the first finding whose program's file has `text`.
fn finding_with(run: &Finished, text: &str) -> PathBuf {
    let mut folders = run.folder.path().join("reports/explore").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = folders.find(|folder| std::fs::read_to_string(folder.join("program.yaml")).unwrap().contains(text));
    found.unwrap_or_else(|| panic!("no finding has {text:?}:\n{}", run.stdout))
}

#[test]
fn the_reference_raises_no_alarm_by_count_or_by_time() {
    let run = cts(&["explore", "--runtime=reference", "--programs=300"]).exits(0);
    assert_says(&run.stdout, &["reference runtime", "300 programs, 0 failed, 0 new findings"]);
    assert_says(&cts(&["explore", "--runtime=reference", "--seconds=0.5"]).exits(0).stdout, &[" 0 failed"]);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_lost_edge_is_shrunk_to_a_bundle_a_picture_and_a_program_that_all_show_it() {
    let old = rocm("6.3");
    // Two of these programs show the defect.
    let search = ["explore", "--runtime", &old, "--emulate", "--nodes=14", "--programs=40", "--rng-seed=1", "--jobs=1"];
    let run = cts(&[&search[..], &["--no-expect"]].concat()).exits(42);
    assert_says(&run.stdout, &["Left out, as this runtime lacks their functions: batch", "Replay it: "]);
    let folder = finding_with(&run, "nodes and 2 steps, with wide_fork.");

    let replay = |runtime: &[&str]| cts(&[runtime, &["--golden", folder.to_str().unwrap(), "*bundle=added"]].concat());
    assert_says(
        &replay(&["--runtime", &old, "--emulate"]).exits(42).stdout,
        &["a node started before its dependency ended"],
    );
    replay(&["--runtime=reference"]).exits(0);

    let picture = std::fs::read_to_string(folder.join("graph.svg")).unwrap();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert_eq!(picture.descendants().filter(|node| node.attribute("stroke-width") == Some("3")).count(), 1);

    let (source, script) = (folder.join("repro.cpp"), folder.join("script.yaml"));
    assert_says(&compiled(&source, "6.3").exits(1).stdout, &["FAILED", ") < started("]);
    assert_eq!(compiled(&source, "7.2").exits(0).stdout, "passed\n");

    let replay = |runtime: &[&str]| cts(&[&["replay", script.to_str().unwrap()], runtime].concat());
    assert_says(&replay(&["--runtime", &old, "--emulate"]).exits(42).stdout, &["before its dependency ended"]);
    replay(&["--runtime=reference"]).exits(0);

    assert_says(&cts(&search).exits(0).stdout, &["Known defects", "fifth-edge-is-not-awaited", "0 new findings"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn crashes_that_shrink_to_the_same_program_are_one_finding() {
    let run = explore_with_fault("LAUNCH=abort()", &["--programs=8", "--nodes=2", "--no-expect"]).exits(42);
    assert_says(
        &run.stdout,
        &["SIGABRT in hipGraphLaunch", "Shrunk to 0 nodes and 2 steps", "8 programs, 8 failed, 1 new finding"],
    );
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_users_expectation_covers_a_finding() {
    let known = "{format: 1, defects: [{name: ours, reason: R., platform: amd, versions: ['7.2'],
        failures: [{status: fail, message: hipGraphLaunch gave InvalidValue, programs: []}]}]}";
    let run = explore_with_fault("LAUNCH=return 1", &["--programs=5", "--nodes=2", "--expect=ours.yaml"]);
    assert_says(&run.file("ours.yaml", known).exits(0).stdout, &["  ours", "5 failed, 0 new findings"]);
}

#[test]
fn a_search_that_cannot_start_or_save_says_so() {
    assert_says(&cts(&["explore", "--runtime=nowhere"]).exits(6).stderr, &["nowhere"]);
    let run = cts(&["explore", "--runtime=reference", "--out=taken"]).file("taken", "").exits(1);
    assert_says(&run.stderr, &["cannot write to taken"]);
}

fn explore_with_fault(fault: &str, arguments: &[&str]) -> Cts {
    with_faulty_library(
        fault,
        cts(&[&["explore", "--runtime=./faulty.so", "--emulate", "--rng-seed=1"], arguments].concat()),
    )
}

#[test]
fn scripts_of_calls_pass_on_the_model_whatever_order_it_runs_their_work_in() {
    let run = cts(&["explore", "--kind=calls", "--runtime=reference", "--programs=60", "--rng-seed=1"]).exits(0);
    assert_says(&run.stdout, &["60 programs with ", " calls in scripts, 0 failed"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_failing_script_is_shrunk_and_replays_and_is_known_by_its_defect() {
    let runtime = ["--runtime", &rocm("7.2"), "--emulate"];
    let search =
        [&["explore", "--kind=calls", "--features=batch", "--programs=2", "--rng-seed=1"], &runtime[..]].concat();
    assert_says(&cts(&search).exits(0).stdout, &["batch-node-keeps-the-callers-array"]);

    let run = cts(&[&search[..], &["--no-expect", "--out=found"]].concat()).exits(42);
    let folder = run.folder.path().join("found").read_dir().unwrap().next().unwrap().unwrap().path();
    let script = folder.join("script.yaml").display().to_string();
    assert!(std::fs::read_to_string(&script).unwrap().matches("- do:").count() < 20);
    assert_says(&std::fs::read_to_string(folder.join("repro.cpp")).unwrap(), &["hipGraphAddBatchMemOpNode"]);
    cts(&[&["replay", &script, "--repeat=3"], &runtime[..]].concat()).exits(42);
    cts(&["replay", &script, "--repeat=3", "--runtime=reference"]).exits(0);
}

#[test]
fn an_unknown_feature_is_refused_with_those_that_exist() {
    assert_says(&cts(&["explore", "--features=capure"]).exits(1).stderr, &["capure", "capture, memory"]);
}
