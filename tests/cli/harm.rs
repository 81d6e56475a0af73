//! Every report leads with the worst harm, and tells a difference from a defect.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::saved_runs::*;
use crate::support::*;

const DIFFERENCE: &str = "a difference that the vendor intends";

fn fail(result: &mut Value, name: &str, severity: Option<&str>) {
    (result["status"], result["verdict"]) = ("fail".into(), "known".into());
    result["defect"] = json!({"name": name, "reason": "It is so.", "severity": severity, "seen_in": ["7.2.4"]});
}

/// The names in `WORST_FIRST` run against both the alphabet and the numbers of leaves.
fn harmed_run() -> Folder {
    ON_REFERENCE.altered(|run| {
        run.results.retain(|result| result["device"] == 0);
        run.header["selection"]["results"] = run.results.len().into();
        run.header["selection"]["every_device"] = false.into();
        let severities = [Some("wrong_result"), None, Some("wrong_code"), None];
        for ((name, severity), leaves) in WORST_FIRST.into_iter().zip(severities).zip(1..) {
            (0..leaves).for_each(|_| fail(run.pass_with(&["core"]), name, severity));
        }
        fail(run.pass_with(&["parity"]), "meant", Some("difference"));
    })
}

/// The second is a built-in crash, saved without its severity as the first release did.
const WORST_FIRST: [&str; 4] = ["wrong-sum", "forks-that-wait-in-a-circle-crash", "bad-code", "a-defect-of-ours"];

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    assert_says(text, parts);
    assert!(parts.iter().map(|part| text.find(part)).is_sorted(), "{parts:?} are out of order in:\n{text}");
}

#[test]
fn saved_reports_rank_defects_and_set_differences_apart() {
    let run = harmed_run();
    let (reports, all) = (Folder::reporting(&[run.path()]), [&WORST_FIRST[..], &["meant"]].concat());
    let summary = reports.read("summary.md");
    assert_in_order(&summary, &all);
    assert_in_order(&summary, &["**wrong result:**", "**crash:**", "**wrong code:**", "**unrated:**", "| Suite |"]);
    assert_says(&summary, &["10 known, 1 differ", "4 known defects fail 10 leaves", &format!("meant: {DIFFERENCE}")]);
    assert_says(&reports.read("junit.xml"), &[&format!("{DIFFERENCE}, meant"), "Severity: wrong result."]);
    assert_eq!(reports.read("results.jsonl"), run.read("results.jsonl"));

    let comparison = cts(&["compare", ON_REFERENCE.write().path(), run.path()]).exits(42).stdout;
    assert_in_order(&comparison, &all);
    assert_says(&comparison, &["11 regressions (1 intended by the vendor)", &format!("meant (1 leaf): {DIFFERENCE}")]);

    let verify = ["verify", run.path(), "--allow-emulated", "--scope", SAMPLE];
    let (brief, whole) = (cts(&verify).exits(42).stdout, cts(&[&verify[..], &["-v"]].concat()).exits(42).stdout);
    assert_in_order(&brief, &WORST_FIRST);
    assert_says(&brief, &["4 known defects explain them", "1 leaf shows 1 difference that the vendor intends"]);
    assert_in_order(&whole, &[&WORST_FIRST[..], &["Differences that the vendor intends", "meant (1 leaf)"]].concat());
}

#[test]
#[ignore = "needs browsers"]
fn the_page_ranks_defects_and_sets_differences_apart() {
    let reports = Folder::reporting(&[harmed_run().path()]);
    for mut page in Browser::each_on(&reports.file("report.html")) {
        assert_eq!(page.texts("#failures .defect > summary .id"), WORST_FIRST);
        assert_eq!(page.texts("#failures .severity"), ["wrong result", "crash", "wrong code", "unrated"]);
        assert_eq!(page.texts("#differences .defect > summary .id"), ["meant"]);
        assert_says(&page.text(".run"), &["wrong-sum (wrong result)", "known failure: 10", "intended difference: 1"]);
        page.assert_was_quiet();
    }
}

