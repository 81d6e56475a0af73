//! The sources that `list` gives, and the codes that they allow a leaf to demand.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::support::*;

fn sources_by_id(spec: &str) -> HashMap<String, Vec<Value>> {
    let listing = cts(&["list", "--format=json", spec]).exits(0).stdout;
    let leaves = listing.lines().map(|line| line.parse::<Value>().unwrap());
    leaves.map(|leaf| (leaf["id"].as_str().unwrap().into(), leaf["sources"].as_array().unwrap().clone())).collect()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap())
}

#[test]
fn a_listing_gives_the_sources_of_a_core_leaf_and_none_for_another() {
    let sources = sources_by_id("graph/edges/negative/remove");
    assert!(sources["graph/edges/negative/remove/null_node"].is_empty());
    let [source] = &sources["graph/edges/negative/remove/already_removed"][..] else { panic!("{sources:#?}") };
    assert_eq!(source["id"], "hip-tests/Unit_hipGraphRemoveDependencies_Negative_Parameters");
    assert_eq!([&source["kind"], &source["release"], &source["codes"][0]], ["hip-tests", "6.2.2", "InvalidValue"]);
    assert_says(&source.to_string(), &["\"says\"", "rocm-6.2.2/catch/unit/graph/hipGraphRemoveDependencies.cc"]);
}

/// The reference passes each leaf, so what the leaf demands is what the calls that it wants refused have given.
fn demanded_codes(result: &Value) -> Vec<&str> {
    let wanted: Vec<&str> = texts(&result["refusals"]).collect();
    let mut codes = Vec::new();
    for call in texts(&result["calls"]) {
        let Some(((function, _), (_, outcome))) = call.split_once('(').zip(call.split_once(") = ")) else { continue };
        let code = outcome.split([',', ' ']).next().unwrap();
        // A capture that the leaf has left open is ended after it.
        let is_clean_up = code == "StreamCaptureInvalidated" && codes.last() == Some(&"StreamCaptureUnmatched");
        if code != "Success" && wanted.iter().any(|name| function.ends_with(name)) && !is_clean_up {
            codes.push(code);
        }
    }
    codes
}

#[test]
fn a_core_negative_leaf_demands_only_codes_that_its_sources_give() {
    const SPEC: &str = "[core][negative]~[libraries]";
    let sources = sources_by_id(SPEC);
    let (mut refusals, mut unfounded) = (0, BTreeSet::new());
    for result in cts(&["--runtime=reference", "--trace", SPEC]).exits(0).results() {
        let id = result["id"].as_str().unwrap();
        let given: Vec<&str> = sources[id].iter().flat_map(|source| texts(&source["codes"])).collect();
        for code in demanded_codes(&result) {
            refusals += 1;
            if !given.contains(&code) && !given.contains(&"any") {
                unfounded.insert(format!("{id} demands {code}"));
            }
        }
    }
    assert!(unfounded.is_empty(), "{unfounded:#?}");
    assert!(refusals > 500, "only {refusals} refusals were read from the traces");
}
