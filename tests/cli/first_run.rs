//! The first run on a machine: finding the library, and being told what keeps it from the GPU.

use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::TempDir;

use crate::support::*;

const PACKAGES: &str = "lib/python3.12/site-packages";

/// A virtual environment in which each of those packages has that version's libraries.
fn environment(packages: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for &(package, version) in packages {
        let folder = root.path().join(PACKAGES).join(package);
        let libraries =
            Path::new(&rocm(version)).join(if version == "6.3" { "lib" } else { "usr/lib/x86_64-linux-gnu" });
        std::fs::create_dir_all(&folder).and_then(|()| symlink(libraries, folder.join("lib"))).unwrap();
    }
    root
}

#[track_caller]
fn assert_found(info: &Finished, version: &str, ending: &str) {
    let fits =
        |line: &str| line.starts_with("Found ") && line.contains(&format!("/rocm/{version}/")) && line.contains(ending);
    assert!(info.stdout.lines().any(fits), "{version} is not found {ending}:\n{}", info.stdout);
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn the_library_is_discovered_through_the_environment() {
    let old = rocm("6.3");
    for (variable, value, version) in [
        ("ROCM_PATH", rocm("7.2"), "7.2."),
        ("HIP_PATH", old.clone(), "6.3."),
        ("LD_LIBRARY_PATH", old + "/lib", "6.3."),
    ] {
        assert_says(
            &cts(&["info", "--emulate"]).env(variable, value).exits(0).stdout,
            &[&format!("AMD HIP {version}"), "emulated"],
        );
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn a_virtual_environment_can_be_named_and_pips_rocm_comes_before_pytorchs() {
    for (packages, chosen) in
        [(&[("torch", "6.3")][..], "6.3"), (&[("torch", "6.3"), ("_rocm_sdk_core", "7.2")], "7.2")]
    {
        let root = environment(packages);
        let info = cts(&["info", "--emulate", "--runtime", root.path().to_str().unwrap()]).exits(0);
        assert_says(&info.stdout, &[&format!("AMD HIP {chosen}.")]);
        assert_found(&info, chosen, "through --runtime: chosen");
        assert_found(&info, "6.3", "through --runtime");
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn info_lists_every_library_and_why_it_chose_even_without_a_gpu() {
    let root = environment(&[("_rocm_sdk_core", "7.2")]);
    let info = |arguments| cts(arguments).env("HIP_PATH", rocm("6.3")).env("PYTHONPATH", root.path().join(PACKAGES));
    let loaded = info(&["info", "--emulate"]).exits(0);
    assert_found(&loaded, "6.3", "through HIP_PATH: chosen, as the first");
    assert_found(&loaded, "7.2", "through python3's packages: not tried");
    let failed = info(&["info", "--runtime=amd"]).env("ROCR_VISIBLE_DEVICES", "").exits(6);
    assert_found(&failed, "6.3", "through HIP_PATH: tried as the first, and could not be used");
    assert_found(&failed, "7.2", "not tried");
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3"]
fn a_missing_device_file_is_named_with_the_flags_of_a_container() {
    let has_a_driver = ["/dev/kfd", "/dev/dxg"].iter().any(|file| Path::new(file).exists());
    for version in ["6.3", "7.2"] {
        let run = cts(&["--runtime", &rocm(version)]).env("ROCR_VISIBLE_DEVICES", "").exits(6);
        let advice = "There is no /dev/kfd. Load the amdgpu driver, or start the container with `--device /dev/kfd";
        assert_eq!(run.stderr.contains(advice), !has_a_driver, "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn a_runtime_is_told_to_dump_no_cores() {
    let run = with_fault("SHOW_CORE_SETTINGS", &["graph/clone/positive/find_in_clone"]);
    let run = run.env("HSA_DISABLE_COREDUMP_ON_EXCEPTION", "0").exits(42);
    assert_says(&run.column("output")[0], &["limit 1, disabled 1"]);
}
