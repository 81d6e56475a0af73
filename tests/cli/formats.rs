//! The reports, as programs that others wrote read them.

use std::process::Command;

use serde_json::json;

use crate::saved_runs::*;
use crate::support::*;

pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)><!-- ]]></failure><testcase name=\"forged\"/> \
    [a](http://a.example) **b** `c` ``` | &amp; {{script}} \x1b[31m\0\u{fffe}\n# heading\n```\n<b>";

/// A run in which every text that a runtime or a user can choose is hostile.
pub fn hostile_run() -> Folder {
    ON_REFERENCE.altered(|run| {
        run.header["runtime"]["kind"] = "amd".into();
        run.header["runtime"]["driver"] = HOSTILE.into();
        run.header["runtime"]["devices"][0]["name"] = HOSTILE.into();
        run.header["environment"] = json!({"HIP_X": HOSTILE});
        run.header["incidents"] = json!([{"kind": "crash_at_exit", "message": HOSTILE}]);
        for (index, (status, verdict)) in
            [("fail", "regression"), ("crash", "known"), ("skip", "ok")].iter().enumerate()
        {
            let result = &mut run.results[index];
            (result["status"], result["verdict"], result["calls"]) = (json!(status), json!(verdict), json!([HOSTILE]));
            ["message", "output", "command"].iter().for_each(|&field| result[field] = HOSTILE.into());
            if *verdict == "known" {
                result["defect"] = json!({"name": HOSTILE, "reason": HOSTILE, "seen_in": [HOSTILE]});
            }
        }
    })
}

/// Whether it succeeded, and what it printed.
fn tool(program: &str, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn the_junit_passes_jenkinss_schema_and_junitparser_counts_as_we_do() {
    let schema = fetched("get-junit-schema", "10").join("junit.xsd");
    let (amd, hostile) = (ON_7_2.write(), hostile_run());
    let known =
        ON_7_2.results.iter().filter(|result| result["verdict"] == "known" || result["status"] == "skip").count();
    let (size, skips) = (ON_7_2.results.len(), Saved::read(hostile.path()).results);
    let skips = skips.iter().filter(|result| result["status"] == "skip").count();
    for (sources, counts) in [
        (&[amd.path()][..], [size, 0, 0, known]),
        (&[amd.path(), hostile.path()], [2 * size + 1, 1, 1, known + skips + 1]),
    ] {
        let folder = Folder::reporting(sources);
        let (junit, recounted) = (folder.file("junit.xml"), folder.file("recounted.xml"));
        let (is_valid, complaints) = tool("xmllint", &["--noout", "--schema", schema.to_str().unwrap(), &junit]);
        assert!(is_valid, "{complaints}");
        assert!(tool("junitparser", &["merge", &junit, &recounted]).0);
        let text = folder.read("recounted.xml");
        let document = roxmltree::Document::parse(&text).unwrap();
        let count = |name| document.root_element().attribute(name).unwrap().parse::<usize>().unwrap();
        assert_eq!(["tests", "failures", "errors", "skipped"].map(count), counts);
    }
}

#[test]
#[ignore = "needs tools"]
fn markup_and_control_characters_stay_text_in_markdown_and_on_a_terminal() {
    let (sound, hostile) = (ON_REFERENCE.write(), hostile_run());
    let folder = Folder::reporting(&[hostile.path()]);
    let mut pages = vec![folder.read("summary.md")];
    for (arguments, code) in [(&["verify", hostile.path()][..], 6), (&["compare", sound.path(), hostile.path()], 42)] {
        let text = cts(arguments).exits(code).stdout;
        assert!(text.contains("\\u{1b}[31m") && !text.contains(['\x1b', '\0']));
        pages.push(cts(&[arguments, &["--format=markdown"]].concat()).exits(code).stdout);
    }
    for page in pages {
        assert!(!page.contains(['\x1b', '\0']));
        std::fs::write(folder.file("page.md"), page).unwrap();
        let (_, html) = tool("cmark-gfm", &["--unsafe", "-e", "table", "-e", "autolink", &folder.file("page.md")]);
        assert_says(&html, &["&lt;/script&gt;&lt;img src=x", "[a](http://a.example) **b** `c`", "&amp;amp;"]);
        for markup in
            ["<img", "<b>", "<!--", "<a href=\"http://a.example", "<strong>b", "<code>c", "<h1>heading", "<testcase"]
        {
            assert!(!html.contains(markup), "{markup} is in:\n{html}");
        }
    }
}
