//! Known failures, from the built-in file, from `--expect` and from `baseline`.

use crate::support::*;

const CRASHES: &str = "api/nulls/negative/refused/argument=hipctxgetcurrent.context";

fn manifest(leaf: &str, status: &str, message: &str) -> String {
    let failure = format!("    failures:\n      - {{leaves: [{leaf}], status: {status}, message: {message}}}\n");
    format!(
        "format: 1\ndefects:\n  - name: mine\n    reason: <b>ours</b>\n    platform: amd\n    versions: [7.2]\n{failure}"
    )
}

#[test]
fn a_known_failure_is_not_red_and_not_a_pass() {
    let run = with_fault("NONE", &[CRASHES]).exits(0);
    assert_eq!((run.column("status"), run.column("verdict")), (vec!["crash".into()], vec!["known".into()]));
    assert_eq!(run.junit()[0].1, "skipped");
    assert_eq!(with_fault("NONE", &[CRASHES, "--no-expect"]).exits(42).column("verdict"), ["regression"]);
}

#[test]
fn a_known_failure_that_passes_is_fixed_unless_something_is_new() {
    assert_eq!(with_fault("MENDED", &[CRASHES]).exits(43).column("verdict"), ["fixed"]);
    let wrong_way = manifest("api/*=hipctxcreate.context", "fail", "SIGSEGV")
        + manifest(CRASHES, "crash", "SIGSEGV").split_once("defects:\n").unwrap().1;
    let both = format!("{CRASHES},*=hipctxcreate.context");
    let run =
        with_fault("MENDED", &[&both, "--no-expect", "--expect=mine.yaml"]).file("mine.yaml", wrong_way).exits(42);
    assert_eq!(sorted(run.column("verdict")), ["fixed", "regression"]);
}

#[test]
fn another_version_is_told_where_the_defect_was_seen() {
    let run = with_fault("VERSION=70100000", &[CRASHES]).exits(42);
    for text in [&run.stdout, &run.read("summary.md"), &run.read("junit.xml")] {
        assert_says(text, &["also seen in 6.3.3, 7.2.4", "context-calls-write-through-null"]);
    }
}

#[test]
fn a_baseline_makes_its_run_green() {
    let arguments = [
        "context/stack/positive,*=hipctxcreate.context,nodes/memset/positive,nodes/adders/negative/refused_node_is_not_added",
        "--no-expect",
    ];
    let first = with_fault("NONE", &arguments).exits(42);
    let baseline = cts(&["baseline", first.out().to_str().unwrap()]).exits(0).stdout;
    let second = with_fault("NONE", &[&arguments[..], &["--expect=baseline.yaml"]].concat())
        .file("baseline.yaml", baseline)
        .exits(0);
    let count = |run: &Finished, verdict: &str| run.column("verdict").iter().filter(|found| *found == verdict).count();
    assert_eq!(count(&second, "known"), count(&first, "regression"));
    assert_says(&cts(&["baseline", "nowhere"]).exits(1).stderr, &["nowhere/run.json"]);
}

#[test]
fn a_manifest_may_be_saved_as_windows_saves_it() {
    let text = format!("\u{feff}{}", manifest(CRASHES, "crash", "SIGSEGV").replace('\n', "\r\n"));
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let run = with_fault("NONE", &[CRASHES, "--no-expect", "--expect=mine.yaml"]).file("mine.yaml", bytes).exits(0);
        assert_says(&run.read("summary.md"), &["&lt;b\\>ours"]);
    }
}

#[test]
fn a_broken_manifest_is_refused_with_its_cause() {
    let good = manifest(CRASHES, "crash", "SIGSEGV");
    for (text, cause) in [
        (good.replace("[7.2]", "[7.2"), "line 7"),
        (good.replace("reason", "resaon"), "unknown field `resaon`"),
        (good.replace("    platform: amd\n", "    platform: amd\n    platform: amd\n"), "duplicate key `platform`"),
        (
            good.replace("getcurrent", "getcurent"),
            "the nearest is api/nulls/negative/refused/argument=hipctxgetcurrent.context",
        ),
        (good.replace("status: crash", "status: pass"), "fail, crash or timeout"),
        (good.replace("SIGSEGV", "''"), "an empty message"),
        (good.replace("[7.2]", "[seven]"), "not a version"),
        (good.replace("format: 1", "format: 2"), "this release reads format 1"),
        (String::new(), "format: 1"),
    ] {
        let run = cts(&["--runtime=reference", "--expect=mine.yaml"]).file("mine.yaml", text).exits(1);
        assert_says(&run.stderr, &["mine.yaml", cause]);
        assert!(!run.out().exists());
    }
}

#[test]
fn a_hardening_failure_is_only_advice() {
    let run = with_fault("NONE", &["*/destroy_a_stranger", "--no-expect"]).exits(0);
    assert_eq!((run.column("status"), run.column("verdict")), (vec!["fail".into()], vec!["advisory".into()]));
}
