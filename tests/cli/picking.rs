//! Selecting by a function, a defect, an earlier run or the name of a case of hip-tests.

use crate::page::has;
use crate::saved_runs::*;
use crate::support::*;

#[test]
fn a_function_selects_the_leaves_that_call_it() {
    let calling =
        ON_REFERENCE.results.iter().filter(|it| it["device"] == 0 && has(&it["apis"], "hipStreamIsCapturing"));
    let calling = sorted(calling.map(|result| result["id"].as_str().unwrap().into()).collect());
    assert!((1..listed(&[SAMPLE]).len()).contains(&calling.len()));
    assert_eq!(sorted(listed(&[SAMPLE, "--function=hipStreamIsCapturing"])), calling);
    let run = cts(&[SAMPLE, "--function", "hipstreamiscapturing()", "--runtime=reference"]).exits(0);
    assert_eq!(sorted(run.column("id")), calling);

    assert_says(&cts(&["list", "--function=hipGraphExecUpdat"]).exits(3).stderr, &["nearest is hipGraphExecUpdate"]);
    assert_says(&cts(&["list", SAMPLE, "--function=hipCtxCreate"]).exits(2).stderr, &["calls that function"]);
}

#[test]
fn a_defect_selects_its_leaves_hidden_or_not() {
    let leaves = listed(&["--defect=unjoined-capture-never-ends"]);
    assert!(leaves.contains(&"capture/status/negative/after_unjoined_end".into()) && leaves.len() < 50);
    assert_eq!(listed(&["capture/status", "--defect=unjoined-capture-never-ends"]).len(), 1);
    assert!(!listed(&["--defect=wide-graph-takes-quadratic-time"]).is_empty());
    assert_says(&cts(&["list", "--defect=unjoined-capture"]).exits(3).stderr, &["no known defect", "the nearest"]);
}

#[test]
fn an_earlier_run_selects_its_failures() {
    let mut failed = Vec::new();
    let earlier = ON_REFERENCE.altered(|run| {
        for (tag, status, verdict) in [("status", "crash", "regression"), ("lifetime", "fail", "known")] {
            let result = run.pass_with(&[tag]);
            (result["status"], result["verdict"]) = (status.into(), verdict.into());
            failed.push(result["id"].as_str().unwrap().to_owned());
        }
    });
    assert_eq!(sorted(listed(&["--failed-in", earlier.path()])), sorted(failed.clone()));
    let again = cts(&["--failed-in", earlier.path(), "--out", earlier.path(), "--runtime=reference"]).exits(0);
    assert_says(&again.stdout, &["2 passed"]);
    assert_says(&cts(&["list", "--failed-in", earlier.path()]).exits(2).stderr, &["failed in that run"]);
    assert_says(&cts(&["list", "--failed-in=absent"]).exits(1).stderr, &["absent"]);
}

#[test]
fn a_case_of_hip_tests_selects_the_leaves_that_cover_it() {
    let case = "Unit_hipDrvGraphMemcpyNodeGetParams_Negative";
    let leaves = listed(&[case]);
    assert_eq!(listed(&[case, "--function=hipDrvGraphMemcpyNodeGetParams"]), leaves);
    assert!(listed(&["Unit_hipDrvGraphMemcpyNode*"]).len() > leaves.len());
    assert!(listed(&[&format!("~{case}")]).iter().all(|id| !leaves.contains(id)));
    assert_says(&cts(&["list", &case.replace("Negative", "Negativ")]).exits(3).stderr, &[case]);

    let map: serde_yaml::Value =
        serde_yaml::from_str(&std::fs::read_to_string(format!("{ROOT}/manifests/hip-tests.yaml")).unwrap()).unwrap();
    let [case, reason] =
        [&map["uncovered"][0]["cases"][0], &map["uncovered"][0]["reason"]].map(|it| it.as_str().unwrap());
    assert_says(&cts(&[&format!("\"{case}\"")]).exits(3).stderr, &["no leaf covers", reason.trim()]);
}
