//! Finding and loading CUDA, with stand-in libraries in place of a GPU.

use std::path::PathBuf;

use crate::support::*;

/// Each leaf needs no more than the stand-in has.
const SPEC: &str = "*/starts_empty,*/create_with_flags";

/// Builds the driver onto the loader's path, and the other libraries named into folders under `toolkit`.
fn with_cuda(major: u32, libraries: &[(&str, &str)], arguments: &[&str]) -> (Cts, PathBuf) {
    let command = cts(arguments);
    let root = command.folder.path().join("toolkit");
    let include = format!("-I{}/include", fetched("get-cuda", &major.to_string()).display());
    for &(part, file) in [("DRIVER", "driver/libcuda.so.1")].iter().chain(libraries) {
        std::fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        compile("cuda.c", &root.join(file), &[include.clone(), format!("-D{part}")]);
    }
    (command.env("LD_LIBRARY_PATH", root.join("driver")), root)
}

fn with_toolkit(major: u32, arguments: &[&str]) -> Cts {
    let (runtime, compiler) = (format!("lib64/libcudart.so.{major}"), format!("lib64/libnvrtc.so.{major}"));
    let (command, root) = with_cuda(major, &[("RUNTIME", &runtime), ("COMPILER", &compiler)], arguments);
    command.env("CUDA_HOME", root)
}

fn starts(run: &Finished) -> usize {
    std::fs::read(run.folder.path().join("starts")).unwrap().len()
}

#[test]
#[ignore = "needs tools"]
fn either_version_runs_in_one_warm_worker_and_the_reports_name_it() {
    for major in [12, 13] {
        let run = with_toolkit(major, &[SPEC, "--runtime=nvidia", "--jobs=1"]).exits(0);
        assert_eq!(run.column("status"), ["pass"; 2]);
        assert_eq!(starts(&run), 1);
        assert_says(
            &run.read("summary.md"),
            &[&format!("CUDA {major}."), "Stand-in GPU (sm_90)", "driver", "own mapping"],
        );
    }
}

#[test]
#[ignore = "needs tools"]
fn side_lanes_give_each_leaf_the_status_that_one_worker_does() {
    let spec = format!("{SPEC},context/primary,graph/exit,graph/instantiate/positive/flags_read_back");
    let statuses = |jobs: &[&str]| {
        let run = with_toolkit(13, &[&[&spec, "--runtime=nvidia"], jobs].concat()).exits(0);
        let mut statuses: Vec<_> = run.column("id").into_iter().zip(run.column("status")).collect();
        statuses.sort();
        statuses
    };
    let in_lanes = statuses(&[]);
    assert!(in_lanes.iter().any(|(id, status)| id.starts_with("context/") && status == "pass"));
    assert_eq!(in_lanes, statuses(&["--jobs=1"]));
}

#[test]
#[ignore = "needs ROCm 6.3, tools"]
fn auto_passes_over_a_hip_library_that_has_no_gpu() {
    let info = with_toolkit(13, &["info"]).env("ROCM_PATH", rocm("6.3")).env("ROCR_VISIBLE_DEVICES", "").exits(0);
    assert_says(&info.stdout, &["CUDA 13.0", "Missing    hipGraphLaunch_spt"]);
    assert_says(
        &with_toolkit(13, &["--runtime=nvidia"]).env("NO_GPU", "1").exits(6).stderr,
        &["finds no GPU", "--runtime reference"],
    );
}

#[test]
#[ignore = "needs tools"]
fn a_sticky_device_error_replaces_the_worker() {
    let run = with_toolkit(13, &[SPEC, "--runtime=nvidia", "--repeat=2", "--jobs=1"]).env("FAULT", "1").exits(0);
    assert_eq!(run.column("status"), ["pass"; 4]);
    assert_eq!(starts(&run), 2);
}

#[test]
#[ignore = "needs tools"]
fn a_change_to_the_whole_process_replaces_the_worker_unless_it_was_refused() {
    for (leaf, workers) in [("positive/set_flags", 2), ("negative/missing_device/call=set_flags", 1)] {
        let spec = format!("context/primary/{leaf}");
        let run = with_toolkit(13, &[&spec, "--runtime=nvidia", "--repeat=2"]).exits(0);
        assert_eq!(starts(&run), workers, "{leaf}");
    }
}

#[test]
#[ignore = "needs tools"]
fn what_the_platform_lacks_is_skipped_with_the_reason() {
    let run = with_toolkit(13, &["graph/instantiate/negative/unknown_flag", "--runtime=nvidia"]).exits(4);
    assert_says(&run.column("message")[0], &["NVIDIA platform lacks hipGraphAddEmptyNode"]);
    assert_eq!(run.results()[0]["skip"]["missing_function"], "hipGraphAddEmptyNode");
}

