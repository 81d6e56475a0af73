//! A user's own golden bundles.

use crate::support::*;

const PROGRAM: &str = "\
format: 1
tolerance: {atol: 0.25}
buffers:
  - {name: x, type: f32, shape: [2, 2], input: x.npy}
  - {name: y, type: f32, shape: [2, 2]}
nodes:
  - {name: first, kind: relu, to: y, from: x}
  - {name: second, kind: axpby, to: y, from: x, alpha: 1, beta: 1, after: [first]}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: y, values: [2, -2, 6.125, 8]}
";

fn npy(header: &str, values: &[f32]) -> Vec<u8> {
    let start = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    start.into_iter().chain(values.iter().flat_map(|value| value.to_le_bytes())).collect()
}

const HEADER: &str = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }";
const VALUES: [f32; 4] = [1.0, -2.0, 3.0, 4.0];

fn bundle(program: &str, tensor: Vec<u8>) -> Cts {
    let command = cts(&["--runtime=reference", "--golden=my bundles", "*bundle=added"]);
    command.file("my bundles/Größe 1/program.yaml", program).file("my bundles/Größe 1/x.npy", tensor)
}

fn edited(old: &str, new: &str) -> Cts {
    assert!(PROGRAM.contains(old));
    bundle(&PROGRAM.replacen(old, new, 1), npy(HEADER, &VALUES))
}

#[test]
fn a_bundle_is_a_leaf_with_no_rebuild() {
    let run = bundle(PROGRAM, npy(HEADER, &VALUES)).exits(0);
    assert_eq!(run.column("id"), ["golden/bundles/positive/replays/bundle=added/gruf6udfe_1"]);
    assert_says(&run.column("tags")[0], &["golden"]);
    bundle(PROGRAM, npy(&HEADER.replace("False", "True"), &[1.0, 3.0, -2.0, 4.0])).exits(0);
}

#[test]
fn a_mismatch_shows_the_count_the_worst_element_and_how_to_run_it_again() {
    let run = edited("[2, -2, 6.125, 8]", "[2.5, -2, 9, 8]").exits(42);
    assert_says(
        &run.stdout,
        &["2 of 4 elements of `y` differ, and the worst is at [1, 0]: 6.0 for 9.0", "'--golden=my bundles'"],
    );
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn guards_skip_with_their_reason() {
    for (guard, reason) in
        [("minimum_vram_mb: 99999999", "needs 99999999 MiB"), ("gpu_architecture: gfx1", "architecture gfx1")]
    {
        assert_says(&edited("buffers:", &format!("{guard}\nbuffers:")).exits(4).stdout, &[reason]);
    }
    edited("buffers:", "minimum_vram_mb: 0\nbuffers:").exits(0);
    let on_gfx942 = ["--runtime", &rocm("7.2"), "--emulate", "--emulate-arch=gfx942", "--golden=.", "*bundle=added"];
    let program = format!("gpu_architecture: gfx942\n{PROGRAM}");
    cts(&on_gfx942).file("program.yaml", program).file("x.npy", npy(HEADER, &VALUES)).exits(0);
}

#[test]
fn a_broken_program_is_refused_with_its_file_and_the_cause() {
    for (old, new, cause) in [
        ("steps:", "edges: [[second, first]]\nsteps:", "the graph has a cycle: first -> second -> first"),
        ("after: [first]", "after: [frist]", "`second` is after `frist`"),
        ("from: x}", "from: z}", "node `first`: there is no buffer `z`"),
        ("buffer: y,", "buffer: w,", "step 3: there is no buffer `w`"),
        ("shape: [2, 2]}", "shape: [4, 1]}\n  - {name: y, shape: [1]}", "two buffers are named `y`"),
        ("shape: [2, 2]}", "shape: [3]}", "do not fit"),
        ("y, type: f32", "y, type: u32", "`y` has type u32, and this kind of node takes f32"),
        ("6.125, 8]", "6]", "it gives 3 values"),
        (", after: [first]", "", "`first` and `second` race for `y`"),
        ("x.npy", "../x.npy", "../x.npy: that path leaves the bundle's folder"),
        ("x.npy", "/etc/passwd", "that path leaves the bundle's folder"),
        ("x.npy", "absent.npy", "absent.npy: cannot read it"),
        ("  - {do: instantiate}\n", "", "step 1: there is no executable"),
        ("format: 1", "format: 2", "it has format 2"),
    ] {
        assert_says(&edited(old, new).exits(1).stderr, &["Größe 1/program.yaml", cause]);
    }
}

#[test]
fn a_broken_tensor_is_refused_with_its_file_and_the_cause() {
    for (tensor, cause) in [
        (npy(HEADER, &VALUES[..3]), "it is cut short: it has 12 bytes of data, and its shape takes 16"),
        (npy(HEADER, &VALUES)[..20].to_vec(), "it is cut short in its header"),
        (npy(&HEADER.replace("f4", "f8"), &VALUES), "it has type <f8"),
        (npy(&HEADER.replace("2, 2", "4,"), &VALUES), "it has shape [4], and `x` has shape [2, 2]"),
        (b"1, 2, 3, 4".into(), "it is not a .npy file"),
    ] {
        assert_says(&bundle(PROGRAM, tensor).exits(1).stderr, &["Größe 1/program.yaml", "x.npy", cause]);
    }
}

#[test]
fn a_link_may_not_leave_the_bundle() {
    let command = edited("x.npy", "link.npy").file("outside.npy", npy(HEADER, &VALUES));
    std::os::unix::fs::symlink("../../outside.npy", command.folder.path().join("my bundles/Größe 1/link.npy")).unwrap();
    assert_says(&command.exits(1).stderr, &["link.npy: it is a link that leaves the bundle's folder"]);
}

#[test]
fn the_manuals_example_passes() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/programs.md")).unwrap();
    bundle(page.split("```yaml").nth(1).unwrap().split("```").next().unwrap(), Vec::new()).exits(0);
}
