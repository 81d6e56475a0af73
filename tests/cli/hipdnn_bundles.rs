//! Bundles in hipDNN's own format, which `plugin.c` executes through the flatbuffer that it is given.

use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::clients::*;
use crate::support::*;

/// The bits of 1 to 6, and of a number that is near 6 for that type.
const TYPES: [(&str, [u32; 7]); 3] = [
    ("float", [0x3f80_0000, 0x4000_0000, 0x4040_0000, 0x4080_0000, 0x40a0_0000, 0x40c0_0000, 0x40c0_0080]),
    ("half", [0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4601]),
    ("bfloat16", [0x3f80, 0x4000, 0x4040, 0x4080, 0x40a0, 0x40c0, 0x40c2]),
];
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 24\n";

/// It copies a matrix from columns to rows that have a gap between them.
fn graph(data_type: &str) -> Value {
    let tensor = |uid, strides| json!({"uid": uid, "dims": [2, 3], "strides": strides, "data_type": data_type});
    json!({
        "io_data_type": data_type,
        "compute_data_type": "float",
        "tensors": [tensor(5, [4, 1]), tensor(0, [1, 2])],
        "nodes": [{
            "type": "PointwiseAttributes",
            "inputs": {"operation": "identity", "in_0_tensor_uid": 0, "in_1_tensor_uid": null},
            "outputs": {"out_0_tensor_uid": 5},
        }],
    })
}

/// The folder `tree`, and a plugin beside it.
struct Tree(TempDir);

impl Tree {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_plugin() -> Self {
        let tree = Self::new();
        build("plugin.c", "7.2", &tree.0.path().join("plugin.so"), &["-shared", "-fPIC"]);
        tree
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("tree").join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The last element that is expected is `further` steps beyond the one that is near 6.
    fn tensors(&self, prefix: &str, data_type: &str, further: u32) {
        let [a, b, c, d, e, f, near] = TYPES.iter().find(|(name, _)| *name == data_type).unwrap().1;
        let size = if data_type == "float" { 4 } else { 2 };
        let bytes = |all: &[u32]| Vec::from_iter(all.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(size)));
        self.write(&format!("{prefix}tensor0.bin"), bytes(&[a, d, b, e, c, f]));
        self.write(&format!("{prefix}tensor5.bin"), bytes(&[a, b, c, u32::MAX, d, e, near + further]));
    }

    fn bundle(&self, name: &str, data_type: &str) {
        self.write(&format!("{name}.json"), graph(data_type).to_string());
        self.tensors(&format!("{name}."), data_type, 0);
    }

    fn option(&self) -> String {
        format!("--op-graph={}", self.path("").display())
    }

    fn run(&self, spec: &str) -> Cts {
        let plugin = format!("--library={}", self.0.path().join("plugin.so").display());
        emulating("7.2", &[spec, &plugin, &self.option()])
    }

    /// Each entry is the name of a bundle, the status of its one result, and a part of the message.
    #[track_caller]
    fn assert_results(&self, exit: i32, wanted: &[(&str, &str, &str)]) {
        let run = self.run("*/plainly").exits(exit);
        assert_eq!(run.results().len(), wanted.len(), "{:?}", run.column("id"));
        for (name, status, said) in wanted {
            let ending = format!("op_graph=tree/{name}/plainly");
            assert_says(&message(&run, &ending), &[said]);
            assert_eq!(*status != "pass", not_passed(&run).contains(&format!("{status} executes/{ending}")), "{name}");
            assert_eq!(*status == "pass", message(&run, &ending).is_empty(), "{name}");
        }
    }
}

