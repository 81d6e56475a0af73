//! `record`.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::clients::build;
use crate::support::*;

/// Runs one of the programs of `application.c`, on 7.2.
pub fn with_application(arguments: &[&str], name: &str) -> Cts {
    let command = cts(&[arguments, &["--runtime", &rocm("7.2"), "--emulate", "--", "./application", name]].concat());
    build("application.c", "7.2", &command.folder.path().join("application"), &["-w"]);
    command
}

fn record(name: &str) -> Cts {
    with_application(&["record", "--out", "a.jsonl"], name)
}

fn lines(folder: &Path, file: &str) -> Vec<Value> {
    std::fs::read_to_string(folder.join(file))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn functions(folder: &Path, file: &str) -> Vec<String> {
    lines(folder, file).iter().filter_map(|line| Some(line["function"].as_str()?.into())).collect()
}

fn check_on_the_model(folder: &Path) -> Cts {
    cts(&["check", "--runtime=reference"]).argument(folder.join("a.jsonl"))
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_program_behaves_as_alone_and_its_data_is_not_kept() {
    let run = record("copies").exits(0);
    assert_eq!(run.stdout, "a trade secret\n");
    let text = std::fs::read_to_string(run.folder.path().join("a.jsonl")).unwrap();
    assert_says(&text, &[r#""dst":"buffer1","src":"buffer2","bytes":16"#, "the program exited with code 0"]);
    assert!(!text.contains("secret") && !text.contains("0x") && !text.contains("/tmp"), "{text}");
    assert_eq!(std::fs::read_dir(run.folder.path()).unwrap().count(), 2, "a spool is left");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn calls_that_are_not_modelled_are_counted_and_no_kernel_is_named() {
    let run = record("kernels").exits(0);
    assert_says(&run.stderr, &["that the suite does not model", "hipModuleLoadData (3)"]);
    let lines = lines(run.folder.path(), "a.jsonl");
    assert_eq!(lines.last().unwrap()["not_modelled"]["hipModuleGetFunction"], 3);
    assert!(!Value::from(lines).to_string().contains("stranger"));
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_program_is_recorded_however_it_reaches_the_library() {
    let on_7_2 = |words: &[&str]| {
        cts(&[&["record", "--out=a.jsonl", "--runtime", &rocm("7.2"), "--emulate", "--"], words].concat())
    };
    let python = "import ctypes as c; hip, graph = c.CDLL('libamdhip64.so.7'), c.c_void_p(); \
        assert hip.hipGraphCreate(c.byref(graph), 0) == hip.hipGraphDestroy(graph) == 0";
    for words in [&["./reach", "dlsym"][..], &["./reach", "hipGetProcAddress"], &["/usr/bin/python3", "-c", python]] {
        let command = on_7_2(words);
        let mut gcc = Command::new("gcc");
        gcc.args(["-w", "-DREACH", "-D__HIP_PLATFORM_AMD__", "-idirafter", &format!("{}/usr/include", rocm("7.2"))]);
        gcc.arg(format!("{ROOT}/tests/cli/application.c")).args(["-O1", "-o"]).arg(command.folder.path().join("reach"));
        assert!(gcc.status().unwrap().success());
        assert_eq!(
            functions(command.exits(0).folder.path(), "a.jsonl"),
            ["hipGraphCreate", "hipGraphDestroy"],
            "{words:?}"
        );
    }
    assert_says(&on_7_2(&["/bin/true"]).exits(6).stderr, &["nothing was recorded"]);
}

#[test]
#[ignore = "needs ROCm 6.3"]
fn hip_6_is_recorded_too() {
    let command = cts(&["record", "--out=a.jsonl", "--runtime", &rocm("6.3"), "--emulate", "--", "./client"]);
    build("client.c", "6.3", &command.folder.path().join("client"), &[]);
    let run = command.argument("--use_hip_graph").argument("1").exits(0);
    assert!(functions(run.folder.path(), "a.jsonl").contains(&"hipGraphLaunch_spt".into()));
    check_on_the_model(run.folder.path()).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn threads_are_told_apart_and_each_process_has_a_file() {
    let run = record("threads").exits(0);
    let threads: Vec<String> = lines(run.folder.path(), "a.jsonl").iter().map(|it| it["thread"].to_string()).collect();
    assert_eq!(std::collections::BTreeSet::from_iter(threads).len(), 5);
    let run = record("forking").exits(7);
    assert_eq!(functions(run.folder.path(), "a.2.jsonl"), ["hipGraphCreate"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_crash_leaves_every_call_and_marks_the_one_that_it_was_in() {
    let run = record("crashing").exits(139);
    assert_eq!(functions(run.folder.path(), "a.jsonl").last().unwrap(), "hipStreamSynchronize");
    check_on_the_model(run.folder.path()).exits(0);
    let lines = lines(record("crashing_in_a_call").exits(139).folder.path(), "a.jsonl");
    let [.., call, end] = &lines[..] else { panic!() };
    assert_eq!((&call["function"], &call["code"]), (&"hipGraphRemoveDependencies".into(), &"no return".into()));
    assert_says(end["end"].as_str().unwrap(), &["SIGSEGV"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn killing_the_recorder_ends_the_program_and_leaves_a_file_that_opens() {
    let mut running = record("waiting").start();
    let text = || std::fs::read_to_string(running.folder.path().join("a.jsonl")).unwrap_or_default();
    eventually("the update is written", || text().contains("hipGraphExecUpdate"));
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    eventually("the program has ended", || processes_in(running.folder.path()) == 0);
    assert_says(&check_on_the_model(running.folder.path()).exits(0).stdout, &["the file is cut short"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_file_that_cannot_be_written_is_refused_before_the_program_starts() {
    let run = with_application(&["record", "--out", "absent/a.jsonl"], "copies").exits(6);
    assert_says(&run.stderr, &["cannot write to the folder of"]);
    assert_eq!(run.stdout, "");
}
