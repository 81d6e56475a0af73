//! The emulated device's synchronization checker, beneath AMD's library.

use crate::support::*;

const BARRIER_BIT: &str = "0x100";
const SYSTEM_RELEASE: &str = "0x1000";

fn with_packets_lacking(mask: &str, version: &str, leaf: &str) -> Cts {
    let cts = cts(&[leaf, "--runtime", &rocm(version), "--emulate"]);
    let library = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("weak_packets_{mask}.so"));
    compile("weak_packets.c", &library, &[format!("-DMASK={mask}")]);
    cts.env("LD_PRELOAD", library)
}

/// The device still runs a queue's packets one after another, so every value is right.
#[test]
#[ignore = "needs ROCm 7.2"]
fn a_missing_barrier_bit_shows_and_both_nodes_are_named() {
    let leaf = "graph/order/positive/after_the_last_launch/shape=line";
    with_packets_lacking("0", "7.2", leaf).exits(0);
    let run = with_packets_lacking(BARRIER_BIT, "7.2", leaf).exits(42);
    assert_says(&run.stdout, &["nothing makes a node wait for its dependency; the edge is "]);
}

/// 6.3 reads device memory with a copy engine, which does not see the GPU's caches.
#[test]
#[ignore = "needs ROCm 6.3"]
fn a_result_that_nothing_has_released_shows() {
    let run = with_packets_lacking(SYSTEM_RELEASE, "6.3", "nodes/kernel/positive/geometry");
    assert_says(&run.exits(42).stdout, &["a result is read before any release at system scope"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn streams_that_share_a_queue_hide_a_lost_edge_and_fail_nothing_else() {
    let leaves = "golden/bundles/positive/replays/bundle=fork_listed_last_among_many,graph/order/positive/fans";
    let run = || cts(&[leaves, "--runtime", &rocm("7.2"), "--emulate"]);
    assert!(run().exits(0).column("verdict").contains(&"known".into()));
    let shared = run().env("GPU_MAX_HW_QUEUES", "1").exits(43);
    assert!(shared.column("status").iter().all(|status| status == "pass"));
}
