//! Holds the table to AMD's Python bindings, which are generated from a newer header than any that can be had.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;

use super::abi::Declaration;
use super::purpose::is_in_scope;
use super::*;

/// That of ROCm 10.0.
const VERSION: Version = Version::new(7, 15);

/// Whether it is the C name of a type or a constant that the headers of 7.2 lack.
pub fn is_newer(name: &str) -> bool {
    const PARTS: [&str; 7] = [
        "hipDevResource",
        "hipDevSmResource",
        "hipErrorInvalidResource",
        "hipErrorStreamDetached",
        "hipErrorInvalidClusterSize",
        "hipLaunchAttributeClusterDimension",
        "clusterDim",
    ];
    PARTS.iter().any(|part| name.contains(part))
}

fn bindings() -> PathBuf {
    crate::fetching::fetched("get-hip-bindings", "10.0")
}

/// A type as both sides would spell it. The bindings name a struct by its tag, and have no `const` to speak of.
fn spelling(c_type: &str) -> String {
    let plain = c_type.replace("const", "").replace("_st ", " ").replace("unsigned int", "unsigned");
    plain.split_whitespace().collect()
}

/// Each with the types of its parameters.
pub fn functions() -> BTreeMap<String, Vec<String>> {
    let text = std::fs::read_to_string(bindings().join("rocm/bindings/cyhip.pxd")).unwrap();
    let function = |line: &str| {
        let (name, rest) = line.strip_prefix("cdef hipError_t ")?.split_once('(')?;
        let parameters = rest.split_once(')')?.0.split(',').filter_map(|it| it.rsplit_once(' '));
        Some((name.into(), parameters.map(|(c_type, _)| spelling(&format!("{c_type} "))).collect()))
    };
    text.lines().filter_map(function).collect()
}

/// Those of `names` that are in scope, and have no row.
fn without_a_row<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    names.filter(|&name| is_in_scope(name) && Function::ALL.iter().all(|it| it.name() != name)).collect()
}

#[test]
fn a_function_in_scope_with_no_row_is_reported() {
    let names = ["hipGraphLaunch", "hipGraphNew", "hipGraphicsMapResources", "hipStreamRecapture", "hipHostRegister"];
    assert_eq!(without_a_row(names.into_iter()), ["hipGraphNew", "hipStreamRecapture"]);
}

#[test]
#[ignore = "needs tools"]
fn every_function_in_scope_has_a_row() {
    let functions = functions();
    assert!(functions.keys().filter(|name| is_in_scope(name)).count() > 130, "{functions:?}");
    assert_eq!(without_a_row(functions.keys().map(String::as_str)), [""; 0]);
}

#[test]
#[ignore = "needs tools"]
fn newer_functions_have_its_signatures() {
    let theirs = functions();
    for function in Function::ALL.iter().filter(|it| it.is_newer() && it.since() <= VERSION) {
        let ours: Vec<String> = function.c_parameters().iter().map(|it| spelling(it)).collect();
        assert_eq!(theirs.get(function.name()), Some(&ours), "{function}");
    }
}

/// A field's offset is that of the first byte that changes when it is set.
const HELPERS: &str = "
import ctypes
from rocm.bindings import hip
def offset(struct, field):
    it = struct()
    setattr(it, field, hip.hipDevResourceType.hipDevResourceTypeSm if field == 'type' else 1)
    return ctypes.string_at(it.as_c_void_p(), it.c_sizeof()).index(1)
def check(fact):
    if not eval(fact): print(fact)
";

#[test]
#[ignore = "needs tools"]
fn newer_types_have_its_layouts() {
    let mut facts = BTreeSet::new();
    for Declaration { c_name, size, fields, constants, .. } in
        Declaration::all().filter(|it| it.module.contains("::hip::"))
    {
        let newer = constants.iter().filter(|(name, _)| is_newer(name));
        facts.extend(newer.map(|(name, value)| format!("hip.{c_name}.{name} == {value}")));
        if is_newer(c_name) && !fields.is_empty() {
            let class = if c_name.contains("clusterDim") { "hipLaunchAttributeValue_struct_0" } else { c_name };
            facts.insert(format!("hip.{class}().c_sizeof() == {size}"));
            // The bindings leave out a union that has no name. CUDA's header vouches for where that one lies.
            let named = fields.iter().filter(|(name, ..)| !name.starts_with('_') && *name != "sm");
            let offset = |&(name, at, _): &(&str, _, _)| {
                format!("offset(hip.{class}, '{}') == {at}", name.trim_start_matches("r#"))
            };
            facts.extend(named.map(offset));
        }
    }
    assert!(facts.contains("hip.hipDevResource().c_sizeof() == 144") && facts.len() > 20, "{facts:?}");
    let wrong = "hip.hipError_t.hipErrorStreamDetached == 917";
    let checks: String = facts.iter().map(String::as_str).chain([wrong]).map(|it| format!("check({it:?})\n")).collect();
    let output =
        Command::new("python3").arg("-c").arg(format!("{HELPERS}{checks}")).env("PYTHONPATH", bindings()).output();
    let output = output.unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), wrong, "{}", String::from_utf8_lossy(&output.stderr));
}
