//! Probes, on real programs and AMD's real libraries.

use rustix::process::{Pid, Signal, kill_process};

use crate::clients::*;
use crate::support::*;

const ADDED: &str = "*/probe=added";

/// Each entry is a line of YAML. The program `./client` lies beside the manifest.
fn probing(version: &str, entries: &[&str], arguments: &[&str]) -> Cts {
    with_probes(emulating(version, &[&[ADDED, "--probes=probes.yaml"], arguments].concat()), version, entries)
}

/// The probes' temporary folders go into the test's own.
fn with_probes(command: Cts, version: &str, entries: &[&str]) -> Cts {
    let temporary = command.folder.path().join("tmp");
    std::fs::create_dir(&temporary).unwrap();
    build("client.c", version, &command.folder.path().join("client"), &[]);
    command.env("TMPDIR", temporary).file("probes.yaml", format!("format: 1\nprobes:\n- {}\n", entries.join("\n- ")))
}

fn left_in(folder: &std::path::Path) -> (usize, usize) {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let inside = processes.filter(|it| it.path().join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(folder)));
    (inside.count(), folder.read_dir().unwrap().count())
}

#[track_caller]
fn assert_nothing_is_left(run: &Finished) {
    assert_eq!(left_in(&run.folder.path().join("tmp")), (0, 0));
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_client_of_each_library_is_counted_with_graphs_and_without() {
    for version in ["6.3", "7.2"] {
        let with = format!(
            "{{name: with, command: [./client, --use_hip_graph, 1], prints: ['read 7 from HIP {}, which shows 1 device'],
              never_prints: [hipGraphLaunch, version information],
              order: [hipStreamBeginCapture, hipMemsetAsync, hipStreamEndCapture, hipGraphInstantiate*, hipGraphLaunch],
              calls: {{hipStreamBeginCapture: 1, hipGraphInstantiate: 0, hipGraphInstantiate*: 1, hipGraphLaunch: 3}}}}",
            &version[..1]
        );
        let without = "{name: without, command: [./client], calls: {hipGraph*: 0, hipMemsetAsync: {min: 1, max: 1}}}";
        let run = probing(version, &[&with, without], &["--emulate=2", "--device=1"]).exits(0);
        assert_eq!(run.column("status"), ["pass"; 2]);
        assert_eq!(run.column("message"), [""; 2]);
        assert_nothing_is_left(&run);
    }
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn each_demand_fails_with_its_cause() {
    let graph = "command: [./client, --use_hip_graph, 1]";
    let failures = [
        ("command: [./client], calls: {hipGraphLaunch: {min: 1}}".into(), "it made 0, wanted at least 1"),
        (format!("{graph}, calls: {{hipGraphLaunch: {{max: 2}}}}"), "it made 3, wanted at most 2"),
        (format!("{graph}, order: [hipGraphLaunch, hipStreamEndCapture]"), "hipStreamEndCapture after hipGraphLaunch"),
        (format!("{graph}, exit_code: 3"), "exited with code 0, wanted 3"),
        (format!("{graph}, prints: [read 8]"), "did not print \"read 8\""),
        (format!("{graph}, never_prints: [read 7]"), "printed \"read 7\""),
        ("command: ['true'], calls: {hipGraphLaunch: 0}".into(), "the trace is empty"),
        ("command: [sh, -c, 'kill -SEGV $$']".into(), "sh crashed with SIGSEGV"),
        ("command: [no-such-program]".into(), "there is no program no-such-program"),
        (format!("{graph}, requires: {{command: [sh, -c, 'kill -ABRT $$'], prints: a, reason: b}}"), "SIGABRT"),
    ];
    let entries: Vec<String> =
        failures.iter().zip(0..).map(|((keys, _), n)| format!("{{name: p{n}, {keys}}}")).collect();
    let run = probing("7.2", &Vec::from_iter(entries.iter().map(String::as_str)), &[]).exits(42);
    assert_eq!(run.column("status"), ["fail"; 10]);
    for ((_, cause), number) in failures.iter().zip(0..) {
        assert_says(&message(&run, &format!("/p{number}")), &[cause]);
    }
    assert_says(&run.read("junit.xml"), &["read 7 from HIP 7", "--probes=probes.yaml"]);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_call_succeeds_only_if_the_trace_says_so() {
    let (graph, fails) = ("command: [./client, --use_hip_graph, 1]", "env: {MANNER: ignores_a_failed_launch}");
    let entries = [
        format!("{{name: good, {graph}, succeeds: [hipGraph*, hipStream*Capture, hipMalloc]}}"),
        format!("{{name: counted, {graph}, {fails}, calls: {{hipGraphLaunch: 4}}}}"),
        format!("{{name: failed, {graph}, {fails}, succeeds: [hipGraphLaunch]}}"),
    ];
    for version in ["6.3", "7.2"] {
        let run = probing(version, &entries.each_ref().map(String::as_str), &[]).exits(42);
        assert_eq!(not_passed(&run), ["fail runs/probe=added/failed"]);
        assert_says(&message(&run, "failed"), &["hipGraphLaunch failed; 1 of 4 did, the first with hipErrorInvalid"]);
    }
    let silent = r#"{name: a, succeeds: [hipGraphLaunch], command: [echo, ':3:a.cpp:1: 2 us: hipGraphLaunch ( 0 )']}"#;
    let problems = probing("7.2", &[silent], &[]).exits(42).column("message").remove(0);
    assert_says(&problems, &["not known to have succeeded; the trace has no return for 1 of 1"]);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_foreign_kernel_is_passed_over_and_every_report_says_so() {
    for version in ["6.3", "7.2"] {
        let entry = "{name: a, command: [./client, --kernel], calls: {hipModuleLaunchKernel: 1}}";
        let run = probing(version, &[entry], &[]).exits(0);
        for text in ["results.jsonl", "summary.md", "junit.xml", "report.html"].map(|name| run.read(name)) {
            assert_says(&text, &["passed over kernels", "stranger"]);
        }
        assert_says(&run.stdout, &["passed over kernels"]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn children_are_traced_whatever_becomes_of_their_output_and_words_reach_them_unchanged() {
    let entry = r#"{name: a, env: {WORD: '${folder}/$x'}, exit_code: 9, calls: {hipGraphLaunch: 6},
      prints: ["<a b;`c`>", "/$x in an empty folder"],
      command: [sh, -c, 'test -z "$(ls)" && echo "<$1> $WORD in an empty folder"; "$0" --use_hip_graph 1 2>&- &
                "$0" --use_hip_graph 1 >log 2>&1; wait; exit 9', '${folder}/client', 'a b;`c`']}"#;
    assert_eq!(probing("6.3", &[entry], &[]).exits(0).column("status"), ["pass"]);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_trace_on_standard_error_is_counted_and_is_no_output() {
    let entry = "{name: a, calls: {hipGraphLaunch: 3}, never_prints: [hipGraphLaunch], prints: [read 7],
      command: [env, -u, AMD_LOG_LEVEL_FILE, AMD_LOG_LEVEL=4, AMD_LOG_MASK=2147483647, '${folder}/client', --use_hip_graph, 1]}";
    assert_eq!(probing("6.3", &[entry], &[]).exits(0).column("status"), ["pass"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn the_program_gets_a_library_that_overrides_parts_of_another() {
    let command = cts(&[ADDED, "--probes=probes.yaml", "--runtime=./idle.so", "--emulate"]);
    let folder = format!("-Wl,--no-as-needed,-rpath,{}/usr/lib/x86_64-linux-gnu", rocm("7.2"));
    build("idle_launch.c", "7.2", &command.folder.path().join("idle.so"), &["-shared", "-fPIC", &folder]);
    let entry = "{name: a, command: [./client, --use_hip_graph, 1], calls: {hipGraphLaunch: 3}}";
    assert_says(&with_probes(command, "7.2", &[entry]).exits(42).column("message")[0], &["it made 1, wanted 3"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_probe_runs_without_workers_too() {
    assert_eq!(
        probing("7.2", &["{name: a, command: [./client]}"], &["--in-process"]).exits(0).column("status"),
        ["pass"]
    );
}

/// Children that ignore SIGTERM, one of them in a session of its own, with a grandchild.
const BREEDS: &str = "trap \"\" TERM; sleep 600 & setsid sh -c \"sleep 600 & sleep 600\" &";

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_program_that_hangs_or_leaves_children_is_ended_with_all_of_them() {
    let hangs = format!("{{name: hangs, timeout: 1, command: [sh, -c, '{BREEDS} yes']}}");
    let leaves = format!("{{name: leaves, command: [sh, -c, '{BREEDS} \"$0\"', '${{folder}}/client']}}");
    let run = probing("6.3", &[&hangs, &leaves], &[]).exits(42);
    assert_eq!(not_passed(&run), ["timeout runs/probe=added/hangs"]);
    assert_says(&message(&run, "hangs"), &["sh timed out; the limit is 1s"]);
    assert_says(&message(&run, "leaves"), &["it left processes running"]);
    assert_nothing_is_left(&run);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn nothing_outlives_a_run_that_is_killed() {
    let entry =
        format!("{{name: a, timeout: 600, command: [sh, -c, '{BREEDS} touch \"$0\"; wait', '${{folder}}/up']}}");
    let mut running = probing("6.3", &[&entry], &[]).start();
    eventually("the program has started", || running.folder.path().join("up").exists());
    kill_process(Pid::from_child(&running.child), Signal::KILL).unwrap();
    running.child.wait().unwrap();
    eventually("all is cleared up", || left_in(&running.folder.path().join("tmp")) == (0, 0));
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_probes_limit_is_its_own_and_a_script_runs_on_a_runtime_with_its_own_loader() {
    let command =
        probing("7.2", &["{name: a, command: [./slow], prints: [libamdhip64.so.7], exit_code: 5}"], &["--timeout=1"]);
    // Written by a child, since a file that another thread's fork holds open for writing cannot be run.
    let script = "#!/usr/bin/env sh\nsleep 2; grep -m1 libamdhip64 /proc/$$/maps; exit 5";
    let mut write = std::process::Command::new("sh");
    write.args(["-c", "echo \"$0\" >slow && chmod +x slow", script]).current_dir(&command.folder);
    assert!(write.status().unwrap().success());
    let problems = command.exits(42).column("message").remove(0);
    assert!(problems.starts_with("the trace is empty") && problems.ends_with("and not its children"), "{problems}");
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn what_a_probe_lacks_is_skipped_with_the_reason() {
    let entries = [
        "{name: absent, command: [./absent], optional: true}",
        "{name: nvidia, command: [./client], platform: nvidia}",
        "{name: hardware, command: [./client], device: hardware}",
        "{name: unmet, command: [./client], requires: {command: [sh, -c, 'echo why >&2; exit 1'], prints: a, reason: old}}",
    ];
    let run = probing("7.2", &entries, &[]).exits(4);
    for (name, reason) in [("absent", "no program"), ("nvidia", "NVIDIA"), ("hardware", "real GPU"), ("unmet", "why")] {
        assert_says(&message(&run, name), &[reason]);
    }
    assert_says(&cts(&["[probe]", "--runtime=reference"]).exits(4).stdout, &["cannot run on the reference"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn the_probes_for_miopen_driver_tell_a_good_one_from_bad_ones() {
    let folder = tempfile::tempdir().unwrap();
    build("client.c", "7.2", &folder.path().join("MIOpenDriver"), &[]);
    let run =
        |manner: &str| emulating("7.2", &["*/probe=miopen_driver"]).env("PATH", folder.path()).env("MANNER", manner);
    assert_eq!(run("good").exits(0).column("status"), ["pass"; 4]);
    assert_eq!(run("old").exits(4).column("message"), ["this MIOpenDriver has no --use_hip_graph"; 4]);
    assert_eq!(run("contrary").exits(42).column("status"), ["fail"; 4]);
    assert!(run("short_of_workspace").exits(42).column("message").iter().all(|it| it.contains("IsEnoughWorkspace")));
    assert_says(&run("good").env("PATH", "").exits(4).stdout, &["there is no program MIOpenDriver"]);
    let ignored = run("ignores_a_failed_launch").exits(42).column("message");
    assert_eq!(ignored.iter().filter(|it| it.contains("calls of hipGraphLaunch failed")).count(), 3);
    assert_eq!(run("wrong_numbers").exits(0).column("status"), ["pass"; 4]);

    let built_in = include_str!("../../manifests/probes/miopen_driver.yaml").split("on_emulated");
    let swapped = Vec::from_iter(built_in.map(|part| part.replace("on_hardware", "on_emulated"))).join("on_hardware");
    let as_on_hardware = |manner: &str| {
        let command = emulating("7.2", &[ADDED, "--probes=p.yaml"]).file("p.yaml", &swapped);
        command.env("PATH", folder.path()).env("MANNER", manner)
    };
    assert_eq!(as_on_hardware("good").exits(0).column("status"), ["pass"; 4]);
    assert_eq!(as_on_hardware("wrong_numbers").exits(42).column("status"), ["fail"; 4]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_known_failure_of_a_probe_is_not_red() {
    let expectation = "{format: 1, defects: [{name: no-graph, reason: It uses none., platform: amd, versions: ['7.2'],
      failures: [{status: fail, message: hipGraphLaunch, leaves: ['*/probe=added/a']}]}]}";
    let entry = "{name: a, command: [./client], calls: {hipGraphLaunch: 1}}";
    let run = probing("7.2", &[entry], &["--expect=known.yaml"]).file("known.yaml", expectation).exits(0);
    assert_eq!(run.column("verdict"), ["known"]);
}

#[test]
fn a_bad_manifest_is_refused_with_its_cause() {
    for (probes, cause) in [
        ("", "no probes"),
        ("{name: a, command: ls -l}", "expected a sequence"),
        ("{name: a, command: []}", "starts with its program"),
        ("{name: A b, command: [x]}", "[a-z0-9_.-]"),
        ("{name: a, command: [x]}, {name: a, command: [y]}", "two probes are named `a`"),
        ("{name: a, command: [x], call: {}}", "unknown field `call`"),
        ("{name: a, command: [x], timeout: 0}", "`timeout`"),
        ("{name: a, command: [x], calls: {hipGraphLanch: 0}}", "the nearest is hipGraphLaunch"),
        ("{name: a, command: [x], calls: {hipGraphLaunch: {min: 2, max: 1}}}", "above its `max`"),
        ("{name: a, command: [x], calls: {hipGraphLaunch: {least: 2}}}", "`min`, `max` or both"),
        ("{name: a, command: [x], calls: {hipGraphLaunch: {}}}", "any count"),
        ("{name: a, command: [x], order: [cudaGraphLaunch]}", "no HIP function"),
        ("{name: a, command: [x], succeeds: [hipGraphLanch]}", "the nearest is hipGraphLaunch"),
        ("{name: a, command: [], on_hardware: {arguments: [x]}, on_emulated: {arguments: [x]}}", "starts with its"),
        ("{name: a, command: [x], on_hardware: {print: [y]}}", "the nearest is `prints`"),
        ("{name: a, command: [x], env: {AMD_LOG_LEVEL: 0}}", "AMD_LOG_LEVEL is how"),
        ("{name: a, command: [x], never_prints: ['']}", "`never_prints` is blank"),
    ] {
        let command = cts(&["list", "--probes=p.yaml"]).file("p.yaml", format!("{{format: 1, probes: [{probes}]}}"));
        assert_says(&command.exits(1).stderr, &["p.yaml", cause]);
    }
    assert_says(&cts(&["--probes=absent.yaml"]).exits(1).stderr, &["absent.yaml", "cannot read it"]);
}

#[test]
#[ignore = "it downloads MIOpen"]
fn the_real_miopen_driver_runs_as_far_as_its_build_allows() {
    let manifest = format!("--probes={ROOT}/tests/cli/miopen_driver_7.2.yaml");
    let run = emulating("7.2-miopen", &["*/probe=added,*/probe=miopen_driver", &manifest]).exits(0);
    assert_eq!(sorted(run.column("status")), [&["pass"; 3][..], &["skip"; 4]].concat());
    assert_says(&message(&run, "miopen_driver/conv"), &["has no --use_hip_graph"]);
    assert_says(&message(&run, "added/activ"), &["passed over", "MIOpenActiveFwd"]);
}
