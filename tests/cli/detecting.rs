//! `detect`: a sample of the injected faults.

use crate::support::*;

#[test]
fn each_of_a_sample_of_faults_is_caught_or_has_its_reason() {
    let run = cts(&["detect", "--runtime=reference", "--sample=120", "--report=report.md"]).exits(0);
    assert_says(&run.stdout, &["of 120 faults caught", "survivors with no known reason: 0"]);
    assert_says(&std::fs::read_to_string(run.folder.path().join("report.md")).unwrap(), &["| All | 120 |"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn faults_are_caught_on_amds_library_too() {
    let faults = ["--fault=hipGraphLaunch/skips_launch_*", "--fault=hipGraphAddKernelNode/perturbs_params.gridDim.?"];
    let run =
        cts(&[&["detect", "[repetition],[varieties]", "--runtime", &rocm("7.2"), "--emulate"], &faults[..]].concat())
            .exits(0);
    assert_says(&run.stdout, &["9 of 9 faults caught"]);
}

#[test]
fn a_fault_that_the_chosen_leaves_miss_is_red() {
    let faults = ["--fault=hipGraphCreate/ignores_flags", "--fault=hipGraphLaunch/does_nothing"];
    let run =
        cts(&[&["detect", "graph/lifetime/negative/create_with_flags", "--runtime=reference"], &faults[..]].concat())
            .exits(42);
    assert_says(
        &run.stdout,
        &["caught     hipGraphCreate/ignores_flags by graph/", "unprovoked hipGraphLaunch/does_nothing"],
    );
    assert_says(&cts(&["detect", "--fault=nonsense"]).exits(3).stderr, &["nonsense matches no fault"]);
}

#[test]
fn the_heap_that_the_injector_takes_catches_nothing() {
    let leaf = "graph/leaks/positive/on_the_host/round=clone/shape=line";
    let run = cts(&["detect", leaf, "--runtime=reference", "--fault=hipGraphInstantiate/perturbs_log_size"]).exits(0);
    assert_says(&run.stdout, &["0 of 1 faults caught"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_leaf_that_is_known_to_fail_catches_a_fault_by_failing_in_a_new_way() {
    let leaf = "nodes/memset/positive/fills_rows/element=2/width=7";
    let faults = ["--fault=hipGraphLaunch/does_nothing", "--fault=hipGraphInstantiate/perturbs_log_size"];
    let run = cts(&[&["detect", leaf, "--runtime", &rocm("7.2"), "--emulate"], &faults[..]].concat()).exits(0);
    assert_says(&run.stdout, &["2 faults took effect and 1 gave a new failure", "1 of 2 faults caught"]);
}
