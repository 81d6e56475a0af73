//! Leaks in any call, and memory that is used after it was freed.

use crate::support::*;

const EVERY_CALL: &str = "graph/leaks/positive/of_every_call";

/// Setting the scene calls many functions once or twice.
#[test]
fn each_leaf_repeats_the_function_that_it_names() {
    let run = cts(&[EVERY_CALL, "--runtime=reference", "--trace"]).exits(0);
    for result in run.results().iter().filter(|result| result["status"] == "pass") {
        let row = result["id"].as_str().unwrap().split_once("call=").unwrap().1;
        let call = format!("{}(", row.split(['.', '/']).next().unwrap());
        let calls = result["calls"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_lowercase());
        assert!(calls.filter(|it| it.starts_with(&call)).count() >= 20, "{row}");
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_small_loss_in_a_query_shows_in_the_default_run() {
    for (function, loss, resource) in [
        ("hipGraphNodeGetEnabled", "malloc(1)", "heap"),
        ("hipStreamIsCapturing_spt", "mmap(0,4096,0,MAP_PRIVATE|MAP_ANONYMOUS,-1,0)", "mapped_memory"),
    ] {
        let leaf = format!("{EVERY_CALL}/call={function}");
        let run = with_fault(&format!("LEAK_IN={function} -DLOSE={loss}"), &[&leaf]).exits(42);
        assert_eq!(run.results()[0]["problems"], serde_json::json!([{"kind": "leak", "of": resource}]), "{function}");
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_use_after_free_shows_unless_the_user_turns_poisoning_off() {
    let run = || with_fault("USE_AFTER_FREE", &["graph/queries/positive/*type*/kind=empty"]);
    run().exits(42);
    run().env("GLIBC_TUNABLES", "glibc.malloc.arena_max=4").exits(42);
    run().env("GLIBC_TUNABLES", "glibc.malloc.perturb=0").exits(0);
}
