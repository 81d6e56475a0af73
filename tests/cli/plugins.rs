//! The leaves for hipDNN's engine plugins, on a plugin of our own and on its broken variants.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::clients::*;
use crate::support::*;

/// The expected values are off by less than the tolerance.
const TENSORS: &str = "tolerance: {atol: 0.01}
tensors:
- {uid: 12, name: y, type: f32, shape: [2, 3], expect: [4, 5, 6.005, 1, 2, 3]}
- {uid: 11, name: x, type: f32, shape: [2, 3], input: x.npy}";

/// For each leaf but those of null arguments, the ways of `plugin.c` that it must catch.
const DEFECTS: [(&str, &[&str]); 23] = [
    ("identity", &["nameless", "heuristic"]),
    ("engine_ids/by_count", &["count_is_written"]),
    ("engine_ids/by_array", &["ids_repeated"]),
    ("engine_ids/short_array", &["ids_overrun"]),
    ("engine_names", &["renamed", "null_name", "declines_wrongly"]),
    ("handles/once", &["destroy_fails"]),
    ("handles/twice_in_turn", &["creates_once"]),
    ("handles/twice_at_once", &["one_handle"]),
    ("handles/into_a_used_variable", &["keeps_variable"]),
    ("set_stream/stream=null", &["refuses_null_stream"]),
    ("set_stream/stream=created", &["refuses_streams"]),
    ("applicable_engines/op_graph=swap/by_array", &["unknown_engine"]),
    ("applicable_engines/op_graph=swap/short_array", &["applicable_count_is_written"]),
    ("details/op_graph=swap/name_the_engine", &["details_of_the_first"]),
    ("details/op_graph=swap/are_cleared", &["details_not_cleared"]),
    ("workspace_size/op_graph=swap", &["no_size"]),
    ("execution_context/op_graph=swap/beside_another", &["one_context"]),
    ("execution_context/op_graph=swap/serialized", &["lossy_context"]),
    (
        "executes/op_graph=swap/plainly",
        &["wrong_value", "spoils_input", "output_overrun", "workspace_too_small", "borrows_graph"],
    ),
    ("executes/op_graph=swap/captured", &["waits", "own_stream"]),
    ("last_error/is_given", &["no_error"]),
    ("last_error/is_per_thread", &["shared_error"]),
    ("last_error/null_is_ignored", &["error_through_null"]),
];

/// A folder with the plugin, and with the op graph `swap`.
struct Kit(TempDir);

