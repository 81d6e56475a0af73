//! `report.html`, in a browser.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::formats::hostile_run;
use crate::saved_runs::*;
use crate::support::*;

const LEAF: &str = "capture/status/negative/after_unjoined_end";

fn open(arguments: &[&str]) -> (Browser, Folder) {
    let folder = Folder::reporting(arguments);
    (Browser::open(&folder.file("report.html")), folder)
}

/// How many results the page shows under these filters.
fn filter(page: &mut Browser, filters: &str) -> usize {
    page.eval(&format!("new Promise((done) => {{ onhashchange = done; location.hash = '{filters}'; }}).then(() => 0)"));
    page.text("#count").split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn a_failure_is_found_read_and_copied_with_the_keyboard_alone() {
    let (mut page, _folder) = open(&[ON_7_2.write().path()]);
    assert_says(&page.text(".run"), &["No verdict", "AMD HIP 7.2.", "emulated, not hardware"]);
    "/after_unjoined".chars().for_each(|key| page.press(&key.to_string()));
    assert_eq!(page.count("#results .leaf"), 1);
    page.wait_for("document.querySelector('#failures .command')");
    let failure = ON_7_2.results.iter().find(|result| result["id"] == LEAF).unwrap();
    let [rule, call, command] =
        [&failure["rule"], &failure["calls"][1], &failure["command"]].map(|text| text.as_str().unwrap());
    assert_says(&page.text("#failures"), &["unjoined-capture-never-ends", rule, call, command]);

    page.tab_to(".command button");
    page.eval("navigator.clipboard.writeText = async (text) => { window.copied = text; }");
    page.press("Enter");
    page.wait_for("document.activeElement.innerText === 'Copied'");
    assert_eq!(page.eval("copied"), command);

    page.tab_to("#functions button");
    page.press("ArrowRight");
    let function = page.eval("document.activeElement.value");
    page.press("Enter");
    assert_eq!(
        page.eval("[document.forms[0].elements.call.value, document.activeElement.value]"),
        json!([function, function])
    );
    page.press("Tab");
    page.press("Enter");
    page.wait_for("document.querySelector('#results .leaf[open] .occasion')");
    page.assert_was_quiet();
}

#[test]
fn filters_and_the_map_agree_with_the_results_of_two_runs_side_by_side() {
    let (mut page, _folder) = open(&[ON_7_2.write().path(), ON_REFERENCE.write().path()]);
    assert_eq!(page.count(".run"), 2);
    let has = |list: &Value, item: &str| list.as_array().unwrap().contains(&item.into());
    let count =
        |test: &dyn Fn(&Value) -> bool| ON_7_2.results.iter().chain(&ON_REFERENCE.results).filter(|r| test(r)).count();
    for (filters, wanted) in [
        ("status=pass", count(&|result| result["status"] == "pass")),
        ("status=known", count(&|result| result["verdict"] == "known" && result["defect"]["severity"] != "difference")),
        ("status=crash&device=1", count(&|result| result["status"] == "crash" && result["device"] == 1)),
        ("tag=negative", count(&|result| has(&result["tags"], "negative"))),
        ("call=hipGraphLaunch", count(&|result| has(&result["apis"], "hipGraphLaunch"))),
        ("search=WORKER+crashed", count(&|result| result["message"].to_string().contains("worker crashed"))),
        ("differ=on", 2 * count(&|result| result["verdict"] == "known")),
    ] {
        assert!(wanted > 0 && filter(&mut page, filters) == wanted, "{filters}: {}", page.text("#count"));
    }
    filter(&mut page, "search=self_waits");
    assert_eq!(
        page.eval("[...document.querySelectorAll('#results summary .cell')].map((cell) => cell.innerText)"),
        json!(["known crash", "pass"])
    );
    assert_says(&page.text("#functions [value=hipStreamEndCapture]"), &["1/1\n0/1"]);
    page.assert_was_quiet();
}

#[test]
fn the_verdict_leads_and_is_legible_in_light_and_dark() {
    let [a, b, c] = SHARDS.each_ref().map(Saved::write);
    let (mut page, _folder) = open(&[a.path(), b.path(), c.path(), "--allow-emulated"]);
    assert_eq!((page.text(".run h2"), page.count("#functions button")), ("Conforms (not hardware)".into(), 133));
    // WCAG's luminance of the page, and the lowest contrast of any of its inks with it.
    let measure = "(() => {
        const luminance = (hex) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) =>
            sum + weight * ((parseInt(hex.substr(1 + 2 * index, 2), 16) / 255 + 0.055) / 1.055) ** 2.4, 0.05);
        const of = (name) => luminance(getComputedStyle(document.body).getPropertyValue('--' + name));
        const ratios = ['ink', 'soft', 'good', 'bad', 'unsure', 'idle', 'focus'].map((ink) => of(ink) / of('page'));
        return [of('page') < 0.5, ratios.every((ratio) => Math.max(ratio, 1 / ratio) >= 4.5)];
    })()";
    for scheme in ["light", "dark"] {
        page.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        assert_eq!(page.eval(measure), json!([scheme == "dark", true]));
    }
}

#[test]
fn hostile_text_stays_text() {
    let (mut page, _folder) = open(&[hostile_run().path()]);
    page.eval("document.querySelectorAll('details').forEach((details) => details.open = true)");
    page.wait_for("document.querySelectorAll('#failures .command').length >= 2");
    for part in [".run", "#failures", "#results"] {
        assert_says(
            &page.text(part),
            &["</script><img src=x onerror=alert(1)><!--", "&amp; {{script}} \\u{1b}[31m\\u{0}"],
        );
    }
    assert_eq!((page.count("img, b, testcase"), page.count("script")), (0, 2));
    page.assert_was_quiet();
}

#[test]
fn the_page_does_not_grow_with_50_000_results() {
    let lean = json!({"tags": ["core"], "device": 0, "seed": 1, "seconds": 0.1, "checks": 1, "apis": [], "refusals": [], "rule": "R."});
    let many = ON_REFERENCE.altered(|run| {
        run.results.clear();
        for number in 0..50_000 {
            let (mut result, fails) = (lean.clone(), number % 10 == 0);
            (result["id"], result["message"]) = (format!("golden/many/n={number}").into(), "why".into());
            result["status"] = if fails { "fail" } else { "pass" }.into();
            result["verdict"] = if fails { "regression" } else { "ok" }.into();
            run.add(result);
        }
    });
    let (mut page, _folder) = open(&[many.path()]);
    assert_eq!(page.text("#count"), "50,000 results");
    assert!(page.count("*") < 5000);
    assert_eq!(filter(&mut page, "search=n%3D4999&status=pass"), 10);
    page.assert_was_quiet();
}
