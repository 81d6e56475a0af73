//! `check`.

use itertools::Itertools;

use crate::recording::with_application;
use crate::reproducer::build;
use crate::support::*;

const PYTORCH: &str = include_str!("../../manifests/recordings/pytorch/plain_capture.jsonl");
const LLAMA: &str = include_str!("../../manifests/recordings/llama_cpp/tokens_on_cuda.jsonl");

fn on_the_model(text: impl AsRef<[u8]>) -> Cts {
    cts(&["check", "a.jsonl", "--runtime=reference"]).file("a.jsonl", text)
}

fn on_7_2(text: &str) -> Cts {
    cts(&["check", "a.jsonl", "--runtime", &rocm("7.2"), "--emulate"]).file("a.jsonl", text)
}

/// The defects and the unknown problems, in their order.
fn named(run: &Finished) -> Vec<&str> {
    let findings = run.stdout.lines().take_while(|line| !["The program's own mistakes", "Not judged"].contains(line));
    findings.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !name.is_empty()).collect()
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn ten_correct_programs_give_exit_0() {
    for name in "kernels copies forked by_hand setter update child cloned allocating threads".split(' ') {
        let run = with_application(&["check"], name).exits(0);
        assert!(!run.stdout.contains("  line "), "{name}: {}", run.stdout);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn it_goes_on_past_each_defect_and_keeps_the_programs_mistakes_apart() {
    let run = with_application(&["check"], "troubled").exits(42);
    assert_eq!(named(&run), ["instantiation-flags-do-not-combine", "invalidated-capture-never-ends"]);
    let (defects, mistakes) = run.stdout.split_once("The program's own mistakes").unwrap();
    assert_says(defects, &["At line 9: hipGraphInstantiateWithFlags(", "Workaround: Give one flag", "to fix it"]);
    assert_says(
        mistakes,
        &["line 11: hipGraphDestroy is given a graph after its end", "hipStreamSynchronize breaks a rule"],
    );
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_reproducer_names_its_own_defect() {
    for defect in ["external-wait-loses-its-dependencies", "auto-free-frees-other-graphs-memory"] {
        let on_7_2 =
            |words: &[&str]| cts(&[&words[..1], &["--runtime", &rocm("7.2"), "--emulate"], &words[1..]].concat());
        let made = on_7_2(&["repro", "--defect", defect, "--out", "bug"]).exits(0);
        let program = build(&made.folder.path().join("bug/repro.cpp"), "7.2");
        assert_eq!(named(&on_7_2(&["check", "--"]).argument(program).exits(42)), [defect]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn what_was_recorded_on_nvidia_replays_on_amds_library_whatever_it_allocates() {
    on_7_2(&LLAMA.replace(r#""bytes":33554432"#, r#""bytes":70000000000"#)).exits(0);
    let huge = PYTORCH.replace(r#""bytes":2097152"#, r#""bytes":70000000000"#);
    assert_ne!(huge, PYTORCH);
    assert_eq!(named(&on_7_2(&huge).exits(42)), ["instantiation-flags-do-not-combine"]);
    on_7_2(&huge.replace(r#""flags":9"#, r#""flags":1"#)).exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn pytorch_shows_a_defect_that_lies_behind_another() {
    let run = on_7_2(include_str!("../../manifests/recordings/pytorch/shared_pool.jsonl")).exits(42);
    assert_eq!(named(&run), ["launch-overtakes-its-stream", "instantiation-flags-do-not-combine"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_unknown_problem_is_shrunk_to_a_program() {
    let command = cts(&["check", "a.jsonl", "--runtime=./faulty.so", "--emulate"]).file("a.jsonl", LLAMA);
    let run = with_faulty_library("LAUNCH=return 0", command).exits(42);
    assert_says(&run.stdout, &["Problems that are not known", "hipGraphLaunch(exec1, stream2)"]);
    let program = run.folder.path().join("reports/check").join(named(&run)[0]).join("repro.cpp");
    assert!(std::fs::read_to_string(&program).unwrap().lines().count() < 120);
    crate::reproducer::compiled(&program, "7.2").exits(0);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_answer() {
    let clean = on_the_model(PYTORCH).exits(0).stdout;
    for text in [PYTORCH.replace('\n', "\r\n"), format!("\u{feff}{PYTORCH}\n\n"), PYTORCH.trim_end().into()] {
        assert_eq!(on_the_model(text).exits(0).stdout, clean);
    }
}

#[test]
fn a_bad_file_gets_a_message_that_names_the_cause() {
    let header = PYTORCH.lines().next().unwrap();
    for (text, cause) in [
        (String::new(), "it is empty"),
        ("format: 1\nsteps: []".into(), "is for `replay`"),
        (PYTORCH.replace(r#""format":1"#, r#""format":2"#), "format 2"),
        (PYTORCH.replacen("hipMalloc", "hipMallet", 1), "line 3 is damaged"),
        (PYTORCH.repeat(2), "follows its end"),
        (format!("{header}\n{}", "x".repeat(17 << 20)), "longer than the limit of 16 MiB"),
    ] {
        assert_says(&on_the_model(text).exits(1).stderr, &["a.jsonl is not a usable recording", cause]);
    }
    let utf_16: Vec<u8> = format!("\u{feff}{PYTORCH}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&on_the_model(utf_16).exits(1).stderr, &["save it as UTF-8"]);
}

#[test]
fn what_is_missing_is_said_and_nothing_at_all_is_exit_6() {
    let header = PYTORCH.lines().next().unwrap();
    assert_says(&on_the_model(&PYTORCH[..PYTORCH.len() - 3000]).exits(0).stdout, &["the file is cut short"]);
    assert_says(&on_the_model(header).exits(6).stdout, &["nothing could be recorded or judged"]);
    let set = r#"{"do":"call","function":"hipSetDevice","arguments":{"device":0}}"#;
    let long = on_the_model(format!("{header}\n{}\n", [set].repeat(100_001).iter().join("\n"))).exits(0);
    assert_says(&long.stdout, &["line 100002: the rest of the recording, which is beyond the limit of 100000 calls"]);
}
