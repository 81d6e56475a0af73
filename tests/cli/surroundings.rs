//! What is wrong around the suite is named, and is neither a success nor the runtime's fault.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use crate::saved_runs::*;
use crate::support::*;

const LEAF: &str = "graph/lifetime/positive/starts_empty";

/// The exit code and the errors of a script that has the binary and its arguments as `"$@"`.
fn in_a_shell(script: &str, arguments: &[&str]) -> (i32, String) {
    let folder = Folder::new();
    let mut shell = Command::new("bash");
    let output =
        shell.args(["-c", script, "bash", BINARY]).args(arguments).current_dir(folder.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn output_that_is_lost_is_a_failure() {
    let (amd, [a, b, c]) = (ON_7_2.write(), SHARDS.each_ref().map(Saved::write));
    let verify = ["verify", "--allow-emulated", "--format=markdown", a.path(), b.path(), c.path()];
    for arguments in [&verify[..], &["list"], &["--help"], &["defects"], &[LEAF, "--runtime=reference"]] {
        let (code, errors) = in_a_shell(r#""$@" >/dev/full"#, arguments);
        assert_eq!(code, 6, "{arguments:?}");
        assert_says(&errors, &["cannot write to standard output", "No space left"]);
    }
    let (code, errors) = in_a_shell(r#"trap '' XFSZ; ulimit -f 1; "$@" >cut.yaml"#, &["baseline", amd.path()]);
    assert!(code == 6 && errors.contains("File too large"), "{code}: {errors}");
}

#[test]
fn a_closed_pipe_stays_quiet() {
    assert_eq!(in_a_shell(r#"set -o pipefail; "$@" | head -n 1"#, &["list"]), (0, String::new()));
}

#[test]
fn results_that_a_stopped_command_leaves_are_called_old() {
    let folder = Folder::reporting(&[ON_REFERENCE.write().path()]);
    for (arguments, code) in
        [(&["[nonsense]"][..], 3), (&["--nonsense"], 1), (&["run", "--plan=none"], 1), (&["report", "none"], 1)]
    {
        let errors = cts(&[arguments, &["--out", folder.path()]].concat()).exits(code).stderr;
        assert_says(&errors, &[&format!("in {} are old", folder.path())]);
    }
    assert_says(&cts(&["[nonsense]"]).file("reports/latest/run.json", "").exits(3).stderr, &["reports/latest are old"]);
    let replaced = cts(&[LEAF, "--runtime=none.so", "--out", folder.path()]).exits(6);
    assert!(!replaced.stderr.contains("are old") && !cts(&["[nonsense]"]).exits(3).stderr.contains("are old"));
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let run = cts(&["graph/dot", "--runtime=reference"]).env("TMPDIR", "/nonexistent").exits(6);
    assert_says(&run.stderr, &["/nonexistent", "TMPDIR"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_path_that_is_not_utf_8_is_named() {
    let command = with_faulty_library("LEAK", cts(&[LEAF, "--emulate", "--runtime"]));
    let odd = command.folder.path().join(OsStr::from_bytes(b"caf\xe9.so"));
    std::fs::rename(command.folder.path().join("faulty.so"), &odd).unwrap();
    assert_says(&command.argument(odd).exits(6).stderr, &["caf\\xE9.so", "is not UTF-8"]);
}

#[test]
fn few_open_files_are_enough_and_too_few_are_named() {
    let arguments = ["[smoke]", "--runtime=reference", "--jobs=2"];
    assert_eq!(in_a_shell(r#"ulimit -n 100; "$@""#, &arguments), (0, String::new()));
    let (code, errors) = in_a_shell(r#"ulimit -n 20; "$@""#, &arguments);
    assert!(code == 6 && errors.contains("`ulimit -n` allows 20 open files"), "{code}: {errors}");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn results_with_byte_order_marks_are_read_as_they_are_without() {
    let (plain, marked) = (ON_7_2.write(), ON_7_2.write());
    for name in ["run.json", "results.jsonl"] {
        std::fs::write(marked.file(name), format!("\u{feff}{}", plain.read(name))).unwrap();
    }
    let reports = [plain, marked].map(|run| Folder::reporting(&[ON_REFERENCE.write().path(), run.path()]));
    let [plain, marked] = reports.each_ref().map(|merged| Folder::reporting(&[merged.path()]).read("junit.xml"));
    assert_eq!(plain, marked);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_runtime_cannot_start_a_line_that_commands_a_ci_service() {
    let fault = "DEVICE_NAME_WITH_A_NEWLINE";
    let info = with_faulty_library(fault, cts(&["info", "--runtime=./faulty.so", "--emulate"]));
    for console in [with_fault(fault, &[LEAF]).exits(42).stdout, info.exits(0).stdout] {
        assert_says(&console, &["GPU\\n::error::forged", "bye"]);
        assert!(!console.lines().any(|line| line.trim_start().starts_with("::")), "{console}");
    }
}
