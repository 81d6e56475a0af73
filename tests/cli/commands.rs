//! Selection, options, and mistakes on the command line.

use std::path::Path;

use serde_json::Value;

use crate::support::*;

fn on_reference(arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference"], arguments].concat())
}

#[test]
fn tags_select_just_their_leaves() {
    let wanted = listed(&[]).into_iter().filter(|id| id.starts_with("memcpy/") && id.contains("/negative/")).collect();
    let run = on_reference(&["[memcpy][negative]"]).exits(0);
    assert_eq!(sorted(run.column("id")), sorted(wanted));
    assert!(!run.stdout.contains('\x1b'), "a pipe gets no colour");
    assert_says(&run.stdout, &["pass     memcpy/drv/negative/drv_get_params/null_node\n"]);
}

#[test]
fn a_result_says_what_the_leaf_called_and_wanted_refused() {
    let run = cts(&["run", "--runtime=reference", "--rng-seed=7", "graph/lifetime/negative/create_with_flags"])
        .env("HIP_LAUNCH_BLOCKING", "0");
    let run = run.env("AMD_API_TOKEN", "secret").exits(0);
    let result = &run.results()[0];
    assert_eq!(result["apis"], serde_json::json!(["hipGraphCreate", "hipGraphDestroy", "hipDeviceSynchronize"]));
    assert_eq!(result["refusals"], serde_json::json!(["hipGraphCreate"]));
    assert_eq!(result["tags"], serde_json::json!(["graph", "lifetime", "negative", "core", "smoke"]));
    assert_eq!((&result["checks"], &result["seed"], &run.header()["format"]), (&1.into(), &7.into(), &1.into()));
    assert_eq!(run.header()["environment"]["HIP_LAUNCH_BLOCKING"], "0");
    assert!(!run.read("run.json").contains("secret"));
}

#[test]
fn each_mistake_has_its_exit_code_and_says_what_to_do() {
    for (arguments, code, advice) in [
        (&["--frobnicate"][..], 1, "--help"),
        (&["--jobs=0"], 1, "--jobs"),
        (&["--timeout=-1"], 1, "positive number"),
        (&["--emulate=9"], 1, "1..=8"),
        (&["--emulate"], 1, "is for AMD's library"),
        (&["--wrap='"], 1, "quotes"),
        (&["--out=/dev/null/x"], 1, "choose another folder"),
        (&["[memcpy][capture][nodes]"], 2, "together they select nothing"),
        (&["[memcpy][negatve]"], 3, "the nearest is [negative]"),
        (&["[smoke],graph/clones"], 3, "the nearest is graph/clone"),
        (&["[memcpy"], 5, "is not closed"),
        (&["--device=2"], 6, "this runtime has 2"),
        (&["--wrap=no-such-wrapper"], 6, "cannot start no-such-wrapper"),
    ] {
        assert_says(&on_reference(arguments).exits(code).stderr, &[advice]);
    }
    assert_says(&on_reference(&["[nvidia]"]).exits(4).stdout, &["only for the NVIDIA platform"]);
    cts(&["list", "[negatve]"]).exits(3);
}

