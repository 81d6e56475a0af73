//! What the tests take from vendors and other projects.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Runs one of the scripts that fetch files, and returns their folder.
pub fn fetched(script: &str, version: &str) -> PathBuf {
    let was_asked_for = std::env::args().any(|word| ["--ignored", "--include-ignored", "--bench"].contains(&&word[..]));
    assert!(was_asked_for, "plain `cargo test` fetches nothing; give this test a reason that scripts/test knows");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(script);
    let output = Command::new(script).arg(version).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}