#[test]
#[cfg_attr(cuda_installed, ignore = "this machine's own CUDA would be found first")]
#[cfg_attr(not(cuda_installed), ignore = "needs tools")]
fn the_libraries_are_found_in_python_wheels() {
    let wheels =
        [("RUNTIME", "nvidia/cuda_runtime/lib/libcudart.so.12"), ("COMPILER", "nvidia/cuda_nvrtc/lib/libnvrtc.so.12")];
    let (command, root) = with_cuda(12, &wheels, &["info", "--runtime=nvidia"]);
    assert_says(&command.env("PYTHONPATH", root).exits(0).stdout, &[wheels[0].1]);
}

#[test]
#[cfg_attr(cuda_installed, ignore = "this machine's own CUDA would be found")]
#[cfg_attr(not(cuda_installed), ignore = "needs tools")]
fn a_missing_library_is_named_with_where_we_looked() {
    let runtime = [("RUNTIME", "lib64/libcudart.so.13")];
    for (present, missing) in [(&runtime[..0], "libcudart.so.13"), (&runtime[..], "libnvrtc.so.13")] {
        let (command, root) = with_cuda(13, present, &["--runtime=nvidia"]);
        let stderr = command.env("CUDA_HOME", &root).exits(6).stderr;
        assert_says(&stderr, &[missing, root.to_str().unwrap(), "the loader's path", "/usr/local/cuda", "pip install"]);
    }
}

/// It starts the tracer as CUDA's driver would, and reports a runtime call with the driver's call inside it.
const PROBE: &str = r#"
format: 2
probes:
  - name: launches
    calls: {hipGraphLaunch: 2, hipStreamBeginCapture: 1}
    order: [hipStreamBeginCapture, hipGraphLaunch]
    succeeds: [hipStreamBeginCapture, hipGraphLaunch]
    on_hardware: {arguments: [real], prints: [the device is real]}
    on_emulated: {arguments: [emulated], never_prints: [the device]}
    command:
      - python3
      - -c
      - |
        import ctypes, os, sys
        print("the device is", *sys.argv[1:])
        assert ctypes.CDLL(os.environ["CUDA_INJECTION64_PATH"]).InitializeInjection() == 1
        for step in "-cuInit +cuStreamBeginCapture_v2 -cuStreamBeginCapture_v2 +cudaGraphLaunch +cuGraphLaunch \
                     -cuGraphLaunch -cudaGraphLaunch +cuGraphLaunch_ptsz -cuGraphLaunch_ptsz".split():
            code = 400 if step[1:] == os.environ.get("FAILING") else 0
            ctypes.CDLL(os.environ["HIP_GRAPH_CTS_CUPTI"]).report(step[1:].encode(), step[0] == "-", code)
"#;

#[test]
#[ignore = "needs tools"]
fn a_probe_judges_the_programs_own_calls_under_hips_names() {
    let failing = |function: &str| {
        let command = with_toolkit(13, &["*/probe=added", "--probes=p.yaml", "--runtime=nvidia"]).file("p.yaml", PROBE);
        compile("cupti.c", &command.folder.path().join("toolkit/lib64/libcupti.so.13"), &[]);
        command.env("FAILING", function)
    };
    assert_eq!(failing("cuGraphLaunch").exits(0).column("status"), ["pass"]);
    let problems = failing("cudaGraphLaunch").exits(42).column("message").remove(0);
    assert_says(&problems, &["calls of hipGraphLaunch failed; 1 of 2 did, the first with cuda_error_400"]);
}

#[test]
#[cfg_attr(cuda_installed, ignore = "this machine's own CUPTI would be found")]
#[cfg_attr(not(cuda_installed), ignore = "needs tools")]
fn without_cupti_a_probe_is_skipped_with_the_reason() {
    let command = with_toolkit(13, &["*/probe=added", "--probes=p.yaml", "--runtime=nvidia"]).file("p.yaml", PROBE);
    assert_says(&command.exits(4).stdout, &["tracing needs CUPTI", "pip install nvidia-cuda-cupti"]);
}

#[test]
#[ignore = "needs tools"]
fn what_may_fault_a_gpu_is_repeated_only_when_allowed() {
    let known = with_toolkit(13, &["repro", "--runtime=nvidia", "nodes/child/positive/is_a_copy/in_itself"]).exits(6);
    assert_says(&known.stderr, &["it is known to crash or hang", "--allow-faults"]);

    let script = "{format: 1, faults: true, steps: [{do: call, function: hipDeviceSynchronize}]}";
    let replay = |more: &[&str]| {
        with_toolkit(13, &[&["replay", "--runtime=nvidia", "s.yaml"], more].concat()).file("s.yaml", script)
    };
    assert_says(&replay(&[]).exits(6).stderr, &["--allow-faults"]);
    replay(&["--allow-faults"]).exits(0);
}
