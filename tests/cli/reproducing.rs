//! `repro`, and `exec` on what it writes.

use crate::reproducer::build;
use crate::support::*;

fn on(version: &str, command: &str, arguments: &[&str]) -> Cts {
    cts(&[&[command, "--runtime", &rocm(version), "--emulate=2"], arguments].concat())
}

/// Checks that the program ends with `code` on 7.2, and that its script fails there and passes on the model.
fn reproduce(what: &str, code: i32) -> (String, Finished) {
    let made = on("7.2", "repro", &[what, "--out", "bug"]).exits(0);
    assert_says(&made.stdout, &["It was built, and fails here too"]);
    let [source, script] = ["repro.cpp", "script.yaml"].map(|name| made.folder.path().join("bug").join(name));
    let ran = on("7.2", "exec", &["--", build(&source, "7.2").to_str().unwrap()]).exits(code);
    on("7.2", "replay", &[script.to_str().unwrap()]).exits(42);
    cts(&["replay", "--runtime", "reference", script.to_str().unwrap()]).exits(0);
    (std::fs::read_to_string(source).unwrap(), ran)
}

fn last_check(source: &str) -> &str {
    source.lines().rev().nth(2).unwrap().trim()
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_wrong_output_gives_a_short_program_that_ends_with_the_check() {
    let (source, ran) = reproduce("--defect=invalidated-capture-never-ends", 1);
    assert!(source.starts_with("// Rule: ") && source.lines().count() <= 45, "{source}");
    assert_says(
        &source,
        &["hipcc -std=c++17 repro.cpp &&", "hipStreamBeginCapture(stream1, hipStreamCaptureModeGlobal)"],
    );
    assert_eq!(last_check(&source), "EXPECT_EQ(status1, hipStreamCaptureStatusNone);");
    assert_eq!(ran.stdout, "FAILED: status1 is 0x2, wanted hipStreamCaptureStatusNone\n");
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_wrong_code_is_named() {
    let (source, ran) = reproduce("--defect=capture-frees-anything", 1);
    assert_eq!(last_check(&source), "EXPECT_CODE(hipErrorInvalidValue, hipFreeAsync(buffer1, stream2));");
    assert_says(&ran.stdout, &["gave hipSuccess, wanted hipErrorInvalidValue"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_crash_is_a_crash() {
    let (_, ran) = reproduce("--defect=removing-an-edge-of-a-null-node-crashes", 128 + libc::SIGSEGV);
    assert_says(&ran.stderr, &["crashed with SIGSEGV"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn random_bytes_become_a_pattern() {
    let (source, _) = reproduce("--defect=host-copy-ignores-pitch-and-offsets", 1);
    assert!(last_check(&source).starts_with("EXPECT_EQ(host_word(") && !source.contains("words({"), "{source}");
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_missing_order_keeps_its_held_kernel() {
    let (source, _) = reproduce("--defect=launch-overtakes-its-stream", 1);
    assert_says(&source, &["-lhiprtc", "__global__ void cts_stamp("]);
    assert!(!source.contains("cts_affine"));
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_destructor_is_counted() {
    let (source, _) = reproduce("--defect=update-takes-no-user-objects", 1);
    assert_eq!(last_check(&source), "EXPECT_EQ(await_calls(calls1, 0), 0u);");
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_long_chain_on_a_small_stack_is_a_loop_and_a_thread() {
    let (source, _) = reproduce("graph/scale/positive/on_a_small_stack/shape=chain/walk=launch", 128 + libc::SIGSEGV);
    assert_says(&source, &["for (int round = 0; round < ", "thread1.start(262144);"]);
    assert!(source.lines().count() < 80, "{source}");
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_program_passes_on_a_release_without_its_defect() {
    let made = on("6.3", "repro", &["--defect", "end-capture-needs-a-result", "--out", "bug"]).exits(0);
    assert_says(&made.stdout, &["It was not built: the runtime has no headers"]);
    let source = made.folder.path().join("bug/repro.cpp");
    on("6.3", "exec", &["--", build(&source, "6.3").to_str().unwrap()]).exits(1);
    assert_eq!(on("7.2", "exec", &["--", build(&source, "7.2").to_str().unwrap()]).exits(0).stdout, "passed\n");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn the_command_that_a_failure_names_works() {
    let run = on("7.2", "run", &["capture/calls/negative/free_of_plain_memory"]).exits(0);
    let command = &run.column("repro")[0];
    assert_says(&run.stdout, &[&format!("Get a reproducer: {command}")]);
    let words = shlex::split(command).unwrap();
    let made = cts(&Vec::from_iter(words[1..].iter().map(String::as_str))).exits(0);
    assert!(made.folder.path().join("reports/repro/repro.cpp").exists());
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn nothing_is_written_that_does_not_show_the_problem() {
    let refused = |command: Cts, code: i32, why: &str| {
        let finished = command.exits(code);
        assert_says(&finished.stderr, &[why]);
        assert!(!finished.folder.path().join("reports").exists());
    };
    refused(on("7.2", "repro", &["graph/lifetime/positive/starts_empty"]), 6, "it passes here");
    refused(on("7.2", "repro", &["--defect", "declared-but-not-exported"]), 6, "no leaf is known to show");
    refused(on("7.2", "repro", &["--defect", "capture-frees-anythin"]), 3, "the nearest is `capture-frees-anything`");
    refused(on("7.2", "repro", &["graph/clone"]), 5, "name one, such as");
    // This library fails one call, once, in the first process that makes it.
    let once =
        cts(&["repro", "--runtime", "./faulty.so", "--emulate", "graph/clone/positive/find_in_clone/kind=empty"]);
    refused(with_faulty_library("FLAKY", once), 6, "does not show its problem");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_intermittent_problem_says_how_often_it_showed() {
    let command =
        cts(&["repro", "--runtime", "./faulty.so", "--emulate", "graph/clone/positive/find_in_clone/kind=empty"]);
    let made = with_faulty_library("SOMETIMES", command).exits(0);
    let source = std::fs::read_to_string(made.folder.path().join("reports/repro/repro.cpp")).unwrap();
    assert!(["6", "7"].iter().any(|times| source.contains(&format!("// Seen in {times} of 10 tries"))), "{source}");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_leak_is_a_loop_that_measures() {
    let leaf = "graph/leaks/positive/on_the_host/round=instantiate/shape=line";
    let command = cts(&["repro", "--runtime", "./faulty.so", "--emulate", "--seconds=1", leaf]);
    let made = with_faulty_library("LAUNCH=return !malloc(4000)", command).exits(0);
    let source = std::fs::read_to_string(made.folder.path().join("reports/repro/repro.cpp")).unwrap();
    assert_says(&source, &["growth_in_a_hundred_rounds(heap_in_use, [&] {", "    CHECK(hipGraphLaunch("]);
    assert_says(&made.stdout, &["It was built, and fails here too"]);
}

#[test]
#[ignore = "needs ROCm 6.3"]
fn exec_passes_on_arguments_and_the_exit_code() {
    let ran = on("6.3", "exec", &["--", "sh", "-c", "echo \"$1\"; exit 7", "sh", "two words"]).exits(7);
    assert_eq!(ran.stdout, "two words\n");
    assert_says(&on("6.3", "exec", &["--", "./absent"]).exits(1).stderr, &["there is no program `./absent`"]);
    assert_says(&cts(&["exec", "--runtime", "reference", "--", "true"]).exits(1).stderr, &["reference runtime"]);
}
