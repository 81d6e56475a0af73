//! Nothing that is known to make a GPU fault runs on a real one, unless that is allowed.

use serde_json::Value;

use crate::support::*;

/// It makes the emulated device fault on 7.2, and passes on 6.3.
const FAULTS: &str = "graph/clone/positive/on_another_device";
const SAFE: &str = "graph/clone/positive/find_in_clone/kind=empty";
const BOTH: &str = "graph/clone/positive/on_another_device,graph/clone/positive/find_in_clone/kind=empty";

/// With the emulator beneath it and no `--emulate`, AMD's library is taken to be on hardware.
fn as_hardware(command: Cts) -> Cts {
    command.env("LD_PRELOAD", concat!(env!("OUT_DIR"), "/emulator.so")).env("HIP_GRAPH_CTS_EMULATE", "2,gfx90a")
}

fn on_hardware(version: &str, arguments: &[&str]) -> Cts {
    as_hardware(cts(&[arguments, &["--runtime", &rocm(version)]].concat()))
}

fn on_faulty_hardware(fault: &str, arguments: &[&str]) -> Cts {
    as_hardware(with_faulty_library(fault, cts(&[arguments, &["--runtime=./faulty.so"]].concat())))
}

fn has_faulted(result: &Value) -> bool {
    result["problems"].as_array().into_iter().flatten().any(|problem| problem["kind"] == "device_fault")
}

fn result_of(run: &Finished, id: &str) -> Value {
    run.results().into_iter().find(|result| result["id"] == id).unwrap()
}

/// `run` is on the emulated device. Its exit code will not do, since a hardening leaf's failure does not change that.
pub fn check_that_each_leaf_that_faulted_is_marked(run: &Finished, version: &str) {
    let results = run.results();
    let ids: Vec<&str> = results.iter().filter(|it| has_faulted(it)).map(|it| it["id"].as_str().unwrap()).collect();
    if !ids.is_empty() {
        let skips = on_hardware(version, &[&ids.join(",")]).exits(4).column("skip");
        assert_eq!(skips, vec!["may_fault"; ids.len()]);
    }
}

/// Whether a freed packet is still a valid one is otherwise up to the heap.
#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn each_leaf_that_sends_a_freed_packet_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let poison = folder.path().join("poisoned_heap.so");
    compile("poisoned_heap.c", &poison, &[]);
    for (version, faults) in [("6.3", 0), ("7.2", 6)] {
        let leaves = "*disabl*,*mixed_with_disabling[stress]";
        let run = cts(&[leaves, "--runtime", &rocm(version), "--emulate=2"]).env("LD_PRELOAD", &poison).exits(0);
        assert_eq!(run.results().into_iter().filter(has_faulted).count(), faults);
        check_that_each_leaf_that_faulted_is_marked(&run, version);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_affected_version_skips_a_marked_leaf_whatever_is_expected() {
    for expecting in ["--jobs=1", "--no-expect", "--expect-as=6.3.3"] {
        let run = on_hardware("7.2", &[BOTH, expecting]).exits(0);
        assert_eq!(result_of(&run, SAFE)["status"], "pass");
        assert_eq!(result_of(&run, FAULTS)["skip"], "may_fault");
        let reason =
            "can make the GPU fault, by instantiation-on-another-device-faults of this version; --allow-faults";
        assert_says(result_of(&run, FAULTS)["message"].as_str().unwrap(), &[reason]);
        assert_says(&run.stdout, &["1 leaf was skipped", "--allow-faults"]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn it_runs_when_allowed_and_on_a_version_that_is_known_to_be_safe() {
    let allowed = result_of(&on_hardware("7.2", &[FAULTS, "--allow-faults"]).exits(0), FAULTS);
    assert!(has_faulted(&allowed) && allowed["verdict"] == "known");
    assert_says(allowed["command"].as_str().unwrap(), &["--allow-faults"]);
    assert_eq!(on_hardware("6.3", &[FAULTS]).exits(0).column("status"), ["pass"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_unknown_version_skips_it_even_with_expectations_of_its_own() {
    let own = "{format: 2, defects: [{name: ours, reason: R., platform: amd, versions: ['7.3'],
        failures: [{leaves: [graph/clone/positive/find_in_clone/kind=empty], problems: [{kind: device_fault}]}]}]}";
    let run = on_faulty_hardware("VERSION=70300000", &[BOTH, "--expect=ours.yaml"]).file("ours.yaml", own).exits(4);
    assert_says(&run.stdout, &["of 7.2.4, and this version is unknown", "by ours of this version"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_verdict_says_what_it_lacks_until_a_resumed_run_supplies_it() {
    let run = on_hardware("7.2", &[BOTH]).exits(0);
    let out = run.out().display().to_string();
    let verify = |more: &[&str]| cts(&[&["verify", &out, "--scope", BOTH], more].concat());
    for form in ["--format=text", "--format=markdown", "--verbose"] {
        assert_says(&verify(&[form]).exits(0).stdout, &["lacking 1 leaf that can make the GPU fault", "another"]);
    }
    on_hardware("7.2", &[BOTH, "--resume", "--allow-faults", "--out", &out]).exits(0);
    assert!(run.results().len() == 2 && has_faulted(&result_of(&run, FAULTS)));
    assert!(!verify(&[]).exits(42).stdout.contains("lacking"));
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn repro_does_not_start_a_marked_leaf() {
    let refused = on_faulty_hardware("VERSION=70300000", &["repro", FAULTS]).exits(6);
    assert_says(&refused.stderr, &["this version is unknown", "--allow-faults"]);
    let refused = on_hardware("7.2", &["repro", "--defect=instantiation-on-another-device-faults"]).exits(6);
    assert_says(&refused.stderr, &["can make the GPU fault", "--allow-faults"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_new_fault_is_not_repeated_even_if_it_comes_after_its_leaf() {
    let leaves = "graph/clone/positive/find_in_clone/kind=empty,*/last_error/stays";
    for (allowing, faults) in [("--abort", 1), ("--allow-faults", 2)] {
        let run = on_faulty_hardware("LATE_GPU_FAULT", &[leaves, "--jobs=1", "--order=lex", allowing]).exits(42);
        assert!(has_faulted(&result_of(&run, SAFE)));
        assert_eq!(std::fs::read(run.folder.path().join("faults")).unwrap().len(), faults);
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn explore_keeps_away_from_known_faults_and_ends_at_a_new_one() {
    let search = ["explore", "--programs=3", "--nodes=2", "--jobs=1", "--rng-seed=1"];
    assert_says(&on_hardware("7.2", &search).exits(0).stdout, &["can make the GPU fault: whole_graph, disable"]);
    assert!(!on_hardware("6.3", &search).exits(0).stdout.contains("GPU fault"));
    let run = on_faulty_hardware("LAUNCH=gpu_fault()", &search).exits(42);
    assert_says(&run.stdout, &["1 program, 1 failed"]);
    assert_eq!(std::fs::read(run.folder.path().join("faults")).unwrap().len(), 1);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn scripts_of_calls_run_on_hardware_only_when_faults_are_allowed() {
    let search = ["explore", "--kind=calls", "--features=data", "--programs=1", "--rng-seed=1"];
    assert_says(&on_hardware("7.2", &search).exits(1).stderr, &["--allow-faults"]);
    on_hardware("7.2", &[&search[..], &["--allow-faults"]].concat()).exits(0);
}
