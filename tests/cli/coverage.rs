//! What the suite really exercises, judged by the calls recorded on AMD's library.

use std::collections::BTreeSet;

use crate::support::*;

/// AMD's library imports no semaphore on Linux.
const WITHOUT_A_POSITIVE_LEAF: [&str; 8] = [
    "hipGraphAddExternalSemaphoresSignalNode",
    "hipGraphAddExternalSemaphoresWaitNode",
    "hipGraphExecExternalSemaphoresSignalNodeSetParams",
    "hipGraphExecExternalSemaphoresWaitNodeSetParams",
    "hipGraphExternalSemaphoresSignalNodeGetParams",
    "hipGraphExternalSemaphoresSignalNodeSetParams",
    "hipGraphExternalSemaphoresWaitNodeGetParams",
    "hipGraphExternalSemaphoresWaitNodeSetParams",
];

const WITHOUT_A_NEGATIVE_LEAF: [&str; 6] = [
    // AMD may answer NotSupported to any call of these five, so there is no valid call to spoil.
    "hipCtxGetApiVersion",
    "hipCtxGetCacheConfig",
    "hipCtxGetFlags",
    "hipCtxSetSharedMemConfig",
    "hipCtxSynchronize",
    // Null is valid, and any other bad context is undefined.
    "hipCtxSetCurrent",
];

/// The rows of the summary's last table: a function, and its positive and negative leaves.
fn functions(run: &Finished) -> Vec<(String, [usize; 2])> {
    let summary = run.read("summary.md");
    let rows = summary.split_once("## Functions").unwrap().1.lines().filter(|line| line.starts_with("| hip"));
    rows.map(|row| row.split('|').map(str::trim).collect::<Vec<_>>())
        .map(|cells| (cells[1].into(), [cells[2], cells[3]].map(|count| count.parse().unwrap())))
        .collect()
}

/// Execution contexts and ids came after 7.2.
fn is_newer(name: &str) -> bool {
    ["ExecutionCtx", "GreenCtx", "Resource"].iter().any(|part| name.contains(part)) || name.ends_with("Id")
}

pub fn check_that_each_newer_function_is_called_and_refused(run: &Finished) {
    let unused = functions(run).into_iter().filter(|(name, counts)| is_newer(name) && counts.contains(&0));
    assert_eq!(unused.collect::<Vec<_>>(), []);
}

pub fn check_that_each_function_is_called_and_refused_and_few_leaves_are_skipped(run: &Finished) {
    let mut functions = functions(run);
    assert_eq!(functions.extract_if(.., |(name, _)| is_newer(name)).count(), 19);
    assert_eq!(functions.len(), 133);
    for (column, exceptions) in [(0, &WITHOUT_A_POSITIVE_LEAF[..]), (1, &WITHOUT_A_NEGATIVE_LEAF[..])] {
        let unused = functions.iter().filter(|(_, counts)| counts[column] == 0).map(|(name, _)| name.as_str());
        assert_eq!(unused.collect::<BTreeSet<_>>(), exceptions.iter().copied().collect());
    }
    let results = run.column("id").into_iter().zip(run.column("status"));
    let statuses: Vec<String> = results.filter(|(id, _)| !id.starts_with("libraries/")).map(|(_, it)| it).collect();
    assert!(statuses.iter().filter(|status| *status == "skip").count() * 20 < statuses.len());
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_summary_counts_only_what_ran() {
    let spec = "graph/lifetime/positive/starts_empty,graph/lifetime/negative/create_with_flags,*/push_on_nvidia";
    let functions = functions(&cts(&[spec, "--runtime", &rocm("7.2"), "--emulate"]).exits(0));
    let counts = |wanted: &str| functions.iter().find(|(name, _)| name == wanted).unwrap().1;
    assert_eq!(["hipGraphCreate", "hipGraphGetNodes", "hipCtxPushCurrent"].map(counts), [[1, 1], [1, 0], [0, 0]]);
}

#[test]
fn smoke_is_small_and_touches_every_area_of_the_runtime() {
    let areas = |ids: &[String]| ids.iter().map(|id| id.split('/').next().unwrap().to_owned()).collect::<BTreeSet<_>>();
    let smoke = listed(&["[smoke]"]);
    assert!((50..=150).contains(&smoke.len()), "{}", smoke.len());
    assert_eq!(areas(&smoke), areas(&listed(&["~[libraries]"])));
}