#[test]
fn each_bundle_of_a_tree_is_a_leaf_and_no_other_file_is() {
    let tree = Tree::new();
    tree.write("support.json", r#"{"engines": []}"#);
    assert_says(&cts(&["list", &tree.option()]).exits(1).stderr, &["no op_graph.yaml", "no bundle"]);
    for name in ["Top", "quick/Copy/fp16/Small.v2", ".dvc/Hidden"] {
        tree.bundle(name, "half");
    }
    tree.write("Top.meta.json", "{}");
    tree.write("Cut.json", "{");
    tree.write("swept/graph.template.json", graph("half").to_string());
    tree.write("swept/sweep.json", r#"{"cases": [{"id": "A b"}, {"id": "c"}]}"#);
    let names = |case: &str| {
        let ids = listed(&[&format!("libraries/hipdnn/positive/{case}"), &tree.option()]).into_iter();
        sorted(ids.map(|id| id.split_once("op_graph=tree/").unwrap().1.replace("/plainly", "")).collect())
    };
    let all = ["cut", "quick/copy/fp16/small.v2", "swept/a_b", "swept/c", "top"];
    assert_eq!(names("executes/*/plainly"), all);
    assert_eq!(names("workspace_size"), all[1..]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn strided_tensors_of_each_type_are_judged_within_its_tolerance_on_each_engine() {
    let tree = Tree::with_plugin();
    TYPES.iter().for_each(|(data_type, _)| tree.bundle(data_type, data_type));
    // It comes first, and has tensors, so the leaves about null arguments must pass it over.
    tree.bundle("abs", "float");
    tree.write("abs.json", graph("float").to_string().replace("identity", "abs"));
    let run = tree.run("[hipdnn]").exits(0);
    assert_eq!(Vec::from_iter(not_passed(&run).iter().map(|it| it.contains("op_graph=tree/abs"))), [true; 9]);
    assert_says(&message(&run, "abs/captured"), &["no engine of the plugin applies"]);

    for (way, said) in [("ignores_strides", "of 6 elements of `tensor5`"), ("second_engine_stops_short", "engine 40")] {
        let run = tree.run("*/executes/*~*abs*").env("BROKEN", way).exits(42);
        assert_eq!(run.column("status"), ["fail"; 6]);
        run.column("message").iter().for_each(|message| assert_says(message, &[said, "values are wrong"]));
    }
    for (data_type, further) in [("float", 32), ("half", 1), ("bfloat16", 1)] {
        tree.tensors(&format!("{data_type}."), data_type, further);
    }
    tree.assert_results(
        42,
        &[
            ("abs", "skip", "no engine"),
            ("float", "fail", "at [1, 2]: 6.0 for 6.000076"),
            ("half", "fail", "at [1, 2]: 6.0 for 6.0078125"),
            ("bfloat16", "fail", "at [1, 2]: 6.0 for 6.09375"),
        ],
    );
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn a_bundle_runs_under_its_guards_and_in_its_older_spelling() {
    let tree = Tree::with_plugin();
    for (name, guards) in [
        ("large", json!({"format_version": 1, "minimum_vram_mb": 4097})),
        ("other", json!({"gpu_architecture": "gfx942"})),
        ("fitting", json!({"gpu_architecture": "gfx90a", "minimum_vram_mb": 1024, "seed": 1})),
        ("old", json!({"gpu_architecture": "", "minimum_vram_mb": -1})),
        ("invalid", json!({"expected_rejection": true})),
        ("later", json!({"format_version": 2})),
    ] {
        tree.bundle(name, "half");
        tree.write(&format!("{name}.meta.json"), guards.to_string());
    }
    let old = format!("\u{feff}{:#}", graph("half")).replace("io_data_type", "io_type").replace('\n', "\r\n");
    tree.write("old.json", old);
    tree.assert_results(
        42,
        &[
            ("large", "skip", "needs 4097 MiB"),
            ("other", "skip", "architecture gfx942"),
            ("fitting", "pass", ""),
            ("old", "pass", ""),
            ("invalid", "skip", "invalid on purpose"),
            ("later", "fail", "later.meta.json: it has format_version 2"),
        ],
    );
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn what_is_wrong_with_a_bundle_is_named_and_costs_no_other() {
    let tree = Tree::with_plugin();
    ["good", "unknown", "missing", "lfs", "short"].iter().for_each(|name| tree.bundle(name, "float"));
    tree.write("unknown.json", graph("float").to_string().replace("Pointwise", "Fourier"));
    std::fs::remove_file(tree.path("missing.tensor5.bin")).unwrap();
    tree.write("lfs.tensor0.bin", LFS_POINTER);
    tree.write("short.tensor5.bin", [0; 24]);
    ["dvc.json", "bare.json"].iter().for_each(|name| tree.write(name, graph("float").to_string()));
    tree.write("dvc.tensors.dvc", "outs:\n- path: dvc.tensor0.bin\n");
    tree.write("stored.json", LFS_POINTER);
    tree.write("cut.json", "{\"nodes\": [");
    tree.write("tiny.json", graph("fp8_e4m3").to_string());
    tree.write("tiny.tensor5.bin", [0; 7]);
    tree.write("alone/graph.template.json", "{}");
    tree.assert_results(
        42,
        &[
            ("good", "pass", ""),
            ("unknown", "fail", "unknown.json: this release does not know the node type \"FourierAttributes\""),
            ("missing", "fail", "missing.tensor5.bin: it is missing"),
            ("lfs", "fail", "lfs.tensor0.bin: it is a Git LFS pointer"),
            ("short", "fail", "it has 24 bytes, and the tensor's type, dims and strides take 28"),
            ("dvc", "fail", "dvc.tensors.dvc; run `dvc pull`"),
            ("bare", "skip", "no tensor files"),
            ("stored", "fail", "stored.json: it is a Git LFS pointer"),
            ("cut", "fail", "cut.json: it is not JSON"),
            ("tiny", "skip", "type fp8_e4m3"),
            ("alone/graph.template", "fail", "no sweep.json"),
        ],
    );
    assert_eq!(not_passed(&tree.run("*/null=executeopgraph").exits(0)), [""; 0]);
}

#[test]
#[ignore = "needs ROCm 7.2, tools"]
fn each_case_of_a_sweep_fills_in_its_template() {
    let tree = Tree::with_plugin();
    let template = graph("${case.data_type}").to_string().replace("[4,1]", r#""${case.strides}""#);
    tree.write("graph.template.json", template.replace("identity", "${case.attributes.operation}"));
    let case = |id: &str, data_type: &str| {
        let tensors = json!([{"uid": 0, "strides": [9, 9]}, {"uid": 5, "strides": [4, 1]}]);
        let values = json!({"data_type": data_type, "attributes": {"operation": "identity"}, "tensors": tensors});
        json!({"id": id, "values": values, "golden": {"path": format!("golden/{id}/tensors.dvc")}})
    };
    let [mut scalar, mut guarded, mut bare, mut unfilled] =
        ["scalar", "guarded", "bare", "unfilled"].map(|id| case(id, "float"));
    scalar["tensor_patches"] =
        json!([{"uid": 0, "set": {"is_runtime_pass_by_value": true, "dims": [1], "strides": [1]}}]);
    guarded["metadata"] = json!({"format_version": 1, "gpu_architecture": "gfx942"});
    bare["golden"] = Value::Null;
    unfilled["values"]["tensors"] = json!([]);
    let cases = [case("short", "bfloat16"), case("unpulled", "half"), scalar, guarded, bare, unfilled];
    tree.write("sweep.json", json!({"version": 1, "cases": cases}).to_string());
    tree.tensors("golden/short/", "bfloat16", 0);
    tree.write("golden/unpulled/tensors.dvc", "outs: []");
    tree.write("golden/scalar/tensor0.bin", 2.5_f32.to_le_bytes());
    tree.write("golden/scalar/tensor5.bin", 2.5_f32.to_le_bytes().repeat(7));
    tree.assert_results(
        42,
        &[
            ("short", "pass", ""),
            ("scalar", "pass", ""),
            ("unpulled", "fail", "DVC pointer"),
            ("guarded", "skip", "gfx942"),
            ("bare", "skip", "no `golden`"),
            ("unfilled", "fail", "case `unfilled`: it has no value for ${case.strides} of tensor 5"),
        ],
    );
    assert_says(&tree.run("*/scalar/plainly").env("API", "1.1.0").exits(4).stdout, &["needs plugin API 1.2"]);
}
