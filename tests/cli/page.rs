//! `report.html`, in a browser.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::browser::{Browser, Scheme};
use crate::formats::hostile_run;
use crate::saved_runs::*;
use crate::support::*;

pub const LEAF: &str = "capture/status/negative/after_unjoined_end";
pub const DEFECT: &str = "unjoined-capture-never-ends";

/// Uses the page that `report` makes of these arguments, in each browser.
pub fn in_each_browser(arguments: &[&str], test: impl Fn(&mut Browser)) {
    let folder = Folder::reporting(arguments);
    for mut page in Browser::each_on(&folder.file("report.html")) {
        test(&mut page);
        page.assert_was_quiet();
    }
}

/// How many leaves the page shows under these filters.
pub fn filter(page: &mut Browser, filters: &str) -> usize {
    page.go_to(filters);
    page.text("#count").split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

pub fn has(list: &Value, item: &str) -> bool {
    list.as_array().unwrap().contains(&item.into())
}

/// How many leaves have a result that meets the test.
pub fn leaves_in(runs: &[&Saved], test: impl Fn(&Value) -> bool) -> usize {
    runs.iter().flat_map(|run| &run.results).filter(|it| test(it)).unique_by(|it| it["id"].as_str()).count()
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn a_failure_is_found_read_and_copied_with_the_keyboard_alone() {
    let failure = ON_7_2.results.iter().find(|result| result["id"] == LEAF).unwrap();
    let [rule, call, command] =
        [&failure["rule"], &failure["calls"][1], &failure["command"]].map(|text| text.as_str().unwrap());
    in_each_browser(&[ON_7_2.write().path()], |page| {
        assert_says(&page.text(".run"), &["No verdict", "AMD HIP 7.2.", "emulated, not hardware"]);
        page.type_in("/after_unjoined");
        assert_says(&page.text("#count"), &["1 of "]);
        page.wait_for("document.querySelector('#failures .command')");
        assert_says(&page.text("#failures"), &[DEFECT, rule, call, command]);

        page.tab_to(".command button");
        page.eval("void (navigator.clipboard.writeText = async (text) => { window.copied = text; })");
        page.press("Enter");
        page.wait_for("document.activeElement.innerText === 'Copied'");
        assert_eq!(page.eval("copied"), command);

        page.press("/");
        page.tab_to("nav [value=functions]");
        page.press("Enter");
        page.tab_to("#functions button");
        page.press("ArrowRight");
        let function = page.eval("document.activeElement.value");
        page.press("Enter");
        assert_eq!(page.eval("document.forms[0].elements.call.value"), function);
        page.press("Enter");
        page.wait_for("document.querySelector('#results .leaf[open] .occasion')");
    });
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn filters_and_the_map_agree_with_the_results_of_two_runs_side_by_side() {
    let count = |test: &dyn Fn(&Value) -> bool| leaves_in(&[&ON_7_2, &ON_REFERENCE], test);
    in_each_browser(&[ON_7_2.write().path(), ON_REFERENCE.write().path()], |page| {
        assert_eq!(page.count(".run"), 2);
        for (filters, wanted) in [
            ("status=pass", count(&|result| result["status"] == "pass")),
            ("status=known", count(&|it| it["verdict"] == "known" && it["defect"]["severity"] != "difference")),
            ("status=crash&device=1", count(&|result| result["status"] == "crash" && result["device"] == 1)),
            ("tag=negative", count(&|result| has(&result["tags"], "negative"))),
            ("call=hipGraphLaunch", count(&|result| has(&result["apis"], "hipGraphLaunch"))),
            ("search=%22WORKER+crashed%22", count(&|result| result["message"].to_string().contains("worker crashed"))),
            ("differ=on", count(&|result| result["verdict"] == "known")),
        ] {
            assert!(wanted > 0 && filter(page, filters) == wanted, "{filters}: {}", page.text("#count"));
        }
        page.go_to("search=self_waits&view=results");
        assert_eq!(page.texts("#results summary .cell"), ["known failure (crash)", "pass"]);
    });
}

#[test]
#[ignore = "needs browsers"]
fn the_verdict_leads_and_is_legible_in_light_and_dark() {
    let [a, b, c] = SHARDS.each_ref().map(Saved::write);
    let folder = Folder::reporting(&[a.path(), b.path(), c.path(), "--allow-emulated"]);
    // WCAG's luminance of the page, and the lowest contrast of any of its inks with it.
    let measure = "(() => {
        const luminance = (hex) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) =>
            sum + weight * ((parseInt(hex.substr(1 + 2 * index, 2), 16) / 255 + 0.055) / 1.055) ** 2.4, 0.05);
        const of = (name) => luminance(getComputedStyle(document.body).getPropertyValue('--' + name));
        const ratios = ['ink', 'soft', 'good', 'bad', 'unsure', 'idle', 'focus'].map((ink) => of(ink) / of('page'));
        return [of('page') < 0.5, ratios.every((ratio) => Math.max(ratio, 1 / ratio) >= 4.5)];
    })()";
    for scheme in [Scheme::Light, Scheme::Dark] {
        for mut page in Browser::each(scheme) {
            page.open(&folder.file("report.html#view=functions"), (1340, 1000));
            assert_eq!(
                (page.text(".run h2"), page.count("#functions button")),
                ("Conforms (not hardware)".into(), 152)
            );
            assert_eq!(page.eval(measure), json!([scheme == Scheme::Dark, true]));
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn timeouts_flakes_and_fixes_stand_beneath_a_verdict() {
    let [a, b, mut c] = SHARDS.clone();
    let mut make = |status: &str, verdict: &str| {
        let result = c.pass_with(&["core", if status == "pass" { "negative" } else { "positive" }]);
        (result["status"], result["verdict"], result["message"]) = (status.into(), verdict.into(), verdict.into());
        result["id"].as_str().unwrap().to_owned()
    };
    let (slow, flaky, fixed) = (make("timeout", "regression"), make("fail", "flaky"), make("pass", "fixed"));
    let [a, b, c] = [a, b, c].each_ref().map(Saved::write);
    in_each_browser(&[a.path(), b.path(), c.path(), "--allow-emulated"], |page| {
        assert_says(&page.text(".run"), &["Does not conform", "new failure: ", "fixed: 1"]);
        for (status, id, label) in [
            ("timeout", &slow, "new failure (timeout)"),
            ("flaky", &flaky, "new failure (flaky)"),
            ("fixed", &fixed, "fixed"),
        ] {
            assert_eq!(filter(page, &format!("status={status}&view=results")), 1);
            assert_says(&page.text("#results summary"), &[id, label]);
        }
    });
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn the_verdict_and_the_defects_show_where_scripts_are_blocked() {
    let folder = Folder::reporting(&[ON_7_2.write().path(), "--allow-emulated"]);
    // As strict as the header that Jenkins sends.
    let policy = r#"<head><meta http-equiv="Content-Security-Policy" content="default-src 'none'">"#;
    std::fs::write(folder.file("blocked.html"), folder.read("report.html").replacen("<head>", policy, 1)).unwrap();
    for mut page in Browser::each_on(&folder.file("blocked.html")) {
        assert_says(&page.text("body"), &["No verdict", "known failure: ", "Scripts are blocked", DEFECT, LEAF]);
        assert!(page.texts("#filters").is_empty());
    }
}

#[test]
#[ignore = "needs browsers"]
fn hostile_text_stays_text() {
    let hostile = ["</script><img src=x onerror=alert(1)><!--", "&amp; {{script}} \\u{1b}[31m\\u{0}"];
    in_each_browser(&[hostile_run().path()], |page| {
        assert_says(&page.text(".run"), &hostile);
        for view in ["failures", "results"] {
            page.go_to(&format!("view={view}"));
            page.eval("document.querySelectorAll('details').forEach((details) => details.open = true)");
            page.wait_for(&format!("document.querySelectorAll('#{view} .occasion .command').length >= 2"));
            assert_says(&page.text(&format!("#{view}")), &hostile);
        }
        assert_eq!((page.count("img, b, testcase"), page.count("script")), (0, 2));
    });
}

#[test]
#[ignore = "needs browsers"]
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
    in_each_browser(&[many.path()], |page| {
        assert_eq!(page.text("#count"), "50,000 leaves");
        assert!(page.count("*") < 5000);
        assert_eq!(filter(page, "search=n%3D4999&status=pass"), 10);
    });
}
