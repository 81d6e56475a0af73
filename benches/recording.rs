//! What `record` adds to a call, and how it and `check` grow: `cargo bench --bench recording`.

#[allow(dead_code)]
#[path = "../tests/cli/support.rs"]
mod support;
mod usage;

use std::process::Command;

use support::{BINARY, ROOT, rocm};
use usage::measure;

fn main() {
    let (folder, rocm) = (tempfile::tempdir().unwrap(), rocm("7.2"));
    let [program, file] = ["calls", "calls.jsonl"].map(|name| folder.path().join(name).display().to_string());
    let source = format!("{ROOT}/benches/recording.c");
    assert!(Command::new("gcc").args(["-O2", "-o", &program, &source]).status().unwrap().success());
    let (on_7_2, record) = (["--runtime", &rocm, "--emulate"], ["record", "--out", &file]);
    let calls = ["--", &program, "hip", "libamdhip64.so.7"];

    for sort in ["handles", "output", "struct"] {
        let median = |command: &[&str]| {
            let mut times = [0; 5].map(|_| {
                let ran = Command::new(BINARY).args(command).args(on_7_2).args(calls).args([sort, "500000"]).output();
                String::from_utf8(ran.unwrap().stdout).unwrap().trim().parse::<u32>().unwrap()
            });
            times.sort();
            times[2]
        };
        println!("{:>7} ns alone, {:>5} ns recorded  a call with {sort}", median(&["exec"]), median(&record));
    }
    // The first sort of program repeats itself, and the second does not.
    for (sort, counts) in [("launches", &["100000", "1000000", "10000000"][..]), ("executables", &["9000", "90000"])] {
        for count in counts {
            measure(
                &format!("record, {count} calls, {sort}"),
                &[&record[..], &on_7_2, &calls, &[sort, count]].concat(),
                0,
            );
            measure(&format!("check, {count} calls, {sort}"), &[&["check", &file], &on_7_2[..]].concat(), 0);
        }
    }
}