#[test]
#[ignore = "needs ROCm 6.3"]
fn what_is_no_hip_library_is_named() {
    let text = cts(&["--runtime=notes.txt"])
        .file("notes.txt", "not a library, but long enough to have a header like one".repeat(9));
    assert_says(&text.exits(6).stderr, &["notes.txt cannot be used as a HIP library", "Give --runtime"]);
    let other_library = format!("{}/lib/libz.so.1", rocm("6.3"));
    assert_says(
        &cts(&["info", "--runtime", &other_library]).exits(6).stderr,
        &["does not export hipRuntimeGetVersion"],
    );
    assert_says(&cts(&["--runtime=."]).exits(6).stderr, &["found no libamdhip64.so"]);
    assert_says(&cts(&["--runtime=referense"]).exits(6).stderr, &["auto, amd, nvidia, reference"]);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn without_a_gpu_it_does_not_fall_back() {
    let hidden = |arguments| cts(arguments).env("ROCR_VISIBLE_DEVICES", "").env("CUDA_VISIBLE_DEVICES", "");
    let ways = ["--runtime reference", "--emulate"];
    assert_says(&hidden(&[]).exits(6).stderr, &ways);
    assert_says(&hidden(&[]).env("ROCM_PATH", rocm("6.3")).exits(6).stderr, &ways);
    assert_says(&hidden(&["--runtime=amd"]).env("ROCM_PATH", rocm("7.2")).exits(6).stderr, &["no AMD GPU", ways[0]]);
}

#[test]
fn a_run_without_a_runtime_leaves_red_reports_and_keeps_the_earlier_ones() {
    let first = on_reference(&["[smoke]"]).exits(0);
    let results = first.read("results.jsonl");
    for _attempt in 0..2 {
        cts(&["--runtime=gone.so", "[smoke]", "--out", first.out().to_str().unwrap()]).exits(6);
        assert!(first.junit().iter().all(|(_, result)| result == "error"));
        assert_eq!(first.read("results.jsonl.previous"), results);
    }
}

#[test]
fn order_and_repeats_follow_the_seed() {
    let ids = |order: &str, seed: &str| {
        on_reference(&["[smoke]", "--jobs=1", "--order", order, "--rng-seed", seed]).exits(0).column("id")
    };
    assert_eq!(ids("decl", "1"), listed(&["[smoke]"]));
    assert_eq!(ids("lex", "1"), sorted(listed(&["[smoke]"])));
    assert_eq!(ids("rand", "1"), ids("rand", "1"));
    assert_ne!(ids("rand", "1"), ids("rand", "2"));
    let repeated = on_reference(&["*/starts_empty", "--repeat=3", "--rng-seed=5"]).exits(0);
    assert_eq!(sorted(repeated.column("seed")), ["5", "6", "7"]);
}

fn workers_started(spec: &str, mode: &str) -> usize {
    let run = on_reference(&[spec, "--wrap", "sh -c 'echo >>starts; \"$@\"' sh", mode]).exits(0);
    std::fs::read(run.folder.path().join("starts")).unwrap().len()
}

#[test]
fn isolate_starts_a_worker_for_each_leaf_through_the_wrapper() {
    assert_eq!(workers_started("graph/lifetime", "--jobs=1"), 1);
    assert_eq!(workers_started("graph/lifetime", "--isolate"), listed(&["graph/lifetime"]).len());
}

#[test]
fn no_worker_goes_on_after_memory_was_exhausted() {
    let spec = "[.hazard][exhaustion]";
    assert_eq!(workers_started(spec, "--jobs=1"), listed(&[spec]).len());
}

#[test]
fn the_json_listing_points_to_each_case() {
    for line in cts(&["list", "[smoke]", "--format=json"]).exits(0).stdout.lines() {
        let leaf: Value = serde_json::from_str(line).unwrap();
        let source = std::fs::read_to_string(Path::new(ROOT).join(leaf["file"].as_str().unwrap())).unwrap();
        assert_eq!(source.lines().nth(leaf["line"].as_u64().unwrap() as usize - 1), Some("case!("));
        assert!(
            leaf["rule"].as_str().unwrap().ends_with('.') && leaf["tags"].as_array().unwrap().contains(&"smoke".into())
        );
    }
}

#[test]
fn a_closed_pipe_does_not_stop_a_run() {
    let mut running = on_reference(&["[capture]"]).start();
    drop(running.child.stdout.take());
    assert_eq!(running.exits(0).results().len(), listed(&["[capture]"]).len());
}

#[test]
fn each_command_has_examples_and_is_completed_by_a_shell() {
    let (help, completions) = (cts(&["--help"]).exits(0).stdout, cts(&["completions", "bash"]).exits(0).stdout);
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    for command in
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|word| !["", "help"].contains(word))
    {
        assert_says(&cts(&[command, "--help"]).exits(0).stdout, &[&format!("Examples:\n  hip-graph-cts {command} ")]);
        assert_says(&completions, &[command]);
    }
}
