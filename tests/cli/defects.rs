//! `defects`, and the commands and workarounds that it prints.

use serde_json::{Value, json};

use crate::support::*;

const RUNTIMES: [(&str, &str); 3] = [("6.3.42134", "6.3"), ("6.4.43484", "6.4"), ("7.2.53211", "7.2")];

fn objects(cts: Cts) -> Vec<Value> {
    cts.exits(0).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn built_in() -> Vec<Value> {
    objects(cts(&["defects", "--format", "json"]))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn example_in<'a>(defect: &'a Value, version: &str) -> &'a Value {
    let example = defect["examples"].as_array().unwrap().iter().find(|it| it["version"] == version);
    example.unwrap_or_else(|| panic!("no command shows {} in {version}", defect["name"]))
}

fn under(environment: &Value, cts: Cts) -> Cts {
    environment.as_object().into_iter().flatten().fold(cts, |cts, (name, value)| cts.env(name, text(value)))
}

fn is_seen_in(defect: &Value, version: &str) -> bool {
    defect["versions"].as_array().unwrap().contains(&json!(version))
}

#[test]
fn one_defect_is_printed_by_its_name() {
    let name = "invalidated-capture-never-ends";
    let report = cts(&["defects", name]).exits(0).stdout;
    assert!(report.starts_with(&format!("## {name}\n")) && report.matches("## ").count() == 1, "{report}");
    assert_says(&report, &["refuses valid", "pytorch", "HIP 7.14", "/pull/6509>", "replay manifests/workarounds/"]);

    let [defect] = &objects(cts(&["defects", name, "--format", "json"]))[..] else { panic!("not one object") };
    assert_eq!(
        [&defect["severity"], &defect["frameworks"], &defect["fixed_in"], &defect["upstream"][0]["related"]],
        [&json!("refuses_valid"), &json!(["pytorch"]), &json!("7.14"), &json!(false)]
    );
    assert_says(&cts(&["defects", "invalid-capture-never-ends"]).exits(3).stderr, &["the nearest is", name]);
}

#[test]
fn the_worst_come_first_and_differences_are_not_counted() {
    let defect = |name: &str, keys: &str| {
        let failures = "[{leaves: [workloads/xla, graph/clone], status: fail, message: M}]";
        format!("{{name: {name}, reason: R., platform: amd, versions: ['7.2'], failures: {failures}, {keys}}}")
    };
    let defects = [
        defect("meant", "severity: difference"),
        defect("unrated", "upstream: [{url: 'https://a/><b>', related: true}]"),
        defect("slow", "severity: slow, workaround: {advice: Wait.}"),
        defect("wrong", "severity: wrong_result"),
    ];
    let file = format!("{{format: 1, defects: [{}]}}", defects.join(", "));
    let print = |format| cts(&["defects", "--expect", "ours.yaml", "--format", format]).file("ours.yaml", &file);

    let objects = objects(print("json"));
    assert_eq!(objects.iter().map(|it| text(&it["name"])).collect::<Vec<_>>(), ["wrong", "slow", "unrated", "meant"]);
    assert_eq!((&objects[2]["severity"], &objects[2]["frameworks"]), (&Value::Null, &json!(["xla"])));

    let page = print("markdown").exits(0).stdout;
    let (defects, differences) = page.split_once("\n# Differences\n").unwrap();
    assert_says(defects, &["There are 3 in AMD's", "**Workaround:** Wait.", "(related)"]);
    assert!(!defects.contains("#meant") && differences.contains("## meant") && !page.contains("<b>"), "{page}");
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.4, ROCm 6.3"]
fn each_command_shows_its_defect_in_its_version() {
    let defects = built_in();
    for (version, folder) in RUNTIMES {
        let mut steady = Vec::new();
        for defect in defects.iter().filter(|defect| is_seen_in(defect, version)) {
            let example = example_in(defect, version);
            if example["environment"].is_object() {
                let run = cts(&[text(&example["leaf"]), "--runtime", &rocm(folder), "--emulate=2", "--timeout=15"]);
                let run = under(&example["environment"], run).exits(0);
                assert!(example["intermittent"] == true || run.results()[0]["defect"]["name"] == defect["name"]);
                continue;
            }
            steady.extend((example["intermittent"] == false).then(|| (text(&example["leaf"]), &defect["name"])));
        }
        let spec = steady.iter().map(|(leaf, _)| *leaf).collect::<Vec<_>>().join(",");
        let results = cts(&[&spec, "--runtime", &rocm(folder), "--emulate=2"]).exits(0).results();
        for (leaf, name) in steady {
            let result = results.iter().find(|result| result["id"] == leaf).unwrap();
            assert_eq!((text(&result["verdict"]), &result["defect"]["name"]), ("known", name), "{leaf} in {version}");
        }
    }
}

#[test]
#[ignore = "needs ROCm 7.2, ROCm 6.4, ROCm 6.3"]
fn each_workaround_passes_on_the_model_and_where_its_defect_is() {
    let mut scripts = Vec::new();
    for defect in built_in().iter().filter(|defect| !defect["workaround"].is_null()) {
        let script = format!("{ROOT}/{}", text(&defect["workaround"]["script"]));
        println!("{script}");
        cts(&["replay", &script, "--runtime", "reference"]).exits(0);
        for (version, folder) in RUNTIMES.into_iter().filter(|(version, _)| is_seen_in(defect, version)) {
            // Some versions show the defect only under a setting.
            let setting = &example_in(defect, version)["environment"];
            let replay =
                || under(setting, cts(&["replay", &script, "--runtime", &rocm(folder), "--emulate=2", "--timeout=10"]));
            let environment = &defect["workaround"]["environment"];
            under(environment, replay()).exits(0);
            // The variables must be what makes it pass.
            if environment.is_object() {
                replay().exits(42);
            }
        }
        scripts.push(script);
    }
    let files = std::fs::read_dir(format!("{ROOT}/manifests/workarounds")).unwrap();
    assert_eq!(sorted(files.map(|file| file.unwrap().path().display().to_string()).collect()), sorted(scripts));
}
