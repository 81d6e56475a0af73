//! `scripts/get-rocm`, with a conda client of our own in place of the network.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::*;

fn copy_of_the_scripts() -> TempDir {
    let project = tempfile::tempdir().unwrap();
    assert!(
        Command::new("cp").args(["-r", &format!("{ROOT}/scripts")]).arg(project.path()).status().unwrap().success()
    );
    project
}

/// `body` runs as the client, with the prefix in `$5`.
fn get_6_3(project: &TempDir, body: &str) -> Output {
    let client = project.path().join("client");
    // Written by a child, since a file that another thread's fork holds open for writing cannot be run.
    assert!(
        Command::new("sh")
            .args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" >\"$0\""])
            .arg(&client)
            .arg(body)
            .status()
            .unwrap()
            .success()
    );
    std::fs::set_permissions(&client, PermissionsExt::from_mode(0o755)).unwrap();
    Command::new(project.path().join("scripts/get-rocm")).arg("6.3").env("CONDA_CLIENT", client).output().unwrap()
}

const INSTALL: &str = "mkdir -p \"$5/lib\" && touch \"$5/lib/libamdhip64.so.6\"";

#[test]
fn an_interrupted_call_leaves_nothing_that_looks_finished_and_a_second_call_does_no_work() {
    let project = copy_of_the_scripts();
    let folder = project.path().join("target/rocm/6.3");
    assert!(!get_6_3(&project, &format!("{INSTALL}; kill -KILL $PPID")).status.success());
    assert!(!folder.exists());
    assert!(get_6_3(&project, INSTALL).status.success());
    assert!(folder.join("lib/libamdhip64.so.6").exists());
    assert!(get_6_3(&project, "exit 1").status.success());
}

#[test]
fn what_is_missing_is_named() {
    let project = copy_of_the_scripts();
    for (version, variable) in [("6.3", "CONDA_CLIENT"), ("7.2", "DEBIAN_KEYRING")] {
        let output = Command::new(project.path().join("scripts/get-rocm"))
            .arg(version)
            .env(variable, "/no/such/file")
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(&String::from_utf8_lossy(&output.stderr), &[variable]);
    }
}
