//! A core leaf's failure leads to the sources of its rule.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::*;

const LEAF: &str = "graph/clone/positive/find_in_clone/kind=empty";

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap()
}

#[test]
#[ignore = "needs ROCm 7.2, browsers"]
fn every_report_links_a_failure_to_its_sources() {
    let run = with_fault("CRASH", &[LEAF]).exits(42);
    let leaf: Value = cts(&["list", LEAF, "--format=json"]).exits(0).stdout.parse().unwrap();
    let sources = leaf["sources"].as_array().unwrap();
    let [title, url, says] = ["title", "url", "says"].map(|field| text(&sources[0], field));
    let beneath_the_rule = format!("{}\nSource: {title}: {url}", text(&leaf, "rule"));
    for report in [run.stdout.replace("\n    ", "\n"), run.read("summary.md"), run.read("junit.xml")] {
        assert_says(&report, &[&beneath_the_rule]);
    }

    let folder = run.out().display().to_string();
    let verdict = |form: &str| cts(&["verify", &folder, "--allow-emulated", "--scope", LEAF, form]).exits(42).stdout;
    assert_says(&verdict("--verbose"), &[" [1", &format!("[1] {title}: "), url]);
    assert_says(&verdict("--format=markdown"), &["## Sources of the rules", &format!("](<{url}>)")]);

    assert_eq!(run.read("report.html").matches(&json!([title, url, says]).to_string()).count(), 1);
    for mut page in Browser::each_on(&format!("{folder}/report.html#search={LEAF}")) {
        page.wait_for("document.querySelector('#failures .source')");
        let links = page.eval("[...document.querySelectorAll('#failures .leaf[open] .source a')].map((it) => it.href)");
        assert_eq!(links, sources.iter().map(|source| source["url"].clone()).collect::<Value>());
        page.assert_was_quiet();
    }
}
