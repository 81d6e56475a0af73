//! Plans, shards, and running on every device.

use std::collections::BTreeSet;

use crate::support::*;

fn with_plan(keys: &str, arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference", "--plan=plan.yaml"], arguments].concat())
        .file("plan.yaml", format!("format: 1\n{keys}"))
}

#[test]
fn the_built_in_plans_list_their_leaves() {
    assert_eq!(listed(&["--plan=smoke"]), listed(&["[smoke]"]));
    assert_eq!(listed(&["--plan=ci"]), listed(&[]));
    let list = std::fs::read_to_string(format!("{ROOT}/manifests/mustpass.yaml")).unwrap();
    let mustpass = list.lines().filter_map(|line| line.strip_prefix("  - ")).map(String::from).collect();
    let qualification = listed(&["--plan=qualification"]);
    assert!(listed(&["[.hazard]"]).iter().all(|id| !qualification.contains(id)));
    assert_eq!(sorted(qualification), sorted(mustpass));
}

#[test]
fn specs_narrow_a_plan_and_options_override_it() {
    let keys = "specs: ['*/starts_empty', graph/clone]\nrepeat: 3\nevery_device: true";
    let run = with_plan(keys, &["[lifetime]", "--rng-seed=5"]).exits(0);
    let runs: BTreeSet<_> =
        run.column("seed").into_iter().zip(run.column("device")).map(|(a, b)| a + "@" + &b).collect();
    assert_eq!(Vec::from_iter(runs), ["5@0", "5@1", "6@0", "6@1", "7@0", "7@1"]);
    assert_eq!(run.header()["selection"]["plan"], "plan.yaml");
    assert_eq!(with_plan(keys, &["[lifetime]", "--repeat=1", "--device=1"]).exits(0).column("device"), ["1"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_plan_brings_its_limit_and_the_expectations_beside_it() {
    let leaf = &listed(&["graph/clone/negative"])[0];
    let folder = tempfile::tempdir().unwrap();
    let failures = format!("[{{leaves: [{leaf}], status: timeout, message: limit is 1.5s}}]");
    let defect = format!("{{name: hang, reason: It hangs., platform: amd, versions: [7.2], failures: {failures}}}");
    std::fs::write(folder.path().join("known.yaml"), format!("{{format: 1, defects: [{defect}]}}")).unwrap();
    let plan = folder.path().join("plan.yaml");
    std::fs::write(&plan, format!("{{format: 1, specs: [{leaf}], timeout: 1.5, expect: [known.yaml]}}")).unwrap();
    assert_eq!(with_fault("HANG", &["--plan", plan.to_str().unwrap()]).exits(0).column("verdict"), ["known"]);
}

#[test]
fn a_machine_that_lacks_what_the_plan_requires_is_refused() {
    for (requires, cause) in [
        ("devices: 3", "requires 3 devices, and this run has 2"),
        ("architecture: gfx942", "device 0 is reference"),
        ("platform: amd", "requires the amd platform"),
        ("hardware: true", "requires hardware"),
    ] {
        assert_says(&with_plan(&format!("requires: {{{requires}}}"), &["[smoke]"]).exits(6).stderr, &[cause]);
    }
    with_plan("requires: {devices: 2, architecture: reference}", &["*/starts_empty"]).exits(0);
}

#[test]
fn mistakes_in_plans_and_shards_are_named() {
    assert_says(&cts(&["--plan=qualify"]).exits(1).stderr, &["smoke, ci, qualification"]);
    assert_says(&with_plan("repeats: 2", &[]).exits(1).stderr, &["plan.yaml", "unknown field `repeats`"]);
    assert_says(&with_plan("specs: [smoke]", &[]).exits(3).stderr, &["in the plan", "the nearest is [smoke]"]);
    assert_says(&with_plan("every_device: true", &["--in-process"]).exits(1).stderr, &["--device"]);
    assert_says(&cts(&["--shard-count=3", "--shard-index=3"]).exits(1).stderr, &["counts from 0"]);
    cts(&["--shard-index=1"]).exits(1);
    cts(&["--shard-count=0"]).exits(1);
}

#[test]
fn shards_neither_overlap_nor_leave_a_gap_whatever_the_order_and_seed() {
    let shard = |(index, order): (&str, &str)| {
        let arguments = ["[smoke]", "--shard-count=3", "--shard-index", index];
        let ids = cts(&[&arguments[..], &["--runtime=reference", "--order", order]].concat()).exits(0).column("id");
        assert_eq!(sorted(ids.clone()), sorted(listed(&arguments)));
        ids
    };
    let all = [("0", "rand"), ("1", "rand"), ("2", "lex")].map(shard).concat();
    assert_eq!(sorted(all), sorted(listed(&["[smoke]"])));
}

#[test]
fn an_empty_shard_exits_2_and_still_leaves_its_folder() {
    let arguments = |index| ["*/starts_empty", "--shard-count=2", "--shard-index", index];
    let empty = ["0", "1"].into_iter().find(|index| listed(&arguments(index)).is_empty()).unwrap();
    let run = cts(&[&arguments(empty)[..], &["--runtime=reference"]].concat()).exits(2);
    assert_eq!(run.header()["selection"]["results"], 0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_leaves_of_a_dead_device_do_not_move_to_another() {
    let run = with_fault("DEAD_DEVICE=1", &["graph/lifetime/negative", "--emulate=2", "--every-device"]).exits(6);
    let outcomes: BTreeSet<_> = run.column("device").into_iter().zip(run.column("status")).collect();
    assert_eq!(Vec::from_iter(outcomes), [("0".into(), "pass".into()), ("1".into(), "not_run".into())]);
    assert_says(&run.read("junit.xml"), &["create_with_flags on device 1"]);
}
