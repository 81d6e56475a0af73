//! Plans that run under several settings of the environment.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const LEAF: &str = "graph/leaks/positive/of_every_call/call=hipgraphdestroynode/quickly";
const OTHER: &str = "graph/lifetime/positive/starts_empty";

fn plan() -> String {
    format!("format: 1\nspecs: [{LEAF}, {OTHER}]\nsettings: [{{}}, {{env: {{Switch: it's on}}, specs: [graph/leaks]}}]")
}

fn on_the_model(arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference", "--plan=plan.yaml", "--jobs=1"], arguments].concat()).file("plan.yaml", plan())
}

fn expecting(failure: &str) -> String {
    let problem = "{kind: wrong_code, call: hipGraphDestroyNode, gave: Unknown, wanted: Success}";
    let failures = format!("[{{leaves: [{LEAF}], problems: [{problem}], {failure}}}]");
    format!("{{format: 2, defects: [{{name: n, reason: r, platform: amd, versions: [7.2], failures: {failures}}}]}}")
}

#[test]
fn each_result_names_its_setting() {
    let run = on_the_model(&[]).exits(0);
    assert_eq!(run.column("id"), [LEAF, OTHER, LEAF]);
    assert_eq!(run.column("environment"), ["null", "null", r#"{"Switch":"it's on"}"#]);
    assert_eq!(run.header()["merged"][1]["run"]["environment"]["Switch"], "it's on");
    for report in [run.read("junit.xml").replace("&apos;", "'"), run.stdout] {
        assert_says(&report, &[&format!("{LEAF} with Switch=it's on")]);
    }
}

#[test]
fn specs_and_shards_may_leave_a_setting_nothing() {
    assert_eq!(on_the_model(&[OTHER]).exits(0).column("id"), [OTHER]);
    let shards = ["0", "1"].map(|index| ["--shard-count=2", "--shard-index", index]);
    let is_empty = |shard: &[&str; 3]| listed(&[&[&format!("{LEAF},{OTHER}")[..]], &shard[..]].concat()).is_empty();
    let ids =
        shards.iter().flat_map(|shard| on_the_model(shard).exits(if is_empty(shard) { 2 } else { 0 }).column("id"));
    assert_eq!(sorted(ids.collect()), [LEAF, LEAF, OTHER]);
}

#[test]
fn resuming_keeps_the_settings_that_are_done() {
    let first = on_the_model(&[]).exits(0);
    std::fs::remove_dir_all(first.out().join("setting-2")).unwrap();
    let before = first.results();
    on_the_model(&["--resume", "--out", first.out().to_str().unwrap()]).exits(0);
    assert_eq!((&first.results()[..2], first.results().len()), (&before[..2], 3));
}

#[test]
fn what_cannot_work_is_refused() {
    assert_says(&cts(&["--plan=schedulers", "--in-process"]).exits(1).stderr, &["needs workers"]);
    let mistyped = on_the_model(&[]).file("plan.yaml", "format: 1\nsettings: [{specs: [graph/leeks]}]").exits(3);
    assert_says(&mistyped.stderr, &["in a setting of the plan", "graph/leaks"]);
    on_the_model(&["--runtime=none.so"]).exits(6);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_failure_under_one_setting_is_replayed_and_expected_under_it() {
    let faulty = |more: &[&str]| {
        with_fault("BROKEN_BY_A_SWITCH", &[&["--plan=plan.yaml", "--jobs=1"], more].concat()).file("plan.yaml", plan())
    };
    let run = faulty(&[]).exits(42);
    assert_eq!(run.column("verdict"), ["ok", "ok", "regression"]);
    let mut shell = Command::new("sh");
    let replayed = shell.args(["-c", &(run.column("command")[2].clone() + " --out again")]).current_dir(&run.folder);
    assert_eq!(replayed.output().unwrap().status.code(), Some(42));

    let baseline = cts(&["baseline", run.out().join("setting-2").to_str().unwrap()]).exits(0).stdout;
    let written: Value = serde_yaml::from_str(&baseline).unwrap();
    assert_eq!(written["defects"][0]["failures"][0]["environments"], json!([{"Switch": "it's on"}]));
    for (known, code, verdicts) in [
        (baseline, 0, ["ok", "ok", "known"]),
        (expecting("environments: [{Switch: other}]"), 42, ["ok", "ok", "regression"]),
        (expecting(""), 43, ["fixed", "ok", "known"]),
    ] {
        assert_eq!(faulty(&["--expect=known.yaml"]).file("known.yaml", known).exits(code).column("verdict"), verdicts);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_setting_that_avoids_a_defect_has_not_fixed_it() {
    let leaf = "graph/order/positive/within_the_stream/stream=non_blocking/width=3/roots";
    let plan = "format: 1\nsettings: [{}, {env: {DEBUG_HIP_GRAPH_SEGMENT_SCHEDULING: 0}}]";
    let run = cts(&[leaf, "--plan=plan.yaml", "--runtime", &rocm("7.2"), "--emulate"]).file("plan.yaml", plan).exits(0);
    assert_eq!(run.column("verdict"), ["known", "ok"]);
}

#[test]
fn the_schedulers_plan_passes_on_the_model() {
    assert!(cts(&["--plan=schedulers", "--runtime=reference"]).exits(0).column("verdict").iter().all(|it| it == "ok"));
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn the_schedulers_plan_fails_only_as_expected() {
    for version in ["7.2", "6.3"] {
        cts(&["--plan=schedulers", "--runtime", &rocm(version), "--emulate=2"]).exits(0);
    }
}
