//! `verify`, and `report` as it merges the evidence.

use serde_json::json;

use crate::saved_runs::*;
use crate::support::*;

fn verify(arguments: &[&str]) -> Cts {
    cts(&[&["verify", "--allow-emulated", "--verbose"], arguments].concat())
}

fn shards() -> [Folder; 3] {
    SHARDS.each_ref().map(Saved::write)
}

#[test]
fn three_shards_on_the_reference_conform_apart_and_merged() {
    let [a, b, c] = shards();
    let verdict = verify(&[c.path(), a.path(), b.path()]).exits(0).stdout;
    assert_says(&verdict, &["Conforms (not hardware)", "from 3 shards", "CUDA parity", "Hardening"]);

    let two = Folder::reporting(&[a.path(), b.path()]);
    assert_says(&two.read("junit.xml"), &["<error", "shard 2 of 3 is missing"]);
    let all = Folder::reporting(&[two.path(), c.path()]);
    assert_eq!(all.read("results.jsonl"), [a, b, c].map(|shard| shard.read("results.jsonl")).concat());
    assert!(!all.read("junit.xml").contains("<error"));
    assert_says(&all.read("summary.md"), &["**Verdict:** No verdict"]);
    assert_eq!(verify(&[all.path()]).exits(0).stdout, verdict);
    assert_says(&cts(&["verify", all.path()]).exits(6).stdout, &["the reference runtime, not hardware"]);
}

#[test]
fn each_kind_of_bad_evidence_gets_6() {
    let [a, b, c] = shards();
    let refused = |more: &[&str], cause: &str| {
        let verdict = verify(&[&[a.path(), b.path()], more].concat()).exits(6);
        assert_says(&(verdict.stdout + &verdict.stderr), &[cause]);
    };
    refused(&[], "shard 2 of 3 is missing");
    refused(&[c.path(), c.path()], "shard 2 of 3 is given twice");
    refused(&[c.path(), ON_REFERENCE.write().path()], "in more than one run");
    refused(&["nowhere"], "cannot read nowhere/run.json");

    type Alteration = fn(&mut Saved);
    let alterations: [(Alteration, &str); 9] = [
        (|run| run.header["runtime"]["sha256"] = "0123".into(), "mix different libraries"),
        (|run| run.header["suite_version"] = "9.9.9".into(), "mix different suite versions"),
        (|run| run.header["suite_digest"] = "0123".into(), "mix different suite versions"),
        (|run| run.header["runtime"]["devices"][1]["architecture"] = "gfx942".into(), "mix different devices"),
        (|run| run.header["seconds"] = json!(null), "has not ended"),
        (|run| run.results.retain(|result| result["device"] == 0), "missing on some device"),
        (|run| run.pass_with(&["core"])["status"] = "not_run".into(), "1 leaf is missing on some device"),
        (|run| run.results.retain(|result| result["tags"][0] != "memcpy"), "leaves are missing, such as memcpy/"),
        (|run| run.results[0] = "torn".into(), "line 1 of"),
    ];
    for (alteration, cause) in alterations {
        refused(&[SHARDS[2].altered(alteration).path()], cause);
    }
}

#[test]
fn a_known_failure_is_a_failure_until_the_user_waives_it() {
    let ([a, b, _], mut id) = (shards(), String::new());
    let c = SHARDS[2].altered(|run| {
        let result = run.pass_with(&["core"]);
        (result["status"], result["verdict"]) = ("fail".into(), "known".into());
        result["defect"] = json!({"name": "ours", "reason": "It is wrong.", "seen_in": ["7.15"]});
        id = result["id"].as_str().unwrap().into();
    });
    let with = |waivers: &str| {
        let text = format!("format: 1\nwaivers: [{waivers}]");
        verify(&[a.path(), b.path(), c.path(), "--waivers=w.yaml"]).file("w.yaml", text)
    };
    let verdict = with("{leaves: ['*'], platform: nvidia, reason: Elsewhere.}").exits(42).stdout;
    assert_says(&verdict, &["Does not conform", "ours (1 leaf)", &id, "Waivers that excuse nothing"]);
    assert!(!verdict.contains("reports/defects.md"));
    let verdict = with("{defect: ours, reason: Fixed in the next hotfix.}").exits(0).stdout;
    assert_says(&verdict, &["Conforms with 1 waiver", "Fixed in the next hotfix.", &id]);
    let brief = cts(&["verify", "--allow-emulated", a.path(), b.path(), c.path(), "--waivers=w.yaml"]);
    let brief = brief.file("w.yaml", "{format: 1, waivers: [{defect: ours, reason: Soon.}]}").exits(0).stdout;
    assert_says(&brief, &["Conforms with 1 waiver", "ours (1 leaf): Soon."]);
    assert_says(&with("{defect: ours}").exits(1).stderr, &["w.yaml", "reason"]);
}