impl Kit {
    fn new(version: &str, flags: &[&str]) -> Self {
        let kit = Self(tempfile::tempdir().unwrap());
        build("plugin.c", version, &kit.path("plugin.so"), &[&["-shared", "-fPIC"], flags].concat());
        let table =
            |field: i64| [&[12, 0, 0, 0, 0, 0, 6, 0, 12, 0, 4, 0, 6, 0, 0, 0][..], &field.to_le_bytes()].concat();
        let header = b"\x93NUMPY\x01\x00\x3b\x00{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }";
        let x = [&header[..], &(1..=6).flat_map(|value| (value as f32).to_le_bytes()).collect::<Vec<u8>>()].concat();
        std::fs::create_dir(kit.path("swap")).unwrap();
        for (name, bytes) in [("graph.bin", table(6)), ("config.bin", table(-2)), ("x.npy", x)] {
            std::fs::write(kit.path("swap").join(name), bytes).unwrap();
        }
        kit.describe(TENSORS);
        kit
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn option(&self, option: &str, name: &str) -> String {
        format!("--{option}={}", self.path(name).display())
    }

    fn describe(&self, keys: &str) {
        let text = format!("format: 1\ngraph: graph.bin\nengine_config: config.bin\n{keys}\n");
        std::fs::write(self.path("swap/op_graph.yaml"), text).unwrap();
    }

    fn run(&self, spec: &str) -> Cts {
        emulating("7.2", &[spec, &self.option("library", "plugin.so"), &self.option("op-graph", "")])
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_sound_plugin_passes_every_leaf_on_both_libraries() {
    let kit = Kit::new("7.2", &[]);
    for way in ["", "old_count"] {
        assert_eq!(not_passed(&kit.run("[hipdnn]").env("BROKEN", way).exits(0)), [""; 0]);
    }
    let kit = Kit::new("6.3", &[]);
    let run = emulating("6.3", &["[hipdnn]", &kit.option("library", "plugin.so"), &kit.option("op-graph", "swap")]);
    assert_eq!(not_passed(&run.exits(0)), [""; 0]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn each_leaf_fails_on_a_plugin_that_is_broken_for_it() {
    let kit = Kit::new("7.2", &[]);
    for id in listed(&["[hipdnn]", "~*/exports", &kit.option("op-graph", "swap")]) {
        let name = id.splitn(4, '/').last().unwrap();
        let null = name.strip_prefix("refuses/null=");
        let known = DEFECTS.iter().find(|(leaf, _)| *leaf == name).map(|(_, ways)| *ways);
        for way in known.or(null.is_some().then_some(null.as_slice())).unwrap_or_else(|| panic!("{name} has no defect"))
        {
            let run = kit.run(&id).env("BROKEN", way).exits(42);
            assert_eq!(run.column("verdict"), ["regression"], "{way}");
            null.inspect(|_| assert_says(&run.column("message")[0], &["gave INVALID_VALUE, wanted BAD_PARAM"]));
        }
    }
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_missing_export_is_one_failure_and_a_missing_option_is_none() {
    let run = Kit::new("7.2", &["-DINCOMPLETE"]).run("[hipdnn]").exits(42);
    assert_eq!(Vec::from_iter(not_passed(&run).iter().filter(|line| !line.starts_with("skip"))), ["fail exports"]);
    let run = Kit::new("7.2", &["-DWITHOUT_OPTIONAL"]).run("[hipdnn]").exits(0);
    assert_says(&message(&run, "swap/serialized"), &["does not export hipdnnEnginePluginSerializeExecutionContext"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn only_a_plugin_that_names_engines_in_a_late_api_is_held_to_their_hashes() {
    let kit = Kit::new("7.2", &[]);
    let run = |api: &str, way: &str| kit.run("*/engine_names").env("API", api).env("BROKEN", way);
    assert_says(&run("1.3.9", "renamed").exits(4).stdout, &["needs plugin API 1.4, and the plugin has 1.3.9"]);
    assert_says(&run("1.10.0", "renamed").exits(42).stdout, &["Foobar"]);
    assert_says(&run("1.4.0", "names_none").exits(4).stdout, &["declines to name"]);
    assert_says(&run("new", "").exits(42).stdout, &["gave no version"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn the_leaves_go_as_far_as_what_is_supplied() {
    assert_says(&emulating("7.2", &["[hipdnn]"]).exits(4).stdout, &["needs a hipDNN engine plugin", "--library"]);

    let kit = Kit::new("7.2", &[]);
    let alone = || emulating("7.2", &["[hipdnn]", &kit.option("library", "plugin.so")]);
    let run = alone().exits(0);
    assert_says(&message(&run, "op_graph=none/plainly"), &["--op-graph"]);
    assert_eq!(["getworkspacesize/size", "executeopgraph/context"].map(|ending| message(&run, ending)), [""; 2]);
    let run = alone().env("BROKEN", "GetWorkspaceSize/size").exits(42);
    assert!(not_passed(&run).contains(&"fail refuses/null=getworkspacesize/size".into()));

    kit.describe("");
    let run = kit.run("[hipdnn]").exits(0);
    assert!(run.column("message").iter().all(|it| it.is_empty() || it == "needs an op graph that has tensors"));
    assert_eq!(not_passed(&run).len(), 4);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn the_guards_and_the_tolerance_of_an_op_graph_hold() {
    let kit = Kit::new("7.2", &[]);
    for (keys, exit, said) in [
        (format!("{TENSORS}\nminimum_vram_mb: 4097"), 4, "needs 4097 MiB"),
        (format!("{TENSORS}\ngpu_architecture: gfx942"), 4, "architecture gfx942"),
        (format!("{TENSORS}\ngpu_architecture: gfx90a\nminimum_vram_mb: 1024"), 0, "2 passed"),
        (TENSORS.replace("0.01", "0.001"), 42, "the worst is at [0, 2]: 6.0 for 6.005"),
    ] {
        kit.describe(&keys);
        assert_says(&kit.run("*/executes").exits(exit).stdout, &[said]);
    }
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_plugins_own_kernel_is_not_held_against_it_on_an_emulated_device() {
    let run = Kit::new("7.2", &[]).run("*/plainly,*/null=executeopgraph/handle").env("BROKEN", "own_kernel").exits(0);
    assert_eq!(not_passed(&run), ["skip executes/op_graph=swap/plainly"]);
    run.column("message").iter().for_each(|message| assert_says(message, &["passed over", "stranger"]));
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.3, tools"]
fn a_library_that_was_named_and_cannot_be_used_is_an_error() {
    let kit = Kit::new("6.3", &[]);
    let runtime = Path::new(&rocm("6.3")).join("lib/libamdhip64.so.6");
    for (file, cause) in [
        (kit.path("absent.so"), "cannot read it"),
        (kit.path("swap"), "not a file"),
        (kit.path("swap/graph.bin"), "not a shared library"),
        (runtime, "neither MIOpen nor a hipDNN engine plugin"),
    ] {
        let file = file.to_str().unwrap();
        assert_says(&cts(&["--runtime=reference", "--library", file]).exits(1).stderr, &[file, cause]);
    }
    let plugin = kit.option("library", "plugin.so");
    assert_says(&cts(&["list", &plugin, &plugin]).exits(1).stderr, &["would both be the plugin"]);
    assert_says(&kit.run("[hipdnn]").exits(6).stderr, &["cannot load", "plugin.so", "libamdhip64.so.6"]);
    let with_another_hip =
        cts(&["[hipdnn]", "--runtime=reference", &plugin]).env("LD_LIBRARY_PATH", rocm("6.3") + "/lib");
    assert_says(&with_another_hip.exits(6).stderr, &["which is not the runtime under test"]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_bad_op_graph_is_refused_with_its_cause() {
    let kit = Kit::new("7.2", &[]);
    let refusal = || cts(&["list", &kit.option("op-graph", "swap")]).exits(1).stderr;
    for (from, to, cause) in [
        ("uid: 12", "uid: 11", "two tensors have uid 11"),
        ("expect:", "input:", "no tensor has `expect`"),
        ("6.005, ", "", "it gives 5 values"),
        ("[2, 3], input", "[3, 2], input", "it has shape [2, 3]"),
        ("x.npy", "../plugin.so", "leaves the bundle's folder"),
        ("0.01", "-1", "a tolerance"),
    ] {
        kit.describe(&TENSORS.replace(from, to));
        assert_says(&refusal(), &["op_graph.yaml", cause]);
    }
    kit.describe("");
    std::fs::write(kit.path("swap/config.bin"), "{\"engine_id\": -2}").unwrap();
    assert_says(&refusal(), &["config.bin is no EngineConfig"]);
}
