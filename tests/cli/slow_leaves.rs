//! Leaves that are slow by design.

use crate::support::*;

#[test]
fn they_get_ten_times_the_limit() {
    for (leaf, code) in [("long_chain", 42), ("walks/shape=fan/nodes=100000/walk=launch", 0)] {
        let run = cts(&[&format!("graph/scale/positive/{leaf}"), "--runtime=reference", "--timeout=0.001"]).exits(code);
        assert_says(&run.column("message")[0], &["timed out", "the limit is 10ms"]);
    }
}

#[test]
fn none_is_core_since_nobody_promises_speed() {
    let core = listed(&["--plan=qualification", "graph/scale[core]"]);
    assert!(core.iter().all(|id| id.ends_with("nodes=1000") || id.contains("nodes=1000/")), "{core:?}");
}