#[test]
fn a_crash_at_exit_counts_and_leaves_that_are_not_ours_do_not() {
    let [a, b, _] = shards();
    let c = SHARDS[2].altered(|run| {
        let mut stranger = run.results[0].clone();
        (stranger["id"], stranger["status"]) = ("golden/mine".into(), "fail".into());
        run.add(stranger);
        run.header["incidents"] = json!([{"kind": "crash_at_exit", "message": "a worker crashed at exit"}]);
    });
    let folders = [a.path(), b.path(), c.path()];
    assert_says(&verify(&folders).exits(42).stdout, &["a worker crashed at exit"]);
    let waived = verify(&[&folders[..], &["--waivers=w.yaml"]].concat());
    let waived = waived.file("w.yaml", "{format: 1, waivers: [{crash_at_exit: true, reason: Harmless.}]}").exits(0);
    assert_says(&waived.stdout, &["not judged: 1 leaf, of which 1 failed"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn failures_on_7_2_point_to_their_defects_and_emulation_must_be_allowed() {
    let verdict = cts(&["verify", ON_7_2.write().path(), "--format=markdown"]).exits(6).stdout;
    assert_says(
        &verdict,
        &["an emulated device", "(reports/defects.md#forks-that-wait-in-a-circle-crash)", "self_waits: crash"],
    );
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_device_that_denies_peer_access_bears_out_the_skip_but_leaving_one_out_does_not() {
    let leaf = "context/settings/negative/peer_access/enabled_twice";
    let unfounded = |arguments: &[&str], skip: &str, reason: &str| {
        let run = with_fault("NO_PEER_ACCESS", &[&[leaf, "--emulate=2"], arguments].concat()).exits(4);
        assert!(run.column("message").contains(&reason.into()));
        assert_eq!(run.column("skip"), [skip]);
        verify(&[run.out().to_str().unwrap()]).exits(6).stdout.contains("not borne out")
    };
    assert!(!unfounded(&[], "no_peer_access", "needs devices with peer access"));
    assert!(unfounded(&["--device=0"], "declared", "needs two devices"));
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn skips_are_listed_by_cause_and_what_the_architecture_has_is_none() {
    let spec = "*/peer_access/enabled_twice,*cooperative*,[memcpy]*array*,nodes/counters/positive";
    let run = with_fault("MODEST_DEVICE", &[spec, "--emulate=2"]).exits(0);
    let verdict = verify(&[run.out().to_str().unwrap()]).exits(6).stdout;
    for need in ["a device with arrays", "a device with cooperative launch", "512 MiB of device memory"] {
        assert_says(&verdict, &[&format!("not borne out: needs {need}")]);
    }
    assert_says(&verdict, &["Skipped, by cause", "core: needs devices with peer access"]);
}

#[test]
fn waivers_are_counted_in_leaves_and_excuse_no_area_in_which_nothing_passes() {
    let verdict = |failing: fn(&str) -> bool, code: i32| {
        let fail = |run: &mut Saved| {
            let failures =
                run.results.iter_mut().filter(|it| it["status"] == "pass" && failing(it["id"].as_str().unwrap()));
            failures.for_each(|result| (result["status"], result["verdict"]) = ("fail".into(), "regression".into()));
        };
        let [a, b, c] = SHARDS.each_ref().map(|shard| shard.altered(fail));
        let waived = verify(&[a.path(), b.path(), c.path(), "--waivers=w.yaml"]);
        waived.file("w.yaml", "{format: 1, waivers: [{leaves: ['*'], reason: All.}]}").exits(code).stdout
    };
    let leaves = listed(&["--plan=qualification", "graph/clone [core]"]).len();
    assert_says(&verdict(|id| id.starts_with("graph/clone/"), 0), &[&format!("with 1 waiver for {leaves} leaves")]);
    assert_says(
        &verdict(|id| id.starts_with("memcpy/"), 42),
        &["Does not conform", "no core leaf passes in [memcpy]\n"],
    );
    assert!(!verdict(|_| true, 42).contains("Conforms"));
}

/// The results are from before a skip had its reason as data. The verdicts are those that their release gave.
#[test]
fn a_skip_that_was_saved_only_in_words_is_judged_as_it_was() {
    let folders =
        ["cuda_stand_in", "no_peers", "rocm_6.3"].map(|name| format!("{ROOT}/tests/cli/unexplained_skips/{name}"));
    let unfounded = |folder: &str| -> Vec<String> {
        let verdict = verify(&[folder, "--mustpass=1"]).exits(6).stdout;
        verdict
            .lines()
            .filter_map(|line| Some(line.split_once("not borne out: ")?.1.split(" [").next()?.into()))
            .collect()
    };
    let not_exported = ["the library does not export hipGraphExecGetFlags"];
    assert_eq!(folders.each_ref().map(|folder| unfounded(folder)), [&[][..], &[], &not_exported]);
    // In a merged folder, each result is read by its own run's runtime.
    let merged = Folder::reporting(&[&folders[2], &folders[1], &folders[0]]);
    assert_eq!(unfounded(merged.path()), not_exported);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn report_never_replaces_results() {
    let (a, b) = (ON_REFERENCE.write(), ON_7_2.write());
    let results = a.read("results.jsonl");
    for sources in [&[a.path(), b.path()][..], &[b.path()]] {
        assert_says(&cts(&[&["report", "--out", a.path()], sources].concat()).exits(1).stderr, &["would replace"]);
    }
    cts(&["report", a.path(), "--out", a.path()]).exits(0);
    assert_eq!(a.read("results.jsonl"), results);
    assert_says(&a.read("summary.md"), &["reference runtime"]);
}

#[test]
#[ignore = "runs every leaf on two emulated devices, which takes minutes"]
fn three_shards_on_7_2_do_not_conform_and_a_known_defect_is_behind_each_reason() {
    let runs = ["0", "1", "2"].map(|index| {
        let shard = ["--plan=qualification", "--shard-count=3", "--shard-index", index];
        cts(&[&shard[..], &["--runtime", &rocm("7.2"), "--emulate=2"]].concat()).exits(0)
    });
    let folders = runs.each_ref().map(|run| run.out().display().to_string());
    let verdict = verify(&folders.each_ref().map(String::as_str)).exits(42).stdout;
    assert_says(&verdict, &["See reports/defects.md#"]);
    let reasons = verdict.split("Failures that do not change the verdict").next().unwrap();
    assert!(!reasons.contains("No known defect"), "{verdict}");
}
