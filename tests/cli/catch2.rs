//! The flags that a user of Catch2 types.

use crate::support::*;

const CASE: &str = "graph/edges/negative/add";
const LEAF: &str = "graph/edges/negative/add/self_edge";

fn on_the_model(arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference"], arguments].concat())
}

fn file_in(run: &Finished, name: &str) -> String {
    std::fs::read_to_string(run.folder.path().join(name)).unwrap()
}

#[test]
fn listings_read_as_catch2s_do_and_need_no_runtime() {
    let tests = cts(&["--list-tests", LEAF]).exits(0).stdout;
    assert!(tests.starts_with(&format!("Matching test cases:\n  {LEAF}\n      [graph][edges][negative][")), "{tests}");
    assert!(tests.ends_with("]\n1 matching test case\n\n"), "{tests}");
    assert_says(&cts(&["--list-tests"]).exits(0).stdout, &[&format!("\n{} test cases\n", listed(&[]).len())]);
    assert_says(&cts(&["--list-tests", "[graph][context]"]).exits(0).stdout, &["0 matching test cases"]);
    let tags = cts(&["--list-tags", CASE]).exits(0).stdout;
    assert_says(&tags, &["Tags for matching test cases:", &format!("{:>4}  [edges]\n", listed(&[CASE]).len())]);
    assert_says(&cts(&["--list-reporters"]).exits(0).stdout, &["  console:", "  compact:", "  junit:", "  tap:"]);
    let saved = cts(&["--list-tests", LEAF, "-o", "tests.txt"]).exits(0);
    assert_eq!((file_in(&saved, "tests.txt"), saved.stdout), (tests, String::new()));
}

#[test]
fn a_reporter_has_standard_output_or_its_file_to_itself() {
    let junit = on_the_model(&[CASE, "-r", "JUnit"]).exits(0);
    assert_eq!(junit.stdout.trim_end(), junit.read("junit.xml"));
    let saved = on_the_model(&[CASE, "-r", "junit", "-o", "out.xml"]).exits(0);
    assert_eq!((file_in(&saved, "out.xml").trim_end(), &saved.stdout[..]), (&saved.read("junit.xml")[..], ""));

    let several = on_the_model(&[LEAF, "-r", "tap", "-r", "console::out=log", "-r", "compact::out=short"]).exits(0);
    assert!(several.stdout.ends_with(&format!("\nok 1 - {LEAF}\n1..1\n")), "{}", several.stdout);
    assert_says(&file_in(&several, "log"), &["Exit 0"]);
    assert!(file_in(&several, "short").ends_with("\ntest cases: 1 | 1 passed | 0 failed\n"));

    let unusable = cts(&[LEAF, "--runtime=/nonexistent", "-r", "tap"]).exits(6);
    assert_says(&unusable.stdout, &[&format!("not ok 1 - {LEAF}"), "not ok 2 - the run", "1..2"]);
    on_the_model(&[LEAF, "-r", "junit::out=/dev/full", "--out=elsewhere"]).exits(6);
}

