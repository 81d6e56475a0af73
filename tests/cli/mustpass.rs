//! Each version of the mustpass list judges by the bases that its leaves had.

use crate::saved_runs::*;
use crate::support::*;

#[test]
fn a_leaf_that_is_no_longer_core_still_counts_in_the_earlier_versions() {
    const DEMOTED: &str = "capture/forks/positive/destroyed_origin";
    let shards = SHARDS.clone().map(|mut shard| {
        let results = shard.results.iter_mut().filter(|result| result["id"] == DEMOTED);
        results.for_each(|result| result["status"] = "fail".into());
        shard.write()
    });
    let verify =
        |more: &[&str]| cts(&[&["verify", "--allow-emulated"], more, &shards.each_ref().map(Folder::path)].concat());
    verify(&[]).exits(0);
    for version in ["1", "2"] {
        assert_says(&verify(&["--mustpass", version]).exits(42).stdout, &[&format!("version {version},")]);
    }
}
