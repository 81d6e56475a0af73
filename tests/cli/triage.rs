//! `report.html` as a place to sort out a run's failures.

use std::process::Command;

use serde_json::{Value, json};

use crate::browser::{Browser, Scheme};
use crate::page::*;
use crate::saved_runs::*;
use crate::support::*;

const FUNCTION: &str = "hipStreamEndCapture";

fn failed(result: &Value) -> bool {
    result["verdict"] == "known" && result["defect"]["severity"] != "difference"
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn new_failures_are_grouped_by_problem_with_their_next_steps() {
    let spec = format!("{SAMPLE},capture/aftermath");
    let run = cts(&[&spec, "--runtime", &rocm("7.2"), "--emulate=2", "--no-expect"]).exits(42);
    let failures = run.results().into_iter().filter(|result| result["verdict"] == "regression").count();
    let date = junit_report::OffsetDateTime::from_unix_timestamp(run.header()["started"].as_i64().unwrap()).unwrap();
    for mut page in Browser::each_on(&format!("{}/report.html", run.out().display())) {
        assert_says(&page.text(".occasion"), &["ROCm 7.2.4", &date.date().to_string(), &spec, "--no-expect"]);
        assert!((2..failures / 2).contains(&page.count("#failures .defect")), "{}", page.text("#failures"));
        page.go_to(&format!("search={LEAF}"));
        page.wait_for("document.querySelector('#failures .leaf')");
        assert_says(&page.text("#failures .entry"), &[&format!("It resembles {DEFECT}: ")]);
        assert_says(&page.text("#failures .leaf summary"), &[LEAF, "does not hold"]);
        assert_says(&page.texts(".entry pre").join("\n"), &[" repro ", "--expect-as nearest", " baseline "]);
        page.assert_was_quiet();
    }
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn filters_take_specs_and_keep_the_numbers_true() {
    let count = |test: &dyn Fn(&Value) -> bool| leaves_in(&[&ON_7_2], test);
    let calls = |result: &Value| has(&result["apis"], FUNCTION);
    let share = format!("{}/{}", count(&|it| calls(it) && failed(it)), count(&calls));
    let specs = ["[core]", "[capture]~[parity]", "capture/*/negative,[graph]"];
    let selected = specs.map(|spec| listed(&[spec])).map(|ids| count(&|it| ids.iter().any(|id| it["id"] == id[..])));
    in_each_browser(&[ON_7_2.write().path()], |page| {
        for address in ["view=functions", "view=functions&status=failed"] {
            page.go_to(address);
            assert_eq!(page.text(&format!("#functions [value={FUNCTION}] .share")), share);
        }
        for (spec, wanted) in specs.into_iter().zip(selected) {
            assert_eq!(filter(page, &format!("search={spec}")), wanted, "{spec}");
        }
        for words in ["hipStreamEndCapture()", "StreamEndCapt"] {
            assert_eq!(filter(page, &format!("search={words}")), count(&calls), "{words}");
        }
        assert_eq!(filter(page, "search=[cor]"), 0);
        assert_says(&page.text("#notices"), &["No leaf matches these filters: Search [cor]."]);
        assert!(!page.text("main").contains("No failures."));

        for (index, pill) in page.texts(".run .pill").iter().enumerate() {
            let (name, number) = pill.split_once(": ").unwrap();
            let address = page.eval(&format!("document.querySelectorAll('.run .pill')[{index}].hash"));
            assert_eq!(filter(page, address.as_str().unwrap()).to_string(), number);
            assert_eq!(page.eval("document.forms[0].elements.status.selectedOptions[0].text"), name);
            assert_says(&page.text("#results summary .pills"), &[name]);
        }
    });
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn the_address_undoes_filters_and_names_what_is_open() {
    in_each_browser(&[ON_7_2.write().path()], |page| {
        let everything = page.text("#count");
        page.type_in("/unjoined");
        assert_ne!(page.text("#count"), everything);
        page.go_back();
        assert_eq!(
            (page.text("#count"), page.eval("document.forms[0].elements.search.value")),
            (everything, json!(""))
        );

        page.click(&format!("[data-key={DEFECT}] > summary"));
        assert_eq!(page.eval("new URLSearchParams(location.hash.slice(1)).get('defect')"), DEFECT);
        let address = page.eval("location.href.slice('file://'.length)");
        page.open(address.as_str().unwrap(), (1340, 600));
        assert!(page.sees(&format!("[data-key={DEFECT}][open] > summary")));
        page.go_to(&format!("leaf={LEAF}"));
        assert!(page.sees(&format!("#results [data-key='{LEAF}'][open] > summary")));

        assert_eq!(filter(page, "status=regression"), 0);
        assert_says(&page.text("#notices"), &["No leaf matches these filters: Status new failure."]);
        assert!(filter(page, "differ=on") > 0);
        assert_says(&page.text("#notices"), &["nothing to compare"]);

        page.go_to("view=functions");
        page.eval("document.querySelector('#functions').children[1].focus()");
        // The browser would go back, had the page left the key to it.
        page.eval(
            "addEventListener('keydown', (it) => { window.swallowed = it.defaultPrevented; it.preventDefault(); })",
        );
        page.press("Alt+ArrowLeft");
        assert_eq!(page.eval("swallowed"), false);
    });
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn what_was_asked_for_is_on_the_screen() {
    let one = Folder::reporting(&[ON_7_2.write().path()]);
    let two = Folder::reporting(&[ON_7_2.write().path(), ON_REFERENCE.write().path()]);
    for mut page in Browser::each(Scheme::Light) {
        page.open(&one.file("report.html"), (390, 720));
        assert!(page.sees("#failures .defect .name"));
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);

        page.open(&one.file("report.html#view=functions"), (820, 720));
        page.eval("scrollTo(0, document.body.scrollHeight)");
        page.click(&format!("#functions [value={FUNCTION}]"));
        assert!(page.sees("#results summary"));

        page.open(&one.file("report.html#view=results"), (820, 720));
        page.eval("scrollTo(0, 150)");
        page.type_in("/self_waits");
        assert_eq!(page.eval("scrollY"), 150);

        page.open(&one.file("report.html#view=results"), (820, 500));
        page.eval("scrollBy(0, document.querySelector('#results summary').getBoundingClientRect().top - 10)");
        assert!(!page.sees("#results summary"));
        page.eval("document.querySelector('nav button:last-of-type').focus({ preventScroll: true })");
        page.press("Tab");
        assert!(page.sees("#results summary:focus"));

        page.open(&two.file("report.html#view=results"), (1340, 720));
        page.eval("scrollTo(0, document.body.scrollHeight)");
        page.click("[name=differ]");
        assert!(page.sees("#results summary"));
        page.assert_was_quiet();
    }
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn a_comparison_has_a_direction_and_counts_leaves() {
    let broken = leaves_in(&[&ON_7_2], |result| result["verdict"] == "known");
    let unselected = leaves_in(&[&ON_7_2], |result| has(&result["tags"], "lifetime"));
    let narrower = ON_REFERENCE.altered(|run| {
        run.results.retain(|result| !has(&result["tags"], "lifetime"));
        run.header["selection"]["results"] = run.results.len().into();
    });
    let shared = leaves_in(&[&ON_7_2], |result| result["verdict"] == "known" && !has(&result["tags"], "lifetime"));
    in_each_browser(&[narrower.path(), ON_7_2.write().path()], |page| {
        assert_says(&page.text("#changes"), &["From Reference to ROCm 7.2.4."]);
        let titles = [format!("Broken: {shared} leaves"), format!("Not run in every run: {unselected} leaves")];
        assert_eq!(page.texts("#changes h2"), titles);
        assert_eq!(filter(page, "differ=on"), shared);
    });
    in_each_browser(&[ON_7_2.write().path(), ON_REFERENCE.write().path()], |page| {
        assert_eq!(page.texts("#changes h2"), [format!("Fixed: {broken} leaves")]);
        page.go_to("view=results");
        page.eval("scrollTo(0, document.body.scrollHeight)");
        assert!(page.sees("#results .heading .cell") && !page.sees("#results summary"));
    });
}

#[test]
#[ignore = "needs browsers"]
fn an_entry_stands_alone() {
    let defect = cts(&["defects", "invalidated-capture-never-ends", "--format=json"]).exits(0).stdout;
    let defect: Value = defect.parse().unwrap();
    let run = ON_REFERENCE.altered(|run| {
        let result = run.pass_with(&["core"]);
        (result["status"], result["verdict"]) = ("fail".into(), "known".into());
        result["defect"] = json!({"name": defect["name"], "reason": defect["reason"], "seen_in": ["7.2.4"]});
    });
    in_each_browser(&[run.path()], |page| {
        page.wait_for("document.querySelector('#failures .entry')");
        let advice = defect["workaround"]["advice"].as_str().unwrap().trim();
        assert_says(&page.text("#failures .entry"), &["Severity", "Source", "Workaround", advice, "Upstream"]);
        let links = page.eval("[...document.querySelectorAll('#failures .entry a')].map((link) => link.href)");
        assert!(links.as_array().unwrap().len() > 1 && has(&links, defect["upstream"][0]["url"].as_str().unwrap()));
    });
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_copied_command_fails_for_as_long_as_the_failure_is_there() {
    let known = ON_7_2.results.iter().find(|result| result["id"] == LEAF && result["verdict"] == "known").unwrap();
    let folder = Folder::new();
    let mut shell = Command::new("sh");
    shell.args(["-c", known["command"].as_str().unwrap()]).current_dir(folder.path());
    assert_eq!(shell.output().unwrap().status.code(), Some(42));

    let failures = format!("[{{leaves: [{LEAF}], status: fail, message: M}}]");
    let defect = format!("{{name: gone, reason: R., platform: reference, versions: [6.0..], failures: {failures}}}");
    let mended = format!("{{format: 1, defects: [{defect}]}}");
    let on_a_mended_runtime = |more: &[&str]| cts(&[&[LEAF, "--runtime=reference", "--expect=k.yaml"], more].concat());
    on_a_mended_runtime(&[]).file("k.yaml", &mended).exits(43);
    on_a_mended_runtime(&["--strict"]).file("k.yaml", &mended).exits(0);
}