#[test]
fn a_reporter_that_cannot_be_had_is_refused_with_the_cause() {
    for (options, cause) in [
        (&["-r", "xml"][..], "console, compact, junit and tap"),
        (&["-r", "tap", "-r", "junit"], "two reporters"),
        (&["-r", "tap::file=a"], "::out=FILE"),
        (&["-r", "tap::out=absent/a"], "cannot write absent/a"),
        (&["-r", "junit", "--out", "a.xml"], "-o a.xml"),
        (&["-r", "junit", "--list-tests"], "list --format json"),
    ] {
        assert_says(&on_the_model(options).exits(1).stderr, &[cause]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn failures_stand_out_in_the_compact_report_and_in_tap() {
    let (new, known) = ("graph/clone/positive/find_in_clone/kind=empty", "capture/status/negative/after_unjoined_end");
    let run = with_fault("CRASH", &[&format!("{new},{known}"), "-r", "compact", "-r", "tap::out=tap"]).exits(42);
    let (failed, excused) = (format!(": failed: {new}: the worker crashed"), format!(": known: {known}: unjoined-"));
    assert_says(&run.stdout, &["\nsuites/graph/clone/positive.rs:", &failed, &excused]);
    assert_says(
        &file_in(&run, "tap"),
        &[&format!(" - {new}\n# failed\n# Rule: "), &format!(" - {known} # TODO known")],
    );
}

#[test]
fn passes_and_durations_show_on_request() {
    let printed = |options: &[&str]| on_the_model(&[&[LEAF], options].concat()).exits(0).stdout;
    assert!(!printed(&["-r", "compact"]).contains(LEAF));
    assert_says(&printed(&["-r", "compact", "-s"]), &[&format!(": passed: {LEAF}: "), " check"]);
    assert_says(&printed(&["-s"]), &[&format!("{LEAF}: "), " check"]);
    let options: [&[&str]; 6] =
        [&[], &["-d", "yes"], &["-D", "0"], &["-D", "60"], &["-d", "no", "-D", "0"], &["-rcompact", "-dyes"]];
    let shown = options.map(|options| printed(options).contains(&format!(" s: {LEAF}\n")));
    assert_eq!(shown, [false, true, true, false, false, true]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_run_stops_after_so_many_failures() {
    for (option, failures) in [("-a", 1), ("-x3", 3)] {
        let run = with_fault("CRASH", &["graph/clone/positive/find_in_clone", "-j1", option]).exits(42);
        let statuses = run.column("status");
        assert_eq!(statuses.iter().filter(|status| *status == "crash").count(), failures);
        assert_eq!(statuses.last().unwrap(), "not_run");
    }
}

#[test]
fn a_section_narrows_the_cases_that_have_sections() {
    let plain = "graph/lifetime/positive/starts_empty";
    let run = on_the_model(&[&format!("{CASE},{plain}"), "-c", "self_edge"]).exits(0);
    assert_eq!(sorted(run.column("id")), [LEAF, plain]);
    assert_says(&cts(&["list", CASE, "-c", "selfedge"]).exits(3).stderr, &["the nearest is self_edge"]);
    cts(&["list", CASE, "-c", "self_edge", "-c", "deeper"]).exits(3);
}

#[test]
fn a_file_names_leaves_however_it_was_saved() {
    let names = format!("\u{feff}# Ours\r\n\r\n  {LEAF}  \r\n\"graph/lifetime/positive/starts_empty\",\r\n");
    let run = on_the_model(&["-f", "names.txt"]).file("names.txt", names).exits(0);
    assert_eq!(sorted(run.column("id")), [LEAF, "graph/lifetime/positive/starts_empty"]);
    assert_says(&on_the_model(&["-f", "names.txt"]).file("names.txt", "# None\n").exits(2).stderr, &["names no leaf"]);
    assert_says(&on_the_model(&["-f", "absent"]).exits(1).stderr, &["absent", "cannot read it"]);
}

#[test]
fn colour_is_as_asked() {
    let has_colour = |command: Cts| command.exits(0).stdout.contains('\x1b');
    assert!(has_colour(on_the_model(&[LEAF, "--colour-mode", "ansi"])));
    assert!(has_colour(on_the_model(&[LEAF, "-r", "console::colour-mode=ansi"])));
    assert!(!has_colour(on_the_model(&[LEAF, "--colour-mode", "none"]).env("CLICOLOR_FORCE", "1")));
}

#[test]
fn running_no_tests_can_be_allowed_but_a_mistyped_name_cannot() {
    for (spec, usually, allowed) in [("[graph][context]", 2, 0), ("[hipdnn]", 4, 0), ("graph/clon", 3, 3)] {
        on_the_model(&[spec]).exits(usually);
        on_the_model(&[spec, "--allow-running-no-tests"]).exits(allowed);
    }
}

#[test]
fn a_flag_that_is_left_out_names_what_to_use() {
    for (flag, advice) in
        [("-e", "~[negative]"), ("--verbosity=quiet", "hip-graph-cts list"), ("--benchmark-samples", "-d yes")]
    {
        assert_says(&cts(&[flag]).exits(1).stderr, &["is left out here", advice]);
    }
    assert_says(&cts(&["--no-such-flag"]).exits(1).stderr, &["unexpected argument"]);
}
