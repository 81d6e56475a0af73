//! Holds what the table says beside its types to the table itself, and to HIP's header.

use std::collections::BTreeSet;

use super::abi::errors_against_hip;
use super::layout::{Field, Form, Meaning};
use super::newest_tests::is_newer;
use super::purpose::{Family, Role};
use super::*;

/// Visits each parameter and each field within, with the C name of its struct and with its neighbours.
fn walk(owner: &str, fields: &[Field], visit: &mut impl FnMut(&str, &Field, &[Field])) {
    for field in fields {
        visit(owner, field, fields);
        for layout in field.variants().iter().map(|variant| variant.layout.target()) {
            if let Form::Struct(_, fields) = layout.form {
                walk(layout.c_name, fields(), visit);
            }
        }
    }
}

/// Follows a path such as `params.alloc.bytesize`.
fn leads_to_a_number(fields: &[Field], path: &str) -> bool {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let found = fields.iter().flat_map(Field::variants).find(|field| field.name == name);
    match found.map(|field| field.layout.target().form) {
        Some(Form::Struct(_, fields)) => leads_to_a_number(fields(), rest),
        Some(Form::Number(_)) => rest.is_empty(),
        _ => false,
    }
}

#[test]
fn every_neighbour_that_is_named_exists() {
    for &function in Function::ALL {
        // A union's tag may lie beside the struct that holds it, which is visited just before.
        let mut outer = function.parameters().to_vec();
        walk(function.name(), function.parameters(), &mut |owner, field, neighbours| {
            let has = |name: &str| neighbours.iter().any(|it| it.name == name);
            let outer = std::mem::replace(&mut outer, neighbours.to_vec());
            let exists = match field.meaning {
                Meaning::List(size) | Meaning::Argument(size) => leads_to_a_number(neighbours, size),
                Meaning::Arguments(kernel) | Meaning::Extra(kernel) => has(kernel),
                Meaning::Union(tag, _) => has(tag) || outer.iter().any(|it| it.name == tag),
                _ => true,
            };
            assert!(exists, "{} of {owner}, in {function}", field.name);
        });
        for path in function.allocation_factors() {
            assert!(leads_to_a_number(function.parameters(), path), "{path} of {function}");
        }
        assert!(function.ownership().is_none_or(|(_, name)| function.has_parameter(name)), "{function}");
    }
    assert!(!leads_to_a_number(Function::hipGraphAddNode.parameters(), "params.alloc.size"));
}

#[test]
#[ignore = "needs ROCm 7.2"]
fn constants_and_the_members_of_unions_match_the_headers_of_7_2() {
    let mut facts = BTreeSet::new();
    for function in Function::ALL.iter().filter(|it| !it.is_newer()) {
        walk("", function.parameters(), &mut |owner, field, _| {
            facts.extend(
                field
                    .constants()
                    .iter()
                    .filter(|(name, _)| !is_newer(name))
                    .map(|(name, value)| format!("(size_t){name} == {value}")),
            );
            if let Meaning::Union(..) = field.meaning {
                for Field { name, offset, layout, .. } in
                    field.variants().into_iter().filter(|it| !is_newer(it.layout.c_name))
                {
                    let found = format!("__typeof__((({owner}*)0)->{name})");
                    facts.insert(format!("offsetof({owner}, {name}) == {offset}"));
                    facts.insert(format!("__builtin_types_compatible_p({found}, {})", layout.c_name));
                }
            }
        });
    }
    let source: String = facts.iter().map(|fact| format!("_Static_assert({fact}, \"{fact}\");\n")).collect();
    for name in include_str!("flags.rs").split('"').skip(1).step_by(2).chain(["free.dptr", "op.ptr", "priority"]) {
        assert!(source.contains(name), "no parameter leads to {name}");
    }
    assert_eq!(errors_against_hip(&source), [""; 0]);
}

#[test]
fn roles_agree_with_signatures_and_names() {
    for &function in Function::ALL {
        let makes_a_node = function.parameters().iter().any(|it| it.is_made && it.layout.is(<*mut Node>::LAYOUT));
        assert_eq!(function.is(Role::Adder), makes_a_node, "{function}");
        assert!(!function.is(Role::ExecSetter) || function.parameter_of::<Exec>().is_some(), "{function}");
        assert!(!function.is(Role::Setter) || function.parameter_of::<Exec>().is_none(), "{function}");
        assert_eq!(function.is(Role::PerThread), function.name().ends_with("_spt"), "{function}");
        assert_eq!(function.family() != Family::Scene, Function::UNDER_TEST.contains(&function), "{function}");
    }
}
