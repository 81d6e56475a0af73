//! A value that a template has left blank widens nothing.

use crate::saved_runs::*;
use crate::support::*;

const LEAF: &str = "graph/lifetime/positive/starts_empty";
const BLANKS: [&str; 6] = ["", " ~", " null", " ''", " \"  \"", " # unset"];

#[test]
fn a_blank_is_refused_with_its_line() {
    let run = ON_REFERENCE.write();
    let defect = "defects:\n- name: n\n  reason: r\n  platform: amd\n  versions: [7.2]\n  failures:\n  - leaves: [graph]\n    problems: [{kind: race}]\n";
    let kinds: [(&[&str], &str, &[&str]); 6] = [
        (
            &["verify", run.path(), "--waivers"],
            "waivers:\n- reason: r\n  leaves: [graph]\n  ",
            &["defect", "versions", "architecture", "platform"],
        ),
        (&["verify", run.path(), "--waivers"], "waivers:\n- reason: r\n  defect: d\n  ", &["leaves"]),
        (&["list", "--plan"], "requires:\n  ", &["architecture", "platform", "devices", "hardware"]),
        (&["defects", "--expect"], &format!("{defect}  "), &["architecture", "device"]),
        (&["defects", "--expect"], &format!("{defect}    "), &["versions", "subcases"]),
        (&["list", "--probes"], "probes:\n- name: p\n  command: [p]\n  ", &["calls", "prints", "order"]),
    ];
    for (command, start, keys) in kinds {
        for (key, blank) in keys.iter().flat_map(|key| BLANKS.map(|blank| (key, blank))) {
            let text = format!("format: 1\n{start}{key}:{blank}\n\n");
            let refusal = cts(&[command, &["f.yaml"]].concat()).file("f.yaml", &text).exits(1).stderr;
            assert_says(&refusal, &["f.yaml", &format!("`{key}` is blank at line {}", text.lines().count() - 1)]);
        }
    }
    let no_leaves = "{format: 1, waivers: [{reason: r, defect: d, leaves: []}]}";
    let refusal = cts(&["verify", run.path(), "--waivers=w.yaml"]).file("w.yaml", no_leaves).exits(1).stderr;
    assert_says(&refusal, &["`leaves` is blank at line 1"]);
}

#[test]
fn a_quoted_number_and_a_yes_mean_what_they_say() {
    let run = |hardware: &str| {
        let plan = format!("format: \"1\"\nrepeat: '2'\nrequires:\n  hardware: {hardware}\n");
        cts(&[LEAF, "--runtime=reference", "--plan=p.yaml"]).file("p.yaml", plan)
    };
    assert_says(&run("yes").exits(6).stderr, &["the plan requires hardware"]);
    assert_eq!(run("No").exits(0).results().len(), 2);
}
