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
#[ignore = "needs ROCm 7.2"]
fn a_known_failure_is_not_red_and_not_a_pass() {
    let run = with_fault("NONE", &[CRASHES]).exits(0);
    assert_eq!((run.column("status"), run.column("verdict")), (vec!["crash".into()], vec!["known".into()]));
    assert_eq!(run.junit()[0].1, "skipped");
    assert_eq!(with_fault("NONE", &[CRASHES, "--no-expect"]).exits(42).column("verdict"), ["regression"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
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
#[ignore = "needs ROCm 7.2"]
fn another_version_is_told_where_the_defect_was_seen() {
    let run = with_fault("VERSION=70100000", &[CRASHES]).exits(42);
    for text in [&run.stdout, &run.read("summary.md"), &run.read("junit.xml")] {
        assert_says(text, &["also seen in 7.2.4, 6.4.3, 6.3.3", "context-calls-write-through-null"]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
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

/// Known to give a wrong code; to write wrong bytes; and to crash in hipGraphLaunch.
const WRONG_CODE: &str = "nodes/kernel/negative/invalid_launch/mistake=empty_grid/entry=add";
const WRONG_BYTES: &str = "nodes/memset/positive/fills_rows/element=2/width=7";
const LAUNCH_CRASHES: &str = "golden/bundles/positive/replays/bundle=redundant_edges";

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_new_bug_shows_in_a_leaf_that_is_known_to_fail() {
    with_fault("NONE", &[&[WRONG_CODE, WRONG_BYTES, LAUNCH_CRASHES].join(",")]).exits(0);
    let run = with_fault("LAUNCH=return 0", &[WRONG_CODE]).exits(42);
    let message = &run.column("message")[0];
    assert!(message.starts_with("bytes were not written"), "{message}");
    assert_says(
        message,
        &["Known as bad-geometry-has-the-wrong-code: hipGraphAddKernelNode gave InvalidConfiguration"],
    );
    assert_eq!(run.results()[0]["problems"].as_array().unwrap().len(), 2);

    with_fault("LAUNCH=return 0", &[WRONG_BYTES]).exits(42);
    with_fault("LAUNCH=abort()", &[WRONG_CODE]).exits(42);
    with_fault("CRASH_IN=hipGraphInstantiate", &[LAUNCH_CRASHES]).exits(42);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_baseline_names_problems_so_that_it_hides_no_other() {
    let first = with_fault("NONE", &[WRONG_CODE, "--no-expect"]).exits(42);
    let baseline = cts(&["baseline", first.out().to_str().unwrap()]).exits(0).stdout;
    assert_says(&baseline, &["kind: wrong_code", "call: hipGraphAddKernelNode"]);
    let arguments = [WRONG_CODE, "--no-expect", "--expect=ours.yaml"];
    with_fault("NONE", &arguments).file("ours.yaml", &baseline).exits(0);
    with_fault("LAUNCH=return 0", &arguments).file("ours.yaml", &baseline).exits(42);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_file_of_format_1_still_goes_by_the_first_line_even_if_the_leaf_then_crashes() {
    let file = manifest(WRONG_CODE, "fail", "gave InvalidConfiguration");
    with_fault("LAUNCH=abort()", &[WRONG_CODE, "--no-expect", "--expect=old.yaml"]).file("old.yaml", file).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_new_build_can_take_the_expectations_of_another() {
    // The second fails only before 7.2.4, and the third only on 7.2.4.
    let leaves = format!("{CRASHES},memcpy/drv/positive/params_are_not_written,{LAUNCH_CRASHES}");
    let on_6_5 = |more: &[&str]| with_fault("VERSION=60500000", &[&[&leaves[..]], more].concat());
    let counts =
        "By the expectations of 6.4.3 and 7.2.4: 2 leaves fail as is known, 0 in a way not seen there, and 1 fixed.";

    let plain = on_6_5(&[]).exits(42).stdout;
    assert_says(&plain, &[counts]);
    assert!(plain.trim_end().ends_with(" --expect-as nearest"), "{plain}");
    let nearest = on_6_5(&["--expect-as=nearest"]).exits(0);
    assert_says(&nearest.stdout, &[counts, "Known failures that now pass", "copy-adder-writes-to-its-input"]);
    assert_eq!(sorted(nearest.column("verdict")), ["fixed", "known", "known"]);
    assert_eq!(sorted(on_6_5(&["--expect-as=6.3.3"]).exits(42).column("verdict")), ["fixed", "known", "regression"]);
    assert_eq!(sorted(on_6_5(&["--expect-as=7.2"]).exits(0).column("verdict")), ["known", "known", "ok"]);

    assert_says(&on_6_5(&["--expect-as=5.7"]).exits(1).stderr, &["those of 6.3.3, 6.4.3, 7.2.4"]);
    assert_says(&on_6_5(&["--expect-as=newest"]).exits(1).stderr, &["not a version"]);
    with_fault("MENDED", &[CRASHES, "--expect-as=nearest"]).exits(43);
}

#[test]
#[ignore = "needs ROCm 7.2"]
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
    let typed = |problems: &str| good.replace("status: crash, message: SIGSEGV", &format!("problems: [{problems}]"));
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
        (good.replace("format: 1", "format: 3"), "this release reads formats 1 to 2"),
        (String::new(), "format: 2"),
        (good.replace("status: crash, ", ""), "either `problems`, or both `status` and `message`"),
        (typed("{kind: crsh}"), "the nearest is `crash`"),
        (typed("{kind: crash, call: hipGraphLunch}"), "hipGraphLunch"),
        (typed("{kind: missing_order, call: hipGraphLaunch}"), "unknown field `call`"),
        (typed("{kind: wrong_code, call: hipGraphLaunch, gave: hipSuccess}"), "missing field `wanted`"),
        (typed(""), "either `problems`"),
    ] {
        let run = cts(&["--runtime=reference", "--expect=mine.yaml"]).file("mine.yaml", text).exits(1);
        assert_says(&run.stderr, &["mine.yaml", cause]);
        assert!(!run.out().exists());
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_hardening_failure_is_only_advice() {
    let run = with_fault("NONE", &["*/destroy_a_stranger", "--no-expect"]).exits(0);
    assert_eq!((run.column("status"), run.column("verdict")), (vec!["fail".into()], vec!["advisory".into()]));
}
