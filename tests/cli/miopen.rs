//! The leaves for MIOpen's tuning policy: on a stand-in, and on the real library.

use crate::clients::*;
use crate::support::*;

const SPEC: &str = "libraries/miopen";

fn with_stand_in(way: &str) -> Cts {
    let command = emulating("7.2", &[SPEC, "--library=miopen.so"]);
    compile("miopen.c", &command.folder.path().join("miopen.so"), &[]);
    command.env("BROKEN", way)
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_sound_library_passes_and_each_defect_fails_only_its_leaves() {
    assert_eq!(with_stand_in("").exits(0).column("status"), ["pass"; 15]);
    let unknown = ["-1", "0", "1000", "6"].map(|value| format!("fail unknown_policy/value={value}"));
    for (way, exit, wanted) in [
        ("initial", 42, &["fail initial_policy"][..]),
        ("ignores_none", 42, &["fail reads_back/policy=none"]),
        ("takes_six", 42, &["fail unknown_policy/value=6"]),
        ("refusal_sets", 42, &unknown.each_ref().map(String::as_str)),
        ("null_handle", 42, &["fail null_argument/get_handle", "fail null_argument/set_handle"]),
        ("null_output", 42, &["crash null_argument/get_output"]),
        ("miopenSetTuningPolicy", 0, &["fail logged/set"]),
        ("miopenGetTuningPolicy", 0, &["fail logged/get"]),
    ] {
        assert_eq!(not_passed(&with_stand_in(way).exits(exit)), wanted, "{way}");
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn without_the_library_or_its_policy_calls_the_leaves_are_skipped() {
    assert_says(&emulating("7.2", &[SPEC]).exits(4).stdout, &["no MIOpen beside the runtime", "--library"]);
    let command = emulating("7.2", &[SPEC, "--library=old.so"]);
    let renamed = ["-DmiopenSetTuningPolicy=set".into(), "-DmiopenGetTuningPolicy=get".into()];
    compile("miopen.c", &command.folder.path().join("old.so"), &renamed);
    assert_says(&command.exits(4).stdout, &["MIOpen does not export miopenSetTuningPolicy"]);
}

#[test]
#[ignore = "it downloads MIOpen"]
fn the_real_library_is_found_beside_the_runtime_and_lacks_only_the_logging() {
    let run = emulating("7.2-miopen", &[SPEC]).exits(0);
    assert_eq!(not_passed(&run), ["fail logged/get", "fail logged/set"]);
    assert_says(&message(&run, "logged/set"), &["miopenSetTuningPolicy"]);
}