#[test]
fn calling_a_core_failure_a_difference_does_not_excuse_it() {
    let run = ON_REFERENCE.altered(|run| fail(run.pass_with(&["core"]), "meant", Some("difference")));
    let verdict = cts(&["verify", run.path(), "--allow-emulated", "--scope", SAMPLE]).exits(42).stdout;
    assert_says(&verdict, &["1 leaf that must pass did not; 1 intended difference explains it"]);
}

#[test]
fn other_versions_keep_their_order() {
    let run = ON_REFERENCE.altered(|run| {
        let result = run.pass_with(&["core"]);
        fail(result, "ours", Some("leak"));
        (result["verdict"], result["defect"]["seen_in"]) = ("regression".into(), json!(["7.2.4", "6.3.3"]));
    });
    assert_says(&Folder::reporting(&[run.path()]).read("summary.md"), &["ours (also seen in 7.2.4, 6.3.3): leak"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_run_ends_by_naming_the_known_defects_that_it_met() {
    let leaves = listed(&["capture/status"]);
    let rated = [("meant", "difference"), ("slip", "wrong_code"), ("wreck", "crash")];
    let failing = cts(&["capture/status", "--runtime", &rocm("7.2"), "--emulate=2"]).exits(0);
    let failures: Vec<Value> = failing.results().into_iter().filter(|result| result["status"] == "fail").collect();
    assert!(failures.len() >= rated.len() && failures.len() < leaves.len());
    // Each takes one of 7.2.4's failures, and the last takes the rest.
    let defects = rated.iter().enumerate().map(|(index, (name, severity))| {
        let own = if index + 1 < rated.len() { &failures[index..=index] } else { &failures[index..] };
        let failure = |it: &Value| {
            let message = it["message"].as_str().unwrap().lines().next();
            json!({"status": "fail", "message": message, "leaves": [it["id"]]})
        };
        json!({"name": name, "reason": "It is so.", "severity": severity, "platform": "amd", "versions": ["7.2"],
            "failures": own.iter().map(failure).collect::<Vec<_>>()})
    });
    let file = json!({"format": 1, "defects": defects.collect::<Vec<_>>()}).to_string();
    let run = cts(&["capture/status", "--runtime", &rocm("7.2"), "--emulate=2", "--expect=e.yaml"]);
    let console = run.file("e.yaml", file).exits(0).stdout;
    assert_says(&console, &[&format!("differs  {}", failures[0]["id"].as_str().unwrap())]);
    let ending = console.split_once("Differences that the vendor intends").unwrap().1;
    assert_in_order(ending, &["meant (1 leaf)", "worst first", "crash            wreck", "wrong code       slip"]);
    assert_says(ending.lines().last().unwrap(), &["Exit 0: no new failure, but", "known defects fail"]);
}

#[test]
fn the_verdict_fits_on_a_screen_unless_more_is_asked_for() {
    let run = ON_REFERENCE.altered(|run| {
        for (number, result) in run.results.iter_mut().filter(|result| result["status"] == "pass").enumerate() {
            fail(result, &format!("defect-{number:03}"), Some(if number % 10 == 9 { "crash" } else { "wrong_code" }));
            result["defect"]["reason"] = "It is long. ".repeat(30).into();
        }
    });
    let verify = |more: &[&str]| cts(&[&["verify", run.path()], more].concat()).exits(6).stdout;
    let brief = verify(&[]);
    assert!(brief.lines().map(|line| line.len().div_ceil(120).max(1)).sum::<usize>() <= 40, "{brief}");
    assert_in_order(&brief, &["  crash  ", " more: ", "--verbose", "Exit 6."]);
    let failures = Saved::read(run.path()).results.into_iter().filter(|result| result["status"] == "fail");
    let names: Vec<String> = failures.map(|result| result["defect"]["name"].as_str().unwrap().into()).collect();
    for whole in [verify(&["--verbose"]), verify(&["--format=markdown"])] {
        assert_says(&whole, &names.iter().map(String::as_str).collect::<Vec<_>>());
    }
}
