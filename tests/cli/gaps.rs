//! What a library needs and the emulated device lacks is our gap, and costs only the leaves that meet it.

use crate::support::*;

const CALLER: &str = "*/not_a_clone";
const BYSTANDER: &str = "*/last_error/stays";

/// Gives the command a library that binds its imports, by version, as it loads. So do AMD's.
fn on_a_newer_library(arguments: &[&str]) -> Cts {
    let (before, after) = arguments.split_at(1);
    let cts = cts(&[before, &["--runtime", "./newer.so", "--emulate"], after].concat());
    let cts = cts.file("versions", "ROCR_1 { global: hsa_*; };");
    let [hsa, versions, newer] = ["hsa.so", "versions", "newer.so"].map(|name| cts.folder.path().join(name));
    let versioned = format!("-Wl,-soname,libhsa-runtime64.so.1,--version-script={}", versions.display());
    compile("newer.c", &hsa, &["-DHSA".into(), versioned]);
    let real = format!("{}/usr/lib/x86_64-linux-gnu", rocm("7.2"));
    let linking = format!("-Wl,-z,now,--no-as-needed,-rpath,{real},-L{real},-lamdhip64,-lhiprtc");
    compile("newer.c", &newer, &[hsa.display().to_string(), linking]);
    cts
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn an_import_that_we_lack_skips_only_its_callers_and_is_named() {
    for (variable, import) in [("UNKNOWN_GAP", "hsa_amd_from_the_future"), ("KNOWN_GAP", "hsa_amd_ipc_signal_create")] {
        let run = on_a_newer_library(&["run", &format!("{CALLER},{BYSTANDER}")]).env(variable, "1").exits(0);
        assert_eq!(sorted(run.column("status")), ["pass", "skip"]);
        assert_says(&run.stdout, &[&format!("the emulated device lacks {import}, which is a gap in hip-graph-cts")]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn another_program_starts_on_such_a_library_too() {
    assert_eq!(on_a_newer_library(&["exec", "--", "/bin/echo", "started"]).exits(0).stdout, "started\n");
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_library_that_is_older_than_the_architecture_is_told_so() {
    let run = cts(&["info", "--runtime", &rocm("7.2"), "--emulate", "--emulate-arch=gfx1250"]).exits(6);
    assert_says(&run.stderr, &["HIP 7.2", "may be older than gfx1250"]);
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn info_lists_the_exports_in_scope_that_have_no_row() {
    let info = on_a_newer_library(&["info"]).exits(0).stdout;
    let untested: Vec<&str> = info.lines().filter_map(|line| line.strip_prefix("Untested")).map(str::trim).collect();
    assert_eq!(untested, ["hipGraphNeverCalled"]);
}
