//! `replay`, on scripts as people write them.

use crate::support::*;

const SCRIPT: &str = "\
format: 1
steps:
- {do: call, function: hipMalloc, arguments: {address: unwritten, bytes: 64}, outputs: {address: '&buffer1'}}
- {do: call, function: hipGraphCreate, arguments: {graph: unwritten, flags: 0}, outputs: {graph: '&graph1'}}
- do: call
  function: hipGraphAddMemsetNode
  arguments:
    node: unwritten
    graph: graph1
    dependencies: null
    count: 0
    params: {dst: buffer1+8, elementSize: 4, width: 2, height: 1, value: 7}
- do: call
  function: hipGraphInstantiateWithFlags
  arguments: {exec: unwritten, graph: graph1, flags: 0}
  outputs: {exec: '&exec1'}
- {do: call, function: hipGraphLaunch, arguments: {exec: exec1, stream: null}}
- {do: call, function: hipGraphDestroy, arguments: {graph: null}, code: hipErrorInvalidValue}
- {do: read, from: buffer1+8, side: device, size: 8, holds: {words: [7, 7]}}
";

fn replay(script: impl AsRef<[u8]>) -> Cts {
    cts(&["replay", "--runtime", "reference", "script.yaml"]).file("script.yaml", script)
}

#[test]
fn a_script_passes_however_it_was_saved() {
    replay(SCRIPT).exits(0);
    replay(format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n").replace("do: read", "Do: Read"))).exits(0);
}

#[test]
fn a_failure_names_its_step() {
    let failed = replay(SCRIPT.replace("[7, 7]", "[7, 8]")).exits(42);
    assert_says(&failed.stdout, &["bytes are wrong; the first is at offset 4", "At step 7"]);
    let failed = replay(SCRIPT.replace(", code: hipErrorInvalidValue", "")).exits(42);
    assert_says(&failed.stdout, &["hipGraphDestroy gave InvalidValue, wanted Success", "At step 6"]);
}

#[test]
fn a_script_for_two_devices_is_skipped_on_one() {
    let script = "format: 1\nsteps: [{do: call, function: hipSetDevice, arguments: {device: peer}}]";
    replay(script).exits(0);
    cts(&["replay", "--runtime", "reference", "--device", "0", "script.yaml"]).file("script.yaml", script).exits(4);
}

#[test]
fn a_bad_script_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("format: 1", "format: 2", "it has format 2"),
        ("hipGraphLaunch", "hipGraphLunch", "`hipGraphLunch` is not a function"),
        ("exec: exec1", "exec: exec2", "step 5: no step before it gives the name `exec2`"),
        ("elementSize", "elementsize", "hipMemsetParams has no field `elementsize`"),
        ("bytes: 64", "size: 64", "hipMalloc has no parameter `size`"),
        ("    count: 0\n", "", "`count` of hipGraphAddMemsetNode: it is missing"),
        ("hipErrorInvalidValue", "hipErrorInvalid", "`hipErrorInvalid` is no code"),
        ("size: 8, holds: {words: [7, 7]}", "size: 2000000000", "beyond the limit of 1 GiB"),
        ("holds:", "hold:", "unknown field `hold`"),
    ] {
        assert_says(&replay(SCRIPT.replace(from, to)).exits(1).stderr, &["script.yaml", cause]);
    }
}
