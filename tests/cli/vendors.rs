//! The whole suite on each runtime that needs no GPU.

use crate::device_faults::check_that_each_leaf_that_faulted_is_marked;
use crate::support::*;

#[test]
fn the_reference_has_no_failure_of_any_kind() {
    let run = cts(&["--runtime=reference", "--order=rand"]).exits(0);
    assert!(run.column("verdict").iter().all(|verdict| verdict == "ok"));
    assert_says(&run.read("summary.md"), &["reference runtime"]);
    crate::coverage::check_that_each_newer_function_is_called_and_refused(&run);
}

#[test]
fn the_reference_survives_exhaustion_and_managed_memory() {
    assert!(
        cts(&["[.hazard]", "--runtime=reference"]).exits(0).column("verdict").iter().all(|verdict| verdict == "ok")
    );
}

#[test]
fn the_page_of_defects_is_up_to_date() {
    let page = std::fs::read_to_string(format!("{ROOT}/reports/defects.md")).unwrap();
    assert!(cts(&["defects"]).exits(0).stdout == page, "run `hip-graph-cts defects >reports/defects.md`");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn hip_7_2_fails_only_as_expected() {
    let run = cts(&["--runtime", &rocm("7.2"), "--emulate=2"]).exits(0);
    assert_eq!(sorted(run.column("id")), sorted(listed(&[])));
    check_that_each_leaf_that_faulted_is_marked(&run, "7.2");
    crate::coverage::check_that_each_function_is_called_and_refused_and_few_leaves_are_skipped(&run);
    for report in ["summary.md", "junit.xml"] {
        assert_says(&run.read(report), &["AMD HIP 7.2.", "emulated, not hardware"]);
    }
}

#[test]
#[ignore = "needs ROCm 6.4"]
fn hip_6_4_fails_only_as_expected() {
    check_that_each_leaf_that_faulted_is_marked(&cts(&["--runtime", &rocm("6.4"), "--emulate=2"]).exits(0), "6.4");
}

#[test]
#[ignore = "needs ROCm 6.3"]
fn hip_6_3_fails_only_as_expected() {
    check_that_each_leaf_that_faulted_is_marked(&cts(&["--runtime", &rocm("6.3"), "--emulate=2"]).exits(0), "6.3");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn gfx942_fails_only_as_expected() {
    let run =
        cts(&["[nodes],[memcpy],[smoke]", "--runtime", &rocm("7.2"), "--emulate=2", "--emulate-arch=gfx942"]).exits(0);
    assert_eq!(run.header()["runtime"]["devices"][1]["architecture"], "gfx942:sramecc+:xnack-");
    assert_eq!(run.header()["runtime"]["devices"][1]["arrays"], false);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn gfx1100_has_room_for_a_cooperative_grid() {
    let run = cts(&["*cooperative*", "--runtime", &rocm("7.2"), "--emulate", "--emulate-arch=gfx1100"]).exits(0);
    assert!(!run.column("status").contains(&"skip".into()));
}

/// The emulated device refuses code for any architecture but its own, so a pass shows that each was compiled.
#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn the_kernels_compile_for_each_architecture() {
    let cache = tempfile::tempdir().unwrap();
    let architectures = ["gfx900", "gfx90a", "gfx942", "gfx1100", "gfx950"];
    for (version, known) in [("6.3", 4), ("7.2", 5)] {
        for architecture in &architectures[..known] {
            let arguments = [
                "nodes/kernel/positive/geometry",
                "--runtime",
                &rocm(version),
                "--emulate",
                "--emulate-arch",
                architecture,
            ];
            cts(&arguments).env("XDG_CACHE_HOME", cache.path()).exits(0);
        }
    }
    assert_eq!(cache.path().join("hip-graph-cts").read_dir().unwrap().count(), 9);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn eight_devices_can_be_emulated_and_chosen() {
    let run = cts(&["[multigpu],[smoke]", "--runtime", &rocm("7.2"), "--emulate=8", "--device=7,3"]).exits(0);
    assert!(run.column("device").iter().all(|device| device == "7" || device == "3"));
    assert!(!run.column("status").contains(&"skip".into()));
    cts(&["[multigpu]", "--runtime", &rocm("7.2"), "--emulate"]).exits(4);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn in_process_restarts_through_the_librarys_own_loader_and_survives_a_failure() {
    let run = cts(&["nodes/memset/positive", "--runtime", &rocm("7.2"), "--emulate", "--in-process"]).exits(0);
    assert!(run.column("verdict").contains(&"known".into()));
}
