//! The CMake files, with the real ctest.

use std::process::Command;

use crate::saved_runs::Folder;
use crate::support::*;

fn output_of(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{text}");
    text
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn each_folder_is_a_test_with_labels_that_passes_skips_or_fails() {
    let build = Folder::new();
    let configure = |options: &str| {
        let mut cmake = Command::new("cmake");
        cmake.args(["-S", &format!("{ROOT}/cmake"), "-B", build.path(), &format!("-DHIP_GRAPH_CTS={BINARY}")]);
        output_of(cmake.arg(format!("-DHIP_GRAPH_CTS_ARGS={options}")), 0)
    };
    let ctest = |words: &[&str], code| output_of(Command::new("ctest").current_dir(build.path()).args(words), code);

    configure("--runtime reference");
    let folders: std::collections::BTreeSet<String> =
        listed(&[]).iter().map(|id| id.splitn(3, '/').take(2).collect::<Vec<_>>().join("/")).collect();
    assert_says(&ctest(&["-N"], 0), &[&format!("Total Tests: {}", folders.len()), "hip-graph-cts/graph/clone"]);
    let passed = ctest(&["-L", "^(clone|hipdnn)$"], 0);
    assert_says(&passed, &["0 tests failed out of 2", "hip-graph-cts/libraries/hipdnn (Skipped)"]);
    assert_says(&build.read("hip-graph-cts-reports/graph/clone/summary.md"), &["reference runtime"]);

    configure("--runtime /nonexistent");
    assert_says(&ctest(&["-R", "graph/clone"], 8), &["hip-graph-cts/graph/clone (Failed)"]);
}
