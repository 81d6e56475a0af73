//! `compare`, and results that the first release saved.

use crate::saved_runs::*;
use crate::support::*;

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_leaf_that_passed_and_now_fails_is_a_regression_even_if_known() {
    let (reference, amd) = (ON_REFERENCE.write(), ON_7_2.write());
    let worse = cts(&["compare", reference.path(), amd.path()]).exits(42).stdout;
    assert_says(&worse, &["Regressions", "forks-that-wait-in-a-circle-crash (1 leaf)", "self_waits: crash"]);
    let better = cts(&["compare", amd.path(), reference.path(), "--format=markdown"]).exits(0).stdout;
    assert_says(&better, &["# 0 regressions", "## Fixes", "### unjoined-capture-never-ends"]);
    assert_says(&cts(&["compare", amd.path(), amd.path()]).exits(0).stdout, &["0 regressions, 0 fixes, 0 new skips"]);
}

#[test]
fn skips_and_slowdowns_are_listed_between_vendors_and_are_not_red() {
    let other_vendor = ON_REFERENCE.altered(|run| {
        run.header["runtime"]["kind"] = "nvidia".into();
        for result in &mut run.results {
            match result["id"].as_str().unwrap() {
                "graph/lifetime/positive/starts_empty" => result["seconds"] = 90.into(),
                "graph/lifetime/negative/create_with_flags" => result["status"] = "skip".into(),
                _ => {}
            }
        }
    });
    let text = cts(&["compare", ON_REFERENCE.write().path(), other_vendor.path()]).exits(0).stdout;
    assert_says(&text, &["1 new skip, 1 large slowdown", "CUDA", "now 90.000 s", "create_with_flags: was pass"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_run_that_was_cut_short_cannot_show_that_nothing_regressed() {
    let (whole, cut) = (ON_REFERENCE.write(), ON_REFERENCE.altered(|run| run.results.truncate(3)));
    assert_says(&cts(&["compare", whole.path(), cut.path()]).exits(6).stdout, &["has 3 results"]);
    let both = Folder::reporting(&[whole.path(), ON_7_2.write().path()]);
    assert_says(&cts(&["compare", whole.path(), both.path()]).exits(1).stderr, &["several runs"]);
    assert_says(&cts(&["baseline", both.path()]).exits(1).stderr, &["several runs"]);
}

#[test]
fn results_of_the_first_release_open_in_every_command() {
    let old = format!("{ROOT}/tests/cli/first_release");
    let merged = Folder::reporting(&[&old]);
    assert_eq!(Saved::read(merged.path()).results, Saved::read(&old).results);
    assert_says(&merged.read("summary.md"), &["2 passed, 0 failed, 2 known, 1 skipped"]);
    for folder in [&old, merged.path()] {
        assert_says(&cts(&["baseline", folder]).exits(0).stdout, &["unjoined-capture-never-ends"]);
        assert_says(&cts(&["compare", folder, ON_REFERENCE.write().path()]).exits(0).stdout, &["2 fixes"]);
        let verdict = cts(&["verify", folder, "--allow-emulated", "--mustpass=1", "--verbose"]).exits(6).stdout;
        assert_says(&verdict, &["5 results", "leaves are missing", "self_waits: crash"]);
    }
}
