//! Unlike runs are not merged, verified or resumed as one.

use std::path::Path;

use crate::saved_runs::*;
use crate::support::*;

const SPEC: &str = "graph/lifetime";

fn into(folder: &Folder, arguments: &[&str]) -> Cts {
    cts(&[&["--runtime=reference", "--resume", "--out", folder.path()], arguments].concat())
}

#[test]
fn shards_of_different_selections_are_two_incomplete_runs() {
    let [a, b] = [("[smoke]", "0"), (SPEC, "1")].map(|(spec, index)| {
        let folder = Folder::new();
        into(&folder, &[spec, "--shard-count=2", "--shard-index", index]).exits(0);
        folder
    });
    let junit = Folder::reporting(&[a.path(), b.path()]).read("junit.xml");
    assert_says(&junit, &["shard 0 of 2 is missing", "shard 1 of 2 is missing"]);
    assert_says(&cts(&["verify", a.path(), b.path()]).exits(6).stdout, &["mix different selections"]);
}

#[test]
fn only_variables_that_pick_devices_may_differ_between_shards() {
    let [a, b] = [&SHARDS[0], &SHARDS[1]].map(Saved::write);
    for (name, code, sign) in
        [("HIP_LAUNCH_BLOCKING", 6, "mix different variables"), ("ROCR_VISIBLE_DEVICES", 0, "Conforms")]
    {
        let c = SHARDS[2].altered(|run| run.header["environment"][name] = "1".into());
        let verdict = cts(&["verify", "--allow-emulated", a.path(), b.path(), c.path()]).exits(code).stdout;
        assert_says(&verdict, &[sign, &format!("{name}=1 (not in every run)")]);
    }
}

#[test]
fn a_run_is_not_resumed_with_other_expectations_or_variables() {
    let folder = Folder::new();
    into(&folder, &[SPEC]).exits(0);
    let ours = "{format: 1, defects: []}";
    for (command, cause) in [
        (into(&folder, &[SPEC, "--no-expect"]), "different expectations"),
        (into(&folder, &[SPEC, "--expect=ours.yaml"]).file("ours.yaml", ours), "different expectations"),
        (into(&folder, &[SPEC]).env("HIP_LAUNCH_BLOCKING", "1"), "variables: none, and HIP_LAUNCH_BLOCKING=1"),
        (into(&folder, &[SPEC, "--wrap=env AMD_SERIALIZE_KERNEL=3"]), "variables: none, and AMD_SERIALIZE_KERNEL=3"),
    ] {
        assert_says(&command.exits(1).stderr, &[cause]);
    }
    into(&folder, &[SPEC]).env("HIP_VISIBLE_DEVICES", "0,1").exits(0);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_run_is_not_resumed_once_the_library_beneath_a_shim_has_changed() {
    let (folder, libraries) = (Folder::new(), Folder::new());
    let real = format!("{}/usr/lib/x86_64-linux-gnu", rocm("7.2"));
    let build = |name: &str, flags: &[&str]| {
        let linking = format!("-Wl,--no-as-needed,-L,{real},-rpath,{real},-rpath,$ORIGIN");
        let flags = [&linking, "-L", libraries.path()].into_iter().chain(flags.iter().copied()).map(String::from);
        let flags = flags.chain(["-lamdhip64".into(), "-lhiprtc".into()]);
        compile("faulty.c", Path::new(&libraries.file(name)), &Vec::from_iter(flags));
    };
    build("libinner.so", &[]);
    build("outer.so", &["-linner"]);
    let resume = || into(&folder, &[SPEC, "--runtime", &libraries.file("outer.so"), "--emulate"]);
    resume().exits(0);
    assert_says(&folder.read("summary.md"), &["libinner.so, SHA-256", "libamdhip64.so"]);
    // With a cold cache, the worker also loads the compiler.
    resume().env("XDG_CACHE_HOME", libraries.path()).exits(0);
    build("libinner.so", &["-DLEAK"]);
    assert_says(&resume().exits(1).stderr, &["different libraries beneath it: libinner.so"]);
}
